// Products in ordinary arithmetic, for any device, steps and types.
#include "product_parts.cuh"

#include <cstdlib>

namespace cuda2cl {

// Carries a slice of a, or of b's transpose, from global memory through registers to shared memory.
// Neighbouring threads take whichever elements are neighbours in memory.
template <class T, int LINES, int DEPTH, bool IS_GENERAL> struct Slice {
    static constexpr int EACH = PIECES(LINES * DEPTH, THREADS), PITCH = LINES + 16 / sizeof(T);
    static constexpr bool HAS_IDLE_THREADS = LINES * DEPTH < THREADS;

    T held[EACH];
    Count next, step, advance;
    int lines_left, term, slot;
    bool is_along_k;

    __device__ Slice(Count start, Count line_step, Count term_step, int lines)
        : advance(DEPTH * term_step), is_along_k(term_step == 1 || term_step == -1) {
        int line = is_along_k ? threadIdx.x / DEPTH : threadIdx.x % LINES;
        term = is_along_k ? threadIdx.x % DEPTH : threadIdx.x / LINES;
        next = start + line * line_step + term * term_step;
        step = is_along_k ? THREADS / DEPTH * line_step : THREADS / LINES * term_step;
        lines_left = HAS_IDLE_THREADS && threadIdx.x >= LINES * DEPTH ? 0 : lines - line;
        slot = term * PITCH + line;
    }

    __device__ T read(const void *base, const View &view, int i) const {
        return conjugate(load<T>(base, next + i * step, IS_GENERAL ? view.type : Traits<T>::type),
                         view.conjugates);
    }

    __device__ void fetch(const void *base, const View &view, int terms_left, bool has_all_lines) {
        if (has_all_lines && terms_left >= DEPTH && !HAS_IDLE_THREADS) {
#pragma unroll
            for (int i = 0; i < EACH; i++)
                held[i] = read(base, view, i);
        } else {
#pragma unroll
            for (int i = 0; i < EACH; i++) {
                bool exists = (is_along_k ? i * (THREADS / DEPTH) : 0) < lines_left &&
                              term + (is_along_k ? 0 : i * (THREADS / LINES)) < terms_left;
                held[i] = exists ? read(base, view, i) : T{};
            }
        }
        next += advance;
    }

    __device__ void put(T *to) const {
#pragma unroll
        for (int i = 0; i < EACH; i++)
            if (!HAS_IDLE_THREADS || threadIdx.x < LINES * DEPTH)
                to[slot + i * (is_along_k ? THREADS / DEPTH : THREADS / LINES * PITCH)] = held[i];
    }
};

// A thread has DOWN runs in each of ACROSS groups of WIDTH columns. A warp's threads form 8 by 4.
template <class T, int ROWS, int COLUMNS, int DEPTH, int DOWN, int ACROSS, int WIDTH,
          bool IS_GENERAL>
__global__ void __launch_bounds__(THREADS, ROWS *COLUMNS > 1024 ? 2 : 5)
    multiply_tiles(PRODUCT_PARAMETERS(T)) {
    using SliceA = Slice<T, ROWS, DEPTH, IS_GENERAL>;
    using SliceB = Slice<T, COLUMNS, DEPTH, IS_GENERAL>;
    constexpr int TALL = ROWS / DOWN, WIDE = COLUMNS / ACROSS, WARPS_DOWN = TALL / RUN / 8;
    static_assert(TALL / RUN * (WIDE / WIDTH) == THREADS, "each result has one thread");
    __shared__ alignas(16) T shared_a[2][DEPTH * SliceA::PITCH];
    __shared__ alignas(16) T shared_b[2][DEPTH * SliceB::PITCH];

    TilePlace<ROWS, COLUMNS> tile(shape);
    int left = equals(alpha_factor.value(alpha_at), 0) ? 0 : tile.terms;
    a = base_of<IS_GENERAL>(a, shape.a, tile.batch);
    b = base_of<IS_GENERAL>(b, shape.b, tile.batch);
    SliceA slice_a(place(shape.a, tile.top, tile.first_term, tile.batch), shape.a.row_step,
                   shape.a.column_step, tile.rows);
    SliceB slice_b(place(shape.b, tile.first_term, tile.left, tile.batch), shape.b.column_step,
                   shape.b.row_step, tile.columns);
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32, now = 0;
    int own_row = (warp % WARPS_DOWN * 8 + lane % 8) * RUN;
    int own_column = (warp / WARPS_DOWN * 4 + lane / 8) * WIDTH;

    Run<T> sums[ACROSS * WIDTH][DOWN] = {};
    slice_a.fetch(a, shape.a, left, tile.rows == ROWS);
    slice_b.fetch(b, shape.b, left, tile.columns == COLUMNS);
    do {
        slice_a.put(shared_a[now]);
        slice_b.put(shared_b[now]);
        __syncthreads();
        left -= DEPTH;
        slice_a.fetch(a, shape.a, left, tile.rows == ROWS);
        slice_b.fetch(b, shape.b, left, tile.columns == COLUMNS);
#pragma unroll
        for (int term = 0; term < DEPTH; term++) {
            Run<T> x[DOWN];
            Run<T, WIDTH> y[ACROSS];
#pragma unroll
            for (int i = 0; i < DOWN; i++)
                x[i] = *(const Run<T> *)&shared_a[now][term * SliceA::PITCH + i * TALL + own_row];
#pragma unroll
            for (int j = 0; j < ACROSS; j++)
                y[j] = *(const Run<T, WIDTH>
                             *)&shared_b[now][term * SliceB::PITCH + j * WIDE + own_column];
#pragma unroll
            for (int j = 0; j < ACROSS * WIDTH; j++)
#pragma unroll
                for (int i = 0; i < DOWN * RUN; i++)
                    sums[j][i / RUN].x[i % RUN] =
                        plus_product(sums[j][i / RUN].x[i % RUN], x[i / RUN].x[i % RUN],
                                     y[j / WIDTH].x[j % WIDTH]);
        }
        now ^= 1;
    } while (left > 0);

    T alpha = alpha_factor.value(alpha_at), beta = beta_factor.value(beta_at);
    c = equals(beta, 0) ? c : base_of<IS_GENERAL>(c, shape.c, tile.output);
    d = base_of<IS_GENERAL>(d, shape.d, tile.output);
    if (tile.rows == ROWS && is_within_triangle(shape, tile) && shape.d.type == Traits<T>::type &&
        takes_runs(shape, c, d, beta)) {
#pragma unroll
        for (int k = 0; k < ACROSS * WIDTH * DOWN; k++) {
            int j = k / DOWN, column = j / WIDTH * WIDE + own_column + j % WIDTH;
            Count row = tile.top + k % DOWN * TALL + own_row;
            if (column < tile.columns)
                write_run_as<T, DOWN * ACROSS == 1>(
                    c, place(shape.c, row, tile.left + column, tile.output), d,
                    place(shape.d, row, tile.left + column, tile.output), alpha, beta,
                    sums[j][k % DOWN]);
        }
        return;
    }
    // A copy takes the varying index, so that the sums can stay in registers.
    T spilled[ACROSS * WIDTH * DOWN * RUN];
#pragma unroll
    for (int k = 0; k < ACROSS * WIDTH * DOWN * RUN; k++)
        spilled[k] = sums[k / (DOWN * RUN)][k / RUN % DOWN].x[k % RUN];
#pragma unroll 1
    for (int k = 0; k < ACROSS * WIDTH * DOWN * RUN; k++) {
        int j = k / (DOWN * RUN), column = j / WIDTH * WIDE + own_column + j % WIDTH;
        int row = k / RUN % DOWN * TALL + own_row + k % RUN;
        if (row < tile.rows && column < tile.columns)
            write_result(shape, c, d, alpha, beta, tile.top + row, tile.left + column, tile.output,
                         spilled[k]);
    }
}

template <class T, int ROWS, int COLUMNS, int DEPTH, int DOWN, int ACROSS, int WIDTH,
          bool IS_GENERAL = false>
static cudaError_t launch_tiles(const ProductLaunch *launch) {
    return launch_product<T>(
        multiply_tiles<T, ROWS, COLUMNS, DEPTH, DOWN, ACROSS, WIDTH, IS_GENERAL>,
        TilePlace<ROWS, COLUMNS>::count(launch->shape), THREADS, 0, launch);
}

template <class T, bool LISTS> __global__ void multiply_directly(PRODUCT_PARAMETERS(T)) {
    Count i = thread_index(), row = i % shape.m, column = i / shape.m % shape.n;
    Count batch = i / shape.m / shape.n;
    if (batch >= shape.batches || !is_inside(shape.triangle, row, column))
        return;
    T alpha = alpha_factor.value(alpha_at), beta = beta_factor.value(beta_at), sum = {};
    if (shape.k && !equals(alpha, 0)) {
        a = base_of<LISTS>(a, shape.a, batch);
        b = base_of<LISTS>(b, shape.b, batch);
#pragma unroll 4
        for (int term = 0; term < shape.k; term++)
            sum = plus_product(sum, element<T>(a, shape.a, row, term, batch),
                               element<T>(b, shape.b, term, column, batch));
    }
    write_result(shape, equals(beta, 0) ? c : base_of<LISTS>(c, shape.c, batch),
                 base_of<LISTS>(d, shape.d, batch), alpha, beta, row, column, batch, sum);
}

template <class T> static cudaError_t launch_directly(const ProductLaunch *launch) {
    const ProductShape &s = launch->shape;
    const Product &p = *launch->product;
    return launch_each(has_lists(s) ? multiply_directly<T, true> : multiply_directly<T, false>,
                       s.m * s.n * s.batches, launch->stream, s, p.a.base, p.b.base, p.c.base,
                       p.d.base, FACTOR(T, p.alpha), FACTOR(T, p.beta));
}

// The threads of a block that share a row. Neighbours share one if it is contiguous.
BOTH_SIDES int team_size(const ProductShape &s) {
    int team = s.a.column_step == 1 ? THREADS : 4;
    while (team > 1 && team * 8 > s.k)
        team /= 2;
    while (team < THREADS && THREADS / team / 2 >= s.m)
        team *= 2;
    return team;
}

template <class T>
__device__ inline T sum_terms(const void *a, View a_view, int a_type, const void *b, View b_view,
                              int b_type, int count) {
    constexpr int AT_ONCE = 32 / sizeof(T);
    T sum = {};
    Count i = a_view.offset, j = b_view.offset;
    for (; count >= AT_ONCE; count -= AT_ONCE) {
        T x[AT_ONCE], y[AT_ONCE];
#pragma unroll
        for (int k = 0; k < AT_ONCE; k++, i += a_view.column_step, j += b_view.row_step) {
            x[k] = load<T>(a, i, a_type);
            y[k] = load<T>(b, j, b_type);
        }
#pragma unroll
        for (int k = 0; k < AT_ONCE; k++)
            sum = plus_product(sum, conjugate(x[k], a_view.conjugates),
                               conjugate(y[k], b_view.conjugates));
    }
    for (; count > 0; count--, i += a_view.column_step, j += b_view.row_step)
        sum = plus_product(sum, conjugate(load<T>(a, i, a_type), a_view.conjugates),
                           conjugate(load<T>(b, j, b_type), b_view.conjugates));
    return sum;
}

template <class T>
__global__ void __launch_bounds__(THREADS) multiply_vector(PRODUCT_PARAMETERS(T)) {
    __shared__ T slots[THREADS];
    unsigned team = team_size(shape), rows = THREADS / team, blocks = PIECES(shape.m, rows);
    bool is_along_k = shape.a.column_step == 1;
    unsigned member = is_along_k ? threadIdx.x % team : threadIdx.x / rows;
    unsigned own_row = is_along_k ? threadIdx.x / team : threadIdx.x % rows;
    unsigned output = blockIdx.x / blocks, batch = output / shape.splits;
    Count row = Count(blockIdx.x % blocks) * rows + own_row;
    Count first = output % shape.splits * shape.depth;
    T alpha = alpha_factor.value(alpha_at), sum = {};
    if (row < shape.m && !equals(alpha, 0)) {
        int count = (LESSER(shape.k - first, shape.depth) + team - 1 - member) / team;
        View x = shape.a, y = shape.b;
        x.offset = place(x, row, first + member, batch);
        y.offset = place(y, first + member, 0, batch);
        x.column_step *= team;
        y.row_step *= team;
        constexpr int PLAIN = Traits<T>::type;
        sum = x.type == PLAIN && y.type == PLAIN ? sum_terms<T>(a, x, PLAIN, b, y, PLAIN, count)
                                                 : sum_terms<T>(a, x, x.type, b, y, y.type, count);
    }
    unsigned slot = member * rows + own_row, half = THREADS / 2;
    slots[slot] = sum;
    do {
        __syncthreads();
        if (threadIdx.x < half && half >= rows)
            slots[threadIdx.x] = slots[threadIdx.x] + slots[threadIdx.x + half];
        half /= 2;
    } while (half >= rows);
    row += threadIdx.x - Count(own_row);
    if (threadIdx.x < rows && row < shape.m)
        write_result(shape, c, d, alpha, beta_factor.value(beta_at), row, 0, output,
                     slots[threadIdx.x]);
}

constexpr int RUNS_OF_BLOCK = 8;

// For a matrix that lies by columns. A thread reads a run of rows at once, so that few blocks keep
// the memory busy, and the terms need not be split among them.
template <class T>
__global__ void __launch_bounds__(THREADS, 2) multiply_vector_in_runs(PRODUCT_PARAMETERS(T)) {
    constexpr int ROWS = RUNS_OF_BLOCK * RUN, TEAM = THREADS / RUNS_OF_BLOCK;
    constexpr int AT_ONCE = 64 / sizeof(T);
    __shared__ Run<T> slots[TEAM][RUNS_OF_BLOCK];
    unsigned blocks = PIECES(shape.m, ROWS), output = blockIdx.x / blocks;
    unsigned batch = output / shape.splits, member = threadIdx.x / RUNS_OF_BLOCK;
    Count top = Count(blockIdx.x % blocks) * ROWS, row = top + threadIdx.x % RUNS_OF_BLOCK * RUN;
    Count first = output % shape.splits * shape.depth;
    T alpha = alpha_factor.value(alpha_at);
    int count = (LESSER(shape.k - first, shape.depth) + TEAM - 1 - member) / TEAM;
    Count i = place(shape.a, row, first + member, batch),
          j = place(shape.b, first + member, 0, batch);
    Run<T> sums = {};
    for (count = row < shape.m && !equals(alpha, 0) ? count : 0; count > 0; count -= AT_ONCE) {
        Run<T> x[AT_ONCE] = {};
        T y[AT_ONCE] = {};
#pragma unroll
        for (int k = 0; k < AT_ONCE; k++) {
            if (k < count) {
                x[k] = *reinterpret_cast<const Run<T> *>(static_cast<const T *>(a) + i);
                y[k] = static_cast<const T *>(b)[j];
            }
            i += TEAM * shape.a.column_step;
            j += TEAM * shape.b.row_step;
        }
#pragma unroll
        for (int k = 0; k < AT_ONCE * RUN; k++)
            sums.x[k % RUN] += x[k / RUN].x[k % RUN] * y[k / RUN];
    }
    slots[member][threadIdx.x % RUNS_OF_BLOCK] = sums;
    __syncthreads();
    if (threadIdx.x >= ROWS || top + threadIdx.x >= shape.m)
        return;
    T sum = 0;
#pragma unroll
    for (int k = 0; k < TEAM; k++)
        sum += slots[k][threadIdx.x / RUN].x[threadIdx.x % RUN];
    write_result(shape, c, d, alpha, beta_factor.value(beta_at), top + threadIdx.x, 0, output, sum);
}

static bool lies_in_runs(const ProductLaunch *launch) {
    const ProductShape &s = launch->shape;
    int type = launch->product->sum_type;
    return (type == CUDA_R_32F || type == CUDA_R_64F) && s.a.type == type && s.b.type == type &&
           s.m % RUN == 0 && s.m >= RUNS_OF_BLOCK * RUN && s.k >= THREADS &&
           has_runs(launch->product->a.base, s.a);
}

template <class T> static cudaError_t launch_vector(const ProductLaunch *launch) {
    if constexpr (std::is_floating_point<T>::value) {
        if (lies_in_runs(launch))
            return launch_product<T>(multiply_vector_in_runs<T>,
                                     PIECES(launch->shape.m, RUNS_OF_BLOCK * RUN), THREADS, 0,
                                     launch);
    }
    return launch_product<T>(multiply_vector<T>,
                             PIECES(launch->shape.m, THREADS / team_size(launch->shape)), THREADS,
                             0, launch);
}

// `a` has the partial sums, and `b` is not used.
template <class T, bool LISTS> __global__ void add_splits(PRODUCT_PARAMETERS(T)) {
    Count i = thread_index(), row = i % shape.m, column = i / shape.m % shape.n;
    Count batch = i / shape.m / shape.n;
    if (batch >= shape.batches || !is_inside(shape.triangle, row, column))
        return;
    T alpha = alpha_factor.value(alpha_at), beta = beta_factor.value(beta_at), sum = {};
#pragma unroll 4
    for (int split = 0; split < shape.splits; split++)
        sum = sum +
              static_cast<const T *>(a)[place(shape.a, row, column, batch * shape.splits + split)];
    write_result(shape, equals(beta, 0) ? c : base_of<LISTS>(c, shape.c, batch),
                 base_of<LISTS>(d, shape.d, batch), alpha, beta, row, column, batch,
                 equals(alpha, 0) ? T{} : sum);
}

template <class T> static cudaError_t launch_adding(const ProductLaunch *launch, Matrix partials) {
    ProductShape s = launch->shape;
    const Product &p = *launch->product;
    s.a = s.b = partials.view;
    return launch_each(has_lists(s) ? add_splits<T, true> : add_splits<T, false>,
                       s.m * s.n * s.batches, launch->stream, s, partials.base, nullptr, p.c.base,
                       p.d.base, FACTOR(T, p.alpha), FACTOR(T, p.beta));
}

} // namespace cuda2cl

#define IN_SUM_TYPE(launch, function, ...)                                                         \
    (launch->product->sum_type == CUDA_R_32I                                                       \
         ? cuda2cl::function<int>(__VA_ARGS__)                                                     \
         : IN_TYPE(launch->product->sum_type, cuda2cl::function, __VA_ARGS__))

cudaError_t c2cl_multiply_directly(const ProductLaunch *launch) {
    return IN_SUM_TYPE(launch, launch_directly, launch);
}

cudaError_t c2cl_multiply_vector(const ProductLaunch *launch) {
    return IN_SUM_TYPE(launch, launch_vector, launch);
}

Count c2cl_splits_of_vector(const ProductLaunch *launch, int processors) {
    using namespace cuda2cl;
    const ProductShape &s = launch->shape;
    bool has_runs = lies_in_runs(launch);
    Count rows = has_runs ? RUNS_OF_BLOCK * RUN : THREADS / team_size(s);
    Count blocks = PIECES(s.m, rows) * s.batches;
    Count splits = LESSER((has_runs ? 2 : 8) * processors / blocks, s.k * rows / 16384);
    return s.m * s.k < 1 << 19 ? 1 : GREATER(splits, 1);
}

cudaError_t c2cl_add_splits(const ProductLaunch *launch, Matrix partials) {
    return IN_SUM_TYPE(launch, launch_adding, launch, partials);
}

const ProductKernel *c2cl_plain_kernels() {
    using namespace cuda2cl;
    using C = Complex<float>;
    using Z = Complex<double>;
    constexpr int ALL = INT_MAX;
    static const ProductKernel kernels[] = {
        {launch_tiles<float, 128, 128, 16, 2, 2, 4>, CUDA_R_32F, CUDA_R_32F, 128, 128, 1, ALL, 0, 2,
         100, 30},
        {launch_tiles<float, 64, 64, 16, 1, 1, 4>, CUDA_R_32F, CUDA_R_32F, 64, 64, 0, ALL, 0, 3, 70,
         26},
        {launch_tiles<float, 128, 16, 16, 1, 1, 2>, CUDA_R_32F, CUDA_R_32F, 128, 16, 1, ALL, 0, 3,
         42, 30},
        {launch_tiles<float, 32, 32, 32, 1, 1, 1>, CUDA_R_32F, CUDA_R_32F, 32, 32, 1, ALL, 0, 5, 34,
         12},
        {launch_tiles<float, 32, 32, 32, 1, 1, 1, true>, ANY_INPUT, CUDA_R_32F, 32, 32, 1, ALL, 0,
         4, 24, 12},
        {launch_tiles<float, 64, 64, 8, 1, 1, 4, true>, ANY_INPUT, CUDA_R_32F, 64, 64, 0, ALL, 0, 3,
         45, 30},
        {launch_tiles<double, 64, 64, 8, 1, 1, 4>, CUDA_R_64F, CUDA_R_64F, 64, 64, 0, ALL, 0, 2, 25,
         10},
        {launch_tiles<double, 64, 64, 8, 1, 1, 4, true>, ANY_INPUT, CUDA_R_64F, 64, 64, 0, ALL, 0,
         2, 24, 10},
        {launch_tiles<C, 64, 64, 8, 1, 1, 4>, CUDA_C_32F, CUDA_C_32F, 64, 64, 0, ALL, 0, 2, 25, 20},
        {launch_tiles<C, 64, 32, 8, 1, 1, 2, true>, ANY_INPUT, CUDA_C_32F, 64, 32, 0, ALL, 0, 2, 18,
         20},
        {launch_tiles<Z, 64, 32, 8, 1, 1, 2>, CUDA_C_64F, CUDA_C_64F, 64, 32, 0, ALL, 0, 2, 12, 20},
        {launch_tiles<Z, 64, 32, 8, 1, 1, 2, true>, ANY_INPUT, CUDA_C_64F, 64, 32, 0, ALL, 0, 2, 11,
         20},
        {launch_tiles<int, 64, 64, 8, 1, 1, 4, true>, ANY_INPUT, CUDA_R_32I, 64, 64, 0, ALL, 0, 3,
         35, 40},
        {}};
    return kernels;
}
