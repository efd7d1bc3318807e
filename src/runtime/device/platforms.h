// Finds the machine's OpenCL devices, and chooses those that a program sees.
#ifndef CUDA2CL_RUNTIME_PLATFORMS_H
#define CUDA2CL_RUNTIME_PLATFORMS_H

#include "runtime/device/quirks.h"

#pragma GCC visibility push(hidden)

enum { C2CL_MAX_DEVICES = 16 };

typedef struct {
    cl_platform_id platform;
    cl_device_id id;
    cl_device_type type;
    char name[256], platform_name[128], version[128], driver_version[128];
    cl_ulong memory_size;
    cl_uint compute_units;
    bool has_fp64;
    C2clQuirks quirks;
    int ordinal; // what the program calls it, or -1 if CUDA2CL_DEVICE or a GPU hides it
} C2clListedDevice;

// Every device; an index in CUDA2CL_DEVICE counts in this list. If none is chosen, this says why
// on stderr, once, and how to get a driver.
const C2clListedDevice *c2cl_list_devices(int *count);

#pragma GCC visibility pop

#endif
