// Destructors. Clang's tree has only the written body, so this adds what the language runs after
// it: the destructors of the members and the bases, in the reverse order of their construction.
#include "frontend/import/cxx/dispatch.h"
#include "frontend/import/cxx/lifetimes.h"
#include "frontend/import/expr.h"
#include "frontend/import/objects.h"
#include "frontend/import/types.h"

static IrExpr *destruction_in_view(Importer *im, View view, IrExpr *place);

// The cleanups come first, so that they run after the body, however it ends.
static void build_destructor(Importer *im, Function *function) {
    IrStmt *body = function->ir->body;
    View view = function->view;
    const Class *class = view.part;
    const IrExpr *self = function->this_object.place;
    set_class_ids(im, body, function);
    FOR_EACH (Member, base, class->virtual_bases)
        if (view.part == view.whole)
            append_cleanup(
                im, body,
                destruction_in_view(im, view_of_base(view, base, true),
                                    virtual_base_place(im, copy_expr(im, self), view, base->base)));
    FOR_EACH (Member, member, class->members) {
        if (class->facts->is_union || member->is_opaque)
            continue;
        IrExpr *place = member_place(im, copy_expr(im, self), member);
        append_cleanup(im, body,
                       member->base
                           ? destruction_in_view(im, view_of_base(view, member, false), place)
                           : destruction(im, member->type, place));
    }
    CXCursor written = class->facts->destructor;
    if (!exists(written) || clang_CXXMethod_isDefaulted(written))
        return;
    attach_declaration(im, function, definition_or_itself(im, written));
    import_function_body(im, function);
}

static Function *made_up_method(Importer *im, const char *name, View view, Builder *build) {
    const char *key =
        arena_printf(im->arena, "%s %p%s", name, (void *)view.part, view_key(im, view));
    Function *function = map_get(&im->functions, key);
    if (!function) {
        name = arena_printf(im->arena, "%s_%s", view.part->ir->record->name, name);
        function = new_function(im, name_in_view(im, name, view), build);
        function->view = view;
        add_self(im, function, view.part, false, false);
        map_put(im->arena, &im->functions, key, function);
    }
    return function;
}

// An object stops being const and volatile when its destructor starts.
static IrExpr *as_self(Importer *im, const Function *destructor, IrExpr *pointer) {
    const IrType *type = destructor->self->type, *object = pointer->type->element;
    return object->is_const || object->is_volatile
               ? ir_new_expr(im->arena, IR_CAST, type, pointer, NULL)
               : ir_cast(im->arena, type, pointer);
}

static IrExpr *destruction_in_view(Importer *im, View view, IrExpr *place) {
    if (!view.part->needs_destructor)
        return NULL;
    Function *destructor = made_up_method(im, "destroy", view, build_destructor);
    return call_function(im, destructor,
                         ir_deref(im->arena, as_self(im, destructor, address_of(im, place))),
                         (IrExprList){0});
}

static void build_array_destructor(Importer *im, Function *function) {
    Arena *arena = im->arena;
    IrVar *count = function->ir->parameters.items[1];
    IrStmt *loop = ir_new_stmt(arena, IR_WHILE,
                               ir_binary(arena, IR_OP_NE,
                                         ir_unary(arena, IR_OP_POST_DEC, ir_var(arena, count)),
                                         ir_zero(arena, count->type)));
    loop->body = ir_block(arena, NULL);
    append_expr(
        im, loop->body,
        destruction_in_view(im, function->view,
                            ir_index(arena, ir_var(arena, function->self), ir_var(arena, count))));
    ir_append(arena, function->ir->body, loop);
}

IrExpr *array_destruction(Importer *im, Class *class, IrExpr *first, IrExpr *count) {
    Function *function =
        made_up_method(im, "destroy_array", complete_view(class), build_array_destructor);
    if (function->ir->parameters.count == 1)
        ir_add_parameter(im->arena, function->ir, "count", ir_scalar(IR_ULONG));
    return ir_call(im->arena, function->ir, as_self(im, function, first), count);
}

IrExpr *destruction(Importer *im, CXType type, IrExpr *place) {
    Class *class = element_class(im, type);
    if (!class || !class->needs_destructor)
        return NULL;
    if (!is_array(type))
        return destruction_in_view(im, complete_view(class), place);
    int64_t count = ir_size_of(place->type) / ir_size_of(class->ir);
    return array_destruction(im, class, ir_decay(im->arena, place),
                             ir_integer(im->arena, ir_scalar(IR_ULONG), count));
}

IrExpr *with_destructor(Importer *im, IrExpr *value, CXType type) {
    const Class *class = element_class(im, type);
    if (!class || !class->needs_destructor)
        return value;
    im->now.has_temporary = true;
    value = as_construction(im, value);
    PUSH(im->arena, value->operands, destruction(im, type, ir_var(im->arena, value->var)));
    return value;
}
