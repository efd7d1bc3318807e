// The kernels and device variables that the loaded libraries have registered, and the builds of
// each kernel (variants.h). As in CUDA they belong to their library, and go when it is unloaded.
#ifndef CUDA2CL_RUNTIME_MODULES_MODULES_H
#define CUDA2CL_RUNTIME_MODULES_MODULES_H

#include "runtime/memory/memory.h"

#include <cuda2cl/module.h>

#pragma GCC visibility push(hidden)

typedef struct Kernel Kernel;

// The program, or one of its shared libraries.
typedef struct Library {
    struct Library *next;
    void *handle;             // the address of its __dso_handle
    atomic_bool is_retired;   // it is unloaded, so nothing that points into it may be read
    atomic_bool is_on_device; // a kernel or a variable of it has been used
    struct Module *modules;
    Kernel *_Atomic kernels;
    struct Variable *variables;
} Library;

// One translated file.
typedef struct Module {
    struct Module *next;
    Library *library;
    const C2clModule *registered;
    C2clModule about;             // the same, in the current version
    void *migrated;               // what `about` points to, if the version was an older one
    _Atomic uint64_t source_hash; // 0 until the first use
    atomic_bool had_batch[C2CL_MAX_DEVICES];
} Module;

// A kernel on one device.
typedef struct {
    const Kernel *kernel;
    C2clDevice *device;
    const C2clForm *form; // the best that the device can run, or NULL
    uint64_t source_hash;
    bool is_edited; // by hand, so that what the translator proved about it may no longer hold
    bool has_soft_doubles; // its form comes from the module's `soft_source`
    bool has_children;     // it launches kernels
    _Atomic int max_dynamic_shared, carveout;

    pthread_mutex_t lock;     // guards the rest, and the arguments of its OpenCL kernels
    C2clPlace *places;        // by parameter, for the launch in progress
    bool *is_indirect;        // by parameter: too large to be passed as an argument
    bool has_changed_passing; // a launch has added to those, so its tuner's builds no longer fit
    bool needs_register_limit;
    size_t group_limit;       // if the driver gives it less than other kernels; else 0
    atomic_bool has_fallback; // variants that fit any launch have been asked for
    struct Variant *variants;
    struct Tuner *tuner;
    struct Plans *plans;
    const struct Plan *latest_plan; // if the latest launch had one; its buffers are still set
    struct {
        cl_kernel variant;
        size_t global_size[3], local_size[3];
    } latest_run;
} DeviceKernel;

struct Kernel {
    Kernel *next; // in its library
    const void *stub;
    Module *module;
    const C2clKernel *about;
    const C2clKernel *twin; // another kernel of the library that the linker gave the same stub
    bool has_foreign_stub;  // that of another library's kernel, whose parameters are different
    DeviceKernel *_Atomic on_device[C2CL_MAX_DEVICES];
};

// One launch, as the program asked for it.
typedef struct {
    unsigned grid[3], block[3];
    size_t shared_size;
    void **arguments;
    bool is_cooperative;
    const C2clPlace *children; // the buffer for its own launches, if it makes any
} Launch;

// registry.c. A name is an address under which the host knows a kernel or a variable. The linker
// and the loader may give several of them one address, so the caller's file, if known, decides.
typedef enum { NAME_OF_KERNEL = 1, NAME_OF_VARIABLE = 2 } NameKind;
void *c2cl_look_up(const void *address, unsigned kinds, const C2clFile *file);

// Libraries register under the loader's lock, which drivers need too. So whoever holds this one
// must not call the driver.
void c2cl_lock_registry(void);
void c2cl_unlock_registry(void);
// These need that lock. The second is NULL, with a warning, if the module cannot be taken in.
Library *c2cl_first_library(void);
Module *c2cl_accept_module(const C2clFile *file, const C2clModule *about);
bool c2cl_add_name(const void *address, NameKind kind, void *object, const C2clFile *file,
                   const Library *library);
// One that was unloaded is taken off the list and returned, if `is_ready` agrees. No lock is
// needed.
Library *c2cl_take_retired_library(bool (*is_ready)(void));
// The devices must be idle, and the kernels' tuners and plans freed.
void c2cl_free_library(Library *library);

// version_1.c: replaces the kernels and variables of `module->about`. False if out of memory.
bool c2cl_migrate_module(Module *module);

// kernels.c
c2clError_t c2cl_find_kernel(const void *stub, const C2clFile *file, C2clDevice *device,
                             DeviceKernel **found);
c2clError_t c2cl_put_on_device(Kernel *kernel, C2clDevice *device, DeviceKernel **found);
void c2cl_free_kernel(Kernel *kernel);

// variables.c. The first two need the registry's lock.
bool c2cl_add_variables(Module *module);
void c2cl_unlist_variables(Library *library);
void c2cl_free_variables(Library *library);
// Forgets the variables' memory, which the reset is about to free.
void c2cl_reset_variables(C2clDevice *device);
c2clError_t c2cl_find_variable(C2clDevice *device, const Library *library, const char *key,
                               C2clPlace *place);
// The device pointer of a variable (the host's own, if it is __managed__), and its size.
c2clError_t c2cl_find_symbol(C2clDevice *device, const void *symbol, void **pointer, size_t *size);
// A number that no other variable gets, not even a later one at the same address. 0 if there is no
// such variable. With `to`, it also copies the host's bytes, safe from their library's unloading.
uint64_t c2cl_identify_symbol(const void *symbol, void *to, size_t size);

#pragma GCC visibility pop

#endif
