// Spells types and template instances so that they mean the same at the end of the file, whatever
// `using` directives and other declarations have come by then.
#include "frontend/host_editor.h"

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

// libclang gives values, templates and a function's packs only as text.
static const char *printed_argument(Arena *arena, const char *start, const char *end) {
    static const char anonymous[] = "(anonymous namespace)::";
    Text text = {.arena = arena};
    for (start += *start == ' '; start < end;) {
        if (starts_with(start, "(lambda at ") || starts_with(start, "(unnamed "))
            return NULL;
        if (starts_with(start, anonymous))
            start += strlen(anonymous);
        else
            text_add_bytes(&text, start++, 1);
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
            if (at > start)
                PUSH(arena, found, printed_argument(arena, start, at));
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
        if (argument.kind != CXType_Invalid)
            arguments.items[i] = spell_type(editor, argument);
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
    bool is_dependent = scope && starts_with(scope, "typename ");
    return wrap(arena, wrap(arena, scope, is_dependent ? "template " : "", name),
                spell_class_arguments(editor, type, name), "");
}

const char *spell_scope(HostEditor *editor, CXCursor declaration) {
    Arena *arena = editor->arena;
    CXCursor parent = clang_getCursorSemanticParent(declaration);
    if (!clang_isDeclaration(parent.kind))
        return "::";
    if (parent.kind == CXCursor_LinkageSpec || parent.kind == CXCursor_UnexposedDecl)
        return spell_scope(editor, parent);
    if (parent.kind != CXCursor_Namespace)
        return is_function(parent) ? NULL : wrap(arena, "", spell_tag(editor, parent), "::");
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
        name = take_string(arena, clang_getTypeSpelling(type));
        name = printed_argument(arena, name, name + strlen(name));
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
    if (index < 0)
        return printed;
    CXType parameter = clang_getArgType(type, (unsigned)index);
    const char *text = take_string(arena, clang_getTypeSpelling(parameter));
    text = printed_argument(arena, text, text + strlen(text));
    bool is_same = text && printed ? equals(text, printed) : text == printed;
    return is_same ? spell_type(editor, parameter) : printed;
}

StringList spell_template_arguments(HostEditor *editor, CXCursor function) {
    Arena *arena = editor->arena;
    StringList arguments =
        printed_arguments(arena, declaration_head(arena, function), cursor_name(arena, function));
    function.kind = CXCursor_FunctionDecl; // libclang would not answer for a method
    bool is_in_pack = false;
    for (size_t i = 0; i < arguments.count; i++) {
        enum CXTemplateArgumentKind kind =
            clang_Cursor_getTemplateArgumentKind(function, (unsigned)i);
        is_in_pack |= kind == CXTemplateArgumentKind_Pack;
        if (is_in_pack)
            arguments.items[i] =
                spell_pack_element(editor, function, arguments.count - i, arguments.items[i]);
        else if (kind == CXTemplateArgumentKind_Type)
            arguments.items[i] =
                spell_type(editor, clang_Cursor_getTemplateArgumentType(function, (unsigned)i));
    }
    return arguments;
}

const char *spell_function(HostEditor *editor, CXCursor function) {
    Arena *arena = editor->arena;
    const char *name = wrap(arena, spell_scope(editor, function), cursor_name(arena, function), "");
    int count = clang_Cursor_getNumTemplateArguments(function), pack = 0;
    if (count <= 0)
        return name;
    while (pack < count && clang_Cursor_getTemplateArgumentKind(function, (unsigned)pack) !=
                               CXTemplateArgumentKind_Pack)
        pack++;
    StringList arguments = spell_template_arguments(editor, function);
    // A pack that cannot be written, and whatever follows a pack, is left to deduction.
    if (pack < count && (pack < count - 1 || !join(arena, arguments)))
        arguments.count = (size_t)pack;
    return wrap(arena, wrap(arena, "", name, "<"), join(arena, arguments), ">");
}

const char *spell_variable(HostEditor *editor, CXCursor variable) {
    Arena *arena = editor->arena;
    const char *name = cursor_name(arena, variable);
    const char *qualified = take_string(arena, clang_getCursorDisplayName(variable));
    const char *arguments = join(arena, printed_arguments(arena, qualified, name));
    return arguments && *arguments ? arena_printf(arena, "%s<%s>", name, arguments) : name;
}
