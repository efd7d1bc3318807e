// Pointers of two types reach the same bytes, and no cast on their way says so.
#include "../expect.cuh"
#include <cstring>

struct Views { int *bits; float *value; };
struct Nested { struct { float *values[2]; } inner; };
struct First { int x, y; };
struct Second { int x, y; };
struct Records { First *first; Second *second; };
struct Late { int *bits; float *value; };
__device__ Late late;
struct Mine { float *value; };
struct Theirs { int *bits; };

#define OVERWRITE(bits, value) *(bits) = 1, *(value) = 2.0f, *out = *(bits)

__global__ void in_struct(Views v, int *out) { OVERWRITE(v.bits, v.value); }
__global__ void beside_argument(Nested n, int *bits, int *out) { OVERWRITE(bits, n.inner.values[1]); }
__global__ void in_table(float **table, int *bits, int *out) {
  float *value = table[0];
  OVERWRITE(bits, value);
}
__global__ void in_variable(int *out) {
  Late copy = late;
  OVERWRITE(copy.bits, copy.value);
}
__global__ void by_library(Views v, float *out, float half) {
  float before = *v.value;
  frexpf(half, v.bits);
  *out = before == *v.value ? 0.0f : 2.0f;
}
__global__ void records(Records r, int *out) {
  r.first->y = 1;
  r.second->y = 0x40000000;
  *out = r.first->y;
}
__global__ void own_bytes(int *out, int a, int b) {
  __shared__ int words[8];
  union { int *bits; float *value; } both{words + a};
  OVERWRITE(words + b, both.value);
  out++;
  int *from = words + a + 1;
  float *copied;
  memcpy(&copied, &from, sizeof from);
  OVERWRITE(words + b + 1, copied);
  out++;
  Theirs theirs{words + a + 2};
  OVERWRITE(words + b + 2, reinterpret_cast<Mine &>(theirs).value);
}
__global__ void bridged(int *first, int *second, int *out, int zero) {
  long distance = second - first;
  *second = 1;
  first[distance + zero] = 0x40000000;
  *out = *second;
}

int main() {
  int *bits = zeros(), *out = zeros(), *table = zeros();
  float *value = (float *)bits;
  auto two = [](int) { return 0x40000000; };
  in_struct<<<1, 1>>>({bits, value}, out);
  expect("in a struct", out, 1, two);
  beside_argument<<<1, 1>>>({{{nullptr, value}}}, bits, ++out);
  expect("beside an argument", out, 1, two);
  cudaMemcpy(table, &value, sizeof value, cudaMemcpyHostToDevice);
  in_table<<<1, 1>>>((float **)table, bits, ++out);
  expect("in a table", out, 1, two);
  Late views{bits, value};
  cudaMemcpyToSymbol(late, &views, sizeof views);
  in_variable<<<1, 1>>>(++out);
  expect("in a variable", out, 1, two);
  cudaMemset(bits, 1, sizeof(int));
  by_library<<<1, 1>>>({bits, value}, (float *)++out, 0.5f);
  expect("stored by a library function", out, 1, two);
  records<<<1, 1>>>({(First *)bits, (Second *)bits}, ++out);
  expect("two records", out, 1, two);
  bridged<<<1, 1>>>(table, bits, ++out, 0);
  expect("by their distance", out, 1, two);
  own_bytes<<<1, 1>>>(++out, 3, 3);
  expect("the pointer's own bytes", out, 3, two);
}
