// Structs that are copied whole from and to offsets in bytes, as in pitched memory.
#include "../agree.cuh"

struct Pair { int low, high; };

BOTH Pair *at(void *bytes, int offset) { return (Pair *)((unsigned char *)bytes + offset); }
BOTH void swap_pairs(Pair &a, Pair &b) { Pair old = a; a = b; b = old; }

CHECK(directly) {
  Pair pairs[4] = {{1, 2}, {3, 4}, {5, 6}, {7, n}};
  char *bytes = (char *)pairs;
  *(Pair *)(bytes + 8) = *(Pair *)(bytes + 8 * n);
  return pairs[1].low * 10 + pairs[1].high;
}

CHECK(through_functions) {
  Pair pairs[4] = {{1, 2}, {3, 4}, {5, 6}, {7, n}};
  swap_pairs(*at(pairs, 0), *at(pairs, 8 * n));
  return pairs[0].low * 10 + pairs[3].high;
}

CHECK(by_index) {
  Pair pairs[4] = {{1, 2}, {3, 4}, {5, 6}, {7, n}};
  Pair *row = (Pair *)((char *)pairs + 8 * (n - 1));
  Pair first = row[0], second = ((Pair *)((char *)pairs + 8 * n))[0];
  return first.high * 10 + second.low;
}

RUN_CHECKS
