// Mipmapped arrays. Each level is an array of its own, half as large as the one before.
#include "runtime/textures/textures.h"

#include <stdlib.h>

static size_t halved(size_t size) { return size > 1 ? size / 2 : size; }

c2clError_t c2clMallocMipmappedArray(c2clMipmappedArray_t *mipmap,
                                     const c2clChannelFormatDesc *format, c2clExtent extent,
                                     unsigned levels, unsigned flags) {
    C2CL_EXPECT(mipmap);
    c2clMipmappedArray_t made = calloc(1, sizeof *made);
    C2CL_REQUIRE(made ? c2clSuccess : c2clErrorMemoryAllocation);
    bool has_layers = flags & (c2clArrayLayered | c2clArrayCubemap), is_smallest;
    do {
        c2clError_t error =
            c2clMalloc3DArray(&made->levels[made->level_count], format, extent, flags);
        if (error) {
            c2clFreeMipmappedArray(made);
            return error;
        }
        is_smallest = extent.width <= 1 && extent.height <= 1 && (has_layers || extent.depth <= 1);
        extent = (c2clExtent){halved(extent.width), halved(extent.height),
                              has_layers ? extent.depth : halved(extent.depth)};
    } while (++made->level_count < levels && !is_smallest);
    *mipmap = made;
    return c2clSuccess;
}

c2clError_t c2clGetMipmappedArrayLevel(c2clArray_t *array, c2clMipmappedArray_const_t mipmap,
                                       unsigned level) {
    C2CL_REQUIRE(mipmap ? c2clSuccess : c2clErrorInvalidResourceHandle);
    C2CL_EXPECT(array && level < mipmap->level_count);
    *array = mipmap->levels[level];
    return c2clSuccess;
}

c2clError_t c2clFreeMipmappedArray(c2clMipmappedArray_t mipmap) {
    for (; mipmap && mipmap->level_count; mipmap->level_count--)
        C2CL_TRY(c2clFreeArray(mipmap->levels[mipmap->level_count - 1]));
    free(mipmap);
    return c2clSuccess;
}
