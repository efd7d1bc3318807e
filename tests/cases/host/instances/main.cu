// The end of the file must name each instance of a kernel or variable template exactly.
#include <cstdio>
#include <limits>

template <auto N> __global__ void any() { printf("%d:%lld ", (int)sizeof N, (long long)N); }
template <char... Cs> __global__ void letters() { (printf("%d ", Cs), ...); }
enum Plain { one = 1 };
enum class Scoped : short { two = 2 };
namespace outer {
inline namespace v1 {
template <class T, bool B = (sizeof(T) > 2)> struct Wrap {};
} // namespace v1
} // namespace outer
template <class... T> __global__ void types() { printf("%d ", (int)sizeof...(T)); }
struct Point {
  int x, y;
};
template <int Point::*Member> __global__ void member(Point p) { printf("%d ", p.*Member); }
template <Point P, double Scale> __global__ void scaled() { printf("%g ", P.y * Scale); }
template <unsigned N> struct Word {
  constexpr Word(const char (&given)[N]) {
    for (unsigned i = 0; i < N; i++)
      letters[i] = given[i];
  }
  char letters[N];
};
template <Word W> __global__ void second() { printf("%c ", W.letters[1]); }
template <class F> __global__ void call(F f) { f(); }
template <auto N> void size() { call<<<1, 1>>>([] __device__() { printf("%d ", (int)sizeof(N)); }); }

template <class T> __device__ T setting = T(3);
template <class T> __global__ void shown() { printf("%g ", (double)setting<T>); }

int main() {
  any<3><<<1, 1>>>(), any<3u><<<1, 1>>>(), any<3l><<<1, 1>>>(), any<short(-3)><<<1, 1>>>();
  any<true><<<1, 1>>>(), any<'\''><<<1, 1>>>(), any<(unsigned char)200><<<1, 1>>>();
  any<one><<<1, 1>>>(), any<Scoped::two><<<1, 1>>>(), any<Scoped(9)><<<1, 1>>>();
  any<std::numeric_limits<int>::min()><<<1, 1>>>();
  any<std::numeric_limits<long>::min()><<<1, 1>>>();
  letters<',', '<', '\\', '\xff'><<<1, 1>>>();
  types<outer::Wrap<int>, void (*)(int), const char[2]><<<1, 1>>>();
  types<><<<1, 1>>>();
  member<&Point::y><<<1, 1>>>(Point{3, 4});
  scaled<Point{2, -3}, 0.5><<<1, 1>>>(), second<"word"><<<1, 1>>>();
  size<1>(), size<1l>();
  float set = 1.5f;
  long unused = 0;
  cudaMemcpyToSymbol(setting<float>, &set, sizeof set);
  cudaMemcpyFromSymbol(&unused, setting<long>, sizeof unused);
  shown<float><<<1, 1>>>();
  cudaDeviceSynchronize();
  printf("%ld, status %d\n", unused, cudaGetLastError());
}
