// A small literal needs no clamping, and NaN's result depends on the types.
__global__ void k(int *v, long *wide, float f) {
  v[0] = f;
  v[1] = 2.5f;
  *wide = f;
}
