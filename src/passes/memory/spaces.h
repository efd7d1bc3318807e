// What the files of infer_address_spaces share. A pointer that may point into more than one space
// becomes a *tagged* pointer: a ulong with the space in its top bits. The tag of global memory
// is zero, so the host's pointers are tagged pointers already.
#ifndef CUDA2CL_PASSES_MEMORY_SPACES_H
#define CUDA2CL_PASSES_MEMORY_SPACES_H

#include "ir/build.h"
#include "passes/memory/memory.h"

// A bit for each IrSpace from IR_SPACE_GLOBAL to IR_SPACE_CONSTANT, and MAY_BE_NULL.
typedef unsigned Spaces;
#define SPACE_BIT(space) (1u << (space))
enum { MAY_BE_NULL = 1 };

// Where the pointers in a variable, a field or an array point. Cells that one pointer can reach are
// merged, since they must store pointers alike.
typedef struct Cell {
    struct Cell *merged_into;
    struct Cell *inner; // the cell that these pointers point to, if they point to pointers
    Spaces spaces;
} Cell;

// A function, for one combination of spaces of its arguments.
typedef struct {
    IrFunction *function;
    const IrFunction *original;
    Cell result;
    unsigned round; // the last one in which something called it
} Clone;

typedef struct {
    Pass *pass;
    Arena *arena;
    Map cells;   // of each variable, field, and expression of pointer type
    Map clones;  // by original and spaces
    Map callees; // the Clone of each call
    LIST(Clone *) live;
    Clone *current;
    Cell *punned; // pointers whose bytes are also seen as something else, or by the host
    Map seeded, punned_records;
    unsigned round;
    bool has_changed, has_waited, is_forced;
    Map retyped, dispatchers;
    bool measures_between_spaces; // so an offset may lead from one into another
} Inference;

// spaces.c
Cell *cell_of(Inference *inference, const void *holder);
Cell *inner_cell(Inference *inference, Cell *cell);
Spaces spaces_of_place(Inference *inference, const IrExpr *place);
bool is_pointer_difference(const IrExpr *expr);

// spaces_rewrite.c
void apply_spaces(Inference *inference);

// spaces_tagged.c
IrSpace space_for(Spaces spaces); // IR_SPACE_GENERIC if there are several
IrExpr *tagged_pointer(Arena *arena, IrExpr *pointer, Spaces spaces);
IrExpr *untagged_pointer(Arena *arena, IrExpr *address, const IrType *type, Spaces spaces);
// Reads `type` at a tagged address, or applies the assignment or increment `update` to it there.
IrExpr *access_tagged(Inference *inference, IrExpr *address, Spaces spaces, const IrType *type,
                      const IrExpr *update);
// `tagged` has an entry for each operand, with a type where that operand is a tagged pointer.
typedef struct {
    const IrType *target;
    Spaces spaces;
    bool is_result; // the built-in returns this pointer
} TaggedOperand;
IrExpr *call_with_tagged(Inference *inference, IrExpr *builtin, const TaggedOperand *tagged);

#endif
