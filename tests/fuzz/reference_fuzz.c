// Reads any bytes as a reference, and takes what it accepts through a comparison and the reports.
#include "verify/report/report.h"
#include "verify/runs/reference.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const char *data, size_t size);

static void use(Arena *arena, RunList runs, const Call *call) {
    Options options = options_default(FOR_VERIFY, NULL);
    // Without the first run, the others stand in for a port that differs.
    RunList port = runs;
    port.items += runs.count > 1;
    port.count -= runs.count > 1;
    RunList first = {.items = runs.items, .count = 1};
    for (int whole = 0; whole < 2; whole++) {
        Comparison *comparison = compare_runs(arena, &options, whole ? runs : first, port);
        Report report = {"fuzz", comparison, summarise_times(comparison)};
        json_take_text(arena, report_as_json(&report));
        report_as_junit(&report);
        report_times(&report);
    }
    reference_encode(arena, runs, call, WINDOW, options.tolerance);
}

int LLVMFuzzerTestOneInput(const char *data, size_t size) {
    Arena *arena = arena_new();
    RunList runs = {0};
    Call call = {0};
    reference_decode(arena, data, size, &runs, &call);
    // A mutation never gets past the checksum, so the body is also given a right one.
    const char *body = memchr(data, '\n', size);
    body = body ? body + 1 : data;
    Text sealed = reference_seal(arena, body, size - (size_t)(body - data));
    runs = (RunList){0};
    call = (Call){0};
    if (!reference_decode(arena, sealed.bytes, sealed.length, &runs, &call))
        use(arena, runs, &call);
    arena_free(arena);
    return 0;
}
