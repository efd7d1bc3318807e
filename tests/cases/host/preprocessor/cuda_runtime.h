// The user's own header, which only shares its name with CUDA's.
#ifndef OWN_RUNTIME_H
#define OWN_RUNTIME_H
inline int cudaMallocCount() { return 3; }
static __global__ void inHeader(int *out) { out[1] = 4; }
#endif
