// Each kernel's only double is a constant, whose value a device without doubles must still get.
#include <cstdio>
#include <initializer_list>

#define DIFFERENCE (16777217.0 - 16777216.0)
#define THIRD ((long long)(1e10 / 3))
constexpr float narrowed = 16777219.0 - 16777216.0;

__global__ void literal(long long *n) { *n = 123456789012.0; }
__global__ void negated(long long *n) { *n = (int)-16777217.0; }
__global__ void tiny(long long *n) { *n = (bool)1e-300; }
__global__ void macro(long long *n) {
    float x = DIFFERENCE;
    *n = x;
}
__global__ void integer_macro(long long *n) { *n = THIRD; }
__global__ void named(long long *n) { *n = narrowed; }
__global__ void table(long long *n) {
    static const float steps[] = {16777217.0 - 16777216.0, 16777219.0 - 16777216.0};
    *n = steps[threadIdx.x + 1];
}

int main() {
    long long *n, got;
    cudaMalloc(&n, sizeof *n);
    for (auto kernel : {literal, negated, tiny, macro, integer_macro, named, table}) {
        kernel<<<1, 1>>>(n);
        cudaMemcpy(&got, n, sizeof got, cudaMemcpyDeviceToHost);
        printf("%lld\n", got);
    }
    return cudaFree(n);
}
