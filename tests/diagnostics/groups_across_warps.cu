#include <cooperative_groups.h>

namespace cg = cooperative_groups;

__global__ void wholeGrid(int *out) {
    cg::grid_group grid = cg::this_grid();
    out[grid.thread_rank()] = 1;
    grid.sync(); // expect: C2CL0402
}

__global__ void twoWarps(int *out) {
    auto tile = cg::tiled_partition<64>(cg::this_thread_block());
    out[tile.thread_rank()] = tile.meta_group_rank();
    tile.sync();
    out[0] = tile.shfl(out[1], 40); // expect: C2CL0403
}
