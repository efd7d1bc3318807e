// Evaluates initialisers. Hosts and devices are little-endian, so a value's low bytes come first.
#include "ir/image.h"

#include "ir/build.h"
#include "ir/inventory.h"
#include "ir/walk.h"

#include <math.h>
#include <string.h>

// A real, an integer, or an address, which is `integer` bytes into `base`.
typedef struct {
    double real;
    int64_t integer;
    const IrVar *base;
} Value;

static bool evaluate(const IrExpr *expr, Value *value);

static bool step_pointer(const IrExpr *pointer, const IrExpr *count, int sign, Value *value) {
    int64_t steps;
    if (!evaluate(pointer, value) || !ir_constant_integer(count, &steps))
        return false;
    value->integer += sign * steps * ir_size_of(pointer->type->element);
    return true;
}

static bool evaluate_address(const IrExpr *place, Value *value) {
    IrExpr *const *operands = place->operands.items;
    switch (place->kind) {
    case IR_VAR:
        *value = (Value){.base = place->var};
        return place->var->key != NULL;
    case IR_MEMBER:
        if (!evaluate_address(operands[0], value))
            return false;
        value->integer += place->field->bit_offset / 8;
        return true;
    case IR_INDEX:
        return step_pointer(operands[0], operands[1], 1, value);
    default:
        return place->kind == IR_DEREF && evaluate(operands[0], value);
    }
}

static bool evaluate_cast(const IrExpr *cast, Value *value) {
    const IrExpr *operand = cast->operands.items[0];
    const IrType *from = operand->type, *to = cast->type;
    if (from->kind == IR_ARRAY)
        return evaluate_address(operand, value);
    if (!evaluate(operand, value))
        return false;
    if (value->base)
        return ir_size_of(to) == 8 && !ir_is_real(to);
    if (to->kind == IR_FLOAT && !ir_is_real(from)) // by way of double it would be rounded twice
        value->real = ir_is_signed(from) ? (float)value->integer : (float)(uint64_t)value->integer;
    else if (ir_is_real(to) && !ir_is_real(from))
        value->real =
            ir_is_signed(from) ? (double)value->integer : (double)(uint64_t)value->integer;
    if (ir_is_real(from) && !ir_is_real(to)) {
        if (!(fabs(value->real) < 0x1p63))
            return false;
        value->integer = to->kind == IR_BOOL ? value->real != 0 : (int64_t)value->real;
    }
    IrExpr literal = {.kind = IR_INTEGER, .type = ir_scalar(IR_LONG), .integer = value->integer};
    IrExpr *operands[] = {&literal};
    IrExpr narrowed = {.kind = IR_CAST, .type = to, .operands = {operands, 1, 1}};
    return !ir_is_integer(to) || ir_constant_integer(&narrowed, &value->integer);
}

static bool evaluate_binary(const IrExpr *expr, Value *value) {
    const IrExpr *left = expr->operands.items[0], *right = expr->operands.items[1];
    if (left->type->kind == IR_POINTER && (expr->op == IR_OP_ADD || expr->op == IR_OP_SUB))
        return step_pointer(left, right, expr->op == IR_OP_ADD ? 1 : -1, value);
    Value a = {0}, b = {0};
    if (!ir_is_real(expr->type) || !evaluate(left, &a) || !evaluate(right, &b))
        return false;
    value->real = expr->op == IR_OP_ADD   ? a.real + b.real
                  : expr->op == IR_OP_SUB ? a.real - b.real
                  : expr->op == IR_OP_MUL ? a.real * b.real
                                          : a.real / b.real;
    return expr->op >= IR_OP_ADD && expr->op <= IR_OP_DIV;
}

static bool evaluate_unrounded(const IrExpr *expr, Value *value) {
    IrExpr *const *operands = expr->operands.items;
    int64_t choice;
    switch (expr->kind) {
    case IR_INTEGER:
    case IR_REAL:
        *value = (Value){expr->real, expr->integer, NULL};
        return true;
    case IR_VAR:
        return expr->var->storage == IR_STORAGE_MACRO && evaluate(expr->var->init, value);
    case IR_ADDRESS:
        return evaluate_address(operands[0], value);
    case IR_CAST:
        return evaluate_cast(expr, value);
    case IR_UNARY:
        if (!ir_is_real(expr->type) || !evaluate(operands[0], value))
            return false;
        value->real = expr->op == IR_OP_NEGATE ? -value->real : value->real;
        return true;
    case IR_BINARY:
        return evaluate_binary(expr, value);
    case IR_CONDITIONAL:
        return ir_constant_integer(operands[0], &choice) &&
               evaluate(operands[choice ? 1 : 2], value);
    default:
        return false;
    }
}

static bool evaluate(const IrExpr *expr, Value *value) {
    *value = (Value){0};
    if (!ir_constant_integer(expr, &value->integer) && !evaluate_unrounded(expr, value))
        return false;
    if (expr->type->kind == IR_FLOAT)
        value->real = (float)value->real;
    return true;
}

static bool store(Arena *arena, IrImage *image, int64_t offset, const IrType *type,
                  const IrExpr *expr);

static bool store_list(Arena *arena, IrImage *image, int64_t offset, const IrExpr *list) {
    const IrRecord *record = list->type->record;
    FOR_EACH (IrExpr, element, list->operands) {
        const IrField *field = !record       ? NULL
                               : list->field ? list->field
                                             : record->fields.items[element_index];
        const IrType *type = field ? field->type : list->type->element;
        int64_t position =
            field ? field->bit_offset / 8 : (int64_t)element_index * ir_size_of(type);
        if (!store(arena, image, offset + position, type, element))
            return false;
    }
    return true;
}

static bool store(Arena *arena, IrImage *image, int64_t offset, const IrType *type,
                  const IrExpr *expr) {
    size_t size = (size_t)ir_size_of(type);
    if ((size_t)offset + size > image->size)
        return false;
    char *bytes = image->bytes + offset;
    if (expr->kind == IR_LIST)
        return store_list(arena, image, offset, expr);
    if (expr->kind == IR_STRING) {
        memcpy(bytes, expr->text, size < ir_string_length(expr) ? size : ir_string_length(expr));
        return true;
    }
    if (expr->kind == IR_VAR && expr->var->storage == IR_STORAGE_TABLE)
        return !expr->var->init || store(arena, image, offset, type, expr->var->init);
    Value value;
    if (size > sizeof value.integer || !evaluate(expr, &value))
        return false;
    float narrow = (float)value.real;
    if (value.base)
        PUSH(arena, image->relocations, ((IrRelocation){offset, value.base, value.integer}));
    else if (type->kind == IR_FLOAT)
        memcpy(bytes, &narrow, sizeof narrow);
    else if (type->kind == IR_DOUBLE)
        memcpy(bytes, &value.real, sizeof value.real);
    else
        memcpy(bytes, &value.integer, size);
    return true;
}

bool ir_image_of(Arena *arena, const IrVar *var, IrImage *image) {
    size_t size = (size_t)ir_size_of(var->type);
    *image = (IrImage){.bytes = arena_alloc(arena, size), .size = size};
    return !var->init || store(arena, image, 0, var->type, var->init);
}
