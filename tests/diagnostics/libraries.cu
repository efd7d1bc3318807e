// Each use of an NVIDIA library gets one error, and names that only look like theirs get none.
#include <cub/cub.cuh>            // expect: C2CL0308
#include <cublas_v2.h>            // expect: C2CL0300
#include <cuda.h>
#include <cuda_gl_interop.h>      // expect: C2CL0311
#include <cudnn.h>                // expect: C2CL0305
#include <cufft.h>                // expect: C2CL0301
#include <curand_kernel.h>        // expect: C2CL0302
#include <cusparse.h>             // expect: C2CL0303
#include <nccl.h>                 // expect: C2CL0306
#include <thrust/device_vector.h> // expect: C2CL0307

static void cublasCheck(int) {}

__global__ void draw(float *out, void *state) {
    *out = curand_uniform(state); // expect: C2CL0302
}

void run(float *data) {
    cublasHandle_t handle; // expect: C2CL0300
    cublasCheck(0);
    thrust::sort(data, data + 4); // expect: C2CL0307
    cuInit(0);                    // expect: C2CL0309
    CUdeviceptr pointer = 0;      // expect: C2CL0309
}
