// The frames of recursive functions. src/passes/lower/recursion.c makes code that uses these.

//@ c2cl_frame_count
// The runtime sets the size to cudaLimitStackSize. A frame here can be larger than CUDA's, so there
// is room to spare. The `stacks` of one cycle of calls share it.
#ifndef C2CL_STACK_SIZE
#define C2CL_STACK_SIZE 1024
#endif
#define c2cl_frame_count(size, stacks) \
    ((C2CL_STACK_SIZE * 3 / 2 + 7168) / (((stacks) + 1) / 2) / (size) + 3)

//@ c2cl_opaque
// Keeps the optimiser from leading jumps past a switch, into a loop that PoCL then cannot compile.
static inline int c2cl_opaque(int value) {
#ifdef C2CL_POCL
    __asm__ volatile("" : "+r"(value));
#endif
    return value;
}
