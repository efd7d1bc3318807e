// Whether an iterator's items follow each other in memory.
#ifndef CUDA2CL_THRUST_IS_CONTIGUOUS_ITERATOR_H
#define CUDA2CL_THRUST_IS_CONTIGUOUS_ITERATOR_H

#include <thrust/detail/parallel_memory.h>

THRUST_NAMESPACE_BEGIN

template <class It> struct proclaim_contiguous_iterator : std::false_type {};

template <class It>
using is_contiguous_iterator = detail::flag<detail::backend::is_contiguous<It>::value ||
                                            proclaim_contiguous_iterator<It>::value>;
template <class It> constexpr bool is_contiguous_iterator_v = is_contiguous_iterator<It>::value;

THRUST_NAMESPACE_END

#endif
