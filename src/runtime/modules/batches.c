// Some drivers take longer to start a build than to compile a small kernel. A file with few kernels
// usually has them all launched, so the first one that is not in the cache brings the others along.
#include "runtime/modules/sources.h"

#include "runtime/trace/trace_writer.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_KERNELS = 16,
    LARGEST_GUEST = 12 << 10 // characters; more would cost too much if it is never launched
};

typedef struct {
    Splice splices[MOST_KERNELS];
    char *sources[MOST_KERNELS]; // of each kernel by itself
    Kernel *guests[MOST_KERNELS];
    int count, guest_count;
} Batch;

// Whether its build has the usual options, and no edits but those of its parameters.
static bool is_plain(const DeviceKernel *kernel, const Shape *shape) {
    const Shape plain = {.restricted = shape->restricted, .offsets = shape->offsets};
    return kernel->form && !kernel->form->only_without &&
           !(kernel->form->flags & C2CL_HAS_HIDDEN_PTX) && !kernel->is_edited &&
           !c2cl_takes_locks(kernel) && memcmp(shape, &plain, sizeof plain) == 0 &&
           c2cl_source_for(kernel, shape) == kernel->kernel->module->about.source;
}

bool c2cl_may_batch(const DeviceKernel *kernel, const Shape *shape) {
    const Module *module = kernel->kernel->module;
    return kernel->device->quirks.starts_builds_slowly && module->about.kernel_count > 1 &&
           module->about.kernel_count <= MOST_KERNELS &&
           !module->had_batch[kernel->device->ordinal] &&
           !c2cl_is_library_kernel(kernel->kernel->about->mangled_name) &&
           !c2cl_process()->has_kernels_that_wait && is_plain(kernel, shape);
}

static size_t count_characters(const char *text) {
    size_t count = 0;
    for (; *text; text++)
        count += !isspace((unsigned char)*text);
    return count;
}

bool c2cl_is_small(const DeviceKernel *kernel, const Shape *shape) {
    char *source = NULL;
    bool is_small = !c2cl_write_source(kernel, kernel->form->name, shape, NULL, &source) &&
                    count_characters(source) <= LARGEST_GUEST;
    free(source);
    return is_small;
}

static bool is_worth_inviting(const DeviceKernel *guest, const char *source) {
    Build alone = {.source = source, .module_flags = guest->kernel->module->about.flags};
    return count_characters(source) <= LARGEST_GUEST && !c2cl_is_cached(guest->device, &alone);
}

static bool add_to_batch(Batch *batch, const DeviceKernel *kernel, const Shape *shape) {
    char *source = NULL;
    ParameterEdit *edits = c2cl_edit_parameters(kernel, shape);
    if (!edits || c2cl_write_source(kernel, kernel->form->name, shape, NULL, &source) ||
        (batch->count && !is_worth_inviting(kernel, source))) {
        free(edits);
        free(source);
        return false;
    }
    batch->splices[batch->count] =
        (Splice){.kernel = kernel->form->name,
                 .parameters = edits,
                 .parameter_count = kernel->kernel->about->parameter_count,
                 .next = batch->count ? &batch->splices[batch->count - 1] : NULL};
    batch->sources[batch->count++] = source;
    return true;
}

// One that another thread is launching needs no help. One that samples textures will probably be
// built for texture units, and any that its launch would have to warn of is left to that launch.
DeviceKernel *c2cl_lock_unasked(Kernel *kernel, C2clDevice *device) {
    DeviceKernel *found;
    if (kernel->has_foreign_stub || kernel->twin || c2cl_put_on_device(kernel, device, &found) ||
        !found->form || found->form->flags & C2CL_SAMPLES || found->is_edited ||
        c2cl_takes_locks(found) || pthread_mutex_trylock(&found->lock) != 0)
        return NULL;
    if (!found->variants)
        return found;
    pthread_mutex_unlock(&found->lock);
    return NULL;
}

static void invite(Batch *batch, Kernel *kernel, C2clDevice *device) {
    DeviceKernel *guest = c2cl_lock_unasked(kernel, device);
    if (!guest)
        return;
    Shape shape = c2cl_usual_shape(guest);
    if (is_plain(guest, &shape) && add_to_batch(batch, guest, &shape))
        batch->guests[batch->guest_count++] = kernel;
    pthread_mutex_unlock(&guest->lock);
}

static void build_together(const Batch *batch, C2clDevice *device, const C2clModule *module,
                           BuildMode mode) {
    char *source, title[512];
    if (c2cl_splice(module->source, &batch->splices[batch->count - 1], &source) != SPLICE_DONE)
        return;
    snprintf(title, sizeof title, "%d kernels of %s together", batch->count, module->file);
    Build build = {.source = source,
                   .title = title,
                   .module_flags = module->flags,
                   .has_fallback = true,
                   .parts = (const char *const *)batch->sources,
                   .part_count = batch->count,
                   .mode = mode};
    cl_program program;
    if (!c2cl_build(device, &build, &program))
        clReleaseProgram(program);
    free(source);
}

void c2cl_build_batch(DeviceKernel *kernel, const Shape *shape, BuildMode mode) {
    Module *module = kernel->kernel->module;
    if (atomic_exchange(&module->had_batch[kernel->device->ordinal], true))
        return;
    Batch batch = {0};
    add_to_batch(&batch, kernel, shape);
    for (Kernel *other = module->library->kernels;
         other && batch.count && batch.count < MOST_KERNELS; other = other->next)
        if (other->module == module && other != kernel->kernel)
            invite(&batch, other, kernel->device);
    if (batch.count > 1)
        build_together(&batch, kernel->device, &module->about, mode);
    // The program is waiting anyway, while a guest's first launch may be one that it times.
    for (int i = 0; i < batch.guest_count; i++)
        c2cl_build_unasked(batch.guests[i], kernel->device, true, BUILD_FROM_CACHE);
    for (int i = 0; i < batch.count; i++) {
        free((void *)batch.splices[i].parameters);
        free(batch.sources[i]);
    }
}
