// A block can be larger than a device's work-groups. Each work-item then runs several threads, one
// of each *part* of the block. A scheduled form meets at one place only, so it is enough to give
// its variables an element for each part, and to loop over the parts between those meetings.
//
// This works on finished forms, whose names are final, and the result is only printed.
#include "ir/build.h"
#include "passes/lower/updates.h"
#include "passes/warps/warps.h"
#include "support/text.h"

static const char part_name[] = "c2cl_part";

static IrExpr *phrase(Arena *arena, const char *text, IrTypeKind kind) {
    return ir_builtin(arena, text, ir_scalar(kind), NULL, NULL);
}

static IrStmt *for_each_part(Arena *arena, IrStmt *body) {
    IrVar *part = ir_new_temporary(arena, part_name, ir_scalar(IR_INT));
    IrStmt *loop = ir_new_stmt(
        arena, IR_FOR,
        ir_binary(arena, IR_OP_LT, ir_var(arena, part), phrase(arena, "C2CL_PARTS", IR_INT)));
    PUSH(arena, loop->statements, ir_decl(arena, part, ir_zero(arena, part->type)));
    loop->step = ir_unary(arena, IR_OP_POST_INC, ir_var(arena, part));
    loop->body = body;
    loop->unroll = 1;
    return loop;
}

// Only a struct keeps each element aligned.
static const IrType *aligned_holder(Arena *arena, const IrVar *var, const char *name) {
    IrRecord *record = NEW(arena, IrRecord);
    IrField *field = NEW(arena, IrField);
    *field = (IrField){.name = "value", .type = var->type};
    int64_t alignment =
        var->alignment > ir_align_of(var->type) ? var->alignment : ir_align_of(var->type);
    *record = (IrRecord){.name = name,
                         .size = (ir_size_of(var->type) + alignment - 1) / alignment * alignment,
                         .alignment = alignment,
                         .is_complete = true};
    PUSH(arena, record->fields, field);
    return ir_record_type(arena, record);
}

// Gives the declaration of an array called `name`, and makes `var` its element.
static IrStmt *spread(Arena *arena, const IrFunction *form, IrVar *var, const char *name) {
    IrType *type = ir_copy_type(
        arena, ir_qualified(arena, var->type, false, ir_innermost(var->type)->is_volatile));
    type->is_restrict = false;
    var->type = type;
    IrVar *array = arena_copy(arena, var, sizeof *var);
    bool is_held = var->alignment && var->space == IR_SPACE_PRIVATE;
    if (is_held)
        array->type = aligned_holder(arena, var, arena_printf(arena, "%s_%s", form->name, name));
    array->name = arena_printf(arena, "%s[C2CL_PARTS]", name);
    var->name = arena_printf(arena, "%s[%s]%s", name, part_name, is_held ? ".value" : "");
    return ir_decl(arena, array, NULL);
}

static bool may_change(const IrExpr *expr, void *var) {
    return (ir_is_update(expr) || ir_takes_address(expr)) &&
           ir_root_var(expr->operands.items[0]) == var;
}

static void spread_parameters(Arena *arena, IrFunction *form, IrStmt *out, IrStmt *start) {
    FOR_EACH (IrVar, own, form->parameters) {
        if (!ir_stmt_contains(form->body, may_change, own))
            continue;
        IrVar *given = form->parameters.items[own_index] = arena_copy(arena, own, sizeof *own);
        ir_append(arena, out,
                  spread(arena, form, own, arena_printf(arena, "c2cl_own_%s", own->name)));
        ir_append(arena, start, ir_store(arena, own, ir_var(arena, given)));
    }
}

// The scheduler's loop holds `if (turn == C2CL_GO) { thread }` and `turn = c2cl_turn(...)`.
static void fold_loop(Arena *arena, IrStmt *loop) {
    IrStmt *round = loop->body, *run = round->statements.items[0],
           *meet = round->statements.items[1];
    IrExpr *turn = meet->value->operands.items[1];
    IrExprList operands = turn->operands;
    run->value = phrase(arena, "c2cl_may_go()", IR_BOOL);
    meet->value = phrase(arena, "c2cl_pause($0, $1, $2, $3, $4)", IR_VOID);
    meet->value->operands = operands;
    meet->value->operands.count -= 2;
    loop->body = ir_block(arena, for_each_part(arena, round));
    loop->value =
        ir_builtin(arena, "c2cl_turn_of_parts(c2cl_threads, $0, $1)", ir_scalar(IR_BOOL),
                   operands.items[operands.count - 2], operands.items[operands.count - 1]);
}

static void fold(Arena *arena, IrFunction *form) {
    IrStmt *out =
        ir_block(arena, ir_new_stmt(arena, IR_EXPR, phrase(arena, "C2CL_THREADS", IR_VOID)));
    IrStmt *start =
        ir_block(arena, ir_new_stmt(arena, IR_EXPR, phrase(arena, "c2cl_begin_part()", IR_VOID)));
    spread_parameters(arena, form, out, start);
    IrStmtList statements = form->body->statements;
    IrStmt *loop = statements.items[--statements.count];
    FOR_EACH (IrStmt, stmt, statements) {
        // Each part has a scratch of its own, so that its warps are those of a small block.
        bool is_common =
            stmt->var && stmt->var->space != IR_SPACE_PRIVATE && !stmt->var->type->formula;
        if (!stmt->var || is_common) {
            ir_append(arena, is_common ? out : start, stmt);
            continue;
        }
        ir_append(arena, out, spread(arena, form, stmt->var, stmt->var->name));
        if (stmt->value)
            ir_append(arena, start, initialise_later(arena, ir_var(arena, stmt->var), stmt->value));
    }
    fold_loop(arena, loop);
    ir_append(arena, out, for_each_part(arena, start));
    ir_append(arena, out, loop);
    form->body = out;
}

static void pass_part(IrExpr *expr, void *arena) {
    if (expr->kind == IR_CALL)
        PUSH(arena, expr->operands, phrase(arena, part_name, IR_INT));
}

void set_folded_forms_aside(IrModule *module) {
    FOR_EACH (IrFunction, kernel, module->kernels)
        if (kernel->forms.items[kernel->forms.count - 1]->is_folded)
            kernel->folded = kernel->forms.items[--kernel->forms.count];
}

IrFunctionList fold_blocks(IrModule *module) {
    Arena *arena = module->arena;
    IrFunctionList folded = {0};
    FOR_EACH (IrFunction, kernel, module->kernels) {
        if (!kernel->folded)
            continue;
        kernel->folded->name = arena_printf(arena, "c2cl_folded_%s", kernel->name);
        fold(arena, kernel->folded);
        PUSH(arena, kernel->forms, kernel->folded);
        PUSH(arena, folded, kernel->folded);
    }
    // Any function may ask which thread it runs in.
    IrFunctionList functions = folded.count ? ir_reachable_functions(module) : folded;
    FOR_EACH (IrFunction, function, functions) {
        if (!function->is_kernel)
            ir_add_parameter(arena, function, part_name, ir_scalar(IR_INT));
        ir_walk_stmt(function->body, &(IrVisitor){pass_part, NULL, arena});
    }
    return folded;
}
