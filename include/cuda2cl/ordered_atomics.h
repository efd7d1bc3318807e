// nvcc's __nv_atomic_ built-ins: the relaxed atomics of rules/, between fences where the order asks
// for them. Scopes narrower than the device are widened to it.
#ifndef CUDA2CL_ORDERED_ATOMICS_H
#define CUDA2CL_ORDERED_ATOMICS_H

#include "intrinsics.h"

enum {
    __NV_ATOMIC_RELAXED,
    __NV_ATOMIC_CONSUME,
    __NV_ATOMIC_ACQUIRE,
    __NV_ATOMIC_RELEASE,
    __NV_ATOMIC_ACQ_REL,
    __NV_ATOMIC_SEQ_CST
};
// These have a type of their own, so that a template can tell them from the system's scope.
enum c2clDeviceScope {
    __NV_THREAD_SCOPE_THREAD,
    __NV_THREAD_SCOPE_BLOCK,
    __NV_THREAD_SCOPE_CLUSTER,
    __NV_THREAD_SCOPE_DEVICE
};
enum c2clSystemScope { __NV_THREAD_SCOPE_SYSTEM = __NV_THREAD_SCOPE_DEVICE + 1 };

template <int...> __device__ void __nv_atomic_thread_fence(int order, int = 0) {
    if (order != __NV_ATOMIC_RELAXED)
        __threadfence();
}

namespace c2cl {
// The types that the rows take for a T: its bits, one that adds like it, and one that orders like
// it.
template <class T, class Bits = typename Word<sizeof(T)>::type> struct Atomic {
    typedef T value;
    typedef Bits bits, sum;
    typedef T ordered;
};
template <> struct Atomic<long> : Atomic<long long> { typedef long value; };
template <> struct Atomic<unsigned long> : Atomic<unsigned long long> {
    typedef unsigned long value;
};
template <> struct Atomic<float, unsigned> {
    typedef float value, sum;
    typedef unsigned bits;
};
template <> struct Atomic<double, unsigned long long> {
    typedef double value, sum;
    typedef unsigned long long bits;
};
} // namespace c2cl

// clang-format off
#define C2CL_VALUE typename c2cl::Atomic<T>::value

template <class T> __device__ T __nv_atomic_load_n(const T *p, int order, int = 0) {
    __nv_atomic_thread_fence(order == __NV_ATOMIC_SEQ_CST);
    T value = *(const volatile T *)p;
    __nv_atomic_thread_fence(order);
    return value;
}

template <class T> __device__ void __nv_atomic_store_n(T *p, C2CL_VALUE value, int order, int = 0) {
    __nv_atomic_thread_fence(order);
    *(volatile T *)p = value;
}

#define C2CL_SCOPED(old, atomic, ...)                                                              \
    if constexpr (__is_same(Scope, c2clDeviceScope)) old = atomic(__VA_ARGS__);                    \
    else old = atomic##_system(__VA_ARGS__)
#define C2CL_UPDATE(name, As, atomic, argument)                                                    \
    template <class T, class Scope = int>                                                          \
    __device__ T name(T *p, C2CL_VALUE value, int order, Scope = 0) {                              \
        typedef typename c2cl::Atomic<T>::As Operand;                                              \
        Operand *place = (Operand *)p, operand = *(Operand *)&value, old;                          \
        __nv_atomic_thread_fence(order);                                                           \
        C2CL_SCOPED(old, atomic, place, argument);                                                 \
        __nv_atomic_thread_fence(order);                                                           \
        return *(T *)&old;                                                                         \
    }
#define C2CL_FETCH(name, As, atomic, argument)                                                     \
    C2CL_UPDATE(__nv_atomic_fetch_##name, As, atomic, argument)                                    \
    template <class T, class Scope = int>                                                          \
    __device__ void __nv_atomic_##name(T *p, C2CL_VALUE value, int order, Scope scope = 0) {       \
        __nv_atomic_fetch_##name(p, value, order, scope);                                          \
    }
C2CL_UPDATE(__nv_atomic_exchange_n, bits, atomicExch, operand)
C2CL_FETCH(add, sum, atomicAdd, operand)
C2CL_FETCH(sub, sum, atomicAdd, -operand)
C2CL_FETCH(and, bits, atomicAnd, operand)
C2CL_FETCH(or, bits, atomicOr, operand)
C2CL_FETCH(xor, bits, atomicXor, operand)
C2CL_FETCH(min, ordered, atomicMin, operand)
C2CL_FETCH(max, ordered, atomicMax, operand)

template <class T, class Scope = int>
__device__ bool __nv_atomic_compare_exchange_n(T *p, T *expected, C2CL_VALUE desired, bool, int order,
                                               int failure_order, Scope = 0) {
    typedef typename c2cl::Atomic<T>::bits Bits;
    Bits wanted = *(Bits *)expected, old;
    __nv_atomic_thread_fence(order | failure_order);
    C2CL_SCOPED(old, atomicCAS, (Bits *)p, wanted, *(Bits *)&desired);
    __nv_atomic_thread_fence(order | failure_order);
    if (old != wanted)
        *(Bits *)expected = old;
    return old == wanted;
}

// The same, with the values behind pointers.
template <class T> __device__ void __nv_atomic_load(const T *p, T *value, int order, int = 0) {
    *value = __nv_atomic_load_n(p, order);
}
template <class T> __device__ void __nv_atomic_store(T *p, const T *value, int order, int = 0) {
    __nv_atomic_store_n(p, *value, order);
}
template <class T, class Scope = int>
__device__ void __nv_atomic_exchange(T *p, const T *value, T *old, int order, Scope scope = 0) {
    *old = __nv_atomic_exchange_n(p, *value, order, scope);
}
template <class T, class Scope = int>
__device__ bool __nv_atomic_compare_exchange(T *p, T *expected, const T *desired, bool is_weak,
                                             int order, int failure_order, Scope scope = 0) {
    return __nv_atomic_compare_exchange_n(p, expected, *desired, is_weak, order, failure_order, scope);
}
// clang-format on

#undef C2CL_FETCH
#undef C2CL_SCOPED
#undef C2CL_UPDATE
#undef C2CL_VALUE

#endif
