// Blocks and bodies, with the comments and line breaks that stand between their statements.
#include "frontend/import/cxx/lifetimes.h"
#include "frontend/import/expr.h"
#include "frontend/import/objects.h"
#include "frontend/import/source.h"
#include "frontend/import/stmt.h"
#include "frontend/import/types.h"
#include "frontend/import/variables.h"

static CXSourceLocation start_of(CXCursor cursor) {
    return clang_getRangeStart(clang_getCursorExtent(cursor));
}

static CXSourceLocation end_of(CXCursor cursor) {
    return clang_getRangeEnd(clang_getCursorExtent(cursor));
}

IrStmt *last_statement(const IrStmt *block) {
    return block->statements.count ? block->statements.items[block->statements.count - 1] : NULL;
}

// Where a comment goes that ends the last line of what a block holds so far.
static const char **last_comment(IrStmt *block) {
    IrStmt *stmt = last_statement(block);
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

void import_after(Importer *im, IrStmt *block, CXSourceLocation previous_end, CXCursor cursor) {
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

// Templates rule instances out with a settled `if` that returns, and all that follows is dead.
static bool has_left(const IrStmt *block, CursorList children, size_t done) {
    const IrStmt *last = block;
    while (last->kind == IR_BLOCK && last->statements.count)
        last = last->statements.items[last->statements.count - 1];
    if (last->kind != IR_RETURN || children.items[done - 1].kind != CXCursor_IfStmt)
        return false;
    for (size_t i = done; i < children.count; i++)
        if (has_jump_target(children.items[i]))
            return false;
    return true;
}

void import_block(Importer *im, IrStmt *block, CXCursor compound) {
    CursorList children = query_statement(im->arena, compound)->parts;
    CXSourceLocation end = start_of(compound);
    size_t first = block->statements.count;
    for (size_t i = 0; i < children.count; i++) {
        import_after(im, block, end, children.items[i]);
        if (has_left(block, children, i + 1))
            i = children.count - 1;
        end = end_of(children.items[i]);
    }
    IrStmt gap = {0};
    import_gap(im, end, end_of(compound), last_comment(block), &gap);
    block->closing = gap.comments.before;
    if (block->statements.count > first)
        block->statements.items[first]->shares_line = false;
}

IrStmt *import_body(Importer *im, CXCursor cursor, CXCursor head) {
    IrStmt *block = ir_block(im->arena, NULL);
    CXSourceLocation head_end = exists(head) ? end_of(head) : start_of(cursor);
    bool is_braced = query_statement(im->arena, cursor)->kind == STATEMENT_BLOCK;
    if (is_braced) {
        import_gap(im, head_end, start_of(cursor), last_comment(block), &(IrStmt){0});
        import_block(im, block, cursor);
    } else {
        import_after(im, block, head_end, cursor);
    }
    block->is_unbraced = !is_braced && block->statements.count == 1;
    return block;
}

static bool declares(const IrStmt *block) {
    FOR_EACH (IrStmt, stmt, block->statements)
        if (stmt->kind == IR_DECL || stmt->kind == IR_CLEANUP)
            return true;
    return false;
}

void append_scope(Importer *im, IrStmt *block, IrStmt *scope) {
    scope->is_unbraced = false;
    if (declares(scope))
        ir_append(im->arena, block, scope);
    else
        FOR_EACH (IrStmt, stmt, scope->statements)
            ir_append(im->arena, block, stmt);
}

void import_else(Importer *im, IrStmt *choice, CXCursor body, CXCursor otherwise) {
    IrStmt gap = {0};
    import_gap(im, end_of(body), start_of(otherwise),
               choice->body->is_unbraced ? last_comment(choice->body) : &choice->body->trailer,
               &gap);
    choice->otherwise = import_body(im, otherwise, clang_getNullCursor());
    choice->otherwise->comments.before = gap.comments.before;
    if (choice->otherwise->is_unbraced)
        last_statement(choice->otherwise)->shares_line = gap.shares_line;
}

void import_declarators(Importer *im, IrStmt *block, CursorList declarators) {
    for (size_t i = 0, start = block->statements.count; i < declarators.count; i++) {
        size_t first = block->statements.count;
        IrStmt gap = {0};
        if (first > start)
            import_gap(im, end_of(declarators.items[i - 1]),
                       clang_getCursorLocation(declarators.items[i]), last_comment(block), &gap);
        import_declaration(im, block, declarators.items[i]);
        if (block->statements.count == first + 1) {
            last_statement(block)->comments.before = gap.comments.before;
            last_statement(block)->shares_line = gap.shares_line;
        }
    }
}

// The value of `({ ... })` is that of its last statement, taken before its variables are destroyed.
IrExpr *import_statement_expr(Importer *im, const Node *node) {
    Arena *arena = im->arena;
    bool has_value = node->type.kind != CXType_Void;
    IrStmt *body = ir_block(arena, NULL);
    size_t count = node->operands.count - has_value;
    for (size_t i = 0; i < count; i++)
        import_after(im, body, i ? end_of(node->operands.items[i - 1]) : start_of(node->cursor),
                     node->operands.items[i]);
    if (has_value &&
        query_statement(arena, node->operands.items[count])->kind != STATEMENT_EXPRESSION)
        refuse(im, DIAG_UNSUPPORTED_CONSTRUCT,
               "end this statement expression with a plain expression");
    IrExpr *value = has_value ? import_expr(im, node->operands.items[count]) : NULL, *sequence;
    im->now.has_jump |= ir_has_statement(body, IR_RETURN) || ir_has_statement(body, IR_GOTO) ||
                        ir_has_statement(body, IR_BREAK) || ir_has_statement(body, IR_CONTINUE);
    bool has_cleanup = ir_has_statement(body, IR_CLEANUP);
    if (value && (has_cleanup || is_construction(value))) {
        sequence = new_construction(im, value->type);
        store(im, body, ir_var(arena, sequence->var), value);
    } else {
        sequence = new_sequence(im, NULL, value);
    }
    sequence->body = has_cleanup ? ir_block(arena, body) : body;
    sequence->has_parentheses = true;
    return sequence->var ? with_destructor(im, sequence, node->type) : sequence;
}
