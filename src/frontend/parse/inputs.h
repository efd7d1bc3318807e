// What a parse read: for a port, which needs our headers among it, and for an object, which carries
// the rest to its device link.
#ifndef CUDA2CL_FRONTEND_PARSE_INPUTS_H
#define CUDA2CL_FRONTEND_PARSE_INPUTS_H

#include "frontend/parse/parse.h"

typedef struct {
    // All but our headers and those installed with the system, under each name by which the parse
    // opened them, which may be relative. The main file is the first.
    StringList files;
    StringList own_headers; // those of ours that other headers include, as "cuda2cl/cuda/cuda.h"
    // A digest of the files' names, their texts, and the branches that the preprocessor took there.
    const char *fingerprint;
} ParseInputs;

ParseInputs frontend_inputs(const Unit *unit);

#endif
