// The scalar types that data is made of, and the layouts that list them: "b3xf" is a byte, three
// bytes of padding and a float.
#ifndef CUDA2CL_VERIFY_DATA_SCALARS_H
#define CUDA2CL_VERIFY_DATA_SCALARS_H

#include "support/arena.h"

#include <stdint.h>

typedef enum { SIGNED, UNSIGNED, REAL, POINTER, PADDING } ScalarClass;

typedef struct {
    char letter;
    const char *name;
    size_t size;
    ScalarClass class;
    int fraction_bits, digits;
    double relative; // the default tolerance
} Scalar;

enum { SCALAR_COUNT = 15 };
extern const Scalar scalars[SCALAR_COUNT];

const Scalar *find_scalar(char letter); // or NULL
uint64_t scalar_bits(const Scalar *scalar, const unsigned char *bytes);
double real_value(const Scalar *scalar, uint64_t bits);
double ulp_distance(const Scalar *scalar, uint64_t a, uint64_t b);
// Whether a float or a double is zero or subnormal, as a small integer in its place would be.
bool is_below_normal(const Scalar *scalar, uint64_t bits);
const char *show_scalar(Arena *arena, const Scalar *scalar, uint64_t bits);

// Which scalar begins at each byte of a buffer.
typedef struct {
    size_t size;  // of one element
    size_t phase; // how far into an element the buffer begins
    const unsigned char *starts;
} Elements;

// The size of one element, or 0 if `layout` is not a layout.
size_t layout_size(const char *layout);
// Floats or doubles, if the layout has nothing else; otherwise NULL.
const Scalar *layout_sole_real(const char *layout);
Elements elements_of(Arena *arena, const char *layout, size_t phase);
const Scalar *scalar_at(const Elements *elements, size_t offset); // NULL within a scalar

#endif
