// What the files that define cuBLAS's functions share. A definition names its family's parameters,
// and has the type of its numbers in `type`.
#ifndef CUDA2CL_LIBS_BLAS_API_H
#define CUDA2CL_LIBS_BLAS_API_H

#include "blas.h"
#include "calls.h"

#include <cublas_api.h>

#pragma GCC visibility push(hidden)

struct cublasContext {
    cudaStream_t stream;
    cublasPointerMode_t pointer_mode;
    cublasMath_t math_mode;
    // These permit what is never done here, so they are only kept.
    cublasAtomicsMode_t atomics_mode;
    cublasEmulationStrategy_t emulation;
    cudaEmulationSpecialValuesSupport special_values;
    cudaEmulationMantissaControl mantissa_control;
    int most_mantissa_bits, mantissa_offset, processor_target;
};

cublasStatus_t c2cl_blas_status(cudaError_t error);

#define DEFINE(name, suffix, number_type, parameters, ...)                                         \
    cublasStatus_t name##suffix parameters {                                                       \
        const cudaDataType type __attribute__((unused)) = number_type;                             \
        return handle ? c2cl_blas_status(__VA_ARGS__) : CUBLAS_STATUS_NOT_INITIALIZED;             \
    }
#define DEFINE_V2(name, ...) DEFINE(name##_v2, __VA_ARGS__)

// The setter and the getter of a handle's field. `api` is cublas or cublasXt.
#define DEFINE_SETTING(api, name, Type, field, is_valid)                                           \
    cublasStatus_t api##Set##name(api##Handle_t handle, Type value) {                              \
        if (!handle || !(is_valid))                                                                \
            return handle ? CUBLAS_STATUS_INVALID_VALUE : CUBLAS_STATUS_NOT_INITIALIZED;           \
        handle->field = value;                                                                     \
        return CUBLAS_STATUS_SUCCESS;                                                              \
    }                                                                                              \
    cublasStatus_t api##Get##name(api##Handle_t handle, Type *value) {                             \
        if (!handle || !value)                                                                     \
            return handle ? CUBLAS_STATUS_INVALID_VALUE : CUBLAS_STATUS_NOT_INITIALIZED;           \
        *value = handle->field;                                                                    \
        return CUBLAS_STATUS_SUCCESS;                                                              \
    }

#define ON_DEVICE (handle->pointer_mode == CUBLAS_POINTER_MODE_DEVICE)
#define SCALAR_OF(pointer, its_type) c2cl_scalar(pointer, its_type, ON_DEVICE)
#define SCALAR(pointer) SCALAR_OF(pointer, type)
#define REAL_SCALAR(pointer) SCALAR_OF(pointer, c2cl_real_type(type))
#define MATRIX(a) c2cl_matrix(a, type, ld##a)
#define MIXED(a) c2cl_matrix(a, a##_type, ld##a)
#define PACKED(a) c2cl_matrix(a, type, 0)
#define VECTOR(x, length) c2cl_vector(x, type, length, inc##x)
#define STEPPED(x) VECTOR(x, 0) // its length comes later, from with_length

static inline Matrix listed(Matrix matrix) {
    matrix.view.is_listed = true;
    return matrix;
}

static inline Matrix strided(Matrix matrix, Count step) {
    matrix.view.batch_step = step;
    return matrix;
}

static inline Matrix with_length(Matrix vector, Count length) {
    vector.view.offset = c2cl_vector(NULL, CUDA_R_32F, length, vector.view.row_step).view.offset;
    return vector;
}

static inline Matrix operated(Matrix matrix, cublasOperation_t operation) {
    return operation == CUBLAS_OP_N   ? matrix
           : operation == CUBLAS_OP_T ? c2cl_transposed(matrix)
                                      : c2cl_adjoint(matrix);
}

static inline bool is_operation(cublasOperation_t operation) {
    return (unsigned)operation <= CUBLAS_OP_C;
}

// For a fill mode, a side or a kind of diagonal.
static inline bool is_either(int option) { return option == 0 || option == 1; }

static inline bool holds_rows(Matrix matrix, Count rows) {
    return matrix.view.column_step >= GREATER(rows, 1);
}

static inline Triangle triangle_of(cublasFillMode_t mode) {
    return mode == CUBLAS_FILL_MODE_LOWER ? LOWER : mode == CUBLAS_FILL_MODE_UPPER ? UPPER : WHOLE;
}

static inline Triangular triangular(Matrix a, cublasFillMode_t uplo, cublasOperation_t operation,
                                    cublasDiagType_t diagonal) {
    Triangular stored = {a, triangle_of(uplo), diagonal == CUBLAS_DIAG_UNIT};
    return operation == CUBLAS_OP_N ? stored
                                    : c2cl_triangular_adjoint(stored, operation == CUBLAS_OP_C);
}

// ---- level_3.c

// Checks the types of the matrices against each other, and sets those of the sums and the scalars.
cudaError_t c2cl_choose_precision(Product *product, cublasComputeType_t compute,
                                  cudaDataType *scalar_type);

enum { HERMITIAN = 1, TWICE = 2 };
// c = alpha * a * b' + beta * c in a triangle; TWICE adds the transpose or adjoint of that product.
cudaError_t c2cl_update_triangle(cublasHandle_t handle, unsigned kind, Triangle triangle, Count n,
                                 Count k, Scalar alpha, Matrix a, Matrix b, Scalar beta, Matrix c);

// ---- clblast.c

cudaError_t c2cl_call_clblast(const Call *call, cudaStream_t stream);

#pragma GCC visibility pop

#endif
