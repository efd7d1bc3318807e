// Writes the inferred spaces into the types, and turns operations on tagged pointers into integer
// arithmetic and calls. Until an expression is rewritten, it has the type that it was imported
// with.
#include "passes/memory/spaces.h"

#include "passes/analysis/harmless.h"
#include "support/text.h"

static const IrType *address_type(void) { return ir_scalar(IR_ULONG); }

static const IrType *retyped(Inference *inference, const IrType *type, Cell *cell);

static void retype_fields(Inference *inference, IrRecord *record) {
    if (map_get_address(&inference->retyped, record))
        return;
    map_put_address(inference->arena, &inference->retyped, record, record);
    FOR_EACH (IrField, field, record->fields)
        field->type = retyped(inference, field->type, cell_of(inference, field));
}

static const IrType *target_type(Inference *inference, const IrType *pointer, Cell *cell) {
    return retyped(inference, pointer->element, inner_cell(inference, cell));
}

static const IrType *retyped(Inference *inference, const IrType *type, Cell *cell) {
    if (type->record)
        retype_fields(inference, type->record);
    if (!type->element)
        return type;
    IrType *copy = ir_copy_type(inference->arena, type);
    if (type->kind == IR_ARRAY) {
        copy->element = retyped(inference, type->element, cell);
        return copy->element == type->element ? type : copy;
    }
    copy->element = target_type(inference, type, cell);
    copy->space = space_for(cell->spaces);
    return copy->space == IR_SPACE_GENERIC
               ? ir_qualified(inference->arena, address_type(), type->is_const, type->is_volatile)
               : copy;
}

static const IrType *new_type_of(Inference *inference, const IrExpr *expr) {
    bool needs_cell = ir_innermost(expr->type)->kind == IR_POINTER;
    return retyped(inference, expr->type, needs_cell ? cell_of(inference, expr) : NULL);
}

static void retype_variable(Inference *inference, IrVar *var) {
    if (map_get_address(&inference->retyped, var))
        return;
    map_put_address(inference->arena, &inference->retyped, var, var);
    var->type = retyped(inference, var->type, cell_of(inference, var));
}

static Spaces spaces_of(Inference *inference, const IrExpr *pointer) {
    return cell_of(inference, pointer)->spaces;
}

static bool is_tagged(Inference *inference, const IrExpr *expr) {
    return expr->type->kind == IR_POINTER &&
           space_for(spaces_of(inference, expr)) == IR_SPACE_GENERIC;
}

static IrExpr *rewrite(Inference *inference, IrExpr *expr);

// Rewrites a value for a destination whose new type is `type`.
static IrExpr *rewrite_as(Inference *inference, IrExpr *value, const IrType *type) {
    Arena *arena = inference->arena;
    if (value && value->kind == IR_LIST && value->type->kind == IR_ARRAY) {
        FOR_EACH (IrExpr, element, value->operands)
            value->operands.items[element_index] = rewrite_as(inference, element, type->element);
        value->type = type;
        return value;
    }
    if (!value || value->type->kind != IR_POINTER)
        return rewrite(inference, value);
    Spaces spaces = spaces_of(inference, value);
    value = rewrite(inference, value);
    if (value->kind == IR_INTEGER) {
        value->type = ir_unqualified(arena, type);
        return value;
    }
    if (type->kind != IR_POINTER)
        return tagged_pointer(arena, value, spaces);
    if (value->type->space == type->space)
        return value;
    // Only a pointer that is never more than null changes its space. Its bits would not do: on
    // AMD's GPUs and with Mesa, a null pointer to local or private memory is not 0.
    IrExpr *null = ir_integer(arena, ir_unqualified(arena, type), 0);
    return is_harmless(value) ? null
                              : ir_binary(arena, IR_OP_COMMA, value, ir_cast(arena, type, null));
}

static IrExpr *scaled(Arena *arena, IrExpr *count, int64_t size) {
    count = ir_convert(arena, address_type(), count);
    return size == 1 ? count
                     : ir_binary(arena, IR_OP_MUL, count, ir_integer(arena, address_type(), size));
}

static bool is_tagged_place(Inference *inference, const IrExpr *place) {
    return ir_is_place(place) && space_for(spaces_of_place(inference, place)) == IR_SPACE_GENERIC;
}

static IrExpr *tagged_address(Inference *inference, IrExpr *place) {
    Arena *arena = inference->arena;
    IrExpr **operands = place->operands.items;
    if (place->kind == IR_MEMBER) {
        IrExpr *object = tagged_address(inference, operands[0]);
        int64_t offset = place->field->bit_offset / 8;
        return offset
                   ? ir_binary(arena, IR_OP_ADD, object, ir_integer(arena, address_type(), offset))
                   : object;
    }
    IrExpr *pointer = rewrite(inference, operands[0]);
    if (place->kind == IR_DEREF)
        return pointer;
    return ir_binary(arena, IR_OP_ADD, pointer,
                     scaled(arena, rewrite(inference, operands[1]), ir_size_of(place->type)));
}

static IrExpr *access_place(Inference *inference, IrExpr *place, const IrExpr *update) {
    Spaces spaces = spaces_of_place(inference, place);
    const IrType *type = ir_access_type(inference->arena, new_type_of(inference, place), place);
    return access_tagged(inference, tagged_address(inference, place), spaces, type, update);
}

static void rewrite_operands(Inference *inference, IrExpr *expr) {
    FOR_EACH (IrExpr, operand, expr->operands)
        expr->operands.items[operand_index] = rewrite(inference, operand);
}

// An assignment, an increment or a decrement.
static IrExpr *rewrite_update(Inference *inference, IrExpr *expr) {
    Arena *arena = inference->arena;
    IrExpr *target = expr->operands.items[0];
    bool steps_tagged = expr->op && is_tagged(inference, target);
    bool gives_old = expr->op == IR_OP_POST_INC || expr->op == IR_OP_POST_DEC;
    int64_t size = steps_tagged ? ir_size_of(target->type->element) : 0;
    if (steps_tagged && expr->kind == IR_UNARY) {
        expr->kind = IR_ASSIGN;
        expr->op = expr->op == IR_OP_PRE_INC || expr->op == IR_OP_POST_INC ? IR_OP_ADD : IR_OP_SUB;
        PUSH(arena, expr->operands, ir_integer(arena, address_type(), size));
    } else if (expr->kind == IR_ASSIGN) {
        IrExpr *value =
            rewrite_as(inference, expr->operands.items[1], new_type_of(inference, target));
        expr->operands.items[1] = steps_tagged ? scaled(arena, value, size) : value;
    }
    expr->type = new_type_of(inference, target);
    IrExpr *result = expr;
    if (is_tagged_place(inference, target))
        result = access_place(inference, target, expr);
    else
        expr->operands.items[0] = rewrite(inference, target);
    if (!steps_tagged || !gives_old)
        return result;
    return ir_binary(arena, expr->op == IR_OP_ADD ? IR_OP_SUB : IR_OP_ADD, result,
                     ir_integer(arena, address_type(), size));
}

static IrExpr *rewrite_pointer_pair(Inference *inference, IrExpr *expr) {
    Arena *arena = inference->arena;
    IrExpr **operands = expr->operands.items;
    int64_t size = ir_size_of(operands[0]->type->element);
    bool subtracts = is_pointer_difference(expr);
    const IrType *common = retyped(inference, operands[0]->type, cell_of(inference, expr));
    operands[0] = rewrite_as(inference, operands[0], common);
    operands[1] = rewrite_as(inference, operands[1], common);
    if (!subtracts || common->kind == IR_POINTER)
        return expr;
    const IrType *type = expr->type;
    expr->type = address_type();
    return ir_binary(arena, IR_OP_DIV, ir_cast(arena, type, expr), ir_integer(arena, type, size));
}

static IrExpr *rewrite_binary(Inference *inference, IrExpr *expr) {
    IrExpr **operands = expr->operands.items;
    bool left_points = operands[0]->type->kind == IR_POINTER;
    if (expr->op != IR_OP_COMMA && left_points && operands[1]->type->kind == IR_POINTER)
        return rewrite_pointer_pair(inference, expr);
    bool steps_tagged = expr->op != IR_OP_COMMA && is_tagged(inference, expr);
    rewrite_operands(inference, expr);
    if (steps_tagged)
        operands[left_points] =
            scaled(inference->arena, operands[left_points], ir_size_of(expr->type->element));
    if (expr->type->kind == IR_POINTER)
        expr->type = expr->op == IR_OP_COMMA ? operands[1]->type : operands[!left_points]->type;
    return expr;
}

static IrExpr *rewrite_address(Inference *inference, IrExpr *expr) {
    if (is_tagged_place(inference, expr->operands.items[0]))
        return tagged_address(inference, expr->operands.items[0]);
    expr->type = new_type_of(inference, expr);
    rewrite_operands(inference, expr);
    return expr;
}

static IrExpr *rewrite_cast(Inference *inference, IrExpr *cast) {
    Arena *arena = inference->arena;
    IrExpr *source = cast->operands.items[0];
    if (source->type->kind == IR_ARRAY)
        return rewrite_address(inference, cast);
    bool from_pointer = source->type->kind == IR_POINTER;
    if (cast->type->kind != IR_POINTER) {
        bool shows_bits = from_pointer && cast->type->kind > IR_BOOL;
        cast->operands.items[0] =
            shows_bits ? rewrite_as(inference, source, address_type()) : rewrite(inference, source);
        return cast;
    }
    cast->type = new_type_of(inference, cast);
    source = cast->operands.items[0] = rewrite(inference, source);
    if (cast->type->kind != IR_POINTER)
        return ir_convert(arena, cast->type, source);
    return from_pointer ? cast
                        : untagged_pointer(arena, source, cast->type, spaces_of(inference, cast));
}

static IrExpr *rewrite_call(Inference *inference, IrExpr *call) {
    const Clone *callee = map_get_address(&inference->callees, call);
    call->function = callee->function;
    call->type = call->function->result;
    FOR_EACH (IrVar, parameter, call->function->parameters)
        call->operands.items[parameter_index] =
            rewrite_as(inference, call->operands.items[parameter_index], parameter->type);
    return call;
}

static Spaces allowed_spaces(const IrExpr *builtin, const IrType *target) {
    if (builtin->rule && builtin->rule->spaces)
        return builtin->rule->spaces << IR_SPACE_GLOBAL;
    return SPACE_BIT(IR_SPACE_GLOBAL) | SPACE_BIT(IR_SPACE_LOCAL) | SPACE_BIT(IR_SPACE_PRIVATE) |
           (ir_innermost(target)->is_const ? SPACE_BIT(IR_SPACE_CONSTANT) : 0);
}

static IrExpr *rewrite_builtin(Inference *inference, IrExpr *call) {
    TaggedOperand *tagged = NULL;
    FOR_EACH (IrExpr, operand, call->operands) {
        if (operand->type->kind != IR_POINTER)
            continue;
        Cell *cell = cell_of(inference, operand);
        Spaces allowed = allowed_spaces(call, operand->type->element);
        if (cell->spaces > MAY_BE_NULL && !(cell->spaces & allowed))
            diagnose_error(inference->pass->diagnostics, DIAG_WRONG_SPACE, call->location,
                           "'%s' cannot be given a pointer to %s memory",
                           call->rule ? call->rule->name : call->text,
                           ir_space_name(space_for(cell->spaces)));
        if (!is_tagged(inference, operand))
            continue;
        bool is_result = !tagged && is_tagged(inference, call);
        if (!tagged)
            tagged = arena_alloc(inference->arena, call->operands.count * sizeof *tagged);
        tagged[operand_index] = (TaggedOperand){target_type(inference, operand->type, cell),
                                                cell->spaces & allowed, is_result};
    }
    call->type = new_type_of(inference, call);
    rewrite_operands(inference, call);
    return tagged ? call_with_tagged(inference, call, tagged) : call;
}

static IrExpr *rewrite_list(Inference *inference, IrExpr *list) {
    const IrType *type = new_type_of(inference, list);
    if (!type->record)
        return rewrite_as(inference, list, type);
    FOR_EACH (IrExpr, element, list->operands) {
        const IrField *field = type->record->is_union && list->field
                                   ? list->field
                                   : type->record->fields.items[element_index];
        list->operands.items[element_index] = rewrite_as(inference, element, field->type);
    }
    return list;
}

static IrExpr *rewrite(Inference *inference, IrExpr *expr) {
    if (!expr)
        return NULL;
    if (is_tagged_place(inference, expr))
        return access_place(inference, expr, NULL);
    if (ir_is_update(expr))
        return rewrite_update(inference, expr);
    IrExpr **operands = expr->operands.items;
    switch (expr->kind) {
    case IR_BINARY:
        return rewrite_binary(inference, expr);
    case IR_ADDRESS:
        return rewrite_address(inference, expr);
    case IR_CAST:
        return rewrite_cast(inference, expr);
    case IR_CALL:
        return rewrite_call(inference, expr);
    case IR_BUILTIN:
        return rewrite_builtin(inference, expr);
    case IR_LIST:
        return rewrite_list(inference, expr);
    case IR_CONDITIONAL:
        expr->type = new_type_of(inference, expr);
        operands[0] = rewrite(inference, operands[0]);
        operands[1] = rewrite_as(inference, operands[1], expr->type);
        operands[2] = rewrite_as(inference, operands[2], expr->type);
        return expr;
    default:
        if (expr->var)
            retype_variable(inference, expr->var);
        if (expr->operand_type)
            expr->operand_type =
                retyped(inference, expr->operand_type, cell_of(inference, &expr->operand_type));
        expr->type = new_type_of(inference, expr);
        rewrite_operands(inference, expr);
        return expr;
    }
}

static void rewrite_stmt(IrStmt *stmt, void *context) {
    Inference *inference = context;
    if (stmt->var)
        retype_variable(inference, stmt->var);
    if (stmt->kind == IR_DECL || stmt->kind == IR_RETURN)
        stmt->value =
            rewrite_as(inference, stmt->value,
                       stmt->var ? stmt->var->type : inference->current->function->result);
    else
        stmt->value = rewrite(inference, stmt->value);
    stmt->step = rewrite(inference, stmt->step);
    if (!stmt->assembly)
        return;
    FOR_EACH (IrExpr, operand, stmt->assembly->operands) {
        if (operand_index < stmt->assembly->output_count && is_tagged_place(inference, operand))
            diagnose_error(inference->pass->diagnostics, DIAG_WRONG_SPACE, stmt->location,
                           "this output may lie in more than one kind of memory");
        stmt->assembly->operands.items[operand_index] = rewrite(inference, operand);
    }
}

// The host passes a global pointer, even if the kernel goes on to point it elsewhere.
static void keep_parameters_global(Inference *inference, IrFunction *kernel,
                                   const IrType *const *imported) {
    Arena *arena = inference->arena;
    FOR_EACH (IrVar, parameter, kernel->parameters) {
        if (imported[parameter_index]->kind != IR_POINTER || parameter->type->kind == IR_POINTER)
            continue;
        const IrType *target =
            target_type(inference, imported[parameter_index], cell_of(inference, parameter));
        IrVar *passed = ir_new_var(arena, parameter->name,
                                   ir_pointer(arena, target, IR_SPACE_GLOBAL), IR_STORAGE_AUTO);
        kernel->parameters.items[parameter_index] = passed;
        ir_insert(arena, kernel->body, 0,
                  ir_decl(arena, parameter, ir_cast(arena, address_type(), ir_var(arena, passed))));
    }
}

static void rewrite_function(Inference *inference, Clone *clone, const IrType *const *imported) {
    inference->current = clone;
    ir_walk_stmt(clone->function->body, &(IrVisitor){NULL, rewrite_stmt, inference});
    if (clone->function->is_kernel)
        keep_parameters_global(inference, clone->function, imported);
}

// Returns the types that the parameters had.
static const IrType **retype_signature(Inference *inference, Clone *clone) {
    IrFunction *function = clone->function;
    const IrType **imported =
        arena_alloc(inference->arena, function->parameters.count * sizeof(IrType *));

    function->result = retyped(inference, function->result, &clone->result);
    FOR_EACH (IrVar, parameter, function->parameters) {
        imported[parameter_index] = parameter->type;
        retype_variable(inference, parameter);
    }
    return imported;
}

static Spaces parameter_spaces(Inference *inference, const Clone *clone, size_t index) {
    return cell_of(inference, clone->function->parameters.items[index])->spaces & ~MAY_BE_NULL;
}

typedef LIST(Clone *) CloneList;

// A clone is named after the spaces in which it differs from its siblings.
static void name_clone(Inference *inference, const Clone *clone, const CloneList *siblings) {
    Text name = {.arena = inference->arena};
    text_add(&name, clone->original->name);
    for (size_t i = 0; i < clone->function->parameters.count; i++) {
        Spaces spaces = parameter_spaces(inference, clone, i);
        bool differs = false;
        FOR_EACH (Clone, sibling, *siblings)
            differs |= parameter_spaces(inference, sibling, i) != spaces;
        if (differs)
            text_printf(&name, "_%s", spaces ? ir_space_name(space_for(spaces)) : "null");
    }
    clone->function->name = text_string(&name);
}

static void name_clones(Inference *inference) {
    Map families = {0};
    FOR_EACH (Clone, clone, inference->live) {
        CloneList *family = map_get_address(&families, clone->original);
        if (!family) {
            family = NEW(inference->arena, CloneList);
            map_put_address(inference->arena, &families, clone->original, family);
        }
        PUSH(inference->arena, *family, clone);
    }
    FOR_EACH (Clone, clone, inference->live)
        name_clone(inference, clone, map_get_address(&families, clone->original));
}

void apply_spaces(Inference *inference) {
    name_clones(inference);
    LIST(const IrType **) imported = {0};
    FOR_EACH (Clone, clone, inference->live) {
        const IrType **types = retype_signature(inference, clone);
        PUSH(inference->arena, imported, types);
    }
    FOR_EACH (Clone, clone, inference->live)
        rewrite_function(inference, clone, imported.items[clone_index]);
    FOR_EACH (IrVar, var, inference->pass->module->variables)
        retype_variable(inference, var);
}
