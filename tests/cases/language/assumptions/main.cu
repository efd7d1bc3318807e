// Corners where the layout or the order of events is easy to get wrong.
#include "../agree.cuh"
#include <compare>
#include <cstddef>
#include <new>

struct Version {
  int major;
  float minor;
  BOTH auto operator<=>(const Version &) const = default;
};

CHECK(three_way) {
  Version a{n, 1}, b{n, 2};
  return (a < b) + (a == b) * 2 + ((n <=> 4) < 0) * 4 + (b >= a) * 8 +
         ((1.0f * n <=> 0.0f / (n - 3)) == std::partial_ordering::unordered) * 16;
}

struct Shared { char first, second; };
struct Middle : virtual Shared { char own; };
struct Outer : Middle { char own; };

CHECK(virtual_base_in_padding_is_zeroed) {
  alignas(Outer) char bytes[sizeof(Outer)];
  for (char &byte : bytes) byte = n;
  Outer *outer = new (bytes) Outer();
  return outer->first + outer->second + outer->own + outer->Middle::own + sizeof(Outer) * 100;
}

typedef float Spaced __attribute__((aligned(64)));

CHECK(typedef_with_an_alignment) {
  char between = n;
  Spaced first = n, second = between;
  return (size_t)&first % 64 + (size_t)&second % 64 + (long)second;
}

struct Empty {};
struct Packed {
  int whole;
  char rest;
  BOTH Packed(int whole, char rest) : whole(whole), rest(rest) {}
};
struct Tight { [[no_unique_address]] Empty none; [[no_unique_address]] Packed packed; char last; };

CHECK(members_that_overlap) {
  Tight tight{{}, {1, 2}, 3};
  tight.packed = Packed(n, 5);
  tight.none = Empty();
  Tight copy = tight;
  return copy.last + copy.packed.rest * 10 + copy.packed.whole * 100 + sizeof(Tight) * 1000;
}

struct Counted {
  int *log, value;
  BOTH Counted(int *log, int value) : log(log), value(value) {}
  BOTH Counted(const Counted &other) : log(other.log), value(other.value + 1) {}
  BOTH Counted &operator=(const Counted &other) { value = other.value + 10; return *this; }
  BOTH ~Counted() { *log = (*log * 3 + value) % 1000003; }
};
struct Grid { Counted cells[2][2]; int plain[3]; };

CHECK(arrays_are_copied_by_element) {
  int log = 0;
  {
    Grid grid{{{{&log, 1}, {&log, 2}}, {{&log, 3}, {&log, n}}}, {1, 2}}, copy = grid;
    copy = grid;
    auto [first, second] = grid.cells;
    auto read = [copy] { return copy.cells[1][1].value + copy.plain[1]; };
    log += read() + second[1].value;
  }
  return log;
}

CHECK(operators_that_give_objects) {
  int a = 1, b = 2, zero = 0;
  (n ? a : b) += 5;
  (a++, b) = 9;
  (a = n) += b;
  int &chosen = zero ?: b;
  chosen *= 2;
  return a * 100 + b;
}

BOTH constexpr int checked(int x) { return x > 0 ? x : throw x; }

CHECK(throw_that_is_not_reached) { return checked(n); }

const double TWO = 2;
constexpr float FIVE = 5u, THIRD = 1 / 3.0;

CHECK(real_constants_that_are_written_as_integers) {
  return (long)(n / TWO * 10) + (long)(n / FIVE * 1000) + (long)sqrt(TWO * 8) * 10000 + (long)(THIRD * n * 100000);
}

struct Option { const char *name; int value; };
constexpr Option none{nullptr, 6};
struct Aligned { char first; alignas(std::max_align_t) char second; };

CHECK(constant_without_its_pointers) {
  Option option = none;
  return !option.name * 10 + option.value + sizeof(Aligned) * 100;
}

RUN_CHECKS
