// What a module's code refers to.
#ifndef CUDA2CL_IR_INVENTORY_H
#define CUDA2CL_IR_INVENTORY_H

#include "ir/ir.h"

// Each list is in the order of first use.
typedef struct {
    IrFunctionList functions;
    LIST(IrRecord *) records;
    LIST(IrAlias *) aliases;
    IrVarList variables; // all but IR_STORAGE_AUTO ones
} IrInventory;

IrInventory ir_inventory(const IrModule *module);
// Whether a kernel computes with doubles. A literal does not count if a float can stand for it.
bool ir_uses_doubles(Arena *arena, IrFunction *kernel);

// Spellings from the source, or NULL where a pass has changed the type since.
IrAlias *ir_usable_alias(const IrType *type);
IrExpr *ir_usable_length(const IrType *array);
bool ir_can_spell_sizeof(const IrExpr *expr);
size_t ir_string_length(const IrExpr *string); // without its last NUL

#endif
