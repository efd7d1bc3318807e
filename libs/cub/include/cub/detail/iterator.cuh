// The arithmetic of a random-access iterator that is an offset. Self::at(offset) gives an item.
#pragma once

#include "../util_type.cuh"

CUB_NAMESPACE_BEGIN
namespace detail {

template <class Self, class Value, class Offset, class Reference = Value> class OffsetIterator {
  public:
    using self_type = Self;
    using value_type = Value;
    using difference_type = Offset;
    using pointer = Value *;
    using reference = Reference;
    using iterator_category = std::random_access_iterator_tag;

    __host__ __device__ Reference operator*() const { return self().at(offset); }
    template <class N> __host__ __device__ Reference operator[](N n) const {
        return self().at(offset + n);
    }

    template <class N> __host__ __device__ Self &operator+=(N n) {
        offset += n;
        return static_cast<Self &>(*this);
    }
    template <class N> __host__ __device__ Self &operator-=(N n) { return *this += -Offset(n); }
    __host__ __device__ Self &operator++() { return *this += 1; }
    __host__ __device__ Self &operator--() { return *this -= 1; }
    __host__ __device__ Self operator++(int) { return ++*this - 1; }
    __host__ __device__ Self operator--(int) { return --*this + 1; }
    template <class N> __host__ __device__ Self operator+(N n) const {
        Self moved = self();
        return moved += n;
    }
    template <class N> __host__ __device__ Self operator-(N n) const { return *this + -Offset(n); }
    __host__ __device__ Offset operator-(const Self &other) const {
        return self().origin_after(other) + offset - other.offset;
    }

#define C2CL_CUB_COMPARISON(symbol)                                                                \
    __host__ __device__ bool operator symbol(const Self &other) const {                            \
        return static_cast<std::make_signed_t<Offset>>(*this - other) symbol 0;                    \
    }
    C2CL_CUB_COMPARISON(==)
    C2CL_CUB_COMPARISON(!=)
    C2CL_CUB_COMPARISON(<)
    C2CL_CUB_COMPARISON(<=)
    C2CL_CUB_COMPARISON(>)
    C2CL_CUB_COMPARISON(>=)
#undef C2CL_CUB_COMPARISON

    // How far the offset 0 of this iterator lies after that of another.
    __host__ __device__ Offset origin_after(const Self &) const { return 0; }

  protected:
    __host__ __device__ const Self &self() const { return static_cast<const Self &>(*this); }

    Offset offset = 0;
};

} // namespace detail
CUB_NAMESPACE_END
