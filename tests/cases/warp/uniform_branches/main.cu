// Barriers under conditions that hold for a whole block, with divergent code after them. PoCL
// miscompiles some of these if it is translated literally.
#include <cstdio>
#include <initializer_list>

const int N = 45;

__device__ int neighbour(const int *slots) { return slots[(threadIdx.x + 1) % N]; }

__device__ void addUnlessIdle(const int *slots, int *out, int mode) {
  if (mode == 0)
    return;
  __syncthreads();
  if (threadIdx.x % 2)
    *out += neighbour(slots);
}

template <int Form> __global__ void branches(int *results, int mode) {
  __shared__ int slots[N];
  int t = threadIdx.x, *out = results + Form * N + t;
  slots[t] = t * 3;
  __syncthreads();
  if (Form == 0) {
    if (mode < 5) {
      __syncthreads();
      if (t % 2)
        *out = neighbour(slots);
    }
  } else if (Form == 1) {
    if (mode < 5) {
      __syncthreads();
      if (t % 2)
        *out = neighbour(slots);
      __syncthreads();
    } else {
      *out = 7;
      __syncthreads();
    }
  } else if (Form == 2) {
    for (int i = 0; i < mode; i++)
      switch (i) {
      case 1:
        __syncthreads();
        if (t % 2)
          *out = neighbour(slots);
        break;
      default:
        out[4 * N] = i;
      }
  } else {
    addUnlessIdle(slots, out, mode);
  }
  out[4 * N] = slots[t];
}

int main() {
  int h[8 * N], *d;
  cudaMalloc(&d, sizeof h);
  cudaMemset(d, 0, sizeof h);
  for (auto kernel : {branches<0>, branches<1>, branches<2>, branches<3>})
    kernel<<<1, N>>>(d, 3);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  cudaFree(d);
  for (int form = 0; form < 4; form++) {
    int wrong = 0;
    for (int t = 0; t < N; t++) {
      wrong += h[form * N + t] != (t % 2 ? (t + 1) % N * 3 : 0);
      wrong += h[(form + 4) * N + t] != t * 3;
    }
    printf("form %d: %d wrong\n", form, wrong);
  }
}
