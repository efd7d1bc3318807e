// The last error of each thread, OpenCL's status codes in CUDA's terms, and messages.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "runtime/base/base.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

c2clError_t c2cl_record(c2clError_t error) {
    if (error && error != c2clErrorNotReady)
        c2cl_thread()->last_error = error;
    return error;
}

c2clError_t c2cl_last_error(bool clear) {
    c2clError_t error = c2cl_thread()->last_error;
    if (clear)
        c2cl_thread()->last_error = c2clSuccess;
    return error;
}

static const struct {
    cl_int status;
    c2clError_t error;
} translations[] = {
    {CL_DEVICE_NOT_FOUND, c2clErrorNoDevice},
    {CL_DEVICE_NOT_AVAILABLE, c2clErrorDevicesUnavailable},
    {CL_COMPILER_NOT_AVAILABLE, c2clErrorJitCompilerNotFound},
    {CL_MEM_OBJECT_ALLOCATION_FAILURE, c2clErrorMemoryAllocation},
    {CL_OUT_OF_HOST_MEMORY, c2clErrorMemoryAllocation},
    {CL_INVALID_BUFFER_SIZE, c2clErrorMemoryAllocation},
    {CL_OUT_OF_RESOURCES, c2clErrorLaunchOutOfResources},
    {CL_BUILD_PROGRAM_FAILURE, c2clErrorInvalidKernelImage},
    {CL_INVALID_BINARY, c2clErrorInvalidKernelImage},
    {CL_INVALID_KERNEL_NAME, c2clErrorInvalidDeviceFunction},
    {CL_INVALID_WORK_GROUP_SIZE, c2clErrorInvalidConfiguration},
    {CL_INVALID_WORK_ITEM_SIZE, c2clErrorInvalidConfiguration},
    {CL_INVALID_GLOBAL_WORK_SIZE, c2clErrorInvalidConfiguration},
    {CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, c2clErrorLaunchFailure},
    {CL_INVALID_VALUE, c2clErrorInvalidValue},
};

c2clError_t c2cl_failure(cl_int status, const char *call) {
    c2cl_note("%s failed with OpenCL status %d", call, status);
    for (size_t i = 0; i < C2CL_COUNT(translations); i++)
        if (translations[i].status == status)
            return translations[i].error;
    return c2clErrorUnknown;
}

static int read_log_level(void) {
    const char *text = getenv("CUDA2CL_LOG");
    if (!text || !*text)
        return 0;
    char *end;
    long level = strtol(text, &end, 10);
    return *end ? 1 : level < 0 ? 0 : (int)level;
}

int c2cl_log_level(void) {
    static atomic_int level = -1;
    if (level < 0)
        level = read_log_level();
    return level;
}

static void print_line(const char *format, va_list arguments) {
    flockfile(stderr);
    fputs("cuda2cl: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    funlockfile(stderr);
}

void c2cl_note(const char *format, ...) {
    if (c2cl_log_level() < 1)
        return;
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
}

void c2cl_warn(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
}

uint64_t c2cl_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec;
}
