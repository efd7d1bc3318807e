// Judges the buffers of one launch or copy. Where the port differs, a second CUDA run shows whether
// CUDA's own results vary: in their rounding, in their order, or in some of their elements.
// Whatever can be neither compared nor excused in that way is a doubt, and a doubt is no match.
#include "verify/compare/walk.h"

#include <math.h>
#include <string.h>

typedef struct {
    Difference difference;
    const char *note;  // how it was compared, or why it was not
    const char *doubt; // or NULL
    bool is_set_aside, varies;
} Outcome;

const Buffer *same_buffer(const Event *event, const Buffer *like) {
    if (event)
        FOR_EACH (const Buffer, buffer, event->buffers)
            if (buffer->argument == like->argument && buffer->offset == like->offset)
                return buffer->contents.bytes ? buffer : NULL;
    return NULL;
}

static Difference compare_step(const Step *step, const Buffer *expected, ElementRules rules) {
    const Buffer *actual = same_buffer(step->actual, expected);
    rules.context = step;
    return actual->contents.size == expected->contents.size
               ? contents_compare(step->walk->arena, &expected->contents, &actual->contents, &rules)
               : (Difference){.differs = true, .excess = INFINITY};
}

bool events_agree(const Step *step, const Event *typed) {
    size_t compared = 0;
    FOR_EACH (const Buffer, expected, step->expected->buffers) {
        const Buffer *like = same_buffer(typed, expected);
        if (!expected->contents.bytes || !like || !same_buffer(step->actual, expected))
            continue;
        Difference d = compare_step(step, expected, rules_for(step->walk, typed, like));
        if (d.differs || d.rest == REST_SUSPECT)
            return false;
        compared++;
    }
    return compared > 0;
}

// ---- Judging

// The elements on which the CUDA runs agree still count. They may agree by chance, so a difference
// there is only a doubt.
static Outcome compare_steady_elements(const Step *step, const Buffer *expected,
                                       const Buffer *variant, ElementRules rules, double spread) {
    Arena *arena = step->walk->arena;
    Outcome outcome = {
        .note = "it differs between two runs with CUDA", .is_set_aside = true, .varies = true};
    if (variant->contents.size != expected->contents.size) {
        outcome.doubt = "it differs, and its size varies between two runs with CUDA";
        return outcome;
    }
    rules.variant = &variant->contents;
    rules.spread = spread;
    Difference d = compare_step(step, expected, rules);
    outcome.note = "it differs between two runs with CUDA, and the port does so no further";
    outcome.doubt = d.differs ? arena_printf(arena,
                                             "it varies between two runs with CUDA, but not as the "
                                             "port does: %s",
                                             describe_difference(arena, &d))
                              : describe_doubt(arena, &d);
    return outcome;
}

// The port differs, and is allowed what two runs with CUDA differ by.
static Outcome allow_for_variation(const Walk *w, const Step *step, const Buffer *expected,
                                   ElementRules rules, Difference difference) {
    const Event *event = step->expected;
    Step again = {w, w->second, event, counterpart(w, w->second, event, step->actual->series)};
    const Buffer *variant = same_buffer(again.actual, expected);
    if (!variant)
        return event->number > run_series_length(w->second, event->series)
                   ? (Outcome){.note = "it is in only one of two runs with CUDA",
                               .is_set_aside = true,
                               .varies = true}
                   : (Outcome){.difference = difference};
    const char *note = NULL;
    Difference variation = compare_step(&again, expected, rules);
    double noise = variation.excess;
    ElementRules sorting = rules;
    sorting.any_order = true;
    if (noise > MAX_ROUNDING && !rules.any_order) {
        noise = compare_step(&again, expected, sorting).excess;
        note = "in any order, since CUDA's order varies";
    }
    if (noise > MAX_ROUNDING) {
        rules.any_order = false;
        return compare_steady_elements(step, expected, variant, rules, variation.largest_error);
    }
    if (note)
        difference = compare_step(step, expected, sorting);
    if (difference.differs && noise * NOISE_MARGIN > 1 &&
        (!difference.expected || difference.excess <= noise * NOISE_MARGIN)) {
        rules = note ? sorting : rules;
        rules.slack = noise * NOISE_MARGIN;
        difference = compare_step(step, expected, rules);
        note = arena_printf(w->arena, "with %.3g times the tolerance, since CUDA's rounding varies",
                            noise * NOISE_MARGIN);
    }
    return (Outcome){.difference = difference, .note = note};
}

// The hashes of the two starts are not known, so they are given ones that differ.
static Outcome compare_resized(const Step *step, const Buffer *expected, const Buffer *actual,
                               ElementRules rules) {
    Contents a = expected->contents, b = actual->contents;
    Outcome outcome = {
        .doubt =
            arena_printf(step->walk->arena, "it has %zu bytes, but %zu with CUDA", b.size, a.size)};
    size_t common = a.size < b.size ? a.size : b.size;
    a = (Contents){.size = common, .stride = a.stride, .hash = 0, .bytes = a.bytes};
    b = (Contents){.size = common, .stride = b.stride, .hash = 1, .bytes = b.bytes};
    rules.context = step;
    Difference d = contents_compare(step->walk->arena, &a, &b, &rules);
    if (d.expected)
        outcome.difference = d;
    return outcome;
}

static Outcome judge(Walk *w, const Step *step, const Buffer *expected, const Buffer *actual) {
    Treatment treatment = treatment_of(w, step->actual, actual);
    bool is_resized = expected->contents.size != actual->contents.size;
    Pairing *pairing = is_resized ? pairing_of(w, step->expected, expected) : NULL;
    if (pairing)
        pairing->is_resized = true;
    if (treatment == IGNORED)
        return (Outcome){.note = "--ignore-data names it", .is_set_aside = true};
    ElementRules rules = rules_for(w, step->actual, actual);
    if (is_resized)
        return compare_resized(step, expected, actual, rules);
    rules.any_order = treatment == UNORDERED;
    Outcome outcome = {.difference = compare_step(step, expected, rules)};
    if (outcome.difference.differs && w->second)
        outcome = allow_for_variation(w, step, expected, rules, outcome.difference);
    if (!outcome.doubt)
        outcome.doubt = describe_doubt(w->arena, &outcome.difference);
    if (!outcome.note && rules.any_order)
        outcome.note = "in any order";
    if (!outcome.note && outcome.difference.rest == REST_SUMS_AGREE)
        outcome.note = "by samples and sums, which is all that a reference of version 1 has; "
                       "record it again to have every element checked";
    if (!outcome.note && outcome.difference.is_guessed)
        outcome.note = "as the reals that it seems to be, since its type is not known";
    return outcome;
}

// ---- Reporting

static Topic topic_of(const Event *event) {
    return event->kind == EVENT_LAUNCH ? TOPIC_LAUNCHES : TOPIC_COPIES;
}

static const char *occasion(const Walk *w, const Event *event, const Buffer *buffer) {
    return arena_printf(w->arena, "%s, %s %zu", subject(w, event, buffer),
                        event->kind == EVENT_LAUNCH ? "after launch" : "number", event->number);
}

static void report_doubt(Walk *w, const Event *event, const Buffer *buffer, const char *why) {
    const char *name = option_name(w, event, buffer);
    Finding *doubt =
        add_doubt(w->comparison, topic_of(event), name, "%s: %s. --ignore-data '%s' sets it aside",
                  occasion(w, event, buffer), why, name);
    if (doubt && event->kind == EVENT_LAUNCH)
        place_finding(doubt, kernel_of(w, event), event->number);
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
    const char *what = arena_printf(w->arena, "%s: %s", occasion(w, event, buffer),
                                    describe_difference(w->arena, difference));
    if (event->kind == EVENT_UPLOAD) {
        if (history)
            history->bad_upload = what;
        return;
    }
    Topic topic = topic_of(event);
    if (c->findings.count >= MAX_DATA_FINDINGS) {
        c->scores[topic].failed++;
        return;
    }
    blame_uploads(w, event);
    const Event *writer = event->kind == EVENT_LAUNCH ? event
                          : history                   ? history->last_writer
                                                      : NULL;
    const char *remark =
        buffer->is_read_only && !event_is_graph(event) ? " (the kernel only reads it)"
        : writer && writer != event ? arena_printf(w->arena, " (last written by launch %zu of %s)",
                                                   writer->number, kernel_of(w, writer)->title)
                                    : "";
    Finding *finding = add_finding(c, topic, "%s%s", what, remark);
    finding->difference = *difference;
    if (event->kind == EVENT_LAUNCH && !event_is_graph(event))
        finding->argument = argument_name(w->arena, buffer);
    if (writer)
        place_finding(finding, kernel_of(w, writer), writer->number);
}

// Says which option would accept a first difference that may well be harmless.
static void advise(const Walk *w, const Step *step, const Buffer *expected, const Buffer *actual,
                   const Difference *difference) {
    const Event *event = step->actual;
    ElementRules rules = rules_for(w, event, actual);
    rules.any_order = true;
    if (difference->excess <= MAX_ROUNDING)
        add_note(w->comparison, "advice",
                 "the first difference is %.3g times the tolerance at most; if that is rounding, "
                 "raise --rel-tolerance or --abs-tolerance",
                 difference->excess);
    else if (event->kind == EVENT_LAUNCH && !compare_step(step, expected, rules).differs)
        add_note(w->comparison, "advice",
                 "%s has the right elements in another order; if atomics decide that, give "
                 "--unordered-data '%s'",
                 subject(w, event, actual), option_name(w, event, actual));
}

static void compare_buffer(Walk *w, const Step *step, const Buffer *expected,
                           const Buffer *actual) {
    Comparison *c = w->comparison;
    const Event *event = step->actual;
    // Inputs that agree prove nothing about the port, and so are not counted.
    bool counts = event->kind != EVENT_UPLOAD && !actual->is_read_only;
    Score uncounted = {0};
    Score *score = counts ? &c->scores[topic_of(event)] : &uncounted;
    Outcome outcome = judge(w, step, expected, actual);
    const char *name = subject(w, event, actual);
    if (outcome.note && counts && !outcome.doubt)
        add_note(c, name, outcome.is_set_aside ? "set aside %s: %s" : "compared %s %s", name,
                 outcome.note);
    c->has_unstable_data |= outcome.varies;
    score->set_aside += outcome.is_set_aside;
    score->compared += !outcome.is_set_aside;
    score->identical += outcome.difference.is_identical;
    score->sampled += outcome.difference.is_sampled;
    if (outcome.difference.differs && counts && !c->findings.count)
        advise(w, step, expected, actual, &outcome.difference);
    if (outcome.difference.differs)
        report_difference(w, event, actual, &outcome.difference);
    if (event->kind == EVENT_UPLOAD)
        return;
    if (outcome.doubt)
        report_doubt(w, event, actual, outcome.doubt);
    History *history = history_of(w, event, actual);
    if (history)
        history->last_compared = event;
}

// The `end` of a range is taken for a pointer to whatever allocation happens to follow.
static bool is_end_pointer(const Event *event, const Buffer *buffer) {
    FOR_EACH (const Buffer, other, event->buffers)
        if (other->address + other->contents.size == buffer->address)
            return !event_is_graph(event);
    return false;
}

static void report_missing(Walk *w, const Step *step, const Buffer *expected) {
    const Event *event = step->actual;
    const Options *options = w->comparison->options;
    bool is_wanted = event->kind == EVENT_LAUNCH
                         ? options->depth == CHECK_DATA || event_is_graph(event)
                         : event->kind == EVENT_DOWNLOAD;
    if (!is_wanted || is_end_pointer(step->expected, expected) || run_crashed(w->port))
        return;
    Pairing *pairing = pairing_of(w, step->expected, expected);
    if (pairing && event_is_graph(event))
        pairing->is_resized = true;
    if (!is_named(w, options->ignored_data, event, expected))
        report_doubt(w, event, expected, "the port has no such memory there");
    else
        w->comparison->scores[topic_of(event)].set_aside++;
}

static bool are_end_pointers(const Step *step, const Buffer *expected, const Buffer *actual) {
    return (actual->is_read_only || !actual->layout) &&
           expected->contents.size != actual->contents.size &&
           is_end_pointer(step->expected, expected) && is_end_pointer(step->actual, actual);
}

void compare_buffers(Walk *w, const Step *step) {
    learn_from_step(w, step);
    // An input that differs was wrong before the kernel ran, so inputs come first.
    for (int inputs = 1; inputs >= 0; inputs--) {
        FOR_EACH (const Buffer, expected, step->expected->buffers) {
            if (!expected->contents.bytes)
                continue;
            const Buffer *actual = same_buffer(step->actual, expected);
            if (!actual && !inputs)
                report_missing(w, step, expected);
            if (actual && actual->is_read_only == inputs &&
                !are_end_pointers(step, expected, actual))
                compare_buffer(w, step, expected, actual);
        }
    }
}
