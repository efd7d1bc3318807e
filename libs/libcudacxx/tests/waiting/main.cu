// Threads of one block, and of the host, wait for each other.
#include <cstdio>
#include <cuda/barrier>
#include <cuda/latch>
#include <cuda/semaphore>
#include <cuda/std/barrier>
#include <cuda/stream_ref>
#include <thread>

__device__ cuda::binary_semaphore<cuda::thread_scope_device> mutex(1);
__device__ cuda::latch<cuda::thread_scope_device> written(64);

__global__ void exclusive(int *total) {
    mutex.acquire();
    *total += threadIdx.x;
    mutex.release();
}

// The first thread needs what the last one writes.
__global__ void meet(int *out) {
    __shared__ cuda::barrier<cuda::thread_scope_block> gate;
    __shared__ int cells[64];
    if (threadIdx.x == 0)
        init(&gate, blockDim.x);
    __syncthreads();
    cells[threadIdx.x] = threadIdx.x * 2;
    auto ticket = gate.arrive();
    gate.wait(cuda::std::move(ticket));
    int other = cells[63 - threadIdx.x];
    gate.arrive_and_wait();
    cells[threadIdx.x] = other + 1;
    written.arrive_and_wait();
    if (threadIdx.x == 0)
        *out = cells[0] * 1000 + cells[63];
}

// A lock that is written as a loop around a compare-and-swap.
__global__ void hand_on(int *cells) {
    cuda::atomic_ref<int, cuda::thread_scope_block> turn(cells[0]);
    int mine = blockDim.x - 1 - threadIdx.x;
    for (int seen = mine; !turn.compare_exchange_weak(seen, -1, cuda::memory_order_acquire);)
        seen = mine;
    cells[1] = cells[1] * 10 + threadIdx.x;
    turn.store(mine + 1, cuda::memory_order_release);
}

int main() {
    int *out;
    cudaMallocManaged(&out, 4 * sizeof *out);
    cudaMemset(out, 0, 4 * sizeof *out);
    cuda::stream_ref stream(cudaStreamPerThread);
    exclusive<<<3, 40, 0, stream.get()>>>(out);
    meet<<<1, 64, 0, stream.get()>>>(out + 1);
    hand_on<<<1, 5, 0, stream.get()>>>(out + 2);
    stream.sync();
    printf("%d %d %d %d\n", out[0], out[1], out[3], stream.is_done());

    int phases = 0;
    auto count = [&] { phases++; };
    cuda::std::barrier<decltype(count)> both(2, count);
    cuda::std::counting_semaphore<2> permits(0);
    std::thread other([&] {
        both.arrive_and_wait();
        both.arrive_and_drop();
        permits.release(2);
    });
    for (int i = 0; i < 3; i++)
        both.arrive_and_wait();
    permits.acquire();
    other.join();
    bool second = permits.try_acquire();
    printf("%d %d %d\n", phases, second, permits.try_acquire());
}
