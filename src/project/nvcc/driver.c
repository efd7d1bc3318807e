// The driver compiles each source to an object, and then archives, links or runs those as its mode
// asks. A link has two steps: device_link.c finishes the kernels that need code from other objects,
// and the host compiler joins the result with the runtime.
#include "project/nvcc/nvcc.h"

#include "project/nvcc/toolchain.h"
#include "support/files.h"
#include "support/memo.h"
#include "support/outputs.h"
#include "support/process.h"
#include "support/status.h"
#include "support/strings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *output_path(const Toolchain *tools, const char *default_name) {
    const NvccOptions *options = tools->options;
    if (options->output)
        return options->output;
    return path_join(tools->arena, options->output_folder ? options->output_folder : "",
                     default_name);
}

// The same file may be compiled twice into one program, with other macros.
static const char *unit_id(Arena *arena, const char *path, const CompileFlags *flags) {
    Text text = {.arena = arena};
    text_add(&text, path_absolute(arena, path));
    for (size_t i = 0; i < flags->preprocessor.count; i++)
        text_printf(&text, " %s%s", flags->preprocessor.items[i].option,
                    flags->preprocessor.items[i].value);
    return text_digest(arena, text.bytes, text.length);
}

static int compile_input(Toolchain *tools, const char *path, Language language,
                         StringList *objects) {
    Arena *arena = tools->arena;
    const NvccOptions *options = tools->options;
    Source source = {NULL,
                     path,
                     unit_id(arena, path, &options->flags),
                     language,
                     .flags = options->flags,
                     .host_compiler = host_compiler(tools)};
    const char *name = arena_printf(arena, "%s.o", path_stem(arena, path));
    if (options->mode == NVCC_IMAGE)
        return compile_image(tools, &source,
                             output_path(tools, arena_printf(arena, "%s.%s", path_stem(arena, path),
                                                             options->image_extension)));
    if (options->mode == NVCC_PREPROCESS || options->mode == NVCC_DEPENDENCIES)
        return compile_source(
            tools, &source, options->output,
            options->output_folder ? path_join(arena, options->output_folder, name) : name);
    bool is_text = options->mode == NVCC_HOST_SOURCE;
    const char *target =
        output_path(tools, is_text ? arena_printf(arena, "%s.cpp.ii", path_name(path)) : name);
    const char *object =
        options->mode == NVCC_COMPILE || is_text ? target : scratch_path(tools, name);
    PUSH(arena, *objects, object);
    return compile_source(tools, &source, object, target);
}

// It goes on after a failure, so that one run shows the errors of all files.
static int compile_inputs(Toolchain *tools, StringList *objects) {
    int status = STATUS_OK;
    FOR_EACH (const char, path, tools->options->inputs) {
        Language language;
        if (nvcc_input_language(tools->options, path, &language))
            status = worse_status(status, compile_input(tools, path, language, objects));
        else
            PUSH(tools->arena, *objects, path);
    }
    return status;
}

// Everything that may hold relocatable device code.
static StringList device_inputs(const Toolchain *tools, StringList objects) {
    Arena *arena = tools->arena;
    StringList inputs = {0};
    FOR_EACH (const char, object, objects)
        if (!strstr(path_name(object), ".so"))
            PUSH(arena, inputs, object);
    FOR_EACH (const char, library, tools->options->libraries) {
        FOR_EACH (const char, folder, tools->options->library_folders) {
            const char *path = arena_printf(arena, "%s/lib%s.a", folder, library);
            if (file_exists(path)) {
                PUSH(arena, inputs, path);
                break;
            }
        }
    }
    return inputs;
}

// Ours of NVIDIA's libraries come without being named, and with those that they call in turn.
static void add_own_libraries(Arena *arena, StringList *command, const char *runtime) {
    static const char *const called[] = {CUDA2CL_CLBLAST, CUDA2CL_LAPACK};
    const char *archive = path_join(arena, path_folder(arena, runtime), "libcuda2cl_libraries.a");
    STRINGS_ADD(arena, command, file_exists(archive) ? archive : NULL,
                "-Wl,--push-state,--as-needed");
    for (size_t i = 0; i < COUNT_OF(called); i++)
        STRINGS_ADD(arena, command, file_exists(called[i]) ? called[i] : NULL);
    PUSH(arena, *command, "-Wl,--pop-state");
}

static const char *toolkit_folder(Arena *arena) {
    return path_absolute(arena, path_join(arena, path_folder(arena, path_of_program(arena)),
                                          "../lib/cuda2cl/toolkit"));
}

static const char *library_option(Arena *arena) {
    return arena_printf(arena, "-L%s/lib64", toolkit_folder(arena));
}

// Build systems find the toolkit in these lines, and then the link's command by LIBRARIES. From a
// dry run, some link with that line alone.
static void print_settings(Arena *arena, bool is_dry_run) {
    const char *option = library_option(arena), *path = getenv("PATH");
    fprintf(stderr, "#$ TOP=%s\n#$ PATH=%s\n#$ INCLUDES=\"-I%s/include\"\n#$ LIBRARIES=%s%s\n",
            toolkit_folder(arena), path ? path : "", toolkit_folder(arena),
            shell_join(arena, (StringList){&option, 1, 0}), is_dry_run ? " -lcudart" : "");
    fprintf(stderr, "#$ NVVMIR_LIBRARY_DIR=%s/nvvm/libdevice\n#$ the default is -arch compute_75\n",
            toolkit_folder(arena));
}

static int link_program(Toolchain *tools, StringList objects, const char *output) {
    Arena *arena = tools->arena;
    const NvccOptions *options = tools->options;
    const char *runtime = path_absolute(
        arena, path_join(arena, path_folder(arena, path_of_program(arena)), "../lib/libcuda2cl.a"));
    if (!file_exists(runtime))
        return report_file_failure("find the runtime library", runtime);
    const char *modules = scratch_path(tools, "modules.o");
    StringList inputs = device_inputs(tools, objects);
    strings_append(arena, &tools->inputs, inputs);
    int status = device_link(tools, inputs, &modules, true);
    if (status != STATUS_OK)
        return status;

    StringList command = host_command(tools);
    STRINGS_ADD(arena, &command, "-o", output, options->is_shared ? "-shared" : NULL, modules);
    FOR_EACH (const char, flag, options->linker_flags)
        STRINGS_ADD(arena, &command, "-Xlinker", flag);
    // The toolkit's folder has an OpenCL loader of its own, which need not be there at run time.
    FOR_EACH (const char, folder, options->library_folders)
        if (!file_exists(path_join(arena, folder, "libcudadevrt.a")))
            STRINGS_ADD(arena, &command, "-L", folder);
    STRINGS_ADD(arena, &command, library_option(arena), "-Wl,--start-group");
    FOR_EACH (const char, object, objects)
        if (!is_nvidia_library_file(arena, object))
            PUSH(arena, command, object);
    FOR_EACH (const char, library, options->libraries)
        PUSH(arena, command, arena_printf(arena, "-l%s", library));
    PUSH(arena, command, "-Wl,--end-group");
    if (strings_contain(options->flags.host, "-r"))
        return run_tool(tools, command, output);
    add_own_libraries(arena, &command, runtime);
    // A shared library takes all of the runtime, so that a program which uses it needs no second.
    STRINGS_ADD(arena, &command, options->is_shared ? "-Wl,--whole-archive" : NULL, runtime,
                "-Wl,--no-whole-archive", "-lOpenCL", "-lstdc++", "-lm", "-ldl", "-pthread",
                *CUDA2CL_SANITIZER_FLAGS ? CUDA2CL_SANITIZER_FLAGS : NULL);
    status = run_tool(tools, command, output);
    return status == STATUS_OK && options->prebuilds && !options->is_dry_run
               ? prebuild_kernels(arena, output, PREBUILD_ANY)
               : status;
}

static int make_archive(Toolchain *tools, StringList objects) {
    const char *archiver = tools->options->archiver, *output = output_path(tools, "a.a");
    StringList command = {0};
    STRINGS_ADD(tools->arena, &command, archiver ? archiver : "ar", "qcs",
                path_as_argument(tools->arena, output));
    strings_append(tools->arena, &command, objects);
    return run_tool(tools, command, output);
}

static int link_and_run(Toolchain *tools, StringList objects) {
    Arena *arena = tools->arena;
    const NvccOptions *options = tools->options;
    const char *first = options->inputs.items[0];
    bool is_linked = options->inputs.count == 1 && ends_with(first, ".exe");
    const char *program = is_linked         ? path_absolute(arena, first)
                          : options->output ? path_absolute(arena, options->output)
                                            : scratch_path(tools, path_stem(arena, first));
    int status = is_linked ? STATUS_OK : link_program(tools, objects, program);
    if (status != STATUS_OK || options->is_dry_run)
        return status;
    Process process = {0};
    PUSH(arena, process.arguments, program);
    strings_append(arena, &process.arguments, options->run_arguments);
    ProcessResult result = process_run(arena, &process);
    if (result.start_error)
        return report_failure("cannot run '%s': %s", program, strerror(result.start_error));
    if (result.signal)
        report_failure("the program was ended by a signal: %s", strsignal(result.signal));
    return result.status;
}

static int finish(Toolchain *tools, StringList objects) {
    switch (tools->options->mode) {
    case NVCC_LINK:
        return link_program(tools, objects, output_path(tools, "a.out"));
    case NVCC_RUN:
        return link_and_run(tools, objects);
    case NVCC_ARCHIVE:
        return make_archive(tools, objects);
    case NVCC_DEVICE_LINK: {
        const char *extension = tools->options->image_extension;
        if (extension)
            return link_images(
                tools, device_inputs(tools, objects),
                output_path(tools, arena_printf(tools->arena, "a_dlink.%s", extension)));
        const char *output = output_path(tools, "a_dlink.o");
        return device_link(tools, device_inputs(tools, objects), &output, false);
    }
    default:
        return STATUS_OK;
    }
}

// The headers of a C or C++ file are not known here, and `-o` may have lost its value to a source.
static bool is_source_file(const char *path) {
    Language language;
    return path && file_exists(path) && (source_language(path, &language) || is_header_name(path));
}

static int check_outputs(const NvccOptions *options, StringList inputs) {
    bool is_text = options->mode == NVCC_PREPROCESS || options->mode == NVCC_HOST_SOURCE;
    const char *outputs[] = {options->output, options->dependency_file};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        if (protect_inputs(outputs[i], inputs) != STATUS_OK)
            return STATUS_FAILURE;
        if (is_source_file(outputs[i]) && !(is_text && i == 0))
            return report_failure("'%s' is a source file, and would be overwritten", outputs[i]);
    }
    return STATUS_OK;
}

static int check_call(const NvccOptions *options, StringList inputs) {
    FOR_EACH (const char, word, options->unknown)
        if (starts_with(word, "--") && !options->forwards_unknown)
            return report_failure("unknown option '%s'; -Xcompiler passes one to the host compiler",
                                  word);
    if (!options->inputs.count)
        return report_failure("no input files; see `cuda2cl nvcc --help`");
    size_t source_count = 0;
    FOR_EACH (const char, path, options->inputs) {
        Language language;
        source_count += nvcc_input_language(options, path, &language);
        if (access(path, R_OK) != 0)
            return report_file_failure("read", path);
    }
    if (check_outputs(options, inputs) != STATUS_OK)
        return STATUS_FAILURE;
    if (options->mode != NVCC_COMPILE && options->mode != NVCC_IMAGE)
        return STATUS_OK;
    if (!source_count)
        return report_failure("'%s' is not a source file; -x cu compiles it as CUDA",
                              options->inputs.items[0]);
    if (options->output && source_count > 1)
        return report_failure("-o names one object, but there are %zu sources", source_count);
    return STATUS_OK;
}

// Builds learn of the host compiler by passing it such a flag, with an input that need not exist.
static bool asks_host_compiler(const NvccOptions *options) {
    static const char *const questions[] = {"--version", "-dumpversion", "-dumpfullversion",
                                            "-dumpmachine"};
    for (size_t i = 0; i < COUNT_OF(questions); i++)
        if (strings_contain(options->flags.host, questions[i]))
            return true;
    return false;
}

int driver_run(Arena *arena, const NvccOptions *options) {
    Toolchain tools = {.arena = arena, .options = options};
    strings_append(arena, &tools.inputs, options->inputs);
    strings_append(arena, &tools.inputs, options->rule_files);
    strings_append(arena, &tools.inputs, options->options_files);
    if (options->is_verbose || options->is_dry_run)
        print_settings(arena, options->is_dry_run);
    if (asks_host_compiler(options))
        return run_tool(&tools, host_command(&tools), NULL);
    int status = check_call(options, tools.inputs);
    if (status != STATUS_OK)
        return status;
    tools.rules = load_rules(arena, options->rule_files);
    if (!tools.rules)
        return STATUS_FAILURE;
    memo_start(); // so that the workers take the same headers as the host compiler
    tools.scratch = folder_temporary(arena);
    tools.headers = tools.scratch ? header_directory(arena, tools.rules) : NULL;
    if (!tools.headers)
        return report_file_failure("write to the temporary folder", "$TMPDIR");
    tools.generated = options->keep_folder ? options->keep_folder : ".";
    if (!options->keeps_files)
        tools.generated = scratch_path(&tools, "generated");
    StringList objects = {0};
    status = compile_inputs(&tools, &objects);
    return status == STATUS_OK ? finish(&tools, objects) : status;
}
