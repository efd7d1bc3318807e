// QR and least squares. LAPACK factors a panel of columns into reflectors, whose product is
// I - V * T * V', and the device applies that to the rest.
#include "solver.h"

// NOLINTBEGIN(misc-unused-parameters): the API fixes the parameters.

enum { PANEL = 32 };

static Array tau_array(const void *tau, cudaDataType type, Count first, Count count, unsigned use) {
    return (Array){c2cl_block(c2cl_vector(tau, type, 0, 1), first, 0), count, 1, use};
}

// The arrays are the panel, tau, and T. With a letter, the panel is factored first.
static int panel_numerics(const Job *job, void *const x[], Count batch) {
    if (job->letters[0]) {
        // This form lets a NaN through.
        _Alignas(16) char work[PANEL * sizeof(cuDoubleComplex)];
        LAPACK_CALL(geqr2_work, geqr2_work, job->m, job->n, x[0], job->m, x[1], (void *)work);
    }
    return LAPACK_CALL(larft_work, larft_work, 'F', 'C', job->m, job->n, x[0], job->m, x[1], x[2],
                       job->n);
}

typedef struct {
    Count m, k; // Q has m rows, and k reflectors
    Matrix a;
    const void *tau;
    bool factors;    // the reflectors are still to be found, and then apply to the rest of a too
    bool is_adjoint; // Q' is applied, and not Q
    bool conjugates; // the conjugate of that is applied
    Count a_columns, c_columns;
    Matrix c;
} Reflection;

static cudaError_t multiply(Count m, Count n, Count k, double alpha, Matrix a, Matrix b,
                            double beta, Matrix c, cudaStream_t stream) {
    return c2cl_multiply(
        c2cl_product((Extent){m, n, 1}, k, c2cl_constant(alpha), a, b, c2cl_constant(beta), c),
        stream);
}

static cudaError_t reflect(Count rows, Count width, Matrix v, Matrix t, Count columns, Matrix c,
                           cudaStream_t stream) {
    SCRATCH(scratch, stream);
    Matrix sums, scaled;
    TRY(c2cl_take_matrix(&scratch, c.view.type, (Extent){width, columns, 1}, &sums));
    TRY(c2cl_take_matrix(&scratch, c.view.type, (Extent){width, columns, 1}, &scaled));
    TRY(multiply(width, columns, rows, 1, c2cl_adjoint(v), c, 0, sums, stream));
    TRY(multiply(width, columns, width, 1, t, sums, 0, scaled, stream));
    return multiply(rows, columns, width, -1, v, scaled, 1, c, stream);
}

static cudaError_t run_reflection(cudaStream_t stream, const void *data) {
    const Reflection *r = data;
    cudaDataType type = r->a.view.type;
    SCRATCH(scratch, stream);
    Matrix v, t;
    TRY(c2cl_take_matrix(&scratch, type, (Extent){r->m, PANEL, 1}, &v));
    TRY(c2cl_take_matrix(&scratch, type, (Extent){PANEL, PANEL, 1}, &t));
    for (Count i = 0, panels = PIECES(r->k, PANEL); i < panels; i++) {
        Count first = (r->is_adjoint ? i : panels - 1 - i) * PANEL;
        Count rows = r->m - first, width = LESSER(PANEL, r->k - first);
        Matrix panel = c2cl_block(r->a, first, first);
        Job job = {panel_numerics,
                   type,
                   (int)rows,
                   (int)width,
                   .letters = {r->factors},
                   .batches = 1,
                   .arrays = {{panel, rows, width, READ | (r->factors ? WRITTEN : 0)},
                              tau_array(r->tau, type, first, width, r->factors ? WRITTEN : READ),
                              {t, width, width, WRITTEN}}};
        TRY(c2cl_do_job(&job, stream));
        TRY(c2cl_copy_matrix((Extent){rows, width, 1}, panel, v, stream));
        TRY(c2cl_fill_matrix((Extent){width, width, 1}, UPPER, 1, 0, v, stream));
        v.view.conjugates = t.view.conjugates = r->conjugates;
        Matrix middle = r->is_adjoint ? c2cl_adjoint(t) : t;
        if (r->factors && first + width < r->a_columns)
            TRY(reflect(rows, width, v, middle, r->a_columns - first - width,
                        c2cl_block(panel, 0, width), stream));
        if (r->c_columns)
            TRY(reflect(rows, width, v, middle, r->c_columns, c2cl_block(r->c, first, 0), stream));
        v.view.conjugates = t.view.conjugates = false;
    }
    return cudaSuccess;
}

static cudaError_t submit(Reflection reflection, cudaStream_t stream) {
    SUPPORT(reflection.m <= INT_MAX);
    return c2clRunStep(stream, run_reflection, &reflection, sizeof reflection);
}

static cudaError_t geqrf(cusolverDnHandle_t handle, Count m, Count n, Matrix a, void *tau,
                         int *info) {
    EXPECT(is_number_type(a.view.type));
    TRY(c2cl_begin_solving(info, 1,
                           m < 0               ? 1
                           : n < 0             ? 2
                           : !holds_rows(a, m) ? 4
                                               : 0,
                           handle->stream));
    return submit((Reflection){m, LESSER(m, n), a, tau, true, true, .a_columns = n},
                  handle->stream);
}

static cudaError_t orgqr(cusolverDnHandle_t handle, Count m, Count n, Count k, Matrix a,
                         const void *tau, int *info) {
    TRY(c2cl_begin_solving(info, 1,
                           m < 0               ? 1
                           : n < 0 || n > m    ? 2
                           : k < 0 || k > n    ? 3
                           : !holds_rows(a, m) ? 5
                                               : 0,
                           handle->stream));
    SCRATCH(scratch, handle->stream);
    Matrix reflectors;
    TRY(c2cl_take_matrix(&scratch, a.view.type, (Extent){m, k, 1}, &reflectors));
    TRY(c2cl_copy_matrix((Extent){m, k, 1}, a, reflectors, handle->stream));
    TRY(c2cl_fill_matrix((Extent){m, n, 1}, WHOLE, 1, 0, a, handle->stream));
    return submit((Reflection){m, k, reflectors, tau, .c_columns = n, .c = a}, handle->stream);
}

// C * Q is the transpose of Q's transpose times C's.
static cudaError_t ormqr(cusolverDnHandle_t handle, cublasSideMode_t side, cublasOperation_t trans,
                         Count m, Count n, Count k, Matrix a, const void *tau, Matrix c,
                         int *info) {
    bool is_right = side == CUBLAS_SIDE_RIGHT, is_complex = c2cl_is_complex(a.view.type);
    Count order = is_right ? n : m;
    TRY(c2cl_begin_solving(info, 1,
                           !is_either(side)                                               ? 1
                           : !is_operation(trans) || (is_complex && trans == CUBLAS_OP_T) ? 2
                           : m < 0                                                        ? 3
                           : n < 0                                                        ? 4
                           : k < 0 || k > order                                           ? 5
                           : !holds_rows(a, order)                                        ? 7
                           : !holds_rows(c, m)                                            ? 10
                                                                                          : 0,
                           handle->stream));
    return submit((Reflection){order, k, a, tau, false, (trans != CUBLAS_OP_N) != is_right,
                               is_right && is_complex, 0, m + n - order,
                               is_right ? c2cl_transposed(c) : c},
                  handle->stream);
}

static cudaError_t gels(cusolverDnHandle_t handle, Count m, Count n, Count columns, Matrix a,
                        Matrix b, Matrix x, int *iterations, int *info) {
    EXPECT(n >= 0 && m >= n && columns >= 0 && holds_rows(a, m) && holds_rows(b, m) &&
           holds_rows(x, n));
    cudaStream_t stream = handle->stream;
    SCRATCH(scratch, stream);
    Matrix factors, right;
    TRY(c2cl_take_matrix(&scratch, a.view.type, (Extent){m, n, 1}, &factors));
    TRY(c2cl_take_matrix(&scratch, a.view.type, (Extent){m, columns, 1}, &right));
    TRY(c2cl_copy_matrix((Extent){m, n, 1}, a, factors, stream));
    TRY(c2cl_copy_matrix((Extent){m, columns, 1}, b, right, stream));
    TRY(submit((Reflection){m, n, factors, NULL, true, true, false, n, columns, right}, stream));
    if (iterations)
        *iterations = 0;
    if (info)
        TRY(c2cl_find_zero_pivot((Extent){m, n, 1}, factors, info, stream));
    TRY(c2cl_copy_matrix((Extent){n, columns, 1}, right, x, stream));
    return c2cl_solve_triangular((Triangular){factors, UPPER, false}, (Extent){n, columns, 1}, x,
                                 stream);
}

// clang-format off
C2CL_SDCZ(DEFINE_SOLVER, cusolverDn, geqrf, C2CL_NARROW, C2CL_DN_GEQRF,
    geqrf(handle, m, n, MATRIX(a), tau, info))
C2CL_SD(DEFINE_SOLVER, cusolverDn, orgqr, C2CL_NARROW, C2CL_DN_ORGQR,
    orgqr(handle, m, n, k, MATRIX(a), tau, info))
C2CL_CZ(DEFINE_SOLVER, cusolverDn, ungqr, C2CL_NARROW, C2CL_DN_ORGQR,
    orgqr(handle, m, n, k, MATRIX(a), tau, info))
C2CL_SD(DEFINE_SOLVER, cusolverDn, ormqr, C2CL_NARROW, C2CL_DN_ORMQR,
    ormqr(handle, side, trans, m, n, k, MATRIX(a), tau, MATRIX(c), info))
C2CL_CZ(DEFINE_SOLVER, cusolverDn, unmqr, C2CL_NARROW, C2CL_DN_ORMQR,
    ormqr(handle, side, trans, m, n, k, MATRIX(a), tau, MATRIX(c), info))
C2CL_MIXED(DEFINE_SOLVER, cusolverDn, gels, C2CL_NARROW, C2CL_DN_GELS,
    gels(handle, m, n, columns, MATRIX(a), MATRIX(b), MATRIX(x), iterations, info))
C2CL_S(DEFINE_SOLVER, cusolverDnXgeqrf, C2CL_NARROW, C2CL_DN_XGEQRF,
    geqrf(handle, m, n, MIXED(a), tau, info))
// clang-format on

// NOLINTEND(misc-unused-parameters)
