// The built-in operators. Clang has converted their operands already.
#include "frontend/import/constants.h"
#include "frontend/import/cxx/lifetimes.h"
#include "frontend/import/cxx/member_pointers.h"
#include "frontend/import/expr.h"
#include "frontend/import/names.h"
#include "frontend/import/numbers/numbers.h"
#include "frontend/import/objects.h"
#include "frontend/import/types.h"
#include "frontend/import/variables.h"

static const IrOp binary_ops[] = {
    [CXBinaryOperator_Mul] = IR_OP_MUL,
    [CXBinaryOperator_Div] = IR_OP_DIV,
    [CXBinaryOperator_Rem] = IR_OP_REM,
    [CXBinaryOperator_Add] = IR_OP_ADD,
    [CXBinaryOperator_Sub] = IR_OP_SUB,
    [CXBinaryOperator_Shl] = IR_OP_SHL,
    [CXBinaryOperator_Shr] = IR_OP_SHR,
    [CXBinaryOperator_LT] = IR_OP_LT,
    [CXBinaryOperator_GT] = IR_OP_GT,
    [CXBinaryOperator_LE] = IR_OP_LE,
    [CXBinaryOperator_GE] = IR_OP_GE,
    [CXBinaryOperator_EQ] = IR_OP_EQ,
    [CXBinaryOperator_NE] = IR_OP_NE,
    [CXBinaryOperator_And] = IR_OP_AND,
    [CXBinaryOperator_Xor] = IR_OP_XOR,
    [CXBinaryOperator_Or] = IR_OP_OR,
    [CXBinaryOperator_LAnd] = IR_OP_LOGICAL_AND,
    [CXBinaryOperator_LOr] = IR_OP_LOGICAL_OR,
    [CXBinaryOperator_MulAssign] = IR_OP_MUL,
    [CXBinaryOperator_DivAssign] = IR_OP_DIV,
    [CXBinaryOperator_RemAssign] = IR_OP_REM,
    [CXBinaryOperator_AddAssign] = IR_OP_ADD,
    [CXBinaryOperator_SubAssign] = IR_OP_SUB,
    [CXBinaryOperator_ShlAssign] = IR_OP_SHL,
    [CXBinaryOperator_ShrAssign] = IR_OP_SHR,
    [CXBinaryOperator_AndAssign] = IR_OP_AND,
    [CXBinaryOperator_XorAssign] = IR_OP_XOR,
    [CXBinaryOperator_OrAssign] = IR_OP_OR,
    [CXBinaryOperator_Comma] = IR_OP_COMMA,
};

static const IrOp unary_ops[] = {
    [CXUnaryOperator_PostInc] = IR_OP_POST_INC, [CXUnaryOperator_PostDec] = IR_OP_POST_DEC,
    [CXUnaryOperator_PreInc] = IR_OP_PRE_INC,   [CXUnaryOperator_PreDec] = IR_OP_PRE_DEC,
    [CXUnaryOperator_Plus] = IR_OP_PLUS,        [CXUnaryOperator_Minus] = IR_OP_NEGATE,
    [CXUnaryOperator_Not] = IR_OP_COMPLEMENT,   [CXUnaryOperator_LNot] = IR_OP_NOT,
    [CXUnaryOperator_Coawait] = IR_OP_NONE,
};

static bool is_bit_field(const IrExpr *glvalue) {
    IrExpr *const *operands = glvalue->operands.items;
    if (glvalue->kind == IR_MEMBER)
        return glvalue->field->bit_width;
    if (glvalue->kind == IR_CONDITIONAL)
        return is_bit_field(operands[1]) || is_bit_field(operands[2]);
    if (glvalue->op == IR_OP_COMMA)
        return is_bit_field(operands[1]);
    return (ir_is_update(glvalue) || glvalue->kind == IR_STATEMENTS) && is_bit_field(operands[0]);
}

// A bit-field has no address, so `(c ? s.a : s.b) = 1` becomes `c ? s.a = 1 : s.b = 1`.
static IrExpr *update_within(Importer *im, const IrExpr *update, IrExpr *target) {
    IrExpr **operands = target->operands.items;
    if (!is_bit_field(target) || target->kind == IR_MEMBER) {
        IrExpr *own = copy_expr(im, update);
        own->operands.items[0] =
            target->kind == IR_MEMBER
                ? ir_member(im->arena, place_of(im, operands[0]), target->field)
                : place_of(im, target);
        return own;
    }
    if (ir_is_update(target)) {
        IrStmt *body = ir_block(im->arena, NULL);
        operands[0] = pinned_place(im, body, operands[0]);
        append_expr(im, body, target);
        return new_sequence(im, body, update_within(im, update, copy_expr(im, operands[0])));
    }
    for (size_t i = target->kind != IR_STATEMENTS; i < target->operands.count; i++)
        operands[i] = update_within(im, update, operands[i]);
    return target;
}

// Makes the target of an assignment or an increment a place.
static IrExpr *finish_update(Importer *im, IrExpr *update) {
    IrExpr **operands = update->operands.items, *target = operands[0];
    if (ir_is_place(target) || !is_bit_field(target)) {
        operands[0] = place_of(im, target);
        return update;
    }
    IrStmt *body = ir_block(im->arena, NULL);
    if (update->kind == IR_ASSIGN)
        operands[1] = append_temporary(im, body, "value", operands[1]);
    operands[0] = no_value(im);
    return new_sequence(im, body, update_within(im, update, target));
}

// nvcc promotes the old value of a bit-field as it does the field, and Clang keeps its declared
// type.
static void check_promotion(Importer *im, const IrExpr *operand) {
    if (operand->op != IR_OP_POST_INC && operand->op != IR_OP_POST_DEC)
        return;
    const IrExpr *place = operand->operands.items[0];
    int width = place->kind == IR_MEMBER ? place->field->bit_width : 0;
    if (width &&
        (ir_size_of(place->type) > 4 ? width <= 32 : place->type->kind == IR_UINT && width < 32))
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "compilers give the old value of this bit-field different types; cast it to 'int'");
}

static void check_promotions(Importer *im, IrOp op, const IrExpr *left, const IrExpr *right) {
    int64_t bound = 0;
    bool is_plain_test =
        op >= IR_OP_LT && ir_constant_integer(right, &bound) && bound >= 0 && bound <= INT32_MAX;
    if (!op || op > IR_OP_NE || is_plain_test)
        return;
    check_promotion(im, left);
    if (op != IR_OP_SHL && op != IR_OP_SHR)
        check_promotion(im, right);
}

// `target op= right`, computed in `computation`, where C lacks one of the types.
static IrExpr *emulated_update(Importer *im, IrOp op, Number target, Number right,
                               CXType computation, bool gives_old) {
    IrStmt *body = ir_block(im->arena, NULL);
    right.value = append_temporary(im, body, "operand", right.value);
    IrExpr *place = pinned_place(im, body, target.value);
    IrExpr *old = append_temporary(im, body, "old", copy_expr(im, place));
    Number left = {convert_scalar(im, copy_expr(im, old), target.type, computation), computation};
    IrExpr *assignment = ir_assign(
        im->arena, place,
        convert_scalar(im, emulated_binary(im, op, left, right), computation, target.type));
    append_expr(im, body, gives_old ? assignment : NULL);
    return new_sequence(im, body, gives_old ? old : assignment);
}

IrExpr *checked_place(Importer *im, const Node *node, IrExpr *place) {
    if ((import_type(im, node->type)->kind == IR_ARRAY) != (place->type->kind == IR_ARRAY))
        refuse(im, DIAG_UNSUPPORTED_TYPE, "a '%s' in memory cannot be used in device code",
               type_name(im, node->type));
    return place;
}

IrExpr *import_unary(Importer *im, const Node *node) {
    Arena *arena = im->arena;
    enum CXUnaryOperatorKind kind = clang_getCursorUnaryOperatorKind(node->cursor);
    if (kind == CXUnaryOperator_AddrOf && node->type.kind == CXType_MemberPointer)
        return import_constant(im, node);
    Number operand = {import_expr(im, node->operand), query_type(node->operand)};
    if (kind == CXUnaryOperator_Extension || is_function_type(operand.type) ||
        is_function_type(node->type))
        return operand.value;
    if (kind == CXUnaryOperator_AddrOf)
        return ir_cast(arena, value_type(im, node->type), address_of(im, operand.value));
    if (kind == CXUnaryOperator_Deref)
        return checked_place(im, node, ir_deref(arena, operand.value));
    if ((kind == CXUnaryOperator_Real || kind == CXUnaryOperator_Imag) &&
        operand.type.kind == CXType_Complex)
        return pair_part(im, operand.value, kind == CXUnaryOperator_Imag);
    IrOp op = unary_ops[kind];
    if (!op)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "this operator cannot be translated");
    if (op != IR_OP_NOT && op < IR_OP_PRE_INC)
        check_promotion(im, operand.value);
    if (op == IR_OP_PLUS && (operand.type.kind == CXType_Pointer || is_emulated(operand.type)))
        return operand.value;
    if (!is_emulated(operand.type))
        return op >= IR_OP_PRE_INC ? finish_update(im, ir_unary(arena, op, operand.value))
                                   : ir_unary(arena, op, operand.value);
    if (op < IR_OP_PRE_INC)
        return emulated_unary(im, op, operand);
    IrExpr *one = ir_zero(arena, value_type(im, operand.type));
    PUSH(arena, one->operands,
         ir_convert(arena, pair_part(im, one, 0)->type, ir_integer(arena, ir_scalar(IR_INT), 1)));
    PUSH(arena, one->operands, ir_zero(arena, one->operands.items[0]->type));
    return emulated_update(im, op == IR_OP_PRE_INC || op == IR_OP_POST_INC ? IR_OP_ADD : IR_OP_SUB,
                           operand, (Number){one, operand.type}, operand.type,
                           op >= IR_OP_POST_INC);
}

// Library code guards what only the host or the compiler can run with a constant condition.
static bool is_library_guard(const Node *node, const IrExpr *condition, int64_t *value) {
    return ir_constant_integer(condition, value) && is_library_code(node->cursor);
}

IrExpr *import_binary(Importer *im, const Node *node) {
    enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(node->cursor);
    const CXCursor *sides = node->operands.items;
    if (kind == CXBinaryOperator_PtrMemD || kind == CXBinaryOperator_PtrMemI)
        return import_member_access(im, node);
    IrOp op = binary_ops[kind];
    Number left = {import_expr(im, sides[0]), query_type(sides[0])};
    int64_t known = 0;
    if ((op == IR_OP_LOGICAL_AND || op == IR_OP_LOGICAL_OR) &&
        is_library_guard(node, left.value, &known) && !known == (op == IR_OP_LOGICAL_AND))
        return left.value;
    Number right = {import_expr(im, sides[1]), query_type(sides[1])};
    bool is_emulated_op = op && (is_emulated(left.type) || is_emulated(right.type));
    if (op == IR_OP_COMMA)
        return preceded_by(im, left.value, right.value);
    if (kind < CXBinaryOperator_Assign || op == IR_OP_DIV || op == IR_OP_REM)
        check_promotions(im, op, left.value, right.value);
    if (kind >= CXBinaryOperator_Assign) {
        if (is_emulated_op)
            return emulated_update(im, op, left, right, node->other_type, false);
        IrExpr *assignment = ir_assign(im->arena, left.value, right.value);
        assignment->op = op;
        return finish_update(im, assignment);
    }
    if (is_emulated_op)
        return emulated_binary(im, op, left, right);
    if (is_method_pointer(left.type))
        return compare_method_pointers(im, op, left.value, right.value);
    IrExpr *result = ir_binary(im->arena, op, left.value, right.value);
    if (op < IR_OP_LT)
        result->type =
            node->type.kind != CXType_Pointer
                ? value_type(im, node->type)
                : ir_unqualified(im->arena,
                                 (left.type.kind == CXType_Pointer ? left : right).value->type);
    return result;
}

IrExpr *import_three_way(Importer *im, const Node *node) {
    static const IrOp tests[] = {IR_OP_LT, IR_OP_EQ, IR_OP_GT};
    const CXCursor *operands = node->operands.items, *outcomes = operands + 2;
    IrStmt *body = ir_block(im->arena, NULL);
    CXType type = query_type(operands[0]);
    const IrExpr *left = append_temporary(im, body, "left", import_expr(im, operands[0]));
    const IrExpr *right = append_temporary(im, body, "right", import_expr(im, operands[1]));
    IrExpr *result = NULL;
    for (size_t i = node->operands.count - 2; i--;) {
        IrExpr *outcome =
            import_evaluated(im, query_first_value(im->arena, outcomes[i]), node->type);
        Number a = {copy_expr(im, left), type}, b = {copy_expr(im, right), type};
        result = !result ? outcome
                         : ir_conditional(im->arena,
                                          is_emulated(type)
                                              ? emulated_binary(im, tests[i], a, b)
                                              : ir_binary(im->arena, tests[i], a.value, b.value),
                                          outcome, result);
    }
    return new_sequence(im, body, result);
}

typedef IrExpr *ArmImporter(Importer *im, CXCursor arm);

// An arm that throws has no value, and gets one that is never used.
static IrExpr *import_arm(Importer *im, const Node *node, size_t index, ArmImporter *import) {
    enter_branch(im, 1);
    IrExpr *arm = import(im, node->operands.items[index]);
    enter_branch(im, -1);
    if (arm->type->kind != IR_VOID || node->type.kind == CXType_Void)
        return arm;
    return preceded_by(im, arm,
                       as_construction(im, ir_zero(im->arena, value_type(im, node->type))));
}

static IrExpr *conditional_with(Importer *im, const Node *node, ArmImporter *import) {
    Arena *arena = im->arena;
    IrExpr *condition = import_expr(im, node->operands.items[0]);
    int64_t known = 0;
    if (is_library_guard(node, condition, &known))
        return import_arm(im, node, known ? 1 : 2, import);
    IrExpr *yes = import_arm(im, node, 1, import), *no = import_arm(im, node, 2, import);
    check_promotion(im, yes);
    check_promotion(im, no);
    if (node->is_glvalue && yes->type->kind == IR_ARRAY)
        return ir_deref(arena,
                        ir_conditional(arena, condition, address_of(im, yes), address_of(im, no)));
    if (node->is_glvalue ||
        (!is_construction(plain_value(yes)) && !is_construction(plain_value(no)))) {
        IrExpr *choice = ir_conditional(arena, condition, yes, no);
        // Where only one arm points to const or volatile, both do.
        if (node->type.kind == CXType_Pointer)
            choice->type = import_type(im, node->type);
        return choice;
    }
    IrExpr *result = new_construction(im, yes->type);
    IrStmt *choice = ir_if(arena, condition, ir_block(arena, NULL), ir_block(arena, NULL));
    store(im, choice->body, ir_var(arena, result->var), yes);
    store(im, choice->otherwise, ir_var(arena, result->var), no);
    ir_append(arena, result->body, choice);
    return with_destructor(im, result, node->type);
}

IrExpr *import_conditional(Importer *im, const Node *node) {
    return conditional_with(im, node, import_expr);
}

IrExpr *read_conditional(Importer *im, const Node *node) {
    return conditional_with(im, node, import_read);
}

IrExpr *import_elvis(Importer *im, const Node *node) {
    IrStmt *body = ir_block(im->arena, NULL);
    IrExpr *first = import_expr(im, node->operand);
    bool is_glvalue = query_node(im->node_arena, node->operand)->is_glvalue;
    map_put_address(im->arena, &im->opaque, identity(node->opaque),
                    is_glvalue || first->type->kind == IR_RECORD
                        ? pinned_place(im, body, is_glvalue ? first : as_construction(im, first))
                        : append_temporary(im, body, "first", first));
    IrExpr *choice = import_conditional(im, node);
    if (!node->is_glvalue && is_construction(choice))
        return preceded_by(im, new_sequence(im, body, NULL), choice);
    return new_sequence(im, body, choice);
}

IrExpr *import_subscript(Importer *im, const Node *node) {
    IrExpr *first = import_expr(im, node->operands.items[0]),
           *second = import_expr(im, node->operands.items[1]);
    bool is_reversed = ir_is_integer(first->type);
    Number index = {is_reversed ? first : second, query_type(node->operands.items[!is_reversed])};

    IrExpr *array = is_reversed ? second : first;
    if (!array->type->element)
        refuse(im, DIAG_UNSUPPORTED_TYPE, "only arrays and pointers can be indexed in device code");
    // The element of an array that is an xvalue is reached without a conversion.
    array = array->type->kind == IR_ARRAY ? place_of(im, array) : array;
    int64_t known = 0;
    if (!is_reversed || ir_constant_integer(first, &known))
        return checked_place(im, node, ir_index(im->arena, array, low_half(im, index)));
    // In `i[p]`, the index is evaluated first.
    IrStmt *body = ir_block(im->arena, NULL);
    IrExpr *position = append_temporary(im, body, "index", low_half(im, index));
    IrExpr *element = checked_place(im, node, ir_index(im->arena, array, position));
    return ir_deref(im->arena, new_sequence(im, body, address_of(im, element)));
}
