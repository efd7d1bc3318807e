// Inline PTX becomes the expression of its rule.
__global__ void k(unsigned *v, unsigned x) {
  asm("brev.b32 %0, %1;" : "=r"(x) : "r"(x));
  *v = x;
}
