// The rows of the usual CUDA-to-OpenCL table: qualifiers, indexing, fences, and 2D copies in all
// directions. Streams, textures and surfaces have cases of their own.
#include <cstdio>
#include <cstring>

__constant__ int weights[3];
__device__ unsigned finished;
__device__ int total;

__host__ __device__ int square(int x) { return x * x; }
__device__ __forceinline__ int flat(uint3 at, dim3 size) { return (at.z * size.y + at.y) * size.x + at.x; }

// The last block to finish adds up what all blocks left in global memory.
__global__ void __launch_bounds__(24) weigh(volatile int *partial) {
  __shared__ int values[24];
  int thread = flat(threadIdx, blockDim), block = flat(blockIdx, gridDim);
  values[thread] = square(threadIdx.x) * weights[0] + threadIdx.y * weights[1] + threadIdx.z * weights[2];
  __threadfence_block();
  __syncthreads();
  if (thread != 0)
    return;
  int sum = warpSize, blocks = gridDim.x * gridDim.y * gridDim.z;
  for (int i = 0; i < 24; i++)
    sum += (i + block) * values[i];
  partial[block] = sum;
  __threadfence();
  if (atomicAdd(&finished, 1) == blocks - 1) {
    for (int i = 0; i < blocks; i++)
      total += partial[i];
    __threadfence_system();
  }
}

const int W = 11, H = 6, Pitch = 16;

static void report(const char *label, const unsigned char *bytes) {
  long sum = 0;
  for (int i = 0; i < Pitch * H; i++)
    sum += (i + 1L) * bytes[i];
  printf("%s: status=%d sum=%ld\n", label, cudaGetLastError(), sum);
}

// A window goes from host to host, to the device, across it, through an array and back.
static void relay(const char *label, unsigned char *from, unsigned char *to, bool infers, cudaStream_t stream) {
  auto kind = [=](cudaMemcpyKind stated) { return infers ? cudaMemcpyDefault : stated; };
  unsigned char *first, *second;
  size_t pitch;
  cudaArray_t array;
  cudaChannelFormatDesc format = cudaCreateChannelDesc<unsigned char>();
  cudaMallocPitch(&first, &pitch, W + 5, H);
  cudaMalloc(&second, W * H);
  cudaMallocArray(&array, &format, W + 3, H + 2);
  for (int i = 0; i < Pitch * H; i++)
    from[i] = i * 7 + 1;
  memset(to, 0, Pitch * H);
  cudaMemcpy2DAsync(to, W + 1, from + 2, Pitch, W, H, kind(cudaMemcpyHostToHost), stream);
  cudaMemcpy2DAsync(first + 5, pitch, to, W + 1, W, H, kind(cudaMemcpyHostToDevice), stream);
  cudaMemset2DAsync(first + pitch + 6, pitch, 9, 3, H - 1, stream);
  cudaMemcpy2DAsync(first, pitch, first + 12, pitch, 4, H, kind(cudaMemcpyDeviceToDevice), stream);
  cudaMemcpy2DAsync(first + 6, pitch, first, pitch, 1, H, kind(cudaMemcpyDeviceToDevice), stream);
  cudaMemcpy2DAsync(second, W, first + 5, pitch, W, H, kind(cudaMemcpyDeviceToDevice), stream);
  cudaMemcpy2DToArrayAsync(array, 3, 2, second, W, W, H, kind(cudaMemcpyDeviceToDevice), stream);
  cudaMemcpy2DFromArrayAsync(first, pitch, array, 4, 2, W - 1, H, kind(cudaMemcpyDeviceToDevice), stream);
  cudaMemcpy2DAsync(to + 1, Pitch, first, pitch, W - 1, H, kind(cudaMemcpyDeviceToHost), stream);
  cudaStreamSynchronize(stream);
  report(label, to);
  cudaFreeArray(array);
  cudaFree(second);
  cudaFree(first);
}

int main() {
  int *partial, result, hostWeights[] = {3, 50, 700};
  cudaMalloc(&partial, 12 * sizeof(int));
  cudaMemcpyToSymbol(weights, hostWeights, sizeof hostWeights);
  weigh<<<dim3(2, 3, 2), dim3(4, 3, 2)>>>(partial);
  cudaMemcpyFromSymbol(&result, total, sizeof result);
  printf("kernel: %d, host: %d\n", result, square(9));
  cudaFree(partial);

  unsigned char from[Pitch * H], to[Pitch * H], *pinned;
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaMallocHost(&pinned, 2 * Pitch * H);
  relay("pageable", from, to, false, 0);
  relay("pageable, inferred", from, to, true, stream);
  relay("pinned", pinned, pinned + Pitch * H, false, stream);
  relay("pinned, inferred", pinned, pinned + Pitch * H, true, cudaStreamPerThread);
  cudaFreeHost(pinned);
  cudaStreamDestroy(stream);
}
