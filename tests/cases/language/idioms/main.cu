// Everyday idioms of C++17 and C++20.
#include "../agree.cuh"
#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cmath>
#include <compare>
#include <complex>
#include <concepts>
#include <cstdint>
#include <numeric>
#include <span>
#include <string_view>
#include <tuple>
#include <utility>
#include <variant>
struct V {
  float x, y;
  BOTH bool operator==(const V &) const = default;
};
struct O {
  int a;
  short b;
  BOTH auto operator<=>(const O &) const = default;
};
CHECK(defaulted_eq) {
  V a{1, 2}, b{1, (float)n};
  return (a == b) + (a != b) * 2;
}

CHECK(spaceship) {
  O a{1, 2}, b{1, (short)n};
  return (a < b) + (a >= b) * 2 + ((n <=> 2) > 0) * 4;
}

template <std::integral T> BOTH T twice(T x) requires(sizeof(T) >= 2) { return 2 * x; }
consteval int cube(int x) { return x * x * x; }
BOTH auto abbreviated(auto a, auto b) { return a * b; }
CHECK(concepts) {
  return twice(n) + cube(3) + abbreviated(n, 2.5) + []<class T>(T v) { return sizeof(T) + v; }(n);
}

CHECK(designated) {
  struct D {
    int a = 1, b = 2, c = 3;
  };
  D d{.b = n};
  D e(7, 8);
  return d.a + d.b * 10 + d.c * 100 + e.c + e.b;
}

CHECK(bits) {
  return std::bit_cast<int>(1.0f * n) + std::popcount(255u * n) + std::countl_zero((unsigned)n) +
         std::rotl(1u << 31, n);
}

CHECK(spans) {
  int a[4] = {1, 2, 3, 4};
  std::span<int> s(a);
  long t = 0;
  for (int x : s.subspan(1))
    t += x;
  return t + s[n];
}

CHECK(views) {
  std::string_view v("hello", 5);
  return v[n] + v.size() + v.substr(1, 2).size();
}

CHECK(algorithms) {
  int a[5] = {5, n, 9, 1, 7};
  std::swap(a[0], a[1]);
  std::reverse(a, a + 5);
  std::fill(a, a + 1, 2);
  return *std::max_element(a, a + 5) + std::accumulate(a, a + 5, 0) * 10 +
         (std::lower_bound(a, a + 3, 9) - a) + std::exchange(a[0], 4) + std::gcd(n * 4, 18);
}
CHECK(complex_arithmetic) {
  std::complex<float> a(n, 1), b(2, -1);
  a *= b;
  a += 2.0f * b;
  auto c = a / b;
  return a.real() * 100 + std::norm(b) + std::conj(c).imag() * 10;
}

CHECK(variants) {
  std::variant<int, float> v = 2.5f;
  return v.index() + *std::get_if<float>(&v) * 2;
}

enum class Color : unsigned char { red = 1, green = 200 };
enum Flags { A = 1, B = 2, BIG = 0x80000000u };
BOTH Flags operator|(Flags a, Flags b) { return Flags(unsigned(a) | b); }
CHECK(enums) {
  Color c = n > 2 ? Color::green : Color::red;
  using enum Color;
  switch (c) {
  case green:
    return (A | BIG) + (int)c;
  default:
    return 0;
  }
}

template <int N> struct Fact { static constexpr long value = N * Fact<N - 1>::value; };
template <> struct Fact<0> { static constexpr long value = 1; };
template <class T> constexpr T pi = T(3.14159265358979);
constexpr int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
struct Tab {
  static constexpr int t[3] = {4, 5, 6};
  static constexpr std::array<int, 3> u = {7, 8, 9};
};
constexpr std::array<int, 4> mk() {
  std::array<int, 4> a{};
  for (int i = 0; i < 4; i++)
    a[i] = i * 3;
  return a;
}
CHECK(constants) {
  constexpr auto m = mk();
  constexpr int f = fib(10);
  return Fact<5>::value + pi<float> * 100 + f + fib(7) + m[n] + std::min(n, (int)Fact<3>::value) +
         Tab::t[1];
}

template <int (*F)(int)> BOTH int via(int x) { return F(x); }
BOTH int inc(int x) { return x + 1; }
struct M {
  int v;
  BOTH int get(int k) const { return v * k; }
};
template <int (M::*F)(int) const, int M::*D> BOTH int viam(M m) { return (m.*F)(2) + m.*D; }
template <auto K, template <class> class W> BOTH int tt() { return W<int>::id + K; }
template <class> struct Id { static const int id = 5; };
CHECK(nontype) { return via<inc>(n) + viam<&M::get, &M::v>(M{n}) * 10 + tt<'a', Id>(); }

struct Anon {
  union {
    struct {
      float x, y;
    };
    float v[2];
  };
  BOTH Anon(float a, float b) : x(a), y(b) {}
};
CHECK(anon) {
  Anon a(n, 2);
  union {
    int i;
    char c[4];
  };
  i = 0x01020304;
  return a.v[0] + a.y + c[1];
}

template <class T, int R, int C> struct Mat {
  T m[R][C];
  BOTH T (&operator[](int r))[C] { return m[r]; }
  BOTH const T *operator[](int r) const { return m[r]; }
  template <int K> BOTH Mat<T, R, K> operator*(const Mat<T, C, K> &o) const {
    Mat<T, R, K> r{};
    for (int i = 0; i < R; i++)
      for (int j = 0; j < K; j++)
        for (int k = 0; k < C; k++)
          r[i][j] += m[i][k] * o[k][j];
    return r;
  }
};
CHECK(matrix) {
  Mat<int, 2, 2> a{1, 2, 3, n};
  return (a * a * a)[1][1];
}

template <class L, class R> struct Sum {
  const L &l;
  const R &r;
  BOTH int operator[](int i) const { return l[i] + r[i]; }
};
struct Vec {
  int d[3];
  BOTH int operator[](int i) const { return d[i]; }
  template <class E> BOTH Vec &operator=(const E &e) {
    for (int i = 0; i < 3; i++)
      d[i] = e[i];
    return *this;
  }
};
template <class R> BOTH Sum<Vec, R> operator+(const Vec &l, const R &r) { return {l, r}; }
CHECK(expression_templates) {
  Vec a{1, 2, n}, b{4, 5, 6}, c;
  c = a + (b + a);
  return c[2];
}

template <class... F> struct Over : F... { using F::operator()...; };
template <class... F> BOTH Over(F...)->Over<F...>;
CHECK(overloaded) {
  Over o{[](int x) { return x + 1; }, [n](float x) { return int(x * n); }};
  return o(1) + o(2.5f) * 10;
}

template <class F, int... I> BOTH void each(F f, std::integer_sequence<int, I...>) {
  (f(std::integral_constant<int, I>{}), ...);
  int dummy[] = {0, (f(std::integral_constant<int, I>{}), 0)...};
  (void)dummy;
}
CHECK(static_for) {
  long s = 0;
  each(
      [&](auto i) {
        constexpr int k = decltype(i)::value;
        if constexpr (k % 2)
          s = s * 3 + i * n;
        else
          s += k;
      },
      std::make_integer_sequence<int, 4>{});
  return s;
}

BOTH constexpr float operator""_k(long double v) { return v * 1000; }
BOTH constexpr int operator""_b(unsigned long long v) { return v * 8; }
CHECK(literals) {
  return 1.5_k + 2_b + 0b101 + 1'000 + 'a' + L'b' + 0x1p3 + sizeof(long long) + alignof(double) +
         noexcept(n) + __func__[1] + u8'a';
}

struct Proxy {
  int &r;
  BOTH operator int() const { return r; }
  BOTH void operator=(int v) const { r = v; }
};
struct Q {
  BOTH int f() & { return 1; }
  BOTH int f() && { return 2; }
  BOTH int g() volatile { return v; }
  int v = 3;
};
CHECK(proxies) {
  int x = 1;
  Proxy{x} = n;
  float f = Proxy{x};
  Q q;
  volatile Q w;
  return f + q.f() * 10 + Q().f() * 100 + w.g();
}

CHECK(gotos) {
  int i = 0, s = 0;
again:
  s += i;
  if (++i < n)
    goto again;
  {
    int k = 2;
    switch (n) {
    case 3:
      do {
        s += k;
      case 4:
        s++;
      } while (--k);
    }
  }
  assert(s > 0);
  return s;
}

struct Bf {
  bool f : 1;
  Color c : 8;
  int s : 4;
  unsigned long w : 40;
  BOTH Bf() : f(true), c(Color::green), s(-3), w(1ul << 39) {}
};
CHECK(bitfields) {
  Bf b;
  b.s += n * 3;
  const int &r = b.s;
  auto [f, c, s, w] = b;
  return r + f + (int)c + s + (w >> 30) + b.w--;
}

struct E {};
struct NUA {
  [[no_unique_address]] E e;
  int v;
};
struct Tail {
  int a;
  char b;
  BOTH Tail() : a(1), b(2) {}
};
struct Use : Tail {
  char c = 5;
};
CHECK(layouts) {
  NUA x{{}, n};
  x.e = E{};
  Use u;
  Tail t;
  t.b = 9;
  static_cast<Tail &>(u) = t;
  return x.v + u.c * 10 + u.b * 100 + sizeof(u);
}

CHECK(ternaries) {
  V a{1, 2}, b{3, 4};
  const V &r = n > 2 ? a : V{9, 9};
  (n > 2 ? a : b).x = 7;
  int arr[2][2] = {{1, 2}, {3, 4}};
  return r.x + a.x + (n ? arr[0] : arr[1])[1] + (n > 5 ? "ab" : "cde")[2] + 1 [arr][0];
}

CHECK(statics) {
  static int calls = 5;
  static const float w[] = {1, 2, 3, 4};
  static const char *const names[] = {"a", "bc"};
  return ++calls + w[n] + names[n - 2][1];
}

CHECK(array_pointers) {
  const int k = 4;
  int a[k * 2] = {};
  int(*p)[k] = (int(*)[k])a;
  p[1][n] = 5;
  decltype(auto) r = (a[7]);
  r++;
  return a[7] + std::size(a) + (std::end(a) - std::begin(a));
}

RUN_CHECKS
