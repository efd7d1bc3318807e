// The digits of keys, for the radix sorts.
#pragma once

#include "../util_type.cuh"

CUB_NAMESPACE_BEGIN
namespace detail {

// A number's bits as an unsigned integer of the same order. The two zeros of a floating-point type
// are equal, and NaNs go by their bits to either end.
template <class T> __device__ typename Traits<T>::UnsignedBits ordered_bits(T number) {
    using Bits = typename Traits<T>::UnsignedBits;
    Bits bits = same_bits<Bits>(number);
    if (Traits<T>::CATEGORY == FLOATING_POINT && bits == Traits<T>::HIGH_BIT)
        bits = 0;
    return Traits<T>::TwiddleIn(bits);
}

// The decomposer of a key that is a number.
struct WholeKey {};

template <class Decomposer>
using IsDecomposer = std::enable_if_t<!std::is_convertible<Decomposer, int>::value>;

// A decomposer gives a tuple of numbers, the most significant first. This gives the bits from `bit`
// upwards that lie in the first COUNT of them.
template <int COUNT, class Tuple> __device__ unsigned tuple_bits(const Tuple &parts, int bit) {
    if constexpr (COUNT == 0) {
        return 0;
    } else {
        using std::get;
        auto last = ordered_bits(get<COUNT - 1>(parts));
        constexpr int WIDTH = 8 * sizeof last;
        unsigned own = 0;
        if (bit >= 0 && bit < WIDTH)
            own = unsigned(last >> bit);
        else if (bit < 0 && bit > -32)
            own = unsigned(last) << -bit;
        return own | tuple_bits<COUNT - 1>(parts, bit - WIDTH);
    }
}

template <class Tuple> struct TupleWidth;
template <template <class...> class Tuple, class... Parts> struct TupleWidth<Tuple<Parts...>> {
    static constexpr int COUNT = sizeof...(Parts), BITS = 8 * (0 + ... + sizeof(Parts));
};

template <class Key, class Decomposer>
struct KeyWidth : TupleWidth<decltype(std::declval<Decomposer &>()(std::declval<Key &>()))> {};
template <class Key> struct KeyWidth<Key, WholeKey> {
    static constexpr int BITS = 8 * sizeof(Key);
};

// Takes one digit from keys. A descending sort is an ascending one of the inverted digits.
template <class Decomposer> struct Digit {
    Decomposer decomposer;
    int bit;
    unsigned mask, invert;

    __host__ __device__ Digit(Decomposer decomposer, int bit, int width, bool descending)
        : decomposer(decomposer), bit(bit), mask(low_bits(width)), invert(descending ? ~0u : 0) {}

    template <class Key> __device__ unsigned operator()(Key key) {
        if constexpr (std::is_same<Decomposer, WholeKey>::value)
            return (unsigned(ordered_bits(key) >> bit) ^ invert) & mask;
        else
            return (tuple_bits<KeyWidth<Key, Decomposer>::COUNT>(decomposer(key), bit) ^ invert) &
                   mask;
    }
};

} // namespace detail
CUB_NAMESPACE_END
