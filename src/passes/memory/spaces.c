// A CUDA pointer can point anywhere, but in OpenCL C 1.2 its type names one address space. This
// pass finds where each pointer may point. Spaces flow from addresses through assignments, calls
// and returns until nothing changes. Each combination of spaces that a function is called with gets
// a clone of it, and each field has one cell for all objects.
#include "passes/memory/spaces.h"

#include "support/text.h"

#include <stdio.h>

static Cell *find(Cell *cell) {
    while (cell->merged_into)
        cell = cell->merged_into;
    return cell;
}

Cell *cell_of(Inference *inference, const void *holder) {
    Cell *cell = map_get_address(&inference->cells, holder);
    if (!cell) {
        cell = NEW(inference->arena, Cell);
        map_put_address(inference->arena, &inference->cells, holder, cell);
    }
    return find(cell);
}

Cell *inner_cell(Inference *inference, Cell *cell) {
    cell = find(cell);
    if (!cell->inner) {
        cell->inner = NEW(inference->arena, Cell);
        cell->inner->spaces = MAY_BE_NULL;
    }
    return find(cell->inner);
}

static void add_spaces(Inference *inference, Cell *cell, Spaces spaces) {
    cell = find(cell);
    inference->has_changed |= (spaces & ~cell->spaces) != 0;
    cell->spaces |= spaces;
}

static void merge(Inference *inference, Cell *a, Cell *b) {
    a = find(a);
    b = find(b);
    if (a == b)
        return;
    inference->has_changed = true;
    b->merged_into = a;
    a->spaces |= b->spaces;
    if (a->inner && b->inner)
        merge(inference, a->inner, b->inner);
    else if (b->inner)
        a->inner = b->inner;
}

static bool is_pointer(const IrType *type) { return ir_innermost(type)->kind == IR_POINTER; }

// `type` is that of the pointer that flows.
static void flow(Inference *inference, Cell *to, Cell *from, const IrType *type) {
    add_spaces(inference, to, find(from)->spaces);
    if (is_pointer(ir_innermost(type)->element))
        merge(inference, inner_cell(inference, to), inner_cell(inference, from));
}

static void flow_value(Inference *inference, Cell *to, const IrExpr *value) {
    if (value && is_pointer(value->type))
        flow(inference, to, cell_of(inference, value), value->type);
}

// Makes all pointers within and behind an object global ones, or else punned ones. `cell` is used
// if the object is itself a pointer.
static void expose(Inference *inference, const IrType *type, Cell *cell, bool is_punned) {
    type = ir_innermost(type);
    Map *seen = is_punned ? &inference->punned_records : &inference->seeded;
    if (type->kind == IR_POINTER) {
        if (is_punned)
            merge(inference, inference->punned, cell);
        add_spaces(inference, cell, SPACE_BIT(IR_SPACE_GLOBAL) | MAY_BE_NULL);
        expose(inference, type->element,
               is_pointer(type->element) ? inner_cell(inference, cell) : NULL, is_punned);
    } else if (type->record && !map_get_address(seen, type->record)) {
        map_put_address(inference->arena, seen, type->record, type);
        FOR_EACH (IrField, field, type->record->fields)
            expose(inference, field->type, cell_of(inference, field), is_punned);
    }
}

static void pun_target(Inference *inference, const IrExpr *pointer) {
    const IrType *target = pointer->type->element;
    Cell *cell = cell_of(inference, pointer);
    // An array shares one cell with its elements.
    if (is_pointer(target) && pointer->type->kind == IR_POINTER)
        cell = inner_cell(inference, cell);
    expose(inference, target, cell, true);
}

Spaces spaces_of_place(Inference *inference, const IrExpr *place) {
    while (place->kind == IR_MEMBER)
        place = place->operands.items[0];
    if (place->kind == IR_DEREF || place->kind == IR_INDEX)
        return cell_of(inference, place->operands.items[0])->spaces;
    return SPACE_BIT(place->kind == IR_VAR      ? place->var->space
                     : place->kind == IR_STRING ? IR_SPACE_CONSTANT
                                                : IR_SPACE_PRIVATE);
}

static void take_address(Inference *inference, Cell *pointer, const IrExpr *place) {
    add_spaces(inference, pointer, spaces_of_place(inference, place));
    if (is_pointer(place->type))
        merge(inference, inner_cell(inference, pointer), cell_of(inference, place));
}

static bool has_part(const IrType *whole, const IrRecord *part) {
    whole = ir_innermost(whole);
    if (!whole->record)
        return false;
    FOR_EACH (IrField, field, whole->record->fields)
        if (has_part(field->type, part))
            return true;
    return whole->record == part;
}

static bool copies_base_pointers(const IrType *type) {
    const IrRecord *record = ir_innermost(type)->record;
    for (size_t i = 0; record && i < record->fields.count; i++) {
        const IrField *field = record->fields.items[i];
        if (field->is_flattened ? ir_holds_pointer(field->type) : copies_base_pointers(field->type))
            return true;
    }
    return false;
}

// Whether the two agree on the pointers that they hold, as a class and its base do.
static bool are_related(const IrType *a, const IrType *b) {
    a = ir_innermost(a);
    b = ir_innermost(b);
    if (a->record != b->record && (copies_base_pointers(a) || copies_base_pointers(b)))
        return false;
    if (a->record && b->record)
        return !a->record->fields.count || !b->record->fields.count || has_part(a, b->record) ||
               has_part(b, a->record);
    return ir_same_type(a, b);
}

static bool moves_pointer(const IrExpr *expr) {
    return (expr->kind == IR_CAST || (expr->kind == IR_BINARY && expr->op != IR_OP_COMMA)) &&
           expr->type->kind == IR_POINTER && expr->operands.items[0]->type->element;
}

static bool is_address_as_integer(const IrExpr *expr, void *context) {
    (void)context;
    return expr->kind == IR_CAST && ir_is_integer(expr->type) && expr->type->kind != IR_BOOL &&
           expr->operands.items[0]->type->kind == IR_POINTER;
}

static bool keeps_low_bits_only(const IrExpr *expr) {
    int64_t mask = 0;
    if (expr->kind == IR_CAST)
        return ir_size_of(expr->type) < 8;
    return expr->op == IR_OP_REM ||
           (expr->op == IR_OP_AND && ir_constant_integer(expr->operands.items[1], &mask) &&
            mask >= 0 && mask <= UINT32_MAX);
}

// The cast in `((size_t)p + 15) & ~15`, or NULL where an integer is no such address.
static IrExpr *base_of_integer(const Inference *inference, IrExpr *expr) {
    if (is_address_as_integer(expr, NULL))
        return expr;
    bool adjusts = expr->kind == IR_BINARY &&
                   (expr->op == IR_OP_ADD || expr->op == IR_OP_SUB || expr->op == IR_OP_AND ||
                    expr->op == IR_OP_OR) &&
                   !ir_expr_contains(expr->operands.items[1], is_address_as_integer, NULL) &&
                   (!inference->measures_between_spaces ||
                    ir_constant_integer(expr->operands.items[1], &(int64_t){0}));
    if ((!adjusts && expr->kind != IR_CAST) || keeps_low_bits_only(expr))
        return NULL;
    return base_of_integer(inference, expr->operands.items[0]);
}

typedef enum {
    USE_PLAIN,
    USE_RECAST, // a pointer on its way to another cast
    USE_NUMBER  // an integer that will not become a pointer unseen
} Use;

static void visit(Inference *inference, IrExpr *expr, Use use);

static void visit_cast_to_pointer(Inference *inference, IrExpr *cast, Use use) {
    IrExpr *source = cast->operands.items[0];
    Cell *cell = cell_of(inference, cast);
    if (!source->type->element) {
        const IrExpr *base = base_of_integer(inference, source);
        visit(inference, source, base ? USE_NUMBER : USE_PLAIN);
        const Cell *from = base ? cell_of(inference, base->operands.items[0]) : inference->punned;
        // A pass that knows the space has put it in the type.
        add_spaces(inference, cell,
                   cast->type->space ? SPACE_BIT(cast->type->space) : find((Cell *)from)->spaces);
        pun_target(inference, cast);
        return;
    }
    visit(inference, source, USE_RECAST);
    add_spaces(inference, cell,
               source->type->kind == IR_ARRAY ? spaces_of_place(inference, source)
                                              : cell_of(inference, source)->spaces);
    if (use == USE_RECAST)
        return;
    while (moves_pointer(source))
        source = source->operands.items[0];
    if (!are_related(source->type->element, cast->type->element)) {
        pun_target(inference, source);
        pun_target(inference, cast);
    } else if (is_pointer(cast->type->element)) {
        Cell *held = cell_of(inference, source);
        merge(inference, inner_cell(inference, cell),
              source->type->kind == IR_ARRAY ? held : inner_cell(inference, held));
    }
}

static void visit_stmt(Inference *inference, IrStmt *stmt) {
    if (!stmt)
        return;
    FOR_EACH (IrStmt, child, stmt->statements)
        visit_stmt(inference, child);
    visit(inference, stmt->value, USE_PLAIN);
    if (stmt->kind == IR_DECL)
        flow_value(inference, cell_of(inference, stmt->var), stmt->value);
    if (stmt->kind == IR_RETURN)
        flow_value(inference, &inference->current->result, stmt->value);
    visit_stmt(inference, stmt->body);
    visit_stmt(inference, stmt->otherwise);
    visit(inference, stmt->step, USE_PLAIN);
    if (stmt->assembly)
        FOR_EACH (IrExpr, operand, stmt->assembly->operands) {
            visit(inference, operand, USE_PLAIN);
            if (operand_index < stmt->assembly->output_count)
                expose(inference, operand->type, cell_of(inference, operand), false);
        }
}

static void visit_clone(Inference *inference, Clone *clone) {
    if (clone->round == inference->round)
        return;
    clone->round = inference->round;
    PUSH(inference->arena, inference->live, clone);
    Clone *caller = inference->current;
    inference->current = clone;
    visit_stmt(inference, clone->function->body);
    inference->current = caller;
}

static Clone *clone_for(Inference *inference, IrFunction *function, const char *spaces) {
    Arena *arena = inference->arena;
    char key[32];
    snprintf(key, sizeof key, "%p", (void *)function);
    const char *full_key = *spaces ? arena_printf(arena, "%s:%s", key, spaces) : key;
    Clone *clone = map_get(&inference->clones, full_key);
    if (!clone) {
        clone = NEW(arena, Clone);
        clone->original = function;
        clone->function = *spaces ? ir_copy_function(arena, function) : function;
        map_put(arena, &inference->clones, full_key, clone);
    }
    return clone;
}

static void visit_call(Inference *inference, IrExpr *call) {
    Text key = {.arena = inference->arena};
    FOR_EACH (IrExpr, argument, call->operands) {
        if (argument->type->kind != IR_POINTER)
            continue;
        Spaces spaces = cell_of(inference, argument)->spaces;
        // A clone for an argument that nothing has reached yet would most likely go unused.
        if (!spaces && !inference->is_forced) {
            inference->has_waited = true;
            return;
        }
        text_printf(&key, "%c", 'a' + (int)(spaces >> 1));
    }
    Clone *callee = clone_for(inference, call->function, text_string(&key));
    map_put_address(inference->arena, &inference->callees, call, callee);
    FOR_EACH (IrExpr, argument, call->operands)
        flow_value(inference,
                   cell_of(inference, callee->function->parameters.items[argument_index]),
                   argument);
    visit_clone(inference, callee);
    if (call->type->kind == IR_POINTER)
        flow(inference, cell_of(inference, call), &callee->result, call->type);
}

// One that gives a pointer gives its first pointer operand, as memcpy does, or else global memory.
static void visit_builtin(Inference *inference, IrExpr *call) {
    const IrExpr *first = NULL;
    FOR_EACH (IrExpr, operand, call->operands) {
        if (operand->type->kind != IR_POINTER)
            continue;
        pun_target(inference, operand);
        first = first ? first : operand;
    }
    if (call->type->kind != IR_POINTER)
        return;
    pun_target(inference, call);
    add_spaces(inference, cell_of(inference, call),
               MAY_BE_NULL |
                   (first ? cell_of(inference, first)->spaces : SPACE_BIT(IR_SPACE_GLOBAL)));
}

static void visit_list(Inference *inference, IrExpr *list) {
    const IrRecord *record = list->type->record;
    if (record && record->is_union)
        expose(inference, list->type, NULL, true);
    FOR_EACH (IrExpr, element, list->operands) {
        if (!is_pointer(element->type))
            continue;
        const void *holder = !record ? (void *)list
                             : record->is_union && list->field
                                 ? list->field
                                 : record->fields.items[element_index];
        flow_value(inference, cell_of(inference, holder), element);
    }
}

// A place has the cell of what it names.
static void visit_place(Inference *inference, IrExpr *place) {
    IrExpr *first = place->operands.count ? place->operands.items[0] : NULL;
    if (place->kind == IR_MEMBER && first->type->record->is_union)
        expose(inference, first->type, NULL, true);
    if (place->kind == IR_VAR && place->var->storage == IR_STORAGE_DYNAMIC_SHARED)
        expose(inference, place->type, cell_of(inference, place->var), true);
    if (!is_pointer(place->type))
        return;
    Cell *cell = place->kind == IR_VAR      ? cell_of(inference, place->var)
                 : place->kind == IR_MEMBER ? cell_of(inference, place->field)
                                            : inner_cell(inference, cell_of(inference, first));
    map_put_address(inference->arena, &inference->cells, place, cell);
    // Zeros fill what an initialiser leaves out.
    if (place->kind != IR_VAR || place->type->kind == IR_ARRAY)
        add_spaces(inference, cell, MAY_BE_NULL);
}

bool is_pointer_difference(const IrExpr *expr) {
    return expr->kind == IR_BINARY && expr->op == IR_OP_SUB &&
           expr->operands.items[1]->type->kind == IR_POINTER;
}

static void note_distance(Inference *inference, IrExpr *to, IrExpr *from) {
    to = base_of_integer(inference, to);
    from = base_of_integer(inference, from);
    if (!to || !from || inference->measures_between_spaces)
        return;
    Spaces a = cell_of(inference, to->operands.items[0])->spaces & ~(Spaces)MAY_BE_NULL;
    Spaces b = cell_of(inference, from->operands.items[0])->spaces & ~(Spaces)MAY_BE_NULL;
    if (a && b && a != b)
        inference->measures_between_spaces = inference->has_changed = true;
}

static void visit_operator(Inference *inference, IrExpr *expr) {
    IrExpr **operands = expr->operands.items;
    if (expr->kind == IR_BINARY && expr->op == IR_OP_SUB)
        note_distance(inference, operands[0], operands[1]);
    if (expr->kind == IR_ASSIGN && is_pointer(operands[0]->type))
        flow_value(inference, cell_of(inference, operands[0]), operands[1]);
    bool compares = expr->kind == IR_BINARY && expr->op != IR_OP_COMMA &&
                    is_pointer(operands[0]->type) && is_pointer(operands[1]->type);
    if (!compares && expr->type->kind != IR_POINTER)
        return;
    // The cell of a comparison is where its two sides meet.
    FOR_EACH (IrExpr, operand, expr->operands)
        if (operand_index || (expr->kind != IR_CONDITIONAL && expr->op != IR_OP_COMMA))
            flow_value(inference, cell_of(inference, expr), operand);
}

static Use use_of_first(const IrExpr *expr, Use use) {
    if (use == USE_RECAST)
        return moves_pointer(expr) ? USE_RECAST : USE_PLAIN;
    bool computes = (expr->kind == IR_BINARY || expr->kind == IR_CAST) && ir_is_integer(expr->type);
    return computes && (use == USE_NUMBER || keeps_low_bits_only(expr)) ? USE_NUMBER : USE_PLAIN;
}

static void visit(Inference *inference, IrExpr *expr, Use use) {
    if (!expr)
        return;
    if (expr->kind == IR_CAST && expr->type->kind == IR_POINTER) {
        visit_cast_to_pointer(inference, expr, use);
        return;
    }
    IrExpr **operands = expr->operands.items;
    FOR_EACH (IrExpr, operand, expr->operands)
        visit(inference, operand, operand_index ? USE_PLAIN : use_of_first(expr, use));
    switch (expr->kind) {
    case IR_INTEGER:
        if (expr->type->kind == IR_POINTER)
            add_spaces(inference, cell_of(inference, expr),
                       MAY_BE_NULL | SPACE_BIT(expr->type->space));
        break;
    case IR_VAR:
    case IR_MEMBER:
    case IR_DEREF:
    case IR_INDEX:
        visit_place(inference, expr);
        break;
    case IR_ADDRESS:
        take_address(inference, cell_of(inference, expr), operands[0]);
        break;
    case IR_CAST:
        // The translator's own casts, which are implicit, only show an address to a helper.
        if (is_address_as_integer(expr, NULL) && !expr->is_implicit &&
            use_of_first(expr, use) != USE_NUMBER) {
            add_spaces(inference, inference->punned, cell_of(inference, operands[0])->spaces);
            pun_target(inference, operands[0]);
        }
        break;
    case IR_CALL:
        visit_call(inference, expr);
        break;
    case IR_BUILTIN:
        visit_builtin(inference, expr);
        break;
    case IR_LIST:
        visit_list(inference, expr);
        break;
    default:
        visit_operator(inference, expr);
    }
}

static void run_round(Inference *inference) {
    inference->round++;
    inference->has_changed = inference->has_waited = false;
    inference->live.count = 0;
    FOR_EACH (IrFunction, kernel, inference->pass->module->kernels) {
        FOR_EACH (IrFunction, form, kernel->forms) {
            FOR_EACH (IrVar, parameter, form->parameters)
                expose(inference, parameter->type, cell_of(inference, parameter), false);
            visit_clone(inference, clone_for(inference, form, ""));
        }
    }
}

void infer_address_spaces(Pass *pass) {
    Inference inference = {.pass = pass, .arena = pass->arena, .punned = NEW(pass->arena, Cell)};
    inference.punned->spaces = SPACE_BIT(IR_SPACE_GLOBAL) | MAY_BE_NULL;
    FOR_EACH (IrVar, var, pass->module->variables)
        expose(&inference, var->type, cell_of(&inference, var), false);
    do {
        run_round(&inference);
        inference.is_forced |= !inference.has_changed;
    } while (inference.has_changed || inference.has_waited);
    apply_spaces(&inference);
}
