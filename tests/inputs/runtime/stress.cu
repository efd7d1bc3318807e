// Eight threads allocate, copy and launch at random, and check every result.
// Usage: stress CALLS. It also prints by how much the heap grew over the second half.
#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <malloc.h>
#include <random>
#include <thread>
#include <vector>

const int Threads = 8, Block = 64, MostBlocks = 16;

static std::atomic<long> calls, failures;

__global__ void mix(unsigned *to, const unsigned *from, unsigned key) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  to[i] = from[i] * 31 + key;
}

static void check(cudaError_t status) { failures += status != cudaSuccess; }

// Only allocations, copies and launches count.
static void counted(cudaError_t status) {
  calls++;
  check(status);
}

static void round(std::mt19937 &random, cudaStream_t lasting, unsigned *pinned) {
  cudaStream_t own, streams[] = {0, cudaStreamPerThread, lasting, nullptr};
  check(cudaStreamCreateWithFlags(&own, random() % 2 ? cudaStreamNonBlocking : 0));
  streams[3] = own;
  cudaStream_t stream = streams[random() % 4];
  const int blocks = 1 + random() % MostBlocks, size = blocks * Block, launches = 1 + random() % 3;
  const size_t bytes = size * sizeof(unsigned);
  const unsigned key = random();
  std::vector<unsigned> pageable(size);
  unsigned *host = random() % 2 ? pinned : pageable.data(), *a, *b;
  for (int i = 0; i < size; i++)
    host[i] = key ^ i;

  counted(random() % 4 ? cudaMalloc(&a, bytes) : cudaMallocManaged(&a, bytes));
  counted(cudaMallocAsync(&b, bytes, stream));
  counted(cudaMemcpyAsync(a, host, bytes, cudaMemcpyHostToDevice, stream));
  for (int i = 0; i < launches; i++) {
    mix<<<blocks, Block, 0, stream>>>(b, i ? b : a, key);
    counted(cudaGetLastError());
  }
  cudaEvent_t done;
  check(cudaEventCreateWithFlags(&done, random() % 2 ? cudaEventDisableTiming : 0));
  check(cudaEventRecord(done, stream));
  check(cudaStreamWaitEvent(lasting, done));
  counted(cudaMemcpyAsync(host, b, bytes, cudaMemcpyDeviceToHost, lasting));
  check(cudaFreeAsync(b, lasting));
  check(cudaStreamDestroy(own));
  check(cudaStreamSynchronize(lasting));
  check(cudaEventDestroy(done));
  check(cudaFree(a));

  for (int i = 0; i < size; i++) {
    unsigned expected = key ^ i;
    for (int k = 0; k < launches; k++)
      expected = expected * 31 + key;
    failures += host[i] != expected;
  }
}

static void work(unsigned seed, long until) {
  std::mt19937 random(seed);
  cudaStream_t stream;
  unsigned *pinned;
  check(cudaStreamCreate(&stream));
  check(cudaMallocHost(&pinned, MostBlocks * Block * sizeof(unsigned)));
  while (calls < until)
    round(random, stream, pinned);
  check(cudaFreeHost(pinned));
  check(cudaStreamDestroy(stream));
}

static long heapAfter(long until) {
  std::vector<std::thread> threads;
  for (int i = 0; i < Threads; i++)
    threads.emplace_back(work, until + i, until);
  for (std::thread &thread : threads)
    thread.join();
  return mallinfo2().uordblks;
}

int main(int, char **argv) {
  long total = atol(argv[1]), half = heapAfter(total / 2), growth = heapAfter(total) - half;
  printf("failures=%ld\ngrowth in KiB: %ld\n", failures.load(), growth / 1024);
}
