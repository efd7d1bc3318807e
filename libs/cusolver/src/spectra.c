// Eigenvalues and singular values. Whichever method a function names, LAPACK computes them to full
// precision, and a function that wants only some of them gets those.
#include "solver.h"

#include <float.h>
#include <math.h>
#include <string.h>

// NOLINTBEGIN(misc-unused-parameters): the API fixes the parameters.

// The X forms give the type in a parameter, which hides that of the family.
#define X_FORM(call)                                                                               \
    __extension__({                                                                                \
        const cudaDataType type = a_type;                                                          \
        is_number_type(type) ? (call) : cudaErrorInvalidValue;                                     \
    })

static double real_at(const Job *job, const void *values, Count i) {
    return c2cl_real_type(job->type) == CUDA_R_32F ? ((const float *)values)[i]
                                                   : ((const double *)values)[i];
}

// The length of the values from `first` on.
static double length_of(const Job *job, const void *values, Count first, Count count) {
    double length = 0;
    for (Count i = first; i < count; i++)
        length = hypot(length, real_at(job, values, i));
    return length;
}

static void bound_residual(const Job *job, Jacobi *jacobi, const void *values, Count count) {
    if (jacobi)
        jacobi->residual = length_of(job, values, 0, count) *
                           (c2cl_real_type(job->type) == CUDA_R_32F ? FLT_EPSILON : DBL_EPSILON) /
                           2;
}

static Array values_array(void *values, cudaDataType type, Count count, Count step) {
    return (Array){strided(c2cl_vector(values, c2cl_real_type(type), 0, 1), step), count, 1,
                   READ | WRITTEN};
}

// ---- Hermitian matrices

typedef struct {
    int problem; // a cusolverEigType_t, or 0 without b
    cusolverEigMode_t jobz;
    cublasFillMode_t uplo;
    Count n, count;
    Matrix a, b;
    void *w;
    int *info;
} Eigenproblem;
#define STANDARD(count)                                                                            \
    (Eigenproblem) { 0, jobz, uplo, n, count, MATRIX(a), {0}, w, info }
#define GENERALISED                                                                                \
    (Eigenproblem) { problem ? (int)problem : -1, jobz, uplo, n, 1, MATRIX(a), MATRIX(b), w, info }

typedef struct {
    cusolverEigRange_t kind;
    double low, high;
    Count first, last; // from 1
    void *found;       // on the host
    int found_size;
} Range;
#define RANGE(low, high)                                                                           \
    &(Range) { range, low, high, il, iu, found, sizeof *found }
#define BOUND(pointer) c2cl_scalar(pointer, c2cl_real_type(type), false).real

// It moves the values and vectors in the range to the front.
static void keep_range(const Job *job, char *vectors, char *values) {
    int first = job->range[0], last = job->range[1];
    while (first < last && real_at(job, values, first) <= job->bounds[0])
        first++;
    while (first < last && real_at(job, values, last - 1) > job->bounds[1])
        last--;
    size_t real = c2cl_size_of(c2cl_real_type(job->type)),
           column = c2cl_size_of(job->type) * (size_t)job->n;
    memmove(values, values + first * real, (size_t)(last - first) * real);
    if (job->letters[0] == 'V')
        memmove(vectors, vectors + first * column, (size_t)(last - first) * column);
    if (job->range[2] == sizeof(int))
        *(int *)job->host_result = last - first;
    else
        *(int64_t *)job->host_result = last - first;
}

static int eigen_numerics(const Job *job, void *const x[], Count batch) {
    int n = job->n, ld = LEADING(n);
    int info = job->k
                   ? LAPACK_CALL(sygvd, hegvd, job->k, job->letters[0], job->letters[1], n, x[0],
                                 ld, x[2], ld, x[1])
                   : LAPACK_CALL(syevd, heevd, job->letters[0], job->letters[1], n, x[0], ld, x[1]);
    if (job->range[2])
        keep_range(job, x[0], x[1]);
    else
        bound_residual(job, job->host_result, x[1], n);
    return info;
}

static cudaError_t eigen(cusolverDnHandle_t handle, Eigenproblem p, const Range *range,
                         Jacobi *jacobi) {
    Count n = p.n;
    EXPECT((unsigned)p.problem <= CUSOLVER_EIG_TYPE_3 && is_either(p.jobz) && is_either(p.uplo) &&
           n >= 0 && n <= INT_MAX && p.count >= 0 && holds_rows(p.a, n) &&
           (!p.problem || holds_rows(p.b, n)));
    cudaDataType type = p.a.view.type;
    Job job = {eigen_numerics,
               type,
               .n = (int)n,
               .k = p.problem,
               .letters = {"NV"[p.jobz], fill_letter(p.uplo)},
               .batches = p.count,
               .arrays = {{strided(p.a, p.a.view.column_step * n), n, n, READ | WRITTEN},
                          values_array(p.w, type, n, n),
                          {p.b, p.problem ? n : 0, n, READ | WRITTEN}},
               .info = p.info,
               .host_result = jacobi};
    if (range) {
        bool by_value = range->kind == CUSOLVER_EIG_RANGE_V,
             by_place = range->kind == CUSOLVER_EIG_RANGE_I;
        EXPECT(range->found && (by_value || by_place || range->kind == CUSOLVER_EIG_RANGE_ALL));
        EXPECT(!by_value || range->low < range->high);
        EXPECT(!by_place ||
               (range->first >= 1 && range->last <= n && range->last >= LESSER(range->first, n)));
        job.range[0] = by_place ? (int)LESSER(range->first - 1, range->last) : 0;
        job.range[1] = (int)(by_place ? range->last : n);
        job.range[2] = range->found_size;
        job.bounds[0] = by_value ? range->low : NAN;
        job.bounds[1] = by_value ? range->high : NAN;
        job.host_result = range->found;
    }
    return c2cl_submit_job(&job, handle->stream);
}

// ---- General matrices

// The arrays are the matrix, the values and the vectors. Real matrices give the real parts of their
// values, then the imaginary parts, unless k asks for complex numbers; a fourth array has room.
static int general_numerics(const Job *job, void *const x[], Count batch) {
    int n = job->n, ld = LEADING(n);
    char wanted = job->letters[0];
    if (job->type == CUDA_C_32F)
        return LAPACKE_cgeev(LAPACK_COL_MAJOR, 'N', wanted, n, x[0], ld, x[1], NULL, 1, x[2], ld);
    if (job->type == CUDA_C_64F)
        return LAPACKE_zgeev(LAPACK_COL_MAJOR, 'N', wanted, n, x[0], ld, x[1], NULL, 1, x[2], ld);
    size_t size = c2cl_size_of(job->type);
    char *parts = x[job->k ? 3 : 1];
    void *imaginary = parts + n * size;
    int info = job->type == CUDA_R_32F ? LAPACKE_sgeev(LAPACK_COL_MAJOR, 'N', wanted, n, x[0], ld,
                                                       (void *)parts, imaginary, NULL, 1, x[2], ld)
                                       : LAPACKE_dgeev(LAPACK_COL_MAJOR, 'N', wanted, n, x[0], ld,
                                                       (void *)parts, imaginary, NULL, 1, x[2], ld);
    for (size_t i = 0; job->k && i < 2 * (size_t)n; i++)
        memcpy((char *)x[1] + i * size, parts + (i % 2 * n + i / 2) * size, size);
    return info;
}

static cudaError_t geev(cusolverDnHandle_t handle, cusolverEigMode_t wants_left,
                        cusolverEigMode_t jobz, Count n, Matrix a, cudaDataType w_type, void *w,
                        Matrix v, int *info) {
    cudaDataType type = a.view.type;
    EXPECT(is_number_type(type) && is_either(jobz) && n >= 0 && n <= INT_MAX / 2 &&
           holds_rows(a, n) && (!jobz || (holds_rows(v, n) && v.view.type == a.view.type)));
    EXPECT(w_type == type || c2cl_real_type(w_type) == type);
    SUPPORT(!wants_left);
    Count count = c2cl_is_complex(type) ? n : 2 * n;
    Job job = {general_numerics,
               type,
               .n = (int)n,
               .k = w_type != type,
               .letters = {"NV"[jobz]},
               .batches = 1,
               .arrays = {{a, n, n, READ | WRITTEN},
                          {c2cl_vector(w, type, 0, 1), count, 1, WRITTEN},
                          {v, jobz ? n : 0, n, WRITTEN},
                          {c2cl_vector(NULL, type, 0, 1), count, 1, 0}},
               .info = info};
    return c2cl_submit_job(&job, handle->stream);
}

// ---- Singular values

typedef struct {
    Count m, n, count;
    Matrix a, u, v;
    void *s;
    int *info;
} Svd;
#define SVD(count)                                                                                 \
    (Svd) { m, n, count, MATRIX(a), MATRIX(u), MATRIX(v), s, info }

static bool is_valid(Svd p) {
    return p.m >= 0 && p.n >= 0 && GREATER(p.m, p.n) <= INT_MAX && p.count >= 0 &&
           holds_rows(p.a, p.m);
}

// The arrays are the matrix, the values, U, the adjoint of V, and room for the superdiagonal.
static int svd_numerics(const Job *job, void *const x[], Count batch) {
    int m = job->m, n = job->n, ld = LEADING(m), ldv = (int)LEADING(job->arrays[3].rows);
    char left = job->letters[0], right = job->letters[1];
    int info = left == right && left != 'O'
                   ? LAPACK_CALL(gesdd, gesdd, left, m, n, x[0], ld, x[1], x[2], ld, x[3], ldv)
                   : LAPACK_CALL(gesvd, gesvd, left, right, m, n, x[0], ld, x[1], x[2], ld, x[3],
                                 ldv, x[4]);
    if (job->k && job->host_result) // what the leading values leave of the matrix
        ((double *)job->host_result)[batch] = length_of(job, x[1], job->k, LESSER(m, n));
    else
        bound_residual(job, job->host_result, x[1], LESSER(m, n));
    return info;
}

// `p.v` is to get the adjoint of V.
static Job svd_job(Svd p, char left, char right) {
    Count least = LESSER(p.m, p.n);
    cudaDataType type = p.a.view.type;
    return (Job){svd_numerics,
                 type,
                 (int)p.m,
                 (int)p.n,
                 .letters = {left, right},
                 .batches = p.count,
                 .arrays = {{p.a, p.m, p.n, READ | (left == 'O' || right == 'O' ? WRITTEN : 0)},
                            values_array(p.s, type, least, least),
                            {p.u, p.m,
                             left == 'A'   ? p.m
                             : left == 'S' ? least
                                           : 0,
                             WRITTEN},
                            {p.v,
                             right == 'A'   ? p.n
                             : right == 'S' ? least
                                            : 0,
                             p.n, WRITTEN},
                            values_array(NULL, type, least, 0)},
                 .info = p.info};
}

static cudaError_t gesvd(cusolverDnHandle_t handle, char left, char right, Svd p) {
    EXPECT(is_valid(p) && left && strchr("ASON", left) && right && strchr("ASON", right) &&
           (left != 'O' || right != 'O'));
    Job job = svd_job(p, left, right);
    EXPECT((!job.arrays[2].columns || holds_rows(p.u, p.m)) &&
           (!job.arrays[3].rows || holds_rows(p.v, job.arrays[3].rows)));
    return c2cl_submit_job(&job, handle->stream);
}

static cudaError_t gesvdj(cusolverDnHandle_t handle, cusolverEigMode_t jobz, bool is_thin, Svd p,
                          Jacobi *jacobi) {
    EXPECT(is_valid(p) && is_either(jobz) &&
           (!jobz || (holds_rows(p.u, p.m) && holds_rows(p.v, p.n))));
    p.a = strided(p.a, p.a.view.column_step * p.n);
    p.u = strided(p.u, p.u.view.column_step * p.m);
    p.v = c2cl_transposed(strided(p.v, p.v.view.column_step * p.n));
    char letter = !jobz ? 'N' : is_thin ? 'S' : 'A';
    Job job = svd_job(p, letter, letter);
    job.host_result = jacobi;
    TRY(c2cl_submit_job(&job, handle->stream));
    if (!c2cl_is_complex(job.type))
        return cudaSuccess;
    return c2cl_copy_matrix((Extent){job.arrays[3].rows, p.n, p.count},
                            c2cl_adjoint(c2cl_transposed(p.v)), p.v, handle->stream);
}

static cudaError_t unperturbed(double *perturbation, cudaError_t error) {
    if (perturbation)
        *perturbation = 0;
    return error;
}

// `steps` are those of the batches of a, s, u and v.
static cudaError_t leading_svd(cusolverDnHandle_t handle, bool wants_u, bool wants_v, Count rank,
                               Svd p, const Count steps[4], double *residuals) {
    Count least = LESSER(p.m, p.n);
    EXPECT(is_valid(p) && rank >= 1 && rank <= least && (!wants_u || holds_rows(p.u, p.m)) &&
           (!wants_v || holds_rows(p.v, p.n)));
    cudaStream_t stream = handle->stream;
    cudaDataType type = p.a.view.type;
    char letter = wants_u || wants_v ? 'S' : 'N';
    SCRATCH(scratch, stream);
    Svd whole = p;
    whole.a = strided(p.a, steps[0]);
    TRY(c2cl_take(&scratch, (size_t)(least * p.count) * c2cl_size_of(type), (void *)&whole.s));
    TRY(c2cl_take_matrix(&scratch, type, (Extent){p.m, least, p.count}, &whole.u));
    TRY(c2cl_take_matrix(&scratch, type, (Extent){least, p.n, p.count}, &whole.v));
    Job job = svd_job(whole, letter, letter);
    job.k = (int)rank;
    job.host_result = residuals;
    TRY(c2cl_submit_job(&job, stream));
    TRY(c2cl_copy_matrix((Extent){rank, 1, p.count}, job.arrays[1].matrix,
                         values_array(p.s, type, rank, steps[1]).matrix, stream));
    TRY(c2cl_copy_matrix((Extent){p.m, wants_u ? rank : 0, p.count}, whole.u,
                         strided(p.u, steps[2]), stream));
    return c2cl_copy_matrix((Extent){p.n, wants_v ? rank : 0, p.count}, c2cl_adjoint(whole.v),
                            strided(p.v, steps[3]), stream);
}

// clang-format off
C2CL_SDCZ(DEFINE_SOLVER, cusolverDn, gesvd, C2CL_NARROW, C2CL_DN_GESVD,
    gesvd(handle, jobu, jobv, SVD(1)))
C2CL_SDCZ(DEFINE_SOLVER, cusolverDn, gesvdj, C2CL_NARROW, C2CL_DN_GESVDJ,
    gesvdj(handle, jobz, is_thin, SVD(1), (Jacobi *)jacobi))
C2CL_SDCZ(DEFINE_SOLVER, cusolverDn, gesvdjBatched, C2CL_NARROW, C2CL_DN_GESVDJ_BATCHED,
    gesvdj(handle, jobz, false, SVD(count), NULL))
C2CL_SDCZ(DEFINE_SOLVER, cusolverDn, gesvdaStridedBatched, C2CL_NARROW, C2CL_DN_GESVDA,
    leading_svd(handle, jobz, jobz, rank, SVD(count), (Count[]){a_step, s_step, u_step, v_step},
        residuals))
C2CL_SD(DEFINE_SOLVER, cusolverDn, syevd, C2CL_NARROW, C2CL_DN_SYEVD,
    eigen(handle, STANDARD(1), NULL, NULL))
C2CL_CZ(DEFINE_SOLVER, cusolverDn, heevd, C2CL_NARROW, C2CL_DN_SYEVD,
    eigen(handle, STANDARD(1), NULL, NULL))
C2CL_SD(DEFINE_SOLVER, cusolverDn, syevj, C2CL_NARROW, C2CL_DN_SYEVJ,
    eigen(handle, STANDARD(1), NULL, (Jacobi *)jacobi))
C2CL_CZ(DEFINE_SOLVER, cusolverDn, heevj, C2CL_NARROW, C2CL_DN_SYEVJ,
    eigen(handle, STANDARD(1), NULL, (Jacobi *)jacobi))
C2CL_SD(DEFINE_SOLVER, cusolverDn, syevjBatched, C2CL_NARROW, C2CL_DN_SYEVJ_BATCHED,
    eigen(handle, STANDARD(count), NULL, NULL))
C2CL_CZ(DEFINE_SOLVER, cusolverDn, heevjBatched, C2CL_NARROW, C2CL_DN_SYEVJ_BATCHED,
    eigen(handle, STANDARD(count), NULL, NULL))
C2CL_SD(DEFINE_SOLVER, cusolverDn, syevdx, C2CL_NARROW, C2CL_DN_SYEVDX,
    eigen(handle, STANDARD(1), RANGE(vl, vu), NULL))
C2CL_CZ(DEFINE_SOLVER, cusolverDn, heevdx, C2CL_NARROW, C2CL_DN_SYEVDX,
    eigen(handle, STANDARD(1), RANGE(vl, vu), NULL))
C2CL_SD(DEFINE_SOLVER, cusolverDn, sygvd, C2CL_NARROW, C2CL_DN_SYGVD,
    eigen(handle, GENERALISED, NULL, NULL))
C2CL_CZ(DEFINE_SOLVER, cusolverDn, hegvd, C2CL_NARROW, C2CL_DN_SYGVD,
    eigen(handle, GENERALISED, NULL, NULL))
C2CL_SD(DEFINE_SOLVER, cusolverDn, sygvj, C2CL_NARROW, C2CL_DN_SYGVJ,
    eigen(handle, GENERALISED, NULL, (Jacobi *)jacobi))
C2CL_CZ(DEFINE_SOLVER, cusolverDn, hegvj, C2CL_NARROW, C2CL_DN_SYGVJ,
    eigen(handle, GENERALISED, NULL, (Jacobi *)jacobi))
C2CL_SD(DEFINE_SOLVER, cusolverDn, sygvdx, C2CL_NARROW, C2CL_DN_SYGVDX,
    eigen(handle, GENERALISED, RANGE(vl, vu), NULL))
C2CL_CZ(DEFINE_SOLVER, cusolverDn, hegvdx, C2CL_NARROW, C2CL_DN_SYGVDX,
    eigen(handle, GENERALISED, RANGE(vl, vu), NULL))
C2CL_S(DEFINE_SOLVER, cusolverDnXsyevd, C2CL_NARROW, C2CL_DN_XSYEVD,
    X_FORM(eigen(handle, STANDARD(1), NULL, NULL)))
C2CL_S(DEFINE_SOLVER, cusolverDnXsyevBatched, C2CL_NARROW, C2CL_DN_XSYEV_BATCHED,
    X_FORM(eigen(handle, STANDARD(count), NULL, NULL)))
C2CL_S(DEFINE_SOLVER, cusolverDnXsyevdx, C2CL_NARROW, C2CL_DN_XSYEVDX,
    X_FORM(eigen(handle, STANDARD(1), RANGE(BOUND(vl), BOUND(vu)), NULL)))
C2CL_S(DEFINE_SOLVER, cusolverDnXgesvd, C2CL_NARROW, C2CL_DN_XGESVD,
    X_FORM(gesvd(handle, jobu, jobv, SVD(1))))
C2CL_S(DEFINE_SOLVER, cusolverDnXgesvdp, C2CL_NARROW, C2CL_DN_XGESVDP,
    X_FORM(unperturbed(perturbation, gesvdj(handle, jobz, is_thin, SVD(1), NULL))))
C2CL_S(DEFINE_SOLVER, cusolverDnXgesvdr, C2CL_NARROW, C2CL_DN_XGESVDR,
    X_FORM(leading_svd(handle, jobu != 'N', jobv != 'N', rank, SVD(1), (Count[4]){0}, NULL)))
C2CL_S(DEFINE_SOLVER, cusolverDnXgeev, C2CL_NARROW, C2CL_DN_XGEEV,
    geev(handle, wants_left, jobz, n, MIXED(a), w_type, w, MIXED(v), info))
// clang-format on

// NOLINTEND(misc-unused-parameters)
