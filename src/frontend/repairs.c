// Code that nvcc takes and clang does not. After a parse with errors, libclang is given copies of
// the files with such code patched. A patch keeps every offset, so the tree still fits the
// original.
#include "frontend/cursors.h"
#include "frontend/tokens.h"
#include "frontend/unit.h"
#include "support/files.h"

#include <string.h>

// Writes `text` over the first of the tokens, and blanks the rest but for line ends and splices.
static void overwrite(char *copy, const Token *first, const Token *last, const char *text) {
    for (const Token *token = first; token <= last; token++)
        memset(copy + token->offset, ' ', token->end - token->offset);
    for (size_t i = 0; text[i]; i++)
        copy[first->offset + i] = text[i];
}

static void close_up(char *copy, const Token *first, const Token *last, const char *mark) {
    size_t length = last->end - first->offset;
    if (strspn(copy + first->offset, " \t<>") >= length)
        overwrite(copy, first, last, mark);
}

// Editors that do not know CUDA write `k << <grid, block >> >()`.
static void repair_launch(char *copy, const Token *token) {
    const Token *opening_last = launch_opening_last(token);
    const Token *closing = opening_last ? launch_closing(opening_last) : NULL;
    if (!closing)
        return;
    close_up(copy, token, opening_last, "<<<");
    close_up(copy, closing, token_next(token_next(closing)), ">>>");
}

static void (*const repairs[])(char *copy, const Token *token) = {repair_launch};

static void repair_file(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data) {
    (void)stack;
    (void)depth;
    Unit *unit = data;
    size_t size = 0;
    if (clang_Location_isInSystemHeader(clang_getLocationForOffset(unit->device, file, 0)))
        return;
    const char *text = clang_getFileContents(unit->device, file, &size);
    if (!text)
        return;
    char *copy = arena_strndup(unit->arena, text, size);
    Tokens tokens = tokenize(unit->arena, copy, size);
    for (const Token *token = tokens.first; token < tokens.end; token++)
        for (size_t i = 0; i < COUNT_OF(repairs); i++)
            repairs[i](copy, token);
    struct CXUnsavedFile repaired = {take_string(unit->arena, clang_getFileName(file)), copy, size};
    if (memcmp(copy, text, size) != 0)
        PUSH(unit->arena, unit->repaired, repaired);
}

bool repair_files(Unit *unit) {
    clang_getInclusions(unit->device, repair_file, unit);
    return unit->repaired.count > 0;
}
