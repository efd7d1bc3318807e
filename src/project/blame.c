// A diagnostic has a location and no function, so each kernel gets the line ranges of the functions
// that it reaches, and an error blocks the kernels whose ranges hold it.
#include "project/blame.h"

#include "ir/walk.h"

typedef struct {
    const char *file;
    unsigned first, last;
} Lines;

typedef LIST(Lines) LinesList;

struct Blame {
    KernelStatusList kernels;
    LinesList *reached; // for each kernel
};

static void extend(Lines *lines, Location location) {
    if (location.file && location.line > lines->last && equals(location.file, lines->file))
        lines->last = location.line;
}

static void extend_to_expr(IrExpr *expr, void *lines) { extend(lines, expr->location); }

static void extend_to_stmt(IrStmt *stmt, void *lines) { extend(lines, stmt->location); }

static Lines lines_of(const IrFunction *function) {
    Lines lines = {function->location.file, function->location.line, function->location.line};
    if (!function->is_library && function->last_line > lines.last)
        lines.last = function->last_line;
    ir_walk_stmt(function->body, &(IrVisitor){extend_to_expr, extend_to_stmt, &lines});
    return lines;
}

Blame *blame_new(Arena *arena, const IrModule *module, KernelStatusList *kernels) {
    Blame *blame = NEW(arena, Blame);
    blame->reached = arena_alloc(arena, module->kernels.count * sizeof *blame->reached);
    FOR_EACH (IrFunction, kernel, module->kernels) {
        KernelStatus *status = NEW(arena, KernelStatus);
        *status = (KernelStatus){kernel->source_name, kernel->location, 0};
        PUSH(arena, blame->kernels, status);
        IrFunctionList functions = ir_functions_reached_from(arena, kernel);
        FOR_EACH (IrFunction, function, functions)
            if (function->location.file)
                PUSH(arena, blame->reached[kernel_index], lines_of(function));
    }
    *kernels = blame->kernels;
    return blame;
}

static bool holds_line(Lines lines, Location location) {
    return location.file && lines.first <= location.line && location.line <= lines.last &&
           equals(lines.file, location.file);
}

static bool holds(LinesList list, Location location) {
    for (size_t i = 0; i < list.count; i++)
        if (holds_line(list.items[i], location))
            return true;
    return false;
}

static void block(KernelStatus *kernel, DiagnosticId id) {
    if (!kernel->blocker)
        kernel->blocker = id;
}

static const Diagnostic *first_error(const Diagnostics *diagnostics) {
    FOR_EACH (Diagnostic, diagnostic, diagnostics->list)
        if (diagnostic->severity == SEVERITY_ERROR)
            return diagnostic;
    return NULL;
}

void blame_kernels(Blame *blame, const Diagnostics *diagnostics, size_t harmless) {
    FOR_EACH (Diagnostic, error, diagnostics->list) {
        if (error->severity != SEVERITY_ERROR)
            continue;
        bool is_placed = error_index < harmless;
        FOR_EACH (KernelStatus, kernel, blame->kernels) {
            if (holds(blame->reached[kernel_index], error->location)) {
                block(kernel, error->id);
                is_placed = true;
            }
        }
        FOR_EACH (KernelStatus, kernel, blame->kernels)
            if (!is_placed)
                block(kernel, error->id);
    }
}

// The first error, or use of an invalid declaration, in these lines.
static const Diagnostic *first_within(Lines lines, const Diagnostics *findings, Severity severity) {
    FOR_EACH (Diagnostic, finding, findings->list)
        if (finding->severity == severity && holds_line(lines, finding->location))
            return finding;
    return NULL;
}

// Where a function names nothing that is missing, its holes are errors in their own right. Those of
// the importer count only if clang has none, since they would follow from it.
static void reveal_errors(Lines function, const Diagnostics *holes, Diagnostics *diagnostics) {
    if (first_within(function, diagnostics, SEVERITY_ERROR) ||
        first_within(function, holes, SEVERITY_NOTE))
        return;
    const Diagnostic *first = first_within(function, holes, SEVERITY_ERROR);
    FOR_EACH (Diagnostic, hole, holes->list)
        if (holds_line(function, hole->location) &&
            (hole->id == DIAG_PARSE_ERROR || first->id != DIAG_PARSE_ERROR))
            diagnose_error(diagnostics, hole->id, hole->location, "%s", hole->message);
}

void blame_holes(Blame *blame, const Diagnostics *holes, Diagnostics *diagnostics) {
    if (!holes->list.count)
        return;
    FOR_EACH (KernelStatus, kernel, blame->kernels) {
        LinesList reached = blame->reached[kernel_index];
        for (size_t i = 0; i < reached.count; i++) {
            Lines function = reached.items[i];
            reveal_errors(function, holes, diagnostics);
            const Diagnostic *cause = first_within(function, diagnostics, SEVERITY_ERROR);
            cause = cause ? cause : first_within(function, holes, SEVERITY_NOTE);
            // Where the way to a declaration's error is lost, the first one is the likeliest.
            cause = cause && !cause->id ? first_error(diagnostics) : cause;
            if (cause)
                block(kernel, cause->id);
        }
    }
}

bool drop_blocked(const Blame *blame, IrModule *module) {
    IrFunctionList kept = {0};
    FOR_EACH (IrFunction, kernel, module->kernels)
        if (kernel_index < blame->kernels.count && !blame->kernels.items[kernel_index]->blocker)
            PUSH(module->arena, kept, kernel);
    module->kernels = kept;
    return kept.count > 0;
}

void block_remaining(Blame *blame, const Diagnostics *diagnostics) {
    const Diagnostic *cause = first_error(diagnostics);
    FOR_EACH (KernelStatus, kernel, blame->kernels)
        if (cause)
            block(kernel, cause->id);
}
