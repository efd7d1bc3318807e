// Sorts the user's macros by what they can do, from their definitions in every branch. A macro can
// do whatever those that it names can.
#include "frontend/clang/macro_queries.h"
#include "frontend/host/editor.h"

typedef LIST(const Token *) Definitions; // the `#` of each

static const Token *body_of(const Token *hash) {
    const Token *last = hash + 2;
    while (has_parameters(hash + 2) && last[1].directive == hash && !token_is(last, ")"))
        last++;
    return last + 1;
}

bool mentions(const Map *names, const Token *first, const Token *last) {
    for (const Token *token = first; names->entries && token <= last; token++)
        if (token->is_word && map_get(names, token->text))
            return true;
    return false;
}

static bool add(HostEditor *editor, Map *names, const char *name) {
    bool is_new = !map_get(names, name);
    if (is_new)
        map_put(editor->arena, names, name, name);
    return is_new;
}

static bool has_word(const Token *hash, const char *word) {
    for (const Token *token = hash + 3; token->directive == hash; token++)
        if (token_is(token, word))
            return true;
    return false;
}

// Adds the macros that name one of `names` and none of `but`. Returns whether there were any.
static bool spread(HostEditor *editor, Definitions all, Map *names, const Map *but) {
    size_t added = 0, before = 0;
    do {
        before = added;
        FOR_EACH (const Token, hash, all)
            if (mentions(names, hash + 3, directive_last(hash)) &&
                !(but && mentions(but, hash + 3, directive_last(hash))))
                added += add(editor, names, hash[2].text);
    } while (added > before);
    return added;
}

const Token *arguments_last(const Token *name) {
    return name->is_word && token_is(token_next(name), "(") ? token_partner(token_next(name))
                                                            : NULL;
}

// A macro also counts if one of its uses passes it something that does.
static void find_counting(HostEditor *editor, Definitions all) {
    Map *counting = &editor->counting;
    add(editor, counting, "__COUNTER__");
    for (bool has_grown = true; has_grown;) {
        has_grown = spread(editor, all, counting, NULL);
        FOR_EACH (Source, source, editor->sources)
            for (const Token *token = source->tokens.first; token < source->tokens.end; token++)
                if (map_get(&editor->macros, token->text) && arguments_last(token) &&
                    mentions(counting, token + 1, arguments_last(token)))
                    has_grown |= add(editor, counting, token->text);
    }
}

// The way to __COUNTER__ may lead through macros of a system header or of the command line.
static bool add_counting_uses(HostEditor *editor) {
    BuiltinUses uses = query_builtin_uses(editor->arena, editor->tree, "__COUNTER__");
    for (size_t i = 0; i < uses.count; i++)
        for (size_t j = 0; j < uses.items[i].names.count; j++) {
            const Token *name = spelled_at(editor, uses.items[i].names.items[j]).token;
            if (name && name->is_word)
                add(editor, &editor->counting, name->text);
        }
    return uses.count;
}

static bool is_parameter(const Token *hash, const Token *token) {
    for (const Token *name = hash + 3; token->is_word && name < body_of(hash); name++)
        if (token_is(name, token->text))
            return true;
    return token_is(token, "__VA_ARGS__");
}

static bool forwards_to_quote(const HostEditor *editor, const Token *hash) {
    for (const Token *token = body_of(hash); token->directive == hash; token++) {
        if (!map_get(&editor->quoting, token->text) && !map_get(&editor->forwarding, token->text))
            continue;
        for (const Token *last = arguments_last(token); last && last > token; last--)
            if (is_parameter(hash, last))
                return true;
    }
    return false;
}

static void find_quoting(HostEditor *editor, Definitions all) {
    add(editor, &editor->quoting, "assert");
    FOR_EACH (const Token, hash, all)
        if (has_word(hash, "#"))
            add(editor, &editor->quoting, hash[2].text);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        FOR_EACH (const Token, hash, all)
            if (forwards_to_quote(editor, hash))
                has_grown |= add(editor, &editor->forwarding, hash[2].text);
    }
    FOR_EACH (const Token, hash, all)
        if (map_get(&editor->quoting, hash[2].text) || map_get(&editor->forwarding, hash[2].text))
            add(editor, &editor->on_way_to_quote, hash[2].text);
    FOR_EACH (const Token, hash, all)
        if (map_get(&editor->on_way_to_quote, hash[2].text) &&
            map_get(&editor->redefined, hash[2].text))
            add(editor, &editor->rival_quoting, hash[2].text);
    spread(editor, all, &editor->rival_quoting, NULL);
}

static bool is_same_directive(const Token *one, const Token *other) {
    for (const Token *a = one, *b = other; a->directive == one || b->directive == other; a++, b++)
        if (a->directive != one || b->directive != other || !equals(a->text, b->text))
            return false;
    return true;
}

void survey_macros(HostEditor *editor) {
    Definitions all = {0};
    bool has_counter = false;
    editor->macros = editor->redefined = editor->forwarding = editor->on_way_to_quote = (Map){0};
    FOR_EACH (Source, source, editor->sources) {
        for (const Token *token = source->tokens.first; token < source->tokens.end; token++) {
            has_counter |= token_is(token, "__COUNTER__");
            if (token != token->directive || !is_directive(token, "define") ||
                token[2].directive != token)
                continue;
            PUSH(editor->arena, all, token);
            const Token *earlier = map_get(&editor->macros, token[2].text);
            if (!earlier)
                map_put(editor->arena, &editor->macros, token[2].text, token);
            else if (!is_same_directive(earlier, token))
                add(editor, &editor->redefined, token[2].text);
        }
    }
    add(editor, &editor->for_host, "__host__");
    spread(editor, all, &editor->for_host, NULL);
    add(editor, &editor->for_device, "__device__");
    spread(editor, all, &editor->for_device, &editor->for_host);
    add(editor, &editor->for_kernel, "__global__");
    spread(editor, all, &editor->for_kernel, NULL);
    find_quoting(editor, all);
    if (add_counting_uses(editor) || has_counter)
        find_counting(editor, all);
}
