// Measures what the port's device can do, through the runtime that ports use, so that the same
// device is chosen. It happens in a child process, where a driver can do us no harm.
#include "verify/report/timings.h"

#include <cuda2cl/runtime.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    COPY_SIZE = 64 << 20,
    CACHED_SIZE = 128 << 10,
    TRIALS = 4,
    SMALL_COMMANDS = 200,
    TIME_LIMIT_SECONDS = 30
};

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

// The best time for one of `count` copies that are queued together.
static double copy_seconds(void *to, const void *from, size_t size, int count) {
    double best = INFINITY;
    for (int trial = 0; trial < TRIALS; trial++) {
        double start = now();
        for (int i = 0; i < count; i++)
            if (c2clMemcpyAsync(to, from, size, c2clMemcpyDefault, NULL) != c2clSuccess)
                _exit(1);
        if (c2clDeviceSynchronize() != c2clSuccess)
            _exit(1);
        best = fmin(best, (now() - start) / count);
    }
    return best;
}

// A copy that fits a cache can be the faster one.
static double best_rate(void *to, const void *from) {
    return fmax(COPY_SIZE / copy_seconds(to, from, COPY_SIZE, 2),
                CACHED_SIZE / copy_seconds(to, from, CACHED_SIZE, SMALL_COMMANDS));
}

static Peak probe(void) {
    void *host, *first, *second;
    Peak peak = {0};
    if (c2clMallocHost(&host, COPY_SIZE) != c2clSuccess ||
        c2clMalloc(&first, COPY_SIZE) != c2clSuccess ||
        c2clMalloc(&second, COPY_SIZE) != c2clSuccess)
        return peak;
    double *rates = peak.bytes_per_second;
    rates[C2CL_TIME_UPLOAD] = best_rate(first, host);
    rates[C2CL_TIME_DOWNLOAD] = best_rate(host, first);
    rates[C2CL_TIME_DEVICE_COPY] = best_rate(second, first);
    peak.command_seconds = copy_seconds(second, first, sizeof(int), SMALL_COMMANDS);
    return peak;
}

Peak measure_peak(void) {
    Peak peak = {0};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return peak;
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        alarm(TIME_LIMIT_SECONDS);
        peak = probe();
        _exit(write(ends[1], &peak, sizeof peak) != sizeof peak);
    }
    close(ends[1]);
    if (read(ends[0], &peak, sizeof peak) != sizeof peak)
        peak = (Peak){0};
    close(ends[0]);
    if (child > 0)
        waitpid(child, NULL, 0);
    return peak;
}
