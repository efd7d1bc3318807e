// Loading a cached kernel takes longer than launching it, and a program's own timer would count
// that. So each run leaves a list of the cache's entries that it used, and the next run loads them
// as part of starting the device. Cutting a kernel out of its file takes longer still, so a build
// is listed with its recipe, by which a launch finds it without that.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "runtime/compile/cache.h"
#include "runtime/compile/compile.h"
#include "runtime/trace/trace_writer.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LISTED = 512 };

// This run may go another way than the last, so only so many nanoseconds are staked on the list.
static const uint64_t time_to_load = 100000000;

typedef struct {
    struct {
        uint64_t name, recipe;
    } items[MOST_LISTED];
    size_t count;
} EntryList;

typedef struct {
    char *list_key;
    EntryList earlier, used;
    struct {
        CacheEntry entry; // without its data if it is a program
        cl_program program;
    } ready[MOST_LISTED]; // in the order of `earlier`
} Preloads;

typedef struct {
    pthread_mutex_t lock;
    Preloads *on_device[C2CL_MAX_DEVICES];
} AllPreloads;
C2CL_PROCESS_WIDE(AllPreloads, preloads)

static bool is_shipping;

void c2cl_ship_builds(void) {
    is_shipping = true;
    c2cl_cache_ship();
}

// A list that ships with a program cannot know its path.
static char *key_of_list(const C2clDevice *device, bool is_shipped) {
    return c2cl_device_key(device, "used 2", is_shipped ? "" : c2cl_file_of_this_copy());
}

static bool read_list(const char *key, EntryList *list) {
    size_t size = 0;
    void *names = key ? c2cl_cache_load(key, &size) : NULL;
    if (names && size <= sizeof list->items) {
        memcpy(list->items, names, size);
        list->count = size / sizeof *list->items;
    }
    free(names);
    return list->count > 0;
}

static void load_listed(C2clDevice *device) {
    Preloads *own = calloc(1, sizeof *own);
    if (!own)
        return;
    own->list_key = key_of_list(device, is_shipping);
    char *shipped_key = key_of_list(device, true);
    if (!read_list(own->list_key, &own->earlier))
        read_list(shipped_key, &own->earlier);
    free(shipped_key);
    uint64_t start = c2cl_now();
    size_t loaded = 0;
    for (size_t i = 0; i < own->earlier.count && c2cl_now() - start < time_to_load; i++) {
        CacheEntry entry;
        if (!c2cl_cache_read(own->earlier.items[i].name, &entry))
            continue;
        own->ready[i].program = c2cl_load_entry(device, &entry);
        loaded += own->ready[i].program != NULL;
        if (own->ready[i].program) {
            free(entry.data);
            entry.data = NULL;
        }
        own->ready[i].entry = entry;
    }
    if (loaded)
        c2cl_note("%zu builds are ready after %.1f ms", loaded, (double)(c2cl_now() - start) / 1e6);
    pthread_mutex_lock(&preloads()->lock);
    preloads()->on_device[device->ordinal] = own;
    pthread_mutex_unlock(&preloads()->lock);
}

static void add_to_list(Preloads *own, uint64_t name, uint64_t recipe) {
    size_t i = 0;
    while (i < own->used.count && own->used.items[i].name != name)
        i++;
    if (i == own->used.count && i < MOST_LISTED) {
        own->used.items[own->used.count++].name = name;
        own->used.items[i].recipe = recipe;
    }
}

cl_program c2cl_take_by_recipe(const C2clDevice *device, uint64_t recipe) {
    cl_program program = NULL;
    pthread_mutex_lock(&preloads()->lock);
    Preloads *own = preloads()->on_device[device->ordinal];
    for (size_t i = 0; own && recipe && !program && i < own->earlier.count; i++) {
        if (own->earlier.items[i].recipe == recipe && (program = own->ready[i].program)) {
            own->ready[i].program = NULL;
            add_to_list(own, own->earlier.items[i].name, recipe);
        }
    }
    pthread_mutex_unlock(&preloads()->lock);
    return program;
}

void *c2cl_take_preloaded(const C2clDevice *device, const char *key, cl_program *program,
                          size_t *size) {
    void *data = NULL;
    *program = NULL;
    pthread_mutex_lock(&preloads()->lock);
    Preloads *own = preloads()->on_device[device->ordinal];
    for (size_t i = 0; own && !data && !*program && i < own->earlier.count; i++) {
        CacheEntry *entry = &own->ready[i].entry;
        if (!entry->key || strcmp(entry->key, key) != 0)
            continue;
        *program = own->ready[i].program;
        *size = entry->size;
        data = entry->data;
        own->ready[i].program = entry->data = NULL;
    }
    pthread_mutex_unlock(&preloads()->lock);
    return data || *program ? data : c2cl_cache_load(key, size);
}

void c2cl_list_for_next_run(const C2clDevice *device, uint64_t name, uint64_t recipe) {
    pthread_mutex_lock(&preloads()->lock);
    Preloads *own = preloads()->on_device[device->ordinal];
    if (own)
        add_to_list(own, name, recipe);
    pthread_mutex_unlock(&preloads()->lock);
}

// A thread that holds the lock may have been stopped by a signal that exits.
void c2cl_store_lists(void) {
    if (pthread_mutex_trylock(&preloads()->lock) != 0)
        return;
    for (int i = 0; i < C2CL_MAX_DEVICES; i++) {
        const Preloads *own = preloads()->on_device[i];
        if (own && own->list_key && own->used.count &&
            memcmp(&own->used, &own->earlier, sizeof own->used) != 0)
            c2cl_cache_store(own->list_key, own->used.items,
                             own->used.count * sizeof *own->used.items);
    }
    pthread_mutex_unlock(&preloads()->lock);
}

static const C2clPreloadHooks preload_hooks = {load_listed, c2cl_store_lists};
C2CL_OFFER_HOOKS(C2CL_PRELOAD_HOOKS, &preload_hooks)
