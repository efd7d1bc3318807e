#include <cstdio>

__global__ void scale(int *value) { *value *= 2; }
int offset();

int main() {
    int value = 21, *device;
    cudaMalloc(&device, sizeof value);
    cudaMemcpy(device, &value, sizeof value, cudaMemcpyHostToDevice);
    scale<<<1, 1>>>(device);
    cudaMemcpy(&value, device, sizeof value, cudaMemcpyDeviceToHost);
    printf("value %d\n", value + offset());
    return cudaFree(device);
}
