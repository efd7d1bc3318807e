#include "runtime/tuning/builders.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { EXIT_PATIENCE = 10, QUIET_WAIT = 2 }; // seconds

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t one_ended;
    int count;
} Builders;
C2CL_PROCESS_WIDE(Builders, builders)

typedef struct {
    void (*build)(void *);
    void *argument;
} BuilderJob;

static void end_builder(BuilderJob *job) {
    free(job);
    pthread_mutex_lock(&builders()->lock);
    builders()->count--;
    pthread_cond_broadcast(&builders()->one_ended);
    pthread_mutex_unlock(&builders()->lock);
}

static void *run_builder(void *data) {
    BuilderJob *job = data;
    job->build(job->argument);
    end_builder(job);
    return NULL;
}

bool c2cl_start_builder(void (*build)(void *), void *argument, const Library *library) {
    pthread_mutex_lock(&builders()->lock);
    BuilderJob *job = builders()->count < MAX_BUILDERS ? malloc(sizeof *job) : NULL;
    builders()->count += job != NULL;
    pthread_mutex_unlock(&builders()->lock);
    if (!job)
        return false;
    *job = (BuilderJob){build, argument};
    if (c2cl_start_pinned_thread(run_builder, job, library->handle))
        return true;
    end_builder(job);
    return false;
}

static bool await(int at_most, const struct timespec *deadline) {
    Builders *all = builders();
    int error = 0;
    pthread_mutex_lock(&all->lock);
    while (!error && all->count > at_most)
        error = deadline ? pthread_cond_timedwait(&all->one_ended, &all->lock, deadline)
                         : pthread_cond_wait(&all->one_ended, &all->lock);
    pthread_mutex_unlock(&all->lock);
    return !error;
}

void c2cl_wait_for_builders(void) { await(0, NULL); }

// To someone at a terminal, a long silence would look like a hang.
bool c2cl_await_builders_at_exit(int at_most) {
    static time_t start;
    static bool has_explained;
    start = start ? start : time(NULL);
    if (!has_explained && !await(at_most, &(struct timespec){.tv_sec = start + QUIET_WAIT})) {
        has_explained = true;
        if (isatty(STDERR_FILENO))
            c2cl_warn("building faster kernels for later runs, for up to %d s", EXIT_PATIENCE);
    }
    return await(at_most, &(struct timespec){.tv_sec = start + EXIT_PATIENCE});
}
