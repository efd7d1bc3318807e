// Recognises warp-synchronous code, in which lanes exchange values through `volatile` shared memory
// with no barrier between the store and the load. In such a kernel, each statement with a volatile
// access becomes a step that the lanes take together: first all load, then all store.
#include "passes/warps/portable.h"

#include "ir/build.h"
#include "support/text.h"

typedef struct {
    const IrExpr *place;
    const IrStmt *stmt, *block;
    bool is_store;
    bool has_moved; // a variable in `place` has got a new value since
} Access;

typedef struct {
    Portability *portability;
    Arena *arena;
    Map shared; // the variables, fields and functions that may hold a pointer to shared memory
    bool changed;
    const IrFunction *function;
    // The search for accesses that conflict:
    LIST(Access) since_barrier;
    const IrStmt *stmt, *block;
    bool has_conflict;
    const IrExpr *across_statements;
} Lockstep;

// Which memory is shared. Address spaces are not inferred yet, and a guess that errs towards shared
// only costs time.

static bool may_be_shared(const Lockstep *lockstep, const IrExpr *expr) {
    const void *holder = expr->var        ? (void *)expr->var
                         : expr->function ? (void *)expr->function
                                          : (void *)expr->field;
    if ((expr->var && expr->var->space == IR_SPACE_LOCAL) ||
        (holder && map_get_address(&lockstep->shared, holder)))
        return true;
    FOR_EACH (IrExpr, operand, expr->operands)
        if ((operand->type->kind >= IR_POINTER || expr->kind == IR_ADDRESS) &&
            may_be_shared(lockstep, operand))
            return true;
    return false;
}

static void mark_shared(Lockstep *lockstep, const void *holder) {
    if (!holder || map_get_address(&lockstep->shared, holder))
        return;
    map_put_address(lockstep->arena, &lockstep->shared, holder, holder);
    lockstep->changed = true;
}

static void flow(Lockstep *lockstep, const void *holder, const IrExpr *value) {
    if (value && ir_holds_pointer(value->type) && may_be_shared(lockstep, value))
        mark_shared(lockstep, holder);
}

static const IrVar *pointer_of(const IrExpr *place) {
    return place->kind == IR_INDEX && place->type->is_volatile ? place->operands.items[0]->var
                                                               : NULL;
}

static bool is_neighbour(const IrExpr *expr, void *context) {
    const Access *store = context;
    return pointer_of(expr) == pointer_of(store->place) &&
           expr->operands.items[1]->kind == IR_BINARY;
}

static void flow_in_expr(IrExpr *expr, void *context) {
    Lockstep *lockstep = context;
    IrExpr *const *operands = expr->operands.items;
    if (expr->kind == IR_ASSIGN) {
        flow(lockstep, ir_root_var(operands[0]), operands[1]);
        flow(lockstep, operands[0]->field, operands[1]);
        // `v[i] += v[i + 16]` through a volatile pointer is the idiom in global memory too.
        if (pointer_of(operands[0]) &&
            ir_expr_contains(operands[1], is_neighbour, &(Access){.place = operands[0]}))
            mark_shared(lockstep, pointer_of(operands[0]));
    } else if (expr->kind == IR_CALL) {
        const IrFunction *callee = routine_of(lockstep->portability, expr->function)->prepared;
        FOR_EACH (IrVar, parameter, callee->parameters)
            flow(lockstep, parameter, operands[parameter_index]);
    }
}

static void flow_in_stmt(IrStmt *stmt, void *context) {
    Lockstep *lockstep = context;
    if (stmt->kind == IR_DECL)
        flow(lockstep, stmt->var, stmt->value);
    else if (stmt->kind == IR_RETURN)
        flow(lockstep, lockstep->function, stmt->value);
}

static void find_shared_pointers(Lockstep *lockstep) {
    do {
        lockstep->changed = false;
        FOR_EACH (Routine, routine, lockstep->portability->routines) {
            lockstep->function = routine->original;
            ir_walk_stmt(routine->prepared->body,
                         &(IrVisitor){flow_in_expr, flow_in_stmt, lockstep});
        }
    } while (lockstep->changed);
}

static bool is_shared_place(const Lockstep *lockstep, const IrExpr *expr) {
    const IrVar *root = ir_root_var(expr);
    return ir_is_place(expr) && expr->type->kind != IR_ARRAY && !expr->is_global &&
           (root ? root->space == IR_SPACE_LOCAL : may_be_shared(lockstep, expr));
}

static bool is_volatile_access(const IrExpr *expr, void *lockstep) {
    return expr->type->is_volatile && is_shared_place(lockstep, expr);
}

static bool is_volatile_store(const IrExpr *expr, void *lockstep) {
    return ir_is_update(expr) && is_volatile_access(expr->operands.items[0], lockstep);
}

// Conflicts: a load and a store with no barrier between them, of which one is volatile.

static bool conflicts(const Access *a, const Access *b) {
    const IrVar *first = ir_root_var(a->place), *second = ir_root_var(b->place);
    return a->is_store != b->is_store && !(first && second && first != second) &&
           (a->place->type->is_volatile || b->place->type->is_volatile);
}

static bool look_alike(const Lockstep *lockstep, const Access *a, const Access *b) {
    return a->block == b->block && equals(shape_of_expr(lockstep->arena, a->place),
                                          shape_of_expr(lockstep->arena, b->place));
}

static void note_access(Lockstep *lockstep, const IrExpr *place, bool is_store) {
    Access access = {place, lockstep->stmt, lockstep->block, is_store, false};
    for (size_t i = 0; i < lockstep->since_barrier.count && !lockstep->across_statements; i++) {
        const Access *earlier = &lockstep->since_barrier.items[i];
        if (!conflicts(earlier, &access))
            continue;
        // Accesses that look alike are most likely to a lane's own elements, and get no warning.
        bool is_alike = look_alike(lockstep, earlier, &access);
        lockstep->has_conflict |= !is_alike || earlier->has_moved;
        if (!is_alike && (earlier->stmt != access.stmt || earlier->is_store))
            lockstep->across_statements = place;
    }
    PUSH(lockstep->arena, lockstep->since_barrier, access);
}

static void note_new_value(Lockstep *lockstep, const IrVar *var) {
    for (size_t i = 0; var && var->storage == IR_STORAGE_AUTO && i < lockstep->since_barrier.count;
         i++) {
        Access *earlier = &lockstep->since_barrier.items[i];
        earlier->has_moved |= ir_expr_mentions(earlier->place, var);
    }
}

static void search_stmt(Lockstep *lockstep, const IrStmt *stmt);

static void search_expr(Lockstep *lockstep, const IrExpr *expr, bool is_read) {
    if (!expr)
        return;
    bool names_place = expr->kind == IR_ADDRESS || expr->kind == IR_MEMBER || ir_is_update(expr);
    FOR_EACH (IrExpr, operand, expr->operands)
        search_expr(lockstep, operand, operand_index || !names_place);
    if (is_read && is_shared_place(lockstep, expr))
        note_access(lockstep, expr, false);
    if (ir_is_update(expr) && is_shared_place(lockstep, expr->operands.items[0]))
        note_access(lockstep, expr->operands.items[0], true);
    if (ir_is_update(expr) || expr->kind == IR_ADDRESS)
        note_new_value(lockstep, ir_root_var(expr->operands.items[0]));
    if (ir_effect_of(expr) == EFFECT_BARRIER ||
        (ir_effect_of(expr) == EFFECT_WARP && expr->type->kind == IR_VOID))
        lockstep->since_barrier.count = 0;
    if (expr->kind == IR_CALL) {
        const IrStmt *stmt = lockstep->stmt;
        const IrFunction *callee = routine_of(lockstep->portability, expr->function)->prepared;
        FOR_EACH (IrVar, parameter, callee->parameters)
            note_new_value(lockstep, parameter);
        search_stmt(lockstep, callee->body);
        lockstep->stmt = stmt;
    }
}

static void search_stmt(Lockstep *lockstep, const IrStmt *stmt) {
    if (!stmt || lockstep->across_statements)
        return;
    const IrStmt *outer = lockstep->block;
    if (stmt->kind == IR_BLOCK)
        lockstep->block = stmt;
    FOR_EACH (IrStmt, child, stmt->statements)
        search_stmt(lockstep, child);
    for (int round = 0; round <= ir_is_loop(stmt); round++) {
        lockstep->stmt = stmt;
        search_expr(lockstep, stmt->value, true);
        search_stmt(lockstep, stmt->body);
        search_expr(lockstep, stmt->step, true);
    }
    search_stmt(lockstep, stmt->otherwise);
    note_new_value(lockstep, stmt->var);
    lockstep->block = outer;
}

// Steps

static bool is_step(const IrStmt *stmt) {
    return stmt->kind == IR_EXPR && stmt->value->type->kind == IR_VOID &&
           (ir_effect_of(stmt->value) == EFFECT_BARRIER ||
            ir_effect_of(stmt->value) == EFFECT_WARP);
}

static void append_step(Lockstep *lockstep, IrStmt *block) {
    size_t count = block->statements.count;
    if (count && is_step(block->statements.items[count - 1]))
        return;
    IrExpr *step =
        new_primitive(lockstep->portability->pass, "__c2cl_lockstep", ir_scalar(IR_VOID));
    ir_append(lockstep->arena, block, ir_new_stmt(lockstep->arena, IR_EXPR, step));
    block->is_unbraced = false;
}

static void load_before_storing(Lockstep *lockstep, IrStmt *block, IrExpr *store) {
    if (store->kind != IR_ASSIGN ||
        !ir_expr_contains(store->operands.items[1], is_volatile_access, lockstep))
        return;
    IrExpr **value = &store->operands.items[1];
    IrVar *loaded = ir_new_temporary(lockstep->arena, "loaded", (*value)->type);
    ir_append(lockstep->arena, block, ir_decl(lockstep->arena, loaded, *value));
    *value = ir_var(lockstep->arena, loaded);
    append_step(lockstep, block);
}

static void add_steps(IrStmt *block, void *context) {
    Lockstep *lockstep = context;
    if (block->kind != IR_BLOCK)
        return;
    IrStmtList statements = block->statements;
    block->statements = (IrStmtList){0};
    FOR_EACH (IrStmt, stmt, statements) {
        if (ir_expr_contains(stmt->value, is_volatile_access, lockstep))
            append_step(lockstep, block);
        bool is_store = stmt->value && is_volatile_store(stmt->value, lockstep);
        if (is_store)
            load_before_storing(lockstep, block, stmt->value);
        ir_append(lockstep->arena, block, stmt);
        if (is_store &&
            (stmt_index + 1 == statements.count || !is_step(statements.items[stmt_index + 1])))
            append_step(lockstep, block);
    }
}

static void check_kernel(Lockstep *lockstep, IrFunction *kernel, Map *in_step) {
    Portability *portability = lockstep->portability;
    IrFunctionList reached = ir_functions_reached_from(lockstep->arena, kernel), accessors = {0};
    FOR_EACH (IrFunction, function, reached)
        if (ir_stmt_contains(routine_of(portability, function)->prepared->body, is_volatile_access,
                             lockstep))
            PUSH(lockstep->arena, accessors, function);
    if (!accessors.count)
        return;
    lockstep->since_barrier.count = 0;
    lockstep->has_conflict = false;
    lockstep->across_statements = NULL;
    search_stmt(lockstep, routine_of(portability, kernel)->prepared->body);
    // A conflict within one statement is nearly always between different lanes' own elements.
    if (lockstep->across_statements)
        diagnose_warning(portability->pass->diagnostics, DIAG_WARP_SYNCHRONOUS,
                         lockstep->across_statements->location,
                         "this access counts on the lanes of a warp running in step; other devices "
                         "than NVIDIA's get barriers around it");
    if (lockstep->has_conflict)
        FOR_EACH (IrFunction, function, accessors)
            map_put_address(lockstep->arena, in_step, function, function);
}

void mark_lockstep(Portability *portability) {
    Lockstep lockstep = {.portability = portability, .arena = portability->arena};
    find_shared_pointers(&lockstep);
    Map in_step = {0};
    FOR_EACH (IrFunction, kernel, portability->pass->module->kernels)
        check_kernel(&lockstep, kernel, &in_step);
    FOR_EACH (Routine, routine, portability->routines) {
        if (!map_get_address(&in_step, routine->original))
            continue;
        hoist_expressions(lockstep.arena, routine->prepared, is_volatile_store, &lockstep);
        ir_walk_stmt(routine->prepared->body, &(IrVisitor){NULL, add_steps, &lockstep});
        routine->differs = true;
    }
}
