// Builds the CUDA program, the port, and the library that traces CUDA.
#include "verify/session/session.h"

#include "support/embedded.h"
#include "support/files.h"
#include "support/status.h"
#include "support/strings.h"
#include "verify/session/progress.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

const char *run_step(Arena *arena, const char *step, const char *folder, StringList command) {
    Process process = {.arguments = command,
                       .folder = folder,
                       .input = "/dev/null",
                       .capture_output = true,
                       .capture_errors = true};
    ProcessResult result = run_with_progress(arena, &process, step);
    if (result.status == 0)
        return result.output;
    fprintf(stderr, "%s%s", result.output, result.errors);
    report_failure("%s failed: %s%s%s", step, shell_join(arena, command),
                   result.start_error ? ": " : "",
                   result.start_error ? strerror(result.start_error) : "");
    return NULL;
}

bool copy_path(Arena *arena, const char *from, const char *to) {
    StringList command = {0};
    STRINGS_ADD(arena, &command, "cp", "-RLTf", "--reflink=auto", "--", from, to);
    folder_make(path_folder(arena, to));
    return run_step(arena, "copying", NULL, command) != NULL;
}

static bool has_flag(const Options *options, const char *prefix) {
    FOR_EACH (const char, word, options->compile)
        if (starts_with(word, prefix))
            return true;
    return false;
}

static bool take_executable(Session *s, Side side, const char *path) {
    if (access(path, X_OK) != 0 || !file_exists(path))
        return !report_failure("%s is not a program that can be run", path);
    s->executables[side] = path_absolute(s->arena, path);
    return true;
}

static bool compile(Session *s, Side side, StringList command) {
    const char *output = path_join(s->arena, s->folder, side == SIDE_CUDA ? "cuda" : "port");
    if (!has_flag(s->options, "-O") && !has_flag(s->options, "--optimize"))
        PUSH(s->arena, command, "-O3");
    strings_append(s->arena, &command, s->options->compile);
    STRINGS_ADD(s->arena, &command, "-o", output);
    const char *step = side == SIDE_CUDA ? "building with nvcc" : "building the port";
    return run_step(s->arena, step, NULL, command) && take_executable(s, side, output);
}

static const char *find_nvcc(Arena *arena, const Options *options) {
    const char *nvcc = process_find(arena, options->nvcc);
    if (!nvcc)
        report_failure("cannot find %s. Name it with --nvcc; on a machine without CUDA, use "
                       "--against REFERENCE or --pack",
                       options->nvcc);
    return nvcc ? path_absolute(arena, nvcc) : NULL;
}

// nvcc says where its toolkit is, even from behind a link or a wrapper.
static const char *toolkit_of(Arena *arena, const char *nvcc) {
    static const char marker[] = "#$ TOP=";
    Process process = {.input = "/dev/null", .capture_output = true, .capture_errors = true};
    STRINGS_ADD(arena, &process.arguments, nvcc, "--dryrun", "-c", "any.cu");
    const char *top = strstr(process_run(arena, &process).errors, marker);
    top = top ? top + strlen(marker) : NULL;
    return path_absolute(arena, top ? arena_strndup(arena, top, strcspn(top, "\n")) : "/usr");
}

static bool is_capture_source(const EmbeddedFile *file) {
    return starts_with(file->path, "src/runtime/trace/trace_writer.") ||
           equals(file->path, "templates/verify/capture.c");
}

static const char *compile_capture_library(Arena *arena, const char *nvcc, const char *toolkit) {
    const char *folder = folder_temporary(arena);
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        if (is_capture_source(file) &&
            !(folder && file_write(path_join(arena, folder, path_name(file->path)), file->text,
                                   file->size))) {
            report_failure("cannot write a temporary file: %s", strerror(errno));
            return NULL;
        }
    }
    StringList command = {0};
    STRINGS_ADD(arena, &command, nvcc, "-shared", "-O2", "-cudart", "none", "-Xcompiler", "-fPIC",
                "capture.c", "trace_writer.c", "-lcupti", "-ldl", "-o", "capture.so",
                arena_printf(arena, "-I%s/extras/CUPTI/include", toolkit));
    static const char *const places[] = {"extras/CUPTI/lib64", "lib64", "lib"};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        STRINGS_ADD(arena, &command, arena_printf(arena, "-L%s/%s", toolkit, places[i]), "-Xlinker",
                    arena_printf(arena, "-rpath=%s/%s", toolkit, places[i]));
    return run_step(arena, "building the tracer, which needs the toolkit's CUPTI,", folder, command)
               ? path_join(arena, path_absolute(arena, folder), "capture.so")
               : NULL;
}

const char *build_capture_library(Arena *arena, const Options *options) {
    if (options->capture_library)
        return path_absolute(arena, options->capture_library);
    const char *nvcc = find_nvcc(arena, options);
    return nvcc ? compile_capture_library(arena, nvcc, toolkit_of(arena, nvcc)) : NULL;
}

bool build_cuda_side(Session *s) {
    const Options *options = s->options;
    s->capture_library = build_capture_library(s->arena, options);
    if (!s->capture_library)
        return false;
    if (options->cuda_exe)
        return take_executable(s, SIDE_CUDA, options->cuda_exe);
    bool names_target = has_flag(options, "-arch") || has_flag(options, "-gencode") ||
                        has_flag(options, "--gpu-arch") || has_flag(options, "--generate-code");
    StringList command = {0};
    STRINGS_ADD(s->arena, &command, options->nvcc, names_target ? NULL : "-arch=native");
    return compile(s, SIDE_CUDA, command);
}

static bool pick_program(Session *s, const char *build) {
    StringList names = {0}, programs = {0};
    folder_list(s->arena, build, &names);
    FOR_EACH (const char, name, names) {
        const char *path = path_join(s->arena, build, name);
        if (file_exists(path) && access(path, X_OK) == 0 && !strstr(name, ".so"))
            PUSH(s->arena, programs, name);
    }
    if (programs.count != 1 && !strings_contain(programs, s->name))
        return !report_failure("%s builds %zu programs; pick one with --name: %s", s->options->port,
                               programs.count, shell_join(s->arena, programs));
    const char *name = programs.count == 1 ? programs.items[0] : s->name;
    return take_executable(s, SIDE_PORT, path_join(s->arena, build, name));
}

static bool build_existing_port(Session *s) {
    const char *port = s->options->port, *build = path_join(s->arena, s->folder, "build");
    if (!file_exists(path_join(s->arena, port, "CMakeLists.txt")))
        return !report_failure("%s is not a port: it has no CMakeLists.txt", port);
    StringList configure = {0}, make = {0};
    STRINGS_ADD(s->arena, &configure, "cmake", "-S", port, "-B", build);
    STRINGS_ADD(s->arena, &make, "cmake", "--build", build, "--parallel",
                arena_printf(s->arena, "%ld", sysconf(_SC_NPROCESSORS_ONLN)));
    return run_step(s->arena, "configuring the port", NULL, configure) &&
           run_step(s->arena, "building the port", NULL, make) && pick_program(s, build);
}

bool build_port(Session *s) {
    const Options *options = s->options;
    if (options->port_exe)
        return take_executable(s, SIDE_PORT, options->port_exe);
    if (options->port)
        return build_existing_port(s);
    if (!options->translator)
        return !report_failure("this program cannot translate; give --port or --port-exe");
    StringList command = {0};
    STRINGS_ADD(s->arena, &command, options->translator, "nvcc",
                options->sanitize ? "-lineinfo" : NULL, options->rules ? "--rules" : NULL,
                options->rules);
    return compile(s, SIDE_PORT, command);
}
