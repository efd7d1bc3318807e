// Work in which rows depend on each other. The rows of one level run together. No block waits for
// another, so a large level has a launch of its own, and one block takes a run of small ones.
#include "patterns.cuh"

#define LEVEL_PARAMETERS                                                                           \
    LevelRun run, const int *order, const int *level_starts, const int *starts,                    \
        const int *columns, const int *diagonals
#define LEVEL_ARGUMENTS                                                                            \
    run, levels.order, levels.level_starts, levels.starts, levels.columns, levels.diagonals

namespace cuda2cl {

static Count blocks_for(LevelRun run, Count each) {
    return run.last - run.first > 1 ? 1 : PIECES(run.rows * each, THREADS);
}

template <class T>
__global__ void solve_levels(LEVEL_PARAMETERS, const int *places, Pattern a, const void *values,
                             int has_unit_diagonal, const T *diagonal, int width, T *x, View view) {
    int level = run.first;
    do {
        Count end = Count(level_starts[level + 1]) * width;
        for (Count i = Count(level_starts[level]) * width + thread_index(); i < end;
             i += Count(gridDim.x) * THREADS) {
            int row = order[i / width], column = i % width;
            T sum = x[place(view, row, column)];
            for (int k = starts[row]; k < starts[row + 1]; k++)
                sum = sum - value_at<T>(a, values, places[k]) * x[place(view, columns[k], column)];
            if (!has_unit_diagonal)
                sum = sum / (diagonal             ? conjugate(diagonal[row], a.conjugates)
                             : diagonals[row] < 0 ? T{}
                                                  : value_at<T>(a, values, diagonals[row]));
            x[place(view, row, column)] = sum;
        }
        __syncthreads();
    } while (++level < run.last);
}

template <class T>
static cudaError_t solve_in(Levels levels, LevelRun run, Sparse a, bool has_unit_diagonal,
                            const void *diagonal, Count columns, Matrix x, cudaStream_t stream) {
    return launch_blocks(solve_levels<T>, blocks_for(run, columns), THREADS, stream,
                         LEVEL_ARGUMENTS, levels.places, a.pattern, a.values, has_unit_diagonal,
                         (const T *)diagonal, int(columns), (T *)x.base, x.view);
}

// Both take CSR with sorted rows, and drop what has no place in it.
template <class T>
__device__ inline void eliminate_row(SPARSE_PARAMETERS(a), const int *diagonals, T *values,
                                     int row) {
    int end = offset_at(a, a_offsets, row + 1);
    for (int i = offset_at(a, a_offsets, row); i < end && index_at(a, a_indices, i) < row; i++) {
        int above = index_at(a, a_indices, i), k = diagonals[above] + 1;
        if (k == 0)
            continue;
        values[i] = values[i] / values[k - 1];
        for (int j = i + 1, last = offset_at(a, a_offsets, above + 1); j < end && k < last;) {
            Count own = index_at(a, a_indices, j), other = index_at(a, a_indices, k);
            if (own == other)
                values[j] = values[j] - values[i] * values[k];
            j += own <= other;
            k += other <= own;
        }
    }
}

template <class T>
__device__ inline void cholesky_row(SPARSE_PARAMETERS(a), const int *diagonals, T *values,
                                    int row) {
    int first = offset_at(a, a_offsets, row), end = offset_at(a, a_offsets, row + 1);
    for (int i = first; i < end && index_at(a, a_indices, i) <= row; i++) {
        int above = index_at(a, a_indices, i), last = diagonals[above];
        T sum = values[i];
        for (int j = first, k = offset_at(a, a_offsets, above); j < i && k < last;) {
            Count own = index_at(a, a_indices, j), other = index_at(a, a_indices, k);
            if (own == other)
                sum = sum - values[j] * conjugate(values[k]);
            j += own <= other;
            k += other <= own;
        }
        if (last >= 0)
            values[i] = above == row ? number<T>(sqrt(real_part(sum))) : sum / values[last];
    }
}

template <class T>
__global__ void factor_levels(LevelRun run, const int *order, const int *level_starts,
                              const int *diagonals, SPARSE_PARAMETERS(a), T *values,
                              int is_cholesky, Real<T> boost_below, Factor<T> boost,
                              int *zero_pivot) {
    int level = run.first;
    do {
        for (Count i = level_starts[level] + thread_index(); i < level_starts[level + 1];
             i += Count(gridDim.x) * THREADS) {
            int row = order[i], pivot = diagonals[row];
            if (is_cholesky)
                cholesky_row(SPARSE(a), diagonals, values, row);
            else
                eliminate_row(SPARSE(a), diagonals, values, row);
            if (pivot >= 0 && magnitude(values[pivot]) <= boost_below)
                values[pivot] = boost.value(nullptr);
            if (pivot < 0 || equals(values[pivot], 0) ||
                (is_cholesky && !(real_part(values[pivot]) > 0)))
                atomicMin(zero_pivot, row);
        }
        __syncthreads();
    } while (++level < run.last);
}

template <class T>
static cudaError_t factor_in(Levels levels, LevelRun run, Sparse a, Factoring f,
                             cudaStream_t stream) {
    return launch_blocks(factor_levels<T>, blocks_for(run, 1), THREADS, stream, run, levels.order,
                         levels.level_starts, levels.diagonals, SPARSE_ARGUMENTS(a), (T *)a.values,
                         f.is_cholesky, Real<T>(f.boost_below), factor<T>(f.boost), f.zero_pivot);
}

// A thread eliminates one system. It holds the rows that may still give a pivot, each from the
// pivot's column on and with its right side last, and leaves the finished rows in `upper`.
template <class T, int REACH>
__global__ void solve_bands(Bands s, const T *d0, const T *d1, const T *d2, const T *d3,
                            const T *d4, T *x, T *upper) {
    constexpr int WIDTH = 2 * REACH + 1;
    Count system = thread_index();
    if (system >= s.count)
        return;
    x += system * s.x_step;
    upper += system;
    T held[REACH + 1][WIDTH + 1] = {};
    for (Count pivot = -REACH; pivot < s.m; pivot++) {
        Count row = pivot + REACH, at = row * s.row_step + system * s.system_step;
#pragma unroll
        for (int k = 0; k < WIDTH; k++) {
            const T *diagonal = k == 0 ? d0 : k == 1 ? d1 : k == 2 ? d2 : k == 3 ? d3 : d4;
            held[REACH][k] = row < s.m && pivot + k >= 0 && pivot + k < s.m ? diagonal[at] : T{};
        }
        held[REACH][WIDTH] = row < s.m ? x[row * s.row_step] : T{};
#pragma unroll
        for (int r = 1; r <= REACH; r++) {
            bool swaps = s.pivots && pivot >= 0 && taxicab(held[r][0]) > taxicab(held[0][0]);
#pragma unroll
            for (int k = 0; k <= WIDTH; k++) {
                T first = held[0][k];
                held[0][k] = swaps ? held[r][k] : first;
                held[r][k] = swaps ? first : held[r][k];
            }
        }
        T top[WIDTH + 1];
#pragma unroll
        for (int k = 0; k <= WIDTH; k++) {
            top[k] = held[0][k];
            if (pivot >= 0)
                upper[(pivot * (WIDTH + 1) + k) * s.count] = top[k];
        }
#pragma unroll
        for (int r = 0; r < REACH; r++) {
            T factor = pivot >= 0 ? held[r + 1][0] / top[0] : T{};
#pragma unroll
            for (int k = 0; k <= WIDTH; k++)
                held[r][k] = k == WIDTH - 1
                                 ? T{}
                                 : held[r + 1][min(k + 1, WIDTH)] - factor * top[min(k + 1, WIDTH)];
        }
    }
    for (Count row = s.m - 1; row >= 0; row--) {
        const T *line = upper + row * (WIDTH + 1) * s.count;
        T sum = line[WIDTH * s.count];
        for (int k = 1; k < WIDTH && row + k < s.m; k++)
            sum = sum - line[k * s.count] * x[(row + k) * s.row_step];
        x[row * s.row_step] = sum / line[0];
    }
}

template <class T>
static cudaError_t bands_in(Bands bands, const void *const d[5], void *x, cudaStream_t stream) {
    SCRATCH(scratch, stream);
    T *upper;
    TRY(c2cl_take(&scratch, bands.m * bands.count * (2 * bands.reach + 2) * sizeof(T), &upper));
    return launch_blocks(bands.reach == 1 ? solve_bands<T, 1> : solve_bands<T, 2>,
                         PIECES(bands.count, 32), 32, stream, bands, (const T *)d[0],
                         (const T *)d[1], (const T *)d[2], (const T *)d[3], (const T *)d[4], (T *)x,
                         upper);
}

} // namespace cuda2cl

cudaError_t c2cl_solve_levels(Levels levels, LevelRun run, Sparse a, bool has_unit_diagonal,
                              const void *diagonal, Count columns, Matrix x, cudaStream_t stream) {
    return IN_TYPE(x.view.type, cuda2cl::solve_in, levels, run, a, has_unit_diagonal, diagonal,
                   columns, x, stream);
}

cudaError_t c2cl_factor_levels(Levels levels, LevelRun run, Sparse a, Factoring factoring,
                               cudaStream_t stream) {
    return IN_TYPE(a.pattern.type, cuda2cl::factor_in, levels, run, a, factoring, stream);
}

cudaError_t c2cl_solve_bands(Bands bands, cudaDataType type, const void *const diagonals[5],
                             void *x, cudaStream_t stream) {
    return IN_TYPE(type, cuda2cl::bands_in, bands, diagonals, x, stream);
}
