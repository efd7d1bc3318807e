// Assumes that all variables move, follows one round of the loop, and drops those that some path
// does not renew from a moving value. This repeats until no more are dropped. Each variable that
// the loop writes has a bit; those beyond the 64th do not move.
#include "passes/analysis/progress.h"

typedef struct {
    uint64_t moving;  // the variables whose value moves at this point
    uint64_t renewed; // those of them that this round has written
} State;

static const State unreached = {UINT64_MAX, UINT64_MAX};

typedef struct {
    Escapes *escapes;
    IrVarList written;
    Map uses;
    State state;
    State at_continue, at_break; // of the innermost loop or switch
} Round;

static State joined(State a, State b) {
    return (State){a.moving & b.moving, a.renewed & b.renewed};
}

static uint64_t bit_of(const Round *round, const IrVar *var) {
    FOR_EACH (IrVar, known, round->written)
        if (known == var && known_index < 64)
            return (uint64_t)1 << known_index;
    return 0;
}

static bool is_moving(const IrExpr *expr, void *moving) { return map_get_address(moving, expr); }

bool has_moving_value(const Map *moving, const IrExpr *expr) {
    return ir_expr_contains(expr, is_moving, (Map *)moving);
}

// Writing a part of a variable leaves the other parts moving.
static void write(Round *round, IrVar *var, bool is_whole, const IrExpr *source) {
    if (!var || var->storage != IR_STORAGE_AUTO)
        return;
    if (!bit_of(round, var) && round->written.count < 64)
        PUSH(round->escapes->arena, round->written, var);
    uint64_t bit = bit_of(round, var);
    if (has_moving_value(&round->uses, source))
        round->state = (State){round->state.moving | bit, round->state.renewed | bit};
    else if (is_whole)
        round->state = joined(round->state, (State){~bit, ~bit});
}

static void follow_expr(IrExpr *expr, void *context) {
    Round *round = context;
    if (expr->kind == IR_VAR)
        map_put_address(round->escapes->arena, &round->uses, expr,
                        round->state.moving & bit_of(round, expr->var) ? expr : NULL);
    if (ir_is_update(expr)) {
        const IrExpr *target = expr->operands.items[0];
        write(round, ir_root_var(target), target->kind == IR_VAR,
              expr->op ? expr : expr->operands.items[1]);
    }
    if (expr->kind != IR_CALL)
        return;
    FOR_EACH (IrExpr, argument, expr->operands) {
        while (argument->kind == IR_CAST && !ir_is_decay(argument))
            argument = argument->operands.items[0];
        if (ir_takes_address(argument) &&
            fate_of_argument(round->escapes, expr->function, argument_index) & FATE_WRITTEN)
            write(round, ir_root_var(argument->operands.items[0]), false, expr);
    }
}

static void follow(Round *round, IrExpr *expr) {
    ir_walk_expr(expr, &(IrVisitor){follow_expr, NULL, round});
}

static void follow_stmt(Round *round, const IrStmt *stmt);

// From the start of one round to the start of the next.
static void follow_round(Round *round, const IrStmt *loop) {
    State outer = round->at_continue;
    round->at_continue = unreached;
    follow(round, loop->kind == IR_DO ? NULL : loop->value);
    follow_stmt(round, loop->body);
    round->state = joined(round->state, round->at_continue);
    follow(round, loop->kind == IR_DO ? loop->value : loop->step);
    round->at_continue = outer;
}

// An inner loop or a switch may be left anywhere, so only what held before it can be counted on.
static void follow_inner(Round *round, const IrStmt *stmt) {
    State outer = round->at_break;
    round->at_break = stmt->kind == IR_DO ? unreached : round->state;
    if (stmt->kind == IR_SWITCH) {
        follow(round, stmt->value);
        follow_stmt(round, stmt->body);
    } else {
        follow_round(round, stmt);
    }
    round->state = joined(round->state, round->at_break);
    round->at_break = outer;
}

static void follow_stmt(Round *round, const IrStmt *stmt) {
    if (!stmt)
        return;
    FOR_EACH (IrStmt, child, stmt->statements)
        follow_stmt(round, child);
    if (stmt->body && stmt->kind != IR_IF) {
        follow_inner(round, stmt);
        return;
    }
    follow(round, stmt->value);
    State before = round->state;
    switch (stmt->kind) {
    case IR_DECL:
        write(round, stmt->var, true, stmt->value);
        break;
    case IR_IF:
        follow_stmt(round, stmt->body);
        State after_body = round->state;
        round->state = before;
        follow_stmt(round, stmt->otherwise);
        round->state = joined(round->state, after_body);
        break;
    case IR_CASE:
        round->state = joined(before, round->at_break);
        break;
    case IR_BREAK:
        round->at_break = joined(before, round->at_break);
        round->state = unreached;
        break;
    case IR_CONTINUE:
    case IR_GOTO: // it may lead to the end of the round
        round->at_continue = joined(before, round->at_continue);
        round->state = unreached;
        break;
    case IR_RETURN:
        round->state = unreached;
        break;
    default:
        break;
    }
}

Map find_moving_values(Escapes *escapes, const IrStmt *loop) {
    Round round = {.escapes = escapes};
    follow_round(&round, loop); // gives each variable its bit
    for (uint64_t moving = UINT64_MAX;; moving &= round.state.renewed) {
        round.state = (State){moving, 0};
        round.at_break = unreached;
        follow_round(&round, loop);
        if (!(moving & ~round.state.renewed))
            return round.uses;
    }
}
