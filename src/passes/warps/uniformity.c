// Finds which values are the same in all threads of a block, and from that which statements all
// threads reach together. A variable is uniform or varying for the whole of its function, and a
// function is analysed once for each set of varying arguments. Facts only ever turn from uniform to
// varying, so the walk is repeated until none does.
//
// A pointer counts as varying if what it points to may be: that is how private memory, which has
// one address and many contents, is covered.
#include "passes/warps/portable.h"

#include "ir/build.h"
#include "support/text.h"

typedef struct {
    Portability *portability;
    Instance *instance;
    bool has_goto, changed;
} Analysis;

static Instance *instance_for(Portability *portability, Routine *routine, const char *arguments,
                              bool is_masked);
static bool value_varies(Analysis *analysis, const IrExpr *expr, bool masked);

static void make_varying(Analysis *analysis, const IrVar *var) {
    if (!var || var->storage != IR_STORAGE_AUTO ||
        map_get_address(&analysis->instance->varying, var))
        return;
    map_put_address(analysis->portability->arena, &analysis->instance->varying, var, var);
    analysis->changed = true;
}

static bool is_own_to_thread(const Analysis *analysis, const IrVar *var) {
    const Portability *portability = analysis->portability;
    return var->storage == IR_STORAGE_THREAD &&
           (!portability->ignores_failures ||
            var == portability->pass->module->states[STATE_ERROR]);
}

static bool place_varies(Analysis *analysis, const IrExpr *place, bool masked) {
    if (place->kind == IR_VAR)
        return is_own_to_thread(analysis, place->var) ||
               map_get_address(&analysis->instance->varying, place->var);
    if (place->kind == IR_MEMBER)
        return place_varies(analysis, place->operands.items[0], masked);
    if (place->kind != IR_INDEX && place->kind != IR_DEREF)
        return value_varies(analysis, place, masked);
    bool varies = false;
    FOR_EACH (IrExpr, operand, place->operands)
        varies |= ir_is_decay(operand) ? place_varies(analysis, operand->operands.items[0], masked)
                                       : value_varies(analysis, operand, masked);
    return varies;
}

// Threads that read one address between the same barriers agree, unless the program has a race.
// Shared variables are not trusted: a flag that one thread resets while the others still test it
// is a common race, and a harmless one on a GPU.
static bool load_varies(Analysis *analysis, const IrExpr *place, bool masked) {
    const IrVar *root = ir_root_var(place);
    bool is_shared = root && root->space == IR_SPACE_LOCAL;
    return place_varies(analysis, place, masked) || place->type->is_volatile || is_shared;
}

static bool address_varies(Analysis *analysis, const IrExpr *address, bool masked) {
    const IrVar *root = ir_root_var(address->operands.items[0]);
    if (root && (!ir_innermost(root->type)->is_const || ir_innermost(root->type)->record))
        make_varying(analysis, root);
    return place_varies(analysis, address->operands.items[0], masked);
}

static bool update_varies(Analysis *analysis, const IrExpr *update, bool masked) {
    const IrExpr *target = update->operands.items[0];
    bool varies = load_varies(analysis, target, masked);
    if (update->kind == IR_ASSIGN)
        varies |= value_varies(analysis, update->operands.items[1], masked);
    if (varies || masked)
        make_varying(analysis, ir_root_var(target));
    return varies || !ir_root_var(target);
}

// Whether a callee leaves `place` alone. If it may hand the address back, even as `const`, nothing
// else in the function may write there either.
static bool only_reads(Analysis *analysis, const Routine *callee, const IrExpr *place) {
    const IrVar *root = ir_root_var(place);
    return !callee->stores &&
           (!root || !ir_holds_pointer(callee->original->result) ||
            !fate_of_variable(&analysis->portability->escapes,
                              analysis->instance->routine->prepared->body, root));
}

static bool argument_varies(Analysis *analysis, const IrExpr *argument, const Routine *callee,
                            bool masked) {
    const IrExpr *address = argument;
    while (address->kind == IR_CAST && !ir_is_decay(address))
        address = address->operands.items[0];
    bool varies = (address->kind == IR_ADDRESS || ir_is_decay(address)) &&
                          only_reads(analysis, callee, address->operands.items[0])
                      ? place_varies(analysis, address->operands.items[0], masked)
                      : value_varies(analysis, argument, masked);
    return varies || (masked && !is_harmless(argument));
}

static bool call_varies(Analysis *analysis, const IrExpr *call, bool masked) {
    Portability *portability = analysis->portability;
    Routine *callee = routine_of(portability, call->function);
    Text arguments = {.arena = portability->arena};
    FOR_EACH (IrExpr, argument, call->operands)
        text_add(&arguments, argument_varies(analysis, argument, callee, masked) ? "v" : "u");
    Instance *instance =
        instance_for(portability, callee, text_string(&arguments), masked && callee->is_collective);
    map_put_address(portability->arena, &analysis->instance->callees, call, instance);
    analysis->instance->fails_unevenly |= instance->fails_unevenly;
    analysis->instance->meets_unevenly |= instance->meets_unevenly;
    return instance->result_varies;
}

static bool operands_vary(Analysis *analysis, const IrExpr *expr, bool masked) {
    bool branches = expr->kind == IR_CONDITIONAL || expr->op == IR_OP_LOGICAL_AND ||
                    expr->op == IR_OP_LOGICAL_OR;
    bool varies = false;
    FOR_EACH (IrExpr, operand, expr->operands)
        varies |= value_varies(analysis, operand, masked || (branches && varies));
    return varies;
}

static bool builtin_varies(Analysis *analysis, const IrExpr *builtin, bool masked) {
    bool varies = operands_vary(analysis, builtin, masked);
    analysis->instance->meets_unevenly |= masked && is_collective(builtin, analysis->portability);
    if (rule_of(builtin)->uniformity)
        return builtin->rule->uniformity != UNIFORM_IN_BLOCK;
    if (ir_effect_of(builtin) && ir_effect_of(builtin) != EFFECT_READ)
        return true;
    return varies || (builtin->rule && !builtin->operands.count);
}

static bool value_varies(Analysis *analysis, const IrExpr *expr, bool masked) {
    if (!expr)
        return false;
    if (expr->kind == IR_ADDRESS || ir_is_decay(expr))
        return address_varies(analysis, expr, masked);
    if (ir_is_update(expr))
        return update_varies(analysis, expr, masked);
    if (expr->kind == IR_CALL)
        return call_varies(analysis, expr, masked);
    if (expr->kind == IR_BUILTIN)
        return builtin_varies(analysis, expr, masked);
    if (expr->kind != IR_STRING && ir_is_place(expr))
        return load_varies(analysis, expr, masked);
    return operands_vary(analysis, expr, masked);
}

// Under a mask a value is only uniform if the inactive work-items can compute it as well.
static bool result_varies(Analysis *analysis, const IrExpr *expr, bool masked) {
    return value_varies(analysis, expr, masked) || (expr && masked && !is_harmless(expr));
}

bool declares(const IrStmt *loop, const IrVar *var) {
    FOR_EACH (IrStmt, init, loop->statements)
        if (init->var == var)
            return true;
    return false;
}

static bool is_count(const IrStmt *loop, const IrExpr *step) {
    IrExpr *const *operands = step->operands.items;
    if (step->kind == IR_BINARY && step->op == IR_OP_COMMA)
        return is_count(loop, operands[0]) && is_count(loop, operands[1]);
    if (!ir_is_update(step) || operands[0]->kind != IR_VAR || !declares(loop, operands[0]->var))
        return false;
    IrExpr value = *step;
    value.kind = IR_BINARY;
    return step->kind == IR_UNARY || is_harmless(&value);
}

bool only_counts(const IrStmt *loop) { return loop->step && is_count(loop, loop->step); }

static unsigned analyse_stmt(Analysis *analysis, const IrStmt *stmt, bool masked);

static void make_divergent(Analysis *analysis, Facts *facts) {
    analysis->changed |= !facts->is_divergent;
    facts->is_divergent = true;
}

static unsigned analyse_loop(Analysis *analysis, const IrStmt *loop, Facts *facts, bool masked) {
    FOR_EACH (IrStmt, init, loop->statements)
        analyse_stmt(analysis, init, masked);
    masked |= facts->is_divergent;
    bool varies = result_varies(analysis, loop->value, masked);
    unsigned escapes = analyse_stmt(analysis, loop->body, masked);
    value_varies(analysis, loop->step, masked && !only_counts(loop));
    if (varies || (escapes & (ESCAPES_BY_BREAK | ESCAPES_BY_RETURN)))
        make_divergent(analysis, facts);
    return escapes & ESCAPES_BY_RETURN;
}

static unsigned analyse_switch(Analysis *analysis, const IrStmt *stmt, Facts *facts, bool masked) {
    bool varies = value_varies(analysis, stmt->value, masked);
    unsigned escapes = analyse_stmt(analysis, stmt->body, masked || facts->is_divergent);
    if (varies || masked || escapes)
        make_divergent(analysis, facts);
    return escapes & ~(unsigned)ESCAPES_BY_BREAK;
}

static unsigned find_escapes(Analysis *analysis, const IrStmt *stmt, Facts *facts, bool masked) {
    unsigned escapes = 0;
    switch (stmt->kind) {
    case IR_BLOCK:
        FOR_EACH (IrStmt, child, stmt->statements)
            escapes |= analyse_stmt(analysis, child, masked || escapes);
        return escapes;
    case IR_DECL:
        if (result_varies(analysis, stmt->value, masked))
            make_varying(analysis, stmt->var);
        return 0;
    case IR_IF:
        facts->is_divergent = result_varies(analysis, stmt->value, masked);
        escapes = analyse_stmt(analysis, stmt->body, masked || facts->is_divergent);
        return escapes | analyse_stmt(analysis, stmt->otherwise, masked || facts->is_divergent);
    case IR_WHILE:
    case IR_DO:
    case IR_FOR:
        return analyse_loop(analysis, stmt, facts, masked);
    case IR_SWITCH:
        return analyse_switch(analysis, stmt, facts, masked);
    case IR_BREAK:
        return masked ? ESCAPES_BY_BREAK : 0;
    case IR_CONTINUE:
        return masked ? ESCAPES_BY_CONTINUE : 0;
    case IR_RETURN:
        analysis->instance->fails_unevenly |= stmt->is_failure && masked;
        if (stmt->is_failure && analysis->portability->ignores_failures)
            return 0;
        analysis->instance->result_varies |= value_varies(analysis, stmt->value, masked) || masked;
        return masked ? ESCAPES_BY_RETURN : 0;
    default:
        value_varies(analysis, stmt->value, masked);
        return 0;
    }
}

static unsigned analyse_stmt(Analysis *analysis, const IrStmt *stmt, bool masked) {
    if (!stmt)
        return 0;
    Portability *portability = analysis->portability;
    Facts *facts = map_get_address(&analysis->instance->facts, stmt);
    if (!facts) {
        facts = NEW(portability->arena, Facts);
        map_put_address(portability->arena, &analysis->instance->facts, stmt, facts);
    }
    facts->is_masked = masked;
    // Jumps to labels are not followed. One that passes a collective goes to the scheduler.
    masked |=
        analysis->has_goto && ir_has_statement(stmt, IR_GOTO) && !has_collective(portability, stmt);
    facts->escapes = find_escapes(analysis, stmt, facts, masked);
    return facts->escapes;
}

// `arguments` has a `v` for each one that varies.
static Instance *instance_for(Portability *portability, Routine *routine, const char *arguments,
                              bool is_masked) {
    const char *key = arena_printf(portability->arena, "%s%d%d", arguments, is_masked,
                                   portability->ignores_failures);
    Instance *instance = map_get(&routine->instances, key);
    if (instance)
        return instance;
    const IrStmt *body = routine->prepared->body;
    bool has_goto = ir_has_statement(body, IR_GOTO);
    instance = NEW(portability->arena, Instance);
    *instance = (Instance){.routine = routine, .is_masked = is_masked, .result_varies = has_goto};
    map_put(portability->arena, &routine->instances, key, instance);
    Analysis analysis = {portability, instance, has_goto, false};
    for (size_t i = 0; arguments[i]; i++)
        if (arguments[i] == 'v')
            make_varying(&analysis, routine->prepared->parameters.items[i]);
    do {
        analysis.changed = false;
        analyse_stmt(&analysis, body, is_masked);
    } while (analysis.changed);
    return instance;
}

Instance *analyse_kernel(Portability *portability, Routine *kernel) {
    return instance_for(portability, kernel, "", false);
}

const Facts *facts_of(const Instance *instance, const IrStmt *stmt) {
    return map_get_address(&instance->facts, stmt);
}
