// Allocations, copies and fills. A CUdeviceptr is the runtime's pointer as an integer.
#include "runtime/driver/driver.h"

#include <string.h>

#define POINTER(address) ((void *)(uintptr_t)(address))

static c2clError_t hand_over(c2clError_t error, void *const *pointer, CUdeviceptr *address) {
    if (!error)
        *address = (uintptr_t)*pointer;
    return error;
}

// Makes a call of the runtime that gives a `pointer`, and leaves that at `address`.
#define GIVE(address, call)                                                                        \
    void *pointer = NULL;                                                                          \
    return IN_CONTEXT((address) ? hand_over(call, &pointer, address) : c2clErrorInvalidValue)

static c2clError_t possess_memory(c2clError_t error, void *const *pointer) {
    return error ? error : c2cl_possess(*pointer, C2CL_DEVICE_POSSESSION);
}

static c2clError_t free_memory(void *pointer) {
    c2cl_disown(pointer);
    return c2clFree(pointer);
}

static c2clError_t fill_rows(CUdeviceptr to, size_t pitch, unsigned value, unsigned element_size,
                             c2clExtent count, CUstream stream, bool is_async) {
    if ((to | pitch) % element_size)
        return c2clErrorInvalidValue;
    count.width *= element_size;
    pitch = count.height > 1 ? pitch : count.width;
    C2clFill fill = {{POINTER(to), pitch, pitch * count.height}, count, value, element_size};
    return c2cl_fill(&fill, stream, is_async);
}

static C2clSide side_of(CUmemorytype type, const void *host, CUdeviceptr device, CUarray array,
                        c2clPos position, size_t pitch, size_t rows) {
    void *pointer = type == CU_MEMORYTYPE_HOST ? (void *)host : POINTER(device);
    return type == CU_MEMORYTYPE_ARRAY
               ? (C2clSide){.array = array, .position = position}
               : (C2clSide){.position = position, .linear = {pointer, pitch, pitch, rows}};
}

static c2clError_t copy_box(const CUDA_MEMCPY3D *c, CUstream stream, bool is_async) {
    if (!c)
        return c2clErrorInvalidValue;
    C2clSide to = side_of(c->dstMemoryType, c->dstHost, c->dstDevice, c->dstArray,
                          (c2clPos){c->dstXInBytes, c->dstY, c->dstZ}, c->dstPitch, c->dstHeight);
    C2clSide from = side_of(c->srcMemoryType, c->srcHost, c->srcDevice, c->srcArray,
                            (c2clPos){c->srcXInBytes, c->srcY, c->srcZ}, c->srcPitch, c->srcHeight);
    C2clCopy copy;
    C2CL_TRY(c2cl_describe_sides(to, from, (c2clExtent){c->WidthInBytes, c->Height, c->Depth},
                                 c2clMemcpyDefault, &copy));
    return c2cl_copy(&copy, stream, is_async);
}

static c2clError_t copy_plane(const CUDA_MEMCPY2D *c, CUstream stream, bool is_async) {
    if (!c)
        return c2clErrorInvalidValue;
    CUDA_MEMCPY3D box = {c->srcXInBytes,
                         c->srcY,
                         .srcMemoryType = c->srcMemoryType,
                         c->srcHost,
                         c->srcDevice,
                         c->srcArray,
                         NULL,
                         c->srcPitch ? c->srcPitch : c->WidthInBytes,
                         c->srcY + c->Height,
                         c->dstXInBytes,
                         c->dstY,
                         .dstMemoryType = c->dstMemoryType,
                         c->dstHost,
                         c->dstDevice,
                         c->dstArray,
                         NULL,
                         c->dstPitch ? c->dstPitch : c->WidthInBytes,
                         c->dstY + c->Height,
                         c->WidthInBytes,
                         c->Height,
                         1};
    return copy_box(&box, stream, is_async);
}

static c2clError_t find_range(CUdeviceptr *start, size_t *size, CUdeviceptr address) {
    size_t offset;
    const C2clAllocation *allocation = c2cl_find_allocation(POINTER(address), &offset);
    if (!allocation || offset >= allocation->size)
        return c2clErrorSymbolNotFound;
    if (start)
        *start = address - offset;
    if (size)
        *size = allocation->size;
    return c2clSuccess;
}

static c2clError_t describe_pointer(void *value, CUpointer_attribute attribute,
                                    CUdeviceptr address) {
    c2clPointerAttributes about;
    C2CL_TRY(c2clPointerGetAttributes(&about, POINTER(address)));
    if (!value || about.type == c2clMemoryTypeUnregistered)
        return c2clErrorInvalidValue;
    switch (attribute) {
    case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
        *(unsigned *)value =
            about.type == c2clMemoryTypeHost ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE;
        return c2clSuccess;
    case CU_POINTER_ATTRIBUTE_DEVICE_POINTER:
        return hand_over(c2clSuccess, &about.devicePointer, value);
    case CU_POINTER_ATTRIBUTE_HOST_POINTER:
        *(void **)value = about.hostPointer;
        return about.hostPointer ? c2clSuccess : c2clErrorInvalidValue;
    case CU_POINTER_ATTRIBUTE_IS_MANAGED:
        *(unsigned *)value = about.type == c2clMemoryTypeManaged;
        return c2clSuccess;
    case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
        *(int *)value = about.device;
        return c2clSuccess;
    case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR:
        return find_range(value, NULL, address);
    case CU_POINTER_ATTRIBUTE_RANGE_SIZE:
        return find_range(NULL, value, address);
    }
    return c2clErrorInvalidValue;
}

CUresult cuMemAlloc(CUdeviceptr *address, size_t size) {
    GIVE(size ? address : NULL, possess_memory(c2clMalloc(&pointer, size), &pointer));
}

CUresult cuMemAllocPitch(CUdeviceptr *address, size_t *pitch, size_t width, size_t height,
                         unsigned element_size) {
    bool is_valid = element_size == 4 || element_size == 8 || element_size == 16;
    GIVE(is_valid ? address : NULL,
         possess_memory(c2clMallocPitch(&pointer, pitch, width, height), &pointer));
}

CUresult cuMemAllocManaged(CUdeviceptr *address, size_t size, unsigned flags) {
    GIVE(size ? address : NULL, possess_memory(c2clMallocManaged(&pointer, size, flags), &pointer));
}

CUresult cuMemAllocAsync(CUdeviceptr *address, size_t size, CUstream stream) {
    GIVE(address, c2clMallocAsync(&pointer, size, stream));
}

CUresult cuMemHostGetDevicePointer(CUdeviceptr *address, void *on_host, unsigned flags) {
    GIVE(address, c2clHostGetDevicePointer(&pointer, on_host, flags));
}

CUresult cuMemFree(CUdeviceptr address) { return IN_CONTEXT(free_memory(POINTER(address))); }

CUresult cuMemFreeAsync(CUdeviceptr address, CUstream stream) {
    return IN_CONTEXT(c2clFreeAsync(POINTER(address), stream));
}

CUresult cuMemGetInfo(size_t *available, size_t *total) {
    return IN_CONTEXT(c2clMemGetInfo(available, total));
}

CUresult cuMemGetAddressRange(CUdeviceptr *start, size_t *size, CUdeviceptr address) {
    return IN_CONTEXT(find_range(start, size, address));
}

CUresult cuPointerGetAttribute(void *value, CUpointer_attribute attribute, CUdeviceptr address) {
    return IN_CONTEXT(describe_pointer(value, attribute, address));
}

// Unlike the call for one, it gives zeros for what does not apply to the pointer.
CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute *attributes, void **values,
                                CUdeviceptr address) {
    static const unsigned char sizes[] = {
        [CU_POINTER_ATTRIBUTE_MEMORY_TYPE] = sizeof(unsigned),
        [CU_POINTER_ATTRIBUTE_DEVICE_POINTER] = sizeof(CUdeviceptr),
        [CU_POINTER_ATTRIBUTE_HOST_POINTER] = sizeof(void *),
        [CU_POINTER_ATTRIBUTE_IS_MANAGED] = sizeof(unsigned),
        [CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL] = sizeof(int),
        [CU_POINTER_ATTRIBUTE_RANGE_START_ADDR] = sizeof(CUdeviceptr),
        [CU_POINTER_ATTRIBUTE_RANGE_SIZE] = sizeof(size_t)};
    C2CL_DRIVER_TRY(WHEN_STARTED(attributes && values ? c2clSuccess : c2clErrorInvalidValue));
    for (unsigned i = 0; i < count; i++) {
        size_t size = (size_t)attributes[i] < C2CL_COUNT(sizes) ? sizes[attributes[i]] : 0;
        if (!size || !values[i])
            return CUDA_ERROR_INVALID_VALUE;
        if (!QUIETLY(describe_pointer(values[i], attributes[i], address)))
            continue;
        memset(values[i], 0, size);
        if (attributes[i] == CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL)
            *(int *)values[i] = CU_DEVICE_INVALID;
    }
    return CUDA_SUCCESS;
}

CUresult cuMemAllocHost(void **pointer, size_t size) {
    return IN_CONTEXT(c2clMallocHost(pointer, size));
}

CUresult cuMemHostAlloc(void **pointer, size_t size, unsigned flags) {
    return IN_CONTEXT(c2clHostAlloc(pointer, size, flags));
}

CUresult cuMemFreeHost(void *pointer) { return IN_CONTEXT(c2clFreeHost(pointer)); }

CUresult cuMemHostRegister(void *pointer, size_t size, unsigned flags) {
    return IN_CONTEXT(c2clHostRegister(pointer, size, flags));
}

CUresult cuMemHostUnregister(void *pointer) { return IN_CONTEXT(c2clHostUnregister(pointer)); }

CUresult cuMemHostGetFlags(unsigned *flags, void *pointer) {
    return IN_CONTEXT(c2clHostGetFlags(flags, pointer));
}

CUresult cuMemcpy2DUnaligned(const CUDA_MEMCPY2D *copy) {
    return IN_CONTEXT(copy_plane(copy, NULL, false));
}

CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t size) {
    return IN_CONTEXT(c2clMemcpy(POINTER(to), POINTER(from), size, c2clMemcpyDefault));
}

CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) {
    return IN_CONTEXT(c2clMemcpyAsync(POINTER(to), POINTER(from), size, c2clMemcpyDefault, stream));
}

CUresult cuMemcpyHtoD(CUdeviceptr to, const void *from, size_t size) {
    return IN_CONTEXT(c2clMemcpy(POINTER(to), from, size, c2clMemcpyHostToDevice));
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void *from, size_t size, CUstream stream) {
    return IN_CONTEXT(c2clMemcpyAsync(POINTER(to), from, size, c2clMemcpyHostToDevice, stream));
}

CUresult cuMemcpyDtoH(void *to, CUdeviceptr from, size_t size) {
    return IN_CONTEXT(c2clMemcpy(to, POINTER(from), size, c2clMemcpyDeviceToHost));
}

CUresult cuMemcpyDtoHAsync(void *to, CUdeviceptr from, size_t size, CUstream stream) {
    return IN_CONTEXT(c2clMemcpyAsync(to, POINTER(from), size, c2clMemcpyDeviceToHost, stream));
}

CUresult cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, size_t size) {
    return IN_CONTEXT(c2clMemcpy(POINTER(to), POINTER(from), size, c2clMemcpyDeviceToDevice));
}

CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) {
    return IN_CONTEXT(
        c2clMemcpyAsync(POINTER(to), POINTER(from), size, c2clMemcpyDeviceToDevice, stream));
}

CUresult cuMemcpy2D(const CUDA_MEMCPY2D *copy) { return IN_CONTEXT(copy_plane(copy, NULL, false)); }

CUresult cuMemcpy2DAsync(const CUDA_MEMCPY2D *copy, CUstream stream) {
    return IN_CONTEXT(copy_plane(copy, stream, true));
}

CUresult cuMemcpy3D(const CUDA_MEMCPY3D *copy) { return IN_CONTEXT(copy_box(copy, NULL, false)); }

CUresult cuMemcpy3DAsync(const CUDA_MEMCPY3D *copy, CUstream stream) {
    return IN_CONTEXT(copy_box(copy, stream, true));
}

CUresult cuMemsetD8(CUdeviceptr to, unsigned char value, size_t count) {
    return IN_CONTEXT(fill_rows(to, 0, value, 1, make_c2clExtent(count, 1, 1), NULL, false));
}

CUresult cuMemsetD8Async(CUdeviceptr to, unsigned char value, size_t count, CUstream stream) {
    return IN_CONTEXT(fill_rows(to, 0, value, 1, make_c2clExtent(count, 1, 1), stream, true));
}

CUresult cuMemsetD2D8(CUdeviceptr to, size_t pitch, unsigned char value, size_t width,
                      size_t height) {
    return IN_CONTEXT(
        fill_rows(to, pitch, value, 1, make_c2clExtent(width, height, 1), NULL, false));
}

CUresult cuMemsetD16(CUdeviceptr to, unsigned short value, size_t count) {
    return IN_CONTEXT(fill_rows(to, 0, value, 2, make_c2clExtent(count, 1, 1), NULL, false));
}

CUresult cuMemsetD16Async(CUdeviceptr to, unsigned short value, size_t count, CUstream stream) {
    return IN_CONTEXT(fill_rows(to, 0, value, 2, make_c2clExtent(count, 1, 1), stream, true));
}

CUresult cuMemsetD2D16(CUdeviceptr to, size_t pitch, unsigned short value, size_t width,
                       size_t height) {
    return IN_CONTEXT(
        fill_rows(to, pitch, value, 2, make_c2clExtent(width, height, 1), NULL, false));
}

CUresult cuMemsetD32(CUdeviceptr to, unsigned value, size_t count) {
    return IN_CONTEXT(fill_rows(to, 0, value, 4, make_c2clExtent(count, 1, 1), NULL, false));
}

CUresult cuMemsetD32Async(CUdeviceptr to, unsigned value, size_t count, CUstream stream) {
    return IN_CONTEXT(fill_rows(to, 0, value, 4, make_c2clExtent(count, 1, 1), stream, true));
}

CUresult cuMemsetD2D32(CUdeviceptr to, size_t pitch, unsigned value, size_t width, size_t height) {
    return IN_CONTEXT(
        fill_rows(to, pitch, value, 4, make_c2clExtent(width, height, 1), NULL, false));
}

CUresult cuMemcpyPeer(CUdeviceptr to, CUcontext to_context, CUdeviceptr from,
                      CUcontext from_context, size_t size) {
    return to_context && from_context ? cuMemcpy(to, from, size) : CUDA_ERROR_INVALID_CONTEXT;
}

CUresult cuMemcpyPeerAsync(CUdeviceptr to, CUcontext to_context, CUdeviceptr from,
                           CUcontext from_context, size_t size, CUstream stream) {
    return to_context && from_context ? cuMemcpyAsync(to, from, size, stream)
                                      : CUDA_ERROR_INVALID_CONTEXT;
}

CUresult cuMemsetD2D8Async(CUdeviceptr to, size_t pitch, unsigned char value, size_t width,
                           size_t height, CUstream stream) {
    return IN_CONTEXT(
        fill_rows(to, pitch, value, 1, make_c2clExtent(width, height, 1), stream, true));
}

CUresult cuMemsetD2D16Async(CUdeviceptr to, size_t pitch, unsigned short value, size_t width,
                            size_t height, CUstream stream) {
    return IN_CONTEXT(
        fill_rows(to, pitch, value, 2, make_c2clExtent(width, height, 1), stream, true));
}

CUresult cuMemsetD2D32Async(CUdeviceptr to, size_t pitch, unsigned value, size_t width,
                            size_t height, CUstream stream) {
    return IN_CONTEXT(
        fill_rows(to, pitch, value, 4, make_c2clExtent(width, height, 1), stream, true));
}
