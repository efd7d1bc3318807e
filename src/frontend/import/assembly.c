// Inline PTX, with its template as the source has it.
#include "frontend/import/constants.h"
#include "frontend/import/expr.h"
#include "frontend/import/objects.h"
#include "frontend/import/stmt.h"

#include <string.h>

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
        IrExpr *value = equals(letters, "n")
                            ? import_constant(im, query_node(im->node_arena, operand))
                            : import_expr(im, operand);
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
