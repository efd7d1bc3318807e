// Pointers whose address space is known only at run time.
#include "../pick.cuh"
#include <cstdint>
#include <cstring>

struct Pair { short small; long large; int cells[2]; float2 point; };
CHECK(tagged_arithmetic) {
  int own[4] = {1, 2, 3, 4}, *p = pick(n, own), *q = 3 + p;
  unsigned char back = 2;
  *p++ += 10; q -= back; q[-1] *= 2; (*q)--; --p;
  return p[0] * 1000 + *q * 100 + (p - q) * 10 + (p < q) + !pick(n + 2, own) * 100000 + (pick(n + 1, own) == own) * 1000000;
}
CHECK(tagged_members) {
  Pair own[4] = {}, *p = pick(n, own) + 1;
  p->small = 70000 + n; p->large = 1; p->large <<= 40; p->cells[1] = 5; p->cells[1] /= 1.5; p->point.y = n;
  Pair copy = *p;
  p[1] = copy;
  return p[1].small + p[1].large + p[1].cells[1] * 100000 + (long)p[1].point.y * 1000000;
}
CHECK(tagged_bytes) { long own[4] = {1, 2, 3, 4}, *p = pick(n, own); memcpy(p, p + 2, 8); memset(p + 1, 1, 2); return p[0] * 1000 + p[1] + ((uintptr_t)p % 8) + *(char *)((uintptr_t)p + 24); }
CHECK(pointers_swapped_as_integers) {
  SHARED int shared; int own = 1; shared = 2;
  uintptr_t a = (uintptr_t)&own, b = (uintptr_t)&shared;
  a ^= b; b ^= a; a ^= b;
  return *(int *)a * 10 + *(int *)b + n;
}
CHECK(pointers_to_pointers) {
  SHARED int shared; int own = 1; shared = 2;
  const int *table[3] = {&own, &shared, nullptr}, **p = table;
  table[2] = "\1\0\0\0"[0] ? table[n - 2] : *p;
  (*p++)++; --table[0];
  return **p * 100 + *p[1] * 10 + *table[0];
}
CHECK(null_stays_null) { SHARED int shared[2]; int *p = n > 5 ? shared : nullptr, own; int *q = n > 4 ? &own : p; void *v = q; return !q + !v * 2 + (q == p) * 4 + ((uintptr_t)p == 0) * 8; }

RUN_CHECKS
