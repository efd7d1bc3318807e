// Makes a CPU device look like one of Intel's GPUs: it has coarse SVM and unified host memory. With
// UNIFIED=none it lacks the latter. At exit it says what became of that memory.
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HOST_CAPABILITIES = 0x4190, INDIRECT_HOST_ACCESS = 0x4200 };

__typeof__(clGetDeviceInfo) __real_clGetDeviceInfo, __wrap_clGetDeviceInfo;
__typeof__(clSetKernelExecInfo) __real_clSetKernelExecInfo, __wrap_clSetKernelExecInfo;
__typeof__(clGetExtensionFunctionAddressForPlatform) __wrap_clGetExtensionFunctionAddressForPlatform;

static int allocations, permissions;

__attribute__((destructor)) static void report(void) {
    fprintf(stderr, "unified memory: %s, %s\n", allocations ? "used" : "unused",
            permissions ? "reached through pointers" : "not reached");
}

static cl_int answer(const void *bytes, size_t size, void *value, size_t *written) {
    if (value)
        memcpy(value, bytes, size);
    if (written)
        *written = size;
    return CL_SUCCESS;
}

cl_int __wrap_clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void *value, size_t *written) {
    static const char extensions[] = "cl_khr_fp64 cl_khr_int64_base_atomics cl_khr_int64_extended_atomics "
                                     "cl_intel_unified_shared_memory";
    const char *kind = getenv("UNIFIED");
    cl_bitfield host = kind && !strcmp(kind, "none") ? 0 : 3, svm = CL_DEVICE_SVM_COARSE_GRAIN_BUFFER;
    if (name == CL_DEVICE_EXTENSIONS)
        return answer(extensions, sizeof extensions, value, written);
    if (name == CL_DEVICE_TYPE)
        return answer(&(cl_device_type){CL_DEVICE_TYPE_GPU}, sizeof(cl_device_type), value, written);
    if (name == HOST_CAPABILITIES || name == CL_DEVICE_SVM_CAPABILITIES)
        return answer(name == HOST_CAPABILITIES ? &host : &svm, sizeof host, value, written);
    return __real_clGetDeviceInfo(device, name, size, value, written);
}

cl_int __wrap_clSetKernelExecInfo(cl_kernel kernel, cl_kernel_exec_info name, size_t size, const void *value) {
    permissions += name == INDIRECT_HOST_ACCESS;
    return name == INDIRECT_HOST_ACCESS ? CL_SUCCESS : __real_clSetKernelExecInfo(kernel, name, size, value);
}

static void *allocate(cl_context context, const cl_bitfield *properties, size_t size, cl_uint alignment, cl_int *status) {
    allocations++;
    *status = CL_SUCCESS;
    return clSVMAlloc(context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, size, alignment);
}

static cl_int release(cl_context context, void *memory) {
    clSVMFree(context, memory);
    return CL_SUCCESS;
}

void *__wrap_clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char *name) {
    return !strcmp(name, "clHostMemAllocINTEL") ? (void *)allocate : !strcmp(name, "clMemFreeINTEL") ? (void *)release : NULL;
}
