// Starting, errors, and what the devices are.
#include "runtime/driver/driver.h"

#include <stdio.h>

static const struct {
    CUresult code;
    const char *name;
} result_names[] = {
#define C2CL_RESULT(name, number) {name, #name},
#include <cuda2cl/driver/results.h>
#undef C2CL_RESULT
};

static c2clError_t find_properties(const void *place, CUdevice ordinal,
                                   const c2clDeviceProp **found) {
    C2clDevice *device;
    C2CL_TRY(c2cl_device_at(ordinal, &device));
    *found = &device->properties;
    return place ? c2clSuccess : c2clErrorInvalidValue;
}

#define PROPERTIES(name, place, ordinal)                                                           \
    const c2clDeviceProp *name = NULL;                                                             \
    C2CL_DRIVER_TRY(WHEN_STARTED(find_properties(place, ordinal, &(name))))

static bool is_lacking(CUdevice_attribute attribute) {
    static const unsigned char lacking[] = {92,  93,  94,  98,  102, 103, 104, 105, 107,
                                            110, 122, 123, 124, 127, 128, 132, 136, 137};
    for (size_t i = 0; i < C2CL_COUNT(lacking); i++)
        if (lacking[i] == attribute)
            return true;
    return false;
}

CUresult cuInit(unsigned flags) {
    C2clDevice *device;
    return flags ? CUDA_ERROR_INVALID_VALUE : (CUresult)c2cl_device_at(0, &device);
}

CUresult cuDriverGetVersion(int *version) { return QUIETLY(c2clDriverGetVersion(version)); }

CUresult cuGetErrorName(CUresult error, const char **name) {
    if (!name)
        return CUDA_ERROR_INVALID_VALUE;
    *name = NULL;
    for (size_t i = 0; i < C2CL_COUNT(result_names); i++)
        if (result_names[i].code == error)
            *name = result_names[i].name;
    return *name ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGetErrorString(CUresult error, const char **text) {
    C2CL_DRIVER_TRY(cuGetErrorName(error, text));
    *text = c2clGetErrorString((c2clError_t)error);
    return CUDA_SUCCESS;
}

CUresult cuDeviceGet(CUdevice *device, int ordinal) {
    PROPERTIES(properties, device, ordinal);
    *device = ordinal;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetName(char *name, int size, CUdevice device) {
    PROPERTIES(properties, size > 0 ? name : NULL, device);
    snprintf(name, (size_t)size, "%s", properties->name);
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetUuid(CUuuid *uuid, CUdevice device) {
    PROPERTIES(properties, uuid, device);
    *uuid = properties->uuid;
    return CUDA_SUCCESS;
}

CUresult cuDeviceTotalMem(size_t *size, CUdevice device) {
    PROPERTIES(properties, size, device);
    *size = properties->totalGlobalMem;
    return CUDA_SUCCESS;
}

CUresult cuDeviceComputeCapability(int *major, int *minor, CUdevice device) {
    PROPERTIES(properties, major ? minor : NULL, device);
    *major = properties->major;
    *minor = properties->minor;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device) {
    PROPERTIES(properties, value, device);
    *value = 0;
    return is_lacking(attribute)
               ? CUDA_SUCCESS
               : QUIETLY(c2clDeviceGetAttribute(value, (c2clDeviceAttr)attribute, device));
}

CUresult cuDeviceGetCount(int *count) { return WHEN_STARTED(c2clGetDeviceCount(count)); }

CUresult cuDeviceGetPCIBusId(char *text, int size, CUdevice device) {
    return WHEN_STARTED(c2clDeviceGetPCIBusId(text, size, device));
}

CUresult cuDeviceCanAccessPeer(int *can, CUdevice device, CUdevice peer) {
    return WHEN_STARTED(c2clDeviceCanAccessPeer(can, device, peer));
}

CUresult cuDeviceGetP2PAttribute(int *value, CUdevice_P2PAttribute attribute, CUdevice device,
                                 CUdevice peer) {
    return WHEN_STARTED(
        c2clDeviceGetP2PAttribute(value, (c2clDeviceP2PAttr)attribute, device, peer));
}

CUresult cuDeviceGetByPCIBusId(CUdevice *device, const char *text) {
    return WHEN_STARTED(c2clDeviceGetByPCIBusId(device, text));
}
