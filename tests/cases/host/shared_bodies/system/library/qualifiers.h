#define LIBRARY_KERNEL __global__ void
