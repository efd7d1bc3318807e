// A keyword, a built-in function and overloads.
__device__ int dot(int local) { return local; }
__device__ float dot(float x) { return x; }
__device__ int step(int x) { return x; }
__global__ void kernel(int *half) { *half = dot(1) + step(dot(2.0f) > 0); }
