// Places where one object, function or class could be taken for another.
#include "../agree.cuh"
#include "library.h"
#include <cstring>
#include <new>

struct Animal {
  int legs = 1;
  BOTH constexpr virtual int count() const { return legs; }
};
struct Mammal : Animal {};
struct Dog : Mammal {
  mutable int asked = 2;
  BOTH int count() const override { return legs + ++asked; }
};
struct Bird : Mammal {
  int wings = 2;
  BOTH constexpr int count() const override { return legs + wings * 10; }
};

CHECK(temporary_through_its_base) { return static_cast<const Animal &>(Dog()).count(); }

CHECK(constants_that_every_overrider_may_get) {
  static constexpr Animal plain;
  static constexpr Bird bird;
  Dog dog;
  const Animal *animals[] = {&plain, &bird, &dog};
  return animals[n - 3]->count() * 10000 + animals[n - 2]->count() * 100 + animals[n - 1]->count();
}

template <class T> struct Counting { BOTH int next() const { return ++static_cast<const T &>(*this).hits; } };
struct Hits : Counting<Hits> { mutable int hits; };

CHECK(mutable_after_a_cast_down) { return Hits{{}, n}.next(); }

constexpr const char *greeting = "world";

CHECK(one_literal_has_one_address) {
  constexpr const char *second = greeting + 1;
  return (second - greeting) * 1000 + second[n];
}

static BOTH int same(int);
static BOTH auto early() -> int (*)(int) { return same; }
static BOTH int same(int x) { return x; }

CHECK(one_function_has_one_address) { return (early() == same) * 10 + early()(n); }

CHECK(library_struct_is_no_vector) { return Particle4{1, 2, 3, 16777214 + n}.w; }

union Cell {
  int whole;
  char bytes[5];
  BOTH Cell() : whole(0) {}
};
struct Row { [[no_unique_address]] Cell cell; char last; };
union Late {
  int value;
  BOTH Late() {}
  BOTH Late(const Late &);
  BOTH Late &operator=(const Late &);
};
BOTH Late::Late(const Late &) = default;
BOTH Late &Late::operator=(const Late &) = default;

CHECK(unions_are_copied_as_far_as_their_data) {
  Row row;
  Cell cell;
  row.last = n;
  memset((void *)&cell, 1, sizeof cell);
  row.cell = cell;
  Late first, third;
  first.value = 70;
  Late second(first);
  third = second;
  return row.last * 1000 + row.cell.bytes[4] * 100 + third.value;
}

struct Anything { BOTH Anything(...) {} };
struct Tag {};
BOTH int fallback(...) { return 1; }

CHECK(unused_operands_still_run) {
  int room[8], i = n;
  Anything anything(i++);
  new (room) int[i++];
  int picked = fallback((i++, Tag()));
  return i * 10 + picked;
}

struct Two { int a, b; };
struct Swapped {
  int a, b;
  BOTH Swapped(const int &a, const int &b) : a(a), b(b) {}
};

CHECK(built_where_its_source_lies) {
  Two two{7, 7}, *alias = &two;
  new (&two) Two{n, alias->a + 1};
  Swapped swapped(1, n);
  new (&swapped) Swapped(std::move(Swapped(swapped.b, swapped.a)));
  return two.b * 100 + swapped.a * 10 + swapped.b;
}

template <class F> struct Box : Two { BOTH Box(F) : Two{4, 5} {} };
struct Maker { BOTH operator auto() const { return Box([] {}); } };
constexpr int SIZE = 4, table[] = {6, 7};
template <const int *P> BOTH int at() { return *P; }

CHECK(odd_constants) {
  const Two &made = Maker();
  __int128 wide = n;
  wide *= 1.5;
  switch (n) {
  case (int)(SIZE * 0.8): return made.b * 100000 + at<&table[1]>() * 10000 + (int)wide * 1000 + '\u0041';
  }
  return 0;
}

RUN_CHECKS
