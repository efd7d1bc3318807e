// Thread 0 waits for thread 32, in each of the ways that people write such a loop.
#include "../expect.cuh"

struct Backoff {
  unsigned delay = 8;
  __device__ void grow() { delay = delay * 2 % 251; }
};
struct State { int seen; };
__device__ bool is_ready(int *flag, Backoff &backoff) {
  backoff.grow();
  return atomicOr(flag, 0);
}
__device__ void refresh(State *state, volatile int *flag) { state->seen = *flag; }

#define WAIT(name, ...)                                                                            \
  __global__ void name(int *out) {                                                                 \
    __shared__ int flag;                                                                           \
    volatile int *watched = &flag;                                                                 \
    if (threadIdx.x == 0) flag = 0;                                                                \
    __syncthreads();                                                                               \
    if (threadIdx.x == 0) {                                                                        \
      __VA_ARGS__;                                                                                 \
      out[0] = *watched > 0;                                                                       \
    }                                                                                              \
    if (threadIdx.x == 32) atomicAdd(&flag, 1);                                                    \
  }

WAIT(backs_off, Backoff b; while (!atomicAdd(&flag, 0)) { __nanosleep(b.delay); b.grow(); })
WAIT(hands_backoff_on, Backoff b; while (!is_ready(&flag, b)))
WAIT(stores, while (!*watched) out[1]++)
WAIT(reads_ahead, int seen = *watched; while (!seen) seen = *watched)
WAIT(gathers, int seen = 0; while (seen != 1) seen |= *watched)
WAIT(steps_when_ready, for (int i = 0; i < 3;) if (*watched) i++)
WAIT(sets_done, bool done = false; while (!done) if (atomicOr(&flag, 0)) out[1] = done = true)
WAIT(through_memory, State s{0}; while (!s.seen) refresh(&s, watched))
WAIT(tries_at_least, int tries = 0; while (tries++ < 3 || !*watched))
WAIT(continues, for (;;) { if (!*watched) continue; break; })
WAIT(switches, for (;;) { switch (*watched) { case 0: continue; } break; })
WAIT(through_alias, int seen = 0, *alias = &seen; while (!seen) *alias = *watched)
WAIT(breaks_inside, bool done = false; while (!done) for (int i = 0; i < 2; i++) { if (!*watched) break; done = true; })
WAIT(jumps, again: if (!*watched) goto again)
WAIT(with_its_warp, while (!__any_sync(1, *watched)) __syncwarp(1))
WAIT(fences, while (!flag) __threadfence_block())
WAIT(loads_in_ptx, int seen; do asm volatile("ld.u32 %0, [%1];" : "=r"(seen) : "l"(&flag)); while (!seen))
WAIT(loads_uncached, while (!__ldcv(&flag)))
WAIT(semaphore, while (atomicSub(&flag, 1) <= 0) { atomicAdd(&flag, 1); out[1]++; } flag = 1)

#define RUN(name)                                                                                  \
  cudaMemset(out, 0, 8);                                                                           \
  name<<<1, 64>>>(out);                                                                            \
  expect(#name, out, 1, [](int) { return 1; })

int main() {
  int *out = zeros();
  RUN(backs_off);
  RUN(hands_backoff_on);
  RUN(stores);
  RUN(reads_ahead);
  RUN(gathers);
  RUN(steps_when_ready);
  RUN(sets_done);
  RUN(through_memory);
  RUN(tries_at_least);
  RUN(continues);
  RUN(switches);
  RUN(through_alias);
  RUN(breaks_inside);
  RUN(jumps);
  RUN(with_its_warp);
  RUN(fences);
  RUN(loads_in_ptx);
  RUN(loads_uncached);
  RUN(semaphore);
}
