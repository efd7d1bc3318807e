// Literals and named constants, kept as the source spells them where OpenCL C reads them alike.
#include "frontend/import/importer.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_MACRO_NESTING = 8, MAX_SPELLED_DEPTH = 64 };

// clang ignores side effects here, so callers make sure that there are none.
IrExpr *evaluate(Importer *im, CXCursor cursor, const IrType *type) {
    CXEvalResult result =
        ir_is_integer(type) || ir_is_real(type) ? clang_Cursor_Evaluate(cursor) : NULL;
    if (!result)
        return NULL;
    IrExpr *value = ir_zero(im->arena, ir_unqualified(im->arena, type));
    if (clang_EvalResult_getKind(result) != (ir_is_real(type) ? CXEval_Float : CXEval_Int))
        value = NULL;
    else if (ir_is_real(type))
        value->real = clang_EvalResult_getAsDouble(result);
    else
        value->integer = clang_EvalResult_isUnsignedInt(result)
                             ? (int64_t)clang_EvalResult_getAsUnsigned(result)
                             : clang_EvalResult_getAsLongLong(result);
    clang_EvalResult_dispose(result);
    return value;
}

// Drops digit separators, and spells `long long` as OpenCL's `long`.
static const char *number_token(Importer *im, const char *source) {
    Text token = {.arena = im->arena};
    for (const char *c = source; is_identifier_char(*c) || *c == '.' || *c == '\'' ||
                                 (c > source && *c && strchr("+-", *c) && strchr("eEpP", c[-1]));
         c++)
        if (*c != '\'' && !(c > source && strchr("lL", *c) && c[-1] == *c))
            text_add_bytes(&token, c, 1);
    return text_string(&token);
}

static const char *literal_spelling(Importer *im, CXCursor cursor, const IrExpr *value) {
    const char *source = spelled_start(im, cursor);
    if (cursor.kind == CXCursor_CXXBoolLiteralExpr)
        return value->integer ? "true" : "false";
    if (cursor.kind == CXCursor_CharacterLiteral) {
        const char *end = source[0] == '\'' && source[1] && source[2]
                              ? strchr(source + 2 + (source[1] == '\\'), '\'')
                              : NULL;
        return end && value->type->kind == IR_CHAR && value->integer >= 0
                   ? arena_strndup(im->arena, source, (size_t)(end + 1 - source))
                   : NULL;
    }
    if (!isdigit((unsigned char)*source) && *source != '.')
        return NULL;
    const char *token = number_token(im, source);
    char *suffix = NULL;
    if (value->kind == IR_INTEGER)
        return (int64_t)strtoull(token, &suffix, 0) == value->integer &&
                       !suffix[strspn(suffix, "uUlL")]
                   ? token
                   : NULL;
    bool is_float = value->type->kind == IR_FLOAT;
    double spelled = is_float ? strtof(token, &suffix) : strtod(token, &suffix);
    return spelled == value->real && strlen(suffix) == is_float ? token : NULL;
}

IrExpr *import_number(Importer *im, CXCursor cursor) {
    IrExpr *value = evaluate(im, cursor, import_type(im, clang_getCursorType(cursor)));
    if (!value)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "this expression cannot be translated (%s)",
               take_string(im->arena, clang_getCursorKindSpelling(cursor.kind)));
    bool is_literal =
        cursor.kind == CXCursor_IntegerLiteral || cursor.kind == CXCursor_FloatingLiteral ||
        cursor.kind == CXCursor_CharacterLiteral || cursor.kind == CXCursor_CXXBoolLiteralExpr;
    if (is_literal)
        value->text = literal_spelling(im, cursor, value);
    return value;
}

// clang's evaluation cuts a string at its first NUL, so this reads the printed literal back.
IrExpr *import_string(Importer *im, CXCursor cursor) {
    static const char escapes[] = "abfnrtv", escaped[] = "\a\b\f\n\r\t\v";
    const char *printed = cursor_name(im->arena, cursor);
    printed += starts_with(printed, "u8") ? 2 : 0;
    if (*printed++ != '"')
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "wide string literals cannot be translated");
    Text bytes = {.arena = im->arena};
    while (*printed && *printed != '"') {
        char c = *printed++;
        if (c == '\\' && isdigit((unsigned char)*printed)) {
            c = (char)strtol(arena_strndup(im->arena, printed, 3), NULL, 8);
            printed += 3;
        } else if (c == '\\') {
            const char *known = strchr(escapes, *printed);
            c = *(known ? escaped + (known - escapes) : printed);
            printed++;
        }
        text_add_bytes(&bytes, &c, 1);
    }
    IrExpr *string =
        ir_new_expr(im->arena, IR_STRING,
                    ir_array(im->arena, ir_qualified(im->arena, ir_scalar(IR_CHAR), true, false),
                             (int64_t)bytes.length + 1),
                    NULL, NULL);
    string->text = text_string(&bytes);
    return string;
}

// The value is always clang's. The operand's type is looked for only so that the reader sees it.
IrExpr *import_sizeof(Importer *im, CXCursor cursor) {
    IrExpr *size = import_number(im, cursor);
    const char *source = spelled_start(im, cursor);
    if (!starts_with(source, "sizeof"))
        return size;
    CursorList children = cursor_children(im->arena, cursor);
    const IrType *type = children.count == 1 && !clang_isInvalid(children.items[0].kind)
                             ? try_import_type(im, clang_getCursorType(children.items[0]))
                             : NULL;
    for (IrTypeKind kind = IR_CHAR; !children.count && kind <= IR_DOUBLE; kind++)
        if (starts_with(source, arena_printf(im->arena, "sizeof(%s)", ir_scalar_name(kind))))
            type = ir_scalar(kind);
    if (type && type->kind != IR_VOID && type->kind != IR_ARRAY && !ir_holds_pointer(type) &&
        ir_size_of(type) == size->integer) {
        size->kind = IR_SIZEOF;
        size->operand_type = ir_unqualified(im->arena, type);
    }
    return size;
}

bool is_constant_tree(const IrExpr *expr) {
    switch (expr->kind) {
    case IR_VAR:
        return expr->var->storage == IR_STORAGE_MACRO;
    case IR_INTEGER:
    case IR_REAL:
    case IR_SIZEOF:
    case IR_STRING:
        return true;
    case IR_CAST:
    case IR_UNARY:
    case IR_BINARY:
    case IR_CONDITIONAL:
    case IR_LIST:
        FOR_EACH (IrExpr, operand, expr->operands)
            if (!is_constant_tree(operand))
                return false;
        return expr->op != IR_OP_COMMA && (expr->kind == IR_LIST || expr->type->kind != IR_POINTER);
    default:
        return false;
    }
}

// One name may stand for several values, in different scopes or instances. A new one has no `init`.
static IrVar *find_constant(Importer *im, const char *name, const IrExpr *folded,
                            CXCursor definition) {
    const char *key = arena_printf(im->arena, "%s %d %lld %a", name, folded->type->kind,
                                   (long long)folded->integer, folded->real);
    IrVar *constant = map_get(&im->constants, key);
    if (!constant) {
        bool is_known = !clang_Cursor_isNull(definition);
        constant = ir_new_var(im->arena, name, folded->type, IR_STORAGE_MACRO);
        constant->location = locate(im, is_known ? definition : im->at);
        if (is_known)
            constant->comments = declaration_comments(im, definition);
        map_put(im->arena, &im->constants, key, constant);
    }
    return constant;
}

// Whether importing it can only give operators on numbers and named constants.
static bool is_plain_arithmetic(Importer *im, CXCursor cursor) {
    cursor = unwrapped(im, cursor);
    if (cursor.kind == CXCursor_IntegerLiteral || cursor.kind == CXCursor_DeclRefExpr)
        return evaluate(im, cursor, ir_scalar(IR_LONG));
    CursorList operands = cursor_children(im->arena, cursor);
    bool is_plain = cursor.kind == CXCursor_BinaryOperator || cursor.kind == CXCursor_UnaryOperator;
    for (size_t i = 0; is_plain && i < operands.count; i++)
        is_plain = is_plain_arithmetic(im, operands.items[i]);
    return is_plain;
}

// `Box<2>::size` may be defined as `Box<1>::size`, with the same name and value here.
static bool names_constant(const IrExpr *expr, void *constant) {
    return expr->var &&
           (expr->var == constant || ir_expr_contains(expr->var->init, names_constant, constant));
}

// The initialiser as written, where that gives `value`; else `value`.
static IrExpr *spelled_value(Importer *im, CXCursor initialiser, IrExpr *value) {
    if (clang_Cursor_isNull(initialiser))
        return value;
    CXCursor literal = unwrapped(im, initialiser);
    if (literal.kind == CXCursor_FloatingLiteral && value->kind == IR_REAL)
        value->text = literal_spelling(im, literal, value);
    if (value->kind == IR_REAL || im->depth > MAX_SPELLED_DEPTH ||
        !is_plain_arithmetic(im, initialiser))
        return value;
    IrExpr *written = import_expr(im, initialiser);
    int64_t result;
    return ir_constant_integer(written, &result) && result == value->integer ? written : value;
}

IrExpr *named_constant(Importer *im, CXCursor declaration) {
    CXType type = canonical_type_of(declaration);
    const IrType *ir = try_import_type(im, clang_getCursorType(declaration));
    CXCursor initialiser = clang_Cursor_getVarDeclInitializer(declaration);
    IrExpr *value = NULL;
    if (ir && declaration.kind == CXCursor_EnumConstantDecl)
        value = ir_integer(im->arena, ir_scalar(ir->kind),
                           ir_is_signed(ir)
                               ? clang_getEnumConstantDeclValue(declaration)
                               : (int64_t)clang_getEnumConstantDeclUnsignedValue(declaration));
    else if (ir && declaration.kind == CXCursor_VarDecl && clang_isConstQualifiedType(type) &&
             !clang_isVolatileQualifiedType(type) && !clang_Cursor_isNull(initialiser))
        value = evaluate(im, initialiser, ir);
    if (!value || is_library_code(declaration))
        return value;
    // As in C, an enumerator is an int where it fits one.
    if (declaration.kind == CXCursor_EnumConstantDecl && value->type->kind == IR_UINT &&
        value->integer <= INT32_MAX)
        value->type = ir_scalar(IR_INT);
    IrVar *constant = find_constant(im, entity_name(im, declaration), value, declaration);
    if (!constant->init) {
        constant->init = value;
        IrExpr *spelled = spelled_value(im, initialiser, value);
        constant->init = ir_expr_contains(spelled, names_constant, constant) ? value : spelled;
    }
    return ir_var(im->arena, constant);
}

typedef struct {
    Importer *im;
    int operands; // literals and names
    bool is_known;
} MacroSurvey;

static void survey_macro(MacroSurvey *survey, const char *name, int nesting) {
    Importer *im = survey->im;
    const CursorList *definitions = map_get(&im->macros, name);
    survey->operands += !definitions;
    if (!definitions)
        return;
    CXCursor definition = definitions->items[definitions->count - 1];
    survey->is_known &= nesting < MAX_MACRO_NESTING && !is_library_code(definition) &&
                        !clang_Cursor_isMacroFunctionLike(definition);
    CXTranslationUnit tree = clang_Cursor_getTranslationUnit(definition);
    CXToken *tokens = NULL;
    unsigned count = 0;
    clang_tokenize(tree, clang_getCursorExtent(definition), &tokens, &count);
    for (unsigned i = 1; i < count && survey->is_known; i++) {
        survey->operands += clang_getTokenKind(tokens[i]) == CXToken_Literal;
        if (clang_getTokenKind(tokens[i]) == CXToken_Identifier)
            survey_macro(survey, take_string(im->arena, clang_getTokenSpelling(tree, tokens[i])),
                         nesting + 1);
    }
    clang_disposeTokens(tree, tokens, count);
}

static int count_operands(Importer *im, CXCursor cursor) {
    CursorList children = cursor_children(im->arena, cursor);
    int count = !children.count;
    for (size_t i = 0; i < children.count; i++)
        count += count_operands(im, children.items[i]);
    return count;
}

// With `#define N 4 + 4`, the first operand of `N * 2` also spans the name, but lacks a literal.
const char *whole_macro(Importer *im, CXCursor cursor) {
    const char *name = written_identifier(im, cursor);
    if (!*name || !is_from_macro(im, cursor) || !map_get(&im->macros, name))
        return NULL;
    MacroSurvey survey = {im, 0, true};
    survey_macro(&survey, name, 0);
    return survey.is_known && survey.operands == count_operands(im, cursor) ? name : NULL;
}

IrExpr *name_after_macro(Importer *im, const char *name, CXCursor cursor, IrExpr *value) {
    const IrExpr *folded = is_constant_tree(value) ? evaluate(im, cursor, value->type) : NULL;
    if (!folded)
        return value;
    const CursorList *definitions = map_get(&im->macros, name);
    IrVar *constant = find_constant(im, name, folded,
                                    definitions && definitions->count == 1 ? definitions->items[0]
                                                                           : clang_getNullCursor());
    constant->init = constant->init ? constant->init : value;
    return ir_var(im->arena, constant);
}

// Finds the macros that other macros use, which leave no trace where the code is written.
IrExpr *name_after_inner_macro(Importer *im, CXCursor cursor, IrExpr *value) {
    bool may_be_body = cursor.kind == CXCursor_IntegerLiteral ||
                       cursor.kind == CXCursor_FloatingLiteral ||
                       cursor.kind == CXCursor_ParenExpr || cursor.kind == CXCursor_UnaryOperator;
    const char *name = may_be_body && !is_library_code(cursor) && is_from_macro(im, cursor)
                           ? macro_spelling(im, cursor)
                           : NULL;
    return name && *name != '_' ? name_after_macro(im, name, cursor, value) : value;
}
