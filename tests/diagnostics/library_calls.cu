// Each use of an NVIDIA library gets one error, and names that only look like theirs get none.
#include <cuda.h>
#include <cuda_gl_interop.h>

static void cublasCheck(int) {}

__global__ void draw(float *out, void *state) {
    *out = curand_uniform(state); // expect: C2CL0302
}

void run(float *data) {
    cublasHandle_t handle; // expect: C2CL0300
    cublasCheck(0);
    cuIpcCloseMemHandle(0);       // expect: C2CL0309
    cudaGLSetGLDevice(0);         // expect: C2CL0311
    cudaGraphicsResource *shared; // expect: C2CL0311
    struct cudaGraphicsResource *other;
    cudaGraphicsMapResources(1, &other); // expect: C2CL0311
}
