// Finds the parameters that may be `restrict` once the runtime has seen that no other argument
// shares their allocation. Two things can still go wrong. A pointer from elsewhere (memory, a
// struct, an integer) may reach the same bytes. And `restrict` lets a compiler move accesses across
// barriers, fences and atomics, so threads must not talk through the buffer.
//
// Each parameter has a bit, which pointer_flow carries to every access.
#include "passes/memory/restrict.h"

#include "ir/build.h"
#include "passes/analysis/pointer_flow.h"

enum { TRACKED_PARAMETERS = 63 };
static const Marks FOREIGN = (Marks)1 << TRACKED_PARAMETERS;

typedef struct {
    Marks read, written;
    Marks contended;     // by atomic or volatile accesses
    Marks escaped;       // to where a foreign pointer may come from
    Marks bridged;       // by the difference of their addresses
    Marks summed;        // by atomic additions of reals whose results go unused
    Marks watched;       // by any other access
    bool reads_sums;     // the result of such an addition is used, in global memory
    bool makes_pointers; // from integers, or in a built-in
    bool synchronises, acquires, fences, jumps, has_assembly;
} Effects;

typedef struct {
    Arena *arena;
    PointerFlow flow;
    Map summaries; // the Effects of each function
} Analysis;

static Marks mark_of(size_t position) {
    return position < TRACKED_PARAMETERS ? (Marks)1 << position : FOREIGN;
}

static bool is_device_pointer(const IrType *type) {
    return type->kind == IR_POINTER &&
           (type->space == IR_SPACE_GLOBAL || type->space == IR_SPACE_CONSTANT);
}

static bool points_to_pointers(const IrType *type) {
    return type->element && ir_holds_pointer(type->element);
}

static Marks foreign_source(const IrExpr *pointer) {
    if (pointer->type->space != IR_SPACE_GLOBAL)
        return 0;
    if (pointer->kind == IR_CAST)
        return ir_is_integer(pointer->operands.items[0]->type) &&
                       pointer->operands.items[0]->kind != IR_INTEGER
                   ? FOREIGN
                   : 0;
    return pointer->kind == IR_BUILTIN ? FOREIGN : 0;
}

// Whether pointers get into memory, or out of it, other than by a plain assignment.
static bool hides_pointers(const IrExpr *expr, void *context) {
    (void)context;
    if (is_device_pointer(expr->type) && points_to_pointers(expr->type))
        return true;
    if (expr->type->record && expr->type->record->is_union && ir_holds_pointer(expr->type))
        return true;
    if (expr->kind != IR_CAST && expr->kind != IR_BUILTIN)
        return false;
    FOR_EACH (IrExpr, operand, expr->operands) {
        const IrType *from = operand->type->element, *to = expr->type->element;
        bool keeps_type = expr->kind == IR_CAST &&
                          (expr->type->kind == IR_BOOL || (from && to && ir_same_type(from, to)));
        if (!keeps_type && (points_to_pointers(operand->type) || points_to_pointers(expr->type)))
            return true;
    }
    return false;
}

static void merge(Effects *effects, const Effects *more) {
    effects->read |= more->read;
    effects->written |= more->written;
    effects->contended |= more->contended;
    effects->escaped |= more->escaped;
    effects->bridged |= more->bridged;
    effects->summed |= more->summed;
    effects->watched |= more->watched;
    effects->reads_sums |= more->reads_sums;
    effects->makes_pointers |= more->makes_pointers;
    effects->synchronises |= more->synchronises;
    effects->acquires |= more->acquires;
    effects->fences |= more->fences;
    effects->has_assembly |= more->has_assembly;
}

static void add_expr(Analysis *analysis, Effects *effects, const IrExpr *expr, bool is_used);

// What it takes to find a place, without touching it.
static void add_addressing(Analysis *analysis, Effects *effects, const IrExpr *place) {
    while (place->kind == IR_MEMBER)
        place = place->operands.items[0];
    if (!ir_is_place(place))
        add_expr(analysis, effects, place, true);
    else
        FOR_EACH (IrExpr, operand, place->operands)
            add_expr(analysis, effects, operand, true);
}

static void add_access(Analysis *analysis, Effects *effects, const IrExpr *place, bool writes) {
    add_addressing(analysis, effects, place);
    Marks marks = flow_of_address(&analysis->flow, place);
    *(writes ? &effects->written : &effects->read) |= marks;
    effects->watched |= marks;
    const IrVar *root = ir_root_var(place);
    if (place->type->is_volatile && !(root && root->space == IR_SPACE_PRIVATE)) {
        effects->contended |= marks;
        effects->synchronises = effects->acquires = true;
    }
}

static void add_builtin(Analysis *analysis, Effects *effects, const IrExpr *call, bool is_used) {
    RuleEffect effect = ir_effect_of(call);
    if (call->rule && call->rule->state && effect != EFFECT_FENCE) {
        // printf and malloc keep to their own buffer, but may be given a string to read.
        effects->read |= call->rule->is_tagged ? FOREIGN : 0;
        effect = EFFECT_WRITE;
    } else if (call->rule && call->rule->is_tagged) {
        effects->read |= FOREIGN;
        effects->written |= effect == EFFECT_READ ? 0 : FOREIGN;
    }
    bool is_atomic = effect == EFFECT_ATOMIC, only_adds = is_atomic && call->rule->sums && !is_used;
    FOR_EACH (IrExpr, operand, call->operands) {
        Marks marks = flow_of_pointer(&analysis->flow, operand);
        effects->read |= marks;
        *(only_adds ? &effects->summed : &effects->watched) |= marks;
        effects->reads_sums |= is_atomic && !only_adds && is_device_pointer(operand->type) &&
                               ir_is_real(operand->type->element);
        if (marks && effect != EFFECT_READ && !ir_innermost(operand->type->element)->is_const)
            effects->written |= marks;
        if (is_atomic || effect == EFFECT_VOLATILE ||
            (marks && operand->type->element->is_volatile))
            effects->contended |= marks;
        if (!effect) // it may return the address in some form
            effects->escaped |= marks;
    }
    // An atomic whose result nobody looks at cannot tell a thread that it may go ahead.
    effects->acquires |= is_atomic && is_used;
    effects->fences |= effect == EFFECT_FENCE;
    effects->synchronises |=
        effects->acquires || effects->fences || effect == EFFECT_BARRIER || effect == EFFECT_WARP;
}

// With the distance between two buffers, a pointer into one can be led into the other.
static void add_difference(Analysis *analysis, Effects *effects, const IrExpr *difference) {
    Marks left = flow_of_pointer(&analysis->flow, difference->operands.items[0]);
    Marks right = flow_of_pointer(&analysis->flow, difference->operands.items[1]);
    if (left == right)
        return;
    effects->contended |= left | right;
    effects->bridged |= left | right;
}

static void add_expr(Analysis *analysis, Effects *effects, const IrExpr *expr, bool is_used) {
    if (!expr)
        return;
    const IrExpr *first = expr->operands.count ? expr->operands.items[0] : NULL;
    effects->makes_pointers |= expr->type->kind == IR_POINTER && foreign_source(expr);
    if (ir_is_place(expr)) {
        add_access(analysis, effects, expr, false);
    } else if (first && (ir_is_update(expr))) {
        add_access(analysis, effects, first, true);
        if (expr->kind == IR_ASSIGN)
            add_expr(analysis, effects, expr->operands.items[1], true);
    } else if (first && (expr->kind == IR_ADDRESS ||
                         (expr->kind == IR_CAST && first->type->kind == IR_ARRAY))) {
        add_addressing(analysis, effects, first);
        if (ir_is_integer(expr->type))
            effects->escaped |= flow_of_address(&analysis->flow, first);
    } else {
        FOR_EACH (IrExpr, operand, expr->operands)
            add_expr(analysis, effects, operand,
                     expr->kind != IR_CAST || expr->type->kind != IR_VOID);
        if (expr->kind == IR_BINARY && expr->op == IR_OP_SUB &&
            expr->operands.items[1]->type->kind == IR_POINTER)
            add_difference(analysis, effects, expr);
        else if (expr->kind == IR_BUILTIN)
            add_builtin(analysis, effects, expr, is_used);
        else if (expr->kind == IR_CALL)
            merge(effects, map_get_address(&analysis->summaries, expr->function));
        else if (first && expr->kind == IR_CAST && expr->type->kind > IR_BOOL &&
                 ir_is_integer(expr->type))
            effects->escaped |= flow_of_pointer(&analysis->flow, first);
    }
}

// PTX that names an address, or orders memory, may do anything.
static void add_assembly(Analysis *analysis, Effects *effects, const IrAssembly *assembly) {
    FOR_EACH (IrExpr, operand, assembly->operands) {
        if (operand_index < assembly->output_count)
            add_access(analysis, effects, operand, true);
        else
            add_expr(analysis, effects, operand, true);
        effects->escaped |= flow_of_pointer(&analysis->flow, operand);
    }
    effects->written |= assembly->touches_memory ? FOREIGN : 0;
    effects->fences |= assembly->touches_memory;
    effects->has_assembly = true;
    effects->synchronises |= assembly->touches_memory || assembly->is_volatile || assembly->waits;
}

static void add_stmt(Analysis *analysis, Effects *effects, const IrStmt *stmt) {
    if (!stmt)
        return;
    FOR_EACH (IrStmt, child, stmt->statements)
        add_stmt(analysis, effects, child);
    add_expr(analysis, effects, stmt->value, stmt->kind != IR_EXPR);
    add_expr(analysis, effects, stmt->step, false);
    add_stmt(analysis, effects, stmt->body);
    add_stmt(analysis, effects, stmt->otherwise);
    if (stmt->assembly)
        add_assembly(analysis, effects, stmt->assembly);
    effects->jumps |= stmt->kind == IR_GOTO;
}

// The buffers that are not confined to one stretch of the kernel between synchronisations.
static Marks used_across_barriers(Analysis *analysis, const IrFunction *kernel) {
    const Effects *whole = map_get_address(&analysis->summaries, kernel);
    if (whole->synchronises && whole->jumps)
        return whole->read | whole->written;
    Marks across = 0, earlier = 0, seen = 0;
    FOR_EACH (IrStmt, stmt, kernel->body->statements) {
        Effects effects = {0};
        add_stmt(analysis, &effects, stmt);
        Marks used = effects.read | effects.written;
        across |= effects.synchronises ? used : used & earlier;
        seen |= used;
        if (effects.synchronises)
            earlier = seen;
    }
    return across;
}

static void drop_restrict(Arena *arena, IrVar *var) {
    if (!var->type->is_restrict)
        return;
    IrType *type = ir_copy_type(arena, var->type);
    type->is_restrict = false;
    var->type = type;
}

// nvcc keeps accesses through a `__restrict__` pointer on their side of a barrier. Clang does not.
static void relax_source_restrict(Analysis *analysis, IrFunctionList functions, Marks talking) {
    FOR_EACH (IrFunction, function, functions) {
        const Effects *effects = map_get_address(&analysis->summaries, function);
        if (!effects->synchronises)
            continue;
        FOR_EACH (IrVar, parameter, function->parameters)
            if (parameter->type->space == IR_SPACE_LOCAL ||
                (flow_of_holder(&analysis->flow, parameter) & talking))
                drop_restrict(analysis->arena, parameter);
    }
}

static bool trace_pointers(Analysis *analysis, const IrFunction *kernel, IrFunctionList functions) {
    bool is_opaque = false;
    FOR_EACH (IrVar, parameter, kernel->parameters) {
        if (is_device_pointer(parameter->type))
            flow_mark(&analysis->flow, parameter, mark_of(parameter_index));
        else
            is_opaque |= parameter->type->record && ir_holds_pointer(parameter->type);
    }
    FOR_EACH (IrFunction, function, functions)
        is_opaque = is_opaque || ir_stmt_contains(function->body, hides_pointers, NULL);
    analysis->flow.in_memory = analysis->flow.on_every_field = is_opaque ? FOREIGN : 0;
    flow_solve(&analysis->flow, functions);
    return is_opaque;
}

// While a sum is merged with others, its memory may hold a part of the total.
static Marks unwatched_sums(const Effects *all) {
    bool may_be_seen = all->summed & (all->watched | all->escaped | all->bridged) ||
                       (all->read | all->written) & FOREIGN || all->reads_sums ||
                       all->has_assembly ||
                       all->fences; // which may tell others that the sums are there
    return may_be_seen ? 0 : all->summed;
}

static void analyse_form(Arena *arena, IrFunction *kernel, const IrFunction *form) {
    Analysis analysis = {.arena = arena, .flow = {.arena = arena, .source = foreign_source}};
    IrFunctionList functions = ir_functions_reached_from(arena, (IrFunction *)form);
    bool is_opaque = trace_pointers(&analysis, form, functions);
    FOR_EACH (IrFunction, function, functions) {
        Effects *effects = NEW(arena, Effects);
        add_stmt(&analysis, effects, function->body);
        map_put_address(arena, &analysis.summaries, function, effects);
    }
    const Effects *all = map_get_address(&analysis.summaries, form);
    Marks everything = ~(Marks)0, written = all->written;
    if (written & all->bridged)
        written |= all->bridged;
    if (written & FOREIGN)
        written |= is_opaque ? everything : all->escaped;
    Marks talking = all->contended;
    talking |= written &
               (all->acquires || all->fences ? everything : used_across_barriers(&analysis, form));
    // After a fence, even what this kernel only reads may have been written by another.
    Marks unsound = talking | FOREIGN | (all->fences || (all->written & FOREIGN) ? everything : 0) |
                    (all->read & FOREIGN ? written : 0);
    kernel->has_independent_threads &= !all->synchronises && !all->has_assembly;
    kernel->sees_addresses |= is_opaque || all->escaped || all->bridged || all->makes_pointers;
    kernel->follows_pointers |= ((all->read | all->written) & FOREIGN) != 0;
    FOR_EACH (IrVar, parameter, form->parameters) {
        IrKernelArgument *argument = &kernel->arguments.items[parameter_index];
        Marks mark = mark_of(parameter_index);
        argument->is_written |= is_device_pointer(parameter->type) && (written & mark);
        // If the source says it already, overlapping arguments would only get the same build again.
        argument->may_restrict &= parameter->type->space == IR_SPACE_GLOBAL && !(unsound & mark) &&
                                  !parameter->type->is_restrict;
        if (!(form->needs & NEEDS_PTX))
            argument->is_only_summed = unwatched_sums(all) & mark;
    }
    relax_source_restrict(&analysis, functions, talking);
}

void analyse_kernel_memory(Arena *arena, IrFunction *kernel) {
    for (size_t i = 0; i < kernel->arguments.count; i++) {
        IrKernelArgument *argument = &kernel->arguments.items[i];
        argument->may_restrict =
            argument->passing == IR_PASS_BUFFER || argument->passing == IR_PASS_VARIABLE;
    }
    // A folded form gets no `restrict`, so the others lose none for its sake.
    size_t count = kernel->forms.count - kernel->forms.items[kernel->forms.count - 1]->is_folded;
    kernel->has_independent_threads = count == 1;
    for (size_t i = 0; i < count; i++)
        analyse_form(arena, kernel, kernel->forms.items[i]);
}
