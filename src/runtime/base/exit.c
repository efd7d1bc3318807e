// What happens when the process exits.
//
// A driver's compiler is C++ with static objects. exit() destroys those, perhaps while one of the
// driver's threads is compiling a kernel that was launched. A program holds these destructors back
// (exit_handlers.c), but a library that was loaded with dlopen cannot. It has to get in first and
// give the driver time, so our handler is made the newest after each build; and the main thread
// calls it among its thread-local destructors, which exit() runs before any handler.
//
// The handler is registered under a token in place of a library's handle. __cxa_finalize(token)
// then runs and removes it, and the main thread needs no pointer into a copy of the runtime.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "runtime/base/process.h"

#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier)
int __cxa_atexit(void (*function)(void *), void *argument, void *library);
void __cxa_finalize(void *library);
int __cxa_thread_atexit_impl(void (*function)(void *), void *argument, void *library);
// NOLINTEND(bugprone-reserved-identifier)

// Neither wait is for results, which a program must ask for. A kernel may never end.
static const uint64_t time_to_compile = 5000000000, time_to_end = 200000000;

typedef struct {
    pthread_mutex_t lock;
    atomic_bool has_handler, watches_main_thread;
    atomic_int early_copies;
} ExitToken;
C2CL_PROCESS_WIDE(ExitToken, exit_token)

// It was loaded before the driver, and so is finalised before it.
static bool is_early_copy;

static bool settle(uint64_t nanoseconds) {
    bool is_idle = true;
    C2CL_WITH_HOOKS(C2clSettleHook, hook, C2CL_SETTLE_HOOK) {
        is_idle = hook->wait_until_idle(nanoseconds);
    }
    return is_idle;
}

static void begin_exit(void *unused) {
    (void)unused;
    C2clProcess *process = c2cl_process();
    if (process->is_forked || c2cl_thread()->is_moving_exit_handler ||
        atomic_exchange(&process->is_exiting, true))
        return;
    c2cl_pin_library(&c2cl_library); // a builder that ends may hold the last handle of this code
    bool is_held = c2cl_holds_exit_handlers();
    // Tuning builds variants for the next run, and a build may wait for all running kernels.
    if (settle(is_held ? time_to_end : time_to_compile)) {
        C2CL_WITH_HOOKS(C2clExitHook, hook, C2CL_TUNING_HOOK) { hook->run(); }
    } else {
        c2cl_abandon_exit_handlers();
    }
    C2CL_WITH_HOOKS(C2clPreloadHooks, hooks, C2CL_PRELOAD_HOOKS) { hooks->remember(); }
    process->compiler_is_gone = !is_held;
}

static void move_handler(bool to_this_copy) {
    C2clThread *thread = c2cl_thread();
    pthread_mutex_lock(&exit_token()->lock);
    thread->is_moving_exit_handler = true;
    __cxa_finalize(exit_token());
    thread->is_moving_exit_handler = false;
    if (to_this_copy)
        __cxa_atexit(begin_exit, NULL, exit_token());
    pthread_mutex_unlock(&exit_token()->lock);
}

static void take_handler(void) {
    if (exit_token()->has_handler && !c2cl_process()->is_exiting)
        move_handler(true);
}

static const C2clExitHook exit_hook = {take_handler};

// The driver may have started under a copy that is gone.
__attribute__((constructor(101))) static void offer_exit_handler(void) {
    c2cl_offer_hooks(C2CL_EXIT_HOOK, &exit_hook);
    is_early_copy = !exit_token()->has_handler;
    exit_token()->early_copies += is_early_copy;
    if (!c2cl_process()->is_forked)
        take_handler();
}

void c2cl_watch_main_thread(void) {
    if (exit_token()->watches_main_thread || gettid() != getpid())
        return;
    exit_token()->watches_main_thread = true;
    void (*finalize)(void *);
    *(void **)&finalize = c2cl_from_libc("__cxa_finalize");
    __cxa_thread_atexit_impl(finalize, exit_token(), exit_token());
}

void c2cl_leave_driver(void) {
    c2cl_thread()->is_in_driver = false;
    exit_token()->has_handler = true;
    take_handler();
    c2cl_watch_main_thread();
}

void c2cl_leave_process(void) {
    bool is_last_before_driver = is_early_copy && --exit_token()->early_copies == 0;
    if (!c2cl_process()->is_exiting) {
        move_handler(false);
        c2cl_offer_hooks(C2CL_EXIT_HOOK, NULL);
        C2CL_WITH_HOOKS(C2clExitHook, heir, C2CL_EXIT_HOOK) { heir->run(); }
    } else if (!c2cl_process()->compiler_is_gone && !settle(time_to_end)) {
        c2cl_abandon_exit_handlers();
    } else if (is_last_before_driver) {
        c2cl_process()->compiler_is_gone = true;
        c2cl_run_exit_handlers(NULL);
    }
}

bool c2cl_at_unload(void (*function)(void *), void *argument, void *library) {
    return __cxa_atexit(function, argument, library) == 0;
}
