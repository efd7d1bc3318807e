// `cuda2cl check`: the pipeline without the writing.
#include "cli/commands.h"

#include "cli/options.h"
#include "project/check/check.h"
#include "project/report.h"
#include "project/suppressions.h"
#include "support/files.h"
#include "support/outputs.h"
#include "support/strings.h"

#include <stdlib.h>

static const char usage[] =
    "Usage: cuda2cl check PATH... [OPTIONS]\n"
    "Lists what cannot be translated, and what will cost speed or portability.\n\n"
    "  --format text|json|sarif\n"
    "  -o FILE                  write the report there\n"
    "  --device amd|intel|mali  say what will be slow or fail on those GPUs\n"
    "  --baseline FILE          report only findings that FILE does not have\n"
    "  --write-baseline FILE    accept the present findings\n"
    "  --warnings-as-errors     also -Werror\n"
    "  --quiet                  no summary\n";

typedef struct {
    const char *format, *new_baseline, *device;
    bool is_quiet;
} Request;

static void promote_warnings(Diagnostics *diagnostics) {
    FOR_EACH (Diagnostic, diagnostic, diagnostics->list) {
        if (diagnostic->severity == SEVERITY_WARNING) {
            diagnostic->severity = SEVERITY_ERROR;
            diagnostics->error_count++;
        }
    }
}

static void print_report(FILE *out, const Tree *tree, const Summary *summary,
                         const Request *request) {
    if (equals(request->format, "text")) {
        report_text(out, tree->rules, &tree->diagnostics);
        if (!request->is_quiet)
            summary_print(out, tree, summary);
    } else {
        fputs(equals(request->format, "json") ? report_json(tree, summary)
                                              : report_sarif(tree, summary),
              out);
    }
}

static int write_report(const char *path, const Tree *tree, const Summary *summary,
                        const Request *request) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (out)
        print_report(out, tree, summary, request);
    bool ok = out && fclose(out) == 0 && file_write(path, text, size);
    int status = ok ? STATUS_OK : report_file_failure("write", path);
    free(text);
    return status;
}

// A new baseline may replace the old one, which is then not read.
static int check_outputs(const Tree *tree, const Request *request) {
    const Settings *settings = tree->settings;
    StringList outputs = {0}, baselines = {0};
    STRINGS_ADD(tree->arena, &outputs, settings->nvcc.output, request->new_baseline);
    STRINGS_ADD(tree->arena, &baselines, settings->baseline);
    if (outputs.count && protect_files(outputs, tree_inputs(tree)) != STATUS_OK)
        return STATUS_FAILURE;
    return protect_inputs(settings->nvcc.output, baselines);
}

static int report(Tree *tree, const Request *request) {
    Diagnostics *diagnostics = &tree->diagnostics;
    Summary summary = summarize(tree);
    summary.suppressed = drop_suppressed(diagnostics, SEVERITY_ERROR);
    const char *baseline = request->new_baseline ? request->new_baseline : tree->settings->baseline;
    if ((request->new_baseline && baseline_write(baseline, diagnostics) != STATUS_OK) ||
        (baseline && baseline_apply(baseline, diagnostics, &summary.in_baseline) != STATUS_OK))
        return STATUS_FAILURE;
    if (tree->settings->warnings_are_errors)
        promote_warnings(diagnostics);
    const char *path = tree->settings->nvcc.output;
    if (!path)
        print_report(stdout, tree, &summary, request);
    else if (write_report(path, tree, &summary, request) != STATUS_OK)
        return STATUS_FAILURE;
    return diagnostics_status(diagnostics);
}

static bool would_overwrite_source(const char *path) {
    Language language;
    return path && (source_language(path, &language) || is_header_name(path));
}

static int check(Arena *arena, int argc, char **argv) {
    Settings settings = {0};
    Request request = {.format = "text"};
    const CommandOption options[] = {
        {"--format", .value = &request.format},
        {"--device", .value = &request.device},
        {"--output", .value = &settings.nvcc.output},
        {"--baseline", .value = &settings.baseline},
        {"--write-baseline", .value = &request.new_baseline},
        {"--warnings-as-errors", .flag = &settings.warnings_are_errors},
        {"-Werror", .flag = &settings.warnings_are_errors},
        {"--Werror", .flag = &settings.warnings_are_errors},
        {"--quiet", .flag = &request.is_quiet},
        {0}};
    int status = read_settings(arena, argc, argv, options, usage, &settings);
    if (status != STATUS_OK || settings.nvcc.mode == NVCC_HELP)
        return status;
    const char *format = request.format;
    if (!equals(format, "text") && !equals(format, "json") && !equals(format, "sarif"))
        return report_failure("--format takes text, json or sarif, not '%s'", format);
    if (request.device && !(settings.device = find_device_profile(request.device)))
        return report_failure("--device takes amd, intel or mali, not '%s'", request.device);
    if (would_overwrite_source(settings.nvcc.output) ||
        would_overwrite_source(request.new_baseline))
        return report_failure("-o and --write-baseline take a report's name, not a source file's");
    Tree tree;
    if (tree_translate(arena, &settings, true, &tree) != STATUS_OK ||
        check_outputs(&tree, &request) != STATUS_OK)
        return STATUS_FAILURE;
    if (!tree.members.count && !settings.exclusions.count)
        return report_failure("no source files in '%s'", path_for_display(arena, tree.root));
    return report(&tree, &request);
}

int command_check(int argc, char **argv) { return with_arena(check, argc, argv); }
