#include "runtime/modules/sources.h"

#include "runtime/compile/punning.h"
#include "runtime/modules/sums.h"

#include <stdlib.h>
#include <string.h>

static ParameterEdit edit_for(const DeviceKernel *kernel, const Shape *shape, int index) {
    const C2clParameter *parameter = &kernel->kernel->about->parameters[index];
    bool varies = kernel->device->quirks.loads_in_untaken_branches;
    if (parameter->passing == C2CL_DYNAMIC_SHARED)
        return (ParameterEdit){.kind = EDIT_SHARED, .size = shape->shared_array_size};
    if (parameter->passing == C2CL_VALUE)
        return (ParameterEdit){.kind = kernel->is_indirect[index] ? EDIT_INDIRECT : EDIT_NONE,
                               .varies = varies};
    if (!c2cl_may_specialise(kernel) && shape->offsets == OFFSETS_NONE &&
        (!varies || kernel->is_edited))
        return (ParameterEdit){.kind = EDIT_NONE};
    return (ParameterEdit){
        .kind = EDIT_POINTER,
        .is_restrict = c2cl_has_bit(shape->restricted, index),
        .is_aligned = shape->offsets != OFFSETS_ANY,
        .has_offset = shape->offsets != OFFSETS_NONE,
        .varies = varies,
        .copy_distance =
            shape->spreads_sums && parameter->flags & C2CL_ONLY_SUMMED ? SUM_COPY_SIZE : 0,
        .adds_to_integer = kernel->device->quirks.trips_over_char_pointers};
}

ParameterEdit *c2cl_edit_parameters(const DeviceKernel *kernel, const Shape *shape) {
    int count = kernel->kernel->about->parameter_count;
    ParameterEdit *edits = calloc((size_t)count + 1, sizeof *edits);
    for (int i = 0; edits && i < count; i++)
        edits[i] = edit_for(kernel, shape, i);
    return edits;
}

static void add_constants(const DeviceKernel *kernel, const Constants *constants,
                          ParameterEdit *edits) {
    const C2clKernel *about = kernel->kernel->about;
    int offsets[MAX_CONSTANT_PARAMETERS];
    c2cl_lay_out_constants(kernel, offsets);
    for (int i = 0; i < about->parameter_count; i++)
        if (c2cl_has_bit(constants->parameters, i) && offsets[i] >= 0)
            edits[i] = (ParameterEdit){.kind = EDIT_CONSTANT,
                                       .value = constants->values + offsets[i],
                                       .size = about->parameters[i].size};
}

cl_uint c2cl_count_parameters(const DeviceKernel *kernel, const Shape *shape) {
    const C2clKernel *about = kernel->kernel->about;
    cl_uint count = (cl_uint)about->parameter_count;
    for (int i = 0; shape->offsets != OFFSETS_NONE && i < about->parameter_count; i++)
        count += c2cl_is_pointer(&about->parameters[i]);
    return count;
}

c2clError_t c2cl_write_source(const DeviceKernel *kernel, const char *name, const Shape *shape,
                              const Knowledge *known, char **source) {
    const C2clModule *module = &kernel->kernel->module->about;
    int count = kernel->kernel->about->parameter_count;
    ParameterEdit *edits = c2cl_edit_parameters(kernel, shape);
    if (!edits)
        return c2clErrorMemoryAllocation;
    Splice splice = {.kernel = name, .parameters = edits, .parameter_count = count};
    if (known) {
        add_constants(kernel, known->constants, edits);
        splice.geometry = known->geometry;
    }
    // A driver that takes larger work-groups on request has to be told their size.
    for (int i = 0; i < 3 && shape->block[0] && !shape->is_folded; i++)
        splice.geometry.block[i] =
            memcmp(shape->block, shape->group, sizeof shape->block) == 0 ? shape->block[i] : 0;
    SpliceResult result = c2cl_splice(c2cl_source_for(kernel, shape), &splice, source);
    free(edits);
    if (result == SPLICE_DONE && shape->is_punned) {
        char *strict = *source;
        *source = c2cl_let_types_alias(strict, kernel->has_soft_doubles);
        free(strict);
    }
    if (result == SPLICE_DONE) {
        c2cl_edit_for_limits(kernel, shape, name, source);
        result = *source ? SPLICE_DONE : SPLICE_NO_MEMORY;
    }
    if (result == SPLICE_UNREADABLE_SIGNATURE) {
        c2cl_warn("%s: the kernel %s must be written out with its %d parameters, with no macro or "
                  "#if in their place",
                  module->file, name, count);
        return c2clErrorInvalidKernelImage;
    }
    if (result == SPLICE_CANNOT_TAKE_TURNS)
        return c2clErrorNotSupported;
    return result == SPLICE_DONE ? c2clSuccess : c2clErrorMemoryAllocation;
}
