// The file is a line with the version and a checksum, the events as in a trace, an empty line, and
// the bytes that the events refer to. Bytes that recur are stored once, and a later run leaves out
// the events that are the same in the first.
//
// Version 2 added launches of graphs, standard error, the files that no option names, and every
// copy back to the host, and has cells where version 1 had sums. One reader serves both.
#include "verify/runs/reference.h"

#include "verify/data/unsampled.h"

#include <stdlib.h>
#include <string.h>

#define SIGNATURE "cuda2cl reference "
enum {
    VERSION = 2,
    KEPT_SERIES_START = 8,
    KEPT_ALLOCATIONS = 16384,
    LEAST_KEPT_BYTES = 16 << 10,
    SMALL_FILE = 1 << 20,
    CELLS_LIMIT = 8 << 20,
    LINE_SIZE = 200 // roughly, for a buffer and its share of a launch
};

typedef struct {
    Arena *arena;
    Text lines, data;
    Map stored; // the fields of contents that are in `data`, by hash
    const Run *first;
    Tolerance tolerance;
    size_t keep_bytes, cells_bytes;
    bool keeps_all_launches, samples_inputs;
} Writer;

static void put_quoted(Writer *w, const char *value) {
    text_add(&w->lines, "\"");
    for (const unsigned char *c = (const unsigned char *)value; *c; c++)
        text_printf(&w->lines, *c < ' ' || *c > '~' || strchr("\"\\", *c) ? "\\u%04x" : "%c", *c);
    text_add(&w->lines, "\"");
}

static void put_string(Writer *w, const char *key, const char *value) {
    text_printf(&w->lines, ",\"%s\":", key);
    put_quoted(w, value);
}

static void put_number(Writer *w, const char *key, uint64_t value) {
    text_printf(&w->lines, ",\"%s\":%lld", key, (long long)value);
}

// Each line is closed by the start of the next.
static void begin(Writer *w, const char *event) {
    text_printf(&w->lines, "%s{\"event\":\"%s\"", w->lines.length ? "}\n" : "", event);
}

static void put_cells(Writer *w, const Contents *whole, const Contents *thin) {
    for (int view = 0; view < VIEW_COUNT; view++) {
        const Scalar *scalar = scalar_of_view(view);
        size_t size = cells_size(whole, scalar);
        if (w->cells_bytes + size > CELLS_LIMIT || !may_be_real(thin, scalar))
            continue;
        Elements elements = elements_of(w->arena, (char[]){scalar->letter, '\0'}, 0);
        Allowance allowance = allowance_for(thin, &elements, scalar, w->tolerance);
        const Cells *cells = cells_make(w->arena, whole, scalar, &allowance);
        if (cells) {
            put_number(w, cells_keys[view], w->data.length);
            text_add_bytes(&w->data, (const char *)cells, size);
            w->cells_bytes += size;
        }
    }
}

static void put_contents(Writer *w, const Contents *contents, size_t limit, bool needs_cells) {
    put_number(w, "size", contents->size);
    if (!contents->bytes)
        return;
    const char *key = arena_printf(w->arena, "%llx %zu %d", (unsigned long long)contents->hash,
                                   contents->size, limit == SIZE_MAX);
    const char *fields = map_get(&w->stored, key);
    if (fields) {
        text_add(&w->lines, fields);
        return;
    }
    size_t start = w->lines.length;
    Contents thin = contents_thin(w->arena, contents, limit);
    put_number(w, "hash", thin.hash);
    put_number(w, "stride", thin.stride);
    put_number(w, "position", w->data.length);
    text_add_bytes(&w->data, (const char *)thin.bytes, contents_kept_size(&thin));
    if (needs_cells && contents_is_whole(contents) && !contents_is_whole(&thin))
        put_cells(w, contents, &thin);
    map_put(w->arena, &w->stored, key, arena_strdup(w->arena, w->lines.bytes + start));
}

// The port's host sends the same reals, or very nearly, so cells are enough for those.
static size_t limit_for(const Writer *w, const Event *event, const Contents *contents) {
    bool is_input = w->samples_inputs && event->kind == EVENT_UPLOAD && contents->bytes &&
                    (looks_like(contents, scalar_of_view(AS_FLOATS)) ||
                     looks_like(contents, scalar_of_view(AS_DOUBLES)));
    return is_input ? LEAST_KEPT_BYTES : w->keep_bytes;
}

static void put_launch(Writer *w, const Run *run, const Event *event) {
    const unsigned *s = event->shape;
    begin(w, "launch");
    put_string(w, "kernel", event->series);
    put_number(w, "number", event->number);
    text_printf(&w->lines, ",\"shape\":[%u,%u,%u,%u,%u,%u]", s[0], s[1], s[2], s[3], s[4], s[5]);
    FOR_EACH (const Buffer, buffer, event->buffers) {
        begin(w, "buffer");
        put_number(w, "argument", buffer->argument);
        put_number(w, "offset", buffer->offset);
        put_number(w, "address", buffer->address);
        put_contents(w, &buffer->contents, w->keep_bytes, run == w->first);
    }
    if (event->state != LAUNCH_UNFINISHED)
        begin(w, event->state == LAUNCH_DONE ? "done" : "failed");
}

static bool have_same_buffers(const Event *a, const Event *b) {
    if (!a || a->buffers.count != b->buffers.count)
        return false;
    FOR_EACH (const Buffer, buffer, a->buffers)
        if (buffer->contents.hash != b->buffers.items[buffer_index]->contents.hash)
            return false;
    return true;
}

// The last of a series tells its length. Every copy back is a result, but a launch in the middle of
// a long series matters only through what follows.
static bool keeps_event(const Writer *w, const Run *run, const Event *event) {
    size_t n = event->number;
    if (n == run_series_length(run, event->series))
        return true;
    if (run != w->first && !run_series_is_racing(run, event->series) &&
        have_same_buffers(run_event(w->arena, w->first, event->series, n), event))
        return false;
    return n <= KEPT_SERIES_START || !(n & (n - 1)) || event->kind == EVENT_DOWNLOAD ||
           (w->keeps_all_launches && event->kind == EVENT_LAUNCH && event->buffers.count);
}

static void put_events(Writer *w, const Run *run) {
    size_t allocations = 0;
    FOR_EACH (const Event, event, run->events) {
        if (!keeps_event(w, run, event))
            continue;
        for (; allocations < event->allocation_count && allocations < KEPT_ALLOCATIONS;
             allocations++) {
            begin(w, "allocation");
            put_number(w, "address", run->allocations.items[allocations].address);
            put_number(w, "size", run->allocations.items[allocations].size);
        }
        if (event->kind == EVENT_LAUNCH) {
            put_launch(w, run, event);
            continue;
        }
        begin(w, event->kind == EVENT_UPLOAD ? "upload" : "download");
        put_number(w, "number", event->number);
        put_number(w, "address", event->buffers.items[0]->address);
        const Contents *contents = &event->buffers.items[0]->contents;
        put_contents(w, contents, limit_for(w, event, contents), run == w->first);
    }
}

static void put_run(Writer *w, const Run *run) {
    begin(w, "run");
    put_number(w, "kind", run->kind);
    put_number(w, "status", run->status);
    if (run->device) {
        begin(w, "device");
        put_string(w, "name", run->device);
    }
    FOR_EACH (const Output, output, run->outputs) {
        bool is_text = !*output->name || equals(output->name, STANDARD_ERROR) ||
                       contents_is_text(&output->contents);
        begin(w, "output");
        put_string(w, "name", output->name);
        if (output->is_found)
            put_number(w, "found", 1);
        put_contents(w, &output->contents, is_text ? SIZE_MAX : w->keep_bytes, run == w->first);
    }
    put_events(w, run);
    FOR_EACH (const TimeTotal, total, run->times) {
        begin(w, "time");
        put_number(w, "kind", total->kind);
        put_string(w, "kernel", total->kernel);
        put_number(w, "count", (uint64_t)total->count);
        put_number(w, "bytes", (uint64_t)total->bytes);
        put_number(w, "nanoseconds", (uint64_t)(total->seconds * 1e9));
    }
}

static const char *header_for(Arena *arena, long version, const char *body, size_t size) {
    return arena_printf(arena, SIGNATURE "%ld %016llx\n", version,
                        (unsigned long long)contents_of_bytes(body, size).hash);
}

Text reference_seal(Arena *arena, const char *body, size_t size) {
    Text file = {.arena = arena};
    text_add(&file, header_for(arena, VERSION, body, size));
    text_add_bytes(&file, body, size);
    return file;
}

static size_t stored_size(const Contents *contents, size_t limit) {
    return contents->size <= limit ? contents->size
                                   : limit + cells_size(contents, scalar_of_view(AS_FLOATS));
}

static size_t estimated_size(const Writer *w, RunList runs) {
    Writer trial = *w;
    trial.arena = arena_new();
    Map seen = {0};
    size_t total = 0;
    FOR_EACH (const Run, run, runs) {
        FOR_EACH (const Event, event, run->events) {
            for (size_t i = keeps_event(&trial, run, event) ? event->buffers.count : 0; i-- > 0;) {
                const Contents *contents = &event->buffers.items[i]->contents;
                const char *key =
                    arena_printf(trial.arena, "%llx", (unsigned long long)contents->hash);
                total += LINE_SIZE;
                if (contents->bytes && !map_get(&seen, key))
                    total += stored_size(contents, limit_for(w, event, contents));
                map_put(trial.arena, &seen, key, key);
            }
        }
    }
    arena_free(trial.arena);
    return total;
}

// Gives up whole buffers, and then launches, until the file is small or nothing is left to give up.
static void choose_what_to_keep(Writer *w, RunList runs, double keep_bytes) {
    size_t most = keep_bytes < 0 ? SMALL_FILE : (size_t)keep_bytes;
    size_t least = keep_bytes < 0 ? LEAST_KEPT_BYTES : most;
    for (int attempt = 0; attempt < 2; attempt++) {
        w->keeps_all_launches = attempt == 0;
        for (w->keep_bytes = most;; w->keep_bytes /= 2) {
            if (estimated_size(w, runs) <= SMALL_FILE)
                return;
            if (w->keep_bytes == least)
                break;
        }
    }
}

Text reference_encode(Arena *arena, RunList runs, const Call *call, double keep_bytes,
                      Tolerance tolerance) {
    Writer w = {.arena = arena,
                .lines.arena = arena,
                .data.arena = arena,
                .first = runs.items[0],
                .tolerance = tolerance,
                .samples_inputs = keep_bytes < 0};
    choose_what_to_keep(&w, runs, keep_bytes);
    begin(&w, "call");
    put_number(&w, "input", call->input_hash);
    text_add(&w.lines, ",\"arguments\":[");
    FOR_EACH (const char, argument, call->arguments) {
        text_add(&w.lines, argument_index ? "," : "");
        put_quoted(&w, argument);
    }
    text_add(&w.lines, "]");
    FOR_EACH (const Run, run, runs)
        put_run(&w, run);
    text_add(&w.lines, "}\n\n");
    text_add_bytes(&w.lines, text_string(&w.data), w.data.length);
    return reference_seal(arena, w.lines.bytes, w.lines.length);
}

const char *reference_decode(Arena *arena, const char *bytes, size_t size, RunList *runs,
                             Call *call) {
    const char *end = bytes + size, *body = memchr(bytes, '\n', size);
    const char *header = arena_strndup(arena, bytes, body ? (size_t)(++body - bytes) : size);
    if (!starts_with(header, SIGNATURE))
        return "it is not a reference of cuda2cl";
    long version = strtol(header + strlen(SIGNATURE), NULL, 10);
    if (body && (version < 1 || version > VERSION))
        return arena_printf(arena, "it has version %ld, and this cuda2cl reads versions 1 to %d",
                            version, VERSION);
    if (ends_with(header, "\r\n"))
        return "it is damaged: its line ends were converted (in Git, set `*.c2cl -text`)";
    if (!body || !equals(header, header_for(arena, version, body, end - body)))
        return "it is damaged or cut short: its checksum is wrong";
    const char *gap = memmem(body, end - body, "\n\n", 2);
    if (!gap)
        return "it is damaged: it has no data";
    Records records = {body, gap + 1 - body, (const unsigned char *)gap + 2, end - gap - 2};
    const char *problem = records_read(arena, records, runs, call);
    if (problem)
        return arena_printf(arena, "it is damaged: %s", problem);
    FOR_EACH (Run, run, *runs)
        run->is_version_1 = version == 1;
    return runs_find(*runs, RUN_DATA, 0) ? NULL : "it is damaged: it has no run";
}
