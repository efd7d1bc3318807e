// Warp operations and atomics that are built from the primitives in rules/.
#ifndef CUDA2CL_WARP_H
#define CUDA2CL_WARP_H

#ifdef C2CL_FRONTEND

template <class T> __device__ inline unsigned __match_all_sync(unsigned mask, T value, int *same) {
    unsigned peers = __match_any_sync(mask, value);
    *same = peers == __ballot_sync(mask, 1);
    return *same ? mask : 0;
}

// CUDA promises atomicity for each element, not for the vector.
#define C2CL_VECTOR_ATOMIC_ADD(name)                                                               \
    __device__ inline float2 name(float2 *address, float2 value) {                                 \
        return {name(&address->x, value.x), name(&address->y, value.y)};                           \
    }                                                                                              \
    __device__ inline float4 name(float4 *address, float4 value) {                                 \
        return {name(&address->x, value.x), name(&address->y, value.y),                            \
                name(&address->z, value.z), name(&address->w, value.w)};                           \
    }
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 900
C2CL_VECTOR_ATOMIC_ADD(atomicAdd)
C2CL_VECTOR_ATOMIC_ADD(atomicAdd_block)
C2CL_VECTOR_ATOMIC_ADD(atomicAdd_system)
#endif
#undef C2CL_VECTOR_ATOMIC_ADD

#endif

#endif
