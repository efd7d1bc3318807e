// Members of packed records are misaligned, and a GPU faults on a plain access to one.
#include "../pick.cuh"

#pragma pack(push, 1)
union Wide { unsigned long long all : 56; char bytes[7]; };
struct Tight { char tag; int value; short parts[2]; double real; unsigned odd : 20; };
#pragma pack(pop)
CHECK(packed_union_list) { Wide w{0x01020304050600ull + n}; return w.all + w.bytes[5]; }
CHECK(packed_members) {
  Tight t[2] = {{1, n, {2, 3}, 1.5, 77}, {2, -n, {4, 5}, 2.5, 0xfffff}};
  Tight *p = t + n % 2;
  p->value <<= n - 2; p->parts[n - 2]++; p->real *= 2; p->odd += n;
  return p->value + p->parts[1] * 100 + (long)p->real * 1000 + p->odd * 100000L;
}
CHECK(tagged_bit_fields_and_packed) { Tight own[4] = {}, *p = pick(n, own) + 1; p->odd = n; p->odd++; p->value = -n; p->real = n; return p->odd * 100 + p->value * 10 + (long)p->real; }

// The passes reach these members through pointers of their own.
struct Flags { unsigned low : 5, high : 20; };
struct __attribute__((packed)) Odd { char tag; Flags flags; int cells[2]; int2 point; int *pointer; };
template <class F> BOTH long on_odd(int n, F change) {
  SHARED Odd shared[2];
  Odd own[4] = {}, *either = pick(n, own);
  shared[0] = own[0];
  return change(shared[0]) * 1000000 + change(own[0]) * 1000 + change(either[0]);
}
CHECK(setter_in_packed) { return on_odd(n, [n](Odd &o) { o.flags.high = n; o.flags.high += 4; return (int)o.flags.high; }); }
CHECK(update_with_effect_in_packed) { return on_odd(n, [n](Odd &o) { int i = 0; o.cells[0] = 1; o.cells[i++] <<= n; o.cells[--i] *= 1.5f; return +o.cells[0]; }); }
CHECK(component_in_packed) { return on_odd(n, [n](Odd &o) { o.point.y = n; return +o.point.y; }); }
CHECK(pointer_in_packed) { return on_odd(n, [n](Odd &o) { int cell = n; o.pointer = &cell; return *o.pointer; }); }

RUN_CHECKS
