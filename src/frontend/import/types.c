// References become pointers, enums their integers, and function pointers the 64-bit IDs that
// cxx/dispatch.c switches over.
#include "frontend/import/types.h"

#include "frontend/import/cxx/classes.h"
#include "frontend/import/cxx/member_pointers.h"
#include "frontend/import/names.h"
#include "frontend/import/numbers/numbers.h"

bool is_array(CXType type) {
    return type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray;
}

bool is_function_type(CXType type) { return type.kind == CXType_FunctionProto; }

bool is_reference(CXType type) {
    return type.kind == CXType_LValueReference || type.kind == CXType_RValueReference;
}

bool is_object_reference(CXType type) {
    return is_reference(type) && !is_function_type(query_inner_type(type));
}

bool is_member_pointer(CXType type) {
    return type.kind == CXType_MemberPointer && !is_method_pointer(type);
}

bool is_method_pointer(CXType type) {
    return type.kind == CXType_MemberPointer && is_function_type(query_inner_type(type));
}

CXType without_reference(CXType type) { return is_reference(type) ? query_inner_type(type) : type; }

CXType innermost_element(CXType type) {
    return is_array(type) ? innermost_element(query_inner_type(type)) : type;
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
static const IrType *with_alias(Importer *im, IrTypeKind kind, CXType written) {
    CXCursor declaration = query_typedef(written);
    if (!exists(declaration) && written.kind == CXType_Enum)
        declaration = clang_getTypeDeclaration(clang_getCanonicalType(written));
    enum CXCursorKind scope = clang_getCursorSemanticParent(declaration).kind;
    if (kind == IR_VOID || (scope != CXCursor_TranslationUnit && scope != CXCursor_Namespace) ||
        is_library_code(declaration) || clang_Cursor_isAnonymous(declaration))
        return ir_scalar(kind);
    const char *name = entity_name(im, declaration),
               *key = arena_printf(im->arena, "%s %d", name, kind);
    IrType *aliased = map_get(&im->aliases, key);
    if (!aliased) {
        aliased = ir_copy_type(im->arena, ir_scalar(kind));
        aliased->alias = NEW(im->arena, IrAlias);
        *aliased->alias = (IrAlias){.name = name, .type = ir_scalar(kind)};
        map_put(im->arena, &im->aliases, key, aliased);
    }
    return aliased;
}

static const IrType *convert_number(Importer *im, CXType written) {
    CXType type = written.kind == CXType_Enum ? query_inner_type(written) : written;
    for (size_t i = 0; i < COUNT_OF(scalar_kinds); i++)
        if (scalar_kinds[i].clang == type.kind)
            return with_alias(im, scalar_kinds[i].ir, written);
    return emulated_type(im, type);
}

static const IrType *convert_pointer(Importer *im, CXType type) {
    CXType pointee = query_inner_type(type);
    if (is_function_type(pointee))
        return ir_scalar(IR_ULONG);
    if (pointee.kind == CXType_LongDouble && is_reference(type))
        return NULL;
    im->pointer_depth++;
    const IrType *element = try_import_type(im, pointee);
    im->pointer_depth--;
    if (!element || pointee.kind == CXType_LongDouble) {
        // The pointer can be passed around and moved; using what it points to is refused.
        long long size = clang_Type_getSizeOf(pointee);
        element = ir_array(im->arena, ir_scalar(IR_UCHAR), size > 0 ? size : 1);
    }
    IrType *pointer = ir_copy_type(im->arena, pointer_to(im, element));
    pointer->is_restrict = clang_isRestrictQualifiedType(clang_getCanonicalType(type));
    return pointer;
}

static const IrType *convert_unqualified(Importer *im, CXType type) {
    switch (type.kind) {
    case CXType_Pointer:
    case CXType_LValueReference:
    case CXType_RValueReference:
        return convert_pointer(im, type);
    case CXType_NullPtr:
        return pointer_to(im, ir_scalar(IR_VOID));
    case CXType_FunctionProto:
        return ir_scalar(IR_ULONG);
    case CXType_MemberPointer:
        return is_method_pointer(type) ? method_pointer_type(im) : ir_scalar(IR_LONG);
    case CXType_ConstantArray:
    case CXType_IncompleteArray: {
        const IrType *element = try_import_type(im, query_inner_type(type));
        long long length = clang_getArraySize(clang_getCanonicalType(type));
        return element ? ir_array(im->arena, element, length > 0 ? length : 0) : NULL;
    }
    case CXType_Record:
        return find_class(im, type)->ir;
    default:
        return convert_number(im, type);
    }
}

const IrType *try_import_type(Importer *im, CXType type) {
    const IrType *result = convert_unqualified(im, type);
    if (!result || is_array(type))
        return result;
    CXType canonical = clang_getCanonicalType(type);
    // C has no mutable members.
    bool has_mutable = type.kind == CXType_Record && find_class(im, type)->facts->has_mutable;
    return ir_qualified(im->arena, result, clang_isConstQualifiedType(canonical) && !has_mutable,
                        clang_isVolatileQualifiedType(canonical));
}

const IrType *import_type(Importer *im, CXType type) {
    const IrType *result = try_import_type(im, type);
    if (!result)
        refuse(im, DIAG_UNSUPPORTED_TYPE, "the type '%s' cannot be used in device code",
               type_name(im, type));
    return result;
}

const IrType *value_type(Importer *im, CXType type) {
    return ir_unqualified(im->arena, import_type(im, type));
}

const IrType *pointer_to(Importer *im, const IrType *type) {
    return ir_pointer(im->arena, type, IR_SPACE_UNKNOWN);
}

const IrType *pair_type(Importer *im, const char *name, const char *first, const char *second,
                        IrTypeKind part) {
    const IrType *type = map_get(&im->own_types, name);
    if (type)
        return type;
    int64_t size = ir_size_of(ir_scalar(part));
    IrRecord *record = NEW(im->arena, IrRecord);
    *record = (IrRecord){.name = name, .size = 2 * size, .alignment = size, .is_complete = true};
    for (int i = 0; i < 2; i++) {
        IrField field = {
            .name = i ? second : first, .type = ir_scalar(part), .bit_offset = 8 * size * i};
        PUSH(im->arena, record->fields, arena_copy(im->arena, &field, sizeof field));
    }
    type = ir_record_type(im->arena, record);
    map_put(im->arena, &im->own_types, name, type);
    return type;
}

IrExpr *pair_part(Importer *im, IrExpr *pair, size_t index) {
    return ir_member(im->arena, pair, pair->type->record->fields.items[index]);
}
