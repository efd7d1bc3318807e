// Gives a kernel a second variant where its plain form is right on NVIDIA's devices only.
#include "passes/passes.h"

#include "support/text.h"

static bool needs_nvidia(const IrExpr *expr, void *context) {
    (void)context;
    return expr->kind == IR_BUILTIN && expr->rule && rule_attribute(expr->rule, "portable");
}

void add_portable_variants(Pass *pass) {
    FOR_EACH (IrFunction, kernel, pass->module->kernels) {
        IrFunctionList functions = ir_functions_reached_from(pass->arena, kernel);
        FOR_EACH (IrFunction, function, functions)
            if (ir_stmt_contains(function->body, needs_nvidia, NULL))
                kernel->nvidia_only_reason = "it uses warp operations";
    }
}
