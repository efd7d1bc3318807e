// Walks through the launches and copies of the CUDA run, and compares each with the port's. Types
// come from the port's kernels. Data that differs between two CUDA runs is set aside.
#include "verify/comparison.h"

#include "support/text.h"

#include <string.h>

enum { MAX_DATA_FINDINGS = 50 };

// What the port's trace has told so far about one allocation.
typedef struct {
    LIST(const Buffer *) typed; // the distinct pointers into it that kernels were given
    const Event *last_writer;
    const char *bad_upload;
} History;

typedef struct {
    Comparison *comparison;
    Arena *arena;
    const Run *reference, *second, *port; // `second` is another CUDA run, or NULL
    History *histories;                   // parallel to the port's allocations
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
static bool same_pointer(const void *context, uint64_t expected, uint64_t actual) {
    const Step *step = context;
    const Allocation *a = find_allocation(step->runs[0], step->events[0], expected);
    const Allocation *b = find_allocation(step->runs[1], step->events[1], actual);
    return !a || !b || expected - a->address == actual - b->address;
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
                          .same_pointer = same_pointer};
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

static bool is_unstable(const Walk *w, const Event *event, const Buffer *buffer,
                        ElementRules rules) {
    const Event *again =
        w->second ? run_event(w->arena, w->second, event->series, event->number) : NULL;
    const Buffer *other = same_buffer(again, buffer);
    if (!other)
        return w->second && !again && event->number > run_series_length(w->second, event->series);
    rules.context = &(Step){{w->reference, w->second}, {event, again}};
    return other->contents.size != buffer->contents.size ||
           contents_compare(w->arena, &buffer->contents, &other->contents, &rules).differs;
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

static bool is_ignored(const Walk *w, const Event *event, const Buffer *buffer) {
    if (event->kind != EVENT_LAUNCH)
        return false;
    const char *title = kernel_of(w, event)->title;
    const char *names[] = {title, arena_strndup(w->arena, title, strcspn(title, "<#"))};
    FOR_EACH (const char, ignored, w->comparison->options->ignored_data)
        for (size_t i = 0; i < COUNT_OF(names); i++)
            if (equals(ignored, names[i]) ||
                equals(ignored,
                       arena_printf(w->arena, "%s:%s", names[i], argument_name(w->arena, buffer))))
                return true;
    return false;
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

static const char *reason_to_set_aside(const Walk *w, const Step *step, const Buffer *expected,
                                       const Buffer *actual, const ElementRules *rules) {
    if (is_ignored(w, step->events[1], actual))
        return "--ignore-data names it";
    if (expected->contents.size != actual->contents.size)
        return "its size is not the same on both sides";
    if (is_unstable(w, step->events[0], expected, *rules))
        return "it differs between two runs with CUDA";
    return NULL;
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
    ElementRules rules = rules_for(w, event, actual);
    rules.context = step;
    const char *name = subject(w, event, actual);
    const char *reason = reason_to_set_aside(w, step, expected, actual, &rules);
    if (reason) {
        score->set_aside++;
        if (counts)
            add_note(c, name, "set aside %s: %s", name, reason);
        return;
    }
    Difference difference =
        contents_compare(w->arena, &expected->contents, &actual->contents, &rules);
    score->compared++;
    score->identical += difference.is_identical;
    score->sampled += difference.is_sampled;
    if (difference.differs)
        report_difference(w, event, actual, &difference);
    else if (difference.is_guessed && counts)
        add_note(c, name, "%s has no known type, and was compared as the reals that it seems to be",
                 name);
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

static void compare_launch(Walk *w, const Event *expected) {
    Comparison *c = w->comparison;
    const KernelPair *kernel = map_get(&c->by_reference_name, expected->series);
    const Event *actual = kernel->port_name
                              ? run_event(w->arena, w->port, kernel->port_name, expected->number)
                              : NULL;
    if (!actual) {
        compare_counts(w, kernel, expected->number);
        return;
    }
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

static void compare_copy(Walk *w, const Event *expected) {
    const Event *actual = run_event(w->arena, w->port, expected->series, expected->number);
    if (actual) {
        compare_buffers(w, &(Step){{w->reference, w->port}, {expected, actual}});
    } else if (expected->kind == EVENT_DOWNLOAD && !run_crashed(w->port) &&
               !map_get(&w->miscounted, expected->series) &&
               (!w->second || run_series_length(w->second, expected->series) >= expected->number)) {
        map_put(w->arena, &w->miscounted, expected->series, expected);
        add_finding(w->comparison, TOPIC_COPIES, "%s, number %zu, is missing in the port",
                    subject(w, expected, expected->buffers.items[0]), expected->number);
    }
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
