// Rewrites finished forms for devices without doubles. Their text is printed with `double` defined
// as `ulong`, so whatever only moves doubles stays, and all that computes with them becomes a call
// of soft_doubles.cl and its kin. A form with a built-in that is not known here is left out.
#include "ir/build.h"
#include "ir/image.h"
#include "ir/inventory.h"
#include "passes/lower/lower.h"
#include "passes/lower/softening.h"
#include "support/text.h"

#include <string.h>

static const char soft_prefix[] = "c2cl_soft_";

// Parts of rules' replacements that are no plain calls.
static const char *const phrases[][2] = {
    {"(double)INFINITY", "C2CL_SOFT_INFINITY"},
    {"(double)NAN", "c2cl_soft_fabs(C2CL_SOFT_NAN)"},
    {"$0 / $1", "c2cl_soft_div_rn($0, $1)"},
    {", -$1", ", c2cl_soft_negate($1)"},
    {"c2cl_div_double(1, ", "c2cl_soft_div(C2CL_SOFT_ONE, "},
    {"c2cl_sqrt_double(", "c2cl_soft_root("},
    {"c2cl_sqrt_rn_double(", "c2cl_soft_sqrt("},
    {"c2cl_fma_double(", "c2cl_soft_fused("},
    {"c2cl_atomic_add_double_", "c2cl_soft_atomic_add_"},
    {"(int)(as_long($0) >> 32)", "c2cl_soft_high_word($0)"},
    {"*$1 = sincos($0, $2)", "c2cl_soft_store_$space1($1, c2cl_soft_sincos_$space2($0, $2))"},
    {"*$1 = c2cl_sincospi_double_$space2($0, $2)",
     "c2cl_soft_store_$space1($1, c2cl_soft_sincospi_$space2($0, $2))"},
    {"c2cl_norm_double_", "c2cl_soft_norm_"},
    {"c2cl_rnorm_double_", "c2cl_soft_rnorm_"},
    {"frexp(", "c2cl_soft_frexp_$space1("},
    {"modf(", "c2cl_soft_modf_$space1("},
    {"remquo(", "c2cl_soft_remquo_$space2("},
    {"convert_float_rtz($0)", "c2cl_soft_to_float($0, C2CL_TO_ZERO)"},
    {"convert_float_rtp($0)", "c2cl_soft_to_float($0, C2CL_UP)"},
    {"convert_float_rtn($0)", "c2cl_soft_to_float($0, C2CL_DOWN)"},
    {"convert_double_rtz($0)", "c2cl_soft_of_TYPE($0, C2CL_TO_ZERO)"},
    {"convert_double_rtp($0)", "c2cl_soft_of_TYPE($0, C2CL_UP)"},
    {"convert_double_rtn($0)", "c2cl_soft_of_TYPE($0, C2CL_DOWN)"}};

// Each has a helper, once `c2cl_` and `_double` are taken off the name.
static const char computing_names[] =
    " acos acosh add add_rn asin asinh atan atan2 atanh cbrt ceil classify copysign cos cosh"
    " cospi cyl_bessel_i0 cyl_bessel_i1 div div_rn double2int double2long double2uint"
    " double2ulong erf erfc erfcinv erfcx erfinv exp exp10 exp2 expm1 fabs fdim floor fma fmax"
    " fmin fmod hypot ilogb infinity_sign isfinite isgreater isgreaterequal isinf isless"
    " islessequal islessgreater isnan isnormal isunordered j0 j1 jn ldexp lgamma log log10 log1p"
    " log2 logb mma mul mul_rn nextafter norm4 normcdf normcdfinv pow rcbrt rcp_rn remainder rint"
    " rnorm4 round rsqrt signbit sin sinh sinpi sqrt tan tanh tgamma trunc wide_from wide_to y0"
    " y1 yn ";

static const char *const moving_prefixes[] = {
    "as_",      "c2cl_warp_", "c2cl_opaque",    "c2cl_soft_", "C2CL_",      "convert_int_sat",
    "upsample", "c2cl_offer", "c2cl_nvidia_or", "c2cl_shfl",  "c2cl_match", "c2cl_activemask"};

static bool is_double(const IrExpr *expr) { return expr->type->kind == IR_DOUBLE; }

static bool touches_double(const IrExpr *expr, void *context) {
    FOR_EACH (IrExpr, operand, expr->operands)
        if (is_double(operand))
            return true;
    bool is_macro = expr->kind == IR_VAR && expr->var->storage == IR_STORAGE_MACRO;
    return is_double(expr) ||
           (expr->kind == IR_BUILTIN && expr->rule && expr->rule->needs & NEEDS_FP64) ||
           (is_macro && ir_expr_contains(expr->var->init, touches_double, context));
}

// NULL if the name has no meaning without doubles.
static const char *soft_name(Arena *arena, const char *name) {
    if (strstr(" int uint ulong4 true false c2cl_float_bits ", arena_printf(arena, " %s ", name)) ||
        (*name >= '0' && *name <= '9'))
        return name;
    for (size_t i = 0; i < COUNT_OF(moving_prefixes); i++)
        if (starts_with(name, moving_prefixes[i]))
            return name;
    name = replaced(arena, replaced(arena, name, "c2cl_", ""), "_double", "");
    return strstr(computing_names, arena_printf(arena, " %s ", name))
               ? arena_printf(arena, "%s%s", soft_prefix, name)
               : NULL;
}

static const char *cast_of_operand(Arena *arena, IrTypeKind kind, size_t index) {
    return arena_printf(arena, "(%s)$%zu", ir_scalar_name(kind), index);
}

// Its casts of operands are left out, since the operands get them. NULL if there is no such text.
static const char *soft_text(Arena *arena, const IrExpr *builtin) {
    const char *text = builtin->text;
    // Such a helper takes its last operand, a float, as a double.
    if (starts_with(text, "(float)c2cl_")) {
        const char *last = arena_printf(arena, "$%zu", builtin->operands.count - 1);
        text = replaced(arena, text + strlen("(float)"), last,
                        arena_printf(arena, "c2cl_float_bits(%s)", last));
        text = arena_printf(arena, "c2cl_soft_to_float(%s, C2CL_NEAREST)", text);
    }
    for (size_t i = 0; i < COUNT_OF(phrases); i++)
        text = replaced(arena, text, phrases[i][0], phrases[i][1]);
    FOR_EACH (IrExpr, operand, builtin->operands) {
        text = replaced(arena, text, "TYPE", ir_is_signed(operand->type) ? "long" : "ulong");
        for (IrTypeKind kind = IR_FLOAT; kind <= IR_DOUBLE; kind++)
            text = replaced(arena, text, cast_of_operand(arena, kind, operand_index),
                            arena_printf(arena, "$%zu", operand_index));
    }
    Text out = {.arena = arena};
    while (*text) {
        size_t length = 1;
        while ((*text == '$' || is_identifier_char(*text)) && is_identifier_char(text[length]))
            length++;
        const char *word = arena_strndup(arena, text, length);
        if (is_identifier_char(*word) ? !(word = soft_name(arena, word)) : !strchr("$(), ", *word))
            return NULL;
        text_add(&out, word);
        text += length;
    }
    return text_string(&out);
}

static bool is_out_of_reach(const IrExpr *expr, void *arena) {
    return expr->kind == IR_BUILTIN && touches_double(expr, NULL) && !soft_text(arena, expr);
}

static bool fold(Arena *arena, IrExpr *expr) {
    IrImage image;
    if (!(ir_is_real(expr->type) || ir_is_integer(expr->type)) ||
        (expr->kind == IR_VAR && expr->var->storage != IR_STORAGE_MACRO) ||
        !ir_image_of(arena, &(IrVar){.type = expr->type, .init = expr}, &image) ||
        image.relocations.count)
        return false;
    union {
        uint64_t bits;
        double wide;
        float narrow;
    } value = {0};
    memcpy(&value, image.bytes, image.size);
    IrExpr literal = {.kind = IR_REAL, .type = expr->type, .location = expr->location};
    literal.real = is_double(expr) ? value.wide : value.narrow;
    literal.text = is_double(expr) ? arena_printf(arena, "%#lxUL", value.bits) : NULL;
    int unused = 64 - 8 * (int)image.size;
    int64_t integer =
        ir_is_signed(expr->type) ? (int64_t)(value.bits << unused) >> unused : (int64_t)value.bits;
    *expr = ir_is_real(expr->type) ? literal : *ir_integer(arena, expr->type, integer);
    return true;
}

static void soften(IrExpr *expr, void *context);

static IrExpr *softened(Softening *softening, IrExpr *expr) {
    soften(expr, softening);
    return expr;
}

static IrExpr *convert(Softening *softening, IrTypeKind kind, IrExpr *value) {
    return value->type->kind == kind
               ? value
               : softened(softening, ir_cast(softening->arena, ir_scalar(kind), value));
}

static void soften_cast(Arena *arena, IrExpr *cast) {
    IrExpr *value = cast->operands.items[0];
    IrTypeKind from = value->type->kind, to = cast->type->kind;
    if (from == to || to == IR_VOID)
        return;
    const char *text =
        from == IR_FLOAT   ? "c2cl_float_bits($0)"
        : from == IR_ULONG ? "c2cl_soft_of_ulong($0, C2CL_NEAREST)"
        : to == IR_DOUBLE  ? "c2cl_soft_of_long($0, C2CL_NEAREST)"
        : to == IR_FLOAT   ? "c2cl_soft_to_float($0, C2CL_NEAREST)"
        : to == IR_BOOL    ? "c2cl_soft_is_set($0)"
        : to == IR_ULONG   ? "c2cl_soft_double2ulong($0)"
                         : arena_printf(arena, "(%s)c2cl_soft_double2long($0)", ir_scalar_name(to));
    *cast = *ir_builtin(arena, text, cast->type, value, NULL);
}

static void soften_operator(Softening *softening, IrExpr *expr) {
    static const char *const texts[] = {[IR_OP_ADD] = "c2cl_soft_add_rn($0, $1)",
                                        [IR_OP_SUB] = "c2cl_soft_sub_rn($0, $1)",
                                        [IR_OP_MUL] = "c2cl_soft_mul_rn($0, $1)",
                                        [IR_OP_DIV] = "c2cl_soft_div_rn($0, $1)",
                                        [IR_OP_LT] = "c2cl_soft_isless($0, $1)",
                                        [IR_OP_GT] = "c2cl_soft_isgreater($0, $1)",
                                        [IR_OP_LE] = "c2cl_soft_islessequal($0, $1)",
                                        [IR_OP_GE] = "c2cl_soft_isgreaterequal($0, $1)",
                                        [IR_OP_EQ] = "c2cl_soft_isequal($0, $1)",
                                        [IR_OP_NE] = "!c2cl_soft_isequal($0, $1)",
                                        [IR_OP_PLUS] = "$0",
                                        [IR_OP_NEGATE] = "c2cl_soft_negate($0)",
                                        [IR_OP_NOT] = NULL};
    if (expr->op == IR_OP_COMMA)
        return;
    FOR_EACH (IrExpr, operand, expr->operands)
        expr->operands.items[operand_index] =
            convert(softening, texts[expr->op] ? IR_DOUBLE : IR_BOOL, operand);
    if (texts[expr->op])
        *expr = (IrExpr){.kind = IR_BUILTIN,
                         .type = expr->type,
                         .operands = expr->operands,
                         .text = texts[expr->op]};
}

static void soften_update(Softening *softening, IrExpr *update) {
    Arena *arena = softening->arena;
    IrExpr *place = update->operands.items[0];
    IrExprList steps = hold_place(softening, place);
    IrExpr *old = ir_copy_expr(arena, place, NULL);
    bool gives_old = update->op >= IR_OP_POST_INC, is_step = update->kind == IR_UNARY;
    if (gives_old)
        hold_value(softening, old, &steps);
    IrOp op = !is_step                                                      ? update->op
              : update->op == IR_OP_PRE_INC || update->op == IR_OP_POST_INC ? IR_OP_ADD
                                                                            : IR_OP_SUB;
    IrExpr *change = is_step ? ir_integer(arena, ir_scalar(IR_INT), 1) : update->operands.items[1];
    IrExpr *value = softened(softening, ir_binary(arena, op, convert(softening, IR_DOUBLE, old),
                                                  convert(softening, IR_DOUBLE, change)));
    IrExpr *result = ir_assign(arena, place, convert(softening, place->type->kind, value));
    if (gives_old)
        result = ir_binary(arena, IR_OP_COMMA, result, ir_copy_expr(arena, old, NULL));
    *update = *after_steps(arena, steps, result);
}

static void soften_builtin(Softening *softening, IrExpr *builtin) {
    const char *text = soft_text(softening->arena, builtin);
    FOR_EACH (IrExpr, operand, builtin->operands)
        for (IrTypeKind kind = IR_FLOAT; kind <= IR_DOUBLE; kind++)
            if (strstr(builtin->text, cast_of_operand(softening->arena, kind, operand_index)))
                builtin->operands.items[operand_index] = convert(softening, kind, operand);
    builtin->text = text;
}

static void soften(IrExpr *expr, void *context) {
    Softening *softening = context;
    if (!touches_double(expr, NULL) || fold(softening->arena, expr))
        return;
    if (expr->kind == IR_VAR && expr->var->storage == IR_STORAGE_MACRO) {
        *expr = *ir_convert(softening->arena, expr->type,
                            ir_copy_expr(softening->arena, expr->var->init, NULL));
        ir_walk_expr(expr, &(IrVisitor){soften, NULL, softening});
    } else if (ir_is_update(expr)) {
        if (expr->op)
            soften_update(softening, expr);
    } else if (expr->kind == IR_UNARY || expr->kind == IR_BINARY) {
        soften_operator(softening, expr);
    } else if (expr->kind == IR_CONDITIONAL) {
        expr->operands.items[0] = convert(softening, IR_BOOL, expr->operands.items[0]);
    } else if (expr->kind == IR_CAST) {
        soften_cast(softening->arena, expr);
    } else if (expr->kind == IR_BUILTIN) {
        soften_builtin(softening, expr);
    }
}

static bool can_soften(Arena *arena, IrFunction *form) {
    if ((form->needs & (NEEDS_FP64 | NEEDS_PTX)) != NEEDS_FP64)
        return false;
    IrFunctionList functions = ir_functions_reached_from(arena, form);
    FOR_EACH (IrFunction, function, functions)
        if (ir_stmt_contains(function->body, is_out_of_reach, arena))
            return false;
    return true;
}

void find_soft_forms(Pass *pass) {
    FOR_EACH (IrFunction, kernel, pass->module->kernels)
        FOR_EACH (IrFunction, form, kernel->forms) {
            form->has_soft_doubles = can_soften(pass->arena, form);
            form->has_soft_division = needs_exact_division(pass->module, form);
        }
}

void soften_doubles(IrModule *module) {
    Softening softening = {.arena = module->arena, .stem = "c2cl_held"};
    IrVisitor visitor = {soften, NULL, &softening};
    IrFunctionList forms = {0};
    FOR_EACH (IrFunction, kernel, module->kernels)
        FOR_EACH (IrFunction, form, kernel->forms)
            if (form->has_soft_doubles)
                PUSH(module->arena, forms, form);
    FOR_EACH (IrFunction, form, forms)
        form->forms = (IrFunctionList){0};
    module->kernels = forms;
    module->variables = (IrVarList){0};
    IrInventory inventory = ir_inventory(module);
    FOR_EACH (IrVar, var, inventory.variables)
        if (var->storage == IR_STORAGE_TABLE)
            ir_walk_expr(var->init, &visitor);
    soften_functions(&softening, inventory.functions, soften);
}
