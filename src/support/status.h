// The program's exit statuses, and its message for a failure that has no place in a source file.
#ifndef CUDA2CL_SUPPORT_STATUS_H
#define CUDA2CL_SUPPORT_STATUS_H

enum {
    STATUS_OK,
    STATUS_FINDINGS, // or a mismatch
    STATUS_FAILURE   // a wrong call, or a failure of the tool
};

static inline int worse_status(int a, int b) { return a > b ? a : b; }

// Prints `cuda2cl: error: ...` and returns STATUS_FAILURE.
int report_failure(const char *format, ...) __attribute__((format(printf, 1, 2)));
// The same for a call that set errno: `cannot VERB 'PATH': reason`.
int report_file_failure(const char *verb, const char *path);

#endif
