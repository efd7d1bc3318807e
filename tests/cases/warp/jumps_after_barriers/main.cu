// Some threads jump away after a barrier that stands under a condition of the whole block.
#include <cstdio>

#define T int(threadIdx.x)

__global__ void returns(int *out, int n) {
    if (n > 1) {
        __syncthreads();
        if (T % 3 == 0) return;
        out[T] = T;
    }
}

__global__ void continues(int *out, int n) {
    for (int i = 0; i < n; i++) {
        if (out[64 + i] < 0) {
            int other = __shfl_xor_sync(~0u, T, 1);
            if (T % 3 == 0) continue;
            out[T] = other;
        }
        out[T] += i;
    }
}

__device__ int nested(int n) {
    if (n > 0) {
        if (n > 1) {
            __syncthreads();
            if (T % 3 == 0) return 7;
        }
        if (T % 3 == 1) return 8;
    }
    return T;
}
__global__ void from_two_arms(int *out, int n) { out[T] = nested(n); }

__device__ int either(int n) {
    if (n > 1) {
        __syncthreads();
        if (T % 3 == 0) return 7;
        return T;
    }
    return 5;
}
__global__ void all_return(int *out, int n) { out[T] = either(n); }

__device__ void guarded(int *out, int n) {
    if (n == 0) return;
    __syncthreads();
    if (T % 3 == 0) return;
    out[T] = T;
}
__global__ void after_early_return(int *out, int n) {
    guarded(out, n);
    out[T] += 10;
}

__global__ void kernel_with_early_return(int *out, int n) {
    if (n == 0) return;
    __syncthreads();
    if (T % 3 == 0) return;
    out[T] = T;
}

__global__ void from_a_case(int *out, int n) {
    switch (n) {
    case 3:
        __syncthreads();
        if (T % 3 == 0) return;
        out[T] = T;
        break;
    case 4:
        out[T] = 0;
    }
    out[T] += 10;
}

__global__ void by_goto(int *out, int n) {
    if (n > 1) {
        __syncthreads();
        if (T % 3 == 0) goto done;
        out[T] = T;
    }
    out[T] += 10;
done:
    out[T] += 100;
}

int main() {
    int *out, got[6];
    cudaMalloc(&out, 128 * sizeof *out);
#define RUN(kernel)                                                                                \
    cudaMemset(out, 255, 128 * sizeof *out);                                                       \
    kernel<<<1, 64>>>(out, 3);                                                                     \
    cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);                                      \
    printf(#kernel " %d %d %d %d %d %d\n", got[0], got[1], got[2], got[3], got[4], got[5])
    RUN(returns);
    RUN(continues);
    RUN(from_two_arms);
    RUN(all_return);
    RUN(after_early_return);
    RUN(kernel_with_early_return);
    RUN(from_a_case);
    RUN(by_goto);
}
