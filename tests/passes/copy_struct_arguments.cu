// Only the structs that are not in private memory are copied.
struct Pair {
  int first, second;
};
__device__ int sum(Pair pair) { return pair.first + pair.second; }
__global__ void k(Pair *pairs, Pair own, int *out) {
  __shared__ Pair tile[4];
  *out = sum(pairs[1]) + sum(tile[2]) + sum(own);
}
