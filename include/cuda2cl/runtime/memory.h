/* Linear memory: allocation, copies and fills, on the device and on the host. */
#ifndef CUDA2CL_RUNTIME_MEMORY_H
#define CUDA2CL_RUNTIME_MEMORY_H

#include <cuda2cl/runtime/errors.h>

#define c2clHostAllocDefault 0x00
#define c2clHostAllocPortable 0x01
#define c2clHostAllocMapped 0x02
#define c2clHostAllocWriteCombined 0x04
#define c2clHostRegisterDefault 0x00
#define c2clHostRegisterPortable 0x01
#define c2clHostRegisterMapped 0x02
#define c2clHostRegisterReadOnly 0x08
#define c2clMemAttachGlobal 0x01
#define c2clMemAttachHost 0x02
#define c2clMemAttachSingle 0x04

typedef enum c2clMemcpyKind {
    c2clMemcpyHostToHost,
    c2clMemcpyHostToDevice,
    c2clMemcpyDeviceToHost,
    c2clMemcpyDeviceToDevice,
    c2clMemcpyDefault
} c2clMemcpyKind;

typedef enum c2clMemoryType {
    c2clMemoryTypeUnregistered,
    c2clMemoryTypeHost,
    c2clMemoryTypeDevice,
    c2clMemoryTypeManaged
} c2clMemoryType;

typedef struct c2clPointerAttributes {
    c2clMemoryType type;
    int device;
    void *devicePointer, *hostPointer;
    c2clMemoryType memoryType; /* this and the next are from before CUDA 11 */
    int isManaged;
} c2clPointerAttributes;

typedef enum c2clMemoryAdvise {
    c2clMemAdviseSetReadMostly = 1,
    c2clMemAdviseUnsetReadMostly,
    c2clMemAdviseSetPreferredLocation,
    c2clMemAdviseUnsetPreferredLocation,
    c2clMemAdviseSetAccessedBy,
    c2clMemAdviseUnsetAccessedBy
} c2clMemoryAdvise;

typedef enum c2clMemLocationType {
    c2clMemLocationTypeInvalid,
    c2clMemLocationTypeDevice,
    c2clMemLocationTypeHost,
    c2clMemLocationTypeHostNuma,
    c2clMemLocationTypeHostNumaCurrent
} c2clMemLocationType;

typedef struct c2clMemLocation {
    c2clMemLocationType type;
    int id;
} c2clMemLocation;

typedef enum c2clMemAllocationType {
    c2clMemAllocationTypeInvalid,
    c2clMemAllocationTypePinned
} c2clMemAllocationType;

typedef enum c2clMemAllocationHandleType { c2clMemHandleTypeNone } c2clMemAllocationHandleType;

typedef struct c2clMemPoolProps {
    c2clMemAllocationType allocType;
    c2clMemAllocationHandleType handleTypes;
    c2clMemLocation location;
    void *win32SecurityAttributes;
    size_t maxSize;
    unsigned short usage;
    unsigned char reserved[54];
} c2clMemPoolProps;

typedef enum c2clMemPoolAttr {
    c2clMemPoolReuseFollowEventDependencies = 1,
    c2clMemPoolReuseAllowOpportunistic,
    c2clMemPoolReuseAllowInternalDependencies,
    c2clMemPoolAttrReleaseThreshold,
    c2clMemPoolAttrReservedMemCurrent,
    c2clMemPoolAttrUsedMemCurrent = 7
} c2clMemPoolAttr;

typedef enum c2clMemcpySrcAccessOrder {
    c2clMemcpySrcAccessOrderInvalid,
    c2clMemcpySrcAccessOrderStream,
    c2clMemcpySrcAccessOrderDuringApiCall,
    c2clMemcpySrcAccessOrderAny
} c2clMemcpySrcAccessOrder;

typedef enum c2clMemcpyFlags {
    c2clMemcpyFlagDefault,
    c2clMemcpyFlagPreferOverlapWithCompute
} c2clMemcpyFlags;

typedef struct c2clMemcpyAttributes {
    c2clMemcpySrcAccessOrder srcAccessOrder;
    c2clMemLocation srcLocHint, dstLocHint;
    unsigned flags;
} c2clMemcpyAttributes;

typedef struct c2clExtent {
    size_t width, height, depth;
} c2clExtent;

typedef struct c2clPos {
    size_t x, y, z;
} c2clPos;

typedef struct c2clPitchedPtr {
    void *ptr;
    size_t pitch, xsize, ysize;
} c2clPitchedPtr;

typedef struct c2clMemcpy3DParms {
    c2clArray_t srcArray;
    c2clPos srcPos;
    c2clPitchedPtr srcPtr;
    c2clArray_t dstArray;
    c2clPos dstPos;
    c2clPitchedPtr dstPtr;
    c2clExtent extent;
    c2clMemcpyKind kind;
} c2clMemcpy3DParms;

typedef struct c2clMemcpy3DPeerParms {
    c2clArray_t srcArray;
    c2clPos srcPos;
    c2clPitchedPtr srcPtr;
    int srcDevice;
    c2clArray_t dstArray;
    c2clPos dstPos;
    c2clPitchedPtr dstPtr;
    int dstDevice;
    c2clExtent extent;
} c2clMemcpy3DPeerParms;

static inline c2clExtent make_c2clExtent(size_t width, size_t height, size_t depth) {
    c2clExtent extent = {width, height, depth};
    return extent;
}

static inline c2clPos make_c2clPos(size_t x, size_t y, size_t z) {
    c2clPos position = {x, y, z};
    return position;
}

static inline c2clPitchedPtr make_c2clPitchedPtr(void *pointer, size_t pitch, size_t xsize,
                                                 size_t ysize) {
    c2clPitchedPtr pitched = {pointer, pitch, xsize, ysize};
    return pitched;
}

C2CL_BEGIN_C
C2CL_ALSO_ON_DEVICE c2clError_t c2clMalloc(void **pointer, size_t size);
c2clError_t c2clMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height);
c2clError_t c2clMalloc3D(c2clPitchedPtr *pointer, c2clExtent extent);
C2CL_ALSO_ON_DEVICE c2clError_t c2clFree(void *pointer);
c2clError_t c2clMemGetInfo(size_t *available, size_t *total);
c2clError_t c2clPointerGetAttributes(c2clPointerAttributes *attributes, const void *pointer);

c2clError_t c2clMallocAsync(void **pointer, size_t size, c2clStream_t stream);
c2clError_t c2clMallocFromPoolAsync(void **pointer, size_t size, c2clMemPool_t pool,
                                    c2clStream_t stream);
c2clError_t c2clFreeAsync(void *pointer, c2clStream_t stream);
c2clError_t c2clDeviceGetDefaultMemPool(c2clMemPool_t *pool, int device);
c2clError_t c2clMemPoolCreate(c2clMemPool_t *pool, const c2clMemPoolProps *properties);
c2clError_t c2clMemPoolDestroy(c2clMemPool_t pool);
c2clError_t c2clMemPoolSetAttribute(c2clMemPool_t pool, c2clMemPoolAttr attribute, void *value);
c2clError_t c2clMemPoolGetAttribute(c2clMemPool_t pool, c2clMemPoolAttr attribute, void *value);
c2clError_t c2clMemPoolTrimTo(c2clMemPool_t pool, size_t keep);

c2clError_t c2clMallocHost(void **pointer, size_t size);
c2clError_t c2clHostAlloc(void **pointer, size_t size, unsigned flags);
c2clError_t c2clFreeHost(void *pointer);
c2clError_t c2clHostRegister(void *pointer, size_t size, unsigned flags);
c2clError_t c2clHostUnregister(void *pointer);
c2clError_t c2clHostGetDevicePointer(void **on_device, void *on_host, unsigned flags);
c2clError_t c2clHostGetFlags(unsigned *flags, void *pointer);

c2clError_t c2clMallocManaged(void **pointer, size_t size,
                              unsigned flags C2CL_DEFAULT(c2clMemAttachGlobal));
c2clError_t c2clMemPrefetchAsync(const void *pointer, size_t size, int device,
                                 c2clStream_t stream C2CL_DEFAULT(0));
c2clError_t c2clMemAdvise(const void *pointer, size_t size, c2clMemoryAdvise advice, int device);
c2clError_t c2clStreamAttachMemAsync(c2clStream_t stream, void *pointer,
                                     size_t size C2CL_DEFAULT(0),
                                     unsigned flags C2CL_DEFAULT(c2clMemAttachSingle));

c2clError_t c2clMemcpy(void *to, const void *from, size_t size, c2clMemcpyKind kind);
C2CL_ALSO_ON_DEVICE c2clError_t c2clMemcpyAsync(void *to, const void *from, size_t size,
                                                c2clMemcpyKind kind,
                                                c2clStream_t stream C2CL_DEFAULT(0));
c2clError_t c2clMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                         size_t width, size_t height, c2clMemcpyKind kind);
c2clError_t c2clMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                              size_t width, size_t height, c2clMemcpyKind kind,
                              c2clStream_t stream C2CL_DEFAULT(0));
c2clError_t c2clMemcpy3D(const c2clMemcpy3DParms *copy);
c2clError_t c2clMemcpy3DAsync(const c2clMemcpy3DParms *copy, c2clStream_t stream C2CL_DEFAULT(0));
c2clError_t c2clMemcpyPeer(void *to, int to_device, const void *from, int from_device, size_t size);
c2clError_t c2clMemcpyPeerAsync(void *to, int to_device, const void *from, int from_device,
                                size_t size, c2clStream_t stream C2CL_DEFAULT(0));
c2clError_t c2clMemcpy3DPeer(const c2clMemcpy3DPeerParms *copy);
c2clError_t c2clMemcpy3DPeerAsync(const c2clMemcpy3DPeerParms *copy,
                                  c2clStream_t stream C2CL_DEFAULT(0));
c2clError_t c2clMemcpyBatchAsync(void *const *to, void *const *from, const size_t *sizes,
                                 size_t count, const c2clMemcpyAttributes *attributes,
                                 const size_t *firsts, size_t attribute_count, size_t *failed,
                                 c2clStream_t stream);

c2clError_t c2clGetSymbolAddress(void **pointer, const void *symbol);
c2clError_t c2clGetSymbolSize(size_t *size, const void *symbol);
c2clError_t c2clMemcpyToSymbol(const void *symbol, const void *from, size_t size,
                               size_t offset C2CL_DEFAULT(0),
                               c2clMemcpyKind kind C2CL_DEFAULT(c2clMemcpyHostToDevice));
c2clError_t c2clMemcpyFromSymbol(void *to, const void *symbol, size_t size,
                                 size_t offset C2CL_DEFAULT(0),
                                 c2clMemcpyKind kind C2CL_DEFAULT(c2clMemcpyDeviceToHost));
c2clError_t c2clMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size,
                                    size_t offset, c2clMemcpyKind kind,
                                    c2clStream_t stream C2CL_DEFAULT(0));
c2clError_t c2clMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset,
                                      c2clMemcpyKind kind, c2clStream_t stream C2CL_DEFAULT(0));

c2clError_t c2clMemset(void *to, int value, size_t size);
C2CL_ALSO_ON_DEVICE c2clError_t c2clMemsetAsync(void *to, int value, size_t size,
                                                c2clStream_t stream C2CL_DEFAULT(0));
c2clError_t c2clMemset2D(void *to, size_t pitch, int value, size_t width, size_t height);
c2clError_t c2clMemset2DAsync(void *to, size_t pitch, int value, size_t width, size_t height,
                              c2clStream_t stream C2CL_DEFAULT(0));
c2clError_t c2clMemset3D(c2clPitchedPtr to, int value, c2clExtent extent);
c2clError_t c2clMemset3DAsync(c2clPitchedPtr to, int value, c2clExtent extent,
                              c2clStream_t stream C2CL_DEFAULT(0));
C2CL_END_C

#ifdef C2CL_NAMES_CALLER
static inline c2clError_t c2clGetSymbolAddressHere(void **pointer, const void *symbol) {
    return c2clGetSymbolAddress(pointer, C2CL_HERE(symbol));
}
static inline c2clError_t c2clGetSymbolSizeHere(size_t *size, const void *symbol) {
    return c2clGetSymbolSize(size, C2CL_HERE(symbol));
}
static inline c2clError_t
c2clMemcpyToSymbolHere(const void *symbol, const void *from, size_t size,
                       size_t offset C2CL_DEFAULT(0),
                       c2clMemcpyKind kind C2CL_DEFAULT(c2clMemcpyHostToDevice)) {
    return c2clMemcpyToSymbol(C2CL_HERE(symbol), from, size, offset, kind);
}
static inline c2clError_t
c2clMemcpyFromSymbolHere(void *to, const void *symbol, size_t size, size_t offset C2CL_DEFAULT(0),
                         c2clMemcpyKind kind C2CL_DEFAULT(c2clMemcpyDeviceToHost)) {
    return c2clMemcpyFromSymbol(to, C2CL_HERE(symbol), size, offset, kind);
}
static inline c2clError_t c2clMemcpyToSymbolAsyncHere(const void *symbol, const void *from,
                                                      size_t size, size_t offset,
                                                      c2clMemcpyKind kind,
                                                      c2clStream_t stream C2CL_DEFAULT(0)) {
    return c2clMemcpyToSymbolAsync(C2CL_HERE(symbol), from, size, offset, kind, stream);
}
static inline c2clError_t c2clMemcpyFromSymbolAsyncHere(void *to, const void *symbol, size_t size,
                                                        size_t offset, c2clMemcpyKind kind,
                                                        c2clStream_t stream C2CL_DEFAULT(0)) {
    return c2clMemcpyFromSymbolAsync(to, C2CL_HERE(symbol), size, offset, kind, stream);
}
#define c2clGetSymbolAddress c2clGetSymbolAddressHere
#define c2clGetSymbolSize c2clGetSymbolSizeHere
#undef c2clMemcpyToSymbol
#define c2clMemcpyToSymbol c2clMemcpyToSymbolHere
#undef c2clMemcpyFromSymbol
#define c2clMemcpyFromSymbol c2clMemcpyFromSymbolHere
#undef c2clMemcpyToSymbolAsync
#define c2clMemcpyToSymbolAsync c2clMemcpyToSymbolAsyncHere
#undef c2clMemcpyFromSymbolAsync
#define c2clMemcpyFromSymbolAsync c2clMemcpyFromSymbolAsyncHere
#endif

#ifdef __cplusplus
extern "C++" {
template <class T> C2CL_ALSO_ON_DEVICE c2clError_t c2clMalloc(T **pointer, size_t size) {
    return c2clMalloc((void **)pointer, size);
}
template <class T>
c2clError_t c2clMallocPitch(T **pointer, size_t *pitch, size_t width, size_t height) {
    return c2clMallocPitch((void **)pointer, pitch, width, height);
}
template <class T> c2clError_t c2clMallocAsync(T **pointer, size_t size, c2clStream_t stream) {
    return c2clMallocAsync((void **)pointer, size, stream);
}
template <class T>
c2clError_t c2clMallocAsync(T **pointer, size_t size, c2clMemPool_t pool, c2clStream_t stream) {
    return c2clMallocFromPoolAsync((void **)pointer, size, pool, stream);
}
template <class T>
c2clError_t c2clMallocFromPoolAsync(T **pointer, size_t size, c2clMemPool_t pool,
                                    c2clStream_t stream) {
    return c2clMallocFromPoolAsync((void **)pointer, size, pool, stream);
}
template <class T> c2clError_t c2clMallocHost(T **pointer, size_t size, unsigned flags = 0) {
    return c2clHostAlloc((void **)pointer, size, flags);
}
template <class T> c2clError_t c2clHostAlloc(T **pointer, size_t size, unsigned flags) {
    return c2clHostAlloc((void **)pointer, size, flags);
}
template <class T>
c2clError_t c2clHostGetDevicePointer(T **on_device, void *on_host, unsigned flags) {
    return c2clHostGetDevicePointer((void **)on_device, on_host, flags);
}
template <class T>
c2clError_t c2clMallocManaged(T **pointer, size_t size, unsigned flags = c2clMemAttachGlobal) {
    return c2clMallocManaged((void **)pointer, size, flags);
}

/* CUDA 13 no longer tells which copy has failed. */
template <class T, class U>
c2clError_t c2clMemcpyBatchAsync(T *const *to, U *const *from, const size_t *sizes, size_t count,
                                 const c2clMemcpyAttributes *attributes, const size_t *firsts,
                                 size_t attribute_count, size_t *failed, c2clStream_t stream) {
    return c2clMemcpyBatchAsync((void *const *)to, (void *const *)from, sizes, count, attributes,
                                firsts, attribute_count, failed, stream);
}
template <class T, class U>
c2clError_t c2clMemcpyBatchAsync(T *const *to, U *const *from, const size_t *sizes, size_t count,
                                 const c2clMemcpyAttributes *attributes, const size_t *firsts,
                                 size_t attribute_count, c2clStream_t stream) {
    return c2clMemcpyBatchAsync(to, from, sizes, count, attributes, firsts, attribute_count, 0,
                                stream);
}
template <class T, class U>
c2clError_t c2clMemcpyBatchAsync(T *const *to, U *const *from, const size_t *sizes, size_t count,
                                 c2clMemcpyAttributes attributes, size_t *failed,
                                 c2clStream_t stream) {
    const size_t first = 0;
    return c2clMemcpyBatchAsync(to, from, sizes, count, &attributes, &first, 1, failed, stream);
}
template <class T, class U>
c2clError_t c2clMemcpyBatchAsync(T *const *to, U *const *from, const size_t *sizes, size_t count,
                                 c2clMemcpyAttributes attributes, c2clStream_t stream) {
    return c2clMemcpyBatchAsync(to, from, sizes, count, attributes, 0, stream);
}

/* CUDA 13 names a location where earlier versions name a device. */
inline int c2clDeviceAt(c2clMemLocation location) {
    return location.type == c2clMemLocationTypeDevice ? location.id : -1;
}
inline c2clError_t c2clMemPrefetchAsync(const void *pointer, size_t size, c2clMemLocation location,
                                        unsigned, c2clStream_t stream = 0) {
    return c2clMemPrefetchAsync(pointer, size, c2clDeviceAt(location), stream);
}
inline c2clError_t c2clMemAdvise(const void *pointer, size_t size, c2clMemoryAdvise advice,
                                 c2clMemLocation location) {
    return c2clMemAdvise(pointer, size, advice, c2clDeviceAt(location));
}

/* A symbol is known by the address of the variable's host copy. */
template <class T> const void *c2clSymbol(const T &variable) {
    return (const void *)__builtin_addressof(variable);
}
template <class T> static c2clError_t c2clGetSymbolAddress(void **pointer, const T &symbol) {
    return c2clGetSymbolAddress(pointer, c2clSymbol(symbol));
}
template <class T> static c2clError_t c2clGetSymbolSize(size_t *size, const T &symbol) {
    return c2clGetSymbolSize(size, c2clSymbol(symbol));
}
template <class T>
static c2clError_t c2clMemcpyToSymbol(const T &symbol, const void *from, size_t size,
                                      size_t offset = 0,
                                      c2clMemcpyKind kind = c2clMemcpyHostToDevice) {
    return c2clMemcpyToSymbol(c2clSymbol(symbol), from, size, offset, kind);
}
template <class T>
static c2clError_t c2clMemcpyFromSymbol(void *to, const T &symbol, size_t size, size_t offset = 0,
                                        c2clMemcpyKind kind = c2clMemcpyDeviceToHost) {
    return c2clMemcpyFromSymbol(to, c2clSymbol(symbol), size, offset, kind);
}
template <class T>
static c2clError_t
c2clMemcpyToSymbolAsync(const T &symbol, const void *from, size_t size, size_t offset = 0,
                        c2clMemcpyKind kind = c2clMemcpyHostToDevice, c2clStream_t stream = 0) {
    return c2clMemcpyToSymbolAsync(c2clSymbol(symbol), from, size, offset, kind, stream);
}
template <class T>
static c2clError_t
c2clMemcpyFromSymbolAsync(void *to, const T &symbol, size_t size, size_t offset = 0,
                          c2clMemcpyKind kind = c2clMemcpyDeviceToHost, c2clStream_t stream = 0) {
    return c2clMemcpyFromSymbolAsync(to, c2clSymbol(symbol), size, offset, kind, stream);
}
}
#endif

#endif
