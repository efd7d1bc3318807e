// OpenCL C 1.2 has no variables at file scope other than tables, and declares local memory only at
// the top level of a kernel. So a kernel declares the shared variables that it reaches and takes
// the device variables as parameters, and both are handed down to the functions that use them.
// An array is handed on as a pointer to its first element, so that its uses read as before.
#include "ir/build.h"
#include "ir/image.h"
#include "passes/memory/memory.h"

enum { SHARED_ALIGNMENT = 16 }; // lets NVIDIA's compiler use 16-byte loads, as nvcc does

typedef struct {
    Arena *arena;
    Map needs; // for each function, the variables that it and its callees use
    const IrType *dynamic_shared;
    // Of the function at hand:
    IrVarList *needed;
    Map stand_ins;
} Threading;

static bool is_threaded(const IrVar *var) {
    return var->storage != IR_STORAGE_AUTO && var->storage != IR_STORAGE_TABLE &&
           var->storage != IR_STORAGE_MACRO;
}

static bool is_declared_by_kernel(const IrVar *var) {
    return var->storage == IR_STORAGE_SHARED || var->storage == IR_STORAGE_THREAD;
}

static void add_once(Arena *arena, IrVarList *list, IrVar *var) {
    FOR_EACH (IrVar, known, *list)
        if (known == var)
            return;
    PUSH(arena, *list, var);
}

static const IrVarList *needs_of(const Threading *threading, const IrFunction *function) {
    return map_get_address(&threading->needs, function);
}

static void collect_in_expr(IrExpr *expr, void *context) {
    Threading *threading = context;
    if (expr->kind == IR_VAR && is_threaded(expr->var))
        add_once(threading->arena, threading->needed, expr->var);
    if (expr->kind == IR_CALL)
        FOR_EACH (IrVar, var, *needs_of(threading, expr->function))
            add_once(threading->arena, threading->needed, var);
}

static const IrType *pointer_to(Arena *arena, const IrVar *var) {
    const IrType *type = var->type->kind == IR_ARRAY ? var->type->element : var->type;
    if (var->storage == IR_STORAGE_CONSTANT)
        type = ir_qualified(arena, type, true, ir_innermost(type)->is_volatile);
    return ir_pointer(arena, type, var->space);
}

static IrVar *new_pointer(Threading *threading, const IrVar *var) {
    Arena *arena = threading->arena;
    IrVar *pointer = ir_new_var(arena, var->name, pointer_to(arena, var), IR_STORAGE_AUTO);
    pointer->is_temporary = var->is_temporary;
    map_put_address(arena, &threading->stand_ins, var, pointer);
    return pointer;
}

// The variable's address, in the form in which it is handed on.
static IrExpr *handle(Threading *threading, const IrVar *var) {
    Arena *arena = threading->arena;
    IrVar *stand_in = map_get_address(&threading->stand_ins, var);
    IrExpr *expr = ir_var(arena, stand_in);
    if (stand_in->storage == IR_STORAGE_AUTO)
        return expr;
    expr = var->type->kind == IR_ARRAY ? ir_decay(arena, expr) : ir_address(arena, expr);
    expr->type = pointer_to(arena, var);
    return expr;
}

static void replace_variable(Threading *threading, IrExpr *use) {
    Arena *arena = threading->arena;
    const IrVar *var = use->var;
    IrVar *stand_in = map_get_address(&threading->stand_ins, var);
    if (stand_in->storage != IR_STORAGE_AUTO) {
        use->var = stand_in;
        return;
    }
    IrExpr *pointer =
        ir_convert(arena, ir_pointer(arena, var->type, var->space), ir_var(arena, stand_in));
    *use = *ir_deref(arena, pointer);
}

// Turns `&*p` into `p`, and the decay of `*(T (*)[N])p` into `p`.
static void simplify_address(Arena *arena, IrExpr *expr) {
    IrExpr *place = expr->operands.items[0];
    if (place->kind != IR_DEREF)
        return;
    IrExpr *pointer = place->operands.items[0];
    if (expr->kind == IR_ADDRESS) {
        *expr = *pointer;
    } else if (place->type->kind == IR_ARRAY && pointer->kind == IR_CAST && pointer->is_implicit &&
               pointer->operands.items[0]->kind == IR_VAR) {
        pointer = pointer->operands.items[0];
        if (expr->is_implicit)
            *expr = *ir_convert(arena, expr->type, pointer);
        else
            expr->operands.items[0] = pointer;
    }
}

static void rewrite_expr(IrExpr *expr, void *context) {
    Threading *threading = context;
    if (expr->kind == IR_VAR && is_threaded(expr->var)) {
        replace_variable(threading, expr);
    } else if (expr->kind == IR_ADDRESS || expr->kind == IR_CAST) {
        simplify_address(threading->arena, expr);
    } else if (expr->kind == IR_CALL) {
        FOR_EACH (IrVar, var, *needs_of(threading, expr->function)) {
            IrExpr *argument = handle(threading, var);
            PUSH(threading->arena, expr->operands, argument);
        }
    }
}

// Removes the statements that only mark where the source declares a variable. The variable keeps
// their comments.
static void remove_marks(IrStmt *block, void *context) {
    (void)context;
    size_t kept = 0;
    const IrStmt *removed = NULL;
    FOR_EACH (IrStmt, stmt, block->statements) {
        if (removed) {
            stmt->comments.blank_line_before |= removed->comments.blank_line_before;
            stmt->shares_line &= removed->shares_line;
        }
        removed = NULL;
        if (stmt->kind != IR_DECL || stmt->var->storage == IR_STORAGE_AUTO ||
            stmt->var->origin == block) {
            block->statements.items[kept++] = stmt;
            continue;
        }
        if (stmt->comments.before || stmt->comments.after)
            stmt->var->comments = stmt->comments;
        removed = stmt;
    }
    block->statements.count = kept;
}

// Returns whether the source's own declaration can stay where it is.
static bool make_shared(Threading *threading, IrFunction *kernel, const IrVar *var) {
    IrVar *own = arena_copy(threading->arena, var, sizeof *var);
    own->origin = kernel->body;
    bool is_scalar = var->type->kind != IR_ARRAY && var->type->kind != IR_RECORD;
    if (!is_scalar && var->storage == IR_STORAGE_SHARED && own->alignment < SHARED_ALIGNMENT)
        own->alignment = SHARED_ALIGNMENT;
    map_put_address(threading->arena, &threading->stand_ins, var, own);
    FOR_EACH (IrStmt, stmt, kernel->body->statements) {
        if (stmt->kind == IR_DECL && stmt->var == var) {
            stmt->var = own;
            return true;
        }
    }
    return false;
}

// OpenCL aligns a `local` argument for its element type, and CUDA aligns this memory to 16.
static const IrType *dynamic_shared_type(Arena *arena) {
    IrRecord *record = NEW(arena, IrRecord);
    *record = (IrRecord){
        .name = "uint4", .size = 16, .alignment = 16, .is_vector = true, .is_complete = true};
    return ir_pointer(arena, ir_record_type(arena, record), IR_SPACE_LOCAL);
}

static bool mixes_dynamic_types(const IrVarList *needed) {
    const IrType *first = NULL;
    FOR_EACH (IrVar, var, *needed) {
        if (var->storage != IR_STORAGE_DYNAMIC_SHARED)
            continue;
        if (first && !ir_same_type(first, ir_innermost(var->type)))
            return true;
        first = ir_innermost(var->type);
    }
    return false;
}

static void declare_shared(Threading *threading, IrFunction *kernel, IrVar *dynamic) {
    Arena *arena = threading->arena;
    const IrVarList *needed = needs_of(threading, kernel);
    IrVarList moved = {0};
    FOR_EACH (IrVar, var, *needed)
        if (var->storage == IR_STORAGE_DYNAMIC_SHARED ||
            (is_declared_by_kernel(var) && !make_shared(threading, kernel, var)))
            PUSH(arena, moved, var);
    ir_walk_stmt(kernel->body, &(IrVisitor){NULL, remove_marks, NULL});
    if (moved.count && kernel->body->statements.count)
        kernel->body->statements.items[0]->shares_line = false;
    FOR_EACH (IrVar, var, moved) {
        IrStmt *stmt = ir_decl(arena, map_get_address(&threading->stand_ins, var), NULL);
        if (var->storage == IR_STORAGE_DYNAMIC_SHARED) {
            stmt->var = new_pointer(threading, var);
            stmt->value = ir_cast(arena, stmt->var->type, ir_var(arena, dynamic));
            stmt->value->is_implicit = !mixes_dynamic_types(needed); // see allow_type_punning
        }
        if (var->storage == IR_STORAGE_THREAD)
            stmt->value = ir_zero(arena, var->type);
        stmt->comments = var->comments;
        stmt->location = var->location;
        ir_insert(arena, kernel->body, var_index, stmt);
    }
}

static IrPassing passing_of(const IrVar *var) {
    static const IrPassing passings[] = {[IR_STORAGE_DYNAMIC_SHARED] = IR_PASS_DYNAMIC_SHARED,
                                         [IR_STORAGE_DEVICE] = IR_PASS_VARIABLE,
                                         [IR_STORAGE_CONSTANT] = IR_PASS_VARIABLE,
                                         [IR_STORAGE_LOG] = IR_PASS_LOG,
                                         [IR_STORAGE_HEAP] = IR_PASS_HEAP,
                                         [IR_STORAGE_GRID] = IR_PASS_GRID,
                                         [IR_STORAGE_LAUNCHES] = IR_PASS_LAUNCHES};
    return passings[var->storage];
}

static void list_own_arguments(Arena *arena, IrFunction *kernel) {
    FOR_EACH (IrVar, parameter, kernel->parameters) {
        IrKernelArgument argument = {.passing = parameter->type->kind == IR_POINTER ? IR_PASS_BUFFER
                                                                                    : IR_PASS_VALUE,
                                     .name = parameter->name,
                                     .type = parameter->type};
        PUSH(arena, kernel->arguments, argument);
    }
}

// `passed` is what either form of the kernel needs, so that both take the same parameters.
static void thread_kernel(Threading *threading, IrFunction *kernel, const IrVarList *passed) {
    Arena *arena = threading->arena;
    threading->stand_ins = (Map){0};
    list_own_arguments(arena, kernel);
    IrVar *dynamic = NULL;
    FOR_EACH (IrVar, var, *passed) {
        bool is_dynamic = var->storage == IR_STORAGE_DYNAMIC_SHARED;
        if (is_declared_by_kernel(var) || (is_dynamic && dynamic))
            continue;
        if (is_dynamic)
            dynamic = ir_new_temporary(arena, "dynamic_shared", threading->dynamic_shared);
        IrVar *parameter = is_dynamic ? dynamic : new_pointer(threading, var);
        IrKernelArgument argument = {
            .passing = passing_of(var), .name = var->name, .type = var->type};
        argument.variable = argument.passing == IR_PASS_VARIABLE ? var : NULL;
        PUSH(arena, kernel->parameters, parameter);
        PUSH(arena, kernel->arguments, argument);
    }
    declare_shared(threading, kernel, dynamic);
}

static void rewrite_uses(Threading *threading, IrFunction *function) {
    ir_walk_stmt(function->body, &(IrVisitor){rewrite_expr, NULL, threading});
}

static void thread_function(Threading *threading, IrFunction *function) {
    threading->stand_ins = (Map){0};
    FOR_EACH (IrVar, var, *needs_of(threading, function)) {
        IrVar *parameter = new_pointer(threading, var);
        PUSH(threading->arena, function->parameters, parameter);
    }
    ir_walk_stmt(function->body, &(IrVisitor){NULL, remove_marks, NULL});
    rewrite_uses(threading, function);
}

static void thread_forms(Threading *threading, IrFunction *kernel) {
    IrVarList passed = {0};
    FOR_EACH (IrFunction, form, kernel->forms)
        FOR_EACH (IrVar, var, *needs_of(threading, form))
            add_once(threading->arena, &passed, var);
    FOR_EACH (IrFunction, form, kernel->forms) {
        thread_kernel(threading, form, &passed);
        rewrite_uses(threading, form);
    }
}

void thread_variables(Pass *pass) {
    Arena *arena = pass->arena;
    Threading threading = {.arena = arena, .dynamic_shared = dynamic_shared_type(arena)};
    IrFunctionList functions = ir_reachable_functions(pass->module);
    FOR_EACH (IrFunction, function, functions) {
        threading.needed = NEW(arena, IrVarList);
        ir_walk_stmt(function->body, &(IrVisitor){collect_in_expr, NULL, &threading});
        map_put_address(arena, &threading.needs, function, threading.needed);
    }
    FOR_EACH (IrFunction, function, functions)
        if (!function->is_kernel)
            thread_function(&threading, function);
    FOR_EACH (IrFunction, kernel, pass->module->kernels)
        thread_forms(&threading, kernel);

    IrImage image;
    FOR_EACH (IrVar, var, pass->module->variables)
        if (var->init && !ir_image_of(arena, var, &image))
            diagnose_error(pass->diagnostics, DIAG_DYNAMIC_INITIALISER, var->location,
                           "the first value of '%s' cannot be computed before the program runs",
                           var->name);
}
