// Expressions, with the parentheses that they need or that make them clear.
#include "emit/opencl.h"

#include <assert.h>
#include <string.h>

static const struct {
    const char *spelling;
    Precedence precedence;
} operators[] = {
    [IR_OP_NONE] = {"", PRECEDENCE_ASSIGNMENT},
    [IR_OP_ADD] = {"+", PRECEDENCE_SUM},
    [IR_OP_SUB] = {"-", PRECEDENCE_SUM},
    [IR_OP_MUL] = {"*", PRECEDENCE_PRODUCT},
    [IR_OP_DIV] = {"/", PRECEDENCE_PRODUCT},
    [IR_OP_REM] = {"%", PRECEDENCE_PRODUCT},
    [IR_OP_SHL] = {"<<", PRECEDENCE_SHIFT},
    [IR_OP_SHR] = {">>", PRECEDENCE_SHIFT},
    [IR_OP_AND] = {"&", PRECEDENCE_AND},
    [IR_OP_OR] = {"|", PRECEDENCE_OR},
    [IR_OP_XOR] = {"^", PRECEDENCE_XOR},
    [IR_OP_LT] = {"<", PRECEDENCE_RELATION},
    [IR_OP_GT] = {">", PRECEDENCE_RELATION},
    [IR_OP_LE] = {"<=", PRECEDENCE_RELATION},
    [IR_OP_GE] = {">=", PRECEDENCE_RELATION},
    [IR_OP_EQ] = {"==", PRECEDENCE_EQUALITY},
    [IR_OP_NE] = {"!=", PRECEDENCE_EQUALITY},
    [IR_OP_LOGICAL_AND] = {"&&", PRECEDENCE_LOGICAL_AND},
    [IR_OP_LOGICAL_OR] = {"||", PRECEDENCE_LOGICAL_OR},
    [IR_OP_COMMA] = {",", PRECEDENCE_COMMA},
    [IR_OP_PLUS] = {"+", PRECEDENCE_UNARY},
    [IR_OP_NEGATE] = {"-", PRECEDENCE_UNARY},
    [IR_OP_NOT] = {"!", PRECEDENCE_UNARY},
    [IR_OP_COMPLEMENT] = {"~", PRECEDENCE_UNARY},
    [IR_OP_PRE_INC] = {"++", PRECEDENCE_UNARY},
    [IR_OP_PRE_DEC] = {"--", PRECEDENCE_UNARY},
    [IR_OP_POST_INC] = {"++", PRECEDENCE_POSTFIX},
    [IR_OP_POST_DEC] = {"--", PRECEDENCE_POSTFIX},
};

#define CODE(precedence, ...) ((Code){arena_printf(printer->arena, __VA_ARGS__), precedence})

const char *print_operand(Printer *printer, Code code, Precedence at_least) {
    return code.precedence < at_least ? arena_printf(printer->arena, "(%s)", code.text) : code.text;
}

static const char *print_at(Printer *printer, const IrExpr *expr, Precedence at_least) {
    return print_operand(printer, print_expr(printer, expr), at_least);
}

static bool is_null(const IrExpr *expr) {
    if (expr->type->kind != IR_POINTER)
        return false;
    while (expr->kind == IR_CAST && expr->is_implicit)
        expr = expr->operands.items[0];
    return expr->kind == IR_INTEGER && !expr->integer;
}

const char *print_assigned(Printer *printer, const IrExpr *expr) {
    return is_null(expr) ? "0" : print_at(printer, as_assigned(expr), PRECEDENCE_ASSIGNMENT);
}

const char *print_condition(Printer *printer, const IrExpr *expr) {
    return print_at(printer, as_condition(expr), PRECEDENCE_CONDITIONAL);
}

static bool was_parenthesised(const IrExpr *expr) {
    while (!expr->has_parentheses && expr->kind == IR_CAST && expr->is_implicit)
        expr = expr->operands.items[0];
    return expr->has_parentheses;
}

// Mixtures that compilers warn about, and readers misread.
static bool is_unclear(Precedence inner, Precedence outer) {
    if (inner == outer || inner >= PRECEDENCE_UNARY)
        return inner == PRECEDENCE_EQUALITY || inner == PRECEDENCE_RELATION;
    return (outer >= PRECEDENCE_OR && outer <= PRECEDENCE_AND) || outer == PRECEDENCE_SHIFT ||
           (outer == PRECEDENCE_LOGICAL_OR && inner == PRECEDENCE_LOGICAL_AND);
}

// `shown` is `written` without its unprinted casts.
static const char *print_side(Printer *printer, const IrExpr *written, const IrExpr *shown,
                              Precedence outer, bool is_right) {
    Code code = print_expr(printer, shown);
    bool is_grouped = was_parenthesised(written) || is_unclear(code.precedence, outer);
    return print_operand(printer, code, is_grouped ? PRECEDENCE_UNARY : outer + is_right);
}

static Code print_binary(Printer *printer, const IrExpr *expr) {
    const IrExpr *first = expr->operands.items[0], *second = expr->operands.items[1];
    const IrExpr *left = first, *right = second;
    Precedence precedence = operators[expr->op].precedence;
    if (precedence == PRECEDENCE_COMMA) {
        const char *before = print_expr(printer, left).text;
        return CODE(precedence, "%s, %s", before, print_at(printer, right, PRECEDENCE_ASSIGNMENT));
    }
    if (precedence <= PRECEDENCE_LOGICAL_AND) {
        left = as_condition(left);
        right = as_condition(right);
    } else if (precedence == PRECEDENCE_SHIFT) {
        left = as_promoted(left);
        right = as_number(right);
    } else if (expr->type->kind == IR_POINTER) {
        left = as_number(left);
        right = as_number(right);
    } else if (precedence == PRECEDENCE_EQUALITY) {
        as_compared_bits(&left, &right);
    } else {
        as_balanced(&left, &right);
    }
    const char *left_text = print_side(printer, first, left, precedence, false);
    const char *right_text = precedence == PRECEDENCE_EQUALITY && is_null(right)
                                 ? "0"
                                 : print_side(printer, second, right, precedence, true);
    return CODE(precedence, "%s %s %s", left_text, operators[expr->op].spelling, right_text);
}

static Code print_assignment(Printer *printer, const IrExpr *expr) {
    const IrExpr *target = expr->operands.items[0], *value = expr->operands.items[1];
    const char *target_text = print_at(printer, target, PRECEDENCE_UNARY);
    if (expr->op == IR_OP_NONE)
        return CODE(PRECEDENCE_ASSIGNMENT, "%s = %s", target_text, print_assigned(printer, value));
    if (target->type->kind == IR_POINTER || operators[expr->op].precedence == PRECEDENCE_SHIFT)
        value = as_number(value);
    else
        as_balanced(&target, &value);
    return CODE(PRECEDENCE_ASSIGNMENT, "%s %s= %s", target_text, operators[expr->op].spelling,
                print_at(printer, value, PRECEDENCE_ASSIGNMENT));
}

static Code print_prefixed(Printer *printer, const char *prefix, const IrExpr *operand) {
    Code code = print_expr(printer, operand);
    bool would_merge = strchr("+-&", *prefix) && *code.text == *prefix;
    return CODE(PRECEDENCE_UNARY, "%s%s", prefix,
                print_operand(printer, code, would_merge ? PRECEDENCE_POSTFIX : PRECEDENCE_UNARY));
}

static Code print_unary(Printer *printer, const IrExpr *expr) {
    const IrExpr *operand = expr->operands.items[0];
    const char *spelling = operators[expr->op].spelling;
    if (operators[expr->op].precedence == PRECEDENCE_POSTFIX)
        return CODE(PRECEDENCE_POSTFIX, "%s%s", print_at(printer, operand, PRECEDENCE_POSTFIX),
                    spelling);
    if (expr->op == IR_OP_PLUS && operand->type->kind == IR_POINTER)
        return print_expr(printer, operand);
    return print_prefixed(printer, spelling,
                          expr->op == IR_OP_NOT ? as_condition(operand) : as_promoted(operand));
}

static Code print_conditional(Printer *printer, const IrExpr *expr) {
    IrExpr *const *operands = expr->operands.items;
    const IrExpr *condition = as_condition(operands[0]), *yes = operands[1], *no = operands[2];
    as_balanced(&yes, &no);
    // OpenCL C does not choose by a floating-point value.
    const char *test =
        ir_is_real(condition->type)
            ? arena_printf(printer->arena, "%s != 0", print_at(printer, condition, PRECEDENCE_SUM))
            : print_side(printer, operands[0], condition, PRECEDENCE_CONDITIONAL, true);
    const char *first = is_null(yes) && !is_null(no)
                            ? "0"
                            : print_side(printer, operands[1], yes, PRECEDENCE_CONDITIONAL, true);
    const char *second =
        is_null(no) ? "0" : print_side(printer, operands[2], no, PRECEDENCE_CONDITIONAL, false);
    return CODE(PRECEDENCE_CONDITIONAL, "%s ? %s : %s", test, first, second);
}

static Code print_cast_to(Printer *printer, const IrType *type, const IrExpr *operand) {
    const char *name = print_type(printer, type);
    return CODE(PRECEDENCE_UNARY, "(%s)%s", name, print_at(printer, operand, PRECEDENCE_UNARY));
}

static Code print_cast(Printer *printer, const IrExpr *expr) {
    const IrExpr *operand = expr->operands.items[0];
    if (is_idle_cast(expr))
        return print_expr(printer, operand);
    operand = as_number(operand);
    // `2.0f` and `2u` read better than casts. Other bases than ten keep their spelling.
    bool is_small_decimal = operand->kind == IR_INTEGER && operand->integer >= 0 &&
                            operand->integer < 1 << 24 && ir_is_integer(operand->type) &&
                            (!operand->text || !strpbrk(operand->text, "xX'"));
    IrExpr literal = {.kind = IR_REAL, .type = expr->type, .integer = operand->integer};
    literal.real = (double)operand->integer;
    if (is_small_decimal && ir_is_real(expr->type))
        return print_real(printer, &literal);
    if (is_small_decimal && ir_is_integer(expr->type) && expr->type->kind >= IR_INT)
        return print_integer(printer, &literal);
    return print_cast_to(printer, expr->type, operand);
}

Code print_exact(Printer *printer, const IrExpr *expr) {
    if (!has_exact_type(expr))
        return print_cast_to(printer, ir_scalar(expr->type->kind), expr);
    return print_expr(printer, expr->type->kind == IR_POINTER ? as_assigned(expr) : expr);
}

static Code print_member(Printer *printer, const IrExpr *expr) {
    const IrExpr *object = expr->operands.items[0];
    // Older compilers do not take `->` for a vector's component.
    bool uses_arrow = object->kind == IR_DEREF && !object->type->record->is_vector;
    const char *text =
        print_at(printer, uses_arrow ? object->operands.items[0] : object, PRECEDENCE_POSTFIX);
    return CODE(PRECEDENCE_POSTFIX, "%s%s%s", text, uses_arrow ? "->" : ".", expr->field->name);
}

static Code print_index(Printer *printer, const IrExpr *expr) {
    const char *array = print_at(printer, expr->operands.items[0], PRECEDENCE_POSTFIX);
    return CODE(PRECEDENCE_POSTFIX, "%s[%s]", array,
                print_at(printer, as_number(expr->operands.items[1]), PRECEDENCE_ASSIGNMENT));
}

static Code print_call(Printer *printer, const IrExpr *expr) {
    Text arguments = {.arena = printer->arena};
    FOR_EACH (IrExpr, argument, expr->operands)
        text_printf(&arguments, "%s%s", argument_index ? ", " : "",
                    print_assigned(printer, argument));
    return CODE(PRECEDENCE_POSTFIX, "%s(%s)", expr->function->name, text_string(&arguments));
}

static Code print_vector(Printer *printer, const IrExpr *list) {
    const IrRecord *record = list->type->record;
    Text components = {.arena = printer->arena};
    size_t count = list->operands.count ? record->fields.count : 1;
    for (size_t i = 0; i < count; i++)
        text_printf(&components, "%s%s", i ? ", " : "",
                    i < list->operands.count ? print_assigned(printer, list->operands.items[i])
                                             : "0");
    return CODE(PRECEDENCE_UNARY, "(%s)(%s)", record->name, text_string(&components));
}

// `{0}` would not do where the first scalar is in a vector.
static const char *print_zeros(Printer *printer, const IrType *type) {
    if (type->record && needs_byte_member(type->record))
        return "{.c2cl_bytes = {0}}";
    const IrType *first = type->element;
    if (type->record && type->record->fields.count && !has_explicit_padding(type->record))
        first = type->record->fields.items[0]->type;
    if (!first || (first->kind != IR_ARRAY && first->kind != IR_RECORD))
        return "{0}";
    return arena_printf(printer->arena, "{%s}",
                        print_initialiser(printer, ir_zero(printer->arena, first)));
}

static const char *print_braces(Printer *printer, const IrExpr *list) {
    const IrRecord *record = list->type->record;
    if (!list->operands.count)
        return print_zeros(printer, list->type);
    bool names_fields =
        record && (record->is_union ? list->field != NULL : has_explicit_padding(record));
    Text out = {.arena = printer->arena};
    FOR_EACH (IrExpr, element, list->operands) {
        text_add(&out, element_index ? ", " : "{");
        if (names_fields)
            text_printf(
                &out, ".%s = ",
                (record->is_union ? list->field : record->fields.items[element_index])->name);
        text_add(&out, print_initialiser(printer, element));
    }
    text_add(&out, "}");
    return text_string(&out);
}

const char *print_initialiser(Printer *printer, const IrExpr *expr) {
    while (is_idle_cast(expr) && expr->type->kind != IR_POINTER)
        expr = expr->operands.items[0];
    return expr->kind == IR_LIST && !ir_is_vector(expr->type) ? print_braces(printer, expr)
                                                              : print_assigned(printer, expr);
}

static Code print_list(Printer *printer, const IrExpr *list) {
    if (ir_is_vector(list->type))
        return print_vector(printer, list);
    const char *type = print_type(printer, list->type);
    return CODE(PRECEDENCE_POSTFIX, "(%s)%s", type, print_braces(printer, list));
}

static Code print_sizeof(Printer *printer, const IrExpr *expr) {
    if (!ir_can_spell_sizeof(expr))
        return CODE(PRECEDENCE_POSTFIX, "%ldUL", expr->integer);
    return CODE(PRECEDENCE_UNARY, "sizeof(%s)", print_type(printer, expr->operand_type));
}

Code print_expr(Printer *printer, const IrExpr *expr) {
    switch (expr->kind) {
    case IR_INTEGER:
        return print_integer(printer, expr);
    case IR_REAL:
        return print_real(printer, expr);
    case IR_STRING:
        return (Code){print_string(printer, expr->text, ir_string_length(expr)),
                      PRECEDENCE_POSTFIX};
    case IR_VAR:
        declare_variable(printer, expr->var);
        return (Code){expr->var->name, PRECEDENCE_POSTFIX};
    case IR_UNARY:
        return print_unary(printer, expr);
    case IR_BINARY:
        return print_binary(printer, expr);
    case IR_ASSIGN:
        return print_assignment(printer, expr);
    case IR_CONDITIONAL:
        return print_conditional(printer, expr);
    case IR_CAST:
        return print_cast(printer, expr);
    case IR_ADDRESS:
        return print_prefixed(printer, "&", expr->operands.items[0]);
    case IR_DEREF:
        return print_prefixed(printer, "*", expr->operands.items[0]);
    case IR_INDEX:
        return print_index(printer, expr);
    case IR_MEMBER:
        return print_member(printer, expr);
    case IR_CALL:
        return print_call(printer, expr);
    case IR_BUILTIN:
        return print_builtin(printer, expr);
    case IR_LIST:
        return print_list(printer, expr);
    case IR_SIZEOF:
        return print_sizeof(printer, expr);
    case IR_STATEMENTS:
        break;
    }
    assert(!"hoist_statements leaves no IR_STATEMENTS");
    return (Code){"", PRECEDENCE_POSTFIX};
}
