#include "support/status.h"

#include <stdarg.h>
#include <stdio.h>

int report_failure(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("cuda2cl: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return STATUS_FAILURE;
}
