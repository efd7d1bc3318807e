// Lifetimes, order of evaluation, virtual calls and function pointers.
#include "../agree.cuh"
#include <cstdint>
#include <initializer_list>
#include <new>
#include <utility>

struct Log {
  long digits = 0;
  BOTH int add(int digit) { digits = (digits * 11 + digit) % 1000000007; return digit; }
};
struct Noisy {
  Log *log;
  int id;
  BOTH Noisy(Log &log, int id) : log(&log), id(id) { log.add(id); }
  BOTH Noisy(const Noisy &o) : log(o.log), id(o.id + 1) { log->add(9); }
  BOTH Noisy(Noisy &&o) : log(o.log), id(o.id) { o.id = 0; log->add(8); }
  BOTH ~Noisy() { log->add(id + 1); }
  BOTH explicit operator bool() const { return id < 4; }
};

BOTH int leave(Log &log, int way) {
  Noisy outer(log, 1);
  for (int i = 0; i < 3; i++) {
    Noisy round(log, 2);
    if (way == 0) continue;
    if (way == 1) break;
    switch (way) {
    case 2: { Noisy inner(log, 3); return log.add(5); }
    case 3: { Noisy inner(log, 4); break; }
    default: goto out;
    }
    log.add(7);
  }
  log.add(6);
out:
  return 0;
}
CHECK(every_way_out) {
  Log log;
  for (int way = 0; way < n + 2; way++) leave(log, way);
  return log.digits;
}

BOTH Noisy make(Log &log, int id) { return Noisy(log, id); }
BOTH Noisy named(Log &log) { Noisy result(log, 2); log.add(5); return result; }
BOTH int take(Noisy by_value, const Noisy &by_reference) { return by_value.id + by_reference.id; }
CHECK(temporaries) {
  Log log;
  log.add(make(log, 1).id + 1);
  log.add(n > 2 && make(log, 2).id);
  log.add(n < 2 ? make(log, 3).id : make(log, 4).id);
  {
    const Noisy &kept = make(log, 5);
    const int &part = make(log, 6).id;
    Noisy moved = named(log), other = std::move(moved);
    log.add(take(other, kept) + part);
  }
  for (int i = 0; make(log, i); i += make(log, 1).id) { if (i == 1) continue; log.add(7); }
  int k = 0;
  do { if (++k == 2) continue; log.add(k); } while (make(log, k));
  while (Noisy again{log, k--}) if (k < 0) break;
  if (Noisy first(log, 1); Noisy second{log, n}) log.add(3);
  return log.digits;
}

CHECK(order_of_evaluation) {
  Log log;
  int cells[4] = {}, i = 0, *rows[2] = {cells, cells + 1};
  cells[log.add(1)] = log.add(2);
  cells[log.add(2)] += log.add(3);
  log.add(log.add(1) << log.add(2));
  log.add(rows[log.add(1)][log.add(0)]);
  int listed[3] = {log.add(4), log.add(5), log.add(6)};
  i = i++ + n;
  cells[i % 4] = i++ - 1;
  (i += 2) *= 2;
  (n > 2 ? i : cells[0])++;
  return log.digits + listed[2] + i * 1000 + cells[3];
}

struct Shape {
  BOTH virtual int area() const = 0;
  BOTH virtual int sides() const { return 0; }
  BOTH virtual ~Shape() {}
};
struct Named { int tag = 7; BOTH virtual int name() { return tag; } };
struct Square : Shape, Named {
  int side, *gone;
  BOTH Square(int side, int *gone) : side(side), gone(gone) {}
  BOTH int area() const override { return side * side; }
  BOTH int sides() const override { return Shape::sides() + 4; }
  BOTH int name() override { return side + Named::name(); }
  BOTH ~Square() { ++*gone; }
};
struct Disc final : Shape { BOTH int area() const override { return 31; } };
CHECK(virtual_calls) {
  int gone = 0;
  Disc disc;
  Square *square = new Square(n, &gone);
  Shape *shapes[] = {square, &disc};
  long sum = static_cast<Named *>(square)->name();
  for (const Shape *shape : shapes) sum = sum * 100 + shape->area() + shape->sides();
  delete shapes[0];
  return sum * 10 + gone;
}

BOTH int plus(int a, int b) { return a + b; }
BOTH int times(int a, int b) { return a * b; }
BOTH int apply(int (&f)(int, int), int x) { return f(x, x); }
CHECK(function_pointers) {
  int (*table[])(int, int) = {plus, &times, nullptr};
  int (*from_lambda)(int, int) = [](int a, int b) { return a - b; };
  return table[n % 2](n, 5) + (*table[0])(1, 1) * 100 + !table[2] * 1000 + apply(times, n) * 10000 +
         from_lambda(n, 1) * 1000000;
}

template <class T, int K> BOTH int sized(int x) { return x * sizeof(T) + K; }
BOTH int halved(int x) { return x / 2; }
BOTH float halved(float x) { return x / 2; }
CHECK(overloaded_names_in_a_list) {
  using Wide = double;
  int (*table[])(int) = {sized<char, 1>, &sized<char, 1 + 1>, sized<Wide, 1>, sized<Log, 5>, halved};
  long digits = 0;
  for (auto f : table) digits = digits * 100 + f(n);
  return digits;
}

struct Pair {
  int a, b;
  BOTH int sum(int k) const { return a + b + k; }
  BOTH int product(int k) const { return a * b * k; }
};
CHECK(pointers_to_members) {
  Pair pair{n, 5}, *pointer = &pair;
  int Pair::*member = n > 2 ? &Pair::b : &Pair::a, Pair::*none = nullptr;
  pair.*member += 2;
  return pointer->*member * 10 + (none == nullptr) + (&Pair::a != none) * 100;
}

CHECK(heap_and_placement) {
  Log log;
  int *numbers = new int[n + 1]{1, 2};
  alignas(Noisy) char room[sizeof(Noisy)];
  Noisy *placed = new (room) Noisy(log, numbers[1] + numbers[n]);
  placed->~Noisy();
  delete[] numbers;
  return log.digits;
}

typedef int Row[40];
struct Seven { int value = 7; };
template <bool> using Chosen = int;
template <class T> BOTH auto make() { return new T; }

// An array that is too short would overlap the next.
CHECK(lengths_that_a_type_holds) {
  typedef Seven Sevens[3];
  int *rows[] = {new Row, make<int[40]>(), new decltype(n)[40], new Chosen<(2 > 1)>[40], new Row{1, 2}};
  Seven *sevens = new Sevens;
  size_t *single = new size_t(UINT64_C(40));
  long total = rows[4][1] + rows[4][39] + sevens[2].value + *single;
  for (int row = 0; row < 5; row++)
    for (int i = 0; i < 40; i++) rows[row][i] = row * n + i;
  for (int *row : rows) {
    for (int i = 0; i < 40; i++) total = (total * 3 + row[i]) % 1000003;
    delete[] row;
  }
  delete[] sevens;
  delete single;
  return total;
}

CHECK(temporaries_that_members_keep) {
  struct View { const Noisy &noisy; int id; };
  struct Owner { Noisy noisy; Log *log; };
  Log log;
  {
    View view{Noisy(log, 1), Noisy(log, 2).id};
    View views[] = {{Noisy(log, 3), 0}};
    std::initializer_list<Noisy> list = {Noisy(log, 4), Noisy(log, 5)};
    for (const Noisy &each : {Noisy(log, 6)}) log.add(each.id + view.noisy.id + views->noisy.id);
    Log &not_a_part = *Owner{Noisy(log, 7), &log}.log;
    not_a_part.add(list.begin()->id);
  }
  return log.digits;
}

CHECK(operand_of_decltype) {
  Log log;
  delete new std::remove_const_t<decltype(log.add(n))>;
  return log.digits;
}

struct Base { int x; BOTH Base(int a, int b) : x(a * b) {} BOTH Base(int a) : Base(a, 10) {} };
struct Heir : Base { using Base::Base; int y = x + 1; };
template <class Self> struct Mixin { BOTH int doubled() { return 2 * static_cast<Self *>(this)->value; } };
struct User : Mixin<User> { int value; static constexpr int limit = 9; BOTH static int zero() { return 0; } };
struct Lazy { mutable int reads = 0; BOTH int read() const { return ++reads; } };
CHECK(constructors_and_bases) {
  const Lazy lazy;
  User user;
  user.value = n;
  lazy.read();
  return Heir(n).y + Heir(n, 2).y * 100 + user.doubled() * 10000 + user.limit + user.zero() + lazy.read();
}

CHECK(statements) {
  int total = ({ int twice = n * 2; twice + 1; });
  switch (n) {
  case 1 ... 4: total += 100; [[fallthrough]];
  default: total += 1000;
  }
#ifdef __CUDA_ARCH__
  int sparse[6] = {[1] = 5, [4] = n};
#else // g++ does not take designators that skip elements
  int sparse[6] = {0, 5, 0, 0, n};
#endif
  return total + sparse[4] + sparse[5];
}

RUN_CHECKS
