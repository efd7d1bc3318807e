// Overload resolution for the calls that libclang hides. clang has checked that one candidate is
// best, and has instantiated it. A tie means that this simpler ranking cannot tell which.
#include "frontend/import/importer.h"

enum { PROMOTION = 10, CONVERSION = 20 };

void consider(Importer *im, Choice *choice, CXCursor candidate, int cost) {
    if (cost >= NOT_VIABLE)
        return;
    // Among equals a plain function beats a template, and then the device's beats the host's.
    bool is_template =
        clang_getSpecializedCursorTemplate(candidate).kind == CXCursor_FunctionTemplate;
    cost = 4 * cost + 2 * is_template + !has_attribute(candidate, CXCursor_CUDADeviceAttr);
    if (!choice->is_found || cost < choice->cost)
        *choice = (Choice){.best = candidate, .cost = cost, .is_found = true};
    else if (cost == choice->cost)
        choice->is_tied |= !equals(entity_key(im, candidate), entity_key(im, choice->best));
}

CXCursor chosen(Choice choice) { return choice.is_found ? choice.best : clang_getNullCursor(); }

bool takes_count(CXCursor function, size_t count) {
    int declared = clang_Cursor_getNumArguments(function), required = declared;
    while (required > 0 && !clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(
                               clang_Cursor_getArgument(function, (unsigned)required - 1))))
        required--;
    return required <= (int)count && (int)count <= declared;
}

static bool is_const(CXType type) {
    return clang_isConstQualifiedType(clang_getCanonicalType(type));
}

bool is_const_operand(Operand operand) {
    return is_const(operand.type) || (operand.value && ir_innermost(operand.value->type)->is_const);
}

// Whether it is an object that may be moved from, since libclang gives no value category.
static bool is_expiring(Importer *im, CXCursor cursor) {
    cursor = unwrapped(im, cursor);
    CursorList parts = cursor_expressions(im->arena, cursor);
    CXCursor named = clang_getCursorReferenced(cursor);
    switch (cursor.kind) {
    case CXCursor_CallExpr: {
        // For `get()()`, libclang names the function of the inner call.
        CXType result = clang_getCanonicalType(clang_getCursorResultType(named));
        return named.kind == CXCursor_Constructor ||
               (result.kind != CXType_LValueReference &&
                same_unqualified(without_reference(result), clang_getCursorType(cursor)));
    }
    case CXCursor_ArraySubscriptExpr:
        return is_array(clang_getCursorType(unwrapped(im, parts.items[0]))) &&
               is_expiring(im, parts.items[0]);
    case CXCursor_MemberRefExpr:
        return parts.count && named.kind == CXCursor_FieldDecl &&
               !is_reference(clang_getCursorType(named)) &&
               find_class(im, clang_getCursorType(parts.items[0])) &&
               is_expiring(im, parts.items[0]);
    case CXCursor_ConditionalOperator:
        return is_expiring(im, parts.items[1]) && is_expiring(im, parts.items[2]);
    case CXCursor_BinaryOperator:
        return clang_getCursorBinaryOperatorKind(cursor) == CXBinaryOperator_Comma &&
               is_expiring(im, parts.items[1]);
    case CXCursor_CXXFunctionalCastExpr:
        return parts.count && is_expiring(im, parts.items[parts.count - 1]);
    default:
        return cursor.kind == CXCursor_InitListExpr;
    }
}

// A cast to `T &` looks like one to `T &&`.
void refuse_unclear_move(Importer *im, CXCursor element) {
    CXCursor cast = unwrapped(im, element);
    const Class *class = find_class(im, clang_getCursorType(cast));
    if ((cast.kind != CXCursor_CStyleCastExpr && cast.kind != CXCursor_CXXStaticCastExpr) ||
        !class || class->copies_bitwise || is_const(clang_getCursorType(cast)))
        return;
    CursorList parts = cursor_expressions(im->arena, cast);
    CXCursor operand = unwrapped(im, parts.items[parts.count - 1]);
    if (clang_getCursorReferenced(operand).kind != CXCursor_Constructor)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "cannot tell whether this cast moves; use std::move or std::forward, or name the "
               "class at this initialiser");
}

Operand import_operand(Importer *im, CXCursor cursor) {
    cursor = as_expression(cursor);
    return (Operand){import_expr(im, cursor), clang_getCursorType(cursor), is_expiring(im, cursor)};
}

int object_cost(CXCursor function, Operand object) {
    CXType type = canonical_type_of(function);
    bool takes_const = clang_CXXMethod_isConst(function);
    enum CXRefQualifierKind reference = clang_Type_getCXXRefQualifier(type);
    if (function.kind == CXCursor_FunctionDecl) {
        CXType first = clang_getArgType(type, 0);
        if (!is_reference(first))
            return 0;
        takes_const = is_const(pointee_of(first));
        reference =
            first.kind == CXType_RValueReference ? CXRefQualifier_RValue : CXRefQualifier_LValue;
    }
    if ((is_const(object.type) && !takes_const) ||
        (object.is_movable ? reference == CXRefQualifier_LValue && !takes_const
                           : reference == CXRefQualifier_RValue))
        return NOT_VIABLE;
    return 2 * (object.is_movable && reference == CXRefQualifier_LValue) +
           (takes_const != is_const(object.type));
}

static int pointer_cost(Importer *im, CXType from, CXType to) {
    if (is_const(from) && !is_const(to))
        return NOT_VIABLE;
    if (same_unqualified(from, to))
        return 3 + (is_const(from) != is_const(to));
    const Class *derived = find_class(im, from), *base = find_class(im, to);
    if (derived && base && derives_from(derived, base))
        return CONVERSION;
    return to.kind == CXType_Void ? CONVERSION + 1 : NOT_VIABLE;
}

static int standard_cost(Importer *im, CXType source, CXType target) {
    if (same_unqualified(source, target))
        return 2;
    const IrType *from = try_import_type(im, source), *to = try_import_type(im, target);
    if (!from || !to || clang_getCanonicalType(target).kind == CXType_Enum)
        return NOT_VIABLE;
    if (to->kind <= IR_DOUBLE && from->kind <= IR_DOUBLE)
        return (to->kind == IR_INT && from->kind < IR_INT) ||
                       (to->kind == IR_DOUBLE && from->kind == IR_FLOAT)
                   ? PROMOTION
                   : CONVERSION;
    bool is_address = from->kind == IR_POINTER || from->kind == IR_ARRAY;
    if (is_address && to->kind == IR_BOOL)
        return CONVERSION + 2;
    if (is_address && to->kind == IR_POINTER)
        return clang_getCanonicalType(source).kind == CXType_NullPtr
                   ? CONVERSION
                   : pointer_cost(im, pointee_of(source), pointee_of(target));
    return to->kind == IR_RECORD && from->kind == IR_RECORD &&
                   derives_from(class_of(im, source), class_of(im, target))
               ? CONVERSION
               : NOT_VIABLE;
}

static int argument_cost(Importer *im, CXType parameter, Operand operand) {
    CXType target = without_reference(parameter);
    enum CXTypeKind kind = clang_getCanonicalType(parameter).kind;
    bool is_same = same_unqualified(target, operand.type);
    bool is_temporary = operand.is_movable || !is_lvalue(operand.value);
    if (kind == CXType_RValueReference && is_same)
        return !is_temporary || (is_const_operand(operand) && !is_const(target))
                   ? NOT_VIABLE
                   : is_const(target) != is_const_operand(operand);
    if (kind == CXType_LValueReference && !is_const(target)) {
        if (is_temporary || is_const_operand(operand) || (!is_same && !find_class(im, target)))
            return NOT_VIABLE;
        return is_same ? 0 : standard_cost(im, operand.type, target);
    }
    return standard_cost(im, operand.type, target);
}

bool is_copy_or_move(CXCursor constructor) {
    return clang_CXXConstructor_isCopyConstructor(constructor) ||
           clang_CXXConstructor_isMoveConstructor(constructor);
}

// `template <class T> C(T &&)` also takes the class's own objects, if they are not const.
bool has_greedy_constructor(Importer *im, const Class *class) {
    CursorList constructors =
        is_library_code(class->cursor) ? (CursorList){0} : methods_named(im, class, NULL);
    for (size_t i = 0; i < constructors.count; i++)
        if (!is_copy_or_move(constructors.items[i]) && takes_count(constructors.items[i], 1) &&
            same_unqualified(
                without_reference(clang_getArgType(canonical_type_of(constructors.items[i]), 0)),
                class->type))
            return true;
    return false;
}

CXCursor choose_constructor(Importer *im, const Class *class, const Operand *operands,
                            size_t count) {
    CursorList candidates = methods_named(im, class, NULL);
    Choice choice = {0};
    for (size_t i = 0; i < candidates.count; i++) {
        CXCursor candidate = candidates.items[i];
        if (!takes_count(candidate, count) || clang_CXXMethod_isDeleted(candidate) ||
            (count && clang_CXXMethod_isExplicit(candidate) && !is_copy_or_move(candidate)))
            continue;
        int cost = 0;
        for (size_t k = 0; k < count; k++)
            cost += argument_cost(im, clang_getArgType(canonical_type_of(candidate), (unsigned)k),
                                  operands[k]);
        consider(im, &choice, candidate, cost);
    }
    if (choice.is_tied)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "cannot tell which constructor of '%s' is meant; name the class at this initialiser",
               qualified_name(im, class->cursor));
    return chosen(choice);
}

// The object counts for more than the result, and a base's function is hidden by its like.
static void consider_conversions(Importer *im, Choice *choice, const Class *class, Operand object,
                                 CXType target, int depth) {
    // An instance of a template is found only by its name.
    CXType wanted = clang_getUnqualifiedType(clang_getCanonicalType(target));
    CursorList methods = methods_named(
                   im, class,
                   arena_printf(im->arena, "operator %s",
                                take_string(im->arena, clang_getTypeSpelling(wanted)))),
               declared = record_methods(im->arena, class->type);
    for (size_t i = 0; i < declared.count; i++)
        PUSH(im->arena, methods, declared.items[i]);
    for (size_t i = 0; i < methods.count; i++) {
        CXCursor method = methods.items[i];
        if (method.kind != CXCursor_ConversionFunction || clang_CXXMethod_isExplicit(method))
            continue;
        int binding = object_cost(method, object),
            result =
                standard_cost(im, without_reference(clang_getCursorResultType(method)), target);
        consider(im, choice, method, 100 * binding + 3 * result + depth);
    }
    FOR_EACH (Member, member, class->members)
        if (member->base)
            consider_conversions(im, choice, member->base, object, target, depth + 1);
}

CXCursor find_conversion(Importer *im, Operand object, CXType target) {
    Choice choice = {0};
    consider_conversions(im, &choice, class_of(im, object.type), object, target, 0);
    if (choice.is_tied)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "cannot tell which conversion is meant; cast this initialiser to its type");
    return chosen(choice);
}
