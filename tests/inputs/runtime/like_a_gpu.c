// Preloaded, it makes any driver look like a GPU's.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <dlfcn.h>

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void *value,
                       size_t *needed) {
    __typeof__(clGetDeviceInfo) *next;
    *(void **)&next = dlsym(RTLD_NEXT, "clGetDeviceInfo");
    cl_int status = next(device, name, size, value, needed);
    if (name == CL_DEVICE_TYPE && value)
        *(cl_device_type *)value = CL_DEVICE_TYPE_GPU;
    return status;
}
