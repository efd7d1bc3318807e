// Thrust's tuple and pair, which are libcu++'s.
#ifndef CUDA2CL_THRUST_TUPLE_H
#define CUDA2CL_THRUST_TUPLE_H

#include <thrust/detail/config.h>

#include <cuda/std/tuple>
#include <cuda/std/utility>

THRUST_NAMESPACE_BEGIN
using ::cuda::std::get;
using ::cuda::std::make_pair;
using ::cuda::std::make_tuple;
using ::cuda::std::pair;
using ::cuda::std::tie;
using ::cuda::std::tuple;
using ::cuda::std::tuple_element;
using ::cuda::std::tuple_size;
THRUST_NAMESPACE_END

#endif
