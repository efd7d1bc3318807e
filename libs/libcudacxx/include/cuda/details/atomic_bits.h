// Atomic operations on unsigned words of 1 to 8 bytes. On the device they are CUDA's relaxed
// atomics for the scope, between the fences that the order asks for. On the host they are the
// compiler's.
#ifndef CUDA2CL_CUDA_DETAILS_ATOMIC_BITS_H
#define CUDA2CL_CUDA_DETAILS_ATOMIC_BITS_H

#include <cuda/details/std.h>
#include <cuda/details/thread_scope.h>

namespace cuda {
namespace std {

enum class memory_order { relaxed, consume, acquire, release, acq_rel, seq_cst };
constexpr memory_order memory_order_relaxed = memory_order::relaxed;
constexpr memory_order memory_order_consume = memory_order::consume;
constexpr memory_order memory_order_acquire = memory_order::acquire;
constexpr memory_order memory_order_release = memory_order::release;
constexpr memory_order memory_order_acq_rel = memory_order::acq_rel;
constexpr memory_order memory_order_seq_cst = memory_order::seq_cst;

} // namespace std
} // namespace cuda

namespace cuda {

using std::memory_order;
using std::memory_order_acq_rel;
using std::memory_order_acquire;
using std::memory_order_consume;
using std::memory_order_relaxed;
using std::memory_order_release;
using std::memory_order_seq_cst;

__host__ __device__ inline void atomic_thread_fence(memory_order order,
                                                    thread_scope scope = thread_scope_system) {
    if (order == memory_order::relaxed || scope == thread_scope_thread)
        return;
#ifdef __CUDA_ARCH__
    if (scope == thread_scope_block)
        __threadfence_block();
    else if (scope == thread_scope_device)
        __threadfence();
    else
        __threadfence_system();
#else
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
#endif
}

namespace details {

template <size_t Size> struct Unsigned {
    static_assert(Size == 8, "an atomic object must have 1, 2, 4 or 8 bytes");
    using type = unsigned long long;
};
template <> struct Unsigned<4> { using type = unsigned; };
template <> struct Unsigned<2> { using type = unsigned short; };
template <> struct Unsigned<1> { using type = unsigned char; };

#ifdef __CUDA_ARCH__
#define C2CL_IN_SCOPE(name)                                                                        \
    template <class... Operands>                                                                   \
    static __device__ auto name(Operands... operands)->decltype(::name(operands...)) {             \
        if constexpr (Scope == thread_scope_system)                                                \
            return ::name##_system(operands...);                                                   \
        else                                                                                       \
            return ::name(operands...);                                                            \
    }

template <thread_scope Scope> struct Atomics {
    // A thread's own objects may be in private memory, where OpenCL has no atomics.
    template <class T> static constexpr bool are_native() {
        return Scope != thread_scope_thread && sizeof(T) >= 4;
    }
    C2CL_IN_SCOPE(atomicAdd)
    C2CL_IN_SCOPE(atomicAnd)
    C2CL_IN_SCOPE(atomicCAS)
    C2CL_IN_SCOPE(atomicExch)
    C2CL_IN_SCOPE(atomicMax)
    C2CL_IN_SCOPE(atomicMin)
    C2CL_IN_SCOPE(atomicOr)
    C2CL_IN_SCOPE(atomicXor)

    static __device__ void fence_if(bool is_needed) {
        if (!is_needed)
            return;
        if constexpr (Scope == thread_scope_block)
            __threadfence_block();
        else if constexpr (Scope == thread_scope_device)
            __threadfence();
        else if constexpr (Scope == thread_scope_system)
            __threadfence_system();
    }
    static __device__ void before(memory_order order) { fence_if(order >= memory_order::release); }
    static __device__ void after(memory_order order) {
        fence_if(order != memory_order::relaxed && order != memory_order::release);
    }

    // A volatile access to shared memory would pass for code that needs its warp in step.
    template <class Bits> static __device__ Bits load(const Bits *place, memory_order order) {
        fence_if(order == memory_order::seq_cst);
        Bits value;
        if constexpr (are_native<Bits>() && Scope == thread_scope_block)
            value = atomicOr(const_cast<Bits *>(place), Bits(0));
        else
            value = *static_cast<const volatile Bits *>(place);
        after(order);
        return value;
    }
    template <class Bits>
    static __device__ void store(Bits *place, Bits value, memory_order order) {
        before(order);

        if constexpr (are_native<Bits>() && Scope != thread_scope_system)
            atomicExch(place, value);
        else
            *static_cast<volatile Bits *>(place) = value;
    }
    // Returns what was there. The caller places the fences.
    template <class Bits> static __device__ Bits swap_if(Bits *place, Bits expected, Bits desired) {
        if constexpr (are_native<Bits>()) {
            return atomicCAS(place, expected, desired);
        } else if constexpr (Scope == thread_scope_thread) {
            Bits old = *place;
            *place = old == expected ? desired : old;
            return old;
        } else {
            unsigned offset = reinterpret_cast<size_t>(place) % 4, shift = offset * 8;
            unsigned *word = reinterpret_cast<unsigned *>(reinterpret_cast<char *>(place) - offset);
            unsigned seen = *static_cast<volatile unsigned *>(word), guess;
            do {
                guess = seen;
                if (Bits(guess >> shift) != expected)
                    break;
                seen = atomicCAS(word, guess, guess ^ unsigned(expected ^ desired) << shift);
            } while (seen != guess);
            return Bits(seen >> shift);
        }
    }
};
#undef C2CL_IN_SCOPE
#else
template <thread_scope Scope> struct Atomics {
    template <class T> static constexpr bool are_native() { return false; }
    static void before(memory_order) {}
    static void after(memory_order) {}
    template <class Bits> static Bits load(const Bits *place, memory_order) {
        return __atomic_load_n(place, __ATOMIC_SEQ_CST);
    }
    template <class Bits> static void store(Bits *place, Bits value, memory_order) {
        __atomic_store_n(place, value, __ATOMIC_SEQ_CST);
    }
    template <class Bits> static Bits swap_if(Bits *place, Bits expected, Bits desired) {
        return __sync_val_compare_and_swap(place, expected, desired);
    }
};
#endif

} // namespace details
} // namespace cuda

#endif
