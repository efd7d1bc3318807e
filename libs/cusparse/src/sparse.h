// Sparse matrices as the kernels take them.
#ifndef CUDA2CL_LIBS_SPARSE_H
#define CUDA2CL_LIBS_SPARSE_H

#include "../../common/src/common.h"

#pragma GCC visibility push(hidden)
C2CL_BEGIN_C

// CSC is CSR of the transpose. A sparse vector is one row of CSR without offsets.
typedef enum { CSR, COO, BSR, BLOCKED_ELL, SLICED_ELL } Format;

// It holds no pointer. Rows and columns are those of the stored matrix, in numbers and not blocks.
typedef struct {
    Count rows, columns;
    Count entries;        // the values that are stored, with any padding
    Count height, width;  // of a block; a slice has a height
    Count stored_columns; // of BLOCKED_ELL
    int format, base;
    int has_wide_offsets, has_wide_indices;
    int has_blocks_by_rows;
    int type;
    int is_transposed, conjugates; // what is meant, against what is stored
} Pattern;

typedef struct {
    Pattern pattern;
    void *offsets; // or COO's rows
    void *indices, *values;
} Sparse;

Sparse c2cl_csr(Count rows, Count columns, Count entries, const void *offsets, const void *indices,
                const void *values, cudaDataType type, int base);

// ---- row_products.cu

// c = alpha * a * b + beta * c, where b has `columns`, and a is CSR and not transposed.
cudaError_t c2cl_multiply_rows(Sparse a, Count columns, Scalar alpha, Matrix b, Scalar beta,
                               Matrix c, cudaStream_t stream);

// ---- entry_kernels.cu. These take any format.

// Sets `sums`, which has a wide type, to a * b. It uses atomics for COO and for transposes.
cudaError_t c2cl_multiply_entries(Sparse a, Count columns, Matrix b, Matrix sums,
                                  cudaStream_t stream);
// c = alpha * a * b + beta * c, at the entries of c.
cudaError_t c2cl_sample_product(Count k, Scalar alpha, Matrix a, Matrix b, Scalar beta, Sparse c,
                                cudaStream_t stream);

typedef enum { GATHER, SCATTER, ADD_TO_DENSE, ROTATE } Exchange;
// Between the entries of a and the same places in `dense`. `p` is the factor or the cosine.
cudaError_t c2cl_exchange(Exchange exchange, Scalar p, Scalar sine, Sparse a, Matrix dense,
                          cudaStream_t stream);

// ---- structure_kernels.cu

// An entry's key is row * columns + column, in the matrix that is meant. Padding gets the largest.
typedef uint64_t Key;

cudaError_t c2cl_keys_of(Sparse a, Key *keys, cudaStream_t stream);
// Writes the offsets or rows, and the indices, of CSR or COO, from sorted keys. Either may be NULL.
cudaError_t c2cl_write_keys(const Key *keys, Sparse to, cudaStream_t stream);
cudaError_t c2cl_count_up(int *places, Count count, cudaStream_t stream);
cudaError_t c2cl_permute(const void *from, const int *places, void *to, Count count, size_t size,
                         cudaStream_t stream);
// Counts the numbers other than zero in each row. With `starts`, it writes their keys instead.
cudaError_t c2cl_scan_dense(Extent extent, Matrix a, int *counts, const Count *starts, Key *keys,
                            cudaStream_t stream);
// Writes the offsets of CSR from starts that count from 0.
cudaError_t c2cl_write_offsets(const Count *starts, Sparse to, cudaStream_t stream);

// The terms of a * b, both CSR. Without `starts`, it only counts those of each entry of a.
cudaError_t c2cl_list_terms(Sparse a, Sparse b, int *counts, const Count *starts, Key *keys,
                            int2 *factors, cudaStream_t stream);
// Without `ranks`, it only marks each sorted key that differs from the one before.
cudaError_t c2cl_group_keys(const Key *keys, Count count, int *marks, const Count *ranks,
                            Key *distinct, int *firsts, cudaStream_t stream);
cudaError_t c2cl_sum_terms(const int *firsts, const int2 *factors, Scalar alpha, Sparse a, Sparse b,
                           Scalar beta, Sparse c, cudaStream_t stream);
// c = alpha * a + beta * b, all CSR with sorted rows. With `counts`, it only finds their lengths.
cudaError_t c2cl_merge_rows(Scalar alpha, Sparse a, Scalar beta, Sparse b, Sparse c, int *counts,
                            cudaStream_t stream);

// ---- ordering.cu

// Stably, for keys below `limit`. `places` gets where each sorted key was.
cudaError_t c2cl_sort_keys(Key *keys, int *places, Count count, Key limit, cudaStream_t stream);
// `starts` gets count + 1 sums; `counts` must have room for as many.
cudaError_t c2cl_sum_counts(const int *counts, Count *starts, Count count, cudaStream_t stream);

// ---- level_kernels.cu

// Rows in an order in which each needs only those of earlier levels. All is on the device.
typedef struct {
    int *order, *level_starts;
    int *starts, *columns, *places; // of the entries that a row needs; a place is among the values
    int *diagonals;                 // the place of each, or -1
} Levels;

typedef struct {
    int first, last; // levels; if there are several, one block takes them in turn
    int rows;        // of the first
} LevelRun;

// Replaces x, which has `columns`. `diagonal` has the diagonal's values, or is NULL.
cudaError_t c2cl_solve_levels(Levels levels, LevelRun run, Sparse a, bool has_unit_diagonal,
                              const void *diagonal, Count columns, Matrix x, cudaStream_t stream);

typedef struct {
    bool is_cholesky;
    double boost_below; // a pivot up to this size becomes `boost`; negative for none
    Scalar boost;
    int *zero_pivot; // on the device; it is lowered to the row of one
} Factoring;
cudaError_t c2cl_factor_levels(Levels levels, LevelRun run, Sparse a, Factoring factoring,
                               cudaStream_t stream);

// `count` systems of m rows, with `reach` diagonals on each side.
typedef struct {
    int reach, pivots;
    Count m, count, row_step, system_step, x_step;
} Bands;
cudaError_t c2cl_solve_bands(Bands bands, cudaDataType type, const void *const diagonals[5],
                             void *x, cudaStream_t stream);

C2CL_END_C
#pragma GCC visibility pop

#endif
