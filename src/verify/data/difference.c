// Integers must be equal, reals close, and pointers equivalent; padding is skipped. NaN agrees with
// any NaN and with nothing else. Of sampled contents, the samples are compared first, and the rest
// by whatever else is known of it.
#include "verify/data/difference.h"

#include "support/text.h"
#include "verify/data/unsampled.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SORTED = 1 << 22 };

typedef struct {
    Arena *arena;
    const Contents *expected, *actual;
    const ElementRules *rules;
    Elements elements;
    Allowance allowances[SCALAR_COUNT];
    size_t last_counted; // one more than the element that `differing` counted last
    bool has_hidden_pointers;
    bool has_other_bytes; // among the samples, whether or not that matters
    Difference result;
} Comparer;

static double real_excess(const Comparer *c, const Scalar *scalar, uint64_t expected,
                          uint64_t actual) {
    double a = real_value(scalar, expected), b = real_value(scalar, actual), error = fabs(a - b);
    if (!isfinite(a) || !isfinite(b) || error == 0)
        return (isnan(a) && isnan(b)) || error == 0 ? 0 : INFINITY;
    const Allowance *allowance = &c->allowances[scalar - scalars];
    double relative = allowance->relative * fabs(a);
    if (allowance->holds_integers && is_below_normal(scalar, expected))
        return error / relative;
    return fmin(error / fmax(absolute_allowance(allowance, a), relative),
                ulp_distance(scalar, expected, actual) / allowance->ulps);
}

static PointerMatch match_pointers(const Comparer *c, uint64_t expected, uint64_t actual) {
    if (!expected || !actual)
        return expected == actual ? POINTERS_SAME : POINTERS_DIFFERENT;
    return c->rules->match_pointers ? c->rules->match_pointers(c->rules->context, expected, actual)
                                    : POINTERS_UNKNOWN;
}

// The error as a multiple of the tolerance.
static double scalar_excess(const Comparer *c, const Scalar *scalar, uint64_t expected,
                            uint64_t actual) {
    if (scalar->class == POINTER)
        return match_pointers(c, expected, actual) == POINTERS_DIFFERENT ? INFINITY : 0;
    if (expected == actual || scalar->class == PADDING)
        return 0;
    return scalar->class == REAL ? real_excess(c, scalar, expected, actual) : INFINITY;
}

// An address can also be kept in an integer, in a union, or in data of no known type.
static bool is_in_hidden_pointer(const Comparer *c, size_t offset) {
    const Scalar *pointer = find_scalar('P');
    size_t start = offset - offset % pointer->size;
    const unsigned char *a = contents_at(c->expected, start, pointer->size);
    const unsigned char *b = contents_at(c->actual, start, pointer->size);
    return a && b &&
           match_pointers(c, scalar_bits(pointer, a), scalar_bits(pointer, b)) == POINTERS_SAME;
}

// Addresses differ in every run, so that excuses none.
static bool is_within_variation(const Comparer *c, const Scalar *scalar, size_t offset,
                                uint64_t expected, uint64_t actual) {
    const unsigned char *bytes =
        c->rules->variant ? contents_at(c->rules->variant, offset, scalar->size) : NULL;
    if (!bytes || scalar->class == POINTER || scalar_bits(scalar, bytes) == expected)
        return false;
    if (scalar->class != REAL)
        return true;
    double a = real_value(scalar, expected);
    return !isfinite(a - real_value(scalar, scalar_bits(scalar, bytes))) ||
           fabs(a - real_value(scalar, actual)) <= NOISE_MARGIN * c->rules->spread;
}

static void count_difference(Comparer *c, const Scalar *scalar, size_t offset, uint64_t expected,
                             uint64_t actual) {
    size_t element = (offset + c->elements.phase) / c->elements.size;
    if (!c->result.differs) {
        c->result.differs = true;
        c->result.type = scalar->name;
        c->result.index = element;
        c->result.field_offset = (offset + c->elements.phase) % c->elements.size;
        c->result.is_compound = scalar->size < c->elements.size;
        c->result.expected = show_scalar(c->arena, scalar, expected);
        c->result.actual = show_scalar(c->arena, scalar, actual);
    }
    c->result.differing += c->last_counted != element + 1;
    c->last_counted = element + 1;
    double error =
        scalar->class == REAL ? fabs(real_value(scalar, expected) - real_value(scalar, actual)) : 0;
    if (isfinite(error))
        c->result.largest_error = fmax(c->result.largest_error, error);
}

// A buffer can end within a scalar, and then those bytes must be equal.
static void compare_scalar(Comparer *c, const Scalar *scalar, size_t offset) {
    if (offset + scalar->size > c->expected->size) {
        for (; offset < c->expected->size; offset++)
            compare_scalar(c, find_scalar('?'), offset);
        return;
    }
    const unsigned char *a = contents_at(c->expected, offset, scalar->size);
    const unsigned char *b = contents_at(c->actual, offset, scalar->size);
    if (!a || !b)
        return;
    uint64_t expected = scalar_bits(scalar, a), actual = scalar_bits(scalar, b);
    double excess = scalar_excess(c, scalar, expected, actual);
    bool may_hide_pointer = c->result.is_guessed || strchr("qQ?", scalar->letter);
    if (excess > 0 && may_hide_pointer && is_in_hidden_pointer(c, offset)) {
        c->has_hidden_pointers = true;
        return;
    }
    if (excess > 1 && is_within_variation(c, scalar, offset, expected, actual))
        return;
    c->result.excess = fmax(c->result.excess, excess);
    if (excess > 1)
        count_difference(c, scalar, offset, expected, actual);
}

static void compare_windows(Comparer *c) {
    size_t total = c->expected->size, seen = 0;
    size_t stride =
        c->expected->stride > c->actual->stride ? c->expected->stride : c->actual->stride;
    for (size_t start = 0; start < total; start += stride) {
        size_t size = total - start < WINDOW ? total - start : WINDOW;
        const unsigned char *a = contents_at(c->expected, start, size);
        const unsigned char *b = contents_at(c->actual, start, size);
        seen += a && b ? size : 0;
        if (!a || !b || memcmp(a, b, size) == 0)
            continue;
        c->has_other_bytes = true;
        // A copy can also begin within a scalar.
        for (size_t at = 0; !start && at < size && !scalar_at(&c->elements, at); at++)
            compare_scalar(c, find_scalar('?'), at);
        // In a packed struct, a scalar can reach into this window from the one before.
        for (size_t at = start < sizeof(double) ? 0 : start - sizeof(double); at < start + size;
             at++) {
            const Scalar *scalar = scalar_at(&c->elements, at);
            if (scalar && at + scalar->size > start)
                compare_scalar(c, scalar, at);
        }
    }
    c->result.is_sampled = seen < total;
    c->result.compared = (seen + c->elements.size - 1) / c->elements.size;
}

// ---- Between the samples

// Returns whether there is such a part.
static bool point_at_part(Comparer *c, size_t part) {
    size_t size = contents_part_size(c->expected);
    c->result.index = part * size / c->elements.size;
    c->result.span = size / c->elements.size + 1;
    return part < PART_COUNT;
}

// Sums cannot see values that changed places. They are trusted only where the samples show why the
// hashes differ, and only as far as errors like those in the samples explain them.
static Rest compare_sums(Comparer *c, const Scalar *real) {
    if (real) {
        const Allowance *allowance = &c->allowances[real - scalars];
        const Sums *sums = c->expected->sums;
        c->result.differs = point_at_part(c, sums_first_miss(sums, c->actual, real, allowance, 1));
        if (c->result.differs || point_at_part(c, sums_first_miss(sums, c->actual, real, allowance,
                                                                  2 * c->result.excess)))
            return REST_SUSPECT;
    }
    return c->has_other_bytes ? REST_SUMS_AGREE : REST_UNKNOWN;
}

static Rest compare_rest(Comparer *c, const char *layout) {
    if (!strpbrk(layout, "eEfdPx") && !c->has_hidden_pointers && !c->rules->variant) {
        c->result.differs = true;
        c->result.span = c->expected->size / c->elements.size;
        return REST_SUSPECT;
    }
    if (!contents_is_whole(c->actual))
        return REST_UNKNOWN;
    const Scalar *real = layout_sole_real(layout);
    if (real && (c->elements.phase % real->size || c->expected->size % real->size))
        real = NULL;
    if (c->expected->sums)
        return compare_sums(c, real);
    const Cells *cells = real ? c->expected->cells[view_of_scalar(real)] : NULL;
    if (!cells || !cells_suffice(cells, &c->allowances[real - scalars]))
        return REST_UNKNOWN;
    return point_at_part(c, cells_first_miss(cells, c->actual, real)) ? REST_SUSPECT : REST_AGREES;
}

// ---- Any order

// Padding and pointers are not the same on both sides, and so give no order.
static int compare_elements(const void *left, const void *right, void *comparer) {
    const Comparer *c = comparer;
    for (size_t at = 0; at < c->elements.size; at++) {
        const Scalar *scalar = scalar_at(&c->elements, at);
        if (!scalar || scalar->class == POINTER || scalar->class == PADDING)
            continue;
        uint64_t a = scalar_bits(scalar, (const unsigned char *)left + at);
        uint64_t b = scalar_bits(scalar, (const unsigned char *)right + at);
        if (a != b)
            return a > b ? 1 : -1;
    }
    return 0;
}

static const Contents *sorted_copy(Comparer *c, Arena *scratch, const Contents *contents) {
    Contents *sorted = arena_copy(scratch, contents, sizeof *contents);
    unsigned char *bytes = arena_copy(scratch, contents->bytes, contents->size);
    qsort_r(bytes, contents->size / c->elements.size, c->elements.size, compare_elements, c);
    sorted->bytes = bytes;
    return sorted;
}

static bool can_sort(const Comparer *c) {
    return contents_is_whole(c->expected) && contents_is_whole(c->actual) && !c->elements.phase &&
           c->expected->size / c->elements.size <= MAX_SORTED;
}

static void set_allowances(Comparer *c, const char *layout) {
    double slack = fmax(c->rules->slack, 1);
    for (size_t i = 0; i < SCALAR_COUNT; i++) {
        if (scalars[i].class != REAL || !strchr(layout, scalars[i].letter))
            continue;
        Allowance *allowance = &c->allowances[i];
        *allowance = allowance_for(c->expected, &c->elements, &scalars[i], c->rules->tolerance);
        allowance->absolute *= slack;
        allowance->relative *= slack;
        allowance->ulps *= slack;
    }
}

Difference contents_compare(Arena *arena, const Contents *expected, const Contents *actual,
                            const ElementRules *rules) {
    Comparer c = {.arena = arena, .expected = expected, .actual = actual, .rules = rules};
    const char *layout = rules->layout;
    if (!layout_size(layout)) {
        layout = looks_like(expected, find_scalar('f'))   ? "f"
                 : looks_like(expected, find_scalar('d')) ? "d"
                                                          : "?";
        c.result.is_guessed = *layout != '?';
    }
    if (expected->hash == actual->hash)
        return (Difference){.is_identical = true,
                            .compared =
                                (expected->size + layout_size(layout) - 1) / layout_size(layout)};
    Arena *scratch = arena_new();
    c.elements = elements_of(scratch, layout, rules->phase);
    if (rules->any_order && can_sort(&c)) {
        c.expected = sorted_copy(&c, scratch, expected);
        c.actual = sorted_copy(&c, scratch, actual);
    }
    set_allowances(&c, layout);
    compare_windows(&c);
    if (c.result.is_sampled && !c.result.differs) {
        c.result.rest = compare_rest(&c, layout);
        c.result.excess = c.result.differs ? INFINITY : c.result.excess;
    }
    arena_free(scratch);
    return c.result;
}

// ---- In words

const char *describe_difference(Arena *arena, const Difference *d) {
    if (!d->expected)
        return arena_printf(arena,
                            "the samples agree, but a checksum shows a difference among elements "
                            "%zu to %zu",
                            d->index, d->index + d->span - (d->span > 0));
    Text text = {.arena = arena};
    text_printf(&text, "element %zu (%s%s", d->index, d->type, d->is_guessed ? ", it seems" : "");
    if (d->is_compound)
        text_printf(&text, " at byte %zu", d->field_offset);
    text_printf(&text, ") is %s, but %s with CUDA; %zu of %zu %selements differ", d->actual,
                d->expected, d->differing, d->compared, d->is_sampled ? "sampled " : "");
    if (d->largest_error > 0)
        text_printf(&text, ", by up to %.3g", d->largest_error);
    return text_string(&text);
}

const char *describe_doubt(Arena *arena, const Difference *d) {
    if (d->differs || d->rest < REST_UNKNOWN)
        return NULL;
    const char *what = d->rest == REST_UNKNOWN
                           ? "the rest is not the same bytes, and too little is known of it"
                           : arena_printf(arena, "some of elements %zu to %zu are further off",
                                          d->index, d->index + d->span - 1);
    return arena_printf(arena,
                        "its samples agree, but %s. To compare it whole, record again with a "
                        "larger --keep-bytes or, without a reference, raise --capture-limit",
                        what);
}
