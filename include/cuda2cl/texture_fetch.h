// Textures and surfaces in device code. Addressing and filtering are in src/device/textures.cl.
#ifndef CUDA2CL_TEXTURE_FETCH_H
#define CUDA2CL_TEXTURE_FETCH_H

#include "runtime/textures.h"

// The references that CUDA 12 removed. Define the macro if a program has its own use for the names.
#ifndef C2CL_NO_TEXTURE_REFERENCES
#ifdef C2CL_FRONTEND
#define C2CL_DEVICE_TYPE(kind)                                                                     \
    __attribute__((device_builtin_##kind##_type, annotate("c2cl_device_type")))
#else
#define C2CL_DEVICE_TYPE(kind)
#endif

template <class T, int Type = c2clTextureType1D, c2clTextureReadMode Mode = c2clReadModeElementType>
struct C2CL_DEVICE_TYPE(texture) texture : c2clTextureReference {
    texture(int is_normalized = 0, c2clTextureFilterMode filter = c2clFilterModePoint,
            c2clTextureAddressMode address = c2clAddressModeClamp,
            c2clChannelFormatDesc format = c2clCreateChannelDesc<T>())
        : c2clTextureReference() {
        normalized = is_normalized;
        filterMode = filter;
        addressMode[0] = addressMode[1] = addressMode[2] = address;
        channelDesc = format;
        readMode = Mode;
    }
};

template <class T, int Type = c2clSurfaceType1D>
struct C2CL_DEVICE_TYPE(surface) surface : c2clSurfaceReference {};
#undef C2CL_DEVICE_TYPE
#endif

#ifdef C2CL_FRONTEND

// How a texel of type T comes out of the four words that the primitives fill.
template <class T> struct c2clFetched {
    typedef typename c2clTexel<T>::Channel Channel;
    static_assert(c2clTexel<T>::channels > 0, "a texture cannot be read as this type");
    static const int words = sizeof(Channel) == 4 ? c2clTexel<T>::channels : 0;
};

template <class Channel> __device__ inline Channel c2clChannelAs(unsigned word, Channel *) {
    return (Channel)word;
}
__device__ inline float c2clChannelAs(unsigned word, float *) { return __uint_as_float(word); }

template <class T> __device__ inline T c2clTexelAs(const unsigned *words) {
    T texel;
    typename c2clFetched<T>::Channel *channels = (typename c2clFetched<T>::Channel *)&texel;
    for (int i = 0; i < c2clTexel<T>::channels; i++)
        channels[i] = c2clChannelAs(words[i], channels);
    return texel;
}

#define C2CL_UNPACK(...) __VA_ARGS__

// Each fetch returns its texel, or stores it through a first argument.
#define C2CL_FETCH(name, parameters, arguments, call)                                              \
    template <class T>                                                                             \
    __device__ inline T name(c2clTextureObject_t from, C2CL_UNPACK parameters) {                   \
        unsigned words[4];                                                                         \
        call;                                                                                      \
        return c2clTexelAs<T>(words);                                                              \
    }                                                                                              \
    template <class T>                                                                             \
    __device__ inline void name(T *to, c2clTextureObject_t from, C2CL_UNPACK parameters) {         \
        *to = name<T>(from, C2CL_UNPACK arguments);                                                \
    }                                                                                              \
    C2CL_FETCH_BY_REFERENCE(name, parameters, arguments)

#ifdef C2CL_NO_TEXTURE_REFERENCES
#define C2CL_FETCH_BY_REFERENCE(name, parameters, arguments)
#define C2CL_ACCESS_BY_REFERENCE(name, parameters, arguments)
#else
template <class T, bool IsNormalized, int Channels = c2clTexel<T>::channels> struct c2clReadAs {
    typedef T Type;
};
template <class T> struct c2clReadAs<T, true, 1> { typedef float Type; };
template <class T> struct c2clReadAs<T, true, 2> { typedef float2 Type; };
template <class T> struct c2clReadAs<T, true, 4> { typedef float4 Type; };

#define C2CL_FETCH_BY_REFERENCE(name, parameters, arguments)                                       \
    template <class T, int Type, c2clTextureReadMode Mode>                                         \
    __device__ inline typename c2clReadAs<T, Mode == c2clReadModeNormalizedFloat>::Type name(      \
        const texture<T, Type, Mode> &from, C2CL_UNPACK parameters) {                              \
        return name<typename c2clReadAs<T, Mode == c2clReadModeNormalizedFloat>::Type>(            \
            from.handle, C2CL_UNPACK arguments);                                                   \
    }

#define C2CL_ACCESS_BY_REFERENCE(name, parameters, arguments)                                      \
    template <class T, int Type>                                                                   \
    __device__ inline T name##read(const surface<void, Type> &from, C2CL_UNPACK parameters,        \
                                   c2clSurfaceBoundaryMode mode = c2clBoundaryModeTrap) {          \
        return name##read<T>(from.handle, C2CL_UNPACK arguments, mode);                            \
    }                                                                                              \
    template <class T, int Type>                                                                   \
    __device__ inline void name##read(T *to, const surface<void, Type> &from,                      \
                                      C2CL_UNPACK parameters,                                      \
                                      c2clSurfaceBoundaryMode mode = c2clBoundaryModeTrap) {       \
        *to = name##read<T>(from.handle, C2CL_UNPACK arguments, mode);                             \
    }                                                                                              \
    template <class T, int Type>                                                                   \
    __device__ inline void name##write(T value, const surface<void, Type> &to,                     \
                                       C2CL_UNPACK parameters,                                     \
                                       c2clSurfaceBoundaryMode mode = c2clBoundaryModeTrap) {      \
        name##write(value, to.handle, C2CL_UNPACK arguments, mode);                                \
    }
#endif

#define C2CL_SAMPLE(...) __c2cl_texture_sample(words, c2clFetched<T>::words, from, __VA_ARGS__)
#define C2CL_CUBE(...) __c2cl_texture_cube(words, c2clFetched<T>::words, from, __VA_ARGS__)
C2CL_FETCH(tex1Dfetch, (int x), (x), __c2cl_texture_fetch(words, c2clFetched<T>::words, from, x))
C2CL_FETCH(tex1D, (float x), (x), C2CL_SAMPLE(1, x, 0, 0, 0))
C2CL_FETCH(tex2D, (float x, float y), (x, y), C2CL_SAMPLE(2, x, y, 0, 0))
C2CL_FETCH(tex3D, (float x, float y, float z), (x, y, z), C2CL_SAMPLE(3, x, y, z, 0))
C2CL_FETCH(tex1DLayered, (float x, int layer), (x, layer), C2CL_SAMPLE(1, x, 0, 0, layer))
C2CL_FETCH(tex2DLayered, (float x, float y, int layer), (x, y, layer),
           C2CL_SAMPLE(2, x, y, 0, layer))
C2CL_FETCH(texCubemap, (float x, float y, float z), (x, y, z), C2CL_CUBE(x, y, z, 0))
C2CL_FETCH(texCubemapLayered, (float x, float y, float z, int layer), (x, y, z, layer),
           C2CL_CUBE(x, y, z, layer))

// A fetch from a mipmap reads one level as a texture of its own, or two, and blends them.
template <class T, class Fetch>
__device__ inline T c2clFetchLevels(c2clTextureObject_t from, float level, Fetch fetch) {
    int weight;
    from = __c2cl_texture_level(&weight, from, level);
    T texel = fetch(from);
    if (weight) {
        T next = fetch(__c2cl_next_level(from));
        typedef typename c2clFetched<T>::Channel Channel;
        for (int i = 0; i < c2clTexel<T>::channels; i++)
            ((Channel *)&texel)[i] +=
                (((Channel *)&next)[i] - ((Channel *)&texel)[i]) * (weight / 256.0f);
    }
    return texel;
}

#define C2CL_FETCH_LEVEL(name, suffix, parameters, arguments, more, more_arguments, level)         \
    template <class T>                                                                             \
    __device__ inline T name##suffix(c2clTextureObject_t from, C2CL_UNPACK parameters,             \
                                     C2CL_UNPACK more) {                                           \
        return c2clFetchLevels<T>(from, level, [&](c2clTextureObject_t one) {                      \
            return name<T>(one, C2CL_UNPACK arguments);                                            \
        });                                                                                        \
    }                                                                                              \
    template <class T>                                                                             \
    __device__ inline void name##suffix(T *to, c2clTextureObject_t from, C2CL_UNPACK parameters,   \
                                        C2CL_UNPACK more) {                                        \
        *to = name##suffix<T>(from, C2CL_UNPACK arguments, C2CL_UNPACK more_arguments);            \
    }
#define C2CL_LOD(name, parameters, arguments)                                                      \
    C2CL_FETCH_LEVEL(name, Lod, parameters, arguments, (float level), (level), level)
#define C2CL_LOD_AND_GRAD(name, parameters, arguments, Step)                                       \
    C2CL_LOD(name, parameters, arguments)                                                          \
    C2CL_FETCH_LEVEL(name, Grad, parameters, arguments, (Step across, Step down), (across, down),  \
                     log2f(fmaxf(c2clReach(from, across), c2clReach(from, down))))

__device__ inline float c2clReach(c2clTextureObject_t of, float step) {
    return __c2cl_texture_reach(of, step, 0, 0);
}
__device__ inline float c2clReach(c2clTextureObject_t of, float2 step) {
    return __c2cl_texture_reach(of, step.x, step.y, 0);
}
__device__ inline float c2clReach(c2clTextureObject_t of, float4 step) {
    return __c2cl_texture_reach(of, step.x, step.y, step.z);
}

C2CL_LOD_AND_GRAD(tex1D, (float x), (x), float)
C2CL_LOD_AND_GRAD(tex2D, (float x, float y), (x, y), float2)
C2CL_LOD_AND_GRAD(tex3D, (float x, float y, float z), (x, y, z), float4)
C2CL_LOD_AND_GRAD(tex1DLayered, (float x, int layer), (x, layer), float)
C2CL_LOD_AND_GRAD(tex2DLayered, (float x, float y, int layer), (x, y, layer), float2)
C2CL_LOD(texCubemap, (float x, float y, float z), (x, y, z))
C2CL_LOD(texCubemapLayered, (float x, float y, float z, int layer), (x, y, z, layer))

template <class T>
__device__ inline T tex2Dgather(c2clTextureObject_t from, float x, float y, int channel = 0) {
    unsigned words[4];
    __c2cl_texture_gather(words, from, x, y, channel);
    return c2clTexelAs<T>(words);
}

// A surface's x is in bytes. The address is 0 where a read gives zeros and a write is dropped.
__device__ inline unsigned long long c2clSurfaceTexel(c2clSurfaceObject_t of, int size, int x,
                                                      int y, int z, c2clSurfaceBoundaryMode mode) {
    unsigned long long address =
        __c2cl_surface_address(of, size, x, y, z, mode == c2clBoundaryModeClamp);
    if (!address && mode == c2clBoundaryModeTrap)
        __trap();
    return address;
}

#define C2CL_ACCESS(name, parameters, arguments, ...)                                              \
    template <class T>                                                                             \
    __device__ inline T name##read(c2clSurfaceObject_t from, C2CL_UNPACK parameters,               \
                                   c2clSurfaceBoundaryMode mode = c2clBoundaryModeTrap) {          \
        unsigned long long address = c2clSurfaceTexel(from, sizeof(T), __VA_ARGS__, mode);         \
        return address ? *(const T *)address : T();                                                \
    }                                                                                              \
    template <class T>                                                                             \
    __device__ inline void name##read(T *to, c2clSurfaceObject_t from, C2CL_UNPACK parameters,     \
                                      c2clSurfaceBoundaryMode mode = c2clBoundaryModeTrap) {       \
        *to = name##read<T>(from, C2CL_UNPACK arguments, mode);                                    \
    }                                                                                              \
    template <class T>                                                                             \
    __device__ inline void name##write(T value, c2clSurfaceObject_t to, C2CL_UNPACK parameters,    \
                                       c2clSurfaceBoundaryMode mode = c2clBoundaryModeTrap) {      \
        unsigned long long address = c2clSurfaceTexel(to, sizeof(T), __VA_ARGS__, mode);           \
        if (address)                                                                               \
            *(T *)address = value;                                                                 \
    }                                                                                              \
    C2CL_ACCESS_BY_REFERENCE(name, parameters, arguments)

C2CL_ACCESS(surf1D, (int x), (x), x, 0, 0)
C2CL_ACCESS(surf2D, (int x, int y), (x, y), x, y, 0)
C2CL_ACCESS(surf3D, (int x, int y, int z), (x, y, z), x, y, z)
C2CL_ACCESS(surf1DLayered, (int x, int layer), (x, layer), x, 0, layer)
C2CL_ACCESS(surf2DLayered, (int x, int y, int layer), (x, y, layer), x, y, layer)

#undef C2CL_ACCESS
#undef C2CL_ACCESS_BY_REFERENCE
#undef C2CL_CUBE
#undef C2CL_FETCH
#undef C2CL_FETCH_BY_REFERENCE
#undef C2CL_FETCH_LEVEL
#undef C2CL_LOD
#undef C2CL_LOD_AND_GRAD
#undef C2CL_SAMPLE
#undef C2CL_UNPACK

#endif

#endif
