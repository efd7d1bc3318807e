// Without shuffles in hardware, a ladder takes ten barriers. Where the same total will do for all
// lanes, it becomes one operation, which takes three. On NVIDIA's devices that is the ladder again.
#include "passes/warps/ladders.h"

#include "ir/build.h"
#include "support/strings.h"

enum { WARP = 32, STEPS = 5 };

typedef struct {
    Arena *arena;
    Routine *routine;
    Ladders found;
} Search;

static const IrExpr *without_casts(const IrExpr *expr) {
    while (expr->kind == IR_CAST && ir_is_integer(expr->type) &&
           ir_is_integer(expr->operands.items[0]->type))
        expr = expr->operands.items[0];
    return expr;
}

bool is_known_number(const IrExpr *expr, int64_t *number) {
    if (ir_constant_integer(expr, number))
        return true;
    expr = without_casts(expr);
    if (equals(rule_of(expr)->name, "warpSize")) {
        *number = WARP;
        return true;
    }
    int64_t left, right;
    if (expr->kind != IR_BINARY || !is_known_number(expr->operands.items[0], &left) ||
        !is_known_number(expr->operands.items[1], &right) || left != WARP || right < 1 ||
        right > WARP)
        return false;
    *number = expr->op == IR_OP_DIV   ? left / right
              : expr->op == IR_OP_SHR ? left >> right
                                      : left - right;
    return expr->op == IR_OP_DIV || expr->op == IR_OP_SHR || expr->op == IR_OP_SUB;
}

static bool is_number(const IrExpr *expr, int64_t wanted) {
    int64_t number;
    return is_known_number(expr, &number) && (uint32_t)number == (uint32_t)wanted;
}

static bool names(const IrExpr *expr, const IrVar *var) {
    return expr->kind == IR_VAR && expr->var == var;
}

static char operation_of(const IrExpr *expr) {
    if (expr->op == IR_OP_ADD)
        return '+';
    const char *text = expr->kind == IR_BUILTIN ? expr->text + (*expr->text == 'f') : "";
    return equals(text, "min($0, $1)") ? '<' : equals(text, "max($0, $1)") ? '>' : 0;
}

// Reads `value += shuffle(value)` and its kin, and gives the shuffle's distance.
static const IrExpr *read_step(const IrStmt *stmt, Ladder *step) {
    if (stmt->kind != IR_EXPR || stmt->value->kind != IR_ASSIGN ||
        stmt->value->operands.items[0]->kind != IR_VAR)
        return NULL;
    IrVar *value = stmt->value->operands.items[0]->var;
    const IrExpr *combined = stmt->value->op ? stmt->value : stmt->value->operands.items[1];
    char operation = operation_of(combined);
    if (!operation || value->storage != IR_STORAGE_AUTO || value->type->is_volatile ||
        ir_size_of(value->type) != 4 || !ir_same_type(combined->type, value->type))
        return NULL;
    int own = names(combined->operands.items[1], value);
    const IrExpr *shuffle = combined->operands.items[!own];
    const Rule *rule = rule_of(shuffle);
    bool goes_down = equals(rule->name, "__shfl_down_sync");
    if (!names(combined->operands.items[own], value) || !rule->shuffles ||
        !(goes_down || equals(rule->name, "__shfl_xor_sync")) ||
        !ir_same_type(shuffle->type, value->type))
        return NULL;
    IrExpr *const *operands = shuffle->operands.items;
    *step = (Ladder){
        .value = value, .shuffle = shuffle, .operation = operation, .goes_down = goes_down};
    return is_number(operands[0], -1) && names(operands[1], value) && is_number(operands[3], WARP)
               ? operands[2]
               : NULL;
}

static bool tests_for_zero(const IrExpr *test, const IrVar *counter) {
    test = without_casts(test);
    if (test->kind != IR_BINARY)
        return names(test, counter);
    return names(without_casts(test->operands.items[0]), counter) &&
           (test->op == IR_OP_GE ? is_number(test->operands.items[1], 1)
                                 : (test->op == IR_OP_GT || test->op == IR_OP_NE) &&
                                       is_number(test->operands.items[1], 0));
}

static bool halves(const IrExpr *step, const IrVar *counter) {
    if (step->kind != IR_ASSIGN || !names(step->operands.items[0], counter))
        return false;
    const IrExpr *half = step->op ? step : without_casts(step->operands.items[1]);
    return (half->op == IR_OP_DIV || half->op == IR_OP_SHR) &&
           names(without_casts(half->operands.items[0]), counter) &&
           is_number(half->operands.items[1], half->op == IR_OP_DIV ? 2 : 1);
}

static bool read_loop(const IrStmt *loop, Ladder *ladder) {
    if (loop->kind != IR_FOR || loop->statements.count != 1 || loop->body->statements.count != 1 ||
        !loop->value || !loop->step)
        return false;
    const IrStmt *start = loop->statements.items[0];
    const IrExpr *distance = read_step(loop->body->statements.items[0], ladder);
    ladder->count = 1;
    return distance && start->kind == IR_DECL && start->value && start->var != ladder->value &&
           ir_is_integer(start->var->type) && is_number(start->value, WARP / 2) &&
           names(without_casts(distance), start->var) && tests_for_zero(loop->value, start->var) &&
           halves(loop->step, start->var);
}

static bool read_steps(IrStmt *const *statements, Ladder *ladder) {
    for (int i = 0; i < STEPS; i++) {
        Ladder step;
        const IrExpr *distance = read_step(statements[i], &step);
        if (!distance || !is_number(distance, WARP / 2 >> i) ||
            (i && (step.value != ladder->value || step.operation != ladder->operation ||
                   step.goes_down != ladder->goes_down)))
            return false;
        *ladder = step;
    }
    ladder->count = STEPS;
    return true;
}

static void find_in_block(IrStmt *block, void *context) {
    Search *search = context;
    for (size_t i = 0; block->kind == IR_BLOCK && i < block->statements.count; i++) {
        Ladder ladder;
        IrStmt **statements = block->statements.items + i;
        if (!read_loop(*statements, &ladder) &&
            (i + STEPS > block->statements.count || !read_steps(statements, &ladder)))
            continue;
        ladder.routine = search->routine;
        ladder.statements = statements;
        PUSH(search->arena, search->found, arena_copy(search->arena, &ladder, sizeof ladder));
    }
}

// A row as if the table had one for this kind of ladder.
static const Rule *rule_for(Arena *arena, Map *rules, const Ladder *ladder) {
    const char *type = ir_scalar_name(ladder->value->type->kind),
               *way = ladder->goes_down ? "down" : "xor";
    const char *word = ladder->operation == '+' ? "sum" : ladder->operation == '<' ? "min" : "max";
    const char *key = arena_printf(arena, "%s %s %s", word, way, type);
    Rule *rule = map_get(rules, key);
    if (rule)
        return rule;
    rule = arena_copy(arena, ladder->shuffle->rule, sizeof *rule);
    rule->name = arena_printf(arena, "%s_by_shfl_%s", word, way);
    rule->replacement =
        arena_printf(arena, "c2cl_ladder_%s_%s($0, $1, '%c')", way, type, ladder->operation);
    rule->portable = arena_printf(arena, "c2cl_warp_total_%s($1, '%c', %s, $active, $scratch)",
                                  type, ladder->operation, ladder->goes_down ? "true" : "false");
    map_put(arena, rules, key, rule);
    return rule;
}

static void shorten(Arena *arena, const Ladder *ladder, const Rule *rule, Map *dropped) {
    IrStmt *first = ladder->statements[0];
    IrExpr *total = ir_builtin(arena, rule->replacement, ladder->shuffle->type,
                               ladder->shuffle->operands.items[0], ir_var(arena, ladder->value));
    total->rule = rule;
    total->location = ladder->shuffle->location;
    *first = (IrStmt){.kind = IR_EXPR,
                      .value = ir_assign(arena, ir_var(arena, ladder->value), total),
                      .shares_line = first->shares_line,
                      .location = first->location,
                      .comments = first->comments};
    for (size_t i = 1; i < ladder->count; i++)
        map_put_address(arena, dropped, ladder->statements[i], first);
}

static void remove_dropped(IrStmt *block, void *dropped) {
    size_t count = 0;
    FOR_EACH (IrStmt, stmt, block->statements)
        if (!map_get_address(dropped, stmt))
            block->statements.items[count++] = stmt;
    block->statements.count = count;
}

void shorten_ladders(Portability *portability) {
    Arena *arena = portability->arena;
    Search search = {.arena = arena};
    FOR_EACH (Routine, routine, portability->routines) {
        search.routine = routine;
        if (routine->is_collective && routine->is_as_written)
            ir_walk_stmt(routine->original->body, &(IrVisitor){NULL, find_in_block, &search});
    }
    if (!search.found.count)
        return;
    find_readers(portability, search.found);
    Map rules = {0}, dropped = {0}, changed = {0};
    FOR_EACH (Ladder, ladder, search.found) {
        if (ladder->is_read_by_others)
            continue;
        shorten(arena, ladder, rule_for(arena, &rules, ladder), &dropped);
        map_put_address(arena, &changed, ladder->routine, ladder);
    }
    FOR_EACH (Routine, routine, portability->routines) {
        routine->instances = (Map){0};
        if (!map_get_address(&changed, routine))
            continue;
        ir_walk_stmt(routine->original->body, &(IrVisitor){NULL, remove_dropped, &dropped});
        Needs needs = routine->prepared->needs;
        routine->prepared = ir_copy_function(arena, routine->original);
        routine->prepared->needs = needs;
        hoist_expressions(arena, routine->prepared, is_collective, portability);
    }
}
