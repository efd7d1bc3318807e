#include "project/check/check.h"

#include "project/report.h"
#include "support/strings.h"

#include <stdlib.h>
#include <string.h>

static Blocker *blocker_for(Arena *arena, Summary *summary, DiagnosticId id) {
    FOR_EACH (Blocker, blocker, summary->blockers)
        if (blocker->id == id)
            return blocker;
    Blocker *blocker = NEW(arena, Blocker);
    blocker->id = id;
    PUSH(arena, summary->blockers, blocker);
    return blocker;
}

static int compare_blockers(const void *left, const void *right) {
    const Blocker *a = *(Blocker *const *)left, *b = *(Blocker *const *)right;
    if (a->kernels != b->kernels)
        return a->kernels > b->kernels ? -1 : 1;
    if (a->errors != b->errors)
        return a->errors > b->errors ? -1 : 1;
    return (int)a->id - (int)b->id;
}

// A kernel in a shared header counts once.
static void count_kernel(Arena *arena, Summary *summary, Map *seen, const KernelStatus *kernel) {
    const char *key =
        arena_printf(arena, "%s:%u:%s", kernel->location.file, kernel->location.line, kernel->name);
    if (map_get(seen, key))
        return;
    map_put(arena, seen, key, kernel);
    summary->kernels++;
    if (kernel->blocker)
        blocker_for(arena, summary, kernel->blocker)->kernels++;
    else
        summary->clean_kernels++;
}

Summary summarize(const Tree *tree) {
    Arena *arena = tree->arena;
    Summary summary = {.files = tree->members.count};
    Map seen = {0};
    FOR_EACH (Member, member, tree->members) {
        const Translation *translation = member->translation;
        summary.clean_files += !translation->diagnostics.error_count;
        summary.unparsed_files += !translation->is_parsed;
        FOR_EACH (KernelStatus, kernel, translation->kernels)
            count_kernel(arena, &summary, &seen, kernel);
        for (size_t i = 0; i < translation->missing_functions.count; i++) {
            MissingFunction missing = translation->missing_functions.items[i];
            strings_add_once(arena, &blocker_for(arena, &summary, missing.refusal)->functions,
                             missing.name);
        }
        FOR_EACH (const char, feature, translation->transfer_features)
            strings_add_once(arena, &summary.transfer_features, feature);
    }
    FOR_EACH (Diagnostic, diagnostic, tree->diagnostics.list)
        if (diagnostic->severity == SEVERITY_ERROR)
            blocker_for(arena, &summary, diagnostic->id)->errors++;
    if (summary.blockers.count)
        qsort((void *)summary.blockers.items, summary.blockers.count, sizeof(Blocker *),
              compare_blockers);
    FOR_EACH (Blocker, blocker, summary.blockers)
        strings_sort(blocker->functions);
    strings_sort(summary.transfer_features);
    return summary;
}

static void print_functions(FILE *out, StringList names) {
    enum { WIDTH = 100 };
    static const char indent[] = "           ";
    size_t column = 0;
    FOR_EACH (const char, name, names) {
        if (!column || column + strlen(name) >= WIDTH) {
            fprintf(out, "%s%s%s", column ? "\n" : "", indent, column ? "        " : "missing:");
            column = strlen(indent) + strlen("missing:");
        }
        fprintf(out, " %s", name);
        column += 1 + strlen(name);
    }
    fputs(column ? "\n" : "", out);
}

void summary_print(FILE *out, const Tree *tree, const Summary *summary) {
    size_t errors = tree->diagnostics.error_count, warnings = 0;
    FOR_EACH (Diagnostic, diagnostic, tree->diagnostics.list)
        warnings += diagnostic->severity == SEVERITY_WARNING;
    fprintf(out, "%sFiles:     %zu of %zu translate", tree->diagnostics.list.count ? "\n" : "",
            summary->clean_files, summary->files);
    if (summary->unparsed_files)
        fprintf(out, "; %zu did not parse, and their kernels are not counted",
                summary->unparsed_files);
    fprintf(out, "\nKernels:   %zu of %zu translate as they are\n", summary->clean_kernels,
            summary->kernels);
    fprintf(out, "Findings:  %zu error%s, %zu warning%s", errors, errors == 1 ? "" : "s", warnings,
            warnings == 1 ? "" : "s");
    if (summary->suppressed)
        fprintf(out, "; %zu more silenced by comments", summary->suppressed);
    if (summary->in_baseline)
        fprintf(out, "; %zu more in the baseline", summary->in_baseline);
    FOR_EACH (const char, feature, summary->transfer_features)
        fprintf(out, "%s%s", feature_index ? ", " : "\nTransfers: ", feature);
    fputs(summary->blockers.count ? "\nBlockers:  kernels  errors\n" : "\n", out);
    FOR_EACH (Blocker, blocker, summary->blockers) {
        fprintf(out, "  %s %7zu %7zu  %s\n", diagnostic_code(tree->arena, blocker->id),
                blocker->kernels, blocker->errors,
                diagnostic_attribute(tree->rules, blocker->id, "title"));
        print_functions(out, blocker->functions);
    }
}
