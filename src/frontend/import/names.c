// Makes C names that a reader recognises: `Vec3_dot`, `reduce_float_256`.
#include "frontend/import/names.h"

#include "frontend/import/types.h"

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
        add_type(im, name, query_inner_type(type));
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

static CXCursor class_behind(CXType type) {
    type = clang_getCanonicalType(without_reference(clang_getCanonicalType(type)));
    return type.kind == CXType_Record ? clang_getTypeDeclaration(type) : clang_getNullCursor();
}

static CXType parameter_type(CXCursor function, int index) {
    return query_type(clang_Cursor_getArgument(function, (unsigned)index));
}

// Of several typedefs that the program uses for one instance, the shortest reads best.
void note_typedef(Importer *im, CXCursor cursor) {
    CXCursor instance = clang_getTypeDeclaration(
        clang_getCanonicalType(clang_getTypedefDeclUnderlyingType(cursor)));
    if (!is_class(instance) || is_class(clang_getCursorSemanticParent(cursor)) ||
        !query_is_used_typedef(cursor) || !query_template_arguments(im->arena, instance).count)
        return;
    const CXCursor *best = map_get_address(&im->typedefs, identity(instance));
    if (!best || strlen(cursor_name(im->arena, cursor)) < strlen(cursor_name(im->arena, *best)))
        map_put_address(im->arena, &im->typedefs, identity(instance),
                        arena_copy(im->arena, &cursor, sizeof cursor));
}

static const char *argument_word(Importer *im, InstanceArgument argument) {
    Text word = {.arena = im->arena};
    if (!argument.text)
        add_type(im, &word, argument.type);
    else
        add_word(&word, replaced(im->arena, argument.text, "-", "minus"));
    return text_string(&word);
}

// Whether the typedef of the function's class, or of a parameter's, stands for this argument too.
static bool is_implied(Importer *im, CXCursor function, const char *word) {
    int count = has_attribute(function, CXCursor_CUDAGlobalAttr) || !is_function(function)
                    ? -1
                    : clang_Cursor_getNumArguments(function);
    for (int i = -1; i < count; i++) {
        CXCursor class = i < 0 ? clang_getCursorSemanticParent(function)
                               : class_behind(parameter_type(function, i));
        if (!exists(class) || !map_get_address(&im->typedefs, identity(class)))
            continue;
        InstanceArguments arguments = query_template_arguments(im->arena, class);
        for (size_t k = 0; k < arguments.count; k++)
            if (equals(argument_word(im, arguments.items[k]), word))
                return true;
    }
    return false;
}

static const char *argument_words(Importer *im, CXCursor cursor) {
    InstanceArguments arguments = query_template_arguments(im->arena, cursor);
    Text words = {.arena = im->arena};
    for (size_t i = 0; i < arguments.count && words.length <= MAX_ARGUMENTS_LENGTH; i++) {
        const char *word = argument_word(im, arguments.items[i]);
        add_word(&words, is_implied(im, cursor, word) ? "" : word);
    }
    return words.length <= MAX_ARGUMENTS_LENGTH ? text_string(&words) : "";
}

static const char *arguments_as_written(Importer *im, CXCursor cursor) {
    InstanceArguments arguments = query_template_arguments(im->arena, cursor);
    Text text = {.arena = im->arena};
    for (size_t i = 0; i < arguments.count; i++) {
        const char *spelling = arguments.items[i].text ? arguments.items[i].text
                                                       : type_name(im, arguments.items[i].type);
        // The spelling of an unnamed type has its file's path in it.
        text_printf(&text, "%s%s", i ? ", " : "",
                    strstr(spelling, " at ") ? "(unnamed)" : spelling);
    }
    return text_string(&text);
}

static bool is_operator(const char *name) {
    size_t length = strlen("operator");
    return starts_with(name, "operator") && name[length] && !is_identifier_char(name[length]);
}

// A free operator is named after the first class that it works on. This is its position, or -1.
static int named_operand(Importer *im, CXCursor cursor) {
    if (cursor.kind == CXCursor_FunctionDecl && is_operator(cursor_name(im->arena, cursor)))
        for (int i = 0; i < clang_Cursor_getNumArguments(cursor); i++)
            if (exists(class_behind(parameter_type(cursor, i))))
                return i;
    return -1;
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
        add_type(im, &text, query_inner_type(query_type(cursor)));
        return text_string(&text);
    }
    if (is_operator(name)) {
        if (named_operand(im, cursor) >= 0)
            add_type(im, &text, parameter_type(cursor, named_operand(im, cursor)));
        add_word(&text, operator_name(im, cursor, name + strlen("operator")));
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
    const CXCursor *alias = map_get_address(&im->typedefs, identity(cursor));
    if (alias)
        return entity_name(im, *alias);
    CXCursor parent = clang_getCursorSemanticParent(cursor);
    const char *name = own_name(im, cursor), *arguments = argument_words(im, cursor), *prefix = "";
    bool is_named_scope = is_class(parent) ||
                          (parent.kind == CXCursor_EnumDecl && clang_EnumDecl_isScoped(parent)) ||
                          (parent.kind == CXCursor_Namespace && !is_library_code(parent) &&
                           named_operand(im, cursor) < 0);
    if (is_named_scope && (cursor.kind != CXCursor_Namespace || !*name))
        prefix = entity_name(im, parent);
    else if (equals(name, "lambda") && parent.kind != CXCursor_TranslationUnit)
        prefix = parent.kind == CXCursor_ConversionFunction ? "conversion" : own_name(im, parent);
    return arena_printf(im->arena, "%s%s%s%s%s", prefix, *prefix && *name ? "_" : "", name,
                        *arguments ? "_" : "", arguments);
}

const char *qualified_name(Importer *im, CXCursor cursor) {
    CXCursor parent = clang_getCursorSemanticParent(cursor);
    const char *name = cursor_name(im->arena, cursor),
               *arguments = arguments_as_written(im, cursor);
    if (is_class(cursor) && strchr(name, '('))
        name = own_name(im, cursor);
    if (*arguments)
        name = arena_printf(im->arena, "%s<%s>", name, arguments);
    const char *prefix =
        is_class(parent) || parent.kind == CXCursor_Namespace ? qualified_name(im, parent) : "";
    return arena_printf(im->arena, "%s%s%s", prefix, *prefix && *name ? "::" : "", name);
}

const char *local_name(Importer *im, CXCursor declaration) {
    const char *name = cursor_name(im->arena, declaration);
    if (*name == '[') // the object behind `auto [a, b]`
        return "parts";
    return is_library_code(declaration) ? name + strspn(name, "_") : name;
}

const char *type_name(Importer *im, CXType type) {
    return take_string(im->arena, clang_getTypeSpelling(type));
}

const char *overload_suffix(Importer *im, CXCursor function) {
    Text suffix = {.arena = im->arena};
    // An operator's name has its first operand's class in it already.
    CXCursor named = named_operand(im, function) ? clang_getNullCursor()
                                                 : class_behind(parameter_type(function, 0));
    for (int i = 0; i < clang_Cursor_getNumArguments(function); i++)
        if (!exists(named) || !clang_equalCursors(named, class_behind(parameter_type(function, i))))
            add_type(im, &suffix, parameter_type(function, i));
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
