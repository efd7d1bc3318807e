// Spells types and template instances so that they mean the same at the end of the file, whatever
// `using` directives and other declarations have come by then.
#include "frontend/host/editor.h"
#include "support/strings.h"

#include <stdlib.h>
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

const char *declaration_head(Arena *arena, CXCursor function) {
    CXPrintingPolicy policy = clang_getCursorPrintingPolicy(function);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, 1);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_PolishForDeclaration, 1);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_SuppressInitializers, 1);
    const char *text = take_string(arena, clang_getCursorPrettyPrinted(function, policy));
    clang_PrintingPolicy_dispose(policy);
    return text;
}

// libclang gives values, templates and a function's packs only as text. This makes it source.
static const char *nameable(Arena *arena, const char *printed) {
    static const char anonymous[] = "(anonymous namespace)::";
    if (!printed || strstr(printed, "(lambda at ") || strstr(printed, "(unnamed "))
        return NULL;
    Text text = {.arena = arena};
    while (*printed) {
        if (starts_with(printed, anonymous))
            printed += strlen(anonymous);
        else
            text_add_bytes(&text, printed++, 1);
    }
    return text_string(&text);
}

// The arguments of the last `name<...>` in `text` that stands outside any bracket.
static StringList printed_arguments(Arena *arena, const char *text, const char *name) {
    const char *opening = arena_printf(arena, "%s<", name), *start = NULL;
    StringList found = {0};
    int depth = 0;
    for (const char *at = text; *at; at++) {
        if (!depth && starts_with(at, opening) && (at == text || !is_identifier_char(at[-1]))) {
            found = (StringList){0};
            at += strlen(name);
            start = at + 1;
        }
        if (*at == '\'' && at[1] && at[2])
            at += at[1] == '\\' ? 2 + strcspn(at + 3, "'") + 1 : 2;
        depth += (strchr("<([{", *at) != NULL) - (strchr(">)]}", *at) != NULL);
        if (start && (!depth || (depth == 1 && *at == ','))) {
            start += *start == ' ';
            if (at > start)
                PUSH(arena, found, arena_strndup(arena, start, (size_t)(at - start)));
            start = depth ? at + 1 : NULL;
        }
    }
    return found;
}

static const char *spell_class_arguments(HostEditor *editor, CXType type, const char *name) {
    Arena *arena = editor->arena;
    StringList arguments =
        printed_arguments(arena, take_string(arena, clang_getTypeSpelling(type)), name);
    for (size_t i = 0; i < arguments.count; i++) {
        CXType argument = clang_Type_getTemplateArgumentAsType(type, (unsigned)i);
        arguments.items[i] = argument.kind == CXType_Invalid ? nameable(arena, arguments.items[i])
                                                             : spell_type(editor, argument);
    }
    return wrap(arena, "<", join(arena, arguments), ">");
}

static const char *spell_tag(HostEditor *editor, CXCursor declaration) {
    Arena *arena = editor->arena;
    CXType type = clang_getCanonicalType(clang_getCursorType(declaration));
    if (is_function(clang_getCursorSemanticParent(declaration)))
        return editor->refuses_local_types ? NULL : name_local_type(editor, declaration);
    enum CX_CXXAccessSpecifier access = clang_getCXXAccessSpecifier(declaration);
    if (clang_Cursor_isAnonymous(declaration) || access == CX_CXXPrivate ||
        access == CX_CXXProtected)
        return NULL;
    const char *name = cursor_name(arena, declaration), *scope = spell_scope(editor, declaration);
    if (clang_Type_getNumTemplateArguments(type) < 0)
        return wrap(arena, scope, name, "");
    return wrap(arena, scope, name, spell_class_arguments(editor, type, name));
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
    if (parent.kind == CXCursor_LinkageSpec || parent.kind == CXCursor_UnexposedDecl)
        return spell_scope(editor, parent);
    if (parent.kind != CXCursor_Namespace)
        return is_function(parent) ? NULL : spell_class_scope(editor, parent);
    const char *name = cursor_name(arena, parent), *scope = spell_scope(editor, parent);
    return *name ? wrap(arena, scope, name, "::") : scope;
}

// A function or a variable of the same name hides a type, unless its keyword is given.
static const char *tag_keyword(Arena *arena, CXCursor declaration) {
    const char *usr = take_string(arena, clang_getCursorUSR(declaration));
    const char *name = cursor_name(arena, declaration);
    bool has_typedef_name = ends_with(usr, arena_printf(arena, "A@%s", name));
    if (has_typedef_name || !ends_with(usr, arena_printf(arena, "@%s", name)))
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
    return wrap(arena, result, spell_parameter_types(editor, type), ")>");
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
        return name && *name == ':' ? wrap(arena, tag_keyword(arena, declaration), name, "") : name;
    case CXType_NullPtr:
        return "decltype(nullptr)";
    case CXType_Auto:
    case CXType_Dependent:
    case CXType_Unexposed:
        return NULL;
    default:
        name = nameable(arena, take_string(arena, clang_getTypeSpelling(type)));
        return name && strpbrk(name, "([") ? wrap(arena, "c2cl::Type<", name, ">") : name;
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

// A pack's types are found among those of the function's parameters, by how they print.
static const char *spell_pack_element(HostEditor *editor, CXCursor function, size_t from_end,
                                      const char *printed) {
    Arena *arena = editor->arena;
    CXType type = clang_getCanonicalType(clang_getCursorType(function));
    int index = clang_getNumArgTypes(type) - (int)from_end;
    CXType parameter = clang_getArgType(type, (unsigned)index);
    bool is_same =
        index >= 0 && equals(take_string(arena, clang_getTypeSpelling(parameter)), printed);
    return is_same ? spell_type(editor, parameter) : nameable(arena, printed);
}

StringList spell_template_argument(HostEditor *editor, CXCursor function, unsigned index) {
    Arena *arena = editor->arena;
    StringList items = {0};
    function.kind = CXCursor_FunctionDecl; // libclang would not answer for a method
    enum CXTemplateArgumentKind kind = clang_Cursor_getTemplateArgumentKind(function, index);
    if (kind == CXTemplateArgumentKind_Type) {
        const char *type =
            spell_type(editor, clang_Cursor_getTemplateArgumentType(function, index));
        PUSH(arena, items, type);
        return items;
    }
    StringList printed =
        printed_arguments(arena, declaration_head(arena, function), cursor_name(arena, function));
    const char *text = index < printed.count ? printed.items[index] : NULL;
    if (kind != CXTemplateArgumentKind_Pack || !text) {
        PUSH(arena, items, nameable(arena, text));
        return items;
    }
    items = printed_arguments(arena, text, "");
    for (size_t i = 0; i < items.count; i++)
        items.items[i] = spell_pack_element(editor, function, items.count - i, items.items[i]);
    return items;
}

const char *spell_function(HostEditor *editor, CXCursor function) {
    Arena *arena = editor->arena;
    const char *name = wrap(arena, spell_scope(editor, function), cursor_name(arena, function), "");
    int count = clang_Cursor_getNumTemplateArguments(function);
    if (count <= 0)
        return name;
    StringList arguments = {0};
    for (unsigned i = 0; i < (unsigned)count; i++) {
        StringList items = spell_template_argument(editor, function, i);
        bool is_last =
            clang_Cursor_getTemplateArgumentKind(function, i) == CXTemplateArgumentKind_Pack;
        // A pack that cannot be written, and whatever follows a pack, is left to deduction.
        if (!is_last || join(arena, items))
            strings_append(arena, &arguments, items);
        if (is_last)
            break;
    }
    return wrap(arena, wrap(arena, "", name, "<"), join(arena, arguments), ">");
}

// NOLINTNEXTLINE(bugprone-reserved-identifier): the C++ library's, whose header is not C
char *__cxa_demangle(const char *mangled, char *buffer, size_t *length, int *status);

// libclang shows the arguments of a variable template's instance only in its mangled name.
const char *spell_variable(HostEditor *editor, CXCursor variable) {
    Arena *arena = editor->arena;
    const char *name = cursor_name(arena, variable);
    if (variable.kind == CXCursor_VarDecl)
        return name;
    variable.kind = CXCursor_VarDecl;
    char *instance =
        __cxa_demangle(take_string(arena, clang_Cursor_getMangling(variable)), NULL, NULL, NULL);
    if (!instance)
        return NULL;
    const char *arguments = nameable(arena, join(arena, printed_arguments(arena, instance, name)));
    free(instance);
    return wrap(arena, wrap(arena, "", name, "<"), arguments, ">");
}
