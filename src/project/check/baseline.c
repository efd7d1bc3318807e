// The findings that a project has accepted. Each is known by its file, its ID and the text of its
// line, so it survives edits elsewhere in the file.
#include "project/check/check.h"

#include "project/report.h"
#include "project/suppressions.h"
#include "support/files.h"
#include "support/json.h"
#include "support/status.h"
#include "support/strings.h"

#include <ctype.h>

enum { BASELINE_VERSION = 1 };

typedef struct {
    Arena *arena;
    const char *folder;
    SourceLines lines;
    json_t *counts; // by fingerprint
} Baseline;

static Baseline baseline_new(Arena *arena, const char *path, json_t *counts) {
    return (Baseline){arena, path_absolute(arena, path_folder(arena, path)), .counts = counts};
}

static const char *fingerprint(Baseline *baseline, const Diagnostic *diagnostic) {
    Arena *arena = baseline->arena;
    Text squeezed = {.arena = arena};
    for (const char *c = source_line(&baseline->lines, diagnostic->location); c && *c; c++)
        if (!isspace((unsigned char)*c))
            text_add_bytes(&squeezed, c, 1);
    const char *file = diagnostic->location.file;
    return arena_printf(arena, "%s %s %s",
                        file ? uri_encode(arena, path_relative(arena, baseline->folder, file)) : "",
                        diagnostic_code(arena, diagnostic->id),
                        text_digest(arena, text_string(&squeezed), squeezed.length));
}

int baseline_write(const char *path, const Diagnostics *diagnostics) {
    Baseline baseline = baseline_new(diagnostics->arena, path, json_object());
    FOR_EACH (Diagnostic, diagnostic, diagnostics->list) {
        if (hides_findings(diagnostic))
            continue;
        const char *key = fingerprint(&baseline, diagnostic);
        json_int_t count = json_integer_value(json_object_get(baseline.counts, key));
        json_object_set_new(baseline.counts, key, json_integer(count + 1));
    }
    source_lines_free(&baseline.lines);
    json_t *json =
        json_pack("{s:i, s:o}", "version", BASELINE_VERSION, "findings", baseline.counts);
    return file_write_text(path, json_take_text(baseline.arena, json))
               ? STATUS_OK
               : report_file_failure("write the baseline", path);
}

static bool use_up(const Diagnostic *diagnostic, void *context) {
    Baseline *baseline = context;
    json_t *count = json_object_get(baseline->counts, fingerprint(baseline, diagnostic));
    if (json_integer_value(count) <= 0)
        return false;
    json_integer_set(count, json_integer_value(count) - 1);
    return true;
}

int baseline_apply(const char *path, Diagnostics *diagnostics, size_t *dropped_count) {
    json_t *json = json_read(path, "the baseline", BASELINE_VERSION);
    if (!json)
        return STATUS_FAILURE;
    Baseline baseline = baseline_new(diagnostics->arena, path, json_object_get(json, "findings"));
    int status = STATUS_OK;
    if (json_is_object(baseline.counts))
        *dropped_count = drop_diagnostics(diagnostics, use_up, &baseline);
    else
        status = report_failure("%s: the baseline is damaged: it has no \"findings\"", path);
    source_lines_free(&baseline.lines);
    json_decref(json);
    return status;
}
