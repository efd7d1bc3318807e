// An entry is called KEY-DIGEST.pch, where the digest is that of its bytes. So one rename publishes
// both, and processes that make the same entry at once need no lock. Each thing is checked once in
// a run.
#include "support/cache.h"

#include "support/files.h"
#include "support/memo.h"
#include "support/strings.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define ENTRY_FOLDER "precompiled"
#define ENTRY_EXTENSION ".pch"

enum { DIGEST_LENGTH = 16, MOST_ENTRIES = 32, ROOM_MIB = 64 }; // an entry has about 10 MB

// Stands in for a cache that cannot be written.
static char spare_cache[PATH_MAX];

static const char *entry_folder(Arena *arena) {
    const char *cache = *spare_cache ? spare_cache : folder_cache(arena);
    return cache ? path_absolute(arena, path_join(arena, cache, ENTRY_FOLDER)) : NULL;
}

// Removes the entry that was read longest ago, if there are at least `least`.
static bool remove_oldest(Arena *arena, const char *folder, size_t least) {
    StringList names = {0};
    const char *oldest = NULL;
    time_t oldest_time = 0;
    size_t count = 0;
    folder_list(arena, folder, &names);
    FOR_EACH (const char, name, names) {
        struct stat status;
        const char *path = path_join(arena, folder, name);
        if (strspn(name, "0123456789abcdef") != DIGEST_LENGTH || lstat(path, &status) != 0)
            continue;
        if (!count++ || status.st_atime < oldest_time) {
            oldest = path;
            oldest_time = status.st_atime;
        }
    }
    return oldest && count >= least && unlink(oldest) == 0;
}

// A file that is right keeps its date, on which the entries made from it depend.
static bool mend_files(const char *folder, FileList files) {
    Arena *arena = arena_new();
    bool ok = true;
    for (size_t i = 0; i < files.count && ok; i++) {
        const EmbeddedFile *file = &files.items[i];
        size_t size = 0;
        const char *path = path_join(arena, folder, file->path);
        const char *text = file_exists(path) ? file_read(arena, path, &size) : NULL;
        ok = (text && size == file->size && memcmp(text, file->text, size) == 0) ||
             file_replace(path, file->text, file->size, -1);
    }
    arena_free(arena);
    return ok;
}

// A new folder appears in one step, so that a second process rewrites nothing under the first.
static bool install(Arena *arena, const char *folder, FileList files) {
    if (!folder_exists(folder)) {
        const char *draft = arena_printf(arena, "%s.%d", folder, (int)gettid());
        bool is_whole = mend_files(draft, files);
        if (is_whole && rename(draft, folder) == 0)
            return true;
        folder_remove(draft);
        if (!folder_exists(folder))
            return false;
    }
    return mend_files(folder, files);
}

static const char *install_in(Arena *arena, const char *cache, const char *name, FileList files) {
    if (!cache)
        return NULL;
    const char *folder = path_join(arena, path_absolute(arena, cache), name);
    while (!install(arena, folder, files))
        if (!remove_oldest(arena, path_join(arena, cache, ENTRY_FOLDER), 1))
            return NULL;
    return folder;
}

const char *cache_files(Arena *arena, const char *kind, FileList files) {
    Text digests = {.arena = arena};
    for (size_t i = 0; i < files.count; i++) {
        text_add(&digests, files.items[i].path);
        text_add(&digests, text_digest(arena, files.items[i].text, files.items[i].size));
    }
    const char *name = path_join(arena, kind, text_digest(arena, digests.bytes, digests.length));
    const char *checked = memo_get(name);
    if (checked)
        return checked;
    const char *folder = install_in(arena, folder_cache(arena), name, files);
    const char *spare = folder ? NULL : folder_temporary(arena);
    if (spare) {
        snprintf(spare_cache, sizeof spare_cache, "%s", spare);
        folder = install_in(arena, spare, name, files);
    }
    if (folder)
        memo_put(name, folder);
    return folder;
}

static bool is_whole(Arena *arena, const char *path, const char *digest) {
    if (memo_get(path))
        return true;
    const char *found = file_digest(arena, path);
    if (!found || !equals(found, digest))
        return false;
    memo_put(path, digest);
    return true;
}

const char *cache_find(Arena *arena, const char *key) {
    const char *folder = entry_folder(arena), *start = arena_printf(arena, "%s-", key);
    StringList names = {0};
    if (!folder || !folder_list(arena, folder, &names))
        return NULL;
    FOR_EACH (const char, name, names) {
        if (!starts_with(name, start))
            continue;
        const char *path = path_join(arena, folder, name);
        if (is_whole(arena, path, path_stem(arena, name + strlen(start))))
            return path;
        unlink(path);
    }
    return NULL;
}

// Taking the room for a moment also meets quotas, which the free space of the disk does not show.
static bool has_room(const char *draft) {
    unlink(draft);
    int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0)
        return false;
    unlink(draft);
    bool ok = posix_fallocate(file, 0, (off_t)ROOM_MIB << 20) == 0;
    close(file);
    return ok;
}

const char *cache_draft(Arena *arena, const char *key) {
    const char *folder = entry_folder(arena);
    struct rlimit limit; // going past it would end the process
    if (!folder || !folder_make(folder) ||
        (getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur >> 20 < ROOM_MIB))
        return NULL;
    const char *draft = arena_printf(arena, "%s/%s.%d", folder, key, (int)gettid());
    remove_oldest(arena, folder, MOST_ENTRIES);
    while (!has_room(draft))
        if (!remove_oldest(arena, folder, 1))
            return NULL;
    return draft;
}

const char *cache_store(Arena *arena, const char *key, const char *draft) {
    const char *digest = file_digest(arena, draft);
    const char *path = digest ? arena_printf(arena, "%s/%s-%s" ENTRY_EXTENSION,
                                             path_folder(arena, draft), key, digest)
                              : NULL;
    if (path && rename(draft, path) == 0)
        return path;
    unlink(draft);
    return NULL;
}
