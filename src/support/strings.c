#include "support/strings.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

void strings_add_array(Arena *arena, StringList *list, const char *const *strings, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strings[i])
            PUSH(arena, *list, strings[i]);
}

void strings_append(Arena *arena, StringList *list, StringList more) {
    strings_add_array(arena, list, more.items, more.count);
}

void strings_add_once(Arena *arena, StringList *list, const char *string) {
    if (!strings_contain(*list, string))
        PUSH(arena, *list, string);
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void strings_sort(StringList list) {
    if (list.count)
        qsort((void *)list.items, list.count, sizeof *list.items, compare_strings);
}

bool strings_contain(StringList list, const char *string) {
    return is_one_of(string, list.items, list.count);
}

bool is_one_of(const char *string, const char *const *strings, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (equals(string, strings[i]))
            return true;
    return false;
}

const char *without_bom(const char *text) {
    return starts_with(text, "\xEF\xBB\xBF") ? text + 3 : text;
}

StringList split_lines(Arena *arena, const char *text) {
    StringList lines = {0};
    for (text = without_bom(text); *text;) {
        size_t length = strcspn(text, "\r\n");
        PUSH(arena, lines, arena_strndup(arena, text, length));
        text += length;
        text += *text == '\r';
        text += *text == '\n';
    }
    return lines;
}

const char *text_digest(Arena *arena, const char *bytes, size_t size) {
    return arena_printf(arena, "%016llx", (unsigned long long)XXH64(bytes, size, 0));
}
