// Sources and translations as bytes: for the way back from a worker, and for object files. One
// function both writes and reads each structure, so the two directions cannot differ.
#ifndef CUDA2CL_PROJECT_WIRE_H
#define CUDA2CL_PROJECT_WIRE_H

#include "project/pipeline.h"

typedef struct {
    Arena *arena;
    Text out;
    const char *in, *end; // NULL when writing
    bool is_damaged;      // the input ended early
} Wire;

Wire wire_writer(Arena *arena);
Wire wire_reader(Arena *arena, const char *bytes, size_t size);

void wire_bool(Wire *wire, bool *value);
void wire_string(Wire *wire, const char **string);             // may be NULL
void wire_word(Wire *wire, const char **word);                 // never NULL
void wire_block(Wire *wire, const char **bytes, size_t *size); // may be NULL
void wire_source(Wire *wire, Source *source);
void wire_translation(Wire *wire, Translation *translation);

// Transfers a list's length, and then each item through `transfer`.
#define WIRE_LIST(wire, list, transfer)                                                            \
    do {                                                                                           \
        (list).items = wire_items(wire, (list).items, &(list).count, &(list).capacity,             \
                                  sizeof(__typeof__(*(list).items)));                              \
        for (size_t item = 0; item < (list).count; item++)                                         \
            transfer(wire, &(list).items[item]);                                                   \
    } while (0)
void *wire_items(Wire *wire, void *items, size_t *count, size_t *capacity, size_t size);

#endif
