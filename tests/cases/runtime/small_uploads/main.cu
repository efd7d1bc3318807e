// An upload from pageable memory has read its bytes when it returns, and keeps its place in line.
#include <algorithm>
#include <cstdio>
#include <vector>

const int ROUNDS = 100, MOST = 1025;

__global__ void add_up(long long *sum, const int *values, int count) {
    for (int i = 0; i < count; i++)
        *sum += values[i];
}

static long long *sum;
static int *values;

// The stream is idle before every third round, and still busy before the others.
template <class Upload> static void check(const char *name, cudaStream_t stream, Upload upload) {
    std::vector<int> host(MOST);
    long long expected = 0, result = -1;
    cudaMemset(sum, 0, sizeof *sum);
    cudaDeviceSynchronize();
    for (int count : {1, 7, MOST - 1, MOST}) {
        for (int round = 0; round < ROUNDS; round++) {
            if (round % 3 == 0)
                cudaStreamSynchronize(stream);
            std::fill(host.begin(), host.end(), round);
            upload(host.data(), count * sizeof(int));
            std::fill(host.begin(), host.end(), -1);
            add_up<<<1, 1, 0, stream>>>(sum, values, count);
            expected += round * count;
        }
    }
    cudaStreamSynchronize(stream);
    cudaMemcpy(&result, sum, sizeof result, cudaMemcpyDeviceToHost);
    printf("%s: %s\n", name, result == expected && !cudaGetLastError() ? "right" : "wrong");
}

int main() {
    cudaMalloc(&sum, sizeof *sum);
    cudaMalloc(&values, MOST * sizeof *values);
    cudaStream_t stream = 0;
    auto blocking = [&](int *from, size_t size) {
        cudaMemcpy(values, from, size, cudaMemcpyHostToDevice);
    };
    auto asynchronous = [&](int *from, size_t size) {
        cudaMemcpyAsync(values, from, size, cudaMemcpyHostToDevice, stream);
    };
    check("blocking", stream, blocking);
    check("asynchronous", stream, asynchronous);
    check("rows", stream, [&](int *from, size_t size) {
        cudaMemcpy2D(values, sizeof(int), from, sizeof(int), sizeof(int), size / sizeof(int),
                     cudaMemcpyHostToDevice);
    });
    cudaStreamCreate(&stream);
    check("blocking, beside a stream", stream, blocking);
    check("asynchronous, in a stream", stream, asynchronous);
    cudaStreamDestroy(stream);
    cudaFree(values);
    cudaFree(sum);
}
