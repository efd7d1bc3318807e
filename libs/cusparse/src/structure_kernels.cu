// The steps that find or change a matrix's pattern. Most go through sorted keys.
#include "patterns.cuh"

namespace cuda2cl {

__global__ void keys_of(SPARSE_PARAMETERS(a), Key *keys) {
    if (thread_index() >= a.entries)
        return;
    Position at = position_of(SPARSE(a), thread_index());
    keys[thread_index()] =
        at.exists ? at.row * (a.is_transposed ? a.rows : a.columns) + at.column : ~Key(0);
}

__global__ void write_keys(const Key *keys, Pattern to, void *offsets, void *indices) {
    Count i = thread_index();
    if (i < to.entries && indices)
        set_whole(indices, to.has_wide_indices, i, keys[i] % to.columns + to.base);
    if (offsets && to.format == COO && i < to.entries)
        set_whole(offsets, to.has_wide_offsets, i, keys[i] / to.columns + to.base);
    if (offsets && to.format == CSR && i <= to.rows)
        set_whole(offsets, to.has_wide_offsets, i, first_where(to.entries, [=](Count k) {
                                                       return keys[k] >= Key(i) * to.columns;
                                                   }) + to.base);
}

__global__ void write_offsets(const Count *starts, Pattern to, void *offsets) {
    if (thread_index() <= to.rows)
        set_whole(offsets, to.has_wide_offsets, thread_index(), starts[thread_index()] + to.base);
}

__global__ void count_up(int *places, Count count) {
    if (thread_index() < count)
        places[thread_index()] = thread_index();
}

template <class Word>
__global__ void permute(const Word *from, const int *places, Word *to, Count count, int words) {
    Count i = thread_index();
    if (i < count * words)
        to[i] = from[Count(places[i / words]) * words + i % words];
}

template <class T>
__global__ void scan_dense(Extent extent, const void *a, View view, int *counts,
                           const Count *starts, Key *keys) {
    Count row = thread_index(), count = 0;
    if (row >= extent.rows)
        return;
    for (Count column = 0; column < extent.columns; column++) {
        if (equals(element<T>(a, view, row, column), 0))
            continue;
        if (starts)
            keys[starts[row] + count] = row * extent.columns + column;
        count++;
    }
    if (!starts)
        counts[row] = count;
}

template <class T>
static cudaError_t scan_in(Extent extent, Matrix a, int *counts, const Count *starts, Key *keys,
                           cudaStream_t stream) {
    return launch_blocks(scan_dense<T>, PIECES(extent.rows, 32), 32, stream, extent, a.base, a.view,
                         counts, starts, keys);
}

__global__ void list_terms(SPARSE_PARAMETERS(a), SPARSE_PARAMETERS(b), int *counts,
                           const Count *starts, Key *keys, int2 *factors) {
    Count entry = thread_index();
    if (entry >= a.entries)
        return;
    Position at = position_of(SPARSE(a), entry);
    Count first = offset_at(b, b_offsets, at.column),
          count = offset_at(b, b_offsets, at.column + 1) - first;
    if (!starts)
        counts[entry] = count;
    for (Count i = 0; starts && i < count; i++) {
        keys[starts[entry] + i] = at.row * b.columns + index_at(b, b_indices, first + i);
        factors[starts[entry] + i] = make_int2(entry, first + i);
    }
}

__global__ void group_keys(const Key *keys, Count count, int *marks, const Count *ranks,
                           Key *distinct, int *firsts) {
    Count i = thread_index();
    if (i < count && !ranks)
        marks[i] = i == 0 || keys[i] != keys[i - 1];
    if (i < count && ranks && marks[i])
        distinct[ranks[i]] = keys[i];
    if (ranks && (i == count || (i < count && marks[i])))
        firsts[ranks[i]] = i;
}

template <class T>
__global__ void sum_terms(Count count, const int *firsts, const int2 *factors, int type,
                          Factor<T> alpha, const void *alpha_at, const void *a, const void *b,
                          Factor<T> beta_factor, const void *beta_at, void *c) {
    Count entry = thread_index();
    if (entry >= count)
        return;
    T sum = {}, beta = beta_factor.value(beta_at);
    for (int i = firsts[entry]; i < firsts[entry + 1]; i++)
        sum = plus_product(sum, load<T>(a, factors[i].x, type), load<T>(b, factors[i].y, type));
    sum = alpha.value(alpha_at) * sum;
    store(c, entry, type, equals(beta, 0) ? sum : plus_product(sum, beta, load<T>(c, entry, type)));
}

template <class T>
static cudaError_t terms_in(const int *firsts, const int2 *factors, Scalar alpha, Sparse a,
                            Sparse b, Scalar beta, Sparse c, cudaStream_t stream) {
    return launch_each(sum_terms<T>, c.pattern.entries, stream, c.pattern.entries, firsts, factors,
                       c.pattern.type, FACTOR(T, alpha), a.values, b.values, FACTOR(T, beta),
                       c.values);
}

template <class T>
__global__ void merge_rows(Factor<T> alpha, const void *alpha_at, SPARSE_PARAMETERS(a),
                           const T *a_values, Factor<T> beta, const void *beta_at,
                           SPARSE_PARAMETERS(b), const T *b_values, Pattern c,
                           const void *c_offsets, int *c_indices, T *c_values, int *counts) {
    Count row = thread_index();
    if (row >= c.rows)
        return;
    Count i = offset_at(a, a_offsets, row), a_end = offset_at(a, a_offsets, row + 1);
    Count j = offset_at(b, b_offsets, row), b_end = offset_at(b, b_offsets, row + 1);
    Count next = counts ? 0 : offset_at(c, c_offsets, row);
    for (; i < a_end || j < b_end; next++) {
        Count in_a = i < a_end ? index_at(a, a_indices, i) : c.columns;
        Count in_b = j < b_end ? index_at(b, b_indices, j) : c.columns;
        if (!counts) {
            c_indices[next] = LESSER(in_a, in_b) + c.base;
            c_values[next] = (in_a <= in_b ? alpha.value(alpha_at) * a_values[i] : T{}) +
                             (in_b <= in_a ? beta.value(beta_at) * b_values[j] : T{});
        }
        i += in_a <= in_b;
        j += in_b <= in_a;
    }
    if (counts)
        counts[row] = next;
}

template <class T>
static cudaError_t merge_in(Scalar alpha, Sparse a, Scalar beta, Sparse b, Sparse c, int *counts,
                            cudaStream_t stream) {
    return launch_each(merge_rows<T>, c.pattern.rows, stream, FACTOR(T, alpha), SPARSE_ARGUMENTS(a),
                       (const T *)a.values, FACTOR(T, beta), SPARSE_ARGUMENTS(b),
                       (const T *)b.values, c.pattern, c.offsets, (int *)c.indices, (T *)c.values,
                       counts);
}

} // namespace cuda2cl

using cuda2cl::launch_each;

cudaError_t c2cl_keys_of(Sparse a, Key *keys, cudaStream_t stream) {
    return launch_each(cuda2cl::keys_of, a.pattern.entries, stream, SPARSE_ARGUMENTS(a), keys);
}

cudaError_t c2cl_write_keys(const Key *keys, Sparse to, cudaStream_t stream) {
    Count rows = to.pattern.format == CSR ? to.pattern.rows + 1 : 0;
    return launch_each(cuda2cl::write_keys, GREATER(to.pattern.entries, rows), stream, keys,
                       SPARSE_ARGUMENTS(to));
}

cudaError_t c2cl_write_offsets(const Count *starts, Sparse to, cudaStream_t stream) {
    return launch_each(cuda2cl::write_offsets, to.pattern.rows + 1, stream, starts, to.pattern,
                       to.offsets);
}

cudaError_t c2cl_count_up(int *places, Count count, cudaStream_t stream) {
    return launch_each(cuda2cl::count_up, count, stream, places, count);
}

cudaError_t c2cl_permute(const void *from, const int *places, void *to, Count count, size_t size,
                         cudaStream_t stream) {
    if (size % 4)
        return launch_each(cuda2cl::permute<char>, count * size, stream, (const char *)from, places,
                           (char *)to, count, int(size));
    return launch_each(cuda2cl::permute<int>, count * size / 4, stream, (const int *)from, places,
                       (int *)to, count, int(size / 4));
}

cudaError_t c2cl_scan_dense(Extent extent, Matrix a, int *counts, const Count *starts, Key *keys,
                            cudaStream_t stream) {
    return IN_TYPE(a.view.type, cuda2cl::scan_in, extent, a, counts, starts, keys, stream);
}

cudaError_t c2cl_list_terms(Sparse a, Sparse b, int *counts, const Count *starts, Key *keys,
                            int2 *factors, cudaStream_t stream) {
    return launch_each(cuda2cl::list_terms, a.pattern.entries, stream, SPARSE_ARGUMENTS(a),
                       SPARSE_ARGUMENTS(b), counts, starts, keys, factors);
}

cudaError_t c2cl_group_keys(const Key *keys, Count count, int *marks, const Count *ranks,
                            Key *distinct, int *firsts, cudaStream_t stream) {
    return launch_each(cuda2cl::group_keys, count + 1, stream, keys, count, marks, ranks, distinct,
                       firsts);
}

cudaError_t c2cl_sum_terms(const int *firsts, const int2 *factors, Scalar alpha, Sparse a, Sparse b,
                           Scalar beta, Sparse c, cudaStream_t stream) {
    return IN_TYPE(c.pattern.type, cuda2cl::terms_in, firsts, factors, alpha, a, b, beta, c,
                   stream);
}

cudaError_t c2cl_merge_rows(Scalar alpha, Sparse a, Scalar beta, Sparse b, Sparse c, int *counts,
                            cudaStream_t stream) {
    return IN_TYPE(c.pattern.type, cuda2cl::merge_in, alpha, a, beta, b, c, counts, stream);
}
