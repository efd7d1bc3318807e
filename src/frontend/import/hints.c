// Attributes, pragmas and inline assembly. libclang shows that most are there but not their values,
// which are read from the printed declaration.
#include "frontend/import/importer.h"

#include <stdlib.h>
#include <string.h>

// More than any type needs, for an alignment that is written as an expression.
enum { GENEROUS_ALIGNMENT = 128 };

// The integer at `text`, within any parentheses; 0 where more than a literal stands there.
static long literal_at(const char *text) {
    char *end = NULL;
    long value = strtol(text + strspn(text, " ("), &end, 0);
    end += strspn(end, "uUlL");
    return *end == ')' || *end == '\n' ? value : 0;
}

typedef struct {
    Importer *im;
    const char *text; // what is left of the printed function
} PragmaScan;

static int next_unroll_count(PragmaScan *scan) {
    const char *pragma = strstr(scan->text, "#pragma ");
    if (!pragma)
        return 0;
    scan->text = pragma + strlen("#pragma ");
    if (!starts_with(scan->text, "unroll"))
        return starts_with(scan->text, "nounroll");
    const char *value = scan->text + strlen("unroll");
    value += strspn(value, " ");
    return *value == '\n' || starts_with(value, "(enable)") ? IR_UNROLL_FULLY
                                                            : (int)literal_at(value);
}

static enum CXChildVisitResult match_pragma(CXCursor cursor, CXCursor parent, CXClientData data) {
    PragmaScan *scan = data;
    bool is_loop = cursor.kind == CXCursor_ForStmt || cursor.kind == CXCursor_WhileStmt ||
                   cursor.kind == CXCursor_DoStmt || cursor.kind == CXCursor_CXXForRangeStmt;
    if (is_loop && parent.kind == CXCursor_UnexposedStmt) {
        int count = next_unroll_count(scan);
        map_put_address(scan->im->arena, &scan->im->current->unroll_counts, identity(parent),
                        arena_copy(scan->im->arena, &count, sizeof count));
    }
    return CXChildVisit_Recurse;
}

int unroll_count(Importer *im, CXCursor attributed_loop) {
    Function *function = im->current;
    if (!function->unroll_counts.entries)
        clang_visitChildren(function->cursor, match_pragma,
                            &(PragmaScan){im, pretty_printed(im, function->cursor)});
    const int *count = map_get_address(&function->unroll_counts, identity(attributed_loop));
    return count ? *count : 0;
}

int64_t declared_alignment(Importer *im, CXCursor variable) {
    if (!has_attribute(variable, CXCursor_AlignedAttr))
        return 0;
    long largest = 0;
    for (const char *at = pretty_printed(im, variable); (at = strstr(at, "align")); at++) {
        if (!starts_with(at, "aligned(") && !starts_with(at, "alignas("))
            continue;
        long value = literal_at(at + strlen("aligned"));
        value = value ? value : GENEROUS_ALIGNMENT;
        largest = value > largest ? value : largest;
    }
    return largest ? largest : GENEROUS_ALIGNMENT;
}

void import_attributes(Importer *im, Function *function) {
    CursorList attributes = cursor_children(im->arena, function->cursor);
    for (size_t i = 0; i < attributes.count && clang_isAttribute(attributes.items[i].kind); i++) {
        CXCursor attribute = attributes.items[i];
        function->ir->is_noinline |=
            starts_with(text_spelled_at(im, clang_getCursorLocation(attribute)), "noinline");
        if (attribute.kind != CXCursor_AnnotateAttr ||
            !equals(cursor_name(im->arena, attribute), LAUNCH_BOUNDS_ANNOTATION))
            continue;
        CursorList bounds = cursor_expressions(im->arena, attribute);
        int *targets[] = {&function->ir->max_threads, &function->ir->min_blocks};
        for (size_t k = 0; k < bounds.count && k < COUNT_OF(targets); k++) {
            const IrExpr *bound = evaluate(im, bounds.items[k], ir_scalar(IR_INT));
            *targets[k] = bound ? (int)bound->integer : 0;
        }
    }
}

// clang gives the template in LLVM's form: `$0` for `%0`, `%` for `%%` and `$$` for `$`.
static const char *source_template(Importer *im, const char *llvm) {
    Text text = {.arena = im->arena};
    for (const char *c = llvm; *c; c++) {
        if (starts_with(c, "${:uid}")) {
            text_add(&text, "%=");
            c += strlen("${:uid}") - 1;
        } else if (starts_with(c, "${")) {
            refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
                   "operand modifiers in inline PTX cannot be translated");
        } else if (starts_with(c, "$$")) {
            text_add_bytes(&text, ++c, 1);
        } else if (*c == '$' || *c == '%') {
            text_add(&text, *c == '$' ? "%" : "%%");
        } else {
            text_add_bytes(&text, c, 1);
        }
    }
    return text_string(&text);
}

IrStmt *import_assembly(Importer *im, CXCursor cursor) {
    Arena *arena = im->arena;
    if (clang_Cursor_isGCCAssemblyHasGoto(cursor))
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "'asm goto' cannot be translated");
    IrAssembly *assembly = NEW(arena, IrAssembly);
    assembly->text =
        source_template(im, take_string(arena, clang_Cursor_getGCCAssemblyTemplate(cursor)));
    assembly->output_count = clang_Cursor_getGCCAssemblyNumOutputs(cursor);
    assembly->is_volatile = clang_Cursor_isGCCAssemblyVolatile(cursor);
    unsigned outputs = (unsigned)assembly->output_count;
    for (unsigned i = 0; i < outputs + clang_Cursor_getGCCAssemblyNumInputs(cursor); i++) {
        CXString constraint;
        CXCursor operand;
        if (i < outputs)
            clang_Cursor_getGCCAssemblyOutput(cursor, i, &constraint, &operand);
        else
            clang_Cursor_getGCCAssemblyInput(cursor, i - outputs, &constraint, &operand);
        const char *letters = take_string(arena, constraint);
        IrExpr *value =
            equals(letters, "n") ? import_number(im, operand) : import_expr(im, operand);
        PUSH(arena, assembly->constraints, letters);
        PUSH(arena, assembly->operands, i < outputs ? place_of(im, value) : value);
    }
    for (unsigned i = 0; i < clang_Cursor_getGCCAssemblyNumClobbers(cursor); i++)
        PUSH(arena, assembly->clobbers,
             take_string(arena, clang_Cursor_getGCCAssemblyClobber(cursor, i)));
    IrStmt *stmt = ir_new_stmt(arena, IR_ASM, NULL);
    stmt->assembly = assembly;
    stmt->location = locate(im, cursor);
    return stmt;
}
