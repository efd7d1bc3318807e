// Picks chunks out of src/device/*.cl. A line `//@ name` opens a chunk. SPACE and TYPE in a name
// make it a template for each address space and each scalar type.
#include "emit/helpers.h"

#include "ir/build.h"
#include "support/embedded.h"
#include "support/text.h"

#include <string.h>

static const char chunk_mark[] = "//@ ";

typedef struct {
    const char *text, *space, *type;
    bool is_used;
} Chunk;

typedef struct {
    Arena *arena;
    Map chunks;
    Text out;
} Helpers;

static const char *instance(Arena *arena, const char *text, const Chunk *chunk) {
    text = chunk->space ? replaced(arena, text, "SPACE", chunk->space) : text;
    return chunk->type ? replaced(arena, text, "TYPE", chunk->type) : text;
}

// A chunk written for one name wins over a template's instance of that name.
static void define_chunk(Helpers *helpers, const char *name, Chunk chunk) {
    name = instance(helpers->arena, name, &chunk);
    if ((!chunk.space && !chunk.type) || !map_get(&helpers->chunks, name))
        map_put(helpers->arena, &helpers->chunks, name,
                arena_copy(helpers->arena, &chunk, sizeof chunk));
}

static void define_instances(Helpers *helpers, const char *name, const char *text) {
    bool has_space = strstr(name, "SPACE"), has_type = strstr(name, "TYPE");
    IrSpace last_space = has_space ? IR_SPACE_CONSTANT : IR_SPACE_GLOBAL;
    IrTypeKind last_kind = has_type ? IR_DOUBLE : IR_BOOL;
    for (IrSpace space = IR_SPACE_GLOBAL; space <= last_space; space++)
        for (IrTypeKind kind = IR_BOOL; kind <= last_kind; kind++)
            define_chunk(helpers, name,
                         (Chunk){text, has_space ? ir_space_name(space) : NULL,
                                 has_type ? ir_scalar_name(kind) : NULL, false});
}

static const char *next_chunk(const char *line) {
    while (*line && !starts_with(line, chunk_mark)) {
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
    return line;
}

static void read_chunks(Helpers *helpers, const char *file) {
    for (const char *at = next_chunk(file); *at;) {
        const char *name = at + strlen(chunk_mark), *text = name + strcspn(name, "\n");
        text += *text == '\n';
        at = next_chunk(text);
        size_t length = (size_t)(at - text);
        while (length && text[length - 1] == '\n')
            length--;
        define_instances(helpers, arena_strndup(helpers->arena, name, strcspn(name, " \r\n")),
                         arena_strndup(helpers->arena, text, length));
    }
}

static const char *after_token(const char *at) {
    if (starts_with(at, "//"))
        return at + strcspn(at, "\n");
    if (starts_with(at, "/*")) {
        const char *end = strstr(at + 2, "*/");
        return end ? end + 2 : at + strlen(at);
    }
    char first = *at++;
    if (first == '"' || first == '\'') {
        while (*at && *at != first)
            at += at[0] == '\\' && at[1] ? 2 : 1;
        return at + (*at == first);
    }
    while (is_identifier_char(first) && is_identifier_char(*at))
        at++;
    return at;
}

const char *next_identifier(Arena *arena, const char **at) {
    while (**at) {
        const char *start = *at;
        *at = after_token(start);
        if (is_identifier_char(*start) && (*start < '0' || *start > '9'))
            return arena_strndup(arena, start, (size_t)(*at - start));
    }
    return NULL;
}

static void add_chunks_named_in(Helpers *helpers, const char *code) {
    for (const char *name; (name = next_identifier(helpers->arena, &code));) {
        Chunk *chunk = map_get(&helpers->chunks, name);
        if (!chunk || chunk->is_used)
            continue;
        chunk->is_used = true;
        const char *text = instance(helpers->arena, chunk->text, chunk);
        add_chunks_named_in(helpers, text);
        text_printf(&helpers->out, "%s%s\n", helpers->out.length ? "\n" : "", text);
    }
}

const char *helpers_used_by(Arena *arena, const char *code) {
    Helpers helpers = {.arena = arena, .out = {.arena = arena}};
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        if (starts_with(file->path, "src/device/") && ends_with(file->path, ".cl"))
            read_chunks(&helpers, file->text);
    add_chunks_named_in(&helpers, code);
    return text_string(&helpers.out);
}
