// Coalesced groups, partitions, scans, groups known only at run time, and the ranks of the grid.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cstdio>

using namespace cooperative_groups;

const int N = 96;

struct Best {
  float score;
  short index;
};

__global__ void coalesced(int *out) {
  int t = threadIdx.x;
  if (t % 3 == 0)
    return;
  coalesced_group active = coalesced_threads();
  int place = active.thread_rank() + 100 * active.size();
  int around = active.shfl(t, 2) + active.shfl_up(t, 1) + active.shfl_down(t, 3);
  int sums = reduce(active, t, plus<int>()) + exclusive_scan(active, t);
  out[t] = place + around * 7 + sums * 11 + active.ballot(t % 4 == 1);
}

__global__ void partitions(int *out) {
  auto warp = tiled_partition<32>(this_thread_block());
  int t = threadIdx.x;
  auto labelled = labeled_partition(warp, t * t % 5), halves = binary_partition(warp, t % 7 < 3);
  out[t] = reduce(labelled, t, greater<int>()) + 100 * halves.thread_rank() +
           10000 * labelled.size() + 1000000 * (labelled.meta_group_size() + halves.meta_group_size());
}

__global__ void scans(int *out) {
  auto tile = tiled_partition<8>(this_thread_block());
  int t = threadIdx.x;
  Best best = cooperative_groups::reduce(tile, Best{float(t * 37 % 101), short(t)},
                                         [](Best a, Best b) { return a.score > b.score ? a : b; });
  out[t] = inclusive_scan(tile, t) + 1000 * exclusive_scan(tile, t % 5, greater<int>()) +
           10000 * best.index + tile.match_any(t / 3) + tile.meta_group_rank();
}

__device__ int sumOver(thread_group group, int *scratch, int value) {
  int rank = group.thread_rank();
  scratch[rank] = value;
  group.sync();
  for (int i = 1; i < group.size(); i++)
    value += scratch[(rank + i) % group.size()];
  group.sync();
  return value;
}

__global__ void anyGroup(int *out) {
  __shared__ int scratch[N], copy[N];
  thread_block block = this_thread_block();
  int t = block.thread_rank();
  int all = sumOver(block, scratch, t);
  out[t] = all + 10000 * sumOver(tiled_partition(block, 4), scratch + t / 4 * 4, t);
  block.sync();
  memcpy_async(block, copy, out, sizeof copy);
  wait(block);
  out[t] = copy[N - 1 - t];
}

__global__ void ranks(int *out) {
  grid_group grid = this_grid();
  out[grid.thread_rank()] = grid.size() * 10000 + grid.block_rank() * 100 + threadIdx.y;
}

static void report(const char *label, int *d) {
  int h[N];
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  unsigned sum = 0;
  for (int value : h)
    sum = sum * 1000003 + value;
  printf("%s: sum=%08x [1]=%d [70]=%d\n", label, sum, h[1], h[70]);
  cudaMemset(d, 0, sizeof h);
}

int main() {
  int *d;
  cudaMalloc(&d, N * sizeof(int));
  cudaMemset(d, 0, N * sizeof(int));
  coalesced<<<1, N>>>(d);
  report("coalesced", d);
  partitions<<<1, N>>>(d);
  report("partitions", d);
  scans<<<1, N>>>(d);
  report("scans", d);
  anyGroup<<<1, N>>>(d);
  report("any group", d);
  ranks<<<dim3(2, 3), dim3(4, 4)>>>(d);
  report("grid", d);
  cudaFree(d);
}
