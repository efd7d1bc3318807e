// CUDA's vector types, with CUDA's sizes and alignments, for C and C++.
#ifndef CUDA2CL_VECTOR_TYPES_H
#define CUDA2CL_VECTOR_TYPES_H

#ifdef C2CL_FRONTEND
#define C2CL_HOST_DEVICE __attribute__((host, device))
// The translator replaces a call of such a function by an initialiser list of its arguments.
#define C2CL_AGGREGATE __attribute__((annotate("c2cl_aggregate")))
#else
#define C2CL_HOST_DEVICE
#define C2CL_AGGREGATE
#endif

// clang-format off
#define C2CL_VECTOR(name, alignment, fields, parameters, ...)                                      \
    typedef struct __attribute__((aligned(alignment))) name { fields } name;                       \
    static inline C2CL_HOST_DEVICE C2CL_AGGREGATE name make_##name parameters {                    \
        name vector = {__VA_ARGS__};                                                               \
        return vector;                                                                             \
    }

#define C2CL_VECTOR4(name, T, alignment)                                                           \
    C2CL_VECTOR(name, alignment, T x; T y; T z; T w;, (T x, T y, T z, T w), x, y, z, w)

#define C2CL_VECTORS(stem, T, alignment4)                                                          \
    C2CL_VECTOR(stem##1, sizeof(T), T x;, (T x), x)                                                \
    C2CL_VECTOR(stem##2, 2 * sizeof(T), T x; T y;, (T x, T y), x, y)                               \
    C2CL_VECTOR(stem##3, sizeof(T), T x; T y; T z;, (T x, T y, T z), x, y, z)                      \
    C2CL_VECTOR4(stem##4, T, alignment4)

#define C2CL_WIDE_VECTORS(stem, T)                                                                 \
    C2CL_VECTORS(stem, T, 16)                                                                      \
    C2CL_VECTOR4(stem##4_16a, T, 16)                                                               \
    C2CL_VECTOR4(stem##4_32a, T, 32)

C2CL_VECTORS(char, signed char, 4)
C2CL_VECTORS(uchar, unsigned char, 4)
C2CL_VECTORS(short, short, 8)
C2CL_VECTORS(ushort, unsigned short, 8)
C2CL_VECTORS(int, int, 16)
C2CL_VECTORS(uint, unsigned int, 16)
C2CL_VECTORS(float, float, 16)
C2CL_WIDE_VECTORS(long, long)
C2CL_WIDE_VECTORS(ulong, unsigned long)
C2CL_WIDE_VECTORS(longlong, long long)
C2CL_WIDE_VECTORS(ulonglong, unsigned long long)
C2CL_WIDE_VECTORS(double, double)

#undef C2CL_WIDE_VECTORS
#undef C2CL_VECTORS
#undef C2CL_VECTOR4
#undef C2CL_VECTOR

#if defined(__cplusplus) && __cplusplus >= 201103L
#define C2CL_CONSTEXPR constexpr
#else
#define C2CL_CONSTEXPR
#endif

typedef struct dim3 {
    unsigned int x, y, z;
#ifdef __cplusplus
    C2CL_HOST_DEVICE C2CL_CONSTEXPR dim3(unsigned int vx = 1, unsigned int vy = 1,
                                         unsigned int vz = 1) : x(vx), y(vy), z(vz) {}
    C2CL_HOST_DEVICE C2CL_CONSTEXPR dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
#if __cplusplus >= 201103L
    C2CL_HOST_DEVICE constexpr operator uint3() const { return uint3{x, y, z}; }
#else
    C2CL_HOST_DEVICE operator uint3() const { return make_uint3(x, y, z); }
#endif
#endif
} dim3;
// clang-format on

#endif
