// Chooses how to compute a product. Every kernel that fits gets an estimate of its time, for each
// way to split the terms among blocks, and the least wins. The choice depends only on the shapes
// and the device, so a call gives the same bits each time.
#include "product_kernels.h"

#include <stdlib.h>

enum {
    MOST_TERMS = 1 << 30,    // of one block, which counts them in an int
    CLBLAST_FROM = 1 << 24,  // products; for fewer, building its kernels takes far longer
    SPLIT_CYCLES = 7000,     // for the second launch and its memory
    BYTES_EACH_CYCLE = 1500, // of the whole device
};

typedef struct {
    const ProductKernel *kernel;
    bool uses_tensor_cores;
    Count splits;
    double cycles;
} Choice;

Product c2cl_product(Extent extent, Count k, Scalar alpha, Matrix a, Matrix b, Scalar beta,
                     Matrix c) {
    return (Product){extent.rows,
                     extent.columns,
                     k,
                     extent.batches,
                     a,
                     b,
                     c,
                     c,
                     alpha,
                     beta,
                     .sum_type = c2cl_wide_type(c.view.type)};
}

static Product transposed(Product p) {
    Product turned = p;
    turned.m = p.n;
    turned.n = p.m;
    turned.a = c2cl_transposed(p.b);
    turned.b = c2cl_transposed(p.a);
    turned.c = c2cl_transposed(p.c);
    turned.d = c2cl_transposed(p.d);
    turned.triangle = c2cl_opposite(p.triangle);
    return turned;
}

static bool has_lists(const Product *p) {
    return p->a.view.is_listed || p->b.view.is_listed || p->c.view.is_listed || p->d.view.is_listed;
}

static ProductLaunch launch_of(const Product *p, Count splits, cudaStream_t stream) {
    Count depth = PIECES(PIECES(GREATER(p->k, 1), splits), SPLIT_GRANULE) * SPLIT_GRANULE;
    ProductShape shape = {p->m,        p->n,
                          p->k,        p->batches,
                          depth,       p->a.view,
                          p->b.view,   p->c.view,
                          p->d.view,   (int)PIECES(GREATER(p->k, 1), depth),
                          p->triangle, p->has_real_diagonal};
    return (ProductLaunch){p, shape, stream};
}

static cudaError_t run_split(cudaError_t (*launch)(const ProductLaunch *), const Product *p,
                             Count splits, cudaStream_t stream) {
    ProductLaunch whole = launch_of(p, GREATER(splits, PIECES(p->k, MOST_TERMS)), stream);
    if (whole.shape.splits == 1)
        return launch(&whole);
    SCRATCH(scratch, stream);
    Product partial = *p;
    TRY(c2cl_take_matrix(&scratch, p->sum_type,
                         (Extent){p->m, p->n, p->batches * whole.shape.splits}, &partial.d));
    partial.c = (Matrix){0};
    partial.alpha = c2cl_constant(1);
    partial.beta = c2cl_constant(0);
    ProductLaunch first = launch_of(&partial, whole.shape.splits, stream);
    first.shape.depth = whole.shape.depth;
    first.shape.splits = whole.shape.splits;
    TRY(launch(&first));
    return c2cl_add_splits(&whole, partial.d);
}

static cudaError_t multiply_vector(const Product *p, C2clDeviceFacts device, cudaStream_t stream) {
    ProductLaunch unsplit = launch_of(p, 1, stream);
    return run_split(c2cl_multiply_vector, p, c2cl_splits_of_vector(&unsplit, device.processors),
                     stream);
}

// ---- Tensor cores

// Halves hold every 8-bit real exactly.
static int tensor_input_type(const Product *p) {
    int a = p->a.view.type, b = p->b.view.type;
    bool has_small_reals = (a == CUDA_R_8F_E4M3 || a == CUDA_R_8F_E5M2) &&
                           (b == CUDA_R_8F_E4M3 || b == CUDA_R_8F_E5M2);
    if (has_small_reals)
        return CUDA_R_16F;
    return a == b && (a != CUDA_R_32F || p->allows_tf32) ? a : ANY_INPUT;
}

// `lines` has the terms in its columns. Listed matrices have the alignment that cuBLAS asks for.
static bool is_ready(Matrix lines, int type, Count k) {
    View v = lines.view;
    Count size = (Count)c2cl_size_of(type), pitch = v.column_step == 1 ? v.row_step : v.column_step;
    bool is_aligned = (v.is_listed ? k * size % 16 == 0 : (uintptr_t)lines.base % 16 == 0) &&
                      (v.offset | pitch | v.batch_step) * size % 16 == 0;
    return v.type == type && (is_aligned || size == 8) &&
           (v.column_step == 1 || (v.row_step == 1 && size > 1));
}

static cudaError_t make_ready(Scratch *scratch, Matrix *lines, int type, Count count,
                              const Product *p) {
    if (is_ready(*lines, type, p->k))
        return cudaSuccess;
    bool is_shared = !lines->view.batch_step && !lines->view.is_listed;
    Extent extent = {p->k, count, is_shared ? 1 : p->batches};
    Matrix copy;
    TRY(c2cl_take_matrix(scratch, type, extent, &copy));
    TRY(c2cl_copy_matrix(extent, c2cl_transposed(*lines), copy, scratch->stream));
    copy.view.batch_step *= !is_shared;
    *lines = c2cl_transposed(copy);
    return cudaSuccess;
}

static double copying_cycles(Matrix lines, int type, Count count, const Product *p) {
    if (is_ready(lines, type, p->k))
        return 0;
    return SPLIT_CYCLES + 2.0 * count * p->k * p->batches * c2cl_size_of(type) / BYTES_EACH_CYCLE;
}

// ---- The choice

// A multiprocessor that has fewer blocks than it can hold does not reach its rate.
static double estimate(const ProductKernel *kernel, const Product *p, Count splits,
                       int processors) {
    Count tiles = PIECES(p->m, kernel->rows) * PIECES(p->n, kernel->columns) * p->batches;
    Count turns = PIECES((p->triangle == WHOLE ? tiles : tiles / 2 + 1) * splits, processors);
    double load = turns < kernel->resident ? (2.0 * turns + kernel->resident) / 3 : (double)turns;
    // Tiles at a ragged edge take slower paths, which counts unless others run after them.
    bool has_slow_edge = p->m % 4 && turns <= kernel->resident;
    Count terms = PIECES(p->k, splits) + (has_slow_edge ? 6 : 1) * (Count)kernel->overhead;
    double cycles = load * (double)terms * kernel->rows * kernel->columns / kernel->rate;
    double partial_bytes = (double)p->m * p->n * p->batches * splits * c2cl_size_of(p->sum_type);
    return splits == 1 ? cycles : cycles + SPLIT_CYCLES + 2 * partial_bytes / BYTES_EACH_CYCLE;
}

static bool fits(const ProductKernel *kernel, bool uses_tensor_cores, const Product *p,
                 C2clDeviceFacts device) {
    if (kernel->sum_type != (int)p->sum_type || device.capability < kernel->least_capability ||
        device.capability > kernel->most_capability ||
        (size_t)kernel->shared_kib << 10 > device.shared_bytes)
        return false;
    if (uses_tensor_cores)
        return kernel->input_type == tensor_input_type(p);
    return kernel->input_type == ANY_INPUT ||
           (kernel->input_type == p->a.view.type && kernel->input_type == p->b.view.type &&
            !has_lists(p));
}

static Choice choose(const Product *p, C2clDeviceFacts device) {
    const ProductKernel *tables[] = {c2cl_warp_group_kernels(), c2cl_tensor_kernels(),
                                     c2cl_plain_kernels()};
    Choice best = {0};
    int number = 0;
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        bool uses_tensor_cores = tables[i] != c2cl_plain_kernels();
        for (const ProductKernel *kernel = tables[i]; kernel->launch; kernel++) {
            if (!fits(kernel, uses_tensor_cores, p, device))
                continue;
            if (++number == p->algorithm)
                best.kernel = NULL;
            int type = kernel->input_type;
            double copying = uses_tensor_cores
                                 ? copying_cycles(p->a, type, p->m, p) +
                                       copying_cycles(c2cl_transposed(p->b), type, p->n, p)
                                 : 0;
            for (Count splits = 1; splits == 1 || splits * SPLIT_GRANULE <= p->k;
                 splits += PIECES(splits, 4)) {
                double cycles = copying + estimate(kernel, p, splits, device.processors);
                if (!best.kernel || cycles < best.cycles)
                    best = (Choice){kernel, uses_tensor_cores, splits, cycles};
            }
            if (number == p->algorithm)
                return best;
        }
    }
    return best;
}

static cudaError_t multiply_tiles(Product p, C2clDeviceFacts device, cudaStream_t stream) {
    Choice choice = choose(&p, device);
    SUPPORT(choice.kernel);
    if (p.m <= 32 && p.n > p.m) { // the narrow tiles stand upright
        Product turned = transposed(p);
        Choice other = choose(&turned, device);
        if (other.cycles < choice.cycles) {
            p = turned;
            choice = other;
        }
    }
    SCRATCH(scratch, stream);
    if (choice.uses_tensor_cores) {
        Matrix columns = c2cl_transposed(p.b);
        TRY(make_ready(&scratch, &p.a, choice.kernel->input_type, p.m, &p));
        TRY(make_ready(&scratch, &columns, choice.kernel->input_type, p.n, &p));
        p.b = c2cl_transposed(columns);
    }
    return run_split(choice.kernel->launch, &p, choice.splits, stream);
}

cudaError_t c2cl_multiply(Product p, cudaStream_t stream) {
    if (!p.m || !p.n || !p.batches)
        return cudaSuccess;
    if (c2cl_is_known(p.alpha, 0))
        p.k = 0;
    if (!p.k)
        p.alpha = c2cl_constant(0);
    if (p.n > 1 && (p.m == 1 || llabs(p.d.view.row_step) > llabs(p.d.view.column_step)))
        p = transposed(p);
    C2clDeviceFacts device;
    TRY(c2clGetDeviceFacts(&device));
    if (p.k <= 4 || (p.m * p.n <= 256 && p.k <= 32)) {
        ProductLaunch launch = launch_of(&p, 1, stream);
        return c2cl_multiply_directly(&launch);
    }
    bool has_fast_halves = device.capability >= 80 && c2cl_size_of(p.a.view.type) == 2 && p.m >= 64;
    if (p.n == 1 && !has_lists(&p) && !has_fast_halves)
        return multiply_vector(&p, device, stream);
    if (!device.capability && (double)p.m * p.n * p.k >= CLBLAST_FROM &&
        c2cl_has_hardware_for(device, p.sum_type) && c2cl_suits_clblast(&p))
        return c2cl_multiply_with_clblast(&p, stream);
    return multiply_tiles(p, device, stream);
}

cudaError_t c2cl_row_sums(Extent extent, Matrix from, Matrix to, cudaStream_t stream) {
    SCRATCH(scratch, stream);
    Matrix ones;
    TRY(c2cl_take_matrix(&scratch, from.view.type, (Extent){extent.columns, 1, 1}, &ones));
    TRY(c2cl_fill_matrix((Extent){extent.columns, 1, 1}, WHOLE, 1, 1, ones, stream));
    ones.view.batch_step = 0;
    return c2cl_multiply(c2cl_product((Extent){extent.rows, 1, extent.batches}, extent.columns,
                                      c2cl_constant(1), from, ones, c2cl_constant(0), to),
                         stream);
}
