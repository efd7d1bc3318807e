// Keeps constants as the source spells them, where OpenCL C reads them alike: the digits of a
// literal, the name of a macro or an enumerator, the operand of sizeof. The value is always
// Clang's, and a spelling that would not give it is dropped.
#include "frontend/import/constants.h"
#include "frontend/import/expr.h"
#include "frontend/import/names.h"
#include "frontend/import/numbers/numbers.h"
#include "frontend/import/source.h"
#include "frontend/import/types.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SPELLED_DEPTH = 64 };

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
    if (value->type->kind == IR_BOOL)
        return value->integer ? "true" : "false";
    if (*source == '\'') {
        const char *end =
            source[1] && source[2] ? strchr(source + 2 + (source[1] == '\\'), '\'') : NULL;
        // C has no universal names for plain characters.
        return end && value->type->kind == IR_CHAR && value->integer >= 0 &&
                       strncasecmp(source, "'\\u", 3) != 0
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

IrExpr *import_literal(Importer *im, const Node *node) {
    IrExpr *value = import_constant(im, node);
    if (value->kind != IR_LIST)
        value->text = literal_spelling(im, node->cursor, value);
    return value;
}

IrExpr *import_sizeof(Importer *im, const Node *node) {
    IrExpr *size = import_constant(im, node);
    const IrType *type = try_import_type(im, node->other_type);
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
        return expr->op != IR_OP_COMMA && expr->type->kind != IR_VOID &&
               (expr->kind == IR_LIST || expr->type->kind != IR_POINTER);
    default:
        return false;
    }
}

// Whether importing it can only give lists of, and operators on, numbers and named constants.
static bool is_spellable(Importer *im, CXCursor cursor, int depth) {
    const Node *node = query_node(im->node_arena, cursor);
    if (depth > MAX_SPELLED_DEPTH || is_emulated(node->type) || !try_import_type(im, node->type))
        return false;
    switch (node->kind) {
    case NODE_LITERAL:
    case NODE_SIZEOF:
    case NODE_STRING:
    case NODE_ZERO:
        return true;
    case NODE_NAME:
        return named_constant(im, node->declaration);
    case NODE_CAST:
        if (node->cast != CAST_NONE && node->cast != CAST_READ && node->cast != CAST_SCALAR)
            return false;
        break;
    case NODE_WRAPPER:
    case NODE_PARENTHESES:
    case NODE_UNARY:
    case NODE_BINARY:
    case NODE_CONDITIONAL:
    case NODE_LIST:
        break;
    default:
        return false;
    }
    for (size_t i = 0; i < node->operands.count; i++)
        if (!is_spellable(im, node->operands.items[i], depth + 1))
            return false;
    return !exists(node->operand) || is_spellable(im, node->operand, depth + 1);
}

bool is_plain_arithmetic(Importer *im, CXCursor expression) {
    return is_spellable(im, expression, 0);
}

IrExpr *spelled_constant(Importer *im, CXCursor expression) {
    if (!exists(expression) || im->now.depth > MAX_SPELLED_DEPTH)
        return NULL;
    im->now.depth++;
    IrExpr *written = is_spellable(im, expression, 0) ? import_expr(im, expression) : NULL;
    im->now.depth--;
    return written && is_constant_tree(written) ? written : NULL;
}

IrExpr *spelled_integer(Importer *im, CXCursor expression) {
    IrExpr *written = spelled_constant(im, expression);
    int64_t value;
    return written && ir_constant_integer(written, &value) ? written : NULL;
}

// One name may stand for several values, in different scopes or instances. A new one has no `init`.
static IrVar *find_constant(Importer *im, const char *name, const IrExpr *folded,
                            CXCursor definition) {
    const char *key = arena_printf(im->arena, "%s %d %lld %a", name, folded->type->kind,
                                   (long long)folded->integer, folded->real);
    IrVar *constant = map_get(&im->constants, key);
    if (!constant) {
        bool is_known = exists(definition);
        constant = ir_new_var(im->arena, name, folded->type, IR_STORAGE_MACRO);
        constant->location = locate(im, is_known ? definition : im->now.at);
        if (is_known)
            constant->comments = declaration_comments(im, definition);
        map_put(im->arena, &im->constants, key, constant);
    }
    return constant;
}

// `Box<2>::size` may be defined as `Box<1>::size`, with the same name and value here.
static bool names_constant(const IrExpr *expr, void *constant) {
    return expr->var &&
           (expr->var == constant || ir_expr_contains(expr->var->init, names_constant, constant));
}

// A real keeps only a literal's spelling: arithmetic on the device may round in another way.
static IrExpr *spelled_value(Importer *im, CXCursor declaration, IrExpr *value) {
    const VariableFacts *variable = query_variable(im->arena, declaration);
    if (!variable)
        return value;
    if (value->kind == IR_REAL) {
        const Node *literal = written_node(im, variable->initialiser);
        if (literal->kind == NODE_LITERAL && literal->type.kind == query_type(declaration).kind)
            value->text = literal_spelling(im, literal->cursor, value);
        return value;
    }
    IrExpr *written = spelled_constant(im, variable->initialiser);
    int64_t result;
    return written && ir_constant_integer(written, &result) && result == value->integer ? written
                                                                                        : value;
}

IrExpr *named_constant(Importer *im, CXCursor declaration) {
    CXType type = query_type(declaration);
    const IrType *ir = try_import_type(im, type);
    bool is_enumerator = declaration.kind == CXCursor_EnumConstantDecl;
    if (!ir || (!ir_is_integer(ir) && !ir_is_real(ir)) || ir->is_volatile ||
        (!ir->is_const && !is_enumerator))
        return NULL;
    const Evaluated *known = query_first_value(im->arena, declaration);
    if (!known || (known->kind != VALUE_INTEGER && known->kind != VALUE_REAL))
        return NULL;
    IrExpr *value = import_evaluated(im, known, type);
    if (is_library_code(declaration))
        return value;
    // As in C, an enumerator is an int where it fits one.
    if (is_enumerator)
        value->type =
            ir_scalar(ir->kind == IR_UINT && value->integer <= INT32_MAX ? IR_INT : ir->kind);
    IrVar *constant = find_constant(im, entity_name(im, declaration), value, declaration);
    if (!constant->init) {
        constant->init = value;
        IrExpr *spelled = spelled_value(im, declaration, value);
        constant->init = ir_expr_contains(spelled, names_constant, constant) ? value : spelled;
    }
    return ir_var(im->arena, constant);
}

IrExpr *named_after_macros(Importer *im, const Node *node, IrExpr *value) {
    StringList names = value->type->kind <= IR_DOUBLE && is_constant_tree(value)
                           ? query_macros(im->arena, node->cursor)
                           : (StringList){0};
    const IrExpr *folded =
        names.count && !is_library_code(node->cursor) ? folded_number(im, node->cursor) : NULL;
    FOR_EACH (const char, name, names) {
        const CursorList *definitions = map_get(&im->macros, name);
        // A library's macro is worth a name only if it is more than another name for a built-in.
        bool is_own = definitions && !is_library_code(definitions->items[0]);
        if (!folded || (!is_own && (name_index || *name == '_')))
            continue;
        IrVar *constant = find_constant(im, name, folded,
                                        is_own && definitions->count == 1 ? definitions->items[0]
                                                                          : clang_getNullCursor());
        constant->init = constant->init ? constant->init : value;
        value = ir_var(im->arena, constant);
    }
    return value;
}
