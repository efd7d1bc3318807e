// Statements. libclang skips the parts of an `if`, `for` or `switch` header that are missing or
// that it does not visit, so the source text says which parts there are.
#include "frontend/import/importer.h"

#include <string.h>

static CXSourceLocation start_of(CXCursor cursor) {
    return clang_getRangeStart(clang_getCursorExtent(cursor));
}

static CXSourceLocation end_of(CXCursor cursor) {
    return clang_getRangeEnd(clang_getCursorExtent(cursor));
}

static IrStmt *last_of(const IrStmt *block) {
    return block->statements.count ? block->statements.items[block->statements.count - 1] : NULL;
}

// Where a comment goes that ends the last line of what a block holds so far.
static const char **last_comment(IrStmt *block) {
    IrStmt *stmt = last_of(block);
    if (!stmt)
        return &block->comments.after;
    IrStmt *body = stmt->kind == IR_BLOCK ? stmt : stmt->otherwise ? stmt->otherwise : stmt->body;
    if (!body)
        return &stmt->comments.after;
    return body->is_unbraced ? last_comment(body) : &body->trailer;
}

typedef struct {
    IrStmt *block;
    CXCursor cursor;
} Step;

static void import_step(Importer *im, void *context) {
    const Step *step = context;
    import_stmt(im, step->block, step->cursor);
}

// Imports one statement of a block with the comments that stand before it.
static void import_after(Importer *im, IrStmt *block, CXSourceLocation previous_end,
                         CXCursor cursor) {
    IrStmt gap = {0};
    size_t first = block->statements.count;
    import_gap(im, previous_end, start_of(cursor), last_comment(block), &gap);
    attempt(im, import_step, &(Step){block, cursor});
    if (first == block->statements.count)
        return;
    IrStmt *stmt = block->statements.items[first];
    stmt->comments.before = gap.comments.before;
    stmt->comments.blank_line_before = gap.comments.blank_line_before && first;
    bool follows_case = first && block->statements.items[first - 1]->kind == IR_CASE;
    stmt->shares_line = gap.shares_line && block->statements.count == first + 1 &&
                        (stmt->kind != IR_BLOCK || follows_case);
    for (size_t i = first; i < block->statements.count; i++)
        if (!block->statements.items[i]->location.file)
            block->statements.items[i]->location = locate(im, cursor);
}

void import_block(Importer *im, IrStmt *block, CXCursor compound) {
    CursorList children = cursor_children(im->arena, compound);
    CXSourceLocation end = start_of(compound);
    for (size_t i = 0; i < children.count; i++) {
        import_after(im, block, end, children.items[i]);
        end = end_of(children.items[i]);
    }
    IrStmt gap = {0};
    import_gap(im, end, end_of(compound), last_comment(block), &gap);
    block->closing = gap.comments.before;
    if (block->statements.count)
        block->statements.items[0]->shares_line = false;
}

IrStmt *import_body(Importer *im, CXCursor cursor, CXCursor head) {
    IrStmt *block = ir_block(im->arena, NULL);
    CXSourceLocation head_end = clang_Cursor_isNull(head) ? start_of(cursor) : end_of(head);
    if (cursor.kind == CXCursor_CompoundStmt) {
        import_gap(im, head_end, start_of(cursor), last_comment(block), &(IrStmt){0});
        import_block(im, block, cursor);
    } else {
        import_after(im, block, head_end, cursor);
    }
    block->is_unbraced = cursor.kind != CXCursor_CompoundStmt && block->statements.count == 1;
    return block;
}

// The text after the opening parenthesis of a statement that starts with a keyword.
static const char *header_text(Importer *im, CXCursor cursor) {
    const char *text = spelled_start(im, cursor);
    while (is_identifier_char(*text))
        text = skip_blanks(text + strlen(identifier_at(im, text)));
    if (*text != '(')
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "the header of this statement is put together by macros; write it out");
    return skip_blanks(text + 1);
}

static int count_semicolons(const char *header) {
    int count = 0;
    while (*(header = skip_clause(header)) == ';') {
        header++;
        count++;
    }
    return count;
}

static bool declares(const IrStmt *block) {
    FOR_EACH (IrStmt, stmt, block->statements)
        if (stmt->kind == IR_DECL || stmt->kind == IR_CLEANUP)
            return true;
    return false;
}

// Adds a scope's statements, without braces if it declares nothing.
static void append_scope(Importer *im, IrStmt *block, IrStmt *scope) {
    scope->is_unbraced = false;
    if (declares(scope))
        ir_append(im->arena, block, scope);
    else
        FOR_EACH (IrStmt, stmt, scope->statements)
            ir_append(im->arena, block, stmt);
}

static bool is_named(const IrExpr *expr, void *context) {
    (void)context;
    return expr->kind == IR_VAR;
}

static enum CXChildVisitResult find_jump_target(CXCursor cursor, CXCursor parent,
                                                CXClientData data) {
    (void)parent;
    *(bool *)data |= cursor.kind == CXCursor_LabelStmt || cursor.kind == CXCursor_CaseStmt ||
                     cursor.kind == CXCursor_DefaultStmt;
    return clang_isStatement(cursor.kind) ? CXChildVisit_Recurse : CXChildVisit_Continue;
}

// A condition that a template argument settles leaves only its branch. One that a macro settles
// stays, since the reader may want to change the macro.
static bool is_settled(Importer *im, CXCursor cursor, const IrExpr *condition, int64_t *value) {
    bool has_target = false;
    if (!ir_constant_integer(condition, value))
        return false;
    clang_visitChildren(cursor, find_jump_target, &has_target);
    return !has_target && (!ir_expr_contains(condition, is_named, NULL) ||
                           starts_with(skip_blanks(spelled_start(im, cursor) +
                                                   strnlen(spelled_start(im, cursor), 2)),
                                       "constexpr"));
}

static void import_else(Importer *im, IrStmt *choice, CXCursor body, CXCursor otherwise) {
    IrStmt gap = {0};
    import_gap(im, end_of(body), start_of(otherwise),
               choice->body->is_unbraced ? last_comment(choice->body) : &choice->body->trailer,
               &gap);
    choice->otherwise = import_body(im, otherwise, clang_getNullCursor());
    choice->otherwise->comments.before = gap.comments.before;
    if (choice->otherwise->is_unbraced)
        last_of(choice->otherwise)->shares_line = gap.shares_line;
}

static void import_if(Importer *im, IrStmt *block, CXCursor cursor) {
    CursorList parts = cursor_children(im->arena, cursor);
    IrStmt *scope = ir_block(im->arena, NULL);
    // The condition's variable comes before the init statement.
    bool has_variable = parts.items[0].kind == CXCursor_VarDecl;
    size_t next = has_variable;
    if (parts.count - next > 2 &&
        (canonical_type_of(parts.items[next]).kind != CXType_Bool || parts.count - next > 3 ||
         (canonical_type_of(parts.items[next + 1]).kind == CXType_Bool &&
          *skip_clause(header_text(im, cursor)) == ';')))
        import_stmt(im, scope, parts.items[next++]);
    if (has_variable)
        import_declaration(im, scope, parts.items[0]);
    if (!clang_isExpression(parts.items[next].kind))
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "'if consteval' cannot be translated");
    IrStmt *choice = ir_new_stmt(im->arena, IR_IF, import_expr(im, parts.items[next]));
    int64_t value = 0;
    if (is_settled(im, cursor, choice->value, &value)) {
        if (next + 1 + !value < parts.count)
            append_scope(im, scope,
                         import_body(im, parts.items[next + 1 + !value], clang_getNullCursor()));
    } else {
        choice->body = import_body(im, parts.items[next + 1], parts.items[next]);
        if (next + 2 < parts.count)
            import_else(im, choice, parts.items[next + 1], parts.items[next + 2]);
        ir_append(im->arena, scope, choice);
    }
    append_scope(im, block, scope);
}

// A variable that a loop's condition declares is made anew in each round.
static void import_loop(Importer *im, IrStmt *loop, CXCursor variable, CXCursor condition,
                        CXCursor step, CXCursor body, CXCursor head) {
    Arena *arena = im->arena;
    IrStmt *round = ir_block(arena, NULL);
    if (!clang_Cursor_isNull(variable))
        import_declaration(im, round, variable);
    loop->value = clang_Cursor_isNull(condition) ? NULL : import_expr(im, condition);
    loop->step = clang_Cursor_isNull(step) ? NULL : import_expr(im, step);
    loop->body = import_body(im, body, head);
    if (clang_Cursor_isNull(variable))
        return;
    if (loop->step)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "declare this variable before the loop, not in its condition");
    ir_append(arena, round,
              ir_if(arena, ir_unary(arena, IR_OP_NOT, loop->value),
                    ir_new_stmt(arena, IR_BREAK, NULL), NULL));
    append_scope(im, round, loop->body);
    loop->kind = IR_FOR;
    loop->value = NULL;
    loop->body = round;
}

static void import_while(Importer *im, IrStmt *block, CXCursor cursor) {
    CursorList parts = cursor_children(im->arena, cursor);
    IrStmt *loop = ir_new_stmt(im->arena, IR_WHILE, NULL);
    CXCursor none = clang_getNullCursor(), condition = parts.items[parts.count - 2];
    import_loop(im, loop, parts.count == 3 ? parts.items[0] : none, condition, none,
                parts.items[parts.count - 1], condition);
    ir_append(im->arena, block, loop);
}

static bool fits_header(const IrStmt *init) {
    FOR_EACH (IrStmt, stmt, init->statements)
        if (stmt->kind == IR_EXPR ? init->statements.count > 1
                                  : stmt->kind != IR_DECL || stmt->var->storage != IR_STORAGE_AUTO)
            return false;
    return true;
}

// `scope` ends in a loop. What comes before that moves into its header, if it fits.
static void append_loop_scope(Importer *im, IrStmt *block, IrStmt *scope) {
    IrStmt *loop = scope->statements.items[--scope->statements.count];
    if (fits_header(scope)) {
        loop->statements = scope->statements;
        scope->statements = (IrStmtList){0};
    }
    ir_append(im->arena, scope, loop);
    append_scope(im, block, scope);
}

static void import_for(Importer *im, IrStmt *block, CXCursor cursor) {
    CursorList parts = cursor_children(im->arena, cursor);
    CXCursor variable = clang_getNullCursor(), clauses[3] = {variable, variable, variable};
    size_t count = parts.count - 1, next = 0;
    bool has_variable = false;
    for (size_t i = 0; i < count; i++)
        has_variable |= parts.items[i].kind == CXCursor_VarDecl;
    const char *text = count == 0 || count - has_variable == 3 ? NULL : header_text(im, cursor);
    for (int i = 0; i < 3 && count; i++) {
        if (!text || (*text != ';' && *text != ')')) {
            if (parts.items[next].kind == CXCursor_VarDecl)
                variable = parts.items[next++];
            clauses[i] = parts.items[next < count ? next : count];
            next++;
        }
        text = text && *skip_clause(text) ? skip_blanks(skip_clause(text) + 1) : text;
    }
    if (next != count || (text && count_semicolons(header_text(im, cursor)) != 2))
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "the header of this loop is put together by macros; write it out");
    IrStmt *scope = ir_block(im->arena, NULL), *loop = ir_new_stmt(im->arena, IR_FOR, NULL);
    if (!clang_Cursor_isNull(clauses[0]))
        import_stmt(im, scope, clauses[0]);
    import_loop(im, loop, variable, clauses[1], clauses[2], parts.items[count],
                count ? parts.items[count - 1] : clang_getNullCursor());
    ir_append(im->arena, scope, loop);
    append_loop_scope(im, block, scope);
}

// libclang silently leaves out the init statement of a switch and of a range-based for. The printed
// function has it.
static void refuse_init_statement(Importer *im, const char *opening, const char *name) {
    const char *printed = pretty_printed(im, im->current->cursor);
    for (const char *at = printed; (at = strstr(at, opening)); at++)
        if (count_semicolons(at + strlen(opening)) == 1)
            refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
                   "a %s with an init statement cannot be translated; move that statement "
                   "before the %s",
                   name, name);
}

static void import_switch(Importer *im, IrStmt *block, CXCursor cursor) {
    CursorList parts = cursor_children(im->arena, cursor);
    refuse_init_statement(im, "switch (", "switch");
    IrStmt *scope = ir_block(im->arena, NULL);
    if (parts.count == 3)
        import_declaration(im, scope, parts.items[0]);
    IrStmt *choice =
        ir_new_stmt(im->arena, IR_SWITCH, import_expr(im, parts.items[parts.count - 2]));
    choice->body = import_body(im, parts.items[parts.count - 1], clang_getNullCursor());
    ir_append(im->arena, scope, choice);
    append_scope(im, block, scope);
}

// Adds a label for each value but the last, which it returns.
static IrExpr *import_case_range(Importer *im, IrStmt *block, CXCursor from, CXCursor to) {
    enum { MAX_CASE_RANGE = 256 };
    IrExpr *first = import_number(im, from), *last = import_number(im, to);
    uint64_t count = (uint64_t)last->integer - (uint64_t)first->integer;
    if (count >= MAX_CASE_RANGE)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "a case range of more than %d values cannot be translated; use 'if'",
               MAX_CASE_RANGE);
    for (uint64_t i = 0; i < count; i++)
        ir_append(im->arena, block,
                  ir_new_stmt(im->arena, IR_CASE,
                              ir_integer(im->arena, last->type, first->integer + (int64_t)i)));
    return last;
}

static void import_label(Importer *im, IrStmt *block, CXCursor cursor) {
    CursorList parts = cursor_children(im->arena, cursor);
    IrStmt *label =
        ir_new_stmt(im->arena, cursor.kind == CXCursor_LabelStmt ? IR_LABEL : IR_CASE, NULL);
    if (cursor.kind == CXCursor_LabelStmt)
        label->text = cursor_name(im->arena, cursor);
    if (parts.count > 2) {
        label->value = import_case_range(im, block, parts.items[0], parts.items[1]);
    } else if (parts.count == 2) {
        label->value = import_expr(im, parts.items[0]);
        if (!is_constant_tree(label->value))
            label->value = import_number(im, parts.items[0]);
    }
    ir_append(im->arena, block, label);
    import_after(im, block,
                 parts.count > 1 ? end_of(parts.items[parts.count - 2]) : start_of(cursor),
                 parts.items[parts.count - 1]);
}

static void import_return(Importer *im, IrStmt *block, CXCursor cursor) {
    Arena *arena = im->arena;
    const Function *function = im->current;
    CursorList parts = cursor_expressions(arena, cursor);
    CXType type = clang_getCursorResultType(function->cursor);
    IrExpr *value = parts.count && clang_Cursor_isNull(function->returned)
                        ? import_expr(im, parts.items[0])
                        : NULL;
    if (value && function->ir->result->kind == IR_VOID) {
        if (function->result)
            store(im, block, ir_deref(arena, ir_var(arena, function->result)), value);
        else
            run(im, block, value);
        value = NULL;
    }
    ir_append(arena, block,
              ir_new_stmt(arena, IR_RETURN,
                          value && is_reference(type) && !is_function_type(pointee_of(type))
                              ? address_of(im, value)
                              : value));
}

static void import_do(Importer *im, IrStmt *block, CXCursor cursor) {
    CursorList parts = cursor_children(im->arena, cursor);
    IrStmt *loop = ir_new_stmt(im->arena, IR_DO, NULL);
    loop->body = import_body(im, parts.items[0], clang_getNullCursor());
    loop->value = import_expr(im, parts.items[1]);
    ir_append(im->arena, block, loop);
}

// A statement with attributes, such as `#pragma unroll`.
static void import_attributed(Importer *im, IrStmt *block, CXCursor cursor) {
    CursorList parts = cursor_children(im->arena, cursor);
    if (parts.count != 1)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "this statement cannot be translated");
    size_t first = block->statements.count;
    import_stmt(im, block, parts.items[0]);
    IrStmt *loop = block->statements.count > first ? last_of(block) : NULL;
    loop = loop && loop->kind == IR_BLOCK ? last_of(loop) : loop;
    if (loop && (loop->kind == IR_FOR || loop->kind == IR_WHILE || loop->kind == IR_DO))
        loop->unroll = unroll_count(im, cursor);
}

static void import_declarators(Importer *im, IrStmt *block, CursorList declarators) {
    for (size_t i = 0, start = block->statements.count; i < declarators.count; i++) {
        size_t first = block->statements.count;
        IrStmt gap = {0};
        if (first > start)
            import_gap(im, end_of(declarators.items[i - 1]),
                       clang_getCursorLocation(declarators.items[i]), last_comment(block), &gap);
        import_declaration(im, block, declarators.items[i]);
        if (block->statements.count == first + 1) {
            last_of(block)->comments.before = gap.comments.before;
            last_of(block)->shares_line = gap.shares_line;
        }
    }
}

static void import_simple(Importer *im, IrStmt *block, CXCursor cursor) {
    Arena *arena = im->arena;
    CursorList children = cursor_children(arena, cursor);
    IrStmt *stmt = ir_block(arena, NULL);
    switch (cursor.kind) {
    case CXCursor_NullStmt:
        return;
    case CXCursor_DeclStmt:
        import_declarators(im, block, children);
        return;
    case CXCursor_CompoundStmt:
        import_block(im, stmt, cursor);
        break;
    case CXCursor_CXXForRangeStmt:
        refuse_init_statement(im, "for (", "range-based for");
        import_range_for(im, stmt, cursor);
        append_loop_scope(im, block, stmt);
        return;
    case CXCursor_BreakStmt:
    case CXCursor_ContinueStmt:
        stmt->kind = cursor.kind == CXCursor_BreakStmt ? IR_BREAK : IR_CONTINUE;
        break;
    case CXCursor_GotoStmt:
        stmt->kind = IR_GOTO;
        stmt->text = cursor_name(arena, children.items[0]);
        break;
    case CXCursor_GCCAsmStmt:
        stmt = import_assembly(im, cursor);
        break;
    default:
        if (!clang_isExpression(cursor.kind))
            refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "this statement cannot be translated (%s)",
                   take_string(arena, clang_getCursorKindSpelling(cursor.kind)));
        stmt = ir_new_stmt(arena, IR_EXPR, import_expr(im, cursor));
    }
    ir_append(arena, block, stmt);
}

void import_stmt(Importer *im, IrStmt *block, CXCursor cursor) {
    static const struct {
        enum CXCursorKind kind;
        void (*import)(Importer *, IrStmt *, CXCursor);
    } importers[] = {
        {CXCursor_IfStmt, import_if},         {CXCursor_ForStmt, import_for},
        {CXCursor_WhileStmt, import_while},   {CXCursor_DoStmt, import_do},
        {CXCursor_SwitchStmt, import_switch}, {CXCursor_CaseStmt, import_label},
        {CXCursor_DefaultStmt, import_label}, {CXCursor_LabelStmt, import_label},
        {CXCursor_ReturnStmt, import_return}, {CXCursor_UnexposedStmt, import_attributed},
    };
    void (*import)(Importer *, IrStmt *, CXCursor) = import_simple;
    for (size_t i = 0; i < COUNT_OF(importers); i++)
        if (importers[i].kind == cursor.kind)
            import = importers[i].import;
    descend(im, cursor);
    import(im, block, cursor);
    im->depth--;
}
