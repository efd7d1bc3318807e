// Unlike the OpenCL printer, this one hides nothing: every operation has its parentheses, and every
// conversion shows, as `cast<T>(x)` or, if the source does not have it, `convert<T>(x)`. Types read
// from left to right, so `*global [4]int` points to an array in global memory. Until assign_names,
// different things may wish for one name; the later ones get `#2`, `#3` and so on.
#include "ir/dump.h"

#include "ir/build.h"
#include "ir/inventory.h"

#include <string.h>

typedef struct {
    Map by_address, counts;
} Names;

typedef struct {
    Text *out;
    Names globals, locals;
    int depth;
} Dump;

static const char *const operators[] = {"",  "+", "-", "*",  "/",  "%",  "<<", ">>", "&",  "|",
                                        "^", "<", ">", "<=", ">=", "==", "!=", "&&", "||", ",",
                                        "+", "-", "!", "~",  "++", "--", "++", "--"};
_Static_assert(COUNT_OF(operators) == IR_OP_POST_DEC + 1, "a spelling for each IrOp");

static const char *const storages[] = {"let",      "shared", "dynamic_shared", "device",
                                       "constant", "table",  "macro",          "log",
                                       "heap",     "grid",   "launches",       "thread"};
_Static_assert(COUNT_OF(storages) == IR_STORAGE_THREAD + 1, "a word for each IrStorage");

static void add_name(Dump *dump, Names *names, const void *thing, const char *wish) {
    Arena *arena = dump->out->arena;
    const char *name = map_get_address(&names->by_address, thing);
    if (!name) {
        wish = wish && *wish ? wish : "_";
        int *count = map_get(&names->counts, wish);
        if (!count)
            map_put(arena, &names->counts, wish, count = NEW(arena, int));
        name = ++*count == 1 ? wish : arena_printf(arena, "%s#%d", wish, *count);
        map_put_address(arena, &names->by_address, thing, name);
    }
    text_add(dump->out, name);
}

static void add_type(Dump *dump, const IrType *type) {
    Text *out = dump->out;
    text_printf(out, "%s%s%s%s", type->is_const ? "const " : "",
                type->is_volatile ? "volatile " : "", type->is_restrict ? "restrict " : "",
                ir_is_unaligned(type)                   ? "unaligned "
                : type->alias && type->alias->may_alias ? "may_alias "
                                                        : "");
    if (type->kind == IR_POINTER)
        text_printf(out, type->space ? "*%s " : "*", ir_space_name(type->space));
    else if (type->kind == IR_ARRAY)
        text_printf(out, "[%ld]", type->length);
    else if (type->kind == IR_RECORD)
        add_name(dump, &dump->globals, type->record, type->record->name);
    else
        text_add(out, ir_scalar_name(type->kind));
    if (type->element)
        add_type(dump, type->element);
}

static void add_var(Dump *dump, const IrVar *var) {
    add_name(dump, var->storage == IR_STORAGE_AUTO ? &dump->locals : &dump->globals, var,
             var->name);
}

static void add_typed_var(Dump *dump, const IrVar *var) {
    add_var(dump, var);
    text_add(dump->out, ": ");
    add_type(dump, var->type);
}

static void add_expr(Dump *dump, const IrExpr *expr);
static void add_block(Dump *dump, const IrStmt *block);

static void add_list(Dump *dump, const char *open, IrExprList list, const char *separator,
                     const char *close) {
    text_add(dump->out, open);
    FOR_EACH (IrExpr, expr, list) {
        text_add(dump->out, expr_index ? separator : "");
        add_expr(dump, expr);
    }
    text_add(dump->out, close);
}

static void add_typed(Dump *dump, const char *word, const IrType *type) {
    text_printf(dump->out, "%s<", word);
    add_type(dump, type);
    text_add(dump->out, ">");
}

static void add_operation(Dump *dump, const IrExpr *expr) {
    Arena *arena = dump->out->arena;
    const char *op = expr->kind == IR_ADDRESS ? "&"
                     : expr->kind == IR_DEREF ? "*"
                                              : operators[expr->op];
    if (expr->operands.count > 1)
        add_list(dump, "(", expr->operands,
                 arena_printf(arena, " %s%s ", op, expr->kind == IR_ASSIGN ? "=" : ""), ")");
    else if (expr->op >= IR_OP_POST_INC)
        add_list(dump, "(", expr->operands, "", arena_printf(arena, "%s)", op));
    else
        add_list(dump, arena_printf(arena, "(%s", op), expr->operands, "", ")");
}

static void add_number(Dump *dump, const IrExpr *number) {
    if (number->kind == IR_REAL)
        text_printf(dump->out, number->type->kind == IR_FLOAT ? "%.9g" : "%.17g", number->real);
    else
        text_printf(dump->out, "%ld", number->integer);
    if (number->type->kind == IR_INT)
        return;
    text_add(dump->out, ":");
    add_type(dump, number->type);
}

static void add_statements(Dump *dump, const IrExpr *sequence) {
    text_add(dump->out, "statements");
    if (sequence->var) {
        text_add(dump->out, " with ");
        add_typed_var(dump, sequence->var);
    }
    add_block(dump, sequence->body);
    add_list(dump, " giving (", sequence->operands, ") finally (", ")");
}

static void add_expr(Dump *dump, const IrExpr *expr) {
    Text *out = dump->out;
    switch (expr->kind) {
    case IR_INTEGER:
    case IR_REAL:
        add_number(dump, expr);
        break;
    case IR_STRING:
        text_add_c_string(out, expr->text, ir_string_length(expr));
        break;
    case IR_VAR:
        add_var(dump, expr->var);
        break;
    case IR_UNARY:
    case IR_BINARY:
    case IR_ASSIGN:
    case IR_ADDRESS:
    case IR_DEREF:
        add_operation(dump, expr);
        break;
    case IR_CONDITIONAL:
        add_list(dump, "choose(", expr->operands, ", ", ")");
        break;
    case IR_CAST:
        add_typed(dump, expr->is_implicit ? "convert" : "cast", expr->type);
        add_list(dump, "(", expr->operands, "", ")");
        break;
    case IR_INDEX:
        add_list(dump, "", expr->operands, "[", "]");
        break;
    case IR_MEMBER:
        add_list(dump, "", expr->operands, "", ".");
        text_add(out, expr->field->name ? expr->field->name : "_");
        break;
    case IR_CALL:
        add_name(dump, &dump->globals, expr->function, expr->function->name);
        add_list(dump, "(", expr->operands, ", ", ")");
        break;
    case IR_BUILTIN:
        text_printf(out, "`%s`", expr->text);
        if (expr->operands.count)
            add_list(dump, "(", expr->operands, ", ", ")");
        break;
    case IR_LIST:
        add_typed(dump, "list", expr->type);
        if (expr->field)
            text_printf(out, ".%s", expr->field->name ? expr->field->name : "_");
        add_list(dump, "{", expr->operands, ", ", "}");
        break;
    case IR_SIZEOF:
        text_printf(out, "sizeof(%ld)", expr->integer);
        break;
    case IR_STATEMENTS:
        add_statements(dump, expr);
        break;
    }
}

static void add_part(Dump *dump, const char *before, const IrExpr *expr) {
    if (!expr)
        return;
    text_add(dump->out, before);
    add_expr(dump, expr);
}

static void add_assembly(Dump *dump, const IrAssembly *assembly) {
    Text *out = dump->out;
    text_printf(out, "%s%s%s%s ", assembly->is_volatile ? " volatile" : "",
                assembly->touches_memory ? " touches_memory" : "", assembly->waits ? " waits" : "",
                assembly->has_system_atomics ? " system_atomics" : "");
    text_add_c_string(out, assembly->text, strlen(assembly->text));
    FOR_EACH (IrExpr, operand, assembly->operands) {
        text_printf(out, ", \"%s\"", assembly->constraints.items[operand_index]);
        add_part(dump, " ", operand);
    }
}

static void add_stmt(Dump *dump, const IrStmt *stmt) {
    static const char *const words[] = {"block",    "eval",   "",     "if",     "while", "do",
                                        "for",      "switch", "case", "label",  "goto",  "break",
                                        "continue", "return", "asm",  "cleanup"};
    _Static_assert(COUNT_OF(words) == IR_CLEANUP + 1, "a word for each IrStmtKind");
    Text *out = dump->out;
    text_printf(out, "%*s%s", 2 * dump->depth, "", words[stmt->kind]);
    if (stmt->kind == IR_DECL) {
        text_printf(out, "%s ", storages[stmt->var->storage]);
        add_typed_var(dump, stmt->var);
    }
    if (stmt->text)
        text_printf(out, " %s", stmt->text);
    if (stmt->assembly)
        add_assembly(dump, stmt->assembly);
    if (stmt->kind == IR_BLOCK || stmt->statements.count)
        add_block(dump, stmt);
    add_part(dump, stmt->kind == IR_DECL ? " = " : " ", stmt->value);
    add_part(dump, " step ", stmt->step);
    if (stmt->body)
        add_block(dump, stmt->body);
    if (stmt->otherwise) {
        text_add(out, " else");
        add_block(dump, stmt->otherwise);
    }
    text_add(out, "\n");
}

static void add_block(Dump *dump, const IrStmt *block) {
    text_add(dump->out, " {\n");
    dump->depth++;
    FOR_EACH (IrStmt, stmt, block->statements)
        add_stmt(dump, stmt);
    text_printf(dump->out, "%*s}", 2 * --dump->depth, "");
}

static void add_fact(Dump *dump, bool holds, const char *fact) {
    if (holds)
        text_printf(dump->out, " %s", fact);
}

static void add_needs(Dump *dump, const char *heading, Needs needs) {
    for (unsigned bit = 0; need_names[bit]; bit++)
        if (needs & 1u << bit)
            text_printf(dump->out, " %s=%s", heading, need_names[bit]);
}

static void add_function(Dump *dump, const IrFunction *function) {
    Text *out = dump->out;
    dump->locals = (Names){0};
    text_add(out, function->is_kernel ? "\nkernel " : "\nfunction ");
    add_name(dump, &dump->globals, function, function->name);
    text_add(out, "(");
    FOR_EACH (IrVar, parameter, function->parameters) {
        text_add(out, parameter_index ? ", " : "");
        add_typed_var(dump, parameter);
        if (parameter_index < function->arguments.count) {
            add_fact(dump, function->arguments.items[parameter_index].is_written, "written");
            add_fact(dump, function->arguments.items[parameter_index].may_restrict, "may_restrict");
        }
    }
    text_add(out, "): ");
    add_type(dump, function->result);
    add_needs(dump, "needs", function->needs);
    add_needs(dump, "only_without", function->only_without);
    add_fact(dump, function->follows_pointers, "follows_pointers");
    add_fact(dump, function->has_independent_threads, "independent_threads");
    add_fact(dump, function->may_wait, "may_wait");
    add_fact(dump, function->is_scheduled, "scheduled");
    add_fact(dump, function->tags_pointers, "tags_pointers");
    add_fact(dump, function->callees_read_block_index, "callees_read_block_index");
    add_fact(dump, function->has_hidden_ptx, "hidden_ptx");
    add_fact(dump, function->has_soft_doubles, "soft_doubles");
    add_fact(dump, function->has_soft_division, "soft_division");
    add_fact(dump, function->has_system_atomics, "system_atomics");
    add_block(dump, function->body);
    text_add(out, "\n");
}

static void add_record(Dump *dump, const IrRecord *record) {
    Text *out = dump->out;
    text_add(out, record->is_vector ? "vector " : record->is_union ? "union " : "struct ");
    add_name(dump, &dump->globals, record, record->name);
    text_printf(out, " size=%ld alignment=%ld", record->size, record->alignment);
    add_fact(dump, record->may_alias, "may_alias");
    text_add(out, "\n");
    FOR_EACH (IrField, field, record->fields) {
        text_printf(out, "  %s: ", field->name ? field->name : "_");
        add_type(dump, field->type);
        if (field->bit_width)
            text_printf(out, " at bit %ld, %d wide\n", field->bit_offset, field->bit_width);
        else
            text_printf(out, " at %ld\n", field->bit_offset / 8);
    }
}

void ir_dump(Text *out, const IrModule *module) {
    Dump dump = {.out = out};
    IrInventory inventory = ir_inventory(module);
    FOR_EACH (IrRecord, record, inventory.records)
        add_record(&dump, record);
    FOR_EACH (IrVar, var, inventory.variables) {
        text_printf(out, "%s ", storages[var->storage]);
        add_typed_var(&dump, var);
        if (var->storage != IR_STORAGE_MACRO)
            text_printf(out, " in %s", ir_space_name(var->space));
        add_part(&dump, " = ", var->init);
        text_add(out, "\n");
    }
    FOR_EACH (IrFunction, function, inventory.functions)
        add_function(&dump, function);
}
