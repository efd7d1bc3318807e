#include "project/suppressions.h"

#include "project/report.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

#define MARK "cuda2cl-ignore"

typedef struct {
    SourceLines lines;
    Severity most;
} Search;

// What follows the mark with this ending in a comment on the line, or NULL.
static const char *after_mark(const char *line, const char *ending) {
    const char *mark = strstr(line, MARK);
    if (!mark || !starts_with(mark + strlen(MARK), ending))
        return NULL;
    size_t before = (size_t)(mark - line);
    const char *rest = mark + strlen(MARK) + strlen(ending);
    bool is_comment = memmem(line, before, "//", 2) || memmem(line, before, "/*", 2);
    return is_comment && *rest != '-' && !is_identifier_char(*rest) ? rest : NULL;
}

// A mark without IDs stands for all.
static bool marks(const char *line, const char *ending, DiagnosticId id) {
    const char *rest = after_mark(line, ending);
    if (!rest || !strstr(rest, "C2CL"))
        return rest != NULL;
    while ((rest = strstr(rest, "C2CL"))) {
        rest += strlen("C2CL");
        if (strtol(rest, NULL, 10) == (long)id)
            return true;
    }
    return false;
}

// Regions nest, and one that is never closed silences nothing.
static bool is_in_region(StringList lines, size_t index, DiagnosticId id) {
    int depth = 0, covering_depth = 0;
    for (size_t i = 0; i < lines.count && (i <= index || covering_depth); i++) {
        if (after_mark(lines.items[i], "-begin")) {
            depth++;
            if (!covering_depth && marks(lines.items[i], "-begin", id))
                covering_depth = depth;
        } else if (depth && after_mark(lines.items[i], "-end") && depth-- == covering_depth) {
            if (i >= index)
                return true;
            covering_depth = 0;
        }
    }
    return false;
}

static bool is_suppressed(const Diagnostic *diagnostic, void *context) {
    Search *search = context;
    if (diagnostic->severity > search->most || hides_findings(diagnostic))
        return false;
    const char *line = source_line(&search->lines, diagnostic->location);
    if (!line)
        return false;
    StringList lines = search->lines.lines;
    size_t index = diagnostic->location.line - 1;
    return marks(line, "", diagnostic->id) ||
           (index > 0 && marks(lines.items[index - 1], "-next-line", diagnostic->id)) ||
           is_in_region(lines, index, diagnostic->id);
}

size_t drop_suppressed(Diagnostics *diagnostics, Severity most) {
    Search search = {.most = most};
    size_t count = drop_diagnostics(diagnostics, is_suppressed, &search);
    source_lines_free(&search.lines);
    return count;
}

size_t drop_diagnostics(Diagnostics *diagnostics, bool (*test)(const Diagnostic *, void *context),
                        void *context) {
    size_t kept = 0, count = diagnostics->list.count;
    FOR_EACH (Diagnostic, diagnostic, diagnostics->list) {
        if (test(diagnostic, context))
            diagnostics->error_count -= diagnostic->severity == SEVERITY_ERROR;
        else
            diagnostics->list.items[kept++] = diagnostic;
    }
    diagnostics->list.count = kept;
    return count - kept;
}

bool hides_findings(const Diagnostic *diagnostic) {
    static const DiagnosticId ids[] = {
        DIAG_PARSE_ERROR, DIAG_CANNOT_PARSE,      DIAG_MISSING_HEADER, DIAG_UNREADABLE_FILE,
        DIAG_NOT_TEXT,    DIAG_TRANSLATOR_FAILED, DIAG_TOO_LARGE};
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        if (diagnostic->id == ids[i])
            return true;
    return false;
}
