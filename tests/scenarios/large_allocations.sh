# Intel's GPUs grant more than their limit for one allocation on request. Other devices say why not.
cat >large.cu <<'CUDA'
#include <cstdio>
#include <cublas_v2.h>
__global__ void fill(float *x) { x[threadIdx.x] = threadIdx.x + 1; }
int main() {
    const size_t count = 12 << 20;
    float *all, found[2];
    if (cudaMalloc(&all, count * sizeof *all))
        return 2;
    float *last = all + count - 6;
    fill<<<1, 6>>>(last);
    cublasHandle_t blas;
    cublasCreate(&blas);
    cublasStrmv(blas, CUBLAS_FILL_MODE_UPPER, CUBLAS_OP_N, CUBLAS_DIAG_NON_UNIT, 2, last, 2, last + 4, 1);
    cudaMemcpy(found, last + 4, sizeof found, cudaMemcpyDeviceToHost);
    printf("product: %g %g\n", found[0], found[1]);
    return cublasDestroy(blas) || cudaFree(all);
}
CUDA
"$CUDA2CL" nvcc large.cu "$SOURCE_DIR/tests/inputs/runtime/capped_device.c" -DCL_TARGET_OPENCL_VERSION=200 -lcublas \
    -o large -Xlinker --wrap=clGetPlatformInfo,--wrap=clGetDeviceInfo,--wrap=clCreateBuffer,--wrap=clSVMAlloc,--wrap=clBuildProgram
expect_status 0 ./large
expect_text "product: 23 24"
NOT_INTEL=1 expect_status 2 ./large
expect_text "limit for one allocation is 33554432"
