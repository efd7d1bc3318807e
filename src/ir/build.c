#include "ir/build.h"

#include <string.h>

static const struct {
    IrType type;
    const char *name;
    int size;
    bool is_signed;
} scalars[] = {
    {{.kind = IR_VOID}, "void", 1, false},  {{.kind = IR_BOOL}, "bool", 1, false},
    {{.kind = IR_CHAR}, "char", 1, true},   {{.kind = IR_UCHAR}, "uchar", 1, false},
    {{.kind = IR_SHORT}, "short", 2, true}, {{.kind = IR_USHORT}, "ushort", 2, false},
    {{.kind = IR_INT}, "int", 4, true},     {{.kind = IR_UINT}, "uint", 4, false},
    {{.kind = IR_LONG}, "long", 8, true},   {{.kind = IR_ULONG}, "ulong", 8, false},
    {{.kind = IR_FLOAT}, "float", 4, true}, {{.kind = IR_DOUBLE}, "double", 8, true},
};

const IrType *ir_scalar(IrTypeKind kind) { return &scalars[kind].type; }

const char *ir_scalar_name(IrTypeKind kind) { return scalars[kind].name; }

const char *ir_space_name(IrSpace space) {
    static const char *const names[] = {"unknown", "global",   "local",
                                        "private", "constant", "generic"};
    return names[space];
}

IrType *ir_copy_type(Arena *arena, const IrType *type) {
    return arena_copy(arena, type, sizeof *type);
}

const IrType *ir_pointer(Arena *arena, const IrType *element, IrSpace space) {
    return ir_copy_type(arena, &(IrType){.kind = IR_POINTER, .element = element, .space = space});
}

const IrType *ir_array(Arena *arena, const IrType *element, int64_t length) {
    return ir_copy_type(arena, &(IrType){.kind = IR_ARRAY, .element = element, .length = length});
}

const IrType *ir_record_type(Arena *arena, IrRecord *record) {
    return ir_copy_type(arena, &(IrType){.kind = IR_RECORD, .record = record});
}

const IrType *ir_innermost(const IrType *type) {
    while (type->kind == IR_ARRAY)
        type = type->element;
    return type;
}

const IrType *ir_qualified(Arena *arena, const IrType *type, bool is_const, bool is_volatile) {
    const IrType *inner = ir_innermost(type);
    if (inner->is_const == is_const && inner->is_volatile == is_volatile)
        return type;
    IrType *copy = ir_copy_type(arena, type);
    if (type->kind == IR_ARRAY) {
        copy->element = ir_qualified(arena, type->element, is_const, is_volatile);
    } else {
        copy->is_const = is_const;
        copy->is_volatile = is_volatile;
    }
    return copy;
}

const IrType *ir_unqualified(Arena *arena, const IrType *type) {
    if (!type->is_restrict)
        return ir_qualified(arena, type, false, false);
    IrType *copy = ir_copy_type(arena, type);
    copy->is_const = copy->is_volatile = copy->is_restrict = false;
    return copy;
}

bool ir_is_unaligned(const IrType *type) { return type->alias && type->alias->is_unaligned; }

static bool may_be_misaligned(const IrExpr *place, int64_t alignment) {
    const IrExpr *outer = place->operands.count ? place->operands.items[0] : NULL;
    if (!outer)
        return false;
    if (place->kind == IR_MEMBER)
        return place->field->bit_offset / 8 % alignment || ir_align_of(outer->type) < alignment ||
               may_be_misaligned(outer, alignment);
    if (place->kind != IR_DEREF && place->kind != IR_INDEX)
        return false;
    bool is_decay = outer->kind == IR_CAST && outer->operands.items[0]->type->kind == IR_ARRAY;
    return is_decay ? may_be_misaligned(outer->operands.items[0], alignment)
                    : ir_is_unaligned(place->type);
}

const IrType *ir_access_type(Arena *arena, const IrType *type, const IrExpr *place) {
    return may_be_misaligned(place, ir_align_of(type)) ? ir_unaligned(arena, type) : type;
}

const IrType *ir_unaligned(Arena *arena, const IrType *type) {
    if (type->kind == IR_ARRAY || ir_is_unaligned(type))
        return type;
    IrType *copy = ir_copy_type(arena, type);
    const char *name = type->record    ? type->record->name
                       : type->element ? "pointer"
                                       : ir_scalar_name(type->kind);
    copy->alias = NEW(arena, IrAlias);
    *copy->alias = (IrAlias){arena_printf(arena, "unaligned_%s", name), ir_unqualified(arena, type),
                             true, true};
    return copy;
}

bool ir_is_integer(const IrType *type) { return type->kind >= IR_BOOL && type->kind <= IR_ULONG; }

bool ir_is_signed(const IrType *type) {
    return type->kind <= IR_DOUBLE && scalars[type->kind].is_signed;
}

bool ir_is_real(const IrType *type) { return type->kind == IR_FLOAT || type->kind == IR_DOUBLE; }

bool ir_is_vector(const IrType *type) { return type->record && type->record->is_vector; }

bool ir_same_type(const IrType *a, const IrType *b) {
    return a->kind == b->kind && a->record == b->record && a->space == b->space &&
           a->length == b->length && (!a->element || ir_same_type(a->element, b->element));
}

bool ir_holds_pointer(const IrType *type) {
    type = ir_innermost(type);
    if (type->kind == IR_RECORD)
        FOR_EACH (IrField, field, type->record->fields)
            if (ir_holds_pointer(field->type))
                return true;
    return type->kind == IR_POINTER;
}

int64_t ir_size_of(const IrType *type) {
    if (type->kind == IR_ARRAY)
        return type->length * ir_size_of(type->element);
    if (type->kind == IR_RECORD)
        return type->record->size;
    return type->kind == IR_POINTER ? 8 : scalars[type->kind].size;
}

int64_t ir_align_of(const IrType *type) {
    type = ir_innermost(type);
    return type->kind == IR_RECORD ? type->record->alignment : ir_size_of(type);
}

IrVar *ir_new_var(Arena *arena, const char *name, const IrType *type, IrStorage storage) {
    static const IrSpace spaces[] = {
        [IR_STORAGE_AUTO] = IR_SPACE_PRIVATE,         [IR_STORAGE_SHARED] = IR_SPACE_LOCAL,
        [IR_STORAGE_DYNAMIC_SHARED] = IR_SPACE_LOCAL, [IR_STORAGE_DEVICE] = IR_SPACE_GLOBAL,
        [IR_STORAGE_CONSTANT] = IR_SPACE_CONSTANT,    [IR_STORAGE_TABLE] = IR_SPACE_CONSTANT,
        [IR_STORAGE_MACRO] = IR_SPACE_PRIVATE,        [IR_STORAGE_LOG] = IR_SPACE_GLOBAL,
        [IR_STORAGE_HEAP] = IR_SPACE_GLOBAL,          [IR_STORAGE_GRID] = IR_SPACE_GLOBAL,
        [IR_STORAGE_LAUNCHES] = IR_SPACE_GLOBAL,      [IR_STORAGE_THREAD] = IR_SPACE_PRIVATE};
    IrVar *var = NEW(arena, IrVar);
    *var = (IrVar){.name = name, .type = type, .storage = storage, .space = spaces[storage]};
    return var;
}

IrVar *ir_state(IrModule *module, RuleState state) {
    static const struct {
        const char *name;
        IrStorage storage;
        IrTypeKind element;
    } states[] = {[STATE_LOG] = {"log_buffer", IR_STORAGE_LOG, IR_UINT},
                  [STATE_HEAP] = {"heap_buffer", IR_STORAGE_HEAP, IR_ULONG},
                  [STATE_GRID] = {"grid_barrier", IR_STORAGE_GRID, IR_UINT},
                  [STATE_LAUNCHES] = {"launch_buffer", IR_STORAGE_LAUNCHES, IR_UINT},
                  [STATE_ERROR] = {"last_error", IR_STORAGE_THREAD, IR_INT}};
    const IrType *type = ir_array(module->arena, ir_scalar(states[state].element),
                                  states[state].storage == IR_STORAGE_THREAD);
    if (!module->states[state])
        module->states[state] =
            ir_new_var(module->arena, states[state].name, type, states[state].storage);
    return module->states[state];
}

IrVar *ir_new_temporary(Arena *arena, const char *name, const IrType *type) {
    IrVar *var = ir_new_var(arena, name, ir_unqualified(arena, type), IR_STORAGE_AUTO);
    var->is_temporary = true;
    return var;
}

IrFunction *ir_new_function(Arena *arena, const char *name, const IrType *result) {
    IrFunction *function = NEW(arena, IrFunction);
    function->name = function->source_name = name;
    function->result = result;
    function->body = ir_block(arena, NULL);
    return function;
}

IrVar *ir_add_parameter(Arena *arena, IrFunction *function, const char *name, const IrType *type) {
    IrVar *parameter = ir_new_var(arena, name, type, IR_STORAGE_AUTO);
    PUSH(arena, function->parameters, parameter);
    return parameter;
}

IrExpr *ir_new_expr(Arena *arena, IrExprKind kind, const IrType *type, IrExpr *first,
                    IrExpr *second) {
    IrExpr *expr = NEW(arena, IrExpr);
    expr->kind = kind;
    expr->type = type;
    if (first) {
        PUSH(arena, expr->operands, first);
        expr->location = first->location;
    }
    if (second)
        PUSH(arena, expr->operands, second);
    return expr;
}

IrExpr *ir_integer(Arena *arena, const IrType *type, int64_t value) {
    IrExpr *expr = ir_new_expr(arena, IR_INTEGER, type, NULL, NULL);
    expr->integer = value;
    return expr;
}

IrExpr *ir_zero(Arena *arena, const IrType *type) {
    bool is_aggregate = type->kind == IR_ARRAY || type->kind == IR_RECORD;
    return ir_new_expr(arena,
                       is_aggregate       ? IR_LIST
                       : ir_is_real(type) ? IR_REAL
                                          : IR_INTEGER,
                       type, NULL, NULL);
}

IrExpr *ir_string(Arena *arena, const char *text) {
    const IrType *letter = ir_qualified(arena, ir_scalar(IR_CHAR), true, false);
    IrExpr *string = ir_new_expr(arena, IR_STRING,
                                 ir_array(arena, letter, (int64_t)strlen(text) + 1), NULL, NULL);
    string->text = text;
    return string;
}

IrExpr *ir_var(Arena *arena, IrVar *var) {
    IrExpr *expr = ir_new_expr(arena, IR_VAR, var->type, NULL, NULL);
    expr->var = var;
    return expr;
}

IrExpr *ir_unary(Arena *arena, IrOp op, IrExpr *operand) {
    IrExpr *expr = ir_new_expr(arena, IR_UNARY,
                               op == IR_OP_NOT ? ir_scalar(IR_BOOL) : operand->type, operand, NULL);
    expr->op = op;
    return expr;
}

IrExpr *ir_binary(Arena *arena, IrOp op, IrExpr *left, IrExpr *right) {
    const IrType *type = op == IR_OP_COMMA ? right->type
                         : op >= IR_OP_LT  ? ir_scalar(IR_BOOL)
                                           : left->type;
    IrExpr *expr = ir_new_expr(arena, IR_BINARY, type, left, right);
    expr->op = op;
    return expr;
}

IrExpr *ir_assign(Arena *arena, IrExpr *target, IrExpr *value) {
    return ir_new_expr(arena, IR_ASSIGN, target->type, target, value);
}

IrExpr *ir_conditional(Arena *arena, IrExpr *condition, IrExpr *yes, IrExpr *no) {
    IrExpr *expr = ir_new_expr(arena, IR_CONDITIONAL, yes->type, condition, yes);
    PUSH(arena, expr->operands, no);
    return expr;
}

IrExpr *ir_cast(Arena *arena, const IrType *type, IrExpr *operand) {
    return ir_same_type(type, operand->type) ? operand
                                             : ir_new_expr(arena, IR_CAST, type, operand, NULL);
}

IrExpr *ir_convert(Arena *arena, const IrType *type, IrExpr *operand) {
    IrExpr *expr = ir_cast(arena, type, operand);
    expr->is_implicit |= expr != operand;
    return expr;
}

// Where a place lies, as far as its types tell.
static IrSpace space_of(const IrExpr *place) {
    while (place->kind == IR_MEMBER)
        place = place->operands.items[0];
    if (place->kind == IR_DEREF || place->kind == IR_INDEX)
        return place->operands.items[0]->type->space;
    return IR_SPACE_UNKNOWN;
}

IrExpr *ir_address(Arena *arena, IrExpr *place) {
    if (place->kind == IR_DEREF)
        return place->operands.items[0];
    return ir_new_expr(arena, IR_ADDRESS, ir_pointer(arena, place->type, space_of(place)), place,
                       NULL);
}

IrExpr *ir_deref(Arena *arena, IrExpr *pointer) {
    if (pointer->kind == IR_ADDRESS)
        return pointer->operands.items[0];
    return ir_new_expr(arena, IR_DEREF, pointer->type->element, pointer, NULL);
}

IrExpr *ir_decay(Arena *arena, IrExpr *expr) {
    if (expr->type->kind != IR_ARRAY)
        return expr;
    return ir_convert(arena, ir_pointer(arena, expr->type->element, space_of(expr)), expr);
}

IrExpr *ir_index(Arena *arena, IrExpr *array_or_pointer, IrExpr *index) {
    IrExpr *pointer = ir_decay(arena, array_or_pointer);
    return ir_new_expr(arena, IR_INDEX, pointer->type->element, pointer, index);
}

IrExpr *ir_member(Arena *arena, IrExpr *object, IrField *field) {
    bool is_volatile = object->type->is_volatile || ir_innermost(field->type)->is_volatile;
    const IrType *type = ir_qualified(arena, field->type, object->type->is_const, is_volatile);
    IrExpr *expr = ir_new_expr(arena, IR_MEMBER, type, object, NULL);
    expr->field = field;
    return expr;
}

IrExpr *ir_call(Arena *arena, IrFunction *function, IrExpr *first, IrExpr *second) {
    IrExpr *expr = ir_new_expr(arena, IR_CALL, function->result, first, second);
    expr->function = function;
    return expr;
}

IrExpr *ir_builtin(Arena *arena, const char *text, const IrType *type, IrExpr *first,
                   IrExpr *second) {
    IrExpr *expr = ir_new_expr(arena, IR_BUILTIN, type, first, second);
    expr->text = text;
    return expr;
}

IrStmt *ir_new_stmt(Arena *arena, IrStmtKind kind, IrExpr *value) {
    IrStmt *stmt = NEW(arena, IrStmt);
    stmt->kind = kind;
    stmt->value = value;
    if (value)
        stmt->location = value->location;
    return stmt;
}

IrStmt *ir_block(Arena *arena, IrStmt *first) {
    IrStmt *block = ir_new_stmt(arena, IR_BLOCK, NULL);
    if (first)
        ir_append(arena, block, first);
    return block;
}

IrStmt *ir_decl(Arena *arena, IrVar *var, IrExpr *value) {
    IrStmt *stmt = ir_new_stmt(arena, IR_DECL, value);
    stmt->var = var;
    return stmt;
}

static IrStmt *as_block(Arena *arena, IrStmt *stmt) {
    if (!stmt || stmt->kind == IR_BLOCK)
        return stmt;
    IrStmt *block = ir_block(arena, stmt);
    block->is_unbraced = true;
    return block;
}

IrStmt *ir_if(Arena *arena, IrExpr *condition, IrStmt *body, IrStmt *otherwise) {
    IrStmt *stmt = ir_new_stmt(arena, IR_IF, condition);
    stmt->body = as_block(arena, body);
    stmt->otherwise = as_block(arena, otherwise);
    return stmt;
}

IrStmt *ir_store(Arena *arena, IrVar *var, IrExpr *value) {
    return ir_new_stmt(arena, IR_EXPR, ir_assign(arena, ir_var(arena, var), value));
}

IrStmt *ir_jump(Arena *arena, IrStmtKind goto_or_label, const char *label) {
    IrStmt *stmt = ir_new_stmt(arena, goto_or_label, NULL);
    stmt->text = label;
    return stmt;
}

void ir_append(Arena *arena, IrStmt *block, IrStmt *stmt) { PUSH(arena, block->statements, stmt); }

void ir_insert(Arena *arena, IrStmt *block, size_t position, IrStmt *stmt) {
    ir_append(arena, block, stmt);
    IrStmt **at = block->statements.items + position;
    memmove(at + 1, at, (block->statements.count - 1 - position) * sizeof(IrStmt *));
    *at = stmt;
}
