// Writes the trace that `cuda2cl verify` reads. A port and the library that is injected into the
// CUDA original both use this file, so the two sides keep the same things. It needs only libc.
// Every function is thread-safe, and does nothing unless the mode calls for it.
#ifndef CUDA2CL_RUNTIME_TRACE_WRITER_H
#define CUDA2CL_RUNTIME_TRACE_WRITER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A graph's launch is traced as that of a kernel with this name.
#define C2CL_TRACE_GRAPH "(graph)"

enum {
    C2CL_TRACE_VERSION = 1,
    C2CL_TRACE_WINDOW = 256 // a buffer that is not kept whole is sampled in pieces of this size
};

typedef enum {
    C2CL_TRACE_OFF,
    C2CL_TRACE_TIMES, // device times, with no effect on the order of work
    C2CL_TRACE_DATA   // launches and copies are waited for, and new memory is zeroed
} C2clTraceMode;

C2clTraceMode c2cl_trace_mode(void);

// In either mode, for each device that the program uses.
void c2cl_trace_device(const char *name);

// ---- C2CL_TRACE_TIMES

typedef enum {
    C2CL_TIME_KERNEL,
    C2CL_TIME_UPLOAD,
    C2CL_TIME_DOWNLOAD,
    C2CL_TIME_DEVICE_COPY,
    C2CL_TIME_BUILD,        // the time that the program waited for a kernel to be built or loaded
    C2CL_TIME_EMPTY_KERNEL, // the best of several launches, by which the sides' clocks are aligned
    C2CL_TIME_KINDS
} C2clTimeKind;

// Adds to a total. `mangled_name` is NULL for all but kernels.
void c2cl_trace_time(C2clTimeKind kind, const char *mangled_name, size_t bytes,
                     uint64_t nanoseconds);
// Writes what was added since the last call. Call it at exit.
void c2cl_trace_flush_times(void);

// ---- C2CL_TRACE_DATA. Work that is being captured into a graph does not run, and is not traced.

// Memory that kernels can reach: device, managed and pinned allocations, and device variables.
void c2cl_trace_allocated(uint64_t address, size_t size);
void c2cl_trace_freed(uint64_t address);
// Marks an allocation that the CUDA side cannot see: a device variable, or a graph's own memory.
void c2cl_trace_unpaired(uint64_t address);

typedef struct {
    const void *value; // the argument's bytes; for a pointer, its 64-bit address
    size_t size;
    // The rest is known only to a port.
    const char *name, *layout; // as in C2clParameter
    bool is_pointer;           // `layout` describes what it points to
    bool is_written;
    bool is_variable; // a device variable after the CUDA parameters; it only names a type
} C2clTraceArgument;

typedef struct {
    const char *mangled_name;
    unsigned grid[3], block[3];
    const C2clTraceArgument *arguments;
    int argument_count;
    // The rest is known only to a port.
    const char *cuda_name, *file, *opencl_name;
    int line;
    const char *source; // of its module, for the HTML report
} C2clTraceLaunch;

// A library has other kernels on each side, so neither side traces them. These are in namespaces of
// their own; the CUDA side also leaves out what NVIDIA's compiled libraries do.
bool c2cl_is_library_kernel(const char *mangled_name);
#define C2CL_LIBRARY_PREFIX "_ZN7cuda2cl" // of the mangled names in libs/*/src

// Copies `size` bytes at a device address to the host, without being traced itself.
typedef bool C2clTraceReader(void *host, uint64_t address, size_t size);

// Call the first before a launch, so that a crash or a hang can be placed, and the second with its
// result, on the same thread, when the device is idle again. `read` is NULL if the launch failed.
uint64_t c2cl_trace_launch(const C2clTraceLaunch *launch);
void c2cl_trace_launch_done(uint64_t ticket, const C2clTraceLaunch *launch, C2clTraceReader *read);

// The CUDA side cannot look between the nodes of a graph, so both sides capture every allocation
// after the whole graph. Call these as the two above. Launches and copies that the thread traces
// in between only give names and types to the allocations.
uint64_t c2cl_trace_graph(void);
void c2cl_trace_graph_done(uint64_t ticket, C2clTraceReader *read);

typedef struct {
    bool to_host;
    const void *host;          // the first byte that was copied
    uint64_t address;          // likewise on the device; 0 for an array
    size_t width, rows, depth; // `width` is in bytes; a plain copy has one row and a depth of one
    size_t pitch, slice_pitch; // on the host, in bytes
} C2clTraceCopy;

// Call it when a copy between host and device has finished.
void c2cl_trace_copy(const C2clTraceCopy *copy);

#endif
