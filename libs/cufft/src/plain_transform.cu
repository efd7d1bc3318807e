// Transforms for a device that computes its doubles in software, which VkFFT cannot. Each pass
// takes one prime factor out of one axis, in Stockham's order, and a thread makes one element.
#include "../../common/src/numbers.cuh"
#include "fft.h"

#include <cmath>

namespace cuda2cl {

typedef Complex<double> Number;

// `done` is the product of the earlier factors, and `roots` has the `size` roots of unity.
__global__ void transform_by_factor(Count count, Count stride, Count size, Count done, Count factor,
                                    const Number *roots, const Number *from, Number *to) {
    Count own = thread_index();
    if (own >= count)
        return;
    Count i = own / stride % size, length = done * factor, apart = size / factor;
    const Number *terms = from + own + (i / length * done + i % done - i) * stride;
    Count turn = i % length * (size / length), root = 0;
    Number sum = terms[0];
    for (Count k = 1; k < factor; k++) {
        root += turn;
        root -= root >= size ? size : 0;
        sum = plus_product(sum, terms[k * apart * stride], roots[root]);
    }
    to[own] = sum;
}

static cudaError_t upload_roots(Number *to, Count size, bool is_inverse, cudaStream_t stream) {
    OWNED Number *roots = static_cast<Number *>(malloc(size * sizeof(Number)));
    if (!roots)
        return cudaErrorMemoryAllocation;
    const long double step = (is_inverse ? 2 : -2) * acosl(-1) / size;
    for (Count i = 0; i < size; i++)
        roots[i] = {double(cosl(step * i)), double(sinl(step * i))};
    return c2cl_copy_bytes(to, roots, size * sizeof(Number), stream);
}

} // namespace cuda2cl

cudaError_t c2cl_transform_plainly(PerAxis sizes, const void *in, void *out, bool is_inverse,
                                   cudaStream_t stream) {
    using cuda2cl::Number;
    SCRATCH(scratch, stream);
    Count count = sizes.of[0] * sizes.of[1] * sizes.of[2] * sizes.of[BATCH], stride = 1;
    Number *roots, *halves[2];
    for (Number *&half : halves)
        TRY(c2cl_take(&scratch, count * sizeof(Number), &half));
    const Number *from = static_cast<const Number *>(in);
    for (int axis = 0; axis < AXES; stride *= sizes.of[axis++]) {
        Count size = sizes.of[axis];
        TRY(c2cl_take(&scratch, size * sizeof(Number), &roots));
        TRY(cuda2cl::upload_roots(roots, size, is_inverse, stream));
        for (Count done = 1, factor = 2; done < size; done *= factor) {
            while (size / done % factor)
                factor++;
            Number *to = halves[from == halves[0]];
            TRY(cuda2cl::launch_each(cuda2cl::transform_by_factor, count, stream, count, stride,
                                     size, done, factor, roots, from, to));
            from = to;
        }
    }
    return c2cl_copy_bytes(out, from, count * sizeof(Number), stream);
}
