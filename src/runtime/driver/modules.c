// Modules that a program loads. Each registers as a library of its own, and a function is the
// runtime's own handle of its kernel.
#include "runtime/driver/driver.h"
#include "runtime/driver/image.h"
#include "runtime/tuning/builders.h"

#include <cuda2cl/launch.h>
#include <cuda2cl/runtime/images.h>
#include <stdlib.h>
#include <string.h>

struct CUmod_st {
    Image image;
    C2clFile file;
};

void __cxa_finalize(void *library); // NOLINT(bugprone-reserved-identifier): the C library's

c2clError_t c2cl_unload_image(CUmodule module) {
    if (!module)
        return c2clErrorInvalidResourceHandle;
    C2clDevice *device;
    for (int i = 0; (device = c2cl_started_device(i)); i++)
        if (device->is_open)
            c2cl_wait_for_device(device);
    c2cl_wait_for_builders();
    __cxa_finalize(module); // retires it, as it does a shared library
    c2cl_free_image(&module->image);
    free(module);
    return c2clSuccess;
}

// The addresses of an image's tables stand in for the stubs and host copies.
static void register_module(CUmodule module, const ImageModule *part) {
    const C2clModule *about = &part->about;
    module->file.library = module;
    for (int i = 0; i < about->kernel_count; i++)
        c2clRegisterKernelIn(&module->file, about, i, &about->kernels[i]);
    for (int i = 0; i < about->variable_count; i++) {
        c2clRegisterVariableIn(&module->file, about, about->variables[i].key, &about->variables[i]);
        if (part->symbols[i].is_managed)
            c2clManagedVariable(&about->variables[i]);
    }
}

static c2clError_t load_image(CUmodule *module, const char *text, bool belongs_to_context) {
    if (!module || !text)
        return c2clErrorInvalidValue;
    CUmodule loaded = calloc(1, sizeof *loaded);
    if (!loaded)
        return c2clErrorMemoryAllocation;
    c2clError_t error = c2cl_read_image(text, &loaded->image);
    for (int i = 0; !error && i < loaded->image.module_count; i++)
        register_module(loaded, &loaded->image.modules[i]);
    if (!error && belongs_to_context)
        error = c2cl_possess(loaded, C2CL_MODULE_POSSESSION);
    if (error)
        c2cl_unload_image(loaded);
    else
        *module = loaded;
    return error;
}

static c2clError_t load_image_file(CUmodule *module, const char *path, bool belongs_to_context) {
    FILE *file = path ? fopen(path, "rbe") : NULL;
    if (!file)
        return path ? c2clErrorFileNotFound : c2clErrorInvalidValue;
    char *text = NULL;
    size_t size = 0;
    bool is_read = getdelim(&text, &size, '\0', file) >= 0;
    fclose(file);
    c2clError_t error = load_image(module, is_read ? text : "", belongs_to_context);
    free(text);
    return error;
}

static c2clError_t fill_logs(c2clError_t error, unsigned count, const CUjit_option *options,
                             void **values) {
    C2clJitReport report = c2cl_jit_report(count, options, values);
    return c2cl_write_report(&report, error, NULL, 0);
}

static c2clError_t refuse_namesakes(const char *name) {
    c2cl_warn("several of the programs that were linked into this module define %s", name);
    return c2clErrorInvalidKernelImage;
}

// If other such parts have the name too, it is a template's instance, and any of them will do.
static bool shares_kernel(const ImageModule *part, const char *name) {
    for (const char *at = part->names; at && (at = strstr(at, C2CL_PRIVATE_NAME));) {
        at += strlen(C2CL_PRIVATE_NAME);
        if (strncmp(at, name, strlen(name)) == 0 && at[strlen(name)] == '\n')
            return false;
    }
    return part->names;
}

static c2clError_t find_function(CUfunction *function, CUmodule module, const char *name) {
    if (!function || !module || !name)
        return module ? c2clErrorInvalidValue : c2clErrorInvalidResourceHandle;
    const ImageModule *owner = NULL, *parts = module->image.modules;
    for (const ImageModule *part = parts; part < parts + module->image.module_count; part++) {
        for (int i = 0; i < part->about.kernel_count; i++) {
            if (strcmp(part->about.kernels[i].mangled_name, name) != 0)
                continue;
            if (owner && !(shares_kernel(owner, name) && shares_kernel(part, name)))
                return refuse_namesakes(name);
            *function = (CUfunction)c2clResolve(&module->file, &part->about.kernels[i]);
            owner = part;
        }
    }
    return owner ? c2clSuccess : c2clErrorSymbolNotFound;
}

static c2clError_t find_global(CUdeviceptr *address, size_t *size, CUmodule module,
                               const char *name) {
    if (!module || !name)
        return module ? c2clErrorInvalidValue : c2clErrorInvalidResourceHandle;
    const C2clVariable *found = NULL;
    const ImageModule *parts = module->image.modules;
    for (const ImageModule *part = parts; part < parts + module->image.module_count; part++) {
        for (int i = 0; i < part->about.variable_count; i++) {
            if (!part->symbols[i].name || strcmp(part->symbols[i].name, name) != 0)
                continue;
            if (found && strcmp(found->key, part->about.variables[i].key) != 0)
                return refuse_namesakes(name);
            found = &part->about.variables[i];
            break;
        }
    }
    if (!found)
        return c2clErrorSymbolNotFound;
    void *pointer;
    C2CL_TRY(c2clGetSymbolAddress(&pointer, found));
    if (address)
        *address = (uintptr_t)pointer;
    if (size)
        *size = found->size;
    return c2clSuccess;
}

CUresult cuModuleLoad(CUmodule *module, const char *path) {
    return IN_CONTEXT(load_image_file(module, path, true));
}

CUresult cuModuleLoadData(CUmodule *module, const void *image) {
    return IN_CONTEXT(load_image(module, image, true));
}

CUresult cuModuleLoadFatBinary(CUmodule *module, const void *image) {
    return IN_CONTEXT(load_image(module, image, true));
}

CUresult cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned count,
                            CUjit_option *options, void **values) {
    return IN_CONTEXT(fill_logs(load_image(module, image, true), count, options, values));
}

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
    return IN_CONTEXT(find_function(function, module, name));
}

CUresult cuModuleGetGlobal(CUdeviceptr *address, size_t *size, CUmodule module, const char *name) {
    return IN_CONTEXT(find_global(address, size, module, name));
}

CUresult cuLibraryGetGlobal(CUdeviceptr *address, size_t *size, CUlibrary library,
                            const char *name) {
    return IN_CONTEXT(find_global(address, size, (CUmodule)library, name));
}

CUresult cuModuleUnload(CUmodule module) {
    c2cl_disown(module);
    return IN_CONTEXT(c2cl_unload_image(module));
}

CUresult cuLibraryLoadData(CUlibrary *library, const void *image, CUjit_option *options,
                           void **values, unsigned count, CUlibraryOption *hints,
                           void **hint_values, unsigned hint_count) {
    (void)hints, (void)hint_values, (void)hint_count;
    return WHEN_STARTED(
        fill_logs(load_image((CUmodule *)library, image, false), count, options, values));
}

CUresult cuLibraryLoadFromFile(CUlibrary *library, const char *path, CUjit_option *options,
                               void **values, unsigned count, CUlibraryOption *hints,
                               void **hint_values, unsigned hint_count) {
    (void)hints, (void)hint_values, (void)hint_count;
    return WHEN_STARTED(
        fill_logs(load_image_file((CUmodule *)library, path, false), count, options, values));
}

CUresult cuLibraryUnload(CUlibrary library) {
    return WHEN_STARTED(c2cl_unload_image((CUmodule)library));
}

CUresult cuLibraryGetKernel(CUkernel *kernel, CUlibrary library, const char *name) {
    return WHEN_STARTED(find_function((CUfunction *)kernel, (CUmodule)library, name));
}

CUresult cuKernelGetFunction(CUfunction *function, CUkernel kernel) {
    if (!function || !kernel)
        return CUDA_ERROR_INVALID_VALUE;
    *function = (CUfunction)kernel;
    return CUDA_SUCCESS;
}
