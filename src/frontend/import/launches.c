// A launch from a kernel only writes a record, which the runtime carries out when that kernel has
// ended. include/cuda2cl/device_runtime.h makes the record, and this file adds the arguments.
#include "frontend/import/expr.h"
#include "frontend/import/functions.h"
#include "frontend/import/names.h"
#include "frontend/import/objects.h"

#include <cuda2cl/runtime/images.h>
#include <cuda2cl/runtime/launch_records.h>

enum { CONFIGURATION_COUNT = 4 };

IrExpr *import_launch(Importer *im, const Node *node) {
    Arena *arena = im->arena;
    if (!exists(node->declaration))
        refuse(im, DIAG_DEVICE_LAUNCH, "a kernel is launched through a pointer in device code");
    CursorList given = query_node(im->node_arena, node->operand)->operands;
    given.items += given.count - CONFIGURATION_COUNT;
    given.count = CONFIGURATION_COUNT;
    IrStmt *body = ir_block(arena, NULL);
    IrExprList configuration = import_arguments(im, given), values = {0};
    FOR_EACH (IrExpr, part, configuration)
        configuration.items[part_index] = append_temporary(im, body, "configuration", part);

    int64_t size = 0;
    for (size_t i = 0; i < node->operands.count; i++) {
        const Node *argument = query_node(im->node_arena, node->operands.items[i]);
        IrExpr *value = import_expr(im, argument->cursor);
        value = argument->is_glvalue ? address_of(im, value) : value;
        PUSH(arena, values, append_temporary(im, body, "argument", value));
        size += C2CL_RECORDED_SIZE(ir_size_of(value->type));
    }

    const char *name = query_link_name(arena, definition_or_itself(im, node->declaration));
    PUSH(arena, configuration, ulong_of(im, (int64_t)c2cl_text_number(name)));
    PUSH(arena, configuration, ulong_of(im, size));
    CXCursor begin =
        query_lookup(arena, node->declaration, LIBC_NAMESPACE, "begin_launch").items[0];
    IrExpr *record = append_temporary(
        im, body, "record", call_function(im, import_function(im, begin), NULL, configuration));
    IrStmt *stores = ir_block(arena, NULL);
    int64_t offset = 0;
    FOR_EACH (IrExpr, value, values) {
        const IrType *type = ir_unqualified(arena, value->type);
        IrExpr *place = ir_deref(arena, offset_pointer(im, copy_expr(im, record), offset, type));
        append_expr(im, stores, ir_assign(arena, place, value));
        offset += C2CL_RECORDED_SIZE(ir_size_of(type));
    }
    if (values.count)
        ir_append(arena, body,
                  ir_if(arena, ir_convert(arena, ir_scalar(IR_BOOL), record), stores, NULL));
    return new_sequence(im, body, NULL);
}
