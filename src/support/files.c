#include "support/files.h"

#include "support/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { BLOCK_SIZE = 1 << 16 };
static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};

char *file_read(Arena *arena, const char *path, size_t *size) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return NULL;
    Text text = {.arena = arena};
    char block[BLOCK_SIZE];
    ssize_t count;
    while ((count = read(file, block, sizeof block)) > 0)
        text_add_bytes(&text, block, (size_t)count);
    int reason = errno;
    close(file);
    errno = reason;
    if (count < 0)
        return NULL;
    if (size)
        *size = text.length;
    return text.length ? text.bytes : arena_strdup(arena, "");
}

// Closes a file without disturbing the reason of an earlier failure.
static bool close_after(int file, bool ok) {
    int reason = errno;
    if (close(file) != 0 && ok)
        return false;
    errno = reason;
    return ok;
}

static bool write_all(int file, const char *bytes, size_t size) {
    for (ssize_t count; size; bytes += count, size -= (size_t)count)
        if ((count = write(file, bytes, size)) < 0)
            return false;
    return true;
}

typedef struct {
    const char *bytes;
    size_t size;
    int source; // or -1; what it has follows the bytes
    int mode;   // or -1 for that of a new file
} Contents;

static bool fill(int file, Contents contents) {
    char block[BLOCK_SIZE];
    ssize_t count = 0;
    bool ok = write_all(file, contents.bytes, contents.size);
    while (ok && contents.source >= 0 && (count = read(contents.source, block, sizeof block)) > 0)
        ok = write_all(file, block, (size_t)count);
    return ok && count == 0 && (contents.mode < 0 || fchmod(file, (mode_t)contents.mode) == 0);
}

static unsigned draft_number(void) {
    unsigned number = (unsigned)gettid();
    return getrandom(&number, sizeof number, 0) < 0 ? (unsigned)gettid() : number;
}

// The draft is a new file, so nothing that lies under its name or the final one is written through.
static bool replace(const char *path, Contents contents) {
    Arena *arena = arena_new();
    const char *folder = path_folder(arena, path);
    const char *draft = arena_printf(arena, "%s/.cuda2cl-%08x.tmp", folder, draft_number());
    // An interrupt waits until the draft is gone.
    sigset_t blocked, before;
    sigemptyset(&blocked);
    for (size_t i = 0; i < COUNT_OF(interrupts); i++)
        sigaddset(&blocked, interrupts[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
    int file = folder_make(folder) ? open(draft, flags, contents.mode < 0 ? 0666 : 0600) : -1;
    bool ok = file >= 0 && close_after(file, fill(file, contents)) && rename(draft, path) == 0;
    int reason = errno;
    if (!ok && file >= 0)
        unlink(draft);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    arena_free(arena);
    errno = reason;
    return ok;
}

int file_mode(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? (int)(status.st_mode & 0777) : -1;
}

bool file_replace(const char *path, const char *bytes, size_t size, int mode) {
    return replace(path, (Contents){bytes, size, -1, mode});
}

bool file_copy(const char *from, const char *to) {
    int source = open(from, O_RDONLY | O_CLOEXEC);
    return source >= 0 &&
           close_after(source, replace(to, (Contents){.source = source, .mode = file_mode(from)}));
}

bool file_is_stream(const char *path) {
    struct stat status;
    return starts_with(path, "/dev/std") || starts_with(path, "/dev/fd/") ||
           starts_with(path, "/proc/self/fd/") ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

bool file_write(const char *path, const char *bytes, size_t size) {
    if (!file_is_stream(path))
        return file_replace(path, bytes, size, file_mode(path));
    int file = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    return file >= 0 && close_after(file, write_all(file, bytes, size));
}

bool file_write_text(const char *path, const char *text) {
    return file_write(path, text, strlen(text));
}

const char *file_digest(Arena *arena, const char *path) {
    int file = file_exists(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0)
        return NULL;
    XXH64_state_t state;
    XXH64_reset(&state, 0);
    char block[BLOCK_SIZE];
    ssize_t count;
    while ((count = read(file, block, sizeof block)) > 0)
        XXH64_update(&state, block, (size_t)count);
    return close_after(file, count == 0)
               ? arena_printf(arena, "%016llx", (unsigned long long)XXH64_digest(&state))
               : NULL;
}

bool file_exists(const char *path) { return file_mode(path) >= 0; }

bool path_is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool folder_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool folder_make(const char *path) {
    if (folder_exists(path))
        return true;
    if (errno == ENOENT && *path) {
        Arena *arena = arena_new();
        const char *parent = path_folder(arena, path);
        bool has_parent = !equals(parent, path) && folder_make(parent);
        arena_free(arena);
        if (!has_parent)
            return false;
    }
    return mkdir(path, 0777) == 0 || (errno == EEXIST && folder_exists(path));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

bool folder_remove(const char *path) {
    return nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0;
}

static int compare_names(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

bool folder_list(Arena *arena, const char *path, StringList *names) {
    struct dirent **entries;
    int count = scandir(path, &entries, NULL, compare_names);
    if (count < 0)
        return false;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (!equals(name, ".") && !equals(name, ".."))
            PUSH(arena, *names, arena_strdup(arena, name));
        free(entries[i]);
    }
    free((void *)entries);
    return true;
}

// All temporary folders lie in one, which a forked child leaves to the process that made it.
static char temporary_root[PATH_MAX];
static pid_t temporary_owner;

static void remove_temporaries(void) {
    if (temporary_owner == getpid())
        folder_remove(temporary_root);
}

static void remove_and_reraise(int number) {
    alarm(5); // nftw allocates, and so could wait for a lock that the interrupted code holds
    remove_temporaries();
    raise(number);
}

static bool make_temporary_root(void) {
    const char *base = getenv("TMPDIR");
    snprintf(temporary_root, sizeof temporary_root, "%s/cuda2cl-XXXXXX",
             base && *base ? base : "/tmp");
    if (!mkdtemp(temporary_root))
        return false;
    temporary_owner = getpid();
    atexit(remove_temporaries);
    struct sigaction action = {.sa_handler = remove_and_reraise, .sa_flags = SA_RESETHAND}, before;
    for (size_t i = 0; i < COUNT_OF(interrupts); i++)
        if (sigaction(interrupts[i], NULL, &before) == 0 && before.sa_handler == SIG_DFL)
            sigaction(interrupts[i], &action, NULL);
    return true;
}

const char *folder_temporary(Arena *arena) {
    if (!temporary_owner && !make_temporary_root())
        return NULL;
    char *path = arena_printf(arena, "%s/XXXXXX", temporary_root);
    return mkdtemp(path) ? path_absolute(arena, path) : NULL;
}

const char *folder_cache(Arena *arena) {
    static const struct {
        const char *variable, *below;
    } places[] = {
        {"CUDA2CL_CACHE_DIR", ""}, {"XDG_CACHE_HOME", "/cuda2cl"}, {"HOME", "/.cache/cuda2cl"}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *base = getenv(places[i].variable);
        if (base && *base) {
            const char *path = arena_printf(arena, "%s%s", base, places[i].below);
            return folder_make(path) ? path : NULL;
        }
    }
    errno = ENOENT;
    return NULL;
}

const char *path_link_within(Arena *arena, const char *folder, const char *path) {
    for (const char *slash = path; (slash = strchr(slash, '/')); slash++) {
        const char *part =
            path_join(arena, folder, arena_strndup(arena, path, (size_t)(slash - path)));
        if (path_is_link(part))
            return part;
    }
    return NULL;
}

const char *path_join(Arena *arena, const char *folder, const char *name) {
    if (*name == '/' || !*folder)
        return arena_strdup(arena, name);
    return arena_printf(arena, "%s%s%s", folder, ends_with(folder, "/") || !*name ? "" : "/", name);
}

const char *path_folder(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    return slash == path ? "/" : arena_strndup(arena, path, (size_t)(slash - path));
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : "";
}

const char *path_stem(Arena *arena, const char *path) {
    const char *name = path_name(path);
    return arena_strndup(arena, name, strlen(name) - strlen(path_extension(name)));
}

const char *path_absolute(Arena *arena, const char *path) {
    char resolved[PATH_MAX];
    if (realpath(path, resolved))
        return arena_strdup(arena, resolved);
    if (equals(path, ".") || strlen(path) >= PATH_MAX)
        return path;
    const char *folder = path_absolute(arena, path_folder(arena, path)), *name = path_name(path);
    if (equals(name, ".."))
        return path_folder(arena, folder);
    return equals(name, ".") ? folder : path_join(arena, folder, name);
}

const char *path_within(const char *folder, const char *path) {
    size_t length = equals(folder, "/") ? 0 : strlen(folder);
    if (strncmp(folder, path, length) != 0 || (path[length] && path[length] != '/'))
        return NULL;
    return path + length + (path[length] == '/');
}

const char *path_relative(Arena *arena, const char *folder, const char *path) {
    Text way = {.arena = arena};
    for (; !path_within(folder, path) && *folder == '/' && folder[1];
         folder = path_folder(arena, folder))
        text_add(&way, "../");
    const char *rest = path_within(folder, path);
    text_add(&way, !rest ? path : *rest ? rest : ".");
    return text_string(&way);
}

const char *path_for_display(Arena *arena, const char *path) {
    const char *rest = path_within(path_absolute(arena, "."), path);
    return rest && *rest ? rest : path;
}

const char *path_as_argument(Arena *arena, const char *path) {
    return *path == '-' || *path == '@' ? path_join(arena, ".", path) : path;
}

const char *path_common_folder(Arena *arena, const char *a, const char *b) {
    while (a && !path_within(a, b) && *a == '/' && a[1])
        a = path_folder(arena, a);
    return a ? a : b;
}

const char *path_find_above(Arena *arena, const char *start, const char *name) {
    for (const char *folder = path_absolute(arena, start);; folder = path_folder(arena, folder)) {
        const char *path = path_join(arena, folder, name);
        if (access(path, F_OK) == 0)
            return path;
        if (equals(folder, path_folder(arena, folder)))
            return NULL;
    }
}

const char *path_of_program(Arena *arena) { return path_absolute(arena, "/proc/self/exe"); }
