// The runtime's place in a process.
//
// A program and each of its shared libraries hold their own copy of the runtime, and libraries come
// and go. Devices, memory and streams belong to the process all the same, so no copy keeps them in
// static variables: all copies find one state on the heap. That state outlives any copy, and may
// point to a copy's code only while the copy is known to be loaded.
#ifndef CUDA2CL_RUNTIME_PROCESS_H
#define CUDA2CL_RUNTIME_PROCESS_H

#include "runtime/base/status.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>

#pragma GCC visibility push(hidden)

// Raise this with any change to a type that the state holds. Copies of other versions keep apart.
#define C2CL_STATE_VERSION "3"

// The process's block of that name. It starts as zeros, which is also how pthread's locks start.
void *c2cl_shared(const char *name, size_t size);

// Defines `Type *function(void)`, to stand where a static variable of that type would.
#define C2CL_PROCESS_WIDE(Type, function)                                                          \
    static inline __typeof__(Type) *function(void) {                                               \
        static void *_Atomic known;                                                                \
        void *state = known;                                                                       \
        if (!state)                                                                                \
            known = state = c2cl_shared(#Type, sizeof(Type));                                      \
        return state;                                                                              \
    }

typedef struct {
    atomic_bool is_exiting;
    atomic_bool is_forked;        // from a process that had started the driver, which cannot follow
    atomic_bool has_unloaded;     // a library is gone, and what it had on devices is not yet freed
    atomic_bool compiler_is_gone; // exit() may have run the destructors of the driver's compiler
    atomic_bool has_compiled;     // it has waited for a kernel that the cache lacked
    atomic_bool has_set_channels; // a variable for NVIDIA's driver, which is to be unset again
    atomic_bool is_prebuilding;   // in place of running the program
    atomic_bool has_kernels_that_wait;
    atomic_int movable_count, away_count; // of managed allocations; see memory/migration.c
    atomic_int holds;                     // that keep any more from moving
    atomic_int capture_count;
    atomic_int capability; // the highest for which a registered file is translated, or 0
} C2clProcess;
C2CL_PROCESS_WIDE(C2clProcess, c2cl_process)

// What would be thread-local, if every copy did not have to see it.
typedef struct {
    c2clError_t last_error;
    int device;
    c2clStreamCaptureMode capture_mode;
    bool uses_own_stream; // the call in progress is from a file with a per-thread default stream
    bool is_in_driver;    // in a call that may load or run the driver's compiler
    bool is_in_host_step, is_moving_exit_handler;

    // For the driver API: the stack of contexts, and what one of its calls has to leave as it was.
    struct CUctx_st *contexts[32];
    unsigned context_count;
    bool uses_runtime, kept_uses_runtime;
    c2clError_t kept_error;
} C2clThread;

C2clThread *c2cl_thread(void);
// Reads `is_in_driver` without allocating, and is safe before the runtime's constructors have run.
bool c2cl_is_in_driver(void);
bool c2cl_has_joined_process(void);

// How a folder calls one above it, which a port may lack. The lower folder declares a table of
// functions, and a constructor of the upper one offers its own.
typedef enum {
    C2CL_CAPTURE_HOOKS,   // C2clCaptureHooks
    C2CL_TEXTURE_HOOKS,   // C2clTextureHooks
    C2CL_MIGRATION_HOOK,  // C2clMigrationHook
    C2CL_LOG_HOOK,        // C2clWaitHook
    C2CL_SWEEP_HOOK,      // C2clWaitHook
    C2CL_TUNING_HOOK,     // C2clExitHook
    C2CL_PRELOAD_HOOKS,   // C2clPreloadHooks
    C2CL_HEAD_START_HOOK, // C2clHeadStartHook
    C2CL_SETTLE_HOOK,     // C2clSettleHook
    C2CL_EXIT_HOOK,       // C2clExitHook
    C2CL_HOOK_KINDS
} C2clHookKind;

#define C2CL_OFFER_HOOKS(kind, ...)                                                                \
    __attribute__((constructor(101))) static void offer_##kind(void) {                             \
        c2cl_offer_hooks(kind, __VA_ARGS__);                                                       \
    }
void c2cl_offer_hooks(C2clHookKind kind, const void *table);
const void *c2cl_own_hooks(C2clHookKind kind);

// Runs the statement after it if any copy has the table. That copy is not unloaded meanwhile. Do
// not jump out of the statement.
#define C2CL_WITH_HOOKS(Type, name, kind)                                                          \
    for (const __typeof__(Type) *(name) = c2cl_borrow_hooks(kind); name;                           \
         c2cl_return_hooks(kind), (name) = NULL)
const void *c2cl_borrow_hooks(C2clHookKind kind);
void c2cl_return_hooks(C2clHookKind kind);

// pins.c: keeps the library that holds `address` loaded. A pin is NULL where none is needed.
typedef struct C2clPin C2clPin;
C2clPin *c2cl_pin_library(const void *address);
// The library is let go only by the next c2cl_close_unpinned, since the caller may be its code.
void c2cl_unpin_library(C2clPin *pin);
void c2cl_close_unpinned(void);
bool c2cl_is_same_library(const void *a, const void *b);
// Whether this copy of the runtime is the program's, and no shared library's.
bool c2cl_is_in_program(void);
// The absolute path of the program or library that holds this copy, or "".
const char *c2cl_file_of_this_copy(void);
uint64_t c2cl_build_id_of_this_copy(void); // 0 if the linker gave that file none
// Starts a detached thread, and keeps this copy and the library of `used` loaded until it ends.
bool c2cl_start_pinned_thread(void *(*run)(void *), void *argument, const void *used);

// exit.c
typedef struct {
    void (*run)(void);
} C2clExitHook;
typedef struct {
    bool (*wait_until_idle)(uint64_t nanoseconds); // false if work is still running
} C2clSettleHook;
struct C2clDevice;
typedef struct {
    // Its context has just been made. False unless it is known what this program will launch.
    bool (*load)(struct C2clDevice *device);
    void (*remember)(void); // the process ends
} C2clPreloadHooks;
typedef struct {
    void (*begin)(struct C2clDevice *device);
} C2clHeadStartHook;

// Call these around whatever may load or run the driver's compiler.
void c2cl_enter_driver(void);
void c2cl_leave_driver(void);
void c2cl_watch_main_thread(void);
// A copy is being unloaded, or else the process has run its static destructors.
void c2cl_leave_process(void);
// Calls `function` after the static destructors of the library whose __dso_handle is at `library`.
bool c2cl_at_unload(void (*function)(void *), void *argument, void *library);

// exit_handlers.c: the destructors of the driver, which a program holds back.
bool c2cl_holds_exit_handlers(void);
void c2cl_run_exit_handlers(const void *library); // NULL: all of them
void c2cl_abandon_exit_handlers(void);
// The C library's own definition of a function that the runtime stands in front of.
void *c2cl_from_libc(const char *name);

// The version of an API function for files with a per-thread default stream. The arguments after
// its name are the types of its parameters.
#define C2CL_PER_THREAD(name, ...)                                                                 \
    __attribute__((visibility("default"))) __typeof__(name) name##PerThread;                       \
    c2clError_t name##PerThread(C2CL_EACH(C2CL_PARAMETER, __VA_ARGS__)) {                          \
        C2clThread *thread = c2cl_thread();                                                        \
        thread->uses_own_stream = true;                                                            \
        c2clError_t error = name(C2CL_EACH(C2CL_ARGUMENT, __VA_ARGS__));                           \
        thread->uses_own_stream = false;                                                           \
        return error;                                                                              \
    }
#define C2CL_PARAMETER(Type, name) Type name
#define C2CL_ARGUMENT(Type, name) name
#define C2CL_EACH(f, ...)                                                                          \
    C2CL_TENTH(__VA_ARGS__, C2CL_9, C2CL_8, C2CL_7, C2CL_6, C2CL_5, C2CL_4, C2CL_3, C2CL_2,        \
               C2CL_1, )                                                                           \
    (f, __VA_ARGS__)
#define C2CL_TENTH(a, b, c, d, e, f, g, h, i, tenth, ...) tenth
#define C2CL_1(f, Type) f(Type, a)
#define C2CL_2(f, Type, ...) f(Type, b), C2CL_1(f, __VA_ARGS__)
#define C2CL_3(f, Type, ...) f(Type, c), C2CL_2(f, __VA_ARGS__)
#define C2CL_4(f, Type, ...) f(Type, d), C2CL_3(f, __VA_ARGS__)
#define C2CL_5(f, Type, ...) f(Type, e), C2CL_4(f, __VA_ARGS__)
#define C2CL_6(f, Type, ...) f(Type, g), C2CL_5(f, __VA_ARGS__)
#define C2CL_7(f, Type, ...) f(Type, h), C2CL_6(f, __VA_ARGS__)
#define C2CL_8(f, Type, ...) f(Type, i), C2CL_7(f, __VA_ARGS__)
#define C2CL_9(f, Type, ...) f(Type, j), C2CL_8(f, __VA_ARGS__)

#pragma GCC visibility pop

#endif
