// NVIDIA's optimiser never ends on some valid kernels. It holds the driver's lock meanwhile, so the
// process cannot go round it. A build that takes very long is therefore noted in the cache, and the
// next run builds that kernel without optimisation.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "runtime/compile/compile.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { DEFAULT_PATIENCE = 60, NOTE_KEY_SIZE = 48 };

static void write_note_key(uint64_t name, char key[NOTE_KEY_SIZE]) {
    snprintf(key, NOTE_KEY_SIZE, "endless build 1 %016llx", (unsigned long long)name);
}

bool c2cl_was_endless(uint64_t name) {
    char key[NOTE_KEY_SIZE];
    write_note_key(name, key);
    void *note = c2cl_cache_load(key, &(size_t){0});
    bool is_noted = note != NULL;
    free(note);
    return is_noted;
}

static void *watch_build(void *data) {
    BuildWatch *watch = data;
    const char *text = getenv("CUDA2CL_BUILD_PATIENCE");
    long seconds = text ? strtol(text, NULL, 10) : 0;
    seconds = seconds > 0 ? seconds : DEFAULT_PATIENCE;
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += seconds;
    while (sem_timedwait(&watch->ended, &deadline) != 0) {
        if (errno == EINTR)
            continue;
        char key[NOTE_KEY_SIZE];
        write_note_key(watch->name, key);
        c2cl_warn("the driver has been building %s for %ld s, and may never end%s", watch->title,
                  seconds,
                  c2cl_cache_store(key, "", 0)
                      ? "; if you stop the program, its next run builds that without optimisation"
                      : "");
        break;
    }
    return NULL;
}

void c2cl_watch_build(BuildWatch *watch) {
    watch->is_running = sem_init(&watch->ended, 0, 0) == 0 &&
                        pthread_create(&watch->thread, NULL, watch_build, watch) == 0;
}

void c2cl_end_watch(BuildWatch *watch) {
    if (!watch->is_running)
        return;
    sem_post(&watch->ended);
    pthread_join(watch->thread, NULL);
    sem_destroy(&watch->ended);
}
