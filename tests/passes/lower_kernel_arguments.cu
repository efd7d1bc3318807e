// A bool gets a stand-in, and a struct is copied only if it may change.
struct Range {
  int first, step;
  __device__ int at(int i) const { return first + i * step; }
};
__global__ void k(int *out, const int *in, bool skips, Range read, Range changed) {
  changed.first++;
  *out = skips ? *in : read.at(changed.first);
}
