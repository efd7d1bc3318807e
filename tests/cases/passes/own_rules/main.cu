// Calls rows of a rule file that was written for the first release.
#include "../expect.cuh"

// The halves of the warp call from different statements, so they meet only by their mask.
__global__ void polls(int *out) {
  int t = threadIdx.x;
  if (t < 16)
    out[t] = poll(0xffffffff, t % 2);
  else
    out[t] = ~poll(0xffffffff, t % 4 == 0);
}

__global__ void meets(int *out) {
  __shared__ int last;
  if (threadIdx.x < 4) return;
  if (threadIdx.x == 31) last = answer();
  meet();
  out[threadIdx.x - 4] = last + is_global(out) + is_global(&last);
}

int main() {
  int *out = zeros();
  polls<<<1, 32>>>(out);
  expect("masked", out, 32, [](int t) { return t < 16 ? 0x1111aaaa : ~0x1111aaaa; });
  meets<<<1, 32>>>(out);
  expect("barrier, portable and tagged", out, 28, [](int) { return 43; });
}
