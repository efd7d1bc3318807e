// Compiles one source for the nvcc driver. A CUDA file and the user's headers behind it become
// edited copies, in which each #include names the copy of the file that the original found.
#include "project/nvcc/toolchain.h"

#include "project/host_text.h"
#include "project/nvcc/images.h"
#include "project/nvcc/unit_record.h"
#include "project/report.h"
#include "project/workers.h"
#include "support/files.h"
#include "support/process.h"
#include "support/status.h"
#include "support/strings.h"

#include <ctype.h>
#include <cuda2cl/runtime/images.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    Toolchain *tools;
    const Source *source;
    Translation *translation;
    Map copies; // the name of each file's copy, by the original's path
} Stage;

// Beside a kept x.cu.cpp, make's built-in rule would link a program over the user's x.cu.
static const char *copy_name(Arena *arena, const Source *source, const char *path, size_t index) {
    if (index == 0)
        return arena_printf(arena, "%s.host.cpp", path_name(source->path));
    char *name = arena_printf(arena, "%s.%zu.%s", path_name(source->path), index, path_name(path));
    for (char *c = name; (c = strpbrk(c, "\"\\\n"));)
        *c = '_';
    return name;
}

static const char *copy_path(const Stage *stage, const char *original) {
    const char *name = map_get(&stage->copies, original);
    return name ? path_join(stage->tools->arena, stage->tools->generated, name) : NULL;
}

const char *module_definition(Toolchain *tools, const Source *source,
                              const Translation *translation) {
    Arena *arena = tools->arena;
    const char *path = arena_printf(arena, "%s/%s.cl", tools->generated, path_name(source->path));
    if (write_output(tools, path, translation->opencl) != STATUS_OK)
        return NULL;
    Text text = {.arena = arena};
    text_printf(&text, "%s\nextern \"C\" const char %s_source[] =", translation->descriptor,
                source_symbol(arena, source));
    const char *rest = translation->opencl;
    do {
        size_t length = strcspn(rest, "\n");
        length += rest[length] == '\n';
        text_add(&text, "\n");
        text_add_c_string(&text, rest, length);
        rest += length;
    } while (*rest);
    text_add(&text, ";\n");
    return text_string(&text);
}

// The #line keeps __FILE__, messages and debug information on the original.
static int write_copy(Stage *stage, HostFile *file, const char *name, const char *trailer) {
    Arena *arena = stage->tools->arena;
    Translation failure = {.diagnostics = {.arena = arena}};
    for (size_t i = 0; i < file->includes.count; i++) {
        HostInclude include = file->includes.items[i];
        const char *target = map_get(&stage->copies, include.target);
        if (target && !include.varies)
            redirect_include(arena, file, include, target);
    }
    const char *edited = host_text(arena, file, &failure.diagnostics);
    if (!edited)
        return report_translation(stage->tools, &failure);
    Text text = {.arena = arena};
    text_add(&text, file->is_system ? "#pragma GCC system_header\n#line 1 " : "#line 1 ");
    text_add_c_string(&text, name, strlen(name));
    text_printf(&text, "\n%s\n\n%s", without_bom(edited), trailer ? trailer : "");
    return write_output(stage->tools, copy_path(stage, file->path), text_string(&text));
}

static int write_copies(Stage *stage) {
    Arena *arena = stage->tools->arena;
    const HostCode *host = &stage->translation->host;
    FOR_EACH (HostFile, file, host->files)
        map_put(arena, &stage->copies, file->path,
                copy_name(arena, stage->source, file->path, file_index));
    Translation failure = {.diagnostics = {.arena = arena}};
    check_varying_includes(arena, host, false, &failure.diagnostics);
    if (failure.diagnostics.error_count)
        return report_translation(stage->tools, &failure);
    int status = STATUS_OK;
    FOR_EACH (HostFile, file, host->files)
        if (status == STATUS_OK)
            status = file_index ? write_copy(stage, file, path_for_display(arena, file->path), NULL)
                                : write_copy(stage, file, stage->source->path, host->trailer);
    return status;
}

static const char *forced_include(const Stage *stage, const char *name) {
    Arena *arena = stage->tools->arena;
    const CompileFlags *flags = &stage->source->flags;
    const char *path = name;
    for (size_t i = 0; i < flags->preprocessor.count && !file_exists(path); i++)
        if (flag_names_folder(flags->preprocessor.items[i]))
            path = path_join(arena, flags->preprocessor.items[i].value, name);
    const char *copy = copy_path(stage, path_absolute(arena, path));
    return copy ? copy : name;
}

static void add_source_flags(const Stage *stage, StringList *command, bool needs_cxx14) {
    const Toolchain *tools = stage->tools;
    Arena *arena = tools->arena;
    const CompileFlags *flags = &stage->source->flags;
    NvccMode mode = tools->options->mode;
    const char *standard = flags_standard(flags, stage->source->language, needs_cxx14);
    if (standard)
        PUSH(arena, *command, arena_printf(arena, "-std=%s", standard));
    STRINGS_ADD(arena, command, "-isystem", tools->headers, "-isystem",
                path_join(arena, tools->headers, "cuda2cl/cuda"),
                flags->is_relocatable ? "-D__CUDACC_RDC__" : NULL,
                architecture_option(arena, stage->source), tools->options->is_quiet ? "-w" : NULL,
                mode == NVCC_PREPROCESS || mode == NVCC_HOST_SOURCE ? "-E" : "-c");
    for (size_t i = 0; i < flags->preprocessor.count; i++) {
        PreprocessorFlag flag = flags->preprocessor.items[i];
        if (equals(flag.option, "-include"))
            flag.value = forced_include(stage, flag.value);
        if (!flag_names_folder(flag) || !is_toolkit_directory(arena, flag.value))
            STRINGS_ADD(arena, command, flag.option, flag.value);
    }
}

// NULL: the standard output.
static const char *dependency_path(const Toolchain *tools, const char *target) {
    const NvccOptions *options = tools->options;
    if (options->dependency_file || options->mode == NVCC_DEPENDENCIES)
        return options->dependency_file ? options->dependency_file : options->output;
    int length = (int)(strlen(target) - strlen(path_extension(target)));
    return arena_printf(tools->arena, "%.*s.d", length, target);
}

static void add_make_path(Text *text, const char *path) {
    for (; *path; path++)
        text_printf(text, "%s%c", *path == '$' ? "$" : strchr(" \t#:", *path) ? "\\" : "", *path);
}

static int write_dependencies(const Stage *stage, const char *target) {
    Arena *arena = stage->tools->arena;
    const NvccOptions *options = stage->tools->options;
    StringList headers = {0};
    FOR_EACH (HostFile, file, stage->translation->host.files)
        if (file_index)
            PUSH(arena, headers, file->path);
    strings_append(arena, &headers, options->rule_files);
    Text text = {.arena = arena};
    if (options->dependency_target)
        text_add(&text, options->dependency_target);
    else
        add_make_path(&text, target);
    text_add(&text, ": ");
    add_make_path(&text, stage->source->path);
    FOR_EACH (const char, header, headers) {
        text_add(&text, " \\\n    ");
        add_make_path(&text, header);
    }
    text_add(&text, "\n");
    for (size_t i = 0; options->has_phony_targets && i < headers.count; i++) {
        text_add(&text, "\n");
        add_make_path(&text, headers.items[i]);
        text_add(&text, ":\n");
    }
    const char *path = dependency_path(stage->tools, target);
    if (path)
        return write_output(stage->tools, path, text_string(&text));
    fputs(text_string(&text), stdout);
    return STATUS_OK;
}

// It is included first, where none of the user's macros can reach it.
static const char *write_module_header(const Stage *stage) {
    Arena *arena = stage->tools->arena;
    const Source *source = stage->source;
    bool is_deferred = stage->translation->is_deferred;
    const char *module =
        is_deferred ? "" : module_definition(stage->tools, source, stage->translation);
    if (!module)
        return NULL;
    const char *record =
        source->flags.is_relocatable
            ? unit_record_text(arena, source, stage->translation, stage->tools->options->rule_files)
            : "";
    if (!record)
        return NULL;
    const char *path =
        arena_printf(arena, "%s/%s.module.h", stage->tools->generated, path_name(source->path));
    const char *text = arena_printf(arena, "#pragma GCC system_header\n%s%s", module, record);
    return write_output(stage->tools, path, text) == STATUS_OK ? path : NULL;
}

// For an #include that only the host compiler sees. They come last, so that a system header cannot
// pick up a file of the user's.
static void add_original_folders(const Stage *stage, StringList *command) {
    Arena *arena = stage->tools->arena;
    StringList folders = {0};
    FOR_EACH (HostFile, file, stage->translation->host.files)
        strings_add_once(arena, &folders, path_folder(arena, file->path));
    FOR_EACH (const char, folder, folders)
        STRINGS_ADD(arena, command, "-idirafter", folder);
}

static int compile_copies(Stage *stage, const char *output) {
    Arena *arena = stage->tools->arena;
    const HostCode *host = &stage->translation->host;
    const char *module = write_module_header(stage);
    int status = module ? write_copies(stage) : STATUS_FAILURE;
    if (status != STATUS_OK)
        return status;
    StringList command = host_command(stage->tools);
    // nvcc rewrites host code, and so takes some that g++ would refuse. What only device code uses
    // is unused on the host.
    STRINGS_ADD(arena, &command, "-fpermissive", "-Wno-unused-parameter", "-Wno-unused-function",
                "-include", module, "-include", HOST_PRELUDE,
                stage->source->flags.is_relocatable ? "-fno-lto" : NULL);
    add_source_flags(stage, &command, host->needs_cxx14);
    add_original_folders(stage, &command);
    STRINGS_ADD(arena, &command, "-xc++", copy_path(stage, host->files.items[0]->path),
                output ? "-o" : NULL, output);
    return run_tool(stage->tools, command, output);
}

static int compile_cuda(Stage *stage, const char *output, const char *target) {
    Toolchain *tools = stage->tools;
    bool lists_only = tools->options->mode == NVCC_DEPENDENCIES;
    Job job = {.source = stage->source,
               .keeps_api_names = true,
               .may_defer = stage->source->flags.is_relocatable || lists_only};
    stage->translation = translate_one(tools->arena, tools->rules, job);
    strings_append(tools->arena, &tools->inputs, stage->translation->inputs.files);
    FOR_EACH (HostFile, file, stage->translation->host.files)
        PUSH(tools->arena, tools->inputs, file->path);
    if (lists_only && stage->translation->is_parsed)
        return write_dependencies(stage, target);
    int status = report_translation(tools, stage->translation);
    if (status == STATUS_OK)
        status = compile_copies(stage, output);
    if (status == STATUS_OK && tools->options->writes_dependencies && !tools->options->is_dry_run)
        status = write_dependencies(stage, target);
    return status;
}

static void add_plain_source(const Stage *stage, StringList *command, const char *path) {
    STRINGS_ADD(stage->tools->arena, command,
                stage->source->language == LANGUAGE_C ? "-xc" : "-xc++", path);
}

static bool is_in_string(const char *line, const char *at) {
    char quote = 0;
    for (; line < at; line++)
        if (quote && *line == '\\')
            line++;
        else if (*line == quote)
            quote = 0;
        else if (!quote && (*line == '"' || *line == '\''))
            quote = *line;
    return quote == '"';
}

// Whether the preprocessor leaves one of the runtime's own names within a string.
static bool quotes_renamed_call(const Stage *stage, const char *object) {
    Arena *arena = stage->tools->arena;
    size_t size = 0;
    const char *bytes = file_exists(object) ? file_read(arena, object, &size) : NULL;
    if (!bytes || !memmem(bytes, size, "c2cl", strlen("c2cl")))
        return false;
    StringList command = host_command(stage->tools);
    add_source_flags(stage, &command, false);
    STRINGS_ADD(arena, &command, "-E", "-P");
    add_plain_source(stage, &command, stage->source->path);
    Process process = {.arguments = command, .capture_output = true, .capture_errors = true};
    const char *text = process_run(arena, &process).output;
    for (const char *name = text; (name = strstr(name, "c2cl")); name++) {
        const char *start = name;
        while (start > text && start[-1] != '\n')
            start--;
        if (isupper((unsigned char)name[strlen("c2cl")]) && is_in_string(start, name))
            return true;
    }
    return false;
}

// Compiles the file again, with the uses of macros that quote CUDA's calls written out.
static int compile_with_quotes(Stage *stage, const char *output) {
    Toolchain *tools = stage->tools;
    Job job = {.source = stage->source, .keeps_api_names = true};
    stage->translation = translate_one(tools->arena, tools->rules, job);
    if (stage->translation->diagnostics.error_count) {
        Translation note = {.diagnostics = {.arena = tools->arena}};
        diagnose_warning(&note.diagnostics, DIAG_RENAMED_QUOTE,
                         (Location){stage->source->path, 1, 1},
                         "clang cannot read this file, so quoted calls will show the port's names");
        return report_translation(tools, &note);
    }
    int status = report_translation(tools, stage->translation);
    if (status != STATUS_OK || (status = write_copies(stage)) != STATUS_OK)
        return status;
    const HostCode *host = &stage->translation->host;
    StringList command = host_command(tools);
    add_source_flags(stage, &command, false);
    add_original_folders(stage, &command);
    add_plain_source(stage, &command, copy_path(stage, host->files.items[0]->path));
    STRINGS_ADD(tools->arena, &command, "-w", "-o", output); // the warnings have been shown
    return run_tool(tools, command, output);
}

// C and C++ seldom need edits here: the stand-in headers map CUDA's names.
static int compile_plain(Stage *stage, const char *output, const char *target) {
    Arena *arena = stage->tools->arena;
    const NvccOptions *options = stage->tools->options;
    bool lists_only = options->mode == NVCC_DEPENDENCIES;
    StringList command = host_command(stage->tools);
    add_source_flags(stage, &command, false);
    if (lists_only || options->writes_dependencies) {
        const char *path = dependency_path(stage->tools, target);
        if (prepare_output(stage->tools, path) != STATUS_OK)
            return STATUS_FAILURE;
        STRINGS_ADD(arena, &command, lists_only ? "-MM" : "-MMD", path ? "-MF" : NULL, path,
                    options->dependency_target ? "-MT" : "-MQ",
                    options->dependency_target ? options->dependency_target : target,
                    options->has_phony_targets ? "-MP" : NULL);
    }
    add_plain_source(stage, &command, stage->source->path);
    if (output && !lists_only)
        STRINGS_ADD(arena, &command, "-o", output);
    int status = run_tool(stage->tools, command, lists_only ? NULL : output);
    bool has_object = status == STATUS_OK && output && !lists_only && !options->is_dry_run;
    return has_object && quotes_renamed_call(stage, output) ? compile_with_quotes(stage, output)
                                                            : status;
}

int compile_source(Toolchain *tools, const Source *source, const char *output, const char *target) {
    Stage stage = {.tools = tools, .source = source};
    return source->language == LANGUAGE_CUDA ? compile_cuda(&stage, output, target)
                                             : compile_plain(&stage, output, target);
}

// A unit with virtual calls waits for its link, but can also be loaded without one.
static const char *relocatable_image(const Stage *stage) {
    Toolchain *tools = stage->tools;
    Arena *arena = tools->arena;
    const Translation *first = stage->translation;
    const Translation *alone =
        first->is_deferred
            ? translate_one(arena, tools->rules, (Job){stage->source, .wants_image = true})
            : first;
    ImagePart *part =
        &(ImagePart){alone->descriptor, image_names(arena, first->exported_names),
                     unit_record_spell(arena, stage->source, first, tools->options->rule_files)};
    return part->record ? image_of_parts(arena, (ImagePartList){&part, 1, 0}) : NULL;
}

static int write_image(const Stage *stage, const char *output) {
    const char *image = stage->source->flags.is_relocatable ? relocatable_image(stage)
                                                            : stage->translation->descriptor;
    if (!image)
        return STATUS_FAILURE;
    Text text = {.arena = stage->tools->arena};
    text_add(&text, image);
    FOR_EACH (const char, name, stage->translation->lowered_names)
        text_printf(&text, C2CL_LOWERED_NAME "%s\n", name);
    return write_output(stage->tools, output, text_string(&text));
}

int compile_image(Toolchain *tools, const Source *source, const char *output) {
    if (source->language != LANGUAGE_CUDA)
        return report_failure("'%s' has no device code; -x cu compiles it as CUDA", source->path);
    Stage stage = {.tools = tools, .source = source};
    Job job = {source, .may_defer = source->flags.is_relocatable, .wants_image = true};
    stage.translation = translate_one(tools->arena, tools->rules, job);
    strings_append(tools->arena, &tools->inputs, stage.translation->inputs.files);
    int status = report_translation(tools, stage.translation);
    if (status != STATUS_OK || tools->options->is_dry_run)
        return status;
    status = write_image(&stage, output);
    if (status != STATUS_OK || !tools->options->writes_dependencies)
        return status;
    stage.translation = translate_one(tools->arena, tools->rules, (Job){source, .may_defer = true});
    return write_dependencies(&stage, output);
}
