#include <cooperative_groups.h>

namespace cg = cooperative_groups;

__global__ void twoWarps(int *out) {
    auto tile = cg::tiled_partition<64>(cg::this_thread_block());
    out[tile.thread_rank()] = tile.meta_group_rank();
    tile.sync();
    out[0] = tile.shfl_down(out[1], 40); // expect: C2CL0403
}
