/* Included ahead of every .cu file: what nvcc gives it without an #include. */
#ifndef CUDA2CL_PRELUDE_H
#define CUDA2CL_PRELUDE_H

#include "compiler.h"

#include "host.h"

#include "device.h"
#include "lambda_kinds.h"

#include <assert.h>
#include <ctype.h>
#include <stdio.h>

#include <cmath>
#include <cstdlib>
#include <new>
#include <utility>

/* With these, the end of a translated file spells the arguments of kernel templates. */
namespace c2cl {
template <class T, class Class> using Member = T Class::*;

#if __cplusplus >= 201703L
template <auto> struct AnyValue;
#define C2CL_ANY_VALUE(...) c2cl::AnyValue<(__VA_ARGS__)>
#else
#define C2CL_ANY_VALUE(...) c2cl::Value<(long long)(__VA_ARGS__)>
#endif

#if __cplusplus > 201703L
template <class T, unsigned char... Bytes> constexpr T from_bytes() {
    struct {
        unsigned char bytes[sizeof(T)];
    } all = {{Bytes...}};
    return __builtin_bit_cast(T, all);
}
#endif
} // namespace c2cl

#endif
