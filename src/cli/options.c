#include "cli/options.h"

#include "support/files.h"
#include "support/status.h"
#include "support/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WORKERS = 512 };

static const char tree_options_help[] =
    "  -I, -D, -std=...         nvcc's flags, for all files\n"
    "  -p BUILD                 take files and flags from BUILD/compile_commands.json\n"
    "  -j COUNT                 files at a time (default: one for each processor)\n"
    "  --exclude PATTERN        leave out files or folders\n"
    "  --rules FILE             add rules of your own\n"
    "  --config FILE            read this in place of the nearest " CONFIGURATION_NAME "\n";

// Sets `value` where the word holds it, as in --format=json and -j4.
static const CommandOption *find_option(const CommandOption *options, const char *word,
                                        const char **value) {
    for (; options->name; options++) {
        if (!starts_with(word, options->name))
            continue;
        const char *rest = word + strlen(options->name);
        bool is_number = *rest && !rest[strspn(rest, "0123456789")];
        *value = *rest ? rest + (*rest == '=') : NULL;
        if (!*rest || (!options->flag && (*rest == '=' || is_number)))
            return options;
    }
    return NULL;
}

// Leaves in `words` those that the table does not know.
static int take_options(Arena *arena, const CommandOption *options, StringList *words) {
    StringList rest = {0};
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i], *value = NULL;
        const CommandOption *option = find_option(options, word, &value);
        if (!option)
            PUSH(arena, rest, word);
        else if (option->flag)
            *option->flag = true;
        else if (!value && ++i == words->count)
            return report_failure("%s needs a value", word);
        else if (option->values)
            PUSH(arena, *option->values, value ? value : words->items[i]);
        else
            *option->value = value ? value : words->items[i];
    }
    *words = rest;
    return STATUS_OK;
}

static bool is_host_compiler_flag(const char *word) {
    return starts_with(word, "-f") || starts_with(word, "-W") || equals(word, "-pthread");
}

int read_settings(Arena *arena, int argc, char **argv, const CommandOption *own_options,
                  const char *usage, Settings *settings) {
    const char *workers = NULL, *configuration = NULL;
    StringList patterns = {0}, words = {(const char **)argv + 1, (size_t)argc - 1, 0};
    const CommandOption shared_options[] = {{"-p", .value = &settings->compile_database},
                                            {"-j", .value = &workers},
                                            {"--jobs", .value = &workers},
                                            {"--exclude", .values = &patterns},
                                            {"--config", .value = &configuration},
                                            {0}};
    if (take_options(arena, own_options, &words) != STATUS_OK ||
        take_options(arena, shared_options, &words) != STATUS_OK)
        return STATUS_FAILURE;
    const char *problem = nvcc_parse(arena, words, "", &settings->nvcc);
    if (problem)
        return report_failure("%s", problem);
    if (settings->nvcc.mode == NVCC_HELP) {
        printf("%s%s", usage, tree_options_help);
        return STATUS_OK;
    }
    FOR_EACH (const char, word, settings->nvcc.unknown)
        if (!is_host_compiler_flag(word))
            return report_failure("unknown option '%s'; see `cuda2cl %s --help`", word, argv[0]);
    if (workers) {
        char *end;
        long count = strtol(workers, &end, 10);
        if (*end || count < 1 || count > MAX_WORKERS)
            return report_failure("-j takes a number from 1 to %d, not '%s'", MAX_WORKERS, workers);
        settings->worker_count = (int)count;
    }
    FOR_EACH (const char, pattern, patterns)
        PUSH(arena, settings->exclusions, ((Exclusion){path_absolute(arena, "."), pattern}));
    return settings_add_configuration(arena, settings, configuration);
}
