// A store on disk that outlives the process. Any entry may be missing, and no failure is an error.
#ifndef CUDA2CL_RUNTIME_CACHE_H
#define CUDA2CL_RUNTIME_CACHE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#pragma GCC visibility push(hidden)

// FNV-1a, as in C2clModule.source_hash.
uint64_t c2cl_hash(const void *data, size_t size);

// What was stored under `key`, which the caller frees, or NULL.
void *c2cl_cache_load(const char *key, size_t *size);
bool c2cl_cache_store(const char *key, const void *data, size_t size);
// For what holds a program's arguments, which other users should not read.
bool c2cl_cache_store_private(const char *key, const void *data, size_t size);

// An entry can also be read by its name. The caller frees the key and the data.
typedef struct {
    char *key;
    void *data;
    size_t size;
} CacheEntry;
uint64_t c2cl_cache_name(const char *key);
bool c2cl_cache_read(uint64_t name, CacheEntry *entry);
bool c2cl_cache_read_own(uint64_t name, CacheEntry *entry); // never from the shipped folder

// From now on the folder beside this copy's program or library takes the place of the cache.
void c2cl_cache_ship(void);
// Empties that folder.
void c2cl_cache_drop_shipped(void);

#pragma GCC visibility pop

#endif
