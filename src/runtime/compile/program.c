// Turns source text into a built program. The cache key is all that the driver's compiler gets,
// with the names of the device and the driver, so a stale binary is never found.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "runtime/compile/program.h"

#include "runtime/base/own_random.h"
#include "runtime/compile/cache.h"
#include "runtime/launch/kernel_support.h"
#include "runtime/trace/trace_writer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { OPTIONS_SIZE = 256 };

bool c2cl_uses_ptx(const C2clDevice *device) {
    const char *portable = getenv("CUDA2CL_PORTABLE");
    return device->listed->is_nvidia && !(portable && *portable && strcmp(portable, "0") != 0);
}

char *c2cl_device_key(const C2clDevice *device, const char *heading, const char *text) {
    const C2clListedDevice *listed = device->listed;
    char *key = NULL;
    int length = asprintf(&key, "%s\n%s\n%s\n%s\n%s\n%s", listed->platform_name, listed->name,
                          listed->version, listed->driver_version, heading, text);
    return length < 0 ? NULL : key;
}

// PoCL gives each work-group its own `local` array only where the kernel itself names it. If the
// optimiser moves the array's address into a static function, all groups share it. A function that
// gets no local memory can stay out of line with the spelling `__noinline__`.
#define POCL_OPTIONS                                                                               \
    " -DC2CL_POCL -Dstatic=__attribute__((always_inline))static -Dnoinline=always_inline"

// OpenCL's default division and square root are less exact than CUDA's. Its relaxed math would go
// further than --use_fast_math does, since it reorders sums and assumes that there is no NaN.
static c2clError_t write_options(const C2clDevice *device, const Build *build,
                                 char options[OPTIONS_SIZE]) {
    cl_device_fp_config floats = 0;
    C2CL_TRY(C2CL_CALL(clGetDeviceInfo, device->id, CL_DEVICE_SINGLE_FP_CONFIG, sizeof floats,
                       &floats, NULL));
    const char *math = "";
    if (build->uses_fast_math)
        math = " -DC2CL_FAST_MATH -cl-denorms-are-zero";
    else if (floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT)
        math = " -cl-fp32-correctly-rounded-divide-sqrt";
    int length = snprintf(options, OPTIONS_SIZE, "-cl-std=CL1.2 -w%s%s", math,
                          device->listed->is_pocl ? POCL_OPTIONS : "");
    // Its optimiser overlooks accesses through tagged pointers, and miscompiles scheduled kernels.
    if (device->listed->is_intel_cpu &&
        (strstr(build->source, "c2cl_tag_private") || strstr(build->source, "c2cl_turn")))
        length += snprintf(options + length, OPTIONS_SIZE - length, " -cl-opt-disable");
    if (c2cl_uses_ptx(device))
        length += snprintf(options + length, OPTIONS_SIZE - length, " -DC2CL_NVIDIA=%d",
                           device->properties.major * 10 + device->properties.minor);
    if (device->listed->is_nvidia && build->register_limit)
        snprintf(options + length, OPTIONS_SIZE - length, " -cl-nv-maxrregcount=%u",
                 build->register_limit);
    return c2clSuccess;
}

static cl_program load(C2clDevice *device, const char *key, const char *options) {
    size_t size = 0;
    unsigned char *binary = c2cl_cache_load(key, &size);
    if (!binary)
        return NULL;
    cl_program program = clCreateProgramWithBinary(device->context, 1, &device->id, &size,
                                                   (const unsigned char **)&binary, NULL, NULL);
    free(binary);
    if (program && clBuildProgram(program, 1, &device->id, options, NULL, NULL) != CL_SUCCESS) {
        clReleaseProgram(program);
        return NULL;
    }
    return program;
}

static void store(cl_program program, const char *key) {
    size_t size = 0;
    if (clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL) || size == 0)
        return;
    unsigned char *binary = malloc(size);
    if (binary && !clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL))
        c2cl_cache_store(key, binary, size);
    free(binary);
}

static void show_log(C2clDevice *device, const Build *build, cl_program program) {
    size_t size = 0;
    clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = calloc(size + 1, 1);
    if (log)
        clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    (build->mode == BUILD_NOW ? c2cl_warn : c2cl_note)("%s did not build on %s:", build->title,
                                                       device->listed->name);
    if (log && (build->mode == BUILD_NOW || c2cl_log_level() > 0))
        fprintf(stderr, "%s\n", log);
    free(log);
}

static c2clError_t compile(C2clDevice *device, const Build *build, const char *options,
                           cl_program *built) {
    cl_int status = CL_SUCCESS;
    const char *source = build->source;
    cl_program program = clCreateProgramWithSource(device->context, 1, &source, NULL, &status);
    C2CL_TRY(c2cl_check(status, "clCreateProgramWithSource"));
    status = clBuildProgram(program, 1, &device->id, options, NULL, NULL);
    if (status == CL_SUCCESS) {
        *built = program;
        return c2clSuccess;
    }
    show_log(device, build, program);
    clReleaseProgram(program);
    return status == CL_BUILD_PROGRAM_FAILURE ? c2clErrorInvalidKernelImage
                                              : c2cl_check(status, "clBuildProgram");
}

uint64_t c2cl_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec;
}

static void warn_of_driver(const C2clListedDevice *device, const Build *build) {
    if (build->mode == BUILD_NOW && device->is_pocl &&
        strtol(device->driver_version, NULL, 10) >= 7 && strstr(build->source, "c2cl_turn"))
        c2cl_warn("%s is a scheduled kernel, and PoCL 7 miscompiles some of those. Check its "
                  "results, or use another driver.",
                  build->title);
}

c2clError_t c2cl_build(C2clDevice *device, const Build *build, cl_program *program) {
    char options[OPTIONS_SIZE];
    C2CL_TRY(write_options(device, build, options));
    warn_of_driver(device->listed, build);
    uint64_t start = c2cl_now();
    // An included file could change without changing the key.
    char *key =
        strstr(build->source, "#include") ? NULL : c2cl_device_key(device, options, build->source);
    c2cl_use_own_random(true);
    *program = key ? load(device, key, options) : NULL;
    bool is_cached = *program != NULL;
    c2clError_t error = c2clSuccess;
    if (!is_cached)
        error = build->mode == BUILD_FROM_CACHE ? c2clErrorNotReady
                                                : compile(device, build, options, program);
    if (!error && !is_cached && key)
        store(*program, key);
    c2cl_use_own_random(false);
    free(key);
    uint64_t elapsed = c2cl_now() - start;
    if (build->mode != BUILD_BACKGROUND)
        c2cl_trace_time(C2CL_TIME_BUILD, NULL, 0, elapsed);
    if (!error)
        c2cl_note("%s %s in %.0f ms", is_cached ? "loaded" : "built", build->title,
                  (double)elapsed / 1e6);
    return error;
}

c2clError_t c2cl_build_source(C2clDevice *device, const char *source, cl_program *program) {
    return c2cl_build(device, &(Build){.source = source, .title = "a kernel of the runtime"},
                      program);
}
