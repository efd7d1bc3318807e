// A scan in one pass, with an operator that is not commutative.
#include <cub/cub.cuh>

#include <cstdio>
#include <vector>

struct Line { unsigned slope, offset; };
struct Then {
    __host__ __device__ Line operator()(Line a, Line b) const { return {a.slope * b.slope, a.offset * b.slope + b.offset}; }
};
using State = cub::ScanTileState<Line>;
const int Threads = 64, Tiles = 40;

__global__ void prepare(State state) { state.InitializeStatus(Tiles); }

__global__ void scan(State state, Line *lines) {
    using Scan = cub::BlockScan<Line, Threads>;
    using Prefix = cub::TilePrefixCallbackOp<Line, Then, State>;
    __shared__ Scan::TempStorage for_scan;
    __shared__ Prefix::TempStorage for_prefix;
    Line &own = lines[blockIdx.x * Threads + threadIdx.x];
    if (blockIdx.x == 0) {
        Line total;
        Scan(for_scan).InclusiveScan(own, own, Then(), total);
        if (threadIdx.x == 0)
            state.SetInclusive(0, total);
    } else {
        Prefix prefix(state, for_prefix, Then());
        Scan(for_scan).InclusiveScan(own, own, Then(), prefix);
    }
}

int main() {
    std::vector<Line> given(Threads * Tiles), found(given.size());
    for (unsigned i = 0; i < given.size(); i++)
        given[i] = {2 * i + 3, i * i};
    size_t bytes, size = given.size() * sizeof(Line);
    void *storage;
    Line *lines;
    State state;
    State::AllocationSize(Tiles, bytes);
    cudaMalloc(&storage, bytes);
    cudaMalloc(&lines, size);
    state.Init(Tiles, storage, bytes);
    int wrong = 0;
    for (int round = 0; round < 2; round++) {
        given[0].offset += 7;
        cudaMemcpy(lines, given.data(), size, cudaMemcpyHostToDevice);
        prepare<<<1, Threads>>>(state);
        scan<<<Tiles, Threads>>>(state, lines);
        cudaMemcpy(found.data(), lines, size, cudaMemcpyDeviceToHost);
        Line sum = {1, 0};
        for (size_t i = 0; i < given.size(); i++) {
            sum = Then()(sum, given[i]);
            wrong += sum.slope != found[i].slope || sum.offset != found[i].offset;
        }
    }
    printf("%d wrong\n", wrong);
    return cudaFree(storage) || cudaFree(lines);
}
