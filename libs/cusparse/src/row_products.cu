// CSR times a vector or a dense matrix, at the same speed however the entries are spread.
//
// The work is a path that takes each entry of a row and then the row's end. It is cut into pieces
// of equal length. A piece writes the rows that end in it, and leaves what it has of the next as a
// carry. A last kernel adds the carries to their rows, in a fixed order.
#include "patterns.cuh"

namespace cuda2cl {

// The row in which each piece starts.
__global__ void cut_path(SPARSE_PARAMETERS(a), int length, Count pieces, Count *first_rows) {
    Count step = LESSER(thread_index() * length, a.rows + a.entries);
    if (thread_index() <= pieces)
        first_rows[thread_index()] = first_where(
            a.rows, [=](Count row) { return offset_at(a, a_offsets, row + 1) + row >= step; });
}

struct Piece {
    Count row, entry;
    int rows, entries;

    __device__ Piece(const Pattern &a, const Count *first_rows, Count piece, int length)
        : row(first_rows[piece]), entry(piece * length - row), rows(first_rows[piece + 1] - row),
          entries(LESSER(a.rows + a.entries - piece * length, length) - rows) {}
};

template <class T> constexpr int EACH = sizeof(T) == 16 ? 4 : 8;

// The products are also summed in groups of 8 and of 64, so that no row takes a thread long.
template <class T, class Index, bool IS_PLAIN>
__global__ void __launch_bounds__(THREADS)
    multiply_vector(Pattern a, const void *offsets, const Index *indices, const void *values,
                    const void *x, Count x_step, int x_type, void *y, View y_view,
                    Factor<T> alpha_factor, const void *alpha_at, Factor<T> beta_factor,
                    const void *beta_at, const Count *first_rows, T *carries) {
    constexpr int LENGTH = THREADS * EACH<T>;
    __shared__ T products[LENGTH + LENGTH / 32], eights[LENGTH / 8], sixty_fours[LENGTH / 64];
    Piece piece(a, first_rows, blockIdx.x, LENGTH);
    int rank = threadIdx.x, begin = 0, end = piece.entries;
    auto spread = [](int i) { return i + i / 32; };
    auto find_row = [&](int i) {
        begin = i > 0 ? offset_at(a, offsets, piece.row + i) - piece.entry : 0;
        end =
            i < piece.rows ? offset_at(a, offsets, piece.row + i + 1) - piece.entry : piece.entries;
    };

    Index columns[EACH<T>];
    T factors[EACH<T>];
#pragma unroll
    for (int k = 0; k < EACH<T>; k++) {
        if (k * THREADS + rank < piece.entries) {
            columns[k] = indices[piece.entry + rank + k * THREADS];
            factors[k] = load<T>(values, piece.entry + rank + k * THREADS,
                                 IS_PLAIN ? Traits<T>::type : a.type);
        }
    }
    if (rank <= piece.rows)
        find_row(rank);
#pragma unroll
    for (int k = 0; k < EACH<T>; k++)
        factors[k] = k * THREADS + rank >= piece.entries
                         ? T{}
                         : conjugate(factors[k], a.conjugates) *
                               (IS_PLAIN ? static_cast<const T *>(x)[columns[k] - a.base]
                                         : load<T>(x, (columns[k] - a.base) * x_step, x_type));
#pragma unroll
    for (int k = 0; k < EACH<T>; k++)
        products[spread(k * THREADS + rank)] = factors[k];
    __syncthreads();
    if (rank < LENGTH / 8) {
        T sum = {};
#pragma unroll
        for (int k = 0; k < 8; k++)
            sum = sum + products[spread(rank * 8) + k];
        eights[rank] = sum;
    }
    __syncthreads();
    if (rank < LENGTH / 64) {
        T sum = {};
#pragma unroll
        for (int k = 0; k < 8; k++)
            sum = sum + eights[rank * 8 + k];
        sixty_fours[rank] = sum;
    }
    __syncthreads();

    T alpha = alpha_factor.value(alpha_at), beta = beta_factor.value(beta_at);
    for (int i = rank; i <= piece.rows; i += THREADS) {
        if (i > rank)
            find_row(i);
        T sum = {};
        int low = min((begin + 7) & ~7, end), high = max(end & ~7, low);
#pragma unroll
        for (int k = 0; k < 7; k++) {
            if (begin + k < low)
                sum = sum + products[spread(begin + k)];
            if (high + k < end)
                sum = sum + products[spread(high + k)];
        }
        for (; low < high; low += low % 64 || low + 64 > high ? 8 : 64)
            sum = sum + (low % 64 || low + 64 > high ? eights[low / 8] : sixty_fours[low / 64]);
        if (i == piece.rows) {
            carries[blockIdx.x] = sum;
            continue;
        }
        Count at = place(y_view, piece.row + i, 0);
        store(y, at, y_view.type,
              equals(beta, 0) ? alpha * sum
                              : plus_product(alpha * sum, beta, load<T>(y, at, y_view.type)));
    }
}

template <class T> struct alignas(16) Chunk {
    static constexpr int SIZE = 16 / sizeof(T);
    T x[SIZE];
};

constexpr int SHORT_PIECE = 64, AHEAD = 8;

// A thread takes one chunk of the columns through a piece. Both dense matrices are stored by rows.
template <class T, class Index>
__global__ void __launch_bounds__(THREADS)
    multiply_chunks(Pattern a, const void *offsets, const Index *indices, const void *values,
                    int chunks, const Chunk<T> *b, Count b_step, Chunk<T> *c, Count c_step,
                    Factor<T> alpha_factor, const void *alpha_at, Factor<T> beta_factor,
                    const void *beta_at, Count pieces, const Count *first_rows, Chunk<T> *carries) {
    Count number = thread_index() / chunks;
    if (number >= pieces)
        return;
    int chunk = thread_index() - number * chunks;
    Piece piece(a, first_rows, number, SHORT_PIECE);
    T alpha = alpha_factor.value(alpha_at), beta = beta_factor.value(beta_at);
    Chunk<T> sum = {};
    int row = 0;
    auto end_of = [&](int i) {
        return i < piece.rows ? int(offset_at(a, offsets, piece.row + i + 1) - piece.entry)
                              : INT_MAX;
    };
    int end = end_of(0);
    auto finish_rows = [&](int entry) {
        for (; end <= entry; end = end_of(++row)) {
            Chunk<T> &to = c[(piece.row + row) * c_step + chunk], result = {};
            if (!equals(beta, 0))
                result = to;
#pragma unroll
            for (int k = 0; k < sum.SIZE; k++)
                result.x[k] = plus_product(alpha * sum.x[k], beta, result.x[k]);
            to = result;
            sum = {};
        }
    };
    for (int first = 0; first < piece.entries; first += AHEAD) {
        T factors[AHEAD];
        Chunk<T> lines[AHEAD];
#pragma unroll
        for (int i = 0; i < AHEAD; i++)
            lines[i] =
                b[(indices[piece.entry + min(first + i, piece.entries - 1)] - a.base) * b_step +
                  chunk];
#pragma unroll
        for (int i = 0; i < AHEAD; i++)
            factors[i] = value_at<T>(a, values, piece.entry + min(first + i, piece.entries - 1));
#pragma unroll
        for (int i = 0; i < AHEAD; i++) {
            if (first + i >= piece.entries)
                break;
            finish_rows(first + i);
#pragma unroll
            for (int k = 0; k < sum.SIZE; k++)
                sum.x[k] = plus_product(sum.x[k], factors[i], lines[i].x[k]);
        }
    }
    finish_rows(piece.entries);
    carries[thread_index()] = sum;
}

// The piece in which a row ends looks for those in which it began.
template <class T>
__global__ void add_carries(SPARSE_PARAMETERS(a), int length, Count pieces, const Count *first_rows,
                            const T *carries, int columns, int pitch, void *c, View view,
                            Factor<T> alpha_factor, const void *alpha_at) {
    Count piece = thread_index() / columns, column = thread_index() % columns;
    if (piece >= pieces || first_rows[piece] == first_rows[piece + 1])
        return;
    Count row = first_rows[piece], first = (offset_at(a, a_offsets, row) + row) / length;
    if (first == piece)
        return;
    T sum = {};
#pragma unroll 16
    for (Count i = first; i < piece; i++)
        sum = sum + carries[i * pitch + column];
    Count at = place(view, row, column);
    store(c, at, view.type,
          plus_product(load<T>(c, at, view.type), alpha_factor.value(alpha_at), sum));
}

template <class T> struct Path {
    Sparse a;
    int length;
    Count pieces, *first_rows;
    T *carries;

    Path(Sparse a, int length)
        : a(a), length(length), pieces(PIECES(a.pattern.rows + a.pattern.entries, length)) {}

    cudaError_t cut(Scratch &scratch, Count pitch) {
        size_t rows_bytes = PIECES((pieces + 1) * sizeof(Count), 16) * 16;
        TRY(c2cl_take(&scratch, rows_bytes + pieces * pitch * sizeof(T), &first_rows));
        carries = reinterpret_cast<T *>(reinterpret_cast<char *>(first_rows) + rows_bytes);
        return launch_blocks(cut_path, PIECES(pieces + 1, 64), 64, scratch.stream,
                             SPARSE_ARGUMENTS(a), length, pieces, first_rows);
    }

    cudaError_t finish(Count columns, Count pitch, Scalar alpha, Matrix c, cudaStream_t stream) {
        return launch_each(add_carries<T>, pieces > 1 ? pieces * columns : 0, stream,
                           SPARSE_ARGUMENTS(a), length, pieces, first_rows, carries, int(columns),
                           int(pitch), c.base, c.view, FACTOR(T, alpha));
    }
};

static char *start_of(Matrix m) {
    return static_cast<char *>(m.base) + m.view.offset * c2cl_size_of(cudaDataType(m.view.type));
}

template <class T, class Index>
static cudaError_t with_vector(Sparse a, Scalar alpha, Matrix x, Scalar beta, Matrix y,
                               cudaStream_t stream) {
    SCRATCH(scratch, stream);
    Path<T> path(a, THREADS * EACH<T>);
    TRY(path.cut(scratch, 1));
    bool is_plain =
        a.pattern.type == Traits<T>::type && x.view.type == Traits<T>::type && x.view.row_step == 1;
    TRY(launch_blocks(is_plain ? multiply_vector<T, Index, true> : multiply_vector<T, Index, false>,
                      path.pieces, THREADS, stream, a.pattern, a.offsets, (const Index *)a.indices,
                      a.values, start_of(x), x.view.row_step, x.view.type, y.base, y.view,
                      FACTOR(T, alpha), FACTOR(T, beta), path.first_rows, path.carries));
    return path.finish(1, 1, alpha, y, stream);
}

template <class T> static bool has_chunks(Matrix m, Count columns) {
    return m.view.type == Traits<T>::type && m.view.column_step == 1 && !m.view.conjugates &&
           (m.view.row_step | columns) % Chunk<T>::SIZE == 0 && uintptr_t(start_of(m)) % 16 == 0;
}

template <class T, class Index>
static cudaError_t with_matrix(Sparse a, Count columns, Scalar alpha, Matrix b, Scalar beta,
                               Matrix c, cudaStream_t stream) {
    constexpr int SIZE = Chunk<T>::SIZE;
    SUPPORT(columns <= INT_MAX - SIZE);
    SCRATCH(scratch, stream);
    Matrix input = b, output = c;
    if (!has_chunks<T>(b, columns)) {
        TRY(c2cl_take_matrix(&scratch, Traits<T>::type, {columns, a.pattern.columns, 1}, &input));
        TRY(c2cl_copy_matrix({a.pattern.columns, columns, 1}, b, input = c2cl_transposed(input),
                             stream));
    }
    bool is_direct = has_chunks<T>(c, columns);
    if (!is_direct) {
        TRY(c2cl_take_matrix(&scratch, Traits<T>::type, {columns, a.pattern.rows, 1}, &output));
        output = c2cl_transposed(output);
    }
    Count chunks = PIECES(columns, SIZE);
    Scalar own_beta = is_direct ? beta : c2cl_constant(0);
    Path<T> path(a, SHORT_PIECE);
    TRY(path.cut(scratch, chunks * SIZE));
    TRY(launch_each(multiply_chunks<T, Index>, path.pieces * chunks, stream, a.pattern, a.offsets,
                    (const Index *)a.indices, a.values, int(chunks),
                    (const Chunk<T> *)start_of(input), input.view.row_step / SIZE,
                    (Chunk<T> *)start_of(output), output.view.row_step / SIZE, FACTOR(T, alpha),
                    FACTOR(T, own_beta), path.pieces, path.first_rows, (Chunk<T> *)path.carries));
    TRY(path.finish(columns, chunks * SIZE, alpha, output, stream));
    return is_direct ? cudaSuccess
                     : c2cl_combine({a.pattern.rows, columns, 1}, WHOLE, c2cl_constant(1), output,
                                    beta, c, c, stream);
}

template <class T>
static cudaError_t rows_in(Sparse a, Count columns, Scalar alpha, Matrix b, Scalar beta, Matrix c,
                           cudaStream_t stream) {
    if (columns == 1 && !b.view.conjugates)
        return (a.pattern.has_wide_indices ? with_vector<T, Count>
                                           : with_vector<T, int>)(a, alpha, b, beta, c, stream);
    return (a.pattern.has_wide_indices
                ? with_matrix<T, Count>
                : with_matrix<T, int>)(a, columns, alpha, b, beta, c, stream);
}

} // namespace cuda2cl

cudaError_t c2cl_multiply_rows(Sparse a, Count columns, Scalar alpha, Matrix b, Scalar beta,
                               Matrix c, cudaStream_t stream) {
    return IN_TYPE(c.view.type, cuda2cl::rows_in, a, columns, alpha, b, beta, c, stream);
}
