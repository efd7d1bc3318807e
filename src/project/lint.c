#include "project/lint.h"

#include "emit/describe.h"
#include "ir/image.h"
#include "ir/walk.h"
#include "support/strings.h"

struct DeviceProfile {
    const char *name, *title;
    Needs lacks;
    int largest_group;
    size_t local_memory;
};

enum { LARGEST_BLOCK = 1024 };

static const DeviceProfile profiles[] = {
    {"amd", "AMD's GPUs", 0, LARGEST_BLOCK, 64 << 10},
    {"intel", "Intel's Iris Xe and Arc A", NEEDS_FP64, 512, 64 << 10},
    {"mali", "Mali GPUs", NEEDS_FP64, 256, 32 << 10}};

const DeviceProfile *find_device_profile(const char *name) {
    for (size_t i = 0; i < COUNT_OF(profiles); i++)
        if (equals(profiles[i].name, name))
            return &profiles[i];
    return NULL;
}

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

typedef struct {
    const DeviceProfile *device;
    Diagnostics *diagnostics;
    Location latest;
} SlowDoubles;

// Once a line, at an operation in the user's own code.
static void lint_slow_double(IrExpr *expr, void *context) {
    SlowDoubles *slow = context;
    bool is_operation = expr->kind == IR_BINARY || expr->kind == IR_BUILTIN ||
                        (expr->kind == IR_ASSIGN && expr->op != IR_OP_NONE);
    if (!is_operation || !expr->operands.count || !expr->location.file ||
        expr->operands.items[expr->operands.count - 1]->type->kind != IR_DOUBLE ||
        expr->location.line == slow->latest.line ||
        ir_image_of(slow->diagnostics->arena, &(IrVar){.type = expr->type, .init = expr},
                    &(IrImage){0}))
        return;
    slow->latest = expr->location;
    diagnose_warning(slow->diagnostics, DIAG_SOFT_DOUBLES, expr->location,
                     "%s compute this double in software", slow->device->title);
}

static void lint_for_device(Arena *arena, IrFunction *kernel, const C2clKernel *about,
                            const DeviceProfile *device, Diagnostics *diagnostics) {
    IrFunction *form = kernel->forms.items[kernel->forms.count - 1];
    bool lacks_doubles = form->needs & device->lacks & NEEDS_FP64;
    const char *obstacle = form->needs & NEEDS_PTX ? "it needs PTX"
                           : lacks_doubles && !form->has_soft_doubles
                               ? "one of its functions needs doubles in hardware"
                               : NULL;
    if (obstacle) {
        diagnose_error(diagnostics, DIAG_NOT_FOR_DEVICE, kernel->location,
                       "kernel '%s' cannot run on %s: %s", kernel->source_name, device->title,
                       obstacle);
        return;
    }
    IrFunctionList functions = ir_functions_reached_from(arena, kernel);
    FOR_EACH (IrFunction, function, functions)
        if (lacks_doubles && !function->is_library)
            ir_walk_stmt(function->body, &(IrVisitor){lint_slow_double, NULL,
                                                      &(SlowDoubles){device, diagnostics, {0}}});
    if (about->static_shared_size > device->local_memory)
        diagnose_warning(
            diagnostics, DIAG_BEYOND_DEVICE, kernel->location,
            "kernel '%s' has %zu bytes of shared memory, which %s keep in global memory",
            kernel->source_name, about->static_shared_size, device->title);
    if (kernel->folded &&
        (kernel->max_threads ? kernel->max_threads : LARGEST_BLOCK) > device->largest_group)
        diagnose_warning(diagnostics, DIAG_BEYOND_DEVICE, kernel->location,
                         "on %s, kernel '%s' is much slower with over %d threads in a block",
                         device->title, kernel->source_name, device->largest_group);
}

void lint_kernels(const IrModule *module, const DeviceProfile *device, Diagnostics *diagnostics) {
    const C2clKernel *described = device ? describe_module(module, "").kernels : NULL;
    FOR_EACH (IrFunction, kernel, module->kernels) {
        if (device)
            lint_for_device(module->arena, kernel, &described[kernel_index], device, diagnostics);
        IrFunctionList functions = ir_functions_reached_from(module->arena, kernel);
        if (!device)
            lint_precision(kernel, functions, diagnostics);
        FOR_EACH (IrFunction, function, functions)
            ir_walk_stmt(function->body, &(IrVisitor){.expr = lint_vendor, .context = diagnostics});
        if (kernel->forms.items[kernel->forms.count - 1]->has_scratch)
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
