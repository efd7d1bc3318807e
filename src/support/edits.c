#include "support/edits.h"

#include <stdlib.h>

// By offset; then insertions, as they were given; then the longest replacement.
static int compare_edits(const void *left, const void *right) {
    const Edit *a = *(const Edit *const *)left, *b = *(const Edit *const *)right;
    if (a->offset != b->offset)
        return a->offset < b->offset ? -1 : 1;
    if (a->length != b->length)
        return !a->length || (b->length && a->length > b->length) ? -1 : 1;
    return (a > b) - (a < b);
}

static bool repeats_earlier(const Edit *const *sorted, size_t index) {
    const Edit *edit = sorted[index];
    while (index-- && sorted[index]->offset == edit->offset)
        if (sorted[index]->length == edit->length && equals(sorted[index]->text, edit->text))
            return true;
    return false;
}

bool edits_in_order(Arena *arena, EditList edits, EditList *result, size_t *conflict) {
    const Edit **sorted = (const Edit **)arena_alloc(arena, edits.count * sizeof *sorted);
    for (size_t i = 0; i < edits.count; i++)
        sorted[i] = &edits.items[i];
    qsort((void *)sorted, edits.count, sizeof *sorted, compare_edits);

    size_t done = 0, last_length = 0;
    for (size_t i = 0; i < edits.count; i++) {
        const Edit *edit = sorted[i];
        size_t end = edit->offset + edit->length;
        bool is_within = edit->offset < done && end <= done && edit->length < last_length;
        if (is_within || repeats_earlier(sorted, i))
            continue;
        if (edit->offset < done) {
            *conflict = edit->offset;
            return false;
        }
        PUSH(arena, *result, *edit);
        done = end;
        last_length = edit->length;
    }
    return true;
}

bool edits_apply(Text *result, const char *original, size_t size, EditList edits,
                 size_t *conflict) {
    EditList ordered = {0};
    if (!edits_in_order(result->arena, edits, &ordered, conflict))
        return false;
    size_t done = 0;
    for (size_t i = 0; i < ordered.count; i++) {
        const Edit *edit = &ordered.items[i];
        if (edit->offset + edit->length > size) {
            *conflict = size;
            return false;
        }
        text_add_bytes(result, original + done, edit->offset - done);
        text_add(result, edit->text);
        done = edit->offset + edit->length;
    }
    text_add_bytes(result, original + done, size - done);
    return true;
}
