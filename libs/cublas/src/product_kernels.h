// The kernels among which products.c chooses.
#ifndef CUDA2CL_LIBS_PRODUCT_KERNELS_H
#define CUDA2CL_LIBS_PRODUCT_KERNELS_H

#include "blas.h"

#pragma GCC visibility push(hidden)
C2CL_BEGIN_C

// A product without its pointers. Each of the `splits` takes `depth` of the k terms, and counts as
// a matrix of its own in d.
typedef struct {
    Count m, n, k, batches, depth;
    View a, b, c, d;
    int splits, triangle, has_real_diagonal;
} ProductShape;

typedef struct {
    const Product *product;
    ProductShape shape;
    cudaStream_t stream;
} ProductLaunch;

typedef struct {
    cudaError_t (*launch)(const ProductLaunch *launch);
    int input_type; // of a and b, or ANY_INPUT
    int sum_type;
    int rows, columns; // of a block's tile
    int least_capability, most_capability;
    int shared_kib;
    int resident; // blocks on one multiprocessor
    int rate;     // products in a cycle of a multiprocessor, on an H200
    int overhead; // a tile's fixed cost, as a number of terms
} ProductKernel;

enum { ANY_INPUT = -1, SPLIT_GRANULE = 128 };

// A NULL `launch` ends each. Those for tensor cores need a and b to have one step of 1, and all
// else to be a multiple of 16 bytes, or of 8 for doubles. Bytes must follow each other along k.
const ProductKernel *c2cl_plain_kernels(void);
const ProductKernel *c2cl_tensor_kernels(void);
const ProductKernel *c2cl_warp_group_kernels(void);

cudaError_t c2cl_multiply_directly(const ProductLaunch *launch); // a thread for each element
cudaError_t c2cl_multiply_vector(const ProductLaunch *launch);   // n is 1, and nothing is listed
Count c2cl_splits_of_vector(const ProductLaunch *unsplit, int processors);
// Finishes the product from the sums of its splits, which are in `partials`.
cudaError_t c2cl_add_splits(const ProductLaunch *launch, Matrix partials);

// clblast.c. False where CLBlast cannot take these types or steps.
bool c2cl_suits_clblast(const Product *product);
cudaError_t c2cl_multiply_with_clblast(const Product *product, cudaStream_t stream);

C2CL_END_C
#pragma GCC visibility pop

#endif
