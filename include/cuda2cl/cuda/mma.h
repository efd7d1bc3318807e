// Warp matrix functions, on mma.sync and its portable form. A matrix is cut into bands of eight
// rows (or columns, for matrix_b), and four neighbouring lanes share each row. Of each 16 bytes of
// a row, a lane holds a word, as ldmatrix deals them out. An accumulator has the layout of
// NVIDIA's, which some programs rely on.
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

// Elements of less than a byte are not translated, but libraries such as CUTLASS name them.
namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
} // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
} // namespace experimental

template <class... Operands> __device__ void bmma_sync(const Operands &...) {
    __c2cl_multiply_bits();
}

namespace details {

const unsigned beyond_tf32 = 0x1fff; // the bits of a float that it lacks

template <class T> struct Element { typedef T Stored; };
template <> struct Element<precision::tf32> { typedef float Stored; };

// Where a lane's element `i` is. `line` is a row, or a column of matrix_b.
template <int Lines, int K, int Size> struct OperandShape {
    static const int count = Lines * K / 32, in_word = Size < 4 ? 4 / Size : 1;
    static __device__ unsigned line(int i) { return i / (K / 4) * 8 + __c2cl_lane() / 4; }
    static __device__ unsigned place(int i) {
        return (i % (K / 4) / in_word * 4 + __c2cl_lane() % 4) * in_word + i % in_word;
    }
};
template <class Use, int M, int N, int K, int Size> struct Shape;
template <int M, int N, int K, int Size>
struct Shape<matrix_a, M, N, K, Size> : OperandShape<M, K, Size> {};
template <int M, int N, int K, int Size>
struct Shape<matrix_b, M, N, K, Size> : OperandShape<N, K, Size> {};
template <int M, int N, int K, int Size> struct Shape<accumulator, M, N, K, Size> {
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

// N neighbours in a line. CUDA demands the alignment of matrices that this needs.
template <class T, int N> struct alignas(N * sizeof(T)) Run { T x[N]; };

template <int N, class Fragment, class T>
__device__ void load(Fragment &fragment, const T *from, unsigned stride,
                     bool lines_are_contiguous) {
    typedef typename Fragment::Where Where;
    __syncwarp();
#pragma unroll
    for (int i = 0; i < Where::count; i += N) {
        Run<T, N> run;
        if (lines_are_contiguous)
            run = *reinterpret_cast<const Run<T, N> *>(from + offset<Where>(i, stride, true));
#pragma unroll
        for (int k = 0; k < N; k++)
            fragment.x[i + k] =
                lines_are_contiguous ? run.x[k] : from[offset<Where>(i + k, stride, false)];
    }
    __syncwarp();
}

__device__ inline void set_bits(__half &x, unsigned bits) { x = __ushort_as_half(bits); }
__device__ inline void set_bits(__nv_bfloat16 &x, unsigned bits) { x = __ushort_as_bfloat16(bits); }
__device__ inline void set_bits(float &x, unsigned bits) { x = __uint_as_float(bits); }
template <class Byte> __device__ void set_bits(Byte &x, unsigned bits) { x = Byte(bits); }

// Two words at a time, which are those that mma.sync wants in neighbouring registers: for A one of
// each of two bands, and for B both of one band.
template <bool IsA, int K, class Fragment, class T>
__device__ void load_words(Fragment &operand, const T *from, unsigned stride, bool turns) {
    const int in_word = Fragment::Where::in_word, words = Fragment::num_elements / in_word;
    const int chunks = K / 4 > in_word ? 2 : 1, apart = IsA && words > chunks ? chunks : 1;
    unsigned next_band = turns ? 8 : 8 * stride, next_chunk = turns ? 8 * stride : 4 * in_word;
    unsigned to_second = words == 1 ? 0 : apart == chunks ? next_band : next_chunk;
    __c2cl_sync_lanes_elsewhere();
#pragma unroll
    for (int i = 0; i < (words + 1) / 2; i++) {
        int first = i / apart * 2 * apart + i % apart;
        unsigned long pair = __c2cl_load_tiles(from + first / chunks * size_t(next_band) +
                                                   first % chunks * size_t(next_chunk),
                                               stride * sizeof(T), to_second * sizeof(T), turns);
#pragma unroll
        for (int k = 0; k < (words > 1 ? 2 : 1) * in_word; k++)
            set_bits(operand.x[(first + k / in_word * apart) * in_word + k % in_word],
                     unsigned(pair >> k / in_word * 32) >> k % in_word * 8 * sizeof(T));
    }
    __c2cl_sync_lanes_elsewhere();
}

__device__ inline unsigned word(const __half *x) {
    return __half_as_ushort(x[0]) | unsigned(__half_as_ushort(x[1])) << 16;
}
__device__ inline unsigned word(const __nv_bfloat16 *x) {
    return __bfloat16_as_ushort(x[0]) | unsigned(__bfloat16_as_ushort(x[1])) << 16;
}
__device__ inline unsigned word(const float *x) { return __float_as_uint(*x); }
template <class Byte> __device__ unsigned word(const Byte *x) {
    return (x[0] & 255u) | (x[1] & 255u) << 8 | (x[2] & 255u) << 16 | (x[3] & 255u) << 24;
}

// Each adds the products of two bands of A, `upper` and `lower`, and one band of B.
#define C2CL_REAL_PRODUCT(T, words, shape_and_types)                                               \
    __device__ inline void multiply(float(&d)[4], const T *upper, const T *lower, const T *b,      \
                                    bool) {                                                        \
        asm volatile("mma.sync.aligned." shape_and_types " {%0, %1, %2, %3}, {%4, %5, %6, %7}, "   \
                     "{%8, %9}, {%0, %1, %2, %3};"                                                 \
                     : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])                              \
                     : "r"(word(upper)), "r"(word(lower)), "r"(word(upper + words)),               \
                       "r"(word(lower + words)), "r"(word(b)), "r"(word(b + words)));              \
    }
C2CL_REAL_PRODUCT(__half, 2, "m16n8k16.row.col.f32.f16.f16.f32")
C2CL_REAL_PRODUCT(__nv_bfloat16, 2, "m16n8k16.row.col.f32.bf16.bf16.f32")
C2CL_REAL_PRODUCT(float, 1, "m16n8k8.row.col.f32.tf32.tf32.f32")
#undef C2CL_REAL_PRODUCT

__device__ inline void multiply(__half (&d)[4], const __half *upper, const __half *lower,
                                const __half *b, bool) {
    unsigned pairs[2] = {word(d), word(d + 2)};
    asm volatile("mma.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16 {%0, %1}, {%2, %3, %4, %5}, "
                 "{%6, %7}, {%0, %1};"
                 : "+r"(pairs[0]), "+r"(pairs[1])
                 : "r"(word(upper)), "r"(word(lower)), "r"(word(upper + 2)), "r"(word(lower + 2)),
                   "r"(word(b)), "r"(word(b + 2)));
#pragma unroll
    for (int i = 0; i < 4; i++)
        d[i] = __ushort_as_half(pairs[i / 2] >> i % 2 * 16);
}

#define C2CL_INTEGER_PRODUCT(T, types)                                                             \
    __device__ inline void multiply(int(&d)[4], const T *upper, const T *lower, const T *b,        \
                                    bool saturates) {                                              \
        int start[4] = {d[0], d[1], d[2], d[3]};                                                   \
        if (saturates)                                                                             \
            d[0] = d[1] = d[2] = d[3] = 0;                                                         \
        asm volatile("mma.sync.aligned.m16n8k16.row.col." types " {%0, %1, %2, %3}, {%4, %5}, "    \
                     "{%6}, {%0, %1, %2, %3};"                                                     \
                     : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3])                              \
                     : "r"(word(upper)), "r"(word(lower)), "r"(word(b)));                          \
        for (int i = 0; saturates && i < 4; i++)                                                   \
            asm("add.sat.s32 %0, %0, %1;" : "+r"(d[i]) : "r"(start[i]));                           \
    }
C2CL_INTEGER_PRODUCT(signed char, "s32.s8.s8.s32")
C2CL_INTEGER_PRODUCT(unsigned char, "s32.u8.u8.s32")
#undef C2CL_INTEGER_PRODUCT

__device__ inline void multiply(double (&d)[4], const double *upper, const double *,
                                const double *b, bool) {
    asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
                 : "+d"(d[0]), "+d"(d[1])
                 : "d"(*upper), "d"(*b));
}

} // namespace details

template <class Use, int M, int N, int K, class T, class Layout = void> struct fragment {
    typedef T element_type;
    typedef typename details::Element<T>::Stored storage_element_type;
    typedef details::Shape<Use, M, N, K, sizeof(storage_element_type)> Where;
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
    const bool turns = std::is_same<Use, matrix_a>::value != std::is_same<Layout, row_major>::value;
    if (sizeof *from == 2 || (sizeof *from < 8 && !turns))
        details::load_words<std::is_same<Use, matrix_a>::value, K>(operand, from, stride, turns);
    else
        details::load<1>(operand, from, stride, !turns);
}

template <int M, int N, int K, class T>
__device__ void load_matrix_sync(fragment<accumulator, M, N, K, T> &sums, const T *from,
                                 unsigned stride, layout_t layout) {
    details::load<2>(sums, from, stride, layout == mem_row_major);
}

template <int M, int N, int K, class T>
__device__ void store_matrix_sync(T *to, const fragment<accumulator, M, N, K, T> &sums,
                                  unsigned stride, layout_t layout) {
    typedef details::Shape<accumulator, M, N, K, sizeof(T)> Where;
    __syncwarp();
#pragma unroll
    for (int i = 0; i < Where::count; i += 2) {
        T *first = to + details::offset<Where>(i, stride, layout == mem_row_major);
        if (layout == mem_row_major) {
            *reinterpret_cast<details::Run<T, 2> *>(first) = {{sums.x[i], sums.x[i + 1]}};
        } else {
            first[0] = sums.x[i];
            first[stride] = sums.x[i + 1];
        }
    }
    __syncwarp();
}

template <int M, int N, int K, class D, class T, class LayoutA, class LayoutB, class C,
          class... Flag>
__device__ void mma_sync(fragment<accumulator, M, N, K, D> &d,
                         const fragment<matrix_a, M, N, K, T, LayoutA> &a,
                         const fragment<matrix_b, M, N, K, T, LayoutB> &b,
                         const fragment<accumulator, M, N, K, C> &c, Flag... flag) {
    static_assert(!sizeof...(Flag) || std::is_same<D, int>::value, "only integers saturate");
    const bool saturates[] = {bool(flag)..., false};
    typedef typename std::conditional<std::is_same<C, D>::value, D, float>::type Sum;
    const int bands = M == 8 ? 1 : 2; // of one instruction; a lone band is given to it twice
    __c2cl_use_tensor_cores();
#pragma unroll
    for (int first = 0; first < M * N / 32; first += 2 * bands) {
        Sum sums[4];
#pragma unroll
        for (int i = 0; i < 4; i++)
            sums[i] = Sum(c.x[first + i % (2 * bands)]);
        int row = first / 2 % (M / 8), column = first / 2 / (M / 8);
        details::multiply(sums, a.x + row * (K / 4), a.x + (row + bands - 1) * (K / 4),
                          b.x + column * (K / 4), saturates[0]);
#pragma unroll
        for (int i = 0; i < 2 * bands; i++)
            d.x[first + i] = D(sums[i]);
    }
}

// To the nearest, and away from zero at a tie.
__device__ inline float __float_to_tf32(float value) {
    unsigned bits = __float_as_uint(value) + (details::beyond_tf32 + 1) / 2;
    return value != value ? value : __uint_as_float(bits & ~details::beyond_tf32);
}

} // namespace wmma
} // namespace nvcuda

#endif
