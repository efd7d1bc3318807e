# Atomic additions of reals are merged only where nothing can see a total on its way.
cat >sums.cu <<'CUDA'
#include <cstdio>
__global__ void blind(float *sum, double *wide, const float *term) {
    for (int i = 0; i < 2000; i++) {
        atomicAdd(sum, *term);
        atomicAdd(wide, -2.0);
    }
}
__global__ void zero(float *sum) { atomicAdd(sum, -0.0f); }
__global__ void ticket(float *sum, float *seen) { *seen = atomicAdd(sum, 1); }
__global__ void mixed(float *sum, float *other, float *seen) {
    atomicAdd(sum, 1);
    *seen = atomicAdd(other, 1);
}
__global__ void peeks(float *sum) { atomicAdd(sum, *sum < 1e9f); }
__global__ void resets(float *sum) {
    atomicAdd(sum, 1);
    atomicExch((int *)sum, 0);
}
__global__ void publishes(float *sum, volatile float *flag) {
    atomicAdd(sum, 1);
    __threadfence();
    *flag = 1;
}
__global__ void follows(float *sum, float **terms) { atomicAdd(sum, **terms); }
__global__ void overlaps(float *sum, const float *term) { atomicAdd(sum, *term); }
__global__ void shared_with_host(float *sum) { atomicAdd(sum, 1); }
__global__ void beside_a_stream(float *sum) { atomicAdd(sum, 1); }
__global__ void crowd(float *bins, float *total) {
    atomicAdd(bins + threadIdx.x % 4 - 2, 1);
    atomicAdd(total, 0.5f);
}
__global__ void large_crowd(float *bins) { atomicAdd(bins + 1024, 1); }
__global__ void wide_crowd(double *sum) { atomicAdd(sum, 1.0); }

template <class T> T *made(T value) {
    T *pointer;
    cudaMalloc(&pointer, sizeof value);
    cudaMemcpy(pointer, &value, sizeof value, cudaMemcpyHostToDevice);
    return pointer;
}
template <class T> T at(const T *pointer) {
    T value;
    cudaMemcpy(&value, pointer, sizeof value, cudaMemcpyDeviceToHost);
    return value;
}

int main() {
    float *sum = made(0.5f), *term = made(3.0f), *negative = made(-0.0f), *pinned;
    double *wide = made(0.25);
    blind<<<32, 32>>>(sum, wide, term);
    zero<<<4, 4>>>(negative);
    printf("%.1f %.2f %g\n", at(sum), at(wide), at(negative));
    ticket<<<1, 1>>>(sum, term);
    mixed<<<1, 1>>>(sum, negative, term);
    peeks<<<1, 1>>>(sum);
    resets<<<1, 1>>>(sum);
    publishes<<<1, 1>>>(sum, term);
    follows<<<1, 1>>>(sum, made(term));
    overlaps<<<1, 1>>>(sum, sum);
    cudaMallocHost(&pinned, sizeof *pinned);
    shared_with_host<<<1, 1>>>(pinned);
    float *bins, *total = made(7.0f), *after = made(9.0f), *large;
    double *wide_total = made(1.0);
    cudaMalloc(&bins, 6 * sizeof *bins);
    cudaMemset(bins, 0, 6 * sizeof *bins);
    cudaMalloc(&large, 1025 * sizeof *large);
    cudaMemset(large, 0, 1025 * sizeof *large);
    large_crowd<<<256, 128>>>(large);
    wide_crowd<<<256, 128>>>(wide_total);
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cudaDeviceSynchronize();
    for (int i = 0; i < 3; i++) {
        crowd<<<dim3(16, 16), 128>>>(bins + 3, total);
        crowd<<<256, 128, 0, stream>>>(bins + 3, total);
    }
    cudaDeviceSynchronize();
    printf("%g %g %g %g, %g %g, %g %g\n", at(bins), at(bins + 1), at(bins + 4), at(bins + 5), at(total), at(after),
           at(large + 1024), at(wide_total));
    beside_a_stream<<<1, 1>>>(sum);
    return cudaDeviceSynchronize();
}
CUDA
"$CUDA2CL" nvcc sums.cu -o sums
CUDA2CL_LOG=1 expect_status 0 ./sums
expect_text "6144000.5 -4095999.75 -0"
merged=$(sed -n 's/^cuda2cl: [a-z]* \([a-z_]*\) of .*merged sums.*/\1/p' out | xargs)
[ "$merged" = "blind zero large_crowd wide_crowd" ] || fail "sums were merged in: $merged"
expect_text "0 49152 49152 0, 98311 9, 32768 32769"
spread=$(sed -n 's/^cuda2cl: [a-z]* \([a-z_]*\) of .*spread sums.*/\1/p' out | xargs)
[ "$spread" = crowd ] || fail "sums were spread in: $spread"
