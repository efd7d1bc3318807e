// A trace is a folder of two files: `events` has a JSON object on each line, and `data` holds the
// bytes that they refer to. Lines are written as things happen, so a trace survives a crash.
// CUDA2CL_TRACE_DIR names the folder. CUDA2CL_TRACE is `times`, `data`, or `copies`, which is
// `data` without the buffers of kernels. After CUDA2CL_TRACE_MIB mebibytes of data, a buffer is
// kept only as a hash and samples.
#include "trace_writer.h"

#include <fcntl.h>
#include <pthread.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MEBIBYTES(count) ((size_t)(count) << 20)
#define SERIES_BYTE_LIMIT MEBIBYTES(256)
#define READ_SIZE MEBIBYTES(8)
enum { SERIES_COUNT_LIMIT = 1000, SAMPLE_COUNT = 1024, HASH_LANES = 4, LEAST_COST = 4096 };

typedef struct {
    uint64_t address;
    size_t size;
} Range;

typedef struct Allocation {
    Range range;
    struct Allocation *older, *newer;
    bool is_unpaired;
    // What the kernels within graphs have told of it.
    char *name, *layout;
    bool is_written;
} Allocation;

// Running totals under one key.
typedef struct Tally {
    char *key;
    uint64_t count, bytes, value;
    struct Tally *next;
} Tally;

typedef struct {
    void *tree;
    Tally *first;
} Tallies;

static struct {
    pthread_mutex_t lock;
    C2clTraceMode mode;
    bool keeps_buffers;
    FILE *events;
    int data;
    size_t data_size, data_limit;
    uint32_t launch_count, thread_count;
    void *allocations; // a tree of Allocation
    Allocation *oldest, *newest;
    Tallies series, stored, sources, times[C2CL_TIME_KINDS];
} trace = {.lock = PTHREAD_MUTEX_INITIALIZER};

static _Thread_local bool is_in_graph;

// A trace with holes could pass for a match, so a failure ends the program.
static void require(bool succeeded) {
    if (!succeeded) {
        perror("cuda2cl: cannot write the trace in CUDA2CL_TRACE_DIR");
        _exit(2);
    }
}

static void *allocate(size_t size) {
    void *memory = calloc(1, size ? size : 1);
    require(memory != NULL);
    return memory;
}

static char *copy_of(const char *text) { return strcpy(allocate(strlen(text) + 1), text); }

static void open_trace(void) {
    const char *mode = getenv("CUDA2CL_TRACE"), *path = getenv("CUDA2CL_TRACE_DIR");
    if (!mode || !path)
        return;
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    require(folder >= 0);
    int flags = O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC;
    trace.data = openat(folder, "data", flags, 0666);
    trace.events = fdopen(openat(folder, "events", flags, 0666), "a");
    require(trace.data >= 0 && trace.events);
    close(folder);
    const char *limit = getenv("CUDA2CL_TRACE_MIB");
    trace.data_limit = limit ? MEBIBYTES(strtoull(limit, NULL, 10)) : SIZE_MAX;
    trace.keeps_buffers = strcmp(mode, "data") == 0;
    trace.mode = strcmp(mode, "times") == 0 ? C2CL_TRACE_TIMES : C2CL_TRACE_DATA;
    fprintf(trace.events, "{\"event\":\"start\",\"version\":%d}\n", C2CL_TRACE_VERSION);
    require(fflush(trace.events) == 0);
}

C2clTraceMode c2cl_trace_mode(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_trace);
    return trace.mode;
}

bool c2cl_is_library_kernel(const char *mangled_name) {
    static const char *const namespaces[] = {C2CL_LIBRARY_PREFIX, "_ZN3cub", "_ZN6thrust"};
    for (size_t i = 0; i < sizeof namespaces / sizeof *namespaces; i++)
        if (strncmp(mangled_name, namespaces[i], strlen(namespaces[i])) == 0)
            return true;
    return false;
}

static bool lock_in_mode(C2clTraceMode mode) {
    return c2cl_trace_mode() == mode && pthread_mutex_lock(&trace.lock) == 0;
}

// ---- Lines

static void begin_event(const char *name) { fprintf(trace.events, "{\"event\":\"%s\"", name); }

static void end_event(void) {
    fputs("}\n", trace.events);
    require(fflush(trace.events) == 0);
}

static void put_number(const char *key, uint64_t value) {
    fprintf(trace.events, ",\"%s\":%lld", key, (long long)value);
}

// Each byte becomes one character, so that a path need not be UTF-8.
static void put_string(const char *key, const char *value) {
    if (!value)
        return;
    fprintf(trace.events, ",\"%s\":\"", key);
    for (const unsigned char *c = (const unsigned char *)value; *c; c++) {
        if (*c < ' ' || *c > '~' || *c == '"' || *c == '\\')
            fprintf(trace.events, "\\u%04x", *c);
        else
            fputc(*c, trace.events);
    }
    fputc('"', trace.events);
}

// Threads race to the device, so their events come in no set order.
static void put_thread(void) {
    static _Thread_local uint32_t thread;
    if (!thread)
        thread = ++trace.thread_count;
    put_number("thread", thread);
}

void c2cl_trace_device(const char *name) {
    if (c2cl_trace_mode() == C2CL_TRACE_OFF)
        return;
    pthread_mutex_lock(&trace.lock);
    begin_event("device");
    put_string("name", name);
    end_event();
    pthread_mutex_unlock(&trace.lock);
}

// ---- Totals

static int compare_tallies(const void *a, const void *b) {
    return strcmp(((const Tally *)a)->key, ((const Tally *)b)->key);
}

static Tally *find_tally(Tallies *tallies, const char *key) {
    Tally **found = tfind(&(Tally){.key = (char *)key}, &tallies->tree, compare_tallies);
    if (found)
        return *found;
    Tally *tally = allocate(sizeof *tally);
    tally->key = copy_of(key);
    tally->next = tallies->first;
    tallies->first = tally;
    require(tsearch(tally, &tallies->tree, compare_tallies) != NULL);
    return tally;
}

void c2cl_trace_time(C2clTimeKind kind, const char *mangled_name, size_t bytes,
                     uint64_t nanoseconds) {
    if (!lock_in_mode(C2CL_TRACE_TIMES))
        return;
    Tally *tally = find_tally(&trace.times[kind], mangled_name ? mangled_name : "");
    tally->count++;
    tally->bytes += bytes;
    tally->value += nanoseconds;
    pthread_mutex_unlock(&trace.lock);
}

void c2cl_trace_flush_times(void) {
    if (!lock_in_mode(C2CL_TRACE_TIMES))
        return;
    for (int kind = 0; kind < C2CL_TIME_KINDS; kind++) {
        for (Tally *tally = trace.times[kind].first; tally; tally = tally->next) {
            begin_event("time");
            put_number("kind", kind);
            put_string("kernel", tally->key);
            put_number("count", tally->count);
            put_number("bytes", tally->bytes);
            put_number("nanoseconds", tally->value);
            end_event();
            tally->count = tally->bytes = tally->value = 0;
        }
    }
    pthread_mutex_unlock(&trace.lock);
}

// Of a long series, such as the launches of one kernel, the start and each power of two are kept.
static bool keeps_next(Tally *series) {
    uint64_t number = ++series->count;
    return (number <= SERIES_COUNT_LIMIT && series->bytes < SERIES_BYTE_LIMIT) ||
           (number & (number - 1)) == 0;
}

// ---- Allocations

// Ranges that overlap are equal.
static int compare_ranges(const void *left, const void *right) {
    const Range *a = left, *b = right;
    if (a->address < b->address)
        return b->address - a->address >= a->size ? -1 : 0;
    return a->address - b->address >= b->size;
}

static Allocation *find_allocation(Range range) {
    Allocation **found = tfind(&range, &trace.allocations, compare_ranges);
    return found ? *found : NULL;
}

static void forget_allocations(Range range) {
    for (Allocation *old; (old = find_allocation(range)); free(old)) {
        tdelete(old, &trace.allocations, compare_ranges);
        *(old->older ? &old->older->newer : &trace.oldest) = old->newer;
        *(old->newer ? &old->newer->older : &trace.newest) = old->older;
        free(old->name);
        free(old->layout);
    }
}

void c2cl_trace_allocated(uint64_t address, size_t size) {
    if (size == 0 || !lock_in_mode(C2CL_TRACE_DATA))
        return;
    Allocation *allocation = allocate(sizeof *allocation);
    allocation->range = (Range){address, size};
    forget_allocations(allocation->range); // a device reset frees without a word
    require(tsearch(allocation, &trace.allocations, compare_ranges) != NULL);
    allocation->older = trace.newest;
    *(trace.newest ? &trace.newest->newer : &trace.oldest) = allocation;
    trace.newest = allocation;
    begin_event("allocation");
    put_number("address", address);
    put_number("size", size);
    end_event();
    pthread_mutex_unlock(&trace.lock);
}

void c2cl_trace_freed(uint64_t address) {
    if (!lock_in_mode(C2CL_TRACE_DATA))
        return;
    forget_allocations((Range){address, 1});
    pthread_mutex_unlock(&trace.lock);
}

void c2cl_trace_unpaired(uint64_t address) {
    if (!lock_in_mode(C2CL_TRACE_DATA))
        return;
    Allocation *allocation = find_allocation((Range){address, 1});
    if (allocation)
        allocation->is_unpaired = true;
    pthread_mutex_unlock(&trace.lock);
}

// ---- Contents

// Takes a buffer piece by piece. It hashes all of it, and keeps one window in each `stride` bytes.
typedef struct {
    size_t size, stride, position, kept_size;
    unsigned char *kept;
    uint64_t lanes[HASH_LANES];
    unsigned char window[C2CL_TRACE_WINDOW];
} Contents;

static Contents begin_contents(size_t size) {
    Contents contents = {.size = size, .stride = C2CL_TRACE_WINDOW, .lanes = {1, 2, 3, 4}};
    if (trace.data_size + size > trace.data_limit) {
        // An odd multiple does not keep to the same columns of a matrix.
        contents.stride *= (size / C2CL_TRACE_WINDOW / SAMPLE_COUNT) | 1;
    }
    contents.kept = allocate((size / contents.stride + 1) * C2CL_TRACE_WINDOW);
    return contents;
}

static uint64_t mix(uint64_t state, uint64_t word) {
    state = (state ^ word) * 0x9e3779b97f4a7c15U;
    state = (state ^ state >> 32) * 0xd6e8feb86659fd93U;
    return state ^ state >> 29;
}

static void take_window(Contents *contents, size_t length) {
    for (size_t i = 0; i < C2CL_TRACE_WINDOW / sizeof(uint64_t); i++) {
        uint64_t word;
        memcpy(&word, contents->window + i * sizeof word, sizeof word);
        contents->lanes[i % HASH_LANES] = mix(contents->lanes[i % HASH_LANES], word);
    }
    if ((contents->position - length) % contents->stride == 0) {
        memcpy(contents->kept + contents->kept_size, contents->window, length);
        contents->kept_size += length;
    }
}

static void add_contents(Contents *contents, const unsigned char *bytes, size_t size) {
    while (size > 0) {
        size_t used = contents->position % C2CL_TRACE_WINDOW;
        size_t length = size < C2CL_TRACE_WINDOW - used ? size : C2CL_TRACE_WINDOW - used;
        memcpy(contents->window + used, bytes, length);
        contents->position += length;
        bytes += length;
        size -= length;
        if (used + length == C2CL_TRACE_WINDOW || contents->position == contents->size)
            take_window(contents, used + length);
    }
}

// Contents that recur, as a kernel's inputs do, are stored once.
static void put_contents(const Contents *contents) {
    uint64_t hash = contents->size;
    for (int i = 0; i < HASH_LANES; i++)
        hash = mix(hash, contents->lanes[i]);
    char key[32];
    snprintf(key, sizeof key, "%llx", (unsigned long long)hash);
    Tally *stored = find_tally(&trace.stored, key);
    if (stored->count++ == 0) {
        stored->bytes = contents->stride;
        for (size_t done = 0; done < contents->kept_size;) {
            ssize_t written = write(trace.data, contents->kept + done, contents->kept_size - done);
            require(written > 0);
            done += (size_t)written;
        }
        stored->value = (uint64_t)lseek(trace.data, 0, SEEK_CUR) - contents->kept_size;
        trace.data_size += contents->kept_size;
    }
    put_number("hash", hash);
    put_number("stride", stored->bytes);
    put_number("position", stored->value);
}

static void put_device_contents(Range range, C2clTraceReader *read) {
    Contents contents = begin_contents(range.size);
    unsigned char *piece = allocate(range.size < READ_SIZE ? range.size : READ_SIZE);
    while (contents.position < range.size) {
        size_t left = range.size - contents.position, size = left < READ_SIZE ? left : READ_SIZE;
        if (!read(piece, range.address + contents.position, size))
            break;
        add_contents(&contents, piece, size);
    }
    if (contents.position == range.size)
        put_contents(&contents);
    free(piece);
    free(contents.kept);
}

// ---- Launches

uint64_t c2cl_trace_launch(const C2clTraceLaunch *launch) {
    if (is_in_graph || !lock_in_mode(C2CL_TRACE_DATA))
        return 0;
    uint64_t ticket = (uint64_t)getpid() << 32 | ++trace.launch_count;
    begin_event("launch");
    put_number("ticket", ticket);
    put_thread();
    put_string("kernel", launch->mangled_name);
    fprintf(trace.events, ",\"shape\":[%u,%u,%u,%u,%u,%u]", launch->grid[0], launch->grid[1],
            launch->grid[2], launch->block[0], launch->block[1], launch->block[2]);
    put_string("name", launch->cuda_name);
    put_string("opencl_name", launch->opencl_name);
    put_string("file", launch->file);
    put_number("line", launch->line);
    if (launch->source && find_tally(&trace.sources, launch->mangled_name)->count++ == 0) {
        Contents contents = begin_contents(strlen(launch->source));
        add_contents(&contents, (const unsigned char *)launch->source, contents.size);
        put_number("size", contents.size);
        put_contents(&contents);
        free(contents.kept);
    }
    end_event();
    pthread_mutex_unlock(&trace.lock);
    return ticket;
}

// A word of an argument that points into an allocation. The CUDA side knows no types, so both
// sides go by the value, which also finds the pointers within a struct.
typedef struct {
    int argument;
    size_t offset;
    Range range;
    Allocation *allocation;
} Pointer;

// The caller frees the result.
static Pointer *find_pointers(const C2clTraceLaunch *launch, size_t *found) {
    size_t words = 0, count = 0;
    for (int i = 0; i < launch->argument_count; i++)
        words += launch->arguments[i].size / sizeof(uint64_t);
    Pointer *pointers = allocate(words * sizeof *pointers);
    for (int i = 0; i < launch->argument_count; i++) {
        const C2clTraceArgument *argument = &launch->arguments[i];
        uint64_t address;
        for (size_t at = 0; at + sizeof address <= argument->size; at += sizeof address) {
            memcpy(&address, (const char *)argument->value + at, sizeof address);
            Allocation *whole = find_allocation((Range){address, 1});
            if (whole)
                pointers[count++] = (Pointer){
                    i, at, {address, whole->range.address + whole->range.size - address}, whole};
        }
    }
    // Where arrays share an allocation, each ends where the next begins.
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < count; j++) {
            uint64_t distance = pointers[j].range.address - pointers[i].range.address;
            if (distance > 0 && distance < pointers[i].range.size &&
                !launch->arguments[pointers[j].argument].is_variable)
                pointers[i].range.size = distance;
        }
    }
    *found = count;
    return pointers;
}

static void put_buffers(uint64_t ticket, const C2clTraceLaunch *launch, C2clTraceReader *read) {
    Tally *series = find_tally(&trace.series, launch->mangled_name);
    if (!keeps_next(series))
        return;
    size_t count;
    Pointer *pointers = find_pointers(launch, &count);
    for (const Pointer *pointer = pointers; pointer < pointers + count; pointer++) {
        const C2clTraceArgument *argument = &launch->arguments[pointer->argument];
        begin_event("buffer");
        put_number("ticket", ticket);
        put_number("argument", pointer->argument);
        put_number("offset", pointer->offset);
        put_string("name", argument->name);
        put_string("layout", argument->is_pointer ? argument->layout : NULL);
        put_number("read_only", argument->is_pointer && !argument->is_written);
        put_number("address", pointer->range.address);
        put_number("size", pointer->range.size);
        if (trace.keeps_buffers && !argument->is_variable) {
            put_device_contents(pointer->range, read);
            series->bytes += pointer->range.size;
        }
        end_event();
    }
    free(pointers);
}

// An allocation is named KERNEL:ARGUMENT after its last writer. If kernels take it for different
// types, it is compared as bytes.
static void describe_allocations(const C2clTraceLaunch *launch) {
    size_t count;
    Pointer *pointers = find_pointers(launch, &count);
    for (const Pointer *pointer = pointers; pointer < pointers + count; pointer++) {
        const C2clTraceArgument *argument = &launch->arguments[pointer->argument];
        Allocation *allocation = pointer->allocation;
        if (argument->is_pointer && argument->layout && *argument->layout) {
            char *old = allocation->layout;
            allocation->layout =
                copy_of(old && strcmp(old, argument->layout) != 0 ? "?" : argument->layout);
            free(old);
        }
        if ((argument->is_pointer && !argument->is_written) || !argument->name)
            continue;
        size_t size = strlen(launch->cuda_name) + strlen(argument->name) + sizeof ":";
        free(allocation->name);
        allocation->name = allocate(size);
        snprintf(allocation->name, size, "%s:%s", launch->cuda_name, argument->name);
        allocation->is_written = true;
    }
    free(pointers);
}

static void end_launch(uint64_t ticket, bool has_run) {
    begin_event(has_run ? "done" : "failed");
    put_number("ticket", ticket);
    end_event();
}

void c2cl_trace_launch_done(uint64_t ticket, const C2clTraceLaunch *launch, C2clTraceReader *read) {
    if (!lock_in_mode(C2CL_TRACE_DATA))
        return;
    if (is_in_graph) {
        describe_allocations(launch);
    } else {
        if (read)
            put_buffers(ticket, launch, read);
        end_launch(ticket, read != NULL);
    }
    pthread_mutex_unlock(&trace.lock);
}

// ---- Graphs

uint64_t c2cl_trace_graph(void) {
    uint64_t ticket = c2cl_trace_launch(&(C2clTraceLaunch){.mangled_name = C2CL_TRACE_GRAPH});
    is_in_graph = true;
    return ticket;
}

// The sides know an allocation by its size, and by its age among those of that size.
static void put_allocations(uint64_t ticket, Tally *series, C2clTraceReader *read) {
    for (Allocation *allocation = trace.oldest; allocation; allocation = allocation->newer) {
        if (allocation->is_unpaired)
            continue;
        char key[48];
        snprintf(key, sizeof key, "graph %zu", allocation->range.size);
        Tally *peers = find_tally(&trace.series, key);
        peers->count = peers->value == ticket ? peers->count + 1 : 0;
        peers->value = ticket;
        begin_event("buffer");
        put_number("ticket", ticket);
        put_number("argument", peers->count);
        put_number("offset", allocation->range.size);
        put_string("name", allocation->name);
        put_string("layout", allocation->layout);
        put_number("read_only", !allocation->is_written);
        put_number("address", allocation->range.address);
        put_number("size", allocation->range.size);
        put_device_contents(allocation->range, read);
        end_event();
        series->bytes += allocation->range.size + LEAST_COST;
        allocation->is_written = false;
    }
}

void c2cl_trace_graph_done(uint64_t ticket, C2clTraceReader *read) {
    is_in_graph = false;
    if (!lock_in_mode(C2CL_TRACE_DATA))
        return;
    Tally *series = find_tally(&trace.series, C2CL_TRACE_GRAPH);
    if (read && keeps_next(series))
        put_allocations(ticket, series, read);
    end_launch(ticket, read != NULL);
    pthread_mutex_unlock(&trace.lock);
}

// ---- Copies

void c2cl_trace_copy(const C2clTraceCopy *copy) {
    size_t size = copy->width * copy->rows * copy->depth;
    if (size == 0 || is_in_graph || !lock_in_mode(C2CL_TRACE_DATA))
        return;
    char key[32];
    snprintf(key, sizeof key, "%zu", size);
    Tally *uploads = find_tally(&trace.series, key);
    begin_event(copy->to_host ? "download" : "upload");
    put_thread();
    put_number("address", copy->address);
    put_number("size", size);
    if (copy->to_host || keeps_next(uploads)) {
        Contents contents = begin_contents(size);
        for (size_t z = 0; z < copy->depth; z++) {
            const unsigned char *slice = (const unsigned char *)copy->host + z * copy->slice_pitch;
            for (size_t y = 0; y < copy->rows; y++)
                add_contents(&contents, slice + y * copy->pitch, copy->width);
        }
        put_contents(&contents);
        free(contents.kept);
        uploads->bytes += copy->to_host ? 0 : size;
    }
    end_event();
    pthread_mutex_unlock(&trace.lock);
}
