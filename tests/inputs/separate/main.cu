#include <stdio.h>

__device__ int twice(int value);
__device__ int result;

__global__ void compute() { result = twice(21); }

int main() {
    int value = 0;
    compute<<<1, 1>>>();
    cudaMemcpyFromSymbol(&value, result, sizeof value);
    printf("twice %d\n", value);
}
