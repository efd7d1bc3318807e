// In CUDA each component of a float4 is an object of its own. In OpenCL C it has no address, and a
// store to one rewrites the others, which another thread may own. Such components are reached
// through scalar pointers. The same walk knows which places are only read, and so also spells
// `*(float *)&i` as OpenCL does.
#include "ir/build.h"
#include "passes/memory/memory.h"

typedef struct {
    Arena *arena;
    Map targets; // the places that are written, or whose address is taken
} Places;

// `v.y` becomes `((float *)&v)[1]`.
static void reach_component(Arena *arena, IrExpr *member) {
    IrExpr *vector = member->operands.items[0], *address = ir_address(arena, vector);
    IrSpace space = ir_space_of(vector);
    if (address->kind == IR_ADDRESS)
        address->type = ir_pointer(arena, vector->type, space);
    int64_t position = member->field->bit_offset / 8 / ir_size_of(member->type);
    *member = *ir_index(
        arena,
        ir_cast(arena, ir_pointer(arena, ir_access_type(arena, member->type, member), space),
                address),
        ir_integer(arena, ir_scalar(IR_INT), position));
}

static void note_target(Places *places, IrExpr *place, bool needs_address) {
    if (place->kind == IR_MEMBER && ir_is_vector(place->operands.items[0]->type) &&
        (needs_address || ir_space_of(place) != IR_SPACE_PRIVATE))
        reach_component(places->arena, place);
    map_put_address(places->arena, &places->targets, place, place);
}

static void find_targets(IrExpr *expr, void *context) {
    if (expr->kind == IR_ADDRESS || ir_is_update(expr))
        note_target(context, expr->operands.items[0], expr->kind == IR_ADDRESS);
}

static void find_assembly_targets(IrStmt *stmt, void *context) {
    for (size_t i = 0; stmt->assembly && i < stmt->assembly->output_count; i++)
        note_target(context, stmt->assembly->operands.items[i], true);
}

static bool is_number(const IrType *type) {
    return type->kind > IR_BOOL && type->kind <= IR_DOUBLE && !type->is_volatile;
}

// Reading `*(float *)&i` is `as_float(i)`.
static void reinterpret_value(IrExpr *expr, void *context) {
    Places *places = context;
    if (expr->kind != IR_DEREF || !is_number(expr->type) || map_get_address(&places->targets, expr))
        return;
    IrExpr *pointer = expr->operands.items[0];
    while (pointer->kind == IR_CAST && pointer->operands.items[0]->type->kind == IR_POINTER)
        pointer = pointer->operands.items[0];
    IrExpr *value = pointer->kind == IR_ADDRESS ? pointer->operands.items[0] : NULL;
    if (!value || !is_number(value->type) || ir_size_of(value->type) != ir_size_of(expr->type))
        return;
    const char *form = arena_printf(places->arena, "as_%s($0)", ir_scalar_name(expr->type->kind));
    *expr = value->type->kind == expr->type->kind
                ? *value
                : *ir_builtin(places->arena, form, expr->type, value, NULL);
}

void reach_components(Pass *pass) {
    Places places = {.arena = pass->arena};
    IrFunctionList functions = ir_reachable_functions(pass->module);
    FOR_EACH (IrFunction, function, functions) {
        ir_walk_stmt(function->body, &(IrVisitor){find_targets, find_assembly_targets, &places});
        ir_walk_stmt(function->body, &(IrVisitor){reinterpret_value, NULL, &places});
    }
}
