// Warp matrix functions, in ordinary arithmetic and shuffles. A matrix is cut into bands of eight
// rows (or columns, for matrix_b), and four neighbouring lanes share each row. An accumulator has
// the layout of NVIDIA's, which some programs rely on.
#ifndef CUDA2CL_MMA_H
#define CUDA2CL_MMA_H

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <type_traits>

namespace nvcuda {
namespace wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

namespace details {

const unsigned beyond_tf32 = 0x1fff; // the bits of a float that it lacks

// How an element is stored, and the type in which it is multiplied.
template <class T> struct Element {
    typedef T Stored;
    typedef typename std::conditional<
        std::is_integral<T>::value, int,
        typename std::conditional<std::is_same<T, double>::value, double, float>::type>::type Wide;
    static __device__ Wide widen(T value) { return Wide(value); }
};
template <> struct Element<precision::tf32> {
    typedef float Stored;
    typedef float Wide;
    static __device__ float widen(float value) {
        return __uint_as_float(__float_as_uint(value) & ~beyond_tf32);
    }
};

// Where a lane's element `i` is. `line` is a row, or a column of matrix_b.
template <int Lines, int K> struct OperandShape {
    static const int count = Lines * K / 32;
    static __device__ unsigned line(int i) { return i / (K / 4) * 8 + __c2cl_lane() / 4; }
    static __device__ unsigned place(int i) { return __c2cl_lane() % 4 * (K / 4) + i % (K / 4); }
};
template <class Use, int M, int N, int K> struct Shape;
template <int M, int N, int K> struct Shape<matrix_a, M, N, K> : OperandShape<M, K> {};
template <int M, int N, int K> struct Shape<matrix_b, M, N, K> : OperandShape<N, K> {};
template <int M, int N, int K> struct Shape<accumulator, M, N, K> {
    static const int count = M * N / 32;
    static __device__ int row_band(int i) { return i / 2 % (M / 8); }
    static __device__ int column_band(int i) { return i / 2 / (M / 8); }
    static __device__ unsigned line(int i) { return row_band(i) * 8 + __c2cl_lane() / 4; }
    static __device__ unsigned place(int i) {
        return column_band(i) * 8 + __c2cl_lane() % 4 * 2 + i % 2;
    }
};

template <class Where> __device__ size_t offset(int i, unsigned stride, bool lines_are_contiguous) {
    return lines_are_contiguous ? size_t(Where::line(i)) * stride + Where::place(i)
                                : size_t(Where::place(i)) * stride + Where::line(i);
}

template <class Fragment, class T>
__device__ void load(Fragment &fragment, const T *from, unsigned stride,
                     bool lines_are_contiguous) {
    __syncwarp();
#pragma unroll
    for (int i = 0; i < Fragment::num_elements; i++)
        fragment.x[i] = from[offset<typename Fragment::Where>(i, stride, lines_are_contiguous)];
    __syncwarp();
}

template <class Wide> __device__ Wide add(Wide start, Wide products) { return start + products; }
__device__ inline int add(int start, int products, bool saturates = false) {
    long long sum = (long long)start + products;
    return !saturates ? int(sum) : sum > INT_MAX ? INT_MAX : sum < INT_MIN ? INT_MIN : int(sum);
}

} // namespace details

template <class Use, int M, int N, int K, class T, class Layout = void> struct fragment {
    typedef details::Shape<Use, M, N, K> Where;
    typedef T element_type;
    typedef typename details::Element<T>::Stored storage_element_type;
    enum { num_elements = Where::count, num_storage_elements = Where::count };
    storage_element_type x[Where::count];
};

template <class Fragment>
__device__ void fill_fragment(Fragment &fragment,
                              const typename Fragment::storage_element_type &value) {
#pragma unroll
    for (int i = 0; i < Fragment::num_elements; i++)
        fragment.x[i] = value;
}

template <class Use, int M, int N, int K, class T, class Layout>
__device__ void load_matrix_sync(fragment<Use, M, N, K, T, Layout> &operand,
                                 const typename details::Element<T>::Stored *from,
                                 unsigned stride) {
    static_assert(!std::is_same<Use, accumulator>::value, "an accumulator needs a layout");
    details::load(operand, from, stride,
                  std::is_same<Use, matrix_a>::value == std::is_same<Layout, row_major>::value);
}

template <int M, int N, int K, class T>
__device__ void load_matrix_sync(fragment<accumulator, M, N, K, T> &sums, const T *from,
                                 unsigned stride, layout_t layout) {
    details::load(sums, from, stride, layout == mem_row_major);
}

template <int M, int N, int K, class T>
__device__ void store_matrix_sync(T *to, const fragment<accumulator, M, N, K, T> &sums,
                                  unsigned stride, layout_t layout) {
    typedef details::Shape<accumulator, M, N, K> Where;
    __syncwarp();
#pragma unroll
    for (int i = 0; i < Where::count; i++)
        to[details::offset<Where>(i, stride, layout == mem_row_major)] = sums.x[i];
    __syncwarp();
}

template <int M, int N, int K, class D, class T, class LayoutA, class LayoutB, class C,
          class... Flag>
__device__ void mma_sync(fragment<accumulator, M, N, K, D> &d,
                         const fragment<matrix_a, M, N, K, T, LayoutA> &a,
                         const fragment<matrix_b, M, N, K, T, LayoutB> &b,
                         const fragment<accumulator, M, N, K, C> &c, Flag... saturates) {
    static_assert(!sizeof...(Flag) || std::is_same<D, int>::value, "only integers saturate");
    typedef details::Shape<accumulator, M, N, K> Where;
    typedef details::Element<T> Element;
    const unsigned all = 0xffffffff, lane = __c2cl_lane();
    typename Element::Wide products[Where::count] = {}, rows[M / 8], columns[N / 4];
#pragma unroll
    for (int k = 0; k < K / 4; k++) {
        // Unrolled, a kernel with dozens of products takes ten times as long to build.
#pragma unroll 1
        for (int holder = 0; holder < 4; holder++) {
#pragma unroll
            for (int i = 0; i < M / 8; i++)
                rows[i] = __shfl_sync(all, Element::widen(a.x[i * K / 4 + k]), holder, 4);
#pragma unroll
            for (int i = 0; i < N / 4; i++)
                columns[i] = __shfl_sync(all, Element::widen(b.x[i / 2 * K / 4 + k]),
                                         (lane % 4 * 2 + i % 2) * 4 + holder);
            // Told to unroll this, PoCL 7.1 loses the values of `rows` at the barriers above.
            for (int i = 0; i < Where::count; i++)
                products[i] +=
                    rows[Where::row_band(i)] * columns[Where::column_band(i) * 2 + i % 2];
        }
    }
#pragma unroll
    for (int i = 0; i < Where::count; i++)
        d.x[i] = D(details::add(typename Element::Wide(c.x[i]), products[i], saturates...));
}

// To the nearest, and away from zero at a tie.
__device__ inline float __float_to_tf32(float value) {
    unsigned bits = __float_as_uint(value) + (details::beyond_tf32 + 1) / 2;
    return value != value ? value : __uint_as_float(bits & ~details::beyond_tf32);
}

} // namespace wmma
} // namespace nvcuda

#endif
