// Declarations within a function: objects, references and structured bindings.
#include "frontend/import/constants.h"
#include "frontend/import/cxx/lifetimes.h"
#include "frontend/import/expr.h"
#include "frontend/import/names.h"
#include "frontend/import/objects.h"
#include "frontend/import/types.h"
#include "frontend/import/variables.h"

void bind_local(Importer *im, Function *function, CXCursor declaration, IrExpr *place) {
    map_put_address(im->arena, &function->locals, identity(declaration), place);
}

static const IrType *with_bounds(Importer *im, const IrType *type, CursorList bounds,
                                 size_t level) {
    if (type->kind != IR_ARRAY || level == bounds.count)
        return type;
    IrType *spelled = ir_copy_type(im->arena, type);
    spelled->length_spelling = spelled_integer(im, bounds.items[level]);
    spelled->element = with_bounds(im, type->element, bounds, level + 1);
    return spelled;
}

const IrType *declared_type(Importer *im, CXCursor variable) {
    return with_bounds(im, import_type(im, query_type(variable)),
                       query_variable(im->arena, variable)->bounds, 0);
}

static bool is_call(const IrExpr *expr, void *context) {
    (void)context;
    return expr->kind == IR_CALL;
}

// Where the language evaluates an initialiser at compile time, the result is Clang's: a function
// can tell the difference, by std::is_constant_evaluated().
static IrExpr *local_value(Importer *im, CXCursor variable, CXCursor initialiser, CXType type) {
    bool is_evaluated = query_variable(im->arena, variable)->is_constant_initialised &&
                        !is_reference(query_type(variable));
    IrExpr *value = NULL;
    if (is_evaluated && !is_plain_arithmetic(im, initialiser))
        value = import_evaluated(im, query_first_value(im->arena, variable), type);
    if (value)
        return value;
    value = import_initialiser(im, initialiser, type);
    bool may_fold = !is_object_reference(type) && import_type(im, type)->is_const &&
                    ir_expr_contains(value, is_call, NULL);
    IrExpr *folded = may_fold ? folded_number(im, initialiser) : NULL;
    return folded ? folded : value;
}

static void define_variable(Importer *im, IrStmt *block, IrVar *var, IrExpr *value) {
    Arena *arena = im->arena;
    value = value ? plain_value(value) : NULL;
    bool is_direct = value && fits_initialiser(value) &&
                     !(value->kind == IR_LIST && ir_expr_mentions(value, var));
    if (!is_direct)
        var->type = ir_qualified(arena, var->type, false, ir_innermost(var->type)->is_volatile);
    ir_append(arena, block, ir_decl(arena, var, is_direct ? value : NULL));
    if (value && !is_direct)
        store(im, block, ir_var(arena, var), value);
}

void import_automatic(Importer *im, IrStmt *block, CXCursor cursor, const char *name) {
    Arena *arena = im->arena;
    Function *function = im->now.function;
    const VariableFacts *facts = query_variable(arena, cursor);
    CXType type = query_type(cursor);
    CXCursor initialiser = facts->initialiser;
    const char *own_name = name ? name : local_name(im, cursor);
    IrVar *var = ir_new_var(arena, *own_name ? own_name : "members", declared_type(im, cursor),
                            IR_STORAGE_AUTO);
    var->alignment = facts->alignment;
    var->location = locate(im, cursor);
    var->is_temporary = name != NULL;
    // A reference to a whole temporary is just a name for it.
    const Node *temporary = is_object_reference(type) ? temporary_behind(im, initialiser) : NULL;
    if (temporary && temporary->is_extended) {
        type = temporary->type;
        initialiser = temporary->operand;
        var->type = import_type(im, type);
    }
    bool is_returned =
        exists(function->returned) && identity(function->returned) == identity(cursor);
    // The variable is in scope within its own initialiser, and stays bound if that is refused.
    IrExpr *place = is_returned ? ir_deref(arena, ir_var(arena, function->result))
                                : referent(im, type, ir_var(arena, var));
    bind_local(im, function, cursor, place);
    Extension kept = {.block = block}, *outer = im->now.extension;
    im->now.extension = &kept;
    IrExpr *value = exists(initialiser) ? local_value(im, cursor, initialiser, type) : NULL;
    im->now.extension = outer;
    if (is_returned) {
        store(im, block, copy_expr(im, place), value);
    } else if (name && is_object_reference(type) && value->kind == IR_ADDRESS &&
               value->operands.items[0]->kind == IR_VAR) {
        bind_local(im, function, cursor, value->operands.items[0]);
    } else {
        define_variable(im, block, var, value);
        bind_local(im, function, cursor, referent(im, type, ir_var(arena, var)));
    }
    FOR_EACH (IrExpr, cleanup, kept.cleanups)
        append_cleanup(im, block, cleanup);
    if (!is_returned)
        append_cleanup(im, block, destruction(im, type, ir_var(arena, var)));
    if (facts->has_cleanup_attribute)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "the attribute 'cleanup' cannot be translated; use a destructor");
}

void import_declaration(Importer *im, IrStmt *block, CXCursor declaration) {
    // Types, aliases and static assertions are imported where they are used, if at all.
    const VariableFacts *facts = query_variable(im->arena, declaration);
    if (!facts)
        return;
    im->now.at = declaration;
    bool is_shared = is_shared_variable(im->arena, declaration);
    if (facts->is_static || is_shared) {
        IrExpr *place = facts->is_local || is_shared ? import_static(im, declaration, true) : NULL;
        if (place && place->kind == IR_VAR && place->var->storage != IR_STORAGE_MACRO &&
            !is_object_reference(query_type(declaration)))
            ir_append(im->arena, block, ir_decl(im->arena, place->var, NULL));
        return;
    }
    import_automatic(im, block, declaration, NULL);
    for (size_t i = 0; i < facts->bindings.count; i++) {
        CXCursor holder;
        query_binding(facts->bindings.items[i], &holder);
        if (exists(holder))
            import_automatic(im, block, holder, NULL);
    }
}
