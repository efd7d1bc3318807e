// Hands each kind of expression to its importer, and has the simple ones itself.
#include "frontend/import/expr.h"

#include "frontend/import/constants.h"
#include "frontend/import/cxx/classes.h"
#include "frontend/import/cxx/lifetimes.h"
#include "frontend/import/cxx/lists.h"
#include "frontend/import/names.h"
#include "frontend/import/objects.h"
#include "frontend/import/source.h"
#include "frontend/import/stmt.h"
#include "frontend/import/types.h"
#include "frontend/import/variables.h"

typedef IrExpr *NodeImporter(Importer *im, const Node *node);

const Node *bare_node(Importer *im, CXCursor cursor) {
    const Node *node = query_node(im->node_arena, cursor);
    while (node->kind == NODE_WRAPPER || node->kind == NODE_PARENTHESES)
        node = query_node(im->node_arena, node->operand);
    return node;
}

const Node *written_node(Importer *im, CXCursor cursor) {
    const Node *node = bare_node(im, cursor);
    return node->kind == NODE_CAST && node->is_implicit ? written_node(im, node->operand) : node;
}

IrExpr *import_initialiser(Importer *im, CXCursor cursor, CXType type) {
    IrExpr *value = import_expr(im, cursor);
    return is_object_reference(type) ? address_of(im, value) : value;
}

static bool is_built_in_variable(const IrExpr *expr, void *context) {
    (void)context;
    return expr->rule && expr->rule->kind == RULE_VARIABLE;
}

// A built-in variable has no address in OpenCL, only that of a copy in the function at hand.
IrExpr *import_escaping(Importer *im, CXCursor cursor, CXType type) {
    IrExpr *value = import_initialiser(im, cursor, type);
    if (is_object_reference(type) && value->kind == IR_STATEMENTS && value->var &&
        ir_expr_contains(value, is_built_in_variable, NULL))
        refuse(
            im, DIAG_UNSUPPORTED_CONSTRUCT,
            "a reference to a built-in variable would outlive this function; keep a copy instead");
    return value;
}

IrExpr *import_object(Importer *im, CXCursor cursor) {
    IrExpr *object = import_expr(im, cursor);
    return object->type->kind == IR_POINTER ? ir_deref(im->arena, object) : object;
}

IrExpr *after_effects_of(Importer *im, CXCursor discarded, IrExpr *value) {
    if (!exists(discarded) || !query_has_effects(discarded))
        return value;
    return preceded_by(im, ir_cast(im->arena, ir_scalar(IR_VOID), import_expr(im, discarded)),
                       value);
}

static IrExpr *import_operand(Importer *im, const Node *node) {
    return import_expr(im, node->operand);
}

static IrExpr *read_operand(Importer *im, const Node *node) {
    return import_read(im, node->operand);
}

static IrExpr *import_parentheses(Importer *im, const Node *node) {
    IrExpr *inner = import_operand(im, node);
    inner->has_parentheses |= inner->kind == IR_BINARY && !is_from_macro(im, node->cursor);
    return inner;
}

static IrExpr *import_zero(Importer *im, const Node *node) {
    return node->type.kind == CXType_Void
               ? no_value(im)
               : with_destructor(im, zero_of(im, node->type), node->type);
}

static IrExpr *import_name(Importer *im, const Node *node) {
    return import_named(im, node, node->is_constant_use);
}

static IrExpr *read_name(Importer *im, const Node *node) { return import_named(im, node, true); }

static IrExpr *member_of(Importer *im, const Node *node, bool wants_value) {
    if (node->declaration.kind != CXCursor_FieldDecl)
        return after_effects_of(im, node->operand, import_named(im, node, wants_value));
    const Node *owner = bare_node(im, node->operand);
    IrExpr *builtin =
        owner->kind == NODE_NAME
            ? builtin_variable(im, owner->declaration, cursor_name(im->arena, node->declaration))
            : NULL;
    if (builtin)
        return builtin;
    const Member *member = member_for(im, node->declaration);
    IrExpr *object = import_object(im, node->operand), *result = plain_value(object);
    // C can take a member of a call's result without a variable for it.
    if (result->kind == IR_CALL && member->field && member->field->type->kind != IR_ARRAY)
        return referent(im, member->type, ir_member(im->arena, result, member->field));
    return referent(im, member->type, member_place(im, object, member));
}

static IrExpr *import_member(Importer *im, const Node *node) {
    return member_of(im, node, node->is_constant_use);
}

static IrExpr *read_member(Importer *im, const Node *node) { return member_of(im, node, true); }

static IrExpr *import_this(Importer *im, const Node *node) {
    const Class *class = class_of(im, query_inner_type(node->type));
    Object object = im->now.default_this;
    if (object.class != class && im->now.function)
        object = im->now.function->this_object;
    if (object.class != class)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "'this' cannot be translated here");
    return ir_address(im->arena, copy_expr(im, object.place));
}

static IrExpr *import_opaque(Importer *im, const Node *node) {
    const IrExpr *meaning = node->kind == NODE_ARRAY_INDEX
                                ? im->now.array_index
                                : map_get_address(&im->opaque, identity(node->cursor));
    if (!meaning)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "this expression cannot be translated (%s)",
               node->name);
    return copy_expr(im, meaning);
}

static IrExpr *import_default(Importer *im, const Node *node) {
    Surroundings outer = im->now;
    if (!exists(outer.default_user))
        im->now.default_user = node->cursor;
    if (node->kind == NODE_DEFAULT_MEMBER)
        im->now.default_this = outer.aggregate;
    IrExpr *value = import_operand(im, node);
    im->now.default_user = outer.default_user;
    im->now.default_this = outer.default_this;
    return value;
}

// Device code has no exceptions. What would throw one ends the kernel with an error.
static IrExpr *import_throw(Importer *im, const Node *node) {
    (void)node;
    return call_rule(im, "__trap", ir_scalar(IR_VOID), NULL);
}

static NodeImporter *const importers[] = {
    [NODE_WRAPPER] = import_operand,
    [NODE_PARENTHESES] = import_parentheses,
    [NODE_LITERAL] = import_literal,
    [NODE_CONSTANT] = import_constant,
    [NODE_SOURCE_PLACE] = import_constant,
    [NODE_SIZEOF] = import_sizeof,
    [NODE_STRING] = import_string,
    [NODE_ZERO] = import_zero,
    [NODE_NAME] = import_name,
    [NODE_MEMBER] = import_member,
    [NODE_THIS] = import_this,
    [NODE_CAST] = import_cast,
    [NODE_UNARY] = import_unary,
    [NODE_BINARY] = import_binary,
    [NODE_THREE_WAY] = import_three_way,
    [NODE_CONDITIONAL] = import_conditional,
    [NODE_ELVIS] = import_elvis,
    [NODE_OPAQUE] = import_opaque,
    [NODE_SUBSCRIPT] = import_subscript,
    [NODE_CALL] = import_call,
    [NODE_LAUNCH] = import_launch,
    [NODE_POINTER_CALL] = import_pointer_call,
    [NODE_CONSTRUCT] = import_construction,
    [NODE_TEMPORARY] = import_temporary,
    [NODE_LIST] = import_list,
    [NODE_INITIALIZER_LIST] = import_initializer_list,
    [NODE_ARRAY_COPY] = import_array_copy,
    [NODE_ARRAY_INDEX] = import_opaque,
    [NODE_DEFAULT_ARGUMENT] = import_default,
    [NODE_DEFAULT_MEMBER] = import_default,
    [NODE_COMPOUND_LITERAL] = import_operand,
    [NODE_LAMBDA] = import_lambda,
    [NODE_NEW] = import_new,
    [NODE_DELETE] = import_delete,
    [NODE_STATEMENTS] = import_statement_expr,
    [NODE_THROW] = import_throw,
    [NODE_NEXT_ARGUMENT] = import_next_argument,
};

// Where only the value is wanted, a constant needs no object.
static NodeImporter *const readers[COUNT_OF(importers)] = {
    [NODE_WRAPPER] = read_operand, [NODE_PARENTHESES] = read_operand,     [NODE_NAME] = read_name,
    [NODE_MEMBER] = read_member,   [NODE_CONDITIONAL] = read_conditional,
};

static IrExpr *import_node(Importer *im, CXCursor cursor, bool wants_value) {
    const Node *node = query_node(im->node_arena, cursor);
    CXCursor outer = im->now.at;
    if (!node->is_implicit)
        im->now.at = cursor;
    descend(im);
    NodeImporter *import =
        wants_value && readers[node->kind] ? readers[node->kind] : importers[node->kind];
    if (!import)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "this expression cannot be translated (%s)",
               node->name);
    IrExpr *expr = import(im, node);
    if (!node->is_implicit) {
        expr = named_after_macros(im, node, expr);
        expr->location = locate(im, cursor);
    }
    im->now.at = outer;
    im->now.depth--;
    return expr;
}

IrExpr *import_expr(Importer *im, CXCursor cursor) { return import_node(im, cursor, false); }

IrExpr *import_read(Importer *im, CXCursor glvalue) { return import_node(im, glvalue, true); }
