// The buffer for printf and assert. A device has one, so that output keeps the order of its
// kernels across streams. It is read after a wait, if by then no kernel that may write to it is
// running; otherwise a later wait reads it.
#include "runtime/launch/launch.h"
#include "runtime/launch/log_format.h"

#include <stdlib.h>

// The launches of one thread in one stream end in order, so the latest stands for them all.
struct LogWriter {
    const C2clStream *stream;
    pthread_t thread;
    cl_event latest;
    bool is_launching;
    LogWriter *next;
};

typedef struct {
    C2clPlace place;
    uint32_t capacity;
    LogWriter *writers;
} Log;

enum { MAX_CAPACITY = 1 << 28 };

typedef struct {
    pthread_mutex_t lock;
    Log on_device[C2CL_MAX_DEVICES];
} Logs;
C2CL_PROCESS_WIDE(Logs, logs)

static c2clError_t clear(const C2clPlace *place, uint32_t capacity) {
    LogHeader header = {.capacity = capacity};
    return c2cl_write_place(place, 0, &header, sizeof header);
}

static c2clError_t make_log(C2clDevice *device, Log *log) {
    size_t words = device->limits[c2clLimitPrintfFifoSize] / sizeof(uint32_t);
    log->capacity = words < MAX_CAPACITY ? (uint32_t)words : MAX_CAPACITY;
    C2clPlace place;
    C2CL_TRY(c2cl_allocate_internal(device, sizeof(LogHeader) + log->capacity * sizeof(uint32_t),
                                    &place));
    C2CL_TRY(clear(&place, log->capacity));
    log->place = place;
    return c2clSuccess;
}

static c2clError_t add_writer(C2clStream *stream, Log *log, LogWriter **found) {
    if (!log->place.buffer)
        C2CL_TRY(make_log(stream->device, log));
    LogWriter *writer = log->writers;
    while (writer && !(writer->stream == stream && pthread_equal(writer->thread, pthread_self())))
        writer = writer->next;
    if (!writer) {
        if (!(writer = malloc(sizeof *writer)))
            return c2clErrorMemoryAllocation;
        *writer = (LogWriter){.stream = stream, .thread = pthread_self(), .next = log->writers};
        log->writers = writer;
    }
    writer->is_launching = true;
    stream->device->may_have_log = true;
    *found = writer;
    return c2clSuccess;
}

c2clError_t c2cl_begin_logging(C2clStream *stream, C2clPlace *place, LogWriter **writer) {
    Log *log = &logs()->on_device[stream->device->ordinal];
    pthread_mutex_lock(&logs()->lock);
    c2clError_t error = add_writer(stream, log, writer);
    *place = log->place;
    pthread_mutex_unlock(&logs()->lock);
    return error;
}

void c2cl_end_logging(LogWriter *writer, cl_event event) {
    pthread_mutex_lock(&logs()->lock);
    if (event && writer->latest)
        clReleaseEvent(writer->latest);
    if (event)
        writer->latest = event;
    writer->is_launching = false;
    pthread_mutex_unlock(&logs()->lock);
}

static bool has_ended(const LogWriter *writer) {
    cl_int status = CL_COMPLETE;
    if (writer->latest)
        clGetEventInfo(writer->latest, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status,
                       NULL);
    return !writer->is_launching && status <= CL_COMPLETE;
}

static void drop_ended_writers(Log *log) {
    for (LogWriter **link = &log->writers; *link;) {
        LogWriter *writer = *link;
        if (!has_ended(writer)) {
            link = &writer->next;
            continue;
        }
        *link = writer->next;
        if (writer->latest)
            clReleaseEvent(writer->latest);
        free(writer);
    }
}

static c2clError_t read_log(C2clDevice *device, const Log *log, size_t offset, void *data,
                            size_t size) {
    return C2CL_CALL(clEnqueueReadBuffer, device->service_queue, log->place.buffer, CL_TRUE,
                     log->place.offset + offset, size, data, 0, NULL, NULL);
}

static c2clError_t print_records(C2clDevice *device, const Log *log, size_t count) {
    uint32_t *words = malloc(count * sizeof *words);
    if (!words)
        return c2clErrorMemoryAllocation;
    c2clError_t error = read_log(device, log, sizeof(LogHeader), words, count * sizeof *words);
    if (!error)
        c2cl_print_records(words, count, stdout, stderr);
    fflush(stdout);
    free(words);
    return error;
}

static c2clError_t drain(C2clDevice *device, Log *log) {
    LogHeader header;
    C2CL_TRY(read_log(device, log, 0, &header, sizeof header));
    size_t count = header.used < log->capacity ? header.used : log->capacity;
    if (count > 0)
        C2CL_TRY(print_records(device, log, count));
    if (header.dropped)
        c2cl_warn("%u messages from kernels did not fit in the printf buffer; raise "
                  "cudaLimitPrintfFifoSize or synchronise more often",
                  header.dropped);
    if (count > 0 || header.dropped)
        C2CL_TRY(clear(&log->place, log->capacity));
    device->may_have_log = false;
    if (header.failure == LOG_NO_FAILURE)
        return c2clSuccess;
    return c2cl_poison(device,
                       header.failure == LOG_TRAPPED ? c2clErrorLaunchFailure : c2clErrorAssert);
}

static c2clError_t print_if_quiet(C2clDevice *device) {
    Log *log = &logs()->on_device[device->ordinal];
    pthread_mutex_lock(&logs()->lock);
    drop_ended_writers(log);
    c2clError_t error = device->may_have_log && !log->writers ? drain(device, log) : c2clSuccess;
    pthread_mutex_unlock(&logs()->lock);
    return error;
}

static const C2clWaitHook log_hook = {print_if_quiet};
C2CL_OFFER_HOOKS(C2CL_LOG_HOOK, &log_hook)

void c2cl_forget_log(C2clDevice *device) {
    Log *log = &logs()->on_device[device->ordinal];
    pthread_mutex_lock(&logs()->lock);
    drop_ended_writers(log);
    log->place = (C2clPlace){0};
    device->may_have_log = false;
    pthread_mutex_unlock(&logs()->lock);
}
