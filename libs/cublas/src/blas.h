// The operations behind cuBLAS's functions, on views of matrices. cuSOLVER calls them too.
#ifndef CUDA2CL_LIBS_BLAS_H
#define CUDA2CL_LIBS_BLAS_H

#include "../../common/src/common.h"

#pragma GCC visibility push(hidden)
C2CL_BEGIN_C

// ---- products.c

// d = alpha * a * b + beta * c, where a is m by k and b is k by n.
typedef struct {
    Count m, n, k, batches;
    Matrix a, b, c, d;
    Scalar alpha, beta;
    cudaDataType sum_type; // CUDA_R_32I, or a wide type
    Triangle triangle;     // of d; the rest is left alone
    bool has_real_diagonal;
    bool allows_tf32;
    int algorithm; // 0, or the number from 1 of the kernel to use among those that fit
} Product;

cudaError_t c2cl_multiply(Product product, cudaStream_t stream);
// c = alpha * a * b + beta * c, all in the type of c.
Product c2cl_product(Extent extent, Count k, Scalar alpha, Matrix a, Matrix b, Scalar beta,
                     Matrix c);
cudaError_t c2cl_row_sums(Extent extent, Matrix from, Matrix to, cudaStream_t stream);

// ---- triangular.c

typedef struct {
    Matrix matrix;
    Triangle triangle;
    bool has_unit_diagonal;
} Triangular;

Triangular c2cl_triangular_adjoint(Triangular a, bool conjugates);
// Replaces b, which has this extent, by the x of a * x = b.
cudaError_t c2cl_solve_triangular(Triangular a, Extent extent, Matrix b, cudaStream_t stream);

// Pivots count from 1, as LAPACK's do. Those of a batch follow each other.
typedef struct {
    void *base; // NULL where rows are not exchanged
    Count batch_step;
    int is_wide; // they have 64 bits
} Pivots;

// LU with partial pivoting. `info` gets the first zero pivot of each matrix, or 0.
cudaError_t c2cl_factor_lu(Extent extent, Matrix a, Pivots pivots, int *info, cudaStream_t stream);
// Solves with those factors. `operation` is a cublasOperation_t.
cudaError_t c2cl_solve_lu(Matrix factors, Pivots pivots, int operation, Extent extent, Matrix b,
                          cudaStream_t stream);

// ---- factor_kernels.cu

enum { TRIANGULAR_LEAF = 32 };
// For a lower triangle of at most TRIANGULAR_LEAF rows.
cudaError_t c2cl_solve_leaf(Triangular a, Extent extent, Matrix b, cudaStream_t stream);
// For one vector. With `bands` negative, the triangle is packed.
cudaError_t c2cl_solve_compact(Triangular stored, Count bands, int operation, Count n, Matrix x,
                               cudaStream_t stream);
static inline Count half_of(Count count, Count granule) {
    return PIECES(count / 2, granule) * granule;
}
// Cholesky of a square on the diagonal, of at most TRIANGULAR_LEAF rows. The first failure counts.
cudaError_t c2cl_factor_square(Count first, Count last, Count batches, Matrix lower, int *info,
                               cudaStream_t stream);
enum { WIDEST_PANEL = 32 };
// A panel's rows are exchanged in all of a strip, which holds it.
typedef struct {
    Count first, last;
} Columns;
// Factors the columns from `first` up to `last` below the diagonal, and swaps rows only in those.
cudaError_t c2cl_factor_panel(Extent extent, Columns panel, Columns strip, Matrix a, Pivots pivots,
                              int *info, cudaStream_t stream);
// Applies the pivots from `first` up to `last`, or undoes them.
cudaError_t c2cl_swap_rows(Extent extent, Matrix a, Pivots pivots, Count first, Count last,
                           bool undoes, cudaStream_t stream);
// Householder's QR. It applies the adjoint of Q to the columns of b. `tau` may have no base.
cudaError_t c2cl_factor_qr(Extent extent, Matrix a, Matrix tau, Count b_columns, Matrix b,
                           cudaStream_t stream);
// `info` gets the first zero on the diagonal of each matrix, counted from 1, or 0.
cudaError_t c2cl_find_zero_pivot(Extent extent, Matrix a, int *info, cudaStream_t stream);

// ---- vector_kernels.cu

typedef enum { COPY, SWAP, SCALE, ADD_SCALED, ROTATE } VectorOperation;
// SCALE and ADD_SCALED use `p`, and ROTATE has the cosine there and the sine in `q`.
cudaError_t c2cl_change_vectors(VectorOperation operation, Count n, Scalar p, Scalar q, Matrix x,
                                Matrix y, cudaStream_t stream);
cudaError_t c2cl_rotate_modified(Count n, const void *parameters, bool is_on_device, Matrix x,
                                 Matrix y, cudaStream_t stream);

typedef enum { DOT, SUM_OF_SIZES, NORM, PLACE_OF_LARGEST, PLACE_OF_SMALLEST } Reduction;
// The result is on the device. A place has the type CUDA_R_32I or CUDA_R_64I.
cudaError_t c2cl_reduce(Reduction reduction, Count n, Matrix x, Matrix y, void *result,
                        cudaDataType result_type, cudaStream_t stream);

// ---- rotations.cu. The arguments are those of rotg and rotmg, in their order.

cudaError_t c2cl_make_rotation(cudaDataType type, void *const arguments[4], bool is_on_device,
                               cudaStream_t stream);
cudaError_t c2cl_make_modified_rotation(cudaDataType type, void *const arguments[5],
                                        bool is_on_device, cudaStream_t stream);

// ---- layout_kernels.cu

cudaError_t c2cl_scale_rows(Extent extent, Matrix factors, Matrix a, Matrix to,
                            cudaStream_t stream);
cudaError_t c2cl_pack_triangle(Count n, Triangle triangle, Matrix full, void *packed, bool unpacks,
                               cudaStream_t stream);
// Copies between a plain matrix and one in a tiled cublasLtOrder_t, whose column_step is its ld.
cudaError_t c2cl_retile(Extent extent, Matrix plain, Matrix tiled, int order, bool to_plain,
                        cudaStream_t stream);

// ---- epilogue_kernels.cu

typedef enum { NO_ACTIVATION, RELU, GELU, RELU_GRADIENT, GELU_GRADIENT } Activation;
enum { ALPHA, BETA, SCALE_A, SCALE_B, SCALE_C, SCALE_D, BIAS, FACTOR_COUNT };

// d = scale_d * activation(alpha * scale_a * scale_b * sums + beta * scale_c * c + bias)
typedef struct {
    Extent extent;
    Triangle triangle;
    Matrix sums; // it gets the values before scale_d
    Matrix c, d;
    Matrix factors[FACTOR_COUNT]; // as matrices like d, with steps of 0; each may have no base
    double alpha, beta;           // where those have none
    Activation activation;
    Matrix auxiliary; // what went into the activation, or may have no base; ReLU's has bits
    float *largest;   // or NULL
} Epilogue;

cudaError_t c2cl_finish_product(const Epilogue *epilogue, cudaStream_t stream);

C2CL_END_C
#pragma GCC visibility pop

#endif
