// Control flow. What a statement's header declares goes into a scope around it.
#include "frontend/import/stmt.h"

#include "frontend/import/constants.h"
#include "frontend/import/expr.h"
#include "frontend/import/numbers/numbers.h"
#include "frontend/import/objects.h"
#include "frontend/import/types.h"
#include "frontend/import/variables.h"

enum { MAX_CASE_RANGE = 256 };

static const CXCursor NO_HEAD = {0};

static IrStmt *import_header(Importer *im, const Statement *statement, bool with_variable) {
    IrStmt *scope = ir_block(im->arena, NULL);
    if (exists(statement->init))
        import_stmt(im, scope, statement->init);
    if (with_variable && exists(statement->variable))
        import_declaration(im, scope, statement->variable);
    return scope;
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

bool has_jump_target(CXCursor statement) {
    bool has_target = false;
    find_jump_target(statement, statement, &has_target);
    clang_visitChildren(statement, find_jump_target, &has_target);
    return has_target;
}

static bool is_call(const IrExpr *expr, void *context) {
    (void)context;
    return expr->kind == IR_CALL;
}

// A condition that a template argument settles leaves only its branch. One that a macro settles
// stays, since the reader may want to change the macro.
static bool is_settled(Importer *im, const Statement *choice, const IrExpr *condition,
                       int64_t *value) {
    if (ir_expr_contains(condition, is_call, NULL))
        condition = folded_number(im, choice->value);
    return condition && ir_constant_integer(condition, value) &&
           !ir_expr_contains(condition, is_named, NULL) && !has_jump_target(choice->cursor);
}

static void import_if(Importer *im, IrStmt *block, const Statement *statement) {
    IrStmt *scope = import_header(im, statement, true);
    IrExpr *condition = statement->kind == STATEMENT_IF ? import_expr(im, statement->value) : NULL;
    int64_t holds = 1;
    if (!condition || is_settled(im, statement, condition, &holds)) {
        CXCursor taken = holds ? statement->body : statement->otherwise;
        if (exists(taken))
            append_scope(im, scope, import_body(im, taken, NO_HEAD));
    } else {
        IrStmt *choice = ir_new_stmt(im->arena, IR_IF, condition);
        choice->body = import_body(im, statement->body, statement->value);
        if (exists(statement->otherwise))
            import_else(im, choice, statement->body, statement->otherwise);
        ir_append(im->arena, scope, choice);
    }
    append_scope(im, block, scope);
}

// Macros can make several local labels of one name.
static const char *label_name(Importer *im, const void *label, const char *wish) {
    Map *labels = &im->now.function->labels;
    const char *key = arena_printf(im->arena, "%p", label), *name = map_get(labels, key);
    if (name)
        return name;
    name = wish;
    for (int number = 2; map_get(labels, name); number++)
        name = arena_printf(im->arena, "%s_%d", wish, number);
    map_put(im->arena, labels, key, name);
    map_put(im->arena, labels, name, name);
    return name;
}

static void append_named(Importer *im, IrStmt *block, IrStmtKind kind, const char *label) {
    IrStmt *stmt = ir_new_stmt(im->arena, kind, NULL);
    stmt->text = label;
    ir_append(im->arena, block, stmt);
}

static IrStmt *import_loop_body(Importer *im, CXCursor body, CXCursor head, const char *next) {
    const char *outer = im->now.continue_label;
    im->now.continue_label = next;
    IrStmt *block = import_body(im, body, head);
    im->now.continue_label = outer;
    return block;
}

// A variable that the condition declares is made anew in each round, and lasts through the step.
static void import_declaring_loop(Importer *im, IrStmt *loop, const Statement *statement) {
    Arena *arena = im->arena;
    const char *next = exists(statement->step) ? label_name(im, loop, "next_round") : NULL;
    loop->kind = IR_FOR;
    loop->body = ir_block(arena, NULL);
    import_declaration(im, loop->body, statement->variable);
    ir_append(arena, loop->body,
              ir_if(arena, ir_unary(arena, IR_OP_NOT, import_expr(im, statement->value)),
                    ir_new_stmt(arena, IR_BREAK, NULL), NULL));
    append_scope(im, loop->body, import_loop_body(im, statement->body, statement->value, next));
    if (!next)
        return;
    append_named(im, loop->body, IR_LABEL, next);
    append_expr(im, loop->body, import_expr(im, statement->step));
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
    if (loop->kind == IR_FOR && fits_header(scope)) {
        loop->statements = scope->statements;
        scope->statements = (IrStmtList){0};
    }
    ir_append(im->arena, scope, loop);
    append_scope(im, block, scope);
}

static void import_loop(Importer *im, IrStmt *block, const Statement *statement) {
    IrStmt *scope = import_header(im, statement, false);
    IrStmt *loop =
        ir_new_stmt(im->arena, statement->kind == STATEMENT_FOR ? IR_FOR : IR_WHILE, NULL);
    if (exists(statement->variable)) {
        import_declaring_loop(im, loop, statement);
    } else {
        loop->value = exists(statement->value) ? import_expr(im, statement->value) : NULL;
        loop->step = exists(statement->step) ? import_expr(im, statement->step) : NULL;
        CXCursor head = loop->step    ? statement->step
                        : loop->value ? statement->value
                                      : statement->init;
        loop->body = import_loop_body(im, statement->body, head, NULL);
    }
    ir_append(im->arena, scope, loop);
    append_loop_scope(im, block, scope);
}

static void import_range_for(Importer *im, IrStmt *block, const Statement *statement) {
    static const char *const names[] = {"range", "it", "end"};
    Arena *arena = im->arena;
    IrStmt *scope = import_header(im, statement, false);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        import_automatic(im, scope, statement->parts.items[i], names[i]);
    IrStmt *loop = ir_new_stmt(arena, IR_FOR, import_expr(im, statement->value));
    loop->step = import_expr(im, statement->step);
    loop->body = ir_block(arena, NULL);
    import_declaration(im, loop->body, statement->variable);
    CXCursor range = query_variable(arena, statement->parts.items[0])->initialiser;
    IrStmt *body = import_loop_body(im, statement->body, range, NULL);
    FOR_EACH (IrStmt, stmt, body->statements) {
        stmt->shares_line &= stmt_index > 0;
        ir_append(arena, loop->body, stmt);
    }
    ir_append(arena, scope, loop);
    append_loop_scope(im, block, scope);
}

static void import_do(Importer *im, IrStmt *block, const Statement *statement) {
    IrStmt *loop = ir_new_stmt(im->arena, IR_DO, NULL);
    loop->body = import_loop_body(im, statement->body, NO_HEAD, NULL);
    loop->value = import_expr(im, statement->value);
    ir_append(im->arena, block, loop);
}

static void import_switch(Importer *im, IrStmt *block, const Statement *statement) {
    IrStmt *scope = import_header(im, statement, true);
    if (is_emulated(query_type(statement->value)))
        refuse(im, DIAG_UNSUPPORTED_TYPE, "a switch cannot take a 128-bit value; use 'if'");
    IrStmt *choice = ir_new_stmt(im->arena, IR_SWITCH, import_expr(im, statement->value));
    choice->body = import_body(im, statement->body, NO_HEAD);
    ir_append(im->arena, scope, choice);
    append_scope(im, block, scope);
}

static IrExpr *case_value(Importer *im, CXCursor value) {
    return import_constant(im, query_node(im->node_arena, value));
}

static void import_case(Importer *im, IrStmt *block, const Statement *statement) {
    Arena *arena = im->arena;
    if (exists(statement->last)) {
        const IrExpr *first = case_value(im, statement->value),
                     *last = case_value(im, statement->last);
        uint64_t count = (uint64_t)last->integer - (uint64_t)first->integer;
        if (count >= MAX_CASE_RANGE)
            refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
                   "a case range of more than %d values cannot be translated; use 'if'",
                   MAX_CASE_RANGE);
        for (uint64_t i = 0; i <= count; i++)
            ir_append(arena, block,
                      ir_new_stmt(
                          arena, IR_CASE,
                          ir_integer(arena, last->type, (int64_t)((uint64_t)first->integer + i))));
    } else {
        IrExpr *value = spelled_integer(im, statement->value);
        if (!value && exists(statement->value))
            value = case_value(im, statement->value);
        ir_append(arena, block, ir_new_stmt(arena, IR_CASE, value));
    }
    CXSourceRange head =
        clang_getCursorExtent(exists(statement->value) ? statement->value : statement->cursor);
    import_after(im, block,
                 exists(statement->value) ? clang_getRangeEnd(head) : clang_getRangeStart(head),
                 statement->body);
}

static void import_label_or_goto(Importer *im, IrStmt *block, const Statement *statement) {
    append_named(im, block, statement->kind == STATEMENT_LABEL ? IR_LABEL : IR_GOTO,
                 label_name(im, statement->label, statement->name));
    if (statement->kind == STATEMENT_LABEL)
        import_after(im, block, clang_getRangeStart(clang_getCursorExtent(statement->cursor)),
                     statement->body);
}

static void import_return(Importer *im, IrStmt *block, const Statement *statement) {
    const Function *function = im->now.function;
    IrExpr *value = exists(statement->value) && !exists(function->returned)
                        ? import_escaping(im, statement->value, function->result_type)
                        : NULL;
    if (value && function->result)
        store(im, block, ir_deref(im->arena, ir_var(im->arena, function->result)), value);
    append_return(im, block, function->result ? NULL : value);
}

// A statement with attributes, such as `#pragma unroll`.
static void import_wrapped(Importer *im, IrStmt *block, const Statement *statement) {
    size_t first = block->statements.count;
    import_stmt(im, block, statement->body);
    IrStmt *loop = block->statements.count > first ? last_statement(block) : NULL;
    loop = loop && loop->kind == IR_BLOCK ? last_statement(loop) : loop;
    if (loop && ir_is_loop(loop) && statement->unroll)
        loop->unroll = statement->unroll == UNROLL_FULLY ? IR_UNROLL_FULLY : statement->unroll;
}

static void import_simple(Importer *im, IrStmt *block, const Statement *statement) {
    Arena *arena = im->arena;
    switch (statement->kind) {
    case STATEMENT_EMPTY:
        break;
    case STATEMENT_EXPRESSION:
        append_expr(im, block, import_expr(im, statement->value));
        break;
    case STATEMENT_DECLARATIONS:
        import_declarators(im, block, statement->parts);
        break;
    case STATEMENT_BLOCK: {
        IrStmt *inner = ir_block(arena, NULL);
        import_block(im, inner, statement->cursor);
        ir_append(arena, block, inner);
        break;
    }
    case STATEMENT_BREAK:
        append_named(im, block, IR_BREAK, NULL);
        break;
    case STATEMENT_CONTINUE:
        append_named(im, block, im->now.continue_label ? IR_GOTO : IR_CONTINUE,
                     im->now.continue_label);
        break;
    case STATEMENT_ASSEMBLY:
        ir_append(arena, block, import_assembly(im, statement->cursor));
        break;
    default:
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT, "this statement cannot be translated (%s)",
               statement->name);
    }
}

void import_stmt(Importer *im, IrStmt *block, CXCursor cursor) {
    static void (*const importers[STATEMENT_ASSEMBLY + 1])(Importer *, IrStmt *,
                                                           const Statement *) = {
        [STATEMENT_IF] = import_if,
        [STATEMENT_SETTLED_IF] = import_if,
        [STATEMENT_SWITCH] = import_switch,
        [STATEMENT_WHILE] = import_loop,
        [STATEMENT_DO] = import_do,
        [STATEMENT_FOR] = import_loop,
        [STATEMENT_RANGE_FOR] = import_range_for,
        [STATEMENT_CASE] = import_case,
        [STATEMENT_LABEL] = import_label_or_goto,
        [STATEMENT_GOTO] = import_label_or_goto,
        [STATEMENT_RETURN] = import_return,
        [STATEMENT_WRAPPER] = import_wrapped,
    };
    const Statement *statement = query_statement(im->arena, cursor);
    im->now.at = cursor;
    im->now.has_temporary = im->now.has_jump = false;
    descend(im);
    (importers[statement->kind] ? importers[statement->kind] : import_simple)(im, block, statement);
    im->now.depth--;
    if (im->now.has_temporary && im->now.has_jump)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "a jump out of a statement expression could skip the destructor of a temporary; "
               "give the temporary a name");
}
