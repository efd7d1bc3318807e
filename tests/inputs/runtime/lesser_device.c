// Wraps clGetDeviceInfo, so that the device seems to lack what the variable LACKS names. With
// "name" among those, it passes for a GPU of AMD's.
#include <CL/cl.h>
#include <stdlib.h>
#include <string.h>

__typeof__(clGetDeviceInfo) __real_clGetDeviceInfo, __wrap_clGetDeviceInfo;

cl_int __wrap_clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void *value, size_t *written) {
    cl_int status = __real_clGetDeviceInfo(device, name, size, value, written);
    const char *lacks = getenv("LACKS");
    if (status || !lacks || !value)
        return status;
    if (name == CL_DEVICE_DOUBLE_FP_CONFIG && strstr(lacks, "doubles"))
        *(cl_device_fp_config *)value = 0;
    if (name == CL_DEVICE_SINGLE_FP_CONFIG && strstr(lacks, "division"))
        *(cl_device_fp_config *)value &= ~CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    if (name == CL_DEVICE_SINGLE_FP_CONFIG && strstr(lacks, "denormals"))
        *(cl_device_fp_config *)value &= ~CL_FP_DENORM;
    if (name == CL_DEVICE_LOCAL_MEM_SIZE && strstr(lacks, "memory"))
        *(cl_ulong *)value = 32768;
    if (name == CL_DEVICE_ADDRESS_BITS && strstr(lacks, "addresses"))
        *(cl_uint *)value = 32;
    if (name == CL_DEVICE_TYPE && strstr(lacks, "name"))
        *(cl_device_type *)value = CL_DEVICE_TYPE_GPU;
    if (name == CL_DEVICE_EXTENSIONS && strstr(lacks, "name"))
        strcpy(value, "cl_amd_device_attribute_query");
    char *extension = name == CL_DEVICE_EXTENSIONS ? strstr(value, "cl_khr_int64_base") : NULL;
    if (extension && strstr(lacks, "atomics"))
        *extension = '_';
    return status;
}
