// The typing rules of single nodes. The tree has no hidden conversions: wherever C would make one,
// there is an IR_CAST, so the operands of a node must have exactly the types that it works on.
// Qualifiers and aliases do not count.
#include "ir/validator.h"

#include "ir/build.h"
#include "ir/walk.h"

static bool is_arithmetic(const IrType *type) { return ir_is_integer(type) || ir_is_real(type); }

static bool is_scalar(const IrType *type) {
    return is_arithmetic(type) || type->kind == IR_POINTER;
}

bool ir_is_condition(const IrExpr *expr) { return is_scalar(expr->type); }

bool ir_fits(const IrType *type, const IrExpr *value) {
    if (type->kind == IR_ARRAY && value->kind == IR_STRING) // it may be shorter, or lose its NUL
        return ir_size_of(type->element) == 1 && value->type->length <= type->length + 1;
    return ir_same_type(type, value->type);
}

const char *ir_type_fault(const IrType *type, IrGuarantees guarantees) {
    if (!type)
        return "a type is missing";
    if ((type->kind == IR_RECORD) != (type->record != NULL) ||
        (type->kind == IR_POINTER || type->kind == IR_ARRAY) != (type->element != NULL))
        return "a type's parts do not fit its kind";
    if (type->kind == IR_ARRAY && (type->is_const || type->is_volatile))
        return "an array has qualifiers of its own";
    bool is_real_space = type->space >= IR_SPACE_GLOBAL && type->space <= IR_SPACE_CONSTANT;
    if (type->kind == IR_POINTER && guarantees & IR_HAS_SPACES && !is_real_space)
        return "a pointer has no address space";
    return type->element ? ir_type_fault(type->element, guarantees) : NULL;
}

const char *ir_record_fault(const IrRecord *record, IrGuarantees guarantees) {
    int64_t end = 0;
    FOR_EACH (IrField, field, record->fields) {
        const char *fault = ir_type_fault(field->type, guarantees);
        if (fault)
            return fault;
        int64_t bits = 8 * ir_size_of(field->type);
        if (guarantees & IR_NO_BIT_FIELDS && field->bit_width && field->bit_width != bits)
            return "a bit-field is left";
        if (ir_innermost(field->type)->is_const)
            return "a field is const";
        if (record->is_union && field->bit_offset)
            return "a member of a union does not start where the union does";
        if (!record->is_union && field->bit_offset < end)
            return "the fields of a struct overlap, or are out of order";
        end = field->bit_offset + (field->bit_width ? field->bit_width : bits);
        if (end > 8 * record->size)
            return "a field ends after its record";
    }
    return NULL;
}

static bool has_right_operand_count(const IrExpr *expr) {
    size_t count = expr->operands.count;
    switch (expr->kind) {
    case IR_UNARY:
    case IR_CAST:
    case IR_ADDRESS:
    case IR_DEREF:
    case IR_MEMBER:
        return count == 1;
    case IR_BINARY:
    case IR_ASSIGN:
    case IR_INDEX:
        return count == 2;
    case IR_CONDITIONAL:
        return count == 3;
    case IR_CALL:
        return expr->function && count == expr->function->parameters.count;
    case IR_STATEMENTS:
        return count <= 2;
    case IR_BUILTIN:
    case IR_LIST:
        return true;
    default:
        return !count;
    }
}

static bool has_right_operator(const IrExpr *expr) {
    if (expr->kind == IR_UNARY)
        return expr->op >= IR_OP_PLUS;
    if (expr->kind == IR_BINARY)
        return expr->op >= IR_OP_ADD && expr->op <= IR_OP_COMMA;
    return expr->op <= (expr->kind == IR_ASSIGN ? IR_OP_XOR : IR_OP_NONE);
}

static bool is_sound_unary(const IrExpr *expr, const IrExpr *operand) {
    if (expr->op == IR_OP_NOT)
        return ir_is_condition(operand) && expr->type->kind == IR_BOOL;
    return is_scalar(expr->type) && ir_same_type(expr->type, operand->type) &&
           (!ir_is_update(expr) || ir_is_place(operand));
}

static bool is_sound_binary(const IrExpr *expr, const IrType *left, const IrType *right) {
    const IrType *type = expr->type;
    IrOp op = expr->op;
    if (op == IR_OP_COMMA)
        return ir_same_type(type, right);
    if (!is_scalar(left) || !is_scalar(right))
        return false;
    if (op >= IR_OP_LT)
        return type->kind == IR_BOOL && (op >= IR_OP_LOGICAL_AND || ir_same_type(left, right));
    if (left->kind == IR_POINTER && right->kind == IR_POINTER)
        return op == IR_OP_SUB && type->kind == IR_LONG && ir_same_type(left, right);
    if (right->kind == IR_POINTER)
        return op == IR_OP_ADD && ir_is_integer(left) && ir_same_type(type, right);
    if (left->kind == IR_POINTER)
        return op <= IR_OP_SUB && ir_is_integer(right) && ir_same_type(type, left);
    if (op >= IR_OP_REM && !(ir_is_integer(left) && ir_is_integer(right)))
        return false;
    return ir_same_type(type, left) &&
           (op == IR_OP_SHL || op == IR_OP_SHR || ir_same_type(left, right));
}

static bool is_sound_assignment(const IrExpr *expr, const IrExpr *target, const IrExpr *value) {
    if (!ir_is_place(target) || target->type->kind == IR_ARRAY ||
        !ir_same_type(expr->type, target->type))
        return false;
    return expr->op ? is_scalar(target->type) && is_arithmetic(value->type)
                    : ir_fits(target->type, value);
}

static bool is_sound_cast(const IrType *to, const IrType *from) {
    if (to->kind == IR_VOID || ir_same_type(to, from))
        return true;
    if (to->kind == IR_POINTER) // OpenCL C 1.2 has no cast from one space to another
        return from->kind == IR_POINTER ? from->space == to->space || !to->space
                                        : from->kind == IR_ARRAY || ir_is_integer(from);
    return is_arithmetic(from) ? is_arithmetic(to) : from->kind == IR_POINTER && ir_is_integer(to);
}

static bool has_field(const IrType *type, const IrField *wanted) {
    if (type->record)
        FOR_EACH (IrField, field, type->record->fields)
            if (field == wanted)
                return true;
    return false;
}

static bool is_sound_list(const IrExpr *list) {
    const IrType *type = list->type;
    const IrRecord *record = type->record;
    if ((!record && type->kind != IR_ARRAY) || (list->field && !has_field(type, list->field)))
        return false;
    size_t room = record ? record->fields.count : (size_t)type->length;
    if (list->operands.count > room || (record && record->is_union && list->operands.count > 1))
        return false;
    FOR_EACH (IrExpr, element, list->operands)
        if (!ir_fits(!record       ? type->element
                     : list->field ? list->field->type
                                   : record->fields.items[element_index]->type,
                     element))
            return false;
    return true;
}

static bool is_sound_call(const IrExpr *call) {
    FOR_EACH (IrVar, parameter, call->function->parameters)
        if (!ir_fits(parameter->type, call->operands.items[parameter_index]))
            return false;
    return ir_same_type(call->type, call->function->result) && !call->function->is_kernel;
}

static bool points_to(const IrType *pointer, const IrType *target) {
    return pointer->kind == IR_POINTER && ir_same_type(pointer->element, target);
}

static const char *unless(bool holds, const char *fault) { return holds ? NULL : fault; }

const char *ir_expr_fault(const IrExpr *expr, IrGuarantees guarantees) {
    const IrType *type = expr->type;
    IrExpr *const *operands = expr->operands.items;
    if (!has_right_operand_count(expr))
        return "an expression has the wrong number of operands";
    if (!has_right_operator(expr))
        return "an expression has an operator that does not fit its kind";
    switch (expr->kind) {
    case IR_INTEGER:
        return unless(ir_is_integer(type) || type->kind == IR_POINTER,
                      "an integer's type is wrong");
    case IR_REAL:
        return unless(ir_is_real(type), "a real's type is wrong");
    case IR_STRING:
        return unless(expr->text && type->kind == IR_ARRAY, "a string is no array");
    case IR_VAR:
        return unless(expr->var && ir_same_type(type, expr->var->type),
                      "a variable is used with another type than its own");
    case IR_UNARY:
        return unless(is_sound_unary(expr, operands[0]), "a unary operator's types do not fit");
    case IR_BINARY:
        return unless(is_sound_binary(expr, operands[0]->type, operands[1]->type),
                      "a binary operator's types do not fit");
    case IR_ASSIGN:
        return unless(is_sound_assignment(expr, operands[0], operands[1]),
                      "an assignment has no place as its target, or its types do not fit");
    case IR_CONDITIONAL:
        return unless(ir_is_condition(operands[0]) && ir_fits(type, operands[1]) &&
                          ir_fits(type, operands[2]),
                      "a conditional's types do not fit");
    case IR_CAST:
        return unless(is_sound_cast(type, operands[0]->type), "C has no such cast");
    case IR_ADDRESS:
        return unless(ir_is_place(operands[0]) && points_to(type, operands[0]->type),
                      "an address is not that of a place of its target type");
    case IR_DEREF:
    case IR_INDEX:
        return unless(points_to(operands[0]->type, type) &&
                          (expr->kind == IR_DEREF || ir_is_integer(operands[1]->type)),
                      "an access does not go through a pointer to its type");
    case IR_MEMBER:
        return unless(has_field(operands[0]->type, expr->field) &&
                          ir_same_type(type, expr->field->type),
                      "a member is no field of its object, or has another type");
    case IR_CALL:
        return unless(is_sound_call(expr), "a call does not fit its function");
    case IR_BUILTIN:
        return unless(expr->text, "a built-in has no text");
    case IR_LIST:
        return unless(is_sound_list(expr), "a list does not fit its type");
    case IR_SIZEOF:
        return unless(type->kind == IR_ULONG, "a size is no ulong");
    case IR_STATEMENTS:
        if (guarantees & IR_NO_STATEMENTS)
            return "statements are left in an expression";
        return unless(expr->operands.count ? ir_fits(type, operands[0]) : type->kind == IR_VOID,
                      "statements give another type than their expression has");
    }
    return "an expression is of no known kind";
}
