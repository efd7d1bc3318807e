// Pointers to data members and to methods, as variables.
#include "../agree.cuh"

struct Padding { long unused = 9; BOTH virtual int other() const { return 0; } };
struct Shape {
  int width = 2, height = 5;
  BOTH int area() const { return width * height; }
  BOTH int twice() const { return 2 * width; }
  BOTH virtual int sides() const { return 4; }
  BOTH void grow(int by) { width += by; }
};
struct Tile : Padding, Shape {
  int colour = 7;
  BOTH int sides() const override { return colour; }
};

CHECK(methods_in_a_table) {
  int (Shape::*methods[])() const = {&Shape::area, &Shape::twice, &Shape::sides, nullptr};
  Tile tile;
  void (Shape::*change)(int) = &Shape::grow;
  (tile.*change)(n);
  const Shape *shape = &tile;
  long result = 0;
  for (int i = 0; methods[i]; i++)
    result = result * 100 + (shape->*methods[i])();
  return result;
}

CHECK(methods_converted_and_compared) {
  int (Shape::*of_base)() const = n ? &Shape::area : &Shape::twice, (Shape::*none)() const = nullptr;
  int (Tile::*of_derived)() const = of_base, (Tile::*still_none)() const = none;
  Tile tile;
  auto back = static_cast<int (Shape::*)() const>(of_derived);
  return (tile.*of_derived)() * 10000 + (back == of_base) * 1000 + (back != &Shape::twice) * 100 +
         (still_none == nullptr) * 10 + !still_none;
}

CHECK(data_members_converted) {
  int Shape::*of_base = n ? &Shape::height : nullptr, Shape::*none = nullptr;
  int Tile::*of_derived = of_base, Tile::*still_none = none;
  Tile tile;
  tile.*of_derived += n;
  return tile.height * 100 + (still_none == nullptr) * 10 + (static_cast<int Shape::*>(of_derived) == of_base);
}

struct Choice { int number; int Shape::*member; };

CHECK(zeroed_ones_are_null) {
  int Shape::*members[3] = {&Shape::width};
  Choice choice{n}, empty = Choice();
  return !members[0] + !members[n - 1] * 10 + !choice.member * 100 + !empty.member * 1000;
}

BOTH float halve(float x) { return x / 2; }

CHECK(library_function_through_a_pointer) {
  float (*functions[])(float) = {halve, floorf, [](auto x) { return x + 1; }};
  return (long)(functions[0](n * 4) + functions[1](n + 0.5f) * 10 + functions[n - 1](1) * 100);
}

RUN_CHECKS
