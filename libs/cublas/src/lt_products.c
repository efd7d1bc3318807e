// cuBLASLt's products and transforms. A bias alone goes through the product's own kernel, in the
// place of C. Any other epilogue takes the plain sums and finishes them in a second kernel.
#include "lt_descriptors.h"

// The bits of a cublasLtEpilogue_t.
enum {
    HAS_RELU = 2,
    HAS_BIAS = 4,
    HAS_RELU_GRADIENT = 8,
    HAS_BIAS_GRADIENT = 16,
    HAS_GELU = 32,
    HAS_GELU_GRADIENT = 64,
    HAS_AUXILIARY = 128
};

typedef struct {
    const Operation *operation;
    const Layout *layouts[OPERAND_COUNT];
    const void *pointers[OPERAND_COUNT];
    const void *alpha, *beta;
} Request;

static bool is_tiled(const Layout *layout) { return layout->order > CUBLASLT_ORDER_ROW; }

static Extent extent_of(const Layout *layout, int operation) {
    return operation == CUBLAS_OP_N ? (Extent){layout->rows, layout->columns, layout->batches}
                                    : (Extent){layout->columns, layout->rows, layout->batches};
}

static bool is_valid(const Layout *l) {
    return l && l->rows >= 0 && l->columns >= 0 && l->batches >= 0 &&
           (unsigned)l->order <= CUBLASLT_ORDER_COL32_2R_4R4 &&
           l->leading >= (l->order == CUBLASLT_ORDER_ROW ? l->columns
                          : is_tiled(l)                  ? 32 * l->rows
                                                         : l->rows);
}

static Matrix matrix_of(const Layout *layout, const void *pointer) {
    Matrix matrix = c2cl_matrix(pointer, layout->type, layout->leading);
    matrix.view.is_listed = layout->batch_mode == CUBLASLT_BATCH_MODE_POINTER_ARRAY;
    matrix.view.batch_step = matrix.view.is_listed || layout->batches == 1 ? 0 : layout->batch_step;
    return layout->order == CUBLASLT_ORDER_ROW ? c2cl_transposed(matrix) : matrix;
}

// A tiled matrix gets a plain stand-in.
static cudaError_t open_matrix(Scratch *scratch, const Layout *layout, const void *pointer,
                               int operation, bool is_read, Matrix *matrix) {
    Matrix stored = *matrix = matrix_of(layout, pointer);
    if (is_tiled(layout) && pointer) {
        SUPPORT(!stored.view.is_listed);
        TRY(c2cl_take_matrix(scratch, layout->type, extent_of(layout, CUBLAS_OP_N), matrix));
        if (is_read)
            TRY(c2cl_retile(extent_of(layout, CUBLAS_OP_N), *matrix, stored, layout->order, true,
                            scratch->stream));
    }
    *matrix = operated(*matrix, operation);
    return cudaSuccess;
}

static cudaError_t close_matrix(const Layout *layout, const void *pointer, Matrix matrix,
                                cudaStream_t stream) {
    if (!is_tiled(layout))
        return cudaSuccess;
    return c2cl_retile(extent_of(layout, CUBLAS_OP_N), matrix, matrix_of(layout, pointer),
                       layout->order, false, stream);
}

// Sets the product's sizes and types.
static cudaError_t check(const Request *r, Product *p) {
    const Operation *o = r->operation;
    EXPECT(o && is_operation(o->operations[0]) && is_operation(o->operations[1]));
    Extent extents[OPERAND_COUNT];
    for (int i = 0; i < OPERAND_COUNT; i++) {
        EXPECT(is_valid(r->layouts[i]));
        extents[i] = extent_of(r->layouts[i], i < OPERAND_C ? o->operations[i] : CUBLAS_OP_N);
        SUPPORT(o->scale_modes[i] == CUBLASLT_MATMUL_MATRIX_SCALE_SCALAR_32F ||
                (o->scale_modes[i] == CUBLASLT_MATMUL_MATRIX_SCALE_OUTER_VEC_32F && i < OPERAND_C));
    }
    Extent a = extents[OPERAND_A], b = extents[OPERAND_B], c = extents[OPERAND_C],
           d = extents[OPERAND_D];
    EXPECT(a.rows == d.rows && a.columns == b.rows && b.columns == d.columns && c.rows == d.rows &&
           c.columns == d.columns);
    EXPECT((a.batches == d.batches || a.batches == 1) &&
           (b.batches == d.batches || b.batches == 1) &&
           (c.batches == d.batches || c.batches == 1));
    SUPPORT(o->operations[OPERAND_C] == CUBLAS_OP_N);
    *p = (Product){d.rows, d.columns, a.columns, d.batches, .triangle = triangle_of(o->fill_mode)};
    Matrix *matrices[] = {&p->a, &p->b, &p->c, &p->d};
    for (int i = 0; i < OPERAND_COUNT; i++)
        matrices[i]->view.type = r->layouts[i]->type;
    cudaDataType usual_scale_type;
    TRY(c2cl_choose_precision(p, o->compute, &usual_scale_type));
    SUPPORT(c2cl_size_of(o->scale_type) && c2cl_real_type(c2cl_wide_type(o->scale_type)) ==
                                               c2cl_real_type(c2cl_wide_type(p->sum_type)));
    return cudaSuccess;
}

// A value for each row, or with `step` 0 one for all.
static Matrix column_of(const void *pointer, int type, Count step, Count batch_step) {
    return strided(c2cl_vector(pointer, type, 0, step), batch_step);
}

static Matrix bias_of(const Operation *o, const Product *p) {
    int d = p->d.view.type;
    int usual = d == CUDA_R_8I || d == CUDA_R_32I                     ? o->scale_type
                : p->a.view.type >= CUDA_R_8F_E4M3 && d != CUDA_R_16F ? CUDA_R_16BF
                                                                      : d;
    return column_of(o->bias, o->bias_type < 0 ? usual : o->bias_type, 1, o->bias_step);
}

static Epilogue describe_epilogue(const Request *r, const Product *p) {
    const Operation *o = r->operation;
    Epilogue e = {{p->m, p->n, p->batches},
                  p->triangle,
                  .c = p->c,
                  .d = p->d,
                  .alpha = p->alpha.real,
                  .beta = p->beta.real,
                  .largest = o->largest};
    Count step = o->pointer_mode >= CUBLASLT_POINTER_MODE_DEVICE_VECTOR;
    e.factors[ALPHA] = column_of(p->alpha.on_device, o->scale_type, step, step * o->alpha_step);
    e.factors[BETA] = column_of(p->beta.on_device, o->scale_type, step, 0);
    for (int i = 0; i < OPERAND_COUNT; i++)
        e.factors[SCALE_A + i] =
            column_of(o->scales[i], CUDA_R_32F,
                      o->scale_modes[i] != CUBLASLT_MATMUL_MATRIX_SCALE_SCALAR_32F, 0);
    e.factors[SCALE_B] = c2cl_transposed(e.factors[SCALE_B]);
    if (o->epilogue & HAS_BIAS)
        e.factors[BIAS] = bias_of(o, p);
    e.activation = o->epilogue & HAS_RELU            ? RELU
                   : o->epilogue & HAS_GELU          ? GELU
                   : o->epilogue & HAS_RELU_GRADIENT ? RELU_GRADIENT
                   : o->epilogue & HAS_GELU_GRADIENT ? GELU_GRADIENT
                                                     : NO_ACTIVATION;
    if (o->epilogue & HAS_AUXILIARY)
        e.auxiliary = strided(
            c2cl_matrix(o->auxiliary, o->auxiliary_type < 0 ? p->d.view.type : o->auxiliary_type,
                        o->auxiliary_leading),
            o->auxiliary_step);
    return e;
}

static cudaError_t multiply_with_epilogue(const Request *r, Product p, cudaStream_t stream) {
    const Operation *o = r->operation;
    Epilogue e = describe_epilogue(r, &p);
    SUPPORT(!c2cl_is_complex(p.sum_type) && !p.c.view.is_listed && !p.d.view.is_listed);
    EXPECT(!(o->epilogue & HAS_AUXILIARY) || (o->auxiliary && o->auxiliary_leading >= p.m));
    EXPECT(!e.auxiliary.base || e.activation == GELU || e.activation == GELU_GRADIENT ||
           (o->auxiliary_leading | o->auxiliary_step) % 8 == 0);
    SCRATCH(scratch, stream);
    TRY(c2cl_take_matrix(&scratch, p.sum_type, e.extent, &p.d));
    p.c = (Matrix){0};
    p.alpha = c2cl_constant(1);
    p.beta = c2cl_constant(0);
    TRY(c2cl_multiply(p, stream));
    e.sums = p.d;
    e.sums.view.type = c2cl_wide_type(p.sum_type);
    if (p.sum_type == CUDA_R_32I)
        TRY(c2cl_copy_matrix(e.extent, p.d, e.sums, stream));
    TRY(c2cl_finish_product(&e, stream));
    p.d = e.d;
    return o->epilogue & HAS_BIAS_GRADIENT ? c2cl_row_sums(e.extent, e.sums, bias_of(o, &p), stream)
                                           : cudaSuccess;
}

static cudaError_t multiply(const Request *r, Product p, cudaStream_t stream) {
    const Operation *o = r->operation;
    EXPECT(o->bias || !(o->epilogue & (HAS_BIAS | HAS_BIAS_GRADIENT | CUBLASLT_EPILOGUE_BGRADA |
                                       CUBLASLT_EPILOGUE_BGRADB)));
    if (o->epilogue == CUBLASLT_EPILOGUE_BGRADA)
        TRY(c2cl_row_sums((Extent){p.m, p.k, p.batches}, p.a, bias_of(o, &p), stream));
    if (o->epilogue == CUBLASLT_EPILOGUE_BGRADB)
        TRY(c2cl_row_sums((Extent){p.n, p.k, p.batches}, c2cl_transposed(p.b), bias_of(o, &p),
                          stream));
    bool is_plain =
        o->pointer_mode <= CUBLASLT_POINTER_MODE_DEVICE && !o->largest &&
        (p.sum_type != CUDA_R_32I || (p.d.view.type == CUDA_R_32I && o->scale_type == CUDA_R_32I));
    for (int i = 0; i < OPERAND_COUNT; i++)
        is_plain &= !o->scales[i];
    if (is_plain && o->epilogue == CUBLASLT_EPILOGUE_BIAS && c2cl_is_known(p.beta, 0)) {
        p.c = bias_of(o, &p);
        p.beta = c2cl_constant(1);
    } else if (!is_plain || o->epilogue % CUBLASLT_EPILOGUE_BGRADA > CUBLASLT_EPILOGUE_DEFAULT) {
        return multiply_with_epilogue(r, p, stream);
    }
    return c2cl_multiply(p, stream);
}

static cudaError_t run(const Request *r, cudaStream_t stream) {
    Product p;
    TRY(check(r, &p));
    const Operation *o = r->operation;
    int mode = o->pointer_mode;
    bool has_beta = mode != CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_ZERO;
    EXPECT(r->alpha && (r->beta || !has_beta) &&
           (unsigned)mode <= CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST);
    p.alpha = c2cl_scalar(r->alpha, o->scale_type, mode != CUBLASLT_POINTER_MODE_HOST);
    p.beta = c2cl_scalar(has_beta ? r->beta : NULL, o->scale_type,
                         mode == CUBLASLT_POINTER_MODE_DEVICE ||
                             mode == CUBLASLT_POINTER_MODE_DEVICE_VECTOR);
    SCRATCH(scratch, stream);
    Matrix *matrices[] = {&p.a, &p.b, &p.c, &p.d};
    for (int i = 0; i < OPERAND_COUNT; i++)
        TRY(open_matrix(&scratch, r->layouts[i], r->pointers[i],
                        i < OPERAND_C ? o->operations[i] : CUBLAS_OP_N, i != OPERAND_D,
                        matrices[i]));
    TRY(multiply(r, p, stream));
    return close_matrix(r->layouts[OPERAND_D], r->pointers[OPERAND_D], p.d, stream);
}

#define LAYOUTS                                                                                    \
    {                                                                                              \
        (const Layout *)a_layout, (const Layout *)b_layout, (const Layout *)c_layout,              \
            (const Layout *)(d_layout ? d_layout : c_layout)                                       \
    }

cublasStatus_t cublasLtMatmul(cublasLtHandle_t handle, cublasLtMatmulDesc_t descriptor,
                              const void *alpha, const void *a, cublasLtMatrixLayout_t a_layout,
                              const void *b, cublasLtMatrixLayout_t b_layout, const void *beta,
                              const void *c, cublasLtMatrixLayout_t c_layout, void *d,
                              cublasLtMatrixLayout_t d_layout,
                              const cublasLtMatmulAlgo_t *algorithm, void *workspace,
                              size_t workspace_bytes, cudaStream_t stream) {
    (void)algorithm, (void)workspace, (void)workspace_bytes;
    c_layout = c_layout ? c_layout : d_layout;
    Request request = {(const Operation *)descriptor, LAYOUTS, {a, b, c, d}, alpha, beta};
    return handle ? c2cl_blas_status(run(&request, stream)) : CUBLAS_STATUS_NOT_INITIALIZED;
}

cublasStatus_t cublasLtMatmulAlgoCheck(cublasLtHandle_t handle, cublasLtMatmulDesc_t descriptor,
                                       cublasLtMatrixLayout_t a_layout,
                                       cublasLtMatrixLayout_t b_layout,
                                       cublasLtMatrixLayout_t c_layout,
                                       cublasLtMatrixLayout_t d_layout,
                                       const cublasLtMatmulAlgo_t *algorithm,
                                       cublasLtMatmulHeuristicResult_t *result) {
    if (!handle || !algorithm || !result)
        return handle ? CUBLAS_STATUS_INVALID_VALUE : CUBLAS_STATUS_NOT_INITIALIZED;
    Request request = {(const Operation *)descriptor, .layouts = LAYOUTS};
    *result = (cublasLtMatmulHeuristicResult_t){
        *algorithm, .state = c2cl_blas_status(check(&request, &(Product){0})), .wavesCount = 1};
    return result->state;
}

cublasStatus_t
cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t handle, cublasLtMatmulDesc_t descriptor,
                               cublasLtMatrixLayout_t a_layout, cublasLtMatrixLayout_t b_layout,
                               cublasLtMatrixLayout_t c_layout, cublasLtMatrixLayout_t d_layout,
                               cublasLtMatmulPreference_t preference, int room,
                               cublasLtMatmulHeuristicResult_t *results, int *count) {
    if (!preference || room < 1 || !count)
        return CUBLAS_STATUS_INVALID_VALUE;
    cublasStatus_t status =
        cublasLtMatmulAlgoCheck(handle, descriptor, a_layout, b_layout, c_layout, d_layout,
                                &(cublasLtMatmulAlgo_t){0}, results);
    *count = status == CUBLAS_STATUS_SUCCESS;
    return status;
}

static cudaError_t transform(const Transform *t, const void *const factors[2],
                             const void *const pointers[3], const Layout *const layouts[3],
                             cudaStream_t stream) {
    EXPECT(t && is_valid(layouts[2]) && is_either(t->pointer_mode));
    Extent extent = extent_of(layouts[2], CUBLAS_OP_N);
    cudaDataType wide = c2cl_wide_type(layouts[2]->type);
    SUPPORT(c2cl_size_of(layouts[2]->type) && c2cl_size_of(t->scale_type));
    SCRATCH(scratch, stream);
    Matrix x[3] = {0};
    Scalar scalars[2];
    for (int i = 0; i < 2; i++) {
        scalars[i] = c2cl_scalar(pointers[i] ? factors[i] : NULL, t->scale_type, t->pointer_mode);
        if (c2cl_is_known(scalars[i], 0))
            continue;
        EXPECT(is_valid(layouts[i]) && is_operation(t->operations[i]));
        Extent own = extent_of(layouts[i], t->operations[i]);
        EXPECT(own.rows == extent.rows && own.columns == extent.columns);
        SUPPORT(c2cl_size_of(layouts[i]->type) && c2cl_wide_type(layouts[i]->type) == wide);
        TRY(open_matrix(&scratch, layouts[i], pointers[i], t->operations[i], true, &x[i]));
    }
    TRY(open_matrix(&scratch, layouts[2], pointers[2], CUBLAS_OP_N, false, &x[2]));
    TRY(c2cl_combine(extent, WHOLE, scalars[0], x[0], scalars[1], x[1], x[2], stream));
    return close_matrix(layouts[2], pointers[2], x[2], stream);
}

cublasStatus_t cublasLtMatrixTransform(cublasLtHandle_t handle,
                                       cublasLtMatrixTransformDesc_t descriptor, const void *alpha,
                                       const void *a, cublasLtMatrixLayout_t a_layout,
                                       const void *beta, const void *b,
                                       cublasLtMatrixLayout_t b_layout, void *c,
                                       cublasLtMatrixLayout_t c_layout, cudaStream_t stream) {
    const Layout *layouts[] = {(const Layout *)a_layout, (const Layout *)b_layout,
                               (const Layout *)c_layout};
    if (!handle)
        return CUBLAS_STATUS_NOT_INITIALIZED;
    return c2cl_blas_status(transform((const Transform *)descriptor, (const void *[]){alpha, beta},
                                      (const void *[]){a, b, c}, layouts, stream));
}
