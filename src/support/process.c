#include "support/process.h"

#include "support/files.h"
#include "support/text.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static bool is_overridden(const char *entry, StringList changes, size_t first) {
    size_t length = strcspn(entry, "=");
    for (size_t i = first; i < changes.count; i++)
        if (strcspn(changes.items[i], "=") == length && !strncmp(changes.items[i], entry, length))
            return true;
    return false;
}

static char *const *child_environment(Arena *arena, StringList changes) {
    StringList entries = {0};
    for (char **entry = environ; *entry; entry++)
        if (!is_overridden(*entry, changes, 0))
            PUSH(arena, entries, *entry);
    FOR_EACH (const char, change, changes)
        if (strchr(change, '=') && !is_overridden(change, changes, change_index + 1))
            PUSH(arena, entries, change);
    PUSH(arena, entries, NULL);
    return (char *const *)entries.items;
}

static int start(Arena *arena, const Process *process, int output, int errors, pid_t *child) {
    if (!process->arguments.count)
        return ENOENT;
    char **arguments = (char **)arena_alloc(arena, (process->arguments.count + 1) * sizeof(char *));
    FOR_EACH (const char, argument, process->arguments)
        arguments[argument_index] = (char *)argument;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (process->input)
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, process->input, O_RDONLY, 0);
    if (process->capture_output)
        posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    if (process->capture_errors)
        posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
    if (process->folder)
        posix_spawn_file_actions_addchdir_np(&actions, process->folder);
    fflush(NULL);
    int error = posix_spawnp(child, arguments[0], &actions, NULL, arguments,
                             child_environment(arena, process->environment));
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static bool is_flooded(int file) {
    struct stat status;
    return fstat(file, &status) == 0 && status.st_size > (off_t)OUTPUT_LIMIT_MIB << 20;
}

static void finish(pid_t child, double time_limit, int output, int errors, ProcessResult *result) {
    double started = now();
    int status = 0;
    for (;;) {
        bool is_watched = time_limit > 0 && !result->timed_out;
        pid_t ended = waitpid(child, &status, is_watched ? WNOHANG : 0);
        if (ended == child || (ended < 0 && errno != EINTR))
            break;
        result->flooded |= is_watched && (is_flooded(output) || is_flooded(errors));
        if (is_watched && (result->flooded || now() - started > time_limit)) {
            result->timed_out = true;
            kill(child, SIGKILL);
        }
        poll(NULL, 0, 2);
    }
    result->seconds = now() - started;
    result->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    result->status = result->signal ? 128 + result->signal : WEXITSTATUS(status);
}

static const char *take_captured(Arena *arena, int file, size_t *size) {
    if (file < 0)
        return "";
    off_t length = lseek(file, 0, SEEK_END);
    char *bytes = arena_alloc(arena, length > 0 ? (size_t)length + 1 : 1);
    ssize_t count = 1;
    while ((off_t)*size < length && count > 0) {
        count = pread(file, bytes + *size, (size_t)length - *size, (off_t)*size);
        *size += count > 0 ? (size_t)count : 0;
    }
    close(file);
    return bytes;
}

ProcessResult process_run(Arena *arena, const Process *process) {
    // Unlike pipes, files in memory never fill up and need no reader while the child runs.
    int output = process->capture_output ? memfd_create("output", MFD_CLOEXEC) : -1;
    int errors = process->capture_errors ? memfd_create("errors", MFD_CLOEXEC) : -1;
    pid_t child = 0;
    ProcessResult result = {.start_error = start(arena, process, output, errors, &child),
                            .status = 127};
    if (!result.start_error)
        finish(child, process->time_limit, output, errors, &result);
    result.output = take_captured(arena, output, &result.output_size);
    result.errors = take_captured(arena, errors, &result.errors_size);
    return result;
}

const char *process_find(Arena *arena, const char *name) {
    const char *search = getenv("PATH");
    char *rest = arena_strdup(arena, search && !strchr(name, '/') ? search : "");
    while (rest) {
        const char *path = path_join(arena, strsep(&rest, ":"), name);
        if (file_exists(path) && access(path, X_OK) == 0)
            return path;
    }
    return NULL;
}

static bool needs_quotes(const char *word) {
    for (const char *c = word; *c; c++)
        if (!is_identifier_char(*c) && !strchr("-+=/.,:@%", *c))
            return true;
    return !*word;
}

const char *shell_join(Arena *arena, StringList words) {
    Text line = {.arena = arena};
    FOR_EACH (const char, word, words) {
        const char *quote = needs_quotes(word) ? "'" : "";
        text_printf(&line, "%s%s", word_index ? " " : "", quote);
        for (const char *c = word; *c; c++)
            text_add_bytes(&line, *c == '\'' ? "'\\''" : c, *c == '\'' ? 4 : 1);
        text_add(&line, quote);
    }
    return text_string(&line);
}

bool shell_split(Arena *arena, const char *line, StringList *words) {
    for (;;) {
        while (isspace((unsigned char)*line))
            line++;
        if (!*line)
            return true;
        Text word = {.arena = arena};
        char quote = 0;
        for (; *line && (quote || !isspace((unsigned char)*line)); line++) {
            if (*line == quote)
                quote = 0;
            else if (!quote && strchr("'\"", *line))
                quote = *line;
            else if (*line == '\\' && line[1] &&
                     (!quote || (quote == '"' && strchr("\"\\$`", line[1]))))
                text_add_bytes(&word, ++line, 1);
            else
                text_add_bytes(&word, line, 1);
        }
        if (quote)
            return false;
        PUSH(arena, *words, text_string(&word));
    }
}
