// Takes digits from keys for BlockRadixRank. As in CUB, the keys are unsigned bits already.
#pragma once

#include "../util_type.cuh"

CUB_NAMESPACE_BEGIN

template <class Key> struct BFEDigitExtractor {
    using UnsignedBits = typename Traits<Key>::UnsignedBits;

    unsigned bit_start, num_bits;

    __device__ explicit BFEDigitExtractor(unsigned bit_start = 0, unsigned num_bits = 0)
        : bit_start(bit_start), num_bits(num_bits) {}
    __device__ unsigned Digit(UnsignedBits key) const {
        // After TwiddleIn, -0.0 comes just before +0.0, and it ranks as that.
        if (Traits<Key>::CATEGORY == FLOATING_POINT && key == Traits<Key>::HIGH_BIT - 1)
            key++;
        return unsigned(key >> bit_start) & detail::low_bits(num_bits);
    }
};

template <class Key> using ShiftDigitExtractor = BFEDigitExtractor<Key>;

CUB_NAMESPACE_END
