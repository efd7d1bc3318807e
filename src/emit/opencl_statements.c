// Statements and functions, laid out on lines as the source has them.
#include "emit/opencl.h"

#include <assert.h>
#include <string.h>

// A line stays open after its code, so that the next statement can share it.
typedef struct {
    Printer *printer;
    Arena *arena;
    Text *out;
    int depth;
    bool is_open;
    size_t line_start;
    Location location;   // of the statement at hand
    const char *comment; // for the end of the open line
} Writer;

static void write_stmt(Writer *writer, const IrStmt *stmt);

static void close_line(Writer *writer) {
    if (writer->is_open)
        end_line(writer->out, writer->comment);
    writer->is_open = false;
    writer->comment = NULL;
}

static void mark_line(Writer *writer) {
    const char *file = writer->location.file;
    if (writer->printer->marks_lines && file && writer->location.line)
        text_printf(writer->out, "#line %u %s\n", writer->location.line,
                    print_string(writer->printer, file, strlen(file)));
}

static void new_line(Writer *writer, const char *code) {
    close_line(writer);
    mark_line(writer);
    writer->is_open = true;
    writer->line_start = writer->out->length;
    add_indent(writer->out, writer->depth);
    if (writer->printer->marks_lines) // a wrapped line would count as the source's next one
        text_add(writer->out, code);
    else
        add_wrapped(writer->out, writer->depth, code);
}

static void add_comment(Writer *writer, const char *comment) {
    if (!comment)
        return;
    if (writer->comment)
        comment = arena_printf(writer->arena, "%s\n%s", writer->comment, comment);
    writer->comment = comment;
}

static void write_lines_before(Writer *writer, const IrComments *comments) {
    if (!comments->before && !comments->blank_line_before)
        return;
    close_line(writer);
    if (comments->blank_line_before)
        add_blank_line(writer->out);
    add_comment_lines(writer->out, writer->depth, comments->before);
}

static bool has_room(const Writer *writer, const char *code) {
    return writer->is_open && !writer->comment &&
           writer->out->length - writer->line_start + strlen(code) < LINE_WIDTH;
}

// Writes the first line of a statement.
static void begin(Writer *writer, const IrStmt *stmt, const char *code) {
    if (stmt->location.file)
        writer->location = stmt->location;
    if (stmt->shares_line && has_room(writer, code))
        text_printf(writer->out, " %s", code);
    else
        new_line(writer, code);
    add_comment(writer, stmt->comments.after);
}

static Declaration split_variable(Printer *printer, const IrVar *var, const IrExpr *value) {
    Arena *arena = printer->arena;
    bool is_set_later = !value && var->storage == IR_STORAGE_AUTO;
    const IrType *type = var->type;
    if (is_set_later)
        type = ir_qualified(arena, type, false, ir_innermost(type)->is_volatile);
    Declaration parts = split_declaration(printer, type, var->space, var->name);
    if (var->alignment > ir_align_of(type))
        parts.declarator = arena_printf(arena, "%s __attribute__((aligned(%ld)))", parts.declarator,
                                        var->alignment);
    if (value)
        parts.declarator =
            arena_printf(arena, "%s = %s", parts.declarator, print_initialiser(printer, value));
    return parts;
}

const char *print_variable(Printer *printer, const IrVar *var, const IrExpr *value) {
    Declaration parts = split_variable(printer, var, value);
    return arena_printf(printer->arena, "%s %s", parts.specifiers, parts.declarator);
}

// Joins declarations into `int i = 0, j = n` for as long as they agree. Returns how many it took.
static size_t join_declarations(Writer *writer, IrStmt *const *stmts, size_t count, bool is_for,
                                Text *out) {
    Declaration first = split_variable(writer->printer, stmts[0]->var, stmts[0]->value);
    text_printf(out, "%s %s", first.specifiers, first.declarator);
    size_t taken = 1;
    for (; taken < count && stmts[taken]->kind == IR_DECL; taken++) {
        const IrStmt *next = stmts[taken];
        if (!is_for &&
            (!next->shares_line || next->comments.before || stmts[taken - 1]->comments.after))
            break;
        Declaration parts = split_variable(writer->printer, next->var, next->value);
        if (!equals(parts.specifiers, first.specifiers) ||
            (!is_for && out->length + strlen(parts.declarator) > LINE_WIDTH - 16))
            break;
        text_printf(out, ", %s", parts.declarator);
    }
    return taken;
}

static size_t write_declarations(Writer *writer, IrStmt *const *stmts, size_t count) {
    Text code = {.arena = writer->arena};
    size_t taken = join_declarations(writer, stmts, count, false, &code);
    text_add(&code, ";");
    write_lines_before(writer, &stmts[0]->comments);
    begin(writer, stmts[0], code.bytes);
    if (taken > 1)
        add_comment(writer, stmts[taken - 1]->comments.after);
    return taken;
}

static bool is_label(const IrStmt *stmt) { return stmt->kind == IR_CASE || stmt->kind == IR_LABEL; }

static void write_statements(Writer *writer, const IrStmtList *list) {
    for (size_t i = 0; i < list->count;) {
        const IrStmt *stmt = list->items[i];
        if (stmt->kind == IR_DECL) {
            if (i && list->items[i - 1]->kind == IR_DECL) // it could not be joined to that one
                close_line(writer);
            i += write_declarations(writer, list->items + i, list->count - i);
            continue;
        }
        write_stmt(writer, stmt);
        i++;
        // In C a label needs a statement, and a declaration is none.
        if (is_label(stmt) && (i == list->count || list->items[i]->kind == IR_DECL))
            text_add(writer->out, ";");
    }
}

// Writes what follows an opening brace.
static void write_rest_of_block(Writer *writer, const IrStmt *block) {
    size_t first_line = writer->line_start;
    writer->depth++;
    write_statements(writer, &block->statements);
    write_lines_before(writer, &(IrComments){.before = block->closing});
    writer->depth--;
    if (writer->line_start == first_line && writer->is_open)
        text_add(writer->out, block->statements.count ? " }" : "}");
    else
        new_line(writer, "}");
    add_comment(writer, block->trailer);
}

// Whether an `else` after the statement would attach to an `if` inside it.
static bool ends_in_open_if(const IrStmt *stmt) {
    if (stmt->kind == IR_IF && !stmt->otherwise)
        return true;
    const IrStmt *last = stmt->otherwise ? stmt->otherwise : stmt->body;
    return last && last->statements.count == 1 && ends_in_open_if(last->statements.items[0]);
}

static bool needs_braces(const IrStmt *block) {
    if (!block->is_unbraced || block->statements.count != 1 || block->closing)
        return true;
    const IrStmt *only = block->statements.items[0];
    return only->kind == IR_DECL || only->kind == IR_BLOCK || is_label(only);
}

static void write_body(Writer *writer, const IrStmt *block, bool has_braces) {
    if (has_braces)
        text_add(writer->out, " {");
    add_comment(writer, block->comments.after);
    writer->depth++;
    write_lines_before(writer, &(IrComments){.before = block->comments.before});
    if (!has_braces)
        write_statements(writer, &block->statements);
    writer->depth--;
    if (has_braces)
        write_rest_of_block(writer, block);
}

// `else` and a `do`'s `while` follow a closing brace that stands alone.
static void write_after_body(Writer *writer, const char *code) {
    const char *line = writer->out->bytes + writer->line_start;
    if (writer->is_open && !writer->comment && !writer->printer->marks_lines &&
        equals(line + strspn(line, " "), "}")) {
        text_add(writer->out, " ");
        add_wrapped(writer->out, writer->depth, code);
    } else {
        new_line(writer, code);
    }
}

static const char *head(Writer *writer, const char *keyword, const IrStmt *stmt) {
    return arena_printf(writer->arena, "%s (%s)", keyword,
                        print_condition(writer->printer, stmt->value));
}

static const IrStmt *else_if(const IrStmt *otherwise) {
    if (needs_braces(otherwise) || otherwise->comments.after)
        return NULL;
    const IrStmt *only = otherwise->statements.items[0];
    return only->kind == IR_IF && !only->comments.before ? only : NULL;
}

static void write_if(Writer *writer, const IrStmt *stmt) {
    begin(writer, stmt, head(writer, "if", stmt));
    for (;;) {
        const IrStmt *body = stmt->body, *otherwise = stmt->otherwise;
        write_body(writer, body,
                   needs_braces(body) || (otherwise && ends_in_open_if(body->statements.items[0])));
        if (!otherwise)
            return;
        write_lines_before(writer, &(IrComments){.before = otherwise->comments.before});
        stmt = else_if(otherwise);
        if (!stmt) {
            IrStmt rest = *otherwise;
            rest.comments.before = NULL;
            write_after_body(writer, "else");
            write_body(writer, &rest, needs_braces(otherwise));
            return;
        }
        writer->location = stmt->location;
        write_after_body(writer, head(writer, "else if", stmt));
        add_comment(writer, stmt->comments.after);
    }
}

static void write_loop(Writer *writer, const IrStmt *loop, const char *code) {
    if (loop->unroll) {
        new_line(writer, loop->unroll == IR_UNROLL_FULLY
                             ? "#pragma unroll"
                             : arena_printf(writer->arena, "#pragma unroll %d", loop->unroll));
        close_line(writer);
    }
    begin(writer, loop, code);
    write_body(writer, loop->body, needs_braces(loop->body));
}

static void write_for(Writer *writer, const IrStmt *loop) {
    Printer *printer = writer->printer;
    const IrStmtList *start = &loop->statements;
    Text first = {.arena = writer->arena};
    size_t taken = 0;
    if (start->count && start->items[0]->kind == IR_DECL) {
        taken = join_declarations(writer, start->items, start->count, true, &first);
    } else if (start->count && start->items[0]->kind == IR_EXPR) {
        text_add(&first, print_expr(printer, start->items[0]->value).text);
        taken = 1;
    }
    // What does not fit one declaration goes before the loop, in a block around both.
    bool has_block = taken < start->count;
    if (has_block) {
        new_line(writer, "{");
        close_line(writer);
        writer->depth++;
        write_statements(writer, start);
        close_line(writer);
    }
    const char *condition = loop->value ? print_condition(printer, loop->value) : "";
    const char *step = loop->step ? print_expr(printer, loop->step).text : "";
    write_loop(writer, loop,
               !start->count && loop->value && !loop->step
                   ? head(writer, "while", loop)
                   : arena_printf(writer->arena, "for (%s;%s%s;%s%s)",
                                  has_block ? "" : text_string(&first), *condition ? " " : "",
                                  condition, *step ? " " : "", step));
    if (has_block) {
        writer->depth--;
        new_line(writer, "}");
    }
}

static const char *print_assembly(Printer *printer, const IrAssembly *assembly) {
    Text out = {.arena = printer->arena};
    text_printf(&out, "__asm__%s(%s :", assembly->is_volatile ? " volatile" : "",
                print_string(printer, assembly->text, strlen(assembly->text)));
    FOR_EACH (IrExpr, operand, assembly->operands) {
        const char *separator = operand_index == assembly->output_count ? " :"
                                : operand_index                         ? ","
                                                                        : "";
        text_printf(&out, "%s \"%s\"(%s)", separator, assembly->constraints.items[operand_index],
                    print_exact(printer, operand).text);
    }
    if (assembly->clobbers.count)
        text_add(&out, assembly->operands.count > assembly->output_count ? " :" : " : :");
    FOR_EACH (const char, clobber, assembly->clobbers)
        text_printf(&out, "%s \"%s\"", clobber_index ? "," : "", clobber);
    text_add(&out, ");");
    return out.bytes;
}

static const char *print_simple(Printer *printer, const IrStmt *stmt) {
    Arena *arena = printer->arena;
    switch (stmt->kind) {
    case IR_CASE:
        return stmt->value ? arena_printf(arena, "case %s:", print_assigned(printer, stmt->value))
                           : "default:";
    case IR_LABEL:
        return arena_printf(arena, "%s:", stmt->text);
    case IR_GOTO:
        return arena_printf(arena, "goto %s;", stmt->text);
    case IR_BREAK:
        return "break;";
    case IR_CONTINUE:
        return "continue;";
    case IR_RETURN:
        return stmt->value ? arena_printf(arena, "return %s;", print_assigned(printer, stmt->value))
                           : "return;";
    case IR_ASM:
        return print_assembly(printer, stmt->assembly);
    default:
        assert(stmt->kind == IR_EXPR);
        return arena_printf(arena, "%s;", print_expr(printer, stmt->value).text);
    }
}

static void write_block(Writer *writer, const IrStmt *block) {
    bool follows_case =
        block->shares_line && has_room(writer, "{") && ends_with(writer->out->bytes, ":");
    begin(writer, block, "{");
    writer->depth -= follows_case;
    write_rest_of_block(writer, block);
    writer->depth += follows_case;
}

static void write_stmt(Writer *writer, const IrStmt *stmt) {
    Printer *printer = writer->printer;
    writer->depth -= is_label(stmt);
    write_lines_before(writer, &stmt->comments);
    switch (stmt->kind) {
    case IR_BLOCK:
        write_block(writer, stmt);
        break;
    case IR_IF:
        write_if(writer, stmt);
        break;
    case IR_WHILE:
        write_loop(writer, stmt, head(writer, "while", stmt));
        break;
    case IR_DO:
        write_loop(writer, stmt, "do");
        write_after_body(writer, arena_printf(writer->arena, "%s;", head(writer, "while", stmt)));
        break;
    case IR_FOR:
        write_for(writer, stmt);
        break;
    case IR_SWITCH:
        begin(writer, stmt,
              arena_printf(writer->arena, "switch (%s)",
                           print_expr(printer, as_promoted(stmt->value)).text));
        write_body(writer, stmt->body, true);
        break;
    default:
        begin(writer, stmt, print_simple(printer, stmt));
    }
    writer->depth += is_label(stmt);
    // What follows a nested statement on its line would seem to be part of it.
    if (stmt->body && !ends_with(writer->out->bytes + writer->line_start, "}"))
        close_line(writer);
}

static const char *print_parameter(Printer *printer, const IrFunction *function,
                                   const IrVar *parameter) {
    // The first spelling defines the records that the second would only name.
    print_type(printer, parameter->type);
    printer->in_interface = function->is_kernel;
    const char *code =
        print_declaration(printer, parameter->type, IR_SPACE_PRIVATE, parameter->name);
    printer->in_interface = false;
    return code;
}

static const char *print_signature(Printer *printer, const IrFunction *function,
                                   const char *parameters) {
    Arena *arena = printer->arena;
    const char *prefix = function->is_kernel     ? "kernel"
                         : function->is_noinline ? "static __attribute__((noinline))"
                                                 : "static";
    return arena_printf(
        arena, "%s %s {", prefix,
        print_declaration(printer, ir_unqualified(arena, function->result), IR_SPACE_PRIVATE,
                          arena_printf(arena, "%s(%s)", function->name, parameters)));
}

// With comments among them, the parameters get a line each.
static void write_signature(Writer *writer, const IrFunction *function) {
    Text joined = {.arena = writer->arena}, listed = {.arena = writer->arena};
    bool has_comments = false;
    const char *comment = NULL;
    FOR_EACH (IrVar, parameter, function->parameters) {
        const char *code = print_parameter(writer->printer, function, parameter);
        has_comments |= comment || parameter->comments.before;
        text_printf(&joined, "%s%s", parameter_index ? ", " : "", code);
        text_add(&listed, parameter_index ? "," : "");
        end_line(&listed, comment);
        add_comment_lines(&listed, 1, parameter->comments.before);
        text_printf(&listed, "%*s%s", INDENT_WIDTH, "", code);
        comment = parameter->comments.after;
    }
    if (has_comments && !writer->printer->marks_lines) {
        new_line(writer, "");
        text_add(writer->out, print_signature(writer->printer, function, listed.bytes));
    } else {
        new_line(writer,
                 print_signature(writer->printer, function, joined.length ? joined.bytes : "void"));
    }
    add_comment(writer, comment);
}

void print_function(Printer *printer, Text *out, const IrFunction *function) {
    Writer writer = {.printer = printer, .arena = printer->arena, .out = out};
    writer.location = function->location;
    add_comment_lines(out, 0, function->comments.before);
    write_signature(&writer, function);
    add_comment(&writer, function->comments.after);
    add_comment(&writer, function->body->comments.after);
    if (function->is_kernel) // the runtime edits a kernel between its first and its last line
        close_line(&writer);
    write_rest_of_block(&writer, function->body);
    close_line(&writer);
}
