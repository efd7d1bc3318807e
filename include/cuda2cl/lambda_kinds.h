/* nvcc's tests for the kind of a lambda. No other compiler knows that kind, so in a file that uses
   them, the translator writes `c2cl::Mark<kind>() *` before each lambda with a qualifier. */
#ifndef CUDA2CL_LAMBDA_KINDS_H
#define CUDA2CL_LAMBDA_KINDS_H

#include "qualifiers.h"

#if __cplusplus >= 201402L
#include <type_traits>

namespace c2cl {

enum { FOR_BOTH_SIDES = 1, FOR_DEVICE, FOR_DEVICE_WITH_RESULT };

// Instantiating Marked defines a friend of the Lambda, whose result then tells the kind.
template <class Closure> struct Lambda {
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wnon-template-friend"
#endif
    friend auto kind_of(Lambda);
#pragma GCC diagnostic pop
};
template <class Closure, int Kind> struct Marked {
    typedef Closure type;
    friend auto kind_of(Lambda<Closure>) { return std::integral_constant<int, Kind>(); }
};
template <int Kind> struct Mark {
    template <class Closure>
    constexpr typename Marked<Closure, Kind>::type operator*(Closure closure) const {
        return closure;
    }
};

template <class T> auto find_kind(int) -> decltype(kind_of(Lambda<T>()));
template <class T> std::integral_constant<int, 0> find_kind(...);
template <class T, int Least, int Most>
using HasKind =
    std::integral_constant<bool, (decltype(find_kind<std::remove_cv_t<T>>(0))::value >= Least &&
                                  decltype(find_kind<std::remove_cv_t<T>>(0))::value <= Most)>;

} // namespace c2cl

#define __nv_is_extended_host_device_lambda_closure_type(...)                                      \
    (c2cl::HasKind<__VA_ARGS__, c2cl::FOR_BOTH_SIDES, c2cl::FOR_BOTH_SIDES>::value)
#define __nv_is_extended_device_lambda_closure_type(...)                                           \
    (c2cl::HasKind<__VA_ARGS__, c2cl::FOR_DEVICE, c2cl::FOR_DEVICE_WITH_RESULT>::value)
#define __nv_is_extended_device_lambda_with_preserved_return_type(...)                             \
    (c2cl::HasKind<__VA_ARGS__, c2cl::FOR_DEVICE_WITH_RESULT, c2cl::FOR_DEVICE_WITH_RESULT>::value)
#else
/* This name is undeclared, and the rules refuse it. */
#define __nv_is_extended_host_device_lambda_closure_type(...) c2cl_lambda_test_before_cxx14
#define __nv_is_extended_device_lambda_closure_type(...) c2cl_lambda_test_before_cxx14
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) c2cl_lambda_test_before_cxx14
#endif

#endif
