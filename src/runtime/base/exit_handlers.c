// Holds back the static destructors of the driver until those of the program have run.
//
// exit() destroys static objects in the reverse order of their making. The driver's compiler makes
// its own late, so it would be gone when a destructor of the program launches a kernel. These two
// functions stand in front of the C library's. They keep the handlers that the driver's libraries
// register, which exit.c runs in their usual order. Those of a library that is unloaded before then
// run at that point, as they always would.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "runtime/base/process.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <stdlib.h>

typedef struct ExitHandler {
    struct ExitHandler *older;
    void (*function)(void *);
    void *argument, *library;
} ExitHandler;

enum { MAX_DRIVER_LIBRARIES = 64 };

typedef struct {
    pthread_mutex_t lock;
    atomic_bool has_held, is_abandoned;
    void *_Atomic libraries[MAX_DRIVER_LIBRARIES]; // so that other libraries never take the lock
    ExitHandler *newest;
} HeldHandlers;
C2CL_PROCESS_WIDE(HeldHandlers, held)

bool c2cl_holds_exit_handlers(void) { return held()->has_held; }

void c2cl_abandon_exit_handlers(void) { held()->is_abandoned = true; }

void *c2cl_from_libc(const char *name) {
    return dlsym(dlopen(LIBC_SO, RTLD_LAZY | RTLD_NOLOAD), name);
}

// Other copies and sanitizers may stand between this one and the C library.
static void *next_definition(void *_Atomic *known, const char *name) {
    if (!*known) {
        void *next = dlsym(RTLD_NEXT, name);
        *known = next ? next : c2cl_from_libc(name);
    }
    return *known;
}

static void *_Atomic next_atexit, *_Atomic next_finalize;

// A first look-up takes the loader's lock, which later callers may not be free to do.
__attribute__((constructor(101))) static void find_next_definitions(void) {
    next_definition(&next_atexit, "__cxa_atexit");
    next_definition(&next_finalize, "__cxa_finalize");
    held();
}

static int index_of_library(const void *library) {
    for (int i = 0; i < MAX_DRIVER_LIBRARIES; i++)
        if (held()->libraries[i] == library)
            return i;
    return -1;
}

// A library is the driver's once it has registered a handler during one of our calls to the driver.
static bool hold_handler(void (*function)(void *), void *argument, void *library) {
    if (!library || library == &c2cl_library || !c2cl_has_joined_process() ||
        c2cl_process()->is_forked || (!c2cl_is_in_driver() && index_of_library(library) < 0))
        return false;
    pthread_mutex_lock(&held()->lock);
    int index = index_of_library(library);
    index = index < 0 ? index_of_library(NULL) : index;
    ExitHandler *handler = index < 0 ? NULL : malloc(sizeof *handler);
    if (handler) {
        *handler = (ExitHandler){held()->newest, function, argument, library};
        held()->newest = handler;
        held()->libraries[index] = library;
        held()->has_held = true;
    }
    pthread_mutex_unlock(&held()->lock);
    return handler;
}

// The newest handler of that library, or with NULL of any.
static ExitHandler *take_handler_of(const void *library) {
    pthread_mutex_lock(&held()->lock);
    ExitHandler **link = &held()->newest;
    while (*link && library && (*link)->library != library)
        link = &(*link)->older;
    ExitHandler *handler = *link;
    if (handler)
        *link = handler->older;
    pthread_mutex_unlock(&held()->lock);
    return handler;
}

// They must not pull the compiler from under a running thread, or wait for threads that a fork
// has left out.
void c2cl_run_exit_handlers(const void *library) {
    if (held()->is_abandoned || c2cl_process()->is_forked)
        return;
    for (ExitHandler *handler; (handler = take_handler_of(library)); free(handler))
        handler->function(handler->argument);
}

// NOLINTBEGIN(bugprone-reserved-identifier)
__attribute__((weak, visibility("default"))) int __cxa_atexit(void (*function)(void *),
                                                              void *argument, void *library);
__attribute__((weak, visibility("default"))) void __cxa_finalize(void *library);

int __cxa_atexit(void (*function)(void *), void *argument, void *library) {
    __typeof__(__cxa_atexit) *next;
    *(void **)&next = next_definition(&next_atexit, "__cxa_atexit");
    return hold_handler(function, argument, library) ? 0 : next(function, argument, library);
}

void __cxa_finalize(void *library) {
    __typeof__(__cxa_finalize) *next;
    *(void **)&next = next_definition(&next_finalize, "__cxa_finalize");
    int index = library && c2cl_has_joined_process() ? index_of_library(library) : -1;
    if (index >= 0) {
        c2cl_run_exit_handlers(library);
        held()->libraries[index] = NULL;
    }
    next(library);
}
// NOLINTEND(bugprone-reserved-identifier)
