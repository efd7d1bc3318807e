#include <curand_kernel.h>
__global__ void draw(curandState *state, unsigned *count) {
    *count = curand_poisson(state, 100); // expect: C2CL0316
}
