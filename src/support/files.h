// Files, paths and folders. A function that fails leaves the reason in errno and prints nothing.
#ifndef CUDA2CL_SUPPORT_FILES_H
#define CUDA2CL_SUPPORT_FILES_H

#include "support/arena.h"

// The whole file with a NUL after it, or NULL. `size` may be NULL.
char *file_read(Arena *arena, const char *path, size_t *size);
// Makes missing folders, and replaces the file in one step: it is never seen half written. A link
// at `path` is replaced and not followed. `mode` -1 gives the permissions of a new file.
bool file_replace(const char *path, const char *bytes, size_t size, int mode);
// The same with the bytes and the permissions of another file, which is read piece by piece.
bool file_copy(const char *from, const char *to);
// For a path that the user names: a file that is replaced keeps its permissions, and a stream is
// written to.
bool file_write(const char *path, const char *bytes, size_t size);
bool file_write_text(const char *path, const char *text);
bool file_is_stream(const char *path); // such as /dev/null, /dev/stdout or a pipe
int file_mode(const char *path);       // the permissions of a regular file, or -1
// What text_digest gives for a regular file's bytes, or NULL.
const char *file_digest(Arena *arena, const char *path);
bool file_exists(const char *path); // a regular file, or a link to one

bool folder_exists(const char *path);
bool folder_make(const char *path);   // with its parents
bool folder_remove(const char *path); // with all in it; links are not followed
// The names in a folder, sorted by bytes, without `.` and `..`.
bool folder_list(Arena *arena, const char *path, StringList *names);
// A new private folder, or NULL. It is removed when this process exits or is interrupted.
const char *folder_temporary(Arena *arena);
// $CUDA2CL_CACHE_DIR, else cuda2cl's folder in the user's cache; made if need be. NULL on failure.
const char *folder_cache(Arena *arena);

bool path_is_link(const char *path);
// The first folder on the way from `folder` to the relative `path` that is a link, or NULL.
const char *path_link_within(Arena *arena, const char *folder, const char *path);
const char *path_join(Arena *arena, const char *folder, const char *name); // an absolute name wins
const char *path_folder(Arena *arena, const char *path);                   // "." if it has none
const char *path_name(const char *path);
const char *path_extension(const char *path);          // with its dot, or ""
const char *path_stem(Arena *arena, const char *path); // the name without its extension
// Without links, `.` and `..`. The end of the path need not exist.
const char *path_absolute(Arena *arena, const char *path);
// What follows `folder/` in `path`, "" if they are the same, or NULL. Both are from path_absolute.
const char *path_within(const char *folder, const char *path);
// The way from `folder` to `path`, which are both from path_absolute; "." if they are the same.
const char *path_relative(Arena *arena, const char *folder, const char *path);
// An absolute path as messages show it: from the current folder, if it lies there.
const char *path_for_display(Arena *arena, const char *path);
// The same path in a form that no program takes for an option or an options file.
const char *path_as_argument(Arena *arena, const char *path);
// The deepest folder that holds both, which are from path_absolute. `a` may be NULL.
const char *path_common_folder(Arena *arena, const char *a, const char *b);
// The nearest entry called `name` in `start` or a folder above it, or NULL.
const char *path_find_above(Arena *arena, const char *start, const char *name);
const char *path_of_program(Arena *arena); // this executable

#endif
