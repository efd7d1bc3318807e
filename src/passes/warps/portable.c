// Gives a kernel a second form where its plain form is right on NVIDIA's devices only: it has
// inline PTX, or barriers or warp operations that not all threads reach together. The steps work
// on a copy of each function, and a copy that ends up like its original is dropped.
#include "passes/warps/portable.h"

#include "ir/build.h"
#include "passes/ptx/ptx.h"
#include "support/text.h"

// As portable_warps.cl and scheduler.cl lay them out: a word and a byte for each of 1024 threads.
enum { SCRATCH_LENGTH = 1024 + 1024 / 8, TALLY_LENGTH = 4 };
enum { SMALL_GROUP = 256 }; // which nearly every device has

static void redirect_call(IrExpr *expr, void *context) {
    Portability *portability = context;
    Routine *callee = expr->kind == IR_CALL ? routine_of(portability, expr->function) : NULL;
    if (callee && callee->differs && !callee->is_collective) // those have been seen to
        expr->function = finish_portable(portability, callee, callee->prepared);
}

IrFunction *finish_portable(Portability *portability, Routine *routine, const IrFunction *draft) {
    Arena *arena = portability->arena;
    const char *shape = shape_of_stmt(arena, draft->body);
    if (!routine->differs && draft->parameters.count == routine->original->parameters.count &&
        equals(shape, shape_of_stmt(arena, routine->prepared->body)))
        return routine->original;
    const char *key = arena_printf(arena, "%zu:%s", draft->parameters.count, shape);
    IrFunction *form = map_get(&routine->finished, key);
    if (form)
        return form;
    form = ir_copy_function(arena, draft);
    bool takes_flag = draft->parameters.count > routine->prepared->parameters.count;
    form->name = arena_printf(arena, "%s_%s", draft->name, takes_flag ? "masked" : "portable");
    form->only_without = NEEDS_PTX;
    form->comments = (IrComments){0};
    ir_walk_stmt(form->body, &(IrVisitor){redirect_call, NULL, portability});
    map_put(arena, &routine->finished, key, form);
    return form;
}

static bool needs_ptx(const IrExpr *expr, void *context) {
    (void)context;
    Needs needs = expr->kind == IR_CALL ? expr->function->needs : rule_of(expr)->needs;
    return needs & NEEDS_PTX || rule_of(expr)->portable;
}

// Collectives get their portable text later, once it is known how the threads will meet.
static void use_portable_text(IrExpr *expr, void *context) {
    PtxOutcome *outcome = context;
    const Rule *rule = rule_of(expr);
    if (rule->portable && rule->effect != EFFECT_BARRIER && rule->effect != EFFECT_WARP)
        expr->text = rule->portable;
    if (!rule->portable && rule->needs & NEEDS_PTX && !outcome->obstacle)
        outcome->obstacle = "it calls a function whose rule says requires=nvidia (C2CL0602)";
}

static void replace_ptx(Portability *portability, Routine *routine) {
    PtxOutcome *outcome = NEW(portability->arena, PtxOutcome);
    *outcome = lower_inline_ptx(portability->pass, routine->prepared, &portability->ptx_outcomes,
                                portability->tally);
    ir_walk_stmt(routine->prepared->body, &(IrVisitor){use_portable_text, NULL, outcome});
    map_put_address(portability->arena, &portability->ptx_outcomes, routine->original, outcome);
    routine->obstacle = outcome->obstacle;
    make_addresses_generic(portability->pass, routine->original);
}

static bool calls_different(const IrExpr *expr, void *portability) {
    return expr->kind == IR_CALL && routine_of(portability, expr->function)->differs;
}

static void add_routine(Portability *portability, IrFunction *function) {
    Routine *routine = NEW(portability->arena, Routine);
    routine->original = function;
    routine->prepared = ir_copy_function(portability->arena, function);
    PUSH(portability->arena, portability->routines, routine);
    map_put_address(portability->arena, &portability->by_original, function, routine);
    if (ir_has_statement(function->body, IR_ASM) ||
        ir_stmt_contains(function->body, needs_ptx, NULL)) {
        function->needs |= NEEDS_PTX;
        routine->differs = true;
    }
    replace_ptx(portability, routine);
    mark_spin_loops(portability, routine);
    routine->is_collective = has_collective(portability, routine->prepared->body);
}

static bool needs_twin(const IrExpr *expr, void *portability) {
    if (expr->kind == IR_CALL)
        return routine_of(portability, expr->function)->needs_twin;
    return needs_ptx(expr, NULL) && !has_two_ways(expr);
}

static void isolate_collectives(Portability *portability, Routine *routine) {
    const IrStmt *body = routine->original->body;
    routine->is_as_written = !ir_has_statement(body, IR_ASM) &&
                             equals(shape_of_stmt(portability->arena, body),
                                    shape_of_stmt(portability->arena, routine->prepared->body));
    routine->needs_twin =
        !routine->is_as_written || ir_stmt_contains(body, needs_twin, portability);
    routine->differs |= ir_stmt_contains(routine->prepared->body, calls_different, portability);
    routine->is_collective = has_collective(portability, routine->prepared->body);
    if (routine->is_collective)
        hoist_expressions(portability->arena, routine->prepared, is_collective, portability);
}

// What a kernel runs on other devices.
typedef struct {
    IrFunction *portable; // NULL while it waits for the ladders to be shortened
    IrFunction *folded;   // or NULL
    bool fails_unevenly;
} Forms;

static IrFunction *form_with_flags(Portability *portability, Routine *kernel, const Forms *forms,
                                   const Watch *watch) {
    portability->ignores_failures = !forms->fails_unevenly;
    return converge(portability, analyse_kernel(portability, kernel), watch);
}

// NULL if flags will do, and nothing has to be watched.
static IrFunction *stepwise_form(Portability *portability, Routine *kernel, Forms *forms) {
    if (kernel->obstacle)
        return kernel->original;
    if (!kernel->is_collective)
        return finish_portable(portability, kernel, kernel->prepared);
    // A thread that has failed meets nobody, and the launch has no result to get right.
    portability->ignores_failures = true;
    Instance *instance = analyse_kernel(portability, kernel);
    if (needs_scheduler(portability, instance))
        return schedule(portability, kernel);
    const Watch *watch = watch_for_latecomers(portability, instance);
    // Working programs do come late to __syncwarp, so that must not trap.
    if (watch && watch->has_bare_wait)
        return schedule(portability, kernel);
    forms->fails_unevenly = instance->fails_unevenly;
    return watch ? form_with_flags(portability, kernel, forms, watch) : NULL;
}

static bool may_reach_others(const IrExpr *expr, void *context) {
    (void)context;
    return (expr->var && expr->var->space == IR_SPACE_LOCAL) || expr->type->is_volatile ||
           ir_effect_of(expr) == EFFECT_ATOMIC;
}

// Other blocks can be cut into several work-groups.
static bool must_stay_together(Arena *arena, const Routine *kernel) {
    IrFunctionList functions = ir_functions_reached_from(arena, kernel->original);
    FOR_EACH (IrFunction, function, functions)
        if (ir_stmt_contains(function->body, may_reach_others, NULL))
            return true;
    return kernel->is_collective || kernel->differs || kernel->has_fence;
}

static IrFunction *folded_form(Portability *portability, Routine *routine) {
    IrFunction *kernel = routine->original;
    if (routine->obstacle || (kernel->max_threads && kernel->max_threads <= SMALL_GROUP) ||
        !must_stay_together(portability->arena, routine))
        return NULL;
    IrFunction *form = ir_copy_function(portability->arena, schedule(portability, routine));
    form->is_folded = true;
    return form;
}

static void add_forms(Portability *portability, Routine *routine, const Forms *forms) {
    IrFunction *kernel = routine->original;
    PUSH(portability->arena, kernel->forms, kernel);
    kernel->may_wait = routine->may_wait;
    kernel->obstacle = routine->obstacle;
    IrFunction *portable =
        forms->portable ? forms->portable : form_with_flags(portability, routine, forms, NULL);
    if (portable != kernel) {
        PUSH(portability->arena, kernel->forms, portable);
        kernel->needs |= NEEDS_PTX;
    }
    portable->has_scratch = !routine->obstacle && (portable != kernel || routine->differs);
    if (forms->folded)
        PUSH(portability->arena, kernel->forms, forms->folded);
}

void add_portable_forms(Pass *pass) {
    Arena *arena = pass->arena;
    Portability portability = {.pass = pass, .arena = arena, .escapes = {.arena = arena}};
    IrType *scratch = ir_copy_type(arena, ir_array(arena, ir_scalar(IR_ULONG), SCRATCH_LENGTH));
    scratch->formula = "C2CL_SCRATCH_LENGTH";
    portability.scratch = ir_new_var(arena, "warp_scratch", scratch, IR_STORAGE_SHARED);
    portability.tally = ir_new_var(
        arena, "tally", ir_array(arena, ir_scalar(IR_UINT), TALLY_LENGTH), IR_STORAGE_SHARED);
    portability.scratch->is_temporary = portability.tally->is_temporary = true;
    IrFunctionList functions = ir_reachable_functions(pass->module);
    FOR_EACH (IrFunction, function, functions)
        add_routine(&portability, function);
    mark_lockstep(&portability);
    FOR_EACH (Routine, routine, portability.routines)
        isolate_collectives(&portability, routine);
    Forms *all = arena_alloc(arena, pass->module->kernels.count * sizeof *all);
    FOR_EACH (IrFunction, kernel, pass->module->kernels) {
        Routine *routine = routine_of(&portability, kernel);
        all[kernel_index].portable = stepwise_form(&portability, routine, &all[kernel_index]);
        all[kernel_index].folded = folded_form(&portability, routine);
    }
    shorten_ladders(&portability);
    FOR_EACH (IrFunction, kernel, pass->module->kernels)
        add_forms(&portability, routine_of(&portability, kernel), &all[kernel_index]);
    keep_one_body(&portability);
}
