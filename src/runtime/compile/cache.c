// The disk cache. An entry is one file, named after its key's hash: a header, the whole key, and
// the data. It is written under another name and renamed, so readers and other writers never see
// half of it. The key and a checksum expose collisions and damage, and the next store
// replaces whatever was in the way. At its size limit, or on a full disk, it makes room by dropping
// the entries that have been idle longest. What it lacks may be in the folder that a program ships
// with, which has the same form.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "runtime/compile/cache.h"

#include "runtime/base/process.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { DEFAULT_LIMIT_MIB = 1024, STORES_PER_MEASUREMENT = 64, SECONDS_PER_HOUR = 3600 };

enum { FOR_ALL = 0644, FOR_OWNER = 0600 };

static bool stores_in_shipped_folder;

static const char entry_format[8] = {'c', '2', 'c', 'l', 'k', 'c', '0', '1'};

typedef struct {
    char format[8];
    uint64_t key_size, data_size, data_hash;
} Header;

uint64_t c2cl_hash(const void *data, size_t size) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)data)[i]) * 0x100000001b3U;
    return hash;
}

uint64_t c2cl_cache_name(const char *key) { return c2cl_hash(key, strlen(key)); }

static bool path_in_cache(uint64_t name, const char *suffix, char path[PATH_MAX]) {
    static const struct {
        const char *variable, *folder;
    } roots[] = {
        {"CUDA2CL_CACHE_DIR", ""}, {"XDG_CACHE_HOME", "/cuda2cl"}, {"HOME", "/.cache/cuda2cl"}};
    for (size_t i = 0; i < sizeof roots / sizeof *roots; i++) {
        const char *root = getenv(roots[i].variable);
        if (root && *root)
            return snprintf(path, PATH_MAX, "%s%s/kernels/%016llx%s", root, roots[i].folder,
                            (unsigned long long)name, suffix) < PATH_MAX;
    }
    return false;
}

// In a place such as /tmp anyone could make that folder, so it must have the owner of the program.
static bool shipped_path(uint64_t name, const char *suffix, char path[PATH_MAX]) {
    struct stat program, folder;
    const char *file = c2cl_file_of_this_copy();
    if (stat(file, &program) != 0 || snprintf(path, PATH_MAX, "%s.kernels", file) >= PATH_MAX)
        return false;
    if (!stores_in_shipped_folder && (lstat(path, &folder) != 0 || folder.st_uid != program.st_uid))
        return false;
    return snprintf(path, PATH_MAX, "%s.kernels/%016llx%s", file, (unsigned long long)name,
                    suffix) < PATH_MAX;
}

static bool entry_path(const char *key, const char *suffix, char path[PATH_MAX]) {
    return (stores_in_shipped_folder ? shipped_path : path_in_cache)(c2cl_cache_name(key), suffix,
                                                                     path);
}

void c2cl_cache_ship(void) { stores_in_shipped_folder = true; }

static bool read_entry(FILE *file, CacheEntry *entry) {
    Header header;
    struct stat status;
    if (fread(&header, sizeof header, 1, file) != 1 || fstat(fileno(file), &status) != 0 ||
        memcmp(header.format, entry_format, sizeof entry_format) != 0 ||
        header.key_size > (uint64_t)status.st_size || header.data_size > (uint64_t)status.st_size)
        return false;
    *entry = (CacheEntry){calloc(header.key_size + 1, 1), malloc(header.data_size + 1),
                          header.data_size};
    if (!entry->key || !entry->data ||
        fread(entry->key, 1, header.key_size, file) != header.key_size ||
        fread(entry->data, 1, entry->size, file) != entry->size ||
        c2cl_hash(entry->data, entry->size) != header.data_hash) {
        free(entry->key);
        free(entry->data);
        return false;
    }
    if (time(NULL) - status.st_mtime > SECONDS_PER_HOUR) // its age counts from its latest use
        futimens(fileno(file), NULL);
    return true;
}

static bool read_file(const char *path, CacheEntry *entry) {
    FILE *file = fopen(path, "rbe");
    bool is_read = file && read_entry(file, entry);
    if (file)
        fclose(file);
    return is_read;
}

bool c2cl_cache_read_own(uint64_t name, CacheEntry *entry) {
    char path[PATH_MAX];
    return path_in_cache(name, "", path) && read_file(path, entry);
}

bool c2cl_cache_read(uint64_t name, CacheEntry *entry) {
    char path[PATH_MAX];
    return (!stores_in_shipped_folder && c2cl_cache_read_own(name, entry)) ||
           (shipped_path(name, "", path) && read_file(path, entry));
}

void *c2cl_cache_load(const char *key, size_t *size) {
    CacheEntry entry;
    if (!c2cl_cache_read(c2cl_cache_name(key), &entry))
        return NULL;
    bool fits = strcmp(entry.key, key) == 0;
    free(entry.key);
    if (!fits) {
        free(entry.data);
        return NULL;
    }
    *size = entry.size;
    return entry.data;
}

// Entries are code that this user will run, so nobody else may write there.
static void make_folders(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0755);
        *slash = '/';
    }
}

static bool write_entry(int descriptor, mode_t mode, const char *key, const void *data,
                        size_t size) {
    FILE *file = fdopen(descriptor, "wb");
    if (!file) {
        close(descriptor);
        return false;
    }
    Header header = {.key_size = strlen(key), .data_size = size};
    header.data_hash = c2cl_hash(data, size);
    memcpy(header.format, entry_format, sizeof entry_format);
    bool is_written = fchmod(descriptor, mode) == 0 &&
                      fwrite(&header, sizeof header, 1, file) == 1 && fputs(key, file) >= 0 &&
                      fwrite(data, 1, size, file) == size;
    return fclose(file) == 0 && is_written;
}

// 0, or the errno of the step that failed.
static int try_to_store(const char *path, mode_t mode, const char *key, const void *data,
                        size_t size) {
    char draft[PATH_MAX];
    if (!entry_path(key, ".XXXXXX", draft))
        return ENAMETOOLONG;
    make_folders(draft);
    int descriptor = mkostemp(draft, O_CLOEXEC);
    if (descriptor < 0)
        return errno;
    if (write_entry(descriptor, mode, key, data, size) && rename(draft, path) == 0)
        return 0;
    int error = errno;
    unlink(draft);
    return error;
}

// The folder may hold what others have put there, so only names like ours count.
static bool is_ours(DIR *folder, const char *name, struct stat *status) {
    return strspn(name, "0123456789abcdef") == 16 && (!name[16] || name[16] == '.') &&
           fstatat(dirfd(folder), name, status, AT_SYMLINK_NOFOLLOW) == 0;
}

static bool find_age(DIR *folder, const char *name, double *written) {
    struct stat status;
    if (!is_ours(folder, name, &status))
        return false;
    *written = (double)status.st_mtim.tv_sec + (double)status.st_mtim.tv_nsec / 1e9;
    return true;
}

static double mebibytes_in(const char *path) {
    DIR *folder = opendir(path);
    if (!folder)
        return 0;
    double size = 0;
    struct stat status;
    for (struct dirent *entry; (entry = readdir(folder));)
        size += is_ours(folder, entry->d_name, &status) ? (double)status.st_size : 0;
    closedir(folder);
    return size / (1 << 20);
}

// Drops the entries and abandoned drafts of more than average age. False if there were none.
static bool drop_old_entries(const char *path) {
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    double mean = 0, count = 0, written;
    for (struct dirent *entry; (entry = readdir(folder));)
        if (find_age(folder, entry->d_name, &written))
            mean += (written - mean) / ++count;
    rewinddir(folder);
    bool has_dropped = false;
    for (struct dirent *entry; (entry = readdir(folder));)
        if (find_age(folder, entry->d_name, &written) && written <= mean)
            has_dropped |= unlinkat(dirfd(folder), entry->d_name, 0) == 0;
    closedir(folder);
    return has_dropped;
}

void c2cl_cache_drop_shipped(void) {
    char folder[PATH_MAX];
    if (!shipped_path(0, "", folder))
        return;
    *strrchr(folder, '/') = '\0';
    while (drop_old_entries(folder))
        continue;
}

static void keep_to_limit(const char *folder) {
    static atomic_uint stores;
    if (stores++ % STORES_PER_MEASUREMENT != 0)
        return;
    const char *text = getenv("CUDA2CL_CACHE_LIMIT");
    char *end = NULL;
    double limit = text && *text ? strtod(text, &end) : DEFAULT_LIMIT_MIB;
    if ((end && *end) || !(limit > 0)) {
        c2cl_warn("ignoring CUDA2CL_CACHE_LIMIT=%s: it takes a positive number of MiB", text);
        limit = DEFAULT_LIMIT_MIB;
    }
    while (mebibytes_in(folder) > limit && drop_old_entries(folder))
        continue;
}

static bool make_way(const char *folder, const char *path, int error) {
    if (error == ENOSPC || error == EDQUOT)
        return drop_old_entries(folder);
    struct stat status;
    if (error == ENOTDIR) // a damaged file system may leave an empty file for a folder
        return lstat(folder, &status) == 0 && status.st_size == 0 && unlink(folder) == 0;
    return error == EISDIR && rmdir(path) == 0;
}

static bool store_as(mode_t mode, const char *key, const void *data, size_t size) {
    char path[PATH_MAX], folder[PATH_MAX];
    if (!entry_path(key, "", path))
        return false;
    if (stores_in_shipped_folder)
        return try_to_store(path, FOR_ALL, key, data, size) == 0;
    snprintf(folder, sizeof folder, "%.*s", (int)(strrchr(path, '/') - path), path);
    keep_to_limit(folder);
    int error = try_to_store(path, mode, key, data, size);
    while (error && make_way(folder, path, error))
        error = try_to_store(path, mode, key, data, size);
    return !error;
}

bool c2cl_cache_store(const char *key, const void *data, size_t size) {
    return store_as(FOR_ALL, key, data, size);
}

bool c2cl_cache_store_private(const char *key, const void *data, size_t size) {
    return store_as(FOR_OWNER, key, data, size);
}
