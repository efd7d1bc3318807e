// The codes of calls that fail, and asynchronous calls that return while their stream stands still.
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cuda_profiler_api.h>
#include <nvtx3/nvToolsExt.h>
#include <thread>

#define SHOW(label, call) printf("%s: %s\n", label, cudaGetErrorName(call))

static void CUDART_CB block(void *gate) {
  while (!*static_cast<std::atomic<bool> *>(gate))
    std::this_thread::yield();
}

static void memory(char *d, char *pinned) {
  char h[64] = {};
  void *pointer;
  SHOW("free inside", cudaFree(d + 8));
  SHOW("free pageable", cudaFree(h));
  SHOW("free null", cudaFree(nullptr));
  SHOW("free host of device", cudaFreeHost(d));
  SHOW("copy past the end", cudaMemcpy(h, d + 4090, 64, cudaMemcpyDeviceToHost));
  SHOW("copy to null", cudaMemcpy(nullptr, h, 8, cudaMemcpyHostToDevice));
  SHOW("copy to pageable as device", cudaMemcpy(h, h + 8, 8, cudaMemcpyHostToDevice));
  SHOW("copy the wrong way", cudaMemcpy(h, d, 8, cudaMemcpyHostToDevice));
  SHOW("copy the other wrong way", cudaMemcpy(d, h, 8, cudaMemcpyDeviceToHost));
  SHOW("copy within device as upload", cudaMemcpy(d, d + 8, 8, cudaMemcpyHostToDevice));
  SHOW("copy pageable as device to device", cudaMemcpy(d, h, 8, cudaMemcpyDeviceToDevice));
  SHOW("narrow pitch", cudaMemcpy2D(d, 4, h, 8, 8, 2, cudaMemcpyHostToDevice));
  SHOW("fill past the end", cudaMemset(d + 4090, 0, 64));
  SHOW("fill pageable", cudaMemset(h, 0, 8));
  SHOW("not a symbol", cudaMemcpyToSymbol(h, h, 1));
  SHOW("device pointer of pageable", cudaHostGetDevicePointer(&pointer, h, 0));

  char *own = static_cast<char *>(aligned_alloc(4096, 8192));
  SHOW("unregister unknown", cudaHostUnregister(own));
  SHOW("register", cudaHostRegister(own, 8192, 0));
  SHOW("register again", cudaHostRegister(own + 4096, 4096, 0));
  for (const char *each : {d + 1, pinned + 1, own + 1, h + 1}) {
    cudaPointerAttributes attributes;
    cudaPointerGetAttributes(&attributes, each);
    printf("type=%d device=%d on host=%d\n", attributes.type, attributes.device, attributes.hostPointer == each);
  }
  SHOW("unregister", cudaHostUnregister(own));
  free(own);

  cudaArray_t array;
  cudaChannelFormatDesc three = cudaCreateChannelDesc(8, 8, 8, 0, cudaChannelFormatKindSigned);
  SHOW("three channels", cudaMallocArray(&array, &three, 4, 4));
}

static void heldStream(char *d, char *pinned) {
  cudaStream_t stream, other;
  cudaEvent_t start, stop, untimed;
  std::atomic<bool> gate(false);
  float time = -1;
  cudaStreamCreate(&stream);
  cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming);
  SHOW("query unrecorded", cudaEventQuery(start));
  SHOW("time unrecorded", cudaEventElapsedTime(&time, start, stop));
  cudaGetLastError();

  pinned[0] = 0;
  cudaEventRecord(start, stream);
  cudaLaunchHostFunc(stream, block, &gate);
  cudaMemsetAsync(d, 7, 64, stream);
  cudaMemcpyPeerAsync(d + 64, 0, d, 0, 64, stream);
  cudaMemcpy2DAsync(d + 128, 8, d + 64, 16, 8, 4, cudaMemcpyDeviceToDevice, stream);
  cudaMemcpyAsync(pinned, d + 128, 32, cudaMemcpyDeviceToHost, stream);
  cudaEventRecord(stop, stream);
  cudaEventRecord(untimed, stream);
  SHOW("query held stream", cudaStreamQuery(stream));
  SHOW("query held event", cudaEventQuery(stop));
  SHOW("time held", cudaEventElapsedTime(&time, start, stop));
  SHOW("last error", cudaGetLastError());
  SHOW("wait for another stream", cudaStreamSynchronize(other));
  printf("before: %d\n", pinned[0]);
  gate = true;
  cudaEventSynchronize(untimed);
  printf("after: %d\n", pinned[0]);
  SHOW("query free stream", cudaStreamQuery(stream));
  SHOW("time", cudaEventElapsedTime(&time, start, stop));
  printf("time passed: %d\n", time > 0);
  SHOW("time untimed", cudaEventElapsedTime(&time, start, untimed));
  for (cudaEvent_t event : {start, stop, untimed})
    cudaEventDestroy(event);
}

int main() {
  char *d, *pinned;
  size_t limit;
  nvtxRangePushA("all");
  SHOW("profiler", cudaProfilerStart());
  cudaMalloc(&d, 4096);
  cudaMallocHost(&pinned, 64);
  printf("aligned: %d\n", (size_t)d % 256 == 0);
  memory(d, pinned);
  heldStream(d, pinned);
  cudaDeviceSetLimit(cudaLimitMallocHeapSize, 32 << 20);
  cudaDeviceGetLimit(&limit, cudaLimitMallocHeapSize);
  printf("heap: %zu\n", limit);
  SHOW("reset", cudaDeviceReset());
  SHOW("free after reset", cudaFree(d));
  cudaDeviceGetLimit(&limit, cudaLimitMallocHeapSize);
  printf("heap: %zu\n", limit);
  printf("%s\n", cudaGetErrorString(cudaErrorMemoryAllocation));
  nvtxRangePop();
}
