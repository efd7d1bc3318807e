// The file is a line with the version and a checksum, the events as in a trace, an empty line, and
// the bytes that the events refer to.
#include "verify/reference.h"

#include "verify/output.h"

#include <stdlib.h>
#include <string.h>

#define SIGNATURE "cuda2cl reference "
enum { VERSION = 1, KEPT_SERIES_START = 8, KEPT_ALLOCATIONS = 1024 };

typedef struct {
    Arena *arena;
    Text lines, data;
    Map stored; // the fields of contents that are in `data`, by hash
    size_t keep_bytes;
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

static void put_contents(Writer *w, const Contents *contents, size_t limit) {
    put_number(w, "size", contents->size);
    if (!contents->bytes)
        return;
    const char *key = arena_printf(w->arena, "%llx %zu %zu", (unsigned long long)contents->hash,
                                   contents->size, limit);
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
    if (thin.sums) {
        put_number(w, "sums", w->data.length);
        text_add_bytes(&w->data, (const char *)thin.sums, sizeof *thin.sums);
    }
    map_put(w->arena, &w->stored, key, arena_strdup(w->arena, w->lines.bytes + start));
}

static void put_launch(Writer *w, const Event *event) {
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
        put_contents(w, &buffer->contents, w->keep_bytes);
    }
    if (event->state != LAUNCH_UNFINISHED)
        begin(w, event->state == LAUNCH_DONE ? "done" : "failed");
}

static void put_events(Writer *w, const Run *run) {
    size_t allocations = 0;
    FOR_EACH (const Event, event, run->events) {
        size_t n = event->number;
        if (n > KEPT_SERIES_START && n & (n - 1) && n != run_series_length(run, event->series))
            continue;
        for (; allocations < event->allocation_count && allocations < KEPT_ALLOCATIONS;
             allocations++) {
            begin(w, "allocation");
            put_number(w, "address", run->allocations.items[allocations].address);
            put_number(w, "size", run->allocations.items[allocations].size);
        }
        if (event->kind == EVENT_LAUNCH) {
            put_launch(w, event);
            continue;
        }
        begin(w, event->kind == EVENT_UPLOAD ? "upload" : "download");
        put_number(w, "number", n);
        put_number(w, "address", event->buffers.items[0]->address);
        put_contents(w, &event->buffers.items[0]->contents, w->keep_bytes);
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
        bool is_text = !*output->name || output_is_text(&output->contents);
        begin(w, "output");
        put_string(w, "name", output->name);
        put_contents(w, &output->contents, is_text ? SIZE_MAX : w->keep_bytes);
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

static const char *header_for(Arena *arena, const char *body, size_t size) {
    return arena_printf(arena, SIGNATURE "%d %016llx\n", VERSION,
                        (unsigned long long)contents_of_bytes(body, size).hash);
}

Text reference_seal(Arena *arena, const char *body, size_t size) {
    Text file = {.arena = arena};
    text_add(&file, header_for(arena, body, size));
    text_add_bytes(&file, body, size);
    return file;
}

Text reference_encode(Arena *arena, RunList runs, const Call *call, size_t keep_bytes) {
    Writer w = {arena, {.arena = arena}, {.arena = arena}, {0}, keep_bytes};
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
    if (body && version != VERSION)
        return arena_printf(arena, "it has version %ld, and this cuda2cl reads version %d", version,
                            VERSION);
    if (ends_with(header, "\r\n"))
        return "it is damaged: its line ends were converted (in Git, set `*.c2cl -text`)";
    if (!body || !equals(header, header_for(arena, body, end - body)))
        return "it is damaged or cut short: its checksum is wrong";
    const char *gap = memmem(body, end - body, "\n\n", 2);
    if (!gap)
        return "it is damaged: it has no data";
    Records records = {body, gap + 1 - body, (const unsigned char *)gap + 2, end - gap - 2};
    const char *problem = records_read(arena, records, runs, call);
    if (problem)
        return arena_printf(arena, "it is damaged: %s", problem);
    return runs_find(*runs, RUN_DATA, 0) ? NULL : "it is damaged: it has no run";
}
