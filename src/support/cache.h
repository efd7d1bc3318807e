// Files that are kept between runs to save time. Nothing in the cache is trusted: what is damaged
// is made again, and where there is no room, old entries go or the work is done without them.
#ifndef CUDA2CL_SUPPORT_CACHE_H
#define CUDA2CL_SUPPORT_CACHE_H

#include "support/arena.h"
#include "support/embedded.h"

typedef LIST(EmbeddedFile) FileList;

// A folder with exactly these texts in it, named by their digest, below the cache's folder `kind`.
// It is a temporary one if the cache cannot be written, and NULL if that fails too.
const char *cache_files(Arena *arena, const char *kind, FileList files);

// An entry is a precompiled header. A key is a text_digest of all that the entry depends on.
// The path of an entry whose bytes are still those that were stored, or NULL.
const char *cache_find(Arena *arena, const char *key);
// A path at which there is room to make an entry, or NULL.
const char *cache_draft(Arena *arena, const char *key);
// Turns the file at that path into the entry, and returns its path or NULL.
const char *cache_store(Arena *arena, const char *key, const char *draft);

#endif
