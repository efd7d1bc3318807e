#include "runtime/modules/packing.h"

#include "runtime/compile/ptx_edits.h"

#include <string.h>

enum { LARGEST_PACK = 4096 };

typedef struct {
    size_t size;
    char bytes[LARGEST_PACK];
} Pack;

static const Constants no_constants = {.is_packed = true};
const Knowledge c2cl_only_packed = {.constants = &no_constants};

// The driver cannot bring back a buffer that it is not told of. A kernel that follows pointers
// counts on their staying in place anyway.
bool c2cl_may_pass_addresses(const DeviceKernel *kernel) {
    return kernel->device->keeps_addresses || kernel->kernel->about->flags & C2CL_FOLLOWS_POINTERS;
}

bool c2cl_may_pack(const DeviceKernel *kernel, const Shape *shape) {
    const C2clKernel *about = kernel->kernel->about;
    if (!(kernel->device->abilities & C2CL_NEEDS_PTX) || !c2cl_may_pass_addresses(kernel) ||
        !kernel->form || !c2cl_may_specialise(kernel) || shape->unit_count || shape->spreads_sums ||
        c2cl_takes_locks(kernel))
        return false;
    size_t most = 0;
    for (int i = 0; i < about->parameter_count; i++) {
        // A variable may be in constant memory, which only the driver can give an address.
        if (kernel->is_indirect[i] || about->parameters[i].passing == C2CL_VARIABLE)
            return false;
        most += about->parameters[i].size + 2 * PACK_ALIGNMENT;
    }
    return most <= LARGEST_PACK && about->parameter_count > c2cl_has_shared_argument(kernel, shape);
}

bool c2cl_has_shared_argument(const DeviceKernel *kernel, const Shape *shape) {
    return !shape->shared_array_size && c2cl_has_dynamic_shared(kernel->kernel->about);
}

static void append(Pack *pack, const void *value, size_t size) {
    size_t offset = c2cl_place_in_pack(pack->size, size);
    memcpy(pack->bytes + offset, value, size);
    pack->size = offset + size;
}

c2clError_t c2cl_set_packed(const DeviceKernel *kernel, const Shape *shape, const Launch *launch,
                            const C2clPlace *places, cl_kernel variant) {
    const C2clKernel *about = kernel->kernel->about;
    Pack pack;
    pack.size = 0;
    for (int i = 0; i < about->parameter_count; i++) {
        const C2clParameter *parameter = &about->parameters[i];
        if (c2cl_is_pointer(parameter))
            append(&pack, &(cl_ulong){places[i].address + places[i].offset}, sizeof(cl_ulong));
        else if (parameter->passing == C2CL_VALUE)
            append(&pack, launch->arguments[i], parameter->size);
        else if (shape->shared_array_size)
            append(&pack, &(cl_int){0}, sizeof(cl_int));
        else
            C2CL_TRY(
                C2CL_CALL(clSetKernelArg, variant, 1, c2cl_shared_argument_size(launch), NULL));
    }
    // The addresses have their offsets in them.
    for (int i = 0; shape->offsets != OFFSETS_NONE && i < about->parameter_count; i++)
        if (c2cl_is_pointer(&about->parameters[i]))
            append(&pack, &(cl_ulong){0}, sizeof(cl_ulong));
    return C2CL_CALL(clSetKernelArg, variant, 0, pack.size, pack.bytes);
}
