// Warp matrix functions, split barriers, pipelines and tiles of several warps.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cstdio>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda_pipeline.h>
#include <mma.h>

using namespace nvcuda::wmma;

__host__ __device__ int entry(int row, int column) { return (row * 5 + column * 3) % 7 - 3; }

// A is stored by rows and B by columns, both from one table, or both the other way round in its
// transpose. C is stored by columns.
template <int M, int N, int K, class T, class Stored, class Sum, bool Turns = false> __global__ void multiply(int *out) {
  __shared__ __align__(32) Stored table[32][32];
  __shared__ __align__(32) Sum sums[32][32];
  for (int row = 0; row < 32; row++)
    table[row][threadIdx.x] = Stored(Turns ? entry(threadIdx.x, row) : entry(row, threadIdx.x));
  __syncthreads();
  fragment<matrix_a, M, N, K, T, std::conditional_t<Turns, col_major, row_major>> a;
  fragment<matrix_b, M, N, K, T, std::conditional_t<Turns, row_major, col_major>> b;
  fragment<accumulator, M, N, K, Sum> c;
  load_matrix_sync(a, table[0], 32);
  load_matrix_sync(b, Turns ? table[16] : table[0] + 16, 32);
  fill_fragment(c, Sum(1));
  mma_sync(c, a, b, c);
  for (int i = 0; i < c.num_elements; i++)
    c.x[i] *= 2;
  store_matrix_sync(sums[0], c, 32, mem_col_major);
  __syncthreads();
  for (int i = threadIdx.x; i < M * N; i += 32)
    out[i] = sums[i % N][i / N];
}

// Three of four threads consume what the others fetch, two rounds ahead at most.
__global__ void stages(int *data) {
  __shared__ __align__(16) int buffer[2][16];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  bool produces = threadIdx.x % 4 == 3;
  auto pipe = cuda::make_pipeline(cooperative_groups::this_thread_block(), &state,
                                  produces ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer);
  int own = threadIdx.x / 4, sum = 0;
  for (int round = 0; round < 5; round++) {
    if (produces) {
      pipe.producer_acquire();
      cuda::memcpy_async(&buffer[round % 2][own], &data[round * 16 + own], cuda::aligned_size_t<4>(4), pipe);
      pipe.producer_commit();
    } else {
      pipe.consumer_wait();
      sum += buffer[round % 2][15 - own];
      pipe.consumer_release();
    }
  }
  data[80 + threadIdx.x] = sum;
}

__global__ void rotate(int *data) {
  __shared__ int ring[64];
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  if (threadIdx.x == 0)
    init(&barrier, 64);
  __syncthreads();
  __pipeline_memcpy_async(&ring[threadIdx.x], &data[threadIdx.x], 4);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  for (int step = 0; step < 3; step++) {
    barrier.arrive_and_wait();
    int next = ring[(threadIdx.x + 1) % 64];
    barrier.wait(barrier.arrive());
    ring[threadIdx.x] = next;
  }
  data[threadIdx.x] = ring[threadIdx.x];
}

// The two halves of the block meet a different number of times.
__global__ void wideTiles(int *data) {
  namespace cg = cooperative_groups;
  auto tile = cg::tiled_partition<64>(cg::this_thread_block());
  int sum = threadIdx.x;
  for (unsigned round = 0; round <= tile.meta_group_rank(); round++)
    sum = cg::reduce(tile, sum, cg::plus<int>());
  if (tile.thread_rank() == 63)
    data[tile.meta_group_rank()] = sum;
  tile.sync();
  if (tile.thread_rank() == 0)
    data[tile.meta_group_rank()]++;
}

static int *d, h[256];

static void fetch() { cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost); }

template <int M, int N, int K, class T, class Stored, class Sum, bool Turns = false> static int wrongProducts() {
  multiply<M, N, K, T, Stored, Sum, Turns><<<1, 32>>>(d);
  fetch();
  int wrong = 0;
  for (int i = 0; i < M * N; i++) {
    int sum = 1;
    for (int k = 0; k < K; k++)
      sum += entry(i / N, k) * entry(i % N, 16 + k);
    wrong += h[i] != 2 * sum;
  }
  return wrong;
}

int main() {
  cudaMalloc(&d, sizeof h);
  printf("half: %d wrong\n", wrongProducts<16, 16, 16, half, half, float>());
  printf("turned: %d wrong\n", wrongProducts<32, 8, 16, __nv_bfloat16, __nv_bfloat16, float, true>() +
                                   wrongProducts<8, 32, 16, half, half, float, true>());
  printf("char: %d wrong\n", wrongProducts<32, 8, 16, signed char, signed char, int>());
  printf("tf32: %d wrong\n", wrongProducts<16, 16, 8, precision::tf32, float, float>());
  for (int i = 0; i < 256; i++)
    h[i] = i;
  cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);
  stages<<<1, 64>>>(d);
  rotate<<<1, 64>>>(d);
  fetch();
  printf("stages: %d %d, ring: %d %d\n", h[80], h[142], h[0], h[63]);
  wideTiles<<<1, 128>>>(d);
  fetch();
  printf("wide tiles: %d %d\n", h[0], h[1]);
}
