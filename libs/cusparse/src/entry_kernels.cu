// Work on the entries of a matrix in any format.
#include "patterns.cuh"

namespace cuda2cl {

template <class T> __device__ inline void add_atomically(T *to, T value) {
    if constexpr (Traits<T>::is_complex) {
        atomicAdd(&to->x, value.x);
        atomicAdd(&to->y, value.y);
    } else {
        atomicAdd(to, value);
    }
}

constexpr int NEIGHBOURS = 4; // entries of one thread, which mostly share their row

template <class T>
__global__ void scatter_products(SPARSE_PARAMETERS(a), const void *values, Count columns,
                                 const void *b, View b_view, T *sums, View view) {
    Count first = thread_index() / columns * NEIGHBOURS, column = thread_index() % columns,
          row = -1;
    T sum = {};
    for (Count entry = first; entry < LESSER(first + NEIGHBOURS, a.entries); entry++) {
        Position at = position_of(SPARSE(a), entry);
        if (!at.exists)
            continue;
        if (at.row != row && row >= 0)
            add_atomically(sums + place(view, row, column), sum);
        sum = plus_product(at.row == row ? sum : T{}, value_at<T>(a, values, entry),
                           element<T>(b, b_view, at.column, column));
        row = at.row;
    }
    if (row >= 0)
        add_atomically(sums + place(view, row, column), sum);
}

// For the formats with blocks or slices, whose rows have about one length.
template <class T>
__global__ void gather_products(SPARSE_PARAMETERS(a), const void *values, Count columns,
                                const void *b, View b_view, T *sums, View view) {
    Count row = thread_index() % a.rows, column = thread_index() / a.rows;
    if (column >= columns)
        return;
    Count group = row / a.height, within = row % a.height, each = a.stored_columns / a.width;
    Count first = a.format == BLOCKED_ELL ? group * each : offset_at(a, a_offsets, group);
    Count last = a.format == BLOCKED_ELL ? first + each : offset_at(a, a_offsets, group + 1);
    T sum = {};
    bool is_sliced = a.format == SLICED_ELL;
    for (Count item = first + (is_sliced ? within : 0); item < last;
         item += is_sliced ? a.height : 1) {
        Count index = index_at(a, a_indices, item);
        for (Count k = 0; k < a.width && index >= 0 && index * a.width + k < a.columns; k++) {
            Count entry =
                is_sliced ? item
                : a.format == BLOCKED_ELL
                    ? row * a.stored_columns + (item - first) * a.width + k
                    : item * a.height * a.width +
                          (a.has_blocks_by_rows ? within * a.width + k : k * a.height + within);
            sum = plus_product(sum, value_at<T>(a, values, entry),
                               element<T>(b, b_view, index * a.width + k, column));
        }
    }
    sums[place(view, row, column)] = sum;
}

template <class T>
static cudaError_t entries_in(Sparse a, Count columns, Matrix b, Matrix sums, cudaStream_t stream) {
    const Pattern &p = a.pattern;
    bool gathers = p.format >= BSR && !p.is_transposed;
    if (!gathers)
        TRY(c2cl_fill_matrix({p.is_transposed ? p.columns : p.rows, columns, 1}, WHOLE, 0, 0, sums,
                             stream));
    return launch_each(gathers ? gather_products<T> : scatter_products<T>,
                       (gathers ? p.rows : PIECES(p.entries, NEIGHBOURS)) * columns, stream,
                       SPARSE_ARGUMENTS(a), a.values, columns, b.base, b.view, (T *)sums.base,
                       sums.view);
}

template <class T>
__global__ void sample_product(Count k, Factor<T> alpha, const void *alpha_at, const void *a,
                               View a_view, const void *b, View b_view, Factor<T> beta_factor,
                               const void *beta_at, SPARSE_PARAMETERS(c), void *values) {
    Count entry = thread_index();
    Position at = entry < c.entries ? position_of(SPARSE(c), entry) : Position{};
    if (!at.exists)
        return;
    T sum = {}, beta = beta_factor.value(beta_at);
#pragma unroll 4
    for (Count i = 0; i < k; i++)
        sum = plus_product(sum, element<T>(a, a_view, at.row, i),
                           element<T>(b, b_view, i, at.column));
    sum = alpha.value(alpha_at) * sum;
    store(values, entry, c.type,
          equals(beta, 0) ? sum : plus_product(sum, beta, value_at<T>(c, values, entry)));
}

template <class T>
static cudaError_t sample_in(Count k, Scalar alpha, Matrix a, Matrix b, Scalar beta, Sparse c,
                             cudaStream_t stream) {
    return launch_each(sample_product<T>, c.pattern.entries, stream, k, FACTOR(T, alpha), a.base,
                       a.view, b.base, b.view, FACTOR(T, beta), SPARSE_ARGUMENTS(c), c.values);
}

template <class T>
__global__ void exchange_entries(int exchange, Factor<T> p_factor, const void *p_at,
                                 Factor<T> sine_factor, const void *sine_at, SPARSE_PARAMETERS(a),
                                 void *values, void *dense, View view) {
    Count entry = thread_index();
    if (entry >= a.entries)
        return;
    Position at = position_of(SPARSE(a), entry);
    Count there = place(view, at.row, at.column);
    T p = p_factor.value(p_at), sine = sine_factor.value(sine_at);
    T x = exchange == GATHER ? T{} : load<T>(values, entry, a.type);
    T y = exchange == SCATTER || !at.exists ? T{} : load<T>(dense, there, view.type);
    if (exchange == GATHER || exchange == ROTATE)
        store(values, entry, a.type, exchange == GATHER ? y : p * x + sine * y);
    if (exchange != GATHER && at.exists)
        store(dense, there, view.type,
              exchange == SCATTER  ? x
              : exchange == ROTATE ? p * y - sine * x
                                   : plus_product(y, p, x));
}

template <class T>
static cudaError_t exchange_in(Exchange exchange, Scalar p, Scalar sine, Sparse a, Matrix dense,
                               cudaStream_t stream) {
    return launch_each(exchange_entries<T>, a.pattern.entries, stream, exchange, FACTOR(T, p),
                       FACTOR(T, sine), SPARSE_ARGUMENTS(a), a.values, dense.base, dense.view);
}

} // namespace cuda2cl

cudaError_t c2cl_multiply_entries(Sparse a, Count columns, Matrix b, Matrix sums,
                                  cudaStream_t stream) {
    return IN_TYPE(sums.view.type, cuda2cl::entries_in, a, columns, b, sums, stream);
}

cudaError_t c2cl_sample_product(Count k, Scalar alpha, Matrix a, Matrix b, Scalar beta, Sparse c,
                                cudaStream_t stream) {
    return IN_TYPE(c.pattern.type, cuda2cl::sample_in, k, alpha, a, b, beta, c, stream);
}

cudaError_t c2cl_exchange(Exchange exchange, Scalar p, Scalar sine, Sparse a, Matrix dense,
                          cudaStream_t stream) {
    if (a.pattern.type == CUDA_R_32I)
        return cuda2cl::exchange_in<int>(exchange, p, sine, a, dense, stream);
    return IN_TYPE(a.pattern.type, cuda2cl::exchange_in, exchange, p, sine, a, dense, stream);
}
