#include "support/json.h"

#include "support/files.h"
#include "support/status.h"
#include "support/strings.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

json_t *json_read(const char *path, const char *what, int version) {
    Arena *arena = arena_new();
    size_t size = 0;
    const char *bytes = file_read(arena, path, &size);
    json_t *value = NULL;
    json_error_t error;
    if (!bytes) {
        report_file_failure(arena_printf(arena, "read %s", what), path);
    } else {
        const char *text = without_bom(bytes);
        value = json_loadb(text, size - (size_t)(text - bytes), JSON_REJECT_DUPLICATES, &error);
        if (!value)
            report_failure("%s:%d: %s is damaged: %s", path, error.line, what, error.text);
    }
    arena_free(arena);
    json_int_t found = json_integer_value(json_object_get(value, "version"));
    if (!value || !version || (found >= 1 && found <= version))
        return value;
    report_failure("%s: this release reads %s only with \"version\": %s%d", path, what,
                   version > 1 ? "1 to " : "", version);
    json_decref(value);
    return NULL;
}

const char *json_take_text(Arena *arena, json_t *value) {
    char *dumped = json_dumps(value, JSON_INDENT(2));
    if (!dumped)
        exit(report_failure("out of memory"));
    const char *text = arena_printf(arena, "%s\n", dumped);
    free(dumped);
    json_decref(value);
    return text;
}

json_t *json_display_string(const char *text) {
    json_t *string = json_string(text);
    if (string)
        return string;
    Arena *arena = arena_new();
    char *ascii = arena_strdup(arena, text);
    for (char *c = ascii; *c; c++)
        if (*c & 0x80)
            *c = '?';
    string = json_string(ascii);
    arena_free(arena);
    return string;
}

const char *uri_encode(Arena *arena, const char *path) {
    Text uri = {.arena = arena};
    for (; *path; path++) {
        if (is_identifier_char(*path) || strchr("/-.~+", *path))
            text_add_bytes(&uri, path, 1);
        else
            text_printf(&uri, "%%%02X", (unsigned char)*path);
    }
    return text_string(&uri);
}

const char *uri_decode(Arena *arena, const char *uri) {
    Text path = {.arena = arena};
    for (; *uri; uri++) {
        char c = *uri;
        if (c == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2])) {
            c = (char)strtol((char[]){uri[1], uri[2], '\0'}, NULL, 16);
            uri += 2;
        }
        text_add_bytes(&path, &c, 1);
    }
    return text_string(&path);
}
