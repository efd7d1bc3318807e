// Kernels get Clang's layout of a class, which is the host's but for two cases. Those are found
// here, and a class that has one is refused.
//
// Clang gives `long double` 8 bytes on the device. And since C++20, a class with a defaulted
// constructor is no aggregate, for which GCC and nvcc let derived classes use its tail padding.
#include "frontend/import/cxx/classes.h"
#include "frontend/import/names.h"
#include "frontend/import/types.h"

static int64_t host_end(Importer *im, const Member *member) {
    const IrField *field = member->field;
    if (member->may_overlap)
        return member->offset + find_class(im, member->type)->host_data_size;
    return field->bit_width ? (field->bit_offset + field->bit_width + 7) / 8
                            : member->offset + ir_size_of(field->type);
}

static bool would_move_up(Importer *im, const Member *member, int64_t end) {
    int64_t alignment = member->may_overlap        ? find_class(im, member->type)->facts->alignment
                        : member->field->bit_width ? 1
                                                   : ir_align_of(member->field->type);
    return (end + alignment - 1) / alignment * alignment < member->offset;
}

void compare_with_host_layout(Importer *im, Class *class) {
    const ClassFacts *facts = class->facts;
    const Class *padded = NULL; // the member before, if only Clang leaves its padding unused
    int64_t end = facts->is_dynamic ? ir_size_of(ir_scalar(IR_ULONG)) : 0;
    class->keeps_padding = facts->is_aggregate && !facts->bases.count;
    FOR_EACH (Member, member, class->members) {
        const Class *part = element_class(im, member->type);
        if (part) {
            class->keeps_padding &= part->keeps_padding;
            class->obstacle = class->obstacle ? class->obstacle : part->obstacle;
        }
        if (innermost_element(member->type).kind == CXType_LongDouble)
            class->obstacle =
                arena_printf(im->arena, "'%s' is a long double; make it a double", member->name);
        if (member->may_overlap && part->facts->is_empty)
            continue;
        if (padded && would_move_up(im, member, end))
            class->obstacle = arena_printf(im->arena,
                                           "compilers disagree on the padding at the end of '%s'; "
                                           "give that class a constructor with a body",
                                           qualified_name(im, padded->cursor));
        padded = member->may_overlap && part->host_data_size < part->facts->data_size ? part : NULL;
        end = host_end(im, member) > end ? host_end(im, member) : end;
    }
    class->host_data_size = class->keeps_padding || end > facts->data_size ? facts->data_size : end;
}
