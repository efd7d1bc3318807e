// Hash maps in an arena, keyed by strings or by addresses. A zeroed map is empty.
#ifndef CUDA2CL_SUPPORT_MAP_H
#define CUDA2CL_SUPPORT_MAP_H

#include "support/arena.h"

typedef struct {
    struct MapEntry *entries;
} Map;

// A missing key gives NULL. Keys are copied.
void *map_get(const Map *map, const char *key);
void map_put(Arena *arena, Map *map, const char *key, const void *value);
void *map_get_address(const Map *map, const void *key);
void map_put_address(Arena *arena, Map *map, const void *key, const void *value);

#endif
