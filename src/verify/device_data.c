// Walks through the launches and copies of the CUDA run, and compares each with the port's. Types
// come from the port's kernels. Where the port differs, a second CUDA run shows whether CUDA's own
// results vary: in their rounding, in their order, or so that they have to be set aside.
#include "verify/comparison.h"

#include "support/strings.h"

#include <math.h>
#include <string.h>

enum {
    MAX_DATA_FINDINGS = 50,
    MAX_ROUNDING = 100, // times the tolerance; larger differences are not put down to rounding
    NOISE_MARGIN = 10,  // two runs show only a part of what can happen
    RACE_REACH = 64     // how far racing threads are taken to move an event within its series
};

typedef enum { AS_USUAL, UNORDERED, IGNORED } Treatment;

// What the port's trace has told so far about one allocation.
typedef struct {
    LIST(const Buffer *) typed; // the distinct pointers into it that kernels were given
    const Event *last_writer;
    const char *bad_upload;
    LIST(const Buffer *) named[IGNORED + 1]; // parts that an option names, by treatment
} History;

typedef struct {
    Comparison *comparison;
    Arena *arena;
    const Run *reference, *second, *port; // `second` is another CUDA run, or NULL
    History *histories;                   // parallel to the port's allocations
    LIST(const Buffer *) resized;         // of the reference, with another size in the port
    Map miscounted;                       // series that have their finding
} Walk;

// The same step in two runs.
typedef struct {
    const Run *runs[2];
    const Event *events[2];
} Step;

static const Allocation *find_allocation(const Run *run, const Event *event, uint64_t address) {
    for (size_t i = event->allocation_count; i-- > 0;)
        if (address - run->allocations.items[i].address < run->allocations.items[i].size)
            return &run->allocations.items[i];
    return NULL;
}

// Addresses differ from run to run, but offsets into allocations do not.
static PointerMatch match_pointers(const void *context, uint64_t expected, uint64_t actual) {
    const Step *step = context;
    const Allocation *a = find_allocation(step->runs[0], step->events[0], expected);
    const Allocation *b = find_allocation(step->runs[1], step->events[1], actual);
    if (!a || !b)
        return POINTERS_UNKNOWN;
    return expected - a->address == actual - b->address ? POINTERS_SAME : POINTERS_DIFFERENT;
}

static History *history_of(const Walk *w, const Event *event, const Buffer *buffer) {
    const Allocation *allocation = find_allocation(w->port, event, buffer->address);
    return allocation ? &w->histories[allocation - w->port->allocations.items] : NULL;
}

static void collect_types(Walk *w) {
    Map seen = {0};
    FOR_EACH (const Event, event, w->port->events) {
        FOR_EACH (const Buffer, buffer, event->buffers) {
            History *history = layout_size(buffer->layout) ? history_of(w, event, buffer) : NULL;
            const char *key = arena_printf(w->arena, "%p %llx", (void *)history,
                                           (unsigned long long)buffer->address);
            if (history && !map_get(&seen, key)) {
                map_put(w->arena, &seen, key, buffer);
                PUSH(w->arena, history->typed, buffer);
            }
        }
    }
}

// A copy has the type of the nearest pointer that a kernel was given into the same allocation.
static ElementRules rules_for(const Walk *w, const Event *event, const Buffer *buffer) {
    ElementRules rules = {.layout = buffer->layout,
                          .tolerance = w->comparison->options->tolerance,
                          .match_pointers = match_pointers};
    const History *history = history_of(w, event, buffer);
    if (layout_size(rules.layout) || !history || !history->typed.count)
        return rules;
    const Buffer *nearest = history->typed.items[0];
    FOR_EACH (const Buffer, typed, history->typed)
        if (buffer->address - typed->address < buffer->address - nearest->address)
            nearest = typed;
    size_t size = layout_size(nearest->layout);
    rules.layout = nearest->layout;
    rules.phase = (buffer->address % size + size - nearest->address % size) % size;
    return rules;
}

static const Buffer *same_buffer(const Event *event, const Buffer *like) {
    if (event)
        FOR_EACH (const Buffer, buffer, event->buffers)
            if (buffer->argument == like->argument && buffer->offset == like->offset)
                return buffer->contents.bytes ? buffer : NULL;
    return NULL;
}

static Difference compare_step(const Walk *w, const Step *step, const Buffer *expected,
                               ElementRules rules) {
    const Buffer *actual = same_buffer(step->events[1], expected);
    rules.context = step;
    return actual->contents.size == expected->contents.size
               ? contents_compare(w->arena, &expected->contents, &actual->contents, &rules)
               : (Difference){.differs = true, .excess = INFINITY};
}

// `typed` is an event of the port in the same series.
static bool events_agree(const Walk *w, const Step *step, const Event *typed) {
    size_t compared = 0;
    FOR_EACH (const Buffer, expected, step->events[0]->buffers) {
        const Buffer *like = same_buffer(typed, expected);
        if (!expected->contents.bytes || !like || !same_buffer(step->events[1], expected))
            continue;
        if (compare_step(w, step, expected, rules_for(w, typed, like)).differs)
            return false;
        compared++;
    }
    return compared > 0;
}

// The event of `run` that stands for `expected`: the one with its number or, where host threads
// race, the nearest that agrees with it. `series` is the port's name for the series.
static const Event *counterpart(const Walk *w, const Run *run, const Event *expected,
                                const char *series) {
    const char *own_series = run == w->port ? series : expected->series;
    const Event *typed = run_event(w->arena, w->port, series, expected->number);
    bool searches = typed && run_series_is_racing(w->port, series) &&
                    w->comparison->findings.count < MAX_DATA_FINDINGS;
    for (size_t i = 0; searches && i <= (size_t)2 * RACE_REACH; i++) {
        size_t number = i % 2 ? expected->number + i / 2 + 1 : expected->number - i / 2;
        const Event *other = run_event(w->arena, run, own_series, number);
        if (other && events_agree(w, &(Step){{w->reference, run}, {expected, other}}, typed))
            return other;
    }
    return run_event(w->arena, run, own_series, expected->number);
}

static const char *argument_name(Arena *arena, const Buffer *buffer) {
    const char *name = buffer->name && *buffer->name
                           ? buffer->name
                           : arena_printf(arena, "%d", buffer->argument + 1);
    return buffer->layout ? name : arena_printf(arena, "%s+%zu", name, buffer->offset);
}

static const KernelPair *kernel_of(const Walk *w, const Event *port_event) {
    return map_get(&w->comparison->by_port_name, port_event->series);
}

static bool is_named(const Walk *w, StringList list, const Event *event, const Buffer *buffer) {
    const char *title = kernel_of(w, event)->title;
    const char *names[] = {title, arena_strndup(w->arena, title, strcspn(title, "<#"))};
    for (size_t i = 0; list.count && i < COUNT_OF(names); i++)
        if (strings_contain(list, names[i]) ||
            strings_contain(
                list, arena_printf(w->arena, "%s:%s", names[i], argument_name(w->arena, buffer))))
            return true;
    return false;
}

static bool overlap(const Buffer *a, const Buffer *b) {
    return a->address - b->address < b->contents.size || b->address - a->address < a->contents.size;
}

// What an option says of a kernel's result also holds where that is read or copied, until another
// kernel writes it.
static Treatment treatment_of(const Walk *w, const Event *event, const Buffer *buffer) {
    const Options *options = w->comparison->options;
    const StringList lists[] = {
        [UNORDERED] = options->unordered_data, [IGNORED] = options->ignored_data};
    History *history = history_of(w, event, buffer);
    bool is_written = event->kind == EVENT_LAUNCH && !buffer->is_read_only;
    Treatment result = AS_USUAL;
    for (Treatment treatment = UNORDERED; treatment <= IGNORED; treatment++) {
        bool applies = event->kind == EVENT_LAUNCH && is_named(w, lists[treatment], event, buffer);
        for (size_t i = history ? history->named[treatment].count : 0; i-- > 0;) {
            __typeof__(history->named[0]) *parts = &history->named[treatment];
            if (overlap(parts->items[i], buffer) && is_written)
                parts->items[i] = parts->items[--parts->count];
            else
                applies |= overlap(parts->items[i], buffer);
        }
        if (applies && is_written && history)
            PUSH(w->arena, history->named[treatment], buffer);
        result = applies ? treatment : result;
    }
    return result;
}

static const char *subject(const Walk *w, const Event *event, const Buffer *buffer) {
    if (event->kind == EVENT_LAUNCH)
        return arena_printf(w->arena, "argument %s of %s", argument_name(w->arena, buffer),
                            kernel_of(w, event)->title);
    return arena_printf(w->arena, "the copy of %zu bytes to the %s", buffer->contents.size,
                        event->kind == EVENT_UPLOAD ? "device" : "host");
}

// A launch whose input came wrong from the host is not the first cause.
static void blame_uploads(Walk *w, const Event *event) {
    FOR_EACH (const Buffer, buffer, event->buffers) {
        History *history = history_of(w, event, buffer);
        if (history && history->bad_upload && !w->comparison->findings.count)
            add_finding(w->comparison, TOPIC_COPIES, "the host code sent other data in %s",
                        history->bad_upload);
    }
}

static void report_difference(Walk *w, const Event *event, const Buffer *buffer,
                              const Difference *difference) {
    Comparison *c = w->comparison;
    History *history = history_of(w, event, buffer);
    const char *what = arena_printf(w->arena, "%s, %s %zu: %s", subject(w, event, buffer),
                                    event->kind == EVENT_LAUNCH ? "after launch" : "number",
                                    event->number, describe_difference(w->arena, difference));
    if (event->kind == EVENT_UPLOAD) {
        if (history)
            history->bad_upload = what;
        return;
    }
    Topic topic = event->kind == EVENT_LAUNCH ? TOPIC_LAUNCHES : TOPIC_COPIES;
    if (c->findings.count >= MAX_DATA_FINDINGS) {
        c->scores[topic].failed++;
        return;
    }
    blame_uploads(w, event);
    const Event *writer = event->kind == EVENT_LAUNCH ? event
                          : history                   ? history->last_writer
                                                      : NULL;
    const char *remark = buffer->is_read_only ? " (the kernel only reads it)"
                         : writer && writer != event
                             ? arena_printf(w->arena, " (last written by launch %zu of %s)",
                                            writer->number, kernel_of(w, writer)->title)
                             : "";
    Finding *finding = add_finding(c, topic, "%s%s", what, remark);
    finding->difference = *difference;
    if (event->kind == EVENT_LAUNCH)
        finding->argument = argument_name(w->arena, buffer);
    if (writer)
        place_finding(finding, kernel_of(w, writer), writer->number);
}

typedef struct {
    Difference difference;
    const char *note; // how it was compared, or why it was not
    bool is_set_aside;
} Outcome;

static const char other_size[] = "its size is not the same on both sides";
static const char varies[] = "it differs between two runs with CUDA";

static Outcome set_aside(const char *why) { return (Outcome){.note = why, .is_set_aside = true}; }

// The port differs, and is allowed what two runs with CUDA differ by.
static Outcome allow_for_variation(const Walk *w, const Step *step, const Buffer *expected,
                                   ElementRules rules, Difference difference) {
    const Event *event = step->events[0];
    Step again = {{w->reference, w->second},
                  {event, counterpart(w, w->second, event, step->events[1]->series)}};
    Outcome unstable = set_aside(varies);
    if (!same_buffer(again.events[1], expected))
        return event->number > run_series_length(w->second, event->series)
                   ? unstable
                   : (Outcome){.difference = difference};
    const char *note = NULL;
    double noise = compare_step(w, &again, expected, rules).excess;
    if (noise > MAX_ROUNDING && !rules.any_order) {
        rules.any_order = true;
        noise = compare_step(w, &again, expected, rules).excess;
        note = "in any order, since CUDA's order varies";
    }
    if (noise > MAX_ROUNDING)
        return unstable;
    if (note)
        difference = compare_step(w, step, expected, rules);
    if (difference.differs && difference.excess <= noise * NOISE_MARGIN) {
        difference.differs = false;
        note = arena_printf(w->arena, "with %.3g times the tolerance, since CUDA's rounding varies",
                            noise * NOISE_MARGIN);
    }
    return (Outcome){.difference = difference, .note = note};
}

static Outcome judge(Walk *w, const Step *step, const Buffer *expected, const Buffer *actual) {
    Treatment treatment = treatment_of(w, step->events[1], actual);
    if (expected->contents.size != actual->contents.size) {
        PUSH(w->arena, w->resized, expected);
        return set_aside(other_size);
    }
    if (treatment == IGNORED)
        return set_aside("--ignore-data names it");
    ElementRules rules = rules_for(w, step->events[1], actual);
    rules.any_order = treatment == UNORDERED;
    Outcome outcome = {.difference = compare_step(w, step, expected, rules)};
    if (outcome.difference.differs && w->second)
        outcome = allow_for_variation(w, step, expected, rules, outcome.difference);
    if (!outcome.note && rules.any_order)
        outcome.note = "in any order";
    if (!outcome.note && outcome.difference.is_guessed)
        outcome.note = "as the reals that it seems to be, since its type is not known";
    return outcome;
}

// Says which option would accept a first difference that may well be harmless.
static void advise(const Walk *w, const Step *step, const Buffer *expected, const Buffer *actual,
                   const Difference *difference) {
    const Event *event = step->events[1];
    ElementRules rules = rules_for(w, event, actual);
    rules.any_order = true;
    if (difference->excess <= MAX_ROUNDING)
        add_note(w->comparison, "advice",
                 "the first difference is %.3g times the tolerance at most; if that is rounding, "
                 "raise --rel-tolerance or --abs-tolerance",
                 difference->excess);
    else if (event->kind == EVENT_LAUNCH && !compare_step(w, step, expected, rules).differs)
        add_note(w->comparison, "advice",
                 "%s has the right elements in another order; if atomics decide that, give "
                 "--unordered-data '%s:%s'",
                 subject(w, event, actual), kernel_of(w, event)->title,
                 argument_name(w->arena, actual));
}

static void compare_buffer(Walk *w, const Step *step, const Buffer *expected,
                           const Buffer *actual) {
    Comparison *c = w->comparison;
    const Event *event = step->events[1];
    // Inputs that agree prove nothing about the port, and so are not counted.
    bool counts = event->kind != EVENT_UPLOAD && !actual->is_read_only;
    Score uncounted = {0};
    Score *score = !counts
                       ? &uncounted
                       : &c->scores[event->kind == EVENT_LAUNCH ? TOPIC_LAUNCHES : TOPIC_COPIES];
    Outcome outcome = judge(w, step, expected, actual);
    const char *name = subject(w, event, actual);
    if (outcome.note && counts)
        add_note(c, name, outcome.is_set_aside ? "set aside %s: %s" : "compared %s %s", name,
                 outcome.note);
    c->has_unstable_data |= outcome.note == varies;
    score->set_aside += outcome.is_set_aside;
    score->compared += !outcome.is_set_aside;
    score->identical += outcome.difference.is_identical;
    score->sampled += outcome.difference.is_sampled;
    if (outcome.difference.differs && counts && !c->findings.count)
        advise(w, step, expected, actual, &outcome.difference);
    if (outcome.difference.differs)
        report_difference(w, event, actual, &outcome.difference);
}

static void compare_buffers(Walk *w, const Step *step) {
    // An input that differs was wrong before the kernel ran, so inputs come first.
    for (int inputs = 1; inputs >= 0; inputs--) {
        FOR_EACH (const Buffer, expected, step->events[0]->buffers) {
            const Buffer *actual = same_buffer(step->events[1], expected);
            if (expected->contents.bytes && actual && actual->is_read_only == inputs)
                compare_buffer(w, step, expected, actual);
        }
    }
    FOR_EACH (const Buffer, buffer, step->events[1]->buffers) {
        History *history = history_of(w, step->events[1], buffer);
        if (history && step->events[1]->kind == EVENT_LAUNCH && !buffer->is_read_only)
            history->last_writer = step->events[1];
    }
}

// `first` is the first launch at which the sides are known to part.
static void compare_counts(Walk *w, const KernelPair *kernel, size_t first) {
    const char *name = kernel->reference_name ? kernel->reference_name : "";
    size_t expected = run_series_length(w->reference, name);
    size_t actual = kernel->port_name ? run_series_length(w->port, kernel->port_name) : 0;
    if (expected == actual || run_crashed(w->port) || map_get(&w->miscounted, kernel->title))
        return;
    map_put(w->arena, &w->miscounted, kernel->title, kernel);
    if (w->second && run_series_length(w->second, name) != expected) {
        add_note(w->comparison, kernel->title,
                 "the number of launches of %s differs between two runs with CUDA", kernel->title);
        return;
    }
    size_t common = expected < actual ? expected : actual;
    first = first <= common ? first : common + 1;
    place_finding(add_finding(w->comparison, TOPIC_LAUNCHES,
                              "launch %zu of %s is %s: the port makes %zu, and CUDA %zu", first,
                              kernel->title, actual < expected ? "missing" : "one too many", actual,
                              expected),
                  kernel, first);
}

static const char *show_shape(Arena *arena, const unsigned *s) {
    return arena_printf(arena, "<<<(%u, %u, %u), (%u, %u, %u)>>>", s[0], s[1], s[2], s[3], s[4],
                        s[5]);
}

static const char *port_series(const Walk *w, const Event *expected) {
    if (expected->kind != EVENT_LAUNCH)
        return expected->series;
    const KernelPair *kernel = map_get(&w->comparison->by_reference_name, expected->series);
    return kernel->port_name ? kernel->port_name : "";
}

// Whether `actual` is rather a later launch than the one with its number, which was left out.
static bool is_out_of_step(const Walk *w, const Event *expected, const Event *actual) {
    size_t position = expected->position + 1;
    if (position == w->reference->events.count ||
        run_series_length(w->port, actual->series) >=
            run_series_length(w->reference, expected->series))
        return false;
    const Event *next = w->reference->events.items[position];
    if (equals(next->series, expected->series))
        return events_agree(w, &(Step){{w->reference, w->port}, {next, actual}}, actual) &&
               !events_agree(w, &(Step){{w->reference, w->port}, {expected, actual}}, actual);
    const Event *follower = run_event(w->arena, w->port, port_series(w, next), next->number);
    return follower && follower->position < actual->position;
}

static void compare_launch(Walk *w, const Event *expected) {
    Comparison *c = w->comparison;
    const KernelPair *kernel = map_get(&c->by_reference_name, expected->series);
    const Event *actual = counterpart(w, w->port, expected, port_series(w, expected));
    if (!actual || (!c->findings.count && is_out_of_step(w, expected, actual)))
        compare_counts(w, kernel, expected->number);
    if (!actual)
        return;
    if (memcmp(expected->shape, actual->shape, sizeof actual->shape) != 0) {
        compare_counts(w, kernel, expected->number);
        add_note(c, kernel->port_name, "launch %zu of %s is %s, but %s with CUDA", actual->number,
                 kernel->title, show_shape(w->arena, actual->shape),
                 show_shape(w->arena, expected->shape));
    }
    if (actual->state == LAUNCH_FAILED && expected->state == LAUNCH_DONE &&
        c->findings.count < MAX_DATA_FINDINGS)
        place_finding(add_finding(c, TOPIC_LAUNCHES, "launch %zu of %s failed in the port",
                                  actual->number, kernel->title),
                      kernel, actual->number);
    if (expected->state == LAUNCH_FAILED)
        add_note(c, expected->series, "launch %zu of %s failed with CUDA", expected->number,
                 kernel->title);
    compare_buffers(w, &(Step){{w->reference, w->port}, {expected, actual}});
}

static bool is_resized(const Walk *w, const Buffer *expected) {
    FOR_EACH (const Buffer, buffer, w->resized)
        if (overlap(buffer, expected))
            return true;
    return false;
}

static void compare_copy(Walk *w, const Event *expected) {
    Comparison *c = w->comparison;
    const Event *actual = counterpart(w, w->port, expected, expected->series);
    if (actual)
        compare_buffers(w, &(Step){{w->reference, w->port}, {expected, actual}});
    if (actual || expected->kind != EVENT_DOWNLOAD || run_crashed(w->port) ||
        map_get(&w->miscounted, expected->series))
        return;
    map_put(w->arena, &w->miscounted, expected->series, expected);
    const char *name = subject(w, expected, expected->buffers.items[0]);
    bool is_regular =
        !w->second || run_series_length(w->second, expected->series) >= expected->number;
    const char *excuse = !is_regular                                 ? varies
                         : is_resized(w, expected->buffers.items[0]) ? other_size
                                                                     : NULL;
    c->scores[TOPIC_COPIES].set_aside += excuse != NULL;
    if (excuse)
        add_note(c, name, "set aside %s: %s", name, excuse);
    else
        add_finding(c, TOPIC_COPIES, "%s, number %zu, is missing in the port", name,
                    expected->number);
}

void compare_device_data(Comparison *comparison) {
    Walk w = {.comparison = comparison,
              .arena = comparison->arena,
              .reference = runs_find(comparison->reference, RUN_DATA, 0),
              .second = runs_find(comparison->reference, RUN_DATA, 1),
              .port = runs_find(comparison->port, RUN_DATA, 0)};
    // A port that failed before it found a device has only its exit status to tell.
    if (!w.reference || !w.port || (w.port->status && !w.port->events.count))
        return;
    w.histories = arena_alloc(w.arena, w.port->allocations.count * sizeof *w.histories);
    collect_types(&w);
    FOR_EACH (const Event, event, w.reference->events) {
        if (event->kind == EVENT_LAUNCH)
            compare_launch(&w, event);
        else
            compare_copy(&w, event);
    }
    FOR_EACH (const KernelPair, kernel, comparison->kernels)
        compare_counts(&w, kernel, SIZE_MAX);
}
