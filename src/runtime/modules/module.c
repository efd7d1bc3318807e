// The table of kernels by stub address. Entries are only ever added, so a launch reads it unlocked.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "runtime/compile/cache.h"
#include "runtime/modules/kernel.h"
#include "runtime/modules/symbols.h"
#include "runtime/modules/variants.h"

#include <stdlib.h>
#include <string.h>

enum { BUCKET_COUNT = 1021 };

static pthread_mutex_t table_lock = PTHREAD_MUTEX_INITIALIZER;
static Kernel *_Atomic buckets[BUCKET_COUNT];

static Kernel *_Atomic *bucket_of(const void *stub) {
    return &buckets[(uintptr_t)stub % BUCKET_COUNT];
}

static Kernel *look_up(const void *stub) {
    Kernel *kernel = *bucket_of(stub);
    while (kernel && kernel->stub != stub)
        kernel = kernel->next_in_bucket;
    return kernel;
}

// Each file that instantiates a template registers it, and the linker keeps one stub for them all.
static bool is_same_kernel(const C2clKernel *a, const C2clKernel *b) {
    return a->line == b->line && strcmp(a->mangled_name, b->mangled_name) == 0;
}

void c2clRegisterKernel(const C2clModule *module, int index, const void *stub) {
    if (!c2cl_accept_module(module))
        return;
    const C2clKernel *about = &module->kernels[index];
    pthread_mutex_lock(&table_lock);
    Kernel *kernel = look_up(stub);
    if (kernel) {
        if (!is_same_kernel(kernel->about, about))
            kernel->twin = about;
    } else if ((kernel = calloc(1, sizeof *kernel))) {
        kernel->stub = stub;
        kernel->module = module;
        kernel->about = about;
        kernel->next_in_bucket = *bucket_of(stub);
        *bucket_of(stub) = kernel;
    } else {
        c2cl_warn("out of memory while registering the kernel %s", about->cuda_name);
    }
    pthread_mutex_unlock(&table_lock);
}

const C2clKernel *c2cl_kernel_of_stub(const void *stub) {
    const Kernel *kernel = look_up(stub);
    return kernel ? kernel->about : NULL;
}

void c2cl_visit_kernels(void (*visit)(const void *stub, void *data), void *data) {
    for (size_t i = 0; i < BUCKET_COUNT; i++)
        for (const Kernel *kernel = buckets[i]; kernel; kernel = kernel->next_in_bucket)
            visit(kernel->stub, data);
}

// Call this under the table's lock. A file's kernels tend to be first launched together.
static uint64_t hash_source(const C2clModule *module) {
    static const C2clModule *latest;
    static uint64_t hash;
    if (module != latest)
        hash = c2cl_hash(module->source, strlen(module->source));
    latest = module;
    return hash;
}

static DeviceKernel *new_device_kernel(const Kernel *kernel, C2clDevice *device) {
    size_t count = (size_t)kernel->about->parameter_count;
    DeviceKernel *made = calloc(1, sizeof *made + count * (sizeof(C2clPlace) + sizeof(bool)));
    if (!made)
        return NULL;
    made->kernel = kernel;
    made->device = device;
    made->source_hash = hash_source(kernel->module);
    made->is_edited = made->source_hash != kernel->module->source_hash;
    made->max_dynamic_shared =
        (int)device->properties.sharedMemPerBlock - (int)kernel->about->static_shared_size;
    made->carveout = c2clSharedmemCarveoutDefault;
    made->places = (C2clPlace *)(made + 1);
    made->is_indirect = (bool *)(made->places + count);
    if (c2cl_choose_indirect_arguments(made)) {
        free(made);
        return NULL;
    }
    pthread_mutex_init(&made->lock, NULL);
    return made;
}

c2clError_t c2cl_find_kernel(const void *stub, C2clDevice *device, DeviceKernel **found) {
    Kernel *kernel = look_up(stub);
    if (!kernel)
        return c2clErrorInvalidDeviceFunction;
    if ((*found = kernel->on_device[device->ordinal]))
        return c2clSuccess;
    if (kernel->twin) {
        c2cl_warn("the linker merged the kernels %s and %s, so they cannot be told apart; link "
                  "without identical code folding (--icf)",
                  kernel->about->cuda_name, kernel->twin->cuda_name);
        return c2clErrorInvalidDeviceFunction;
    }
    pthread_mutex_lock(&table_lock);
    if (!kernel->on_device[device->ordinal])
        kernel->on_device[device->ordinal] = new_device_kernel(kernel, device);
    pthread_mutex_unlock(&table_lock);
    *found = kernel->on_device[device->ordinal];
    return *found ? c2clSuccess : c2clErrorMemoryAllocation;
}
