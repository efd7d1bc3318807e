// cuda::std is the standard library, whose constexpr functions device code may call. What libcu++
// offers ahead of its standard, or on the device without constexpr, is added here.
#ifndef CUDA2CL_STD_H
#define CUDA2CL_STD_H

#include <cuda_runtime.h>

#include <utility>

namespace cuda {
namespace std {
using namespace ::std;

#if __cplusplus < 202002L
struct identity {
    template <class T> C2CL_HOST_DEVICE constexpr T &&operator()(T &&value) const {
        return static_cast<T &&>(value);
    }
};

template <class T> C2CL_HOST_DEVICE void swap(T &a, T &b) {
    T held = static_cast<T &&>(a);
    a = static_cast<T &&>(b);
    b = static_cast<T &&>(held);
}
#endif

} // namespace std
} // namespace cuda

#endif
