// Prints what kernels wrote with printf and assert. src/device/log.cl writes these records.
#ifndef CUDA2CL_RUNTIME_LOG_FORMAT_H
#define CUDA2CL_RUNTIME_LOG_FORMAT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#pragma GCC visibility push(hidden)

// The start of a log buffer. Sizes are in 32-bit words.
typedef struct {
    uint32_t used, capacity, dropped, failure;
} LogHeader;

enum { LOG_NO_FAILURE, LOG_ASSERTION_FAILED, LOG_TRAPPED };

// Prints printf records to `out` and failures to `errors`.
void c2cl_print_records(const uint32_t *words, size_t count, FILE *out, FILE *errors);

#pragma GCC visibility pop

#endif
