// printf with strings from every kind of memory, unusual conversions, and order across streams.
#include <cstdio>

__constant__ char fixed[] = "constant";

__global__ void print(const char *format, const char *unterminated, int n) {
  __shared__ char tile[4];
  char own[4] = "own";
  tile[0] = own[0] = 'a' + n;
  tile[1] = 0;
  printf(format, fixed, tile, own, unterminated, n, unterminated);
  printf("%*d|%-*d|%.*f|%hd|%hhu|%zu|%3c|%p|%%s\n", 4, n, 3, n, 1, 0.25f + n, 65535, 257,
         sizeof own, 'x', (void *)nullptr);
}

int main() {
  const char format[] = "%s %s %s %.3s [%.*s]\n";
  char *text;
  cudaMalloc(&text, sizeof format + 3);
  cudaMemcpy(text, format, sizeof format, cudaMemcpyHostToDevice);
  cudaMemcpy(text + sizeof format, "xyz", 3, cudaMemcpyHostToDevice);
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  for (int n = 0; n < 3; n++)
    print<<<1, 1, 0, n == 1 ? stream : 0>>>(text, text + sizeof format, n);
  printf("status: %d\n", cudaDeviceSynchronize());
  cudaStreamDestroy(stream);
  cudaFree(text);
}
