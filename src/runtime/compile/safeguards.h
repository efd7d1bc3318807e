// Edits a spliced kernel for a driver with faults. Each function returns a new text with the same
// line numbers, which the caller frees, or NULL without memory.
#ifndef CUDA2CL_RUNTIME_SAFEGUARDS_H
#define CUDA2CL_RUNTIME_SAFEGUARDS_H

#pragma GCC visibility push(hidden)

// Outside our own helpers, no side of an ordering comparison is a constant afterwards, and no
// remainder is visibly that of a widened int by a constant.
char *c2cl_blur_comparisons(const char *source, const char *kernel);

// A preamble that replaces fma, ldexp, fmod and nextafter of floats.
extern const char c2cl_exact_floats[];

// The kernel gets a last parameter, a word that it sets if the driver has cut a loop short.
char *c2cl_watch_loops(const char *source, const char *kernel);

#pragma GCC visibility pop

#endif
