#include "project/lint.h"

#include "ir/walk.h"
#include "support/strings.h"

static void find_double(IrExpr *expr, void *context) {
    const IrExpr **first = (const IrExpr **)context;
    if (!*first && expr->type && expr->type->kind == IR_DOUBLE)
        *first = expr;
}

static void lint_precision(const IrFunction *kernel, IrFunctionList functions,
                           Diagnostics *diagnostics) {
    const IrExpr *first = NULL;
    FOR_EACH (IrFunction, function, functions)
        ir_walk_stmt(function->body, &(IrVisitor){.expr = find_double, .context = (void *)&first});
    if (first)
        diagnose_warning(diagnostics, DIAG_NEEDS_FP64, kernel->location,
                         "kernel '%s' needs a device with double precision", kernel->source_name);
}

static void lint_vendor(IrExpr *expr, void *diagnostics) {
    const Rule *rule = expr->kind == IR_BUILTIN ? expr->rule : NULL;
    if (rule && rule->needs & NEEDS_PTX)
        diagnose_warning(diagnostics, DIAG_NEEDS_NVIDIA, expr->location,
                         "'%s' runs only on NVIDIA's devices", rule->name);
}

void lint_kernels(const IrModule *module, Diagnostics *diagnostics) {
    FOR_EACH (IrFunction, kernel, module->kernels) {
        IrFunctionList functions = ir_functions_reached_from(module->arena, kernel);
        lint_precision(kernel, functions, diagnostics);
        FOR_EACH (IrFunction, function, functions)
            ir_walk_stmt(function->body, &(IrVisitor){.expr = lint_vendor, .context = diagnostics});
        if (kernel->forms.count > 1)
            diagnose_warning(diagnostics, DIAG_SLOW_ELSEWHERE, kernel->location,
                             "kernel '%s' runs in a slower form on devices other than NVIDIA's",
                             kernel->source_name);
    }
}

StringList transfer_features(Arena *arena, const Rules *rules, const HostCode *host) {
    StringList features = {0};
    FOR_EACH (HostFile, file, host->files) {
        for (size_t i = 0; i < file->edits.count; i++) {
            Edit edit = file->edits.items[i];
            const char *name = arena_strndup(arena, file->original + edit.offset, edit.length);
            const Rule *rule = rules_find(rules, RULE_FUNCTION, name);
            const char *feature = rule ? rule->transfer : NULL;
            if (feature)
                strings_add_once(arena, &features, feature);
        }
    }
    return features;
}
