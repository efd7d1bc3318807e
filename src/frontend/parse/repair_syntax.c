// Repairs of launches, __shared__ variables, pragmas and expressions that only nvcc takes.
#include "frontend/parse/repairs.h"

#include <ctype.h>
#include <string.h>

#define SHARED_ANNOTATION "c2cl_shared"

static void close_up(Arena *arena, Copy *copy, const Token *first, const char *mark) {
    size_t length = first[2].end - first->offset;
    if (length > strlen(mark) && strspn(copy->text + first->offset, " \t<>") >= length)
        PUSH(arena, copy->edits, ((Edit){first->offset, length, mark}));
}

// nvcc takes a list in braces for the grid or the block.
static void name_dimensions(Arena *arena, Copy *copy, const Token *first, const Token *closing) {
    for (const Token *token = first; token && token < closing; token = token_next(token)) {
        if (token_is(token, "{") && (token == first || token_is(token_previous(token), ",")))
            PUSH(arena, copy->edits, ((Edit){token->offset, 0, "dim3"}));
        if (strchr("([{", *token->text))
            token = token_partner(token);
    }
}

// Editors that do not know CUDA write `k << <grid, block >> >()`.
void repair_launches(Arena *arena, Copy *copy) {
    for (const Token *token = copy->tokens.first; token < copy->tokens.end; token++) {
        const Token *opening_last = launch_opening_last(token);
        const Token *closing = opening_last ? launch_closing(opening_last) : NULL;
        if (!closing)
            continue;
        close_up(arena, copy, token, "<<<");
        name_dimensions(arena, copy, token_next(opening_last), closing);
        close_up(arena, copy, closing, ">>>");
    }
}

// nvcc preprocesses twice, so a macro can stand for a directive: `#define UNROLL #pragma unroll`.
void repair_pragma_macros(Arena *arena, Tokens tokens, EditList *edits) {
    for (const Token *token = tokens.first; token < tokens.end; token++) {
        if (!is_directive(token, "define") || token != token->directive + 3 ||
            !token_is(token, "#") || !token_is(token + 1, "pragma") ||
            token[2].directive != token->directive)
            continue;
        PUSH(arena, *edits, ((Edit){token->offset, token[1].end - token->offset, "_Pragma(\""}));
        PUSH(arena, *edits, ((Edit){directive_last(token)->end, 0, "\")"}));
    }
}

static void drop_from_shared(Spot spot, const char *word) {
    const Token *found = find_in_statement(spot.token, word);
    if (found && find_in_statement(spot.token, "__shared__"))
        drop_tokens(spot, found, found);
}

// nvcc takes `extern __shared__` with a size as a plain definition.
void drop_extern(Spot spot) { drop_from_shared(spot, "extern"); }

void drop_device(Spot spot) { drop_from_shared(spot, "__device__"); }

// nvcc runs no constructor for a __shared__ object. clang gets a plain variable with a mark.
void mark_shared(Spot spot) {
    const Token *shared = find_in_statement(spot.token, "__shared__"), *after = spot.token + 1;
    while (token_is(after, "["))
        after = token_next(token_partner(after));
    if (!shared || !(token_is(after, ";") || token_is(after, ",")))
        return;
    drop_from_shared(spot, "static");
    drop_tokens(spot, shared, shared);
    insert_before(spot, shared, "__attribute__((annotate(\"" SHARED_ANNOTATION "\")))");
}

bool is_shared_variable(Arena *arena, CXCursor variable) {
    return has_attribute(variable, CXCursor_CUDASharedAttr) ||
           find_annotation(arena, variable, SHARED_ANNOTATION);
}

// Only host code has such arrays, and the host compiler still gets the initialiser.
void drop_initializer(Spot spot) {
    const Token *first = spot.token;
    while (first && !token_is(first, "{") && !token_is(first, ";"))
        first = token_next(first);
    if (token_partner(first))
        drop_tokens(spot, token_is(first - 1, "=") ? first - 1 : first, token_partner(first));
}

// A hint that clang rejects, and that nvcc ignores.
void drop_pragma(Spot spot) {
    const Token *token = spot.token->directive ? spot.token : spot.token - 1;
    while (token->directive && !is_directive(token, "pragma"))
        token = token->directive - 1;
    if (token->directive && ends_with(token->directive[2].text, "unroll"))
        drop_tokens(spot, token->directive, directive_last(token));
    const Token *opening = token_is(token, ")") ? token_partner(token) : NULL;
    if (token_is(spot.token, "_Pragma") && token_partner(spot.token + 1))
        drop_tokens(spot, spot.token, token_partner(spot.token + 1));
    else if (opening && token_is(opening - 1, "_Pragma"))
        drop_tokens(spot, opening - 1, token);
}

// nvcc takes `%laneid` for `%%laneid`. The text may be in a macro, and in several pieces.
void escape_registers(Spot spot) {
    spot = spot_spelled(spot.repairs, spot.location);
    for (const Token *token = spot.token; token && *token->text == '"'; token = token_next(token))
        for (const char *at = token->text; (at = strchr(at, '%')); at += 2)
            if (isalpha((unsigned char)at[1]) && !isdigit((unsigned char)at[2]))
                PUSH(spot.repairs->arena, spot.copy->edits,
                     ((Edit){token->offset + (size_t)(at - token->text), 0, "%"}));
}

// nvcc takes the operands of inline PTX without commas between them.
void separate_operands(Spot spot) {
    spot = spot_spelled(spot.repairs, spot.location);
    for (const Token *token = spot.token;
         token && *token->text == '"' && token_is(token_previous(token), ")") &&
         token_is(token_next(token), "(");
         token = token_next(token_partner(token_next(token))))
        insert_before(spot, token, ", ");
}

static bool is_null(const Token *token) {
    return token_is(token, "0") || token_is(token, "NULL") || token_is(token, "'\\0'");
}

// nvcc takes `pointer > 0` and `pointer != '\0'`.
void compare_with_null(Spot spot) {
    spot = spot_spelled(spot.repairs, spot.location);
    const Token *right = token_next(spot.token), *left = token_previous(spot.token);
    right = token_is(right, "=") ? token_next(right) : right;
    if (is_null(right) || is_null(left))
        insert_before(spot, is_null(right) ? right : left, "(const volatile void *)");
}

// nvcc cuts a pointer down to a narrow integer in one cast, of any of the three forms.
void cast_through_long(Spot spot) {
    spot = spot_spelled(spot.repairs, spot.location);
    const Token *opening = spot.token;
    while (opening && !token_is(opening, "("))
        opening = token_next(opening);
    const Token *closing = token_partner(opening);
    if (!closing)
        return;
    if (opening == spot.token) {
        insert_after(spot, closing, "(unsigned long)");
        return;
    }
    if (token_is(spot.token, "reinterpret_cast")) {
        drop_tokens(spot, spot.token, spot.token);
        insert_before(spot, spot.token, "static_cast");
    }
    insert_after(spot, opening, "(unsigned long)(");
    insert_before(spot, closing, ")");
}
