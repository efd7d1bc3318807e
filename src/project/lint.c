#include "project/lint.h"

#include "ir/walk.h"
#include "support/strings.h"

static void find_double(IrExpr *expr, void *context) {
    const IrExpr **first = (const IrExpr **)context;
    if (!*first && expr->type && expr->type->kind == IR_DOUBLE)
        *first = expr;
}

static void lint_precision(Arena *arena, IrFunction *kernel, Diagnostics *diagnostics) {
    const IrExpr *first = NULL;
    IrFunctionList functions = ir_functions_reached_from(arena, kernel);
    FOR_EACH (IrFunction, function, functions)
        ir_walk_stmt(function->body, &(IrVisitor){.expr = find_double, .context = (void *)&first});
    if (first)
        diagnose_warning(diagnostics, DIAG_NEEDS_FP64, kernel->location,
                         "kernel '%s' needs a device with double precision", kernel->source_name);
}

void lint_kernels(const IrModule *module, Diagnostics *diagnostics) {
    FOR_EACH (IrFunction, kernel, module->kernels) {
        lint_precision(module->arena, kernel, diagnostics);
        if (kernel->portable)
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
            const char *feature = rule ? rule_attribute(rule, "transfer") : NULL;
            if (feature)
                strings_add_once(arena, &features, feature);
        }
    }
    return features;
}
