// CUDA arrays, textures and surfaces. This part is optional: no other folder names it.
#ifndef CUDA2CL_RUNTIME_TEXTURES_TEXTURES_H
#define CUDA2CL_RUNTIME_TEXTURES_TEXTURES_H

#include "runtime/launch/launch.h"

#pragma GCC visibility push(hidden)

enum { C2CL_MAX_LEVELS = 19 };

struct c2clMipmappedArray {
    unsigned level_count;
    c2clArray_t levels[C2CL_MAX_LEVELS];
};

// The bytes of one texel, or 0 if CUDA has no such format.
size_t c2cl_texel_size(const c2clChannelFormatDesc *format);

#pragma GCC visibility pop

#endif
