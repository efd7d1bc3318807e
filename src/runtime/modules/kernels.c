// Registers kernels, and chooses the form of each that a device runs.
#include "runtime/compile/cache.h"
#include "runtime/modules/variants.h"

#include <stdlib.h>
#include <string.h>

static bool has_same_parameters(const C2clKernel *a, const C2clKernel *b) {
    for (int i = 0; i < a->parameter_count && i < b->parameter_count; i++) {
        const C2clParameter *first = &a->parameters[i], *second = &b->parameters[i];
        if (first->passing == C2CL_VALUE && second->passing == C2CL_VALUE &&
            (first->size != second->size || strcmp(first->layout, second->layout) != 0))
            return false;
    }
    return true;
}

static bool owns_stub(const Kernel *kernel) {
    return c2cl_is_same_library(kernel->stub, kernel->module->library->handle);
}

// Each file that instantiates a template registers it, and the linker keeps one stub for them all.
// The loader does the same for kernels of one name in several libraries. That is harmless as long
// as the stub reads its arguments as each caller passed them.
static void compare_namesakes(Kernel *kernel, Kernel *other) {
    if (other->module->library != kernel->module->library) {
        if (has_same_parameters(other->about, kernel->about))
            return;
        kernel->has_foreign_stub |= owns_stub(other);
        other->has_foreign_stub |= owns_stub(kernel);
    } else if (strcmp(other->about->mangled_name, kernel->about->mangled_name) != 0) {
        kernel->twin = other->about;
        other->twin = kernel->about;
    }
}

static void check_namesakes(Kernel *kernel) {
    if (!c2cl_look_up(kernel->stub, NAME_OF_KERNEL, NULL))
        return;
    for (const Library *library = c2cl_first_library(); library; library = library->next)
        for (Kernel *other = library->kernels; other && !library->is_retired; other = other->next)
            if (other->stub == kernel->stub)
                compare_namesakes(kernel, other);
}

static void add_kernel(const C2clFile *file, Module *module, int index, const void *stub) {
    Library *library = module->library;
    const C2clKernel *about = &module->about.kernels[index];
    if (about->flags & C2CL_MAY_WAIT)
        c2cl_process()->has_kernels_that_wait = true;
    Kernel *kernel = calloc(1, sizeof *kernel);
    if (kernel) {
        kernel->next = library->kernels;
        kernel->stub = stub;
        kernel->module = module;
        kernel->about = about;
        check_namesakes(kernel);
        library->kernels = kernel;
    }
    if (!kernel || !c2cl_add_name(kernel, NAME_OF_KERNEL, kernel, file, library) ||
        !c2cl_add_name(stub, NAME_OF_KERNEL, kernel, file, library))
        c2cl_warn("out of memory while registering the kernel %s", about->cuda_name);
}

void c2clRegisterKernelIn(const C2clFile *file, const C2clModule *module, int index,
                          const void *stub) {
    c2cl_lock_registry();
    Module *accepted = c2cl_accept_module(file, module);
    if (accepted)
        add_kernel(file, accepted, index, stub);
    c2cl_unlock_registry();
}

// A hand edit may have removed what the form needed, so then the driver has the last word.
static const C2clForm *choose_form(const DeviceKernel *kernel, unsigned abilities) {
    const C2clKernel *about = kernel->kernel->about;
    const C2clForm *fallback = NULL;
    for (const C2clForm *form = about->forms; form < about->forms + about->form_count; form++) {
        if (form->only_without & abilities)
            continue;
        if (!(form->needs & ~abilities))
            return form;
        if (kernel->is_edited && !(form->needs & ~abilities & C2CL_NEEDS_PTX))
            fallback = form;
    }
    return fallback;
}

// The soft source would lack a hand edit.
static void choose_soft_form(DeviceKernel *kernel) {
    const C2clForm *form =
        choose_form(kernel, (kernel->device->abilities | C2CL_NEEDS_FP64) & ~C2CL_NEEDS_PTX);
    kernel->has_soft_doubles = form && form->flags & C2CL_HAS_SOFT_DOUBLES && !kernel->is_edited &&
                               kernel->kernel->module->about.soft_source;
    kernel->form = kernel->has_soft_doubles ? form : NULL;
}

static DeviceKernel *new_device_kernel(const Kernel *kernel, C2clDevice *device) {
    size_t count = (size_t)kernel->about->parameter_count;
    DeviceKernel *made = calloc(1, sizeof *made + count * (sizeof(C2clPlace) + sizeof(bool)));
    if (!made)
        return NULL;
    Module *module = kernel->module;
    if (!module->source_hash)
        module->source_hash = c2cl_hash(module->about.source, strlen(module->about.source));
    made->kernel = kernel;
    made->device = device;
    made->source_hash = module->source_hash;
    made->is_edited = made->source_hash != module->about.source_hash;
    made->form = choose_form(made, device->abilities);
    if (!made->form) // an older GPU of NVIDIA's can still run a portable form
        made->form = choose_form(made, device->abilities & ~C2CL_NEEDS_PTX);
    if (!made->form)
        choose_soft_form(made);
    made->max_dynamic_shared =
        (int)device->properties.sharedMemPerBlock - (int)kernel->about->static_shared_size;
    for (size_t i = 0; i < count; i++)
        made->has_children |= kernel->about->parameters[i].passing == C2CL_LAUNCHES;
    made->carveout = c2clSharedmemCarveoutDefault;
    made->places = (C2clPlace *)(made + 1);
    made->is_indirect = (bool *)(made->places + count);
    if (c2cl_choose_indirect_arguments(made)) {
        free(made);
        return NULL;
    }
    return made;
}

static c2clError_t check_stub(const Kernel *kernel) {
    if (kernel->twin)
        c2cl_warn("the linker merged the kernels %s and %s, so they cannot be told apart; link "
                  "without identical code folding (--icf)",
                  kernel->about->cuda_name, kernel->twin->cuda_name);
    else if (kernel->has_foreign_stub)
        c2cl_warn("%s:%d: the loader merged the kernel %s with one in another library whose "
                  "parameters are laid out differently; make it static, or compile with "
                  "-Xcompiler -fvisibility=hidden",
                  kernel->about->file, kernel->about->line, kernel->about->cuda_name);
    else
        return c2clSuccess;
    return c2clErrorInvalidDeviceFunction;
}

static void mention_denormals(const Kernel *kernel, C2clDevice *device) {
    if (!(kernel->module->about.flags & C2CL_FLUSH_DENORMALS) &&
        atomic_exchange(&device->owes_denormals, false))
        c2cl_warn("%s may take floats below 2^-126 for zero; compile with -ftz=true to accept that",
                  device->listed->name);
}

c2clError_t c2cl_put_on_device(Kernel *kernel, C2clDevice *device, DeviceKernel **found) {
    if ((*found = kernel->on_device[device->ordinal]))
        return c2clSuccess;
    C2CL_TRY(check_stub(kernel));
    mention_denormals(kernel, device);
    kernel->module->library->is_on_device = true;
    DeviceKernel *made = new_device_kernel(kernel, device);
    if (!made)
        return c2clErrorMemoryAllocation;
    if (atomic_compare_exchange_strong(&kernel->on_device[device->ordinal], found, made))
        *found = made;
    else
        free(made);
    return c2clSuccess;
}

c2clError_t c2cl_find_kernel(const void *stub, const C2clFile *file, C2clDevice *device,
                             DeviceKernel **found) {
    Kernel *kernel = c2cl_look_up(stub, NAME_OF_KERNEL, file);
    return kernel ? c2cl_put_on_device(kernel, device, found) : c2clErrorInvalidDeviceFunction;
}

void c2cl_free_kernel(Kernel *kernel) {
    for (int i = 0; i < C2CL_MAX_DEVICES; i++) {
        if (kernel->on_device[i])
            c2cl_free_variants(kernel->on_device[i]);
        free(kernel->on_device[i]);
    }
    free(kernel);
}
