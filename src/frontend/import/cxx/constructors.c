// Constructors and destructors. libclang shows no body for implicit ones, and no call for members
// that an initialiser list leaves out, so those are rebuilt from the members.
#include "frontend/import/importer.h"

static IrExpr *self_place(Importer *im, const Function *function) {
    return ir_deref(im->arena, ir_var(im->arena, function->self));
}

static IrExpr *construct_with(Importer *im, Function *constructor, IrExprList arguments,
                              bool zeroes) {
    IrExpr *construction = new_construction(im, constructor->owner->ir);
    if (zeroes)
        store(im, construction->body, ir_var(im->arena, construction->var),
              ir_zero(im->arena, construction->type));
    run(im, construction->body,
        call_function(im, constructor, ir_var(im->arena, construction->var), arguments));
    return finish_construction(im, construction, constructor->owner->type);
}

static bool does_nothing(Importer *im, CXCursor constructor) {
    CXCursor definition = find_definition(im, constructor), body = written_body(im, definition);
    return !clang_Cursor_isNull(body) && !cursor_children(im->arena, body).count &&
           !cursor_expressions(im->arena, definition).count;
}

bool has_work_by_default(Importer *im, const Class *class) {
    CXCursor written =
        class->is_closure ? clang_getNullCursor() : choose_constructor(im, class, NULL, 0);
    if (class->is_polymorphic ||
        (!clang_Cursor_isNull(written) && !clang_CXXMethod_isDefaulted(written) &&
         !does_nothing(im, written)))
        return true;
    FOR_EACH (Member, member, class->members) {
        const Class *part = element_class(im, member->type);
        if (!clang_Cursor_isNull(default_initialiser(im, member)) ||
            (part && has_work_by_default(im, part)))
            return true;
    }
    return false;
}

// An array that is built in a loop, whose body the caller fills.
static IrExpr *repeat(Importer *im, CXType type, IrStmt **body, IrExpr **index) {
    IrExpr *construction = new_construction(im, import_type(im, type));
    *body =
        append_loop(im, construction->body, NULL,
                    ir_integer(im->arena, ir_scalar(IR_INT), construction->type->length), index);
    return finish_construction(im, construction, type);
}

static IrExpr *fill_array(Importer *im, CXType type, IrExpr *element) {
    if (!is_array(type) || !element)
        return element;
    element = fill_array(im, element_of(type), element);
    if (element->kind == IR_LIST && !element->operands.count)
        return ir_zero(im->arena, import_type(im, type));
    IrStmt *body = NULL;
    IrExpr *i = NULL, *array = repeat(im, type, &body, &i);
    store(im, body, ir_index(im->arena, ir_var(im->arena, array->var), i), element);
    return array;
}

IrExpr *default_value(Importer *im, CXType type, bool zeroes) {
    Class *class = element_class(im, type);
    if (zeroes)
        refuse_zeroed_member_pointers(im, type);
    if (!class || !has_work_by_default(im, class)) {
        IrExpr *zero =
            zeroes ? ir_zero(im->arena, ir_unqualified(im->arena, import_type(im, type))) : NULL;
        return zero && class && class->needs_destructor
                   ? finish_construction(im, as_rvalue(im, zero), type)
                   : zero;
    }
    CXCursor written = choose_constructor(im, class, NULL, 0);
    if (!clang_Cursor_isNull(written) && !clang_CXXMethod_isDefaulted(written))
        return fill_array(im, type,
                          construct_with(im, import_function(im, written),
                                         pass_operands(im, written, NULL, 0), false));
    if (!class->default_constructor)
        class->default_constructor = new_method(im, class, "init", import_member_initialisers);
    return fill_array(im, type,
                      construct_with(im, class->default_constructor, (IrExprList){0}, zeroes));
}

static void build_memberwise_copy(Importer *im, Function *function) {
    Class *class = function->owner;
    FOR_EACH (Member, member, class->members) {
        IrExpr *source = member_place(
            im, ir_deref(im->arena, ir_var(im->arena, function->ir->parameters.items[1])), member);
        if (member->field && clang_CXXField_isMutable(member->cursor))
            source->type = member->field->type;
        bool is_bytes = is_reference(member->type) || member->is_opaque || member->is_decayed;
        store(im, function->ir->body, member_place(im, self_place(im, function), member),
              is_bytes
                  ? source
                  : copy_of(im, member->type,
                            (Operand){source, member->type, function == class->move_constructor}));
    }
    set_class_ids(im, function->ir->body, class, function->self);
}

static IrExpr *copy_memberwise(Importer *im, Class *class, IrExpr *source, bool moves) {
    if (class->copies_bitwise)
        return finish_construction(im, as_rvalue(im, source), class->type);
    Function **function = moves ? &class->move_constructor : &class->copy_constructor;
    if (!*function) {
        *function = new_method(im, class, moves ? "move" : "copy", build_memberwise_copy);
        ir_add_parameter(im->arena, (*function)->ir, "other",
                         ir_pointer(im->arena, ir_qualified(im->arena, class->ir, !moves, false),
                                    IR_SPACE_UNKNOWN));
    }
    IrExprList arguments = {0};
    PUSH(im->arena, arguments, address_of(im, source));
    return construct_with(im, *function, arguments, false);
}

IrExpr *construct_from(Importer *im, Class *class, Operand *operands, size_t count) {
    if (!count)
        return default_value(im, class->type, true);
    CXCursor constructor = choose_constructor(im, class, operands, count);
    if (clang_Cursor_isNull(constructor) && count == 1 &&
        same_unqualified(operands[0].type, class->type))
        return copy_memberwise(im, class, operands[0].value,
                               operands[0].is_movable && !is_const_operand(operands[0]));
    if (clang_Cursor_isNull(constructor))
        refuse(
            im, DIAG_UNSUPPORTED_CONSTRUCT,
            "cannot find the constructor of '%s' that is meant; name the class at this initialiser",
            qualified_name(im, class->cursor));
    if (clang_CXXMethod_isDefaulted(constructor) && is_copy_or_move(constructor))
        return copy_memberwise(im, class,
                               convert_value(im, operands[0].value, operands[0].type, class->type),
                               clang_CXXConstructor_isMoveConstructor(constructor));
    return construct_with(im, import_function(im, constructor),
                          pass_operands(im, constructor, operands, count), false);
}

IrExpr *copy_of(Importer *im, CXType type, Operand source) {
    Class *class = element_class(im, type);
    if (!class || (class->copies_bitwise && !has_greedy_constructor(im, class)))
        return finish_construction(im, as_rvalue(im, source.value), type);
    if (is_const_operand(source))
        source.value->type = ir_qualified(im->arena, source.value->type, true, false);
    if (!is_array(type))
        return construct_from(im, class, &(Operand){source.value, class->type, source.is_movable},
                              1);
    IrStmt *body = NULL;
    IrExpr *i = NULL, *array = repeat(im, type, &body, &i);
    source.value = ir_index(im->arena, source.value, again(im, i));
    store(im, body, ir_index(im->arena, ir_var(im->arena, array->var), i),
          copy_of(im, element_of(type), source));
    return array;
}

IrExpr *import_construction(Importer *im, CXCursor cursor, bool zeroes) {
    CXCursor constructor = clang_getCursorReferenced(cursor);
    CXType type = clang_getCursorType(cursor);
    Class *class = parent_class(im, constructor);
    if (clang_CXXMethod_isDefaulted(constructor) && is_copy_or_move(constructor))
        return copy_memberwise(im, class, import_expr(im, clang_Cursor_getArgument(cursor, 0)),
                               clang_CXXConstructor_isMoveConstructor(constructor));
    if (clang_CXXMethod_isDefaulted(constructor))
        return default_value(im, type, zeroes);
    IrExprList arguments =
        import_arguments(im, cursor, constructor, canonical_type_of(constructor), 0);
    return fill_array(im, type,
                      construct_with(im, import_function(im, constructor), arguments, false));
}

// Children: a MemberRef and its expression, or an expression whose type tells the base. A bare name
// there is the operand of a decltype.
static CXCursor written_initialiser(Importer *im, CursorList children, CXCursor field,
                                    CXType base) {
    for (size_t i = 0; i < children.count; i++) {
        CXCursor child = children.items[i];
        bool follows_field = i > 0 && children.items[i - 1].kind == CXCursor_MemberRef;
        if (!clang_isExpression(child.kind) ||
            (!follows_field && child.kind == CXCursor_DeclRefExpr))
            continue;
        if (field.kind == CXCursor_FieldDecl
                ? follows_field && equals(cursor_name(im->arena, children.items[i - 1]),
                                          cursor_name(im->arena, field))
                : !follows_field &&
                      find_class(im, clang_getCursorType(child)) == find_class(im, base))
            return child;
    }
    return clang_getNullCursor();
}

// The constructor of a class that has the name and the parameters of an inherited one.
static CXCursor find_inherited(Importer *im, const Class *class, const Function *heir) {
    CursorList candidates = methods_named(im, class, NULL);
    for (size_t i = 0; i < candidates.count; i++)
        if (same_parameters(canonical_type_of(candidates.items[i]), heir->type) &&
            equals(cursor_name(im->arena, candidates.items[i]),
                   cursor_name(im->arena, heir->cursor)))
            return candidates.items[i];
    return clang_getNullCursor();
}

static Class *base_to_inherit_from(Importer *im, const Class *class, const Function *heir) {
    FOR_EACH (Member, member, class->members)
        if (member->base && (!clang_Cursor_isNull(find_inherited(im, member->base, heir)) ||
                             base_to_inherit_from(im, member->base, heir)))
            return member->base;
    return NULL;
}

// clang declares none for a class that only passes the constructor on, so that one is made up.
static IrExpr *inherited_call(Importer *im, Function *heir, IrExpr *base) {
    CXCursor declared = find_inherited(im, heir->inherited_from, heir);
    Function *callee = clang_Cursor_isNull(declared) ? new_method(im, heir->inherited_from, "init",
                                                                  build_inherited_constructor)
                                                     : import_function(im, declared);
    if (clang_Cursor_isNull(declared)) {
        callee->cursor = heir->cursor;
        callee->type = heir->type;
    }
    IrExprList arguments = {0};
    FOR_EACH (IrVar, parameter, heir->ir->parameters) {
        if (parameter == heir->self)
            continue;
        PUSH(im->arena, arguments, ir_var(im->arena, parameter));
        if (clang_Cursor_isNull(declared))
            ir_add_parameter(im->arena, callee->ir, parameter->name, parameter->type);
    }
    return call_function(im, callee, base, arguments);
}

static void initialise_members(Importer *im, Function *constructor, CursorList children,
                               const Class *class, const IrExpr *object, bool bases) {
    // In a union, a written initialiser takes the place of any default one.
    bool is_chosen = false;
    FOR_EACH (Member, member, class->members)
        is_chosen |=
            class->ir->record->is_union &&
            !clang_Cursor_isNull(written_initialiser(im, children, member->cursor, member->type));
    FOR_EACH (Member, member, class->members) {
        if ((member->base != NULL) != bases)
            continue;
        IrExpr *place = member_place(im, again(im, object), member);
        CXCursor initialiser = written_initialiser(im, children, member->cursor, member->type);
        if (clang_Cursor_isNull(initialiser) && !is_chosen)
            initialiser = default_initialiser(im, member);
        bool is_empty = initialiser.kind == CXCursor_UnexposedExpr && // as in `member()`
                        clang_Range_isNull(clang_getCursorExtent(initialiser)) &&
                        !cursor_children(im->arena, initialiser).count;
        if (is_empty)
            store(im, constructor->ir->body, place, default_value(im, member->type, true));
        else if (!clang_Cursor_isNull(initialiser))
            store(im, constructor->ir->body, place,
                  import_initialiser(im, initialiser, member->type));
        else if (member->is_anonymous)
            initialise_members(im, constructor, children, class_of(im, member->type), place, false);
        else if (member->base != constructor->inherited_from || !member->base)
            store(im, constructor->ir->body, place,
                  class->ir->record->is_union ? NULL : default_value(im, member->type, false));
        else
            run(im, constructor->ir->body, inherited_call(im, constructor, place));
    }
}

void import_member_initialisers(Importer *im, Function *constructor) {
    Class *class = constructor->owner;
    CursorList children = constructor->cursor.kind == CXCursor_Constructor
                              ? cursor_children(im->arena, constructor->cursor)
                              : (CursorList){0};
    CXCursor delegated = written_initialiser(im, children, class->cursor, class->type);
    if (!clang_Cursor_isNull(delegated)) {
        store(im, constructor->ir->body, self_place(im, constructor), import_expr(im, delegated));
        return;
    }
    initialise_members(im, constructor, children, class, self_place(im, constructor), true);
    set_class_ids(im, constructor->ir->body, class, constructor->self);
    initialise_members(im, constructor, children, class, self_place(im, constructor), false);
}

void build_inherited_constructor(Importer *im, Function *constructor) {
    constructor->inherited_from = base_to_inherit_from(im, constructor->owner, constructor);
    if (!constructor->inherited_from)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "cannot find the constructor that '%s' inherits; write it out",
               qualified_name(im, constructor->owner->cursor));
    import_member_initialisers(im, constructor);
}

// The members' cleanups come first, so that they run after the body, however it ends.
static void build_destructor(Importer *im, Function *function) {
    Class *class = function->owner;
    set_class_ids(im, function->ir->body, class, function->self);
    FOR_EACH (Member, member, class->members) {
        IrExpr *cleanup =
            class->ir->record->is_union || member->is_decayed
                ? NULL
                : destruction(im, member->type, member_place(im, self_place(im, function), member));
        if (cleanup)
            ir_append(im->arena, function->ir->body, ir_new_stmt(im->arena, IR_CLEANUP, cleanup));
    }
    CXCursor written = find_destructor(im, class);
    if (clang_Cursor_isNull(written) || clang_CXXMethod_isDefaulted(written))
        return;
    function->cursor = find_definition(im, written);
    if (clang_Cursor_isNull(function->cursor))
        report_undefined(im, written);
    else
        import_block(im, function->ir->body, written_body(im, function->cursor));
}

CXCursor find_destructor(Importer *im, const Class *class) {
    CursorList methods = record_methods(im->arena, class->type);
    CXCursor found = clang_getNullCursor();
    for (size_t i = 0; i < methods.count; i++)
        if (methods.items[i].kind == CXCursor_Destructor &&
            (clang_Cursor_isNull(found) ||
             has_attribute(methods.items[i], CXCursor_CUDADeviceAttr)))
            found = methods.items[i];
    return found;
}

static void build_array_destructor(Importer *im, Function *function) {
    Arena *arena = im->arena;
    IrVar *count = function->ir->parameters.items[1];
    IrStmt *loop = ir_new_stmt(arena, IR_WHILE,
                               ir_binary(arena, IR_OP_NE,
                                         ir_unary(arena, IR_OP_POST_DEC, ir_var(arena, count)),
                                         ir_zero(arena, count->type)));
    loop->body = ir_block(arena, NULL);
    run(im, loop->body,
        destruction(im, function->owner->type,
                    ir_index(arena, ir_var(arena, function->self), ir_var(arena, count))));
    ir_append(arena, function->ir->body, loop);
}

IrExpr *array_destruction(Importer *im, Class *class, IrExpr *first, IrExpr *count) {
    if (!class->array_destructor) {
        class->array_destructor = new_method(im, class, "destroy_array", build_array_destructor);
        ir_add_parameter(im->arena, class->array_destructor->ir, "count", ir_scalar(IR_ULONG));
    }
    return ir_call(im->arena, class->array_destructor->ir,
                   ir_cast(im->arena, class->array_destructor->self->type, first), count);
}

IrExpr *destruction(Importer *im, CXType type, IrExpr *place) {
    Class *class = element_class(im, type);
    if (!class || !class->needs_destructor)
        return NULL;
    if (is_array(type))
        return array_destruction(im, class, ir_decay(im->arena, place),
                                 ir_integer(im->arena, ir_scalar(IR_ULONG),
                                            ir_size_of(place->type) / ir_size_of(class->ir)));
    if (!class->destructor)
        class->destructor = new_method(im, class, "destroy", build_destructor);
    return call_function(im, class->destructor, place, (IrExprList){0});
}
