/* CUDA arrays: texels of one format in up to three dimensions, and copies to and from them. */
#ifndef CUDA2CL_RUNTIME_ARRAYS_H
#define CUDA2CL_RUNTIME_ARRAYS_H

#include <cuda2cl/runtime/memory.h>
#include <cuda2cl/vector_types.h>

#define c2clArrayDefault 0x00
#define c2clArrayLayered 0x01
#define c2clArraySurfaceLoadStore 0x02
#define c2clArrayCubemap 0x04
#define c2clArrayTextureGather 0x08

typedef enum c2clChannelFormatKind {
    c2clChannelFormatKindSigned,
    c2clChannelFormatKindUnsigned,
    c2clChannelFormatKindFloat,
    c2clChannelFormatKindNone
} c2clChannelFormatKind;

typedef struct c2clChannelFormatDesc {
    int x, y, z, w; /* bits */
    c2clChannelFormatKind f;
} c2clChannelFormatDesc;

C2CL_BEGIN_C
c2clChannelFormatDesc c2clCreateChannelDesc(int x, int y, int z, int w, c2clChannelFormatKind kind);
c2clChannelFormatDesc c2clCreateChannelDescHalf(void);
c2clChannelFormatDesc c2clCreateChannelDescHalf2(void);
c2clChannelFormatDesc c2clCreateChannelDescHalf4(void);

c2clError_t c2clMallocArray(c2clArray_t *array, const c2clChannelFormatDesc *format, size_t width,
                            size_t height C2CL_DEFAULT(0), unsigned flags C2CL_DEFAULT(0));
c2clError_t c2clMalloc3DArray(c2clArray_t *array, const c2clChannelFormatDesc *format,
                              c2clExtent extent, unsigned flags C2CL_DEFAULT(0));
c2clError_t c2clFreeArray(c2clArray_t array);
c2clError_t c2clArrayGetInfo(c2clChannelFormatDesc *format, c2clExtent *extent, unsigned *flags,
                             c2clArray_t array);
c2clError_t c2clGetChannelDesc(c2clChannelFormatDesc *format, c2clArray_const_t array);

c2clError_t c2clMallocMipmappedArray(c2clMipmappedArray_t *mipmap,
                                     const c2clChannelFormatDesc *format, c2clExtent extent,
                                     unsigned levels, unsigned flags C2CL_DEFAULT(0));
c2clError_t c2clGetMipmappedArrayLevel(c2clArray_t *array, c2clMipmappedArray_const_t mipmap,
                                       unsigned level);
c2clError_t c2clFreeMipmappedArray(c2clMipmappedArray_t mipmap);

/* Here x, widths and sizes are in bytes. */
c2clError_t c2clMemcpy2DToArray(c2clArray_t to, size_t x, size_t y, const void *from, size_t pitch,
                                size_t width, size_t height, c2clMemcpyKind kind);
c2clError_t c2clMemcpy2DToArrayAsync(c2clArray_t to, size_t x, size_t y, const void *from,
                                     size_t pitch, size_t width, size_t height, c2clMemcpyKind kind,
                                     c2clStream_t stream C2CL_DEFAULT(0));
c2clError_t c2clMemcpy2DFromArray(void *to, size_t pitch, c2clArray_const_t from, size_t x,
                                  size_t y, size_t width, size_t height, c2clMemcpyKind kind);
c2clError_t c2clMemcpy2DFromArrayAsync(void *to, size_t pitch, c2clArray_const_t from, size_t x,
                                       size_t y, size_t width, size_t height, c2clMemcpyKind kind,
                                       c2clStream_t stream C2CL_DEFAULT(0));
c2clError_t c2clMemcpy2DArrayToArray(c2clArray_t to, size_t to_x, size_t to_y,
                                     c2clArray_const_t from, size_t from_x, size_t from_y,
                                     size_t width, size_t height,
                                     c2clMemcpyKind kind C2CL_DEFAULT(c2clMemcpyDeviceToDevice));
c2clError_t c2clMemcpyToArray(c2clArray_t to, size_t x, size_t y, const void *from, size_t size,
                              c2clMemcpyKind kind);
c2clError_t c2clMemcpyToArrayAsync(c2clArray_t to, size_t x, size_t y, const void *from,
                                   size_t size, c2clMemcpyKind kind,
                                   c2clStream_t stream C2CL_DEFAULT(0));
c2clError_t c2clMemcpyFromArray(void *to, c2clArray_const_t from, size_t x, size_t y, size_t size,
                                c2clMemcpyKind kind);
c2clError_t c2clMemcpyFromArrayAsync(void *to, c2clArray_const_t from, size_t x, size_t y,
                                     size_t size, c2clMemcpyKind kind,
                                     c2clStream_t stream C2CL_DEFAULT(0));
c2clError_t c2clMemcpyArrayToArray(c2clArray_t to, size_t to_x, size_t to_y, c2clArray_const_t from,
                                   size_t from_x, size_t from_y, size_t size,
                                   c2clMemcpyKind kind C2CL_DEFAULT(c2clMemcpyDeviceToDevice));
C2CL_END_C

#ifdef __cplusplus
extern "C++" {
/* What a texel of type T consists of. */
template <class T> struct c2clTexel {
    typedef char Channel;
    enum { channels = 0, kind = c2clChannelFormatKindNone };
};

#define C2CL_TEXEL(Type, Scalar, count, Kind)                                                      \
    template <> struct c2clTexel<Type> {                                                           \
        typedef Scalar Channel;                                                                    \
        enum { channels = count, kind = c2clChannelFormatKind##Kind };                             \
    };
#define C2CL_TEXELS(name, Scalar, Kind)                                                            \
    C2CL_TEXEL(Scalar, Scalar, 1, Kind)                                                            \
    C2CL_TEXEL(name##1, Scalar, 1, Kind)                                                           \
    C2CL_TEXEL(name##2, Scalar, 2, Kind)                                                           \
    C2CL_TEXEL(name##4, Scalar, 4, Kind)
C2CL_TEXEL(char, char, 1, Signed)
C2CL_TEXELS(char, signed char, Signed)
C2CL_TEXELS(uchar, unsigned char, Unsigned)
C2CL_TEXELS(short, short, Signed)
C2CL_TEXELS(ushort, unsigned short, Unsigned)
C2CL_TEXELS(int, int, Signed)
C2CL_TEXELS(uint, unsigned, Unsigned)
C2CL_TEXELS(float, float, Float)
#undef C2CL_TEXELS
#undef C2CL_TEXEL

template <class T> c2clChannelFormatDesc c2clCreateChannelDesc() {
    const int bits = 8 * sizeof(typename c2clTexel<T>::Channel), n = c2clTexel<T>::channels;
    return c2clCreateChannelDesc(n > 0 ? bits : 0, n > 1 ? bits : 0, n > 2 ? bits : 0,
                                 n > 3 ? bits : 0, (c2clChannelFormatKind)c2clTexel<T>::kind);
}
}
#endif

#endif
