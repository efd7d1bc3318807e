// Turns OpenCL C into programs, through the disk cache (cache.h). Before that, splice.h cuts one
// kernel out of its file and fits it to a launch, with the help of regroup.h, punning.h and
// shortfalls.h.
#ifndef CUDA2CL_RUNTIME_COMPILE_H
#define CUDA2CL_RUNTIME_COMPILE_H

#include "runtime/compile/cache.h"
#include "runtime/device/device.h"

#pragma GCC visibility push(hidden)

typedef enum {
    BUILD_NOW,        // the program waits for it, and is shown the log of a failure
    BUILD_FROM_CACHE, // fails, without a word, unless the cache has it
    BUILD_IF_LOADED,  // the same, unless it was loaded as the device started
    BUILD_BACKGROUND  // nothing depends on it, so a failure is only noted
} BuildMode;

typedef struct {
    const char *source;
    const char *title;                 // for messages
    unsigned module_flags, form_flags; // as in module.h
    unsigned ignored_abilities;        // of the device, since they would hide the form
    unsigned register_limit, stack_size, largest_block; // or 0
    const char *packed_kernel; // the name of the kernel, if it is to get its arguments as one
    bool insists_on_limit;     // of registers, even where the work-group's size is known
    bool includes_files;       // which could change unseen, so the cache is left out
    bool holds_arguments;      // of a launch, as constants
    bool merges_sums;          // see atomics.cl
    bool has_whole_warps;      // the length of a block's rows is a multiple of 32
    bool has_fallback;         // so a failure is not worth a message
    const char *const *parts;  // other sources whose place it takes in the cache, or NULL
    int part_count;
    uint64_t recipe; // a digest of all that the source and the options came from, or 0
    BuildMode mode;
} Build;

c2clError_t c2cl_build(C2clDevice *device, const Build *build, cl_program *program);
bool c2cl_is_cached(const C2clDevice *device, const Build *build);
// For the runtime's own kernels. The caller releases the result.
c2clError_t c2cl_build_own_kernel(C2clDevice *device, const char *source, const char *name,
                                  cl_kernel *kernel);
// The same from PTX, which only the driver's own cache keeps. NULL if the driver refuses it.
cl_kernel c2cl_load_own_kernel(C2clDevice *device, const char *ptx, const char *name);

// A cache key that also names the device and its driver. The caller frees it. NULL without memory.
char *c2cl_device_key(const C2clDevice *device, const char *heading, const char *text);

// NULL unless the entry is a program for this device, and the driver takes it.
cl_program c2cl_load_entry(C2clDevice *device, const CacheEntry *entry);

// preload.c. The caller releases or frees what it takes, which may be NULL.
cl_program c2cl_take_by_recipe(const C2clDevice *device, uint64_t recipe);
// Gives an entry's program if that is loaded, and otherwise its data, from the disk if need be.
void *c2cl_take_preloaded(const C2clDevice *device, const char *key, cl_program *program,
                          size_t *size);
// Whether the entry was listed and not found. It says so once, since the caller may then store it.
bool c2cl_was_missing(const C2clDevice *device, uint64_t name);
void c2cl_list_for_next_run(const C2clDevice *device, uint64_t name, uint64_t recipe);
void c2cl_store_lists(void);
// Builds and lists go beside the program from now on, in place of the cache.
void c2cl_ship_builds(void);
// Copies what the program's latest run has used from the cache to that folder. False if there has
// been no run of this very program, or the folder takes nothing.
bool c2cl_ship_latest_run(C2clDevice *device);
// Has the driver load what the folder lists already, and keeps that on the list.
void c2cl_keep_shipped(C2clDevice *device);

#pragma GCC visibility pop

#endif
