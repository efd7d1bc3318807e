// A recursive-descent reader for the text of asm statements. Constant expressions are beyond it,
// which keeps the statement to devices that run PTX, but it reads on after them.
#include "passes/ptx/syntax.h"

#include "support/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Arena *arena;
    const char *at;
    bool failed;
} Reader;

static char peek(Reader *reader) {
    for (;;) {
        reader->at += strspn(reader->at, " \t\r\n");
        const char *close = starts_with(reader->at, "/*") ? strstr(reader->at + 2, "*/") : NULL;
        if (close)
            reader->at = close + 2;
        else if (starts_with(reader->at, "//"))
            reader->at += strcspn(reader->at, "\n");
        else
            return *reader->at;
    }
}

static bool accept(Reader *reader, char c) {
    if (peek(reader) != c)
        return false;
    reader->at++;
    return true;
}

static void expect(Reader *reader, char c) { reader->failed |= !accept(reader, c); }

static const char *read_word(Reader *reader) {
    peek(reader);
    if (starts_with(reader->at, "%%"))
        reader->at++;
    const char *start = reader->at;
    if (*reader->at == '%' || *reader->at == '-')
        reader->at++;
    for (;;) {
        if (starts_with(reader->at, "::") || starts_with(reader->at, "%="))
            reader->at += 2;
        else if (is_identifier_char(*reader->at) || *reader->at == '.' || *reader->at == '$')
            reader->at++;
        else
            break;
    }
    reader->failed |= reader->at == start;
    return arena_strndup(reader->arena, start, (size_t)(reader->at - start));
}

static PtxOperand *new_operand(Reader *reader, PtxOperandKind kind, PtxOperand *part) {
    PtxOperand *operand = NEW(reader->arena, PtxOperand);
    operand->kind = kind;
    if (part)
        PUSH(reader->arena, operand->parts, part);
    return operand;
}

static PtxOperand *read_atom(Reader *reader) {
    bool is_negated = accept(reader, '!');
    const char *text = read_word(reader);
    bool is_number = isdigit((unsigned char)text[*text == '-']);
    PtxOperand *atom = new_operand(reader, is_number ? PTX_NUMBER : PTX_NAME, NULL);
    atom->text = text;
    return is_negated ? new_operand(reader, PTX_NOT, atom) : atom;
}

static PtxOperand *read_address(Reader *reader) {
    PtxOperand *address = new_operand(reader, PTX_ADDRESS, read_atom(reader));
    if (accept(reader, '+')) {
        PtxOperand *offset = read_atom(reader);
        if (offset->kind == PTX_NUMBER)
            address->offset = strtoll(offset->text, NULL, 0);
        else
            PUSH(reader->arena, address->parts, offset);
    }
    expect(reader, ']');
    return address;
}

static PtxOperand *read_operand(Reader *reader) {
    if (accept(reader, '['))
        return read_address(reader);
    bool is_vector = accept(reader, '{');
    PtxOperand *first = read_atom(reader);
    if (!is_vector && peek(reader) != '|')
        return first;
    PtxOperand *list = new_operand(reader, is_vector ? PTX_VECTOR : PTX_PAIR, first);
    while (accept(reader, is_vector ? ',' : '|'))
        PUSH(reader->arena, list->parts, read_atom(reader));
    if (is_vector)
        expect(reader, '}');
    return list;
}

static PtxInstruction *read_instruction(Reader *reader) {
    PtxInstruction *instruction = NEW(reader->arena, PtxInstruction);
    if (peek(reader) == '{' || peek(reader) == '}') {
        instruction->opcode = arena_strndup(reader->arena, reader->at++, 1);
        return instruction;
    }
    if (accept(reader, '@'))
        instruction->guard = read_atom(reader);
    accept(reader, '.');
    instruction->opcode = read_word(reader);
    while (peek(reader) == '.')
        instruction->opcode =
            arena_printf(reader->arena, "%s%s", instruction->opcode, read_word(reader));
    instruction->is_label = accept(reader, ':');
    if (instruction->is_label)
        return instruction;
    if (peek(reader) != ';')
        do
            PUSH(reader->arena, instruction->operands, read_operand(reader));
        while (accept(reader, ','));
    reader->failed |= peek(reader) != ';';
    return instruction;
}

PtxCode ptx_parse(Arena *arena, const char *text) {
    Reader reader = {arena, text, false};
    PtxCode code = {0};
    while (peek(&reader)) {
        if (accept(&reader, ';'))
            continue;
        PtxInstruction *instruction = read_instruction(&reader);
        PUSH(arena, code.instructions, instruction);
        if (reader.failed && !code.unread)
            code.unread = instruction->opcode;
        if (reader.failed) {
            instruction->is_unread = true;
            reader.at += strcspn(reader.at, ";");
        }
        reader.failed = false;
    }
    return code;
}
