// The table of passes. With CUDA2CL_VALIDATE=1 in the environment, as in all tests, the module is
// validated after the import and after each pass, so that a broken tree is blamed on its maker.
#include "passes/passes.h"

#include "ir/dump.h"
#include "ir/validate.h"
#include "passes/analysis/analysis.h"
#include "passes/lower/lower.h"
#include "passes/memory/memory.h"
#include "passes/names/names.h"
#include "passes/ptx/ptx.h"
#include "passes/warps/warps.h"

#include <stdlib.h>

#define PASS(function, establishes)                                                                \
    { #function, function, establishes }

static const struct {
    const char *name;
    void (*run)(Pass *);
    IrGuarantees establishes; // these hold from then on
} stages[] = {
    {"import", NULL, 0},
    PASS(pass_by_value, 0),
    PASS(expand_trivial_calls, 0),
    PASS(hoist_statements, IR_NO_STATEMENTS),
    PASS(run_destructors, IR_NO_CLEANUPS),
    PASS(lower_layout, IR_NO_BIT_FIELDS),
    PASS(clamp_shifts, 0),
    PASS(clamp_conversions, 0),
    PASS(enter_loops_at_top, 0),
    PASS(unwind_recursion, IR_NO_RECURSION),
    PASS(stop_failed_threads, 0),
    PASS(place_variables, 0),
    PASS(classify_assembly, 0),
    PASS(add_portable_forms, IR_HAS_FORMS),
    PASS(rejoin_after_barriers, 0),
    PASS(infer_address_spaces, IR_HAS_SPACES),
    PASS(thread_variables, IR_IS_THREADED),
    PASS(lower_kernel_arguments, IR_LEGAL_KERNELS),
    PASS(reach_components, 0),
    PASS(allow_type_punning, 0),
    PASS(copy_struct_arguments, 0),
    PASS(delay_constant_addresses, 0),
    PASS(keep_indices_constant, 0),
    PASS(hide_fragile_values, 0),
    PASS(describe_forms, 0),
    PASS(find_soft_forms, 0),
    PASS(assign_names, IR_HAS_NAMES),
};

StringList stage_names(Arena *arena) {
    StringList names = {0};
    for (size_t i = 0; i < COUNT_OF(stages); i++)
        PUSH(arena, names, stages[i].name);
    return names;
}

static void dump(const Pass *pass, const char *stage) {
    if (!pass->dump_after || !(equals(pass->dump_after, stage) || equals(pass->dump_after, "all")))
        return;
    text_printf(pass->dump, "%s# After %s\n", pass->dump->length ? "\n" : "", stage);
    IrModule shown = *pass->module;
    shown.kernels = (IrFunctionList){0};
    // The folded forms only repeat the others, and are no part of a port's source.
    FOR_EACH (IrFunction, kernel, pass->module->kernels) {
        IrFunction *copy = arena_copy(pass->arena, kernel, sizeof *kernel);
        copy->forms = (IrFunctionList){0};
        FOR_EACH (IrFunction, form, kernel->forms)
            if (!form->is_folded)
                PUSH(pass->arena, copy->forms, form == kernel ? copy : form);
        PUSH(pass->arena, shown.kernels, copy);
    }
    ir_dump(pass->dump, &shown);
}

static void validate(const Pass *pass, const char *stage, IrGuarantees guarantees) {
    const char *wish = getenv("CUDA2CL_VALIDATE");
    if (!wish || !equals(wish, "1"))
        return;
    IrFault fault = ir_validate(pass->module, guarantees);
    if (fault.message)
        diagnose_error(pass->diagnostics, DIAG_TRANSLATOR_FAILED, fault.location,
                       "after %s, in '%s': %s", stage,
                       fault.function ? fault.function->name : "the file's scope", fault.message);
}

bool run_passes(Pass *pass) {
    size_t error_count = pass->diagnostics->error_count;
    IrGuarantees guarantees = 0;
    for (size_t i = 0; i < COUNT_OF(stages) && pass->diagnostics->error_count == error_count; i++) {
        if (stages[i].run)
            stages[i].run(pass);
        guarantees |= stages[i].establishes;
        // A pass that reports an error may leave its work half done.
        if (pass->diagnostics->error_count == error_count) {
            dump(pass, stages[i].name);
            validate(pass, stages[i].name, guarantees);
        }
    }
    if (pass->diagnostics->error_count != error_count)
        return false;
    set_folded_forms_aside(pass->module);
    return true;
}

IrModule dividing_forms(IrModule *module) {
    IrModule dividing = *module;
    dividing.kernels = soften_division(module);
    dividing.variables = (IrVarList){0};
    return dividing;
}

IrModule folded_forms(IrModule *module) {
    IrModule folded = *module;
    folded.kernels = fold_blocks(module);
    folded.variables = (IrVarList){0};
    return folded;
}

bool keep_soft_forms(IrModule *module) {
    soften_doubles(module);
    return module->kernels.count > 0;
}
