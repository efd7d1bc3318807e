#include "support/text.h"

#include <string.h>

void text_add_bytes(Text *text, const char *bytes, size_t length) {
    if (text->length + length >= text->capacity) {
        text->capacity = 2 * (text->length + length) + 32;
        char *grown = arena_alloc(text->arena, text->capacity);
        text->bytes = text->length ? memcpy(grown, text->bytes, text->length) : grown;
    }
    if (length)
        memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void text_add(Text *text, const char *string) { text_add_bytes(text, string, strlen(string)); }

void text_printf(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_add(text, arena_vprintf(text->arena, format, arguments));
    va_end(arguments);
}

void text_add_c_string(Text *text, const char *bytes, size_t length) {
    text_add(text, "\"");
    for (size_t i = 0; i < length; i++) {
        unsigned char c = (unsigned char)bytes[i];
        bool starts_trigraph = c == '?' && i > 0 && bytes[i - 1] == '?';
        if (c == '"' || c == '\\' || starts_trigraph)
            text_printf(text, "\\%c", c);
        else if (c == '\n' || c == '\t')
            text_add(text, c == '\n' ? "\\n" : "\\t");
        else if (c < ' ' || c > '~')
            text_printf(text, "\\%03o", c);
        else
            text_add_bytes(text, bytes + i, 1);
    }
    text_add(text, "\"");
}

const char *text_string(const Text *text) { return text->bytes ? text->bytes : ""; }

bool equals(const char *a, const char *b) { return strcmp(a, b) == 0; }

bool starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *string, const char *suffix) {
    size_t length = strlen(string), suffix_length = strlen(suffix);
    return length >= suffix_length && equals(string + length - suffix_length, suffix);
}

bool is_identifier_char(char c) {
    return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

const char *replaced(Arena *arena, const char *string, const char *old, const char *by) {
    Text out = {.arena = arena};
    for (const char *found; (found = strstr(string, old)); string = found + strlen(old)) {
        text_add_bytes(&out, string, (size_t)(found - string));
        text_add(&out, by);
    }
    text_add(&out, string);
    return text_string(&out);
}
