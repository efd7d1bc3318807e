// CLBlast's routines for a device that computes its doubles in software. A thread makes one
// element.
#include "../../common/src/numbers.cuh"
#include "calls.h"

#include <cublas_api.h>

namespace cuda2cl {

// How the stored elements make up a matrix.
struct Structure {
    View view;
    Count order, lower_bands, upper_bands; // the bands that are stored
    int routine, operation, has_unit_diagonal;
};

__device__ inline Count packed_place(bool is_upper, Count order, Count row, Count column) {
    return row + (is_upper ? column * (column + 1) : column * (2 * order - column - 1)) / 2;
}

template <class T>
__device__ T stored_element(const T *a, const Structure &s, Count row, Count column) {
    if (s.routine == HPMV || s.routine == TPMV)
        return a[place(s.view, packed_place(s.upper_bands > 0, s.order, row, column), 0)];
    bool is_banded = s.routine == GBMV || s.routine == HBMV || s.routine == TBMV;
    return a[place(s.view, is_banded ? s.upper_bands + row - column : row, column)];
}

// `is_hermitian`: the other triangle mirrors the stored one, with conjugates.
template <class T>
__global__ void multiply_structured(Structure s, int mirrors, int is_hermitian, int is_on_right,
                                    Extent extent, Count terms, T alpha, const T *a, const T *b,
                                    View b_view, T beta, T *c, View c_view) {
    Count row = thread_index() % extent.rows, column = thread_index() / extent.rows;
    if (column >= extent.columns)
        return;
    Count own = is_on_right ? column : row, width = max(s.lower_bands, s.upper_bands);
    bool turns = is_on_right != (s.operation != CUBLAS_OP_N);
    T sum = number<T>(0);
    for (Count k = max(own - width, Count(0)); k < min(own + width + 1, terms); k++) {
        Count i = turns ? k : own, j = turns ? own : k;
        bool is_stored = i - j <= s.lower_bands && j - i <= s.upper_bands;
        if (!is_stored && !mirrors)
            continue;
        T factor = i == j && s.has_unit_diagonal
                       ? number<T>(1)
                       : stored_element(a, s, is_stored ? i : j, is_stored ? j : i);
        factor = is_hermitian && i == j
                     ? number<T>(real_part(factor))
                     : conjugate(factor, is_stored ? s.operation == CUBLAS_OP_C : is_hermitian);
        sum = plus_product(sum, factor,
                           b[is_on_right ? place(b_view, row, k) : place(b_view, k, column)]);
    }
    T &result = c[place(c_view, row, column)];
    result = equals(beta, 0) ? alpha * sum : plus_product(alpha * sum, beta, result);
}

// Without `y`, it adds alpha * x * x'.
template <class T>
__global__ void update_packed(Count order, int is_upper, T alpha, const T *x, View x_view,
                              const T *y, View y_view, T *packed) {
    Count row = thread_index() % order, column = thread_index() / order;
    if (column >= order || !is_inside(is_upper ? UPPER : LOWER, row, column))
        return;
    T &result = packed[packed_place(is_upper, order, row, column)];
    T across = y ? y[place(y_view, column, 0)] : x[place(x_view, column, 0)];
    T sum = plus_product(result, alpha * x[place(x_view, row, 0)], conjugate(across));
    if (y)
        sum = plus_product(sum, y[place(y_view, row, 0)],
                           conjugate(alpha * x[place(x_view, column, 0)]));
    result = row == column ? number<T>(real_part(sum)) : sum;
}

static Structure structure_of(const Call &call) {
    Count order = call.routine >= SYMM && call.side == CUBLAS_SIDE_LEFT ? call.m : call.n;
    Count bands = call.routine == HBMV || call.routine == TBMV ? call.k : order;
    bool is_upper = call.uplo == CUBLAS_FILL_MODE_UPPER, is_general = call.routine == GBMV;
    return {call.a.matrix.view,
            order,
            is_general ? call.lower_bands
            : is_upper ? 0
                       : bands,
            is_general ? call.upper_bands
            : is_upper ? bands
                       : 0,
            call.routine,
            call.trans,
            call.diag == CUBLAS_DIAG_UNIT};
}

template <class T> static cudaError_t compute_in(const Call &call, cudaStream_t stream) {
    T alpha = number<T>(call.alpha.real, call.alpha.imaginary),
      beta = number<T>(call.beta.real, call.beta.imaginary);
    const Matrix &a = call.a.matrix, &c = call.result.matrix;
    Operand b = call.b;
    Routine routine = call.routine;
    if (routine == HPR || routine == HPR2)
        return launch_each(update_packed<T>, call.n * call.n, stream, call.n,
                           call.uplo == CUBLAS_FILL_MODE_UPPER, alpha, (const T *)a.base, a.view,
                           routine == HPR2 ? (const T *)b.matrix.base : nullptr, b.matrix.view,
                           (T *)c.base);
    SCRATCH(scratch, stream);
    Extent extent = {call.result.rows, call.result.columns, 1};
    bool is_triangular = routine == TRMV || routine == TBMV || routine == TPMV || routine == TRMM;
    if (is_triangular) { // these work in place
        b = call.result;
        beta = number<T>(0);
        TRY(c2cl_take_matrix(&scratch, cudaDataType(c.view.type), extent, &b.matrix));
        TRY(c2cl_copy_matrix(extent, c, b.matrix, stream));
    }
    bool mirrors = !is_triangular && routine != GBMV,
         is_on_right = routine >= SYMM && call.side == CUBLAS_SIDE_RIGHT;
    return launch_each(multiply_structured<T>, extent.rows * extent.columns, stream,
                       structure_of(call), mirrors, mirrors && routine != SYMM, is_on_right, extent,
                       is_on_right ? b.columns : b.rows, alpha, (const T *)a.base,
                       (const T *)b.matrix.base, b.matrix.view, beta, (T *)c.base, c.view);
}

} // namespace cuda2cl

cudaError_t c2cl_compute_plainly(const Call *call, cudaStream_t stream) {
    return call->result.matrix.view.type == CUDA_R_64F
               ? cuda2cl::compute_in<double>(*call, stream)
               : cuda2cl::compute_in<cuda2cl::Complex<double>>(*call, stream);
}
