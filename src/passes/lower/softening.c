#include "passes/lower/softening.h"

#include "ir/build.h"
#include "passes/lower/updates.h"

void hold_value(Softening *softening, IrExpr *value, IrExprList *steps) {
    Arena *arena = softening->arena;
    const char *name = arena_printf(arena, "%s%d", softening->stem, ++softening->temporaries);
    IrVar *held = ir_new_temporary(arena, name, ir_unqualified(arena, value->type));
    PUSH(arena, softening->declarations, ir_decl(arena, held, NULL));
    PUSH(arena, *steps,
         ir_assign(arena, ir_var(arena, held), arena_copy(arena, value, sizeof *value)));
    *value = *ir_var(arena, held);
}

IrExprList hold_place(Softening *softening, IrExpr *place) {
    IrExprList steps = {0};
    while (place->kind == IR_MEMBER)
        place = place->operands.items[0];
    FOR_EACH (IrExpr, operand, place->operands)
        if (has_side_effects(operand))
            hold_value(softening, operand, &steps);
    return steps;
}

IrExpr *after_steps(Arena *arena, IrExprList steps, IrExpr *result) {
    for (size_t i = steps.count; i--;)
        result = ir_binary(arena, IR_OP_COMMA, steps.items[i], result);
    return result;
}

void soften_functions(Softening *softening, IrFunctionList functions,
                      void (*rewrite)(IrExpr *expr, void *context)) {
    FOR_EACH (IrFunction, function, functions) {
        softening->declarations.count = 0;
        ir_walk_stmt(function->body, &(IrVisitor){rewrite, NULL, softening});
        FOR_EACH (IrStmt, declaration, softening->declarations)
            ir_insert(softening->arena, function->body, 0, declaration);
    }
}
