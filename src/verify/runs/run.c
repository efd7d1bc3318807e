// Reads the lines that runtime/trace/trace_writer.c and reference.c write. Nothing in them is
// trusted.
#include "verify/runs/run.h"

#include "support/text.h"
#include "verify/data/unsampled.h"

#include <jansson.h>
#include <string.h>

#define LARGEST_SIZE ((uint64_t)1 << 48)

const char *const cells_keys[VIEW_COUNT] = {"float_cells", "double_cells"};

typedef struct {
    Arena *arena;
    Records records;
    RunList *runs;
    Call *call;
    Run *run;
    Map launches; // by ticket
    json_t *line;
} Reader;

static uint64_t number(const Reader *r, const char *key) {
    return (uint64_t)json_integer_value(json_object_get(r->line, key));
}

// The writers give each byte as one character.
static const char *bytes_of(Arena *arena, const json_t *value) {
    const unsigned char *in = (const unsigned char *)json_string_value(value);
    if (!in)
        return NULL;
    char *bytes = arena_alloc(arena, json_string_length(value) + 1), *out = bytes;
    for (; *in; in += *in < 0x80 || !in[1] ? 1 : 2)
        *out++ = (char)(*in < 0x80 ? *in : *in << 6 | (in[1] & 0x3f));
    return bytes;
}

static const char *string(const Reader *r, const char *key) {
    return bytes_of(r->arena, json_object_get(r->line, key));
}

static const unsigned char *data_at(const Reader *r, const char *key, size_t size) {
    uint64_t position = number(r, key);
    bool fits = position <= r->records.data_size && size <= r->records.data_size - position;
    return fits ? r->records.data + position : NULL;
}

// NULL if the line has no such key.
static const void *aligned_data(const Reader *r, const char *key, size_t size, bool *is_valid) {
    if (!json_object_get(r->line, key))
        return NULL;
    const unsigned char *data = data_at(r, key, size);
    *is_valid &= data != NULL;
    return data ? arena_copy(r->arena, data, size) : NULL;
}

static bool read_contents(const Reader *r, Contents *contents) {
    *contents = (Contents){
        .size = number(r, "size"), .stride = number(r, "stride"), .hash = number(r, "hash")};
    if (contents->size > LARGEST_SIZE || contents->stride > LARGEST_SIZE)
        return false;
    if (!json_object_get(r->line, "hash"))
        return true;
    if (!contents->stride || contents->stride % WINDOW)
        return false;
    bool is_valid = true;
    contents->sums = aligned_data(r, "sums", sizeof(Sums), &is_valid);
    for (int view = 0; view < VIEW_COUNT; view++)
        contents->cells[view] = aligned_data(r, cells_keys[view],
                                             cells_size(contents, scalar_of_view(view)), &is_valid);
    contents->bytes = data_at(r, "position", contents_kept_size(contents));
    return is_valid && contents->bytes;
}

static const char *event_key(Arena *arena, const char *series, size_t number) {
    return arena_printf(arena, "%s %zu", series, number);
}

bool event_is_graph(const Event *event) { return equals(event->series, C2CL_TRACE_GRAPH); }

Event *run_event(Arena *arena, const Run *run, const char *series, size_t number) {
    return map_get(&run->event_index, event_key(arena, series, number));
}

size_t run_series_length(const Run *run, const char *series) {
    const Event *last = map_get(&run->last_of, series);
    return last ? last->number : 0;
}

bool run_series_is_racing(const Run *run, const char *series) {
    const Event *last = map_get(&run->last_of, series);
    return last && last->is_racing;
}

// A reference leaves events out, and so says which number each has.
static Event *add_event(Reader *r, EventKind kind, const char *series) {
    Event *event = NEW(r->arena, Event);
    size_t stated = number(r, "number");
    const Event *last = map_get(&r->run->last_of, series);
    *event = (Event){.kind = kind,
                     .series = series,
                     .number = stated ? stated : run_series_length(r->run, series) + 1,
                     .position = r->run->events.count,
                     .thread = number(r, "thread"),
                     .is_racing = last && (last->is_racing || last->thread != number(r, "thread")),
                     .allocation_count = r->run->allocations.count};
    PUSH(r->arena, r->run->events, event);
    map_put(r->arena, &r->run->last_of, series, event);
    map_put(r->arena, &r->run->event_index, event_key(r->arena, series, event->number), event);
    return event;
}

static Kernel *read_kernel(Reader *r) {
    const char *mangled_name = string(r, "kernel");
    Kernel *kernel = mangled_name ? map_get(&r->run->kernel_index, mangled_name) : NULL;
    Contents source;
    if (kernel || !mangled_name || !read_contents(r, &source))
        return kernel;
    kernel = NEW(r->arena, Kernel);
    *kernel =
        (Kernel){mangled_name, string(r, "name"),     string(r, "opencl_name"), string(r, "file"),
                 NULL,         (int)number(r, "line")};
    if (source.bytes && source.stride == WINDOW)
        kernel->source = arena_strndup(r->arena, (const char *)source.bytes, source.size);
    PUSH(r->arena, r->run->kernels, kernel);
    map_put(r->arena, &r->run->kernel_index, mangled_name, kernel);
    return kernel;
}

static const char *ticket(const Reader *r) {
    return arena_printf(r->arena, "%llx", (unsigned long long)number(r, "ticket"));
}

static bool read_launch(Reader *r) {
    Kernel *kernel = read_kernel(r);
    // No kernel's name has a space, so its series cannot be taken for one of copies.
    if (!kernel || strchr(kernel->mangled_name, ' '))
        return false;
    Event *event = add_event(r, EVENT_LAUNCH, kernel->mangled_name);
    event->kernel = kernel;
    for (size_t i = 0; i < SHAPE_SIZE; i++)
        event->shape[i] = json_integer_value(json_array_get(json_object_get(r->line, "shape"), i));
    map_put(r->arena, &r->launches, ticket(r), event);
    return true;
}

static bool add_buffer(Reader *r, Event *event) {
    Buffer *buffer = NEW(r->arena, Buffer);
    *buffer = (Buffer){.argument = (int)(number(r, "argument") & 0xffffff),
                       .offset = number(r, "offset"),
                       .name = string(r, "name"),
                       .layout = string(r, "layout"),
                       .is_read_only = number(r, "read_only"),
                       .address = number(r, "address")};
    PUSH(r->arena, event->buffers, buffer);
    return read_contents(r, &buffer->contents);
}

static bool read_buffer(Reader *r) {
    Event *event = map_get(&r->launches, ticket(r));
    return event && add_buffer(r, event);
}

static bool end_launch(Reader *r, LaunchState state) {
    Event *event = map_get(&r->launches, ticket(r));
    if (event)
        event->state = state;
    return event != NULL;
}

static bool read_done(Reader *r) { return end_launch(r, LAUNCH_DONE); }
static bool read_failed(Reader *r) { return end_launch(r, LAUNCH_FAILED); }

static bool read_copy(Reader *r, EventKind kind) {
    const char *series = arena_printf(r->arena, "%d %zu", kind, (size_t)number(r, "size"));
    return add_buffer(r, add_event(r, kind, series));
}

static bool read_upload(Reader *r) { return read_copy(r, EVENT_UPLOAD); }
static bool read_download(Reader *r) { return read_copy(r, EVENT_DOWNLOAD); }

static bool read_allocation(Reader *r) {
    PUSH(r->arena, r->run->allocations, ((Allocation){number(r, "address"), number(r, "size")}));
    return true;
}

static bool read_time(Reader *r) {
    const char *kernel = string(r, "kernel");
    if (!kernel || number(r, "kind") >= C2CL_TIME_KINDS)
        return false;
    TimeTotal *total = NEW(r->arena, TimeTotal);
    *total = (TimeTotal){(C2clTimeKind)number(r, "kind"), kernel, (double)number(r, "count"),
                         (double)number(r, "bytes"), (double)number(r, "nanoseconds") * 1e-9};
    PUSH(r->arena, r->run->times, total);
    return total->kind != C2CL_TIME_KERNEL || read_kernel(r);
}

static bool read_device(Reader *r) {
    const char *name = string(r, "name");
    if (!r->run->device)
        r->run->device = name;
    return name != NULL;
}

static bool read_start(Reader *r) {
    r->run->is_traced = true;
    return number(r, "version") == C2CL_TRACE_VERSION;
}

static bool read_output(Reader *r) {
    Output *output = NEW(r->arena, Output);
    output->name = string(r, "name");
    output->is_found = number(r, "found");
    PUSH(r->arena, r->run->outputs, output);
    return output->name && read_contents(r, &output->contents) && output->contents.bytes;
}

static bool read_run(Reader *r) {
    r->run = NEW(r->arena, Run);
    r->launches = (Map){0};
    *r->run = (Run){.kind = (RunKind)(number(r, "kind") % RUN_KIND_COUNT),
                    .status = (int)number(r, "status"),
                    .is_traced = true,
                    .errors = ""};
    PUSH(r->arena, *r->runs, r->run);
    return true;
}

static bool read_call(Reader *r) {
    const json_t *arguments = json_object_get(r->line, "arguments");
    r->call->input_hash = number(r, "input");
    for (size_t i = 0; i < json_array_size(arguments); i++) {
        const char *argument = bytes_of(r->arena, json_array_get(arguments, i));
        if (!argument)
            return false;
        PUSH(r->arena, r->call->arguments, argument);
    }
    return true;
}

static bool read_line(Reader *r) {
    static const struct {
        const char *name;
        bool (*read)(Reader *r);
        bool needs_run;
    } readers[] = {
        {"launch", read_launch, true}, {"buffer", read_buffer, true},
        {"done", read_done, true},     {"failed", read_failed, true},
        {"upload", read_upload, true}, {"download", read_download, true},
        {"time", read_time, true},     {"allocation", read_allocation, true},
        {"device", read_device, true}, {"start", read_start, true},
        {"output", read_output, true}, {"run", read_run, false},
        {"call", read_call, false},
    };
    const char *name = json_string_value(json_object_get(r->line, "event"));
    for (size_t i = 0; name && i < COUNT_OF(readers); i++)
        if (equals(readers[i].name, name))
            return (r->run || !readers[i].needs_run) && readers[i].read(r);
    return false;
}

const char *records_read(Arena *arena, Records records, RunList *runs, Call *call) {
    Reader reader = {.arena = arena, .records = records, .runs = runs, .call = call};
    reader.run = runs->count ? runs->items[runs->count - 1] : NULL;
    const char *start = records.lines, *end = start + records.lines_size, *stop;
    // A line without its end is one that a crash cut short.
    for (size_t line = 1; (stop = memchr(start, '\n', end - start)); start = stop + 1, line++) {
        reader.line = json_loadb(start, stop - start, 0, NULL);
        bool is_valid = reader.line && read_line(&reader);
        json_decref(reader.line);
        if (!is_valid)
            return arena_printf(arena, "record %zu is not valid in this version", line);
    }
    return NULL;
}

const Allocation *run_allocation(const Run *run, size_t count, uint64_t address) {
    for (size_t i = count; i-- > 0;)
        if (address - run->allocations.items[i].address < run->allocations.items[i].size)
            return &run->allocations.items[i];
    return NULL;
}

const Output *run_output(const Run *run, const char *name) {
    FOR_EACH (const Output, output, run->outputs)
        if (equals(output->name, name))
            return output;
    return NULL;
}

bool run_crashed(const Run *run) { return run->signal || run->timed_out; }

Run *runs_find(RunList runs, RunKind kind, size_t index) {
    FOR_EACH (Run, run, runs)
        if (run->kind == kind && index-- == 0)
            return run;
    return NULL;
}

const char *runs_device(RunList runs) {
    FOR_EACH (const Run, run, runs)
        if (run->device)
            return run->device;
    return NULL;
}
