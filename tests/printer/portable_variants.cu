__device__ int steps(const int &n) { return (n + 15) / 16; }

// Every thread reaches every barrier, so this needs no variant.
__global__ void uniform(float *data, const int *lengths) {
    __shared__ float tile[16];
    int n = lengths[blockIdx.x];
    if (n == 0)
        return;
    for (int step = 0; step < steps(n); step++) {
        if (threadIdx.x < 16)
            tile[threadIdx.x] = data[step * 16 + threadIdx.x];
        __syncthreads();
        data[threadIdx.x] += tile[threadIdx.x % 16];
        __syncthreads();
    }
    if (threadIdx.x > 0)
        return;
    data[0] = 0;
}

__device__ int warpSum(int value) {
    for (int offset = 16; offset > 0; offset /= 2)
        value += __shfl_down_sync(0xffffffff, value, offset);
    return value;
}

__global__ void divergent(int *data, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    int value = data[i];
    // Each warp takes as many rounds as it needs.
    while (__any_sync(0xffffffff, value > 99)) {
        value = warpSum(value % 3);
        if (value == 0)
            break;
    }
    data[i] = value;
}
