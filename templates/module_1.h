/* The types of a kernel descriptor of version 1, for a port that keeps one beside its hand edits.
   The build reads this in place of <cuda2cl/module.h>, and the runtime converts what it gives. */
#ifndef CUDA2CL_MODULE_H
#define CUDA2CL_MODULE_H

#include <stddef.h>

#define C2CL_MODULE_VERSION 1

typedef enum {
    C2CL_VALUE,
    C2CL_BUFFER,
    C2CL_VARIABLE,
    C2CL_DYNAMIC_SHARED,
    C2CL_LOG,
    C2CL_HEAP
} C2clPassing;

enum { C2CL_WRITTEN = 1, C2CL_MAY_RESTRICT = 2 };

typedef struct {
    C2clPassing passing;
    const char *name;
    size_t size;
    const char *layout;
    unsigned flags;
} C2clParameter;

enum {
    C2CL_USES_FP64 = 1,
    C2CL_FOLLOWS_POINTERS = 2,
    C2CL_INDEPENDENT_THREADS = 4,
    C2CL_SYSTEM_ATOMICS = 8
};

typedef struct {
    const char *name;
    const char *portable_name;
    const char *nvidia_only;
    const char *cuda_name, *mangled_name, *file;
    int line;
    const C2clParameter *parameters;
    int parameter_count;
    int max_threads, min_blocks;
    size_t static_shared_size;
    unsigned flags;
} C2clKernel;

typedef struct {
    size_t offset;
    const char *target;
    ptrdiff_t addend;
} C2clRelocation;

typedef struct {
    const char *key;
    size_t size;
    const char *first_value;
    const C2clRelocation *relocations;
    int relocation_count;
} C2clVariable;

enum { C2CL_FAST_MATH = 1 };

typedef struct {
    int version;
    const char *file;
    const char *source;
    unsigned long long source_hash;
    const C2clKernel *kernels;
    int kernel_count;
    const C2clVariable *variables;
    int variable_count;
    unsigned flags;
} C2clModule;

#endif
