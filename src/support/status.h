// The program's exit statuses, and its message for a failure that has no place in a source file.
#ifndef CUDA2CL_SUPPORT_STATUS_H
#define CUDA2CL_SUPPORT_STATUS_H

enum {
    STATUS_OK,
    STATUS_FINDINGS, // or a mismatch
    STATUS_FAILURE   // a wrong call, or a failure of the tool
};

// Prints `cuda2cl: error: ...` and returns STATUS_FAILURE.
int report_failure(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
