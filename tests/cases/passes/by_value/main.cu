// A reference is handed over by value only where nobody can tell.
#include "../../language/agree.cuh"
#include <algorithm>

struct Inward {
  int value, *alias;
  BOTH Inward(int v) : value(v), alias(&value) {}
};
BOTH int write_then_read(const Inward &object) { *object.alias = 9; return object.value; }
CHECK(temporary_points_into_itself) { return write_then_read(Inward(n)); }

struct Listed {
  int value;
  BOTH Listed(int v, Listed **list) : value(v) { *list = this; }
};
BOTH int bump_then_read(const Listed &object, Listed **list) { (*list)->value++; return object.value; }
CHECK(temporary_registers_itself) {
  Listed *list = nullptr;
  return bump_then_read(Listed(n, &list), &list);
}

BOTH int store_then_read(int *target, const int &watched) { *target = 5; return watched; }
CHECK(extended_temporary) {
  int &&kept = n + 1;
  int *pointer = &kept;
  return store_then_read(pointer, kept);
}

BOTH int twice(const int &a, int &b) { b += a; b += a; return b; }
CHECK(same_object_twice) { return twice(n, n); }

BOTH bool same(const int &a, const int &b) { return &a == &b; }
CHECK(identity) { int m = n; return same(n, n) * 2 + same(n, m); }

BOTH int later(const int &a, int b) { return a * 10 + b; }
CHECK(changed_by_another_argument) { return later(n, n = 7); }

CHECK(selection_is_watched) {
  int m = 9;
  const int &least = std::min(n, m);
  n = 20;
  return least;
}

struct Bump { int *p; BOTH ~Bump() { ++*p; } };
BOTH int after_scope(const int &a, int *p) { { Bump b{p}; } return a; }
CHECK(changed_by_a_destructor) { return after_scope(n, &n); }

RUN_CHECKS
