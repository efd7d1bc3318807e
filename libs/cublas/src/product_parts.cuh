// What the kernels for products share: finding a block's tile, and writing its results.
#pragma once

#include "../../common/src/numbers.cuh"
#include "product_kernels.h"

#define PRODUCT_PARAMETERS(T)                                                                      \
    ProductShape shape, const void *a, const void *b, const void *c, void *d,                      \
        Factor<T> alpha_factor, const void *alpha_at, Factor<T> beta_factor, const void *beta_at

namespace cuda2cl {

constexpr int RUN = 4; // neighbours in a column, which are stored together

template <class T, int N = RUN> struct alignas(N * sizeof(T) < 16 ? N * sizeof(T) : 16) Run {
    T x[N];
};

// In a large kernel, NVIDIA's compiler would move a struct by its elements. Wide moves are faster,
// but they need adjacent registers, and a kernel that has none to spare would spill.
template <bool IS_WIDE = true, class T>
__device__ inline void copy_run(Run<T> *to, const Run<T> *from) {
    using Wide = std::conditional_t<(sizeof(Run<T>) >= sizeof(uint4)), uint4, uint64_t>;
    using Piece = std::conditional_t<IS_WIDE, Wide, Run<T>>;
#pragma unroll
    for (size_t i = 0; i < sizeof *to / sizeof(Piece); i++)
        reinterpret_cast<Piece *>(to)[i] = reinterpret_cast<const Piece *>(from)[i];
}

template <class T, class Kernel>
static cudaError_t launch_product(Kernel kernel, Count blocks_each, int threads,
                                  size_t shared_bytes, const ProductLaunch *launch) {
    const Product &p = *launch->product;
    Count blocks = blocks_each * launch->shape.batches * launch->shape.splits;
    SUPPORT(blocks <= INT_MAX);
    if (shared_bytes)
        TRY(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                 int(shared_bytes)));
    return c2cl::launch_kernel(kernel, unsigned(blocks), threads, shared_bytes, launch->stream,
                               launch->shape, p.a.base, p.b.base, p.c.base, p.d.base,
                               FACTOR(T, p.alpha), FACTOR(T, p.beta));
}

inline bool has_lists(const ProductShape &s) {
    return s.a.is_listed || s.b.is_listed || s.c.is_listed || s.d.is_listed;
}

// Blocks that run together take a compact group of tiles, whose inputs they share in the cache.
template <int ROWS, int COLUMNS> struct TilePlace {
    Count top, left, first_term;
    int rows, columns, terms; // within the matrices
    unsigned batch, output;

    static Count count(const ProductShape &s) { return PIECES(s.m, ROWS) * PIECES(s.n, COLUMNS); }

    __device__ explicit TilePlace(const ProductShape &s) {
        constexpr unsigned GROUP = 16;
        unsigned down = PIECES(s.m, ROWS), across = PIECES(s.n, COLUMNS);
        unsigned tile = blockIdx.x % (down * across), within = tile % (GROUP * across);
        unsigned first = tile / (GROUP * across) * GROUP, height = min(down - first, GROUP);
        top = Count(first + within % height) * ROWS;
        left = Count(within / height) * COLUMNS;
        output = blockIdx.x / (down * across);
        batch = output / s.splits;
        first_term = output % s.splits * s.depth;
        rows = LESSER(s.m - top, ROWS);
        columns = LESSER(s.n - left, COLUMNS);
        terms = LESSER(s.k - first_term, s.depth);
        if (s.triangle == LOWER ? top + ROWS <= left : s.triangle == UPPER && left + COLUMNS <= top)
            rows = columns = terms = 0;
    }
};

template <class T>
__device__ inline void write_result(const ProductShape &s, const void *c, void *d, T alpha, T beta,
                                    Count row, Count column, unsigned output, T sum) {
    if (!is_inside(s.triangle, row, column))
        return;
    T value = alpha * sum;
    bool is_real = s.has_real_diagonal && row == column;
    if (!equals(beta, 0)) {
        T old = element<T>(c, s.c, row, column, output);
        value = plus_product(value, beta, is_real ? number<T>(real_part(old)) : old);
    }
    store(d, place(s.d, row, column, output), s.d.type,
          is_real ? number<T>(real_part(value)) : value);
}

BOTH_SIDES bool has_runs(const void *base, const View &view) {
    return view.row_step == 1 && !view.conjugates && size_t(base) % 16 == 0 &&
           (view.offset | view.column_step | view.batch_step) % RUN == 0;
}

// Whether write_run_as can serve a whole tile.
template <class T>
__device__ inline bool takes_runs(const ProductShape &s, const void *c, const void *d, T beta) {
    bool has_halves =
        std::is_same<T, float>::value && (s.d.type == CUDA_R_16F || s.d.type == CUDA_R_16BF);
    return (s.d.type == Traits<T>::type || has_halves) && has_runs(d, s.d) &&
           (equals(beta, 0) || (s.c.type == s.d.type && has_runs(c, s.c)));
}

template <int ROWS, int COLUMNS>
__device__ inline bool is_within_triangle(const ProductShape &s,
                                          const TilePlace<ROWS, COLUMNS> &tile) {
    return s.triangle == WHOLE ||
           (s.triangle == LOWER ? tile.top >= tile.left + COLUMNS : tile.left >= tile.top + ROWS);
}

template <class Stored, bool IS_WIDE = true, class T>
__device__ inline void write_run_as(const void *c, Count from, void *d, Count to, T alpha, T beta,
                                    const Run<T> &sums) {
    Run<Stored> run;
    bool adds = !equals(beta, 0);
    if (adds)
        copy_run<IS_WIDE>(
            &run, reinterpret_cast<const Run<Stored> *>(static_cast<const Stored *>(c) + from));
#pragma unroll
    for (int i = 0; i < RUN; i++)
        run.x[i] =
            Stored(adds ? plus_product(alpha * sums.x[i], beta, T(run.x[i])) : alpha * sums.x[i]);
    copy_run<IS_WIDE>(reinterpret_cast<Run<Stored> *>(static_cast<Stored *>(d) + to), &run);
}

} // namespace cuda2cl
