// What one run of a program did. It is read from a trace, or from a reference, which holds several
// runs in the same form.
#ifndef CUDA2CL_VERIFY_RUN_H
#define CUDA2CL_VERIFY_RUN_H

#include "support/map.h"
#include "verify/data/contents.h"

typedef struct {
    int argument;  // counted from 0; after a graph, the allocations of one size are counted
    size_t offset; // of the pointer within the argument; after a graph, the allocation's size
    const char *name, *layout;
    bool is_read_only;
    uint64_t address;
    Contents contents;
} Buffer;

typedef enum { EVENT_LAUNCH, EVENT_UPLOAD, EVENT_DOWNLOAD } EventKind;
typedef enum { LAUNCH_UNFINISHED, LAUNCH_DONE, LAUNCH_FAILED } LaunchState;
enum { SHAPE_SIZE = 6 }; // the grid, then the block

// Only a port knows more than the mangled name.
typedef struct {
    const char *mangled_name, *name, *opencl_name, *file, *source;
    int line;
} Kernel;

// Events are matched by series and number: the third launch of a kernel, the first copy of a size.
typedef struct {
    EventKind kind;
    const char *series;
    size_t number;           // counted from 1
    size_t position;         // among all events of the run
    uint64_t thread;         // of the host
    bool is_racing;          // several threads have added to the series so far
    size_t allocation_count; // how many there had been before it
    LIST(Buffer *) buffers;  // a copy has one
    Kernel *kernel;
    LaunchState state;
    unsigned shape[SHAPE_SIZE];
} Event;

typedef struct {
    uint64_t address;
    size_t size;
} Allocation;

typedef struct {
    C2clTimeKind kind;
    const char *kernel;
    double count, bytes, seconds;
} TimeTotal;

#define STANDARD_ERROR "/dev/stderr"

typedef struct {
    const char *name; // "" for standard output, STANDARD_ERROR, or a file's relative path
    Contents contents;
    bool is_found; // the program wrote this file, and no option names it
} Output;

typedef enum {
    RUN_DATA,    // device data is captured
    RUN_TIMED,   // device times are traced
    RUN_GENERIC, // the same, with specialisation off
    RUN_PLAIN,   // nothing is traced
    RUN_COLD,    // the first with an empty cache
    RUN_WARM_UP,
    RUN_KIND_COUNT
} RunKind;

typedef struct {
    RunKind kind;
    int status, signal;
    bool timed_out, flooded; // as in ProcessResult
    bool is_traced;          // it got as far as starting a trace
    bool is_version_1;       // it comes from a reference that knows nothing of graphs
    double seconds;
    const char *errors; // standard error
    const char *device;
    LIST(Output *) outputs;
    LIST(Event *) events;
    LIST(Allocation) allocations;
    LIST(TimeTotal *) times;
    LIST(Kernel *) kernels;                 // in the order of their first launch
    Map kernel_index, event_index, last_of; // by mangled name, "series number", and series
} Run;

typedef LIST(Run *) RunList;

// What a reference was recorded with.
typedef struct {
    StringList arguments;
    uint64_t input_hash;
} Call;

// Lines of events, and the bytes that they refer to.
typedef struct {
    const char *lines;
    size_t lines_size;
    const unsigned char *data;
    size_t data_size;
} Records;

extern const char *const cells_keys[VIEW_COUNT]; // in a line of events

// Reads events into the last of `runs`; a `run` event adds one. Returns what is wrong, or NULL.
// The runs point into the records' data.
const char *records_read(Arena *arena, Records records, RunList *runs, Call *call);

bool event_is_graph(const Event *event);
Event *run_event(Arena *arena, const Run *run, const char *series, size_t number);
size_t run_series_length(const Run *run, const char *series);
bool run_series_is_racing(const Run *run, const char *series);
// The latest of the first `count` allocations that holds the address, or NULL.
const Allocation *run_allocation(const Run *run, size_t count, uint64_t address);
const Output *run_output(const Run *run, const char *name);
bool run_crashed(const Run *run);
// The `index`th run of a kind, or NULL.
Run *runs_find(RunList runs, RunKind kind, size_t index);
const char *runs_device(RunList runs); // NULL if none is named

#endif
