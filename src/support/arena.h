// Memory that is freed all at once, and growable lists that live in it.
#ifndef CUDA2CL_SUPPORT_ARENA_H
#define CUDA2CL_SUPPORT_ARENA_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct Arena Arena;

// Running out of memory ends the program with status 2, so no result here is NULL.
Arena *arena_new(void);
void arena_free(Arena *arena);
__attribute__((returns_nonnull)) void *arena_alloc(Arena *arena, size_t size); // zeroed
__attribute__((returns_nonnull)) void *arena_copy(Arena *arena, const void *data, size_t size);
char *arena_strdup(Arena *arena, const char *text);
char *arena_strndup(Arena *arena, const char *text, size_t length);
char *arena_printf(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
char *arena_vprintf(Arena *arena, const char *format, va_list arguments);

#define NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// A zeroed list is empty. `value` must not push to the same list.
#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }
#define PUSH(arena, list, value)                                                                   \
    ((list).items = list_reserve(arena, (list).items, (list).count, &(list).capacity,              \
                                 sizeof(__typeof__(*(list).items))),                               \
     (void)((list).items[(list).count++] = (value)))
// Visits a list of pointers, including those pushed during the loop. `name_index` is the position.
#define FOR_EACH(Type, name, list)                                                                 \
    for (size_t name##_index = 0, name##_once = 1; name##_once; name##_once = 0)                   \
        for (Type *name = NULL;                                                                    \
             name##_index < (list).count && (name = (list).items[name##_index], (void)name, true); \
             name##_index++)

__attribute__((returns_nonnull)) void *list_reserve(Arena *arena, void *items, size_t count,
                                                    size_t *capacity, size_t item_size);

typedef LIST(const char *) StringList;

#endif
