#include "a.cuh"

#include <cuda_runtime.h>

int *make_value(int first) {
    int *value;
    cudaMalloc(&value, sizeof first);
    cudaMemcpy(value, &first, sizeof first, cudaMemcpyHostToDevice);
    return value;
}

int take_value(int *value) {
    int last = 0;
    cudaMemcpy(&last, value, sizeof last, cudaMemcpyDeviceToHost);
    cudaFree(value);
    return last;
}

#define NAME_OF(constant) #constant
const char *success_name() { return NAME_OF(cudaSuccess); }
