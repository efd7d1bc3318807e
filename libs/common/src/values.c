// Types, scalars and views of matrices on the host.
#include "common.h"

#include <math.h>
#include <string.h>

// A complex type stands beside its real one.
static const struct {
    cudaDataType real, complex;
    size_t size;
} types[] = {{CUDA_R_32F, CUDA_C_32F, 4},         {CUDA_R_64F, CUDA_C_64F, 8},
             {CUDA_R_16F, CUDA_C_16F, 2},         {CUDA_R_16BF, CUDA_C_16BF, 2},
             {CUDA_R_8I, CUDA_C_8I, 1},           {CUDA_R_32I, CUDA_C_32I, 4},
             {CUDA_R_8F_E4M3, CUDA_R_8F_E4M3, 1}, {CUDA_R_8F_E5M2, CUDA_R_8F_E5M2, 1}};

cudaDataType c2cl_real_type(cudaDataType type) {
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (types[i].complex == type)
            return types[i].real;
    return type;
}

bool c2cl_is_complex(cudaDataType type) { return c2cl_real_type(type) != type; }

size_t c2cl_size_of(cudaDataType type) {
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (types[i].real == type || types[i].complex == type)
            return types[i].size * (types[i].real == type ? 1 : 2);
    return 0;
}

cudaDataType c2cl_wide_type(cudaDataType type) {
    if (c2cl_real_type(type) == CUDA_R_64F)
        return type;
    return c2cl_is_complex(type) ? CUDA_C_32F : CUDA_R_32F;
}

// C11 has no half.
static double half_value(uint16_t bits) {
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    double size = exponent == 31 ? (fraction ? NAN : INFINITY)
                  : exponent     ? ldexp(1024 + fraction, exponent - 25)
                                 : ldexp(fraction, -24);
    return bits >> 15 ? -size : size;
}

static double real_at(const char *place, cudaDataType type) {
    union {
        float single;
        double wide;
        int32_t whole;
        uint16_t bits;
    } value = {.wide = 0};
    memcpy(&value, place,
           type == CUDA_R_64F                          ? 8
           : type == CUDA_R_16F || type == CUDA_R_16BF ? 2
                                                       : 4);
    if (type == CUDA_R_16BF)
        value.whole = (int32_t)((uint32_t)value.bits << 16);
    return type == CUDA_R_64F   ? value.wide
           : type == CUDA_R_32I ? value.whole
           : type == CUDA_R_16F ? half_value(value.bits)
                                : value.single;
}

Scalar c2cl_scalar(const void *pointer, cudaDataType type, bool is_on_device) {
    Scalar scalar = {.on_device = is_on_device ? pointer : NULL, .type = type};
    if (is_on_device || !pointer)
        return scalar;
    cudaDataType real = c2cl_real_type(type);
    scalar.real = real_at(pointer, real);
    if (real != type)
        scalar.imaginary = real_at((const char *)pointer + c2cl_size_of(real), real);
    return scalar;
}

Scalar c2cl_constant(double value) { return (Scalar){.real = value}; }

bool c2cl_is_known(Scalar scalar, double value) {
    return !scalar.on_device && scalar.real == value && scalar.imaginary == 0;
}

cudaError_t c2cl_fetch_scalar(Scalar *scalar, cudaStream_t stream) {
    double value[2];
    if (!scalar->on_device)
        return cudaSuccess;
    TRY(c2cl_download(value, scalar->on_device, c2cl_size_of(scalar->type), stream));
    *scalar = c2cl_scalar(value, scalar->type, false);
    return cudaSuccess;
}

Matrix c2cl_matrix(const void *base, cudaDataType type, Count leading) {
    return (Matrix){(void *)base, {.row_step = 1, .column_step = leading, .type = type}};
}

Matrix c2cl_vector(const void *base, cudaDataType type, Count length, Count increment) {
    Count offset = increment < 0 && length > 0 ? (1 - length) * increment : 0;
    return (Matrix){(void *)base, {.offset = offset, .row_step = increment, .type = type}};
}

Matrix c2cl_transposed(Matrix matrix) {
    Count row_step = matrix.view.row_step;
    matrix.view.row_step = matrix.view.column_step;
    matrix.view.column_step = row_step;
    return matrix;
}

Matrix c2cl_adjoint(Matrix matrix) {
    matrix.view.conjugates ^= c2cl_is_complex(matrix.view.type);
    return c2cl_transposed(matrix);
}

Matrix c2cl_block(Matrix matrix, Count row, Count column) {
    matrix.view.offset += row * matrix.view.row_step + column * matrix.view.column_step;
    return matrix;
}

Triangle c2cl_opposite(Triangle triangle) {
    return triangle == LOWER ? UPPER : triangle == UPPER ? LOWER : WHOLE;
}

cudaError_t c2cl_version_part(libraryPropertyType part, const int version[3], int *value) {
    EXPECT(value && (unsigned)part <= PATCH_LEVEL);
    *value = version[part];
    return cudaSuccess;
}
