#include "verify/data/contents.h"

#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

Contents contents_of_bytes(const char *bytes, size_t size) {
    return (Contents){.size = size,
                      .stride = WINDOW,
                      .hash = XXH64(bytes, size, 0),
                      .bytes = (const unsigned char *)bytes};
}

bool contents_is_whole(const Contents *contents) { return contents->stride == WINDOW; }

bool contents_is_text(const Contents *contents) {
    return contents_is_whole(contents) && !memchr(contents->bytes, 0, contents->size);
}

size_t contents_kept_size(const Contents *contents) {
    size_t rest = contents->size % contents->stride;
    return contents->size / contents->stride * WINDOW + (rest < WINDOW ? rest : WINDOW);
}

const unsigned char *contents_at(const Contents *contents, size_t offset, size_t size) {
    size_t within = offset % contents->stride;
    if (offset + size > contents->size || (contents->stride > WINDOW && within + size > WINDOW))
        return NULL;
    return contents->bytes + offset / contents->stride * WINDOW + within;
}

size_t contents_part_size(const Contents *contents) {
    return (contents->size / PART_COUNT / sizeof(double) + 1) * sizeof(double);
}

Contents contents_thin(Arena *arena, const Contents *contents, size_t limit) {
    size_t kept = contents_kept_size(contents);
    if (kept <= limit)
        return *contents;
    Contents thin = *contents;
    // An odd factor does not keep to the same columns of a matrix.
    thin.stride *= (kept / (limit < WINDOW ? WINDOW : limit) + 1) | 1;
    unsigned char *bytes = arena_alloc(arena, contents_kept_size(&thin));
    for (size_t at = 0; at < thin.size; at += thin.stride) {
        size_t size = thin.size - at < WINDOW ? thin.size - at : WINDOW;
        memcpy(bytes + at / thin.stride * WINDOW, contents_at(contents, at, size), size);
    }
    thin.bytes = bytes;
    return thin;
}

const Scalar *scalar_of_view(int view) { return find_scalar(view == AS_DOUBLES ? 'd' : 'f'); }
int view_of_scalar(const Scalar *scalar) { return scalar->letter == 'd' ? AS_DOUBLES : AS_FLOATS; }
