#include "verify/data/scalars.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_ELEMENT = 1 << 24 };

const Scalar scalars[SCALAR_COUNT] = {
    {'b', "int8", 1, SIGNED, 0, 0, 0},     {'B', "uint8", 1, UNSIGNED, 0, 0, 0},
    {'h', "int16", 2, SIGNED, 0, 0, 0},    {'H', "uint16", 2, UNSIGNED, 0, 0, 0},
    {'i', "int32", 4, SIGNED, 0, 0, 0},    {'I', "uint32", 4, UNSIGNED, 0, 0, 0},
    {'q', "int64", 8, SIGNED, 0, 0, 0},    {'Q', "uint64", 8, UNSIGNED, 0, 0, 0},
    {'e', "half", 2, REAL, 10, 5, 2e-3},   {'E', "bfloat16", 2, REAL, 7, 4, 2e-2},
    {'f', "float", 4, REAL, 23, 9, 1e-5},  {'d', "double", 8, REAL, 52, 17, 1e-10},
    {'P', "pointer", 8, POINTER, 0, 0, 0}, {'x', "padding", 1, PADDING, 0, 0, 0},
    {'?', "byte", 1, UNSIGNED, 0, 0, 0},
};

const Scalar *find_scalar(char letter) {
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

const Scalar *layout_sole_real(const char *layout) {
    return !layout[strspn(layout, "0123456789f")]   ? find_scalar('f')
           : !layout[strspn(layout, "0123456789d")] ? find_scalar('d')
                                                    : NULL;
}

Elements elements_of(Arena *arena, const char *layout, size_t phase) {
    size_t size = layout_size(layout);
    unsigned char *starts = arena_alloc(arena, size);
    read_layout(layout, starts);
    return (Elements){size, phase, starts};
}

const Scalar *scalar_at(const Elements *elements, size_t offset) {
    unsigned char start = elements->starts[(offset + elements->phase) % elements->size];
    return start ? &scalars[start - 1] : NULL;
}

uint64_t scalar_bits(const Scalar *scalar, const unsigned char *bytes) {
    uint64_t bits = 0;
    memcpy(&bits, bytes, scalar->size);
    return bits;
}

bool is_below_normal(const Scalar *scalar, uint64_t bits) {
    return scalar->size >= sizeof(float) && bits >> scalar->fraction_bits == 0;
}

double real_value(const Scalar *scalar, uint64_t bits) {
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

double ulp_distance(const Scalar *scalar, uint64_t a, uint64_t b) {
    uint64_t sign = (uint64_t)1 << (scalar->size * 8 - 1), x = a & ~sign, y = b & ~sign;
    return (double)((a ^ b) & sign ? x + y : x > y ? x - y : y - x);
}

const char *show_scalar(Arena *arena, const Scalar *scalar, uint64_t bits) {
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
