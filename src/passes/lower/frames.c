// A variable needs a place in the frame if a recursive call lies between its declaration and a use,
// or if its address is taken. The code is numbered in the order in which it is written, and a use
// within a loop lasts until that loop's end.
#include "passes/lower/frames.h"

#include "ir/build.h"
#include "support/text.h"

typedef struct {
    IrVar *var;
    size_t first, last;
    bool has_address;
} Life;

typedef struct {
    Arena *arena;
    IrExprTest *recurses;
    void *context;
    Frame frame;
    LIST(Life *) lives;
    Map by_variable;
    LIST(size_t) calls;
    size_t now;
    bool has_address;
} Survey;

static void begin_life(Survey *survey, IrVar *var) {
    Life *life = NEW(survey->arena, Life);
    *life = (Life){.var = var, .first = ++survey->now};
    PUSH(survey->arena, survey->lives, life);
    map_put_address(survey->arena, &survey->by_variable, var, life);
}

static void note_use(IrExpr *expr, void *context) {
    Survey *survey = context;
    bool takes_address = ir_takes_address(expr);
    IrVar *var = takes_address ? ir_root_var(expr->operands.items[0]) : expr->var;
    Life *life = var ? map_get_address(&survey->by_variable, var) : NULL;
    if (!life)
        return;
    life->last = ++survey->now;
    life->has_address |= takes_address;
    survey->has_address |= takes_address;
}

static bool is_call(const Survey *survey, const IrStmt *stmt) {
    return stmt->value && survey->recurses(stmt->value, survey->context);
}

static void survey_stmt(Survey *survey, IrStmt *stmt) {
    if (!stmt)
        return;
    IrVisitor uses = {note_use, NULL, survey};
    FOR_EACH (IrStmt, child, stmt->statements)
        survey_stmt(survey, child);
    size_t start = ++survey->now;
    if (stmt->kind == IR_DECL && stmt->var->storage == IR_STORAGE_AUTO && !is_call(survey, stmt))
        begin_life(survey, stmt->var);
    ir_walk_expr(stmt->value, &uses);
    if (stmt->assembly)
        FOR_EACH (IrExpr, operand, stmt->assembly->operands)
            ir_walk_expr(operand, &uses);
    if (is_call(survey, stmt) && !map_get_address(&survey->frame.tail_calls, stmt))
        PUSH(survey->arena, survey->calls, ++survey->now);
    if (stmt->kind == IR_DECL && is_call(survey, stmt))
        begin_life(survey, stmt->var);
    survey_stmt(survey, stmt->body);
    survey_stmt(survey, stmt->otherwise);
    ir_walk_expr(stmt->step, &uses);
    if (ir_is_loop(stmt))
        FOR_EACH (Life, life, survey->lives)
            if (life->first < start && life->last > start)
                life->last = ++survey->now;
}

static bool returns_result_of(const IrStmt *next, const IrStmt *call) {
    if (next->kind != IR_RETURN)
        return false;
    return call->kind == IR_EXPR
               ? !next->value
               : next->value && next->value->kind == IR_VAR && next->value->var == call->var;
}

// `is_last`: a function without a result ends after this block.
static void find_tail_calls(Survey *survey, const IrStmt *block, bool is_last) {
    if (!block)
        return;
    FOR_EACH (IrStmt, stmt, block->statements) {
        bool ends_block = stmt_index + 1 == block->statements.count;
        bool ends =
            ends_block ? is_last : returns_result_of(block->statements.items[stmt_index + 1], stmt);
        if (ends && is_call(survey, stmt))
            map_put_address(survey->arena, &survey->frame.tail_calls, stmt, stmt);
        ends = ends_block && is_last && (stmt->kind == IR_BLOCK || stmt->kind == IR_IF);
        find_tail_calls(survey, stmt->kind == IR_BLOCK ? stmt : stmt->body, ends);
        find_tail_calls(survey, stmt->otherwise, ends);
    }
}

static Survey survey_function(Survey survey, IrFunction *function) {
    FOR_EACH (IrVar, parameter, function->parameters)
        begin_life(&survey, parameter);
    survey_stmt(&survey, function->body);
    return survey;
}

static bool spans_call(const Survey *survey, const Life *life) {
    for (size_t i = 0; i < survey->calls.count; i++)
        if (life->first < survey->calls.items[i] && survey->calls.items[i] < life->last)
            return true;
    return false;
}

static int64_t aligned(int64_t size, int64_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

static IrField *add_field(Arena *arena, IrRecord *record, const IrVar *var) {
    int64_t alignment = ir_align_of(var->type);
    alignment = var->alignment > alignment ? var->alignment : alignment;
    IrField *field = NEW(arena, IrField);
    *field = (IrField){
        .name = var->name,
        .type = ir_qualified(arena, var->type, false, ir_innermost(var->type)->is_volatile),
        .bit_offset = 8 * aligned(record->size, alignment)};
    PUSH(arena, record->fields, field);
    record->size = field->bit_offset / 8 + ir_size_of(var->type);
    record->alignment = alignment > record->alignment ? alignment : record->alignment;
    return field;
}

Frame lay_out_frame(Arena *arena, IrFunction *function, IrExprTest *recurses, void *context) {
    Survey blank = {.arena = arena, .recurses = recurses, .context = context};
    // A callee may use the variables whose addresses are taken, so their frame has to stay.
    if (!survey_function(blank, function).has_address)
        find_tail_calls(&blank, function->body, function->result->kind == IR_VOID);
    Survey survey = survey_function(blank, function);
    Frame frame = survey.frame;
    if (!survey.calls.count)
        return frame;
    frame.record = NEW(arena, IrRecord);
    *frame.record = (IrRecord){.name = arena_printf(arena, "%s_frame", function->name),
                               .is_complete = true,
                               .location = function->location};
    frame.site = add_field(arena, frame.record, &(IrVar){"caller", .type = ir_scalar(IR_INT)});
    bool jumps = ir_has_statement(function->body, IR_GOTO);
    FOR_EACH (Life, life, survey.lives)
        if (jumps || life->has_address || spans_call(&survey, life))
            map_put_address(arena, &frame.fields, life->var,
                            add_field(arena, frame.record, life->var));
    frame.record->size = aligned(frame.record->size, frame.record->alignment);
    return frame;
}
