// Makes the device pass for one of Intel's GPUs, with a limit of 32 MiB for one allocation. It
// grants more only with Intel's flag, and every kernel of ours must be built with Intel's option.
#include <CL/cl.h>
#include <stdlib.h>
#include <string.h>

enum { LIMIT = 32 << 20, UNRESTRICTED_SIZE = 1 << 23 };

__typeof__(clGetPlatformInfo) __real_clGetPlatformInfo, __wrap_clGetPlatformInfo;
__typeof__(clGetDeviceInfo) __real_clGetDeviceInfo, __wrap_clGetDeviceInfo;
__typeof__(clCreateBuffer) __real_clCreateBuffer, __wrap_clCreateBuffer;
__typeof__(clSVMAlloc) __real_clSVMAlloc, __wrap_clSVMAlloc;
__typeof__(clBuildProgram) __real_clBuildProgram, __wrap_clBuildProgram;

cl_int __wrap_clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t size, void *value, size_t *written) {
    cl_int status = __real_clGetPlatformInfo(platform, name, size, value, written);
    if (name == CL_PLATFORM_NAME && value && !getenv("NOT_INTEL"))
        strcpy(value, "Intel(R) OpenCL Graphics");
    return status;
}

cl_int __wrap_clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void *value, size_t *written) {
    cl_int status = __real_clGetDeviceInfo(device, name, size, value, written);
    if (name == CL_DEVICE_TYPE && value)
        *(cl_device_type *)value = CL_DEVICE_TYPE_GPU;
    if (name == CL_DEVICE_MAX_MEM_ALLOC_SIZE && value)
        *(cl_ulong *)value = LIMIT;
    if (name == CL_DEVICE_SVM_CAPABILITIES && value)
        *(cl_bitfield *)value = CL_DEVICE_SVM_COARSE_GRAIN_BUFFER;
    return status;
}

cl_mem __wrap_clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *status) {
    if (size <= LIMIT || flags & UNRESTRICTED_SIZE)
        return __real_clCreateBuffer(context, flags & ~UNRESTRICTED_SIZE, size, host, status);
    *status = CL_INVALID_BUFFER_SIZE;
    return NULL;
}

void *__wrap_clSVMAlloc(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
    if (size > LIMIT && !(flags & UNRESTRICTED_SIZE))
        return NULL;
    return __real_clSVMAlloc(context, flags & ~UNRESTRICTED_SIZE, size, alignment);
}

cl_int __wrap_clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                             void (*notify)(cl_program, void *), void *context) {
    if (!strstr(options, "-cl-intel-greater-than-4GB-buffer-required"))
        return CL_INVALID_BUILD_OPTIONS;
    return __real_clBuildProgram(program, count, devices, "-cl-std=CL1.2 -w", notify, context);
}
