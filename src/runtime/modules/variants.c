// Builds a kernel to match the shape of a launch, and keeps those builds.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "runtime/modules/variants.h"

#include "runtime/compile/splice_scan.h"
#include "runtime/modules/packing.h"
#include "runtime/modules/sources.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_RESTRICTED_VARIANTS = 6 };

typedef struct Variant {
    Shape shape;
    cl_kernel kernel, packed;
    bool was_packed_sought;
    c2clError_t error; // a failure that trying again would only repeat
    struct Variant *next;
} Variant;

static void explain_missing_form(const DeviceKernel *kernel) {
    static const struct {
        unsigned need;
        const char *feature, *advice;
    } features[] = {
        {C2CL_NEEDS_FP64, "a function of doubles that needs them in hardware", ", or use float"},
        {C2CL_NEEDS_SUB_GROUPS, "sub-groups of 32", ""},
        {C2CL_NEEDS_TENSOR_CORES, "tensor cores", ""}};
    const C2clKernel *about = kernel->kernel->about;
    const C2clDevice *device = kernel->device;
    unsigned lacking = 0;
    for (int i = 0; i < about->form_count; i++)
        if (!(about->forms[i].only_without & device->abilities))
            lacking = about->forms[i].needs & ~device->abilities &
                      ~(about->forms[i].flags & C2CL_HAS_SOFT_DOUBLES &&
                                kernel->kernel->module->about.soft_source
                            ? C2CL_NEEDS_FP64
                            : 0U);
    if (lacking & C2CL_NEEDS_PTX) {
        c2cl_warn("%s:%d: the kernel %s runs only on NVIDIA GPUs, not on %s%s: %s", about->file,
                  about->line, about->cuda_name, device->listed->name,
                  device->quirks.takes_ptx ? " under CUDA2CL_PORTABLE" : "",
                  about->obstacle ? about->obstacle : "it needs PTX");
        return;
    }
    for (size_t i = 0; i < C2CL_COUNT(features); i++)
        if (lacking & features[i].need)
            c2cl_warn("%s:%d: the kernel %s uses %s, which %s lacks; choose another device with "
                      "CUDA2CL_DEVICE%s",
                      about->file, about->line, about->cuda_name, features[i].feature,
                      device->listed->name, features[i].advice);
}

static c2clError_t check_form(const DeviceKernel *kernel) {
    const C2clKernel *about = kernel->kernel->about;
    const C2clListedDevice *listed = kernel->device->listed;
    if (!kernel->form)
        explain_missing_form(kernel);
    else if (c2cl_takes_locks(kernel) && kernel->form->flags & C2CL_STORES_BESIDE_ATOMICS)
        c2cl_warn("%s:%d: %s lacks 64-bit atomics, and the locks in their place could lose a "
                  "volatile or atomic store of %s; store with atomicExch, or choose another device",
                  about->file, about->line, listed->name, about->cuda_name);
    else if (listed->quirks.ignores_private_alignment &&
             kernel->form->flags & C2CL_ALIGNS_VARIABLES)
        c2cl_warn("%s:%d: %s %s cannot pack or align a local variable of %s as it asks; use a "
                  "later release of it",
                  about->file, about->line, listed->platform_name, listed->driver_version,
                  about->cuda_name);
    else if (kernel->is_edited && c2cl_needs_exact_division(kernel))
        c2cl_warn("%s:%d: %s lacks exact float division, and %s cannot be corrected in a file that "
                  "was edited; translate with -prec-div=false -prec-sqrt=false to accept that",
                  about->file, about->line, listed->name, about->cuda_name);
    else
        return c2clSuccess;
    return c2clErrorNoKernelImageForDevice;
}

static bool is_packed(const Knowledge *known) { return known && known->constants->is_packed; }

// A hand edit may have changed the parameters, which the host code would then pass wrongly.
static c2clError_t create_kernel(const DeviceKernel *kernel, const Shape *shape,
                                 const Knowledge *known, cl_program program, const char *name,
                                 cl_kernel *made) {
    const C2clKernel *about = kernel->kernel->about;
    cl_uint expected = is_packed(known) ? 1U + c2cl_has_shared_argument(kernel, shape)
                                        : c2cl_count_parameters(kernel, shape);
    cl_uint count = 0;
    cl_uint added = shape->is_spilled + c2cl_takes_locks(kernel) +
                    kernel->device->quirks.cuts_loops_short +
                    PARAMETERS_OF_UNIT * shape->unit_count;
    cl_int status = CL_SUCCESS;
    cl_kernel created = clCreateKernel(program, name, &status);
    if (status == CL_SUCCESS)
        status = clGetKernelInfo(created, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    if (status == CL_SUCCESS && count == expected + added) {
        c2clError_t error = c2cl_give_extra_memory(kernel, shape, created, expected);
        if (error)
            clReleaseKernel(created);
        else
            *made = created;
        return error;
    }
    if (created)
        clReleaseKernel(created);
    if (status != CL_SUCCESS && status != CL_INVALID_KERNEL_NAME)
        return c2cl_check(status, "clCreateKernel");
    c2cl_warn("%s has no kernel %s with %d parameters", kernel->kernel->module->about.file, name,
              about->parameter_count);
    return c2clErrorInvalidKernelImage;
}

// The build ID stands for this code, which may make another source of the same parts next time.
static uint64_t recipe_of(const DeviceKernel *kernel, const char *name, const Shape *shape,
                          const Knowledge *known) {
    const C2clKernel *about = kernel->kernel->about;
    const uint64_t parts[] = {c2cl_build_id_of_this_copy(),
                              kernel->source_hash,
                              kernel->kernel->module->about.flags,
                              kernel->device->abilities,
                              kernel->device->listed->compute_units,
                              kernel->has_soft_doubles,
                              c2cl_takes_locks(kernel),
                              kernel->device->divides_exactly,
                              c2cl_may_specialise(kernel),
                              c2cl_hash(name, strlen(name)),
                              c2cl_hash(shape, sizeof *shape),
                              c2cl_hash(kernel->is_indirect, (size_t)about->parameter_count),
                              known ? c2cl_hash(known->constants, sizeof *known->constants) : 0,
                              known ? c2cl_hash(&known->geometry, sizeof known->geometry) : 0};
    return parts[0] && !kernel->is_edited && c2cl_log_level() < 3 ? c2cl_hash(parts, sizeof parts)
                                                                  : 0;
}

static c2clError_t make_program(const DeviceKernel *kernel, const char *name, const Shape *shape,
                                const Knowledge *known, BuildMode mode, cl_program *program) {
    const C2clModule *module = &kernel->kernel->module->about;
    char *source = NULL, title[512];
    snprintf(title, sizeof title, "%s of %s%s%s%s%s%s%s%s%s%s%s%s", name, module->file,
             shape->has_sub_groups ? ", sub-groups" : "", c2cl_takes_locks(kernel) ? ", locks" : "",
             kernel->has_soft_doubles ? ", software doubles" : "",
             shape->restricted ? ", no-alias" : "", shape->offsets ? ", offsets" : "",
             shape->is_punned ? ", punned" : "",
             shape->spreads_sums  ? ", spread sums"
             : shape->merges_sums ? ", merged sums"
                                  : "",
             shape->unit_count ? ", texture units" : "",
             shape->is_spilled ? ", shared memory in global" : "",
             known && known->geometry.block[0] ? c2cl_describe_geometry(&known->geometry).text : "",
             is_packed(known) ? ", packed" : "");
    uint64_t recipe = recipe_of(kernel, name, shape, known);
    if ((*program = c2cl_take_by_recipe(kernel->device, recipe))) {
        c2cl_note("loaded %s beforehand", title);
        return c2clSuccess;
    }
    if (mode == BUILD_IF_LOADED)
        return c2clErrorNotReady;
    C2CL_TRY(c2cl_write_source(kernel, name, shape, known, &source));
    if (c2cl_log_level() >= 3)
        fprintf(stderr, "// %s\n%s\n", title, source);
    // Only a hand edit can include a file, and it may bring in anything that needs care.
    Build build = {.source = source,
                   .title = title,
                   .module_flags = module->flags,
                   .form_flags = kernel->form->flags | (shape->is_folded ? C2CL_SCHEDULED : 0) |
                                 (kernel->is_edited ? ~C2CL_HAS_HIDDEN_PTX : 0),
                   .ignored_abilities = kernel->form->only_without,
                   .register_limit = shape->register_limit,
                   .largest_block = shape->has_small_scratch ? SMALL_BLOCK : 0,
                   .stack_size = shape->stack_kib * 1024U,
                   .packed_kernel = is_packed(known) ? name : NULL,
                   .insists_on_limit = known && known->geometry.is_bounded,
                   .includes_files = kernel->is_edited && c2cl_includes_files(source),
                   .holds_arguments = known && known->constants->parameters,
                   .merges_sums = shape->merges_sums,
                   .has_whole_warps = shape->has_whole_warps,
                   .has_fallback = shape->has_sub_groups || shape->unit_count,
                   .recipe = recipe,
                   .mode = mode};
    c2clError_t error = c2cl_build(kernel->device, &build, program);
    free(source);
    return error;
}

static c2clError_t build_named(const DeviceKernel *kernel, const char *name, const Shape *shape,
                               const Knowledge *known, BuildMode mode, cl_kernel *variant) {
    cl_program program = NULL;
    C2CL_TRY(make_program(kernel, name, shape, known, mode, &program));
    c2clError_t error = create_kernel(kernel, shape, known, program, name, variant);
    clReleaseProgram(program);
    return error;
}

c2clError_t c2cl_build_variant(const DeviceKernel *kernel, const Shape *shape,
                               const Knowledge *known, BuildMode mode, cl_kernel *variant) {
    C2CL_TRY(check_form(kernel));
    if (!shape->is_folded)
        return build_named(kernel, kernel->form->name, shape, known, mode, variant);
    char *name;
    if (asprintf(&name, "c2cl_folded_%s", kernel->kernel->about->forms[0].name) < 0)
        return c2clErrorMemoryAllocation;
    c2clError_t error = build_named(kernel, name, shape, known, mode, variant);
    free(name);
    return error;
}

static Variant *look_up(const DeviceKernel *kernel, const Shape *shape) {
    Variant *variant = kernel->variants;
    while (variant && memcmp(&variant->shape, shape, sizeof *shape) != 0)
        variant = variant->next;
    return variant;
}

static int count_restricted(const DeviceKernel *kernel) {
    int count = 0;
    for (const Variant *variant = kernel->variants; variant; variant = variant->next)
        count += variant->shape.restricted != 0;
    return count;
}

size_t c2cl_code_size(const DeviceKernel *kernel) {
    const Variant *latest = kernel->variants;
    cl_kernel built = !latest ? NULL : latest->kernel ? latest->kernel : latest->packed;
    cl_program program;
    size_t size = 0, kernels = 0;
    if (!built || clGetKernelInfo(built, CL_KERNEL_PROGRAM, sizeof program, &program, NULL))
        return 0;
    clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
    clGetProgramInfo(program, CL_PROGRAM_NUM_KERNELS, sizeof kernels, &kernels, NULL);
    return kernels ? size / kernels : size;
}

static Variant *find_or_add(DeviceKernel *kernel, Shape *shape) {
    Variant *variant = look_up(kernel, shape);
    if (!variant && count_restricted(kernel) >= MAX_RESTRICTED_VARIANTS) {
        shape->restricted = 0;
        variant = look_up(kernel, shape);
    }
    if (!variant && (variant = malloc(sizeof *variant))) {
        *variant = (Variant){.shape = *shape, .next = kernel->variants};
        kernel->variants = variant;
    }
    return variant;
}

static c2clError_t build_general(DeviceKernel *kernel, Variant *variant, BuildMode mode) {
    const Shape *shape = &variant->shape;
    if (c2cl_may_batch(kernel, shape) && c2cl_build_variant(kernel, shape, NULL, BUILD_FROM_CACHE,
                                                            &variant->kernel) == c2clErrorNotReady)
        c2cl_build_batch(kernel, shape, mode);
    return variant->kernel ? c2clSuccess
                           : c2cl_build_variant(kernel, shape, NULL, mode, &variant->kernel);
}

// A failure shows again if the kernel is launched.
void c2cl_build_unasked(Kernel *kernel, C2clDevice *device, bool may_be_large, BuildMode mode) {
    DeviceKernel *on_device = c2cl_lock_unasked(kernel, device);
    if (!on_device)
        return;
    Shape shape = c2cl_usual_shape(on_device);
    Variant *variant =
        may_be_large || c2cl_is_small(on_device, &shape) ? find_or_add(on_device, &shape) : NULL;
    if (variant)
        build_general(on_device, variant, mode);
    pthread_mutex_unlock(&on_device->lock);
}

c2clError_t c2cl_find_variant(DeviceKernel *kernel, Shape *shape, cl_kernel *found) {
    Variant *variant = find_or_add(kernel, shape);
    if (!variant)
        return c2clErrorMemoryAllocation;
    if (!variant->kernel && variant->error != c2clErrorInvalidKernelImage &&
        variant->error != c2clErrorNoKernelImageForDevice)
        variant->error = build_general(kernel, variant, BUILD_NOW);
    // A driver may fail on a kernel only in sub-groups of that size, or only with texture units.
    if (variant->error == c2clErrorInvalidKernelImage &&
        (shape->has_sub_groups || shape->unit_count)) {
        shape->has_sub_groups = shape->unit_count = shape->deep_units = 0;
        return c2cl_find_variant(kernel, shape, found);
    }
    *found = variant->kernel;
    return variant->error;
}

cl_kernel c2cl_find_packed_variant(DeviceKernel *kernel, Shape *shape) {
    Variant *variant = c2cl_may_pack(kernel, shape) ? find_or_add(kernel, shape) : NULL;
    if (!variant)
        return NULL;
    if (!variant->was_packed_sought)
        c2cl_build_variant(kernel, shape, &c2cl_only_packed, BUILD_IF_LOADED, &variant->packed);
    variant->was_packed_sought = true;
    return variant->packed;
}

cl_kernel c2cl_find_built_variant(const DeviceKernel *kernel, Shape *shape) {
    const Variant *exact = look_up(kernel, shape), *best = NULL;
    if (exact && exact->kernel)
        return exact->kernel;
    for (const Variant *other = kernel->variants; other; other = other->next)
        if (other->kernel && c2cl_covers(&other->shape, shape) &&
            (!best || other->shape.shared_array_size < best->shape.shared_array_size))
            best = other;
    if (best)
        *shape = best->shape;
    return best ? best->kernel : NULL;
}

void c2cl_free_variants(DeviceKernel *kernel) {
    for (Variant *variant; (variant = kernel->variants); free(variant)) {
        kernel->variants = variant->next;
        if (variant->kernel)
            clReleaseKernel(variant->kernel);
        if (variant->packed)
            clReleaseKernel(variant->packed);
    }
}
