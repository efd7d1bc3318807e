// Makes C names that a reader recognises: `Vec3_dot`, `reduce_float_256`.
#include "frontend/import/importer.h"

#include <ctype.h>
#include <string.h>

enum { MAX_ARGUMENTS_LENGTH = 40 };

static const struct {
    const char *symbol, *binary, *unary;
} operator_names[] = {
    {"+", "add", "plus"},
    {"-", "subtract", "negate"},
    {"*", "multiply", "dereference"},
    {"/", "divide", NULL},
    {"%", "remainder", NULL},
    {"&", "and", "address"},
    {"|", "or", NULL},
    {"^", "xor", NULL},
    {"<<", "shift_left", NULL},
    {">>", "shift_right", NULL},
    {"~", NULL, "complement"},
    {"!", NULL, "not"},
    {"==", "equal", NULL},
    {"!=", "not_equal", NULL},
    {"<", "less", NULL},
    {">", "greater", NULL},
    {"<=", "less_equal", NULL},
    {">=", "greater_equal", NULL},
    {"<=>", "compare", NULL},
    {"&&", "both", NULL},
    {"||", "either", NULL},
    {"++", "post_increment", "increment"},
    {"--", "post_decrement", "decrement"},
    {"=", "assign", NULL},
    {"[]", "at", NULL},
    {"()", "call", "call"},
    {"->", NULL, "arrow"},
    {",", "comma", NULL},
};

static void add_word(Text *name, const char *word) {
    for (bool separate = true; *word; word++) {
        if (isalnum((unsigned char)*word) || (unsigned char)*word > 127) {
            text_add(name, separate && name->length ? "_" : "");
            text_add_bytes(name, word, 1);
            separate = false;
        } else {
            separate = true;
        }
    }
}

static void add_type(Importer *im, Text *name, CXType type) {
    type = clang_getCanonicalType(without_reference(type));
    if (type.kind == CXType_Pointer || is_array(type)) {
        add_type(im, name, is_array(type) ? element_of(type) : pointee_of(type));
        add_word(name, is_array(type) ? "array" : "ptr");
    } else if (type.kind == CXType_Record || type.kind == CXType_Enum) {
        add_word(name, entity_name(im, clang_getTypeDeclaration(type)));
    } else {
        const IrType *scalar = is_function_type(type) ? NULL : try_import_type(im, type);
        add_word(name,
                 scalar && scalar->kind <= IR_DOUBLE ? ir_scalar_name(scalar->kind) : "other");
    }
}

static bool is_class(CXCursor cursor) {
    return cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_ClassDecl ||
           cursor.kind == CXCursor_UnionDecl;
}

// `as_source` spells the arguments as C++ does.
static const char *template_arguments(Importer *im, CXCursor cursor, bool as_source) {
    Text text = {.arena = im->arena};
    for (int i = 0; i < clang_Cursor_getNumTemplateArguments(cursor); i++) {
        enum CXTemplateArgumentKind kind =
            clang_Cursor_getTemplateArgumentKind(cursor, (unsigned)i);
        CXType type = clang_Cursor_getTemplateArgumentType(cursor, (unsigned)i);
        long long value = kind == CXTemplateArgumentKind_Integral
                              ? clang_Cursor_getTemplateArgumentValue(cursor, (unsigned)i)
                              : 0;
        // `true` is one bit, which reads as -1.
        if (value == -1 && clang_Cursor_getTemplateArgumentUnsignedValue(cursor, (unsigned)i) == 1)
            value = 1;
        const char *spelling = kind == CXTemplateArgumentKind_Type
                                   ? take_string(im->arena, clang_getTypeSpelling(type))
                               : kind == CXTemplateArgumentKind_Integral
                                   ? arena_printf(im->arena, "%lld", value)
                                   : "...";
        if (as_source)
            text_printf(&text, "%s%s", i ? ", " : "",
                        strstr(spelling, " at ") ? "(unnamed)" : spelling);
        else if (kind == CXTemplateArgumentKind_Type)
            add_type(im, &text, type);
        else
            add_word(&text,
                     value < 0 ? arena_printf(im->arena, "minus%s", spelling + 1) : spelling);
    }
    return as_source || text.length <= MAX_ARGUMENTS_LENGTH ? text_string(&text) : "";
}

static const char *operator_name(Importer *im, CXCursor cursor, const char *symbol) {
    int operand_count = clang_Cursor_getNumArguments(cursor) + (cursor.kind == CXCursor_CXXMethod);
    for (size_t i = 0; i < COUNT_OF(operator_names); i++) {
        const char *word = operand_count == 1 ? operator_names[i].unary : operator_names[i].binary;
        if (word && equals(symbol, operator_names[i].symbol))
            return word;
    }
    if (ends_with(symbol, "="))
        return arena_printf(
            im->arena, "%s_assign",
            operator_name(im, cursor, arena_strndup(im->arena, symbol, strlen(symbol) - 1)));
    Text name = {.arena = im->arena};
    add_word(&name, "operator");
    add_word(&name, symbol);
    return text_string(&name);
}

static const char *own_name(Importer *im, CXCursor cursor) {
    const char *name = cursor_name(im->arena, cursor);
    Text text = {.arena = im->arena};
    if (cursor.kind == CXCursor_Constructor)
        return clang_CXXConstructor_isCopyConstructor(cursor)   ? "copy"
               : clang_CXXConstructor_isMoveConstructor(cursor) ? "move"
                                                                : "init";
    if (cursor.kind == CXCursor_Destructor)
        return "destroy";
    if (cursor.kind == CXCursor_ConversionFunction) {
        add_word(&text, "to");
        add_type(im, &text, clang_getCursorResultType(cursor));
        return text_string(&text);
    }
    if (starts_with(name, "operator") && name[8] && !is_identifier_char(name[8])) {
        // A free operator is named after the class that it works on.
        for (int i = 0; cursor.kind == CXCursor_FunctionDecl && !text.length &&
                        i < clang_Cursor_getNumArguments(cursor);
             i++) {
            CXType type =
                without_reference(canonical_type_of(clang_Cursor_getArgument(cursor, (unsigned)i)));
            if (type.kind == CXType_Record)
                add_type(im, &text, type);
        }
        add_word(&text, operator_name(im, cursor, name + 8));
        return text_string(&text);
    }
    if (!*name || strchr(name, '('))
        return cursor.kind == CXCursor_Namespace   ? ""
               : strstr(name, "(lambda")           ? "lambda"
               : cursor.kind == CXCursor_UnionDecl ? "Union"
                                                   : "Unnamed";
    return is_library_code(cursor) ? name + strspn(name, "_") : name;
}

const char *entity_name(Importer *im, CXCursor cursor) {
    CXCursor parent = clang_getCursorSemanticParent(cursor);
    const char *name = own_name(im, cursor), *arguments = template_arguments(im, cursor, false),
               *prefix = "";
    bool is_named_scope = is_class(parent) ||
                          (parent.kind == CXCursor_EnumDecl && clang_EnumDecl_isScoped(parent)) ||
                          (parent.kind == CXCursor_Namespace && !is_library_code(parent));
    if (is_named_scope && (cursor.kind != CXCursor_Namespace || !*name))
        prefix = entity_name(im, parent);
    else if (equals(name, "lambda") && parent.kind != CXCursor_TranslationUnit)
        prefix = own_name(im, parent);
    return arena_printf(im->arena, "%s%s%s%s%s", prefix, *prefix && *name ? "_" : "", name,
                        *arguments ? "_" : "", arguments);
}

const char *qualified_name(Importer *im, CXCursor cursor) {
    CXCursor parent = clang_getCursorSemanticParent(cursor);
    const char *name = cursor_name(im->arena, cursor),
               *arguments = template_arguments(im, cursor, true);
    if (is_class(cursor) && strchr(name, '('))
        name = own_name(im, cursor);
    if (*arguments)
        name = arena_printf(im->arena, "%s<%s>", name, arguments);
    const char *prefix =
        is_class(parent) || parent.kind == CXCursor_Namespace ? qualified_name(im, parent) : "";
    return arena_printf(im->arena, "%s%s%s", prefix, *prefix && *name ? "::" : "", name);
}

const char *overload_suffix(Importer *im, CXType function_type) {
    Text suffix = {.arena = im->arena};
    for (int i = 0; i < clang_getNumArgTypes(function_type); i++)
        add_type(im, &suffix, clang_getArgType(function_type, (unsigned)i));
    return suffix.length && suffix.length <= MAX_ARGUMENTS_LENGTH ? text_string(&suffix) : NULL;
}

const char *variable_name_for(Importer *im, const IrType *type) {
    if (type->kind != IR_RECORD)
        return type->kind == IR_ARRAY ? "items" : "value";
    const char *name = type->record->name;
    if (!isupper((unsigned char)name[0]))
        return "object";
    char *lowered = arena_strndup(im->arena, name, strcspn(name, "_"));
    lowered[0] = (char)tolower((unsigned char)lowered[0]);
    return lowered;
}
