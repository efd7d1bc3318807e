// In an initialiser list, libclang shows the name of a template or an overload set unresolved. The
// function is found by the pointer's type and by the template arguments as they are written.
#include "frontend/import/importer.h"

#include <string.h>

static bool has_type(CXCursor function, CXType type) {
    return same_parameters(canonical_type_of(function), type) &&
           same_unqualified(clang_getCursorResultType(function), clang_getResultType(type));
}

static CursorList candidates_for(Importer *im, CXCursor overloads, CXType type) {
    CursorList found = {0}, definitions = definitions_named(im, cursor_name(im->arena, overloads));
    for (unsigned i = 0; i < clang_getNumOverloadedDecls(overloads); i++) {
        CXCursor declaration = clang_getOverloadedDecl(overloads, i);
        if (declaration.kind != CXCursor_FunctionTemplate && has_type(declaration, type))
            PUSH(im->arena, found, declaration);
        for (size_t k = 0; k < definitions.count; k++) {
            CXCursor pattern = clang_getSpecializedCursorTemplate(definitions.items[k]);
            if (!clang_Cursor_isNull(pattern) && identity(pattern) == identity(declaration) &&
                has_type(definitions.items[k], type))
                PUSH(im->arena, found, definitions.items[k]);
        }
    }
    return found;
}

// A built-in type has no node of its own, so its spelling is compared.
static bool names_type(Importer *im, CursorList parts, const char *written, CXType type) {
    const char *name = take_string(im->arena, clang_getTypeSpelling(clang_getCanonicalType(type)));
    for (size_t i = 0; i < parts.count; i++)
        if (parts.items[i].kind == CXCursor_TypeRef &&
            spelled_start(im, parts.items[i]) == written &&
            same_unqualified(clang_getCursorType(parts.items[i]), type))
            name = identifier_at(im, written);
    return starts_with(written, name) && strchr(",>", *skip_blanks(written + strlen(name)));
}

static bool has_arguments(Importer *im, CXCursor name, CXCursor function) {
    CursorList parts = cursor_children(im->arena, name),
               values = cursor_expressions(im->arena, name);
    const char *written = spelled_start(im, name);
    written += strcspn(written, "<,}");
    bool is_template = clang_Cursor_getNumTemplateArguments(function) > 0;
    if (*written != '<' || !is_template)
        return *written != '<' && !is_template;
    for (unsigned i = 0, next = 0; *written && *written != '>'; i++) {
        written = skip_blanks(written + 1);
        if (clang_Cursor_getTemplateArgumentKind(function, i) == CXTemplateArgumentKind_Type) {
            if (!names_type(im, parts, written, clang_Cursor_getTemplateArgumentType(function, i)))
                return false;
        } else {
            const IrExpr *value =
                next < values.count ? evaluate(im, values.items[next++], ir_scalar(IR_LONG)) : NULL;
            if (!value || (value->integer != clang_Cursor_getTemplateArgumentValue(function, i) &&
                           (uint64_t)value->integer !=
                               clang_Cursor_getTemplateArgumentUnsignedValue(function, i)))
                return false;
        }
        written += strcspn(written, ",>");
    }
    return true;
}

IrExpr *import_overloaded_name(Importer *im, CXCursor cursor, CXType pointer) {
    cursor = unwrapped(im, cursor);
    if (cursor.kind == CXCursor_UnaryOperator)
        cursor = unwrapped(im, cursor_expressions(im->arena, cursor).items[0]);
    CXCursor overloads = clang_getCursorReferenced(cursor), chosen = clang_getNullCursor();
    CursorList candidates = candidates_for(im, overloads, pointee_of(pointer));
    size_t count = 0;
    for (size_t i = 0; i < candidates.count; i++) {
        if (candidates.count == 1 || has_arguments(im, cursor, candidates.items[i])) {
            chosen = candidates.items[i];
            count++;
        }
    }
    if (count != 1)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "cannot tell which '%s' is meant; cast it to the pointer's type",
               cursor_name(im->arena, overloads));
    return function_address(im, chosen);
}
