// What cuBLASLt can do to a product beyond alpha and beta: scales, a bias and an activation.
#include "../../common/src/numbers.cuh"
#include "blas.h"

namespace cuda2cl {

struct EpilogueShape {
    Extent extent;
    View sums, c, d, auxiliary, factors[FACTOR_COUNT];
    int triangle, activation;
};

// The approximation by tanh, or its derivative.
template <class T> __device__ inline T gelu(T x, bool derives) {
    constexpr T SCALE = 0.7978845608028654, CUBIC = 0.044715;
    T t = tanh(SCALE * (x + CUBIC * x * x * x));
    T slope = (1 - t * t) * SCALE * (1 + 3 * CUBIC * x * x);
    return derives ? (1 + t + x * slope) / 2 : x * (1 + t) / 2;
}

// A block takes part of one column. The rows of a byte of ReLU's mask meet in shared memory.
template <class T>
__global__ void finish_product(EpilogueShape s, T *sums, const void *c, void *d, T alpha, T beta,
                               const void *alphas, const void *betas, const void *scale_a,
                               const void *scale_b, const void *scale_c, const void *scale_d,
                               const void *bias, void *auxiliary, int *largest) {
    __shared__ unsigned char passes[THREADS];
    __shared__ int block_largest;
    unsigned down = PIECES(s.extent.rows, THREADS);
    Count row = Count(blockIdx.x % down) * THREADS + threadIdx.x;
    Count column = blockIdx.x / down % s.extent.columns,
          batch = blockIdx.x / down / s.extent.columns;
    bool exists = row < s.extent.rows && is_inside(s.triangle, row, column);
    auto factor = [&](const void *base, int which, T otherwise) {
        return base ? element<T>(base, s.factors[which], row, column, batch) : otherwise;
    };
    if (threadIdx.x == 0)
        block_largest = 0;

    T value = 0;
    Count kept = place(s.auxiliary, row, column, batch);
    if (exists) {
        value = factor(alphas, ALPHA, alpha) * factor(scale_a, SCALE_A, 1) *
                factor(scale_b, SCALE_B, 1) * sums[place(s.sums, row, column, batch)];
        beta = factor(betas, BETA, beta);
        if (beta != 0)
            value += beta * factor(scale_c, SCALE_C, 1) * element<T>(c, s.c, row, column, batch);
        value += factor(bias, BIAS, 0);
    }
    passes[threadIdx.x] = value >= 0;
    __syncthreads();

    if (exists) {
        unsigned char *mask = static_cast<unsigned char *>(auxiliary);
        if (s.activation == RELU && auxiliary && row % 8 == 0) {
            unsigned bits = 0;
            for (int i = 0; i < 8; i++)
                bits |= passes[threadIdx.x + i] << i;
            mask[kept / 8] = bits;
        }
        if (s.activation == GELU && auxiliary)
            store(auxiliary, kept, s.auxiliary.type, value);
        if (s.activation == RELU)
            value = value < 0 ? 0 : value;
        else if (s.activation == GELU)
            value = gelu(value, false);
        else if (s.activation == RELU_GRADIENT)
            value = mask[kept / 8] >> kept % 8 & 1 ? value : 0;
        else if (s.activation == GELU_GRADIENT)
            value *= gelu(load<T>(auxiliary, kept, s.auxiliary.type), true);
        sums[place(s.sums, row, column, batch)] = value;
        store(d, place(s.d, row, column, batch), s.d.type, factor(scale_d, SCALE_D, 1) * value);
        if (largest) // the bits of sizes have the same order as the sizes
            atomicMax(&block_largest, __float_as_int(fabsf(value)));
    }
    __syncthreads();
    if (largest && threadIdx.x == 0)
        atomicMax(largest, block_largest);
}

template <class T> static cudaError_t finish_in(const Epilogue &e, cudaStream_t stream) {
    EpilogueShape s = {e.extent,         e.sums.view, e.c.view,   e.d.view,
                       e.auxiliary.view, {},          e.triangle, e.activation};
    for (int i = 0; i < FACTOR_COUNT; i++)
        s.factors[i] = e.factors[i].view;
    const Matrix *f = e.factors;
    return launch_blocks(
        finish_product<T>, PIECES(e.extent.rows, THREADS) * e.extent.columns * e.extent.batches,
        THREADS, stream, s, (T *)e.sums.base, e.c.base, e.d.base, T(e.alpha), T(e.beta),
        f[ALPHA].base, f[BETA].base, f[SCALE_A].base, f[SCALE_B].base, f[SCALE_C].base,
        f[SCALE_D].base, f[BIAS].base, e.auxiliary.base, (int *)e.largest);
}

} // namespace cuda2cl

cudaError_t c2cl_finish_product(const Epilogue *epilogue, cudaStream_t stream) {
    if (epilogue->largest)
        TRY(cudaMemsetAsync(epilogue->largest, 0, sizeof(float), stream));
    return epilogue->sums.view.type == CUDA_R_64F ? cuda2cl::finish_in<double>(*epilogue, stream)
                                                  : cuda2cl::finish_in<float>(*epilogue, stream);
}
