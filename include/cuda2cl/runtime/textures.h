/* Textures and surfaces, as the host sees them: objects, and the references that CUDA 12 removed.
 */
#ifndef CUDA2CL_RUNTIME_TEXTURES_H
#define CUDA2CL_RUNTIME_TEXTURES_H

#include <cuda2cl/runtime/arrays.h>

#define c2clTextureType1D 0x01
#define c2clTextureType2D 0x02
#define c2clTextureType3D 0x03
#define c2clTextureTypeCubemap 0x0c
#define c2clTextureType1DLayered 0xf1
#define c2clTextureType2DLayered 0xf2
#define c2clTextureTypeCubemapLayered 0xfc
#define c2clSurfaceType1D 0x01
#define c2clSurfaceType2D 0x02
#define c2clSurfaceType3D 0x03
#define c2clSurfaceType1DLayered 0xf1
#define c2clSurfaceType2DLayered 0xf2

/* The device address of a descriptor, so it can be stored wherever a pointer can. */
typedef unsigned long long c2clTextureObject_t;
typedef unsigned long long c2clSurfaceObject_t;

typedef enum c2clTextureAddressMode {
    c2clAddressModeWrap,
    c2clAddressModeClamp,
    c2clAddressModeMirror,
    c2clAddressModeBorder
} c2clTextureAddressMode;

typedef enum c2clTextureFilterMode {
    c2clFilterModePoint,
    c2clFilterModeLinear
} c2clTextureFilterMode;

typedef enum c2clTextureReadMode {
    c2clReadModeElementType,
    c2clReadModeNormalizedFloat
} c2clTextureReadMode;

typedef enum c2clSurfaceBoundaryMode {
    c2clBoundaryModeZero,
    c2clBoundaryModeClamp,
    c2clBoundaryModeTrap
} c2clSurfaceBoundaryMode;

typedef enum c2clResourceType {
    c2clResourceTypeArray = 0,
    c2clResourceTypeMipmappedArray = 1,
    c2clResourceTypeLinear = 2,
    c2clResourceTypePitch2D = 3
} c2clResourceType;

typedef struct c2clResourceDesc {
    c2clResourceType resType;
    union {
        struct {
            c2clArray_t array;
        } array;
        struct {
            c2clMipmappedArray_t mipmap;
        } mipmap;
        struct {
            void *devPtr;
            c2clChannelFormatDesc desc;
            size_t sizeInBytes;
        } linear;
        struct {
            void *devPtr;
            c2clChannelFormatDesc desc;
            size_t width, height, pitchInBytes;
        } pitch2D;
    } res;
    unsigned flags;
} c2clResourceDesc;

typedef struct c2clTextureDesc {
    c2clTextureAddressMode addressMode[3];
    c2clTextureFilterMode filterMode;
    c2clTextureReadMode readMode;
    int sRGB;
    float borderColor[4];
    int normalizedCoords;
    unsigned maxAnisotropy;
    c2clTextureFilterMode mipmapFilterMode;
    float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
    int disableTrilinearOptimization, seamlessCubemap;
} c2clTextureDesc;

/* A reference is a device variable. Kernels read only `handle`, which binding sets. */
typedef struct c2clTextureReference {
    c2clTextureObject_t handle;
    int normalized;
    c2clTextureFilterMode filterMode;
    c2clTextureAddressMode addressMode[3];
    c2clChannelFormatDesc channelDesc;
    c2clTextureReadMode readMode;
    int sRGB;
} c2clTextureReference;

typedef struct c2clSurfaceReference {
    c2clSurfaceObject_t handle;
    c2clChannelFormatDesc channelDesc;
} c2clSurfaceReference;

C2CL_BEGIN_C
/* Resource views are not supported: `view` must be null. */
c2clError_t c2clCreateTextureObject(c2clTextureObject_t *texture, const c2clResourceDesc *resource,
                                    const c2clTextureDesc *sampling, const void *view);
c2clError_t c2clDestroyTextureObject(c2clTextureObject_t texture);
c2clError_t c2clGetTextureObjectResourceDesc(c2clResourceDesc *resource,
                                             c2clTextureObject_t texture);
c2clError_t c2clGetTextureObjectTextureDesc(c2clTextureDesc *sampling, c2clTextureObject_t texture);
c2clError_t c2clCreateSurfaceObject(c2clSurfaceObject_t *surface, const c2clResourceDesc *resource);
c2clError_t c2clDestroySurfaceObject(c2clSurfaceObject_t surface);
c2clError_t c2clGetSurfaceObjectResourceDesc(c2clResourceDesc *resource,
                                             c2clSurfaceObject_t surface);

c2clError_t c2clBindTexture(size_t *offset, const c2clTextureReference *texture,
                            const void *pointer, const c2clChannelFormatDesc *format,
                            size_t size C2CL_DEFAULT(~0U));
c2clError_t c2clBindTexture2D(size_t *offset, const c2clTextureReference *texture,
                              const void *pointer, const c2clChannelFormatDesc *format,
                              size_t width, size_t height, size_t pitch);
c2clError_t c2clBindTextureToArray(const c2clTextureReference *texture, c2clArray_const_t array,
                                   const c2clChannelFormatDesc *format);
c2clError_t c2clUnbindTexture(const c2clTextureReference *texture);
c2clError_t c2clBindSurfaceToArray(const c2clSurfaceReference *surface, c2clArray_const_t array,
                                   const c2clChannelFormatDesc *format);
C2CL_END_C

#ifdef C2CL_NAMES_CALLER
static inline c2clError_t c2clBindTextureHere(size_t *offset, const c2clTextureReference *texture,
                                              const void *pointer,
                                              const c2clChannelFormatDesc *format,
                                              size_t size C2CL_DEFAULT(~0U)) {
    return c2clBindTexture(offset, (const c2clTextureReference *)C2CL_HERE(texture), pointer,
                           format, size);
}
static inline c2clError_t c2clBindTexture2DHere(size_t *offset, const c2clTextureReference *texture,
                                                const void *pointer,
                                                const c2clChannelFormatDesc *format, size_t width,
                                                size_t height, size_t pitch) {
    return c2clBindTexture2D(offset, (const c2clTextureReference *)C2CL_HERE(texture), pointer,
                             format, width, height, pitch);
}
static inline c2clError_t c2clBindTextureToArrayHere(const c2clTextureReference *texture,
                                                     c2clArray_const_t array,
                                                     const c2clChannelFormatDesc *format) {
    return c2clBindTextureToArray((const c2clTextureReference *)C2CL_HERE(texture), array, format);
}
static inline c2clError_t c2clUnbindTextureHere(const c2clTextureReference *texture) {
    return c2clUnbindTexture((const c2clTextureReference *)C2CL_HERE(texture));
}
static inline c2clError_t c2clBindSurfaceToArrayHere(const c2clSurfaceReference *surface,
                                                     c2clArray_const_t array,
                                                     const c2clChannelFormatDesc *format) {
    return c2clBindSurfaceToArray((const c2clSurfaceReference *)C2CL_HERE(surface), array, format);
}
#define c2clBindTexture c2clBindTextureHere
#define c2clBindTexture2D c2clBindTexture2DHere
#define c2clBindTextureToArray c2clBindTextureToArrayHere
#define c2clUnbindTexture c2clUnbindTextureHere
#define c2clBindSurfaceToArray c2clBindSurfaceToArrayHere
#endif

#ifdef __cplusplus
extern "C++" {
static inline c2clError_t c2clBindTexture(size_t *offset, const c2clTextureReference &texture,
                                          const void *pointer, const c2clChannelFormatDesc &format,
                                          size_t size = ~0U) {
    return c2clBindTexture(offset, &texture, pointer, &format, size);
}
static inline c2clError_t c2clBindTexture(size_t *offset, const c2clTextureReference &texture,
                                          const void *pointer, size_t size = ~0U) {
    return c2clBindTexture(offset, &texture, pointer, &texture.channelDesc, size);
}
static inline c2clError_t c2clBindTexture2D(size_t *offset, const c2clTextureReference &texture,
                                            const void *pointer,
                                            const c2clChannelFormatDesc &format, size_t width,
                                            size_t height, size_t pitch) {
    return c2clBindTexture2D(offset, &texture, pointer, &format, width, height, pitch);
}
static inline c2clError_t c2clBindTexture2D(size_t *offset, const c2clTextureReference &texture,
                                            const void *pointer, size_t width, size_t height,
                                            size_t pitch) {
    return c2clBindTexture2D(offset, &texture, pointer, &texture.channelDesc, width, height, pitch);
}
static inline c2clError_t c2clBindTextureToArray(const c2clTextureReference &texture,
                                                 c2clArray_const_t array,
                                                 const c2clChannelFormatDesc &format) {
    return c2clBindTextureToArray(&texture, array, &format);
}
static inline c2clError_t c2clBindTextureToArray(const c2clTextureReference &texture,
                                                 c2clArray_const_t array) {
    return c2clBindTextureToArray(&texture, array, 0);
}
static inline c2clError_t c2clUnbindTexture(const c2clTextureReference &texture) {
    return c2clUnbindTexture(&texture);
}
static inline c2clError_t c2clBindSurfaceToArray(const c2clSurfaceReference &surface,
                                                 c2clArray_const_t array,
                                                 const c2clChannelFormatDesc &format) {
    return c2clBindSurfaceToArray(&surface, array, &format);
}
static inline c2clError_t c2clBindSurfaceToArray(const c2clSurfaceReference &surface,
                                                 c2clArray_const_t array) {
    return c2clBindSurfaceToArray(&surface, array, 0);
}
}
#endif

#endif
