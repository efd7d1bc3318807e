// Thrust's configuration macros, and the small tools that all of its headers use.
#ifndef CUDA2CL_THRUST_DETAIL_CONFIG_H
#define CUDA2CL_THRUST_DETAIL_CONFIG_H

#include <thrust/version.h>

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <new>
#include <type_traits>
#include <utility>

#define THRUST_HOST_SYSTEM_CPP 1
#define THRUST_HOST_SYSTEM_OMP 2
#define THRUST_HOST_SYSTEM_TBB 3
#define THRUST_DEVICE_SYSTEM_CUDA 1
#define THRUST_DEVICE_SYSTEM_OMP 2
#define THRUST_DEVICE_SYSTEM_TBB 3
#define THRUST_DEVICE_SYSTEM_CPP 4
#ifndef THRUST_HOST_SYSTEM
#define THRUST_HOST_SYSTEM THRUST_HOST_SYSTEM_CPP
#endif
#ifndef THRUST_DEVICE_SYSTEM
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CUDA
#endif
#if THRUST_HOST_SYSTEM != THRUST_HOST_SYSTEM_CPP ||                                                \
    THRUST_DEVICE_SYSTEM != THRUST_DEVICE_SYSTEM_CUDA
#error "cuda2cl's Thrust has only the CPP host system and the CUDA device system"
#endif

// A library keeps its copy of Thrust apart from others by giving it a namespace.
#ifdef THRUST_CUB_WRAPPED_NAMESPACE
#define THRUST_WRAPPED_NAMESPACE THRUST_CUB_WRAPPED_NAMESPACE
#endif
#if defined(THRUST_WRAPPED_NAMESPACE)
#define THRUST_NS_PREFIX namespace THRUST_WRAPPED_NAMESPACE {
#define THRUST_NS_POSTFIX }
#define THRUST_NS_QUALIFIER ::THRUST_WRAPPED_NAMESPACE::thrust
#elif !defined(THRUST_NS_QUALIFIER)
#define THRUST_NS_PREFIX
#define THRUST_NS_POSTFIX
#define THRUST_NS_QUALIFIER ::thrust
#endif
#define THRUST_NAMESPACE_BEGIN THRUST_NS_PREFIX namespace thrust {
#define THRUST_NAMESPACE_END                                                                       \
    }                                                                                              \
    THRUST_NS_POSTFIX

#define THRUST_HOST __host__
#define THRUST_DEVICE __device__
#define THRUST_HOST_DEVICE __host__ __device__
#define THRUST_HD __host__ __device__

THRUST_NAMESPACE_BEGIN

struct use_default {};

namespace detail {

using index = std::ptrdiff_t;
using std::false_type;
using std::true_type;

// Programs specialise it for their output iterators, which work here without that.
template <class T> struct is_proxy_reference : false_type {};

template <class...> struct always_void { using type = void; };
template <class... T> using void_t = typename always_void<T...>::type;
template <bool Condition> using when = std::enable_if_t<Condition, int>;
template <bool Value> using flag = std::integral_constant<bool, Value>;
template <bool... Values>
using all = std::is_same<std::integer_sequence<bool, true, Values...>,
                         std::integer_sequence<bool, Values..., true>>;
template <bool... Values> using any = flag<!all<!Values...>::value>;

template <class T, class Default>
using or_default = std::conditional_t<std::is_same<T, use_default>::value, Default, T>;
// The call stands in a function of both sides, where Clang also finds a __device__ operator.
template <class F, class... Arguments>
THRUST_HD auto call_anywhere() -> decltype(std::declval<F &>()(std::declval<Arguments>()...));
template <class F, class... Arguments>
using call_result = decltype(detail::call_anywhere<F, Arguments...>());

// Its constructor evaluates the expressions of a pack from left to right.
struct in_order {
    template <class... T> THRUST_HD in_order(const T &...) {}
};

// Holds a function so that its holder can be assigned, which a lambda cannot be.
template <class F, bool = std::is_copy_assignable<F>::value> struct assignable { mutable F call; };
template <class F> struct assignable<F, false> {
    mutable F call;
    assignable() = default;
    assignable(const assignable &) = default;
    THRUST_HD assignable(const F &function) : call(function) {}
    THRUST_HD assignable &operator=(const assignable &other) {
        if (this != &other) {
            call.~F();
            ::new (static_cast<void *>(&call)) F(other.call);
        }
        return *this;
    }
};

} // namespace detail
THRUST_NAMESPACE_END

#endif
