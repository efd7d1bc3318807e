// A CUDA array is dense linear memory that knows its format and shape.
#ifndef CUDA2CL_RUNTIME_ARRAY_H
#define CUDA2CL_RUNTIME_ARRAY_H

#include "runtime/memory/allocation.h"

struct c2clArray {
    char *texels;
    c2clChannelFormatDesc format;
    size_t texel_size;
    c2clExtent extent; // as it was asked for: 0 in the dimensions that it lacks
    c2clExtent size;   // the same with 1 there
    unsigned flags;
};

// The bytes of one texel, or 0 if CUDA has no such format.
size_t c2cl_texel_size(const c2clChannelFormatDesc *format);

// Whether the program has made a texture or a surface, through which any kernel may read.
bool c2cl_has_textures(void);

#endif
