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
void wire_string(Wire *wire, const char **string); // may be NULL
void wire_source(Wire *wire, Source *source);
void wire_translation(Wire *wire, Translation *translation);

#endif
