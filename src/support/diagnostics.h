// Findings about a user's code. They are collected, so that one run reports them all.
#ifndef CUDA2CL_SUPPORT_DIAGNOSTICS_H
#define CUDA2CL_SUPPORT_DIAGNOSTICS_H

#include "diagnostic_ids.h" // DiagnosticId, generated from the `diagnostic` rows in rules/
#include "support/map.h"

typedef struct {
    const char *file; // NULL when unknown
    unsigned line, column;
} Location;

typedef enum { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct {
    Severity severity;
    DiagnosticId id;
    Location location;
    const char *message;
    const char *advice; // NULL: the advice in the ID's row applies
} Diagnostic;

// Start one with `Diagnostics diagnostics = {.arena = arena};`.
typedef struct {
    Arena *arena;
    LIST(Diagnostic *) list;
    size_t error_count;
    Map seen;
} Diagnostics;

// Copies its strings. Repeating a finding, as each instance of a template does, adds nothing.
Diagnostic *diagnose(Diagnostics *diagnostics, Severity severity, DiagnosticId id,
                     Location location, const char *format, ...)
    __attribute__((format(printf, 5, 6)));

// Copies the findings that `diagnostics` does not have yet.
void diagnostics_append(Diagnostics *diagnostics, const Diagnostics *more);

#define diagnose_error(diagnostics, ...) diagnose(diagnostics, SEVERITY_ERROR, __VA_ARGS__)
#define diagnose_warning(diagnostics, ...) diagnose(diagnostics, SEVERITY_WARNING, __VA_ARGS__)
#define diagnose_note(diagnostics, ...) diagnose(diagnostics, SEVERITY_NOTE, __VA_ARGS__)

#endif
