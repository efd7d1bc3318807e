// The manual's pages that are made from the rules, in Markdown.
#ifndef CUDA2CL_EMIT_REFERENCE_PAGES_H
#define CUDA2CL_EMIT_REFERENCE_PAGES_H

#include "rules/rules.h"

const char *emit_support_page(Arena *arena, const Rules *rules);
const char *emit_diagnostics_page(Arena *arena, const Rules *rules);

#endif
