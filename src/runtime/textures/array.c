// CUDA arrays, and copies to and from them.
#include "runtime/textures/array.h"

#include "runtime/memory/transfer.h"

#include <stdlib.h>

c2clChannelFormatDesc c2clCreateChannelDesc(int x, int y, int z, int w,
                                            c2clChannelFormatKind kind) {
    return (c2clChannelFormatDesc){x, y, z, w, kind};
}

c2clChannelFormatDesc c2clCreateChannelDescHalf(void) {
    return c2clCreateChannelDesc(16, 0, 0, 0, c2clChannelFormatKindFloat);
}

c2clChannelFormatDesc c2clCreateChannelDescHalf2(void) {
    return c2clCreateChannelDesc(16, 16, 0, 0, c2clChannelFormatKindFloat);
}

c2clChannelFormatDesc c2clCreateChannelDescHalf4(void) {
    return c2clCreateChannelDesc(16, 16, 16, 16, c2clChannelFormatKindFloat);
}

size_t c2cl_texel_size(const c2clChannelFormatDesc *format) {
    int bits = format->x;
    bool is_float = format->f == c2clChannelFormatKindFloat;
    if ((unsigned)format->f > c2clChannelFormatKindFloat ||
        (bits != 32 && bits != 16 && (bits != 8 || is_float)))
        return 0;
    if (format->y == bits && format->z == bits && format->w == bits)
        return (size_t)bits / 2;
    if (format->z || format->w || (format->y && format->y != bits))
        return 0;
    return (size_t)(bits + format->y) / 8;
}

static bool is_valid_shape(c2clExtent extent, unsigned flags) {
    const unsigned known =
        c2clArrayLayered | c2clArraySurfaceLoadStore | c2clArrayCubemap | c2clArrayTextureGather;
    // With no more than this in each dimension, no size overflows.
    const size_t longest = 1 << 18;
    if (flags & ~known || !extent.width || extent.width > longest || extent.height > longest ||
        extent.depth > longest)
        return false;
    if (flags & c2clArrayCubemap)
        return extent.width == extent.height && extent.depth && extent.depth % 6 == 0 &&
               (extent.depth == 6 || flags & c2clArrayLayered);
    return flags & c2clArrayLayered ? extent.depth : extent.height || !extent.depth;
}

c2clError_t c2clMalloc3DArray(c2clArray_t *array, const c2clChannelFormatDesc *format,
                              c2clExtent extent, unsigned flags) {
    C2clDevice *device;
    C2clAllocation *allocation;
    C2CL_EXPECT(array && format && is_valid_shape(extent, flags));
    C2CL_REQUIRE(c2cl_current_device(&device));
    size_t texel_size = c2cl_texel_size(format);
    if (!texel_size)
        return c2cl_record(c2clErrorInvalidChannelDescriptor);
    c2clExtent size = {extent.width, extent.height ? extent.height : 1,
                       extent.depth ? extent.depth : 1};
    C2CL_REQUIRE(
        c2cl_allocate_on_device(device, c2cl_volume(size) * texel_size, NULL, true, &allocation));
    *array = malloc(sizeof **array);
    if (!*array) {
        c2cl_free_allocation(allocation, NULL, NULL);
        return c2cl_record(c2clErrorMemoryAllocation);
    }
    **array = (c2clArray){(char *)allocation->start, *format, texel_size, extent, size, flags};
    allocation->array = *array;
    return c2clSuccess;
}

c2clError_t c2clMallocArray(c2clArray_t *array, const c2clChannelFormatDesc *format, size_t width,
                            size_t height, unsigned flags) {
    return c2clMalloc3DArray(array, format, (c2clExtent){width, height, 0}, flags);
}

c2clError_t c2clFreeArray(c2clArray_t array) {
    if (!array)
        return c2clSuccess;
    C2clAllocation *allocation = c2cl_find_array(array);
    C2CL_EXPECT(allocation);
    return c2cl_record(c2cl_wait_and_free(allocation));
}

c2clError_t c2clArrayGetInfo(c2clChannelFormatDesc *format, c2clExtent *extent, unsigned *flags,
                             c2clArray_t array) {
    if (!array)
        return c2cl_record(c2clErrorInvalidResourceHandle);
    if (format)
        *format = array->format;
    if (extent)
        *extent = array->extent;
    if (flags)
        *flags = array->flags;
    return c2clSuccess;
}

c2clError_t c2clGetChannelDesc(c2clChannelFormatDesc *format, c2clArray_const_t array) {
    C2CL_EXPECT(format);
    return c2clArrayGetInfo(format, NULL, NULL, (c2clArray_t)array);
}

// One side of a copy: an array or else linear memory, and a position whose x is in bytes.
typedef struct {
    c2clArray_const_t array;
    c2clPos position;
    c2clPitchedPtr linear;
} Side;

static Side in_array(c2clArray_const_t array, size_t x, size_t y) {
    return (Side){.array = array, .position = {x, y, 0}};
}

static Side in_memory(const void *pointer, size_t pitch) {
    return (Side){.linear = {(void *)pointer, pitch, 0, 0}};
}

static bool fits(size_t start, size_t size, size_t room) {
    return start <= room && size <= room - start;
}

// The bytes of a row, the rows and the slices of an array.
static c2clExtent room_in(c2clArray_const_t array) {
    return (c2clExtent){array->size.width * array->texel_size, array->size.height,
                        array->size.depth};
}

static C2clBox box_at(Side side) {
    c2clPitchedPtr base = side.linear;
    if (side.array)
        base = (c2clPitchedPtr){side.array->texels, room_in(side.array).width, 0,
                                side.array->size.height};
    size_t slice_pitch = base.pitch * base.ysize;
    size_t offset = side.position.z * slice_pitch + side.position.y * base.pitch + side.position.x;
    return (C2clBox){(char *)base.ptr + offset, base.pitch, slice_pitch};
}

static c2clError_t check_side(Side side, c2clExtent extent) {
    if (!side.array == !side.linear.ptr)
        return c2clErrorInvalidValue;
    if (!side.array)
        return c2clSuccess;
    c2clExtent room = room_in(side.array);
    bool is_inside = fits(side.position.x, extent.width, room.width) &&
                     fits(side.position.y, extent.height, room.height) &&
                     fits(side.position.z, extent.depth, room.depth);
    return is_inside ? c2clSuccess : c2clErrorInvalidValue;
}

static c2clError_t describe(Side to, Side from, c2clExtent extent, c2clMemcpyKind kind,
                            C2clCopy *copy) {
    C2CL_TRY(check_side(to, extent));
    C2CL_TRY(check_side(from, extent));
    *copy = (C2clCopy){box_at(to), box_at(from), extent, kind, to.array || from.array};
    return c2clSuccess;
}

// Here widths count the texels of an array if one takes part, and so does an array's x.
c2clError_t c2cl_describe_copy_3d(const c2clMemcpy3DParms *parameters, C2clCopy *copy) {
    if (!parameters)
        return c2clErrorInvalidValue;
    Side to = {parameters->dstArray, parameters->dstPos, parameters->dstPtr};
    Side from = {parameters->srcArray, parameters->srcPos, parameters->srcPtr};
    size_t to_unit = to.array ? to.array->texel_size : 1,
           from_unit = from.array ? from.array->texel_size : 1;
    if (to.array && from.array && to_unit != from_unit)
        return c2clErrorInvalidValue;
    c2clExtent extent = parameters->extent;
    extent.width *= to.array ? to_unit : from_unit;
    to.position.x *= to_unit;
    from.position.x *= from_unit;
    return describe(to, from, extent, parameters->kind, copy);
}

static c2clError_t copy_2d(Side to, Side from, size_t width, size_t height, c2clMemcpyKind kind,
                           c2clStream_t stream, bool is_async) {
    C2clCopy copy;
    C2CL_REQUIRE(describe(to, from, (c2clExtent){width, height, 1}, kind, &copy));
    return c2cl_record(c2cl_copy(&copy, stream, is_async));
}

// These copies run on from row to row, which in a dense array is a plain range.
static c2clError_t copy_1d(Side to, Side from, size_t size, c2clMemcpyKind kind,
                           c2clStream_t stream, bool is_async) {
    C2clCopy copy;
    C2CL_REQUIRE(describe(to, from, (c2clExtent){0, 1, 1}, kind, &copy));
    copy.extent.width = size;
    return c2cl_record(c2cl_copy(&copy, stream, is_async));
}

c2clError_t c2clMemcpy2DToArray(c2clArray_t to, size_t x, size_t y, const void *from, size_t pitch,
                                size_t width, size_t height, c2clMemcpyKind kind) {
    return copy_2d(in_array(to, x, y), in_memory(from, pitch), width, height, kind, NULL, false);
}

c2clError_t c2clMemcpy2DToArrayAsync(c2clArray_t to, size_t x, size_t y, const void *from,
                                     size_t pitch, size_t width, size_t height, c2clMemcpyKind kind,
                                     c2clStream_t stream) {
    return copy_2d(in_array(to, x, y), in_memory(from, pitch), width, height, kind, stream, true);
}

c2clError_t c2clMemcpy2DFromArray(void *to, size_t pitch, c2clArray_const_t from, size_t x,
                                  size_t y, size_t width, size_t height, c2clMemcpyKind kind) {
    return copy_2d(in_memory(to, pitch), in_array(from, x, y), width, height, kind, NULL, false);
}

c2clError_t c2clMemcpy2DFromArrayAsync(void *to, size_t pitch, c2clArray_const_t from, size_t x,
                                       size_t y, size_t width, size_t height, c2clMemcpyKind kind,
                                       c2clStream_t stream) {
    return copy_2d(in_memory(to, pitch), in_array(from, x, y), width, height, kind, stream, true);
}

c2clError_t c2clMemcpy2DArrayToArray(c2clArray_t to, size_t to_x, size_t to_y,
                                     c2clArray_const_t from, size_t from_x, size_t from_y,
                                     size_t width, size_t height, c2clMemcpyKind kind) {
    return copy_2d(in_array(to, to_x, to_y), in_array(from, from_x, from_y), width, height, kind,
                   NULL, false);
}

c2clError_t c2clMemcpyToArray(c2clArray_t to, size_t x, size_t y, const void *from, size_t size,
                              c2clMemcpyKind kind) {
    return copy_1d(in_array(to, x, y), in_memory(from, 0), size, kind, NULL, false);
}

c2clError_t c2clMemcpyToArrayAsync(c2clArray_t to, size_t x, size_t y, const void *from,
                                   size_t size, c2clMemcpyKind kind, c2clStream_t stream) {
    return copy_1d(in_array(to, x, y), in_memory(from, 0), size, kind, stream, true);
}

c2clError_t c2clMemcpyFromArray(void *to, c2clArray_const_t from, size_t x, size_t y, size_t size,
                                c2clMemcpyKind kind) {
    return copy_1d(in_memory(to, 0), in_array(from, x, y), size, kind, NULL, false);
}

c2clError_t c2clMemcpyFromArrayAsync(void *to, c2clArray_const_t from, size_t x, size_t y,
                                     size_t size, c2clMemcpyKind kind, c2clStream_t stream) {
    return copy_1d(in_memory(to, 0), in_array(from, x, y), size, kind, stream, true);
}

c2clError_t c2clMemcpyArrayToArray(c2clArray_t to, size_t to_x, size_t to_y, c2clArray_const_t from,
                                   size_t from_x, size_t from_y, size_t size, c2clMemcpyKind kind) {
    return copy_1d(in_array(to, to_x, to_y), in_array(from, from_x, from_y), size, kind, NULL,
                   false);
}
