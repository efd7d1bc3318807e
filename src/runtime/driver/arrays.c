// Arrays, textures and surfaces.
#include "runtime/driver/driver.h"

#include <string.h>

static c2clChannelFormatDesc channels_of(CUarray_format format, unsigned count) {
    bool is_float = format >= CU_AD_FORMAT_HALF, is_signed = format >= CU_AD_FORMAT_SIGNED_INT8;
    int bits = is_float ? (int)format : 8 << ((format - (is_signed ? 8 : 1)) & 7);
    return (c2clChannelFormatDesc){count - 1 < 4 ? bits : 0, count > 1 ? bits : 0,
                                   count > 2 ? bits : 0, count > 3 ? bits : 0,
                                   is_float    ? c2clChannelFormatKindFloat
                                   : is_signed ? c2clChannelFormatKindSigned
                                               : c2clChannelFormatKindUnsigned};
}

static c2clResourceDesc resource_of(const CUDA_RESOURCE_DESC *given) {
    c2clResourceDesc resource = {(c2clResourceType)given->resType,
                                 .res.array = {given->res.array.hArray}};
    c2clChannelFormatDesc format =
        channels_of(given->res.linear.format, given->res.linear.numChannels);
    void *pointer = (void *)(uintptr_t)given->res.linear.devPtr;
    if (given->resType == CU_RESOURCE_TYPE_LINEAR)
        resource.res.linear =
            (__typeof__(resource.res.linear)){pointer, format, given->res.linear.sizeInBytes};
    if (given->resType == CU_RESOURCE_TYPE_PITCH2D)
        resource.res.pitch2D = (__typeof__(resource.res.pitch2D)){
            pointer, format, given->res.pitch2D.width, given->res.pitch2D.height,
            given->res.pitch2D.pitchInBytes};
    return resource;
}

// Integers of 32 bits are never turned into floats.
static c2clError_t create_texture(CUtexObject *texture, c2clResourceDesc resource,
                                  const CUDA_TEXTURE_DESC *given, const void *view) {
    c2clChannelFormatDesc format = resource.res.linear.desc;
    if (resource.resType == c2clResourceTypeArray)
        C2CL_TRY(c2clGetChannelDesc(&format, resource.res.array.array));
    bool keeps_type = given->flags & CU_TRSF_READ_AS_INTEGER || format.x == 32;
    c2clTextureDesc sampling = {
        .filterMode = (c2clTextureFilterMode)given->filterMode,
        .readMode = keeps_type ? c2clReadModeElementType : c2clReadModeNormalizedFloat,
        .sRGB = (given->flags & CU_TRSF_SRGB) != 0,
        .normalizedCoords = (given->flags & CU_TRSF_NORMALIZED_COORDINATES) != 0};
    for (int i = 0; i < 3; i++)
        sampling.addressMode[i] = (c2clTextureAddressMode)given->addressMode[i];
    memcpy(sampling.borderColor, given->borderColor, sizeof sampling.borderColor);
    return c2clCreateTextureObject(texture, &resource, &sampling, view);
}

CUresult cuArray3DCreate(CUarray *array, const CUDA_ARRAY3D_DESCRIPTOR *about) {
    if (!about)
        return CUDA_ERROR_INVALID_VALUE;
    c2clChannelFormatDesc format = channels_of(about->Format, about->NumChannels);
    c2clExtent extent = {about->Width, about->Height, about->Depth};
    return IN_CONTEXT(c2clMalloc3DArray(array, &format, extent, about->Flags));
}

CUresult cuArrayCreate(CUarray *array, const CUDA_ARRAY_DESCRIPTOR *about) {
    if (!about)
        return CUDA_ERROR_INVALID_VALUE;
    return cuArray3DCreate(array, &(CUDA_ARRAY3D_DESCRIPTOR){about->Width, about->Height, 0,
                                                             about->Format, about->NumChannels, 0});
}

CUresult cuSurfObjectCreate(CUsurfObject *surface, const CUDA_RESOURCE_DESC *given) {
    if (!given)
        return CUDA_ERROR_INVALID_VALUE;
    c2clResourceDesc resource = resource_of(given);
    return IN_CONTEXT(c2clCreateSurfaceObject(surface, &resource));
}

CUresult cuTexObjectCreate(CUtexObject *texture, const CUDA_RESOURCE_DESC *resource,
                           const CUDA_TEXTURE_DESC *sampling, const void *view) {
    return IN_CONTEXT(resource && sampling
                          ? create_texture(texture, resource_of(resource), sampling, view)
                          : c2clErrorInvalidValue);
}

CUresult cuArrayDestroy(CUarray array) { return IN_CONTEXT(c2clFreeArray(array)); }

CUresult cuTexObjectDestroy(CUtexObject texture) {
    return IN_CONTEXT(c2clDestroyTextureObject(texture));
}

CUresult cuSurfObjectDestroy(CUsurfObject surface) {
    return IN_CONTEXT(c2clDestroySurfaceObject(surface));
}
