// Each way out runs the destructor, after the result is known.
struct Count {
  int *total;
  __device__ ~Count() { ++*total; }
};
__device__ int f(int *v) {
  Count count{v};
  if (v[1]) return v[0];
  return 0;
}
__global__ void k(int *v) { v[2] = f(v); }
