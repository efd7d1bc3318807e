// Work on two devices: copies between them, waits across them, and memory that both use.
#include <atomic>
#include <cstdio>
#include <thread>

const int N = 32;
const size_t Bytes = N * sizeof(int);

__device__ int bias = 1;

__global__ void add(int *to, const int *from) { to[threadIdx.x] += from[threadIdx.x] + bias; }

static std::atomic<bool> is_open;

static void CUDART_CB gate(void *) {
  while (!is_open)
    std::this_thread::yield();
}

int main() {
  int count, *on[2], *shared, h[N], hundred = 100;
  if (cudaError_t error = cudaGetDeviceCount(&count)) {
    printf("%s, count=%d, malloc=%d\n", cudaGetErrorName(error), count, cudaMalloc(&shared, 4));
    return 0;
  }
  printf("count=%d\n", count);
  if (count < 2)
    return 0;

  cudaStream_t streams[2];
  cudaEvent_t done;
  cudaEventCreate(&done);
  cudaHostAlloc(&shared, Bytes, cudaHostAllocPortable | cudaHostAllocMapped);
  for (int i = 0; i < N; i++)
    shared[i] = i;
  for (int device = 0; device < 2; device++) {
    cudaSetDevice(device);
    cudaStreamCreate(&streams[device]);
    cudaMalloc(&on[device], Bytes);
  }
  cudaMemcpyToSymbol(bias, &hundred, sizeof hundred);
  cudaMemset(on[0], 0, Bytes);
  cudaSetDevice(0);
  cudaLaunchHostFunc(streams[0], gate, nullptr); // a call that waited would never return
  add<<<1, N, 0, streams[0]>>>(on[0], shared);
  cudaMemcpyPeerAsync(on[1], 1, on[0], 0, Bytes, streams[0]);
  add<<<1, N, 0, streams[0]>>>(shared, on[0]);
  cudaEventRecord(done, streams[0]);
  cudaSetDevice(1);
  cudaStreamWaitEvent(streams[1], done);
  add<<<1, N, 0, streams[1]>>>(on[1], shared);
  is_open = true;
  cudaSetDevice(0);
  cudaMemcpy(h, on[1], Bytes, cudaMemcpyDeviceToHost);
  printf("status=%d first=%d last=%d\n", cudaGetLastError(), h[0], h[N - 1]);

  add<<<1, N>>>(on[1], shared);
  printf("foreign memory: %s\n", cudaGetErrorName(cudaGetLastError()));
  printf("peer access: %s\n", cudaGetErrorName(cudaDeviceEnablePeerAccess(1, 0)));
  cudaEventDestroy(done);
}
