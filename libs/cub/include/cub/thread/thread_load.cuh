// Loads with a cache modifier. Those that see other blocks' stores are volatile, and the rest
// plain.
#pragma once

#include "../util_type.cuh"

CUB_NAMESPACE_BEGIN

enum CacheLoadModifier {
    LOAD_DEFAULT,
    LOAD_CA,
    LOAD_CG,
    LOAD_CS,
    LOAD_CV,
    LOAD_LDG,
    LOAD_VOLATILE
};

namespace detail {
// The widest integer that a T can be copied in.
template <class T> using WordOf = typename Unsigned<lesser<size_t>(alignof(T), 8)>::Type;
} // namespace detail

template <CacheLoadModifier MODIFIER, class Iterator>
__device__ detail::value_t<Iterator> ThreadLoad(Iterator at) {
    using T = detail::value_t<Iterator>;
    if constexpr (std::is_pointer<Iterator>::value &&
                  (MODIFIER == LOAD_CG || MODIFIER == LOAD_CV || MODIFIER == LOAD_VOLATILE)) {
        using Word = detail::WordOf<T>;
        Word words[sizeof(T) / sizeof(Word)];
        for (size_t i = 0; i < sizeof(T) / sizeof(Word); i++)
            words[i] = reinterpret_cast<const volatile Word *>(at)[i];
        T value;
        memcpy(static_cast<void *>(&value), words, sizeof(T));
        return value;
    } else {
        return *at;
    }
}

CUB_NAMESPACE_END
