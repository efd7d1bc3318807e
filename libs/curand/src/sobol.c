// The direction vectors of Sobol's sequence, from each dimension's polynomial and first numbers.
#include "random.h"

#include <pthread.h>

typedef struct {
    const char *next;
    unsigned digit, bits_left;
} Reader;

// sobol_numbers.c describes the text.
static uint64_t read_bits(Reader *reader, int count) {
    uint64_t value = 0;
    for (int i = 0; i < count; i++) {
        if (!reader->bits_left) {
            char digit = *reader->next++;
            reader->digit = (unsigned)(digit <= '9' ? digit - '0' : digit - 'a' + 10);
            reader->bits_left = 5;
        }
        value = value << 1 | (reader->digit >> --reader->bits_left & 1);
    }
    return value;
}

// Each vector is a binary fraction of 64 bits.
static void read_dimension(Reader *reader, uint64_t vectors[64]) {
    int degree = (int)read_bits(reader, 5);
    uint64_t inner = read_bits(reader, degree - 1);
    for (int i = 0; i < 64; i++) {
        if (i < degree || !degree) {
            vectors[i] = (read_bits(reader, degree ? i : 0) << 1 | 1) << (63 - i);
            continue;
        }
        vectors[i] = vectors[i - degree] ^ vectors[i - degree] >> degree;
        for (int k = 1; k < degree; k++)
            vectors[i] ^= inner >> (degree - 1 - k) & 1 ? vectors[i - k] : 0;
    }
}

void c2cl_sobol_directions(unsigned dimensions, int bits, void *out) {
    Reader reader = {.next = c2cl_sobol_numbers};
    for (size_t dimension = 0; dimension < dimensions; dimension++) {
        uint64_t vectors[64];
        read_dimension(&reader, vectors);
        for (int i = 0; i < bits; i++) {
            if (bits == 32)
                ((curandDirectionVectors32_t *)out)[dimension][i] = (unsigned)(vectors[i] >> 32);
            else
                ((curandDirectionVectors64_t *)out)[dimension][i] = vectors[i];
        }
    }
}

#define DIRECTIONS(bits)                                                                           \
    static curandDirectionVectors##bits##_t directions_##bits[SOBOL_DIMENSIONS];                   \
    static void compute_##bits(void) {                                                             \
        c2cl_sobol_directions(SOBOL_DIMENSIONS, bits, directions_##bits);                          \
    }                                                                                              \
    curandStatus_t curandGetDirectionVectors##bits(curandDirectionVectors##bits##_t **vectors,     \
                                                   curandDirectionVectorSet_t set) {               \
        static pthread_once_t once = PTHREAD_ONCE_INIT;                                            \
        if (!vectors || set != CURAND_DIRECTION_VECTORS_##bits##_JOEKUO6)                          \
            return CURAND_STATUS_OUT_OF_RANGE;                                                     \
        pthread_once(&once, compute_##bits);                                                       \
        *vectors = directions_##bits;                                                              \
        return CURAND_STATUS_SUCCESS;                                                              \
    }
DIRECTIONS(32)
DIRECTIONS(64)
