#include "support/diagnostics.h"

Diagnostic *diagnose(Diagnostics *diagnostics, Severity severity, DiagnosticId id,
                     Location location, const char *format, ...) {
    Arena *arena = diagnostics->arena;
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(arena, format, arguments);
    va_end(arguments);

    const char *key = arena_printf(arena, "%s:%u:%u:%d:%s", location.file ? location.file : "",
                                   location.line, location.column, id, message);
    Diagnostic *diagnostic = map_get(&diagnostics->seen, key);
    if (diagnostic)
        return diagnostic;
    if (location.file)
        location.file = arena_strdup(arena, location.file);
    diagnostic = NEW(arena, Diagnostic);
    *diagnostic = (Diagnostic){severity, id, location, message, NULL};
    map_put(arena, &diagnostics->seen, key, diagnostic);
    PUSH(arena, diagnostics->list, diagnostic);
    diagnostics->error_count += severity == SEVERITY_ERROR;
    return diagnostic;
}

void diagnostics_append(Diagnostics *diagnostics, const Diagnostics *more) {
    FOR_EACH (Diagnostic, found, more->list)
        diagnose(diagnostics, found->severity, found->id, found->location, "%s", found->message)
            ->advice = found->advice;
}
