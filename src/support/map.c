// uthash, with its tables placed in an arena.
#include "support/map.h"

#define uthash_malloc(size) arena_alloc(arena, size)
#define uthash_free(pointer, size) ((void)0)
#include <uthash.h>

// Most maps hold a few entries, and there can be millions of them.
#undef HASH_INITIAL_NUM_BUCKETS
#undef HASH_INITIAL_NUM_BUCKETS_LOG2
#define HASH_INITIAL_NUM_BUCKETS 4U
#define HASH_INITIAL_NUM_BUCKETS_LOG2 2U

typedef struct MapEntry {
    const void *value;
    UT_hash_handle hh;
} MapEntry;

static MapEntry *find(const Map *map, const void *key, size_t size) {
    MapEntry *entry = NULL;
    HASH_FIND(hh, map->entries, key, size, entry);
    return entry;
}

static void *get(const Map *map, const void *key, size_t size) {
    MapEntry *entry = find(map, key, size);
    return entry ? (void *)entry->value : NULL;
}

static void put(Arena *arena, Map *map, const void *key, size_t size, const void *value) {
    MapEntry *entry = find(map, key, size);
    if (!entry) {
        entry = NEW(arena, MapEntry);
        const void *kept = arena_copy(arena, key, size);
        HASH_ADD_KEYPTR(hh, map->entries, kept, size, entry);
    }
    entry->value = value;
}

void *map_get(const Map *map, const char *key) { return get(map, key, strlen(key)); }

void map_put(Arena *arena, Map *map, const char *key, const void *value) {
    put(arena, map, key, strlen(key), value);
}

void *map_get_address(const Map *map, const void *key) { return get(map, &key, sizeof key); }

void map_put_address(Arena *arena, Map *map, const void *key, const void *value) {
    put(arena, map, &key, sizeof key, value);
}
