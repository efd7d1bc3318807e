// Compares one text that a program printed or wrote.
#ifndef CUDA2CL_VERIFY_COMPARE_TEXT_H
#define CUDA2CL_VERIFY_COMPARE_TEXT_H

#include "verify/compare/comparison.h"

// `name` is the Output's, and `title` is how messages call it. Returns the score of its lines.
Score compare_text(Comparison *comparison, const Run *port, const char *name, const char *title,
                   Topic topic);

#endif
