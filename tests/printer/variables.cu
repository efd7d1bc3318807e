// Variables at file scope become parameters, and shared ones move to the top of the kernel.

__constant__ float taps[5];
__constant__ float mixer[3][3];
__device__ unsigned calls;

__device__ float filter(int at) {
    __shared__ float window[68];  // with a halo
    extern __shared__ float extra[];
    window[at + 2] = extra[at];
    __syncthreads();
    // Read-only, so it needs no parameter.
    static const int offsets[] = {-2, -1, 0, 1, 2};
    float sum = 0;
    for (int k = 0; k < 5; k++) sum += taps[k] * window[at + 2 + offsets[k]];
    return sum;
}

__global__ void smooth(float *out, bool mixes, float **rows) {
    __shared__ int count;
    if (threadIdx.x == 0) count = calls++;
    float value = filter(threadIdx.x);
    out[threadIdx.x] = mixes ? value * mixer[1][2] : rows[count][0];
}
