// Turns source text into a built program. The cache key is all that the driver's compiler gets,
// with the names of the device and the driver, so a stale binary is never found.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "runtime/compile/compile.h"
#include "runtime/compile/ptx_edits.h"
#include "runtime/trace/trace_writer.h"

#include <cuda2cl/module.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OPTIONS_SIZE = 512 };

char *c2cl_device_key(const C2clDevice *device, const char *heading, const char *text) {
    const C2clListedDevice *listed = device->listed;
    char *key = NULL;
    int length = asprintf(&key, "%s\n%s\n%s\n%s\n%s\n%s", listed->platform_name, listed->name,
                          listed->version, listed->driver_version, heading, text);
    return length < 0 ? NULL : key;
}

// OpenCL's default division and square root are less exact than CUDA's. Its relaxed math would go
// further than --use_fast_math does, since it reorders sums and assumes that there is no NaN.
static c2clError_t write_options(const C2clDevice *device, const Build *build,
                                 char options[OPTIONS_SIZE]) {
    FILE *out = fmemopen(options, OPTIONS_SIZE, "w");
    if (!out)
        return c2clErrorMemoryAllocation;
    fputs("-cl-std=CL1.2 -w", out);
    if (build->module_flags & C2CL_FLUSH_DENORMALS)
        fputs(" -cl-denorms-are-zero -DC2CL_FLUSHES", out);
    if (!(build->module_flags & C2CL_ROUGH_DIVIDE_SQRT) && device->divides_exactly)
        fputs(" -cl-fp32-correctly-rounded-divide-sqrt", out);
    else if (!(device->abilities & ~build->ignored_abilities & C2CL_NEEDS_PTX))
        fprintf(out, " -DC2CL_ROUGH=%d", device->abilities & C2CL_NEEDS_FP64 ? 64 : 32);
    if (build->merges_sums)
        fputs(" -DC2CL_MERGES_SUMS", out);
    if (build->has_whole_warps)
        fputs(" -DC2CL_WHOLE_WARPS", out);
    // These two only set a build apart in the cache.
    if (build->packed_kernel)
        fputs(" -DC2CL_PACKED", out);
    if (build->insists_on_limit)
        fputs(" -DC2CL_BOUNDED", out);
    if (build->stack_size)
        fprintf(out, " -DC2CL_STACK_SIZE=%u", build->stack_size);
    if (build->largest_block)
        fprintf(out, " -DC2CL_LARGEST_BLOCK=%u", build->largest_block);
    c2cl_print_driver_options(out, device, build->form_flags, build->ignored_abilities,
                              build->register_limit);
    fclose(out);
    return c2clSuccess;
}

static cl_program from_binary(C2clDevice *device, const unsigned char *binary, size_t size,
                              const char *options) {
    cl_program program =
        clCreateProgramWithBinary(device->context, 1, &device->id, &size, &binary, NULL, NULL);
    if (program && clBuildProgram(program, 1, &device->id, options, NULL, NULL) != CL_SUCCESS) {
        clReleaseProgram(program);
        return NULL;
    }
    return program;
}

// In a key, the options follow the names of the device.
cl_program c2cl_load_entry(C2clDevice *device, const CacheEntry *entry) {
    char *names = c2cl_device_key(device, "", ""), options[OPTIONS_SIZE];
    size_t length = names ? strlen(names) - 1 : 0;
    bool fits = names && strncmp(entry->key, names, length) == 0 && entry->key[length] == '-';
    free(names);
    if (!fits)
        return NULL;
    const char *start = entry->key + length;
    snprintf(options, sizeof options, "%.*s", (int)strcspn(start, "\n"), start);
    return from_binary(device, entry->data, entry->size, options);
}

static cl_program load(C2clDevice *device, const char *key, const char *options) {
    cl_program program;
    size_t size = 0;
    unsigned char *binary = c2cl_take_preloaded(device, key, &program, &size);
    if (binary)
        program = from_binary(device, binary, size, options);
    free(binary);
    return program;
}

// It is followed by a zero. The caller frees it. NULL on failure.
static unsigned char *binary_of(cl_program program, size_t *size) {
    if (clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof *size, size, NULL) || !*size)
        return NULL;
    unsigned char *binary = calloc(*size + 1, 1);
    if (binary && !clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL))
        return binary;
    free(binary);
    return NULL;
}

static void store(const Build *build, cl_program program, const char *key) {
    size_t size = 0;
    unsigned char *binary = binary_of(program, &size);
    if (binary)
        (build->holds_arguments ? c2cl_cache_store_private : c2cl_cache_store)(key, binary, size);
    free(binary);
}

static void store_for_parts(const C2clDevice *device, const Build *build, const char *options,
                            cl_program program) {
    for (int i = 0; i < build->part_count; i++) {
        char *key = c2cl_device_key(device, options, build->parts[i]);
        if (key)
            store(build, program, key);
        free(key);
    }
}

// Builds the program again from its PTX, if that needs an edit.
static cl_int edit_ptx(C2clDevice *device, const Build *build, const char *options,
                       cl_program *program) {
    bool reveals = build->form_flags & C2CL_HAS_HIDDEN_PTX;
    bool flushes = device->quirks.takes_ptx && build->module_flags & C2CL_FLUSH_DENORMALS;
    unsigned registers = build->insists_on_limit ? build->register_limit : 0;
    if (!reveals && !flushes && !registers && !build->packed_kernel)
        return CL_SUCCESS;
    size_t size = 0;
    char *ptx = (char *)binary_of(*program, &size);
    char *edited = ptx ? c2cl_edit_ptx(ptx, reveals, flushes, registers) : NULL;
    if (edited && build->packed_kernel) {
        char *unpacked = edited;
        edited = c2cl_pack_parameters(unpacked, build->packed_kernel);
        free(unpacked);
    }
    cl_int status = edited ? CL_SUCCESS : CL_INVALID_BINARY;
    if (edited && strcmp(edited, ptx) != 0) {
        size = strlen(edited) + 1;
        cl_program again = clCreateProgramWithBinary(
            device->context, 1, &device->id, &size, (const unsigned char **)&edited, NULL, &status);
        if (again) {
            clReleaseProgram(*program);
            *program = again;
            status = clBuildProgram(again, 1, &device->id, options, NULL, NULL);
        }
    }
    free(edited);
    free(ptx);
    return status;
}

static void show_log(C2clDevice *device, const Build *build, cl_program program) {
    size_t size = 0;
    clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = calloc(size + 1, 1);
    if (log)
        clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    bool is_fatal = build->mode == BUILD_NOW && !build->has_fallback;
    (is_fatal ? c2cl_warn : c2cl_note)("%s did not build on %s:", build->title,
                                       device->listed->name);
    if (log && (is_fatal || c2cl_log_level() > 0))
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
    if (status == CL_SUCCESS)
        status = edit_ptx(device, build, options, &program);
    if (status == CL_SUCCESS) {
        *built = program;
        return c2clSuccess;
    }
    show_log(device, build, program);
    clReleaseProgram(program);
    return status == CL_BUILD_PROGRAM_FAILURE ? c2clErrorInvalidKernelImage
                                              : c2cl_check(status, "clBuildProgram");
}

c2clError_t c2cl_build(C2clDevice *device, const Build *build, cl_program *program) {
    if (c2cl_process()->compiler_is_gone) {
        (build->mode == BUILD_NOW ? c2cl_warn : c2cl_note)(
            "cannot build %s, because the process is exiting", build->title);
        return c2clErrorCudartUnloading;
    }
    char options[OPTIONS_SIZE];
    C2CL_TRY(write_options(device, build, options));
    uint64_t start = c2cl_now();
    char *key = build->includes_files || build->parts
                    ? NULL
                    : c2cl_device_key(device, options, build->source);
    c2cl_enter_driver();
    uint64_t name = key ? c2cl_cache_name(key) : 0;
    *program = key ? load(device, key, options) : NULL;
    bool is_cached = *program != NULL;
    c2clError_t error = c2clSuccess;
    if (!is_cached)
        error = build->mode == BUILD_FROM_CACHE ? c2clErrorNotReady
                                                : compile(device, build, options, program);
    if (!error && !is_cached && key)
        store(build, *program, key);
    if (!error)
        store_for_parts(device, build, options, *program);
    c2cl_leave_driver();
    if (!error && key)
        c2cl_list_for_next_run(device, name, build->recipe);
    if (!is_cached && build->mode == BUILD_NOW)
        c2cl_process()->has_compiled = true;
    free(key);
    uint64_t elapsed = c2cl_now() - start;
    if (build->mode != BUILD_BACKGROUND)
        c2cl_trace_time(C2CL_TIME_BUILD, NULL, 0, elapsed);
    if (!error)
        c2cl_note("%s %s in %.0f ms", is_cached ? "loaded" : "built", build->title,
                  (double)elapsed / 1e6);
    return error;
}

bool c2cl_is_cached(const C2clDevice *device, const Build *build) {
    char options[OPTIONS_SIZE];
    char *key = write_options(device, build, options)
                    ? NULL
                    : c2cl_device_key(device, options, build->source);
    void *binary = key ? c2cl_cache_load(key, &(size_t){0}) : NULL;
    bool is_cached = binary != NULL;
    free(binary);
    free(key);
    return is_cached;
}

c2clError_t c2cl_build_own_kernel(C2clDevice *device, const char *source, const char *name,
                                  cl_kernel *kernel) {
    cl_program program;
    cl_int status;
    C2CL_TRY(c2cl_build(device, &(Build){.source = source, .title = "a kernel of the runtime"},
                        &program));
    *kernel = clCreateKernel(program, name, &status);
    clReleaseProgram(program);
    return c2cl_check(status, "clCreateKernel");
}

cl_kernel c2cl_load_own_kernel(C2clDevice *device, const char *ptx, const char *name) {
    c2cl_enter_driver();
    cl_program program = from_binary(device, (const unsigned char *)ptx, strlen(ptx) + 1, "");
    c2cl_leave_driver();
    if (!program)
        return NULL;
    cl_kernel kernel = clCreateKernel(program, name, NULL);
    clReleaseProgram(program);
    return kernel;
}
