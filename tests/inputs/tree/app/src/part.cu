// Only a.cu can compile this file.
__global__ void add(int *value) { *value += offset; }
