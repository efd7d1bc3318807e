// `cuda2cl bench`: each program is compared and timed in a process of its own, which hands back
// its report as JSON. The summary is written again after each, so an interruption loses little.
#include "verify/commands.h"

#include "support/files.h"
#include "support/status.h"
#include "support/strings.h"
#include "verify/report/report.h"
#include "verify/session/session.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { KERNELS, GENERIC, PROGRAM, COLD, OWN, FIRST, MEASURE_COUNT, BENCH_VERSION = 1 };

static const struct {
    const char *option, *title;
    const char *part, *key; // where a report has the speed-up
} measures[MEASURE_COUNT] = {
    [KERNELS] = {"kernels", "kernel time", "all_kernels", "speed_up"},
    [GENERIC] = {"generic", "kernel time, specialisation off", "all_kernels", "generic_speed_up"},
    [PROGRAM] = {"program", "whole program, warm cache", "program", "speed_up"},
    [COLD] = {"cold", "whole program, cold cache", "program", "cold_speed_up"},
    [OWN] = {"own", "own timers, later runs", "own_timers", "speed_up"},
    [FIRST] = {"first", "own timers, first run", "own_timers", "first_speed_up"},
};

typedef struct {
    Options options;
    const char *name, *result_path;
    pid_t worker;
} Program;

typedef struct {
    Arena *arena;
    const Options *options;
    LIST(Program *) programs;
    json_t *reports;
    int name_width;
} Bench;

// ---- One program

static bool read_measures(Arena *arena, const char *list, bool wanted[MEASURE_COUNT]) {
    for (char *rest = arena_strdup(arena, list); rest;) {
        const char *word = strsep(&rest, ",");
        size_t i = 0;
        while (i < MEASURE_COUNT && !equals(measures[i].option, word))
            i++;
        if (i == MEASURE_COUNT)
            return !report_failure(
                "--measure takes kernels, generic, program, cold, own and first, not '%s'", word);
        wanted[i] = true;
    }
    // A program's own timers are read from the same runs.
    wanted[PROGRAM] |= wanted[OWN];
    wanted[COLD] |= wanted[FIRST];
    return true;
}

static bool run_if(bool is_wanted, Session *s, Side side, RunKind kind) {
    return !is_wanted || !session_port_is_alive(s) || session_run(s, side, kind);
}

// The sides take turns, so that a change in the machine's state touches both.
static bool run_both_sides(Session *s, const bool *wanted) {
    bool checks_data = s->options->depth != CHECK_OUTPUT;
    bool is_fine = run_if(checks_data, s, SIDE_CUDA, RUN_DATA);
    is_fine = is_fine && run_if(checks_data, s, SIDE_CUDA, RUN_DATA) && // shows what varies
              run_if(checks_data, s, SIDE_PORT, RUN_DATA);
    // Only a traced run shows that a program launched its kernels.
    bool needs_trace = !checks_data && !wanted[KERNELS] && !wanted[GENERIC];
    for (size_t i = 0; is_fine && i < (size_t)s->options->runs; i++) {
        bool times_kernels = wanted[KERNELS] || (needs_trace && i == 0);
        is_fine = run_if(times_kernels || wanted[GENERIC], s, SIDE_CUDA, RUN_TIMED) &&
                  run_if(wanted[PROGRAM] || wanted[COLD], s, SIDE_CUDA, RUN_PLAIN) &&
                  run_if(i == 0 && wanted[COLD], s, SIDE_PORT, RUN_COLD);
        for (size_t n = wanted[COLD]; is_fine && i == 0 && n < (size_t)s->options->warm_ups; n++)
            is_fine = run_if(true, s, SIDE_PORT, RUN_WARM_UP);
        is_fine = is_fine && run_if(times_kernels, s, SIDE_PORT, RUN_TIMED) &&
                  run_if(wanted[GENERIC], s, SIDE_PORT, RUN_GENERIC) &&
                  run_if(wanted[PROGRAM], s, SIDE_PORT, RUN_PLAIN);
    }
    return is_fine;
}

static void time_program(Arena *arena, Program *program) {
    Options *options = &program->options;
    bool wanted[MEASURE_COUNT] = {0};
    Session s;
    if (!read_measures(arena, options->measure, wanted) ||
        !options_enter_directory(arena, options) || !session_start(arena, options, &s) ||
        !build_cuda_side(&s) || !build_port(&s) || !run_both_sides(&s, wanted))
        return;
    Comparison *c = compare_runs(arena, options, s.runs[SIDE_CUDA], s.runs[SIDE_PORT]);
    Report report = {s.name, c, summarise_times(c)};
    save_report(program->result_path, json_take_text(arena, report_as_json(&report)));
    folder_remove(s.folder);
}

// ---- The list

static bool add_program(Bench *b, StringList words, StringList flags) {
    Program *program = NEW(b->arena, Program);
    Options *options = &program->options;
    *options = *b->options;
    options->compile = flags;
    // The lists are shared with the other programs until something is added.
    StringList *lists[] = {&options->compile,      &options->inputs,
                           &options->outputs,      &options->ignored_lines,
                           &options->ignored_data, &options->unordered_data,
                           &options->comparing,    &options->ignored_files};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        StringList copy = {0};
        strings_append(b->arena, &copy, *lists[i]);
        *lists[i] = copy;
    }
    if (!options_parse(b->arena, FOR_BENCH, words, options))
        return false;
    if (!options->compile.count && !(options->cuda_exe && (options->port_exe || options->port)))
        return !report_failure("a program needs sources, or --cuda-exe and --port-exe; see "
                               "`cuda2cl bench --help`");
    if (options->runs < 1)
        return !report_failure("bench needs --runs 1 or more");
    options->standard_input = options->standard_input ? options->standard_input : "/dev/null";
    program->name = options->name = program_name(b->arena, options);
    if ((int)strlen(program->name) > b->name_width)
        b->name_width = (int)strlen(program->name);
    PUSH(b->arena, b->programs, program);
    return read_measures(b->arena, options->measure, (bool[MEASURE_COUNT]){0});
}

static bool read_list(Bench *b, const char *path, StringList flags) {
    const char *text = file_read(b->arena, path, NULL);
    if (!text)
        return !report_failure("cannot read %s: %s", path, strerror(errno));
    StringList lines = split_lines(b->arena, text);
    FOR_EACH (const char, line, lines) {
        StringList words = {0};
        if (line[strspn(line, " \t")] != '#' && (!shell_split(b->arena, line, &words) ||
                                                 (words.count && !add_program(b, words, flags))))
            return !report_failure("%s:%zu: this line is not valid", path, line_index + 1);
    }
    return b->programs.count || !report_failure("%s lists no program", path);
}

// A .cu file is a program, and so is a folder with a main.cu. A folder of such folders is several.
static void find_programs(Arena *arena, const char *path, bool descends, StringList *sources) {
    const char *main_file = path_join(arena, path, "main.cu");
    StringList names = {0};
    if (file_exists(main_file) || (descends && ends_with(path, ".cu")))
        PUSH(arena, *sources, file_exists(main_file) ? main_file : path);
    else if (descends && folder_list(arena, path, &names))
        FOR_EACH (const char, name, names)
            find_programs(arena, path_join(arena, path, name), false, sources);
}

static bool collect_programs(Bench *b) {
    StringList sources = {0}, flags = {0};
    FOR_EACH (const char, word, b->options->compile) {
        size_t count = sources.count;
        const char *before = word_index ? b->options->compile.items[word_index - 1] : "";
        if (!equals(before, "-I") && !equals(before, "-L") && !equals(before, "-isystem"))
            find_programs(b->arena, word, true, &sources);
        if (sources.count == count)
            PUSH(b->arena, flags, word);
    }
    FOR_EACH (const char, source, sources)
        if (!add_program(b, (StringList){.items = &source, .count = 1}, flags))
            return false;
    if (b->options->list)
        return read_list(b, b->options->list, flags);
    return sources.count || add_program(b, (StringList){0}, flags);
}

// A program's paths start from its own --directory.
static bool protect_programs(const Bench *b) {
    if (!b->options->json)
        return true;
    const char *here = path_absolute(b->arena, ".");
    StringList outputs = {0};
    PUSH(b->arena, outputs, path_join(b->arena, here, b->options->json));
    FOR_EACH (const Program, program, b->programs) {
        Options options = program->options;
        options.list = options.list ? path_join(b->arena, here, options.list) : NULL;
        if (!options_enter_directory(b->arena, &options) ||
            !protect_what_is_read(b->arena, &options, outputs) || chdir(here) != 0)
            return false;
    }
    return true;
}

// ---- Results

static json_t *field(const json_t *report, const char *part, const char *key) {
    return json_object_get(json_object_get(json_object_get(report, "seconds"), part), key);
}

static const char *text_of(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "none";
}

static bool has_passed(const json_t *report) {
    return json_is_true(json_object_get(report, "passed"));
}

static double speed_up_of(const json_t *report, size_t measure) {
    return has_passed(report)
               ? json_number_value(field(report, measures[measure].part, measures[measure].key))
               : 0;
}

static const char *show_median(Arena *arena, const json_t *report, const char *part,
                               const char *side) {
    double median = json_number_value(json_object_get(field(report, part, side), "median"));
    return median > 0 ? show_seconds(arena, median) : "-";
}

#define ROW_FORMAT "%-*s  %9s %9s %8s %8s  %9s %9s %8s %8s  %8s %8s\n"

static void print_result(const Bench *b, const json_t *report) {
    const char *ratios[MEASURE_COUNT];
    for (size_t i = 0; i < MEASURE_COUNT; i++)
        ratios[i] =
            speed_up_of(report, i) > 0
                ? arena_printf(b->arena, "%.3gx%s", speed_up_of(report, i),
                               json_is_true(json_object_get(report, "same_device")) ? "" : "*")
                : "-";
    const json_t *cause = json_array_get(json_object_get(report, "findings"), 0);
    if (has_passed(report))
        printf(ROW_FORMAT, b->name_width, text_of(report, "name"),
               show_median(b->arena, report, "all_kernels", "cuda"),
               show_median(b->arena, report, "all_kernels", "port"), ratios[KERNELS],
               ratios[GENERIC], show_median(b->arena, report, "program", "cuda"),
               show_median(b->arena, report, "program", "port"), ratios[PROGRAM], ratios[COLD],
               ratios[OWN], ratios[FIRST]);
    else
        printf("%-*s  %s, not counted%s%s\n", b->name_width, text_of(report, "name"),
               text_of(report, "verdict"), cause ? ": " : "",
               cause ? text_of(cause, "message") : "");
    fflush(stdout);
}

// Null if no program has this measure.
static json_t *summary_of(const Bench *b, size_t measure) {
    const json_t *worst = NULL;
    double log_sum = 0;
    int count = 0;
    for (size_t i = 0; i < json_array_size(b->reports); i++) {
        const json_t *report = json_array_get(b->reports, i);
        double ratio = speed_up_of(report, measure);
        if (ratio <= 0)
            continue;
        log_sum += log(ratio);
        count++;
        worst = worst && speed_up_of(worst, measure) <= ratio ? worst : report;
    }
    return worst ? json_pack("{si sf sf ss}", "programs", count, "geometric_mean",
                             exp(log_sum / count), "worst", speed_up_of(worst, measure),
                             "worst_program", text_of(worst, "name"))
                 : json_null();
}

static bool save_results(const Bench *b) {
    json_t *summary = json_object();
    for (size_t i = 0; i < MEASURE_COUNT; i++)
        json_object_set_new(summary, measures[i].option, summary_of(b, i));
    json_t *json = json_pack("{si sb si so sO}", "version", BENCH_VERSION, "complete",
                             json_array_size(b->reports) == b->programs.count, "jobs",
                             (int)b->options->jobs, "summary", summary, "programs", b->reports);
    return save_report(b->options->json, json_take_text(b->arena, json));
}

static void print_summary(const Bench *b, size_t passed) {
    StringList devices = {0}, row = {0};
    for (size_t i = 0; i < json_array_size(b->reports); i++) {
        const json_t *report = json_array_get(b->reports, i);
        if (has_passed(report))
            strings_add_once(b->arena, &devices,
                             arena_printf(b->arena, "CUDA on %s; the port on %s%s",
                                          text_of(report, "cuda_device"),
                                          text_of(report, "port_device"),
                                          json_is_true(json_object_get(report, "same_device"))
                                              ? ""
                                              : " (* not known to be the same device)"));
    }
    Table table = {0};
    STRINGS_ADD(b->arena, &row, "Speed-up over CUDA", "Programs", "Geometric mean", "Worst");
    PUSH(b->arena, table, row);
    for (size_t i = 0; i < MEASURE_COUNT; i++) {
        json_t *summary = summary_of(b, i);
        int count;
        double mean, worst;
        const char *name;
        if (json_unpack(summary, "{si sF sF ss}", "programs", &count, "geometric_mean", &mean,
                        "worst", &worst, "worst_program", &name) == 0) {
            row = (StringList){0};
            STRINGS_ADD(b->arena, &row, measures[i].title, arena_printf(b->arena, "%d", count),
                        arena_printf(b->arena, "%.3fx", mean),
                        arena_printf(b->arena, "%.3fx (%s)", worst, name));
            PUSH(b->arena, table, row);
        }
        json_decref(summary);
    }
    putchar('\n');
    print_table(table);
    printf("\n%zu of %zu programs match and are counted.\n", passed, b->programs.count);
    FOR_EACH (const char, line, devices)
        puts(line);
    if (b->options->jobs > 1)
        printf("Up to %.0f programs ran at once, which disturbs the times.\n", b->options->jobs);
}

// ---- Workers

static bool start_worker(Bench *b, Program *program, const char *folder, size_t index) {
    program->result_path = arena_printf(b->arena, "%s/%zu.json", folder, index);
    fflush(NULL);
    program->worker = fork();
    if (program->worker == 0) {
        time_program(b->arena, program);
        _exit(STATUS_OK);
    }
    return program->worker > 0 || !report_failure("cannot start a process: %s", strerror(errno));
}

// Returns whether the program that finished counts.
static bool await_worker(Bench *b) {
    pid_t worker = wait(NULL);
    FOR_EACH (const Program, program, b->programs) {
        if (program->worker != worker)
            continue;
        json_t *report = json_load_file(program->result_path, 0, NULL);
        if (!report)
            report = json_pack("{so ss sb}", "name", json_display_string(program->name), "verdict",
                               "ERROR", "passed", false);
        print_result(b, report);
        json_array_append_new(b->reports, report);
        return has_passed(report);
    }
    return false;
}

static int run_programs(Bench *b) {
    const char *folder = folder_temporary(b->arena);
    if (!folder)
        return report_failure("cannot make a temporary folder: %s", strerror(errno));
    if (!save_results(b))
        return STATUS_FAILURE;
    printf("%-*s  %-37s  %-37s  %s\n", b->name_width, "", "Kernel time", "Whole program",
           "Own timers");
    printf(ROW_FORMAT, b->name_width, "", "CUDA", "Port", "Speed-up", "Generic", "CUDA", "Port",
           "Speed-up", "Cold", "Speed-up", "First");
    size_t started = 0, passed = 0, total = b->programs.count;
    bool is_fine = true;
    for (size_t finished = 0; finished < started || (is_fine && started < total); finished++) {
        while (is_fine && started < total &&
               (double)(started - finished) < fmax(b->options->jobs, 1))
            started += is_fine = start_worker(b, b->programs.items[started], folder, started);
        passed += await_worker(b);
        is_fine &= save_results(b);
    }
    print_summary(b, passed);
    return !is_fine ? STATUS_FAILURE : passed < total ? STATUS_FINDINGS : STATUS_OK;
}

int bench_main(Arena *arena, const char *translator, int argc, char **argv) {
    Options options = options_default(FOR_BENCH, translator);
    if (!options_parse(arena, FOR_BENCH, options_words(arena, argc, argv), &options))
        return STATUS_FAILURE;
    if (options.help) {
        options_print_help(FOR_BENCH);
        return STATUS_OK;
    }
    Bench bench = {.arena = arena, .options = &options};
    if (!options_enter_directory(arena, &options))
        return STATUS_FAILURE;
    options.directory = NULL;
    if (!collect_programs(&bench) || !protect_programs(&bench))
        return STATUS_FAILURE;
    const char *library = build_capture_library(arena, &options);
    if (!library)
        return STATUS_FAILURE;
    FOR_EACH (Program, program, bench.programs)
        if (!program->options.capture_library && equals(program->options.nvcc, options.nvcc))
            program->options.capture_library = library;
    bench.reports = json_array();
    int status = run_programs(&bench);
    json_decref(bench.reports);
    return status;
}
