// What the kernels for NVIDIA's tensor cores share.
//
// Tiles of a, and of b's transpose, come to shared memory by asynchronous copies, several steps
// ahead. There a tile has rows of 128 bytes, which lie in the same direction as in global memory: a
// row is a line's terms, or else one term of neighbouring lines. The 16-byte chunks of a row are
// permuted by its number, so that the reads of a fragment meet no bank twice.
#pragma once

#include "product_parts.cuh"

namespace cuda2cl {

constexpr int ROW_BYTES = 128, CHUNK = 16, TILE_ALIGNMENT = 1024;

template <int SIZE, int LINES, bool ALONG_K> struct TileLayout {
    static constexpr int DEPTH = ROW_BYTES / SIZE, BYTES = LINES * ROW_BYTES;
    static constexpr bool SUITS_LDMATRIX = SIZE == 2 || (ALONG_K && SIZE < 8);

    static __device__ unsigned at(unsigned row, unsigned byte) {
        return row * ROW_BYTES + (byte ^ (SUITS_LDMATRIX ? row % 8 : row % 4 * 2) * CHUNK);
    }
    static __device__ unsigned of(unsigned line, unsigned term) {
        return ALONG_K ? at(line, term * SIZE)
                       : at(line / DEPTH * DEPTH + term, line % DEPTH * SIZE);
    }
};

template <int SIZE, int LINES, bool ALONG_K, int BLOCK> struct TileCopier {
    using Layout = TileLayout<SIZE, LINES, ALONG_K>;
    static constexpr int DEPTH = Layout::DEPTH, ROWS_AT_ONCE = BLOCK / 8;

    const char *from;
    Count pitch;
    int lines;
    bool has_chunks; // doubles need not be aligned to them

    __device__ TileCopier(const void *base, Count start, Count line_step, Count term_step,
                          int lines)
        : pitch((ALONG_K ? line_step : term_step) * SIZE), lines(lines) {
        from = static_cast<const char *>(base) + start * SIZE + threadIdx.x / 8 * pitch +
               threadIdx.x % 8 * CHUNK;
        has_chunks = SIZE < 8 || ((size_t(base) + start * SIZE) | pitch) % CHUNK == 0;
    }

    template <bool IS_WHOLE>
    static __device__ void copy_chunk(unsigned to, const char *from, int bytes) {
        if constexpr (IS_WHOLE) {
            asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(to), "l"(from),
                         "r"(bytes)
                         : "memory");
        } else {
#pragma unroll
            for (int half = 0; half < CHUNK; half += 8)
                asm volatile("cp.async.ca.shared.global [%0], [%1], 8, %2;" ::"r"(to + half),
                             "l"(from + half), "r"(bytes > half ? 8 : 0)
                             : "memory");
        }
    }

    __device__ void copy(unsigned tile, int terms_left) {
        if constexpr (SIZE == 8) {
            if (!has_chunks)
                return copy_as<false>(tile, terms_left);
        }
        copy_as<true>(tile, terms_left);
    }

    // What lies beyond the matrix becomes zeros.
    template <bool IS_WHOLE> __device__ void copy_as(unsigned tile, int terms_left) {
        int row = threadIdx.x / 8, byte = threadIdx.x % 8 * CHUNK;
        unsigned to = tile + Layout::at(row, byte);
        int rows_left = (ALONG_K ? lines : terms_left) - row;
        int bytes_left = (ALONG_K ? min(terms_left, DEPTH) : lines) * SIZE - byte;
#pragma unroll
        for (int i = 0; i < LINES; i += ROWS_AT_ONCE) {
            int down = ALONG_K ? i : i % DEPTH, along = ALONG_K ? 0 : i / DEPTH * ROW_BYTES;
            int bytes = down < rows_left ? min(max(bytes_left - along, 0), CHUNK) : 0;
            copy_chunk<IS_WHOLE>(to + i * ROW_BYTES, from + down * pitch + along, bytes);
        }
        from += ALONG_K ? ROW_BYTES : DEPTH * pitch;
    }
};

// A ring of STAGES pairs of tiles.
template <int SIZE, int ROWS, int COLUMNS, bool A_ALONG_K, bool B_ALONG_K, int BLOCK, int STAGES>
struct TileRing {
    static constexpr int DEPTH = ROW_BYTES / SIZE, B_START = ROWS * ROW_BYTES;
    static constexpr int STAGE_BYTES = (ROWS + COLUMNS) * ROW_BYTES;

    TileCopier<SIZE, ROWS, A_ALONG_K, BLOCK> a;
    TileCopier<SIZE, COLUMNS, B_ALONG_K, BLOCK> b;
    unsigned start, filled = 0;
    int terms_left;

    __device__ TileRing(const ProductShape &s, const TilePlace<ROWS, COLUMNS> &tile, const void *a,
                        const void *b, unsigned start, int terms)
        : a(base_of<true>(a, s.a, tile.batch), place(s.a, tile.top, tile.first_term, tile.batch),
            s.a.row_step, s.a.column_step, tile.rows),
          b(base_of<true>(b, s.b, tile.batch), place(s.b, tile.first_term, tile.left, tile.batch),
            s.b.column_step, s.b.row_step, tile.columns),
          start(start), terms_left(terms) {}

    static __device__ unsigned after(unsigned stage) {
        return stage == (STAGES - 1) * STAGE_BYTES ? 0 : stage + STAGE_BYTES;
    }

    __device__ void fill() {
        if (terms_left > 0) {
            a.copy(start + filled, terms_left);
            b.copy(start + filled + B_START, terms_left);
        }
        asm volatile("cp.async.commit_group;" ::: "memory");
        terms_left -= DEPTH;
        filled = after(filled);
    }
};

template <int UNDER_WAY> __device__ inline void await_copies() {
    asm volatile("cp.async.wait_group %0;" ::"n"(UNDER_WAY) : "memory");
}

__device__ inline char *aligned_tiles() {
    extern __shared__ __align__(16) char tile_memory[];
    return tile_memory + -unsigned(__cvta_generic_to_shared(tile_memory)) % TILE_ALIGNMENT;
}

// The sums then take the tiles' place, by columns, so that they can be written out in order.
template <class T, int ROWS> struct Staged {
    static constexpr int PITCH = ROWS + 16 / sizeof(T);

    // The four sums that a lane has of 16 rows and 8 columns.
    static __device__ void put(char *memory, int row, int column, const T *sums) {
        int lane = threadIdx.x % 32;
        T *to = reinterpret_cast<T *>(memory) + (column + lane % 4 * 2) * PITCH + row + lane / 4;
#pragma unroll
        for (int i = 0; i < 4; i++)
            to[i % 2 * PITCH + i / 2 * 8] = sums[i];
    }

    template <class Stored, int BLOCK>
    static __device__ void write_runs(const T *sums, int rows, int columns, const void *c,
                                      Count from, Count c_step, void *d, Count to, Count d_step,
                                      T alpha, T beta) {
        constexpr int AT_ONCE = BLOCK / (ROWS / RUN);
        int row = threadIdx.x % (ROWS / RUN) * RUN;
        columns = row < rows ? columns : 0;
#pragma unroll 4
        for (int column = threadIdx.x / (ROWS / RUN); column < columns; column += AT_ONCE) {
            Run<T> run;
            copy_run(&run, reinterpret_cast<const Run<T> *>(sums + column * PITCH + row));
            write_run_as<Stored>(c, from + row + column * c_step, d, to + row + column * d_step,
                                 alpha, beta, run);
        }
    }

    template <int BLOCK, int COLUMNS>
    static __device__ void write(const char *memory, const ProductShape &s,
                                 const TilePlace<ROWS, COLUMNS> &tile, const void *c, void *d,
                                 T alpha, T beta) {
        const T *sums = reinterpret_cast<const T *>(memory);
        c = equals(beta, 0) ? c : base_of<true>(c, s.c, tile.output);
        d = base_of<true>(d, s.d, tile.output);
        Count from = place(s.c, tile.top, tile.left, tile.output);
        Count to = place(s.d, tile.top, tile.left, tile.output);
        bool is_clear = is_within_triangle(s, tile);
        if (!is_clear || tile.rows % RUN || !takes_runs(s, c, d, beta)) {
            bool is_plain = is_clear && s.d.type == Traits<T>::type &&
                            (equals(beta, 0) || s.c.type == s.d.type);
            int row = threadIdx.x % ROWS, columns = row < tile.rows ? tile.columns : 0;
            for (int column = threadIdx.x / ROWS; column < columns; column += BLOCK / ROWS) {
                T sum = sums[column * PITCH + row];
                if (!is_plain) {
                    write_result(s, c, d, alpha, beta, tile.top + row, tile.left + column,
                                 tile.output, sum);
                    continue;
                }
                T value = alpha * sum;
                if (!equals(beta, 0))
                    value =
                        plus_product(value, beta,
                                     static_cast<const T *>(
                                         c)[from + row * s.c.row_step + column * s.c.column_step]);
                static_cast<T *>(d)[to + row * s.d.row_step + column * s.d.column_step] = value;
            }
            return;
        }
#define WRITE_RUNS(Stored)                                                                         \
    write_runs<Stored, BLOCK>(sums, tile.rows, tile.columns, c, from, s.c.column_step, d, to,      \
                              s.d.column_step, alpha, beta)
        if constexpr (std::is_same<T, float>::value) {
            if (s.d.type == CUDA_R_16F)
                return WRITE_RUNS(__half);
            if (s.d.type == CUDA_R_16BF)
                return WRITE_RUNS(__nv_bfloat16);
        }
        WRITE_RUNS(T);
#undef WRITE_RUNS
    }
};

template <class T, int ROWS, int COLUMNS, int STAGES> constexpr int shared_bytes() {
    return GREATER(STAGES * (ROWS + COLUMNS) * ROW_BYTES, COLUMNS * (ROWS * int(sizeof(T)) + 16)) +
           TILE_ALIGNMENT;
}

// The kernel for the directions in which a and b lie.
#define FOR_LAYOUTS(shape, kernel, ...)                                                            \
    ((shape).a.column_step == 1 ? ((shape).b.row_step == 1 ? kernel<__VA_ARGS__, true, true>       \
                                                           : kernel<__VA_ARGS__, true, false>)     \
                                : ((shape).b.row_step == 1 ? kernel<__VA_ARGS__, false, true>      \
                                                           : kernel<__VA_ARGS__, false, false>))

} // namespace cuda2cl
