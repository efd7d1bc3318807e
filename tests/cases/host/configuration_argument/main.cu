// A macro supplies the kernel, and gets the rest of the launch as an argument.
#include <cstdio>
#include <initializer_list>

template <class T> __global__ void fill(int first, T *values) {
    values[blockIdx.x * blockDim.x + threadIdx.x] = first + sizeof(T) * blockIdx.x;
}

#define FOR_WIDTH(kernel, ...)                                                                     \
    if (is_wide) {                                                                                 \
        using T = long long;                                                                       \
        kernel<T> __VA_ARGS__;                                                                     \
    } else {                                                                                       \
        using T = int;                                                                             \
        kernel<T> __VA_ARGS__;                                                                     \
    }

int main() {
    void *values;
    cudaMalloc(&values, 64);
    for (bool is_wide : {false, true}) {
        FOR_WIDTH(fill, <<<2, 3>>>(
            is_wide ? 20 : 5 + 5, static_cast<T *>(values)));
        int last;
        cudaMemcpy(&last, static_cast<char *>(values) + (is_wide ? 40 : 20), sizeof last, cudaMemcpyDeviceToHost);
        printf("%d at line %d: %s\n", last, __LINE__, cudaGetErrorName(cudaGetLastError()));
    }
}
