// Fits a launch to a device with smaller work-groups or less local memory than CUDA's, or with no
// doubles or 64-bit atomics.
#include "runtime/compile/locks.h"
#include "runtime/compile/safeguards.h"
#include "runtime/compile/shortfalls.h"
#include "runtime/modules/variants.h"

#include <stdlib.h>
#include <string.h>

enum {
    WARP = 32,
    LARGEST_BLOCK = 1024,
    SCRATCH_BASE = 2 << 10,
    SHARED_STEP = 16 << 10,
    FEWEST_SLOTS = 16
};

typedef struct {
    pthread_mutex_t lock;
    cl_mem slots[C2CL_MAX_DEVICES], locks[C2CL_MAX_DEVICES];
} ExtraMemory;
C2CL_PROCESS_WIDE(ExtraMemory, extra_memory)

// A block that uses shared memory has to stay one work-group.
bool c2cl_may_regroup(const C2clKernel *about) {
    for (int i = 0; i < about->parameter_count; i++)
        if (about->parameters[i].passing == C2CL_DYNAMIC_SHARED)
            return false;
    return (about->flags & C2CL_INDEPENDENT_THREADS) && !about->static_shared_size;
}

// The folded source would lack a hand edit.
bool c2cl_may_fold(const DeviceKernel *kernel) {
    return kernel->kernel->about->flags & C2CL_FOLDS && !kernel->is_edited &&
           kernel->kernel->module->about.folded_source;
}

// The parts are whole warps, and as nearly of one size as that allows.
static void fold_block(const Launch *launch, size_t threads, size_t room, Shape *shape) {
    size_t warps = (threads + WARP - 1) / WARP, parts = (warps + room / WARP - 1) / (room / WARP);
    shape->is_folded = true;
    shape->restricted = 0;
    for (int i = 0; i < 3; i++) {
        shape->block[i] = (uint16_t)launch->block[i];
        shape->group[i] = (uint16_t)(i ? 1 : (warps + parts - 1) / parts * WARP);
    }
}

static void flatten_block(const Launch *launch, size_t threads, Shape *shape) {
    shape->is_flat = true;
    for (int i = 0; i < 3; i++) {
        shape->block[i] = (uint16_t)launch->block[i];
        shape->group[i] = (uint16_t)(i ? 1 : threads);
    }
}

static unsigned part_count(const Shape *shape) {
    return ((unsigned)shape->block[0] * shape->block[1] * shape->block[2] + shape->group[0] - 1) /
           shape->group[0];
}

static void fit_block(const DeviceKernel *kernel, const Launch *launch, Shape *shape) {
    const C2clDevice *device = kernel->device;
    size_t threads = (size_t)launch->block[0] * launch->block[1] * launch->block[2];
    size_t room = kernel->group_limit ? kernel->group_limit : device->group_size;
    bool fits_dimensions = true;
    for (int i = 0; i < 3; i++)
        fits_dimensions &= launch->block[i] <= (unsigned)device->properties.maxThreadsDim[i];
    if (fits_dimensions && threads <= room) {
        if (device->quirks.needs_wide_rows && launch->block[0] == 1 && threads > 1)
            flatten_block(launch, threads, shape);
        return;
    }
    bool is_whole = fits_dimensions && !kernel->group_limit &&
                    threads <= (size_t)device->properties.maxThreadsPerBlock;
    if (!is_whole && (kernel->is_edited || !c2cl_may_regroup(kernel->kernel->about))) {
        size_t longest = (size_t)device->properties.maxThreadsDim[0];
        if (c2cl_may_fold(kernel) && room >= WARP && longest >= WARP)
            fold_block(launch, threads, room < longest ? room : longest, shape);
        return;
    }
    for (int i = 0; i < 3; i++) {
        unsigned size = launch->block[i];
        while (!is_whole && (size > room || size > (unsigned)device->properties.maxThreadsDim[i] ||
                             launch->block[i] % size))
            size--;
        shape->block[i] = (uint16_t)launch->block[i];
        shape->group[i] = (uint16_t)size;
        room /= size;
    }
}

// The threads of a scheduled form wait for each other by barriers of the whole work-group.
static bool fits_sub_groups(const DeviceKernel *kernel, const Launch *launch, const Shape *shape) {
    const C2clDevice *device = kernel->device;
    return device->warp_preamble && !(kernel->form->flags & C2CL_SCHEDULED) && !shape->is_spilled &&
           memcmp(shape->block, shape->group, sizeof shape->block) == 0 && !shape->is_folded &&
           (!device->warps_need_one_row || launch->block[1] * launch->block[2] == 1);
}

void c2cl_fit_to_limits(const DeviceKernel *kernel, const Launch *launch, Shape *shape) {
    bool fits_block = kernel->form && kernel->form->flags & C2CL_HAS_SCRATCH;
    shape->has_whole_warps =
        fits_block && !(kernel->device->abilities & C2CL_NEEDS_PTX) && launch->block[0] % WARP == 0;
    if (kernel->device->quirks.takes_ptx)
        return;
    fit_block(kernel, launch, shape);
    shape->has_whole_warps &= !shape->is_folded;
    const C2clKernel *about = kernel->kernel->about;
    size_t needed = about->static_shared_size + launch->shared_size;
    shape->has_small_scratch =
        fits_block && !shape->is_folded &&
        launch->block[0] * launch->block[1] * launch->block[2] <= SMALL_BLOCK;
    if (shape->is_folded)
        needed += part_count(shape) * (SCRATCH_BASE + sizeof(cl_ulong) * shape->group[0]);
    else if (fits_block || about->form_count > 1)
        needed += SCRATCH_BASE +
                  sizeof(cl_ulong) * (shape->has_small_scratch ? SMALL_BLOCK : LARGEST_BLOCK);
    if (needed > kernel->device->local_memory_size) {
        shape->is_spilled = true;
        shape->shared_array_size = (uint32_t)(launch->shared_size / SHARED_STEP + 1) * SHARED_STEP;
    }
    shape->has_sub_groups = fits_block && fits_sub_groups(kernel, launch, shape);
}

bool c2cl_needs_exact_division(const DeviceKernel *kernel) {
    return !kernel->device->divides_exactly && kernel->form->flags & C2CL_HAS_SOFT_DIVISION &&
           kernel->kernel->module->about.division_source;
}

const char *c2cl_source_for(const DeviceKernel *kernel, const Shape *shape) {
    const C2clModule *module = &kernel->kernel->module->about;
    if (kernel->has_soft_doubles)
        return module->soft_source;
    if (shape->is_folded)
        return module->folded_source;
    return c2cl_needs_exact_division(kernel) ? module->division_source : module->source;
}

bool c2cl_takes_locks(const DeviceKernel *kernel) {
    return kernel->device->locks_wide_atomics && kernel->form &&
           kernel->form->needs & C2CL_WIDE_ATOMICS;
}

static unsigned slot_count(const C2clDevice *device) {
    return FEWEST_SLOTS + 2 * device->listed->compute_units;
}

static void replace(char **source, char *edited) {
    free(*source);
    *source = edited;
}

void c2cl_edit_for_limits(const DeviceKernel *kernel, const Shape *shape, const char *name,
                          char **source) {
    const C2clQuirks *quirks = &kernel->device->quirks;
    if (*source && quirks->misjudges_wide_comparisons &&
        (kernel->is_edited || kernel->form->flags & C2CL_ORDERS_LONGS))
        replace(source, c2cl_blur_comparisons(*source, name));
    if (*source && shape->unit_count)
        replace(source, c2cl_add_texture_units(*source, name, c2cl_count_parameters(kernel, shape),
                                               shape->unit_count, shape->deep_units));
    if (*source && shape->is_spilled)
        replace(source, c2cl_spill_local_memory(*source, name, slot_count(kernel->device)));
    if (*source && shape->is_folded)
        replace(source,
                c2cl_fold_blocks(*source, shape->block, shape->group[0], part_count(shape)));
    else if (*source && shape->is_flat)
        replace(source, c2cl_flatten_blocks(*source, shape->block));
    else if (*source && memcmp(shape->block, shape->group, sizeof shape->block) != 0)
        replace(source, c2cl_split_blocks(*source, shape->block));
    if (*source && c2cl_takes_locks(kernel))
        replace(source, c2cl_lock_wide_atomics(*source, name));
    if (*source && quirks->cuts_loops_short)
        replace(source, c2cl_watch_loops(*source, name));
    if (*source && !kernel->has_soft_doubles && !(kernel->device->abilities & C2CL_NEEDS_FP64))
        replace(source, c2cl_hide_doubles(*source));
    if (*source && shape->has_sub_groups)
        replace(source, c2cl_add_preamble(*source, kernel->device->warp_preamble));
    if (*source && quirks->functions_lose_denormals)
        replace(source, c2cl_add_preamble(*source, c2cl_exact_floats));
    if (*source && quirks->preamble)
        replace(source, c2cl_add_preamble(*source, quirks->preamble));
}

static c2clError_t make_buffer(C2clDevice *device, size_t size, size_t zero_count, cl_mem *made) {
    cl_int status = CL_SUCCESS;
    cl_uint *words = calloc(zero_count, sizeof *words);
    if (!words)
        return c2clErrorMemoryAllocation;
    cl_mem buffer = clCreateBuffer(device->context, CL_MEM_READ_WRITE, size, NULL, &status);
    if (buffer)
        status = clEnqueueWriteBuffer(device->service_queue, buffer, CL_TRUE, 0,
                                      zero_count * sizeof *words, words, 0, NULL, NULL);
    free(words);
    if (status == CL_SUCCESS)
        *made = buffer;
    else if (buffer)
        clReleaseMemObject(buffer);
    return c2cl_check(status, "clCreateBuffer");
}

c2clError_t c2cl_give_extra_memory(const DeviceKernel *kernel, const Shape *shape,
                                   cl_kernel variant, cl_uint index) {
    C2clDevice *device = kernel->device;
    ExtraMemory *memory = extra_memory();
    cl_mem *slots = &memory->slots[device->ordinal], *locks = &memory->locks[device->ordinal];
    size_t count = slot_count(device);
    c2clError_t error = c2clSuccess;
    pthread_mutex_lock(&memory->lock);
    if (shape->is_spilled && !*slots)
        error = make_buffer(device, (count + 1) * SPILL_SLOT_SIZE, count, slots);
    if (!error && c2cl_takes_locks(kernel) && !*locks)
        error = make_buffer(device, LOCK_COUNT * sizeof(cl_uint), LOCK_COUNT, locks);
    cl_mem overrun = device->loop_overrun;
    if (!error && device->quirks.cuts_loops_short && !overrun)
        error = make_buffer(device, sizeof(cl_uint), 1, &overrun);
    device->loop_overrun = overrun;
    pthread_mutex_unlock(&memory->lock);
    if (!error && shape->is_spilled)
        error = C2CL_CALL(clSetKernelArg, variant, index++, sizeof(cl_mem), slots);
    if (!error && c2cl_takes_locks(kernel))
        error = C2CL_CALL(clSetKernelArg, variant, index++, sizeof(cl_mem), locks);
    if (!error && overrun)
        error = C2CL_CALL(clSetKernelArg, variant, index, sizeof(cl_mem), &overrun);
    return error;
}
