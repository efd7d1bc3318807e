// Shows findings to people.
#ifndef CUDA2CL_PROJECT_REPORT_H
#define CUDA2CL_PROJECT_REPORT_H

#include "rules/rules.h"

#include <stdio.h>

// The lines of the file that was asked for last. Start one with `SourceLines lines = {0};`.
typedef struct {
    Arena *arena;
    const char *path;
    StringList lines;
} SourceLines;

// The line of a location, or NULL. It lasts until another file is asked for.
const char *source_line(SourceLines *lines, Location location);
void source_lines_free(SourceLines *lines);

const char *diagnostic_code(Arena *arena, DiagnosticId id); // such as "C2CL0101"
const char *severity_name(Severity severity);
// An attribute of the ID's row, or "".
const char *diagnostic_attribute(const Rules *rules, DiagnosticId id, const char *key);
const char *diagnostic_advice(const Rules *rules, const Diagnostic *diagnostic);

// The exit status that the findings call for.
int diagnostics_status(const Diagnostics *diagnostics);
// By file, line and column.
void diagnostics_sort(Diagnostics *diagnostics);
// Each with its source line, a caret and advice. The same advice is given only once.
void report_text(FILE *out, const Rules *rules, const Diagnostics *diagnostics);

#endif
