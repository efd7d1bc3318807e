/* A library's function comes in a family, with a member for each type of number. These macros call
   X(name, suffix, type, parameters, ...) for each member, to declare it or to define it. P(T, R, I)
   gives the parameters from the type of the numbers, that of their parts, and that of sizes. */
#ifndef CUDA2CL_FAMILIES_H
#define CUDA2CL_FAMILIES_H

#include <cuComplex.h>
#include <stdint.h>

/* clang-format off */
#define C2CL_NARROW(X, name, type, P, T, R, ...) X(name, , type, P(T, R, int), __VA_ARGS__)
#define C2CL_BOTH_WIDTHS(X, name, type, P, T, R, ...) \
    X(name, , type, P(T, R, int), __VA_ARGS__) X(name, _64, type, P(T, R, int64_t), __VA_ARGS__)

#define C2CL_H(X, name, W, P, ...) W(X, name, CUDA_R_16F, P, C2clBlasHalf, C2clBlasHalf, __VA_ARGS__)
#define C2CL_S(X, name, W, P, ...) W(X, name, CUDA_R_32F, P, float, float, __VA_ARGS__)
#define C2CL_D(X, name, W, P, ...) W(X, name, CUDA_R_64F, P, double, double, __VA_ARGS__)
#define C2CL_C(X, name, W, P, ...) W(X, name, CUDA_C_32F, P, cuComplex, float, __VA_ARGS__)
#define C2CL_Z(X, name, W, P, ...) W(X, name, CUDA_C_64F, P, cuDoubleComplex, double, __VA_ARGS__)

#define C2CL_SD(X, library, name, ...) \
    C2CL_S(X, library##S##name, __VA_ARGS__) C2CL_D(X, library##D##name, __VA_ARGS__)
#define C2CL_CZ(X, library, name, ...) \
    C2CL_C(X, library##C##name, __VA_ARGS__) C2CL_Z(X, library##Z##name, __VA_ARGS__)
#define C2CL_SDCZ(X, library, name, ...) \
    C2CL_S(X, library##S##name, __VA_ARGS__) C2CL_D(X, library##D##name, __VA_ARGS__) \
    C2CL_C(X, library##C##name, __VA_ARGS__) C2CL_Z(X, library##Z##name, __VA_ARGS__)
/* clang-format on */

#endif
