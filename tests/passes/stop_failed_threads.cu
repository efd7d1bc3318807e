// A thread that traps in a callee must not reach the store.
__device__ int checked(int x) {
    if (x < 0) __trap();
    return x;
}
__global__ void k(int *v) { v[checked(*v)] = 1; }
