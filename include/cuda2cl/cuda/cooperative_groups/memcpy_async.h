// Copies that a group shares out. They are done at once, so waiting for one is only a barrier.
#ifndef CUDA2CL_COOPERATIVE_GROUPS_MEMCPY_ASYNC_H
#define CUDA2CL_COOPERATIVE_GROUPS_MEMCPY_ASYNC_H

#include "../cooperative_groups.h"

namespace cooperative_groups {

template <class Group, class T, class Size>
__device__ void memcpy_async(const Group &group, T *to, const T *from, const Size &bytes) {
    size_t count = size_t(bytes) / sizeof(T);
    for (size_t i = group.thread_rank(); i < count; i += group.size())
        to[i] = from[i];
    for (size_t i = count * sizeof(T) + group.thread_rank(); i < size_t(bytes); i += group.size())
        ((char *)to)[i] = ((const char *)from)[i];
}

template <class Group, class T>
__device__ void memcpy_async(const Group &group, T *to, size_t to_count, const T *from,
                             size_t from_count) {
    memcpy_async(group, to, from, (to_count < from_count ? to_count : from_count) * sizeof(T));
}

template <class Group> __device__ void wait(const Group &group) { group.sync(); }
template <unsigned Stages, class Group> __device__ void wait_prior(const Group &group) {
    group.sync();
}

} // namespace cooperative_groups

#endif
