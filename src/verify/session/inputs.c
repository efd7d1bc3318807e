// The files that a comparison reads, which no report may replace.
#include "verify/session/session.h"

#include "support/files.h"
#include "support/outputs.h"
#include "support/status.h"
#include "support/strings.h"

#include <ctype.h>
#include <string.h>

// Takes the prerequisites from rules for make.
static StringList prerequisites(Arena *arena, const char *rules) {
    StringList paths = {0};
    Text word = {.arena = arena};
    for (const char *c = rules; *c; c++) {
        if ((*c == '\\' && (c[1] == ' ' || c[1] == '#')) || (*c == '$' && c[1] == '$')) {
            text_add_bytes(&word, ++c, 1);
        } else if (!isspace((unsigned char)*c)) {
            text_add_bytes(&word, c, 1);
        } else {
            if (file_exists(text_string(&word)))
                strings_add_once(arena, &paths, word.bytes);
            word = (Text){.arena = arena};
        }
    }
    return paths;
}

static StringList dependency_command(Arena *arena, const Options *options) {
    StringList command = {0};
    STRINGS_ADD(arena, &command, options->translator ? options->translator : options->nvcc,
                options->translator ? "nvcc" : NULL, "-MM");
    strings_append(arena, &command, options->compile);
    return command;
}

bool list_sources(Arena *arena, const Options *options, StringList *paths) {
    const char *rules =
        run_step(arena, "listing the sources", NULL, dependency_command(arena, options));
    if (!rules)
        return false;
    *paths = prerequisites(arena, rules);
    FOR_EACH (const char, word, options->compile)
        if (file_exists(word))
            strings_add_once(arena, paths, word);
    return true;
}

// A word may name a file by itself, or after `=` or `@`.
static void add_named_files(Arena *arena, StringList words, StringList *paths) {
    FOR_EACH (const char, word, words) {
        const char *value = strpbrk(word, "=@");
        STRINGS_ADD(arena, paths, file_exists(word) ? word : NULL,
                    value && file_exists(value + 1) ? value + 1 : NULL);
    }
}

// Sources that do not preprocess fail when they are built, before any report is written.
static void add_headers(Arena *arena, const Options *options, StringList *paths) {
    Process process = {.arguments = dependency_command(arena, options),
                       .input = "/dev/null",
                       .capture_output = true,
                       .capture_errors = true};
    if (options->compile.count)
        strings_append(arena, paths, prerequisites(arena, process_run(arena, &process).output));
}

static bool protect_folder(Arena *arena, const char *output, const char *folder) {
    if (!folder || !folder_exists(folder) ||
        !path_within(path_absolute(arena, folder), path_absolute(arena, output)))
        return true;
    return !report_failure("'%s' is part of the input '%s'; choose another name", output, folder);
}

bool protect_what_is_read(Arena *arena, const Options *o, StringList outputs) {
    StringList inputs = {0};
    STRINGS_ADD(arena, &inputs, o->against, o->standard_input, o->rules, o->list, o->cuda_exe,
                o->port_exe, o->capture_library, o->translator, process_find(arena, o->nvcc),
                path_find_above(arena, path_absolute(arena, "."), ".cuda2cl.json"),
                file_exists("/dev/stdin") ? "/dev/stdin" : NULL);
    strings_append(arena, &inputs, o->inputs);
    add_named_files(arena, o->compile, &inputs);
    add_named_files(arena, o->arguments, &inputs);
    bool replaces_a_file = false;
    FOR_EACH (const char, output, outputs) {
        if (!file_exists(output))
            continue;
        replaces_a_file = true;
        FOR_EACH (const char, folder, o->inputs)
            if (!protect_folder(arena, output, folder))
                return false;
        // A report may well be kept with the port, whose own files are sources.
        bool is_report = ends_with(output, ".html") || ends_with(output, ".xml") ||
                         (ends_with(output, ".json") && !ends_with(output, "manifest.json"));
        if (!is_report && !protect_folder(arena, output, o->port))
            return false;
    }
    if (replaces_a_file)
        add_headers(arena, o, &inputs);
    return protect_files(outputs, inputs) == STATUS_OK;
}
