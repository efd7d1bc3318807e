// Every operation under contention, for each size and scope, against the same steps on the host.
#include <cstdio>
#include <cuda/atomic>
#include <cuda/std/atomic>

struct Pair { short low, high; };
template <class T> using OnDevice = cuda::atomic<T, cuda::thread_scope_device>;

struct Cells {
    OnDevice<int> sum{0}, least{1000};
    OnDevice<unsigned> bits{0}, mask{~0u}, parity{0};
    OnDevice<long> down{0}, most{-1000};
    OnDevice<float> halves{0}, lowest{1};
    OnDevice<double> quarters{0};
    OnDevice<Pair> pair{Pair{0, 0}};
    OnDevice<short *> cursor{nullptr};
    cuda::std::atomic_int swapped{0}, taken{0};
    cuda::std::atomic<bool> is_done{false};
    cuda::std::atomic_flag flag{};
    int winners = 0;
    alignas(4) signed char bytes[4] = {};
    short shorts[200] = {};
};

__host__ __device__ void step(Cells &c, int i) {
    c.sum += i;
    c.least.fetch_min(50 - i, cuda::memory_order_relaxed);
    c.bits |= 1u << i % 20;
    c.mask.fetch_and(~(1u << i % 7), cuda::std::memory_order_acq_rel);
    c.parity ^= i * 77;
    c.down--;
    c.most.fetch_max(i - 500);
    c.halves.fetch_add(0.5f);
    c.lowest.fetch_min(-i);
    c.quarters.fetch_sub(0.25);
    Pair old = c.pair.load();
    while (!c.pair.compare_exchange_weak(old, Pair{short(old.low + 1), short(old.high - 2)})) {
    }
    *c.cursor++ = 1;
    cuda::std::atomic_fetch_add(&c.taken, c.swapped.exchange(3));
    c.is_done = true;
    if (!c.flag.test_and_set())
        ++cuda::std::atomic_ref<int>(c.winners);
    cuda::atomic_ref<signed char, cuda::thread_scope_device>(c.bytes[i % 3]).fetch_sub(1 + i % 3);
    cuda::atomic_ref<short>(c.shorts[198 + i % 2]).fetch_max(i);
}

__global__ void contend(Cells *cells, int *counts) {
    __shared__ cuda::atomic<int, cuda::thread_scope_block> count;
    if (threadIdx.x == 0)
        count = 0;
    __syncthreads();
    step(*cells, blockIdx.x * blockDim.x + threadIdx.x);
    cuda::atomic<int, cuda::thread_scope_thread> own(1);
    count.fetch_add(++own);
    cuda::atomic_thread_fence(cuda::memory_order_seq_cst, cuda::thread_scope_block);
    __syncthreads();
    counts[blockIdx.x] = count;
}

void show(const Cells &c) {
    int ones = 0;
    for (int i = 0; i < 198; i++)
        ones += c.shorts[i];
    printf("%d %d %x %x %u %ld %ld\n", c.sum.load(), c.least.load(), c.bits.load(), c.mask.load(),
           c.parity.load(), c.down.load(), c.most.load());
    printf("%g %g %g %d %d %d\n", c.halves.load(), c.lowest.load(), c.quarters.load(),
           c.pair.load().low, c.pair.load().high, ones);
    printf("%d %d %d %d %d %d %d %d %d\n", c.taken.load(), c.is_done.load(), c.winners, c.bytes[0],
           c.bytes[1], c.bytes[2], c.bytes[3], c.shorts[198], c.shorts[199]);
}

int main() {
    Cells *cells, host;
    int *counts;
    cudaMallocManaged(&cells, sizeof *cells);
    cudaMallocManaged(&counts, 3 * sizeof *counts);
    new (cells) Cells;
    cells->cursor = cells->shorts;
    contend<<<3, 50>>>(cells, counts);
    printf("status %d\n", cudaDeviceSynchronize());
    show(*cells);
    printf("%d %d\n", counts[0], counts[2]);
    host.cursor = host.shorts;
    for (int i = 0; i < 150; i++)
        step(host, i);
    show(host);
}
