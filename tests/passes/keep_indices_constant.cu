// Only the first test guards an index into a private array, in a loop that can be unrolled.
__global__ void k(float *out, int n) {
  float own[2] = {out[0], out[1]};
  for (int i = 0; i < 2; i++) {
    if (threadIdx.x == i) out[i] = own[i];
    if (threadIdx.y == i) out[i] = 0;
    if (i == 1) own[i] = 0;
  }
  for (int i = 0; i < n; i++)
    if (threadIdx.x == i) out[i] = own[i];
}
