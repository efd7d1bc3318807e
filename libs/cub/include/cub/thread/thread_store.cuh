// Stores with a cache modifier. Those meant for other blocks are volatile, and the rest plain.
#pragma once

#include "thread_load.cuh"

CUB_NAMESPACE_BEGIN

enum CacheStoreModifier { STORE_DEFAULT, STORE_WB, STORE_CG, STORE_CS, STORE_WT, STORE_VOLATILE };

template <CacheStoreModifier MODIFIER, class Iterator, class Value>
__device__ void ThreadStore(Iterator at, Value value) {
    if constexpr (std::is_pointer<Iterator>::value &&
                  (MODIFIER == STORE_CG || MODIFIER == STORE_WT || MODIFIER == STORE_VOLATILE)) {
        using T = detail::value_t<Iterator>;
        using Word = detail::WordOf<T>;
        T converted = value;
        Word words[sizeof(T) / sizeof(Word)];
        memcpy(words, &converted, sizeof(T));
        for (size_t i = 0; i < sizeof(T) / sizeof(Word); i++)
            reinterpret_cast<volatile Word *>(at)[i] = words[i];
    } else {
        *at = value;
    }
}

CUB_NAMESPACE_END
