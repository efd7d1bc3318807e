// Errors and messages. Internal functions return a code; only API functions record it.
#ifndef CUDA2CL_RUNTIME_STATUS_H
#define CUDA2CL_RUNTIME_STATUS_H

// SVM is from OpenCL 2.0, and is called only on devices that report it.
#define CL_TARGET_OPENCL_VERSION 200
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define C2CL_IN_RUNTIME // the API keeps its plain names
#include <CL/cl.h>
#include <cuda2cl/runtime.h>
#include <stdbool.h>
#include <stdint.h>

#pragma GCC visibility push(hidden)

#define C2CL_COUNT(array) (sizeof(array) / sizeof *(array))

// Returns from the calling function if `call` fails.
#define C2CL_TRY(call)                                                                             \
    do {                                                                                           \
        c2clError_t tried = (call);                                                                \
        if (tried)                                                                                 \
            return tried;                                                                          \
    } while (0)

// For API functions: the same with the failure recorded, and a check of their arguments.
#define C2CL_REQUIRE(call) C2CL_TRY(c2cl_record(call))
#define C2CL_EXPECT(condition) C2CL_REQUIRE((condition) ? c2clSuccess : c2clErrorInvalidValue)

// Makes a failure the calling thread's last error, and returns it.
c2clError_t c2cl_record(c2clError_t error);
c2clError_t c2cl_last_error(bool clear);

// CUDA's code for an OpenCL status. A failure is logged with the name of the call.
c2clError_t c2cl_failure(cl_int status, const char *call) __attribute__((cold));
static inline c2clError_t c2cl_check(cl_int status, const char *call) {
    return status == CL_SUCCESS ? c2clSuccess : c2cl_failure(status, call);
}
#define C2CL_CALL(function, ...) c2cl_check(function(__VA_ARGS__), #function)

// The value of CUDA2CL_LOG: 0 unset, 1 decisions and failures, 2 every launch as well.
int c2cl_log_level(void);
// Both print one line to stderr: the first only under CUDA2CL_LOG, the second always.
void c2cl_note(const char *format, ...) __attribute__((format(printf, 1, 2)));
void c2cl_warn(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Nanoseconds on a clock that never steps back.
uint64_t c2cl_now(void);

#pragma GCC visibility pop

#endif
