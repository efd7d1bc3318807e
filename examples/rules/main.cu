// rotate_left comes from a library for which there is no source; project.rules translates it.
#include <stdio.h>

__device__ unsigned rotate_left(unsigned value, unsigned count);

__global__ void show(unsigned value) { printf("0x%08x\n", rotate_left(value, 4)); }

int main() {
    show<<<1, 1>>>(0x80000001);
    return cudaDeviceSynchronize();
}
