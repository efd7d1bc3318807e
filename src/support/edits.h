// Changes to a file, kept apart from its text so that those of several units can be merged.
#ifndef CUDA2CL_SUPPORT_EDITS_H
#define CUDA2CL_SUPPORT_EDITS_H

#include "support/text.h"

// Replaces `length` bytes at `offset` of the original.
typedef struct {
    size_t offset, length;
    const char *text;
} Edit;

typedef LIST(Edit) EditList;

// Edits may come in any order and more than once, and one that lies within another is dropped.
// Insertions at one offset keep their order. Returns false where two edits disagree, and then sets
// `conflict` to their offset.
bool edits_in_order(Arena *arena, EditList edits, EditList *result, size_t *conflict);
// The same, and then appends the edited text to `result`.
bool edits_apply(Text *result, const char *original, size_t size, EditList edits, size_t *conflict);

#endif
