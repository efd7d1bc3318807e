// Only `x` goes by value: `watched` may change during the call, and `maybe` may not exist.
__device__ int twice(const int &x) { return 2 * x; }
__device__ int after(int *target, const int &watched) { *target = 1; return watched; }
__device__ int unless(bool skips, const int &maybe) { return skips ? 0 : maybe; }
__global__ void k(int *v, int n) { v[0] = twice(n) + after(v, v[1]) + unless(n > 9, v[n]); }
