// Temporaries. Most end with their full-expression, which hoist_statements sees to. One that a
// reference or a std::initializer_list keeps alive becomes a variable of the enclosing block.
#include "frontend/import/cxx/lifetimes.h"
#include "frontend/import/expr.h"
#include "frontend/import/names.h"
#include "frontend/import/objects.h"
#include "frontend/import/types.h"

void enter_branch(Importer *im, int change) {
    if (im->now.extension)
        im->now.extension->branches += change;
}

const Node *temporary_behind(Importer *im, CXCursor glvalue) {
    const Node *node = bare_node(im, glvalue);
    if (node->kind == NODE_CAST && node->cast == CAST_NONE)
        return temporary_behind(im, node->operand);
    return node->kind == NODE_TEMPORARY ? node : NULL;
}

static IrExpr *extended(Importer *im, Extension *extension, IrExpr *value, CXType type) {
    Arena *arena = im->arena;
    IrVar *var = ir_new_temporary(arena, variable_name_for(im, value->type), value->type);
    IrStmt *body = ir_block(arena, NULL);
    ir_append(arena, extension->block, ir_decl(arena, var, NULL));
    store(im, body, ir_var(arena, var), value);
    IrExpr *cleanup = destruction(im, type, ir_var(arena, var));
    if (cleanup && extension->branches) {
        const IrType *flag = ir_scalar(IR_BOOL);
        IrExpr *is_built = append_temporary(im, extension->block, "is_built", ir_zero(arena, flag));
        append_expr(im, body,
                    ir_assign(arena, copy_expr(im, is_built), ir_integer(arena, flag, 1)));
        cleanup = ir_conditional(arena, is_built, cleanup, no_value(im));
    }
    if (cleanup)
        PUSH(arena, extension->cleanups, cleanup);
    return ir_deref(arena, new_sequence(im, body, ir_address(arena, ir_var(arena, var))));
}

IrExpr *import_temporary(Importer *im, const Node *node) {
    IrExpr *value = import_expr(im, node->operand);
    if (node->is_extended && im->now.extension)
        return extended(im, im->now.extension, value, node->type);
    // While it is a construction, a copy of it can take its place. No one could tell for a class
    // that is copied by its bytes.
    value = as_construction(im, value);
    return is_passed_by_address(im, node->type) ? place_of(im, value) : value;
}
