/* How a kernel hands launches to the runtime. Its buffer has a header, and then records. */
#ifndef CUDA2CL_RUNTIME_LAUNCH_RECORDS_H
#define CUDA2CL_RUNTIME_LAUNCH_RECORDS_H

/* All sizes are in bytes. */
typedef struct {
    unsigned used, capacity, dropped, unused;
} C2clLaunchHeader;

/* The arguments follow it, each in C2CL_RECORDED_SIZE of its size. */
typedef struct {
    unsigned long long kernel; /* the c2cl_text_number of its mangled name, or see below */
    unsigned size;             /* with the arguments */
    unsigned is_tail, shared_size, grid[3], block[3], unused;
} C2clLaunchRecord;

/* These have one argument, a C2clRecordedTransfer. */
enum { C2CL_RECORDED_COPY, C2CL_RECORDED_FILL };
typedef struct {
    unsigned long long to, from_or_value, size;
} C2clRecordedTransfer;

#define C2CL_RECORDED_SIZE(size) (((size) + 15) / 16 * 16)

#endif
