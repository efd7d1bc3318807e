// What counts as text among a program's outputs.
#ifndef CUDA2CL_VERIFY_OUTPUT_H
#define CUDA2CL_VERIFY_OUTPUT_H

#include "verify/contents.h"

bool output_is_text(const Contents *contents);

#endif
