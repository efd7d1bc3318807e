// Each kernel has one of the needs or facts that the runtime asks for.
__device__ unsigned block() { return blockIdx.x; }
__global__ void own_index(unsigned *v) { *v = blockIdx.x; }
__global__ void callee_index(unsigned *v) { *v = block(); }
__global__ void doubles(double *v) { *v *= 2; }
__global__ void wide(unsigned long long *v) { atomicMax(v, 1ull); }
__global__ void with_host(int *v) { atomicAdd_system(v, 1); }
__global__ void tags(int *v, int own) { *v = __isLocal(&own); }
__global__ void waits(volatile int *flag) { while (!*flag) __syncthreads(); }
