// How a call reaches its algorithm. Each is written once, in detail::algorithm, as a function of an
// executor. THRUST_ALGORITHM then gives it two public forms: one takes the executor from a policy,
// and the other from its iterators' systems.
#ifndef CUDA2CL_THRUST_DETAIL_DISPATCH_H
#define CUDA2CL_THRUST_DETAIL_DISPATCH_H

#include <thrust/detail/parallel_sort.h>
#include <thrust/detail/sequential_sort.h>

THRUST_NAMESPACE_BEGIN
namespace detail {

template <class T, bool IsIterator> struct system_if { using type = any_system_tag; };
template <class T> struct system_if<T, true> : iterator_system<T> {};

// Bit i of `Values` says that argument i may be a pointer that is no iterator.
template <template <class...> class Choose, unsigned Values, class Positions, class... A>
struct implied_executor;
template <template <class...> class Choose, unsigned Values, std::size_t... I, class... A>
struct implied_executor<Choose, Values, std::index_sequence<I...>, A...> {
    using type = typename Choose<
        typename system_if<A, is_iterator<A>::value && !(Values >> I & 1)>::type...>::type;
};

template <class... Systems> struct one_system { using type = executor_for<Systems...>; };
template <class... Systems> struct two_systems;
template <class From, class... Rest> struct two_systems<From, Rest...> {
    using type = backend::copy_executor<From, Rest...>;
};

} // namespace detail
THRUST_NAMESPACE_END

// In a kernel every policy is sequential. But the device's side of the compilation is also where
// the kernels that the host launches are instantiated, which deducing a return type brings about.
#ifdef __CUDA_ARCH__
#define THRUST_RUN(name)                                                                           \
    (void)sizeof(generic::name##_on_host(policy, a...));                                           \
    return algorithm::name(sequential(), a...)
#else
#define THRUST_RUN(name) return algorithm::name(detail::derived_cast(policy).executor(), a...)
#endif

#define THRUST_RESULT(name) decltype(detail::algorithm::name(detail::sequential(), a...))

// The form with a policy makes an unqualified call, so that a user's policy can overload it.
#define THRUST_ALGORITHM_FOR(systems, name, values)                                                \
    namespace detail {                                                                             \
    namespace generic {                                                                            \
    template <class Derived, class... A>                                                           \
    auto name##_on_host(execution_policy<Derived> &policy, A... a) {                               \
        algorithm::name(detail::derived_cast(policy).executor(), a...);                            \
        return 0;                                                                                  \
    }                                                                                              \
    template <class Derived, class... A>                                                           \
    THRUST_HD auto name(execution_policy<Derived> &policy, A... a) -> THRUST_RESULT(name) {        \
        THRUST_RUN(name);                                                                          \
    }                                                                                              \
    }                                                                                              \
    }                                                                                              \
    template <class Derived, class... A>                                                           \
    THRUST_HD auto name(const detail::execution_policy_base<Derived> &policy, A... a)              \
        ->THRUST_RESULT(name) {                                                                    \
        using detail::generic::name;                                                               \
        return name(detail::derived_cast(policy), a...);                                           \
    }                                                                                              \
    template <class It, class... A, detail::when<detail::is_iterator<It>::value> = 0>              \
    auto name(It first, A... a)                                                                    \
        ->decltype(detail::algorithm::name(detail::sequential(), first, a...)) {                   \
        using executor =                                                                           \
            typename detail::implied_executor<detail::systems, values,                             \
                                              std::index_sequence_for<It, A...>, It, A...>::type;  \
        return detail::algorithm::name(executor(), first, a...);                                   \
    }

#define THRUST_ALGORITHM(name) THRUST_ALGORITHM_FOR(one_system, name, 0)
#define THRUST_ALGORITHM_WITH_VALUES(name, values) THRUST_ALGORITHM_FOR(one_system, name, values)
#define THRUST_COPY_ALGORITHM(name) THRUST_ALGORITHM_FOR(two_systems, name, 0)

#endif
