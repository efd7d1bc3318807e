// The small steps of solving and factoring, which CLBlast lacks or cannot do in batches. Where the
// steps depend on each other, one block takes a whole matrix.
#include "../../common/src/numbers.cuh"
#include "blas.h"

#include <cublas_api.h>

namespace cuda2cl {

template <bool LISTS, class T>
__device__ inline T *origin(void *base, const View &view, Count batch) {
    return static_cast<T *>(base_of<LISTS>(base, view, batch)) + place(view, 0, 0, batch);
}

__device__ inline Count step_to(const View &view, Count row, Count column) {
    return row * view.row_step + column * view.column_step;
}

// A block solves for a few columns. Once a row is known, all threads take it out of those below.
template <class T, bool LISTS>
__global__ void __launch_bounds__(THREADS)
    solve_leaf(Extent extent, int has_unit_diagonal, void *a_base, View a_view, void *b_base,
               View b_view) {
    constexpr int N = TRIANGULAR_LEAF, WIDTH = THREADS / N;
    __shared__ T lower[N][N + 1], known[2][WIDTH];
    unsigned across = PIECES(extent.columns, WIDTH), batch = blockIdx.x / across;
    const T *a = origin<LISTS, T>(a_base, a_view, batch);
    T *b = origin<LISTS, T>(b_base, b_view, batch);
    int n = extent.rows;
    bool is_by_columns = b_view.row_step == 1 || b_view.row_step == -1;
    int row = is_by_columns ? threadIdx.x % N : threadIdx.x / WIDTH;
    int own = is_by_columns ? threadIdx.x / N : threadIdx.x % WIDTH;
    Count column = Count(blockIdx.x % across) * WIDTH + own;
    bool exists = row < n && column < extent.columns;
    T x = exists ? b[step_to(b_view, row, column)] : T{};
#pragma unroll
    for (int k = 0; k < N / WIDTH; k++) {
        int i = threadIdx.x % N, j = k * WIDTH + threadIdx.x / N;
        if (i < n && j + has_unit_diagonal <= i)
            lower[i][j] = conjugate(a[step_to(a_view, i, j)], a_view.conjugates);
    }
    __syncthreads();

    int pivot = 0;
    do {
        if (row == pivot)
            known[pivot % 2][own] = x = has_unit_diagonal ? x : x / lower[row][row];
        __syncthreads();
        if (row > pivot && row < n)
            x = x - lower[row][pivot] * known[pivot % 2][own];
    } while (++pivot < n);
    if (exists)
        b[step_to(b_view, row, column)] = x;
}

template <class T>
static cudaError_t leaf_in(Triangular a, Extent extent, Matrix b, cudaStream_t stream) {
    return launch_blocks(
        b.view.is_listed || a.matrix.view.is_listed ? solve_leaf<T, true> : solve_leaf<T, false>,
        PIECES(extent.columns, THREADS / TRIANGULAR_LEAF) * extent.batches, THREADS, stream, extent,
        a.has_unit_diagonal, a.matrix.base, a.matrix.view, b.base, b.view);
}

struct Compact {
    Count n, bands, leading;
    int is_upper, operation;

    template <class T> __device__ T at(const T *a, Count row, Count column) const {
        Count i = operation == CUBLAS_OP_N ? row : column, j = row + column - i;
        Count index = bands >= 0 ? j * leading + i - j + (is_upper ? bands : 0)
                                 : i + (is_upper ? j * (j + 1) : j * (2 * n - j - 1)) / 2;
        return conjugate(a[index], operation == CUBLAS_OP_C);
    }
};

template <class T>
__global__ void solve_compact(Compact c, int has_unit_diagonal, const T *a, T *x, View view) {
    bool goes_down = c.is_upper == (c.operation != CUBLAS_OP_N);
    Count done = 0;
    do {
        Count pivot = goes_down ? done : c.n - 1 - done, left = c.n - 1 - done;
        if (threadIdx.x == 0 && !has_unit_diagonal)
            x[place(view, pivot, 0)] = x[place(view, pivot, 0)] / c.at(a, pivot, pivot);
        __syncthreads();
        for (Count k = threadIdx.x + 1; k <= (c.bands < 0 ? left : LESSER(left, c.bands));
             k += THREADS) {
            Count row = goes_down ? pivot + k : pivot - k;
            x[place(view, row, 0)] =
                x[place(view, row, 0)] - c.at(a, row, pivot) * x[place(view, pivot, 0)];
        }
        __syncthreads();
    } while (++done < c.n);
}

template <class T>
static cudaError_t compact_in(Compact c, Triangular stored, Matrix x, cudaStream_t stream) {
    return launch_blocks(solve_compact<T>, c.n > 0, THREADS, stream, c, stored.has_unit_diagonal,
                         (const T *)stored.matrix.base, (T *)x.base, x.view);
}

__device__ inline Count pivot_at(const void *pivots, int is_wide, Count i) {
    return (is_wide ? static_cast<const Count *>(pivots)[i] : static_cast<const int *>(pivots)[i]) -
           1;
}

constexpr int MOST_THREADS = 1024;

template <class R> struct Candidate {
    R size;
    int row;

    __device__ void consider(Candidate other) {
        if (other.size > size || (other.size == size && other.row < row))
            *this = other;
    }

    __device__ void consider_warp() {
#pragma unroll
        for (int flip = 16; flip > 0; flip /= 2)
            consider({__shfl_xor_sync(~0u, size, flip), __shfl_xor_sync(~0u, row, flip)});
    }
};

// A thread keeps to its own rows, but for the exchange. While it updates one, it already weighs the
// row's element in the next column.
template <class T, bool LISTS>
__global__ void __launch_bounds__(MOST_THREADS)
    factor_panel(int rows, int first, int last, int strip_first, int strip_last, void *base,
                 Count leading, View view, void *pivots, Count pivot_step, int is_wide, int *info) {
    using Best = Candidate<Real<T>>;
    constexpr int AT_ONCE = sizeof(T) < 16 ? 8 : 4;
    __shared__ Best warp_bests[MOST_THREADS / 32];
    __shared__ T pivot_row[WIDEST_PANEL];
    T *a = origin<LISTS, T>(base, view, blockIdx.x);
    int rank = threadIdx.x, column = first;
    int singular = first > 0 && info ? info[blockIdx.x] : 0;
    Best best = {-1, first};
    for (int i = first + rank; i < rows; i += blockDim.x)
        best.consider({taxicab(a[i + first * leading]), i});
    do {
        best.consider_warp();
        if (rank % 32 == 0)
            warp_bests[rank / 32] = best;
        __syncthreads();
        best = warp_bests[rank % 32 & (blockDim.x / 32 - 1)];
        best.consider_warp();
        int chosen = pivots && best.size >= 0 ? best.row : column;
        for (int j = strip_first + rank; j < strip_last; j += blockDim.x) {
            T *line = a + j * leading, moved = line[chosen];
            line[chosen] = line[column];
            line[column] = moved;
            if (j >= first && j < last)
                pivot_row[j - first] = moved;
        }
        if (rank == 0 && pivots && is_wide)
            static_cast<Count *>(pivots)[blockIdx.x * pivot_step + column] = chosen + 1;
        else if (rank == 0 && pivots)
            static_cast<int *>(pivots)[blockIdx.x * pivot_step + column] = chosen + 1;
        __syncthreads();

        T pivot = pivot_row[column - first];
        singular = singular || !equals(pivot, 0) ? singular : column + 1;
        best = {-1, column + 1};
        for (int i = column + 1 + rank; i < rows; i += blockDim.x) {
            T factor = {};
            for (int j = column; j < last; j += AT_ONCE) {
                T own[AT_ONCE] = {}, *line = a + i + j * leading;
#pragma unroll
                for (int k = 0; k < AT_ONCE; k++)
                    if (j + k < last)
                        own[k] = line[k * leading];
                if (j == column)
                    factor = equals(pivot, 0) ? own[0] : own[0] / pivot;
#pragma unroll
                for (int k = 0; k < AT_ONCE; k++)
                    if (j + k < last)
                        line[k * leading] = own[k] =
                            j + k == column ? factor : own[k] - factor * pivot_row[j + k - first];
                if (j == column)
                    best.consider({taxicab(own[1]), i});
            }
        }
    } while (++column < min(last, rows));
    if (rank == 0 && info)
        info[blockIdx.x] = singular;
}

template <class T>
static cudaError_t panel_in(Extent extent, Columns panel, Columns strip, Matrix a, Pivots pivots,
                            int *info, cudaStream_t stream) {
    C2clDeviceFacts device;
    TRY(c2clGetDeviceFacts(&device));
    SUPPORT(extent.rows <= INT_MAX - MOST_THREADS);
    int threads = 32;
    while (threads < extent.rows - panel.first &&
           threads < (device.capability ? MOST_THREADS : THREADS))
        threads *= 2;
    return launch_blocks(a.view.is_listed ? factor_panel<T, true> : factor_panel<T, false>,
                         extent.batches, threads, stream, int(extent.rows), int(panel.first),
                         int(panel.last), int(strip.first), int(strip.last), a.base,
                         a.view.column_step, a.view, pivots.base, pivots.batch_step, pivots.is_wide,
                         info);
}

constexpr int SWAPPED_COLUMNS = 8;

// A block takes as many swaps at once as it has pairs of threads. Each thread follows one of their
// rows back through them all, and so learns where that row's elements come from.
template <class T, bool LISTS>
__global__ void __launch_bounds__(THREADS)
    swap_rows(Extent extent, void *base, View view, const void *pivots, Count pivot_step,
              int is_wide, int first, int last, int undoes) {
    __shared__ int touched[THREADS];
    unsigned across = PIECES(extent.columns, SWAPPED_COLUMNS), batch = blockIdx.x / across;
    Count left = Count(blockIdx.x % across) * SWAPPED_COLUMNS;
    T *a = origin<LISTS, T>(base, view, batch) + step_to(view, 0, left);
    int columns = LESSER(extent.columns - left, SWAPPED_COLUMNS), next = first;
    do {
        int count = min(last - next, int(blockDim.x / 2)), own = next + threadIdx.x / 2;
        bool takes_part = own < last;
        int row = undoes ? first + last - 1 - own : own;
        if (takes_part && threadIdx.x % 2)
            row = pivot_at(pivots, is_wide, batch * pivot_step + row);
        touched[threadIdx.x] = row;
        __syncthreads();
        int source = row;
#pragma unroll 8
        for (int k = count - 1; k >= 0; k--) {
            int one = touched[2 * k], other = touched[2 * k + 1];
            source = source == one ? other : source == other ? one : source;
        }
        int moved = takes_part && source != row ? columns : 0;
        T held[SWAPPED_COLUMNS] = {};
#pragma unroll
        for (int j = 0; j < SWAPPED_COLUMNS; j++)
            if (j < moved)
                held[j] = a[step_to(view, source, j)];
        __syncthreads();
#pragma unroll
        for (int j = 0; j < SWAPPED_COLUMNS; j++)
            if (j < moved)
                a[step_to(view, row, j)] = held[j];
        next += count;
    } while (next < last);
}

template <class T>
static cudaError_t swap_in(Extent extent, Matrix a, Pivots pivots, Count first, Count last,
                           bool undoes, cudaStream_t stream) {
    SUPPORT(last <= INT_MAX / 2);
    return launch_blocks(a.view.is_listed ? swap_rows<T, true> : swap_rows<T, false>,
                         PIECES(extent.columns, SWAPPED_COLUMNS) * extent.batches,
                         int(LESSER(PIECES(last - first, 16) * 32, THREADS)), stream, extent,
                         a.base, a.view, pivots.base, pivots.batch_step, pivots.is_wide, int(first),
                         int(last), undoes);
}

// Cholesky of the square that starts at row `first`. A column is scaled only as it is written.
template <class T, bool LISTS>
__global__ void __launch_bounds__(THREADS)
    factor_square(int n, int first, void *base, View view, int *info) {
    constexpr int N = TRIANGULAR_LEAF, WIDTH = THREADS / N;
    __shared__ T lower[N][N + 1];
    T *a = origin<LISTS, T>(base, view, blockIdx.x) + step_to(view, first, first);
    int row = threadIdx.x % N, own = threadIdx.x / N, pivot = 0, failed = 0;
    for (int j = own; j <= row && row < n; j += WIDTH)
        lower[row][j] = a[step_to(view, row, j)];
    do {
        __syncthreads();
        Real<T> square = real_part(lower[pivot][pivot]), root = sqrt(square);
        failed = failed || square > 0 ? failed : first + pivot + 1;
        if (!failed && row >= pivot && row < n) {
            T factor = (1 / root) * lower[row][pivot];
            for (int j = pivot + 1 + own; j <= row; j += WIDTH)
                lower[row][j] = lower[row][j] - factor * conjugate((1 / root) * lower[j][pivot]);
            if (own == 0)
                a[step_to(view, row, pivot)] = row == pivot ? number<T>(root) : factor;
        }
    } while (++pivot < n);
    if (threadIdx.x == 0 && info && failed && !info[blockIdx.x])
        info[blockIdx.x] = failed;
}

template <class T>
static cudaError_t square_in(Count first, Count last, Count batches, Matrix a, int *info,
                             cudaStream_t stream) {
    return launch_blocks(a.view.is_listed ? factor_square<T, true> : factor_square<T, false>,
                         batches, THREADS, stream, int(last - first), int(first), a.base, a.view,
                         info);
}

constexpr int QR_THREADS = 64;

// Each reflector is I - tau * v * adjoint(v), where v starts with 1, as in LAPACK.
template <class T>
__global__ void factor_qr(Extent extent, void *a_base, View a_view, void *tau_base, View tau_view,
                          Count b_columns, void *b_base, View b_view) {
    using R = Real<T>;
    __shared__ R slots[QR_THREADS];
    T *a = origin<true, T>(a_base, a_view, blockIdx.x);
    Count column = 0, rows = extent.rows;
    do {
        T *v = a + step_to(a_view, 0, column), head = v[column];
        R squares = 0;
        for (Count i = column + 1 + threadIdx.x; i < rows; i += QR_THREADS)
            squares += real_part(conjugate(v[i]) * v[i]);
        squares = join_block(slots, squares, Add());
        bool reflects = squares != 0 || imaginary_part(head) != 0;
        R length = -copysign(hypot(magnitude(head), sqrt(squares)), real_part(head));
        T tau = reflects ? (1 / length) * (number<T>(length) - head) : T{};
        for (Count i = column + 1 + threadIdx.x; i < rows && reflects; i += QR_THREADS)
            v[i] = v[i] / (head - number<T>(length));
        if (threadIdx.x == 0 && reflects)
            v[column] = number<T>(length);
        if (threadIdx.x == 0 && tau_base)
            origin<true, T>(tau_base, tau_view, blockIdx.x)[column] = tau;
        __syncthreads();

        for (Count j = column + 1 + threadIdx.x; j < extent.columns + b_columns; j += QR_THREADS) {
            T *x = j < extent.columns ? a + step_to(a_view, 0, j)
                                      : origin<true, T>(b_base, b_view, blockIdx.x) +
                                            step_to(b_view, 0, j - extent.columns);
            T sum = x[column];
            for (Count i = column + 1; i < rows; i++)
                sum = plus_product(sum, conjugate(v[i]), x[i]);
            sum = conjugate(tau) * sum;
            x[column] = x[column] - sum;
            for (Count i = column + 1; i < rows; i++)
                x[i] = x[i] - v[i] * sum;
        }
        __syncthreads();
    } while (++column < LESSER(rows, extent.columns));
}

template <class T>
static cudaError_t qr_in(Extent extent, Matrix a, Matrix tau, Count b_columns, Matrix b,
                         cudaStream_t stream) {
    return launch_blocks(factor_qr<T>, extent.rows && extent.columns ? extent.batches : 0,
                         QR_THREADS, stream, extent, a.base, a.view, tau.base, tau.view, b_columns,
                         b.base, b.view);
}

template <class T, bool LISTS>
__global__ void find_zero_pivot(Extent extent, void *base, View view, int *info) {
    if (thread_index() >= extent.batches)
        return;
    int first = 0;
    for (Count i = LESSER(extent.rows, extent.columns); i > 0; i--)
        if (equals(origin<LISTS, T>(base, view, thread_index())[step_to(view, i - 1, i - 1)], 0))
            first = i;
    info[thread_index()] = first;
}

template <class T>
static cudaError_t zero_pivot_in(Extent extent, Matrix a, int *info, cudaStream_t stream) {
    return launch_each(a.view.is_listed ? find_zero_pivot<T, true> : find_zero_pivot<T, false>,
                       extent.batches, stream, extent, a.base, a.view, info);
}

} // namespace cuda2cl

cudaError_t c2cl_solve_leaf(Triangular a, Extent extent, Matrix b, cudaStream_t stream) {
    return IN_TYPE(b.view.type, cuda2cl::leaf_in, a, extent, b, stream);
}

cudaError_t c2cl_solve_compact(Triangular stored, Count bands, int operation, Count n, Matrix x,
                               cudaStream_t stream) {
    cuda2cl::Compact c = {n, bands, stored.matrix.view.column_step, stored.triangle == UPPER,
                          operation};
    return IN_TYPE(x.view.type, cuda2cl::compact_in, c, stored, x, stream);
}

cudaError_t c2cl_factor_panel(Extent extent, Columns panel, Columns strip, Matrix a, Pivots pivots,
                              int *info, cudaStream_t stream) {
    return IN_TYPE(a.view.type, cuda2cl::panel_in, extent, panel, strip, a, pivots, info, stream);
}

cudaError_t c2cl_swap_rows(Extent extent, Matrix a, Pivots pivots, Count first, Count last,
                           bool undoes, cudaStream_t stream) {
    if (!pivots.base || last <= first)
        return cudaSuccess;
    return IN_TYPE(a.view.type, cuda2cl::swap_in, extent, a, pivots, first, last, undoes, stream);
}

cudaError_t c2cl_factor_square(Count first, Count last, Count batches, Matrix lower, int *info,
                               cudaStream_t stream) {
    return IN_TYPE(lower.view.type, cuda2cl::square_in, first, last, batches, lower, info, stream);
}

cudaError_t c2cl_factor_qr(Extent extent, Matrix a, Matrix tau, Count b_columns, Matrix b,
                           cudaStream_t stream) {
    return IN_TYPE(a.view.type, cuda2cl::qr_in, extent, a, tau, b_columns, b, stream);
}

cudaError_t c2cl_find_zero_pivot(Extent extent, Matrix a, int *info, cudaStream_t stream) {
    return IN_TYPE(a.view.type, cuda2cl::zero_pivot_in, extent, a, info, stream);
}
