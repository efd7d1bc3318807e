// Prints docs/support.md and docs/diagnostics.md from the rules, so that neither can go out of
// date.
#include "emit/reference_pages.h"

#include "support/embedded.h"
#include "support/strings.h"

#include <string.h>

#define LIBRARY_FOLDER "libs/"

static const struct {
    RuleKind kind;
    const char *heading;
} sections[] = {{RULE_SYNTAX, "Syntax"},
                {RULE_QUALIFIER, "Qualifiers"},
                {RULE_VARIABLE, "Built-in variables"},
                {RULE_HEADER, "Includes"},
                {RULE_FUNCTION, "Host functions"},
                {RULE_TYPE, "Types"},
                {RULE_CONSTANT, "Constants"},
                {RULE_DEVICE, "Device functions"},
                {RULE_PTX, "Inline PTX"}};

static void add_escaped(Text *page, const char *text, const char *special) {
    for (; *text; text++)
        text_printf(page, "%s%c", strchr(special, *text) ? "\\" : "", *text);
}

static void add_prose(Text *page, const char *text) { add_escaped(page, text, "|<*_\\"); }

static void add_code(Text *page, const char *text) {
    text_add(page, *text ? "`" : "");
    add_escaped(page, text, "|");
    text_add(page, *text ? "`" : "");
}

static void add_opening(Text *page, const char *title, const char *name) {
    text_printf(page, "# %s\n\n`cuda2cl explain --page %s` makes this page from the rules. ", title,
                name);
}

static void add_notes(Text *page, const Rule *rule) {
    static const struct {
        const char *key, *label;
    } notes[] = {{"opencl", "OpenCL: "}, {"requires", "needs "}, {"note", ""}};
    const char *separator = "";
    for (size_t i = 0; i < COUNT_OF(notes); i++) {
        const char *value = rule_attribute(rule, notes[i].key);
        if (!value)
            continue;
        text_printf(page, "%s%s", separator, notes[i].label);
        add_prose(page, value);
        separator = "; ";
    }
}

static bool is_public(const Rules *rules, const Rule *rule) {
    return !starts_with(rule->name, "__c2cl_") && rules_find(rules, rule->kind, rule->name) == rule;
}

// A library's rules list its classes and functions, which need no translation of their own.
static bool is_library_name(const Rule *rule) {
    return starts_with(rule->location.file, LIBRARY_FOLDER) && !rule->refusal &&
           !*rule->replacement &&
           (rule->kind == RULE_TYPE || rule->kind == RULE_FUNCTION || rule->kind == RULE_CONSTANT);
}

static void add_libraries(Text *page, const Rules *rules) {
    const char *current = "";
    FOR_EACH (Rule, rule, rules->all) {
        if (!is_library_name(rule))
            continue;
        const char *space = arena_strndup(page->arena, rule->name, strcspn(rule->name, ":"));
        if (!equals(rule->location.file, current))
            text_printf(page, "\n## Names in `%s::`\n\n", space);
        current = rule->location.file;
        text_add(page, "- ");
        add_code(page, rule->name);
        text_add(page, rule->note ? ": " : "");
        add_notes(page, rule);
        text_add(page, "\n");
    }
}

static void add_section(Text *page, const Rules *rules, RuleKind kind, const char *heading) {
    FOR_EACH (Rule, rule, rules->all) {
        if (rule->kind != kind || rule->refusal || !is_public(rules, rule) || is_library_name(rule))
            continue;
        if (heading)
            text_printf(page, "\n## %s\n\n| CUDA | Becomes | Notes |\n|---|---|---|\n", heading);
        heading = NULL;
        text_add(page, "| ");
        add_code(page, rule->name);
        text_add(page, rule->next_overload ? " (overloaded) | " : " | ");
        add_code(page, rule->replacement);
        text_add(page, " | ");
        add_notes(page, rule);
        text_add(page, " |\n");
    }
}

static StringList diagnostic_codes(Arena *arena, const Rules *rules) {
    StringList codes = {0};
    FOR_EACH (Rule, rule, rules->all)
        if (rule->kind == RULE_DIAGNOSTIC)
            PUSH(arena, codes, rule->form);
    strings_sort(codes);
    return codes;
}

static void add_refusals(Text *page, const Rules *rules) {
    text_add(page, "\n## Refused\n\n| ID | CUDA |\n|---|---|\n");
    StringList codes = diagnostic_codes(page->arena, rules);
    FOR_EACH (const char, code, codes) {
        StringList names = rules_refused_with(page->arena, rules, code);
        if (!names.count)
            continue;
        text_printf(page, "| [%s](diagnostics.md#c2cl%s) |", code, code + strlen("C2CL"));
        FOR_EACH (const char, name, names) {
            text_add(page, name_index ? ", " : " ");
            add_code(page, name);
        }
        text_add(page, " |\n");
    }
}

const char *emit_support_page(Arena *arena, const Rules *rules) {
    Text page = {.arena = arena};
    add_opening(&page, "Supported CUDA", "support");
    text_add(&page, "`cuda2cl explain NAME` shows\none name with all its overloads. `$0`, `$1`... "
                    "are a function's arguments, and `*` matches any text.\n\n## Headers\n\n"
                    "cuda2cl has its own versions of these. Their types and functions (vectors, "
                    "halves, cooperative groups,\ntextures) are CUDA C++, and are translated like "
                    "the code that uses them.\n\n");
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        if (starts_with(file->path, STAND_IN_FOLDER) && !strstr(file->path, "/detail"))
            text_printf(&page, "- `%s`\n", file->path + strlen(STAND_IN_FOLDER));
    add_libraries(&page, rules);
    add_refusals(&page, rules);
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        add_section(&page, rules, sections[i].kind, sections[i].heading);
    return text_string(&page);
}

const char *emit_diagnostics_page(Arena *arena, const Rules *rules) {
    static const struct {
        const char *key, *before, *after;
    } parts[] = {{"title", "**", "**"}, {"severity", " (", ")\n\n"}, {"advice", "", "\n"}};
    Text page = {.arena = arena};
    add_opening(&page, "Diagnostics", "diagnostics");
    text_add(&page, "An ID keeps its meaning\nfrom release to release. An error stops a file's "
                    "translation; warnings and notes do not.\n");
    StringList codes = diagnostic_codes(arena, rules);
    FOR_EACH (const char, code, codes) {
        text_printf(&page, "\n## %s\n\n", code);
        for (size_t i = 0; i < COUNT_OF(parts); i++) {
            const char *value =
                rule_attribute(rules_find(rules, RULE_DIAGNOSTIC, code), parts[i].key);
            text_add(&page, parts[i].before);
            add_prose(&page, value ? value : "");
            text_add(&page, parts[i].after);
        }
    }
    return text_string(&page);
}
