// Rewrites finished forms for devices whose float division and square root may be off in the last
// place, as OpenCL allows and CUDA does not. Each becomes a call of a helper that is always exact.
#include "ir/build.h"
#include "ir/image.h"
#include "ir/inventory.h"
#include "passes/lower/lower.h"
#include "passes/lower/softening.h"
#include "support/text.h"

#include <math.h>

static const char quotient_text[] = "c2cl_div_rn_float($0, $1)";

static bool is_power_of_two(const IrExpr *divisor) {
    while (divisor->kind == IR_CAST)
        divisor = divisor->operands.items[0];
    if (divisor->kind == IR_INTEGER)
        return __builtin_popcountll((unsigned long long)divisor->integer) == 1;
    return divisor->kind == IR_REAL && frexp(divisor->real, &(int){0}) == 0.5;
}

static bool is_quotient(const IrExpr *expr) {
    if ((expr->kind != IR_BINARY && expr->kind != IR_ASSIGN) || expr->op != IR_OP_DIV)
        return false;
    IrTypeKind left = expr->operands.items[0]->type->kind;
    IrTypeKind right = expr->operands.items[1]->type->kind;
    return (left == IR_FLOAT || right == IR_FLOAT) && left != IR_DOUBLE && right != IR_DOUBLE &&
           !is_power_of_two(expr->operands.items[1]);
}

// NULL if the built-in needs none.
static const char *exact_text(const IrExpr *expr) {
    if (expr->kind != IR_BUILTIN || expr->type->kind != IR_FLOAT)
        return NULL;
    return equals(expr->text, "$0 / $1")    ? quotient_text
           : equals(expr->text, "sqrt($0)") ? "c2cl_sqrt_rn_float($0)"
                                            : NULL;
}

// The compiler folds constants exactly.
static bool may_be_rough(const IrExpr *expr, void *arena) {
    return exact_text(expr) ||
           (is_quotient(expr) &&
            !ir_image_of(arena, &(IrVar){.type = expr->type, .init = (IrExpr *)expr},
                         &(IrImage){0}));
}

bool needs_exact_division(const IrModule *module, IrFunction *form) {
    if (form->needs & NEEDS_PTX ||
        (module->math.has_rough_division && module->math.has_rough_square_root))
        return false;
    IrFunctionList functions = ir_functions_reached_from(module->arena, form);
    FOR_EACH (IrFunction, function, functions)
        if (ir_stmt_contains(function->body, may_be_rough, module->arena))
            return true;
    return false;
}

static IrExpr *quotient(Arena *arena, IrExpr *dividend, IrExpr *divisor) {
    const IrType *real = ir_scalar(IR_FLOAT);
    return ir_builtin(arena, quotient_text, real, ir_convert(arena, real, dividend),
                      ir_convert(arena, real, divisor));
}

static void make_exact(IrExpr *expr, void *context) {
    Softening *softening = context;
    Arena *arena = softening->arena;
    if (!may_be_rough(expr, arena))
        return;
    IrExpr **operands = expr->operands.items;
    if (expr->kind == IR_BUILTIN) {
        expr->text = exact_text(expr);
    } else if (expr->kind == IR_BINARY) {
        *expr = *quotient(arena, operands[0], operands[1]);
    } else {
        IrExprList steps = hold_place(softening, operands[0]);
        IrExpr *value = quotient(arena, ir_copy_expr(arena, operands[0], NULL), operands[1]);
        value = ir_convert(arena, ir_unqualified(arena, operands[0]->type), value);
        *expr = *after_steps(arena, steps, ir_assign(arena, operands[0], value));
    }
}

IrFunctionList soften_division(IrModule *module) {
    Arena *arena = module->arena;
    IrFunctionList forms = {0};
    IrModule all = {.arena = arena};
    FOR_EACH (IrFunction, kernel, module->kernels) {
        FOR_EACH (IrFunction, form, kernel->forms) {
            if (!form->has_soft_division)
                continue;
            // A copy without the kernel's other forms, which are not to be printed with it.
            IrFunction *alone = arena_copy(arena, form, sizeof *form);
            alone->forms = (IrFunctionList){0};
            PUSH(arena, forms, alone);
            PUSH(arena, all.kernels, alone);
        }
        if (kernel->folded && kernel->folded->has_soft_division)
            PUSH(arena, all.kernels, kernel->folded);
    }
    soften_functions(&(Softening){.arena = arena, .stem = "c2cl_kept"},
                     ir_reachable_functions(&all), make_exact);
    return forms;
}
