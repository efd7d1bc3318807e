// Calls: passing the object, the arguments and the place for the result.
#include "frontend/import/constants.h"
#include "frontend/import/cxx/dispatch.h"
#include "frontend/import/cxx/lifetimes.h"
#include "frontend/import/cxx/member_pointers.h"
#include "frontend/import/expr.h"
#include "frontend/import/names.h"
#include "frontend/import/objects.h"
#include "frontend/import/types.h"

// An argument is a glvalue exactly where its parameter is a reference.
IrExprList import_arguments(Importer *im, CursorList arguments) {
    IrExprList values = {0};
    for (size_t i = 0; i < arguments.count; i++) {
        const Node *node = query_node(im->node_arena, arguments.items[i]);
        IrExpr *value = import_expr(im, node->cursor);
        if (node->is_glvalue && !is_function_type(node->type))
            value = address_of(im, value);
        else if (is_passed_by_address(im, node->type))
            value = address_of(im, as_construction(im, value));
        PUSH(im->arena, values, value);
    }
    return values;
}

// `leading` has the operands that come before the place for the result.
static IrExpr *finish_call(Importer *im, Function *callee, IrExprList leading,
                           IrExprList arguments) {
    Arena *arena = im->arena;
    IrExpr *call = ir_call(arena, callee->ir, NULL, NULL), *construction = NULL;
    call->location = locate(im, im->now.at);
    call->operands = leading;
    if (callee->result) {
        construction = new_construction(im, callee->result->type->element);
        PUSH(arena, call->operands, ir_address(arena, ir_var(arena, construction->var)));
    }
    size_t named = callee->ir->parameters.count - call->operands.count - !!callee->more_arguments;
    for (size_t i = 0; i < named; i++)
        PUSH(arena, call->operands, arguments.items[i]);
    if (callee->more_arguments)
        PUSH(arena, call->operands, packed_arguments(im, arguments, named));
    if (!construction)
        return referent(im, callee->result_type, call);
    append_expr(im, construction->body, call);
    return with_destructor(im, construction, callee->result_type);
}

IrExpr *call_function(Importer *im, Function *callee, IrExpr *object, IrExprList arguments) {
    IrExprList leading = {0};
    if (object)
        PUSH(im->arena, leading, address_of(im, object));
    return finish_call(im, callee, leading, arguments);
}

// C++17 evaluates the right side of an overloaded assignment first.
static IrExpr *call_in_order(Importer *im, const Node *node, Function *callee, IrExpr *object,
                             IrExprList arguments) {
    IrExpr *result = call_function(im, callee, object, arguments), *call = result;
    if (!node->is_assignment)
        return result;
    while (call->function != callee->ir)
        call = call->body ? call->body->statements.items[0]->value : call->operands.items[0];
    call->is_right_to_left = true;
    return result;
}

// The target may be a base whose tail padding holds members of a derived class. The operator that
// Clang has written out assigns member by member.
static bool assigns_whole(const Class *class, const IrExpr *target) {
    return class->facts->data_size == class->facts->size ||
           (target->kind == IR_VAR && !class->facts->is_empty);
}

static IrExpr *call_method(Importer *im, const Node *node, const FunctionFacts *facts) {
    Class *owner = parent_class(im, node->declaration);
    // Such as the conversion of a std::integral_constant.
    IrExpr *folded = facts->is_constexpr && owner->facts->is_empty && !node->is_glvalue &&
                             !node->operands.count && !owner->facts->is_closure
                         ? folded_number(im, node->cursor)
                         : NULL;
    if (folded)
        return folded;
    IrExpr *object = import_object(im, node->object);
    if (facts->is_trivial && facts->copies && assigns_whole(owner, object))
        return ir_assign(im->arena, place_of(im, object), import_expr(im, node->operands.items[0]));
    if (node->declaration.kind == CXCursor_Destructor && !node->is_virtual) {
        IrExpr *destroy = destruction(im, owner->type, object);
        return destroy ? destroy : ir_cast(im->arena, ir_scalar(IR_VOID), address_of(im, object));
    }
    Function *callee = node->is_virtual ? virtual_dispatcher(im, node->declaration)
                                        : import_function(im, node->declaration);
    return call_in_order(im, node, callee, object, import_arguments(im, node->operands));
}

// A constant call is folded, which also lets constexpr functions recurse.
static IrExpr *call_free_function(Importer *im, const Node *node, const FunctionFacts *facts) {
    IrExpr *builtin = import_builtin_call(im, node);
    if (builtin)
        return builtin;
    IrExprList arguments = import_arguments(im, node->operands);
    bool is_constant = facts->is_constexpr && !node->is_glvalue;
    FOR_EACH (IrExpr, argument, arguments)
        is_constant &= is_constant_tree(argument);
    IrExpr *result = is_constant ? folded_number(im, node->cursor) : NULL;
    return result
               ? result
               : call_in_order(im, node, import_function(im, node->declaration), NULL, arguments);
}

IrExpr *import_call(Importer *im, const Node *node) {
    const FunctionFacts *facts = query_function(im->arena, node->declaration);
    return facts->has_this
               ? call_method(im, node, facts)
               : after_effects_of(im, node->object, call_free_function(im, node, facts));
}

static IrExpr *call_method_pointer(Importer *im, const Node *node) {
    Arena *arena = im->arena;
    IrExpr *self = address_of(im, import_object(im, node->object));
    IrExprList leading = {0};
    const Evaluated *known = query_folded(arena, node->operand);
    if (known && exists(known->target)) {
        Function *callee = method_behind_pointer(im, known->target);
        PUSH(arena, leading, offset_pointer(im, self, known->integer, callee->owner->ir));
        return finish_call(im, callee, leading, import_arguments(im, node->operands));
    }
    Function *callee =
        pointer_dispatcher(im, query_inner_type(query_type(node->operand)), self->type);
    PUSH(arena, leading, self);
    PUSH(arena, leading, import_expr(im, node->operand));
    return finish_call(im, callee, leading, import_arguments(im, node->operands));
}

IrExpr *import_pointer_call(Importer *im, const Node *node) {
    if (exists(node->object))
        return call_method_pointer(im, node);
    CXType type = query_inner_type(query_type(node->operand));
    if (!is_function_type(type))
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "this call cannot be translated");
    const Evaluated *known = query_folded(im->arena, node->operand);
    if (known && known->kind == VALUE_ADDRESS && known->target.kind == CXCursor_FunctionDecl &&
        exists(find_definition(im, known->target)) &&
        !has_attribute(known->target, CXCursor_CUDAGlobalAttr))
        return call_function(im, import_function(im, known->target), NULL,
                             import_arguments(im, node->operands));
    IrExprList leading = {0};
    PUSH(im->arena, leading, import_expr(im, node->operand));
    return finish_call(im, pointer_dispatcher(im, type, NULL), leading,
                       import_arguments(im, node->operands));
}
