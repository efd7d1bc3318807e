// grid.sync() in a grid that the occupancy call has sized, and tiles of several warps.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cstdio>
#include <vector>
namespace cg = cooperative_groups;

// In each round, an item takes the value of one that another block has written.
__global__ void rotate(unsigned *from, unsigned *to, int count, int rounds) {
    cg::grid_group grid = cg::this_grid();
    for (int round = 0; round < rounds; round++) {
        for (int i = grid.thread_rank(); i < count; i += grid.size())
            to[i] = from[(i + 1001) % count] * 3 + round;
        grid.sync();
        unsigned *swapped = from;
        from = to;
        to = swapped;
    }
}

__global__ void report() { printf("valid: %d\n", cg::this_grid().is_valid()); }

__global__ void tiles() {
    auto tile = cg::tiled_partition<64>(cg::this_thread_block());
    int own = threadIdx.x + 1, rank = tile.thread_rank();
    int read = tile.shfl(own, 40), any = tile.any(own == 100), all = tile.all(own != 100);
    int through = cg::inclusive_scan(tile, own), before = cg::exclusive_scan(tile, own);
    int most = cg::reduce(tile, own, cg::greater<int>());
    for (int turn : {0, 32, 63, 64, 97}) {
        if (threadIdx.x == turn)
            printf("%d: %d %d %d %d %d %d\n", rank, read, any, all, through, before, most);
        __syncthreads();
    }
}

int main() {
    cudaDeviceProp device;
    cudaGetDeviceProperties(&device, 0);
    int each, count = 5000, rounds = 10;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, rotate, 64, 0);
    int blocks = each * device.multiProcessorCount;
    std::vector<unsigned> wanted(count), next(count), got(count);
    for (int i = 0; i < count; i++)
        wanted[i] = i;
    unsigned *a, *b;
    cudaMalloc(&a, count * sizeof *a);
    cudaMalloc(&b, count * sizeof *b);
    cudaMemcpy(a, wanted.data(), count * sizeof *a, cudaMemcpyHostToDevice);
    void *arguments[] = {&a, &b, &count, &rounds};
    cudaLaunchCooperativeKernel((void *)rotate, blocks, 64, arguments);

    cudaStream_t stream;
    cudaStreamCreate(&stream);
    cudaLaunchAttribute attribute = {cudaLaunchAttributeCooperative};
    attribute.val.cooperative = 1;
    cudaLaunchConfig_t configuration = {blocks, 64, 0, stream, &attribute, 1};
    cudaGraph_t graph;
    cudaGraphExec_t instance;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaLaunchKernelEx(&configuration, rotate, a, b, count, rounds);
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiate(&instance, graph, 0);
    cudaGraphLaunch(instance, stream);

    for (int round = 0; round < 2 * rounds; round++, wanted.swap(next))
        for (int i = 0; i < count; i++)
            next[i] = wanted[(i + 1001) % count] * 3 + round % rounds;
    cudaMemcpy(got.data(), a, count * sizeof *a, cudaMemcpyDeviceToHost);
    printf("%d %d\n", device.cooperativeLaunch, got == wanted);
    puts(cudaGetErrorName(cudaLaunchCooperativeKernel(rotate, blocks + 1, 64, arguments)));
    cudaGetLastError();

    report<<<1, 1>>>();
    cudaLaunchCooperativeKernel(report, 1, 1, nullptr);
    tiles<<<1, 128>>>();
    cudaDeviceSynchronize();
    rotate<<<1, 64>>>(a, b, count, rounds);
    printf("a plain launch fails: %d\n", cudaDeviceSynchronize() != cudaSuccess);
    cudaGraphExecDestroy(instance);
    cudaGraphDestroy(graph);
}
