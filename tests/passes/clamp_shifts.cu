// Only the first count may be 32 or more.
__global__ void k(unsigned *v, int n) {
  v[0] <<= n;
  v[1] = v[1] << (n & 31);
  for (int i = 0; i < 32; i++) v[2] |= 1u << i;
}
