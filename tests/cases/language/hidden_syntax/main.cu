// Constructs that libclang shows only in part, so that the importer has to work them out.
#include "../agree.cuh"
#include <tuple>
#include <utility>

BOTH int bump(int &x) { return ++x; }

CHECK(constants_keep_side_effects) {
  int i = n;
  const int a = (i++, 3), b = (bump(i), 4);
  if ((i++, true))
    i += 10;
  const char text[] = "ab\0cd";
  return i * 1000 + a * 100 + b * 10 + text[n] + sizeof text + "x\0\377"[n - 1];
}

#define FOREVER for (;;)
#define UNTIL(limit) for (; i < limit;)
CHECK(for_with_holes) {
  int i = 0, sum = 0;
  for (; i < n;) sum += ++i;
  for (;; i++) if (i > 6) break;
  for (int k = 0;;) { sum += k; if (++k > n) break; }
  for (i = 1;; i *= 2) if (i > 40) break;
  for (; i < 70; i++) sum++;
  FOREVER { if (++i > 75) break; }
  UNTIL(80) i += 2;
  return sum * 1000 + i;
}

template <int N> BOTH int unrolled(int n) {
  alignas(32) int aligned[N];
  __align__(16) char bytes[16];
#pragma unroll N
  for (int i = 0; i < N; i++) aligned[i] = i * n;
  int sum = 0;
#pragma unroll 1
  for (int i = 0; i < N; i++) sum += aligned[i];
  return sum + (size_t)aligned % 32 + (size_t)bytes % 16;
}
CHECK(unroll_and_align) { return unrolled<4>(n); }

template <class T> struct Holder {
  T held = T(7);
  BOTH T twice() const { return held * 2; }
  template <int K> BOTH T times() const { return held * K; }
  template <class U> BOTH U as() const { return U(held) / 2; }
};
template <class T> struct Wrapper : Holder<T> {
  T extra[2] = {T(1), T(2)};
  BOTH T total() const { return this->twice() + extra[1]; }
};
CHECK(implicit_specialization) {
  Wrapper<int> a;
  Wrapper<float> b;
  a.held = n;
  return a.total() * 100 + b.total();
}
CHECK(method_template_arguments) {
  Holder<int> h;
  return h.times<2>() * 10000 + h.times<3>() * 100 + h.as<float>() * 2 + h.as<int>();
}

struct Counted {
  int *count, copies = 0;
  BOTH Counted(int *count = nullptr) : count(count) {}
  BOTH Counted(const Counted &other) : count(other.count), copies(other.copies + 1) {}
  BOTH Counted &operator=(const Counted &other) { copies = other.copies + 10; return *this; }
  BOTH ~Counted() { if (count) ++*count; }
};
struct Outer : Holder<int> {
  Counted one, many[2];
  int plain = 5;
};
CHECK(implicit_members) {
  int destroyed = 0, copies;
  {
    Outer a;
    a.one.count = a.many[1].count = &destroyed;
    Outer b = a, c;
    c = b;
    copies = b.many[0].copies + c.many[1].copies + c.plain + c.held;
  }
  return destroyed * 100 + copies + n;
}

struct Meters {
  float value;
  BOTH Meters(float value = 9) : value(value * 2) {}
};
struct Table {
  int cells[2][3];
  Meters lengths[3];
  char name[6];
  double last;
};
CHECK(initialiser_lists) {
  Table flat = {1, 2, 3, n, 5, 6, 1.5f, 2}, nested = {{{n}, {1, 2}}, {}, "hey", 2};
  int sparse[8] = {n, 1};
  return flat.cells[1][0] + flat.lengths[1].value * 10 + flat.lengths[2].value * 100 + flat.last +
         nested.cells[0][2] + nested.cells[1][1] * 10000 + nested.name[2] + nested.name[5] +
         nested.last + sparse[7];
}

BOTH int scaled(int x, int by = 2 + 3, Meters m = 4);
BOTH int scaled(int x, int by, Meters m) { return x * by + m.value; }
template <class T> BOTH T offset(T x, T by = T(1) / 2) { return x + by; }
CHECK(default_arguments) { return scaled(n) * 1000 + scaled(n, 1) * 10 + offset(1.0f) * 2 + offset(1); }

struct Defaults {
  int a = 2, bounded[3], b = a * 3;
  unsigned narrow : 3;
  int c{4};
};
CHECK(default_member_initialisers) {
  Defaults plain, listed{n};
  return plain.b * 1000 + listed.b * 10 + listed.bounded[2] + listed.narrow + plain.c;
}

struct Left { int l = 1; BOTH int left() const { return l; } };
struct Right { long r = 2; BOTH long right() const { return r; } };
struct Both : Left, Right { char own = 3; BOTH long sum() const { return left() + right() + own + l; } };
BOTH long through(const Right &r, const Right *maybe) { return r.r + (maybe ? maybe->r : 50); }
CHECK(implicit_casts_and_this) {
  Both both, *none = n > 5 ? &both : nullptr;
  both.r = n;
  Right sliced = both;
  const Right &base = both;
  return through(both, &both) + through(Both(), none) * 10 + sliced.r * 1000 +
         static_cast<const Both &>(base).sum() * 10000;
}

struct Number {
  int v;
  BOTH Number operator-(Number o) const { return {v - o.v}; }
  BOTH Number operator-() const { return {-v}; }
  BOTH int operator[](int i) const { return v * i; }
  BOTH int operator()(int a, int b) const { return v + a - b; }
  BOTH Number operator++(int) { return {v++}; }
  BOTH const Number *operator->() const { return this; }
  BOTH explicit operator bool() const { return v != 0; }
  friend BOTH Number operator/(int a, Number b) { return {a / b.v}; }
};
CHECK(operator_calls) {
  Number a{n}, b{10};
  return (b - -a)[2] + b(5, 1) * 100 + (60 / a++).v * 10000 + (a ? a.v : 0);
}

struct Capturing {
  int member = 4;
  BOTH int use(int n) {
    auto by_pointer = [this, n] { return member++ + n; };
    auto by_copy = [*this]() { return member; };
    auto implicit = [&](int k) { return member * k; };
    return by_pointer() * 1 + (by_pointer(), by_copy() * 100 + implicit(1000));
  }
};
template <class... T> BOTH int pack_sum(T... values) {
  return [=] { return (0 + ... + values); }();
}
CHECK(lambda_captures) {
  int a = 1, b = n, row[2] = {5, 6};
  auto f = [a, &b, row, c = n * 2](auto k) mutable { return a++ + b++ + row[1] + c + k; };
  auto nested = [&] { return [=] { return a + b; }(); };
  row[1] = 0;
  long first = f(1);
  first += f(0.5) * 100;
  return first + nested() * 10000 + pack_sum(n, 2L, 'a') * 100000;
}

struct Range {
  struct Iterator {
    int at;
    BOTH int operator*() const { return at * at; }
    BOTH Iterator &operator++() { ++at; return *this; }
    BOTH bool operator!=(Iterator o) const { return at != o.at; }
  };
  int limit;
  BOTH Iterator begin() const { return {1}; }
  BOTH Iterator end() const { return {limit}; }
};
CHECK(range_for) {
  int grid[2][2] = {{1, 2}, {3, n}}, sum = 0;
  for (auto &row : grid)
    for (int &cell : row) sum += cell *= 2;
  for (int square : Range{n + 2}) { if (square == 4) continue; sum += square * 100; }
  for (int x : {n, 7}) sum += x * 10000;
  return sum + grid[1][1];
}

CHECK(structured_bindings) {
  struct Point { int x; float y; } point{n, 2.5f};
  int row[2] = {4, 5};
  auto &[x, y] = point;
  auto [p, q] = row;
  auto [first, second] = std::make_pair(n, 6L);
  auto [i, j, k] = std::make_tuple(1, 2.0, n);
  x++, row[0] = 0;
  return point.x + y * 10 + p * 100 + q * 1000 + first * second * 10000 + (i + j + k) * 1000000;
}

CHECK(omitted_middle_operand) {
  int zero = n - 3, calls = 0;
  int first = zero ?: 7, second = bump(calls) ?: 9;
  return first * 100 + second * 10 + calls;
}

template <class T> BOTH int size_of_local(T value) { return sizeof value + value.x; }
CHECK(local_types_of_one_name) {
  int sum = 0;
  { struct Local { char x; }; sum += size_of_local(Local{1}); }
  { struct Local { long x, y; }; sum += size_of_local(Local{n, 0}) * 10; }
  return sum;
}

struct Squares {
  int values[5];
  constexpr Squares() : values() { for (int i = 0; i < 5; i++) values[i] = i * i; }
};
CHECK(computed_constexpr_aggregate) {
  constexpr Squares local;
  static constexpr Squares kept;
  return local.values[n] * 100 + kept.values[n + 1];
}

typedef int *Address;
CHECK(expressions_within_types) {
  int *p = &n;
  float x = n;
  bool are_null = !decltype(p)() && !Address() && !decltype(&bump)();
  int zeros = decltype(n++)() + decltype(x)() + __is_same(decltype(n), long);
  return are_null * 100 + zeros * 10 + n;
}

template <int Warps> __global__ void __launch_bounds__(Warps * 32) bounded() {}
static int report_launch_bounds() {
  cudaFuncAttributes two, three;
  cudaFuncGetAttributes(&two, bounded<2>);
  cudaFuncGetAttributes(&three, bounded<3>);
  return printf("launch bounds: %d %d\n", two.maxThreadsPerBlock, three.maxThreadsPerBlock);
}
static const int reported = report_launch_bounds();

RUN_CHECKS
