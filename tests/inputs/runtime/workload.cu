// Uses each part of the runtime once, and stops at the first error code. It must never go on to
// wrong data, whichever OpenCL call fails.
#include <cstdio>
#include <cstdlib>

#define TRY(call)                                                                                  \
  if (cudaError_t error = call)                                                                    \
  return error

const int N = 64;
const size_t Bytes = N * sizeof(int);

__constant__ int offset = 1;

__global__ void step(int *to, const int *from, cudaTextureObject_t texture) {
  to[threadIdx.x] = 2 * from[threadIdx.x] + tex1Dfetch<int>(texture, threadIdx.x) + offset;
  if (to[threadIdx.x] == 12345)
    printf("never\n");
}

static void CUDART_CB increment(void *values) { ++*static_cast<int *>(values); }

alignas(4096) static int input[N], registered[N], result[N];

static cudaError_t compute() {
  int *a, *b, *pinned, *managed;
  cudaStream_t stream;
  cudaEvent_t start, stop;
  TRY(cudaMalloc(&a, Bytes));
  TRY(cudaStreamCreate(&stream));
  TRY(cudaEventCreate(&start));
  TRY(cudaEventCreate(&stop));
  TRY(cudaMallocHost(&pinned, Bytes));
  TRY(cudaMallocManaged(&managed, Bytes));
  TRY(cudaHostRegister(registered, Bytes, cudaHostRegisterMapped));
  TRY(cudaMemcpy(a, input, Bytes, cudaMemcpyHostToDevice));
  TRY(cudaMemcpyToSymbol(offset, &input[3], sizeof(int)));

  cudaResourceDesc resource = {cudaResourceTypeLinear};
  resource.res.linear = {a, cudaCreateChannelDesc<int>(), Bytes};
  cudaTextureDesc sampling = {};
  cudaTextureObject_t texture;
  TRY(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));

  TRY(cudaMallocAsync(&b, Bytes, stream));
  TRY(cudaMemcpyAsync(b, input, Bytes, cudaMemcpyHostToDevice, stream));
  TRY(cudaEventRecord(start, stream));
  TRY(cudaMemset2DAsync(b, 16, 0, 4, N / 4, stream));
  step<<<1, N>>>(managed, b, texture);
  TRY(cudaGetLastError());
  TRY(cudaMemcpyAsync(pinned, managed, Bytes, cudaMemcpyDefault, stream));
  TRY(cudaLaunchHostFunc(stream, increment, pinned));

  cudaGraph_t graph;
  cudaGraphExec_t instance;
  TRY(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  step<<<1, N, 0, stream>>>(registered, pinned, texture);
  TRY(cudaGetLastError());
  TRY(cudaMemcpy2DAsync(b, 32, registered, 32, 28, N / 8, cudaMemcpyDefault, stream));
  TRY(cudaStreamEndCapture(stream, &graph));
  TRY(cudaGraphInstantiate(&instance, graph, 0));
  TRY(cudaGraphLaunch(instance, stream));

  float time;
  TRY(cudaEventRecord(stop, stream));
  TRY(cudaStreamWaitEvent(0, stop));
  TRY(cudaMemcpy(a, b, Bytes, cudaMemcpyDeviceToDevice));
  TRY(cudaFreeAsync(b, 0));
  TRY(cudaEventSynchronize(stop));
  TRY(cudaEventElapsedTime(&time, start, stop));
  TRY(cudaMemcpy(result, a, Bytes, cudaMemcpyDeviceToHost));
  TRY(cudaStreamQuery(stream));
  TRY(cudaHostUnregister(registered));
  TRY(cudaFreeHost(pinned));
  return cudaDeviceReset();
}

int main() {
  for (int i = 0; i < N; i++)
    input[i] = i;
  if (cudaError_t error = compute()) {
    printf("error %s\n", cudaGetErrorName(error));
    return 0;
  }
  for (int i = 0; i < N; i++) {
    int first = 2 * (i % 4 ? i : 0) + i + 3 + (i == 0);
    if (result[i] != (i % 8 == 7 ? i : 2 * first + i + 3)) {
      printf("wrong value %d at %d\n", result[i], i);
      return 1;
    }
  }
  printf("right\n");
}
