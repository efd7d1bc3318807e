// 128-bit integers, on values whose carries cross the two halves.
#include "../agree.cuh"

typedef __int128 Wide;
typedef unsigned __int128 Unsigned;

BOTH unsigned long mixed(unsigned long hash, Unsigned value) {
  return (hash * 31 + (unsigned long)value) * 1000003 + (unsigned long)(value >> 64);
}

BOTH Unsigned sample(int i) {
  Unsigned value = (Unsigned)0x9E3779B97F4A7C15u * (i + 1) * 0xD1B54A32D192ED03u;
  return i % 5 == 0 ? -(value >> i * 7 % 128) : value >> i * 11 % 128 | 1;
}

template <class T> BOTH long operators(int n) {
  unsigned long hash = 0;
  for (int i = 0; i < n * 8; i++)
    for (int k = 0; k < n * 8; k++) {
      T a = sample(i), b = sample(k) | 1;
      const Unsigned results[] = {(Unsigned)a + b, (Unsigned)a - b, (Unsigned)a * b, (Unsigned)(a / b),
                                  (Unsigned)(a % b), (Unsigned)((a & b) ^ (~a | b)), (Unsigned)a << k * 5,
                                  (Unsigned)(a >> k * 5)};
      for (Unsigned result : results) hash = mixed(hash, result);
      hash = hash * 64 + (a < b) + (a <= b) * 2 + (a > b) * 4 + (a >= b) * 8 + (a == b) * 16 + !a * 32;
    }
  return hash;
}

CHECK(signed_operators) { return operators<Wide>(n); }
CHECK(unsigned_operators) { return operators<Unsigned>(n); }

CHECK(conversions) {
  unsigned long hash = 0;
  for (int i = 0; i < n * 20; i++) {
    Wide value = (Wide)sample(i) / 4;
    hash = mixed(mixed(hash, (Wide)(double)value), (Wide)(float)value);
    hash = mixed(mixed(hash, (Unsigned)(double)(sample(i) / 2)), (Wide)(short)value + (unsigned)value);
  }
  return hash;
}

CHECK(updates) {
  constexpr Wide large = (Wide)1 << 100;
  struct { char tag; Wide values[2]; } record = {1, {large, -1}};
  int small = 5, table[] = {1, 2, 3, 4}, at = 0;
  Wide old = record.values[at++]--;
  ++record.values[at];
  record.values[0] *= -n;
  small += record.values[0] >> 98;
  return mixed(mixed(small + sizeof record, old), record.values[0]) + table[(Wide)n] + *(table + record.values[1]);
}

RUN_CHECKS
