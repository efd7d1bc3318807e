// Triangular and banded systems, and incomplete factors. An analysis sorts the rows into levels on
// the host, once for a pattern.
#include "api.h"

#include <stdlib.h>
#include <string.h>

// NOLINTBEGIN(misc-unused-parameters): the API fixes the parameters.

enum { SMALL_LEVEL = 1024 }; // rows; one block takes them faster than a launch starts

typedef struct {
    Levels levels; // `order` starts their one allocation
    int *zero_pivot;
    int *level_starts; // on the host
    int level_count;
    Sparse matrix;
    bool has_unit_diagonal;
    const void *new_values; // or NULL
    void *new_diagonal;     // or NULL
    bool boosts;
    Factoring factoring;
} Schedule;

static void clear(Schedule *schedule) {
    cudaFree(schedule->levels.order);
    cudaFree(schedule->new_diagonal);
    free(schedule->level_starts);
    *schedule = (Schedule){.boosts = schedule->boosts, .factoring = schedule->factoring};
}

// Gives the arrays their places in one block, and its length.
static size_t lay_out(Levels *levels, int *block, size_t rows, size_t entries) {
    int **arrays[] = {&levels->order,     &levels->level_starts, &levels->starts,
                      &levels->diagonals, &levels->columns,      &levels->places};
    size_t length = 0;
    for (size_t i = 0; i < COUNT_OF(arrays); length += i++ < 4 ? rows + 2 : entries)
        *arrays[i] = block ? block + length : NULL;
    return length;
}

// Sorts by counting: `starts` has each group's size two places after its own, and then its start.
static void sum_sizes(int *starts, int groups) {
    for (int i = 2; i <= groups + 1; i++)
        starts[i] += starts[i - 1];
}

static void find_needs(Levels *l, const Key *keys, int entries, int n, bool is_lower) {
    memset(l->diagonals, -1, (size_t)n * sizeof(int));
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < entries; i++) {
            if (keys[i] == ~(Key)0)
                continue;
            int row = (int)(keys[i] / n), column = (int)(keys[i] % n);
            if (row == column) {
                l->diagonals[row] = i;
            } else if ((row > column) == is_lower && pass == 0) {
                l->starts[row + 2]++;
            } else if ((row > column) == is_lower) {
                l->columns[l->starts[row + 1]] = column;
                l->places[l->starts[row + 1]++] = i;
            }
        }
        if (pass == 0)
            sum_sizes(l->starts, n);
    }
}

// Gives the number of levels.
static int find_levels(Levels *l, int *level_of, int n, bool is_lower) {
    int count = 0;
    for (int i = 0; i < n; i++) {
        int row = is_lower ? i : n - 1 - i;
        for (int k = l->starts[row]; k < l->starts[row + 1]; k++)
            level_of[row] = GREATER(level_of[row], level_of[l->columns[k]] + 1);
        l->level_starts[level_of[row] + 2]++;
        count = GREATER(count, level_of[row] + 1);
    }
    sum_sizes(l->level_starts, count);
    for (int row = 0; row < n; row++)
        l->order[l->level_starts[level_of[row] + 1]++] = row;
    return count;
}

static cudaError_t analyse(Schedule *s, Sparse a, bool is_lower, cudaStream_t stream) {
    Pattern p = a.pattern;
    EXPECT(s && is_valid(p) && p.rows == p.columns);
    SUPPORT(p.rows < INT_MAX - 2 && p.entries < INT_MAX);
    clear(s);
    Levels l;
    size_t rows = (size_t)p.rows, entries = (size_t)p.entries,
           length = lay_out(&l, NULL, rows, entries);
    OWNED Key *keys = malloc((entries + 1) * sizeof *keys);
    OWNED int *block = calloc(length + 1, sizeof *block);
    OWNED int *level_of = calloc(rows + 1, sizeof *level_of);
    if (!keys || !block || !level_of || !(s->level_starts = malloc((rows + 1) * sizeof(int))))
        return cudaErrorMemoryAllocation;
    SCRATCH(scratch, stream);
    Key *device_keys;
    TRY(c2cl_take(&scratch, entries * sizeof *keys, (void *)&device_keys));
    TRY(c2cl_keys_of(a, device_keys, stream));
    TRY(c2cl_download(keys, device_keys, entries * sizeof *keys, stream));

    lay_out(&l, block, rows, entries);
    find_needs(&l, keys, (int)entries, (int)rows, is_lower);
    s->level_count = find_levels(&l, level_of, (int)rows, is_lower);
    memcpy(s->level_starts, l.level_starts, (rows + 1) * sizeof(int));
    block[length] = INT_MAX;
    for (int row = (int)rows - 1; row >= 0; row--)
        block[length] = l.diagonals[row] < 0 ? row : block[length];

    int *on_device;
    TRY(cudaMalloc((void **)&on_device, (length + 1) * sizeof *block));
    lay_out(&s->levels, on_device, rows, entries);
    s->zero_pivot = on_device + length;
    s->matrix = a;
    return c2cl_copy_bytes(on_device, block, (length + 1) * sizeof *block, stream);
}

static LevelRun run_from(const Schedule *s, int first, Count columns) {
    const int *starts = s->level_starts;
    int last = first;
    while (last < s->level_count && (starts[last + 1] - starts[last]) * columns <= SMALL_LEVEL)
        last++;
    return (LevelRun){first, GREATER(last, first + 1), starts[first + 1] - starts[first]};
}

// ---- Triangular systems

static cudaError_t analyse_system(cusparseHandle_t handle, cusparseOperation_t operation,
                                  cusparseConstSpMatDescr_t a, Schedule *s) {
    EXPECT(a && is_operation(operation));
    bool is_lower = (a->attributes[CUSPARSE_SPMAT_FILL_MODE] == CUSPARSE_FILL_MODE_LOWER) ==
                    (operation == CUSPARSE_OPERATION_NON_TRANSPOSE);
    TRY(analyse(s, c2cl_operated_sparse(a, operation, 0), is_lower, handle->stream));
    s->has_unit_diagonal = a->attributes[CUSPARSE_SPMAT_DIAG_TYPE] == CUSPARSE_DIAG_TYPE_UNIT;
    return cudaSuccess;
}

static cudaError_t solve(cusparseHandle_t handle, cusparseOperation_t b_operation,
                         const void *alpha, cusparseConstSpMatDescr_t a, const Dense *b,
                         const Dense *x, cudaDataType type, const Schedule *s) {
    EXPECT(alpha && a && b && x && s && s->levels.order && is_operation(b_operation));
    Dense right = c2cl_operated_dense(b, b_operation, 0);
    Extent extent = {x->extent.rows, x->extent.columns, 1};
    EXPECT(extent.rows == s->matrix.pattern.rows && right.extent.rows == extent.rows &&
           right.extent.columns == extent.columns);
    SUPPORT(type == c2cl_wide_type(type) && (int)type == x->matrix.view.type &&
            (int)type == b->matrix.view.type && (int)type == s->matrix.pattern.type &&
            extent.columns <= INT_MAX);
    Sparse matrix = s->matrix;
    matrix.values = s->new_values ? (void *)s->new_values : a->matrix.values;
    TRY(c2cl_combine(extent, WHOLE, SCALAR(alpha), right.matrix, c2cl_constant(0), (Matrix){0},
                     x->matrix, handle->stream));
    for (LevelRun run = {0}; run.last < s->level_count && extent.columns;) {
        run = run_from(s, run.last, extent.columns);
        TRY(c2cl_solve_levels(s->levels, run, matrix, s->has_unit_diagonal, s->new_diagonal,
                              extent.columns, x->matrix, handle->stream));
    }
    return cudaSuccess;
}

static cudaError_t update(cusparseHandle_t handle, Schedule *s, const void *values,
                          bool is_diagonal) {
    EXPECT(s && s->levels.order && values);
    size_t bytes = (size_t)s->matrix.pattern.rows * c2cl_size_of(s->matrix.pattern.type);
    if (is_diagonal && !s->new_diagonal)
        TRY(cudaMalloc(&s->new_diagonal, bytes));
    if (is_diagonal)
        return c2cl_copy_bytes(s->new_diagonal, values, bytes, handle->stream);
    s->new_values = values;
    void *outdated = s->new_diagonal;
    s->new_diagonal = NULL;
    return outdated ? cudaFree(outdated) : cudaSuccess;
}

// ---- Incomplete factors

#define OLD_SQUARE                                                                                 \
    c2cl_csr(m, m, a_count, a_offsets, a_indices, a_values, type, a_about ? (int)a_about->base : -1)

static cudaError_t analyse_factors(cusparseHandle_t handle, Sparse a, Schedule *s) {
    return analyse(s, a, true, handle->stream);
}

static cudaError_t factor_incompletely(cusparseHandle_t handle, bool is_cholesky, Sparse a,
                                       Schedule *s) {
    EXPECT(s && s->levels.order && is_valid(a.pattern) && a.pattern.rows == s->matrix.pattern.rows);
    Factoring factoring = {is_cholesky, s->boosts ? s->factoring.boost_below : -1,
                           s->factoring.boost, s->zero_pivot};
    TRY(cudaMemsetAsync(s->zero_pivot, 0x7F, sizeof(int), handle->stream));
    for (LevelRun run = {0}; run.last < s->level_count;) {
        run = run_from(s, run.last, 1);
        TRY(c2cl_factor_levels(s->levels, run, a, factoring, handle->stream));
    }
    return cudaSuccess;
}

static cudaError_t set_boost(cusparseHandle_t handle, Schedule *s, bool boosts,
                             const double *tolerance, const void *value, cudaDataType type) {
    EXPECT(s && (!boosts || (tolerance && value)));
    s->boosts = boosts;
    if (!boosts)
        return cudaSuccess;
    Scalar below = c2cl_scalar(tolerance, CUDA_R_64F, ON_DEVICE);
    s->factoring.boost = SCALAR(value);
    TRY(c2cl_fetch_scalar(&below, handle->stream));
    s->factoring.boost_below = below.real;
    return c2cl_fetch_scalar(&s->factoring.boost, handle->stream);
}

static cudaError_t find_zero_pivot(cusparseHandle_t handle, const Schedule *s, int *place) {
    EXPECT(s && s->levels.order);
    int row;
    TRY(c2cl_download(&row, s->zero_pivot, sizeof row, handle->stream));
    bool is_found = row < s->matrix.pattern.rows;
    TRY(c2cl_give_int(handle, place, is_found ? row + s->matrix.pattern.base : -1));
    return is_found ? ZERO_PIVOT : cudaSuccess;
}

// ---- Banded systems

static cudaError_t solve_bands(cusparseHandle_t handle, Bands bands, cudaDataType type,
                               const void *const diagonals[5], void *x) {
    EXPECT(bands.m >= 0 && bands.count >= 0 &&
           (bands.x_step >= bands.m || bands.row_step >= bands.count));
    return c2cl_solve_bands(bands, type, diagonals, x, handle->stream);
}
#define BANDS(reach, pivots, count, row_step, system_step, x_step, ...)                            \
    solve_bands(handle, (Bands){reach, pivots, m, count, row_step, system_step, x_step}, type,     \
                (const void *[5]){__VA_ARGS__}, x)

#define SCHEDULE(create, destroy, Pointer)                                                         \
    cusparseStatus_t create(Pointer *plan) {                                                       \
        if (!plan)                                                                                 \
            return CUSPARSE_STATUS_INVALID_VALUE;                                                  \
        *plan = calloc(1, sizeof(Schedule));                                                       \
        return *plan ? CUSPARSE_STATUS_SUCCESS : CUSPARSE_STATUS_ALLOC_FAILED;                     \
    }                                                                                              \
    cusparseStatus_t destroy(Pointer plan) {                                                       \
        if (plan)                                                                                  \
            clear((Schedule *)plan);                                                               \
        free(plan);                                                                                \
        return CUSPARSE_STATUS_SUCCESS;                                                            \
    }
SCHEDULE(cusparseSpSV_createDescr, cusparseSpSV_destroyDescr, cusparseSpSVDescr_t)
SCHEDULE(cusparseSpSM_createDescr, cusparseSpSM_destroyDescr, cusparseSpSMDescr_t)
SCHEDULE(cusparseCreateCsric02Info, cusparseDestroyCsric02Info, csric02Info_t)
SCHEDULE(cusparseCreateCsrilu02Info, cusparseDestroyCsrilu02Info, csrilu02Info_t)
SCHEDULE(cusparseCreateCsru2csrInfo, cusparseDestroyCsru2csrInfo, csru2csrInfo_t)

// clang-format off
C2CL_SPARSE_ONE(DEFINE, cusparseSpSV_analysis,
    analyse_system(handle, a_operation, a, (Schedule *)plan))
C2CL_SPARSE_ONE(DEFINE, cusparseSpSV_solve,
    solve(handle, 0, alpha, a, DENSE(x), DENSE(y), compute, (Schedule *)plan))
C2CL_SPARSE_ONE(DEFINE, cusparseSpSV_updateMatrix,
    update(handle, (Schedule *)plan, values, part == CUSPARSE_SPSV_UPDATE_DIAGONAL))
C2CL_SPARSE_ONE(DEFINE, cusparseSpSM_analysis,
    analyse_system(handle, a_operation, a, (Schedule *)plan))
C2CL_SPARSE_ONE(DEFINE, cusparseSpSM_solve,
    solve(handle, b_operation, alpha, a, DENSE(b), DENSE(c), compute, (Schedule *)plan))
C2CL_SPARSE_ONE(DEFINE, cusparseSpSM_updateMatrix,
    update(handle, (Schedule *)plan, values, part == CUSPARSE_SPSM_UPDATE_DIAGONAL))
C2CL_SPARSE_ONE(DEFINE, cusparseXcsrilu02_zeroPivot,
    find_zero_pivot(handle, (Schedule *)plan, place))
C2CL_SPARSE_ONE(DEFINE, cusparseXcsric02_zeroPivot,
    find_zero_pivot(handle, (Schedule *)plan, place))
C2CL_SDCZ(DEFINE, cusparse, csrilu02_analysis, C2CL_NARROW, C2CL_SPARSE_ILU_ANALYSIS,
    analyse_factors(handle, OLD_SQUARE, (Schedule *)plan))
C2CL_SDCZ(DEFINE, cusparse, csrilu02, C2CL_NARROW, C2CL_SPARSE_ILU,
    factor_incompletely(handle, false, OLD_SQUARE, (Schedule *)plan))
C2CL_SDCZ(DEFINE, cusparse, csric02_analysis, C2CL_NARROW, C2CL_SPARSE_IC_ANALYSIS,
    analyse_factors(handle, OLD_SQUARE, (Schedule *)plan))
C2CL_SDCZ(DEFINE, cusparse, csric02, C2CL_NARROW, C2CL_SPARSE_IC,
    factor_incompletely(handle, true, OLD_SQUARE, (Schedule *)plan))
C2CL_SDCZ(DEFINE, cusparse, csrilu02_numericBoost, C2CL_NARROW, C2CL_SPARSE_BOOST,
    set_boost(handle, (Schedule *)plan, boosts, tolerance, value, type))
C2CL_SDCZ(DEFINE, cusparse, gtsv2, C2CL_NARROW, C2CL_SPARSE_GTSV,
    BANDS(1, true, n, 1, 0, ldx, below, diagonal, above))
C2CL_SDCZ(DEFINE, cusparse, gtsv2_nopivot, C2CL_NARROW, C2CL_SPARSE_GTSV,
    BANDS(1, false, n, 1, 0, ldx, below, diagonal, above))
C2CL_SDCZ(DEFINE, cusparse, gtsv2StridedBatch, C2CL_NARROW, C2CL_SPARSE_GTSV_STRIDED,
    BANDS(1, false, count, 1, step, step, below, diagonal, above))
C2CL_SDCZ(DEFINE, cusparse, gtsvInterleavedBatch, C2CL_NARROW, C2CL_SPARSE_GTSV_INTERLEAVED,
    BANDS(1, true, count, count, 1, 1, below, diagonal, above))
C2CL_SDCZ(DEFINE, cusparse, gpsvInterleavedBatch, C2CL_NARROW, C2CL_SPARSE_GPSV_INTERLEAVED,
    BANDS(2, true, count, count, 1, 1, lowest, below, diagonal, above, highest))
// clang-format on

// NOLINTEND(misc-unused-parameters)
