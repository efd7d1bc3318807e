// Calls of the routines on banded, packed, symmetric and triangular matrices.
#ifndef CUDA2CL_LIBS_BLAS_CALLS_H
#define CUDA2CL_LIBS_BLAS_CALLS_H

#include "../../common/src/common.h"

#pragma GCC visibility push(hidden)
C2CL_BEGIN_C

// The Hermitian routines stand for the symmetric ones too, where the numbers are real.
typedef enum {
    GBMV,
    HEMV,
    HBMV,
    HPMV,
    TRMV,
    TBMV,
    TPMV,
    HPR,
    HPR2,
    SYMM,
    HEMM,
    TRMM,
    GEMM
} Routine;

// As it is stored; a vector or a packed triangle has one column.
typedef struct {
    Matrix matrix;
    Count rows, columns;
} Operand;

typedef struct {
    Routine routine;
    Count m, n, k, lower_bands, upper_bands;
    int trans, second_trans, uplo, diag, side;
    Scalar alpha, beta;
    Operand a, b, result; // either input may have no base
} Call;

// structured_kernels.cu: for doubles where CLBlast has none. The scalars are on the host, and the
// routine is not GEMM.
cudaError_t c2cl_compute_plainly(const Call *call, cudaStream_t stream);

C2CL_END_C
#pragma GCC visibility pop

#endif
