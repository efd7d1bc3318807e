// Follows arithmetic, variables and parameters that never change, and the counters of plain `for`
// loops. Everything else may have any value of its type.
#include "passes/analysis/ranges.h"

#include "ir/build.h"

enum { MAX_DEPTH = 64 };

typedef struct {
    IrExprList first_values; // its initialiser, or the argument of each call
    int changes;
    const IrStmt *loop; // the `for` that declares it
    bool is_known;
    Range range;
} Variable;

static Variable *about(Ranges *ranges, const IrVar *var) {
    Variable *variable = map_get_address(&ranges->variables, var);
    if (!variable) {
        variable = NEW(ranges->arena, Variable);
        map_put_address(ranges->arena, &ranges->variables, var, variable);
    }
    return variable;
}

static void note_change(Ranges *ranges, const IrExpr *place) {
    if (place->kind == IR_VAR)
        about(ranges, place->var)->changes++;
}

static void note_expr(IrExpr *expr, void *context) {
    Ranges *ranges = context;
    if (expr->kind == IR_ASSIGN || expr->kind == IR_ADDRESS || expr->op >= IR_OP_PRE_INC)
        note_change(ranges, expr->operands.items[0]);
    if (expr->kind != IR_CALL)
        return;
    FOR_EACH (IrVar, parameter, expr->function->parameters) {
        Variable *variable = about(ranges, parameter);
        PUSH(ranges->arena, variable->first_values, expr->operands.items[parameter_index]);
    }
}

static void note_stmt(IrStmt *stmt, void *context) {
    Ranges *ranges = context;
    if (stmt->kind == IR_DECL && stmt->value) {
        Variable *variable = about(ranges, stmt->var);
        PUSH(ranges->arena, variable->first_values, stmt->value);
    }
    for (size_t i = 0; stmt->assembly && i < stmt->assembly->output_count; i++)
        note_change(ranges, stmt->assembly->operands.items[i]);
    for (size_t i = 0; stmt->kind == IR_FOR && i < stmt->statements.count; i++)
        if (stmt->statements.items[i]->kind == IR_DECL)
            about(ranges, stmt->statements.items[i]->var)->loop = stmt;
}

Ranges find_ranges(Arena *arena, IrFunctionList functions) {
    Ranges ranges = {.arena = arena};
    FOR_EACH (IrFunction, function, functions)
        ir_walk_stmt(function->body, &(IrVisitor){note_expr, note_stmt, &ranges});
    return ranges;
}

static Range whole(const IrType *type) {
    if (type->kind == IR_BOOL)
        return (Range){0, 1};
    if (!ir_is_integer(type) || ir_size_of(type) == 8)
        return (Range){INT64_MIN, INT64_MAX};
    int64_t count = (int64_t)1 << 8 * ir_size_of(type);
    return ir_is_signed(type) ? (Range){-count / 2, count / 2 - 1} : (Range){0, count - 1};
}

static bool fits(Range range, const IrType *type) {
    return range.low >= (ir_is_signed(type) ? whole(type).low : 0) &&
           range.high <= whole(type).high;
}

// Sums and products of such ranges cannot overflow.
static bool is_small(Range range) { return fits(range, ir_scalar(IR_INT)); }

static Range joined(Range a, Range b) {
    return (Range){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}

static Range evaluate(Ranges *ranges, const IrExpr *expr, int depth);

// How much `step` adds to `var`, or false if it does something else.
static bool find_stride(const IrExpr *step, const IrVar *var, int64_t *stride) {
    if (step->op == IR_OP_COMMA)
        return find_stride(step->operands.items[0], var, stride) ||
               find_stride(step->operands.items[1], var, stride);
    bool adds = step->op == IR_OP_ADD || step->op == IR_OP_PRE_INC || step->op == IR_OP_POST_INC;
    bool takes = step->op == IR_OP_SUB || step->op == IR_OP_PRE_DEC || step->op == IR_OP_POST_DEC;
    int64_t amount = 1;
    if ((!adds && !takes) || step->kind == IR_BINARY || step->operands.items[0]->var != var ||
        (step->kind == IR_ASSIGN && !ir_constant_integer(step->operands.items[1], &amount)) ||
        amount < 1 || amount > INT32_MAX)
        return false;
    *stride = adds ? amount : -amount;
    return true;
}

// The limit and the other initialisers also see values that fail the test.
static bool is_read_untested(const IrVar *var, const IrStmt *loop) {
    bool is_read = ir_expr_mentions(loop->value->operands.items[1], var);
    FOR_EACH (IrStmt, declaration, loop->statements)
        is_read = is_read || ir_mentions(declaration, var);
    return is_read;
}

// What the body and the step of `loop` see of a counter that only the step changes.
static Range counter_range(Ranges *ranges, const IrVar *var, const IrStmt *loop, Range start,
                           int depth) {
    const IrExpr *test = loop->value;
    int64_t stride;
    if (!test || !loop->step || test->op < IR_OP_LT || test->op > IR_OP_GE ||
        !find_stride(loop->step, var, &stride) || is_read_untested(var, loop) ||
        (stride > 0) != (test->op == IR_OP_LT || test->op == IR_OP_LE))
        return whole(var->type);
    const IrExpr *compared = test->operands.items[0];
    const IrExpr *counter = compared->kind == IR_CAST ? compared->operands.items[0] : compared;
    Range limit = evaluate(ranges, test->operands.items[1], depth);
    if (counter->var != var || !ir_is_integer(compared->type) || !is_small(limit))
        return whole(var->type);
    int64_t last =
        stride > 0 ? limit.high - (test->op == IR_OP_LT) : limit.low + (test->op == IR_OP_GT);
    Range tested = joined(start, (Range){last + stride, last + stride});
    if (!fits(tested, var->type) || !fits(tested, compared->type))
        return whole(var->type);
    Range seen = stride > 0 ? (Range){start.low, last} : (Range){last, start.high};
    return seen.low <= seen.high ? seen : start;
}

static Range variable_range(Ranges *ranges, const IrVar *var, int depth) {
    Variable *variable = about(ranges, var);
    if (variable->is_known)
        return variable->range;
    // This is the answer for a definition that leads back to the variable.
    variable->is_known = true;
    variable->range = whole(var->type);
    if (var->storage != IR_STORAGE_AUTO || !variable->first_values.count ||
        variable->changes > (variable->loop ? 1 : 0))
        return variable->range;
    Range first = evaluate(ranges, variable->first_values.items[0], depth);
    for (size_t i = 1; i < variable->first_values.count; i++)
        first = joined(first, evaluate(ranges, variable->first_values.items[i], depth));
    variable->range =
        variable->changes ? counter_range(ranges, var, variable->loop, first, depth) : first;
    return variable->range;
}

// The result before it wraps.
static Range combine(IrOp op, const IrType *type, Range a, Range b) {
    if (op == IR_OP_AND && (a.low >= 0 || b.low >= 0))
        return (Range){0, b.low < 0 || (a.low >= 0 && a.high < b.high) ? a.high : b.high};
    if (op == IR_OP_REM && b.low > 0)
        return (Range){a.low >= 0 || !ir_is_signed(type) ? 0 : 1 - b.high, b.high - 1};
    if (!is_small(a) || !is_small(b))
        return whole(type);
    if (op == IR_OP_ADD)
        return (Range){a.low + b.low, a.high + b.high};
    if (op == IR_OP_SUB)
        return (Range){a.low - b.high, a.high - b.low};
    if (a.low < 0 || b.low < 0)
        return whole(type);
    if (op == IR_OP_MUL)
        return (Range){a.low * b.low, a.high * b.high};
    if (op == IR_OP_DIV && b.low > 0)
        return (Range){a.low / b.high, a.high / b.low};
    if (op == IR_OP_SHL && b.high < 32)
        return (Range){a.low << b.low, a.high << b.high};
    if (op == IR_OP_SHR && b.high < 32)
        return (Range){a.low >> b.high, a.high >> b.low};
    return whole(type);
}

static Range evaluate(Ranges *ranges, const IrExpr *expr, int depth) {
    IrExpr *const *operands = expr->operands.items;
    Range range = whole(expr->type);
    int64_t value;
    if (!ir_is_integer(expr->type) || ++depth > MAX_DEPTH)
        return range;
    if (ir_constant_integer(expr, &value))
        range = (Range){value, value};
    else if (expr->kind == IR_VAR)
        range = variable_range(ranges, expr->var, depth);
    else if (expr->kind == IR_CAST)
        range = evaluate(ranges, operands[0], depth);
    else if (expr->kind == IR_CONDITIONAL)
        range = joined(evaluate(ranges, operands[1], depth), evaluate(ranges, operands[2], depth));
    else if (expr->kind == IR_BINARY)
        range = combine(expr->op, expr->type, evaluate(ranges, operands[0], depth),
                        evaluate(ranges, operands[1], depth));
    return fits(range, expr->type) ? range : whole(expr->type);
}

Range range_of(Ranges *ranges, const IrExpr *integer) { return evaluate(ranges, integer, 0); }
