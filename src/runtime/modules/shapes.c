// Decides what a launch allows the compiler to assume. A launch knows what nvcc cannot: which
// pointers are in distinct allocations, and how they are aligned.
#include "runtime/modules/sums.h"
#include "runtime/modules/variants.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_CONSTANT_SIZE = 32,
    VECTOR_ALIGNMENT = 16,
    MOST_EXTRA_BUFFERS = 3, // that c2cl_give_extra_memory passes
    MAX_REGISTERS_PER_THREAD = 255
};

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

bool c2cl_covers(const Shape *built, const Shape *wanted) {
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
