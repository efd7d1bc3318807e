// Conversions are explicit, and a reference is a pointer.
__device__ void halve(float &x) { x = x / 2; }
__global__ void k(float *v, short i) { halve(v[i]); }
