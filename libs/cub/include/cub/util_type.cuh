// Small types and traits that CUB's interfaces use.
#pragma once

#include "util_math.cuh"

struct __half;
struct __nv_bfloat16;

CUB_NAMESPACE_BEGIN

struct NullType {
    using value_type = NullType;
    template <class T> __host__ __device__ NullType &operator=(const T &) { return *this; }
    __host__ __device__ bool operator==(const NullType &) const { return true; }
    __host__ __device__ bool operator!=(const NullType &) const { return false; }
};

template <int N> struct Int2Type { static constexpr int VALUE = N; };
template <bool CONDITION, class Then, class Else> struct If {
    using Type = std::conditional_t<CONDITION, Then, Else>;
};
template <class A, class B> struct Equals {
    static constexpr bool VALUE = std::is_same<A, B>::value, NEGATE = !VALUE;
};
template <class T> struct RemoveQualifiers { using Type = std::remove_cv_t<T>; };

template <class K, class V> struct KeyValuePair {
    using Key = K;
    using Value = V;

    Key key;
    Value value;

    KeyValuePair() = default;
    __host__ __device__ KeyValuePair(const Key &key, const Value &value) : key(key), value(value) {}
    __host__ __device__ bool operator==(const KeyValuePair &other) const {
        return key == other.key && value == other.value;
    }
    __host__ __device__ bool operator!=(const KeyValuePair &other) const {
        return !(*this == other);
    }
};

template <class T> struct DoubleBuffer {
    T *d_buffers[2];
    int selector;

    __host__ __device__ DoubleBuffer() : d_buffers{nullptr, nullptr}, selector(0) {}
    __host__ __device__ DoubleBuffer(T *current, T *alternate)
        : d_buffers{current, alternate}, selector(0) {}
    __host__ __device__ T *Current() const { return d_buffers[selector]; }
    __host__ __device__ T *Alternate() const { return d_buffers[selector ^ 1]; }
};

// A value that is read on the device when the algorithm runs.
template <class T, class Iterator = T *> struct FutureValue {
    using value_type = T;
    using iterator_type = Iterator;

    __host__ __device__ explicit FutureValue(Iterator place) : place(place) {}
    __host__ __device__ operator T() const { return *place; }

  private:
    Iterator place;
};

// Room for a T that no constructor touches, as shared memory and unions demand. A plain T is kept
// as itself, so that the port has no cast.
template <class T, bool = std::is_trivial<T>::value> struct Uninitialized {
    T storage;
    __host__ __device__ T &Alias() { return storage; }
};
template <class T> struct Uninitialized<T, false> {
    alignas(T) unsigned char storage[sizeof(T)];
    __host__ __device__ T &Alias() { return *reinterpret_cast<T *>(storage); }
};

namespace detail {

template <class Iterator>
using value_t = std::remove_cv_t<typename std::iterator_traits<Iterator>::value_type>;

// An output iterator may have no value type.
template <class Iterator, class Otherwise>
using value_or_t =
    std::conditional_t<std::is_void<value_t<Iterator>>::value, Otherwise, value_t<Iterator>>;

// The call stands in a function of both sides, where Clang also finds a __device__ operator.
template <class F, class... A>
__host__ __device__ auto call_anywhere() -> decltype(std::declval<F &>()(std::declval<A>()...));
template <class F, class... A>
using result_t = std::decay_t<decltype(detail::call_anywhere<F, A...>())>;

template <class Op, class A, class B> using accumulator_t = result_t<Op, A &, B &>;

// The item at an index as a value, also where the iterator gives a proxy.
template <class Iterator, class Index>
__host__ __device__ value_t<Iterator> read(Iterator &items, Index index) {
    return items[index];
}

template <class T> using IsNull = std::is_same<T, NullType>;

// An array for shared memory.
template <class T, int COUNT, bool = std::is_trivial<T>::value> struct Slots {
    T items[COUNT];
    __device__ T &operator[](int i) { return items[i]; }
};
template <class T, int COUNT> struct Slots<T, COUNT, false> {
    alignas(T) unsigned char bytes[COUNT * sizeof(T)];
    __device__ T &operator[](int i) { return reinterpret_cast<T *>(bytes)[i]; }
};

// The storage of a collective that was constructed without any.
template <class Storage> __device__ Storage &private_storage() {
    __shared__ Storage storage;
    return storage;
}

template <size_t BYTES> struct Unsigned;
template <> struct Unsigned<1> { using Type = unsigned char; };
template <> struct Unsigned<2> { using Type = unsigned short; };
template <> struct Unsigned<4> { using Type = unsigned; };
template <> struct Unsigned<8> { using Type = unsigned long long; };
template <> struct Unsigned<16> { using Type = __uint128_t; };

template <class To, class From> __host__ __device__ To same_bits(From from) {
    if constexpr (std::is_integral<To>::value && std::is_integral<From>::value) {
        return static_cast<To>(from);
    } else {
        To to;
        memcpy(static_cast<void *>(&to), &from, sizeof to);
        return to;
    }
}

} // namespace detail

enum Category { NOT_A_NUMBER, SIGNED_INTEGER, UNSIGNED_INTEGER, FLOATING_POINT };

namespace detail {

// TwiddleIn maps a number's bits to an unsigned integer of the same order.
template <class T, Category KIND> struct NumberTraits {
    using UnsignedBits = typename Unsigned<sizeof(T)>::Type;

    static constexpr Category CATEGORY = KIND;
    static constexpr bool PRIMITIVE = true, NULL_TYPE = false;
    static constexpr UnsignedBits ALL_BITS = UnsignedBits(~UnsignedBits(0));
    static constexpr UnsignedBits HIGH_BIT = ALL_BITS ^ (ALL_BITS >> 1);
    static constexpr UnsignedBits SIGN = KIND == UNSIGNED_INTEGER ? 0 : HIGH_BIT;
    static constexpr UnsignedBits MAX_KEY = ALL_BITS ^ SIGN;
    static constexpr UnsignedBits LOWEST_KEY = KIND == FLOATING_POINT ? ALL_BITS : SIGN;

    static __host__ __device__ UnsignedBits TwiddleIn(UnsignedBits bits) {
        return KIND == FLOATING_POINT && (bits & SIGN) ? bits ^ ALL_BITS : bits ^ SIGN;
    }
    static __host__ __device__ UnsignedBits TwiddleOut(UnsignedBits bits) {
        return KIND == FLOATING_POINT && !(bits & SIGN) ? bits ^ ALL_BITS : bits ^ SIGN;
    }
    static __host__ __device__ T Max() { return std::numeric_limits<T>::max(); }
    static __host__ __device__ T Lowest() { return std::numeric_limits<T>::lowest(); }
};

template <class T, unsigned short LARGEST>
struct ShortFloatTraits : NumberTraits<unsigned short, FLOATING_POINT> {
    static __host__ __device__ T Max() { return same_bits<T>(LARGEST); }
    static __host__ __device__ T Lowest() {
        return same_bits<T>(static_cast<unsigned short>(LARGEST | 0x8000));
    }
};

template <class T> struct OtherTraits {
    static constexpr Category CATEGORY = NOT_A_NUMBER;
    static constexpr bool PRIMITIVE = false, NULL_TYPE = IsNull<T>::value;

    static __host__ __device__ T Max() { return limit(std::numeric_limits<T>::max()); }
    static __host__ __device__ T Lowest() { return limit(std::numeric_limits<T>::lowest()); }

  private:
    static __host__ __device__ T limit(T value) {
        static_assert(std::numeric_limits<T>::is_specialized, "the type needs numeric_limits");
        return value;
    }
};

template <class T>
using IntegerTraits = NumberTraits<T, std::is_signed<T>::value ? SIGNED_INTEGER : UNSIGNED_INTEGER>;

} // namespace detail

template <class T>
struct NumericTraits : std::conditional_t<std::is_integral<T>::value, detail::IntegerTraits<T>,
                                          detail::OtherTraits<T>> {};
template <> struct NumericTraits<float> : detail::NumberTraits<float, FLOATING_POINT> {};
template <> struct NumericTraits<double> : detail::NumberTraits<double, FLOATING_POINT> {};
template <> struct NumericTraits<__int128_t> : detail::NumberTraits<__int128_t, SIGNED_INTEGER> {};
template <>
struct NumericTraits<__uint128_t> : detail::NumberTraits<__uint128_t, UNSIGNED_INTEGER> {};
template <> struct NumericTraits<__half> : detail::ShortFloatTraits<__half, 0x7BFF> {};
template <>
struct NumericTraits<__nv_bfloat16> : detail::ShortFloatTraits<__nv_bfloat16, 0x7F7F> {};

// The widest words in which a T can be moved.
template <class T> struct UnitWord {
    static constexpr int ALIGN_BYTES = alignof(T);

  private:
    template <int MOST>
    using Word = typename detail::Unsigned<(ALIGN_BYTES < MOST ? ALIGN_BYTES : MOST)>::Type;

  public:
    using ShuffleWord = Word<4>;
    using VolatileWord = Word<8>;
    using DeviceWord = std::conditional_t<ALIGN_BYTES % 16 == 0, ulonglong2, VolatileWord>;
    using TextureWord =
        std::conditional_t<ALIGN_BYTES % 16 == 0, uint4,
                           std::conditional_t<ALIGN_BYTES % 8 == 0, uint2, ShuffleWord>>;
};

template <class T> struct Traits : NumericTraits<std::remove_cv_t<T>> {};
template <class T> struct FpLimits : Traits<T> {};

CUB_NAMESPACE_END
