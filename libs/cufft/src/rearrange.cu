// Copies signals between the caller's layout and the dense one that VkFFT gets.
#include "../../common/src/numbers.cuh"
#include "fft.h"

namespace cuda2cl {

// A real signal's spectrum at the negated frequency is the conjugate.
template <class R>
__global__ void rearrange(PerAxis sizes, Count row_length, const void *from, Signal in, void *to,
                          Signal out) {
    Count rest = thread_index(), source = 0, target = 0;
    bool mirrors = in.storage == HALF_SPECTRUM && rest % row_length > sizes.of[0] / 2;
#pragma unroll
    for (int axis = 0; axis < AXES; axis++) {
        Count size = axis ? sizes.of[axis] : row_length, i = rest % size;
        source += (mirrors && i ? sizes.of[axis] - i : i) * in.steps.of[axis];
        target += i * out.steps.of[axis];
        rest /= size;
    }
    if (rest >= sizes.of[BATCH])
        return;
    source += rest * in.steps.of[BATCH];
    target += rest * out.steps.of[BATCH];
    Complex<R> value = in.storage == REAL_NUMBERS
                           ? number<Complex<R>>(static_cast<const R *>(from)[source])
                           : conjugate(static_cast<const Complex<R> *>(from)[source], mirrors);
    if (out.storage == REAL_NUMBERS)
        static_cast<R *>(to)[target] = value.x;
    else
        static_cast<Complex<R> *>(to)[target] = value;
}

} // namespace cuda2cl

cudaError_t c2cl_rearrange(PerAxis sizes, bool has_doubles, const void *from, Signal from_signal,
                           void *to, Signal to_signal, cudaStream_t stream) {
    Count row_length = to_signal.storage == HALF_SPECTRUM ? sizes.of[0] / 2 + 1 : sizes.of[0];
    return cuda2cl::launch_each(has_doubles ? cuda2cl::rearrange<double>
                                            : cuda2cl::rearrange<float>,
                                row_length * sizes.of[1] * sizes.of[2] * sizes.of[BATCH], stream,
                                sizes, row_length, from, from_signal, to, to_signal);
}
