// The texture and surface references that CUDA 12 removed, and other removed names. No current
// nvcc builds this, so the expected output was worked out from the texels.
#include <cstdio>
#include <cuda.h>

texture<int> numbers;
texture<float, 2, cudaReadModeElementType> image;
texture<uchar2, cudaTextureType1D, cudaReadModeNormalizedFloat> shades;
texture<float, 2> unused;
surface<void, 2> canvas;

__device__ int fetch(texture<int> from, int i) { return tex1Dfetch(from, i); }

__global__ void read(float *out) {
  out[0] = fetch(numbers, 2);
  out[1] = tex2D(image, 1.0f, 1.5f);
  out[2] = tex1Dfetch(shades, 1).y;
}

__global__ void paint() { surf2Dwrite(50.0f, canvas, sizeof(float), 1); }

static void report(const char *label, float *out) {
  float h[3];
  read<<<1, 1>>>(out);
  cudaThreadSynchronize();
  cudaMemcpy(h, out, sizeof h, cudaMemcpyDeviceToHost);
  printf("%s: status=%d %g %g %.2f\n", label, cudaGetLastError(), h[0], h[1], h[2]);
}

int main() {
  int hostNumbers[] = {10, 20, 30, 40}, *deviceNumbers;
  float texels[] = {1, 2, 3, 4}, *out;
  unsigned char hostShades[] = {0, 255, 102, 51}, *deviceShades;
  cudaArray *array;
  cudaMalloc(&out, 3 * sizeof(float));
  cudaMalloc(&deviceNumbers, sizeof hostNumbers);
  cudaMalloc(&deviceShades, sizeof hostShades);
  cudaMallocArray(&array, &image.channelDesc, 2, 2, cudaArraySurfaceLoadStore);
  cudaMemcpy(deviceNumbers, hostNumbers, sizeof hostNumbers, cudaMemcpyHostToDevice);
  cudaMemcpy(deviceShades, hostShades, sizeof hostShades, cudaMemcpyHostToDevice);
  cudaMemcpyToArray(array, 0, 0, texels, sizeof texels, cudaMemcpyHostToDevice);

  cudaBindTexture(0, numbers, deviceNumbers, sizeof hostNumbers);
  cudaBindTexture(NULL, shades, deviceShades);
  cudaBindTextureToArray(image, array);
  if (cudaBindTextureToArray(unused, array) != CUDA_SUCCESS)
    return 1;
  report("bound", out);

  image.filterMode = cudaFilterModeLinear;
  cudaUnbindTexture(numbers);
  cudaBindTexture(0, numbers, deviceNumbers + 1, 3 * sizeof(int));
  report("changed", out);

  cudaBindSurfaceToArray(canvas, array);
  paint<<<1, 1>>>();
  report("painted", out);

  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);
  printf("removed members: %d %d\n", properties.deviceOverlap, properties.computeMode);
  printf("exit: %d\n", cudaThreadExit());
}
