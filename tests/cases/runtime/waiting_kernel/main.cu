// While a kernel waits for the host, other kernels are launched with pointers that lie in new ways.
// Each has been used before, so CUDA has nothing to load, and no launch may wait for the device.
#include <cstdio>

__global__ void wait_for(volatile int *flag) {
    while (!*flag) {
    }
}
__global__ void add(int *to, const int *from) { *to += *from + 1; }
__global__ void twice(int *value) { *value *= 2; }
__global__ void stage(int *value, int last) {
    extern __shared__ int staged[];
    staged[last] = *value;
    *value = staged[last] + 100;
}
// Its 1,024 threads fit only if it is built to use fewer registers.
__global__ void crowd(int *value) {
    int held[96], sum = 0;
#pragma unroll
    for (int i = 0; i < 96; i++)
        held[i] = ((volatile int *)value)[8 + i % 4];
#pragma unroll
    for (int i = 0; i < 96; i++)
        sum += held[i] * held[95 - i];
    if (threadIdx.x == 0)
        *value += sum + 1000;
}

int main() {
    int *flag, *a, *b, got[4];
    cudaHostAlloc(&flag, sizeof *flag, cudaHostAllocMapped);
    cudaMalloc(&a, 64);
    cudaMalloc(&b, 64);
    cudaMemset(a, 0, 64);
    cudaMemset(b, 0, 64);
    cudaFuncAttributes attributes;
    cudaFuncGetAttributes(&attributes, twice);
    for (int i = 0; i < 20; i++)
        add<<<1, 1>>>(a, b);
    cudaFuncSetAttribute(stage, cudaFuncAttributeMaxDynamicSharedMemorySize, 64 << 10);
    stage<<<1, 1, 4>>>(a + 4, 0);
    crowd<<<1, 32>>>(a + 4);
    cudaDeviceSynchronize();

    *flag = 0;
    wait_for<<<1, 1>>>(flag);
    add<<<1, 1>>>(a + 1, b);
    add<<<1, 1>>>(a + 2, a);
    add<<<1, 1>>>(a, a);
    for (int i = 0; i < 40; i++)
        add<<<1, 1>>>(a + 3, b + 4);
    twice<<<1, 1>>>(a + 3);
    stage<<<1, 1, 60000>>>(a + 1, 14999);
    crowd<<<1, 1024>>>(a + 2);
    *(volatile int *)flag = 1;
    cudaMemcpy(got, a, sizeof got, cudaMemcpyDeviceToHost);
    printf("%d %d %d %d\n", got[0], got[1], got[2], got[3]);
}
