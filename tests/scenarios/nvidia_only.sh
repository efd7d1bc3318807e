# A kernel with PTX that has no portable form fails to launch elsewhere, and the others still run.
cat >main.cu <<'CUDA'
#include <cstdio>
__global__ void special(unsigned *out) { asm("mov.u32 %0, %%smid;" : "=r"(*out)); }
__global__ void plain(unsigned *out) { *out = 42; }
int main() {
    unsigned *d, h = 0;
    cudaMalloc(&d, sizeof h);
    special<<<1, 1>>>(d);
    printf("special %s\n", cudaGetLastError() == cudaSuccess ? "ran" : "failed");
    plain<<<1, 1>>>(d);
    cudaMemcpy(&h, d, sizeof h, cudaMemcpyDeviceToHost);
    printf("plain gave %u\n", h);
    cudaFree(d);
}
CUDA
expect_status 0 "$CUDA2CL" nvcc main.cu -o main
expect_text C2CL0401
CUDA2CL_PORTABLE=1 expect_status 0 ./main
expect_text "special failed"
expect_text "the PTX instruction 'mov.u32'"
expect_text "plain gave 42"
