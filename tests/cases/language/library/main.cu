// The standard library in device code.
#include "../agree.cuh"
#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <cstdint>
#include <cstring>
#include <functional>
#include <limits>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>

CHECK(scalars) {
  auto [low, high] = std::minmax(n, n);
  return std::min(n, 2) + std::max({1, n, 2}) * 10 + std::clamp(n * 9, 0, 7) * 100 + low + high +
         std::abs(-n) + std::min<long>(n, 9, std::greater<long>()) * 1000;
}

CHECK(limits_and_traits) {
  using Limits = std::numeric_limits<float>;
  return (Limits::infinity() > Limits::max()) + std::isnan(Limits::quiet_NaN() * n) * 2 +
         (Limits::lowest() < 0) * 4 + (std::numeric_limits<int64_t>::min() < n) * 8 +
         std::is_same<int, int32_t>::value * 16 + std::integral_constant<int, 5>() * 100 +
         std::signbit(-1.0 * n) * 1000 + std::isfinite(Limits::epsilon()) * 10000;
}

CHECK(math_overloads) {
  return std::pow(n, 2) + std::sqrt(n * 3) * 10 + std::floor(n / 2.0f) * 100 + std::fmod(7, n) * 1000 +
         std::lround(n * 1.5) * 10000 + std::fmax(n, 1.0f) + std::ldexp(1.0f, n);
}

CHECK(arrays) {
  std::array<int, 4> a = {1, 2, n}, b{};
  std::array<std::array<short, 2>, 2> grid{{{1, 2}, {3, 4}}};
  b = a;
  b.back() = 9;
  long sum = 0;
  for (int x : b) sum = sum * 10 + x;
  return sum + std::get<1>(a) + a.size() + *a.data() + grid[1][n - 2] * 100000;
}

template <class Tuple, size_t... I> BOTH long total(const Tuple &t, std::index_sequence<I...>) {
  return (std::get<I>(t) + ...);
}
CHECK(tuples) {
  int a = 0;
  float b = 0;
  std::tuple<int, char, double> t(n, 2, 3.5), copy = t;
  std::get<char>(copy) = 4;
  auto refs = std::tie(a, b);
  std::get<0>(refs) = 5;
  std::pair<int, long> p{n, 1}, q = std::make_pair(n, 2);
  return total(copy, std::make_index_sequence<3>()) + a * 100 + (p < q) * 1000 + (t == copy) +
         std::apply([](int x, char y, double z) { return x * y * z; }, t) * 10000;
}

CHECK(optionals) {
  std::optional<int> some = n, none;
  return some.value_or(1) + none.value_or(20) + (some ? *some * 100 : 0) + none.has_value();
}

CHECK(complex_numbers) {
  constexpr std::complex<float> unit(0, 1);
  std::complex<double> z(n, 4);
  return z.real() * 10 + z.imag() + unit.imag() * 100;
}

CHECK(classes_of_reals) {
  const double reals[] = {1e300 * n, 1e-50 * n, 1e-310 * n, 1e-40 * n};
  long classes = 0;
  for (double x : reals)
    classes = classes * 10 + __builtin_fpclassify(1, 2, 3, 4, 5, x);
  return classes * 10 + __builtin_fpclassify(1, 2, 3, 4, 5, 1e30f * n * 1e30f);
}

CHECK(bytes) {
  struct Record { short a; int b; } from{1, n}, to;
  float real = 1.5f;
  uint32_t bits;
  char text[8];
  std::memcpy(&to, &from, sizeof to);
  memcpy(&bits, &real, 4);
  memset(text, 'a', sizeof text);
  return to.b + bits + text[n] + __builtin_bit_cast(int, real);
}

RUN_CHECKS
