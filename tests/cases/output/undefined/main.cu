// C++ leaves these undefined, but programs rely on what nvcc does. The host works each result out
// by the rules of the PTX instruction that nvcc emits: shl, shr, shf.wrap or cvt.rzi.
#include <climits>
#include <cstdio>
#include <vector>

typedef unsigned long long u64;
std::vector<long long> wanted;

u64 left(u64 x, unsigned n, int width) { return n < width ? x << n : 0; }
long long right(long long x, unsigned n) { return x >> (n < 63 ? n : 63); }

template <class... Values> void want(Values... values) { (wanted.push_back(values), ...); }

void report(const char *title, const long long *on_device) {
  std::vector<long long> found(wanted.size());
  cudaMemcpy(found.data(), on_device, found.size() * sizeof found[0], cudaMemcpyDeviceToHost);
  int same = 0;
  for (size_t i = 0; i < found.size(); i++) {
    same += found[i] == wanted[i];
    if (found[i] != wanted[i]) printf("%zu: %llx, not %llx\n", i, found[i], wanted[i]);
  }
  printf("%s: %d of %zu\n", title, same, found.size());
  wanted.clear();
}

struct Field { unsigned bits : 20; };

__device__ unsigned shifted(unsigned x, int n) { return x << n; }
__device__ void set(int &n, int value) { n = value; }

__global__ void shifts(long long *out, unsigned x, int n) {
  *out++ = x << n;
  *out++ = x >> n;
  *out++ = (int)x >> n;
  *out++ = (u64)x << n;
  *out++ = x << n | x >> (32 - n);
  unsigned words[2] = {x, x}, *word = words;
  *out++ = *word++ >>= n;
  *out++ = word - words;
  short half = x;
  *out++ = half <<= n;
  Field field = {x & 0xfffff};
  *out++ = field.bits >>= n;
  // These counts only look as if they were small.
  *out++ = shifted(x, 3) ^ shifted(x, n);
  int changed = 1;
  set(changed, n);
  *out++ = x << changed;
  *out++ = x << n % 32;
  unsigned sum = 0;
  for (int i = 0; i < 32; i++) {
    if (i == 5) i = n > 5 ? n : 5;
    sum += x << i;
  }
  *out++ = sum;
}

void want_shifts(unsigned x, int n) {
  unsigned up = left(x, n, 32), sum = 0;
  want(up, right(x, n), right((int)x, n), left(x, n, 64), x << (n & 31) | x >> (-n & 31));
  want(right(x, n), 1, (short)left((short)x, n, 32), right(x & 0xfffff, n));
  want(x << 3 ^ up, up, (unsigned)left(x, n % 32, 32));
  for (int i = 0; i < 32; i++) {
    if (i == 5) i = n > 5 ? n : 5;
    sum += left(x, i, 32);
  }
  want(sum);
}

__device__ float doubles(int &i, float value) { return i *= 2, value; }

__global__ void updates(long long *out, int4 *vectors, float large) {
  int i = 1;
  *out++ = i += large;
  *out++ = i -= 2 * large;
  unsigned u = 7;
  *out++ = u *= -large;
  long long wide = 3;
  *out++ = wide /= 1.0 / large;
  short half = 1;
  *out++ = half += large;
  i = 5;
  *out++ = i += doubles(i, 0.5f);
  int next = 0;
  vectors[0].y = vectors[1].y = 1;
  vectors[next++].y += large;
  *out++ = vectors[0].y;
  *out++ = vectors[1].y + 10 * next;
}

struct Real { float value; int unused; };
struct Word { unsigned bits, unused; };

__device__ float overwrite(float *real, int *integer) {
  *real = 1.0f;
  *integer = 0x40000000;
  return *real;
}

__global__ void scalars(long long *out, float *real, int *integer) { *out = overwrite(real, integer); }

__global__ void structs(long long *out, Real *real, Word *word) {
  word->bits = 1;
  real->value = 2.0f;
  *out = word->bits;
}

int main() {
  long long *out;
  int4 *scratch;
  cudaMalloc(&out, 128 * sizeof *out);
  cudaMalloc(&scratch, 2 * sizeof *scratch);
  for (int n : {0, 5, 31, 32, 33, 64, 70, -1}) {
    shifts<<<1, 1>>>(out + wanted.size(), 0x9abcdef1, n);
    want_shifts(0x9abcdef1, n);
  }
  report("shifts", out);

  updates<<<1, 1>>>(out, scratch, 1e20f);
  want(INT_MAX, INT_MIN, 0, LLONG_MAX, -1, 10, INT_MAX, 11);
  report("updates", out);

  scalars<<<1, 1>>>(out, (float *)scratch, (int *)scratch);
  structs<<<1, 1>>>(out + 1, (Real *)scratch, (Word *)scratch);
  want(2, 0x40000000);
  report("arguments on the same bytes", out);
}
