// The findings of `check` for programs: our own JSON, and SARIF 2.1.0.
#include "project/check/check.h"

#include "project/report.h"
#include "support/files.h"
#include "support/json.h"

static json_t *names_json(StringList names) {
    json_t *array = json_array();
    FOR_EACH (const char, name, names)
        json_array_append_new(array, json_display_string(name));
    return array;
}

static json_t *summary_json(const Tree *tree, const Summary *summary) {
    json_t *blockers = json_array();
    FOR_EACH (Blocker, blocker, summary->blockers)
        json_array_append_new(
            blockers,
            json_pack("{s:s, s:o, s:i, s:i, s:o}", "id", diagnostic_code(tree->arena, blocker->id),
                      "title",
                      json_display_string(diagnostic_attribute(tree->rules, blocker->id, "title")),
                      "kernels", (int)blocker->kernels, "errors", (int)blocker->errors,
                      "missing_functions", names_json(blocker->functions)));

    return json_pack("{s:i, s:i, s:i, s:i, s:i, s:i, s:i, s:o, s:o}", "files", (int)summary->files,
                     "clean_files", (int)summary->clean_files, "unparsed_files",
                     (int)summary->unparsed_files, "kernels", (int)summary->kernels,
                     "clean_kernels", (int)summary->clean_kernels, "suppressed",
                     (int)summary->suppressed, "in_baseline", (int)summary->in_baseline, "blockers",
                     blockers, "transfer_features", names_json(summary->transfer_features));
}

static const char *shown_file(Arena *arena, Location location) {
    return location.file ? path_for_display(arena, location.file) : "";
}

const char *report_json(const Tree *tree, const Summary *summary) {
    Arena *arena = tree->arena;
    json_t *findings = json_array();
    FOR_EACH (Diagnostic, found, tree->diagnostics.list)
        json_array_append_new(
            findings,
            json_pack("{s:s, s:s, s:o, s:i, s:i, s:o, s:o}", "id",
                      diagnostic_code(arena, found->id), "severity", severity_name(found->severity),
                      "file", json_display_string(shown_file(arena, found->location)), "line",
                      (int)found->location.line, "column", (int)found->location.column, "message",
                      json_display_string(found->message), "advice",
                      json_display_string(diagnostic_advice(tree->rules, found))));
    return json_take_text(arena, json_pack("{s:i, s:o, s:o}", "version", 1, "findings", findings,
                                           "summary", summary_json(tree, summary)));
}

// Our columns count bytes, and SARIF's characters.
static int character_column(SourceLines *lines, Location location) {
    const char *line = source_line(lines, location);
    int column = 1;
    for (unsigned i = 0; line && i + 1 < location.column && line[i]; i++)
        column += ((unsigned char)line[i] & 0xC0) != 0x80;
    return column;
}

static json_t *sarif_locations(Arena *arena, SourceLines *lines, Location location) {
    if (!location.file)
        return json_array();
    const char *path = uri_encode(arena, shown_file(arena, location));
    return json_pack("[{s:{s:{s:s+}, s:{s:i, s:i}}}]", "physicalLocation", "artifactLocation",
                     "uri", *path == '/' ? "file://" : "", path, "region", "startLine",
                     location.line ? (int)location.line : 1, "startColumn",
                     character_column(lines, location));
}

static json_t *sarif_rule(const Rules *rules, const char *code, DiagnosticId id) {
    return json_pack("{s:s, s:{s:o}, s:{s:o}}", "id", code, "shortDescription", "text",
                     json_display_string(diagnostic_attribute(rules, id, "title")), "help", "text",
                     json_display_string(diagnostic_attribute(rules, id, "advice")));
}

const char *report_sarif(const Tree *tree, const Summary *summary) {
    Arena *arena = tree->arena;
    json_t *results = json_array(), *rules = json_array();
    SourceLines lines = {0};
    Map described = {0};
    FOR_EACH (Diagnostic, found, tree->diagnostics.list) {
        const char *code = diagnostic_code(arena, found->id);
        if (!map_get(&described, code))
            json_array_append_new(rules, sarif_rule(tree->rules, code, found->id));
        map_put(arena, &described, code, found);
        const char *message =
            arena_printf(arena, "%s. %s", found->message, diagnostic_advice(tree->rules, found));
        json_array_append_new(results, json_pack("{s:s, s:s, s:{s:o}, s:o}", "ruleId", code,
                                                 "level", severity_name(found->severity), "message",
                                                 "text", json_display_string(message), "locations",
                                                 sarif_locations(arena, &lines, found->location)));
    }
    source_lines_free(&lines);
    json_t *run =
        json_pack("{s:{s:{s:s, s:s, s:o}}, s:s, s:o, s:{s:o}}", "tool", "driver", "name", "cuda2cl",
                  "version", CUDA2CL_VERSION, "rules", rules, "columnKind", "unicodeCodePoints",
                  "results", results, "properties", "summary", summary_json(tree, summary));
    return json_take_text(arena, json_pack("{s:s, s:s, s:[o]}", "$schema",
                                           "https://json.schemastore.org/sarif-2.1.0.json",
                                           "version", "2.1.0", "runs", run));
}
