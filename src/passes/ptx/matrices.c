// `mma.sync` and `ldmatrix`, in which a warp's lanes hold the parts of small matrices.
//
// In every shape, four neighbouring lanes share a row of A or a column of B, and the lanes with the
// same place in their four hold the same positions along k. A lane's results are in its own rows,
// and in the two columns that its place names. So the lanes offer their parts 64 bits at a time,
// and each multiplies the four parts of a row with the four parts of a column.
#include "passes/ptx/lowering.h"

#include <stdio.h>
#include <string.h>

enum { QUAD = 4, MOST_ROWS = 2 };

typedef struct {
    const char *name;
    int bits;
    IrTypeKind sum;
} Format;

// In the order of C2CL_F16 and the others in src/device/ptx_matrices.cl.
static const Format formats[] = {
    {"f16", 16, IR_FLOAT}, {"bf16", 16, IR_FLOAT}, {"tf32", 32, IR_FLOAT}, {"e4m3", 8, IR_FLOAT},
    {"e5m2", 8, IR_FLOAT}, {"s8", 8, IR_INT},      {"u8", 8, IR_INT},      {"s4", 4, IR_INT},
    {"u4", 4, IR_INT},     {"f64", 64, IR_DOUBLE}, {"f32", 32, IR_FLOAT},  {"s32", 32, IR_INT}};

// The operands of `mma`, and its types, come in this order.
enum { D, A, B, C, OPERAND_COUNT };

typedef struct {
    const Format *formats[OPERAND_COUNT];
    PtxOperandList registers[OPERAND_COUNT];
    size_t rows;  // of a lane
    size_t depth; // the registers that a lane has of one row or column
    bool saturates;
} Product;

static IrExpr *number(const Lowering *l, size_t value) {
    return ir_integer(l->arena, ir_scalar(IR_INT), (int64_t)value);
}

static IrExpr *again(const Lowering *l, const IrExpr *variable) {
    return ir_var(l->arena, variable->var);
}

static IrExpr *offer(Lowering *l, IrExpr *bits) {
    IrExpr *all = ir_integer(l->arena, ir_scalar(IR_UINT), UINT32_MAX);
    return ptx_new_variable(l, "offers", ir_scalar(IR_ULONG),
                            PTX_PRIMITIVE(l, "__c2cl_offer", IR_ULONG, all, bits));
}

static PtxOperandList registers_of(Arena *arena, PtxOperand *operand) {
    PtxOperandList alone = {0};
    PUSH(arena, alone, operand);
    return operand->kind == PTX_VECTOR ? operand->parts : alone;
}

static bool read_product(Arena *arena, const PtxInstruction *instruction, const Opcode *opcode,
                         Product *product) {
    size_t count = 0;
    int m = 0, k = 0;
    for (char *rest = arena_strdup(arena, instruction->opcode), *word;
         (word = strsep(&rest, "."));) {
        (void)sscanf(word, "m%dn8k%d", &m, &k);
        for (size_t i = 0; i < COUNT_OF(formats); i++)
            if (equals(word, formats[i].name) && count++ < OPERAND_COUNT)
                product->formats[count - 1] = &formats[i];
    }
    if (count != OPERAND_COUNT || instruction->operands.count != OPERAND_COUNT ||
        (m != 8 && m != 16) || !strstr(instruction->opcode, ".row.col.") ||
        product->formats[A]->bits != product->formats[B]->bits)
        return false;
    int bits = product->formats[A]->bits;
    product->rows = (size_t)m / 8;
    product->depth = (size_t)(k * bits / QUAD / (bits == 64 ? 64 : 32));
    product->saturates = ptx_has_word(opcode, "satfinite");
    bool fits = true; // Volta's m8n8k4 of halves has a layout of its own, and fails here
    for (size_t i = 0; i < OPERAND_COUNT; i++) {
        product->registers[i] = registers_of(arena, instruction->operands.items[i]);
        size_t sums = product->rows * (product->formats[i]->bits == 16 ? 1 : 2);
        fits &= product->registers[i].count == (i == A   ? product->rows * product->depth
                                                : i == B ? product->depth
                                                         : sums);
    }
    return fits && (bits == 64 || product->depth <= 2);
}

// The register at `first` and, if that has 32 bits, the next of the same row or column.
static IrExpr *part_of(Lowering *l, const Product *product, int operand, size_t first) {
    PtxOperandList registers = product->registers[operand];
    const IrType *wide = ir_scalar(IR_ULONG), *word = ir_scalar(IR_UINT);
    size_t second = first + (operand == A ? product->rows : 1);
    if (product->formats[A]->bits == 64)
        return ptx_read(l, registers.items[first], wide);
    IrExpr *high = second < registers.count ? ptx_read(l, registers.items[second], word)
                                            : ir_zero(l->arena, word);
    return ir_builtin(l->arena, "upsample($0, $1)", wide, high,
                      ptx_read(l, registers.items[first], word));
}

static void add_products(Lowering *l, const Product *product, size_t step, IrExpr *sums[][2]) {
    IrTypeKind kind = product->formats[A]->sum;
    const char *function = kind == IR_FLOAT ? "__c2cl_mma_float"
                           : kind == IR_INT ? "__c2cl_mma_int"
                                            : "__c2cl_mma_double";
    IrExpr *offers = offer(l, part_of(l, product, B, step)), *columns[2 * QUAD];
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        columns[i] = ptx_new_variable(
            l, "column", ir_scalar(IR_ULONG),
            PTX_PRIMITIVE(l, "__c2cl_mma_column", IR_ULONG, again(l, offers), number(l, i)));
    for (size_t row = 0; row < product->rows; row++) {
        offers = offer(l, part_of(l, product, A, step * product->rows + row));
        for (size_t column = 0; column < 2; column++) {
            IrExpr *const *parts = columns + column * QUAD, *sum = sums[row][column];
            IrExpr *next = PTX_PRIMITIVE(
                l, function, kind, again(l, sum), again(l, offers), again(l, parts[0]),
                again(l, parts[1]), again(l, parts[2]), again(l, parts[3]),
                number(l, (size_t)(product->formats[A] - formats)),
                number(l, (size_t)(product->formats[B] - formats)), number(l, product->saturates));
            ptx_emit(l, ir_assign(l->arena, again(l, sum), next));
        }
    }
}

void ptx_lower_product(Lowering *l, const PtxInstruction *instruction, const Opcode *opcode) {
    Product product = {0};
    if (!read_product(l->arena, instruction, opcode, &product)) {
        l->failed = true;
        return;
    }
    const IrType *type = ir_scalar(product.formats[A]->sum);
    IrExpr *sums[MOST_ROWS][2];
    for (size_t i = 0; i < 2 * product.rows; i++) {
        PtxOperand **starts = product.registers[C].items;
        IrExpr *start =
            product.formats[C]->bits != 16
                ? ptx_read(l, starts[i], type)
                : PTX_PRIMITIVE(l, "__c2cl_half_of_pair", IR_FLOAT,
                                ptx_read(l, starts[i / 2], ir_scalar(IR_UINT)), number(l, i % 2));
        sums[i / 2][i % 2] = ptx_new_variable(l, "sum", type, start);
    }
    for (size_t step = 0; step < (type->kind == IR_DOUBLE ? product.depth : 1); step++)
        add_products(l, &product, step, sums);
    FOR_EACH (PtxOperand, target, product.registers[D])
        ptx_write(l, target,
                  product.formats[D]->bits != 16
                      ? again(l, sums[target_index / 2][target_index % 2])
                      : PTX_PRIMITIVE(l, "__c2cl_pair_of_halves", IR_UINT,
                                      again(l, sums[target_index][1]),
                                      again(l, sums[target_index][0])));
}

// Each lane offers the address of one row of 16 bytes.
void ptx_lower_matrix_load(Lowering *l, const PtxInstruction *instruction, const Opcode *opcode) {
    if (instruction->operands.count != 2 || !ptx_has_word(opcode, "m8n8") ||
        opcode->last_type != PTX_B16) {
        l->failed = true;
        return;
    }
    const IrType *wide = ir_scalar(IR_ULONG);
    IrExpr *address = ptx_address(l, instruction->operands.items[1], ir_scalar(IR_CHAR));
    IrExpr *offers = offer(
        l, ir_builtin(l->arena, "c2cl_untag($0)", wide, ir_cast(l->arena, wide, address), NULL));
    PtxOperandList targets = registers_of(l->arena, instruction->operands.items[0]);
    FOR_EACH (PtxOperand, target, targets)
        ptx_write(l, target,
                  PTX_PRIMITIVE(l, "__c2cl_load_matrix", IR_UINT, again(l, offers),
                                number(l, target_index), number(l, ptx_has_word(opcode, "trans"))));
}
