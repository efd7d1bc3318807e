// Hides the few kinds of value that Mesa mishandles where it can see how they were made:
// - It crashes as it copies a constant first value that starts with an array of bytes.
// - It crashes as it copies a struct whose address is an offset to a pointer to bytes.
// - Where a widened char and a constant meet in one variable, the constant becomes zero.
// - It takes zero times anything, and zero by anything, for zero.
#include "ir/build.h"
#include "ir/inventory.h"
#include "passes/memory/memory.h"

#include <ctype.h>

typedef struct {
    Arena *arena;
    Map mixed; // the variables that are assigned to, or whose value is passed on as it is
} Hider;

typedef struct {
    Arena *arena;
    Map copied;   // the structs that are read or written whole through a pointer
    Map harmless; // the casts that only lead to a member
} Copies;

static void hide(Arena *arena, IrExpr **value) {
    *value = ir_builtin(arena, "c2cl_veiled($0)", (*value)->type, *value, NULL);
}

static IrExpr *list_of_characters(Arena *arena, const IrExpr *string, const IrType *array) {
    IrExpr *list = ir_new_expr(arena, IR_LIST, array, NULL, NULL);
    const IrType *type = ir_unqualified(arena, array->element);
    size_t length = ir_string_length(string);
    while (length > 0 && !string->text[length - 1])
        length--;
    for (size_t i = 0; i < length; i++) {
        unsigned char code = (unsigned char)string->text[i];
        IrExpr *character =
            ir_integer(arena, type, type->kind == IR_CHAR ? (signed char)code : code);
        if (code < 128 && isprint(code) && code != '\'' && code != '\\')
            character->text = arena_printf(arena, "'%c'", code);
        PUSH(arena, list->operands, character);
    }
    list->location = string->location;
    return list;
}

static bool is_not_zero(const IrExpr *expr, void *context) {
    (void)context;
    return expr->kind != IR_LIST && expr->kind != IR_CAST &&
           (expr->kind != IR_INTEGER || expr->integer);
}

static const IrType *element_type(const IrExpr *list, size_t index) {
    if (list->type->kind == IR_ARRAY)
        return list->type->element;
    return (list->field ? list->field : list->type->record->fields.items[index])->type;
}

// `place` holds the first value of an object of that type.
static void hide_first_byte(Arena *arena, IrExpr **place, const IrType *type) {
    if ((*place)->kind == IR_STRING && type->kind == IR_ARRAY && ir_size_of(type->element) == 1)
        *place = list_of_characters(arena, *place, type);
    IrExpr *list = *place;
    if (list->kind != IR_LIST)
        return;
    for (size_t i = 0; i < list->operands.count; i++)
        hide_first_byte(arena, &list->operands.items[i], element_type(list, i));
    if (list->type->kind != IR_ARRAY || !ir_expr_contains(list, is_not_zero, NULL))
        return;
    while ((*place)->kind == IR_LIST && (*place)->operands.count)
        place = (*place)->operands.items;
    int64_t value;
    if (ir_size_of((*place)->type) == 1 && ir_constant_integer(*place, &value))
        hide(arena, place);
}

static void hide_widened_char(Arena *arena, IrExpr **place) {
    const IrExpr *value = *place;
    int64_t number;
    if (value && value->kind == IR_CAST && ir_is_integer(value->type) &&
        ir_size_of(value->type) == 4 && value->operands.items[0]->type->kind == IR_CHAR &&
        !ir_constant_integer(value, &number))
        hide(arena, place);
}

static void hide_zero(Arena *arena, IrExpr **place, const IrExpr *other) {
    const IrExpr *value = *place;
    while (value->kind == IR_CAST || value->op == IR_OP_NEGATE)
        value = value->operands.items[0];
    bool is_zero = (value->kind == IR_REAL && value->real == 0) ||
                   (value->kind == IR_INTEGER && !value->integer);
    if (is_zero && (*place)->type->kind == IR_FLOAT && other->kind != IR_REAL)
        hide(arena, place);
}

static bool is_private(const IrExpr *place) {
    while (place->kind == IR_MEMBER)
        place = place->operands.items[0];
    if (place->kind == IR_VAR)
        return place->var->storage == IR_STORAGE_AUTO;
    return (place->kind == IR_DEREF || place->kind == IR_INDEX) &&
           place->operands.items[0]->type->space == IR_SPACE_PRIVATE;
}

static void hide_in_expr(IrExpr *expr, void *context) {
    Hider *hider = context;
    IrExpr **operands = expr->operands.items;
    if (expr->kind == IR_CONDITIONAL) {
        hide_widened_char(hider->arena, &operands[1]);
        hide_widened_char(hider->arena, &operands[2]);
    } else if (expr->kind == IR_CALL || expr->kind == IR_LIST) {
        for (size_t i = 0; i < expr->operands.count; i++)
            hide_widened_char(hider->arena, &operands[i]);
    } else if (expr->kind == IR_ASSIGN && expr->op == IR_OP_NONE) {
        const IrVar *var = ir_root_var(operands[0]);
        if (var && var->storage == IR_STORAGE_AUTO)
            hide_first_byte(hider->arena, &operands[1], expr->type);
        if (is_private(operands[0]))
            hide_widened_char(hider->arena, &operands[1]);
    } else if (expr->kind == IR_BINARY && (expr->op == IR_OP_MUL || expr->op == IR_OP_DIV)) {
        hide_zero(hider->arena, &operands[0], operands[1]);
        if (expr->op == IR_OP_MUL)
            hide_zero(hider->arena, &operands[1], operands[0]);
    }
}

static void hide_in_stmt(IrStmt *stmt, void *context) {
    Hider *hider = context;
    if (stmt->kind == IR_DECL && stmt->value)
        hide_first_byte(hider->arena, &stmt->value, stmt->var->type);
    if (stmt->kind == IR_RETURN ||
        (stmt->kind == IR_DECL && map_get_address(&hider->mixed, stmt->var)))
        hide_widened_char(hider->arena, &stmt->value);
}

static void note_mixed(Hider *hider, const IrExpr *value) {
    if (value && value->kind == IR_VAR)
        map_put_address(hider->arena, &hider->mixed, value->var, value->var);
}

static void note_mixed_in_expr(IrExpr *expr, void *hider) {
    if (expr->kind == IR_CONDITIONAL || expr->kind == IR_CALL || expr->kind == IR_LIST ||
        expr->kind == IR_ADDRESS || (expr->kind == IR_ASSIGN && expr->op == IR_OP_NONE))
        FOR_EACH (IrExpr, operand, expr->operands)
            note_mixed(hider, operand);
}

static void note_mixed_in_stmt(IrStmt *stmt, void *hider) {
    if (stmt->kind == IR_RETURN || stmt->kind == IR_DECL)
        note_mixed(hider, stmt->value);
}

static void note_copied(Copies *copies, const IrExpr *value) {
    int64_t index = 1;
    if (!value || value->type->kind != IR_RECORD || ir_is_vector(value->type))
        return;
    if (value->kind == IR_DEREF ||
        (value->kind == IR_INDEX && ir_constant_integer(value->operands.items[1], &index) &&
         !index))
        map_put_address(copies->arena, &copies->copied, value->type->record, value->type->record);
}

static void note_copies_in_expr(IrExpr *expr, void *context) {
    Copies *copies = context;
    FOR_EACH (IrExpr, operand, expr->operands) {
        if (expr->kind != IR_MEMBER && expr->kind != IR_ADDRESS)
            note_copied(copies, operand);
        else if (expr->kind == IR_MEMBER && operand->kind == IR_DEREF)
            map_put_address(copies->arena, &copies->harmless, operand->operands.items[0], expr);
    }
}

static void note_copies_in_stmt(IrStmt *stmt, void *copies) { note_copied(copies, stmt->value); }

static void hide_cast_of_bytes(Copies *copies, IrExpr **place) {
    const IrExpr *cast = *place, *source = cast;
    if (!cast || cast->kind != IR_CAST || cast->type->kind != IR_POINTER ||
        cast->type->element->kind != IR_RECORD ||
        !map_get_address(&copies->copied, cast->type->element->record) ||
        map_get_address(&copies->harmless, cast))
        return;
    while (source->kind == IR_CAST)
        source = source->operands.items[0];
    const IrType *from = source->type->kind == IR_POINTER ? source->type->element : NULL;
    if (!from || (from->kind != IR_CHAR && from->kind != IR_UCHAR))
        return;
    map_put_address(copies->arena, &copies->harmless, cast, *place);
    hide(copies->arena, place);
}

static void hide_casts_in_expr(IrExpr *expr, void *copies) {
    for (size_t i = 0; i < expr->operands.count; i++)
        hide_cast_of_bytes(copies, &expr->operands.items[i]);
}

static void hide_casts_in_stmt(IrStmt *stmt, void *copies) {
    hide_cast_of_bytes(copies, &stmt->value);
}

void hide_fragile_values(Pass *pass) {
    IrFunctionList functions = ir_reachable_functions(pass->module);
    Copies copies = {.arena = pass->arena};
    FOR_EACH (IrFunction, function, functions)
        ir_walk_stmt(function->body,
                     &(IrVisitor){note_copies_in_expr, note_copies_in_stmt, &copies});
    FOR_EACH (IrFunction, function, functions) {
        Hider hider = {.arena = pass->arena};
        ir_walk_stmt(function->body, &(IrVisitor){note_mixed_in_expr, note_mixed_in_stmt, &hider});
        ir_walk_stmt(function->body, &(IrVisitor){hide_in_expr, hide_in_stmt, &hider});
        ir_walk_stmt(function->body, &(IrVisitor){hide_casts_in_expr, hide_casts_in_stmt, &copies});
    }
}
