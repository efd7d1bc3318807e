// Keeps libraries loaded while a thread of the runtime may run their code.
//
// A library's destructor cannot wait for such work instead. It runs under the loader's lock, and
// drivers take that lock to build and to launch kernels. So the work holds a handle of the library,
// and a dlclose that comes too early takes effect when the handle is closed.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "runtime/base/process.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

struct C2clPin {
    C2clPin *next;
    void *handle;
    atomic_int users;
};

typedef struct {
    pthread_mutex_t lock;
    C2clPin *_Atomic first;
    pthread_once_t has_keys;
    pthread_key_t closing[2]; // their destructor is dlclose, which outlives the library
} Pins;
C2CL_PROCESS_WIDE(Pins, pins)

typedef struct {
    uintptr_t address;
    const char *name;
} LibrarySearch;

static int holds_address(struct dl_phdr_info *object, size_t size, void *data) {
    (void)size;
    LibrarySearch *search = data;
    for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum;
         part++) {
        if (part->p_type == PT_LOAD &&
            search->address - object->dlpi_addr - part->p_vaddr < part->p_memsz) {
            search->name = object->dlpi_name;
            return 1;
        }
    }
    return 0;
}

// Empty for the program itself.
static const char *name_of_library(const void *address) {
    LibrarySearch search = {(uintptr_t)address, ""};
    dl_iterate_phdr(holds_address, &search);
    return search.name;
}

bool c2cl_is_same_library(const void *a, const void *b) {
    return name_of_library(a) == name_of_library(b);
}

static char own_file[PATH_MAX];
static bool is_in_program;

// A library may have been loaded by a relative path, which holds only until the program moves.
__attribute__((constructor(101))) static void find_own_file(void) {
    const char *name = name_of_library(&c2cl_library);
    is_in_program = !*name;
    if (!realpath(is_in_program ? "/proc/self/exe" : name, own_file))
        *own_file = '\0';
}

const char *c2cl_file_of_this_copy(void) { return own_file; }

bool c2cl_is_in_program(void) { return is_in_program; }

static int find_build_id(struct dl_phdr_info *object, size_t size, void *id) {
    if (!holds_address(object, size, &(LibrarySearch){(uintptr_t)&c2cl_library, ""}))
        return 0;
    for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum;
         part++) {
        const char *at = (const char *)(object->dlpi_addr + part->p_vaddr),
                   *end = at + part->p_memsz;
        while (part->p_type == PT_NOTE && part->p_align == 4 && at + sizeof(ElfW(Nhdr)) <= end) {
            const ElfW(Nhdr) *note = (const void *)at;
            const char *content = (const char *)(note + 1) + (note->n_namesz + 3) / 4 * 4;
            if (note->n_type == NT_GNU_BUILD_ID && note->n_descsz >= sizeof(uint64_t))
                memcpy(id, content, sizeof(uint64_t));
            at = content + (note->n_descsz + 3) / 4 * 4;
        }
    }
    return 1;
}

static uint64_t own_build_id;

__attribute__((constructor(101))) static void find_own_build_id(void) {
    dl_iterate_phdr(find_build_id, &own_build_id);
}

uint64_t c2cl_build_id_of_this_copy(void) { return own_build_id; }

static void *open_library_of(const void *address) {
    const char *name = name_of_library(address);
    return *name ? dlopen(name, RTLD_LAZY | RTLD_NOLOAD) : NULL;
}

C2clPin *c2cl_pin_library(const void *address) {
    void *handle = open_library_of(address);
    if (!handle)
        return NULL;
    pthread_mutex_lock(&pins()->lock);
    C2clPin *pin = pins()->first;
    while (pin && pin->handle != handle)
        pin = pin->next;
    bool is_new = !pin;
    if (pin) {
        pin->users++;
    } else if ((pin = malloc(sizeof *pin))) { // else the library stays for good
        *pin = (C2clPin){pins()->first, handle, 1};
        pins()->first = pin;
    }
    pthread_mutex_unlock(&pins()->lock);
    if (!is_new)
        dlclose(handle);
    return pin;
}

void c2cl_unpin_library(C2clPin *pin) {
    if (pin)
        pin->users--;
}

static C2clPin *take_unused_pin(void) {
    pthread_mutex_lock(&pins()->lock);
    C2clPin *pin = pins()->first, *previous = NULL;
    for (; pin && pin->users; pin = pin->next)
        previous = pin;
    if (pin && previous)
        previous->next = pin->next;
    else if (pin)
        pins()->first = pin->next;
    pthread_mutex_unlock(&pins()->lock);
    return pin;
}

void c2cl_close_unpinned(void) {
    if (!pins()->first || c2cl_thread()->is_in_host_step)
        return;
    for (C2clPin *pin; (pin = take_unused_pin()); free(pin))
        dlclose(pin->handle);
}

typedef struct {
    void *(*run)(void *);
    void *argument;
    void *handles[2];
} PinnedThread;

static void make_closing_keys(void) {
    for (size_t i = 0; i < C2CL_COUNT(pins()->closing); i++)
        pthread_key_create(&pins()->closing[i], (void (*)(void *))(void (*)(void))dlclose);
}

static void *run_pinned(void *data) {
    PinnedThread thread = *(PinnedThread *)data;
    free(data);
    pthread_once(&pins()->has_keys, make_closing_keys);
    for (size_t i = 0; i < C2CL_COUNT(thread.handles); i++)
        pthread_setspecific(pins()->closing[i], thread.handles[i]);
    return thread.run(thread.argument);
}

bool c2cl_start_pinned_thread(void *(*run)(void *), void *argument, const void *used) {
    PinnedThread *pinned = malloc(sizeof *pinned);
    if (!pinned)
        return false;
    *pinned =
        (PinnedThread){run, argument, {open_library_of(used), open_library_of(&c2cl_library)}};
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_pinned, pinned) == 0)
        return pthread_detach(thread) == 0;
    for (size_t i = 0; i < C2CL_COUNT(pinned->handles); i++)
        if (pinned->handles[i])
            dlclose(pinned->handles[i]);
    free(pinned);
    return false;
}
