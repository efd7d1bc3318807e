// A preprocessor for one use of a macro, which keeps track of where each token came from. It
// follows the language's rules but is lazy, since people will read the result: a macro is expanded
// only if it leads to a token that needs an edit. The others stay for the host compiler, unless
// their expansion is pasted, quoted or split into arguments on the way.
#include "frontend/host/expansion.h"

#include <string.h>

enum { MOST_STEPS = 20000 };

typedef struct Painting {
    const char *name;
    const struct Painting *outer;
} Painting;

typedef struct {
    const char *name;
    const Token *written; // its name in one of the user's files, or NULL
    bool has_parameters, is_variadic;
    StringList parameters;
    PieceList body;
    int passes; // of the use in hand
} Macro;

typedef LIST(PieceList) Arguments;
enum { ONLY_NEEDED = -1 };

// Pieces

static void append(Arena *arena, PieceList *list, PieceList more) {
    for (size_t i = 0; i < more.count; i++)
        PUSH(arena, *list, more.items[i]);
}

static PieceList slice(PieceList list, size_t start, size_t end) {
    return start < end ? (PieceList){list.items + start, end - start, end - start} : (PieceList){0};
}

static bool piece_is(PieceList list, size_t index, const char *text) {
    return index < list.count && equals(list.items[index].text, text);
}

static Piece piece_of(const Token *token) {
    return (Piece){.text = token->text,
                   .origin = token,
                   .is_word = token->is_word,
                   .has_space = token[-1].end != token->offset};
}

PieceList text_pieces(Arena *arena, const char *text) {
    PieceList pieces = {0};
    // The first token keeps a `#` from being read as a directive.
    const char *line = arena_printf(arena, "; %s", text);
    Tokens tokens = tokenize(arena, line, strlen(line));
    for (const Token *token = tokens.first + 1; token < tokens.end; token++) {
        PUSH(arena, pieces, piece_of(token));
        pieces.items[pieces.count - 1].origin = NULL;
    }
    return pieces;
}

PieceList edited_pieces(Arena *arena, const Source *source, const Token *first, const Token *last) {
    EditList within = {0}, edits = {0}, all = source->result->edits;
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i].offset >= first->offset &&
            all.items[i].offset + all.items[i].length <= last->end)
            PUSH(arena, within, all.items[i]);
    size_t conflict = 0; // it is reported for the whole file
    edits_in_order(arena, within, &edits, &conflict);
    PieceList pieces = {0};
    const Token *token = first;
    for (size_t i = 0; i < edits.count; i++) {
        const Edit *edit = &edits.items[i];
        for (; token <= last && token->offset < edit->offset; token++)
            PUSH(arena, pieces, piece_of(token));
        append(arena, &pieces, text_pieces(arena, edit->text));
        while (token <= last && token->offset < edit->offset + edit->length)
            token++;
    }
    for (; token <= last; token++)
        PUSH(arena, pieces, piece_of(token));
    return pieces;
}

// Tokens that were apart must not run together, as `-` and an argument `-1` would.
static bool would_join(const Piece *left, const Piece *right) {
    char last = left->text[strlen(left->text) - 1], next = *right->text;
    if (is_identifier_char(last) && is_identifier_char(next))
        return true;
    return left->copy != right->copy && !strchr("()[]{},;", last) && !strchr("()[]{},;", next);
}

static const char *joined(Arena *arena, PieceList pieces, bool is_code) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < pieces.count; i++) {
        const Piece *piece = &pieces.items[i];
        if (i && (piece->has_space || (is_code && would_join(piece - 1, piece))))
            text_add(&text, " ");
        text_add(&text, piece->text);
    }
    return text_string(&text);
}

const char *pieces_text(Arena *arena, PieceList pieces) { return joined(arena, pieces, true); }

// Definitions

static PieceList foreign_pieces(const HostEditor *editor, CXCursor definition) {
    CXToken *tokens = NULL;
    unsigned count = 0;
    Text text = {.arena = editor->arena};
    clang_tokenize(editor->tree, clang_getCursorExtent(definition), &tokens, &count);
    for (unsigned i = 0; i < count; i++)
        text_printf(&text, "%s ",
                    take_string(editor->arena, clang_getTokenSpelling(editor->tree, tokens[i])));
    clang_disposeTokens(editor->tree, tokens, count);
    return text_pieces(editor->arena, text_string(&text));
}

// libclang keeps no record of #undef.
static bool is_undefined(const Expander *expander, Place name) {
    if (name.source != expander->use.source && name.source == expander->editor->sources.items[0])
        return false;
    const Token *end =
        name.source == expander->use.source ? expander->use.token : name.source->tokens.end;
    for (const Token *token = name.token; token < end; token++)
        if (token->directive == token && is_directive(token, "undef") &&
            token_is(token + 2, name.token->text))
            return true;
    return false;
}

static bool is_painted(const Piece *piece) {
    for (const Painting *painting = piece->painted; painting; painting = painting->outer)
        if (equals(painting->name, piece->text))
            return true;
    return false;
}

// CUDA's names are macros only in our headers, and mean something else to the host compiler.
static bool find_macro(const Expander *expander, const Piece *piece, Macro *macro) {
    const HostEditor *editor = expander->editor;
    const CXCursor *cursor = piece->is_word ? map_get(&expander->definitions, piece->text) : NULL;
    if (!cursor || is_painted(piece) || starts_with(piece->text, "C2CL_") ||
        rules_find(editor->unit->rules, RULE_QUALIFIER, piece->text) ||
        renamed_word(editor, piece->text))
        return false;
    Place name = spelled_at(editor, clang_getCursorLocation(*cursor));
    if (name.token && is_undefined(expander, name))
        return false;
    PieceList all = name.token ? edited_pieces(editor->arena, name.source, name.token,
                                               directive_last(name.token))
                               : foreign_pieces(editor, *cursor);
    *macro = (Macro){.name = piece->text, .written = name.token};
    macro->has_parameters =
        name.token ? has_parameters(name.token) : clang_Cursor_isMacroFunctionLike(*cursor);
    size_t at = 1;
    for (; macro->has_parameters && at < all.count && !piece_is(all, at - 1, ")"); at++) {
        macro->is_variadic |= piece_is(all, at, "...");
        if (all.items[at].is_word)
            PUSH(editor->arena, macro->parameters, all.items[at].text);
        else if (piece_is(all, at, "...") && !all.items[at - 1].is_word)
            PUSH(editor->arena, macro->parameters, "__VA_ARGS__");
    }
    macro->body = slice(all, at, all.count);
    return true;
}

static bool is_anchor(const Expander *expander, const Piece *piece) {
    FOR_EACH (const Token, anchor, expander->anchors)
        if (anchor == piece->origin)
            return true;
    return false;
}

// Whether the pieces hold an anchor, or name a macro that leads to one.
static bool reaches(Expander *expander, PieceList pieces) {
    Arena *arena = expander->editor->arena;
    for (size_t i = 0; i < pieces.count; i++) {
        const Piece *piece = &pieces.items[i];
        Macro macro;
        if (is_anchor(expander, piece))
            return true;
        bool *known = map_get(&expander->reaching, piece->text);
        if (!known && find_macro(expander, piece, &macro) && macro.written) {
            map_put(arena, &expander->reaching, piece->text, known = NEW(arena, bool));
            *known = reaches(expander, macro.body);
        }
        if (known && *known)
            return true;
    }
    return false;
}

// Substitution

// Expands the macros that came through more than `passes` parameters, or ONLY_NEEDED.
static PieceList expand(Expander *expander, PieceList input, int passes);

static Arguments split_arguments(Arena *arena, PieceList inside, const Macro *macro) {
    Arguments arguments = {0};
    size_t start = 0;
    int depth = 0;
    for (size_t i = 0; i < inside.count; i++) {
        depth += piece_is(inside, i, "(") - piece_is(inside, i, ")");
        bool takes_rest = macro->is_variadic && arguments.count + 1 == macro->parameters.count;
        if (!depth && !takes_rest && piece_is(inside, i, ",")) {
            PUSH(arena, arguments, slice(inside, start, i));
            start = i + 1;
        }
    }
    PUSH(arena, arguments, slice(inside, start, inside.count));
    while (arguments.count < macro->parameters.count)
        PUSH(arena, arguments, (PieceList){0});
    return arguments;
}

static size_t count_commas(PieceList pieces) {
    size_t count = 0;
    int depth = 0;
    for (size_t i = 0; i < pieces.count; i++) {
        depth += piece_is(pieces, i, "(") - piece_is(pieces, i, ")");
        count += !depth && piece_is(pieces, i, ",");
    }
    return count;
}

static const PieceList *argument_at(const Macro *macro, Arguments arguments, size_t index) {
    for (size_t i = 0; i < macro->parameters.count; i++)
        if (piece_is(macro->body, index, macro->parameters.items[i]))
            return &arguments.items[i];
    return NULL;
}

// The argument as `#` and `##` get it.
static PieceList spelled(Expander *expander, PieceList argument, int passes) {
    PieceList pieces = expand(expander, argument, passes);
    for (size_t i = 0; i < pieces.count; i++) {
        Piece *piece = &pieces.items[i];
        bool is_due = piece->passes > passes;
        if (is_due && equals(piece->text, "__LINE__")) {
            Location use = offset_location(expander->use.source, expander->use.token->offset);
            piece->text = arena_printf(expander->editor->arena, "%u", use.line);
            piece->is_word = false;
        }
        piece->is_unsure |=
            is_due && (equals(piece->text, "__COUNTER__") || equals(piece->text, "__FILE__"));
    }
    return pieces;
}

static PieceList quoted(Expander *expander, PieceList argument, int passes) {
    Arena *arena = expander->editor->arena;
    PieceList pieces = spelled(expander, argument, passes), result = {0};
    const char *code = joined(arena, pieces, false);
    Text text = {.arena = arena};
    text_add_c_string(&text, code, strlen(code));
    Piece string = {.text = text_string(&text), .passes = passes};
    for (size_t i = 0; i < pieces.count; i++) {
        const Piece *piece = &pieces.items[i];
        string.is_unsure |= piece->is_unsure;
        expander->quotes_late |= piece->passes && renamed_word(expander->editor, piece->text);
    }
    PUSH(arena, result, string);
    return result;
}

// What stands for the body's token at `index`.
static PieceList operand(Expander *expander, const Macro *macro, Arguments arguments,
                         size_t index) {
    PieceList body = macro->body;
    const PieceList *argument = argument_at(macro, arguments, index);
    if (!argument)
        return slice(body, index, index + 1);
    if (index && piece_is(body, index - 1, "#"))
        return quoted(expander, *argument, macro->passes);
    bool follows_comma = index > 1 && piece_is(body, index - 2, ",");
    bool is_pasted = piece_is(body, index + 1, "##") ||
                     (index && piece_is(body, index - 1, "##") && !follows_comma);
    PieceList pieces = is_pasted ? spelled(expander, *argument, macro->passes)
                                 : expand(expander, *argument, ONLY_NEEDED);
    unsigned base = expander->copies;
    for (size_t i = 0; i < pieces.count; i++) {
        bool continues = i && pieces.items[i].copy == base;
        base = pieces.items[i].copy;
        expander->copies += !continues;
        pieces.items[i].copy = expander->copies;
        int passes =
            pieces.items[i].passes > macro->passes ? pieces.items[i].passes : macro->passes;
        pieces.items[i].passes = is_pasted ? macro->passes : passes + 1;
    }
    return pieces;
}

static PieceList substitute(Expander *expander, const Macro *macro, Arguments arguments) {
    Arena *arena = expander->editor->arena;
    PieceList body = macro->body, result = {0};
    unsigned copy = ++expander->copies;
    bool is_unsure = macro->written ? is_chosen_by_architecture(macro->written->directive)
                                    : equals(macro->name, "__CUDA_ARCH__");
    for (size_t i = 0; i < body.count; i++) {
        body.items[i].copy = copy;
        body.items[i].passes = macro->passes;
        body.items[i].is_unsure = is_unsure;
    }
    bool has_left = false; // the operand before a `##` gave a token
    for (size_t i = 0; i < body.count; i++) {
        if (piece_is(body, i, "##") || (piece_is(body, i, "#") && macro->has_parameters))
            continue;
        PieceList pieces = operand(expander, macro, arguments, i);
        size_t start = i && piece_is(body, i - 1, "#") ? i - 1 : i;
        bool pastes = start && piece_is(body, start - 1, "##") && has_left;
        if (pastes && piece_is(result, result.count - 1, ",")) {
            result.count -= !pieces.count; // GNU's `, ##__VA_ARGS__`
        } else if (pastes && pieces.count) {
            Piece *left = &result.items[result.count - 1];
            left->text = arena_printf(arena, "%s%s", left->text, pieces.items[0].text);
            left->is_unsure |= pieces.items[0].is_unsure;
            left->origin = NULL;
            left->painted = NULL;
            append(arena, &result, slice(pieces, 1, pieces.count));
            continue;
        }
        size_t first = result.count;
        append(arena, &result, pieces);
        if (pieces.count)
            result.items[first].has_space = body.items[start].has_space;
        has_left = pieces.count || pastes;
    }
    return result;
}

static size_t closing_index(PieceList pieces, size_t opening) {
    int depth = 0;
    for (size_t i = opening; piece_is(pieces, opening, "(") && i < pieces.count; i++)
        if (!(depth += piece_is(pieces, i, "(") - piece_is(pieces, i, ")")))
            return i;
    return 0;
}

// The body with the contents of each __VA_OPT__, or without them.
static PieceList with_options(Arena *arena, PieceList body, bool has_rest) {
    PieceList result = {0};
    for (size_t i = 0; i < body.count; i++) {
        size_t closing = piece_is(body, i, "__VA_OPT__") ? closing_index(body, i + 1) : 0;
        if (!closing || has_rest)
            append(arena, &result, closing ? slice(body, i + 2, closing) : slice(body, i, i + 1));
        i = closing ? closing : i;
    }
    return result;
}

static PieceList replacement(Expander *expander, const Macro *macro, PieceList call) {
    Arena *arena = expander->editor->arena;
    PieceList inside = macro->has_parameters ? slice(call, 2, call.count - 1) : (PieceList){0};
    PieceList forced = expand(expander, inside, macro->passes);
    if (count_commas(forced) != count_commas(inside))
        inside = forced;
    Arguments arguments = split_arguments(arena, inside, macro);
    Macro chosen = *macro;
    chosen.body = with_options(arena, macro->body, arguments.items[arguments.count - 1].count);
    PieceList result = substitute(expander, &chosen, arguments);
    Painting *painting = NEW(arena, Painting);
    *painting = (Painting){macro->name, call.items[call.count - 1].painted};
    for (size_t i = 0; i < result.count; i++) {
        Piece *piece = &result.items[i];
        piece->is_word &= !is_painted(piece); // such a name is never expanded again
        // The host compiler would expand a macro's own name a second time.
        piece->is_unsure |=
            piece->passes == macro->passes && macro->written && equals(piece->text, macro->name);
        piece->painted = painting;

        piece->is_unsure |= call.items[0].is_unsure;
    }
    if (result.count)
        result.items[0].has_space = call.items[0].has_space;
    return result;
}

static bool is_needed(Expander *expander, const Macro *macro, PieceList call, int passes) {
    if (passes != ONLY_NEEDED)
        return macro->passes > passes;
    if (expander->wanted)
        return macro->written && map_get(expander->wanted, macro->name);
    return expander->eagerness >= (macro->written ? EAGER_FOR_USERS : EAGER_FOR_ALL) ||
           reaches(expander, call);
}

// How many pieces the use of a macro at the start of the input takes, or 0.
static size_t call_length(const Expander *expander, PieceList input, Macro *macro) {
    macro->has_parameters = false;
    if (!input.count || expander->steps >= MOST_STEPS || !find_macro(expander, input.items, macro))
        return 0;
    size_t closing = closing_index(input, 1);
    macro->passes = input.items[0].passes;
    if (!macro->has_parameters)
        return 1;
    if (input.items[closing].passes < macro->passes)
        macro->passes = input.items[closing].passes;
    return closing ? closing + 1 : 0;
}

static PieceList with_replacement(Expander *expander, const Macro *macro, PieceList input,
                                  size_t start, size_t length) {
    Arena *arena = expander->editor->arena;
    PieceList result = {0};
    expander->steps++;
    append(arena, &result, slice(input, 0, start));
    append(arena, &result, replacement(expander, macro, slice(input, start, start + length)));
    append(arena, &result, slice(input, start + length, input.count));
    return result;
}

static PieceList expand(Expander *expander, PieceList input, int passes) {
    PieceList output = {0};
    while (input.count) {
        Macro macro, next;
        size_t length = call_length(expander, input, &macro), next_length = 0;
        // The preprocessor would have expanded what follows, perhaps to this macro's arguments.
        if (!length && macro.has_parameters && input.count > 1 &&
            input.items[1].passes > input.items[0].passes)
            next_length = call_length(expander, slice(input, 1, input.count), &next);
        if (next_length) {
            input = with_replacement(expander, &next, input, 1, next_length);
        } else if (length && is_needed(expander, &macro, slice(input, 0, length), passes)) {
            input = with_replacement(expander, &macro, input, 0, length);
        } else {
            PUSH(expander->editor->arena, output, input.items[0]);
            input = slice(input, 1, input.count);
        }
    }
    return output;
}

// The preprocessor expands an argument once, however often its parameter is used.
static bool repeats_counter(const Expander *expander, PieceList pieces, size_t index) {
    const Piece *piece = &pieces.items[index];
    if (!piece->passes || !map_get(&expander->editor->counting, piece->text))
        return false;
    while (index--)
        if (pieces.items[index].origin == piece->origin && pieces.items[index].passes)
            return true;
    return false;
}

bool expand_use(Expander *expander, PieceList use, PieceList *result) {
    expander->reaching = (Map){0};
    expander->steps = 0;
    expander->quotes_late = false;
    *result = expand(expander, use, ONLY_NEEDED);
    for (size_t i = 0; i < result->count; i++)
        expander->quotes_late |= piece_is(*result, i, "assert");
    for (size_t i = 0; i < result->count; i++)
        if (result->items[i].is_unsure || repeats_counter(expander, *result, i))
            return false;
    return expander->steps < MOST_STEPS;
}
