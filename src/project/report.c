#include "project/report.h"

#include "support/files.h"
#include "support/status.h"
#include "support/strings.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_SHOWN = 200 }; // bytes of a source line

const char *source_line(SourceLines *lines, Location location) {
    if (!location.file)
        return NULL;
    if (!lines->path || !equals(lines->path, location.file)) {
        source_lines_free(lines);
        lines->arena = arena_new();
        lines->path = arena_strdup(lines->arena, location.file);
        const char *text =
            file_exists(location.file) ? file_read(lines->arena, location.file, NULL) : NULL;
        lines->lines = split_lines(lines->arena, text ? text : "");
    }
    bool exists = location.line >= 1 && location.line <= lines->lines.count;
    return exists ? lines->lines.items[location.line - 1] : NULL;
}

void source_lines_free(SourceLines *lines) {
    if (lines->arena)
        arena_free(lines->arena);
    *lines = (SourceLines){0};
}

const char *diagnostic_code(Arena *arena, DiagnosticId id) {
    return arena_printf(arena, "C2CL%04d", id);
}

const char *severity_name(Severity severity) {
    static const char *const names[] = {"note", "warning", "error"};
    return names[severity];
}

const char *diagnostic_attribute(const Rules *rules, DiagnosticId id, const char *key) {
    const Rule *rule = rules_find_diagnostic(rules, id);
    const char *value = rule ? rule_attribute(rule, key) : NULL;
    return value ? value : "";
}

const char *diagnostic_advice(const Rules *rules, const Diagnostic *diagnostic) {
    return diagnostic->advice ? diagnostic->advice
                              : diagnostic_attribute(rules, diagnostic->id, "advice");
}

int diagnostics_status(const Diagnostics *diagnostics) {
    FOR_EACH (Diagnostic, diagnostic, diagnostics->list)
        if (diagnostic->id == DIAG_TRANSLATOR_FAILED)
            return STATUS_FAILURE;
    return diagnostics->error_count ? STATUS_FINDINGS : STATUS_OK;
}

static int compare_diagnostics(const void *left, const void *right) {
    const Diagnostic *a = *(Diagnostic *const *)left, *b = *(Diagnostic *const *)right;
    Location x = a->location, y = b->location;
    int order = strcmp(x.file ? x.file : "", y.file ? y.file : "");
    if (!order)
        order = x.line != y.line ? (int)(x.line - y.line) : (int)(x.column - y.column);
    if (!order)
        order = (int)a->id - (int)b->id;
    return order ? order : strcmp(a->message, b->message);
}

void diagnostics_sort(Diagnostics *diagnostics) {
    if (diagnostics->list.count)
        qsort((void *)diagnostics->list.items, diagnostics->list.count, sizeof(Diagnostic *),
              compare_diagnostics);
}

// Control characters in a source file must not reach a terminal.
static void print_plainly(FILE *out, const char *text, size_t limit) {
    for (size_t i = 0; i < limit && text[i]; i++)
        fputc((unsigned char)text[i] < ' ' && text[i] != '\t' ? '?' : text[i], out);
}

static void print_caret(FILE *out, const char *line, Location location) {
    size_t column = location.column ? location.column - 1 : 0;
    column = column < strlen(line) ? column : strlen(line);
    size_t start = column > MAX_SHOWN - 40 ? column - MAX_SHOWN / 2 : 0;
    fprintf(out, "%5u | ", location.line);
    print_plainly(out, line + start, MAX_SHOWN);
    fputs("\n      | ", out);
    for (size_t i = start; i < column; i++)
        if (((unsigned char)line[i] & 0xC0) != 0x80) // not the rest of a UTF-8 character
            fputc(line[i] == '\t' ? '\t' : ' ', out);
    fputs("^\n", out);
}

static void print_heading(FILE *out, Arena *arena, const Diagnostic *diagnostic) {
    static const char *const colours[] = {"\033[1;36m", "\033[1;35m", "\033[1;31m"};
    bool has_colour = isatty(fileno(out)) && !getenv("NO_COLOR");
    Location location = diagnostic->location;
    if (location.file)
        fprintf(out, "%s:%u:%u: ", path_for_display(arena, location.file), location.line,
                location.column);
    else
        fputs("cuda2cl: ", out);
    fprintf(out, "%s%s:%s ", has_colour ? colours[diagnostic->severity] : "",
            severity_name(diagnostic->severity), has_colour ? "\033[0m" : "");
    print_plainly(out, diagnostic->message, strlen(diagnostic->message));
    fprintf(out, " [%s]\n", diagnostic_code(arena, diagnostic->id));
}

void report_text(FILE *out, const Rules *rules, const Diagnostics *diagnostics) {
    Arena *arena = arena_new();
    SourceLines lines = {0};
    Map advised = {0};
    FOR_EACH (Diagnostic, diagnostic, diagnostics->list) {
        print_heading(out, arena, diagnostic);
        const char *line = source_line(&lines, diagnostic->location);
        if (line)
            print_caret(out, line, diagnostic->location);
        const char *advice = diagnostic_advice(rules, diagnostic);
        if (*advice && !map_get(&advised, advice))
            fprintf(out, "      = advice: %s\n", advice);
        map_put(arena, &advised, advice, advice);
    }
    source_lines_free(&lines);
    arena_free(arena);
}
