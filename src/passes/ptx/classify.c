// Records what each asm statement does, for the passes that decide what a compiler may reorder.
// This holds for any PTX, also that without a portable rule.
#include "passes/ptx/opcodes.h"
#include "passes/ptx/ptx.h"
#include "passes/ptx/syntax.h"

#include <cuda2cl/module.h>

static void classify_instruction(Arena *arena, IrAssembly *assembly,
                                 const PtxInstruction *instruction) {
    Opcode opcode = ptx_read_opcode(arena, instruction->opcode);
    FOR_EACH (PtxOperand, operand, instruction->operands)
        assembly->touches_memory |= operand->kind == PTX_ADDRESS;
    assembly->touches_memory |= instruction->is_unread || ptx_has_word(&opcode, "membar") ||
                                ptx_has_word(&opcode, "fence") || ptx_has_word(&opcode, "call");
    assembly->waits |= ptx_has_word(&opcode, "bar") || ptx_has_word(&opcode, "barrier") ||
                       ptx_has_word(&opcode, "sync");
    assembly->is_for_one_architecture |=
        ptx_has_word(&opcode, "wgmma") || ptx_has_word(&opcode, "setmaxnreg");
    assembly->has_system_atomics |= ptx_has_word(&opcode, "sys") &&
                                    (ptx_has_word(&opcode, "atom") || ptx_has_word(&opcode, "red"));
}

static void classify(IrStmt *stmt, void *arena) {
    if (!stmt->assembly)
        return;
    PtxCode code = ptx_parse(arena, stmt->assembly->text);
    FOR_EACH (PtxInstruction, instruction, code.instructions)
        classify_instruction(arena, stmt->assembly, instruction);
    if (stmt->assembly->is_for_one_architecture)
        stmt->assembly->text =
            arena_printf(arena, C2CL_HIDDEN_PTX "%s" C2CL_HIDDEN_PTX_END, stmt->assembly->text);
}

void classify_assembly(Pass *pass) {
    IrFunctionList functions = ir_reachable_functions(pass->module);
    FOR_EACH (IrFunction, function, functions)
        ir_walk_stmt(function->body, &(IrVisitor){NULL, classify, pass->arena});
}
