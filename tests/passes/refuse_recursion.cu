// Two paths to one function make no cycle. tests/diagnostics/recursion.cu has those that do.
__device__ int leaf(int x) { return x + 1; }
__device__ int middle(int x) { return leaf(x); }
__global__ void k(int *v) { *v = middle(leaf(*v)); }
