// Every run happens at the same path and under the same name, so that a program that prints either
// prints the same. The scratch folder mirrors the current one's path, so `../data` stays inside it.
#include "verify/session/session.h"

#include "support/files.h"
#include "support/status.h"
#include "support/strings.h"
#include "verify/session/progress.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define PROGRAM_LINK "./program"
enum { UNWRITTEN = 1000000000 }; // seconds since 1970

static bool failed(const char *what, const char *path) {
    return !report_failure("cannot %s %s: %s", what, path, strerror(errno));
}

const char *program_name(Arena *arena, const Options *options) {
    const char *path = NULL;
    FOR_EACH (const char, word, options->compile)
        if (!path && ends_with(word, ".cu"))
            path = word;
    const char *candidates[] = {path, options->port, options->cuda_exe, options->port_exe, "."};
    for (size_t i = 0; !path; i++)
        path = candidates[i];
    path = path_absolute(arena, path);
    const char *stem = path_stem(arena, path);
    return options->name          ? options->name
           : equals(stem, "main") ? path_name(path_folder(arena, path))
                                  : stem;
}

// Our own standard input counts if it is a file, or a pipe with something on its way. A terminal,
// or the idle pipe of a CI runner, would keep us waiting for ever.
static bool has_standard_input(void) {
    struct stat status;
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    return fstat(STDIN_FILENO, &status) == 0 &&
           (S_ISREG(status.st_mode) || (S_ISFIFO(status.st_mode) && poll(&input, 1, 200) > 0));
}

static bool save_standard_input(Session *s) {
    const char *path = s->options->standard_input;
    int file = path                   ? open(path, O_RDONLY | O_CLOEXEC)
               : has_standard_input() ? dup(STDIN_FILENO)
                                      : open("/dev/null", O_RDONLY | O_CLOEXEC);
    Text text = {.arena = s->arena};
    char piece[1 << 16];
    ssize_t size = -1;
    while (file >= 0 && (size = read(file, piece, sizeof piece)) > 0)
        text_add_bytes(&text, piece, size);
    bool is_read = size == 0 || failed("read", path ? path : "standard input");
    close(file);
    s->input = path_join(s->arena, s->folder, "stdin");
    return is_read &&
           (file_write(s->input, text_string(&text), text.length) || failed("write", s->input));
}

static const char *scratch_root(const Session *s) { return path_join(s->arena, s->folder, "run"); }

static const char *trace_folder(const Session *s) {
    return path_join(s->arena, s->folder, "trace");
}

static const char *in_scratch(const Session *s, const char *path) {
    return arena_printf(s->arena, "%s%s/%s", scratch_root(s), path_absolute(s->arena, "."), path);
}

// Folders are made along a path as it is written, so no step of it may leave.
bool stays_below_root(Arena *arena, const char *path) {
    int depth = 0;
    for (char *rest = arena_strdup(arena, path_join(arena, path_absolute(arena, "."), path));
         rest;) {
        const char *step = strsep(&rest, "/");
        depth += equals(step, "..") ? -1 : *step && !equals(step, ".");
        if (depth < 0)
            return false;
    }
    return true;
}

static bool stays_in_scratch(const Session *s, const char *path) {
    return *path != '/' && stays_below_root(s->arena, path);
}

// An argument that names a file is an input, unless the program is said to write it.
bool session_collect_inputs(Session *s) {
    s->inputs = (StringList){0};
    StringList outputs = {0};
    FOR_EACH (const char, option, s->options->outputs) {
        PUSH(s->arena, outputs, output_file(s->arena, option));
        if (!stays_in_scratch(s, output_file(s->arena, option)))
            return !report_failure("--output %s: give a relative path, so that each run can write "
                                   "its own copy",
                                   option);
    }
    FOR_EACH (const char, path, s->options->inputs) {
        if (access(path, R_OK) != 0)
            return failed("read the input", path);
        if (stays_in_scratch(s, path))
            strings_add_once(s->arena, &s->inputs, path);
    }
    FOR_EACH (const char, argument, s->options->arguments) {
        const char *value = strchr(argument, '=');
        const char *path = value && !file_exists(argument) ? value + 1 : argument;
        if (file_exists(path) && stays_in_scratch(s, path) && !strings_contain(outputs, path))
            strings_add_once(s->arena, &s->inputs, path);
    }
    return true;
}

bool session_start(Arena *arena, const Options *options, Session *session) {
    *session = (Session){.arena = arena,
                         .options = options,
                         .name = program_name(arena, options),
                         .folder = folder_temporary(arena)};
    if (!session->folder)
        return failed("make", "a temporary folder");
    return session_collect_inputs(session) && save_standard_input(session);
}

static uint64_t hash_of_file(Arena *arena, const char *path) {
    StringList names = {0};
    if (folder_list(arena, path, &names)) {
        uint64_t hash = 0;
        FOR_EACH (const char, name, names)
            hash += contents_of_bytes(name, strlen(name)).hash ^
                    hash_of_file(arena, path_join(arena, path, name));
        return hash;
    }
    size_t size = 0;
    const char *bytes = file_exists(path) ? file_read(arena, path, &size) : NULL;
    return bytes ? contents_of_bytes(bytes, size).hash : 0;
}

Call session_call(const Session *s) {
    Call call = {s->options->arguments, hash_of_file(s->arena, s->input)};
    FOR_EACH (const char, path, s->inputs)
        call.input_hash += 2 * hash_of_file(s->arena, path);
    return call;
}

// The regular files in a folder and below it. Links are not followed.
static void list_files(Arena *arena, const char *folder, StringList *paths) {
    StringList names = {0};
    folder_list(arena, folder, &names);
    FOR_EACH (const char, name, names) {
        const char *path = path_join(arena, folder, name);
        if (path_is_link(path))
            continue;
        if (file_exists(path))
            PUSH(arena, *paths, path);
        else
            list_files(arena, path, paths);
    }
}

// The copies of inputs get a time long past, by which those that the program writes to are known.
static void mark_unwritten(const Session *s) {
    StringList paths = {0};
    list_files(s->arena, scratch_root(s), &paths);
    FOR_EACH (const char, path, paths)
        utimensat(AT_FDCWD, path, (struct timespec[2]){{UNWRITTEN, 0}, {UNWRITTEN, 0}}, 0);
}

static bool prepare_scratch(const Session *s, Side side) {
    folder_remove(scratch_root(s));
    if (!folder_make(in_scratch(s, "")))
        return failed("make", scratch_root(s));
    FOR_EACH (const char, path, s->inputs)
        if (!copy_path(s->arena, path, in_scratch(s, path)))
            return false;
    mark_unwritten(s);
    FOR_EACH (const char, option, s->options->outputs)
        folder_make(path_folder(s->arena, in_scratch(s, output_file(s->arena, option))));
    const char *link = in_scratch(s, PROGRAM_LINK);
    unlink(link);
    return symlink(s->executables[side], link) == 0 || failed("make", link);
}

static Process process_for(const Session *s) {
    Process process = {.folder = in_scratch(s, ""),
                       .input = s->input,
                       .capture_output = true,
                       .capture_errors = true,
                       .time_limit = s->options->timeout};
    PUSH(s->arena, process.arguments, PROGRAM_LINK);
    strings_append(s->arena, &process.arguments, s->options->arguments);
    STRINGS_ADD(s->arena, &process.environment, "CUDA2CL_TRACE",
                arena_printf(s->arena, "CUDA2CL_TRACE_DIR=%s", trace_folder(s)));
    return process;
}

// The drivers' own caches would make a cold run look warm, so they move too.
static void use_own_cache(const Session *s, StringList *environment) {
    static const char *const variables[] = {"CUDA2CL_CACHE_DIR", "CUDA_CACHE_PATH",
                                            "POCL_CACHE_DIR"};
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        PUSH(s->arena, *environment,
             arena_printf(s->arena, "%s=%s/cache%zu", variables[i], s->folder, i));
}

static const char *trace_mode(const Session *s, RunKind kind) {
    if (kind == RUN_DATA)
        return s->options->depth == CHECK_DATA ? "data" : "copies";
    bool is_timed =
        kind == RUN_TIMED || kind == RUN_GENERIC || (kind == RUN_COLD && s->times_cold_run);
    return is_timed ? "times" : NULL;
}

static void set_environment(const Session *s, Side side, RunKind kind, StringList *environment) {
    Arena *arena = s->arena;
    if (trace_mode(s, kind))
        STRINGS_ADD(
            arena, environment, arena_printf(arena, "CUDA2CL_TRACE=%s", trace_mode(s, kind)),
            side == SIDE_CUDA ? arena_printf(arena, "CUDA_INJECTION64_PATH=%s", s->capture_library)
                              : "CUDA_INJECTION64_PATH");
    // With these, glibc's malloc gives zeros, so host memory that nothing wrote is the same too.
    if (kind == RUN_DATA)
        STRINGS_ADD(arena, environment,
                    arena_printf(arena, "CUDA2CL_TRACE_MIB=%.0f", s->options->capture_limit),
                    "MALLOC_PERTURB_=255", "GLIBC_TUNABLES=glibc.malloc.tcache_count=0");
    if (kind == RUN_GENERIC)
        STRINGS_ADD(arena, environment, "CUDA2CL_SPECIALISE=0");
    if (side == SIDE_PORT && s->has_cold_cache)
        use_own_cache(s, environment);
}

// The data can run to gigabytes, so it is mapped, and stays so until the process ends.
static bool map_data(const char *path, Records *records) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    off_t size = file < 0 ? -1 : lseek(file, 0, SEEK_END);
    void *data = size > 0 ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0) : "";
    close(file);
    records->data = data;
    records->data_size = size;
    return (size >= 0 && data != MAP_FAILED) || failed("read", path);
}

static bool read_trace(Session *s, Side side, Run *run) {
    Records records = {0};
    const char *trace = trace_folder(s);
    records.lines = file_read(s->arena, path_join(s->arena, trace, "events"), &records.lines_size);
    if (!records.lines)
        return true;
    if (!map_data(path_join(s->arena, trace, "data"), &records))
        return false;
    RunList runs = {0};
    PUSH(s->arena, runs, run);
    const char *problem = records_read(s->arena, records, &runs, &(Call){0});
    return !problem ||
           !report_failure("cannot read the trace of %s: %s", s->executables[side], problem);
}

static Output *add_output(Session *s, Run *run, const char *name, const char *bytes, size_t size) {
    Output *output = NEW(s->arena, Output);
    *output = (Output){.name = name, .contents = contents_of_bytes(bytes, size)};
    PUSH(s->arena, run->outputs, output);
    return output;
}

// Whatever else a program wrote in its scratch folder is a result too.
static bool find_outputs(Session *s, Run *run) {
    StringList paths = {0}, named = {0};
    list_files(s->arena, path_absolute(s->arena, scratch_root(s)), &paths);
    FOR_EACH (const char, option, s->options->outputs)
        PUSH(s->arena, named,
             path_absolute(s->arena, in_scratch(s, output_file(s->arena, option))));
    const char *here = path_absolute(s->arena, in_scratch(s, ""));
    FOR_EACH (const char, path, paths) {
        struct stat status;
        if (strings_contain(named, path) ||
            (stat(path, &status) == 0 && status.st_mtime == UNWRITTEN))
            continue;
        size_t size = 0;
        const char *bytes = file_read(s->arena, path, &size);
        if (!bytes)
            return failed("read", path);
        add_output(s, run, path_relative(s->arena, here, path), bytes, size)->is_found = true;
    }
    return true;
}

static bool collect_outputs(Session *s, Side side, Run *run) {
    FOR_EACH (const char, option, s->options->outputs) {
        size_t size = 0;
        const char *name = output_file(s->arena, option);
        const char *bytes = file_read(s->arena, in_scratch(s, name), &size);
        if (bytes)
            add_output(s, run, name, bytes, size);
        else if (side == SIDE_CUDA)
            return !report_failure("the CUDA program did not write %s", name);
    }
    // These can be large, and two runs of CUDA are enough to show what varies.
    return s->runs[side].count > (side == SIDE_CUDA ? 2U : 1U) || find_outputs(s, run);
}

static bool is_usable_reference(const Session *s, const Run *run) {
    const char *problem =
        run->flooded     ? arena_printf(s->arena, "printed over %d MiB", OUTPUT_LIMIT_MIB)
        : run->timed_out ? "reached the time limit; raise --timeout"
        : run->signal    ? arena_printf(s->arena, "crashed (%s)", strsignal(run->signal))
        : trace_mode(s, run->kind) && !run->device ? "used no NVIDIA GPU. If it lacks a file, name "
                                                     "that with --input; on a machine without "
                                                     "a GPU, use --against REFERENCE or --pack"
        : run->status != s->runs[SIDE_CUDA].items[0]->status
            ? "ends with another status from run to run"
            : NULL;
    return !problem || !report_failure("%s: the CUDA program %s%s%.1000s", s->name, problem,
                                       *run->errors ? "\nIt said: " : "", run->errors);
}

static Run *execute(Session *s, Side side, const Process *process, const char *step) {
    folder_remove(trace_folder(s));
    if (!prepare_scratch(s, side) ||
        !(folder_make(trace_folder(s)) || failed("make", trace_folder(s))))
        return NULL;
    ProcessResult result =
        run_with_progress(s->arena, process, arena_printf(s->arena, "%s: %s", s->name, step));
    if (result.start_error) {
        report_failure("cannot run %s: %s", s->executables[side], strerror(result.start_error));
        return NULL;
    }
    Run *run = NEW(s->arena, Run);
    *run = (Run){.status = result.status,
                 .signal = result.signal,
                 .timed_out = result.timed_out,
                 .flooded = result.flooded,
                 .seconds = result.seconds,
                 .errors = result.errors};
    add_output(s, run, "", result.output, result.output_size);
    add_output(s, run, STANDARD_ERROR, result.errors, result.errors_size);
    return read_trace(s, side, run) ? run : NULL;
}

Run *session_run(Session *s, Side side, RunKind kind) {
    static const char *const purposes[RUN_KIND_COUNT] = {
        "capturing the data of", "timing", "timing", "timing", "cold-starting", "warming up"};
    s->has_cold_cache |= kind == RUN_COLD;
    Process process = process_for(s);
    set_environment(s, side, kind, &process.environment);
    Run *run =
        execute(s, side, &process,
                arena_printf(s->arena, "%s the %s, run %zu", purposes[kind],
                             side == SIDE_CUDA ? "CUDA program" : "port", s->runs[side].count + 1));
    if (!run)
        return NULL;
    run->kind = kind;
    PUSH(s->arena, s->runs[side], run);
    bool is_usable = side == SIDE_PORT || is_usable_reference(s, run);
    return is_usable && collect_outputs(s, side, run) ? run : NULL;
}

Run *session_run_under(Session *s, StringList tool) {
    Process process = process_for(s);
    StringList command = {0};
    strings_append(s->arena, &command, tool);
    strings_append(s->arena, &command, process.arguments);
    process.arguments = command;
    STRINGS_ADD(s->arena, &process.environment, "CUDA2CL_DEVICE", "CUDA2CL_SPECIALISE=0",
                "CUDA2CL_TRACE=copies");
    use_own_cache(s, &process.environment);
    return execute(s, SIDE_PORT, &process,
                   arena_printf(s->arena, "running under %s", tool.items[0]));
}

bool session_port_is_alive(const Session *s) {
    const RunList *port = &s->runs[SIDE_PORT];
    const Run *last = port->count ? port->items[port->count - 1] : NULL;
    return !last || (!run_crashed(last) && last->status == s->runs[SIDE_CUDA].items[0]->status);
}
