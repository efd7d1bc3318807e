// `cuda2cl verify`: gets the runs of the CUDA side, live or from a reference, then the port's.
#include "verify/commands.h"

#include "support/files.h"
#include "support/status.h"
#include "support/strings.h"
#include "verify/report/report.h"
#include "verify/runs/reference.h"
#include "verify/session/sanitize.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const char *find_conflict(const Options *o) {
    bool builds_cuda = !o->cuda_exe && !o->against && !o->sanitize;
    bool translates = !o->port && !o->port_exe && !o->record;
    if (!!o->record + !!o->against + !!o->pack > 1)
        return "--record, --against and --pack exclude each other";
    if (o->sanitize && (o->record || o->pack || o->cuda_exe))
        return "--sanitize runs only the port: use it alone, or with --against";
    if (o->port && o->port_exe)
        return "--port and --port-exe exclude each other";
    if (o->against && o->cuda_exe)
        return "--against and --cuda-exe exclude each other";
    if (o->record && (o->json || o->junit || o->html || o->max_slowdown > 0))
        return "--record compares nothing, so it has no report and no --max-slowdown";
    if (o->record && o->depth == CHECK_OUTPUT)
        return "a reference needs --check copies or data";
    if (o->runs == 0 && (o->max_slowdown > 0 || o->depth == CHECK_OUTPUT))
        return "--max-slowdown and --check output need timed runs, but --runs is 0";
    if ((builds_cuda || translates) && !o->compile.count)
        return "no source file was given; see `cuda2cl verify --help`";
    return NULL;
}

static bool run_cuda_side(Session *s) {
    // The second run shows what is not the same from run to run.
    for (int i = 0; i < 2 && s->options->depth != CHECK_OUTPUT; i++)
        if (!session_run(s, SIDE_CUDA, RUN_DATA))
            return false;
    for (size_t i = 0; i < (size_t)s->options->runs; i++)
        if (!session_run(s, SIDE_CUDA, RUN_TIMED))
            return false;
    return true;
}

static bool run_port(Session *s) {
    if (s->options->depth != CHECK_OUTPUT && !session_run(s, SIDE_PORT, RUN_DATA))
        return false;
    s->times_cold_run = true;
    size_t runs = (size_t)s->options->runs;
    for (size_t i = 0; runs && i <= runs && session_port_is_alive(s); i++)
        if (!session_run(s, SIDE_PORT, i ? RUN_TIMED : RUN_COLD))
            return false;
    // By now the port has its specialised kernels, which the first capture may not have seen.
    return !runs || s->options->depth == CHECK_OUTPUT || !session_port_is_alive(s) ||
           session_run(s, SIDE_PORT, RUN_DATA);
}

static int record(Session *s) {
    if (!build_cuda_side(s) || !run_cuda_side(s))
        return STATUS_FAILURE;
    const char *path = s->options->record;
    const Run *first = s->runs[SIDE_CUDA].items[0];
    if (!first->events.count && !runs_find(s->runs[SIDE_CUDA], RUN_TIMED, 0))
        return report_failure(
            "the CUDA program launched and copied nothing: there is no reference");
    Call call = session_call(s);
    Text file = reference_encode(s->arena, s->runs[SIDE_CUDA], &call, s->options->keep_bytes,
                                 s->options->tolerance);
    if (!file_write(path, file.bytes, file.length))
        return report_failure("cannot write %s: %s", path, strerror(errno));
    printf("Recorded %s on %s in %s: %zu launches and copies, exit status %d, %zu KiB.\n", s->name,
           first->device, path, first->events.count, first->status, (file.length + 1023) / 1024);
    return STATUS_OK;
}

static const char *show_arguments(Arena *arena, StringList arguments) {
    return arguments.count ? arena_printf(arena, "the arguments `%s`", shell_join(arena, arguments))
                           : "no arguments";
}

// The files that a reference holds are compared whether or not --output names them again.
static bool adopt_outputs(Session *s, Options *options) {
    const Run *first = s->runs[SIDE_CUDA].items[0];
    Map named = {0};
    FOR_EACH (const char, option, options->outputs) {
        const char *name = output_file(s->arena, option);
        map_put(s->arena, &named, name, name);
        if (!run_output(first, name))
            return !report_failure("%s was recorded without --output %s", options->against, name);
    }
    FOR_EACH (const Output, output, first->outputs)
        if (*output->name && !equals(output->name, STANDARD_ERROR) && !output->is_found &&
            !map_get(&named, output->name))
            PUSH(s->arena, options->outputs, output->name);
    return session_collect_inputs(s);
}

static bool load_reference(Session *s, Options *options) {
    size_t size = 0;
    Call call = {0};
    const char *path = options->against, *bytes = file_read(s->arena, path, &size);
    const char *problem = bytes
                              ? reference_decode(s->arena, bytes, size, &s->runs[SIDE_CUDA], &call)
                              : strerror(errno);
    if (problem)
        return !report_failure("cannot use the reference %s: %s", path, problem);
    const char *recorded = show_arguments(s->arena, call.arguments);
    const char *given = show_arguments(s->arena, options->arguments);
    if (!equals(recorded, given))
        return !report_failure("%s was recorded with %s, but this call has %s", path, recorded,
                               given);
    return adopt_outputs(s, options) &&
           (call.input_hash == session_call(s).input_hash ||
            !report_failure("%s was recorded with other input files or other standard input",
                            path));
}

static void check_speed(Comparison *c, const Timings *t) {
    double limit = c->options->max_slowdown, ratio = speed_up(t->kernels.cuda, t->kernels.port);
    c->scores[TOPIC_SPEED].compared = ratio > 0;
    if (ratio <= 0) {
        add_finding(c, TOPIC_SPEED, "--max-slowdown cannot be checked: a side has no kernel times");
    } else if (1 / ratio > limit) {
        const TimeRow *worst = t->rows.items[0];
        FOR_EACH (const TimeRow, row, t->rows)
            if (row->kernel &&
                row->port.median - row->cuda.median > worst->port.median - worst->cuda.median)
                worst = row;
        place_finding(add_finding(c, TOPIC_SPEED,
                                  "the port's kernels take %.3g times as long as CUDA's%s, and the "
                                  "limit is %g; %s loses the most",
                                  1 / ratio, t->same_device ? "" : " (on another device)", limit,
                                  worst->title),
                      worst->kernel, 0);
    }
}

static int publish(const Options *options, const Report *report) {
    report_print(report);
    Arena *arena = report->comparison->arena;
    bool is_saved = save_report(options->json, json_take_text(arena, report_as_json(report)));
    is_saved &= save_report(options->junit, report_as_junit(report));
    is_saved &= !options->html || save_report(options->html, report_as_html(report));
    return !is_saved                            ? STATUS_FAILURE
           : report->comparison->findings.count ? STATUS_FINDINGS
                                                : STATUS_OK;
}

static int compare(Session *s, Options *options) {
    bool is_live = !options->against && !options->sanitize;
    if ((options->against && !load_reference(s, options)) || (is_live && !build_cuda_side(s)) ||
        !build_port(s) || (is_live && !run_cuda_side(s)))
        return STATUS_FAILURE;
    bool has_reference = s->runs[SIDE_CUDA].count > 0;
    if (has_reference && !run_port(s))
        return STATUS_FAILURE;
    Comparison *c = has_reference
                        ? compare_runs(s->arena, options, s->runs[SIDE_CUDA], s->runs[SIDE_PORT])
                        : comparison_new(s->arena, options);
    Report report = {s->name, c, summarise_times(c)};
    if (report.timings.kernels.port.runs)
        report.timings.peak = measure_peak();
    if (options->max_slowdown > 0)
        check_speed(c, &report.timings);
    return options->sanitize && !sanitize_port(s, c) ? STATUS_FAILURE : publish(options, &report);
}

int verify_main(Arena *arena, const char *translator, int argc, char **argv) {
    Options options = options_default(FOR_VERIFY, translator);
    if (!options_parse(arena, FOR_VERIFY, options_words(arena, argc, argv), &options))
        return STATUS_FAILURE;
    if (options.help) {
        options_print_help(FOR_VERIFY);
        return STATUS_OK;
    }
    const char *conflict = find_conflict(&options);
    if (conflict)
        return report_failure("%s", conflict);
    Session session;
    StringList outputs = {0};
    if (!options_enter_directory(arena, &options))
        return STATUS_FAILURE;
    STRINGS_ADD(arena, &outputs, options.record, options.json, options.junit, options.html);
    if (!protect_what_is_read(arena, &options, outputs) ||
        !session_start(arena, &options, &session))
        return STATUS_FAILURE;
    if (!options.pack)
        return options.record ? record(&session) : compare(&session, &options);
    if (!pack_comparison(&session))
        return STATUS_FAILURE;
    printf("Copy %s to the machine with the GPU, and run %s there.\n", options.pack,
           path_join(arena, options.pack, "compare"));
    return STATUS_OK;
}
