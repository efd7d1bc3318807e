// The instances of a template capture different things in one lambda: a variable is a constant in
// some of them.
#include <cstdio>

template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
#define FOR_ALL(i, ...) each<<<1, 1>>>([=] __host__ __device__(int i) { __VA_ARGS__; })

template <int Rows, int Columns> void area(int *out, int given_rows, int given_columns) {
    const int rows = Rows ? Rows : given_rows;
    const short columns = Columns ? Columns : given_columns;
    double scale = 10;
    each<<<1, 1>>>([=] __device__(int i) { out[i] = columns * scale + rows; });
    FOR_ALL(i, out[i] += rows * 1000 + columns * 100);
}

// The device side of this instantiates what the host side does not.
#ifdef __CUDA_ARCH__
constexpr int LARGEST = 14;
#else
constexpr int LARGEST = 24;
#endif
void (*fallback)(int *, int, int) = area<LARGEST, 0>;

int main() {
    int *out, found[4];
    cudaMalloc(&out, sizeof found);
    area<1, 2>(out, 0, 0);
    area<0, 4>(out + 1, 3, 0);
    area<5, 0>(out + 2, 0, 6);
    area<0, 0>(out + 3, 7, 8);
    cudaMemcpy(found, out, sizeof found, cudaMemcpyDeviceToHost);
    for (int value : found)
        printf("%d\n", value);
}
