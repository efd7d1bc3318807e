#include "support/status.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

int report_failure(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("cuda2cl: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return STATUS_FAILURE;
}

int report_file_failure(const char *verb, const char *path) {
    return report_failure("cannot %s '%s': %s", verb, path, strerror(errno));
}
