// Objects and values: temporaries, addresses of anything that a reference can bind to, and stores.
#include "frontend/import/importer.h"

IrExpr *new_sequence(Importer *im, IrStmt *body, IrExpr *value) {
    IrExpr *sequence = ir_new_expr(im->arena, IR_STATEMENTS,
                                   value ? value->type : ir_scalar(IR_VOID), value, NULL);
    sequence->body = body;
    return sequence;
}

IrExpr *new_construction(Importer *im, const IrType *type) {
    IrVar *object = ir_new_temporary(im->arena, variable_name_for(im, type), type);
    IrExpr *construction = new_sequence(im, ir_block(im->arena, NULL), ir_var(im->arena, object));
    construction->var = object;
    return construction;
}

IrExpr *finish_construction(Importer *im, IrExpr *construction, CXType type) {
    IrExpr *cleanup = destruction(im, type, ir_var(im->arena, construction->var));
    if (cleanup)
        PUSH(im->arena, construction->operands, cleanup);
    return construction;
}

bool is_construction(const IrExpr *expr) {
    return expr->kind == IR_STATEMENTS && expr->var && expr->operands.items[0]->kind == IR_VAR;
}

IrExpr *as_rvalue(Importer *im, IrExpr *value) {
    if (is_construction(value))
        return value;
    IrExpr *construction = new_construction(im, value->type);
    store(im, construction->body, ir_var(im->arena, construction->var), value);
    return construction;
}

IrExpr *plain_value(IrExpr *value) {
    IrExpr *copied = ir_copied_value(value);
    return copied ? plain_value(copied) : value;
}

bool is_lvalue(const IrExpr *expr) {
    IrExpr *const *operands = expr->operands.items;
    switch (expr->kind) {
    case IR_ASSIGN:
        return true;
    case IR_UNARY:
        return expr->op == IR_OP_PRE_INC || expr->op == IR_OP_PRE_DEC;
    case IR_BINARY:
        return expr->op == IR_OP_COMMA && is_lvalue(operands[1]);
    case IR_CONDITIONAL:
        return is_lvalue(operands[1]) && is_lvalue(operands[2]);
    default:
        return ir_is_place(expr);
    }
}

IrExpr *again(Importer *im, const IrExpr *expr) { return ir_copy_expr(im->arena, expr, NULL); }

void run(Importer *im, IrStmt *block, IrExpr *expr) {
    if (expr)
        ir_append(im->arena, block, ir_new_stmt(im->arena, IR_EXPR, expr));
}

IrExpr *keep(Importer *im, IrStmt *block, const char *name, IrExpr *value) {
    IrVar *kept = ir_new_temporary(im->arena, name, value->type);
    ir_append(im->arena, block, ir_decl(im->arena, kept, value));
    return ir_var(im->arena, kept);
}

static bool is_bit_field(const IrExpr *expr) {
    IrExpr *const *operands = expr->operands.items;
    if (expr->kind == IR_CONDITIONAL)
        return is_bit_field(operands[1]) || is_bit_field(operands[2]);
    if (expr->kind == IR_MEMBER)
        return expr->field->bit_width;
    return !ir_is_place(expr) && is_lvalue(expr) && is_bit_field(operands[expr->op == IR_OP_COMMA]);
}

// In C++ an assignment is its left side, and in C only that side's value.
static IrExpr *address_of_update(Importer *im, IrExpr *update) {
    IrStmt *body = ir_block(im->arena, NULL);
    IrExpr **operands = update->operands.items;
    if (operands[0]->kind != IR_VAR) {
        if (update->kind == IR_ASSIGN)
            operands[1] = keep(im, body, "value", operands[1]);
        operands[0] = ir_deref(im->arena, keep(im, body, "target", address_of(im, operands[0])));
    }
    run(im, body, update);
    return new_sequence(im, body, ir_address(im->arena, again(im, operands[0])));
}

IrExpr *address_of(Importer *im, IrExpr *value) {
    Arena *arena = im->arena;
    IrExpr **operands = value->operands.items;
    bool has_address = !is_bit_field(value);
    if (ir_is_place(value) && has_address)
        return ir_address(arena, value);
    if (value->kind == IR_MEMBER && has_address)
        return ir_address(arena, ir_member(arena, place_of(im, operands[0]), value->field));
    if (value->kind == IR_BINARY && value->op == IR_OP_COMMA)
        return ir_binary(arena, IR_OP_COMMA, operands[0], address_of(im, operands[1]));
    if (value->kind == IR_CONDITIONAL && is_lvalue(value) && has_address)
        return ir_conditional(arena, operands[0], address_of(im, operands[1]),
                              address_of(im, operands[2]));
    if (is_lvalue(value) && has_address)
        return address_of_update(im, value);
    IrExpr *temporary = as_rvalue(im, value);
    temporary->operands.items[0] = ir_address(arena, temporary->operands.items[0]);
    temporary->type = temporary->operands.items[0]->type;
    return temporary;
}

IrExpr *place_of(Importer *im, IrExpr *value) {
    return ir_is_place(value) ? value : ir_deref(im->arena, address_of(im, value));
}

IrExpr *target_of(Importer *im, IrExpr *value) {
    if (!ir_is_place(value) && is_bit_field(value))
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "a bit-field cannot be changed through an operator's result; assign to it directly");
    return place_of(im, value);
}

IrStmt *append_loop(Importer *im, IrStmt *block, IrExpr *first, IrExpr *end, IrExpr **index) {
    Arena *arena = im->arena;
    IrStmt *loop = ir_new_stmt(arena, IR_FOR, NULL);
    *index = keep(im, loop, "i", first ? first : ir_zero(arena, end->type));
    loop->value = ir_binary(arena, IR_OP_LT, again(im, *index), end);
    loop->step = ir_unary(arena, IR_OP_POST_INC, again(im, *index));
    loop->body = ir_block(arena, NULL);
    ir_append(arena, block, loop);
    return loop->body;
}

typedef struct {
    Importer *im;
    const IrVar *object;
    const IrExpr *place;
} Substitution;

static void substitute(IrExpr *expr, void *context) {
    const Substitution *substitution = context;
    if (expr->kind == IR_VAR && expr->var == substitution->object)
        *expr = *again(substitution->im, substitution->place);
    else if (expr->kind == IR_ADDRESS && expr->operands.items[0]->kind == IR_DEREF)
        *expr = *expr->operands.items[0]->operands.items[0];
}

// C cannot assign arrays.
static void store_array(Importer *im, IrStmt *block, IrExpr *place, IrExpr *value) {
    Arena *arena = im->arena;
    const IrType *counter = ir_scalar(IR_INT);
    int64_t done = 0;
    if (value->kind == IR_LIST) {
        FOR_EACH (IrExpr, element, value->operands)
            store(im, block, ir_index(arena, again(im, place), ir_integer(arena, counter, done++)),
                  element);
    } else {
        IrExpr *source = keep(im, block, "source", ir_decay(arena, place_of(im, value))), *i = NULL;
        done =
            value->type->length < place->type->length ? value->type->length : place->type->length;
        IrStmt *body = append_loop(im, block, NULL, ir_integer(arena, counter, done), &i);
        store(im, body, ir_index(arena, again(im, place), i),
              ir_index(arena, source, again(im, i)));
    }
    if (done < place->type->length) {
        IrExpr *i = NULL;
        IrStmt *body = append_loop(im, block, ir_integer(arena, counter, done),
                                   ir_integer(arena, counter, place->type->length), &i);
        store(im, body, ir_index(arena, place, i), ir_zero(arena, place->type->element));
    }
}

static bool has_no_data(const IrType *type) {
    if (type->kind != IR_RECORD)
        return false;
    FOR_EACH (IrField, field, type->record->fields)
        if (!has_no_data(field->type))
            return false;
    return true;
}

// `place` has no side effects, since it may be evaluated any number of times.
void store(Importer *im, IrStmt *block, IrExpr *place, IrExpr *value) {
    if (!value)
        return;
    value = plain_value(value);
    if (is_construction(value)) {
        ir_walk_stmt(value->body,
                     &(IrVisitor){substitute, NULL, &(Substitution){im, value->var, place}});
        // The parts of a construction belong to one full-expression, so their temporaries live on.
        if (value->body->statements.count)
            run(im, block, new_sequence(im, value->body, NULL));
    } else if (place->type->kind == IR_ARRAY) {
        store_array(im, block, place, value);
    } else if (has_no_data(place->type)) {
        // An empty object may share its byte with a neighbour.
        if (value->kind != IR_VAR && !is_constant_tree(value))
            run(im, block, ir_cast(im->arena, ir_scalar(IR_VOID), value));
    } else {
        run(im, block, ir_assign(im->arena, place, value));
    }
}

// Does what clang leaves out of the written form of an initialiser list. For a reference the result
// is the address.
IrExpr *initial_value(Importer *im, CXType type, Operand operand) {
    CXType object_type = without_reference(type);
    Class *target = find_class(im, object_type),
          *source = operand.value->type->kind == IR_RECORD ? find_class(im, operand.type) : NULL;
    IrExpr *value = operand.value;
    if (is_function_type(object_type))
        return value;
    if (source && source != target && !(target && derives_from(source, target))) {
        operand.is_movable |= !is_lvalue(value);
        CXCursor conversion = find_conversion(im, operand, object_type);
        if (!clang_Cursor_isNull(conversion))
            return initial_value(im, type,
                                 (Operand){call_with(im, conversion, &operand, 1),
                                           without_reference(clang_getCursorResultType(conversion)),
                                           true});
    }
    if (target && source != target && !(source && derives_from(source, target)))
        value = construct_from(im, target, &operand, 1);
    else if (!is_array(object_type) || value->type->kind != IR_ARRAY)
        value = convert_value(im, value, operand.type, object_type);
    if (is_reference(type))
        return address_of(im, value);
    bool is_object = value->type->kind == IR_RECORD ||
                     (value->type->kind == IR_ARRAY && value->kind != IR_STRING);
    operand.value = value;
    bool is_part = value->kind == IR_MEMBER && target && !target->copies_bitwise;
    return is_object && (is_lvalue(value) || is_part) ? copy_of(im, type, operand) : value;
}
