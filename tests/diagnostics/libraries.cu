// The header of a library that cuda2cl lacks may be included, with or without a toolkit on this
// machine. Of the template libraries, the headers and names that are left out are refused.
#include <cub/no_such_part.cuh> // expect: C2CL0308
#include <cublas_v2.h>
#include <cuda.h>
#include <cuda/atomic>
#include <cuda/no_such_part> // expect: C2CL0315
#include <cuda_egl_interop.h>
#include <cudnn.h>
#include <cufft.h>
#include <curand_kernel.h>
#include <cusparse.h>
#include <cutlass/gemm/gemm.h>
#include <nccl.h>
#include <thrust/no_such_part.h> // expect: C2CL0307

namespace cub {}
namespace thrust {}

void run(cuda::atomic<int> &count) {
    thrust::no_such_step(1);  // expect: C2CL0307
    cub::NoSuchClass<int> a;  // expect: C2CL0308
    count.no_such_method();   // expect: C2CL0315
    cutlass::half_t b;        // expect: C2CL0312
}
