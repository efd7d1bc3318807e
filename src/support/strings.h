// Lists of strings, lines and digests.
#ifndef CUDA2CL_SUPPORT_STRINGS_H
#define CUDA2CL_SUPPORT_STRINGS_H

#include "support/text.h"

// STRINGS_ADD(arena, &list, "-o", path) adds those of its strings that are not NULL.
#define STRINGS_ADD(arena, list, ...)                                                              \
    strings_add_array(arena, list, (const char *const[]){__VA_ARGS__},                             \
                      sizeof((const char *const[]){__VA_ARGS__}) / sizeof(const char *))
void strings_add_array(Arena *arena, StringList *list, const char *const *strings, size_t count);
void strings_append(Arena *arena, StringList *list, StringList more);
void strings_add_once(Arena *arena, StringList *list, const char *string);
void strings_sort(StringList list);
bool strings_contain(StringList list, const char *string);
bool is_one_of(const char *string, const char *const *strings, size_t count);

const char *without_bom(const char *text);
// The lines without their line ends, and without a byte order mark.
StringList split_lines(Arena *arena, const char *text);
// Sixteen hexadecimal digits.
const char *text_digest(Arena *arena, const char *bytes, size_t size);

#endif
