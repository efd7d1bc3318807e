#pragma once
#include <stdio.h>

static inline void report(const char *label, int value) { printf("%s %d\n", label, value); }
