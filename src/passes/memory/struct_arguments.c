// Older versions of Clang pass a struct by value as a pointer to where it lies. If that is not
// private memory, NVIDIA's optimiser may read it byte by byte, and before driver 590 may never end.
// Such an argument is therefore made a value first.
#include "ir/build.h"
#include "passes/memory/memory.h"

static bool is_passed_from_afar(const IrExpr *argument) {
    const IrRecord *record = argument->type->kind == IR_RECORD ? argument->type->record : NULL;
    if (!record || record->is_vector)
        return false;
    while (argument->kind == IR_CAST)
        argument = argument->operands.items[0];
    return ir_space_of(argument) != IR_SPACE_PRIVATE;
}

static void copy_arguments(IrExpr *expr, void *arena) {
    for (size_t i = 0; expr->kind == IR_CALL && i < expr->operands.count; i++) {
        IrExpr **argument = &expr->operands.items[i];
        if (is_passed_from_afar(*argument))
            *argument = ir_builtin(arena, "c2cl_copy($0)", (*argument)->type, *argument, NULL);
    }
}

void copy_struct_arguments(Pass *pass) {
    IrFunctionList functions = ir_reachable_functions(pass->module);
    FOR_EACH (IrFunction, function, functions)
        ir_walk_stmt(function->body, &(IrVisitor){copy_arguments, NULL, pass->arena});
}
