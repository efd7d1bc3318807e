// A function is cloned for each space, and a pointer into either space is tagged.
__device__ int get(int *p) { return *p; }
__global__ void k(int *v, int n) {
  __shared__ int s;
  int *either = n ? v : &s;
  *either = get(v) + get(&s);
}
