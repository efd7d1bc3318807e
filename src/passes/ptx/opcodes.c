#include "passes/ptx/opcodes.h"

#include "ir/build.h"
#include "support/strings.h"

#include <ctype.h>
#include <string.h>

const IrType *ptx_scalar(PtxType type) {
    static const IrTypeKind kinds[] = {
        [PTX_PRED] = IR_BOOL, [PTX_S8] = IR_CHAR,    [PTX_U8] = IR_UCHAR,   [PTX_B8] = IR_UCHAR,
        [PTX_S16] = IR_SHORT, [PTX_U16] = IR_USHORT, [PTX_B16] = IR_USHORT, [PTX_S32] = IR_INT,
        [PTX_U32] = IR_UINT,  [PTX_B32] = IR_UINT,   [PTX_S64] = IR_LONG,   [PTX_U64] = IR_ULONG,
        [PTX_B64] = IR_ULONG, [PTX_F32] = IR_FLOAT,  [PTX_F64] = IR_DOUBLE};
    return type >= PTX_PRED && type <= PTX_F64 ? ir_scalar(kinds[type]) : NULL;
}

Opcode ptx_read_opcode(Arena *arena, const char *text) {
    Opcode opcode = {0};
    Text name = {.arena = arena};
    for (char *rest = arena_strdup(arena, text), *word; (word = strsep(&rest, "."));) {
        PtxType type = ptx_type_named(word);
        if (type) {
            opcode.last_type = type;
            opcode.type = ptx_scalar(type);
            opcode.result = opcode.result ? opcode.result : opcode.type;
        } else if (word[0] == 'v' && isdigit((unsigned char)word[1])) {
            opcode.is_vector = true;
        } else {
            text_printf(&name, "%s%s", opcode.words.count ? "." : "", word);
            PUSH(arena, opcode.words, word);
        }
    }
    opcode.name = text_string(&name);
    return opcode;
}

bool ptx_has_word(const Opcode *opcode, const char *word) {
    return strings_contain(opcode->words, word);
}
