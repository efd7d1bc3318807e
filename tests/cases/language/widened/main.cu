// A signed number keeps its value in whatever is done with it as a wider one.
#include "../agree.cuh"

CHECK(remainders) {
  long own = -3 * n - 2;
  own %= 4;
  return (long)(-2 * n - 1) % 2 * 100 + own * 10 + (long)-n % 8 + (long)-n / 4 * 1000;
}

CHECK(as_128_bits) {
  __int128 wide = -n - 1;
  return (wide < 0) + (wide > 5) * 2 + (long)(wide / 2) * 10 + (long)(wide % 2) * 1000 + (long)(float)wide * 10000;
}

CHECK(as_reals) {
  long long wide = -n - 1;
#ifdef __CUDA_ARCH__
  return __ll2float_rz(wide) + __ll2float_ru(wide) * 10 + __ll2float_rd(wide) * 100 + __ll2double_rz(wide) * 1000;
#else
  return wide * 1111;
#endif
}

CHECK(within_functions) {
  long wide = -n - 1;
  return labs(wide) + max(wide, -2L) * 100 + (long)scalblnf(4096, wide % 8) * 1000 + (long)scalblnf(1024, (long)(n & 3));
}

BOTH int code_of(const char *text, int i) { return text[i]; }
BOTH int unless_zero(int value, int test) { if (test) return value; return 100; }
BOTH void read_into(int *to, const char *text, int i) { if (i % 3) *to = text[i]; }

CHECK(chars_that_meet_constants) {
  char text[8];
  for (int i = 0; i < 8; i++) text[i] = 'a' + i * n;
  int copy = text[n], chosen = 20, stored = 3, returned = 4000;
  if (n != 3) chosen = copy;
  if (n > 3) returned = code_of(text, n);
  read_into(&stored, text, n);
  return chosen + stored + returned + unless_zero(text[n], n - 3);
}

RUN_CHECKS
