// Each kernel aims at one thing that the portable form takes for granted about threads.
#include "../expect.cuh"
#include <array>

#define ALL 0xffffffffu
#define KERNEL(name, ...) __global__ void name(int *out, int one) { const int t = threadIdx.x; __VA_ARGS__ }

// A private value may change in ways that do not name it.
struct Box {
  int value;
  __device__ const int &get() const { return value; }
};
KERNEL(through_const, Box b{0}; const_cast<int &>(b.get()) = t / 32; out[t] = 0; if (b.value) out[t] = __shfl_sync(ALL, t, 1);)
KERNEL(through_ptx, int w = 0; asm("shr.u32 %0, %1, 5;" : "=r"(w) : "r"(t)); out[t] = 0; if (w) out[t] = __shfl_sync(ALL, t, 1);)
KERNEL(through_lambda, int w = 0; [&] { w = t / 32; }(); out[t] = 0; if (w) out[t] = __shfl_sync(ALL, t, 1);)
KERNEL(through_index, int w[2] = {}; w[t / 32] = 1; out[t] = 0; if (w[1]) out[t] = __shfl_sync(ALL, t, 1);)
KERNEL(through_library, std::array<int, 2> w{}; w[0] = t / 32; out[t] = 0; if (w[0]) out[t] = __shfl_sync(ALL, t, 1);)
KERNEL(through_short_circuit, int w = 0; (void)(t >= 32 && (w = 1)); out[t] = 0; if (w) out[t] = __shfl_sync(ALL, t, 1);)
KERNEL(through_result, int w; frexpf(t < 32 ? 0.5f : 1.0f, &w); out[t] = 0; if (w) out[t] = __shfl_sync(ALL, t, 1);)
struct Bits { unsigned w : 1; };
KERNEL(through_bit_field, Bits b{0}; b.w = t / 32; out[t] = 0; if (b.w) out[t] = __shfl_sync(ALL, t, 1);)
KERNEL(through_loop_count, int w = -1; for (int i = 0; i <= t; i += 32) w++; out[t] = 0; if (w) out[t] = __shfl_sync(ALL, t, 1);)

// Work-items that are switched off must not fault, and the halves of a warp must meet.
__device__ int quotient(int a, int b) { return a / b; }
KERNEL(idle_threads, int *p = t < 32 ? nullptr : out + t; out[t] = 0; if (p) { int old = *p; *p = old + __shfl_sync(ALL, quotient(t, t / 32), 1); })
KERNEL(same_test_changed, bool low = t % 32 < 16; int got = 0; if (low) got = __shfl_xor_sync(ALL, t, 16); low = !low; if (low) got = __shfl_xor_sync(ALL, t, 16); out[t] = got;)
KERNEL(meets_after_loop, int got = 0; for (int i = 0; i < 2; i++) if (t % 32 / 16 == i) got = __shfl_xor_sync(ALL, t, 16); out[t] = got;)
KERNEL(meets_when_nested, int got = 0; { if (t % 32 < 16) got = __shfl_xor_sync(ALL, t, 16); } if (one) { if (t % 32 >= 16) got = __shfl_xor_sync(ALL, t, 16); } out[t] = got;)
__device__ int trade_if(bool wants, int value) { return wants ? __shfl_xor_sync(ALL, value, 16) : 0; }
KERNEL(meets_in_two_calls, out[t] = trade_if(t % 32 < 16, t) + trade_if(t % 32 >= 16, t);)
KERNEL(meets_after_switch, int got = 0; switch (t % 32 / 16) { case 0: got = __shfl_xor_sync(ALL, t, 16); } if (t % 32 >= 16) got = __shfl_xor_sync(ALL, t, 16); out[t] = got;)
KERNEL(meets_from_two_loops, int got = 0; for (int i = t % 32; i < 16; i += 16) got = __shfl_xor_sync(ALL, t, 16); for (int i = t % 32; i >= 16; i -= 16) got = __shfl_xor_sync(ALL, t, 16); out[t] = got;)
__device__ int trade_unless(bool skips, int value) { if (skips) return 0; return __shfl_xor_sync(ALL, value, 16); }
KERNEL(meets_after_returns, out[t] = trade_unless(t % 32 < 16, t) + trade_unless(t % 32 >= 16, t);)
KERNEL(meets_after_continue, int got = 0; for (int i = 0; i < 2; i++) { if (t % 32 / 16 != i) continue; got = __shfl_xor_sync(ALL, t, 16); } out[t] = got;)
KERNEL(meets_after_store, int got = 0; out[t] = t % 32 < 16; if (out[t]) got = __shfl_xor_sync(ALL, t, 16); out[t] = !out[t]; if (out[t]) got = __shfl_xor_sync(ALL, t, 16); out[t] = got;)
KERNEL(meets_in_turns, int got = 0; bool mine = t % 32 < 16; for (int i = 0; i < 2; i++, mine = !mine) if (mine) got = __shfl_xor_sync(ALL, t, 16); out[t] = got;)

// A destructor may hold a barrier, and an argument may be read after one.
struct Meeting { __device__ ~Meeting() { __syncthreads(); } };
__device__ int after_barrier(const int &value) { __syncthreads(); return value; }
KERNEL(barrier_in_destructor, __shared__ int s[64]; { Meeting m; s[t] = t; if (t % 2) goto done; s[t] += 0; } done: out[t] = s[t ^ 16];)
KERNEL(reference_over_barrier, __shared__ int s[64]; s[t] = t; out[t] = after_barrier(s[t ^ 16]);)

// Neighbours own the parts of one vector, and of one struct with bit-fields.
struct Parts { int low : 4; char middle; int : 0; short high : 9; };
KERNEL(neighbours, __shared__ int4 v[16]; __shared__ Parts p[32]; int4 &mine = v[t / 4];
       (t % 4 == 0 ? mine.x : t % 4 == 1 ? mine.y : t % 4 == 2 ? mine.z : mine.w) = t;
       if (t % 2) p[t / 2].middle = t; else p[t / 2].high = t;
       __syncthreads();
       out[t] = ((int *)v)[t ^ 16] + (t % 2 ? p[t / 2].middle : p[t / 2].high) - t;)

#define RUN(name, value)                                                                           \
  name<<<1, 64>>>(out, 1);                                                                         \
  expect(#name, out, 64, [](int t) { return value; })

int main() {
  int *out = zeros();
  RUN(through_const, t < 32 ? 0 : 33);
  RUN(through_ptx, t < 32 ? 0 : 33);
  RUN(through_lambda, t < 32 ? 0 : 33);
  RUN(through_index, t < 32 ? 0 : 33);
  RUN(through_library, t < 32 ? 0 : 33);
  RUN(through_short_circuit, t < 32 ? 0 : 33);
  RUN(through_result, t < 32 ? 0 : 33);
  RUN(through_bit_field, t < 32 ? 0 : 33);
  RUN(through_loop_count, t < 32 ? 0 : 33);
  RUN(idle_threads, t < 32 ? 0 : 33);
  RUN(same_test_changed, t ^ 16);
  RUN(meets_after_loop, t ^ 16);
  RUN(meets_when_nested, t ^ 16);
  RUN(meets_in_two_calls, t ^ 16);
  RUN(meets_after_switch, t ^ 16);
  RUN(meets_from_two_loops, t ^ 16);
  RUN(meets_after_returns, t ^ 16);
  RUN(meets_after_continue, t ^ 16);
  RUN(meets_after_store, t ^ 16);
  RUN(meets_in_turns, t ^ 16);
  RUN(barrier_in_destructor, t ^ 16);
  RUN(reference_over_barrier, t ^ 16);
  RUN(neighbours, t ^ 16);
}
