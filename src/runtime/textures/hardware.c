// On NVIDIA's devices, the texture units sample arrays. An array gets an image as its twin, which
// every copy keeps up to date, and a launch passes the twins of the textures that it names.
#include "runtime/textures/textures.h"

#include <string.h>

enum { ADDRESS_MODES = 4 };

// By normalised coordinates and by filtering.
typedef cl_sampler Samplers[C2CL_MAX_DEVICES][2][2][ADDRESS_MODES];
C2CL_PROCESS_WIDE(Samplers, samplers)

static cl_image_format format_of(const TextureLayout *layout) {
    static const cl_channel_order orders[] = {[1] = CL_R, [2] = CL_RG, [4] = CL_RGBA};
    // By the kind of channel, and by half its size.
    static const cl_channel_type plain[][3] = {
        {CL_SIGNED_INT8, CL_SIGNED_INT16, CL_SIGNED_INT32},
        {CL_UNSIGNED_INT8, CL_UNSIGNED_INT16, CL_UNSIGNED_INT32},
        {0, CL_HALF_FLOAT, CL_FLOAT}};
    static const cl_channel_type normalized[][3] = {{CL_SNORM_INT8, CL_SNORM_INT16},
                                                    {CL_UNORM_INT8, CL_UNORM_INT16}};
    return (cl_image_format){orders[layout->channels],
                             (layout->is_normalized_read
                                  ? normalized
                                  : plain)[layout->format][layout->channel_size / 2]};
}

// A sampler has one address mode, and no border but zeros.
static bool suits_sampler(const c2clArray *array, const TextureLayout *layout) {
    static const char zeros[sizeof layout->border];
    int mode = layout->address[0];
    return layout->address[1] == mode && (!array->extent.depth || layout->address[2] == mode) &&
           (mode != c2clAddressModeBorder ||
            memcmp(zeros, (const char *)layout->border, sizeof zeros) == 0);
}

// The array that a reference is bound to may have been freed, and another be in its place.
static bool describes(const TextureLayout *layout, const c2clArray *array) {
    return array->size.width == (size_t)layout->size[0] && (int)array->format.f == layout->format &&
           array->format.x == 8 * layout->channel_size &&
           array->texel_size == (size_t)layout->channels * (size_t)layout->channel_size;
}

static const C2clAllocation *find_suitable_array(const TextureLayout *layout) {
    const C2clAllocation *allocation = c2cl_find_allocation((void *)layout->texels, &(size_t){0});
    const c2clArray *array = allocation ? allocation->array : NULL;
    bool is_suitable =
        array && allocation->device->abilities & C2CL_NEEDS_PTX && array->extent.height &&
        !(array->flags & (c2clArrayLayered | c2clArrayCubemap | c2clArraySurfaceLoadStore)) &&
        !array->outruns_twin && describes(layout, array) && suits_sampler(array, layout);
    return is_suitable ? allocation : NULL;
}

void c2cl_make_twin(const TextureLayout *layout) {
    const C2clAllocation *allocation = find_suitable_array(layout);
    unsigned copy_count = allocation ? allocation->array->copy_count : 0;
    // Earlier copies have to end first, so nothing may be waiting for the host.
    if (!allocation || allocation->array->image || c2cl_has_waiting_kernel(allocation->device) ||
        c2cl_process()->holds || !c2cl_claim_room(allocation->device, allocation->size) ||
        c2cl_finish_streams(allocation->device))
        return;
    C2clDevice *device = allocation->device;
    c2clArray *array = allocation->array;
    const size_t origin[3] = {0},
                 size[3] = {array->size.width, array->size.height, array->size.depth};
    cl_image_format format = format_of(layout);
    cl_image_desc shape = {array->extent.depth ? CL_MEM_OBJECT_IMAGE3D : CL_MEM_OBJECT_IMAGE2D,
                           size[0], size[1], .image_depth = size[2]};
    cl_mem image = clCreateImage(device->context, CL_MEM_READ_ONLY, &format, &shape, NULL, NULL);
    if (!image)
        return;
    if (C2CL_CALL(clEnqueueCopyBufferToImage, device->service_queue, allocation->storage.handle,
                  image, allocation->storage.offset, origin, size, 0, NULL, NULL) ||
        C2CL_CALL(clFinish, device->service_queue)) {
        clReleaseMemObject(image);
        return;
    }
    array->is_image_normalized = layout->is_normalized_read;
    array->image = image;
    if (array->copy_count != copy_count) // another thread has copied meanwhile
        array->outruns_twin = true;
    c2cl_texture_use()->has_twins = true;
}

bool c2cl_find_unit(const TextureLayout *layout, bool is_normalized, TextureUnit *unit) {
    static const cl_addressing_mode modes[ADDRESS_MODES] = {
        CL_ADDRESS_REPEAT, CL_ADDRESS_CLAMP_TO_EDGE, CL_ADDRESS_MIRRORED_REPEAT, CL_ADDRESS_CLAMP};
    const C2clAllocation *allocation = find_suitable_array(layout);
    const c2clArray *array = allocation ? allocation->array : NULL;
    if (!array || !array->image || array->is_image_normalized != layout->is_normalized_read)
        return false;
    cl_sampler *sampler = &(*samplers())[allocation->device->ordinal][is_normalized]
                                        [layout->is_filtered][layout->address[0]];
    if (!*sampler)
        *sampler =
            clCreateSampler(allocation->device->context, is_normalized, modes[layout->address[0]],
                            layout->is_filtered ? CL_FILTER_LINEAR : CL_FILTER_NEAREST, NULL);
    unit->image = array->image;
    unit->sampler = *sampler;
    unit->is_deep = array->extent.depth;
    return *sampler;
}
