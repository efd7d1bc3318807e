// Each check aims at one thing that a pass or the printer takes for granted.
#include "../../language/agree.cuh"
#include <climits>

// Destructors and hoisting
struct Mark {
  long *log; int id;
  BOTH ~Mark() { *log = *log * 10 + id; }
  BOTH explicit operator bool() const { return id < 4; }
};
BOTH void note(long *log) { *log = *log * 10 + 9; }
BOTH void returns_void_call(long *log) { Mark m{log, 1}; return note(log); }
CHECK(void_return_with_cleanup) { long log = 0; returns_void_call(&log); return log + n; }
CHECK(backward_goto) {
  long log = 0;
again:
  Mark m{&log, n};
  if (n-- > 1) goto again;
  return log;
}
CHECK(continue_in_do_with_temporary) {
  long log = 0;
  do { if (n % 2) continue; note(&log); } while (Mark{&log, n++});
  return log;
}
CHECK(step_with_temporary) {
  long log = 0;
  for (Mark m{&log, 7}; n < 6; (void)Mark{&log, n++}) { if (n == 4) continue; note(&log); }
  return log;
}
CHECK(switch_on_temporary) {
  long log = 0;
  switch (Mark{&log, n}.id) { case 3: note(&log); case 4: { Mark m{&log, 2}; break; } default: log = -1; }
  return log;
}
BOTH int next(int &n) { return ++n; }
CHECK(order_in_updates) { int a[8] = {}; a[next(n)] += next(n); n <<= next(n) - 5; return a[5] * 1000 + n; }
CHECK(discarded_values) { int a[8] = {}; (void)a[n++], -(n++), (n++ ? n++ : 0), &a[n++ - 4]; return n; }
BOTH void nothing(int &n) { n += 2; }
CHECK(void_conditional) { n > 2 ? nothing(n) : (void)0; n < 2 ? (void)0 : nothing(n); return n; }

// Bit-fields
struct Bits { unsigned a : 31; int b : 1; bool c : 1; long long d : 40; unsigned long long e : 33; unsigned char f : 7; };
CHECK(bit_field_arithmetic) {
  Bits x{};
  x.a = n; x.a -= 5; x.b = n; x.c ^= n; x.d = -n; x.d >>= 1; x.e = -n; x.e++; x.f = n; x.f *= 50.5;
  return x.a + x.b * 3 + x.c * 5 + x.d * 7 + (x.e >> 20) + x.f + (x.a - INT_MAX < 0);
}
CHECK(bit_field_values) { Bits x{}; int a = x.f = n * 100; int b = x.b--; int c = --x.b; x.f /= -n; return a * 10000 + b * 100 + c * 10 + x.f; }
CHECK(bit_field_through_effects) { Bits x[3] = {}; int i = 0; x[i++].d = n; x[i++].d += n + 1; x[--i].d++; return x[0].d * 100 + x[1].d * 10 + i; }

// Shifts and conversions
CHECK(narrow_shifts) { unsigned char c = 0x81; short s = -n; c <<= n; s >>= n + 9; bool b = n; b <<= n; return c * 1000 + s * 10 + b + ((char)n << 20); }
CHECK(shift_with_wide_count) { long long count = n; int x = 5; x <<= count; return x + (1 << count) + (1L << (n + 37)); }
CHECK(update_with_real) { int a[2] = {7, 7}, i = 0; a[i++] *= 0.5f; unsigned char c = 200; c -= 0.5 * n; bool b = false; b += 0.25f; return a[0] * 10000 + c * 10 + b + i * 100000; }
CHECK(to_bool) { float tiny = n * 0.01f; bool a = tiny, b = 256 * n, c = (bool)(1L << 40); struct { bool x; } s{(bool)tiny}; return a + b * 2 + c * 4 + s.x * 8 + (tiny ? 16 : 0) + !tiny; }
CHECK(mixed_signs) { unsigned u = n; long l = -1; unsigned char c = 255; return (u > -1) + (u > l) * 2 + (c > -1) * 4 + (-u >> 31) * 8 + (n > 2 ? -1 : u) % 1000 * 16 + (~c < 0); }
CHECK(double_narrowing) { int big = 300 + n; float f = (unsigned char)big; double d = (float)(16777214 + n); long l = (short)(char)(big - 100); return f + (d - 16777216) * 1000 + l * 10000; }
CHECK(chained_conversions) { char c; float f; long l; l = f = c = 300 + n; unsigned u; l += (u = -n); return l; }
CHECK(vector_components) { uchar4 v = make_uchar4(250 + n, 256 + n, -n, 2.5f * n); v.x += 10; float2 f = {(float)n, 1}; f.y++; unsigned char *p = &v.y; p[1]--; return v.x + v.y * 10 + v.z * 100 + v.w * 100000 + (long)f.y * 1000000; }
CHECK(extreme_literals) { return (-2147483647 - n / 3 == INT_MIN) + (0x80000000 > 0) * 2 + (-0x80000000 > 0) * 4 + (2147483648 > n) * 8 + (sizeof(4294967295) == 8) * 16 + ('\xff' < 0) * 32 + (LLONG_MIN < n) * 64 + - -n * 128 + (1 / (-0.0f * n) < 0) * 1024; }
CHECK(wide_case_labels) { switch ((unsigned long)n << 32) { case 3: return 1; case 3ul << 32: break; default: return 2; } switch ((signed char)(n + 250)) { case -3: return 7; case 253: return 8; } return 9; }
CHECK(odd_strings) { const char *s = "a??/\0b\x80" "1\\\"\n%"; char fixed[8] = "ab"; long sum = fixed[n + 2]; for (int i = 0; i < 12; i++) sum = sum * 3 + s[i]; return sum; }

// Names
namespace odd { typedef unsigned long uint; typedef short uchar; enum { x = 5, M_PI_F = 3, global = 2 }; struct half { int constant; }; }
BOTH int c2cl_lane(int c2cl_rank) { return c2cl_rank + 1; }
BOTH int get_local_id(int n) { return n * 2; }
CHECK(taken_names) {
  odd::uint ulong = 1ul << 40; odd::uchar uint = -n; int2 v = {odd::x, odd::M_PI_F}; odd::half as_float{odd::global};
  float not_a_number = __builtin_nanf(""), convert_int_sat = n, MAXFLOAT_ = 1; int CLK_LOCAL_MEM_FENCE = 4, cl_khr_fp64 = 1, true_ = 1, NULL_ = 0;
  return ulong + uint + v.x + v.y + as_float.constant + (not_a_number != not_a_number) + (int)convert_int_sat + (int)MAXFLOAT_ + CLK_LOCAL_MEM_FENCE + cl_khr_fp64 + true_ + NULL_ + c2cl_lane(n) + get_local_id(n);
}
CHECK(shadowing) { int x = n; { int y = x, x = y + 1; { int y = x * 2; n += y; } n += y; } for (int x = 0; x < 2; x++) { n += x; } struct x { int x; } value{x}; return n * 10 + value.x; }
CHECK(dangling_else) { int r = 0; if (n > 5) { if (n > 6) r = 1; } else r = 2; if (n > 2) for (;;) { if (n) break; } else r = 5; if (n < 2) while (n) if (r) n--; else; else r += 10; return r; }
CHECK(jump_into_loop) { int r = 0, i = n; switch (n % 4) { case 0: do { r += 1; case 3: r += 10; case 2: r += 100; } while (--i > 0); } return r; }
CHECK(jump_into_nested_loops) {
  int r = 0, i = 0, k = 1;
  if (n == 3) goto inner;
  while (i < n - 3) {
    for (k = 0; k < n; k++) {
      r = r * 3 + 1;
    inner:
      r = r * 3 + 2;
    }
    if (r < 100) i -= 2;
    i++;
  }
  return r;
}

RUN_CHECKS
