// Finds the entries of a sparse matrix in kernels.
#pragma once

#include "../../common/src/numbers.cuh"
#include "sparse.h"

#define SPARSE_PARAMETERS(a) Pattern a, const void *a##_offsets, const void *a##_indices
#define SPARSE_ARGUMENTS(a) (a).pattern, (a).offsets, (a).indices
#define SPARSE(a) a, a##_offsets, a##_indices

namespace cuda2cl {

__device__ inline Count whole_at(const void *numbers, int is_wide, Count i) {
    return is_wide ? static_cast<const Count *>(numbers)[i] : static_cast<const int *>(numbers)[i];
}

__device__ inline void set_whole(void *numbers, int is_wide, Count i, Count value) {
    if (is_wide)
        static_cast<Count *>(numbers)[i] = value;
    else
        static_cast<int *>(numbers)[i] = value;
}

__device__ inline Count offset_at(const Pattern &a, const void *offsets, Count i) {
    return offsets ? whole_at(offsets, a.has_wide_offsets, i) - a.base : i * a.entries;
}

__device__ inline Count index_at(const Pattern &a, const void *indices, Count i) {
    return indices ? whole_at(indices, a.has_wide_indices, i) - a.base : 0;
}

// The first number up to `count` for which `holds`; it holds for all that follow.
template <class Test> __device__ inline Count first_where(Count count, Test holds) {
    Count low = 0;
    while (low < count) {
        Count middle = (low + count) / 2;
        if (holds(middle))
            count = middle;
        else
            low = middle + 1;
    }
    return low;
}

struct Position {
    Count row, column;
    bool exists; // it is no padding
};

// Where a value stands in the matrix that is meant.
__device__ inline Position position_of(SPARSE_PARAMETERS(a), Count entry) {
    Count unit = a.format == BSR ? a.height * a.width : 1, item = entry / unit, row, column;
    if (a.format == BLOCKED_ELL) {
        Count stored = entry % a.stored_columns;
        row = entry / a.stored_columns;
        column = index_at(a, a_indices,
                          row / a.height * (a.stored_columns / a.width) + stored / a.width);
        column = column < 0 ? -1 : column * a.width + stored % a.width;
    } else {
        row = a.format == COO ? offset_at(a, a_offsets, item)
                              : first_where(PIECES(a.rows, a.height), [=](Count i) {
                                    return offset_at(a, a_offsets, i + 1) > item;
                                });
        column = index_at(a, a_indices, item);
    }
    if (a.format == SLICED_ELL)
        row = row * a.height + (entry - offset_at(a, a_offsets, row)) % a.height;
    if (a.format == BSR) {
        Count within = entry % unit;
        row = row * a.height + (a.has_blocks_by_rows ? within / a.width : within % a.height);
        column = column * a.width + (a.has_blocks_by_rows ? within % a.width : within / a.height);
    }
    bool exists = row < a.rows && column >= 0 && column < a.columns;
    return a.is_transposed ? Position{column, row, exists} : Position{row, column, exists};
}

template <class T> __device__ inline T value_at(const Pattern &a, const void *values, Count entry) {
    return conjugate(load<T>(values, entry, a.type), a.conjugates);
}

} // namespace cuda2cl
