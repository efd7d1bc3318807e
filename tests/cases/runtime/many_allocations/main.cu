// Thousands of small allocations stay distinct through every kind of use, although they then share
// the driver's buffers.
#include <cstdint>
#include <cstdio>
#include <vector>

__device__ int table[4] = {1, 2, 3, 4};

__global__ void shift(int *to, const int *from, int count) {
    for (int i = 0; i < count; i++)
        to[i] = from[i] + table[0];
}
__global__ void total(int **arrays, int count, int *sum) {
    for (int i = 0; i < count; i++)
        *sum += arrays[i][0];
    printf("sum %d\n", *sum);
}

static int first(const int *device) {
    int value = -1;
    cudaMemcpy(&value, device, sizeof value, cudaMemcpyDeviceToHost);
    return value;
}

int main() {
    const int count = 3000;
    std::vector<int *> arrays(count);
    std::vector<int> values(20000);
    auto length = [](int i) { return i % 100 == 99 ? 20000 : 1 + i % 7 * 64; };
    for (int round = 0; round < 2; round++) {
        int wrong = 0;
        for (int i = 0; i < count; i++) {
            if (i % 5 == 4)
                cudaMallocManaged(&arrays[i], length(i) * sizeof(int));
            else
                cudaMalloc(&arrays[i], length(i) * sizeof(int));
            wrong += (uintptr_t)arrays[i] % 256 != 0;
            values.assign(length(i), i);
            cudaMemcpy(arrays[i], values.data(), length(i) * sizeof(int), cudaMemcpyDefault);
        }
        for (int i = 0; i < count; i++) {
            cudaMemcpy(values.data(), arrays[i], length(i) * sizeof(int), cudaMemcpyDefault);
            wrong += values[0] != i || values[length(i) - 1] != i;
        }
        printf("wrong %d\n", wrong);

        int **list, *sum, *a = arrays[2801], *b = arrays[2808], *managed = arrays[2829];
        cudaMalloc(&list, count * sizeof *list);
        cudaMemcpy(list, arrays.data(), count * sizeof *list, cudaMemcpyHostToDevice);
        cudaMalloc(&sum, sizeof *sum);
        cudaMemset(sum, 0, sizeof *sum);
        total<<<1, 1>>>(list, count, sum);
        shift<<<1, 1>>>(a, b, 64);
        shift<<<1, 1>>>(b + 1, b, 64); // one allocation twice: each store feeds the next load
        shift<<<1, 1>>>(managed, a, 1);
        cudaDeviceSynchronize();
        printf("%d %d %d\n", first(a + 63), first(b + 64), *managed);
        cudaMemcpy2D(a, 8, b, 16, 4, 3, cudaMemcpyDeviceToDevice);
        cudaMemset2D(b, 16, 0, 4, 3);
        printf("%d %d %d %d\n", first(a + 4), first(a + 5), first(b + 8), first(b + 9));
        printf("beyond the end: %s\n", cudaGetErrorName(cudaMemset(a, 0, 66 * sizeof(int))));
        cudaGetLastError();
        for (int i = 0; i < count; i += 1 + round)
            cudaFree(arrays[i]);
        if (round)
            cudaDeviceReset();
        printf("%s\n", cudaGetErrorName(cudaGetLastError()));
    }
}
