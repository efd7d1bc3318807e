// Corners of C and C++ where OpenCL C differs, or where a copy or a conversion is easily lost.
#include "../agree.cuh"
#include <algorithm>
#include <array>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <iterator>
#include <tuple>
#include <type_traits>
struct Log {
  long d = 0;
  BOTH int add(int x) {
    d = d * 7 + x;
    return x;
  }
};
struct N {
  Log *l;
  int id;
  BOTH N(Log &l, int i) : l(&l), id(i) { l.add(i); }
  BOTH N(const N &o) : l(o.l), id(o.id + 1) { l->add(6); }
  BOTH ~N() { l->add(id); }
};
struct Agg {
  N a, b;
};
struct Dm {
  Log &l;
  N x{l, 1};
  N y = N(l, 2);
  int z = l.add(3);
};
CHECK(aggregate_destructors) {
  Log l;
  {
    Agg g{{l, 1}, N(l, 2)};
    Agg h = g;
    Dm m{l};
    N arr[2] = {{l, 3}, {l, 4}};
    auto f = [g] { return g.a.id; };
    l.add(f());
  }
  return l.d;
}

BOTH N pick(Log &l, int n) {
  N a(l, 1), b(l, 2);
  if (n > 2)
    return a;
  return b;
}
BOTH N pass(N x) { return x; }
CHECK(returns) {
  Log l;
  {
    N r = pass(pick(l, n));
    pick(l, 0);
    (void)pick(l, 5);
  }
  return l.d;
}

CHECK(comma_ctor) {
  Log l;
  {
    N x = (l.add(1), N(l, 2));
    N y = n > 2 ? x : N(l, 5);
    const N &z = n > 2 ? N(l, 3) : N(l, 4);
    l.add(z.id + y.id);
  }
  return l.d;
}

struct Self {
  Self *me;
  int v;
  BOTH Self(int v) : me(this), v(v) {}
};
BOTH Self mkself(int v) { return Self(v); }
CHECK(self_ptr) {
  Self s(n);
  Self t = Self(4);
  return (s.me == &s) + (t.me == &t) * 2 + s.me->v;
}

struct Conv {
  int v;
  template <class T> BOTH operator T() const { return T(v) / 2; }
};
struct W {
  float f;
  BOTH W(float f) : f(f) {}
};
struct W2 {
  W w;
  int k;
};
struct ToW {
  BOTH operator W() const { return W(8); }
};
CHECK(conversions) {
  Conv c{n};
  float f = c;
  int i = c;
  W2 w{ToW{}, 2};
  W ws[] = {1, 2.5, ToW{}};
  return f * 10 + i + w.w.f * 100 + ws[1].f * 1000 + ws[2].f;
}

struct IL {
  int s = 0;
  BOTH IL(std::initializer_list<int> l) {
    for (int x : l)
      s = s * 10 + x;
  }
  BOTH IL(int a, int b) : s(a * b) {}
};
struct HasIL {
  IL a;
  IL b[2];
};
CHECK(init_lists) {
  IL a{n, 2}, b(n, 2), c = {1, 2, 3};
  return a.s + b.s * 100 + c.s * 1000;
}

CHECK(nested_lists) {
  HasIL h{{n, 2}, {{4, 5}, {6}}};
  return h.a.s + h.b[0].s * 100 + h.b[1].s * 10000;
}

CHECK(promotions) {
  unsigned char u = 200;
  signed char s = -100;
  short h = -n;
  u += 100;
  s -= 100;
  h >>= 1;
  bool b = n;
  b += 1;
  b = b ^ 1;
  unsigned x = -n;
  x /= -1;
  int i = n;
  i *= 1.5;
  i += 0.9f;
  long l = x;
  char c = 'a' + n * 100;
  return u + s + h + b + x + i + l + c + (-n % 2) + (-n >> 1) + (n < -1u) + (-7 / n) + ~u +
         (uint16_t)(n * 30000) * 2;
}

CHECK(bool_ops) {
  bool a = n > 1, b = n & 2, c = 0.5f * n, d = (long)n << 32;
  float z = 0;
  a &= n - 1;
  b |= 4;
  return a + b * 2 + c * 4 + d * 8 + (z ? 1 : 16) + !z * 32 + (z || n) * 64 + -a + (a ? b : 5);
}

CHECK(sizes) {
  struct S {
    char c;
    double d;
    int *p;
  };
  S a[3];
  return sizeof a + offsetof(S, p) + sizeof(a[0].p) + (&a[2] - a) + ((char *)&a[1].d - (char *)a) +
         alignof(S) + sizeof(float3) + sizeof(n++) + n;
}

CHECK(vectors) {
  float4 a = make_float4(1, 2, n, 4), b = a, *p = &b;
  b.x += a.z;
  p->w *= 2;
  float3 c = {a.x, b.x};
  float &r = a.y;
  r = 9;
  ((float *)&a)[3] = 5;
  uchar4 u = {1, 2, 3, 255};
  u.w++;
  dim3 d(n);
  int2 arr[2] = {1, 2, 3, 4};
  double2 z{};
  return a.y + a.w + b.x + b.w + c.y + c.z + u.w + d.y + arr[1].x + z.y;
}

BOTH void fill2(int a[][2], int (&b)[3], int c[4], int *const *d) {
  a[1][1] = sizeof b + sizeof(c + 0);
  c++;
  *c = 2;
  b[2] = **d;
  int *e = c;
  e[1] = 8;
}
CHECK(array_params) {
  int a[2][2], b[3], c[4], *q = &n;
  fill2(a, b, c, &q);
  return a[1][1] + c[1] + b[2] + c[2];
}

typedef struct {
  int k;
  struct {
    short a, b;
  } in[2];
} T1;
typedef enum { X0, X1 = 5, X2 } E1;
typedef float Row[3];
typedef T1 *PT;
CHECK(c_style) {
  T1 t = {1, {{2, 3}, {4, 5}}}, u;
  PT p = &u;
  *p = t;
  E1 e = (E1)(n + 3);
  Row r[2] = {{1}, {2, 3}};
  int *cl = &n, k = 2, arr[2] = {k, *cl}, (*pa)[2] = &arr;
  t = (T1){7};
  return u.in[1].b + (e == X2) + r[1][1] + (*pa)[1] + t.k + t.in[0].a;
}

#define SQ(x) x *x
#define NEG -1
#define SUM 1 + 2
#define HALF (1 / 2.0f)
#define BIG 3000000000
#define STR "abc"
#define WIDTH (n + 1)
#define SWAP(a, b)                                                                                 \
  do {                                                                                             \
    int t = a;                                                                                     \
    a = b;                                                                                         \
    b = t;                                                                                         \
  } while (0)
CHECK(macros) {
  int a = 1, b = 2;
  SWAP(a, b);
  if (a > b)
    SWAP(a, b);
  else
    a = 9;
  return SQ(n + 1) + 2 - NEG + SUM * 3 + HALF * 8 + BIG + STR[1] + WIDTH * a + INT_MIN +
         (FLT_MAX > 1) + M_PI * 100 + - -n;
}

CHECK(shadow) {
  int x = n;
  {
    int y = x, x = y + 1;
    {
      long x = 7;
      n += x;
    }
    n += x;
  }
  for (int x = 0; x < 2; x++) {
    int n = x;
    (void)n;
  }
  return n + x;
}

namespace A {
namespace {
constexpr int k = 2;
BOTH int f(int x) { return x * k; }
} // namespace
inline namespace v1 {
struct S {
  int v;
};
BOTH int g(S s) { return s.v; }
} // namespace v1
} // namespace A
namespace B {
constexpr int k = 3;
BOTH int f(int x) { return x * k; }
namespace C = A;
} // namespace B
CHECK(namespaces) {
  using B::f;
  return f(n) + B::C::f(n) * 10 + g(A::S{4}) * 100;
}

template <class T> struct Outer {
  template <class U> struct In {
    T a;
    U b;
    BOTH auto s() const -> decltype(a + b) { return a + b; }
  };
  enum { SZ = sizeof(T) };
  static BOTH T id(T x);
  friend BOTH int peek(Outer) { return SZ; }
};
template <class T> BOTH T Outer<T>::id(T x) { return x; }
template <> BOTH char Outer<char>::id(char x) { return x + 1; }
template <class T, std::enable_if_t<std::is_integral<T>::value, int> = 0> BOTH int kind(T) {
  return 1;
}
template <class T, std::enable_if_t<!std::is_integral<T>::value, int> = 0> BOTH int kind(T) {
  return 2;
}
CHECK(templates) {
  Outer<int>::In<float> x{n, 0.5f};
  return x.s() * 2 + Outer<char>::id(n) * 10 + peek(Outer<long>()) * 100 + kind(n) * 1000 +
         kind(1.0) * 10000;
}

CHECK(functional) {
  auto p = std::plus<>();
  auto r = std::ref(n);
  r.get()++;
  return p(n, 2L) + std::multiplies<int>()(n, 5) + std::invoke([](int a) { return a; }, 7);
}

CHECK(lambda_factories) {
  auto mk = [](int k) { return [k](auto... x) { return (k * ... * x); }; };
  auto f = mk(n);
  auto g = f;
  const int c = 4;
  constexpr float q = 2;
  auto h = [=] { return c * q; };
  return g(2, 5) + f() + h();
}

struct Stat {
  static constexpr float k[2] = {1, 2};
  static const int old = 9;
  int a[2];
  BOTH int &operator()(int i) { return a[i]; }
};
const int Stat::old;
CHECK(refs) {
  Stat s{};
  s(1) = n;
  s(0)++;
  ++s(1) *= 2;
  int &&rr = n + 1;
  rr++;
  const long &cl = n;
  n++;
  return s.a[1] + s.a[0] + rr + cl + std::max(Stat::old, n);
}

CHECK(switches) {
  int s = 0;
  for (int i = 0; i < 6; i++) {
    switch (i) {
    case 0:
      continue;
    case 1:
    case 2: {
      int t = i;
      s += t;
    } break;
    default:
      s *= 2;
      break;
    case 4:
      int u;
      u = n;
      s += u;
    }
    s++;
  }
  switch (n) {}
  switch (n)
  case 3:
    s++;
  while (0)
    ;
  do
    s++;
  while (s % 4);
  return s;
}

CHECK(floats) {
  float a = 1e-3f * n, b = 16777217;
  double d = 0.1 * n;
  long double e = 2;
  return (int)(a * 1e4f + 0.5f) + (long)b + (d > 0.3) + (unsigned)(d * 1e9) + (long)e + (int)-2.7f +
         (1.0f / 3 == 1.0 / 3) + (unsigned char)(n * 50.5f);
}

struct Big {
  int a[40];
};
BOTH Big mkbig(int n) {
  Big b;
  for (int i = 0; i < 40; i++)
    b.a[i] = i * n;
  return b;
}
BOTH int mod(Big b) { return ++b.a[3]; }
CHECK(big) {
  Big b = mkbig(n);
  return mod(b) + b.a[3] + mkbig(2).a[n] + mod(mkbig(1));
}

struct __attribute__((packed)) Pk {
  char c;
  int i;
  short s;
};
struct alignas(32) Al {
  char c;
};
#pragma pack(push, 2)
struct P2 {
  char c;
  long l;
};
#pragma pack(pop)
CHECK(packed) {
  Pk p[2] = {{1, n, 3}, {4, 5, 6}};
  p[1].i += p[0].i;
  Al a[2];
  P2 q{1, n};
  q.l <<= 33;
  return p[1].i + sizeof p + ((char *)&a[1] - (char *)a) + q.l + sizeof q;
}

CHECK(tuple_ops) {
  int a, b;
  std::tie(a, b) = std::make_tuple(n, 4);
  auto t = std::tuple_cat(std::make_tuple(1), std::make_tuple(a, b));
  std::array<std::pair<int, char>, 2> ps{{{1, 2}, {n, 4}}};
  long s = 0;
  for (auto &[k, v] : ps)
    s += k * v;
  return std::get<2>(t) + s;
}

CHECK(index_before_array) {
  int values[2][3] = {{n, 2, 3}, {4, 5, 6}}, steps = 0;
  auto step = [&] { return steps++; };
  int row = n & 1;
  row[values][2] += 10;
  auto index = [&] { steps = 1; return 2; };
#ifdef __CUDA_ARCH__
  int first = index()[values[steps]];
#else // GCC 12 has the order wrong
  int column = index(), first = values[steps][column];
#endif
  return first * 100 + values[row][2] + step();
}

RUN_CHECKS
