// Parses the `key=value` columns of a row into the fields that the table in keys.c names. Nothing
// is passed over: a misspelt `effect=barrier` would make a barrier count as a pure function.
#include "rules/keys.h"

#include "support/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_COMPARED_LENGTH = 32 };

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

static size_t edit_distance(const char *wrong, const char *word) {
    size_t row[MAX_COMPARED_LENGTH + 1], length = strnlen(wrong, MAX_COMPARED_LENGTH);
    for (size_t i = 0; i <= length; i++)
        row[i] = i;
    for (; *word; word++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= length; i++) {
            size_t swapped = diagonal + (tolower((unsigned char)wrong[i - 1]) != tolower(*word));
            diagonal = row[i];
            row[i] = smaller(swapped, smaller(row[i], row[i - 1]) + 1);
        }
    }
    return row[length];
}

const char *suggest_word(Arena *arena, const char *wrong, const char *const *words) {
    const char *nearest = *words;
    for (; *words; words++)
        if (edit_distance(wrong, *words) < edit_distance(wrong, nearest))
            nearest = *words;
    return arena_printf(arena, " (did you mean '%s'?)", nearest);
}

DiagnosticId parse_diagnostic_id(const char *text) {
    bool is_id = starts_with(text, "C2CL") && strspn(text + 4, "0123456789") == 4 && !text[8];
    return is_id ? (DiagnosticId)strtol(text + 4, NULL, 10) : 0;
}

// Counts from 1, and gives 0 for a word that is not there.
static unsigned position_of(const char *word, const char *const *words) {
    for (unsigned i = 0; words[i]; i++)
        if (equals(words[i], word))
            return i + 1;
    return 0;
}

PtxType ptx_type_named(const char *name) { return (PtxType)position_of(name, ptx_type_names); }

static const char *wrong_word(Arena *arena, const RuleKey *key, const char *word) {
    return arena_printf(arena, "'%s' is no value of '%s'%s", word, key->name,
                        suggest_word(arena, word, key->words));
}

static const char *parse_list(Arena *arena, const RuleKey *key, const char *value, void *field) {
    for (char *rest = arena_strdup(arena, value), *word; (word = strsep(&rest, ", \t"));) {
        if (!*word)
            continue;
        unsigned position = position_of(word, key->words);
        bool is_literal = key->value == VALUE_PTX_OPERANDS && strchr("0123456789-%", *word);
        if (!position && !is_literal)
            return wrong_word(arena, key, word);
        if (key->value == VALUE_PTX_OPERANDS)
            PUSH(arena, *(PtxSources *)field, ((PtxSource){(PtxType)position, word}));
        else if (position)
            *(unsigned *)field |= 1u << (position - 1);
    }
    return NULL;
}

static const char *parse_value(Arena *arena, const RuleKey *key, const char *value, void *field) {
    switch (key->value) {
    case VALUE_NONE:
        *(bool *)field = true;
        return NULL;
    case VALUE_FIRST:
        *(int *)field = 0;
        return NULL;
    case VALUE_TEXT:
        *(const char **)field = value;
        return NULL;
    case VALUE_CHOICE:
        *(unsigned *)field = position_of(value, key->words);
        return *(unsigned *)field ? NULL : wrong_word(arena, key, value);
    case VALUE_OPERAND:
        if (!*value || strlen(value) > 2 || value[strspn(value, "0123456789")])
            return arena_printf(arena, "'%s' takes the position of an operand, such as %s=0",
                                key->name, key->name);
        *(int *)field = (int)strtol(value, NULL, 10);
        return NULL;
    case VALUE_ID:
        *(DiagnosticId *)field = parse_diagnostic_id(value);
        return *(DiagnosticId *)field ? NULL : "a diagnostic ID is C2CL and four digits";
    case VALUE_SET:
    case VALUE_PTX_OPERANDS:
        break;
    }
    return *value || key->value == VALUE_PTX_OPERANDS ? parse_list(arena, key, value, field)
                                                      : wrong_word(arena, key, value);
}

static const char *wrong_key(Arena *arena, RuleKind kind, const char *name) {
    StringList legal = {0};
    for (const RuleKey *key = rule_keys; key->name; key++)
        if (key->kinds & 1u << kind)
            PUSH(arena, legal, key->name);
    PUSH(arena, legal, NULL);
    return arena_printf(arena, "a `%s` row has no key '%s'%s", rule_kind_name(kind), name,
                        suggest_word(arena, name, legal.items));
}

const char *rule_set_attribute(Arena *arena, Rule *rule, const char *column) {
    size_t length = strcspn(column, "=");
    bool has_value = column[length] == '=';
    const char *name = arena_strndup(arena, column, length), *value = column + length + has_value;
    const RuleKey *key = rule_key_named(name);
    if (!key || !(key->kinds & 1u << rule->kind))
        return wrong_key(arena, rule->kind, name);
    bool is_flag = key->value == VALUE_NONE || key->value == VALUE_FIRST;
    if (is_flag == has_value)
        return arena_printf(arena, is_flag ? "'%s' takes no value" : "'%s' needs `=` and a value",
                            name);
    if (key->value != VALUE_SET && rule_attribute(rule, name))
        return arena_printf(arena, "the row has '%s' twice", name);
    PUSH(arena, rule->attributes, ((RuleAttribute){name, value}));
    return parse_value(arena, key, value, (char *)rule + key->field);
}
