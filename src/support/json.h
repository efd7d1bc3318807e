// JSON files, and text that may not be UTF-8 within them.
#ifndef CUDA2CL_SUPPORT_JSON_H
#define CUDA2CL_SUPPORT_JSON_H

#include "support/arena.h"

#include <jansson.h>

// NULL after a message that names the file as `what`, such as "the manifest". With a `version`
// other than 0, the file must be an object that carries that version or an earlier one.
json_t *json_read(const char *path, const char *what, int version);
// Indented, with a final line end. It releases `value`.
const char *json_take_text(Arena *arena, json_t *value);
// A string for people to read: if it is not UTF-8, its bytes above ASCII become question marks.
json_t *json_display_string(const char *text);

// A path with percent signs, as in a URI. This keeps every byte.
const char *uri_encode(Arena *arena, const char *path);
const char *uri_decode(Arena *arena, const char *uri);

#endif
