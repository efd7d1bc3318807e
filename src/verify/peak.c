// Measures what the port's device can do, through the runtime that ports use, so that the same
// device is chosen. It happens in a child process, where a driver can do us no harm.
#include "verify/timings.h"

#include <cuda2cl/opencl.h>
#include <cuda2cl/runtime.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    COPY_SIZE = 64 << 20,
    CACHED_SIZE = 128 << 10,
    TRIALS = 4,
    SMALL_COMMANDS = 200,
    BUSY_LAUNCHES = 400,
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

static void probe_peak(void *result) {
    void *host, *first, *second;
    Peak peak = {0};
    if (c2clMallocHost(&host, COPY_SIZE) != c2clSuccess ||
        c2clMalloc(&first, COPY_SIZE) != c2clSuccess ||
        c2clMalloc(&second, COPY_SIZE) != c2clSuccess)
        return;
    double *rates = peak.bytes_per_second;
    rates[C2CL_TIME_UPLOAD] = best_rate(first, host);
    rates[C2CL_TIME_DOWNLOAD] = best_rate(host, first);
    rates[C2CL_TIME_DEVICE_COPY] = best_rate(second, first);
    peak.command_seconds = copy_seconds(second, first, sizeof(int), SMALL_COMMANDS);
    *(Peak *)result = peak;
}

// It takes longer than a launch does, so the queue stays full.
static const char *busy_source = "kernel void busy(global float *p) {"
                                 "    float x = 1;"
                                 "    for (int i = 0; i < 8192; i++) x = x * x + 0.25f;"
                                 "    if (p) *p = x;"
                                 "}";

// The time from one launch's start to the next, or with `event` what profiling says of one.
static double busy_seconds(cl_command_queue queue, cl_kernel kernel, cl_event *event) {
    double start = now();
    for (int i = 0; i < BUSY_LAUNCHES; i++)
        if (clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){1}, NULL, 0, NULL,
                                   i == BUSY_LAUNCHES - 2 ? event : NULL))
            _exit(1);
    if (clFinish(queue))
        _exit(1);
    if (!event)
        return (now() - start) / BUSY_LAUNCHES;
    cl_ulong first, last;
    if (clGetEventProfilingInfo(*event, CL_PROFILING_COMMAND_START, sizeof first, &first, NULL) ||
        clGetEventProfilingInfo(*event, CL_PROFILING_COMMAND_END, sizeof last, &last, NULL))
        _exit(1);
    return (double)(last - first) * 1e-9;
}

// CUPTI times the kernel alone, but OpenCL's time stamps are commands around it. A kernel cannot
// take longer than its turn in a full queue without them, so the excess is theirs.
static void probe_clock(void *result) {
    cl_context context;
    cl_device_id device;
    cl_device_type type = 0;
    if (c2clGetOpenCLDevice(&device) || c2clGetOpenCLContext(&context) ||
        clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, NULL) ||
        type != CL_DEVICE_TYPE_GPU)
        return;
    cl_command_queue plain = clCreateCommandQueue(context, device, 0, NULL);
    cl_command_queue timed = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &busy_source, NULL, NULL);
    clBuildProgram(program, 1, &device, NULL, NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, "busy", NULL);
    if (clSetKernelArg(kernel, 0, sizeof(cl_mem), NULL))
        return;
    double turn = INFINITY, reported = INFINITY;
    for (int trial = 0; trial < 2 * TRIALS; trial++) {
        turn = fmin(turn, busy_seconds(plain, kernel, NULL));
        reported = fmin(reported, busy_seconds(timed, kernel, &(cl_event){NULL}));
    }
    *(double *)result = fmax(reported - turn, 0);
}

// A probe that fails gives zeros.
static void run_apart(void (*probe)(void *), void *result, size_t size) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return;
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        alarm(TIME_LIMIT_SECONDS);
        probe(result);
        _exit(write(ends[1], result, size) != (ssize_t)size);
    }
    close(ends[1]);
    if (read(ends[0], result, size) != (ssize_t)size)
        memset(result, 0, size);
    close(ends[0]);
    if (child > 0)
        waitpid(child, NULL, 0);
}

Peak measure_peak(void) {
    Peak peak = {0};
    run_apart(probe_peak, &peak, sizeof peak);
    return peak;
}

double measure_clock_overhead(void) {
    double seconds = 0;
    run_apart(probe_clock, &seconds, sizeof seconds);
    return seconds;
}
