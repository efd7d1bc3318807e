// nvcc's __nv_atomic_ built-ins: the relaxed atomics of rules/, between fences where the order asks
// for them. Every scope is widened to the device.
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
enum {
    __NV_THREAD_SCOPE_THREAD,
    __NV_THREAD_SCOPE_BLOCK,
    __NV_THREAD_SCOPE_CLUSTER,
    __NV_THREAD_SCOPE_DEVICE,
    __NV_THREAD_SCOPE_SYSTEM
};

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

#define C2CL_UPDATE(name, As, call)                                                                \
    template <class T> __device__ T name(T *p, C2CL_VALUE value, int order, int = 0) {             \
        typedef typename c2cl::Atomic<T>::As Operand;                                              \
        Operand *place = (Operand *)p, operand = *(Operand *)&value;                               \
        __nv_atomic_thread_fence(order);                                                           \
        Operand old = call;                                                                        \
        __nv_atomic_thread_fence(order);                                                           \
        return *(T *)&old;                                                                         \
    }
#define C2CL_FETCH(name, As, call)                                                                 \
    C2CL_UPDATE(__nv_atomic_fetch_##name, As, call)                                                \
    template <class T> __device__ void __nv_atomic_##name(T *p, C2CL_VALUE value, int order, int = 0) { \
        __nv_atomic_fetch_##name(p, value, order);                                                 \
    }
C2CL_UPDATE(__nv_atomic_exchange_n, bits, atomicExch(place, operand))
C2CL_FETCH(add, sum, atomicAdd(place, operand))
C2CL_FETCH(sub, sum, atomicAdd(place, -operand))
C2CL_FETCH(and, bits, atomicAnd(place, operand))
C2CL_FETCH(or, bits, atomicOr(place, operand))
C2CL_FETCH(xor, bits, atomicXor(place, operand))
C2CL_FETCH(min, ordered, atomicMin(place, operand))
C2CL_FETCH(max, ordered, atomicMax(place, operand))

template <class T>
__device__ bool __nv_atomic_compare_exchange_n(T *p, T *expected, C2CL_VALUE desired, bool, int order,
                                               int failure_order, int = 0) {
    typedef typename c2cl::Atomic<T>::bits Bits;
    Bits wanted = *(Bits *)expected;
    __nv_atomic_thread_fence(order | failure_order);
    Bits old = atomicCAS((Bits *)p, wanted, *(Bits *)&desired);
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
template <class T> __device__ void __nv_atomic_exchange(T *p, const T *value, T *old, int order, int = 0) {
    *old = __nv_atomic_exchange_n(p, *value, order);
}
template <class T>
__device__ bool __nv_atomic_compare_exchange(T *p, T *expected, const T *desired, bool is_weak,
                                             int order, int failure_order, int = 0) {
    return __nv_atomic_compare_exchange_n(p, expected, *desired, is_weak, order, failure_order);
}
// clang-format on

#undef C2CL_FETCH
#undef C2CL_UPDATE
#undef C2CL_VALUE

#endif
