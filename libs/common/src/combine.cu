// Sums, copies and fills of matrices with any steps and types.
#include "numbers.cuh"

#include <cstdlib>

namespace cuda2cl {

constexpr int SIDE = 32, PASSES = SIDE * SIDE / THREADS;

struct Combination {
    Extent extent;
    View a, b, to;
    int triangle;
    int height; // of a block's tile, which has SIDE * SIDE elements
};

template <class T> __device__ inline T times(T factor, T value) {
    return equals(factor, 1) ? value : factor * value;
}

// A square tile of `a` goes through shared memory, so that it can be read along its rows.
template <class T, bool LISTS>
__global__ void combine(Combination c, Factor<T> alpha_factor, const void *alpha_at, const void *a,
                        Factor<T> beta_factor, const void *beta_at, const void *b, void *to) {
    __shared__ T turned[SIDE][SIDE + 1];
    unsigned height = c.height, width = SIDE * SIDE / height;
    unsigned down = PIECES(c.extent.rows, height), across = PIECES(c.extent.columns, width);
    Count top = Count(blockIdx.x % down) * height, left = Count(blockIdx.x / down % across) * width;
    Count batch = blockIdx.x / down / across;
    T alpha = alpha_factor.value(alpha_at), beta = beta_factor.value(beta_at);
    bool reads_a = !equals(alpha, 0), reads_b = !equals(beta, 0);
    bool turns = height == SIDE && c.a.column_step == 1;

    T values[PASSES];
#pragma unroll
    for (int pass = 0; pass < PASSES; pass++) {
        unsigned i = pass * THREADS + threadIdx.x, near = i & (height - 1), far = i / height;
        Count row = top + (turns ? far : near), column = left + (turns ? near : far);
        values[pass] = T{};
        if (reads_a && row < c.extent.rows && column < c.extent.columns &&
            is_inside(c.triangle, row, column))
            values[pass] = element<T>(base_of<LISTS>(a, c.a, batch), c.a, row, column, batch);
    }
#pragma unroll
    for (int pass = 0; pass < PASSES; pass++)
        turned[pass * THREADS / SIDE + threadIdx.x / SIDE][threadIdx.x % SIDE] = values[pass];
    __syncthreads();

#pragma unroll
    for (int pass = 0; pass < PASSES; pass++) {
        unsigned i = pass * THREADS + threadIdx.x, near = i & (height - 1), far = i / height;
        Count row = top + near, column = left + far;
        if (row >= c.extent.rows || column >= c.extent.columns ||
            !is_inside(c.triangle, row, column))
            continue;
        T sum = reads_a ? times(alpha, turns ? turned[near][far] : values[pass]) : T{};
        if (reads_b)
            sum = sum +
                  times(beta, element<T>(base_of<LISTS>(b, c.b, batch), c.b, row, column, batch));
        store(base_of<LISTS>(to, c.to, batch), place(c.to, row, column, batch), c.to.type, sum);
    }
}

template <class T>
static cudaError_t combine_in(Combination c, Scalar alpha, const void *a, Scalar beta,
                              const void *b, void *to, cudaStream_t stream) {
    Count blocks = PIECES(c.extent.rows, c.height) *
                   PIECES(c.extent.columns, SIDE * SIDE / c.height) * c.extent.batches;
    bool lists = c.a.is_listed || c.b.is_listed || c.to.is_listed;
    return launch_blocks(lists ? combine<T, true> : combine<T, false>, blocks, THREADS, stream, c,
                         FACTOR(T, alpha), a, FACTOR(T, beta), b, to);
}

template <class T, bool LISTS>
__global__ void fill(Extent extent, int triangle, Real<T> diagonal, Real<T> others, void *to,
                     View view) {
    Count i = thread_index(), row = i % extent.rows, column = i / extent.rows % extent.columns;
    Count batch = i / extent.rows / extent.columns;
    if (batch < extent.batches && is_inside(triangle, row, column))
        store(base_of<LISTS>(to, view, batch), place(view, row, column, batch), view.type,
              number<T>(row == column ? diagonal : others));
}

template <class T>
static cudaError_t fill_in(Extent extent, Triangle triangle, double diagonal, double others,
                           Matrix to, cudaStream_t stream) {
    return launch_each(to.view.is_listed ? fill<T, true> : fill<T, false>,
                       extent.rows * extent.columns * extent.batches, stream, extent, triangle,
                       diagonal, others, to.base, to.view);
}

} // namespace cuda2cl

cudaError_t c2cl_combine(Extent extent, Triangle triangle, Scalar alpha, Matrix a, Scalar beta,
                         Matrix b, Matrix to, cudaStream_t stream) {
    using namespace cuda2cl;
    if (extent.columns > 1 &&
        (extent.rows == 1 || llabs(to.view.row_step) > llabs(to.view.column_step)))
        return c2cl_combine({extent.columns, extent.rows, extent.batches}, c2cl_opposite(triangle),
                            alpha, c2cl_transposed(a), beta, c2cl_transposed(b),
                            c2cl_transposed(to), stream);
    if (b.view.column_step == 1 && a.view.column_step != 1) {
        std::swap(a, b);
        std::swap(alpha, beta);
    }
    int height = SIDE;
    while (SIDE * SIDE / height / 2 >= GREATER(extent.columns, 1))
        height *= 2;
    Combination c = {extent, a.view, b.view, to.view, triangle, height};
    // Floats would round large integers.
    auto is_integer = [](const Matrix &m) { return !m.base || m.view.type == CUDA_R_32I; };
    if (to.view.type == CUDA_R_32I && is_integer(a) && is_integer(b) && !alpha.on_device &&
        !beta.on_device && alpha.real == trunc(alpha.real) && beta.real == trunc(beta.real))
        return combine_in<int>(c, alpha, a.base, beta, b.base, to.base, stream);
    return IN_TYPE(to.view.type, combine_in, c, alpha, a.base, beta, b.base, to.base, stream);
}

cudaError_t c2cl_copy_matrix(Extent extent, Matrix from, Matrix to, cudaStream_t stream) {
    return c2cl_combine(extent, WHOLE, c2cl_constant(1), from, c2cl_constant(0), Matrix{}, to,
                        stream);
}

cudaError_t c2cl_scale_matrix(Extent extent, Scalar factor, Matrix matrix, cudaStream_t stream) {
    if (c2cl_is_known(factor, 1))
        return cudaSuccess;
    return c2cl_combine(extent, WHOLE, factor, matrix, c2cl_constant(0), Matrix{}, matrix, stream);
}

cudaError_t c2cl_fill_matrix(Extent extent, Triangle triangle, double diagonal, double others,
                             Matrix to, cudaStream_t stream) {
    return IN_TYPE(to.view.type, cuda2cl::fill_in, extent, triangle, diagonal, others, to, stream);
}
