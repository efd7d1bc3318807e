// The rules that span nodes: each node has one parent, each automatic variable has one declaration
// and is used only where that is visible, and each jump has a target. validate_types.c has the
// rules of single nodes. The walk stops at the first fault, since later checks rely on earlier
// ones.
#include "ir/validator.h"

#include "ir/build.h"
#include "ir/call_graph.h"
#include "ir/inventory.h"
#include "ir/walk.h"
#include "support/strings.h"

#include <ctype.h>

typedef struct {
    Arena *arena;
    IrGuarantees guarantees;
    IrFault fault;
    Map placed;  // the nodes and automatic variables that were met
    Map visible; // variables
    IrVarList scope;
    // Of the function at hand:
    const IrFunction *function;
    Location location;
    Map labels;
    StringList targets;
    int loops, switches;
} Validator;

static bool require(Validator *v, bool holds, const char *message) {
    if (!holds && !v->fault.message)
        v->fault = (IrFault){message, v->function, v->location};
    return !v->fault.message;
}

static bool require_none(Validator *v, const char *fault) { return require(v, !fault, fault); }

static bool place(Validator *v, const void *node, const char *message) {
    bool is_new = !map_get_address(&v->placed, node);
    map_put_address(v->arena, &v->placed, node, node);
    return require(v, is_new, message);
}

static void check_name(Validator *v, const char *name) {
    if (!(v->guarantees & IR_HAS_NAMES))
        return;
    bool is_identifier = name && *name && !isdigit((unsigned char)*name);
    for (; is_identifier && *name; name++)
        is_identifier = is_identifier_char(*name);
    require(v, is_identifier, "a name is no identifier");
}

static void declare(Validator *v, IrVar *var) {
    require_none(v, ir_type_fault(var->type, v->guarantees));
    if (var->storage == IR_STORAGE_AUTO) {
        place(v, var, "a variable is declared twice");
        require(v, !var->init, "an automatic variable has a constant initialiser");
    }
    check_name(v, var->name);
    map_put_address(v->arena, &v->visible, var, var);
    PUSH(v->arena, v->scope, var);
}

static void close_scope(Validator *v, size_t start) {
    while (v->scope.count > start)
        map_put_address(v->arena, &v->visible, v->scope.items[--v->scope.count], NULL);
}

static void check_use(Validator *v, const IrVar *var) {
    if (var->storage == IR_STORAGE_TABLE || var->storage == IR_STORAGE_MACRO)
        return;
    if (var->storage == IR_STORAGE_AUTO || (v->function && v->guarantees & IR_IS_THREADED))
        require(v, map_get_address(&v->visible, var), "a variable is used outside its scope");
}

static void check_statements(Validator *v, const IrStmt *stmt);
static void check_stmt(Validator *v, const IrStmt *stmt);

static void check_expr(Validator *v, const IrExpr *expr) {
    if (!require(v, expr, "an expression is missing") ||
        !place(v, expr, "an expression has two parents"))
        return;
    if (expr->kind == IR_STATEMENTS &&
        require(v, expr->body && expr->body->kind == IR_BLOCK, "a body is no block")) {
        if (expr->var)
            declare(v, expr->var);
        place(v, expr->body, "a statement has two parents");
        check_statements(v, expr->body);
    }
    FOR_EACH (IrExpr, operand, expr->operands)
        check_expr(v, operand);
    if (expr->location.file)
        v->location = expr->location;
    if (!require_none(v, ir_type_fault(expr->type, v->guarantees)) ||
        !require_none(v, ir_expr_fault(expr, v->guarantees)))
        return;
    if (expr->kind == IR_VAR)
        check_use(v, expr->var);
    if (expr->kind == IR_CALL && v->function && v->guarantees & IR_HAS_FORMS)
        require(v,
                !(expr->function->needs & ~v->function->needs) &&
                    !(expr->function->only_without & ~v->function->only_without),
                "a function calls one that may be left out of the same build");
}

static void check_statements(Validator *v, const IrStmt *stmt) {
    FOR_EACH (IrStmt, child, stmt->statements)
        if (require(v, child, "a statement is missing"))
            check_stmt(v, child);
}

static void check_block(Validator *v, const IrStmt *block) {
    if (require(v, block && block->kind == IR_BLOCK, "a body is no block"))
        check_stmt(v, block);
}

static void check_assembly(Validator *v, const IrAssembly *assembly) {
    if (!require(v,
                 assembly && assembly->constraints.count == assembly->operands.count &&
                     assembly->output_count <= assembly->operands.count,
                 "an asm statement's operands and constraints do not fit"))
        return;
    FOR_EACH (IrExpr, operand, assembly->operands) {
        check_expr(v, operand);
        if (!v->fault.message && operand_index < assembly->output_count)
            require(v, ir_is_place(operand), "an asm statement's output is no place");
    }
    if (v->guarantees & IR_HAS_FORMS)
        require(v, v->function->needs & NEEDS_PTX, "a function has PTX, but does not need it");
}

// The statement's own expressions are sound.
static void check_kind(Validator *v, const IrStmt *stmt) {
    const IrExpr *value = stmt->value;
    int64_t constant = 0;
    switch (stmt->kind) {
    case IR_CLEANUP:
        require(v, !(v->guarantees & IR_NO_CLEANUPS), "a cleanup is left");
        // fall through
    case IR_EXPR:
        require(v, value, "an expression is missing");
        break;
    case IR_DECL:
        require(v, !value || ir_fits(stmt->var->type, value), "an initialiser has another type");
        break;
    case IR_IF:
    case IR_WHILE:
    case IR_DO:
    case IR_FOR:
        require(v, value ? ir_is_condition(value) : stmt->kind == IR_FOR,
                "a condition is no scalar");
        break;
    case IR_SWITCH:
        require(v, value && ir_is_integer(value->type), "a switch is not on an integer");
        break;
    case IR_CASE:
        require(v, v->switches && (!value || ir_constant_integer(value, &constant)),
                "a case is outside a switch, or not constant");
        break;
    case IR_LABEL:
        if (require(v, stmt->text && !map_get(&v->labels, stmt->text), "a label is not distinct"))
            map_put(v->arena, &v->labels, stmt->text, stmt);
        break;
    case IR_GOTO:
        PUSH(v->arena, v->targets, stmt->text ? stmt->text : "");
        break;
    case IR_BREAK:
    case IR_CONTINUE:
        require(v, v->loops || (v->switches && stmt->kind == IR_BREAK), "a jump has no target");
        break;
    case IR_RETURN:
        require(v,
                value ? ir_fits(v->function->result, value) : v->function->result->kind == IR_VOID,
                "a function returns another type than its own");
        break;
    case IR_ASM:
        check_assembly(v, stmt->assembly);
        break;
    case IR_BLOCK:
        break;
    }
}

static void check_stmt(Validator *v, const IrStmt *stmt) {
    if (stmt->location.file)
        v->location = stmt->location;
    bool has_body = stmt->kind == IR_IF || stmt->kind == IR_SWITCH || ir_is_loop(stmt);
    if (!place(v, stmt, "a statement has two parents") ||
        !require(v,
                 (stmt->kind == IR_DECL) == (stmt->var != NULL) && (has_body || !stmt->body) &&
                     (stmt->kind == IR_IF || !stmt->otherwise) &&
                     (stmt->kind == IR_FOR || !stmt->step) &&
                     (stmt->kind == IR_FOR || stmt->kind == IR_BLOCK || !stmt->statements.count),
                 "a statement's parts do not fit its kind"))
        return;
    if (stmt->var)
        declare(v, stmt->var);
    size_t scope = v->scope.count;
    check_statements(v, stmt);
    if (stmt->value)
        check_expr(v, stmt->value);
    if (stmt->step)
        check_expr(v, stmt->step);
    if (!v->fault.message)
        check_kind(v, stmt);
    v->loops += ir_is_loop(stmt);
    v->switches += stmt->kind == IR_SWITCH;
    if (has_body)
        check_block(v, stmt->body);
    if (stmt->otherwise)
        check_block(v, stmt->otherwise);
    v->loops -= ir_is_loop(stmt);
    v->switches -= stmt->kind == IR_SWITCH;
    // The body of an IR_STATEMENTS becomes part of the block around it, with what it declares.
    if (has_body || stmt->kind == IR_BLOCK)
        close_scope(v, scope);
}

static void check_function(Validator *v, const IrFunction *function) {
    v->function = function;
    v->location = function->location;
    v->labels = (Map){0};
    v->targets.count = 0;
    check_name(v, function->name);
    require_none(v, ir_type_fault(function->result, v->guarantees));
    FOR_EACH (IrVar, parameter, function->parameters)
        declare(v, parameter);
    check_block(v, function->body);
    close_scope(v, 0);
    FOR_EACH (const char, target, v->targets)
        require(v, map_get(&v->labels, target), "a jump has no target");
}

static bool is_legal_parameter(const IrType *type) {
    if (type->kind == IR_POINTER)
        return type->space != IR_SPACE_PRIVATE && ir_innermost(type->element)->kind != IR_POINTER;
    return type->kind != IR_BOOL && !ir_holds_pointer(type);
}

static void check_kernel(Validator *v, const IrFunction *kernel) {
    v->function = kernel;
    v->location = kernel->location;
    require(v, kernel->is_kernel && kernel->result->kind == IR_VOID, "a kernel is not one");
    if (v->guarantees & IR_HAS_FORMS)
        require(v, kernel->forms.count && kernel->forms.items[0] == kernel,
                "a kernel is not its own first form");
    if (v->guarantees & IR_IS_THREADED)
        require(v, kernel->arguments.count == kernel->parameters.count,
                "a kernel's arguments are not one a parameter");
    FOR_EACH (IrFunction, form, kernel->forms) {
        require(v, form->is_kernel && form->parameters.count == kernel->parameters.count,
                "the forms of a kernel differ in their parameters");
        FOR_EACH (IrVar, parameter, form->parameters)
            require(v, !(v->guarantees & IR_LEGAL_KERNELS) || is_legal_parameter(parameter->type),
                    "OpenCL does not allow a kernel's parameter");
    }
}

static void check_calls(Validator *v, const IrCallGraph *graph) {
    Map names = {0};
    FOR_EACH (IrFunction, function, graph->order) {
        v->function = function;
        v->location = function->location;
        FOR_EACH (IrExpr, call, ir_call_node(graph, function)->calls)
            require(v,
                    !(v->guarantees & IR_NO_RECURSION) || !ir_call_recurses(graph, function, call),
                    "a call is recursive");
        require(v, !(v->guarantees & IR_HAS_NAMES) || !map_get(&names, function->name),
                "two functions have one name");
        map_put(v->arena, &names, function->name, function);
    }
}

static void check_file_scope(Validator *v, const IrModule *module) {
    IrInventory inventory = ir_inventory(module);
    v->function = NULL;
    FOR_EACH (IrRecord, record, inventory.records) {
        v->location = record->location;
        require_none(v, ir_record_fault(record, v->guarantees));
    }
    FOR_EACH (IrVar, var, inventory.variables) {
        v->location = var->location;
        bool is_constant = var->storage == IR_STORAGE_MACRO || var->storage == IR_STORAGE_TABLE;
        require_none(v, ir_type_fault(var->type, v->guarantees));
        require(v, var->init || var->storage != IR_STORAGE_MACRO, "a macro has no value");
        // The others' first values become bytes, and are never given address spaces.
        if (var->init && is_constant)
            check_expr(v, var->init);
    }
}

IrFault ir_validate(const IrModule *module, IrGuarantees guarantees) {
    IrModule view = *module;
    view.arena = arena_new();
    Validator v = {.arena = view.arena, .guarantees = guarantees};
    IrCallGraph graph = ir_call_graph(v.arena, module->kernels);
    FOR_EACH (IrFunction, function, graph.order)
        check_function(&v, function);
    FOR_EACH (IrFunction, kernel, module->kernels)
        check_kernel(&v, kernel);
    if (!v.fault.message)
        check_calls(&v, &graph);
    if (!v.fault.message)
        check_file_scope(&v, &view);
    arena_free(view.arena);
    return v.fault;
}
