// Calls: finding the callee, and passing the object, the arguments and the place for the result.
#include "frontend/import/importer.h"

static IrExpr *pass_value(Importer *im, CXType parameter, IrExpr *value) {
    bool by_address = is_reference(parameter) ? !is_function_type(pointee_of(parameter))
                                              : is_passed_by_address(im, parameter);
    return by_address ? address_of(im, value) : value;
}

static CXCursor default_argument(Importer *im, CXCursor callee, unsigned index) {
    CXCursor value = clang_Cursor_getVarDeclInitializer(clang_Cursor_getArgument(callee, index));
    if (clang_Cursor_isNull(value))
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "the default argument of '%s' cannot be read; pass it", qualified_name(im, callee));
    return value;
}

IrExpr *import_argument(Importer *im, CXCursor call, CXCursor callee, int index, int parameter) {
    CXCursor argument = clang_Cursor_getArgument(call, (unsigned)index);
    bool is_default = argument.kind == CXCursor_UnexposedExpr &&
                      clang_Range_isNull(clang_getCursorExtent(argument)) &&
                      !cursor_children(im->arena, argument).count;
    if (!is_default)
        return import_expr(im, argument);
    CXCursor value = default_argument(im, callee, (unsigned)parameter);
    // `__builtin_LINE()` means the line of the call.
    return starts_with(spelled_start(im, value), "__builtin_LINE") ? import_number(im, argument)
                                                                   : import_expr(im, value);
}

IrExprList import_arguments(Importer *im, CXCursor call, CXCursor callee, CXType type, int first) {
    IrExprList arguments = {0};
    for (int i = first; i < clang_Cursor_getNumArguments(call); i++) {
        IrExpr *value = import_argument(im, call, callee, i, i - first);
        PUSH(im->arena, arguments,
             pass_value(im, clang_getArgType(type, (unsigned)(i - first)), value));
    }
    return arguments;
}

IrExprList pass_operands(Importer *im, CXCursor callee, Operand *operands, size_t count) {
    CXType type = canonical_type_of(callee);
    IrExprList arguments = {0};
    for (unsigned i = 0; (int)i < clang_getNumArgTypes(type); i++) {
        CXType parameter = clang_getArgType(type, i);
        IrExpr *value = initial_value(
            im, parameter,
            i < count ? operands[i] : import_operand(im, default_argument(im, callee, i)));
        PUSH(im->arena, arguments,
             is_passed_by_address(im, parameter) ? address_of(im, value) : value);
    }
    return arguments;
}

static IrExpr *finish_call(Importer *im, Function *callee, IrExpr *self, IrExprList arguments) {
    Arena *arena = im->arena;
    IrExpr *call = ir_call(arena, callee->ir, self, NULL), *construction = NULL;
    call->location = locate(im, im->at);
    if (callee->result) {
        construction = new_construction(im, callee->result->type->element);
        PUSH(arena, call->operands, ir_address(arena, ir_var(arena, construction->var)));
    }
    FOR_EACH (IrExpr, argument, arguments)
        PUSH(arena, call->operands, argument);
    CXType result = clang_getResultType(callee->type);
    if (!construction)
        return is_reference(result) && !is_function_type(pointee_of(result)) ? ir_deref(arena, call)
                                                                             : call;
    run(im, construction->body, call);
    return finish_construction(im, construction, result);
}

IrExpr *call_function(Importer *im, Function *callee, IrExpr *object, IrExprList arguments) {
    return finish_call(im, callee, object ? address_of(im, object) : NULL, arguments);
}

IrExpr *call_with(Importer *im, CXCursor callee, Operand *operands, size_t count) {
    Function *function = clang_CXXMethod_isVirtual(callee) ? virtual_dispatcher(im, callee)
                                                           : import_function(im, callee);
    if (!function->owner)
        return call_function(im, function, NULL, pass_operands(im, callee, operands, count));
    IrExpr *object =
        convert_object(im, operands->value, class_of(im, operands->type), function->owner);
    return call_function(im, function, object, pass_operands(im, callee, operands + 1, count - 1));
}

static bool is_assignment(CXCursor method) {
    return clang_CXXMethod_isCopyAssignmentOperator(method) ||
           clang_CXXMethod_isMoveAssignmentOperator(method);
}

// Through a pointer, the target may be a base whose tail padding holds members of a derived class.
static bool assigns_whole(const Class *class, const IrExpr *target) {
    bool may_share_padding = class->data_size < class->ir->record->size &&
                             class->has_constructors && !class->ir->record->is_union;
    return class->assigns_bitwise && class->data_size &&
           (target->kind != IR_DEREF || !may_share_padding);
}

static CXCursor named_callee(Importer *im, CXCursor cursor) {
    for (cursor = unwrapped(im, cursor);
         cursor.kind == CXCursor_UnaryOperator &&
         (is_function_type(clang_getCursorType(cursor)) ||
          clang_getCursorUnaryOperatorKind(cursor) == CXUnaryOperator_AddrOf);)
        cursor = unwrapped(im, cursor_expressions(im->arena, cursor).items[0]);
    return cursor;
}

static IrExpr *call_method(Importer *im, CXCursor call, CXCursor callee, IrExpr *object,
                           Class *object_class, int first) {
    Class *owner = parent_class(im, callee);
    if (owner->is_closure && callee.kind == CXCursor_ConversionFunction)
        return lambda_address(im, owner, pointee_of(clang_getCursorResultType(callee)));
    object = convert_object(im, object, object_class, owner);
    if (clang_CXXMethod_isDefaulted(callee) && is_assignment(callee) &&
        assigns_whole(owner, object))
        return ir_assign(im->arena, place_of(im, object),
                         import_argument(im, call, callee, first, 0));
    // Only `object.Class::method` turns a virtual call off, which an operator cannot be written as.
    bool is_virtual = clang_CXXMethod_isVirtual(callee) &&
                      (first || clang_Cursor_isDynamicCall(named_callee(
                                    im, cursor_expressions(im->arena, call).items[0])));
    if (callee.kind == CXCursor_Destructor && !is_virtual) {
        IrExpr *destroy = destruction(im, owner->type, object);
        return destroy ? destroy : ir_cast(im->arena, ir_scalar(IR_VOID), address_of(im, object));
    }
    Function *function = is_virtual ? virtual_dispatcher(im, callee) : import_function(im, callee);
    return call_function(im, function, object,
                         import_arguments(im, call, callee, canonical_type_of(callee), first));
}

// A constant call is folded, which also lets constexpr functions recurse.
static IrExpr *call_free_function(Importer *im, CXCursor call, CXCursor callee, int first) {
    IrExpr *builtin = import_builtin_call(im, call, callee);
    if (builtin)
        return builtin;
    if (has_attribute(callee, CXCursor_CUDAGlobalAttr))
        refuse(im, DIAG_DEVICE_LAUNCH, "'%s' is launched from device code",
               qualified_name(im, callee));
    IrExprList arguments = import_arguments(im, call, callee, canonical_type_of(callee), first);
    bool is_constant = !is_reference(clang_getCursorResultType(callee));
    FOR_EACH (IrExpr, argument, arguments)
        is_constant &= is_constant_tree(argument);
    IrExpr *folded =
        is_constant ? evaluate(im, call, import_type(im, clang_getCursorType(call))) : NULL;
    return folded ? folded : call_function(im, import_function(im, callee), NULL, arguments);
}

static IrExpr *call_through_member_pointer(Importer *im, CXCursor call, CXCursor access) {
    CursorList sides = cursor_expressions(im->arena, access);
    CXCursor method = sides.count == 2 ? clang_getCursorReferenced(named_callee(im, sides.items[1]))
                                       : clang_getNullCursor();
    if (method.kind != CXCursor_CXXMethod)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "a pointer to a method can be called only where it is a template argument; use a "
               "lambda");
    Class *object_class = NULL;
    IrExpr *object = member_pointer_object(im, access, &object_class);
    Function *function = clang_CXXMethod_isVirtual(method) ? virtual_dispatcher(im, method)
                                                           : import_function(im, method);
    return call_function(im, function, convert_object(im, object, object_class, function->owner),
                         import_arguments(im, call, method, canonical_type_of(method), 0));
}

static IrExpr *call_through_pointer(Importer *im, CXCursor call, CXCursor pointer) {
    CXType type = pointee_of(clang_getCursorType(pointer));
    if (!is_function_type(type)) {
        // The destructor of a scalar, which templates call.
        if (canonical_type_of(call).kind == CXType_Void &&
            unwrapped(im, pointer).kind == CXCursor_MemberRefExpr)
            return ir_cast(
                im->arena, ir_scalar(IR_VOID),
                import_expr(im, cursor_expressions(im->arena, unwrapped(im, pointer)).items[0]));
        return call_through_member_pointer(im, call, unwrapped(im, pointer));
    }
    IrExpr *target = import_expr(im, pointer);
    return finish_call(im, pointer_dispatcher(im, type), target,
                       import_arguments(im, call, clang_getNullCursor(), type, 0));
}

static IrExpr *import_operator_call(Importer *im, CXCursor call, CXCursor callee) {
    if (callee.kind == CXCursor_FunctionDecl)
        return call_free_function(im, call, callee, 0);
    CXCursor object = as_expression(clang_Cursor_getArgument(call, 0));
    return call_method(im, call, callee, import_expr(im, object),
                       class_of(im, clang_getCursorType(object)), 1);
}

// C++17 evaluates the right side of an overloaded assignment first.
static void mark_right_to_left(Importer *im, IrExpr *result, CXCursor callee) {
    const char *name = cursor_name(im->arena, callee);
    bool compares = equals(name, "operator==") || equals(name, "operator!=") ||
                    equals(name, "operator<=") || equals(name, "operator>=");
    IrExpr *call = result->kind == IR_DEREF ? result->operands.items[0] : result;
    if (call->kind == IR_CALL && ends_with(name, "=") && !compares)
        call->is_right_to_left = true;
}

IrExpr *import_call(Importer *im, CXCursor cursor) {
    CXCursor callee = clang_getCursorReferenced(cursor);
    if (callee.kind == CXCursor_Constructor)
        return import_construction(im, cursor, true);
    CXCursor first_child = cursor_expressions(im->arena, cursor).items[0];
    if (clang_Cursor_getNumArguments(cursor) > 0 &&
        identity(first_child) == identity(clang_Cursor_getArgument(cursor, 0))) {
        IrExpr *result = import_operator_call(im, cursor, callee);
        mark_right_to_left(im, result, callee);
        return result;
    }
    CXCursor name = named_callee(im, first_child);
    callee = clang_getCursorReferenced(name);
    if ((name.kind != CXCursor_DeclRefExpr && name.kind != CXCursor_MemberRefExpr) ||
        !is_function(callee))
        return call_through_pointer(im, cursor, first_child);
    if (name.kind == CXCursor_DeclRefExpr)
        return call_free_function(im, cursor, callee, 0);
    if (clang_CXXMethod_isStatic(callee))
        return after_object(im, name, call_free_function(im, cursor, callee, 0));
    Class *object_class = NULL;
    IrExpr *object = import_object(im, name, &object_class);
    return call_method(im, cursor, callee, object, object_class, 0);
}
