__global__ void count(int *out) {
  int own = 0;
  atomicAdd(&own, 1); // expect: C2CL0106
  *out = own;
}
