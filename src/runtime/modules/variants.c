// Decides what a launch allows the compiler to assume, and builds the kernel to match. A launch
// knows what nvcc cannot: which pointers are in distinct allocations, and how they are aligned.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "runtime/modules/variants.h"

#include "runtime/compile/splice_scan.h"
#include "runtime/modules/packing.h"
#include "runtime/modules/sources.h"
#include "runtime/modules/sums.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_RESTRICTED_VARIANTS = 6,
    MAX_CONSTANT_SIZE = 32,
    VECTOR_ALIGNMENT = 16,
    MOST_EXTRA_BUFFERS = 3, // that c2cl_give_extra_memory passes
    MAX_REGISTERS_PER_THREAD = 255
};

typedef struct Variant {
    Shape shape;
    cl_kernel kernel, packed;
    bool was_packed_sought;
    c2clError_t error; // a failure that trying again would only repeat
    struct Variant *next;
} Variant;

static Specialisation specialisation = SPECIALISE_DEFAULT;

static void read_specialisation(void) {
    const char *text = getenv("CUDA2CL_SPECIALISE");
    if (!text || !*text || strcmp(text, "1") == 0)
        return;
    if (strcmp(text, "0") == 0)
        specialisation = SPECIALISE_OFF;
    else if (strcmp(text, "eager") == 0)
        specialisation = SPECIALISE_EAGER;
    else
        c2cl_warn("ignoring CUDA2CL_SPECIALISE=%s: it takes 0, 1 or eager", text);
}

Specialisation c2cl_specialisation(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_specialisation);
    return specialisation;
}

bool c2cl_may_specialise(const DeviceKernel *kernel) {
    return !kernel->is_edited && c2cl_specialisation() != SPECIALISE_OFF;
}

static size_t round_up(size_t size, size_t step) { return (size + step - 1) / step * step; }

// An upper bound, with room for padding and for a pointer's offset.
static size_t argument_size(const DeviceKernel *kernel, int index) {
    const C2clParameter *parameter = &kernel->kernel->about->parameters[index];
    if (parameter->passing != C2CL_VALUE || kernel->is_indirect[index])
        return 2 * sizeof(cl_ulong);
    return round_up(parameter->size, sizeof(cl_ulong)) +
           (parameter->size >= VECTOR_ALIGNMENT ? VECTOR_ALIGNMENT : 0);
}

static bool is_plain_number(const C2clParameter *parameter) {
    return parameter->layout && strlen(parameter->layout) == 1 && *parameter->layout != 'P';
}

c2clError_t c2cl_choose_indirect_arguments(DeviceKernel *kernel) {
    const C2clKernel *about = kernel->kernel->about;
    for (int i = 0; kernel->device->quirks.misreads_struct_arguments && i < about->parameter_count;
         i++)
        kernel->is_indirect[i] =
            about->parameters[i].passing == C2CL_VALUE && !is_plain_number(&about->parameters[i]);
    size_t limit = 0;
    C2CL_TRY(C2CL_CALL(clGetDeviceInfo, kernel->device->id, CL_DEVICE_MAX_PARAMETER_SIZE,
                       sizeof limit, &limit, NULL));
    for (;;) {
        size_t total = kernel->device->quirks.takes_ptx ? 0 : MOST_EXTRA_BUFFERS * sizeof(cl_mem);
        size_t largest_size = 2 * sizeof(cl_ulong);
        int largest = -1;
        for (int i = 0; i < about->parameter_count; i++) {
            size_t size = argument_size(kernel, i);
            total += size;
            largest = size > largest_size ? i : largest;
            largest_size = size > largest_size ? size : largest_size;
        }
        if (total <= limit || largest < 0)
            return c2clSuccess;
        kernel->is_indirect[largest] = true;
    }
}

// Only integers. A product of two known reals would be rounded where the kernel fuses it into a
// sum, and results would then depend on which variant happened to run.
void c2cl_lay_out_constants(const DeviceKernel *kernel, int offsets[MAX_CONSTANT_PARAMETERS]) {
    const C2clKernel *about = kernel->kernel->about;
    size_t used = 0;
    for (int i = 0; i < MAX_CONSTANT_PARAMETERS; i++) {
        offsets[i] = -1;
        if (i >= about->parameter_count)
            continue;
        const C2clParameter *parameter = &about->parameters[i];
        const char *layout = parameter->layout;
        if (parameter->passing == C2CL_VALUE && !kernel->is_indirect[i] && layout && *layout &&
            !layout[strspn(layout, "0123456789bBhHiIqQ")] && parameter->size <= MAX_CONSTANT_SIZE &&
            used + parameter->size <= MAX_CONSTANT_BYTES) {
            offsets[i] = (int)used;
            used += parameter->size;
        }
    }
}

static bool is_written(const C2clParameter *parameter) {
    return (parameter->flags & C2CL_WRITTEN) || parameter->passing >= C2CL_HEAP;
}

// Structs of one layout can be different types, so only scalars are known to be the same.
static bool differ_in_type(const C2clParameter *a, const C2clParameter *b) {
    return !a->layout || !b->layout || strlen(a->layout) != 1 || strcmp(a->layout, b->layout) != 0;
}

typedef enum { ALIAS_NONE, ALIAS_SAME_TYPE, ALIAS_OTHER_TYPE } Alias;

// Whether another argument may reach the same bytes, with one of the two writing.
static Alias alias_of(const DeviceKernel *kernel, int index) {
    const C2clKernel *about = kernel->kernel->about;
    const C2clParameter *own = &about->parameters[index];
    const C2clPlace *places = kernel->places;
    Alias alias = ALIAS_NONE;
    for (int i = 0; places[index].allocation && i < about->parameter_count; i++) {
        if (i == index || places[i].allocation != places[index].allocation ||
            !(is_written(&about->parameters[i]) || is_written(own)))
            continue;
        if (differ_in_type(own, &about->parameters[i]))
            return ALIAS_OTHER_TYPE;
        alias = ALIAS_SAME_TYPE;
    }
    return alias;
}

// The most registers with which a multiprocessor still holds that many threads. Even the highest
// limit matters: like nvcc under launch bounds, the compiler then spends them to overlap loads.
static uint16_t register_limit(const C2clDevice *device, size_t threads) {
    size_t limit = device->quirks.registers / round_up(threads, 128) / 8 * 8;
    limit = limit < MAX_REGISTERS_PER_THREAD ? limit : MAX_REGISTERS_PER_THREAD;
    return limit >= 16 ? (uint16_t)limit : 0;
}

// Blocks that wait for each other must all run at once, as the occupancy calls have promised. This
// is how many threads a multiprocessor then holds, or 0 where it does not matter.
static size_t resident_threads(const DeviceKernel *kernel, const Launch *launch) {
    const c2clDeviceProp *limits = &kernel->device->properties;
    size_t units = (size_t)limits->multiProcessorCount;
    size_t each =
        round_up((size_t)launch->grid[0] * launch->grid[1] * launch->grid[2], units) / units;
    size_t threads =
        each * round_up((size_t)launch->block[0] * launch->block[1] * launch->block[2], 32);
    return kernel->kernel->about->flags & C2CL_MAY_WAIT && each > 1 &&
                   threads <= (size_t)limits->maxThreadsPerMultiProcessor
               ? threads
               : 0;
}

static void fit_to_driver(const DeviceKernel *kernel, const Launch *launch, Shape *shape) {
    const C2clKernel *about = kernel->kernel->about;
    size_t limit = kernel->device->quirks.local_argument_limit;
    if (limit && launch->shared_size > 0 &&
        launch->shared_size + about->static_shared_size > limit) {
        // Rounding up saves builds.
        size_t total = round_up(launch->shared_size + about->static_shared_size, 1024);
        size_t most = kernel->device->properties.sharedMemPerBlockOptin;
        total = total < most ? total : most;
        shape->shared_array_size = (uint32_t)((total - about->static_shared_size) / 16 * 16);
        if (shape->shared_array_size < launch->shared_size)
            shape->shared_array_size = (uint32_t)launch->shared_size;
    }
    c2cl_fit_to_limits(kernel, launch, shape);
    if (kernel->form && kernel->form->flags & C2CL_HAS_STACK)
        shape->stack_kib =
            (uint16_t)(round_up(kernel->device->limits[c2clLimitStackSize], 1024) / 1024);
    size_t bounded = (size_t)about->max_threads * (size_t)about->min_blocks;
    size_t resident = resident_threads(kernel, launch);
    bounded = resident > bounded ? resident : bounded;
    if (bounded > 0 && bounded <= (size_t)kernel->device->properties.maxThreadsPerMultiProcessor)
        shape->register_limit = register_limit(kernel->device, bounded);
    else if (kernel->needs_register_limit)
        shape->register_limit = register_limit(
            kernel->device, (size_t)launch->block[0] * launch->block[1] * launch->block[2]);
}

Shape c2cl_shape_of(const DeviceKernel *kernel, const Launch *launch, bool has_stray_pointer) {
    const C2clKernel *about = kernel->kernel->about;
    bool may_restrict = c2cl_may_specialise(kernel) && !has_stray_pointer;
    size_t offset_bits = 0, address_bits = 0;
    Shape shape = {0};
    if (may_restrict)
        c2cl_plan_sums(kernel, launch, &shape);
    for (int i = 0; i < about->parameter_count; i++) {
        offset_bits |= kernel->places[i].offset;
        address_bits |= kernel->places[i].address;
        Alias alias = alias_of(kernel, i);
        shape.is_punned |= alias == ALIAS_OTHER_TYPE;
        if (alias == ALIAS_NONE && may_restrict && i < 64 &&
            (about->parameters[i].flags & C2CL_MAY_RESTRICT))
            shape.restricted |= (uint64_t)1 << i;
    }
    if ((offset_bits | address_bits) % VECTOR_ALIGNMENT != 0)
        shape.offsets = OFFSETS_ANY;
    else if (offset_bits || shape.spreads_sums)
        shape.offsets = c2cl_may_specialise(kernel) ? OFFSETS_ALIGNED : OFFSETS_ANY;
    fit_to_driver(kernel, launch, &shape);
    return shape;
}

// With no places yet, the allocations are distinct and there are no offsets.
Shape c2cl_usual_shape(const DeviceKernel *kernel) {
    return c2cl_shape_of(kernel, &(Launch){.block = {32, 1, 1}}, false);
}

bool c2cl_has_dynamic_shared(const C2clKernel *about) {
    for (int i = 0; i < about->parameter_count; i++)
        if (about->parameters[i].passing == C2CL_DYNAMIC_SHARED)
            return true;
    return false;
}

// Each has registers for the largest block. Shared memory that is too large for an argument gets an
// array that fills a multiprocessor. If blocks wait for each other, as many must run at once as the
// occupancy calls have promised, so there is also an array for each share of it.
int c2cl_fallback_shapes(const DeviceKernel *kernel, Shape shapes[MAX_FALLBACKS]) {
    const C2clKernel *about = kernel->kernel->about;
    const c2clDeviceProp *limits = &kernel->device->properties;
    bool may_wait = about->flags & C2CL_MAY_WAIT;
    Shape shape = {.offsets = OFFSETS_ANY, .is_punned = true};
    fit_to_driver(kernel, &(Launch){.block = {1, 1, 1}}, &shape);
    shape.has_small_scratch = shape.has_sub_groups = shape.has_whole_warps = false;
    int threads = may_wait ? limits->maxThreadsPerMultiProcessor : limits->maxThreadsPerBlock;
    if (may_wait || !shape.register_limit)
        shape.register_limit = register_limit(
            kernel->device,
            (size_t)(about->max_threads && !may_wait ? about->max_threads : threads));
    shapes[0] = shape;
    size_t argument_limit = kernel->device->quirks.local_argument_limit;
    int count = 1;
    while (argument_limit && c2cl_has_dynamic_shared(about) &&
           count < (may_wait ? MAX_FALLBACKS : 2)) {
        size_t share = count == 1 ? limits->sharedMemPerBlockOptin
                                  : limits->sharedMemPerMultiprocessor / (size_t)count -
                                        limits->reservedSharedMemPerBlock;
        if (share <= argument_limit || share <= about->static_shared_size)
            break;
        shape.shared_array_size = (uint32_t)((share - about->static_shared_size) / 16 * 16);
        shapes[count++] = shape;
    }
    return count;
}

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

static bool covers(const Shape *built, const Shape *wanted) {
    return !(built->restricted & ~wanted->restricted) && built->offsets >= wanted->offsets &&
           built->is_punned >= wanted->is_punned &&
           built->shared_array_size >= wanted->shared_array_size &&
           (wanted->shared_array_size || !built->shared_array_size) &&
           (!wanted->register_limit ||
            (built->register_limit && built->register_limit <= wanted->register_limit)) &&
           built->has_small_scratch <= wanted->has_small_scratch &&
           (!built->unit_count ||
            (built->unit_count == wanted->unit_count && built->deep_units == wanted->deep_units)) &&
           built->merges_sums <= wanted->merges_sums &&
           built->spreads_sums == wanted->spreads_sums &&
           built->has_whole_warps <= wanted->has_whole_warps &&
           built->has_sub_groups <= wanted->has_sub_groups &&
           built->is_spilled == wanted->is_spilled && built->stack_kib == wanted->stack_kib &&
           memcmp(built->block, wanted->block, sizeof built->block) == 0 &&
           memcmp(built->group, wanted->group, sizeof built->group) == 0;
}

cl_kernel c2cl_find_built_variant(const DeviceKernel *kernel, Shape *shape) {
    const Variant *exact = look_up(kernel, shape), *best = NULL;
    if (exact && exact->kernel)
        return exact->kernel;
    for (const Variant *other = kernel->variants; other; other = other->next)
        if (other->kernel && covers(&other->shape, shape) &&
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
