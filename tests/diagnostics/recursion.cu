__device__ int is_odd(int n);
__device__ int is_even(int n) { return n ? is_odd(n - 1) : 1; }
__device__ int is_odd(int n) { return n ? is_even(n - 1) : 0; } // expect: C2CL0101
__global__ void parity(int *n) { *n = is_even(*n); }
