// Reads rule files: a `version` line, then rows of `kind | form | replacement | key=value ...`.
#include "rules/rules.h"

#include "support/embedded.h"
#include "support/strings.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const kind_names[RULE_KIND_COUNT] = {
    "qualifier", "variable", "device", "function", "type",
    "constant",  "header",   "syntax", "ptx",      "diagnostic"};

const char *rule_kind_name(RuleKind kind) { return kind_names[kind]; }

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

static DiagnosticId parse_id(const char *text) {
    bool is_id = starts_with(text, "C2CL") && strspn(text + 4, "0123456789") == 4 && !text[8];
    return is_id ? (DiagnosticId)strtol(text + 4, NULL, 10) : 0;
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
    while (rule->kind < RULE_KIND_COUNT && !equals(kind_names[rule->kind], columns.items[0]))
        rule->kind++;
    if (rule->kind == RULE_KIND_COUNT)
        return arena_printf(arena, "unknown kind of rule '%s'", columns.items[0]);
    rule->form = columns.items[1];
    rule->name = rule->kind == RULE_DEVICE ? prototype_name(arena, rule->form) : rule->form;
    rule->replacement = columns.items[2];
    rule->location = location;
    for (size_t i = 3; i < columns.count; i++) {
        const char *column = columns.items[i];
        size_t length = strcspn(column, "=");
        RuleAttribute attribute = {arena_strndup(arena, column, length),
                                   column + length + (column[length] == '=')};
        PUSH(arena, rule->attributes, attribute);
    }
    const char *refusal = rule_attribute(rule, "refuse");
    rule->refusal = refusal ? parse_id(refusal) : 0;
    if ((refusal && !rule->refusal) || (rule->kind == RULE_DIAGNOSTIC && !parse_id(rule->form)))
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
        if (rule->refusal && rule->refusal == parse_id(code))
            strings_add_once(arena, &names, rule->name);
    return names;
}

const char *rule_attribute(const Rule *rule, const char *key) {
    for (size_t i = 0; i < rule->attributes.count; i++)
        if (equals(rule->attributes.items[i].key, key))
            return rule->attributes.items[i].value;
    return NULL;
}

void rule_refuse(const Rule *rule, Diagnostics *diagnostics, Location location, const char *name) {
    const char *advice = rule_attribute(rule, "advice");
    const char *shown = rule_attribute(rule, "shown");
    diagnose_error(diagnostics, rule->refusal, location, "'%s' cannot be translated",
                   shown ? shown : name)
        ->advice = advice ? arena_strdup(diagnostics->arena, advice) : NULL;
}
