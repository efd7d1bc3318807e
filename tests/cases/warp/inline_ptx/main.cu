// Inline PTX that has portable rules, on awkward operands.
#include <cstdint>
#include <cstdio>

const int N = 64, Rows = 14;

// The carry flag lives on between calls.
__device__ __forceinline__ uint32_t addSetting(uint32_t a, uint32_t b) {
  uint32_t sum;
  asm volatile("add.cc.u32 %0, %1, %2;" : "=r"(sum) : "r"(a), "r"(b));
  return sum;
}

__device__ __forceinline__ uint32_t addTaking(uint32_t a, uint32_t b) {
  uint32_t sum;
  asm volatile("addc.u32 %0, %1, %2;" : "=r"(sum) : "r"(a), "r"(b));
  return sum;
}

__global__ void scalars(uint64_t (*out)[N]) {
  int t = threadIdx.x;
  uint32_t a = t * t * 0x9e3779b9u, b = ~a * 77 + (t % 3 ? 0 : ~0u), r, s;
  uint64_t wide = (uint64_t)a << 32 | b, w, v;
  asm("mov.u32 %0, %%laneid;" : "=r"(r));
  asm("mov.u32 %0, %lanemask_gt;" : "=r"(s));
  out[0][t] = r + 3ULL * s;
  asm("bfe.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(t % 40), "r"(t * 7 % 37));
  asm("bfe.s32 %0, %1, %2, %3;" : "=r"(s) : "r"(a), "r"(t % 40), "r"(t * 7 % 37));
  asm("bfe.s64 %0, %1, %2, 13;" : "=l"(w) : "l"(wide), "r"(t));
  out[1][t] = r + 3ULL * s + w;
  asm("bfi.b32 %0, %1, %2, %3, %4;" : "=r"(r) : "r"(a), "r"(b), "r"(t % 35), "r"(t * 5 % 39));
  asm("bfind.s32 %0, %1;" : "=r"(s) : "r"((int)a >> t % 32));
  out[2][t] = r + 3ULL * s;
  asm("prmt.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(t * 0x1357));
  asm("lop3.b32 %0, %1, %2, %3, %4;" : "=r"(s) : "r"(a), "r"(b), "r"(t), "n"(0xd2));
  out[3][t] = r + 3ULL * s;
  asm("shl.b32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(t));
  asm("shr.s32 %0, %1, %2;" : "=r"(s) : "r"(a), "r"(t));
  asm("shf.l.wrap.b32 %0, %0, %1, 7;" : "+r"(s) : "r"(b));
  out[4][t] = r + 3ULL * s;
  r = addSetting(a, b);
  out[5][t] = r + ((uint64_t)addTaking(b, 5) << 32);
  w = wide, v = t;
  asm("{\n\t"
      "mad.lo.cc.u64 %0, %2, %2, %0;\n\t"
      "madc.hi.cc.u64 %1, %2, %2, %1;  // a 128-bit square\n\t"
      "sub.cc.u64 %0, %0, %2;\n\t"
      "subc.u64 %1, %1, 0;\n\t"
      "}"
      : "+l"(w), "+l"(v)
      : "l"(wide * 3));
  out[6][t] = w + 3 * v;
  asm("{ .reg .b32 lo, hi; .reg .pred p; mov.b64 {lo, hi}, %1; setp.lt.s32 p, lo, hi;"
      "  @p xor.b32 lo, lo, 0xff; @!p mul.hi.u32 hi, hi, lo; mov.b64 %0, {hi, lo}; }"
      : "=l"(out[7][t])
      : "l"(wide));
  float x = t * 0.75f - 20;
  asm("fma.rn.f32 %0, %0, 0f40400000, %0;" : "+f"(x));
  asm("cvt.rni.s32.f32 %0, %1;" : "=r"(r) : "f"(x * 0.5f));
  asm("mul.wide.s32 %0, %1, -3;" : "=l"(w) : "r"(a));
  out[8][t] = r + w;
}

__global__ void memory(uint64_t (*out)[N], const uint32_t *in) {
  __shared__ uint32_t tile[N];
  int t = threadIdx.x;
  uint32_t x, y, own[2] = {1, 2};
  asm("ld.global.nc.v2.u32 {%0, %1}, [%2+8];" : "=r"(x), "=r"(y) : "l"(in + 2 * t));
  asm volatile("st.global.cs.u64 [%0], %1;" ::"l"(&out[9][t]), "l"(x + 3ULL * y) : "memory");
  asm volatile("st.volatile.u32 [%0], %1;" ::"l"(tile + t), "r"(y) : "memory");
  asm volatile("st.u32 [%0], %1;" ::"l"(own + t % 2), "r"(x) : "memory");
  asm volatile("bar.sync 0;" ::: "memory");
  asm volatile("ld.s8 %0, [%1];" : "=r"(x) : "l"(tile + N - 1 - t) : "memory");
  out[10][t] = x + 3ULL * own[0] + own[1];
}

__global__ void warps(uint64_t (*out)[N]) {
  int t = threadIdx.x, sum = t * t;
  for (int delta = 1; delta < 32; delta *= 2)
    asm volatile("{ .reg .s32 r; .reg .pred p; shfl.sync.up.b32 r|p, %0, %1, 0, 0xffffffff;"
                 "  @p add.s32 %0, %0, r; }"
                 : "+r"(sum)
                 : "r"(delta));
  out[11][t] = sum;
  unsigned votes = 0;
  if (t >= 32)
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; }"
                 : "=r"(votes)
                 : "r"(sum % 3));
  out[12][t] = votes;
  asm volatile("" : "+r"(sum)::"memory");
  out[13][t] = sum;
}

int main() {
  uint64_t h[Rows][N], (*d)[N];
  uint32_t words[2 * N + 2], *in;
  for (int i = 0; i < 2 * N + 2; i++)
    words[i] = i * 0x01234567u;
  cudaMalloc(&d, sizeof h);
  cudaMalloc(&in, sizeof words);
  cudaMemcpy(in, words, sizeof words, cudaMemcpyHostToDevice);
  scalars<<<1, N>>>(d);
  memory<<<1, N>>>(d, in);
  warps<<<1, N>>>(d);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  const char *labels[Rows] = {"lanes",   "bfe",      "bfi bfind", "prmt lop3", "shifts",
                              "carry",   "128 bits", "registers", "reals",     "global",
                              "generic", "scan",     "ballot",    "empty"};
  for (int row = 0; row < Rows; row++) {
    unsigned long long sum = 0;
    for (uint64_t value : h[row])
      sum = sum * 1000003 + value;
    printf("%s: %016llx\n", labels[row], sum);
  }
  cudaFree(d);
  cudaFree(in);
}
