// Which function is called, where libclang hides the call or does not say that it is virtual.
#include "../agree.cuh"
#include <tuple>

// One decimal digit for each element.
template <class T, int N> BOTH long digits(const T (&elements)[N]) {
  long result = 0;
  for (const T &element : elements) result = result * 10 + int(element);
  return result;
}

struct Step {
  int last = 0;
  BOTH virtual int operator()() const { return 1; }
  BOTH virtual int operator[](int) { return 1; }
  BOTH virtual void operator+=(int) { last = 1; }
  BOTH virtual int size() { return 1; }
};
struct Leap : Step {
  BOTH int operator()() const override { return 2; }
  BOTH int operator[](int) override { return 3; }
  BOTH void operator+=(int) override { last = 4; }
  BOTH int size() override { return 5; }
};

CHECK(virtual_operators) {
  Leap leap;
  Step &step = leap;
  step += n;
  return digits({step(), step[n], step.last, (step.size)(), (step.Step::size)(), step.Step::operator()()});
}

enum Colour { RED };
struct Made {
  int by;
  BOTH explicit Made(int) : by(1) {}
  BOTH Made(long) : by(2) {}
  BOTH Made(Colour) : by(3) {}
  BOTH Made(int *) : by(4) {}
  BOTH Made(const void *) : by(5) {}
  BOTH Made(float &) : by(6) {}
  BOTH explicit operator int() const { return by; }
};

CHECK(constructors_of_elements) {
  const int fixed = n;
  float real = 1;
  Made made[] = {n, short(n), RED, &n, &fixed, &real, real};
  return digits(made);
}

struct Whole { BOTH operator int() const { return 1; } };
struct Real : Whole { BOTH operator float() const { return 2; } };
struct Changing {
  BOTH operator int() const { return 3; }
  BOTH operator short() { return 4; }
};
struct Anything {
  template <class T> BOTH operator T() const { return 5; }
  BOTH operator char() const { return 6; }
};

CHECK(conversions_of_elements) {
  Changing changing;
  const Changing fixed{};
  int values[] = {Real(), fixed, changing, Anything()};
  return digits(values);
}

struct Span {
  int values[4] = {1, 2, 3, 4};
  BOTH int *begin() { return values; }
  BOTH int *end(int count = 3) & { return values + count; }
  BOTH int *end() && { return values + 1; }
};

CHECK(end_of_a_range) {
  long sum = 0;
  for (int value : Span()) sum = sum * 10 + value;
  return sum;
}

struct Parts {
  template <size_t I> BOTH int get() & { return 1 + I; }
  template <size_t I> BOTH int get() && { return 3 + I; }
  template <size_t I> BOTH int get() const & { return 5 + I; }
};
template <> struct std::tuple_size<Parts> : std::integral_constant<size_t, 1> {};
template <> struct std::tuple_element<0, Parts> { using type = int; };
struct Fields {
  int field;
  template <size_t I> BOTH int get() const { return 7; }
};

CHECK(parts_of_bindings) {
  Parts parts;
  Fields fields{8};
  auto &[referred] = parts;
  auto [copied] = parts;
  const auto &[fixed] = parts;
  auto [field] = fields;
  return digits({referred, copied, fixed, field, fields.get<0>()});
}

struct Origin {
  int from = 1;
  Origin() = default;
  BOTH Origin(const Origin &) : from(2) {}
  BOTH Origin(Origin &) : from(3) {}
  BOTH Origin(Origin &&) : from(4) {}
  BOTH explicit operator int() const { return from; }
};
struct Holder {
  Origin plain;
  const Origin fixed{};
  mutable Origin changing;
};

CHECK(copies_and_moves) {
  Holder holder;
  Origin origins[] = {holder.plain, holder.fixed, std::move(holder).plain, std::move(holder.fixed), Holder().plain};
  Holder moved = std::move(holder), copied = holder;
  return digits(origins) * 10000 + digits({moved.plain.from, moved.fixed.from, copied.plain.from, copied.changing.from});
}

struct Greedy {
  int from = 1;
  Greedy() = default;
  template <class T> BOTH Greedy(T &&) : from(2) {}
};
struct Heir : Made {
  BOTH Heir(Made made) : decltype(made)(RED) {}
};
BOTH int line_of_call(int line = __builtin_LINE()) { return line; }

CHECK(hidden_arguments) {
  Greedy greedy, copies[] = {greedy};
  return digits({copies->from, Heir(Made(n)).by, line_of_call() - __LINE__});
}

template <class... Steps> BOTH long take(Steps... steps) {
  long sum = 1;
  ((sum += steps(), void()), ...);
  return sum;
}

CHECK(no_call_at_all) { return take() * 10 + take(Leap()); }

RUN_CHECKS
