// A worker is a forked process that translates one job on a thread with a large stack, while its
// first thread watches the memory. It leaves the result in a file in memory (see wire.h). A worker
// that runs out of stack, memory or time says so through its exit status, which becomes an error at
// the start of its file.
#include "project/workers.h"

#include "project/wire.h"
#include "support/files.h"
#include "support/memo.h"
#include "support/status.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// Clang and the passes recurse over trees as deep as the source makes them.
static const size_t stack_size = (size_t)512 << 20;
enum { MAX_SECONDS = 900, PARSING_GIB = 4, WATCH_MICROSECONDS = 100000 };
enum { EXIT_TOO_LARGE_TO_PARSE = 3, EXIT_TOO_LARGE, EXIT_TOO_DEEP };

typedef struct {
    const Rules *rules;
    const Job *job;
    size_t index;
    pid_t process; // 0 while the slot is free
    int mailbox;   // a file in memory for the result
} Worker;

static atomic_bool has_parsed;
static uintptr_t stack_end;
static struct sigaction usual_fault_action;

// Any other fault happens again on return, and then takes its usual course.
static void handle_fault(int number, siginfo_t *fault, void *context) {
    enum { SLACK = 1 << 20 };
    (void)context;
    if ((uintptr_t)fault->si_addr - (stack_end - SLACK) < 2 * (uintptr_t)SLACK)
        _exit(EXIT_TOO_DEEP);
    sigaction(number, &usual_fault_action, NULL);
}

static void catch_stack_overflow(void) {
    static char spare_stack[1 << 16];
    stack_end = (uintptr_t)__builtin_frame_address(0) - stack_size;
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    struct sigaction action = {.sa_sigaction = handle_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaction(SIGSEGV, &action, &usual_fault_action);
}

static void *work(void *argument) {
    catch_stack_overflow();
    const Worker *worker = argument;
    Arena *arena = arena_new();
    Wire wire = wire_writer(arena);
    wire_translation(&wire, pipeline_run(arena, worker->rules, worker->job, &has_parsed));
    FILE *mailbox = fdopen(worker->mailbox, "wb");
    bool ok = mailbox && fwrite(wire.out.bytes, 1, wire.out.length, mailbox) == wire.out.length;
    _exit(ok && fclose(mailbox) == 0 ? STATUS_OK : STATUS_FAILURE);
}

// A small file can keep Clang expanding without end. What follows grows with the kernels that it
// has found, of which a real program can have thousands.
static long memory_limit_gib(bool is_parsed) {
    long half = sysconf(_SC_PHYS_PAGES) / 2 * sysconf(_SC_PAGESIZE) >> 30;
    return is_parsed && half > PARSING_GIB ? half : PARSING_GIB;
}

// A limit on address space would count the stack and the sanitizers' shadow, which are never used.
static void watch_memory(void) {
    struct rusage usage;
    while (getrusage(RUSAGE_SELF, &usage) != 0 ||
           usage.ru_maxrss >> 20 < memory_limit_gib(has_parsed))
        usleep(WATCH_MICROSECONDS);
    _exit(has_parsed ? EXIT_TOO_LARGE : EXIT_TOO_LARGE_TO_PARSE);
}

static void become_worker(Worker *worker) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    alarm(MAX_SECONDS);
    setenv("LIBCLANG_NOTHREADS", "1", 1); // its own threads have small stacks
    setenv("LIBCLANG_DISABLE_CRASH_RECOVERY", "1", 1);
    const char *folder = worker->job->source->folder;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_size);
    pthread_t thread;
    if ((!folder || chdir(folder) == 0) && pthread_create(&thread, &attributes, work, worker) == 0)
        watch_memory();
    _exit(STATUS_FAILURE);
}

static void start(Worker *worker) {
    fflush(NULL);
    worker->mailbox = memfd_create("translation", MFD_CLOEXEC);
    worker->process = worker->mailbox < 0 ? -1 : fork();
    if (worker->process < 0)
        exit(report_failure("cannot start a worker: %s", strerror(errno)));
    if (worker->process == 0)
        become_worker(worker);
}

static Translation *collect(Arena *arena, Worker *worker, int status) {
    Translation *result = NEW(arena, Translation);
    result->diagnostics.arena = arena;
    Arena *scratch = arena_new();
    size_t size = 0;
    const char *bytes =
        file_read(scratch, arena_printf(scratch, "/proc/self/fd/%d", worker->mailbox), &size);
    if (status == 0 && bytes) {
        Wire wire = wire_reader(arena, bytes, size);
        wire_translation(&wire, result);
    } else {
        Location start = {source_absolute_path(scratch, worker->job->source), 1, 1};
        int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
        int code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
        if (signal == SIGINT || signal == SIGTERM || signal == SIGHUP)
            raise(signal); // that is an interrupt of the command, and no fault of the file
        if (signal == SIGALRM)
            diagnose_error(&result->diagnostics, DIAG_TOO_LARGE, start,
                           "translating this file took more than %d seconds", MAX_SECONDS);
        else if (code == EXIT_TOO_LARGE || code == EXIT_TOO_LARGE_TO_PARSE)
            diagnose_error(&result->diagnostics, DIAG_TOO_LARGE, start,
                           "translating this file took more than %ld GiB",
                           memory_limit_gib(code == EXIT_TOO_LARGE));
        else if (code == EXIT_TOO_DEEP)
            diagnose_error(&result->diagnostics, DIAG_TOO_DEEP, start,
                           "code in this file is nested too deeply for %zu MiB of stack",
                           stack_size >> 20);
        else
            diagnose_error(&result->diagnostics, DIAG_TRANSLATOR_FAILED, start,
                           "the translator failed on this file: %s",
                           signal ? strsignal(signal) : "it ended early");
    }
    arena_free(scratch);
    close(worker->mailbox);
    worker->process = 0;
    return result;
}

static size_t processor_count(void) {
    cpu_set_t processors;
    return sched_getaffinity(0, sizeof processors, &processors) == 0 ? CPU_COUNT(&processors) : 1;
}

static Worker *find_worker(Worker *workers, size_t count, pid_t process) {
    for (size_t i = 0; i < count; i++)
        if (workers[i].process == process)
            return &workers[i];
    return NULL;
}

static void show_progress(size_t done, size_t total) {
    if (total < 2 || !isatty(STDERR_FILENO))
        return;
    fputs("\r\033[K", stderr);
    if (done < total)
        fprintf(stderr, "%zu of %zu files", done, total);
}

Translation **translate_all(Arena *arena, const Rules *rules, JobList jobs, int worker_count) {
    size_t count = worker_count > 0 ? (size_t)worker_count : processor_count();
    Worker *workers = arena_alloc(arena, count * sizeof *workers);
    Translation **results = (Translation **)arena_alloc(arena, jobs.count * sizeof(Translation *));
    memo_start();
    if (jobs.count)
        header_directory(arena, rules); // once for all, and in a folder that this process removes
    for (size_t started = 0, done = 0; done < jobs.count;) {
        Worker *worker = started < jobs.count ? find_worker(workers, count, 0) : NULL;
        if (worker) {
            *worker = (Worker){.rules = rules, .job = &jobs.items[started], .index = started};
            start(worker);
            started++;
            continue;
        }
        show_progress(done, jobs.count);
        int status = 0;
        pid_t ended = wait(&status);
        if (ended < 0 && errno != EINTR)
            exit(report_failure("cannot wait for a worker: %s", strerror(errno)));
        worker = find_worker(workers, count, ended);
        if (worker) {
            results[worker->index] = collect(arena, worker, status);
            done++;
        }
    }
    show_progress(jobs.count, jobs.count);
    return results;
}

Translation *translate_one(Arena *arena, const Rules *rules, Job job) {
    return translate_all(arena, rules, (JobList){&job, 1, 1}, 1)[0];
}
