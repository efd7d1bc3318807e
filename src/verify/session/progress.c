#include "verify/session/progress.h"

#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"
enum { SECONDS_BETWEEN_LOG_LINES = 20 };

typedef struct {
    const char *step;
    int finished; // becomes readable
} Progress;

static void *show_progress(void *argument) {
    const Progress *progress = argument;
    bool is_terminal = isatty(STDERR_FILENO);
    struct pollfd finished = {.fd = progress->finished, .events = POLLIN};
    for (int seconds = 0; poll(&finished, 1, seconds ? 1000 : 100) == 0; seconds++) {
        if (is_terminal)
            fprintf(stderr, CLEAR_LINE "%.64s (%d s)", progress->step, seconds);
        else if (seconds && seconds % SECONDS_BETWEEN_LOG_LINES == 0)
            fprintf(stderr, "cuda2cl: %s (%d s)\n", progress->step, seconds);
    }
    if (is_terminal)
        fputs(CLEAR_LINE, stderr);
    return NULL;
}

ProcessResult run_with_progress(Arena *arena, const Process *process, const char *step) {
    Progress progress = {step, eventfd(0, EFD_CLOEXEC)};
    pthread_t thread;
    bool is_shown =
        progress.finished >= 0 && pthread_create(&thread, NULL, show_progress, &progress) == 0;
    ProcessResult result = process_run(arena, process);
    if (is_shown) {
        eventfd_write(progress.finished, 1);
        pthread_join(thread, NULL);
    }
    close(progress.finished);
    return result;
}
