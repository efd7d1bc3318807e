#include "frontend/import/objects.h"

#include "frontend/import/names.h"
#include "frontend/import/types.h"

IrExpr *copy_expr(Importer *im, const IrExpr *expr) { return ir_copy_expr(im->arena, expr, NULL); }

IrExpr *no_value(Importer *im) {
    return ir_cast(im->arena, ir_scalar(IR_VOID), ir_zero(im->arena, ir_scalar(IR_INT)));
}

IrExpr *ulong_of(Importer *im, int64_t value) {
    return ir_integer(im->arena, ir_scalar(IR_ULONG), value);
}

IrExpr *new_sequence(Importer *im, IrStmt *body, IrExpr *value) {
    IrExpr *sequence = ir_new_expr(im->arena, IR_STATEMENTS,
                                   value ? value->type : ir_scalar(IR_VOID), value, NULL);
    sequence->body = body;
    return sequence;
}

IrExpr *preceded_by(Importer *im, IrExpr *effect, IrExpr *value) {
    if (!is_construction(value))
        return ir_binary(im->arena, IR_OP_COMMA, effect, value);
    ir_insert(im->arena, value->body, 0, ir_new_stmt(im->arena, IR_EXPR, effect));
    return value;
}

IrExpr *new_construction(Importer *im, const IrType *type) {
    IrVar *object = ir_new_temporary(im->arena, variable_name_for(im, type), type);
    IrExpr *construction = new_sequence(im, ir_block(im->arena, NULL), ir_var(im->arena, object));
    construction->var = object;
    return construction;
}

bool is_construction(const IrExpr *expr) {
    return expr->kind == IR_STATEMENTS && expr->var && expr->operands.items[0]->kind == IR_VAR;
}

IrExpr *as_construction(Importer *im, IrExpr *value) {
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

bool fits_initialiser(IrExpr *value) {
    value = plain_value(value);
    return !is_construction(value) &&
           (value->type->kind != IR_ARRAY || value->kind == IR_LIST || value->kind == IR_STRING);
}

// In C++ an assignment is its left side, and in C only that side's value.
static IrExpr *address_of_update(Importer *im, IrExpr *update) {
    IrStmt *body = ir_block(im->arena, NULL);
    IrExpr **operands = update->operands.items;
    if (operands[0]->kind != IR_VAR && update->kind == IR_ASSIGN)
        operands[1] = append_temporary(im, body, "value", operands[1]);
    operands[0] = pinned_place(im, body, operands[0]);
    append_expr(im, body, update);
    return new_sequence(im, body, ir_address(im->arena, copy_expr(im, operands[0])));
}

IrExpr *address_of(Importer *im, IrExpr *glvalue) {
    Arena *arena = im->arena;
    IrExpr **operands = glvalue->operands.items;
    if (ir_is_place(glvalue))
        return ir_address(arena, glvalue);
    if (glvalue->kind == IR_MEMBER)
        return ir_address(arena, ir_member(arena, place_of(im, operands[0]), glvalue->field));
    if (glvalue->op == IR_OP_COMMA)
        return ir_binary(arena, IR_OP_COMMA, operands[0], address_of(im, operands[1]));
    if (glvalue->kind == IR_CONDITIONAL)
        return ir_conditional(arena, operands[0], address_of(im, operands[1]),
                              address_of(im, operands[2]));
    if (ir_is_update(glvalue))
        return address_of_update(im, glvalue);
    // What is left is a temporary, or a value such as threadIdx.x that gets one here.
    IrExpr *sequence = glvalue->kind == IR_STATEMENTS ? glvalue : as_construction(im, glvalue);
    sequence->operands.items[0] = address_of(im, sequence->operands.items[0]);
    sequence->type = sequence->operands.items[0]->type;
    return sequence;
}

IrExpr *place_of(Importer *im, IrExpr *glvalue) {
    return ir_is_place(glvalue) ? glvalue : ir_deref(im->arena, address_of(im, glvalue));
}

IrExpr *referent(Importer *im, CXType type, IrExpr *value) {
    return is_object_reference(type) ? ir_deref(im->arena, value) : value;
}

static IrExpr *retyped(Importer *im, IrExpr *pointer, const IrType *target) {
    const IrType *source = ir_innermost(pointer->type->element);
    bool is_volatile = source->is_volatile || ir_innermost(target)->is_volatile;
    return ir_cast(im->arena,
                   pointer_to(im, ir_qualified(im->arena, target, source->is_const, is_volatile)),
                   pointer);
}

IrExpr *moved_pointer(Importer *im, IrExpr *pointer, IrExpr *bytes, const IrType *target) {
    bool is_back = bytes->kind == IR_INTEGER && bytes->integer < 0;
    if (is_back)
        bytes->integer = -bytes->integer;
    return retyped(im,
                   ir_binary(im->arena, is_back ? IR_OP_SUB : IR_OP_ADD,
                             retyped(im, pointer, ir_scalar(IR_CHAR)), bytes),
                   target);
}

IrExpr *offset_pointer(Importer *im, IrExpr *pointer, int64_t bytes, const IrType *target) {
    const IrType *type = ir_scalar(bytes == (int32_t)bytes ? IR_INT : IR_LONG);
    return bytes ? moved_pointer(im, pointer, ir_integer(im->arena, type, bytes), target)
                 : retyped(im, pointer, target);
}

void append_expr(Importer *im, IrStmt *block, IrExpr *expr) {
    if (expr)
        ir_append(im->arena, block, ir_new_stmt(im->arena, IR_EXPR, expr));
}

void append_cleanup(Importer *im, IrStmt *block, IrExpr *expr) {
    if (expr)
        ir_append(im->arena, block, ir_new_stmt(im->arena, IR_CLEANUP, expr));
}

IrExpr *append_temporary(Importer *im, IrStmt *block, const char *name, IrExpr *value) {
    IrVar *kept = ir_new_temporary(im->arena, name, value->type);
    ir_append(im->arena, block, ir_decl(im->arena, kept, value));
    return ir_var(im->arena, kept);
}

IrExpr *pinned_place(Importer *im, IrStmt *block, IrExpr *glvalue) {
    if (glvalue->kind == IR_VAR && ir_is_place(glvalue))
        return glvalue;
    if (glvalue->kind == IR_MEMBER) // which may be a bit-field, and have no address
        return ir_member(im->arena, pinned_place(im, block, glvalue->operands.items[0]),
                         glvalue->field);
    return ir_deref(im->arena, append_temporary(im, block, "target", address_of(im, glvalue)));
}

IrStmt *append_loop(Importer *im, IrStmt *block, IrExpr *first, IrExpr *end, IrExpr **index) {
    Arena *arena = im->arena;
    IrStmt *loop = ir_new_stmt(arena, IR_FOR, NULL);
    *index = append_temporary(im, loop, "i", first ? first : ir_zero(arena, end->type));
    loop->value = ir_binary(arena, IR_OP_LT, copy_expr(im, *index), end);
    loop->step = ir_unary(arena, IR_OP_POST_INC, copy_expr(im, *index));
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
        *expr = *copy_expr(substitution->im, substitution->place);
    else if (expr->kind == IR_ADDRESS && expr->operands.items[0]->kind == IR_DEREF)
        *expr = *expr->operands.items[0]->operands.items[0];
}

static void store_construction(Importer *im, IrStmt *block, const IrExpr *place, IrExpr *value) {
    ir_walk_stmt(value->body,
                 &(IrVisitor){substitute, NULL, &(Substitution){im, value->var, place}});
    // The parts of a construction belong to one full-expression, so their temporaries live on.
    IrExpr *parts = new_sequence(im, value->body, NULL);
    parts->has_parentheses = value->has_parentheses;
    if (value->body->statements.count)
        append_expr(im, block, parts);
}

// C cannot assign arrays.
static void store_array(Importer *im, IrStmt *block, IrExpr *place, IrExpr *value) {
    Arena *arena = im->arena;
    const IrType *counter = ir_scalar(IR_INT);
    int64_t done = 0, length = place->type->length;
    IrExpr *i = NULL;
    if (value->kind == IR_LIST) {
        FOR_EACH (IrExpr, element, value->operands)
            store(im, block,
                  ir_index(arena, copy_expr(im, place), ir_integer(arena, counter, done++)),
                  element);
    } else {
        IrExpr *source =
            append_temporary(im, block, "source", ir_decay(arena, place_of(im, value)));
        done = value->type->length < length ? value->type->length : length;
        IrStmt *body = append_loop(im, block, NULL, ir_integer(arena, counter, done), &i);
        IrExpr *element = ir_index(arena, source, copy_expr(im, i));
        store(im, body, ir_index(arena, copy_expr(im, place), i),
              ir_convert(arena, place->type->element, element));
    }
    if (done < length) {
        IrStmt *body = append_loop(im, block, ir_integer(arena, counter, done),
                                   ir_integer(arena, counter, length), &i);
        store(im, body, ir_index(arena, place, i), ir_zero(arena, place->type->element));
    }
}

static bool has_no_data(const IrType *type) {
    if (type->kind != IR_RECORD)
        return false;
    FOR_EACH (IrField, field, type->record->fields)
        if (!has_no_data(field->type))
            return false;
    return type->record->fields.count || type->record->size == type->record->alignment;
}

static bool is_struct(const IrType *type) {
    return type->kind == IR_RECORD && !type->record->is_union;
}

static IrExpr *bytes_of(Importer *im, IrExpr *place, int64_t count) {
    return ir_deref(im->arena, offset_pointer(im, ir_address(im->arena, place), 0,
                                              ir_array(im->arena, ir_scalar(IR_UCHAR), count)));
}

static bool reads_memory(const IrExpr *expr, void *context) {
    (void)context;
    return expr->kind == IR_DEREF || expr->kind == IR_INDEX || expr->kind == IR_CALL;
}

// In `Range r{1, r.first + 1}`, each member is stored before the next is computed.
static bool may_read_target(const IrExpr *list, const IrExpr *place) {
    const IrVar *root = ir_root_var(place);
    if (root)
        return ir_expr_mentions(list, root);
    FOR_EACH (IrExpr, element, list->operands)
        if ((element_index || element->kind == IR_LIST) &&
            ir_expr_contains(element, reads_memory, NULL))
            return true;
    return false;
}

void store_data(Importer *im, IrStmt *block, IrExpr *place, IrExpr *value, int64_t data_size) {
    value = plain_value(value);
    bool is_union = place->type->record && place->type->record->is_union;
    if (is_construction(value) || !place->type->record || has_no_data(place->type) ||
        ir_size_of(place->type) <= data_size || (is_union && data_size <= 0)) {
        store(im, block, place, value);
        return;
    }
    IrStmt *body = ir_block(im->arena, NULL);
    bool is_list = value->kind == IR_LIST && !is_union;
    value = is_list ? value : append_temporary(im, body, "source", value);
    if (is_union)
        store_array(im, body, bytes_of(im, place, data_size), bytes_of(im, value, data_size));
    for (size_t field_index = 0; !is_union && field_index < place->type->record->fields.count;
         field_index++) {
        IrField *field = place->type->record->fields.items[field_index];
        IrExpr *part = !is_list ? ir_member(im->arena, copy_expr(im, value), field)
                       : field_index < value->operands.count ? value->operands.items[field_index]
                                                             : ir_zero(im->arena, field->type);
        store_data(im, body, ir_member(im->arena, copy_expr(im, place), field), part,
                   data_size - field->bit_offset / 8);
    }
    append_expr(im, block, new_sequence(im, body, NULL));
}

void store(Importer *im, IrStmt *block, IrExpr *place, IrExpr *value) {
    value = plain_value(value);
    if (is_construction(value)) {
        store_construction(im, block, place, value);
    } else if (place->type->kind == IR_ARRAY) {
        store_array(im, block, place, value);
    } else if (has_no_data(place->type)) {
        // An empty object may share its byte with a neighbour.
        if (value->kind != IR_VAR && (value->kind != IR_LIST || value->operands.count))
            append_expr(im, block, ir_cast(im->arena, ir_scalar(IR_VOID), value));
    } else if (value->kind == IR_LIST && is_struct(place->type) && may_read_target(value, place)) {
        store_data(im, block, place, value, 0);
    } else {
        append_expr(im, block, ir_assign(im->arena, place, value));
    }
}
