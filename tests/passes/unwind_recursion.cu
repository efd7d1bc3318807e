// Two paths to one function make no cycle, so only `depth` gets frames.
__device__ int leaf(int x) { return x + 1; }
__device__ int depth(int n) { return n ? leaf(depth(n - 1)) : 0; }
__global__ void k(int *v) { *v = depth(leaf(*v)); }
