/* Stands in for the CUDA header of this name: complex numbers for C and C++. */
#ifndef CU_COMPLEX_H_
#define CU_COMPLEX_H_

#include <cuda2cl/vector_types.h>

#include <math.h>

/* clang-format off */
#define C2CL_COMPLEX_FUNCTION static inline C2CL_HOST_DEVICE

/* `f` is the suffix of the float versions. Scaling keeps the squares in range. */
#define C2CL_COMPLEX(Complex, T, f)                                                                \
    typedef T##2 Complex;                                                                          \
    C2CL_COMPLEX_FUNCTION C2CL_AGGREGATE Complex make_##Complex(T x, T y) { return make_##T##2(x, y); } \
    C2CL_COMPLEX_FUNCTION T cuCreal##f(Complex a) { return a.x; }                                  \
    C2CL_COMPLEX_FUNCTION T cuCimag##f(Complex a) { return a.y; }                                  \
    C2CL_COMPLEX_FUNCTION T cuCabs##f(Complex a) { return hypot##f(a.x, a.y); }                    \
    C2CL_COMPLEX_FUNCTION Complex cuConj##f(Complex a) { return make_##Complex(a.x, -a.y); }       \
    C2CL_COMPLEX_FUNCTION Complex cuCadd##f(Complex a, Complex b) {                                \
        return make_##Complex(a.x + b.x, a.y + b.y);                                               \
    }                                                                                              \
    C2CL_COMPLEX_FUNCTION Complex cuCsub##f(Complex a, Complex b) {                                \
        return make_##Complex(a.x - b.x, a.y - b.y);                                               \
    }                                                                                              \
    C2CL_COMPLEX_FUNCTION Complex cuCmul##f(Complex a, Complex b) {                                \
        return make_##Complex(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                       \
    }                                                                                              \
    C2CL_COMPLEX_FUNCTION Complex cuCfma##f(Complex a, Complex b, Complex c) {                     \
        return make_##Complex(a.x * b.x + c.x - a.y * b.y, a.x * b.y + c.y + a.y * b.x);           \
    }                                                                                              \
    C2CL_COMPLEX_FUNCTION Complex cuCdiv##f(Complex a, Complex b) {                                \
        T scale = 1 / (fabs##f(b.x) + fabs##f(b.y));                                               \
        Complex inverse = make_##Complex(b.x * scale, -b.y * scale);                               \
        Complex product = cuCmul##f(make_##Complex(a.x * scale, a.y * scale), inverse);            \
        scale = 1 / (inverse.x * inverse.x + inverse.y * inverse.y);                               \
        return make_##Complex(product.x * scale, product.y * scale);                               \
    }
C2CL_COMPLEX(cuFloatComplex, float, f)
C2CL_COMPLEX(cuDoubleComplex, double, )

typedef cuFloatComplex cuComplex;
C2CL_COMPLEX_FUNCTION C2CL_AGGREGATE cuComplex make_cuComplex(float x, float y) { return make_float2(x, y); }
C2CL_COMPLEX_FUNCTION cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a) { return make_double2(a.x, a.y); }
C2CL_COMPLEX_FUNCTION cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a) {
    return make_float2((float)a.x, (float)a.y);
}
/* clang-format on */

#undef C2CL_COMPLEX
#undef C2CL_COMPLEX_FUNCTION

#endif
