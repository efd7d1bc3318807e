// Element-wise work on matrices that are not stored by plain steps, and products with a diagonal.
#include "../../common/src/numbers.cuh"
#include "blas.h"

#include <cublasLt.h>

namespace cuda2cl {

template <class T>
__global__ void scale_rows(Extent extent, int turns, const T *factors, View factor_view, const T *a,
                           View a_view, T *to, View to_view) {
    Count i = thread_index(), height = turns ? extent.columns : extent.rows;
    Count row = turns ? i / height : i % height, column = turns ? i % height : i / height;
    if (row < extent.rows && column < extent.columns)
        to[place(to_view, row, column)] =
            factors[place(factor_view, row, 0)] * a[place(a_view, row, column)];
}

template <class T>
static cudaError_t scale_rows_in(Extent extent, Matrix factors, Matrix a, Matrix to,
                                 cudaStream_t stream) {
    return launch_each(scale_rows<T>, extent.rows * extent.columns, stream, extent,
                       to.view.row_step != 1, (const T *)factors.base, factors.view,
                       (const T *)a.base, a.view, (T *)to.base, to.view);
}

template <class T>
__global__ void pack_triangle(Count n, int triangle, T *full, View view, T *packed, int unpacks) {
    Count row = thread_index() % n, column = thread_index() / n;
    if (column >= n || !is_inside(triangle, row, column))
        return;
    Count i = row + (triangle == UPPER ? column * (column + 1) : column * (2 * n - column - 1)) / 2;
    if (unpacks)
        full[place(view, row, column)] = packed[i];
    else
        packed[i] = full[place(view, row, column)];
}

template <class T>
static cudaError_t pack_in(Count n, Triangle triangle, Matrix full, void *packed, bool unpacks,
                           cudaStream_t stream) {
    return launch_each(pack_triangle<T>, n * n, stream, n, triangle, (T *)full.base, full.view,
                       (T *)packed, unpacks);
}

// Groups of 32 columns lie `ld` apart. Within one, the orders differ in how they permute tiles.
__device__ inline Count tiled_place(int order, Count ld, Count row, Count column) {
    Count group = column / 32 * ld, c = column % 32;
    if (order == CUBLASLT_ORDER_COL4_4R2_8C)
        return group + row / 8 * 256 + (row % 2 * 4 + c / 8) * 32 +
               (c / 4 % 2 * 4 + row % 8 / 2) * 4 + c % 4;
    if (order == CUBLASLT_ORDER_COL32_2R_4R4)
        return group + row / 32 * 1024 + ((row % 8 / 2 * 4 + row % 32 / 8) * 2 + row % 2) * 32 + c;
    return group + row * 32 + c;
}

__global__ void retile(Extent extent, int size, char *plain, View plain_view, char *tiled,
                       View tiled_view, int order, int to_plain) {
    Count i = thread_index(), column = i % extent.columns, row = i / extent.columns % extent.rows;
    Count batch = i / extent.columns / extent.rows;
    if (batch >= extent.batches)
        return;
    plain += size * place(plain_view, row, column, batch);
    tiled += size * (batch * tiled_view.batch_step +
                     tiled_place(order, tiled_view.column_step, row, column));
    for (int byte = 0; byte < size; byte++) {
        if (to_plain)
            plain[byte] = tiled[byte];
        else
            tiled[byte] = plain[byte];
    }
}

} // namespace cuda2cl

cudaError_t c2cl_scale_rows(Extent extent, Matrix factors, Matrix a, Matrix to,
                            cudaStream_t stream) {
    return IN_TYPE(to.view.type, cuda2cl::scale_rows_in, extent, factors, a, to, stream);
}

cudaError_t c2cl_pack_triangle(Count n, Triangle triangle, Matrix full, void *packed, bool unpacks,
                               cudaStream_t stream) {
    return IN_TYPE(full.view.type, cuda2cl::pack_in, n, triangle, full, packed, unpacks, stream);
}

cudaError_t c2cl_retile(Extent extent, Matrix plain, Matrix tiled, int order, bool to_plain,
                        cudaStream_t stream) {
    return cuda2cl::launch_each(cuda2cl::retile, extent.rows * extent.columns * extent.batches,
                                stream, extent, int(c2cl_size_of(cudaDataType(plain.view.type))),
                                (char *)plain.base, plain.view, (char *)tiled.base, tiled.view,
                                order, to_plain);
}
