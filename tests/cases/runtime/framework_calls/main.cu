// Calls that frameworks make around a program's own: pools, identities and a stream's context.
#include <cstdio>
#include <cudaTypedefs.h>
#include <initializer_list>

__global__ void add(int *cells, int term) { cells[threadIdx.x] += term; }

int main() {
  unsigned flags = 0;
  cudaInitDevice(0, cudaDeviceScheduleYield, cudaInitDeviceFlagsAreValid);
  cudaGetDeviceFlags(&flags);
  printf("yields: %d\n", (flags & cudaDeviceScheduleMask) == cudaDeviceScheduleYield);

  cudaStream_t stream;
  unsigned long long first = 0, second = 0, by_driver = 1;
  cudaStreamCreate(&stream);
  cudaStreamGetId(stream, &first);
  cudaStreamDestroy(stream);
  cudaStreamCreate(&stream);
  cudaStreamGetId(stream, &second);
  cuStreamGetId(stream, &by_driver);
  printf("identities: %d %d\n", first != second, second == by_driver);

  CUcontext current = nullptr, own = nullptr;
  CUstreamCaptureStatus status = CU_STREAM_CAPTURE_STATUS_ACTIVE;
  cuCtxGetCurrent(&current);
  cuStreamGetCtx(stream, &own);
  cuStreamIsCapturing(stream, &status);
  printf("context: %d %d\n", own && own == current, status);

  void *entry = nullptr, *absent = &entry;
  cudaDriverEntryPointQueryResult result;
  int devices = 0, by_runtime = -1;
  cudaGetDriverEntryPointByVersion("cuDeviceGetCount", &entry, 12000, cudaEnableDefault);
  cudaGetDriverEntryPointByVersion("cuNoSuchCall", &absent, 12000, cudaEnableDefault, &result);
  ((decltype(&cuDeviceGetCount))entry)(&devices);
  cudaGetDeviceCount(&by_runtime);
  printf("entries: %d %d\n", devices == by_runtime, !absent && result == cudaDriverEntryPointSymbolNotFound);

  char address[32];
  int device = -1;
  cudaDeviceGetPCIBusId(address, sizeof address, 0);
  cudaDeviceGetByPCIBusId(&device, address);
  printf("by address: %d %s\n", device, cudaGetErrorName(cudaDeviceGetByPCIBusId(&device, "7fff:fe:1f.0")));

  cudaMemPoolProps properties = {};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.handleTypes = cudaMemHandleTypeNone;
  properties.location = {cudaMemLocationTypeDevice, 0};
  cudaMemPool_t pool, usual;
  cudaMemPoolCreate(&pool, &properties);
  cudaDeviceGetDefaultMemPool(&usual, 0);
  unsigned long long threshold = 1 << 20, kept = 0, other = 1;
  cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold);
  cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &kept);
  cudaMemPoolGetAttribute(usual, cudaMemPoolAttrReleaseThreshold, &other);
  printf("thresholds: %llu %llu\n", kept, other);

  int *cells, found[4], term = 5;
  cudaMallocFromPoolAsync(&cells, 2 * sizeof found, pool, stream);
  cudaMemPoolDestroy(pool);
  printf("default pool: %s\n", cudaGetErrorName(cudaMemPoolDestroy(usual)));
  cudaMemsetAsync(cells, 0, sizeof found, stream);
  cuMemsetD2D32Async((CUdeviceptr)cells, 8, 30, 1, 2, stream);
  CUfunction function;
  cudaGetFuncBySymbol(&function, (const void *)add);
  CUlaunchAttribute priority = {CU_LAUNCH_ATTRIBUTE_PRIORITY};
  CUlaunchConfig how = {1, 1, 1, 3, 1, 1, 0, stream, &priority, 1};
  void *arguments[] = {&cells, &term};
  cuLaunchKernelEx(&how, function, arguments, nullptr);
  cuMemcpyPeerAsync((CUdeviceptr)(cells + 4), own, (CUdeviceptr)cells, own, sizeof found, stream);
  cudaMemcpy(found, cells + 4, sizeof found, cudaMemcpyDeviceToHost);
  printf("cells: %d %d %d %d\n", found[0], found[1], found[2], found[3]);

  CUpointer_attribute asked[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_IS_MANAGED};
  for (int *pointer : {cells, found}) {
    unsigned type = 9, is_managed = 9;
    void *answers[] = {&type, &is_managed};
    CUresult error = cuPointerGetAttributes(2, asked, answers, (CUdeviceptr)pointer);
    printf("pointer: %d %u %u\n", error, type, is_managed);
  }
  return cudaFreeAsync(cells, stream) || cudaStreamDestroy(stream);
}
