// The disk cache. An entry is one file, named after its key's hash: a header, the whole key, and
// the data. It is written under another name and renamed, so readers and other writers never see
// half of it. The key and a checksum expose collisions and damage, and the next store
// replaces whatever was in the way. On a full disk it makes room by dropping the oldest entries.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "runtime/compile/cache.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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

static bool entry_path(const char *key, const char *suffix, char path[PATH_MAX]) {
    static const struct {
        const char *variable, *folder;
    } roots[] = {
        {"CUDA2CL_CACHE_DIR", ""}, {"XDG_CACHE_HOME", "/cuda2cl"}, {"HOME", "/.cache/cuda2cl"}};
    for (size_t i = 0; i < sizeof roots / sizeof *roots; i++) {
        const char *root = getenv(roots[i].variable);
        if (root && *root)
            return snprintf(path, PATH_MAX, "%s%s/kernels/%016llx%s", root, roots[i].folder,
                            (unsigned long long)c2cl_hash(key, strlen(key)), suffix) < PATH_MAX;
    }
    return false;
}

static void *read_entry(FILE *file, const char *key, size_t *size) {
    Header header;
    struct stat status;
    size_t key_size = strlen(key);
    if (fread(&header, sizeof header, 1, file) != 1 || fstat(fileno(file), &status) != 0 ||
        memcmp(header.format, entry_format, sizeof entry_format) != 0 ||
        header.key_size != key_size || header.data_size > (uint64_t)status.st_size)
        return NULL;
    size_t total = key_size + header.data_size;
    char *bytes = malloc(total + 1);
    if (!bytes || fread(bytes, 1, total, file) != total || memcmp(bytes, key, key_size) != 0 ||
        c2cl_hash(bytes + key_size, header.data_size) != header.data_hash) {
        free(bytes);
        return NULL;
    }
    *size = header.data_size;
    return memmove(bytes, bytes + key_size, header.data_size);
}

void *c2cl_cache_load(const char *key, size_t *size) {
    char path[PATH_MAX];
    FILE *file = entry_path(key, "", path) ? fopen(path, "rbe") : NULL;
    if (!file)
        return NULL;
    void *data = read_entry(file, key, size);
    fclose(file);
    return data;
}

// Entries are code that this user will run, so nobody else may write there.
static void make_folders(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0755);
        *slash = '/';
    }
}

static bool write_entry(int descriptor, const char *key, const void *data, size_t size) {
    FILE *file = fdopen(descriptor, "wb");
    if (!file) {
        close(descriptor);
        return false;
    }
    Header header = {.key_size = strlen(key), .data_size = size};
    header.data_hash = c2cl_hash(data, size);
    memcpy(header.format, entry_format, sizeof entry_format);
    bool is_written = fchmod(descriptor, 0644) == 0 &&
                      fwrite(&header, sizeof header, 1, file) == 1 && fputs(key, file) >= 0 &&
                      fwrite(data, 1, size, file) == size;
    return fclose(file) == 0 && is_written;
}

// 0, or the errno of the step that failed.
static int try_to_store(const char *path, const char *key, const void *data, size_t size) {
    char draft[PATH_MAX];
    if (!entry_path(key, ".XXXXXX", draft))
        return ENAMETOOLONG;
    make_folders(draft);
    int descriptor = mkostemp(draft, O_CLOEXEC);
    if (descriptor < 0)
        return errno;
    if (write_entry(descriptor, key, data, size) && rename(draft, path) == 0)
        return 0;
    int error = errno;
    unlink(draft);
    return error;
}

// The folder may hold what others have put there, so only names like ours count.
static bool find_age(DIR *folder, const char *name, double *written) {
    struct stat status;
    if (strspn(name, "0123456789abcdef") != 16 || (name[16] && name[16] != '.') ||
        fstatat(dirfd(folder), name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return false;
    *written = (double)status.st_mtim.tv_sec + (double)status.st_mtim.tv_nsec / 1e9;
    return true;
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

static bool make_way(const char *path, int error) {
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s", (int)(strrchr(path, '/') - path), path);
    if (error == ENOSPC || error == EDQUOT)
        return drop_old_entries(folder);
    struct stat status;
    if (error == ENOTDIR) // a damaged file system may leave an empty file for a folder
        return lstat(folder, &status) == 0 && status.st_size == 0 && unlink(folder) == 0;
    return error == EISDIR && rmdir(path) == 0;
}

void c2cl_cache_store(const char *key, const void *data, size_t size) {
    char path[PATH_MAX];
    if (!entry_path(key, "", path))
        return;
    int error = try_to_store(path, key, data, size);
    while (error && make_way(path, error))
        error = try_to_store(path, key, data, size);
}
