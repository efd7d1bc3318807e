// Code of many sorts inside kernels that are scheduled, or that count on lanes being in step.
#include "../expect.cuh"

#define ALL 0xffffffffu
#define KERNEL(name, ...) __global__ void name(int *out, int one) { const int t = threadIdx.x; __VA_ARGS__ }

// The halves of a warp meet from the two arms, so every caller is scheduled.
template <class T> __device__ T trade(T value) {
  if (threadIdx.x % 32 < 16) return __shfl_xor_sync(ALL, value, 16);
  return __shfl_xor_sync(ALL, value + T(0), 16);
}

struct Undo { int *count; __device__ ~Undo() { *count += trade(1); } };
struct Mixed { const char tag; float2 point; short cells[2][2]; };

KERNEL(first_values, int sum = 0; for (int i = 0; i < 2; i++) { char text[4] = "ab"; Mixed m[2] = {{'a', {1, 2}, {{3}}}}; int fresh[3] = {}; fresh[i]++; text[3]++; m[1].cells[1][1]++; sum += trade(fresh[0] + fresh[1] + text[3] + m[1].cells[1][1] + m[0].cells[0][0]); } out[t] = trade(t) + sum - 12;)
KERNEL(wide_values, out[t] = trade(t + 0.5) + (trade((long)t << 40) >> 40) - trade((float)t) - 0.5;)
KERNEL(in_destructors, int count = 0; for (int i = 0; i < 3; i++) { Undo u{&count}; if (i == 1) continue; } out[t] = trade(t) + count - 3;)
KERNEL(in_a_switch, int got = 0; switch (t / 32 + one) { case 1: got = 1; case 2: { int mine = t; got = trade(mine); break; } default: got = -1; } out[t] = got;)
KERNEL(nested_calls, out[t] = trade(trade(trade(t)));)
KERNEL(in_conditions, int i = 0; while (trade(i) < 2) i++; out[t] = one && trade(1) ? trade(t) + i - 2 : -1;)
__device__ int &larger(int &a, int &b) { return trade(a) > trade(b) ? a : b; }
KERNEL(gives_reference, int a = 1, b = 2; larger(a, b) = t; out[t] = trade(b) * a;)
__device__ int through_shared(int t) { __shared__ int s[64]; s[t] = trade(t); __syncthreads(); int got = s[t]; __syncthreads(); return got; }
KERNEL(shared_in_callee, out[t] = through_shared(t) + through_shared(t) * 0;)
KERNEL(some_leave, if (t >= 32) { out[t] = t ^ 16; return; } out[t] = trade(t) + __syncthreads_count(1) - 32;)

// Warp-synchronous code in other shapes than a reduction's. The value that it exchanges differs
// from launch to launch, or what an earlier kernel left in shared memory could pass for it.
#define STEPS(name, ...) KERNEL(name, const int mine = t + one; int got; __VA_ARGS__; out[t] = got - one;)
struct Tile { volatile int *cells; __device__ int swap(int t, int v) { cells[t] = v; return cells[t ^ 16]; } };
STEPS(steps_in_a_method, __shared__ int s[64]; Tile tile{s}; got = tile.swap(t, mine))
STEPS(steps_in_a_header, volatile __shared__ int s[64]; int i = 0; for (s[t] = mine; i < 3; s[t] = s[t ^ 16]) i++; got = s[t])
STEPS(steps_in_one_expression, volatile __shared__ int s[64]; got = (s[t] = mine, s[t ^ 16]))
STEPS(steps_in_dynamic_memory, extern __shared__ int d[]; volatile int *v = d + t / 32 * 32; v[t % 32] = mine; got = v[t % 32 ^ 16]; v[t % 32] = -1)
struct Both { int a, b; };
STEPS(steps_in_members, __shared__ volatile Both s[64]; s[t].a = mine; s[t].b = s[t ^ 16].a; got = s[t].b)
__device__ void put(volatile int &to, int v) { to = v; }
__device__ int get(const volatile int &from) { return from; }
STEPS(steps_by_reference, __shared__ int s[64]; put(s[t], mine); got = get(s[t ^ 16]))
STEPS(steps_on_one_word, volatile __shared__ int s[4]; if (t % 16 == 15) s[t / 16] = mine - 15; got = s[t / 16 ^ 1] + t % 16)
STEPS(steps_with_moved_index, volatile __shared__ int s[64]; int i = t; s[i] = mine; i ^= 16; got = s[i])
__device__ int replace(volatile int *cells, int i, int v) { int old = cells[i]; cells[i] = v; return old; }
STEPS(steps_in_two_calls, __shared__ int s[64]; replace(s, t, mine); got = replace(s, t ^ 16, 0))
STEPS(steps_in_rounds, volatile __shared__ int s[64]; for (int i = 0; i < 2; i++) { got = s[t ^ 16 * i]; s[t ^ 16 * i] = mine; })

#define RUN(name)                                                                                  \
  cudaMemset(out, 0x55, 256);                                                                      \
  name<<<1, 64, 256>>>(out, one);                                                                    \
  expect(#name, out, 64, [](int t) { return t ^ 16; })

int main() {
  int *out = zeros(), one = 1;
  RUN(first_values);
  RUN(wide_values);
  RUN(in_destructors);
  RUN(in_a_switch);
  RUN(nested_calls);
  RUN(in_conditions);
  RUN(gives_reference);
  RUN(shared_in_callee);
  RUN(some_leave);
  one += 100;
  RUN(steps_in_a_method);
  one += 100;
  RUN(steps_in_a_header);
  one += 100;
  RUN(steps_in_one_expression);
  one += 100;
  RUN(steps_in_dynamic_memory);
  one += 100;
  RUN(steps_in_members);
  one += 100;
  RUN(steps_by_reference);
  one += 100;
  RUN(steps_on_one_word);
  one += 100;
  RUN(steps_with_moved_index);
  one += 100;
  RUN(steps_in_two_calls);
  one += 100;
  RUN(steps_in_rounds);
}
