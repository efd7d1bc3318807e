// Growing text in an arena, and small string tests.
#ifndef CUDA2CL_SUPPORT_TEXT_H
#define CUDA2CL_SUPPORT_TEXT_H

#include "support/arena.h"

// Start one with `Text text = {.arena = arena};`.
typedef struct {
    Arena *arena;
    char *bytes;
    size_t length, capacity;
} Text;

void text_add(Text *text, const char *string);
void text_add_bytes(Text *text, const char *bytes, size_t length);
void text_printf(Text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Adds `bytes` as a C string literal, quotes included.
void text_add_c_string(Text *text, const char *bytes, size_t length);
const char *text_string(const Text *text); // never NULL

bool equals(const char *a, const char *b);
bool starts_with(const char *string, const char *prefix);
bool ends_with(const char *string, const char *suffix);
bool is_identifier_char(char c);
// A copy with `by` for each `old`, which must not be empty.
const char *replaced(Arena *arena, const char *string, const char *old, const char *by);

#endif
