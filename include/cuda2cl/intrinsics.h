// The intrinsics that take any type or a vector, and so are built on the rows of rules/.
#ifndef CUDA2CL_INTRINSICS_H
#define CUDA2CL_INTRINSICS_H

namespace c2cl {
template <int Alignment> struct Word { typedef unsigned long long type; };
template <> struct Word<4> { typedef unsigned type; };
template <> struct Word<2> { typedef unsigned short type; };
template <> struct Word<1> { typedef unsigned char type; };
template <class T> struct Exactly { typedef T type; };

// Programs use the accesses that pass by the first cache to talk between blocks.
template <class T> __device__ void copy_uncached(T *to, const T *from) {
    typedef typename Word<alignof(T)>::type Part;
    for (unsigned i = 0; i < sizeof(T) / sizeof(Part); i++)
        ((volatile Part *)to)[i] = ((const volatile Part *)from)[i];
}

__device__ inline unsigned pack(char4 v) {
    return (v.x & 255) | (v.y & 255) << 8 | (v.z & 255) << 16 | unsigned(v.w) << 24;
}
__device__ inline unsigned pack(uchar4 v) {
    return v.x | v.y << 8 | v.z << 16 | unsigned(v.w) << 24;
}
__device__ inline unsigned pack(short2 v) { return (v.x & 0xFFFF) | unsigned(v.y) << 16; }
__device__ inline unsigned pack(ushort2 v) { return v.x | unsigned(v.y) << 16; }
} // namespace c2cl

// NVIDIA's CCCL names these. They have no definition, so a kernel that reaches one is refused.
template <int...> __device__ void *__cvta_global_to_generic(size_t);
template <int...> __device__ void *__cvta_shared_to_generic(size_t);

// clang-format off
template <class T> __device__ T __ldg(const T *p) { return *p; }
template <class T> __device__ T __ldca(const T *p) { return *p; }
template <class T> __device__ T __ldcs(const T *p) { return *p; }
template <class T> __device__ T __ldlu(const T *p) { return *p; }
template <class T> __device__ T __ldcg(const T *p) { T value; c2cl::copy_uncached(&value, p); return value; }
template <class T> __device__ T __ldcv(const T *p) { return __ldcg(p); }
template <class T> __device__ void __stwb(T *p, typename c2cl::Exactly<T>::type value) { *p = value; }
template <class T> __device__ void __stcs(T *p, typename c2cl::Exactly<T>::type value) { *p = value; }
template <class T> __device__ void __stcg(T *p, typename c2cl::Exactly<T>::type value) { c2cl::copy_uncached(p, &value); }
template <class T> __device__ void __stwt(T *p, typename c2cl::Exactly<T>::type value) { __stcg(p, value); }

#define C2CL_DOT_PRODUCT(name, T, A, B)                                                            \
    template <int...> __device__ T name(A a, B b, T sum) {                                         \
        return name(T(c2cl::pack(a)), T(c2cl::pack(b)), sum);                                      \
    }
C2CL_DOT_PRODUCT(__dp4a, int, char4, char4)
C2CL_DOT_PRODUCT(__dp4a, unsigned, uchar4, uchar4)
C2CL_DOT_PRODUCT(__dp2a_lo, int, short2, char4)
C2CL_DOT_PRODUCT(__dp2a_lo, unsigned, ushort2, uchar4)
C2CL_DOT_PRODUCT(__dp2a_hi, int, short2, char4)
C2CL_DOT_PRODUCT(__dp2a_hi, unsigned, ushort2, uchar4)
#undef C2CL_DOT_PRODUCT

// The lesser or the greater operand, and whether that is the first.
#define C2CL_WITH_PREDICATE(name, order, T, Half)                                                  \
    __host__ __device__ inline T name##32(T a, T b, bool *is_first) {                              \
        *is_first = a order b;                                                                     \
        return *is_first ? a : b;                                                                  \
    }                                                                                              \
    __host__ __device__ inline unsigned name##16x2(unsigned a, unsigned b, bool *high, bool *low) { \
        *high = Half(a >> 16) order Half(b >> 16);                                                 \
        *low = Half(a) order Half(b);                                                              \
        return ((*high ? a : b) & 0xFFFF0000) | ((*low ? a : b) & 0xFFFF);                         \
    }
C2CL_WITH_PREDICATE(__vibmin_s, <=, int, short)
C2CL_WITH_PREDICATE(__vibmax_s, >=, int, short)
C2CL_WITH_PREDICATE(__vibmin_u, <=, unsigned, c2cl::Word<2>::type)
C2CL_WITH_PREDICATE(__vibmax_u, >=, unsigned, c2cl::Word<2>::type)
#undef C2CL_WITH_PREDICATE
// clang-format on

#endif
