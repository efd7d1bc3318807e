// Each thread has its own copy of a kernel's parameter, however it goes about changing it.
#include "../expect.cuh"
#include <cstring>

struct Range {
  int first, steps[3];
  __device__ void advance(int by) { first += by; }
  __device__ int &at(int i) { return steps[i]; }
};
struct Holder { Range *range; };

__global__ void ways(Range a, Range b, Range c, Range d, Range e, Range f, int4 g, Range h, int *out) {
  int t = threadIdx.x;
  a.first += t;
  b.advance(t);
  c.at(t % 3) += t;
  Holder holder{&d};
  holder.range->first += t;
  int sum = e.first + t;
  memcpy(&e, &sum, sizeof sum);
  int *either = t % 2 ? &f.first : out + 64 + t;
  *either += t;
  g.y += t;
  [&] { h.steps[t % 3]++; }();
  out[t] = a.first + b.first + c.steps[t % 3] + d.first + e.first + f.first + g.y + h.steps[t % 3];
}

template <class F> __global__ void call_twice(F f, int *out) {
  f();
  __syncthreads();
  out[threadIdx.x] = f();
}
struct Counter {
  int count;
  __device__ int operator()() { return ++count; }
};

int main() {
  int *out = zeros();
  Range r{100, {7, 7, 7}};
  ways<<<1, 16>>>(r, r, r, r, r, r, make_int4(1, 2, 3, 4), r, out);
  expect("ways", out, 16, [](int t) { return 500 + 7 + 2 + 8 + 6 * t + t % 2 * t; });
  call_twice<<<2, 16>>>(Counter{5}, out);
  expect("function object", out, 16, [](int) { return 7; });
}
