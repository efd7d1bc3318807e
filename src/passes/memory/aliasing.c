// nvcc lets a program read memory as another type than it wrote. OpenCL compilers assume that it
// does not, unless the type is `may_alias`. This pass follows each pointer that comes from a cast,
// or that hidden_puns.c suspects, and gives it such a type. Other pointers keep theirs, and with it
// their speed and their looks.
#include "ir/build.h"
#include "ir/inventory.h"
#include "passes/memory/hidden_puns.h"
#include "passes/memory/memory.h"

enum { PUNNED = 1 };

typedef struct {
    Arena *arena;
    PointerFlow flow;
    IrAlias *aliases[IR_POINTER];
} Punning;

static bool is_in_union(const IrExpr *place) {
    for (; place->kind == IR_MEMBER; place = place->operands.items[0])
        if (place->operands.items[0]->type->record->is_union)
            return true;
    return false;
}

// Earlier passes convert their stand-ins for a kernel's parameters implicitly. That is no pun.
static bool converts_stand_in(const IrExpr *cast) {
    const IrExpr *source = cast->operands.items[0];
    if (source->kind == IR_ADDRESS)
        source = source->operands.items[0];
    if (!cast->is_implicit || source->kind != IR_VAR || !source->var->is_temporary)
        return false;
    const IrType *type = source->type->kind == IR_POINTER ? source->type->element : source->type;
    return type->kind == IR_VOID || ir_is_vector(type) || (type->record && type->record->may_alias);
}

// Looks through the arithmetic of `(float *)((char *)rows + pitch)`.
static const IrExpr *origin_of(const IrExpr *pointer) {
    while (
        (pointer->kind == IR_CAST || (pointer->kind == IR_BINARY && pointer->op != IR_OP_COMMA)) &&
        pointer->operands.items[0]->type->element && !converts_stand_in(pointer))
        pointer = pointer->operands.items[0];
    return pointer;
}

static Marks pun_source(const IrExpr *pointer) {
    if (pointer->kind != IR_CAST && pointer->kind != IR_ADDRESS)
        return 0;
    const IrExpr *source = pointer->operands.items[0];
    if (pointer->kind == IR_ADDRESS || source->type->kind == IR_ARRAY) {
        if (is_in_union(source))
            return PUNNED;
        if (pointer->kind == IR_ADDRESS)
            return 0;
    }
    const IrType *to = pointer->type->element;
    if (source->kind == IR_INTEGER || to->kind == IR_VOID || to->kind == IR_CHAR ||
        to->kind == IR_UCHAR || converts_stand_in(pointer))
        return 0;
    const IrType *from = origin_of(source)->type->element;
    return from && types_may_alias(from, to) ? 0 : PUNNED;
}

static const IrType *aliasing_type(Punning *punning, const IrType *type) {
    Arena *arena = punning->arena;
    if (type->record && !type->record->is_vector)
        type->record->may_alias = true;
    // Compilers already let chars and vectors alias anything.
    if (type->record || type->kind == IR_VOID || type->kind == IR_CHAR || type->kind == IR_UCHAR ||
        (type->alias && type->alias->may_alias))
        return type;
    IrType *copy = ir_copy_type(arena, type);
    if (type->kind == IR_ARRAY) {
        copy->element = aliasing_type(punning, type->element);
        return copy->element == type->element ? type : copy;
    }
    bool is_pointer = type->kind == IR_POINTER;
    copy->alias = is_pointer ? NULL : punning->aliases[type->kind];
    if (!copy->alias) {
        copy->alias = NEW(arena, IrAlias);
        *copy->alias = (IrAlias){
            arena_printf(arena, "punned_%s", is_pointer ? "pointer" : ir_scalar_name(type->kind)),
            is_pointer ? ir_unqualified(arena, type) : ir_scalar(type->kind), true, false};
    }
    if (!is_pointer)
        punning->aliases[type->kind] = copy->alias;
    return copy;
}

static const IrType *aliasing_pointer(Punning *punning, const IrType *pointer) {
    const IrType *element = aliasing_type(punning, pointer->element);
    if (element == pointer->element)
        return pointer;
    IrType *copy = ir_copy_type(punning->arena, pointer);
    copy->element = element;
    return copy;
}

static void retype_holder(Punning *punning, const void *holder, const IrType **type) {
    if ((*type)->kind == IR_POINTER && flow_of_holder(&punning->flow, holder))
        *type = aliasing_pointer(punning, *type);
}

static void retype_declaration(IrStmt *stmt, void *context) {
    if (stmt->kind == IR_DECL)
        retype_holder(context, stmt->var, &stmt->var->type);
}

// An array's decay needs no cast where the array itself is reached in a way that may alias.
static bool is_plain_decay(const IrExpr *expr) {
    return expr->kind == IR_CAST && expr->operands.items[0]->type->kind == IR_ARRAY &&
           ir_same_type(expr->operands.items[0]->type->element, expr->type->element);
}

// Whether C gives a punned pointer expression a may_alias type without help.
static bool inherits_alias(const IrExpr *pointer) {
    switch (pointer->kind) {
    case IR_VAR:
    case IR_CALL:
        return true;
    case IR_CAST:
        return !is_plain_decay(pointer);
    case IR_MEMBER:
        return !pointer->operands.items[0]->type->record->is_union;
    case IR_UNARY:
    case IR_BINARY:
        return pointer->op != IR_OP_COMMA && pointer->operands.items[0]->type->element &&
               inherits_alias(pointer->operands.items[0]);
    default:
        return false;
    }
}

// Compilers take `(&v.x)[i]` and `*(&v.x + i)` to reach only x.
static bool steps_across_members(const IrExpr *access) {
    const IrExpr *pointer = access->operands.items[0];
    bool steps = access->kind == IR_INDEX;
    for (; (pointer->kind == IR_CAST || (pointer->kind == IR_BINARY && pointer->op != IR_OP_COMMA));
         pointer = pointer->operands.items[0])
        steps |= pointer->kind == IR_BINARY;
    return steps && pointer->kind == IR_ADDRESS && pointer->operands.items[0]->kind == IR_MEMBER;
}

static void retype_expr(IrExpr *expr, void *context) {
    Punning *punning = context;
    if (expr->kind == IR_VAR && expr->type->kind == IR_POINTER)
        expr->type = expr->var->type;
    if (expr->kind == IR_CAST && !is_plain_decay(expr) && flow_of_pointer(&punning->flow, expr))
        expr->type = aliasing_pointer(punning, expr->type);
    if (expr->kind != IR_DEREF && expr->kind != IR_INDEX)
        return;
    IrExpr *pointer = expr->operands.items[0];
    bool names_element = expr->kind == IR_INDEX && is_plain_decay(pointer);
    if (steps_across_members(expr)) {
        expr->operands.items[0] =
            ir_cast(punning->arena,
                    ir_pointer(punning->arena, ir_scalar(IR_VOID), pointer->type->space), pointer);
        expr->operands.items[0] =
            ir_new_expr(punning->arena, IR_CAST, aliasing_pointer(punning, pointer->type),
                        expr->operands.items[0], NULL);
        return;
    }
    if (inherits_alias(pointer) || names_element || !flow_of_pointer(&punning->flow, pointer))
        return;
    const IrType *type = aliasing_pointer(punning, pointer->type);
    if (type != pointer->type)
        expr->operands.items[0] = ir_new_expr(punning->arena, IR_CAST, type, pointer, NULL);
}

void allow_type_punning(Pass *pass) {
    Punning punning = {.arena = pass->arena, .flow = {.arena = pass->arena, .source = pun_source}};
    IrInventory inventory = ir_inventory(pass->module);
    mark_hidden_puns(&punning.flow, pass->module, PUNNED);
    flow_solve(&punning.flow, inventory.functions);
    FOR_EACH (IrRecord, record, inventory.records)
        FOR_EACH (IrField, field, record->fields)
            retype_holder(&punning, field, &field->type);
    FOR_EACH (IrFunction, function, inventory.functions) {
        retype_holder(&punning, function, &function->result);
        FOR_EACH (IrVar, parameter, function->parameters)
            retype_holder(&punning, parameter, &parameter->type);
        ir_walk_stmt(function->body, &(IrVisitor){retype_expr, retype_declaration, &punning});
    }
}
