// Spells types and template instances so that they mean the same at the end of the file, whatever
// `using` directives and other declarations have come by then.
#include "frontend/host/editor.h"
#include "support/strings.h"

#include <string.h>

const char *join(Arena *arena, StringList items) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < items.count; i++) {
        if (!items.items[i])
            return NULL;
        text_printf(&text, "%s%s", i ? ", " : "", items.items[i]);
    }
    return text_string(&text);
}

// Puts `inner` between the other two, or passes a NULL on.
static const char *wrap(Arena *arena, const char *before, const char *inner, const char *after) {
    return before && inner && after ? arena_printf(arena, "%s%s%s", before, inner, after) : NULL;
}

// Template arguments

static const char *literal_suffix(CXType type) {
    switch (type.kind) {
    case CXType_Int:
        return "";
    case CXType_UInt:
        return "u";
    case CXType_Long:
        return "l";
    case CXType_ULong:
        return "ul";
    default:
        return NULL;
    }
}

// A value has its exact type, which an `auto` parameter makes part of the instance.
static const char *spell_integer(HostEditor *editor, CXType type, const char *digits) {
    Arena *arena = editor->arena;
    type = clang_getCanonicalType(type);
    const char *suffix = literal_suffix(type);
    if (suffix && *digits != '-')
        return wrap(arena, "", digits, suffix);
    if (type.kind == CXType_Bool)
        return equals(digits, "0") ? "false" : "true";
    if (type.kind == CXType_Pointer || type.kind == CXType_MemberPointer ||
        type.kind == CXType_NullPtr)
        return wrap(arena, "(", spell_type(editor, type), ")nullptr");
    bool is_long = strlen(digits) > strlen("-2147483647");
    return wrap(arena, "(", spell_type(editor, type),
                arena_printf(arena, ")%s%s", digits, is_long ? "ull" : ""));
}

static const char *spell_declaration(HostEditor *editor, CXCursor declaration) {
    enum CX_CXXAccessSpecifier access = clang_getCXXAccessSpecifier(declaration);
    if (access == CX_CXXPrivate || access == CX_CXXProtected)
        return NULL;
    return wrap(editor->arena, spell_scope(editor, declaration),
                spell_instance(editor, declaration), "");
}

static const char *spell_value(HostEditor *editor, const WrittenArgument *argument) {
    Arena *arena = editor->arena;
    switch (argument->kind) {
    case ARGUMENT_TYPE:
        return spell_type(editor, argument->type);
    case ARGUMENT_INTEGER:
        return spell_integer(editor, argument->type, argument->digits);
    case ARGUMENT_NAME:
        return spell_declaration(editor, argument->declaration);
    case ARGUMENT_ADDRESS:
        return wrap(arena, "&", spell_declaration(editor, argument->declaration), "");
    case ARGUMENT_BYTES:
        return wrap(arena, "c2cl::from_bytes<", spell_type(editor, argument->type),
                    arena_printf(arena, ", %s>()", argument->digits));
    default:
        return NULL;
    }
}

StringList spell_argument(HostEditor *editor, const WrittenArgument *argument) {
    WrittenArguments all =
        argument->kind == ARGUMENT_PACK ? argument->pack : (WrittenArguments){argument, 1};
    StringList items = {0};
    for (size_t i = 0; i < all.count; i++) {
        const char *item = spell_value(editor, &all.items[i]);
        PUSH(editor->arena, items, item);
    }
    return items;
}

const char *spell_instance(HostEditor *editor, CXCursor declaration) {
    Arena *arena = editor->arena;
    const char *name = cursor_name(arena, declaration);
    WrittenArguments arguments = query_written_arguments(arena, declaration);
    if (!arguments.count)
        return name;
    StringList list = {0};
    for (size_t i = 0; i < arguments.count; i++) {
        StringList items = spell_argument(editor, &arguments.items[i]);
        // A function's pack that cannot be written, and whatever follows one, is left to deduction.
        bool is_last = arguments.items[i].kind == ARGUMENT_PACK && is_function(declaration);
        if (!is_last || join(arena, items))
            strings_append(arena, &list, items);
        if (is_last)
            break;
    }
    return wrap(arena, wrap(arena, "", name, "<"), join(arena, list), ">");
}

// Scopes and types

static const char *spell_tag(HostEditor *editor, CXCursor declaration) {
    if (is_function(clang_getCursorSemanticParent(declaration)))
        return editor->refuses_local_types ? NULL : name_local_type(editor, declaration);
    return clang_Cursor_isAnonymous(declaration) ? NULL : spell_declaration(editor, declaration);
}

// A local class is named by an alias that depends on a template parameter.
static const char *spell_class_scope(HostEditor *editor, CXCursor record) {
    const char *name = spell_tag(editor, record);
    return wrap(editor->arena, name && starts_with(name, LOCAL_TYPE_PREFIX) ? "typename " : "",
                name, "::");
}

const char *spell_scope(HostEditor *editor, CXCursor declaration) {
    Arena *arena = editor->arena;
    CXCursor parent = clang_getCursorSemanticParent(declaration);
    if (!clang_isDeclaration(parent.kind))
        return "::";
    if (query_is_hidden(declaration))
        return NULL;
    if (parent.kind == CXCursor_LinkageSpec || parent.kind == CXCursor_UnexposedDecl)
        return spell_scope(editor, parent);
    if (parent.kind != CXCursor_Namespace)
        return is_function(parent) ? NULL : spell_class_scope(editor, parent);
    const char *name = cursor_name(arena, parent), *scope = spell_scope(editor, parent);
    return *name ? wrap(arena, scope, name, "::") : scope;
}

// A function or a variable of the same name hides a type, unless its keyword is given.
static const char *tag_keyword(CXCursor declaration) {
    if (!query_has_tag(declaration))
        return "";
    return declaration.kind == CXCursor_UnionDecl   ? "union "
           : declaration.kind == CXCursor_EnumDecl  ? "enum "
           : declaration.kind == CXCursor_ClassDecl ? "class "
                                                    : "struct ";
}

static const char *spell_function_type(HostEditor *editor, CXType type) {
    Arena *arena = editor->arena;
    const char *result =
        wrap(arena, "c2cl::Type<", spell_type(editor, clang_getResultType(type)), "(");
    int exceptions = clang_getExceptionSpecificationType(type);
    bool never_throws = exceptions == CXCursor_ExceptionSpecificationKind_BasicNoexcept;
    return wrap(arena, result, spell_parameter_types(editor, type),
                arena_printf(arena, ")%s%s>", query_is_const_method(type) ? " const" : "",
                             never_throws ? " noexcept" : ""));
}

// Each derived type is wrapped in c2cl::Type where its declarator would need parentheses.
static const char *spell_unqualified(HostEditor *editor, CXType type) {
    Arena *arena = editor->arena;
    CXCursor declaration = clang_getTypeDeclaration(type);
    const char *name = NULL;
    switch (type.kind) {
    case CXType_Pointer:
        return wrap(arena, "", spell_type(editor, clang_getPointeeType(type)), " *");
    case CXType_LValueReference:
        return wrap(arena, "", spell_type(editor, clang_getPointeeType(type)), " &");
    case CXType_RValueReference:
        return wrap(arena, "", spell_type(editor, clang_getPointeeType(type)), " &&");
    case CXType_ConstantArray:
        return wrap(arena, "c2cl::Type<", spell_type(editor, clang_getArrayElementType(type)),
                    arena_printf(arena, "[%lld]>", clang_getArraySize(type)));
    case CXType_FunctionProto:
        return spell_function_type(editor, type);
    case CXType_Record:
    case CXType_Enum:
        name = spell_tag(editor, declaration);
        return name && *name == ':' ? wrap(arena, tag_keyword(declaration), name, "") : name;
    case CXType_MemberPointer:
        return wrap(
            arena,
            wrap(arena, "c2cl::Member<", spell_type(editor, clang_getPointeeType(type)), ", "),
            spell_type(editor, clang_Type_getClassType(type)), ">");
    case CXType_NullPtr:
        return "decltype(nullptr)";
    case CXType_Auto:
    case CXType_Dependent:
    case CXType_Unexposed:
        return NULL;
    default:
        name = take_string(arena, clang_getTypeSpelling(type));
        return strpbrk(name, "([") ? wrap(arena, "c2cl::Type<", name, ">") : name;
    }
}

const char *spell_type(HostEditor *editor, CXType type) {
    type = clang_getCanonicalType(type);
    const char *qualifiers =
        arena_printf(editor->arena, "%s%s%s", clang_isConstQualifiedType(type) ? " const" : "",
                     clang_isVolatileQualifiedType(type) ? " volatile" : "",
                     clang_isRestrictQualifiedType(type) ? " __restrict__" : "");
    return wrap(editor->arena, "", spell_unqualified(editor, clang_getUnqualifiedType(type)),
                qualifiers);
}

const char *spell_global_type(HostEditor *editor, CXType type) {
    editor->refuses_local_types = true;
    const char *text = spell_type(editor, type);
    editor->refuses_local_types = false;
    return text;
}

const char *spell_parameter_types(HostEditor *editor, CXType function) {
    StringList types = {0};
    function = clang_getCanonicalType(function);
    for (int i = 0; i < clang_getNumArgTypes(function); i++) {
        const char *type = spell_type(editor, clang_getArgType(function, (unsigned)i));
        PUSH(editor->arena, types, type);
    }
    return join(editor->arena, types);
}

const char *spell_function(HostEditor *editor, CXCursor function) {
    return wrap(editor->arena, spell_scope(editor, function), spell_instance(editor, function), "");
}
