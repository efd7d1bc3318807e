// Numbers in the kernels of the libraries. A kernel computes in one type T, and converts what it
// loads and stores by a cudaDataType that it is given, so that it serves all mixed precisions.
#pragma once

#include "common.h"

#include <cuda2cl/library.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <type_traits>

#define BOTH_SIDES __host__ __device__ inline

// Calls function<T>(...) with the T that a type is computed in.
#define IN_TYPE(type, function, ...)                                                               \
    (c2cl_wide_type(cudaDataType(type)) == CUDA_R_32F   ? function<float>(__VA_ARGS__)             \
     : c2cl_wide_type(cudaDataType(type)) == CUDA_R_64F ? function<double>(__VA_ARGS__)            \
     : c2cl_wide_type(cudaDataType(type)) == CUDA_C_32F                                            \
         ? function<cuda2cl::Complex<float>>(__VA_ARGS__)                                          \
         : function<cuda2cl::Complex<double>>(__VA_ARGS__))

namespace cuda2cl {

constexpr int THREADS = 256; // of most blocks; every GPU has that many

template <class R> struct alignas(2 * sizeof(R)) Complex { R x, y; };

template <class T> struct Traits {
    using Real = T;
    static constexpr bool is_complex = false;
    static constexpr cudaDataType type = std::is_integral<T>::value ? CUDA_R_32I
                                         : sizeof(T) == 4           ? CUDA_R_32F
                                                                    : CUDA_R_64F;
};
template <class R> struct Traits<Complex<R>> {
    using Real = R;
    static constexpr bool is_complex = true;
    static constexpr cudaDataType type = sizeof(R) == 4 ? CUDA_C_32F : CUDA_C_64F;
};
template <class T> using Real = typename Traits<T>::Real;

template <class T> BOTH_SIDES T number(Real<T> real, Real<T> imaginary = 0) {
    if constexpr (Traits<T>::is_complex)
        return {real, imaginary};
    else
        return (void)imaginary, real;
}

template <class T> BOTH_SIDES T real_part(T a) { return a; }
template <class T> BOTH_SIDES T imaginary_part(T) { return 0; }
template <class T> BOTH_SIDES T conjugate(T a, bool = true) { return a; }
template <class T> BOTH_SIDES T magnitude(T a) { return fabs(a); }
template <class T> BOTH_SIDES T plus_product(T sum, T a, T b) { return sum + a * b; }

template <class R> BOTH_SIDES R real_part(Complex<R> a) { return a.x; }
template <class R> BOTH_SIDES R imaginary_part(Complex<R> a) { return a.y; }
template <class R> BOTH_SIDES Complex<R> conjugate(Complex<R> a, bool does = true) {
    return {a.x, does ? -a.y : a.y};
}
template <class R> BOTH_SIDES R magnitude(Complex<R> a) { return hypot(a.x, a.y); }
template <class R> BOTH_SIDES Complex<R> plus_product(Complex<R> sum, Complex<R> a, Complex<R> b) {
    return {sum.x + a.x * b.x - a.y * b.y, sum.y + a.x * b.y + a.y * b.x};
}
template <class R> BOTH_SIDES Complex<R> operator-(Complex<R> a) { return {-a.x, -a.y}; }
template <class R> BOTH_SIDES Complex<R> operator+(Complex<R> a, Complex<R> b) {
    return {a.x + b.x, a.y + b.y};
}
template <class R> BOTH_SIDES Complex<R> operator-(Complex<R> a, Complex<R> b) {
    return {a.x - b.x, a.y - b.y};
}
template <class R> BOTH_SIDES Complex<R> operator*(Complex<R> a, Complex<R> b) {
    return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}
template <class R> BOTH_SIDES Complex<R> operator*(R a, Complex<R> b) { return {a * b.x, a * b.y}; }
// Scaling keeps the squares in range.
template <class R> BOTH_SIDES Complex<R> operator/(Complex<R> a, Complex<R> b) {
    R scale = 1 / (fabs(b.x) + fabs(b.y));
    Complex<R> unit = scale * b;
    return (1 / (unit.x * unit.x + unit.y * unit.y)) * ((scale * a) * conjugate(unit));
}

template <class T> BOTH_SIDES bool equals(T a, Real<T> value) {
    return real_part(a) == value && imaginary_part(a) == 0;
}
// The size by which BLAS compares complex numbers.
template <class T> BOTH_SIDES Real<T> taxicab(T a) {
    return fabs(real_part(a)) + fabs(imaginary_part(a));
}

// The type of the parts of a complex number with less than double precision; any other type stays.
__device__ inline int narrow_part_type(int type) {
    return type == CUDA_C_32F    ? CUDA_R_32F
           : type == CUDA_C_16F  ? CUDA_R_16F
           : type == CUDA_C_16BF ? CUDA_R_16BF
           : type == CUDA_C_8I   ? CUDA_R_8I
                                 : type;
}

__device__ inline float load_narrow(const void *base, Count i, int type) {
    if (type == CUDA_R_16F)
        return static_cast<const __half *>(base)[i];
    if (type == CUDA_R_16BF)
        return static_cast<const __nv_bfloat16 *>(base)[i];
    if (type == CUDA_R_8I)
        return static_cast<const int8_t *>(base)[i];
    if (type == CUDA_R_32I)
        return static_cast<const int *>(base)[i];
    return type == CUDA_R_8F_E4M3 ? float(static_cast<const __nv_fp8_e4m3 *>(base)[i])
                                  : float(static_cast<const __nv_fp8_e5m2 *>(base)[i]);
}

__device__ inline void store_narrow(void *base, Count i, int type, float value) {
    if (type == CUDA_R_16F)
        static_cast<__half *>(base)[i] = value;
    else if (type == CUDA_R_16BF)
        static_cast<__nv_bfloat16 *>(base)[i] = value;
    else if (type == CUDA_R_8I)
        static_cast<int8_t *>(base)[i] = min(max(__float2int_rn(value), -128), 127);
    else if (type == CUDA_R_32I)
        static_cast<int *>(base)[i] = __float2int_rn(value);
    else if (type == CUDA_R_8F_E4M3)
        static_cast<__nv_fp8_e4m3 *>(base)[i] = __nv_fp8_e4m3(value);
    else
        static_cast<__nv_fp8_e5m2 *>(base)[i] = __nv_fp8_e5m2(value);
}

// Doubles do not mix with narrower types, so that the kernels for those need no doubles.
template <class T> __device__ inline T load(const void *base, Count i, int type) {
    if (type == Traits<T>::type || std::is_same<T, double>::value)
        return static_cast<const T *>(base)[i];
    if constexpr (std::is_integral<T>::value) {
        return static_cast<const int8_t *>(base)[i];
    } else if constexpr (Traits<T>::is_complex) {
        int part = narrow_part_type(type);
        if (part == type)
            return {load<Real<T>>(base, i, type), 0};
        return {load<Real<T>>(base, 2 * i, part), load<Real<T>>(base, 2 * i + 1, part)};
    } else if constexpr (sizeof(T) == 4) {
        return load_narrow(base, i, type);
    }
    return T{};
}

template <class T> __device__ inline void store(void *base, Count i, int type, T value) {
    if (type == Traits<T>::type || sizeof(Real<T>) == 8 || std::is_integral<T>::value) {
        static_cast<T *>(base)[i] = value;
    } else if constexpr (std::is_same<T, float>::value) {
        store_narrow(base, i, type, value);
    } else if constexpr (std::is_same<T, Complex<float>>::value) {
        store_narrow(base, 2 * i, narrow_part_type(type), value.x);
        store_narrow(base, 2 * i + 1, narrow_part_type(type), value.y);
    }
}

// A kernel takes a Scalar as this and its pointer.
template <class T> struct Factor {
    Real<T> real, imaginary;
    int type, conjugates;

    __device__ T value(const void *on_device) const {
        return conjugate(on_device ? load<T>(on_device, 0, type) : number<T>(real, imaginary),
                         conjugates);
    }
};
template <class T> Factor<T> factor(const Scalar &scalar) {
    return {Real<T>(scalar.real), Real<T>(scalar.imaginary), scalar.type, scalar.conjugates};
}
#define FACTOR(T, scalar) cuda2cl::factor<T>(scalar), (scalar).on_device

// Kernels that may read lists of pointers are instances of their own, since not every device can
// run them.
template <bool LISTS, class Void>
__device__ inline Void *base_of(Void *base, const View &view, Count batch) {
    if constexpr (LISTS)
        if (view.is_listed)
            return static_cast<Void *const *>(base)[batch];
    return base;
}

__device__ inline Count place(const View &view, Count row, Count column, Count batch = 0) {
    return view.offset + row * view.row_step + column * view.column_step + batch * view.batch_step;
}

template <class T>
__device__ inline T element(const void *base, const View &view, Count row, Count column,
                            Count batch = 0) {
    return conjugate(load<T>(base, place(view, row, column, batch), view.type), view.conjugates);
}

__device__ inline bool is_inside(int triangle, Count row, Count column) {
    return triangle == WHOLE || (triangle == LOWER ? row >= column : row <= column);
}

__device__ inline Count thread_index() { return Count(blockIdx.x) * blockDim.x + threadIdx.x; }

// Every thread of the block calls it, and gets all their values joined. The block's size is a power
// of two, and `slots` has room for it.
template <class T, class Join> __device__ inline T join_block(T *slots, T own, Join join) {
    __syncthreads();
    slots[threadIdx.x] = own;
    unsigned half = blockDim.x / 2;
    do {
        __syncthreads();
        if (threadIdx.x < half)
            slots[threadIdx.x] = join(slots[threadIdx.x], slots[threadIdx.x + half]);
    } while (half /= 2);
    __syncthreads();
    return slots[0];
}

struct Add {
    template <class T> __device__ T operator()(T a, T b) const { return a + b; }
};

template <class Kernel, class... Arguments>
static cudaError_t launch_blocks(Kernel kernel, Count blocks, int threads, cudaStream_t stream,
                                 Arguments... arguments) {
    SUPPORT(blocks <= INT_MAX);
    return blocks > 0
               ? c2cl::launch_kernel(kernel, unsigned(blocks), threads, 0, stream, arguments...)
               : cudaSuccess;
}

// With at least `count` threads.
template <class Kernel, class... Arguments>
static cudaError_t launch_each(Kernel kernel, Count count, cudaStream_t stream,
                               Arguments... arguments) {
    return launch_blocks(kernel, PIECES(count, THREADS), THREADS, stream, arguments...);
}

} // namespace cuda2cl
