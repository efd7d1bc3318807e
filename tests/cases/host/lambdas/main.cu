// Closures and local types that reach kernel templates, and so need a name in host code.
#include <cstdio>

#define ON_DEVICE [=] __device__
#define FOR_ONE(...) run<<<1, 1>>>([=] __device__() { __VA_ARGS__; })

__host__ __device__ void put(long long *number, int digit) { *number = *number * 10 + digit; }
template <class F> __global__ void run(F f) { f(); }
template <class... F> __global__ void runAll(F... f) { (f(), ...); }
template <class F> struct Holder {
  char before;
  F f;
  __device__ void operator()() const { f(before); }
};
template <class F> Holder<F> hold(char before, F f) { return {before, f}; }

template <class T, int Offset> void inTemplate(long long *d, T digit) {
  run<<<1, 1>>>([=] __device__() { put(d, digit + Offset); });
}
template <class... T> void deeper(long long *d, T... digits) {
  (inTemplate<T, 1>(d, digits), ...);
  run<<<1, 1>>>([=] __device__() { put(d, sizeof...(T) + 2); });
}
template <class T> struct Worker {
  T digit;
  long long *d;
  void copied() { run<<<1, 1>>>([=, *this] __device__() { put(d, digit); }); }
  template <class U> void member(U more);
};
template <class T> template <class U> void Worker<T>::member(U more) {
  long long *number = d;
  run<<<1, 1>>>([=] __device__() { put(number, more); });
}

static void report(const char *label, long long *d) {
  long long number = 0;
  cudaMemcpy(&number, d, sizeof number, cudaMemcpyDeviceToHost);
  cudaMemset(d, 0, sizeof number);
  printf("%s: %lld\n", label, number);
}

int main() {
  long long *d;
  cudaMalloc(&d, sizeof *d);
  cudaMemset(d, 0, sizeof *d);
  char one = 1;
  const int constant = 2;
  double three = 3;
  short array[2] = {4, 5};
  run<<<1, 1>>>([=] __device__() {
    put(d, one);
    put(d, constant);
    put(d, three);
    put(d, array[0]);
  });
  run<<<1, 1>>>([=, five = array[1]] __device__() { put(d, five); });
  auto inner = [=] __host__ __device__(int x) { return x + one + int(three); };
  run<<<1, 1>>>(ON_DEVICE() { put(d, inner(2)); });
  run<<<1, 1>>>(hold(inner(3), [=] __device__(auto digit) { put(d, digit); }));
  runAll<<<1, 1>>>([d] __device__() { put(d, 8); }, [=] __device__() { put(d, 8 + one); });
  report("captures", d);

  inTemplate<char, 0>(d, 1);
  deeper(d, 1, 2.0f);
  Worker<short>{5, d}.copied();
  Worker<short>{0, d}.member('\6');
  Worker<short>{0, d}.member(7.0f);
  report("templates", d);

  FOR_ONE(put(d, one));
  FOR_ONE(put(d, three - 1),
          put(d, three));
  struct Local { // nvcc does not allow this one
    long long *d;
    __device__ void operator()() const { put(d, 4); }
  };
  run<<<1, 1>>>(Local{d});
  report("macros and a local class", d);
  printf("line %d\n", __LINE__);
}
