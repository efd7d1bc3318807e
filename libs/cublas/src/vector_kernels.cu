// Level 1: changes of vectors, and their reductions. A thread takes several elements at a time, so
// that their loads are under way together.
#include "../../common/src/numbers.cuh"
#include "blas.h"

namespace cuda2cl {

constexpr int EACH = 4;

// The steps and types are plain parameters, which the runtime can turn into constants.
#define VECTOR_PARAMETERS(Void, v) Void *v, Count v##_offset, Count v##_step, int v##_type
#define VECTOR_ARGUMENTS(v) v.base, v.view.offset, v.view.row_step, v.view.type

// The usual case has instances of its own, so that it is fast from the first call.
#define ASSUME_DENSE(v)                                                                            \
    v##_step = IS_DENSE ? 1 : v##_step, v##_type = IS_DENSE ? Traits<T>::type : v##_type

#define BOTH(kernel, kind)                                                                         \
    { kernel<T, kind, false>, kernel<T, kind, true> }

template <class T> static bool is_dense(Matrix v) {
    return !v.base || (v.view.row_step == 1 && v.view.type == Traits<T>::type);
}

template <class T, VectorOperation OPERATION, bool IS_DENSE>
__global__ void change_vectors(Count n, Factor<T> p_factor, const void *p_at, Factor<T> q_factor,
                               const void *q_at, VECTOR_PARAMETERS(void, x),
                               VECTOR_PARAMETERS(void, y)) {
    ASSUME_DENSE(x);
    ASSUME_DENSE(y);
    Count first = Count(blockIdx.x) * (THREADS * EACH) + threadIdx.x;
    T p = p_factor.value(p_at), q = q_factor.value(q_at), u[EACH], v[EACH];
    if (OPERATION == ADD_SCALED && equals(p, 0))
        return;
#pragma unroll
    for (int k = 0; k < EACH; k++) {
        Count i = LESSER(first + k * THREADS, n - 1);
        u[k] = load<T>(x, x_offset + i * x_step, x_type);
        if constexpr (OPERATION != COPY && OPERATION != SCALE)
            v[k] = load<T>(y, y_offset + i * y_step, y_type);
    }
#pragma unroll
    for (int k = 0; k < EACH; k++) {
        Count i = first + k * THREADS, in_x = x_offset + i * x_step, in_y = y_offset + i * y_step;
        if (i >= n)
            break;
        if constexpr (OPERATION == COPY || OPERATION == SWAP)
            store(y, in_y, y_type, u[k]);
        if constexpr (OPERATION == SWAP)
            store(x, in_x, x_type, v[k]);
        if constexpr (OPERATION == SCALE)
            store(x, in_x, x_type, imaginary_part(p) == 0 ? real_part(p) * u[k] : p * u[k]);
        if constexpr (OPERATION == ADD_SCALED)
            store(y, in_y, y_type, plus_product(v[k], p, u[k]));
        if constexpr (OPERATION == ROTATE) {
            store(x, in_x, x_type, real_part(p) * u[k] + q * v[k]);
            store(y, in_y, y_type, real_part(p) * v[k] - conjugate(q) * u[k]);
        }
    }
}

template <class T>
static cudaError_t change_in(VectorOperation operation, Count n, Scalar p, Scalar q, Matrix x,
                             Matrix y, cudaStream_t stream) {
    static const decltype(&change_vectors<T, COPY, false>) kernels[][2] = {
        BOTH(change_vectors, COPY), BOTH(change_vectors, SWAP), BOTH(change_vectors, SCALE),
        BOTH(change_vectors, ADD_SCALED), BOTH(change_vectors, ROTATE)};
    return launch_each(kernels[operation][is_dense<T>(x) && is_dense<T>(y)], PIECES(n, EACH),
                       stream, n, FACTOR(T, p), FACTOR(T, q), VECTOR_ARGUMENTS(x),
                       VECTOR_ARGUMENTS(y));
}

// A flag, and a matrix by columns in which the flag says which elements count.
template <class T> struct ModifiedRotation { T flag, h11, h21, h12, h22; };

template <class T>
__global__ void rotate_modified(Count n, ModifiedRotation<T> given, const ModifiedRotation<T> *at,
                                T *x, View x_view, T *y, View y_view) {
    ModifiedRotation<T> r = at ? *at : given;
    Count i = thread_index();
    if (i >= n || r.flag == -2)
        return;
    T u = x[place(x_view, i, 0)], v = y[place(y_view, i, 0)];
    x[place(x_view, i, 0)] = (r.flag == 0 ? 1 : r.h11) * u + (r.flag > 0 ? 1 : r.h12) * v;
    y[place(y_view, i, 0)] = (r.flag > 0 ? -1 : r.h21) * u + (r.flag == 0 ? 1 : r.h22) * v;
}

template <class T>
static cudaError_t rotate_modified_in(Count n, const void *parameters, bool is_on_device, Matrix x,
                                      Matrix y, cudaStream_t stream) {
    auto rotation = static_cast<const ModifiedRotation<T> *>(parameters);
    return launch_each(rotate_modified<T>, n, stream, n,
                       is_on_device ? ModifiedRotation<T>{} : *rotation,
                       is_on_device ? rotation : nullptr, static_cast<T *>(x.base), x.view,
                       static_cast<T *>(y.base), y.view);
}

// A sum has its parts in `first` and `second`. A norm sums the squares of middling, huge and tiny
// numbers apart, each scaled into range, as Blue proposed. An extreme has its size in `first`.
template <class R> struct Partial {
    R first, second, third;
    Count place; // from 1, or 0 for none
};

template <class R> struct NormScales {
    static constexpr R TINY = sizeof(R) == 4 ? 0x1p-63 : 0x1p-511;
    static constexpr R LARGE = sizeof(R) == 4 ? 0x1p44 : 0x1p486;
    static constexpr R UP = sizeof(R) == 4 ? 0x1p75 : 0x1p537;
    static constexpr R DOWN = sizeof(R) == 4 ? 0x1p-84 : 0x1p-538;
};

template <class R> __device__ inline void add_square(Partial<R> &sums, R x) {
    using S = NormScales<R>;
    bool is_huge = fabs(x) > S::LARGE, is_tiny = fabs(x) < S::TINY;
    x *= is_huge ? S::DOWN : is_tiny ? S::UP : 1;
    sums.first += is_huge || is_tiny ? 0 : x * x;
    sums.second += is_huge ? x * x : 0;
    sums.third += is_tiny ? x * x : 0;
}

template <class R> __device__ inline R norm_of(Partial<R> sums) {
    using S = NormScales<R>;
    if (sums.second > 0)
        return sqrt(sums.second + sums.first * S::DOWN * S::DOWN) / S::DOWN;
    return sums.third > 0 ? hypot(sqrt(sums.first), sqrt(sums.third) / S::UP) : sqrt(sums.first);
}

struct JoinPartials {
    int reduction;

    template <class R> __device__ Partial<R> operator()(Partial<R> a, Partial<R> b) const {
        if (reduction < PLACE_OF_LARGEST)
            return {a.first + b.first, a.second + b.second, a.third + b.third, 0};
        bool is_better = reduction == PLACE_OF_LARGEST ? b.first > a.first : b.first < a.first;
        return b.place && (!a.place || is_better || (b.first == a.first && b.place < a.place)) ? b
                                                                                               : a;
    }
};

template <class T, Reduction REDUCTION, bool IS_DENSE>
__global__ void reduce_vector(Count n, int reduction, int conjugates,
                              VECTOR_PARAMETERS(const void, x), VECTOR_PARAMETERS(const void, y),
                              Partial<Real<T>> *partials) {
    constexpr int AT_ONCE = (IS_DENSE && REDUCTION != DOT ? 64 : 32) / sizeof(T);
    __shared__ Partial<Real<T>> slots[THREADS];
    ASSUME_DENSE(x);
    ASSUME_DENSE(y);
    Partial<Real<T>> own = {};
    JoinPartials join = {REDUCTION < PLACE_OF_LARGEST ? REDUCTION : reduction};
    for (Count first = Count(blockIdx.x) * (THREADS * AT_ONCE) + threadIdx.x; first < n;
         first += Count(gridDim.x) * (THREADS * AT_ONCE)) {
        int left = int(LESSER(n - first, THREADS * AT_ONCE));
        T u[AT_ONCE] = {}, v[AT_ONCE] = {};
#pragma unroll
        for (int k = 0; k < AT_ONCE; k++) {
            Count i = first + k * THREADS;
            if (k * THREADS < left)
                u[k] = load<T>(x, x_offset + i * x_step, x_type);
            if (k * THREADS < left && REDUCTION == DOT)
                v[k] = load<T>(y, y_offset + i * y_step, y_type);
        }
        int best = 0;
#pragma unroll
        for (int k = 0; k < AT_ONCE; k++) {
            if constexpr (REDUCTION == DOT) {
                T sum = plus_product(number<T>(own.first, own.second), conjugate(u[k], conjugates),
                                     v[k]);
                own.first = real_part(sum);
                own.second = imaginary_part(sum);
            } else if constexpr (REDUCTION == SUM_OF_SIZES) {
                own.first += taxicab(u[k]);
            } else if constexpr (REDUCTION == NORM) {
                add_square(own, real_part(u[k]));
                if (Traits<T>::is_complex)
                    add_square(own, imaginary_part(u[k]));
            } else {
                Real<T> size = taxicab(u[k]);
                bool is_better =
                    reduction == PLACE_OF_LARGEST ? size > own.first : size < own.first;
                if (k * THREADS < left && (is_better || (k == 0 && !own.place))) {
                    own.first = size;
                    best = k + 1;
                }
            }
        }
        if (best)
            own.place = first + (best - 1) * THREADS + 1;
    }
    own = join_block(slots, own, join);
    if (threadIdx.x == 0)
        partials[blockIdx.x] = own;
}

template <class T>
__global__ void finish_reduction(int count, int reduction, const Partial<Real<T>> *partials,
                                 void *result, int type) {
    __shared__ Partial<Real<T>> slots[THREADS];
    Partial<Real<T>> own = {};
    JoinPartials join = {reduction};
    for (int i = threadIdx.x; i < count; i += THREADS)
        own = join(own, partials[i]);
    own = join_block(slots, own, join);
    if (threadIdx.x > 0)
        return;
    if (reduction == DOT)
        store(result, 0, type, number<T>(own.first, own.second));
    else if (reduction < PLACE_OF_LARGEST)
        store(result, 0, type, reduction == NORM ? norm_of(own) : own.first);
    else if (type == CUDA_R_64I)
        *static_cast<Count *>(result) = own.place;
    else
        *static_cast<int *>(result) = own.place;
}

template <class T>
static cudaError_t reduce_in(Reduction reduction, Count n, Matrix x, Matrix y, void *result,
                             cudaDataType result_type, cudaStream_t stream) {
    static const decltype(&reduce_vector<T, DOT, false>) kernels[][2] = {
        BOTH(reduce_vector, DOT), BOTH(reduce_vector, SUM_OF_SIZES), BOTH(reduce_vector, NORM),
        BOTH(reduce_vector, PLACE_OF_LARGEST), BOTH(reduce_vector, PLACE_OF_LARGEST)};
    C2clDeviceFacts device;
    TRY(c2clGetDeviceFacts(&device));
    Count blocks = LESSER(PIECES(n, Count(THREADS * 32 / sizeof(T))), 8 * device.processors);
    SCRATCH(scratch, stream);
    Partial<Real<T>> *partials;
    TRY(c2cl_take(&scratch, 8 * device.processors * sizeof *partials, &partials));
    TRY(launch_blocks(kernels[reduction][is_dense<T>(x) && is_dense<T>(y)], blocks, THREADS, stream,
                      n, reduction, x.view.conjugates, VECTOR_ARGUMENTS(x), VECTOR_ARGUMENTS(y),
                      partials));
    return launch_blocks(finish_reduction<T>, 1, THREADS, stream, int(blocks), reduction, partials,
                         result, result_type);
}

} // namespace cuda2cl

cudaError_t c2cl_change_vectors(VectorOperation operation, Count n, Scalar p, Scalar q, Matrix x,
                                Matrix y, cudaStream_t stream) {
    return IN_TYPE(x.view.type, cuda2cl::change_in, operation, n, p, q, x, y, stream);
}

cudaError_t c2cl_rotate_modified(Count n, const void *parameters, bool is_on_device, Matrix x,
                                 Matrix y, cudaStream_t stream) {
    return x.view.type == CUDA_R_32F
               ? cuda2cl::rotate_modified_in<float>(n, parameters, is_on_device, x, y, stream)
               : cuda2cl::rotate_modified_in<double>(n, parameters, is_on_device, x, y, stream);
}

cudaError_t c2cl_reduce(Reduction reduction, Count n, Matrix x, Matrix y, void *result,
                        cudaDataType result_type, cudaStream_t stream) {
    return IN_TYPE(x.view.type, cuda2cl::reduce_in, reduction, n, x, y, result, result_type,
                   stream);
}
