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
#include <sys/stat.h>
#include <unistd.h>

static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};

char *file_read(Arena *arena, const char *path, size_t *size) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return NULL;
    Text text = {.arena = arena};
    char block[16384];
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

static bool write_new(const char *path, const char *bytes, size_t size) {
    FILE *file = fopen(path, "wbe");
    if (!file)
        return false;
    bool written = fwrite(bytes, 1, size, file) == size;
    return fclose(file) == 0 && written;
}

// A rename would put a regular file in the place of /dev/null, /dev/stdout or a pipe.
static bool is_stream(const char *path) {
    struct stat status;
    return starts_with(path, "/dev/std") || starts_with(path, "/dev/fd/") ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

bool file_write(const char *path, const char *bytes, size_t size) {
    if (is_stream(path))
        return write_new(path, bytes, size);
    Arena *arena = arena_new();
    const char *folder = path_folder(arena, path);
    const char *draft = arena_printf(arena, "%s/.cuda2cl-%d.tmp", folder, (int)gettid());
    // An interrupt waits until the draft is gone.
    sigset_t blocked, before;
    sigemptyset(&blocked);
    for (size_t i = 0; i < COUNT_OF(interrupts); i++)
        sigaddset(&blocked, interrupts[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    bool ok = folder_make(folder) && write_new(draft, bytes, size) && rename(draft, path) == 0;
    int reason = errno;
    if (!ok)
        unlink(draft);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    arena_free(arena);
    errno = reason;
    return ok;
}

bool file_write_text(const char *path, const char *text) {
    return file_write(path, text, strlen(text));
}

bool file_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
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
