// Constant memory is small: OpenCL promises a kernel 8 arguments and 64 KB in all. What does not
// fit lives in global memory, which means the same.
#include "ir/build.h"
#include "ir/image.h"
#include "ir/inventory.h"
#include "passes/memory/memory.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    MAX_CONSTANT_ARGUMENTS = 8,
    CONSTANT_BYTES = 62 * 1024, // the rest is for strings and the compiler's own constants
    ARGUMENT_ALIGNMENT = 256,
    MAX_TABLE_BYTES = 4 * 1024,
    MAX_BYTES_OF_TABLES = 16 * 1024
};

// Its key comes from its bytes, so that files may share it whenever that is right.
static bool move_to_device(Pass *pass, IrVar *var) {
    IrImage image;
    if (!ir_image_of(pass->arena, var, &image) || image.relocations.count)
        return false;
    XXH128_hash_t hash = XXH3_128bits(image.bytes, image.size);
    var->key = arena_printf(pass->arena, "%s#%016lx%016lx", var->name, hash.high64, hash.low64);
    var->storage = IR_STORAGE_DEVICE;
    var->space = IR_SPACE_GLOBAL;
    var->is_defined_here = true;
    PUSH(pass->arena, pass->module->variables, var);
    return true;
}

// A pointer in a variable's first value is a global one, so its target must be in global memory.
static void place_target(IrExpr *expr, void *context) {
    Pass *pass = context;
    bool takes_address = expr->kind == IR_ADDRESS ||
                         (expr->kind == IR_CAST && expr->operands.items[0]->type->kind == IR_ARRAY);
    if (!takes_address)
        return;
    IrExpr *place = expr->operands.items[0];
    if (place->kind == IR_STRING) {
        IrVar *string = ir_new_var(pass->arena, "string", place->type, IR_STORAGE_TABLE);
        string->init = place;
        place = expr->operands.items[0] = ir_var(pass->arena, string);
    }
    IrVar *target = ir_root_var(place);
    if (target && target->storage == IR_STORAGE_TABLE)
        move_to_device(pass, target);
    else if (target && target->storage == IR_STORAGE_CONSTANT)
        target->space = IR_SPACE_GLOBAL;
}

// OpenCL C has no constant expression for those.
static bool is_unusual_nan(const IrExpr *expr, void *arena) {
    IrImage image;
    if (!ir_is_real(expr->type) ||
        !ir_image_of(arena, &(IrVar){.type = expr->type, .init = (IrExpr *)expr}, &image))
        return false;
    uint64_t bits = 0;
    memcpy(&bits, image.bytes, image.size);
    return expr->type->kind == IR_FLOAT
               ? (bits & INT32_MAX) > 0x7f800000 && bits != 0x7fc00000
               : (bits & INT64_MAX) > 0x7ffULL << 52 && bits != 0xfffULL << 51;
}

// Returns how many bytes of constant memory the tables take.
static int64_t place_tables(Pass *pass) {
    IrInventory inventory = ir_inventory(pass->module);
    int64_t total = 0;
    FOR_EACH (IrVar, var, inventory.variables) {
        if (var->storage != IR_STORAGE_TABLE)
            continue;
        int64_t size = ir_size_of(var->type);
        bool fits = size <= MAX_TABLE_BYTES && total + size <= MAX_BYTES_OF_TABLES &&
                    !ir_expr_contains(var->init, is_unusual_nan, pass->arena);
        if (fits || !move_to_device(pass, var))
            total += size;
    }
    return total;
}

typedef struct {
    Arena *arena;
    Map seen;
    int64_t bytes;
    int arguments;
} Budget;

static void spend(IrExpr *expr, void *context) {
    Budget *budget = context;
    IrVar *var = expr->var;
    if (!var || var->storage != IR_STORAGE_CONSTANT || var->space != IR_SPACE_CONSTANT ||
        map_get_address(&budget->seen, var))
        return;
    map_put_address(budget->arena, &budget->seen, var, var);
    int64_t size = ir_size_of(var->type);
    if (!size || !budget->arguments || size > budget->bytes) {
        var->space = IR_SPACE_GLOBAL;
        return;
    }
    budget->arguments--;
    budget->bytes -= size + ARGUMENT_ALIGNMENT;
}

void place_variables(Pass *pass) {
    FOR_EACH (IrVar, var, pass->module->variables)
        ir_walk_expr(var->init, &(IrVisitor){place_target, NULL, pass});
    int64_t table_bytes = place_tables(pass);
    FOR_EACH (IrFunction, kernel, pass->module->kernels) {
        Budget budget = {.arena = pass->arena,
                         .bytes = CONSTANT_BYTES - table_bytes,
                         .arguments = MAX_CONSTANT_ARGUMENTS - (table_bytes > 0)};
        IrFunctionList functions = ir_functions_reached_from(pass->arena, kernel);
        FOR_EACH (IrFunction, function, functions)
            ir_walk_stmt(function->body, &(IrVisitor){spend, NULL, &budget});
    }
}
