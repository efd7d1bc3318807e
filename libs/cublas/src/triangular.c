// Triangular systems and LU. Both halve their matrix until a kernel can take a part at once, so
// that nearly all of the work is in products.
#include "blas.h"

#include <cublas_api.h>

enum { PANEL = 16, TALL_PANEL = 8, TALL = 2048, WIDEST_STRIP = 256 };

Triangular c2cl_triangular_adjoint(Triangular a, bool conjugates) {
    return (Triangular){conjugates ? c2cl_adjoint(a.matrix) : c2cl_transposed(a.matrix),
                        c2cl_opposite(a.triangle), a.has_unit_diagonal};
}

static cudaError_t subtract_product(Extent extent, Count k, Matrix a, Matrix b, Matrix c,
                                    cudaStream_t stream) {
    return c2cl_multiply(c2cl_product(extent, k, c2cl_constant(-1), a, b, c2cl_constant(1), c),
                         stream);
}

static Matrix upside_down(Matrix matrix, Count rows) {
    matrix = c2cl_block(matrix, rows - 1, 0);
    matrix.view.row_step *= -1;
    return matrix;
}

// Read from its last element, an upper triangle is a lower one.
static cudaError_t solve_leaf(Triangular a, Extent extent, Matrix b, cudaStream_t stream) {
    if (a.triangle == UPPER) {
        Matrix turned = c2cl_transposed(upside_down(a.matrix, extent.rows));
        a.matrix = c2cl_transposed(upside_down(turned, extent.rows));
        b = upside_down(b, extent.rows);
    }
    return c2cl_solve_leaf(a, extent, b, stream);
}

static cudaError_t solve_rows(Triangular a, Count first, Count count, Extent extent, Matrix b,
                              cudaStream_t stream) {
    a.matrix = c2cl_block(a.matrix, first, first);
    extent.rows = count;
    return c2cl_solve_triangular(a, extent, c2cl_block(b, first, 0), stream);
}

cudaError_t c2cl_solve_triangular(Triangular a, Extent extent, Matrix b, cudaStream_t stream) {
    if (!extent.rows || !extent.columns)
        return cudaSuccess;
    if (extent.rows <= TRIANGULAR_LEAF)
        return solve_leaf(a, extent, b, stream);
    Count half = half_of(extent.rows, TRIANGULAR_LEAF);
    Count starts[] = {0, half}, counts[] = {half, extent.rows - half};
    int early = a.triangle == UPPER, late = !early;
    TRY(solve_rows(a, starts[early], counts[early], extent, b, stream));
    TRY(subtract_product((Extent){counts[late], extent.columns, extent.batches}, counts[early],
                         c2cl_block(a.matrix, starts[late], starts[early]),
                         c2cl_block(b, starts[early], 0), c2cl_block(b, starts[late], 0), stream));
    return solve_rows(a, starts[late], counts[late], extent, b, stream);
}

typedef struct {
    Extent extent;
    Matrix a;
    Pivots pivots;
    int *info;
    cudaStream_t stream;
} Factoring;

// Brings the columns from `middle` up to `last` in line with the factors of those before them.
static cudaError_t update_columns(const Factoring *f, Count first, Count middle, Count last,
                                  bool is_swapped) {
    Extent upper = {middle - first, last - middle, f->extent.batches};
    if (!is_swapped)
        TRY(c2cl_swap_rows(upper, c2cl_block(f->a, 0, middle), f->pivots, first, middle, false,
                           f->stream));
    TRY(c2cl_solve_triangular((Triangular){c2cl_block(f->a, first, first), LOWER, true}, upper,
                              c2cl_block(f->a, first, middle), f->stream));
    return subtract_product((Extent){f->extent.rows - middle, upper.columns, upper.batches},
                            upper.rows, c2cl_block(f->a, middle, first),
                            c2cl_block(f->a, first, middle), c2cl_block(f->a, middle, middle),
                            f->stream);
}

// Within a strip, the panels exchange the rows, which saves most launches of that kind.
static cudaError_t factor_columns(const Factoring *f, Count first, Count last, Columns strip) {
    Count panel = f->extent.rows - first > TALL ? TALL_PANEL
                  : f->extent.rows > 32         ? PANEL
                                                : WIDEST_PANEL;
    if (!strip.last && last - first <= WIDEST_STRIP)
        strip = (Columns){first, last};
    if (last - first <= panel)
        return c2cl_factor_panel(f->extent, (Columns){first, last}, strip, f->a, f->pivots, f->info,
                                 f->stream);
    Count middle = first + half_of(last - first, panel);
    TRY(factor_columns(f, first, middle, strip));
    TRY(update_columns(f, first, middle, last, strip.last > 0));
    TRY(factor_columns(f, middle, last, strip));
    if (strip.last)
        return cudaSuccess;
    return c2cl_swap_rows((Extent){0, middle - first, f->extent.batches},
                          c2cl_block(f->a, 0, first), f->pivots, middle, last, false, f->stream);
}

cudaError_t c2cl_factor_lu(Extent extent, Matrix a, Pivots pivots, int *info, cudaStream_t stream) {
    Factoring f = {extent, a, pivots, info, stream};
    Count diagonal = LESSER(extent.rows, extent.columns);
    if (!diagonal)
        return info ? cudaMemsetAsync(info, 0, (size_t)extent.batches * sizeof *info, stream)
                    : cudaSuccess;
    TRY(factor_columns(&f, 0, diagonal, (Columns){0}));
    return update_columns(&f, 0, diagonal, extent.columns, false);
}

cudaError_t c2cl_solve_lu(Matrix factors, Pivots pivots, int operation, Extent extent, Matrix b,
                          cudaStream_t stream) {
    Triangular lower = {factors, LOWER, true}, upper = {factors, UPPER, false};
    if (operation == CUBLAS_OP_N) {
        TRY(c2cl_swap_rows(extent, b, pivots, 0, extent.rows, false, stream));
        TRY(c2cl_solve_triangular(lower, extent, b, stream));
        return c2cl_solve_triangular(upper, extent, b, stream);
    }
    bool conjugates = operation == CUBLAS_OP_C;
    TRY(c2cl_solve_triangular(c2cl_triangular_adjoint(upper, conjugates), extent, b, stream));
    TRY(c2cl_solve_triangular(c2cl_triangular_adjoint(lower, conjugates), extent, b, stream));
    return c2cl_swap_rows(extent, b, pivots, 0, extent.rows, true, stream);
}
