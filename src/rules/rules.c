// Reads rule files: a `version` line, then rows of `kind | form | replacement | key=value ...`.
#include "rules/rules.h"

#include "rules/keys.h"
#include "support/embedded.h"
#include "support/strings.h"

#include <assert.h>
#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

const char *rule_kind_name(RuleKind kind) { return rule_kind_names[kind]; }

static char *trimmed(char *text) {
    text += strspn(text, " \t\r");
    size_t length = strlen(text);
    while (length && strchr(" \t\r", text[length - 1]))
        text[--length] = '\0';
    return text;
}

// Splits in place at each `|` that has no backslash before it.
static StringList split_columns(Arena *arena, char *line) {
    StringList columns = {0};
    char *start = line, *out = line;
    for (const char *in = line;; in++) {
        char c = *in;
        if (c == '\\' && in[1] == '|') {
            *out++ = *++in;
        } else if (c && c != '|') {
            *out++ = c;
        } else {
            *out++ = '\0';
            PUSH(arena, columns, trimmed(start));
            start = out;
            if (!c)
                return columns;
        }
    }
}

static const char *prototype_name(Arena *arena, const char *form) {
    const char *end = strchr(form, '(');
    if (!end)
        return form;
    const char *start = end;
    while (start > form && (is_identifier_char(start[-1]) || start[-1] == ':'))
        start--;
    return arena_strndup(arena, start, (size_t)(end - start));
}

static void insert(Rules *rules, Rule *rule) {
    Rule *last = NULL;
    for (Rule *old = map_get(&rules->by_name[rule->kind], rule->name); old;
         old = old->next_overload) {
        if (equals(old->form, rule->form)) {
            rule->index = old->index;
            rule->next_overload = old->next_overload;
            *old = *rule;
            return;
        }
        last = old;
    }
    rule->index = rules->all.count;
    PUSH(rules->arena, rules->all, rule);
    if (last)
        last->next_overload = rule;
    else
        map_put(rules->arena, &rules->by_name[rule->kind], rule->name, rule);
    if (strchr(rule->name, '*'))
        PUSH(rules->arena, rules->patterns, rule);
}

// Returns what is wrong with the row, or NULL.
static const char *add_row(Rules *rules, char *line, Location location) {
    Arena *arena = rules->arena;
    StringList columns = split_columns(arena, line);
    if (columns.count < 3 || !*columns.items[1])
        return "a row needs `kind | CUDA form | replacement`";
    Rule *rule = NEW(arena, Rule);
    while (rule->kind < RULE_KIND_COUNT && !equals(rule_kind_names[rule->kind], columns.items[0]))
        rule->kind++;
    if (rule->kind == RULE_KIND_COUNT)
        return arena_printf(arena, "unknown kind of rule '%s'%s", columns.items[0],
                            suggest_word(arena, columns.items[0], rule_kind_names));
    rule->form = columns.items[1];
    rule->name = rule->kind == RULE_DEVICE ? prototype_name(arena, rule->form) : rule->form;
    rule->replacement = columns.items[2];
    rule->location = location;
    rule->offered = rule->mask = NO_OPERAND;
    rule->reads_block_index = rules->has_builtin_rows;
    for (size_t i = 3; i < columns.count; i++) {
        const char *column = columns.items[i];
        const char *problem = *column ? rule_set_attribute(arena, rule, column) : NULL;
        if (problem)
            return problem;
    }
    if (rule->kind == RULE_DIAGNOSTIC && !parse_diagnostic_id(rule->form))
        return "a diagnostic ID is C2CL and four digits";
    insert(rules, rule);
    return NULL;
}

bool rules_add(Rules *rules, Diagnostics *diagnostics, const char *path, const char *text,
               size_t size) {
    Location location = {arena_strdup(rules->arena, path), 1, 1};
    char *rest = arena_strndup(rules->arena, text, size);
    if (strlen(rest) != size) {
        diagnose_error(diagnostics, DIAG_BAD_RULE, location, "this is not a text file");
        return false;
    }
    if (starts_with(rest, "\xEF\xBB\xBF"))
        rest += 3;
    bool has_version = false, ok = true;
    for (; rest; location.line++) {
        char *line = trimmed(strsep(&rest, "\n"));
        if (!*line || *line == '#')
            continue;
        if (!has_version) {
            has_version = equals(line, "version 1");
            if (!has_version)
                break;
            continue;
        }
        const char *problem = add_row(rules, line, location);
        if (problem)
            diagnose_error(diagnostics, DIAG_BAD_RULE, location, "%s", problem);
        ok = ok && !problem;
    }
    if (!has_version)
        diagnose_error(diagnostics, DIAG_BAD_RULE, location,
                       "a rule file for this release starts with `version 1`");
    return ok && has_version;
}

Rules *rules_load_builtin(Arena *arena, Diagnostics *diagnostics) {
    Rules *rules = NEW(arena, Rules);
    rules->arena = arena;
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        if (ends_with(file->path, ".rules"))
            rules_add(rules, diagnostics, file->path, file->text, file->size);
    rules->has_builtin_rows = true;
    return rules;
}

const Rule *rules_find(const Rules *rules, RuleKind kind, const char *name) {
    const Rule *rule = map_get(&rules->by_name[kind], name);
    if (rule)
        return rule;
    FOR_EACH (Rule, pattern, rules->patterns)
        if (pattern->kind == kind && fnmatch(pattern->name, name, 0) == 0)
            return pattern;
    return NULL;
}

const Rule *rules_find_diagnostic(const Rules *rules, DiagnosticId id) {
    char name[16];
    snprintf(name, sizeof name, "C2CL%04d", id);
    return rules_find(rules, RULE_DIAGNOSTIC, name);
}

StringList rules_refused_with(Arena *arena, const Rules *rules, const char *code) {
    StringList names = {0};
    FOR_EACH (Rule, rule, rules->all)
        if (rule->refusal && rule->refusal == parse_diagnostic_id(code))
            strings_add_once(arena, &names, rule->name);
    return names;
}

const char *rule_attribute(const Rule *rule, const char *key) {
    assert(rule_key_named(key));
    for (size_t i = 0; i < rule->attributes.count; i++)
        if (equals(rule->attributes.items[i].key, key))
            return rule->attributes.items[i].value;
    return NULL;
}

void rule_refuse(const Rule *rule, Diagnostics *diagnostics, Location location, const char *name) {
    diagnose_error(diagnostics, rule->refusal, location, "'%s' cannot be translated",
                   rule->shown ? rule->shown : name)
        ->advice = rule->advice ? arena_strdup(diagnostics->arena, rule->advice) : NULL;
}
