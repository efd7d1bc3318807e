// Each CHECK runs on the host and on the device. RUN_CHECKS prints the results where the two agree.
#pragma once
#include <cstdio>
#include <utility>

#define BOTH __host__ __device__

template <int Number> struct Check;

// `n` is 3, which no compiler can know.
#define CHECK(name)                                                                                \
  BOTH long name(int n);                                                                           \
  template <> struct Check<__COUNTER__> {                                                          \
    static const char *title() { return #name; }                                                   \
    static BOTH long run(int n) { return name(n); }                                                \
  };                                                                                               \
  BOTH long name(int n)

template <int... Numbers> __global__ void run_on_device(long *results, int n) {
  ((results[Numbers] = Check<Numbers>::run(n)), ...);
}

inline void report(const char *title, long result, long wanted) {
  if (result == wanted)
    printf("%s: %ld\n", title, result);
  else
    printf("%s: WRONG %ld, not %ld\n", title, result, wanted);
}

template <int... Numbers> void run_checks(std::integer_sequence<int, Numbers...>, int n) {
  long results[sizeof...(Numbers)] = {}, *on_device;
  cudaMalloc(&on_device, sizeof results);
  run_on_device<Numbers...><<<1, 1>>>(on_device, n);
  printf("%s\n", cudaGetErrorName(cudaGetLastError()));
  cudaMemcpy(results, on_device, sizeof results, cudaMemcpyDeviceToHost);
  cudaFree(on_device);
  (report(Check<Numbers>::title(), results[Numbers], Check<Numbers>::run(n)), ...);
}

#define RUN_CHECKS                                                                                 \
  int main(int argc, char **) { run_checks(std::make_integer_sequence<int, __COUNTER__>(), argc + 2); }
