// Integers must be equal, reals close, and pointers equivalent; padding is skipped. NaN agrees with
// any NaN and with nothing else.
#include "verify/contents.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

enum { LARGEST_ELEMENT = 1 << 24, SURVEY_COUNT = 1024, DEFAULT_ULPS = 2, MAX_SORTED = 1 << 22 };

typedef enum { SIGNED, UNSIGNED, REAL, POINTER, PADDING } ScalarClass;

typedef struct {
    char letter;
    const char *name;
    size_t size;
    ScalarClass class;
    int fraction_bits, digits;
    double relative; // the default tolerance
} Scalar;

static const Scalar scalars[] = {
    {'b', "int8", 1, SIGNED, 0, 0, 0},     {'B', "uint8", 1, UNSIGNED, 0, 0, 0},
    {'h', "int16", 2, SIGNED, 0, 0, 0},    {'H', "uint16", 2, UNSIGNED, 0, 0, 0},
    {'i', "int32", 4, SIGNED, 0, 0, 0},    {'I', "uint32", 4, UNSIGNED, 0, 0, 0},
    {'q', "int64", 8, SIGNED, 0, 0, 0},    {'Q', "uint64", 8, UNSIGNED, 0, 0, 0},
    {'e', "half", 2, REAL, 10, 5, 2e-3},   {'E', "bfloat16", 2, REAL, 7, 4, 2e-2},
    {'f', "float", 4, REAL, 23, 9, 1e-5},  {'d', "double", 8, REAL, 52, 17, 1e-10},
    {'P', "pointer", 8, POINTER, 0, 0, 0}, {'x', "padding", 1, PADDING, 0, 0, 0},
    {'?', "byte", 1, UNSIGNED, 0, 0, 0},
};

static const Scalar *find_scalar(char letter) {
    for (size_t i = 0; i < COUNT_OF(scalars); i++)
        if (scalars[i].letter == letter)
            return &scalars[i];
    return NULL;
}

// Fills `starts`, if given, with one more than the index of the scalar that begins at each byte.
static size_t read_layout(const char *layout, unsigned char *starts) {
    size_t size = 0;
    for (; layout && *layout; layout++) {
        size_t count = isdigit((unsigned char)*layout) ? strtoul(layout, (char **)&layout, 10) : 1;
        const Scalar *scalar = find_scalar(*layout);
        if (!scalar || count > (LARGEST_ELEMENT - size) / scalar->size)
            return 0;
        for (; count > 0; count--, size += scalar->size)
            if (starts)
                starts[size] = scalar - scalars + 1;
    }
    return size;
}

size_t layout_size(const char *layout) { return read_layout(layout, NULL); }

// ---- Scalars

static uint64_t load(const unsigned char *bytes, size_t size) {
    uint64_t bits = 0;
    memcpy(&bits, bytes, size);
    return bits;
}

static double real_value(const Scalar *scalar, uint64_t bits) {
    union {
        uint64_t bits;
        double as_double;
        float as_float;
    } value = {scalar->letter == 'E' ? bits << 16 : bits};
    if (scalar->letter != 'e')
        return scalar->letter == 'd' ? value.as_double : value.as_float;
    int exponent = (int)(bits >> 10 & 31), fraction = (int)(bits & 1023);
    double magnitude = exponent == 31 ? (fraction ? NAN : INFINITY)
                       : exponent     ? ldexp(1024 + fraction, exponent - 25)
                                      : ldexp(fraction, -24);
    return bits >> 15 ? -magnitude : magnitude;
}

static double ulp_distance(const Scalar *scalar, uint64_t a, uint64_t b) {
    uint64_t sign = (uint64_t)1 << (scalar->size * 8 - 1), x = a & ~sign, y = b & ~sign;
    return (double)((a ^ b) & sign ? x + y : x > y ? x - y : y - x);
}

static const char *show(Arena *arena, const Scalar *scalar, uint64_t bits) {
    unsigned unused = 64 - scalar->size * 8;
    switch (scalar->class) {
    case REAL:
        return arena_printf(arena, "%.*g", scalar->digits, real_value(scalar, bits));
    case SIGNED:
        return arena_printf(arena, "%lld", (long long)(bits << unused) >> unused);
    default:
        return arena_printf(arena, scalar->class == POINTER ? "%#llx" : "%llu",
                            (unsigned long long)bits);
    }
}

// ---- Samples

Contents contents_of_bytes(const char *bytes, size_t size) {
    return (Contents){size, WINDOW, XXH64(bytes, size, 0), (const unsigned char *)bytes, NULL};
}

size_t contents_kept_size(const Contents *contents) {
    size_t rest = contents->size % contents->stride;
    return contents->size / contents->stride * WINDOW + (rest < WINDOW ? rest : WINDOW);
}

// NULL unless all of these bytes were kept.
static const unsigned char *bytes_at(const Contents *contents, size_t offset, size_t size) {
    size_t within = offset % contents->stride;
    if (offset + size > contents->size || (contents->stride > WINDOW && within + size > WINDOW))
        return NULL;
    return contents->bytes + offset / contents->stride * WINDOW + within;
}

static size_t part_size(const Contents *contents) {
    return (contents->size / SUMMED_PARTS / sizeof(double) + 1) * sizeof(double);
}

static const Sums *sums_of(Arena *arena, const Contents *contents) {
    if (contents->sums || contents->stride > WINDOW)
        return contents->sums;
    Sums *sums = NEW(arena, Sums);
    size_t part = part_size(contents);
    for (int is_double = 0; is_double < 2; is_double++) {
        const Scalar *scalar = find_scalar(is_double ? 'd' : 'f');
        for (size_t at = 0; at + scalar->size <= contents->size; at += scalar->size) {
            double value = real_value(scalar, load(contents->bytes + at, scalar->size));
            __typeof__(&sums->parts[0][0]) totals = &sums->parts[is_double][at / part];
            totals->non_finite += !isfinite(value);
            totals->sum += isfinite(value) ? value : 0;
            totals->magnitude += isfinite(value) ? fabs(value) : 0;
        }
    }
    return sums;
}

Contents contents_thin(Arena *arena, const Contents *contents, size_t limit) {
    size_t kept = contents_kept_size(contents);
    if (kept <= limit)
        return *contents;
    Contents thin = *contents;
    // An odd factor does not keep to the same columns of a matrix.
    thin.stride *= (kept / (limit < WINDOW ? WINDOW : limit) + 1) | 1;
    thin.sums = sums_of(arena, contents);
    unsigned char *bytes = arena_alloc(arena, contents_kept_size(&thin));
    for (size_t at = 0; at < thin.size; at += thin.stride) {
        size_t size = thin.size - at < WINDOW ? thin.size - at : WINDOW;
        memcpy(bytes + at / thin.stride * WINDOW, bytes_at(contents, at, size), size);
    }
    thin.bytes = bytes;
    return thin;
}

// ---- Comparison

typedef struct {
    Arena *arena;
    const Contents *expected, *actual;
    const ElementRules *rules;
    size_t element_size;
    unsigned char *starts;
    Tolerance tolerances[COUNT_OF(scalars)];
    size_t last_counted; // one more than the element that `differing` counted last
    bool has_hidden_pointers;
    Difference result;
} Comparer;

static const Scalar *scalar_at(const Comparer *c, size_t offset) {
    unsigned char start = c->starts[(offset + c->rules->phase) % c->element_size];
    return start ? &scalars[start - 1] : NULL;
}

// Calls for windows spread evenly over what was kept.
static size_t survey_step(const Contents *contents) {
    return contents->stride * (contents->size / contents->stride / (SURVEY_COUNT / 16) + 1);
}

static bool looks_like(const Contents *contents, char letter) {
    const Scalar *scalar = find_scalar(letter);
    size_t plausible = 0, odd = 0;
    for (size_t start = 0; start < contents->size; start += survey_step(contents)) {
        const unsigned char *bytes;
        for (size_t at = 0; at < WINDOW && (bytes = bytes_at(contents, start + at, scalar->size));
             at += scalar->size) {
            double magnitude = fabs(real_value(scalar, load(bytes, scalar->size)));
            if (magnitude > 1e-15 && magnitude < 1e15)
                plausible++;
            else if (magnitude != 0)
                odd++;
        }
    }
    return contents->size % scalar->size == 0 && plausible > 20 * odd;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median_magnitude(const Comparer *c, const Scalar *scalar) {
    double values[SURVEY_COUNT * 4];
    size_t count = 0;
    for (size_t start = 0; start < c->expected->size; start += survey_step(c->expected)) {
        for (size_t at = start; at < start + WINDOW && count < COUNT_OF(values); at++) {
            const unsigned char *bytes =
                scalar_at(c, at) == scalar ? bytes_at(c->expected, at, scalar->size) : NULL;
            double value = bytes ? fabs(real_value(scalar, load(bytes, scalar->size))) : 0;
            if (isfinite(value) && value > 0)
                values[count++] = value;
        }
    }
    qsort(values, count, sizeof *values, compare_doubles);
    // A sentinel such as FLT_MAX may fill most of a buffer, and says nothing of its scale.
    return count && values[count / 2] < 1e15 ? values[count / 2] : 0;
}

// A value near zero may be what is left of large terms, so the default absolute tolerance follows
// the scale of the buffer.
static Tolerance tolerance_for(const Comparer *c, const Scalar *scalar) {
    Tolerance given = c->rules->tolerance;
    return (Tolerance){given.absolute >= 0 ? given.absolute
                                           : scalar->relative / 10 * median_magnitude(c, scalar),
                       given.relative >= 0 ? given.relative : scalar->relative,
                       given.ulps >= 0 ? given.ulps : DEFAULT_ULPS};
}

static double real_excess(Comparer *c, const Scalar *scalar, uint64_t expected, uint64_t actual) {
    double a = real_value(scalar, expected), b = real_value(scalar, actual), error = fabs(a - b);
    if (!isfinite(a) || !isfinite(b) || error == 0)
        return (isnan(a) && isnan(b)) || error == 0 ? 0 : INFINITY;
    const Tolerance *tolerance = &c->tolerances[scalar - scalars];
    double excess = fmin(error / fmax(tolerance->absolute, tolerance->relative * fabs(a)),
                         ulp_distance(scalar, expected, actual) / tolerance->ulps);
    if (excess > 1)
        c->result.largest_error = fmax(c->result.largest_error, error);
    return excess;
}

static PointerMatch match_pointers(const Comparer *c, uint64_t expected, uint64_t actual) {
    if (!expected || !actual)
        return expected == actual ? POINTERS_SAME : POINTERS_DIFFERENT;
    return c->rules->match_pointers ? c->rules->match_pointers(c->rules->context, expected, actual)
                                    : POINTERS_UNKNOWN;
}

// The error as a multiple of the tolerance.
static double scalar_excess(Comparer *c, const Scalar *scalar, uint64_t expected, uint64_t actual) {
    if (scalar->class == POINTER)
        return match_pointers(c, expected, actual) == POINTERS_DIFFERENT ? INFINITY : 0;
    if (expected == actual || scalar->class == PADDING)
        return 0;
    return scalar->class == REAL ? real_excess(c, scalar, expected, actual) : INFINITY;
}

// An address can also be kept in an integer, in a union, or in data of no known type.
static bool is_in_hidden_pointer(const Comparer *c, size_t offset) {
    size_t start = offset - offset % sizeof(uint64_t);
    const unsigned char *a = bytes_at(c->expected, start, sizeof(uint64_t));
    const unsigned char *b = bytes_at(c->actual, start, sizeof(uint64_t));
    return a && b &&
           match_pointers(c, load(a, sizeof(uint64_t)), load(b, sizeof(uint64_t))) == POINTERS_SAME;
}

static void compare_scalar(Comparer *c, const Scalar *scalar, size_t offset) {
    const unsigned char *a = bytes_at(c->expected, offset, scalar->size);
    const unsigned char *b = bytes_at(c->actual, offset, scalar->size);
    double excess =
        a && b ? scalar_excess(c, scalar, load(a, scalar->size), load(b, scalar->size)) : 0;
    bool may_hide_pointer = c->result.is_guessed || strchr("qQ?", scalar->letter);
    if (excess > 0 && may_hide_pointer && is_in_hidden_pointer(c, offset)) {
        c->has_hidden_pointers = true;
        return;
    }
    c->result.excess = fmax(c->result.excess, excess);
    if (excess <= 1)
        return;
    size_t element = (offset + c->rules->phase) / c->element_size;
    if (!c->result.differs) {
        c->result.differs = true;
        c->result.type = scalar->name;
        c->result.index = element;
        c->result.field_offset = (offset + c->rules->phase) % c->element_size;
        c->result.is_compound = scalar->size < c->element_size;
        c->result.expected = show(c->arena, scalar, load(a, scalar->size));
        c->result.actual = show(c->arena, scalar, load(b, scalar->size));
    }
    c->result.differing += c->last_counted != element + 1;
    c->last_counted = element + 1;
}

static void compare_windows(Comparer *c) {
    size_t total = c->expected->size, seen = 0;
    size_t stride =
        c->expected->stride > c->actual->stride ? c->expected->stride : c->actual->stride;
    for (size_t start = 0; start < total; start += stride) {
        size_t size = total - start < WINDOW ? total - start : WINDOW;
        const unsigned char *a = bytes_at(c->expected, start, size);
        const unsigned char *b = bytes_at(c->actual, start, size);
        seen += a && b ? size : 0;
        if (!a || !b || memcmp(a, b, size) == 0)
            continue;
        // In a packed struct, a scalar can reach into this window from the one before.
        for (size_t at = start < sizeof(double) ? 0 : start - sizeof(double); at < start + size;
             at++) {
            const Scalar *scalar = scalar_at(c, at);
            if (scalar && at + scalar->size > start)
                compare_scalar(c, scalar, at);
        }
    }
    c->result.is_sampled = seen < total;
    c->result.compared = (seen + c->element_size - 1) / c->element_size;
}

// If every real is within its tolerance, then so are the sums, by these bounds.
static void compare_sums(Comparer *c, const Scalar *scalar) {
    const Sums *a = sums_of(c->arena, c->expected), *b = sums_of(c->arena, c->actual);
    const Tolerance *tolerance = &c->tolerances[scalar - scalars];
    size_t size = part_size(c->expected);
    double count = (double)size / (double)scalar->size;
    double relative = tolerance->relative + 2 * count * DBL_EPSILON +
                      ldexp(tolerance->ulps, 1 - scalar->fraction_bits);
    for (size_t i = 0; a && b && i < SUMMED_PARTS && !c->result.differs; i++) {
        __typeof__(a->parts[0][0]) x = a->parts[scalar->letter == 'd'][i],
                                   y = b->parts[scalar->letter == 'd'][i];
        double bound = count * (tolerance->absolute + FLT_MIN) + relative * x.magnitude;
        c->result.differs = x.non_finite != y.non_finite || fabs(x.sum - y.sum) > bound ||
                            fabs(x.magnitude - y.magnitude) > bound;
        c->result.excess = c->result.differs ? INFINITY : c->result.excess;
        c->result.index = i * size / c->element_size;
        c->result.span = size / c->element_size + 1;
    }
}

// The samples agree, but the hashes do not.
static void compare_unsampled(Comparer *c, const char *layout) {
    const char *letters = layout + strspn(layout, "0123456789");
    if (!strpbrk(layout, "eEfdPx") && !c->has_hidden_pointers) {
        c->result.differs = true;
        c->result.excess = INFINITY;
        c->result.span = c->expected->size / c->element_size;
    } else if (strchr("fd", *letters) && !letters[1] &&
               c->rules->phase % find_scalar(*letters)->size == 0) {
        compare_sums(c, find_scalar(*letters));
    }
}

// Padding and pointers are not the same on both sides, and so give no order.
static int compare_elements(const void *left, const void *right, void *comparer) {
    const Comparer *c = comparer;
    for (size_t at = 0; at < c->element_size; at++) {
        const Scalar *scalar = scalar_at(c, at);
        if (!scalar || scalar->class == POINTER || scalar->class == PADDING)
            continue;
        uint64_t a = load((const unsigned char *)left + at, scalar->size);
        uint64_t b = load((const unsigned char *)right + at, scalar->size);
        if (a != b)
            return a > b ? 1 : -1;
    }
    return 0;
}

static const Contents *sorted_copy(Comparer *c, Arena *scratch, const Contents *contents) {
    Contents *sorted = arena_copy(scratch, contents, sizeof *contents);
    unsigned char *bytes = arena_copy(scratch, contents->bytes, contents->size);
    qsort_r(bytes, contents->size / c->element_size, c->element_size, compare_elements, c);
    sorted->bytes = bytes;
    return sorted;
}

static bool can_sort(const Comparer *c) {
    return c->expected->stride == WINDOW && c->actual->stride == WINDOW && !c->rules->phase &&
           c->expected->size / c->element_size <= MAX_SORTED;
}

Difference contents_compare(Arena *arena, const Contents *expected, const Contents *actual,
                            const ElementRules *rules) {
    Comparer c = {.arena = arena, .expected = expected, .actual = actual, .rules = rules};
    const char *layout = rules->layout;
    if (!layout_size(layout)) {
        layout = looks_like(expected, 'f') ? "f" : looks_like(expected, 'd') ? "d" : "?";
        c.result.is_guessed = *layout != '?';
    }
    c.element_size = layout_size(layout);
    if (expected->hash == actual->hash)
        return (Difference){.is_identical = true,
                            .compared = (expected->size + c.element_size - 1) / c.element_size};
    Arena *scratch = arena_new();
    c.starts = arena_alloc(scratch, c.element_size);
    read_layout(layout, c.starts);
    if (rules->any_order && can_sort(&c)) {
        c.expected = sorted_copy(&c, scratch, expected);
        c.actual = sorted_copy(&c, scratch, actual);
    }
    for (size_t i = 0; i < COUNT_OF(scalars); i++)
        if (scalars[i].class == REAL && strchr(layout, scalars[i].letter))
            c.tolerances[i] = tolerance_for(&c, &scalars[i]);
    compare_windows(&c);
    if (c.result.is_sampled && !c.result.differs)
        compare_unsampled(&c, layout);
    arena_free(scratch);
    return c.result;
}
