// Overload resolution for the calls that libclang hides. clang has checked that one candidate is
// best, and has instantiated it. A tie means that this simpler ranking cannot tell which.
#include "frontend/importer.h"

enum { PROMOTION = 10, CONVERSION = 20 };

void consider(Importer *im, Choice *choice, CXCursor candidate, int cost) {
    if (cost >= NOT_VIABLE)
        return;
    // Of a host and a device overload, this is the device's.
    cost = 2 * cost + !has_attribute(candidate, CXCursor_CUDADeviceAttr);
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
        return 2 + (is_const(from) != is_const(to));
    const Class *derived = find_class(im, from), *base = find_class(im, to);
    if (derived && base && derives_from(derived, base))
        return CONVERSION;
    return to.kind == CXType_Void ? CONVERSION + 1 : NOT_VIABLE;
}

static int standard_cost(Importer *im, CXType source, CXType target) {
    if (same_unqualified(source, target))
        return 1;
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
        return is_temporary ? 0 : NOT_VIABLE;
    if (kind == CXType_LValueReference && !is_const(target) &&
        (is_temporary || is_const(operand.type) || (!is_same && !find_class(im, target))))
        return NOT_VIABLE;
    return standard_cost(im, operand.type, target);
}

bool is_copy_or_move(CXCursor constructor) {
    return clang_CXXConstructor_isCopyConstructor(constructor) ||
           clang_CXXConstructor_isMoveConstructor(constructor);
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
