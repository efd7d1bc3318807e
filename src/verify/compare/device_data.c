// Walks through the launches and copies of the CUDA run, finds the port's counterpart of each, and
// reports those that are missing, surplus or failed.
#include "verify/compare/walk.h"

#include "support/text.h"

#include <string.h>

enum { RACE_REACH = 64 }; // how far racing threads are taken to move an event within its series

// It is the one with the same number or, where host threads race, the nearest that agrees. No event
// of the port stands for two, since a wrong one could otherwise hide behind a right twin.
const Event *counterpart(const Walk *w, const Run *run, const Event *expected, const char *series) {
    const char *own_series = run == w->port ? series : expected->series;
    const Event *typed = run_event(w->arena, w->port, series, expected->number);
    if (!typed || !run_series_is_racing(w->port, series) ||
        w->comparison->findings.count >= MAX_DATA_FINDINGS)
        return run_event(w->arena, run, own_series, expected->number);
    const Event *nearest = NULL;
    for (size_t i = 0; i <= (size_t)2 * RACE_REACH; i++) {
        size_t number = i % 2 ? expected->number + i / 2 + 1 : expected->number - i / 2;
        const Event *other = run_event(w->arena, run, own_series, number);
        if (!other || map_get_address(&w->taken, other))
            continue;
        if (events_agree(&(Step){w, run, expected, other}, typed))
            return other;
        nearest = nearest ? nearest : other;
    }
    return nearest;
}

static void compare_events(Walk *w, const Event *expected, const Event *actual) {
    map_put_address(w->arena, &w->taken, actual, actual);
    compare_buffers(w, &(Step){w, w->port, expected, actual});
}

// ---- Launches

// `first` is the first launch at which the sides are known to part.
static void compare_counts(Walk *w, const KernelPair *kernel, size_t first) {
    const char *name = kernel->reference_name ? kernel->reference_name : "";
    size_t expected = run_series_length(w->reference, name);
    size_t actual = kernel->port_name ? run_series_length(w->port, kernel->port_name) : 0;
    if (expected == actual || run_crashed(w->port) || map_get(&w->miscounted, kernel->title))
        return;
    map_put(w->arena, &w->miscounted, kernel->title, kernel);
    size_t again = w->second ? run_series_length(w->second, name) : expected;
    if (again != expected && (actual || !again || !expected)) {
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
        return events_agree(&(Step){w, w->port, next, actual}, actual) &&
               !events_agree(&(Step){w, w->port, expected, actual}, actual);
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
    bool has_failed = actual->state == LAUNCH_FAILED;
    if (has_failed && expected->state == LAUNCH_FAILED)
        add_note(c, expected->series, "launch %zu of %s failed on both sides", expected->number,
                 kernel->title);
    else if (!has_failed && expected->state != LAUNCH_FAILED)
        compare_events(w, expected, actual);
    else if (c->findings.count < MAX_DATA_FINDINGS)
        place_finding(add_finding(c, TOPIC_LAUNCHES, "launch %zu of %s failed %s", actual->number,
                                  kernel->title, has_failed ? "in the port" : "only with CUDA"),
                      kernel, actual->number);
}

// A reference of version 1 holds nothing of a graph, so what its kernels wrote has to be seen
// later.
static void require_results_of_graphs(Walk *w) {
    FOR_EACH (const Event, event, w->port->events) {
        for (size_t i = event_is_graph(event) ? event->buffers.count : 0; i-- > 0;) {
            const Buffer *buffer = event->buffers.items[i];
            const History *history = history_of(w, event, buffer);
            const Event *seen = history ? history->last_compared : NULL;
            if (buffer->is_read_only || (seen && seen->position > event->position) ||
                is_named(w, w->comparison->options->ignored_data, event, buffer))
                continue;
            const char *name = option_name(w, event, buffer);
            add_doubt(w->comparison, TOPIC_LAUNCHES, name,
                      "%s: a reference of version 1 does not hold it; record it again. "
                      "--ignore-data '%s' sets it aside",
                      subject(w, event, buffer), name);
        }
    }
}

// ---- Copies

static void compare_copy(Walk *w, const Event *expected) {
    Comparison *c = w->comparison;
    const Event *actual = counterpart(w, w->port, expected, expected->series);
    if (actual)
        compare_events(w, expected, actual);
    if (actual || expected->kind != EVENT_DOWNLOAD || run_crashed(w->port) ||
        map_get(&w->miscounted, expected->series))
        return;
    const Buffer *buffer = expected->buffers.items[0];
    const char *name = subject(w, expected, buffer);
    const Pairing *pairing = pairing_of(w, expected, buffer);
    bool is_regular =
        !w->second || run_series_length(w->second, expected->series) >= expected->number;
    // The buffer of another size has its own doubt, unless an option names it.
    const char *excuse = is_named(w, c->options->ignored_data, expected, buffer)
                             ? "--ignore-data names it"
                         : !is_regular ? "it is in only one of two runs with CUDA"
                         : pairing && pairing->is_resized ? "it is of a buffer of another size"
                                                          : NULL;
    c->scores[TOPIC_COPIES].set_aside += excuse != NULL;
    if (excuse) {
        add_note(c, name, "set aside %s: %s", name, excuse);
        return;
    }
    map_put(w->arena, &w->miscounted, expected->series, expected);
    add_finding(c, TOPIC_COPIES, "%s, number %zu, is missing in the port", name, expected->number);
}

// Says how much of a long series was left out of the reference or of the capture.
static void note_gaps(Walk *w) {
    size_t launches = 0, copies = 0;
    FOR_EACH (const Event, event, w->port->events) {
        bool is_taken = map_get_address(&w->taken, event);
        const Event *first = run_event(w->arena, w->port, event->series, 1);
        bool is_thinned = first && first->buffers.count && !event->buffers.count;
        launches += event->kind == EVENT_LAUNCH && (!is_taken || is_thinned);
        copies += event->kind == EVENT_DOWNLOAD && !is_taken;
    }
    if (launches + copies && !w->comparison->findings.count)
        add_note(w->comparison, "gaps",
                 "%zu of the port's launches and %zu of its copies back were not kept, "
                 "and were checked only through the results that follow them",
                 launches, copies);
}

static void walk_run(Comparison *comparison, const Run *port) {
    Walk w = {.comparison = comparison,
              .arena = comparison->arena,
              .reference = runs_find(comparison->reference, RUN_DATA, 0),
              .second = runs_find(comparison->reference, RUN_DATA, 1),
              .port = port};
    // A port that failed before it found a device has only its exit status to tell.
    if (!w.reference || (w.port->status != w.reference->status && !w.port->events.count))
        return;
    start_histories(&w);
    FOR_EACH (const Event, event, w.reference->events) {
        if (event->kind == EVENT_LAUNCH)
            compare_launch(&w, event);
        else
            compare_copy(&w, event);
    }
    FOR_EACH (const KernelPair, kernel, comparison->kernels) {
        if (w.reference->is_version_1 && kernel->port_name &&
            equals(kernel->port_name, C2CL_TRACE_GRAPH))
            require_results_of_graphs(&w);
        else
            compare_counts(&w, kernel, SIZE_MAX);
    }
    note_gaps(&w);
}

// The scores are those of the port's first run. A later one can only add findings.
void compare_device_data(Comparison *c) {
    const Run *first = runs_find(c->port, RUN_DATA, 0), *later = runs_find(c->port, RUN_DATA, 1);
    if (first)
        walk_run(c, first);
    if (!later || c->findings.count)
        return;
    Score scores[TOPIC_COUNT];
    memcpy(scores, c->scores, sizeof scores);
    walk_run(c, later);
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        scores[topic].failed = c->scores[topic].failed;
        c->scores[topic] = scores[topic];
    }
    if (c->findings.count)
        add_note(c, "later",
                 "the port's first run was right, and its last was not; it may have a "
                 "race, or a fault in a specialised kernel (try CUDA2CL_SPECIALISE=0)");
}
