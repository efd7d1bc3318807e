// cuBLAS's functions on vectors.
#include "api.h"

#define NO_SCALAR c2cl_constant(0)
#define MIXED_VECTOR(x) c2cl_vector(x, x##_type, n, inc##x)
#define INDEX_TYPE (sizeof n == 8 ? CUDA_R_64I : CUDA_R_32I)
#define WITHIN(execution, type, call)                                                              \
    (has_precision(type, execution) ? (call) : cudaErrorNotSupported)

static bool has_precision(cudaDataType type, cudaDataType other) {
    return c2cl_size_of(type) && c2cl_size_of(other) &&
           c2cl_real_type(c2cl_wide_type(type)) == c2cl_real_type(c2cl_wide_type(other));
}

static Matrix conjugated(Matrix vector) { return c2cl_transposed(c2cl_adjoint(vector)); }

static cudaError_t change(cublasHandle_t handle, VectorOperation operation, Count n, Scalar p,
                          Scalar q, Matrix x, Matrix y) {
    SUPPORT(x.view.type == y.view.type && c2cl_size_of(x.view.type));
    SUPPORT(!p.on_device || has_precision(x.view.type, p.type));
    return n > 0 ? c2cl_change_vectors(operation, n, p, q, x, y, handle->stream) : cudaSuccess;
}

static cudaError_t scale(cublasHandle_t handle, Count n, Scalar alpha, Matrix x) {
    return change(handle, SCALE, x.view.row_step > 0 ? n : 0, alpha, NO_SCALAR, x, x);
}

static cudaError_t reduce(cublasHandle_t handle, Reduction reduction, Count n, Matrix x, Matrix y,
                          void *result, cudaDataType type) {
    EXPECT(result);
    SUPPORT(x.view.type == y.view.type && c2cl_size_of(x.view.type));
    SUPPORT(reduction >= PLACE_OF_LARGEST || has_precision(x.view.type, type));
    SUPPORT(reduction != DOT || c2cl_is_complex(type) == c2cl_is_complex(x.view.type));
    n = GREATER(n, 0);
    if (ON_DEVICE)
        return c2cl_reduce(reduction, n, x, y, result, type, handle->stream);
    size_t size = type == CUDA_R_64I ? sizeof(int64_t) : c2cl_size_of(type);
    SCRATCH(scratch, handle->stream);
    void *on_device;
    TRY(c2cl_take(&scratch, size, &on_device));
    TRY(c2cl_reduce(reduction, n, x, y, on_device, type, handle->stream));
    return c2cl_download(result, on_device, size, handle->stream);
}

static cudaError_t measure(cublasHandle_t handle, Reduction reduction, Count n, Matrix x,
                           void *result, cudaDataType type) {
    SUPPORT(!c2cl_is_complex(type));
    return reduce(handle, reduction, x.view.row_step > 0 ? n : 0, x, x, result, type);
}

// clang-format off
C2CL_SDCZ(DEFINE_V2, cublas, copy, C2CL_BOTH_WIDTHS, C2CL_COPY,
    change(handle, COPY, n, NO_SCALAR, NO_SCALAR, VECTOR(x, n), VECTOR(y, n)))
C2CL_SDCZ(DEFINE_V2, cublas, swap, C2CL_BOTH_WIDTHS, C2CL_SWAP,
    change(handle, SWAP, n, NO_SCALAR, NO_SCALAR, VECTOR(x, n), VECTOR(y, n)))
C2CL_SDCZ(DEFINE_V2, cublas, scal, C2CL_BOTH_WIDTHS, C2CL_SCAL,
    scale(handle, n, SCALAR(alpha), VECTOR(x, n)))
C2CL_C(DEFINE_V2, cublasCsscal, C2CL_BOTH_WIDTHS, C2CL_REAL_SCAL,
    scale(handle, n, REAL_SCALAR(alpha), VECTOR(x, n)))
C2CL_Z(DEFINE_V2, cublasZdscal, C2CL_BOTH_WIDTHS, C2CL_REAL_SCAL,
    scale(handle, n, REAL_SCALAR(alpha), VECTOR(x, n)))
C2CL_SDCZ(DEFINE_V2, cublas, axpy, C2CL_BOTH_WIDTHS, C2CL_AXPY,
    change(handle, ADD_SCALED, n, SCALAR(alpha), NO_SCALAR, VECTOR(x, n), VECTOR(y, n)))
C2CL_SD(DEFINE_V2, cublas, dot, C2CL_BOTH_WIDTHS, C2CL_DOT,
    reduce(handle, DOT, n, VECTOR(x, n), VECTOR(y, n), result, type))
C2CL_CZ(DEFINE_V2, cublas, dotu, C2CL_BOTH_WIDTHS, C2CL_DOT,
    reduce(handle, DOT, n, VECTOR(x, n), VECTOR(y, n), result, type))
C2CL_CZ(DEFINE_V2, cublas, dotc, C2CL_BOTH_WIDTHS, C2CL_DOT,
    reduce(handle, DOT, n, conjugated(VECTOR(x, n)), VECTOR(y, n), result, type))
C2CL_S(DEFINE_V2, cublasSnrm2, C2CL_BOTH_WIDTHS, C2CL_NORM,
    measure(handle, NORM, n, VECTOR(x, n), result, c2cl_real_type(type)))
C2CL_D(DEFINE_V2, cublasDnrm2, C2CL_BOTH_WIDTHS, C2CL_NORM,
    measure(handle, NORM, n, VECTOR(x, n), result, c2cl_real_type(type)))
C2CL_C(DEFINE_V2, cublasScnrm2, C2CL_BOTH_WIDTHS, C2CL_NORM,
    measure(handle, NORM, n, VECTOR(x, n), result, c2cl_real_type(type)))
C2CL_Z(DEFINE_V2, cublasDznrm2, C2CL_BOTH_WIDTHS, C2CL_NORM,
    measure(handle, NORM, n, VECTOR(x, n), result, c2cl_real_type(type)))
C2CL_S(DEFINE_V2, cublasSasum, C2CL_BOTH_WIDTHS, C2CL_NORM,
    measure(handle, SUM_OF_SIZES, n, VECTOR(x, n), result, c2cl_real_type(type)))
C2CL_D(DEFINE_V2, cublasDasum, C2CL_BOTH_WIDTHS, C2CL_NORM,
    measure(handle, SUM_OF_SIZES, n, VECTOR(x, n), result, c2cl_real_type(type)))
C2CL_C(DEFINE_V2, cublasScasum, C2CL_BOTH_WIDTHS, C2CL_NORM,
    measure(handle, SUM_OF_SIZES, n, VECTOR(x, n), result, c2cl_real_type(type)))
C2CL_Z(DEFINE_V2, cublasDzasum, C2CL_BOTH_WIDTHS, C2CL_NORM,
    measure(handle, SUM_OF_SIZES, n, VECTOR(x, n), result, c2cl_real_type(type)))
C2CL_S(DEFINE_V2, cublasIsamax, C2CL_BOTH_WIDTHS, C2CL_AMAX,
    measure(handle, PLACE_OF_LARGEST, n, VECTOR(x, n), result, INDEX_TYPE))
C2CL_D(DEFINE_V2, cublasIdamax, C2CL_BOTH_WIDTHS, C2CL_AMAX,
    measure(handle, PLACE_OF_LARGEST, n, VECTOR(x, n), result, INDEX_TYPE))
C2CL_C(DEFINE_V2, cublasIcamax, C2CL_BOTH_WIDTHS, C2CL_AMAX,
    measure(handle, PLACE_OF_LARGEST, n, VECTOR(x, n), result, INDEX_TYPE))
C2CL_Z(DEFINE_V2, cublasIzamax, C2CL_BOTH_WIDTHS, C2CL_AMAX,
    measure(handle, PLACE_OF_LARGEST, n, VECTOR(x, n), result, INDEX_TYPE))
C2CL_S(DEFINE, cublasIamaxEx, C2CL_BOTH_WIDTHS, C2CL_AMAX_EX,
    measure(handle, PLACE_OF_LARGEST, n, MIXED_VECTOR(x), result, INDEX_TYPE))
C2CL_S(DEFINE_V2, cublasIsamin, C2CL_BOTH_WIDTHS, C2CL_AMAX,
    measure(handle, PLACE_OF_SMALLEST, n, VECTOR(x, n), result, INDEX_TYPE))
C2CL_D(DEFINE_V2, cublasIdamin, C2CL_BOTH_WIDTHS, C2CL_AMAX,
    measure(handle, PLACE_OF_SMALLEST, n, VECTOR(x, n), result, INDEX_TYPE))
C2CL_C(DEFINE_V2, cublasIcamin, C2CL_BOTH_WIDTHS, C2CL_AMAX,
    measure(handle, PLACE_OF_SMALLEST, n, VECTOR(x, n), result, INDEX_TYPE))
C2CL_Z(DEFINE_V2, cublasIzamin, C2CL_BOTH_WIDTHS, C2CL_AMAX,
    measure(handle, PLACE_OF_SMALLEST, n, VECTOR(x, n), result, INDEX_TYPE))
C2CL_S(DEFINE, cublasIaminEx, C2CL_BOTH_WIDTHS, C2CL_AMAX_EX,
    measure(handle, PLACE_OF_SMALLEST, n, MIXED_VECTOR(x), result, INDEX_TYPE))
C2CL_SDCZ(DEFINE_V2, cublas, rot, C2CL_BOTH_WIDTHS, C2CL_ROT,
    change(handle, ROTATE, n, REAL_SCALAR(c), SCALAR(s), VECTOR(x, n), VECTOR(y, n)))
C2CL_C(DEFINE_V2, cublasCsrot, C2CL_BOTH_WIDTHS, C2CL_REAL_ROT,
    change(handle, ROTATE, n, REAL_SCALAR(c), REAL_SCALAR(s), VECTOR(x, n), VECTOR(y, n)))
C2CL_Z(DEFINE_V2, cublasZdrot, C2CL_BOTH_WIDTHS, C2CL_REAL_ROT,
    change(handle, ROTATE, n, REAL_SCALAR(c), REAL_SCALAR(s), VECTOR(x, n), VECTOR(y, n)))
C2CL_SD(DEFINE_V2, cublas, rotm, C2CL_BOTH_WIDTHS, C2CL_ROTM,
    c2cl_rotate_modified(n, parameters, ON_DEVICE, VECTOR(x, n), VECTOR(y, n), handle->stream))
C2CL_SDCZ(DEFINE_V2, cublas, rotg, C2CL_NARROW, C2CL_ROTG,
    c2cl_make_rotation(type, (void *[]){a, b, c, s}, ON_DEVICE, handle->stream))
C2CL_SD(DEFINE_V2, cublas, rotmg, C2CL_NARROW, C2CL_ROTMG,
    c2cl_make_modified_rotation(type, (void *[]){d1, d2, x1, (void *)y1, parameters}, ON_DEVICE, handle->stream))
C2CL_S(DEFINE, cublasCopyEx, C2CL_BOTH_WIDTHS, C2CL_COPY_EX,
    change(handle, COPY, n, NO_SCALAR, NO_SCALAR, MIXED_VECTOR(x), MIXED_VECTOR(y)))
C2CL_S(DEFINE, cublasSwapEx, C2CL_BOTH_WIDTHS, C2CL_SWAP_EX,
    change(handle, SWAP, n, NO_SCALAR, NO_SCALAR, MIXED_VECTOR(x), MIXED_VECTOR(y)))
C2CL_S(DEFINE, cublasScalEx, C2CL_BOTH_WIDTHS, C2CL_SCAL_EX,
    WITHIN(execution, x_type, scale(handle, n, SCALAR_OF(alpha, alpha_type), MIXED_VECTOR(x))))
C2CL_S(DEFINE, cublasAxpyEx, C2CL_BOTH_WIDTHS, C2CL_AXPY_EX,
    WITHIN(execution, x_type, change(handle, ADD_SCALED, n, SCALAR_OF(alpha, alpha_type), NO_SCALAR, MIXED_VECTOR(x), MIXED_VECTOR(y))))
C2CL_S(DEFINE, cublasDotEx, C2CL_BOTH_WIDTHS, C2CL_DOT_EX,
    WITHIN(execution, x_type, reduce(handle, DOT, n, MIXED_VECTOR(x), MIXED_VECTOR(y), result, result_type)))
C2CL_S(DEFINE, cublasDotcEx, C2CL_BOTH_WIDTHS, C2CL_DOT_EX,
    WITHIN(execution, x_type, reduce(handle, DOT, n, conjugated(MIXED_VECTOR(x)), MIXED_VECTOR(y), result, result_type)))
C2CL_S(DEFINE, cublasNrm2Ex, C2CL_BOTH_WIDTHS, C2CL_NORM_EX,
    WITHIN(execution, x_type, measure(handle, NORM, n, MIXED_VECTOR(x), result, result_type)))
C2CL_S(DEFINE, cublasAsumEx, C2CL_BOTH_WIDTHS, C2CL_NORM_EX,
    WITHIN(execution, x_type, measure(handle, SUM_OF_SIZES, n, MIXED_VECTOR(x), result, result_type)))
C2CL_S(DEFINE, cublasRotEx, C2CL_BOTH_WIDTHS, C2CL_ROT_EX,
    WITHIN(execution, x_type, change(handle, ROTATE, n, SCALAR_OF(c, c2cl_real_type(cs_type)), SCALAR_OF(s, cs_type), MIXED_VECTOR(x), MIXED_VECTOR(y))))
// clang-format on
