// Without -rdc, each file that includes this has a variable of its own.
#ifdef __CUDACC_RDC__
extern
#endif
__device__ __constant__ int factor;

extern "C" [[noreturn]] __device__ void __assertfail(const void *, const void *, unsigned, const void *, size_t);
