// The libraries that have registered translated files, and the table from host addresses to their
// kernels and variables.
//
// Launches read the table without a lock. Its entries are therefore never freed: those of an
// unloaded library are emptied, and used again.
#include "runtime/modules/modules.h"

#include <stdlib.h>
#include <string.h>

enum { NAME_BUCKETS = 1021 };

typedef struct Name {
    struct Name *next;
    const void *_Atomic address; // NULL while it is empty
    const C2clFile *_Atomic file;
    const void *_Atomic library; // its handle
    void *_Atomic object;
    _Atomic NameKind kind;
    _Atomic uint64_t serial;
} Name;

typedef struct {
    pthread_mutex_t lock;
    Library *libraries;
    uint64_t name_count;
    Name *_Atomic buckets[NAME_BUCKETS];
} Registry;
C2CL_PROCESS_WIDE(Registry, registry)

void c2cl_lock_registry(void) { pthread_mutex_lock(&registry()->lock); }

void c2cl_unlock_registry(void) { pthread_mutex_unlock(&registry()->lock); }

Library *c2cl_first_library(void) { return registry()->libraries; }

static Name *_Atomic *bucket_of(const void *address) {
    return &registry()->buckets[(uintptr_t)address % NAME_BUCKETS];
}

bool c2cl_add_name(const void *address, NameKind kind, void *object, const C2clFile *file,
                   const Library *library) {
    Name *name = *bucket_of(address);
    while (name && name->address)
        name = name->next;
    if (!name) {
        if (!(name = calloc(1, sizeof *name)))
            return false;
        name->next = *bucket_of(address);
        *bucket_of(address) = name;
    }
    name->file = file;
    name->library = library->handle;
    name->object = object;
    name->kind = kind;
    name->serial = ++registry()->name_count;
    name->address = address;
    return true;
}

// The caller's own file comes first, then its library, then whichever registered first.
void *c2cl_look_up(const void *address, unsigned kinds, const C2clFile *file) {
    void *best = NULL;
    uint64_t best_rank = UINT64_MAX;
    for (const Name *name = address ? *bucket_of(address) : NULL; name; name = name->next) {
        if (name->address != address)
            continue;
        uint64_t distance = !file                            ? 2
                            : name->file == file             ? 0
                            : name->library == file->library ? 1
                                                             : 2;
        uint64_t rank = distance << 62 | name->serial;
        void *object = name->object;
        if (rank < best_rank && name->kind & kinds && name->address == address) {
            best = object;
            best_rank = rank;
        }
    }
    return best;
}

// Each object is also registered under its own address, which nothing else has.
const void *c2clResolve(const C2clFile *file, const void *address) {
    const void *object = c2cl_look_up(address, NAME_OF_KERNEL | NAME_OF_VARIABLE, file);
    return object ? object : address;
}

static void unlist_library(const Library *library) {
    Library **link = &registry()->libraries;
    while (*link != library)
        link = &(*link)->next;
    *link = library->next;
}

// This runs under the loader's lock, so whatever has reached a device is freed later.
static void retire_library(void *data) {
    Library *library = data;
    if (c2cl_process()->is_exiting || c2cl_process()->is_forked)
        return;
    c2cl_lock_registry();
    for (size_t i = 0; i < NAME_BUCKETS; i++)
        for (Name *name = registry()->buckets[i]; name; name = name->next)
            if (name->library == library->handle)
                name->address = NULL;
    c2cl_unlist_variables(library);
    if (library->is_on_device) {
        library->is_retired = true;
        c2cl_process()->has_unloaded = true;
    } else {
        unlist_library(library);
        c2cl_free_library(library);
    }
    c2cl_unlock_registry();
}

static Library *find_library(void *handle) {
    Library *library = registry()->libraries;
    while (library && (library->handle != handle || library->is_retired))
        library = library->next;
    if (library || !(library = calloc(1, sizeof *library)))
        return library;
    if (!c2cl_at_unload(retire_library, library, handle)) {
        free(library);
        return NULL;
    }
    library->handle = handle;
    library->next = registry()->libraries;
    return registry()->libraries = library;
}

Module *c2cl_accept_module(const C2clFile *file, const C2clModule *about) {
    if (about->version < 1 || about->version > C2CL_MODULE_VERSION) {
        c2cl_warn("a file was translated for version %d of the runtime, and this is version %d; "
                  "translate it again",
                  about->version, C2CL_MODULE_VERSION);
        return NULL;
    }
    int capability = about->version > 1 ? (int)about->flags / C2CL_FOR_CAPABILITY(1) : 0;
    if (capability > c2cl_process()->capability)
        c2cl_process()->capability = capability;
    Library *library = find_library(file->library);
    for (Module *module = library ? library->modules : NULL; module; module = module->next)
        if (module->registered == about)
            return module;
    Module *module = library ? malloc(sizeof *module) : NULL;
    if (module) {
        *module = (Module){.next = library->modules, .library = library, .registered = about};
        memcpy(&module->about, about,
               about->flags & C2CL_HAS_DIVISION_SOURCE ? sizeof *about
               : about->flags & C2CL_HAS_FOLDED_SOURCE ? offsetof(C2clModule, division_source)
               : about->flags & C2CL_HAS_SOFT_SOURCE   ? offsetof(C2clModule, folded_source)
                                                       : offsetof(C2clModule, soft_source));
    }
    if (module && (about->version > 1 || c2cl_migrate_module(module)) && c2cl_add_variables(module))
        return library->modules = module;
    c2cl_warn("out of memory while registering %s", about->file);
    if (module)
        free(module->migrated);
    free(module);
    return NULL;
}

// `is_ready` is asked after the library was seen to be retired, so it covers all of its work.
Library *c2cl_take_retired_library(bool (*is_ready)(void)) {
    c2cl_lock_registry();
    Library *library = registry()->libraries;
    while (library && !library->is_retired)
        library = library->next;
    c2cl_process()->has_unloaded = library != NULL;
    c2cl_unlock_registry();
    if (!library || !is_ready())
        return NULL;
    c2cl_lock_registry();
    unlist_library(library);
    c2cl_unlock_registry();
    return library;
}

void c2cl_free_library(Library *library) {
    c2cl_free_variables(library);
    for (Kernel *kernel = library->kernels, *next; kernel; kernel = next) {
        next = kernel->next;
        c2cl_free_kernel(kernel);
    }
    for (Module *module = library->modules, *next; module; module = next) {
        next = module->next;
        free(module->migrated);
        free(module);
    }
    free(library);
}
