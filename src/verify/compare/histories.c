// What is known about each allocation: its types, its partner on the other side, and what the
// options say of it. Only the port's kernels tell names and types.
#include "verify/compare/walk.h"

#include "support/strings.h"

#include <string.h>

static const Allocation *allocation_at(const Run *run, const Event *event, uint64_t address) {
    return run_allocation(run, event->allocation_count, address);
}

History *history_of(const Walk *w, const Event *event, const Buffer *buffer) {
    const Allocation *allocation = allocation_at(w->port, event, buffer->address);
    return allocation ? &w->histories[allocation - w->port->allocations.items] : NULL;
}

Pairing *pairing_of(const Walk *w, const Event *event, const Buffer *expected) {
    const Allocation *allocation = allocation_at(w->reference, event, expected->address);
    return allocation ? &w->pairings[allocation - w->reference->allocations.items] : NULL;
}

// ---- Types and pointers

// Uploads come before any kernel, so each pointer starts with the first type that it will have.
void start_histories(Walk *w) {
    w->histories = arena_alloc(w->arena, w->port->allocations.count * sizeof *w->histories);
    w->pairings = arena_alloc(w->arena, w->reference->allocations.count * sizeof *w->pairings);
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

void learn_from_step(Walk *w, const Step *step) {
    FOR_EACH (const Buffer, buffer, step->actual->buffers) {
        History *history = history_of(w, step->actual, buffer);
        if (!history || step->actual->kind != EVENT_LAUNCH || buffer->is_read_only)
            continue;
        history->last_writer = step->actual;
        for (size_t i = 0; layout_size(buffer->layout) && i < history->typed.count; i++)
            if (history->typed.items[i]->address == buffer->address)
                history->typed.items[i] = buffer;
    }
    FOR_EACH (const Buffer, expected, step->expected->buffers) {
        const Buffer *actual = same_buffer(step->actual, expected);
        Pairing *pairing = actual ? pairing_of(w, step->expected, expected) : NULL;
        if (pairing && !run_series_is_racing(w->port, step->actual->series))
            pairing->partner = allocation_at(w->port, step->actual, actual->address);
    }
}

// Addresses differ from run to run, but allocations correspond, and offsets into them are equal.
static PointerMatch match_places(const Step *step, uint64_t expected, uint64_t actual) {
    const Walk *w = step->walk;
    const Allocation *a = allocation_at(w->reference, step->expected, expected);
    const Allocation *b = allocation_at(step->run, step->actual, actual);
    if (!a)
        return POINTERS_UNKNOWN;
    const Allocation *partner =
        step->run == w->port ? w->pairings[a - w->reference->allocations.items].partner : NULL;
    bool correspond = b && (partner ? b == partner : b->size == a->size);
    return correspond && expected - a->address == actual - b->address ? POINTERS_SAME
                                                                      : POINTERS_DIFFERENT;
}

// A pointer to the end of one allocation lies in none, or in whichever follows.
static PointerMatch match_pointers(const void *step, uint64_t expected, uint64_t actual) {
    PointerMatch match = match_places(step, expected, actual);
    PointerMatch as_end = match_places(step, expected - 1, actual - 1);
    return match == POINTERS_UNKNOWN || as_end == POINTERS_SAME ? as_end : match;
}

// A copy has the type of the nearest pointer that a kernel was given into the same allocation.
ElementRules rules_for(const Walk *w, const Event *event, const Buffer *buffer) {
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

// ---- Names

const char *argument_name(Arena *arena, const Buffer *buffer) {
    const char *name = buffer->name && *buffer->name
                           ? buffer->name
                           : arena_printf(arena, "%d", buffer->argument + 1);
    return buffer->layout ? name : arena_printf(arena, "%s+%zu", name, buffer->offset);
}

const KernelPair *kernel_of(const Walk *w, const Event *event) {
    return map_get(&w->comparison->by_port_name, event->series);
}

const char *option_name(const Walk *w, const Event *event, const Buffer *buffer) {
    if (event->kind != EVENT_LAUNCH || event_is_graph(event))
        return arena_printf(w->arena, "%s:%zu", event->kind == EVENT_LAUNCH ? "graph" : "copy",
                            buffer->contents.size);
    return arena_printf(w->arena, "%s:%s", kernel_of(w, event)->title,
                        argument_name(w->arena, buffer));
}

const char *subject(const Walk *w, const Event *event, const Buffer *buffer) {
    if (event->kind != EVENT_LAUNCH)
        return arena_printf(w->arena, "the copy of %zu bytes to the %s", buffer->contents.size,
                            event->kind == EVENT_UPLOAD ? "device" : "host");
    if (!event_is_graph(event))
        return arena_printf(w->arena, "argument %s of %s", argument_name(w->arena, buffer),
                            kernel_of(w, event)->title);
    const char *colon = buffer->name ? strrchr(buffer->name, ':') : NULL;
    return colon ? arena_printf(w->arena, "argument %s of %.*s in a graph", colon + 1,
                                (int)(colon - buffer->name), buffer->name)
                 : arena_printf(w->arena, "an allocation of %zu bytes beside a graph",
                                buffer->contents.size);
}

// `name` is KERNEL:ARGUMENT. An option may leave out the argument, and those of a template.
static bool is_listed(Arena *arena, StringList names, const char *name) {
    const char *argument = strrchr(name, ':');
    size_t length = argument ? (size_t)(argument - name) : 0;
    const char *title = arena_strndup(arena, name, length);
    const char *kernels[] = {title, arena_strndup(arena, title, strcspn(title, "<#"))};
    for (size_t i = 0; argument && i < COUNT_OF(kernels); i++)
        if (strings_contain(names, kernels[i]) ||
            strings_contain(names, arena_printf(arena, "%s%s", kernels[i], argument)))
            return true;
    return false;
}

bool is_named(const Walk *w, StringList names, const Event *event, const Buffer *buffer) {
    if (!names.count)
        return false;
    const char *name = option_name(w, event, buffer);
    if (event->kind != EVENT_LAUNCH)
        return strings_contain(names, name);
    return is_listed(w->arena, names, name) ||
           (event_is_graph(event) && buffer->name && is_listed(w->arena, names, buffer->name));
}

static bool overlap(const Buffer *a, const Buffer *b) {
    return a->address - b->address < b->contents.size || b->address - a->address < a->contents.size;
}

// What an option says of a kernel's result also holds where that is read or copied, until another
// kernel writes it.
Treatment treatment_of(const Walk *w, const Event *event, const Buffer *buffer) {
    const Options *options = w->comparison->options;
    const StringList lists[] = {
        [UNORDERED] = options->unordered_data, [IGNORED] = options->ignored_data};
    History *history = history_of(w, event, buffer);
    bool is_written = event->kind == EVENT_LAUNCH && !buffer->is_read_only;
    Treatment result = AS_USUAL;
    for (Treatment treatment = UNORDERED; treatment <= IGNORED; treatment++) {
        bool applies = is_named(w, lists[treatment], event, buffer);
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
