#include "project/tree/compile_database.h"

#include "project/nvcc_options.h"
#include "support/files.h"
#include "support/json.h"
#include "support/process.h"
#include "support/status.h"
#include "support/strings.h"

static bool read_words(Arena *arena, const json_t *entry, StringList *words) {
    const json_t *arguments = json_object_get(entry, "arguments");
    const char *command = json_string_value(json_object_get(entry, "command"));
    if (!arguments)
        return command && shell_split(arena, command, words) && words->count;
    for (size_t i = 0; i < json_array_size(arguments); i++) {
        const char *word = json_string_value(json_array_get(arguments, i));
        if (!word)
            return false;
        PUSH(arena, *words, arena_strdup(arena, word));
    }
    return words->count;
}

static const char *macros_of(Arena *arena, const CompileFlags *flags) {
    Text text = {.arena = arena};
    for (size_t i = 0; i < flags->preprocessor.count; i++)
        if (equals(flags->preprocessor.items[i].option, "-D"))
            text_printf(&text, "%s\n", flags->preprocessor.items[i].value);
    return text_string(&text);
}

// Bear also records the commands that nvcc runs on the same file, and those lose.
static void add_command(Arena *arena, CompileDatabase *database, const CompileCommand *command) {
    CompileCommand *known = map_get(&database->by_path, command->source.path);
    if (!known) {
        known = arena_copy(arena, command, sizeof *command);
        PUSH(arena, database->commands, known);
        map_put(arena, &database->by_path, command->source.path, known);
    } else if (command->is_from_nvcc && !known->is_from_nvcc) {
        *known = *command;
    } else if (command->is_from_nvcc == known->is_from_nvcc) {
        known->has_other_macros |= !equals(macros_of(arena, &known->source.flags),
                                           macros_of(arena, &command->source.flags));
    }
}

// Returns what is wrong with the entry, or NULL.
static const char *add_entry(Arena *arena, CompileDatabase *database, const json_t *entry,
                             const char *base) {
    const char *folder = json_string_value(json_object_get(entry, "directory"));
    const char *file = json_string_value(json_object_get(entry, "file"));
    StringList words = {0};
    if (!folder || !file || !read_words(arena, entry, &words))
        return "it needs \"directory\", \"file\", and \"command\" or \"arguments\"";
    folder = path_join(arena, base, folder);
    CompileCommand command = {.source.path = path_absolute(arena, path_join(arena, folder, file))};
    for (size_t i = 0; i < words.count && i < 2; i++) // ccache may come first
        command.is_from_nvcc |= ends_with(words.items[i], "nvcc");
    if (!file_exists(command.source.path)) // as nvcc's own temporary files no longer do
        return NULL;
    NvccOptions options = {0};
    const char *problem =
        nvcc_parse(arena, (StringList){words.items + 1, words.count - 1, 0}, folder, &options);
    strings_append(arena, &database->files, options.options_files);
    if (problem || !nvcc_input_language(&options, file, &command.source.language))
        return problem;
    command.source.flags = flags_rebase(arena, &options.flags, folder, NULL);
    add_command(arena, database, &command);
    return NULL;
}

CompileDatabase *compile_database_read(Arena *arena, const char *path) {
    if (folder_exists(path))
        path = path_join(arena, path, "compile_commands.json");
    json_t *entries = json_read(path, "the compile database", 0);
    if (!entries)
        return NULL;
    CompileDatabase *database = NEW(arena, CompileDatabase);
    PUSH(arena, database->files, path);
    if (!json_is_array(entries)) {
        report_failure("%s: a compile database is a list of commands", path);
        database = NULL;
    }
    for (size_t i = 0; database && i < json_array_size(entries); i++) {
        const char *problem =
            add_entry(arena, database, json_array_get(entries, i), path_folder(arena, path));
        if (problem) {
            report_failure("%s: entry %zu: %s", path, i + 1, problem);
            database = NULL;
        }
    }
    json_decref(entries);
    return database;
}
