// Finds the state that the copies of the runtime share, and keeps the list of those copies.
//
// Symbols cannot lead to the state: RTLD_LOCAL hides them, and there are moments when no copy is
// loaded. So the first copy maps a page with a well-known name that holds the state's address, and
// later ones find that page in /proc/self/maps. The loader runs one constructor at a time, so two
// copies are never both the first.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "runtime/base/process.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define SIGNPOST "cuda2cl-state-" C2CL_STATE_VERSION "."

typedef struct Block {
    struct Block *next;
    char name[32];
    size_t size;
    max_align_t bytes[];
} Block;

typedef struct RuntimeCopy {
    struct RuntimeCopy *next;
    const void *_Atomic hooks[C2CL_HOOK_KINDS];
} RuntimeCopy;

typedef struct {
    pthread_mutex_t blocks_lock;
    Block *blocks;
    pthread_rwlock_t copies_lock;
    RuntimeCopy *copies;
    pthread_key_t threads;
} Root;

static Root *_Atomic known_root;
static RuntimeCopy this_copy;

// No call can be answered without these few bytes, not even with an error.
static void *zeros_or_abort(size_t size) {
    void *bytes = calloc(1, size);
    if (!bytes) {
        c2cl_warn("out of memory");
        abort();
    }
    return bytes;
}

static Root *follow_signpost(void) {
    FILE *maps = fopen("/proc/self/maps", "re");
    Root *found = NULL;
    char line[256];
    while (maps && !found && fgets(line, sizeof line, maps))
        if (strstr(line, "memfd:" SIGNPOST))
            found = *(Root **)(uintptr_t)strtoumax(line, NULL, 16);
    if (maps)
        fclose(maps);
    return found;
}

// A leak checker does not read the signpost, and would take the state for lost between two copies.
void __lsan_ignore_object(const void *object) __attribute__((weak));

static void put_up_signpost(const Root *root) {
    if (__lsan_ignore_object)
        __lsan_ignore_object(root);
    int file = memfd_create(SIGNPOST, MFD_CLOEXEC);
    if (file < 0 || write(file, (const void *)&root, sizeof(void *)) < 0 ||
        mmap(NULL, sizeof(void *), PROT_READ, MAP_PRIVATE, file, 0) == MAP_FAILED)
        c2cl_note("libraries that are loaded later cannot share this one's devices");
    if (file >= 0)
        close(file);
}

__attribute__((noinline)) static Root *join_or_make_root(void) {
    Root *root = follow_signpost();
    if (!root) {
        root = zeros_or_abort(sizeof *root);
        pthread_key_create(&root->threads, free);
        put_up_signpost(root);
    }
    known_root = root;
    return root;
}

static Root *find_root(void) {
    Root *root = known_root;
    return root ? root : join_or_make_root();
}

bool c2cl_has_joined_process(void) { return known_root; }

void *c2cl_shared(const char *name, size_t size) {
    Root *root = find_root();
    pthread_mutex_lock(&root->blocks_lock);
    Block *block = root->blocks;
    while (block && (block->size != size || strcmp(block->name, name) != 0))
        block = block->next;
    if (!block) {
        block = zeros_or_abort(sizeof *block + size);
        snprintf(block->name, sizeof block->name, "%s", name);
        block->size = size;
        block->next = root->blocks;
        root->blocks = block;
    }
    pthread_mutex_unlock(&root->blocks_lock);
    return block->bytes;
}

C2clThread *c2cl_thread(void) {
    pthread_key_t key = find_root()->threads;
    C2clThread *thread = pthread_getspecific(key);
    if (!thread)
        pthread_setspecific(key, thread = zeros_or_abort(sizeof *thread));
    return thread;
}

bool c2cl_is_in_driver(void) {
    const Root *root = known_root;
    const C2clThread *thread = root ? pthread_getspecific(root->threads) : NULL;
    return thread && thread->is_in_driver;
}

void c2cl_offer_hooks(C2clHookKind kind, const void *table) { this_copy.hooks[kind] = table; }

const void *c2cl_own_hooks(C2clHookKind kind) { return this_copy.hooks[kind]; }

const void *c2cl_borrow_hooks(C2clHookKind kind) {
    const void *table = this_copy.hooks[kind];
    if (table)
        return table;
    Root *root = find_root();
    pthread_rwlock_rdlock(&root->copies_lock);
    for (const RuntimeCopy *copy = root->copies; copy && !table; copy = copy->next)
        table = copy->hooks[kind];
    if (!table)
        pthread_rwlock_unlock(&root->copies_lock);
    return table;
}

void c2cl_return_hooks(C2clHookKind kind) {
    if (!this_copy.hooks[kind])
        pthread_rwlock_unlock(&find_root()->copies_lock);
}

__attribute__((constructor(101))) static void join_process(void) {
    Root *root = find_root();
    if (c2cl_process()->is_forked)
        return;
    pthread_rwlock_wrlock(&root->copies_lock);
    this_copy.next = root->copies;
    root->copies = &this_copy;
    pthread_rwlock_unlock(&root->copies_lock);
    c2cl_watch_main_thread();
}

// A forked child takes no lock, since a thread that it lacks may hold it.
__attribute__((destructor(101))) static void leave_process(void) {
    Root *root = find_root();
    if (c2cl_process()->is_forked)
        return;
    if (!c2cl_process()->is_exiting) {
        pthread_rwlock_wrlock(&root->copies_lock);
        RuntimeCopy **link = &root->copies;
        while (*link != &this_copy)
            link = &(*link)->next;
        *link = this_copy.next;
        pthread_rwlock_unlock(&root->copies_lock);
    }
    c2cl_leave_process();
}
