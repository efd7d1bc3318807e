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

enum { MOST_LISTED = 512, MOST_KERNELS_OF_PROGRAM = 32 };

// This run may go another way than the last, so only so many nanoseconds are staked on the list.
static const uint64_t time_to_load = 100000000;

// It is stored up to its last item.
typedef struct {
    uint64_t build_id; // of the program that made it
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
        bool is_missing;
    } ready[MOST_LISTED]; // in the order of `earlier`
} Preloads;

typedef struct {
    pthread_mutex_t lock;
    Preloads *on_device[C2CL_MAX_DEVICES];
} AllPreloads;
C2CL_PROCESS_WIDE(AllPreloads, preloads)

static bool is_shipping;

// Its entry names the build of the program whose runs have left their arguments in the folder.
static const char tuned_key[] = "tuned for";

// A later build of the program must not ship those unasked.
void c2cl_ship_builds(void) {
    is_shipping = true;
    c2cl_cache_ship();
    size_t size;
    uint64_t *tuned_build = c2cl_cache_load(tuned_key, &size);
    if (tuned_build &&
        (size != sizeof *tuned_build || *tuned_build != c2cl_build_id_of_this_copy()))
        c2cl_cache_drop_shipped();
    free(tuned_build);
}

// A list that ships with a program cannot know its path.
static char *key_of_list(const C2clDevice *device, bool is_shipped) {
    return c2cl_device_key(device, "used 3", is_shipped ? "" : c2cl_file_of_this_copy());
}

static size_t stored_size(size_t count) {
    return offsetof(EntryList, items) + count * sizeof *(EntryList){0}.items;
}

static bool read_list(bool (*read)(uint64_t, CacheEntry *), const C2clDevice *device,
                      bool is_shipped, EntryList *list) {
    char *key = key_of_list(device, is_shipped);
    CacheEntry entry;
    *list = (EntryList){0};
    if (key && read(c2cl_cache_name(key), &entry)) {
        if (strcmp(entry.key, key) == 0 && entry.size >= stored_size(1) &&
            entry.size <= stored_size(MOST_LISTED)) {
            memcpy(list, entry.data, entry.size);
            list->count = (entry.size - stored_size(0)) / sizeof *list->items;
        }
        free(entry.key);
        free(entry.data);
    }
    free(key);
    return list->count > 0;
}

static bool is_current(const EntryList *list) {
    return list->count && list->build_id == c2cl_build_id_of_this_copy();
}

// A list of an earlier build of the program is better than none, since most kernels stay the same.
static void find_earlier(const C2clDevice *device, EntryList *list) {
    EntryList shipped;
    read_list(c2cl_cache_read_own, device, false, list);
    if (!is_current(list) && read_list(c2cl_cache_read, device, true, &shipped) &&
        (is_current(&shipped) || !list->count))
        *list = shipped;
}

// NVIDIA's driver sends a kernel's code to the card when it is first created. Work that comes after
// that waits for all running kernels, even in other streams.
static void upload_code(cl_program program) {
    cl_kernel kernels[MOST_KERNELS_OF_PROGRAM];
    cl_uint count = 0;
    if (clCreateKernelsInProgram(program, MOST_KERNELS_OF_PROGRAM, kernels, &count) == CL_SUCCESS)
        while (count)
            clReleaseKernel(kernels[--count]);
}

static bool load_listed(C2clDevice *device) {
    Preloads *own = calloc(1, sizeof *own);
    if (!own)
        return false;
    own->list_key = key_of_list(device, is_shipping);
    own->used.build_id = c2cl_build_id_of_this_copy();
    if (!is_shipping)
        find_earlier(device, &own->earlier);
    uint64_t start = c2cl_now();
    size_t loaded = 0;
    for (size_t i = 0; i < own->earlier.count && c2cl_now() - start < time_to_load; i++) {
        CacheEntry entry;
        own->ready[i].is_missing = !c2cl_cache_read(own->earlier.items[i].name, &entry);
        if (own->ready[i].is_missing)
            continue;
        own->ready[i].program = c2cl_load_entry(device, &entry);
        loaded += own->ready[i].program != NULL;
        if (own->ready[i].program) {
            free(entry.data);
            entry.data = NULL;
            if (device->quirks.building_waits)
                upload_code(own->ready[i].program);
        }
        own->ready[i].entry = entry;
    }
    if (loaded)
        c2cl_note("%zu builds are ready after %.1f ms", loaded, (double)(c2cl_now() - start) / 1e6);
    pthread_mutex_lock(&preloads()->lock);
    preloads()->on_device[device->ordinal] = own;
    pthread_mutex_unlock(&preloads()->lock);
    return is_current(&own->earlier);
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
        if (own->earlier.items[i].recipe == recipe && own->ready[i].program &&
            clRetainProgram(own->ready[i].program) == CL_SUCCESS) {
            program = own->ready[i].program;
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

bool c2cl_was_missing(const C2clDevice *device, uint64_t name) {
    bool was_missing = false;
    pthread_mutex_lock(&preloads()->lock);
    Preloads *own = preloads()->on_device[device->ordinal];
    for (size_t i = 0; own && i < own->earlier.count; i++) {
        if (own->earlier.items[i].name == name) {
            was_missing = own->ready[i].is_missing;
            own->ready[i].is_missing = false;
        }
    }
    pthread_mutex_unlock(&preloads()->lock);
    return was_missing;
}

void c2cl_list_for_next_run(const C2clDevice *device, uint64_t name, uint64_t recipe) {
    pthread_mutex_lock(&preloads()->lock);
    Preloads *own = preloads()->on_device[device->ordinal];
    if (own)
        add_to_list(own, name, recipe);
    pthread_mutex_unlock(&preloads()->lock);
}

// Loading a build puts it into the driver's own cache.
static bool ship_listed(C2clDevice *device, const EntryList *list, bool is_in_cache) {
    bool is_whole = is_current(list);
    for (size_t i = 0; is_whole && i < list->count; i++) {
        CacheEntry entry;
        if (!(is_in_cache && c2cl_cache_read_own(list->items[i].name, &entry)) &&
            !c2cl_cache_read(list->items[i].name, &entry))
            continue;
        is_whole = c2cl_cache_store_private(entry.key, entry.data, entry.size);
        cl_program program = c2cl_load_entry(device, &entry);
        if (program)
            clReleaseProgram(program);
        c2cl_list_for_next_run(device, list->items[i].name, list->items[i].recipe);
        free(entry.key);
        free(entry.data);
    }
    return is_whole;
}

bool c2cl_ship_latest_run(C2clDevice *device) {
    EntryList list;
    return read_list(c2cl_cache_read_own, device, false, &list) && is_current(&list) &&
           c2cl_cache_store(tuned_key, &list.build_id, sizeof list.build_id) &&
           ship_listed(device, &list, true);
}

void c2cl_keep_shipped(C2clDevice *device) {
    EntryList list;
    if (read_list(c2cl_cache_read, device, true, &list))
        ship_listed(device, &list, false);
}

// A thread that holds the lock may have been stopped by a signal that exits.
void c2cl_store_lists(void) {
    if (pthread_mutex_trylock(&preloads()->lock) != 0)
        return;
    for (int i = 0; i < C2CL_MAX_DEVICES; i++) {
        const Preloads *own = preloads()->on_device[i];
        if (own && own->list_key && own->used.count &&
            memcmp(&own->used, &own->earlier, sizeof own->used) != 0)
            c2cl_cache_store(own->list_key, &own->used, stored_size(own->used.count));
    }
    pthread_mutex_unlock(&preloads()->lock);
}

static const C2clPreloadHooks preload_hooks = {load_listed, c2cl_store_lists};
C2CL_OFFER_HOOKS(C2CL_PRELOAD_HOOKS, &preload_hooks)
