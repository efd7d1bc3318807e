// Declarations within a function: objects and references.
#include "frontend/import/importer.h"

#include <string.h>

const char *local_name(Importer *im, CXCursor declaration) {
    const char *name = cursor_name(im->arena, declaration);
    if (declaration.kind == CXCursor_UnexposedDecl && *name == '[')
        return "parts";
    return is_library_code(declaration) ? name + strspn(name, "_") : name;
}

void bind_local(Importer *im, CXCursor declaration, IrExpr *place) {
    map_put_address(im->arena, &im->current->locals, identity(declaration), place);
}

static void clean_up_later(Importer *im, IrStmt *block, IrExpr *cleanup) {
    if (cleanup)
        ir_append(im->arena, block, ir_new_stmt(im->arena, IR_CLEANUP, cleanup));
}

static bool is_whole_temporary(const IrExpr *address) {
    return address->kind == IR_STATEMENTS && address->var &&
           address->operands.items[0]->kind == IR_ADDRESS;
}

// `value` is what import_initialiser gives for `type`, or NULL. Returns the place of the object.
IrExpr *define_local(Importer *im, IrStmt *block, IrVar *var, CXType type, IrExpr *value) {
    Arena *arena = im->arena;
    bool is_address = is_reference(type) && var->type->kind == IR_POINTER;
    if (is_address && is_whole_temporary(value)) {
        // The reference is just a name for the temporary.
        is_address = false;
        value->operands.items[0] = ir_deref(arena, value->operands.items[0]);
        var->type = value->type = value->var->type;
        type = pointee_of(type);
    }
    value = value ? plain_value(value) : NULL;
    bool may_keep = is_address || var->type->kind != IR_POINTER;
    IrExprList kept = value && may_keep ? extend_lifetimes(im, value) : (IrExprList){0};
    bool is_direct =
        value && !is_construction(value) &&
        (var->type->kind != IR_ARRAY || value->kind == IR_LIST || value->kind == IR_STRING);
    if (!is_direct)
        var->type = ir_qualified(arena, var->type, false, ir_innermost(var->type)->is_volatile);
    ir_append(arena, block, ir_decl(arena, var, is_direct ? value : NULL));
    if (!is_direct)
        store(im, block, ir_var(arena, var), value);
    FOR_EACH (IrExpr, cleanup, kept)
        clean_up_later(im, block, cleanup);
    if (var->type->kind != IR_POINTER)
        clean_up_later(im, block, destruction(im, type, ir_var(arena, var)));
    return is_address ? ir_deref(arena, ir_var(arena, var)) : ir_var(arena, var);
}

static bool is_run_time_value(const IrExpr *expr, void *context) {
    (void)context;
    return expr->kind == IR_ASSIGN || expr->kind == IR_BUILTIN ||
           (expr->kind == IR_UNARY && expr->op >= IR_OP_PRE_INC) ||
           (expr->kind == IR_VAR && expr->var->storage != IR_STORAGE_MACRO &&
            !expr->var->is_temporary && !ir_innermost(expr->var->type)->is_const) ||
           expr->kind == IR_DEREF;
}

static bool is_call(const IrExpr *expr, void *context) {
    (void)context;
    return expr->kind == IR_CALL;
}

static IrExpr *local_value(Importer *im, CXCursor cursor, const IrType *type) {
    CXCursor initialiser = clang_Cursor_getVarDeclInitializer(cursor);
    if (clang_Cursor_isNull(initialiser))
        return NULL;
    if (initialiser.kind == CXCursor_CallExpr &&
        clang_getCursorReferenced(initialiser).kind == CXCursor_Constructor &&
        !clang_Cursor_getNumArguments(initialiser)) {
        // `T x;` and `T x{};` are the same node, but only the second starts from zeros.
        const char *printed = pretty_printed(im, cursor);
        return import_construction(im, initialiser,
                                   ends_with(printed, "}") || ends_with(printed, ")"));
    }
    IrExpr *value = import_initialiser(im, initialiser, clang_getCursorType(cursor));
    bool may_fold = type->is_const && ir_expr_contains(value, is_call, NULL) &&
                    !ir_expr_contains(value, is_run_time_value, NULL);
    IrExpr *folded = may_fold ? evaluate(im, initialiser, type) : NULL;
    return folded ? folded : value;
}

const IrType *declared_type(Importer *im, CXCursor variable) {
    const IrType *type = import_type(im, clang_getCursorType(variable));
    if (type->kind != IR_ARRAY)
        return type;
    // The bounds are children of the declaration, innermost first. Only their spelling is wanted.
    CursorList children = cursor_expressions(im->arena, variable);
    IrType *spelled = ir_copy_type(im->arena, type);
    for (IrType *level = spelled; level->kind == IR_ARRAY;
         level = (IrType *)(level->element = ir_copy_type(im->arena, level->element))) {
        for (size_t i = 0; i < children.count && !level->length_spelling; i++) {
            const IrExpr *bound = identity(children.items[i]) ==
                                          identity(clang_Cursor_getVarDeclInitializer(variable))
                                      ? NULL
                                      : evaluate(im, children.items[i], ir_scalar(IR_LONG));
            IrExpr *written = bound && bound->integer == level->length
                                  ? import_expr(im, children.items[i])
                                  : NULL;
            if (written && is_constant_tree(written))
                level->length_spelling = written;
        }
    }
    return spelled;
}

static void import_automatic(Importer *im, IrStmt *block, CXCursor cursor) {
    Arena *arena = im->arena;
    CXType type = clang_getCursorType(cursor);
    IrVar *var =
        ir_new_var(arena, local_name(im, cursor), declared_type(im, cursor), IR_STORAGE_AUTO);
    var->alignment = declared_alignment(im, cursor);
    var->location = locate(im, cursor);
    bool is_returned = !clang_Cursor_isNull(im->current->returned) &&
                       identity(im->current->returned) == identity(cursor);
    // The variable is in scope within its own initialiser, and stays bound if that is refused.
    IrExpr *place = ir_var(arena, is_returned ? im->current->result : var);
    place = is_returned || (is_reference(type) && var->type->kind == IR_POINTER)
                ? ir_deref(arena, place)
                : place;
    bind_local(im, cursor, place);
    IrExpr *value = local_value(im, cursor, var->type);
    if (is_returned) {
        store(im, block, again(im, place), value);
        return;
    }
    if (value && value->type->kind == IR_POINTER && var->type->kind == IR_ARRAY)
        var->type = decayed_type(im, var->type);
    place = define_local(im, block, var, type, value);
    bind_local(im, cursor, place);
    if (cursor.kind == CXCursor_UnexposedDecl)
        import_bindings(im, block, cursor, place);
}

void import_declaration(Importer *im, IrStmt *block, CXCursor cursor) {
    // Types, aliases and static assertions are imported where they are used, if at all.
    bool is_variable = cursor.kind == CXCursor_VarDecl ||
                       (cursor.kind == CXCursor_UnexposedDecl &&
                        !clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(cursor)));
    if (!is_variable)
        return;
    im->at = cursor;
    if (clang_Cursor_hasVarDeclGlobalStorage(cursor) != 1 &&
        !is_shared_variable(im->arena, cursor)) {
        import_automatic(im, block, cursor);
        return;
    }
    IrExpr *place = import_variable(im, cursor);
    if (place->kind == IR_VAR && place->var->storage != IR_STORAGE_AUTO &&
        place->var->storage != IR_STORAGE_MACRO)
        ir_append(im->arena, block, ir_decl(im->arena, place->var, NULL));
}
