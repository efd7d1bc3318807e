// cuda::std is the standard library, whose constexpr functions device code may call. What libcu++
// offers ahead of its standard, or on the device without constexpr, is added here and in the header
// of each name. Programs rely on any of libcu++'s headers for the names of this one.
#ifndef CUDA2CL_CUDA_DETAILS_STD_H
#define CUDA2CL_CUDA_DETAILS_STD_H

#include <cuda/__cccl_config>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>
#include <utility>

// A kernel cannot call a host function, but it can call one for both sides that does.
#define C2CL_ON_BOTH_SIDES(name)                                                                   \
    template <class... Arguments>                                                                  \
    __host__ __device__ decltype(auto) name(Arguments &&...arguments) {                            \
        return ::std::name(static_cast<Arguments &&>(arguments)...);                               \
    }

// An overload that a program adds to cuda::std would otherwise hide those of the standard.
#define C2CL_DECLARE_GET                                                                           \
    namespace cuda {                                                                               \
    namespace std {                                                                                \
    using ::std::get;                                                                              \
    }                                                                                              \
    }

namespace cuda {
namespace std {

using namespace ::std;

// Programs specialise these within this namespace, so they must be templates of its own.
template <class T> class numeric_limits : public ::std::numeric_limits<T> {};
template <class T> class numeric_limits<const T> : public numeric_limits<T> {};

template <class T, class = void> struct size_if_tuple {};
template <class T>
struct size_if_tuple<T, decltype(void(::std::tuple_size<T>::value))> : ::std::tuple_size<T> {};
template <class T> struct tuple_size : size_if_tuple<T> {};
template <size_t Index, class T> struct tuple_element : ::std::tuple_element<Index, T> {};
template <size_t Index, class T> using tuple_element_t = typename tuple_element<Index, T>::type;
#if __cplusplus >= 201402L
template <class T> constexpr size_t tuple_size_v = tuple_size<T>::value;
#endif

// It is another type than the standard's, so that a program may overload on the two.
enum class byte : unsigned char {};
template <class Integer> constexpr Integer to_integer(byte value) noexcept {
    return static_cast<Integer>(value);
}
constexpr byte operator~(byte a) noexcept { return byte(~unsigned(a) & 255); }
#define C2CL_BYTE_OPERATOR(op, Right)                                                              \
    constexpr byte operator op(byte a, Right b) noexcept {                                         \
        return byte((unsigned(a) op unsigned(b)) & 255);                                           \
    }                                                                                              \
    __host__ __device__ inline byte &operator op##=(byte &a, Right b) noexcept {                   \
        return a = a op b;                                                                         \
    }
C2CL_BYTE_OPERATOR(|, byte)
C2CL_BYTE_OPERATOR(&, byte)
C2CL_BYTE_OPERATOR(^, byte)
C2CL_BYTE_OPERATOR(<<, unsigned)
C2CL_BYTE_OPERATOR(>>, unsigned)
#undef C2CL_BYTE_OPERATOR

#if __cplusplus < 202002L
struct identity {
    template <class T> __host__ __device__ constexpr T &&operator()(T &&value) const {
        return static_cast<T &&>(value);
    }
};

template <class T> struct type_identity { using type = T; };
template <class T> using type_identity_t = typename type_identity<T>::type;
template <class T> struct remove_cvref : remove_cv<typename remove_reference<T>::type> {};
template <class T> using remove_cvref_t = typename remove_cvref<T>::type;

constexpr bool is_constant_evaluated() noexcept { return __builtin_is_constant_evaluated(); }

template <class A, class B> constexpr bool cmp_less(A a, B b) noexcept {
    return (a < 0) != (b < 0) ? a < 0 : (unsigned long long)a < (unsigned long long)b;
}
template <class A, class B> constexpr bool cmp_greater(A a, B b) noexcept {
    return std::cmp_less(b, a);
}
template <class A, class B> constexpr bool cmp_less_equal(A a, B b) noexcept {
    return !std::cmp_less(b, a);
}
template <class A, class B> constexpr bool cmp_greater_equal(A a, B b) noexcept {
    return !std::cmp_less(a, b);
}
template <class A, class B> constexpr bool cmp_not_equal(A a, B b) noexcept {
    return std::cmp_less(a, b) || std::cmp_less(b, a);
}
template <class A, class B> constexpr bool cmp_equal(A a, B b) noexcept {
    return !std::cmp_not_equal(a, b);
}
template <class Range, class T> constexpr bool in_range(T value) noexcept {
    return !std::cmp_less(value, numeric_limits<Range>::min()) &&
           !std::cmp_less(numeric_limits<Range>::max(), value);
}
#endif

#ifndef __cpp_lib_to_underlying
template <class Enum>
constexpr typename underlying_type<Enum>::type to_underlying(Enum value) noexcept {
    return static_cast<typename underlying_type<Enum>::type>(value);
}
#endif

} // namespace std
} // namespace cuda

#endif
