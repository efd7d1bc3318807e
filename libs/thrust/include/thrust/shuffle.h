// Shuffling by the method of Mitchell, Stokes, Frank and Holmes, "Bandwidth-Optimal Random
// Shuffling for GPUs": a keyed bijection of the next power of two, without its values beyond the
// range.
#ifndef CUDA2CL_THRUST_SHUFFLE_H
#define CUDA2CL_THRUST_SHUFFLE_H

#include <thrust/detail/algorithms.h>
#include <thrust/random.h>

THRUST_NAMESPACE_BEGIN
namespace detail {
namespace backend {

// A Feistel network whose round function is Philox's multiplication.
struct bijection {
    static constexpr int rounds = 24;
    std::uint32_t keys[rounds];
    int high_bits, low_bits;

    template <class Engine> THRUST_HD bijection(index count, Engine &engine) {
        int bits = 4;
        while (index(1) << bits < count)
            ++bits;
        high_bits = bits / 2;
        low_bits = bits - high_bits;
        for (std::uint32_t &key : keys)
            key = static_cast<std::uint32_t>(engine());
    }
    THRUST_HD index size() const { return index(1) << (high_bits + low_bits); }

    THRUST_HD index operator()(index position) const {
        const std::uint64_t high_mask = (1ull << high_bits) - 1, low_mask = (1ull << low_bits) - 1;
        std::uint64_t high = position >> low_bits, low = position & low_mask;
        for (int i = 0; i < rounds; ++i) {
            std::uint64_t product = 0xD2B74407B1CE6E93ull * high;
            high = (product >> 32 ^ keys[i] ^ low) & high_mask;
            low = (product << (low_bits - high_bits) | low >> high_bits) & low_mask;
        }
        return static_cast<index>(high << low_bits | low);
    }
};

struct is_position {
    index count;
    THRUST_HD bool operator()(index position) const { return position < count; }
};

template <class Ex, class It, class Out, class Engine>
void shuffle_copy(Ex where, It first, index count, Out out, Engine &engine) {
    bijection mix(count, engine);
    auto positions = thrust::make_transform_iterator(counting_iterator<index>(), mix);
    algorithm::copy_if(where, positions, positions + mix.size(),
                       thrust::make_transform_output_iterator(out, element_at<It>{first}),
                       is_position{count});
}

template <class It, class Out, class Engine>
THRUST_HD void shuffle_copy(sequential, It first, index count, Out out, Engine &engine) {
    bijection mix(count, engine);
    for (index i = 0; i < mix.size(); ++i)
        if (mix(i) < count)
            *out++ = first[mix(i)];
}

template <class It, class Engine>
THRUST_HD void shuffle(sequential where, It first, It last, Engine &engine) {
    using T = value_of<It>;
    index count = last - first;
    T *copy = static_cast<T *>(::operator new(count * sizeof(T) + 1));
    for (index i = 0; i < count; ++i)
        ::new (static_cast<void *>(copy + i)) T(first[i]);
    backend::shuffle_copy(where, copy, count, first, engine);
    for (index i = 0; i < count; ++i)
        copy[i].~T();
    ::operator delete(copy);
}
template <class It, class Engine>
void shuffle(const parallel &where, It first, It last, Engine &engine) {
    copy_of<It> copy(where, first, last - first);
    backend::shuffle_copy(where, copy.get(), last - first, first, engine);
}

} // namespace backend
} // namespace detail

template <class Derived, class It, class Engine>
THRUST_HD void shuffle(const detail::execution_policy_base<Derived> &policy, It first, It last,
                       Engine &&engine) {
    detail::backend::shuffle(detail::derived_cast(policy).executor(), first, last, engine);
}
template <class It, class Engine> void shuffle(It first, It last, Engine &&engine) {
    detail::backend::shuffle(detail::executor_for<iterator_system_t<It>>(), first, last, engine);
}

template <class Derived, class It, class Out, class Engine>
THRUST_HD void shuffle_copy(const detail::execution_policy_base<Derived> &policy, It first, It last,
                            Out out, Engine &&engine) {
    detail::backend::shuffle_copy(detail::derived_cast(policy).executor(), first, last - first, out,
                                  engine);
}
template <class It, class Out, class Engine>
void shuffle_copy(It first, It last, Out out, Engine &&engine) {
    using executor = detail::executor_for<iterator_system_t<It>, iterator_system_t<Out>>;
    detail::backend::shuffle_copy(executor(), first, last - first, out, engine);
}

THRUST_NAMESPACE_END

#endif
