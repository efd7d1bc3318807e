#include "project/tree/settings.h"

#include "support/files.h"
#include "support/json.h"
#include "support/status.h"
#include "support/strings.h"

#include <fnmatch.h>
#include <string.h>

typedef struct {
    StringList flags, exclude, rules;
    const char *compile_commands, *baseline;
    int warnings_as_errors;
} Configuration;

static bool read_strings(Arena *arena, const json_t *array, StringList *strings) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *string = json_string_value(json_array_get(array, i));
        if (!string)
            return false;
        PUSH(arena, *strings, arena_strdup(arena, string));
    }
    return !array || json_is_array(array);
}

// Returns what is wrong, or NULL.
static const char *unpack(Arena *arena, json_t *json, const char *folder, Configuration *into) {
    json_t *flags = NULL, *exclude = NULL, *rules = NULL;
    json_error_t error;
    int version;
    if (json_unpack_ex(json, &error, JSON_STRICT, "{s:i, s?o, s?o, s?o, s?s, s?s, s?b}", "version",
                       &version, "flags", &flags, "exclude", &exclude, "rules", &rules,
                       "compile_commands", &into->compile_commands, "baseline", &into->baseline,
                       "warnings_as_errors", &into->warnings_as_errors) != 0)
        return arena_strdup(arena, error.text);
    if (into->compile_commands)
        into->compile_commands = path_join(arena, folder, into->compile_commands);
    if (into->baseline)
        into->baseline = path_join(arena, folder, into->baseline);
    bool ok = read_strings(arena, flags, &into->flags) &&
              read_strings(arena, exclude, &into->exclude) &&
              read_strings(arena, rules, &into->rules);
    return ok ? NULL : "\"flags\", \"exclude\" and \"rules\" are lists of strings";
}

static const char *merge(Arena *arena, Settings *settings, const Configuration *configuration) {
    const char *folder = settings->project_folder;
    NvccOptions parsed = {0}, *nvcc = &settings->nvcc;
    const char *problem = nvcc_parse(arena, configuration->flags, folder, &parsed);
    if (problem || parsed.inputs.count)
        return problem ? problem
                       : arena_printf(arena, "'%s' is not a flag", parsed.inputs.items[0]);
    CompileFlags flags = flags_rebase(arena, &parsed.flags, folder, NULL);
    nvcc->flags = flags_join(arena, &flags, &nvcc->flags);
    nvcc->language = nvcc->language ? nvcc->language : parsed.language;
    strings_append(arena, &nvcc->options_files, parsed.options_files);
    strings_append(arena, &nvcc->libraries, parsed.libraries);
    FOR_EACH (const char, library_folder, parsed.library_folders)
        PUSH(arena, nvcc->library_folders, path_join(arena, folder, library_folder));
    StringList rule_files = {0};
    FOR_EACH (const char, file, configuration->rules)
        PUSH(arena, rule_files, path_join(arena, folder, file));
    strings_append(arena, &rule_files, nvcc->rule_files);
    nvcc->rule_files = rule_files;
    FOR_EACH (const char, pattern, configuration->exclude)
        PUSH(arena, settings->exclusions, ((Exclusion){folder, pattern}));
    if (!settings->compile_database)
        settings->compile_database = configuration->compile_commands;
    if (!settings->baseline)
        settings->baseline = configuration->baseline;
    settings->warnings_are_errors |= configuration->warnings_as_errors;
    return NULL;
}

int settings_add_configuration(Arena *arena, Settings *settings, const char *path) {
    StringList inputs = settings->nvcc.inputs;
    if (!path)
        path = path_find_above(arena, inputs.count ? inputs.items[0] : ".", CONFIGURATION_NAME);
    if (!path)
        return STATUS_OK;
    json_t *json = json_read(path, "the configuration file", 1);
    if (!json)
        return STATUS_FAILURE;
    settings->configuration = path;
    settings->project_folder = path_absolute(arena, path_folder(arena, path));
    Configuration configuration = {0};
    const char *problem = unpack(arena, json, settings->project_folder, &configuration);
    json_decref(json);
    if (!problem)
        problem = merge(arena, settings, &configuration);
    return problem ? report_failure("%s: %s", path, problem) : STATUS_OK;
}

static bool matches(Arena *arena, Exclusion exclusion, const char *path) {
    char *pattern = arena_strdup(arena, exclusion.pattern);
    if (ends_with(pattern, "/"))
        pattern[strlen(pattern) - 1] = '\0';
    if (*pattern == '/')
        return fnmatch(pattern, path, FNM_LEADING_DIR) == 0;
    const char *rest = path_relative(arena, exclusion.folder, path);
    if (strchr(pattern, '/'))
        return fnmatch(pattern + (starts_with(pattern, "./") ? 2 : 0), rest, FNM_LEADING_DIR) == 0;
    for (char *names = arena_strdup(arena, rest); names;)
        if (fnmatch(pattern, strsep(&names, "/"), FNM_PERIOD) == 0)
            return true;
    return false;
}

bool settings_exclude(const Settings *settings, const char *absolute_path) {
    Arena *arena = arena_new();
    bool is_excluded = false;
    for (size_t i = 0; i < settings->exclusions.count && !is_excluded; i++)
        is_excluded = matches(arena, settings->exclusions.items[i], absolute_path);
    arena_free(arena);
    return is_excluded;
}
