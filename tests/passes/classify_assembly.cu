// Words in comments and names count for nothing, and reading goes on after a label.
__global__ void k(unsigned *v, unsigned x) {
  asm("{ .reg .u32 barn; add.u32 barn, %0, 1; mov.u32 %0, barn; } // [sync]" : "+r"(x));
  asm("bar.sync 0;");
  asm("again: atom.sys.add.u32 %0, [%1], 1;" : "=r"(x) : "l"(v));
}
