// Copies in batches, amid the ranges of NVTX's C++ interface.
#include <cstdio>
#include <cstring>
#include <nvtx3/nvtx3.hpp>

struct Solver {
    static constexpr const char *name = "solver";
};

__global__ void twice(int *values) {
    extern __shared__ int staged[];
    staged[threadIdx.x] = values[threadIdx.x];
    values[threadIdx.x] = 2 * staged[threadIdx.x];
}

static void CUDART_CB write_late(void *value) { *static_cast<int *>(value) = 5; }

static void fit_shared_memory() {
    NVTX3_FUNC_RANGE();
    size_t size = 0;
    int with = 0, beyond = 0;
    cudaOccupancyAvailableDynamicSMemPerBlock(&size, twice, 1, 64);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&with, twice, 64, size);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&beyond, twice, 64, size + 1024);
    printf("%zu KiB fit: %d, more: %d\n", size / 1024, with > 0, beyond > 0);
}

int main() {
    nvtx3::scoped_range_in<Solver> whole{"main", nvtx3::rgb{1, 2, 3}, nvtx3::payload{4}};
    printf("colour %x\n", nvtx3::color(nvtx3::rgb{1, 2, 3}).get_value());
    cudaStream_t stream;
    int *device, *pinned, late = 0, found[4] = {};
    cudaStreamCreate(&stream);
    cudaMalloc(&device, sizeof found);
    cudaMallocHost(&pinned, 3 * sizeof *pinned);
    pinned[0] = 1, pinned[1] = 2, pinned[2] = 3;

    // The first source is free when the call returns, and the second is read in the stream's order.
    cudaMemcpyAttributes attributes[2] = {};
    attributes[0].srcAccessOrder = cudaMemcpySrcAccessOrderDuringApiCall;
    attributes[1].srcAccessOrder = cudaMemcpySrcAccessOrderStream;
    int *targets[] = {device, device + 3};
    const int *sources[] = {pinned, &late};
    size_t sizes[] = {3 * sizeof(int), sizeof(int)}, firsts[] = {0, 1};
    cudaLaunchHostFunc(stream, write_late, &late);
    puts(cudaGetErrorName(cudaMemcpyBatchAsync(targets, sources, sizes, 2, attributes, firsts, 2, stream)));
    memset(pinned, 0, 3 * sizeof *pinned);
    nvtx3::mark("copied");
    twice<<<1, 4, sizeof found, stream>>>(device);

    int *back[] = {found + 1, found};
    const int *parts[] = {device, device + 3};
    puts(cudaGetErrorName(cudaMemcpyBatchAsync(back, parts, sizes, 2, attributes[1], stream)));
    cudaStreamSynchronize(stream);
    printf("%d %d %d %d\n", found[0], found[1], found[2], found[3]);
    puts(cudaGetErrorName(cudaMemcpyBatchAsync(back, parts, sizes, 2, attributes[1], cudaStreamLegacy)));
    fit_shared_memory();
}
