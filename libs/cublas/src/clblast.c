// Hands calls to CLBlast, and makes up for what it does differently: it takes scalars only from the
// host, has no negative increments, reads a result that beta should discard, enqueues by itself,
// and cannot see memory that the runtime mirrors.
#include "api.h"
#include "product_kernels.h"

#include <cuda2cl/opencl.h>

#include <clblast_c.h>
#include <stdio.h>

typedef struct {
    Operand operand; // the caller's, or a copy
    cl_mem buffer;
    size_t offset, step; // in elements; the step is an increment or a leading dimension
} Buffer;

static Extent extent_of(Operand operand) { return (Extent){operand.rows, operand.columns, 1}; }

// Intel's GPUs give out larger buffers than they report, and CLBlast's kernels cannot address
// those.
static bool is_within_limit(const void *address) {
    cl_device_id device;
    cl_mem buffer;
    cl_ulong limit = 0;
    size_t size = 0;
    if (c2clGetOpenCLDevice(&device) || c2clGetOpenCLBuffer(&buffer, &(size_t){0}, address))
        return false;
    clGetDeviceInfo(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof limit, &limit, NULL);
    clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, NULL);
    return size <= limit;
}

static cudaError_t find_buffer(Scratch *scratch, Operand operand, bool is_vector, Buffer *buffer) {
    View view = operand.matrix.view;
    *buffer = (Buffer){.operand = operand};
    if (!operand.matrix.base)
        return cudaSuccess;
    Matrix *matrix = &buffer->operand.matrix;
    if (view.row_step < 0 || (view.row_step > 1 && !is_vector) ||
        !c2cl_is_device_memory(matrix->base) || !is_within_limit(matrix->base)) {
        TRY(c2cl_take_matrix(scratch, view.type, extent_of(operand), matrix));
        TRY(c2cl_copy_matrix(extent_of(operand), operand.matrix, *matrix, scratch->stream));
        SUPPORT(is_within_limit(matrix->base));
    }
    TRY(c2clGetOpenCLBuffer(&buffer->buffer, &buffer->offset, matrix->base));
    buffer->offset = buffer->offset / c2cl_size_of(view.type) + (size_t)matrix->view.offset;
    buffer->step = (size_t)(is_vector ? matrix->view.row_step
                                      : GREATER(matrix->view.column_step, operand.rows));
    // Its kernels count elements in an int.
    SUPPORT(buffer->offset + buffer->step * (size_t)(is_vector ? operand.rows : operand.columns) <=
            INT_MAX);
    return cudaSuccess;
}

// Gives CLBlast's status from the function for the type, whose scalars are `alpha` and `beta`.
#define IN_ONE_TYPE(T, R, function, value, ...)                                                    \
    {                                                                                              \
        __attribute__((unused)) T alpha = value(call->alpha), beta = value(call->beta);            \
        __attribute__((unused)) R real_alpha = (R)call->alpha.real;                                \
        return function(CLBlastLayoutColMajor, __VA_ARGS__, &queue, NULL);                         \
    }
#define REAL(scalar) (scalar).real
#define COMPLEX(scalar)                                                                            \
    {                                                                                              \
        { (scalar).real, (scalar).imaginary }                                                      \
    }
#define RUN(real_name, complex_name, ...)                                                          \
    switch (call->result.matrix.view.type) {                                                       \
    case CUDA_R_32F:                                                                               \
        IN_ONE_TYPE(float, float, CLBlastS##real_name, REAL, __VA_ARGS__)                          \
    case CUDA_R_64F:                                                                               \
        IN_ONE_TYPE(double, double, CLBlastD##real_name, REAL, __VA_ARGS__)                        \
    case CUDA_C_32F:                                                                               \
        IN_ONE_TYPE(cl_float2, float, CLBlastC##complex_name, COMPLEX, __VA_ARGS__)                \
    default:                                                                                       \
        IN_ONE_TYPE(cl_double2, double, CLBlastZ##complex_name, COMPLEX, __VA_ARGS__)              \
    }
#define STEPPED_BUFFER(x) (x).buffer, (x).offset, (x).step
#define PACKED_BUFFER(x) (x).buffer, (x).offset

static CLBlastStatusCode enqueue(const Call *call, Buffer first, Buffer second, Buffer result,
                                 cl_command_queue queue) {
    static const CLBlastTranspose transposes[] = {CLBlastTransposeNo, CLBlastTransposeYes,
                                                  CLBlastTransposeConjugate};
    CLBlastTranspose trans = transposes[call->trans];
    CLBlastTriangle uplo =
        call->uplo == CUBLAS_FILL_MODE_UPPER ? CLBlastTriangleUpper : CLBlastTriangleLower;
    CLBlastDiagonal diag =
        call->diag == CUBLAS_DIAG_UNIT ? CLBlastDiagonalUnit : CLBlastDiagonalNonUnit;
    CLBlastSide side = call->side == CUBLAS_SIDE_LEFT ? CLBlastSideLeft : CLBlastSideRight;
    size_t m = (size_t)call->m, n = (size_t)call->n, k = (size_t)call->k;
#define A STEPPED_BUFFER(first)
#define B STEPPED_BUFFER(second)
#define C STEPPED_BUFFER(result)
    switch (call->routine) {
    case GBMV:
        RUN(gbmv, gbmv, trans, m, n, call->lower_bands, call->upper_bands, alpha, A, B, beta, C)
    case HEMV:
        RUN(symv, hemv, uplo, n, alpha, A, B, beta, C)
    case HBMV:
        RUN(sbmv, hbmv, uplo, n, k, alpha, A, B, beta, C)
    case HPMV:
        RUN(spmv, hpmv, uplo, n, alpha, PACKED_BUFFER(first), B, beta, C)
    case TRMV:
        RUN(trmv, trmv, uplo, trans, diag, n, A, C)
    case TBMV:
        RUN(tbmv, tbmv, uplo, trans, diag, n, k, A, C)
    case TPMV:
        RUN(tpmv, tpmv, uplo, trans, diag, n, PACKED_BUFFER(first), C)
    case HPR:
        RUN(spr, hpr, uplo, n, real_alpha, A, PACKED_BUFFER(result))
    case HPR2:
        RUN(spr2, hpr2, uplo, n, alpha, A, B, PACKED_BUFFER(result))
    case SYMM:
        RUN(symm, symm, side, uplo, m, n, alpha, A, B, beta, C)
    case HEMM:
        RUN(symm, hemm, side, uplo, m, n, alpha, A, B, beta, C)
    case TRMM:
        RUN(trmm, trmm, side, uplo, trans, diag, m, n, alpha, A, C)
    default:
        RUN(gemm, gemm, trans, transposes[call->second_trans], m, n, k, alpha, A, B, beta, C)
    }
}

static cudaError_t run_call(cudaStream_t stream, const void *data) {
    Call call = *(const Call *)data;
    TRY(c2cl_fetch_scalar(&call.alpha, stream));
    TRY(c2cl_fetch_scalar(&call.beta, stream));
    if (c2cl_is_known(call.alpha, 0) || c2cl_is_known(call.beta, 0))
        TRY(c2cl_scale_matrix(extent_of(call.result), call.beta, call.result.matrix, stream));
    if (c2cl_is_known(call.alpha, 0))
        return cudaSuccess;

    C2clDeviceFacts device;
    TRY(c2clGetDeviceFacts(&device));
    if (!c2cl_has_hardware_for(device, call.result.matrix.view.type))
        return c2cl_compute_plainly(&call, stream);

    SCRATCH(scratch, stream);
    bool is_level_2 = call.routine < SYMM, is_update = call.routine == HPR || call.routine == HPR2;
    Buffer a, b, result;
    cl_command_queue queue;
    TRY(find_buffer(&scratch, call.a, is_update, &a));
    TRY(find_buffer(&scratch, call.b, is_level_2, &b));
    TRY(find_buffer(&scratch, call.result, is_level_2, &result));
    TRY(c2clGetOpenCLQueue(&queue, stream));
    CLBlastStatusCode status = enqueue(&call, a, b, result, queue);
    if (status != CLBlastSuccess) {
        fprintf(stderr, "cuda2cl: CLBlast failed with the status %d\n", status);
        return cudaErrorUnknown;
    }
    if (result.operand.matrix.base == call.result.matrix.base)
        return cudaSuccess;
    return c2cl_copy_matrix(extent_of(call.result), result.operand.matrix, call.result.matrix,
                            stream);
}

cudaError_t c2cl_call_clblast(const Call *call, cudaStream_t stream) {
    return call->m && call->n ? c2clRunStep(stream, run_call, call, sizeof *call) : cudaSuccess;
}

static bool is_plain(View view, cudaDataType type) {
    return view.type == (int)type && !view.is_listed &&
           ((view.row_step == 1 && !view.conjugates) || view.column_step == 1) &&
           view.row_step > 0 && view.column_step > 0;
}

bool c2cl_suits_clblast(const Product *p) {
    return p->batches == 1 && p->triangle == WHOLE && !p->algorithm && p->sum_type != CUDA_R_32I &&
           !p->alpha.on_device && !p->beta.on_device && !p->alpha.conjugates &&
           is_plain(p->a.view, p->sum_type) && is_plain(p->b.view, p->sum_type) &&
           is_plain(p->d.view, p->sum_type) && p->d.view.row_step == 1 &&
           GREATER(p->m, p->n) * (double)GREATER(p->k, LESSER(p->m, p->n)) < 1 << 28;
}

// Sets the operation that turns what is stored into this matrix.
static Operand as_stored(Matrix matrix, Count rows, Count columns, int *operation) {
    bool is_direct = matrix.view.row_step == 1 && !matrix.view.conjugates;
    *operation = is_direct ? CUBLAS_OP_N : matrix.view.conjugates ? CUBLAS_OP_C : CUBLAS_OP_T;
    matrix.view.conjugates = false;
    return is_direct ? (Operand){matrix, rows, columns}
                     : (Operand){c2cl_transposed(matrix), columns, rows};
}

cudaError_t c2cl_multiply_with_clblast(const Product *p, cudaStream_t stream) {
    Call call = {
        GEMM, p->m, p->n, p->k, .alpha = p->alpha, .beta = p->beta, .result = {p->d, p->m, p->n}};
    call.a = as_stored(p->a, p->m, p->k, &call.trans);
    call.b = as_stored(p->b, p->k, p->n, &call.second_trans);
    if (!c2cl_is_known(p->beta, 0) &&
        (p->c.base != p->d.base || p->c.view.offset != p->d.view.offset))
        TRY(c2cl_copy_matrix(extent_of(call.result), p->c, p->d, stream));
    return c2cl_call_clblast(&call, stream);
}
