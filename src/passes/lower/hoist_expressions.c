// Takes the statements out of expressions. An operand is saved in a variable only where something
// that C++ runs later could change it, and C would not keep that order.
//
// C++17 evaluates the right side of an assignment before the left, and the operands of a shift, a
// subscript and a braced list from left to right. It leaves the order of a call's arguments open,
// but keeps each apart from the others; they run from left to right here. The right side of `&&`
// and `||` and the arms of `?:` run only sometimes, so their statements go under an `if`.
#include "passes/lower/hoist.h"
#include "passes/lower/updates.h"

static IrStmt *new_expr_stmt(Hoister *hoister, IrExpr *expr) {
    return ir_new_stmt(hoister->arena, IR_EXPR, expr);
}

void emit_expr(Hoister *hoister, IrExpr *expr) {
    if (expr)
        ir_append(hoister->arena, hoister->out, new_expr_stmt(hoister, expr));
}

static IrExpr *save_at(Hoister *hoister, size_t position, const char *name, IrExpr *value) {
    IrVar *saved = ir_new_temporary(hoister->arena, name, value->type);
    ir_insert(hoister->arena, hoister->out, position, ir_decl(hoister->arena, saved, value));
    IrExpr *use = ir_var(hoister->arena, saved);
    use->location = value->location;
    return use;
}

IrExpr *save_value(Hoister *hoister, const char *name, IrExpr *value) {
    return save_at(hoister, hoister->out->statements.count, name, value);
}

IrExpr *negated(Arena *arena, IrExpr *condition) {
    bool is_negation = condition->kind == IR_UNARY && condition->op == IR_OP_NOT;
    return is_negation ? condition->operands.items[0] : ir_unary(arena, IR_OP_NOT, condition);
}

// C cannot copy an array, so its elements are saved one by one.
static IrExpr *save_operand(Hoister *hoister, size_t position, IrExpr *operand) {
    if (operand->type->kind != IR_ARRAY)
        return save_at(hoister, position, "value", operand);
    for (size_t i = operand->operands.count; operand->kind == IR_LIST && i--;)
        operand->operands.items[i] = save_operand(hoister, position, operand->operands.items[i]);
    return operand;
}

static Effects effects_between(Hoister *hoister, size_t start, size_t end) {
    Effects effects = {0};
    for (size_t i = start; i < end; i++)
        effects = effects_joined(
            effects, effects_of_stmt(&hoister->scope, hoister->out->statements.items[i]));
    return effects;
}

static bool is_sequenced(const IrExpr *expr) {
    return expr->kind == IR_BINARY ? expr->op == IR_OP_SHL || expr->op == IR_OP_SHR
                                   : expr->operands.count > 1;
}

static IrExpr **operand_at(IrExpr *expr, size_t turn) {
    bool is_reversed = expr->kind == IR_ASSIGN || expr->is_right_to_left;
    return &expr->operands.items[is_reversed ? expr->operands.count - 1 - turn : turn];
}

static bool updates_variable(const IrExpr *expr, void *var) {
    return ir_is_update(expr) && expr->operands.items[0]->var == var;
}

// A plain assignment only finds its target, and stores once its value is known.
static Effects effects_of_last(Hoister *hoister, const IrExpr *expr, const IrExpr *last) {
    bool only_stores = expr->kind == IR_ASSIGN && !expr->op &&
                       !(last->kind == IR_VAR &&
                         ir_expr_contains(expr->operands.items[1], updates_variable, last->var));
    return only_stores ? effects_of_address(&hoister->scope, last)
                       : effects_of_expr(&hoister->scope, last);
}

// lower_layout may spread such a value over several units.
static bool fills_bit_field(const IrExpr *expr, size_t position) {
    return expr->kind == IR_LIST && expr->type->record &&
           (expr->field ? expr->field : expr->type->record->fields.items[position])->bit_width;
}

static void lower_operands(Hoister *hoister, IrExpr *expr) {
    size_t count = expr->operands.count;
    size_t *ends = count > 1 ? arena_alloc(hoister->arena, count * sizeof *ends) : NULL;
    for (size_t turn = 0; turn < count; turn++) {
        *operand_at(expr, turn) = lower_value(hoister, *operand_at(expr, turn));
        if (fills_bit_field(expr, turn) && has_side_effects(*operand_at(expr, turn)))
            *operand_at(expr, turn) = save_value(hoister, "bits", *operand_at(expr, turn));
        if (ends)
            ends[turn] = hoister->out->statements.count;
    }
    if (!ends || (!is_sequenced(expr) && ends[0] == ends[count - 1]))
        return;
    Effects later = is_sequenced(expr)
                        ? effects_of_last(hoister, expr, *operand_at(expr, count - 1))
                        : (Effects){0};
    for (size_t turn = count - 1; turn--;) {
        IrExpr **operand = operand_at(expr, turn);
        Effects own = effects_of_expr(&hoister->scope, *operand);
        later = effects_joined(later, effects_between(hoister, ends[turn], ends[turn + 1]));
        if (effects_conflict(own, later))
            *operand = save_operand(hoister, ends[turn], *operand);
        later = effects_joined(later, own);
    }
}

// Lowers a part that runs only sometimes, into a block of its own.
static IrStmt *lower_branch(Hoister *hoister, IrExpr **expr,
                            IrExpr *(*lower)(Hoister *, IrExpr *)) {
    IrStmt *outer = hoister->out, *branch = ir_block(hoister->arena, NULL);
    hoister->out = branch;
    *expr = lower(hoister, *expr);
    hoister->out = outer;
    return branch;
}

static IrStmt *ending_in(Hoister *hoister, IrStmt *branch, IrExpr *last) {
    if (last)
        ir_append(hoister->arena, branch, new_expr_stmt(hoister, last));
    return branch;
}

static void emit_choice(Hoister *hoister, IrExpr *condition, IrStmt *yes, IrStmt *no) {
    Arena *arena = hoister->arena;
    no = no && no->statements.count ? no : NULL;
    IrStmt *choice = no && !yes->statements.count
                         ? ir_if(arena, negated(arena, condition), no, NULL)
                         : ir_if(arena, condition, yes, no);
    ir_append(arena, hoister->out, choice);
}

static IrExpr *lower_logical(Hoister *hoister, IrExpr *expr) {
    Arena *arena = hoister->arena;
    IrExpr **operands = expr->operands.items;
    operands[0] = lower_value(hoister, operands[0]);
    IrStmt *branch = lower_branch(hoister, &operands[1], lower_value);
    if (!branch->statements.count)
        return expr;
    IrVar *holds = save_value(hoister, "holds", ir_convert(arena, expr->type, operands[0]))->var;
    IrExpr *test = ir_var(arena, holds);
    IrExpr *rest = ir_convert(arena, expr->type, operands[1]);
    emit_choice(hoister, expr->op == IR_OP_LOGICAL_OR ? negated(arena, test) : test,
                ending_in(hoister, branch, ir_assign(arena, ir_var(arena, holds), rest)), NULL);
    return ir_var(arena, holds);
}

static IrExpr *lower_conditional(Hoister *hoister, IrExpr *expr) {
    Arena *arena = hoister->arena;
    IrExpr **operands = expr->operands.items;
    operands[0] = lower_value(hoister, operands[0]);
    IrStmt *yes = lower_branch(hoister, &operands[1], lower_value);
    IrStmt *no = lower_branch(hoister, &operands[2], lower_value);
    if (!yes->statements.count && !no->statements.count)
        return expr;
    IrVar *chosen = ir_new_temporary(arena, "chosen", expr->type);
    ir_append(arena, hoister->out, ir_decl(arena, chosen, NULL));
    emit_choice(hoister, operands[0],
                ending_in(hoister, yes, ir_assign(arena, ir_var(arena, chosen), operands[1])),
                ending_in(hoister, no, ir_assign(arena, ir_var(arena, chosen), operands[2])));
    return ir_var(arena, chosen);
}

static IrExpr *lower_comma(Hoister *hoister, IrExpr *expr, IrExpr *(*lower)(Hoister *, IrExpr *)) {
    IrExpr *left = lower_discarded(hoister, expr->operands.items[0]);
    size_t position = hoister->out->statements.count;
    IrExpr *right = lower(hoister, expr->operands.items[1]);
    bool is_wanted = hoister->test && left &&
                     (hoister->test(left, hoister->context) ||
                      (right && hoister->test(right, hoister->context)));
    if (left && right && position == hoister->out->statements.count && !is_wanted)
        return ir_binary(hoister->arena, IR_OP_COMMA, left, right);
    if (left)
        ir_insert(hoister->arena, hoister->out, position, new_expr_stmt(hoister, left));
    return right;
}

static void schedule_cleanup(Hoister *hoister, IrExpr *destruction) {
    Arena *arena = hoister->arena;
    FullExpression *full = hoister->full;
    IrStmt *cleanup = new_expr_stmt(hoister, destruction);
    if (hoister->out != full->block) {
        IrVar *is_built = ir_new_temporary(arena, "is_built", ir_scalar(IR_BOOL));
        PUSH(arena, full->declarations, ir_decl(arena, is_built, ir_zero(arena, is_built->type)));
        emit_expr(hoister,
                  ir_assign(arena, ir_var(arena, is_built), ir_integer(arena, is_built->type, 1)));
        cleanup = ir_if(arena, ir_var(arena, is_built), cleanup, NULL);
    }
    PUSH(arena, full->cleanups, cleanup);
}

// `T t; t = v;` reads better as `T t = v;`.
static void declare_temporary(Hoister *hoister, IrVar *var, size_t start) {
    IrStmtList *statements = &hoister->out->statements;
    IrStmt *declaration = ir_decl(hoister->arena, var, NULL);
    if (hoister->out != hoister->full->block) {
        PUSH(hoister->arena, hoister->full->declarations, declaration);
        return;
    }
    while (start < statements->count && !ir_mentions(statements->items[start], var))
        start++;
    IrStmt *first = start < statements->count ? statements->items[start] : NULL;
    const IrExpr *store = first && first->kind == IR_EXPR ? first->value : NULL;
    if (store && store->kind == IR_ASSIGN && !store->op && store->operands.items[0]->var == var &&
        !ir_expr_mentions(store->operands.items[1], var))
        *first = *ir_decl(hoister->arena, var, store->operands.items[1]);
    else
        ir_insert(hoister->arena, hoister->out, start, declaration);
}

static void lower_body(Hoister *hoister, const IrExpr *sequence) {
    size_t start = hoister->out->statements.count;
    FullExpression *full = hoister->full;
    // In a written `({ ... })`, each statement is a full-expression of its own.
    hoister->full = sequence->has_parentheses ? NULL : full;
    lower_statements(hoister, sequence->body);
    hoister->full = full;
    if (sequence->var)
        declare_temporary(hoister, sequence->var, start);
    if (sequence->operands.count > 1)
        schedule_cleanup(hoister, sequence->operands.items[1]);
}

IrExpr *lower_whole_value(Hoister *hoister, IrExpr *expr) {
    IrExpr *copied = ir_copied_value(expr);
    if (copied)
        return lower_whole_value(hoister, copied);
    if (expr->kind == IR_STATEMENTS) {
        lower_body(hoister, expr);
        return lower_whole_value(hoister, expr->operands.items[0]);
    }
    if (expr->kind == IR_CONDITIONAL)
        return lower_conditional(hoister, expr);
    if (expr->op == IR_OP_LOGICAL_AND || expr->op == IR_OP_LOGICAL_OR)
        return lower_logical(hoister, expr);
    if (expr->op == IR_OP_COMMA)
        return lower_comma(hoister, expr, lower_value);
    lower_operands(hoister, expr);
    // Some compilers give an array literal no address space.
    if (expr->kind == IR_CAST && expr->operands.items[0]->kind == IR_LIST &&
        expr->operands.items[0]->type->kind == IR_ARRAY)
        expr->operands.items[0] = save_value(hoister, "values", expr->operands.items[0]);
    // A temporary's address has come out of its statements.
    if (expr->kind == IR_DEREF && expr->operands.items[0]->kind == IR_ADDRESS)
        return expr->operands.items[0]->operands.items[0];
    return expr;
}

IrExpr *lower_value(Hoister *hoister, IrExpr *expr) {
    expr = lower_whole_value(hoister, expr);
    bool is_wanted = hoister->test && hoister->test(expr, hoister->context);
    return is_wanted ? save_value(hoister, "value", expr) : expr;
}

static bool may_matter(const IrExpr *expr, void *context) {
    (void)context;
    return expr->kind == IR_CALL || (ir_is_place(expr) && expr->type->is_volatile);
}

static void lower_discarded_choice(Hoister *hoister, IrExpr *expr) {
    IrExpr **operands = expr->operands.items, *condition = lower_value(hoister, operands[0]);
    IrStmt *branches[2] = {0};
    for (size_t i = 1; i < expr->operands.count; i++) {
        IrStmt *branch = lower_branch(hoister, &operands[i], lower_discarded);
        branches[i - 1] = ending_in(hoister, branch, operands[i]);
    }
    emit_choice(hoister,
                expr->op == IR_OP_LOGICAL_OR ? negated(hoister->arena, condition) : condition,
                branches[0], branches[1]);
}

IrExpr *lower_discarded(Hoister *hoister, IrExpr *expr) {
    IrExpr *copied = ir_copied_value(expr);
    if (copied)
        return lower_discarded(hoister, copied);
    if (expr->kind == IR_STATEMENTS) {
        lower_body(hoister, expr);
        return expr->operands.count ? lower_discarded(hoister, expr->operands.items[0]) : NULL;
    }
    bool only_passes_on =
        expr->kind == IR_CAST || expr->kind == IR_ADDRESS ||
        ((expr->kind == IR_DEREF || expr->kind == IR_MEMBER) && !expr->type->is_volatile);
    if (only_passes_on)
        return lower_discarded(hoister, expr->operands.items[0]);
    if (expr->op == IR_OP_COMMA)
        return lower_comma(hoister, expr, lower_discarded);
    if (expr->kind == IR_CONDITIONAL || expr->op == IR_OP_LOGICAL_AND ||
        expr->op == IR_OP_LOGICAL_OR) {
        lower_discarded_choice(hoister, expr);
        return NULL;
    }
    expr = lower_whole_value(hoister, expr);
    bool matters = expr->kind == IR_BUILTIN || expr->kind == IR_ASSIGN ||
                   effects_of_expr(&hoister->scope, expr).writes ||
                   ir_expr_contains(expr, may_matter, NULL);
    return matters ? expr : NULL;
}
