// The frame of a comparison: it pairs the two sides' kernels, calls the stages that compare data
// and output, and checks how the runs ended and that there was any evidence at all.
#include "verify/compare/comparison.h"

#include "support/files.h"
#include "support/process.h"
#include "support/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const char *const topic_names[TOPIC_COUNT] = {
    "exit status", "output lines", "output files", "launch buffers",
    "copies back", "speed",        "sanitizer",
};

Comparison *comparison_new(Arena *arena, const Options *options) {
    Comparison *comparison = NEW(arena, Comparison);
    comparison->arena = arena;
    comparison->options = options;
    return comparison;
}

Finding *add_finding(Comparison *comparison, Topic topic, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Finding *finding = NEW(comparison->arena, Finding);
    finding->topic = topic;
    finding->message = arena_vprintf(comparison->arena, format, arguments);
    va_end(arguments);
    PUSH(comparison->arena, comparison->findings, finding);
    comparison->scores[topic].failed++;
    return finding;
}

Finding *add_doubt(Comparison *comparison, Topic topic, const char *key, const char *format, ...) {
    key = arena_printf(comparison->arena, "doubt %s", key);
    if (map_get(&comparison->noted, key))
        return NULL;
    va_list arguments;
    va_start(arguments, format);
    Finding *doubt = NEW(comparison->arena, Finding);
    *doubt = (Finding){.topic = topic,
                       .message = arena_vprintf(comparison->arena, format, arguments),
                       .is_doubt = true};
    va_end(arguments);
    map_put(comparison->arena, &comparison->noted, key, doubt);
    PUSH(comparison->arena, comparison->doubts, doubt);
    return doubt;
}

void place_finding(Finding *finding, const KernelPair *kernel, size_t launch) {
    finding->kernel = kernel;
    finding->launch = launch;
    if (kernel->details) {
        finding->file = kernel->details->file;
        finding->line = kernel->details->line;
    }
}

void add_note(Comparison *comparison, const char *key, const char *format, ...) {
    if (map_get(&comparison->noted, key))
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *note = arena_vprintf(comparison->arena, format, arguments);
    va_end(arguments);
    map_put(comparison->arena, &comparison->noted, key, note);
    PUSH(comparison->arena, comparison->notes, note);
}

// ---- Kernels

// The function's own name, without scopes and template arguments.
static const char *plain_name(Arena *arena, const char *mangled) {
    const char *name = mangled, *next = strstr(mangled, "_Z");
    if (!next)
        return name;
    bool is_nested = next[2] == 'N';
    next += 2 + is_nested;
    do {
        next += *next == 'L';
        char *start;
        size_t length = isdigit((unsigned char)*next) ? strtoul(next, &start, 10) : 0;
        if (!length || length > strlen(start))
            break;
        name = arena_strndup(arena, start, length);
        next = start + length;
    } while (is_nested);
    return name;
}

static KernelPair *add_pair(Comparison *c, const Kernel *kernel) {
    KernelPair *pair = NEW(c->arena, KernelPair);
    pair->title = equals(kernel->mangled_name, C2CL_TRACE_GRAPH)
                      ? "graph"
                      : plain_name(c->arena, kernel->mangled_name);
    PUSH(c->arena, c->kernels, pair);
    return pair;
}

// nvcc and clang mangle some names differently: those of static kernels, and those with lambdas.
// They are paired by their plain names, in the order of their first launch.
static void pair_port_kernel(Comparison *c, const Kernel *kernel, bool by_plain_name) {
    if (map_get(&c->by_port_name, kernel->mangled_name))
        return;
    KernelPair *pair = map_get(&c->by_reference_name, kernel->mangled_name);
    if ((!pair || pair->port_name) && by_plain_name) {
        const char *name = plain_name(c->arena, kernel->mangled_name);
        pair = NULL;
        FOR_EACH (KernelPair, other, c->kernels)
            if (!pair && !other->port_name && equals(other->title, name))
                pair = other;
        pair = pair ? pair : add_pair(c, kernel);
    }
    if (pair) {
        pair->port_name = kernel->mangled_name;
        map_put(c->arena, &c->by_port_name, kernel->mangled_name, pair);
    }
}

// A port names its files from the root of its tree, which lies at or above a given source.
const char *find_source(Arena *arena, const Options *options, const char *file) {
    bool is_prebuilt = options->port || options->port_exe;
    FOR_EACH (const char, word, options->compile) {
        for (size_t end = strlen(word); is_prebuilt && file_exists(word) && end-- > 0;) {
            const char *path =
                arena_printf(arena, "%.*s/%s", (int)end, word, file + (*file == '/'));
            if (word[end] == '/' && file_exists(path))
                return path;
        }
    }
    return file;
}

static void give_titles(Comparison *c) {
    FOR_EACH (const Run, run, c->port) {
        FOR_EACH (const Kernel, kernel, run->kernels) {
            KernelPair *pair = map_get(&c->by_port_name, kernel->mangled_name);
            if (kernel->name && !pair->details) {
                Kernel *details = arena_copy(c->arena, kernel, sizeof *kernel);
                details->file =
                    kernel->file ? find_source(c->arena, c->options, kernel->file) : NULL;
                pair->details = details;
                pair->title = kernel->name;
            }
        }
    }
    Map uses = {0};
    FOR_EACH (KernelPair, pair, c->kernels) {
        size_t count = (size_t)map_get(&uses, pair->title) + 1;
        map_put(c->arena, &uses, pair->title, (void *)count);
        if (count > 1)
            pair->title = arena_printf(c->arena, "%s#%zu", pair->title, count);
    }
}

void pair_kernels(Comparison *c) {
    FOR_EACH (const Run, run, c->reference) {
        FOR_EACH (const Kernel, kernel, run->kernels) {
            if (map_get(&c->by_reference_name, kernel->mangled_name))
                continue;
            KernelPair *pair = add_pair(c, kernel);
            pair->reference_name = kernel->mangled_name;
            map_put(c->arena, &c->by_reference_name, kernel->mangled_name, pair);
        }
    }
    for (int by_plain_name = 0; by_plain_name < 2; by_plain_name++)
        FOR_EACH (const Run, run, c->port)
            FOR_EACH (const Kernel, kernel, run->kernels)
                pair_port_kernel(c, kernel, by_plain_name);
    give_titles(c);
}

// ---- How the runs ended

static const char *last_words(Arena *arena, const char *errors) {
    enum { SHOWN = 600 };
    size_t length = strlen(errors);
    while (length && isspace((unsigned char)errors[length - 1]))
        length--;
    size_t start = length > SHOWN ? length - SHOWN : 0;
    return length ? arena_printf(arena, "; it said:\n%.*s", (int)(length - start), errors + start)
                  : "";
}

static void report_crash(Comparison *c, const Run *run) {
    const char *what =
        run->flooded
            ? arena_printf(c->arena, "printed over %d MiB and was stopped", OUTPUT_LIMIT_MIB)
        : run->timed_out
            ? arena_printf(c->arena, "was stopped at the time limit of %g s", c->options->timeout)
            : arena_printf(c->arena, "crashed (%s)", strsignal(run->signal));
    const Event *last = NULL;
    FOR_EACH (const Event, event, run->events)
        if (event->kind == EVENT_LAUNCH && (!last || last->state != LAUNCH_UNFINISHED))
            last = event;
    const char *said = last_words(c->arena, run->errors);
    if (!last) {
        add_finding(
            c, TOPIC_STATUS, "the port %s%s%s", what,
            run->kind == RUN_DATA ? " before its first launch" : " in a run without capture", said);
        return;
    }
    const KernelPair *kernel = map_get(&c->by_port_name, last->series);
    place_finding(add_finding(c, TOPIC_STATUS, "the port %s %s launch %zu of %s%s", what,
                              last->state == LAUNCH_UNFINISHED ? "in" : "on the host, after",
                              last->number, kernel->title, said),
                  kernel, last->number);
}

static void compare_endings(Comparison *c) {
    int expected = c->reference.items[0]->status;
    c->scores[TOPIC_STATUS].compared = c->port.count;
    FOR_EACH (const Run, run, c->port) {
        if (run_crashed(run))
            report_crash(c, run);
        else if (run->status != expected)
            add_finding(c, TOPIC_STATUS, "the port's exit status is %d, but %d with CUDA%s",
                        run->status, expected, last_words(c->arena, run->errors));
        else
            continue;
        return;
    }
    c->scores[TOPIC_STATUS].identical = c->port.count;
    if (expected)
        add_note(c, "status", "both programs ended with status %d", expected);
}

// Without captured data, nothing else would notice a kernel that one side never ran.
static void require_same_kernels(Comparison *c) {
    FOR_EACH (const KernelPair, kernel, c->kernels)
        if (!c->findings.count && !kernel->reference_name != !kernel->port_name)
            place_finding(add_finding(c, TOPIC_LAUNCHES, "%s ran only %s", kernel->title,
                                      kernel->port_name ? "in the port" : "with CUDA"),
                          kernel, 0);
}

static void require_evidence(Comparison *c) {
    const Score *s = c->scores;
    size_t data = s[TOPIC_LAUNCHES].compared + s[TOPIC_COPIES].compared;
    bool unstable = c->has_unstable_data;
    size_t output = s[TOPIC_OUTPUT].compared + s[TOPIC_FILES].compared;
    if (c->findings.count || c->doubts.count ||
        (c->kernels.count && (data || (output && !unstable))))
        return;
    if (!c->kernels.count && data)
        add_note(c, "no kernel", "no kernel was launched");
    else
        add_doubt(c, TOPIC_STATUS, "nothing", "nothing was compared: %s",
                  unstable           ? "all device data was set aside; does the program seed "
                                       "its random numbers from the clock?"
                  : c->kernels.count ? "the program has no results that can be seen"
                                     : "no kernel was launched and nothing was copied back");
}

Comparison *compare_runs(Arena *arena, const Options *options, RunList reference, RunList port) {
    Comparison *comparison = comparison_new(arena, options);
    comparison->reference = reference;
    comparison->port = port;
    pair_kernels(comparison);
    compare_device_data(comparison);
    compare_endings(comparison);
    compare_outputs(comparison);
    if (options->depth == CHECK_OUTPUT)
        require_same_kernels(comparison);
    require_evidence(comparison);
    FOR_EACH (Finding, doubt, comparison->doubts) {
        PUSH(arena, comparison->findings, doubt);
        comparison->scores[doubt->topic].failed++;
    }
    return comparison;
}
