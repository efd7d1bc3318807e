// Maps clang's types to those of the IR. References become pointers, enums their integers, and
// function pointers the 64-bit IDs that import_dispatch.c switches over.
//
// libclang reports a parameter written `int a[]`, and expressions made from it, with the array
// type. Callers decay such types; below the top level the canonical type is right.
#include "frontend/import/importer.h"

CXType canonical_type_of(CXCursor cursor) {
    return clang_getCanonicalType(clang_getCursorType(cursor));
}

CXType pointee_of(CXType type) {
    type = clang_getCanonicalType(type);
    return is_array(type)           ? element_of(type)
           : is_function_type(type) ? type
                                    : clang_getPointeeType(type);
}

CXType element_of(CXType type) {
    return clang_getCanonicalType(clang_getArrayElementType(clang_getCanonicalType(type)));
}

bool is_reference(CXType type) {
    enum CXTypeKind kind = clang_getCanonicalType(type).kind;
    return kind == CXType_LValueReference || kind == CXType_RValueReference;
}

CXType without_reference(CXType type) { return is_reference(type) ? pointee_of(type) : type; }

bool is_array(CXType type) {
    enum CXTypeKind kind = clang_getCanonicalType(type).kind;
    return kind == CXType_ConstantArray || kind == CXType_IncompleteArray;
}

bool is_function_type(CXType type) {
    return clang_getCanonicalType(type).kind == CXType_FunctionProto;
}

// Types of different units are never equal to libclang, so their spellings decide.
static bool same_type(CXType a, CXType b) {
    if (a.data[1] == b.data[1])
        return clang_equalTypes(a, b);
    CXString first = clang_getTypeSpelling(a), second = clang_getTypeSpelling(b);
    bool same = equals(clang_getCString(first), clang_getCString(second));
    clang_disposeString(first);
    clang_disposeString(second);
    return same;
}

bool same_unqualified(CXType a, CXType b) {
    // libclang crashes on the invalid type, which stands for "none".
    return a.kind != CXType_Invalid && b.kind != CXType_Invalid &&
           same_type(clang_getUnqualifiedType(clang_getCanonicalType(a)),
                     clang_getUnqualifiedType(clang_getCanonicalType(b)));
}

bool same_parameters(CXType function, CXType other) {
    int count = clang_getNumArgTypes(function);
    bool same = count == clang_getNumArgTypes(other);
    for (int i = 0; same && i < count; i++)
        same = same_type(clang_getArgType(function, (unsigned)i),
                         clang_getArgType(other, (unsigned)i));
    return same;
}

static const struct {
    enum CXTypeKind clang;
    IrTypeKind ir;
} scalar_kinds[] = {
    {CXType_Void, IR_VOID},     {CXType_Bool, IR_BOOL},         {CXType_Char_S, IR_CHAR},
    {CXType_SChar, IR_CHAR},    {CXType_Char_U, IR_UCHAR},      {CXType_UChar, IR_UCHAR},
    {CXType_Short, IR_SHORT},   {CXType_UShort, IR_USHORT},     {CXType_Char16, IR_USHORT},
    {CXType_Int, IR_INT},       {CXType_WChar, IR_INT},         {CXType_UInt, IR_UINT},
    {CXType_Char32, IR_UINT},   {CXType_Long, IR_LONG},         {CXType_LongLong, IR_LONG},
    {CXType_ULong, IR_ULONG},   {CXType_ULongLong, IR_ULONG},   {CXType_Float, IR_FLOAT},
    {CXType_Double, IR_DOUBLE}, {CXType_LongDouble, IR_DOUBLE}, // as nvcc does in device code
};

// Keeps the user's name for an arithmetic type, unless it differs between instances of a template.
static const IrType *with_alias(Importer *im, const IrType *type, CXType written) {
    CXCursor declaration = clang_getTypeDeclaration(written);
    enum CXCursorKind scope = clang_getCursorSemanticParent(declaration).kind;
    bool is_name =
        declaration.kind == CXCursor_TypedefDecl || declaration.kind == CXCursor_TypeAliasDecl ||
        (declaration.kind == CXCursor_EnumDecl && !clang_Cursor_isAnonymous(declaration));
    if (!is_name || type->kind == IR_VOID || is_library_code(declaration) ||
        (scope != CXCursor_TranslationUnit && scope != CXCursor_Namespace))
        return type;
    const char *name = entity_name(im, declaration),
               *key = arena_printf(im->arena, "%s %d", name, type->kind);
    IrType *aliased = map_get(&im->aliases, key);
    if (!aliased) {
        aliased = ir_copy_type(im->arena, type);
        aliased->alias = NEW(im->arena, IrAlias);
        *aliased->alias = (IrAlias){.name = name, .type = type};
        map_put(im->arena, &im->aliases, key, aliased);
    }
    return aliased;
}

static const IrType *convert_type(Importer *im, CXType type, CXType written);

static const IrType *convert_pointer(Importer *im, CXType type, CXType written) {
    CXType pointee = clang_getPointeeType(type);
    if (is_function_type(pointee))
        return ir_scalar(IR_ULONG);
    im->pointer_depth++;
    const IrType *element = convert_type(im, pointee, clang_getPointeeType(written));
    im->pointer_depth--;
    if (!element || pointee.kind == CXType_LongDouble) {
        // The pointer can be passed around and moved; using what it points to is refused.
        long long size = clang_Type_getSizeOf(pointee);
        element = ir_array(im->arena, ir_scalar(IR_UCHAR), size > 0 ? size : 1);
    }
    IrType *pointer = ir_copy_type(im->arena, ir_pointer(im->arena, element, IR_SPACE_UNKNOWN));
    pointer->is_restrict = clang_isRestrictQualifiedType(type);
    return pointer;
}

static const IrType *convert_unqualified(Importer *im, CXType type, CXType written) {
    switch (type.kind) {
    case CXType_Pointer:
    case CXType_LValueReference:
    case CXType_RValueReference:
        return convert_pointer(im, type, written);
    case CXType_NullPtr:
        return ir_pointer(im->arena, ir_scalar(IR_VOID), IR_SPACE_UNKNOWN);
    case CXType_FunctionProto:
        return ir_scalar(IR_ULONG);
    case CXType_MemberPointer:
        return is_function_type(clang_getPointeeType(type)) ? NULL : ir_scalar(IR_LONG);
    case CXType_ConstantArray:
    case CXType_IncompleteArray: {
        const IrType *element =
            convert_type(im, element_of(type), clang_getArrayElementType(written));
        return element ? ir_array(im->arena, element,
                                  type.kind == CXType_ConstantArray ? clang_getArraySize(type) : 0)
                       : NULL;
    }
    case CXType_Record: {
        Class *class = find_class(im, type);
        return class ? class->ir : NULL;
    }
    case CXType_Complex: {
        const IrType *part = try_import_type(im, clang_getElementType(type));
        return part && ir_is_real(part) ? complex_type(im, part) : NULL;
    }
    case CXType_Enum:
        return convert_type(
            im,
            clang_getCanonicalType(clang_getEnumDeclIntegerType(clang_getTypeDeclaration(type))),
            written);
    default:
        for (size_t i = 0; i < COUNT_OF(scalar_kinds); i++)
            if (scalar_kinds[i].clang == type.kind)
                return with_alias(im, ir_scalar(scalar_kinds[i].ir), written);
        // libclang has no kind for char8_t.
        return type.kind == CXType_Unexposed &&
                       ends_with(take_string(im->arena, clang_getTypeSpelling(type)), "char8_t")
                   ? ir_scalar(IR_UCHAR)
                   : NULL;
    }
}

static const IrType *convert_type(Importer *im, CXType type, CXType written) {
    const IrType *result = convert_unqualified(im, type, written);
    if (!result)
        return NULL;
    const IrType *inner = ir_innermost(result);
    bool is_const = inner->is_const || clang_isConstQualifiedType(type);
    // C has no mutable members.
    const Class *class = element_class(im, type);
    if (class && class->has_mutable)
        is_const = false;
    return ir_qualified(im->arena, result, is_const,
                        inner->is_volatile || clang_isVolatileQualifiedType(type));
}

const IrType *try_import_type(Importer *im, CXType type) {
    return convert_type(im, clang_getCanonicalType(type), type);
}

const IrType *import_type(Importer *im, CXType type) {
    const IrType *result = try_import_type(im, type);
    if (!result)
        refuse(im, DIAG_UNSUPPORTED_TYPE, "the type '%s' cannot be used in device code",
               take_string(im->arena, clang_getTypeSpelling(type)));
    return result;
}

const IrType *decayed_type(Importer *im, const IrType *type) {
    return type->kind == IR_ARRAY ? ir_pointer(im->arena, type->element, IR_SPACE_UNKNOWN) : type;
}
