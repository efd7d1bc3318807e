// Finds out whether only the first lanes use what a downward ladder gives. The walk follows each
// *partial* value, which is the total in those lanes alone, through arithmetic, variables and
// returns. Any other use is by all lanes, unless it stands under a test such as `threadIdx.x % 32
// == 0`.
#include "passes/warps/ladders.h"

#include "ir/build.h"
#include "support/strings.h"

enum { WARP = 32 };

typedef struct {
    const IrVar *var;
    Ladder *ladder;
} Partial;
typedef LIST(Partial) Partials;

typedef struct {
    Arena *arena;
    Map ladders; // by their first statements
    Map results; // the ladder behind the value of each function, if it is partial
    const IrFunction *function;
    Map exposed, changed, first_values; // of its variables
    bool has_jumps;
    int loop_depth; // a switch counts too, since `break` leaves it
    Partials partials;
} Walk;

static Ladder *leader_of(Ladder *ladder) {
    while (ladder && ladder->leader)
        ladder = ladder->leader;
    return ladder;
}

static Ladder *joined(Ladder *a, Ladder *b) {
    a = leader_of(a);
    b = leader_of(b);
    if (a && b && a != b) {
        b->leader = a;
        a->is_read_by_others |= b->is_read_by_others;
    }
    return a ? a : b;
}

static void read_by_all(Ladder *ladder) {
    if (ladder)
        leader_of(ladder)->is_read_by_others = true;
}

static Ladder *partial_in(Partials partials, const IrVar *var) {
    for (size_t i = 0; i < partials.count; i++)
        if (partials.items[i].var == var)
            return partials.items[i].ladder;
    return NULL;
}

// The list is new afterwards, so that copies of the old one keep what they had.
static void set_partial(Walk *walk, const IrVar *var, Ladder *ladder) {
    Partials old = walk->partials;
    walk->partials = (Partials){0};
    for (size_t i = 0; i < old.count; i++)
        if (old.items[i].var != var)
            PUSH(walk->arena, walk->partials, old.items[i]);
    if (ladder)
        PUSH(walk->arena, walk->partials, ((Partial){var, ladder}));
}

static void add_partials(Walk *walk, Partials more) {
    for (size_t i = 0; i < more.count; i++)
        set_partial(walk, more.items[i].var,
                    joined(more.items[i].ladder, partial_in(walk->partials, more.items[i].var)));
}

static void store(Walk *walk, const IrVar *var, Ladder *ladder, bool replaces) {
    if (walk->has_jumps || var->storage != IR_STORAGE_AUTO || map_get_address(&walk->exposed, var))
        read_by_all(ladder);
    else
        set_partial(walk, var, replaces ? ladder : joined(ladder, partial_in(walk->partials, var)));
}

// What a variable that never changes stands for, without casts that keep the lowest bits.
static const IrExpr *meaning_of(const Walk *walk, const IrExpr *expr) {
    if (expr->kind == IR_CAST && ir_is_integer(expr->type) && expr->type->kind != IR_BOOL)
        return meaning_of(walk, expr->operands.items[0]);
    const IrExpr *value =
        expr->kind == IR_VAR ? map_get_address(&walk->first_values, expr->var) : NULL;
    return value && !map_get_address(&walk->changed, expr->var) &&
                   !ir_expr_mentions(value, expr->var)
               ? meaning_of(walk, value)
               : expr;
}

// The total is only used in blocks whose rows are whole warps.
static bool is_whole_warps(const Walk *walk, const IrExpr *expr) {
    int64_t number;
    if (is_known_number(expr, &number))
        return number % WARP == 0;
    expr = meaning_of(walk, expr);
    return equals(rule_of(expr)->name, "blockDim.x") ||
           (expr->kind == IR_BINARY && expr->op == IR_OP_MUL && ir_is_integer(expr->type) &&
            (is_whole_warps(walk, expr->operands.items[0]) ||
             is_whole_warps(walk, expr->operands.items[1])));
}

// Whether its lowest five bits are the lane.
static bool ends_in_lane(const Walk *walk, const IrExpr *expr) {
    expr = meaning_of(walk, expr);
    if (expr->kind != IR_BINARY || !ir_is_integer(expr->type))
        return equals(rule_of(expr)->name, "threadIdx.x") ||
               equals(rule_of(expr)->name, "__c2cl_lane");
    const IrExpr *left = expr->operands.items[0], *right = expr->operands.items[1];
    int64_t mask;
    if (expr->op == IR_OP_AND)
        return is_known_number(right, &mask) && (mask & (WARP - 1)) == WARP - 1 &&
               ends_in_lane(walk, left);
    if (expr->op == IR_OP_ADD && is_whole_warps(walk, left))
        return ends_in_lane(walk, right);
    return (expr->op == IR_OP_ADD || expr->op == IR_OP_REM) && is_whole_warps(walk, right) &&
           ends_in_lane(walk, left);
}

// Whether only first lanes can find that the test has this outcome.
static bool picks_first_lanes(const Walk *walk, const IrExpr *test, bool outcome) {
    test = meaning_of(walk, test);
    IrExpr *const *operands = test->operands.items;
    int64_t number;
    if (test->op == IR_OP_NOT)
        return picks_first_lanes(walk, operands[0], !outcome);
    if (test->kind == IR_CAST && test->type->kind == IR_BOOL)
        return picks_first_lanes(walk, operands[0], outcome);
    if (test->op == (outcome ? IR_OP_LOGICAL_AND : IR_OP_LOGICAL_OR))
        return picks_first_lanes(walk, operands[0], outcome) ||
               picks_first_lanes(walk, operands[1], outcome);
    if (test->op != (outcome ? IR_OP_EQ : IR_OP_NE))
        return !outcome && ends_in_lane(walk, test);
    return (is_known_number(operands[1], &number) && !number && ends_in_lane(walk, operands[0])) ||
           (is_known_number(operands[0], &number) && !number && ends_in_lane(walk, operands[1]));
}

// Whether it is right in a lane if its operands are, and does no harm in the others.
static bool only_computes(const IrExpr *expr) {
    if (!ir_is_integer(expr->type) && !ir_is_real(expr->type))
        return false;
    if (expr->kind == IR_BUILTIN)
        return !ir_effect_of(expr);
    bool may_trap = (expr->op == IR_OP_DIV || expr->op == IR_OP_REM) && !ir_is_real(expr->type);
    return (expr->kind == IR_CAST || expr->kind == IR_UNARY || expr->kind == IR_BINARY ||
            expr->kind == IR_ASSIGN) &&
           !may_trap && expr->op != IR_OP_LOGICAL_AND && expr->op != IR_OP_LOGICAL_OR;
}

static bool broadcasts_first_lane(const IrExpr *expr) {
    int64_t lane, width;
    return equals(rule_of(expr)->name, "__shfl_sync") &&
           is_known_number(expr->operands.items[2], &lane) &&
           is_known_number(expr->operands.items[3], &width) && lane == 0 && width == WARP;
}

// Returns the ladder behind the value, if that is partial.
static Ladder *walk_expr(Walk *walk, const IrExpr *expr) {
    if (!expr)
        return NULL;
    if (expr->kind == IR_VAR)
        return partial_in(walk->partials, expr->var);
    Ladder *ladder = NULL;
    FOR_EACH (IrExpr, operand, expr->operands) {
        Ladder *behind = walk_expr(walk, operand);
        if (operand_index != 1 || !broadcasts_first_lane(expr))
            ladder = joined(ladder, behind);
    }
    const IrExpr *target = ir_is_update(expr) ? expr->operands.items[0] : NULL;
    if (!only_computes(expr) || (target && target->kind != IR_VAR))
        read_by_all(ladder);
    else if (target)
        store(walk, target->var, ladder, false);
    return expr->kind == IR_CALL ? map_get_address(&walk->results, expr->function) : ladder;
}

static void walk_stmt(Walk *walk, const IrStmt *stmt);

static bool ends_with_return(const IrStmt *block) {
    size_t count = block->statements.count;
    return count && block->statements.items[count - 1]->kind == IR_RETURN;
}

static bool may_leave(const IrStmt *block) {
    return ir_has_statement(block, IR_BREAK) || ir_has_statement(block, IR_CONTINUE);
}

static void walk_if(Walk *walk, const IrStmt *stmt) {
    read_by_all(walk_expr(walk, stmt->value));
    Partials before = walk->partials;
    bool can_tell = !walk->has_jumps && !ir_has_statement(stmt, IR_CASE);
    if (!can_tell || !picks_first_lanes(walk, stmt->value, true))
        walk_stmt(walk, stmt->body);
    Partials after_body = walk->partials;
    walk->partials = before;
    if (!can_tell || !picks_first_lanes(walk, stmt->value, false))
        walk_stmt(walk, stmt->otherwise);
    else if (!walk->loop_depth && ends_with_return(stmt->body) && !may_leave(stmt->body))
        after_body = walk->partials = (Partials){0};
    add_partials(walk, after_body);
}

// Within it, only a declaration replaces a value, so what holds at its end also holds at each jump.
static void walk_loop(Walk *walk, const IrStmt *stmt) {
    walk->loop_depth++;
    for (size_t known = SIZE_MAX; known != walk->partials.count;) {
        Partials before = walk->partials;
        known = before.count;
        read_by_all(walk_expr(walk, stmt->value));
        walk_stmt(walk, stmt->body);
        walk_expr(walk, stmt->step);
        add_partials(walk, before);
    }
    walk->loop_depth--;
}

static void walk_stmt(Walk *walk, const IrStmt *stmt) {
    if (!stmt)
        return;
    for (size_t i = 0; i < stmt->statements.count; i++) {
        Ladder *ladder = map_get_address(&walk->ladders, stmt->statements.items[i]);
        if (!ladder) {
            walk_stmt(walk, stmt->statements.items[i]);
            continue;
        }
        read_by_all(partial_in(walk->partials, ladder->value));
        store(walk, ladder->value, ladder->goes_down ? ladder : NULL, false);
        i += ladder->count - 1;
    }
    const IrExpr *value = stmt->value;
    if (stmt->kind == IR_IF) {
        walk_if(walk, stmt);
    } else if (stmt->body) {
        walk_loop(walk, stmt);
    } else if (stmt->kind == IR_DECL) {
        store(walk, stmt->var, walk_expr(walk, value), true);
    } else if (stmt->kind == IR_EXPR && value->kind == IR_ASSIGN && !value->op &&
               value->operands.items[0]->kind == IR_VAR) {
        store(walk, value->operands.items[0]->var, walk_expr(walk, value->operands.items[1]),
              !walk->loop_depth);
    } else if (stmt->kind == IR_RETURN) {
        Ladder *ladder =
            joined(walk_expr(walk, value), map_get_address(&walk->results, walk->function));
        if (ladder)
            map_put_address(walk->arena, &walk->results, walk->function, ladder);
    } else if (stmt->assembly) {
        FOR_EACH (IrExpr, operand, stmt->assembly->operands)
            read_by_all(walk_expr(walk, operand));
    } else {
        walk_expr(walk, value);
    }
}

static void note_variable_use(IrExpr *expr, void *context) {
    Walk *walk = context;
    IrVar *var =
        ir_is_update(expr) || ir_takes_address(expr) ? ir_root_var(expr->operands.items[0]) : NULL;
    if (var)
        map_put_address(walk->arena, &walk->changed, var, var);
    if (var && ir_takes_address(expr))
        map_put_address(walk->arena, &walk->exposed, var, var);
}

static void note_variables(IrStmt *stmt, void *context) {
    Walk *walk = context;
    if (stmt->kind == IR_DECL && stmt->value)
        map_put_address(walk->arena, &walk->first_values, stmt->var, stmt->value);
    for (size_t i = 0; stmt->assembly && i < stmt->assembly->output_count; i++) {
        IrVar *output = ir_root_var(stmt->assembly->operands.items[i]);
        if (output)
            map_put_address(walk->arena, &walk->changed, output, output);
    }
}

void find_readers(Portability *portability, Ladders ladders) {
    Walk walk = {.arena = portability->arena};
    FOR_EACH (Ladder, ladder, ladders)
        map_put_address(walk.arena, &walk.ladders, ladder->statements[0], ladder);
    FOR_EACH (Routine, routine, portability->routines) {
        if (!routine->is_collective)
            continue;
        walk.function = routine->original;
        walk.partials = (Partials){0};
        walk.has_jumps = ir_has_statement(walk.function->body, IR_GOTO);
        ir_walk_stmt(walk.function->body, &(IrVisitor){note_variable_use, note_variables, &walk});
        walk_stmt(&walk, walk.function->body);
    }
    FOR_EACH (Ladder, ladder, ladders)
        ladder->is_read_by_others = leader_of(ladder)->is_read_by_others;
}
