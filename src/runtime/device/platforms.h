// Finds the machine's OpenCL devices, and chooses those that a program sees.
#ifndef CUDA2CL_RUNTIME_PLATFORMS_H
#define CUDA2CL_RUNTIME_PLATFORMS_H

#include "runtime/base/status.h"

enum { C2CL_MAX_DEVICES = 16 };

typedef struct {
    cl_platform_id platform;
    cl_device_id id;
    cl_device_type type;
    char name[256], platform_name[128], version[128], driver_version[128];
    cl_ulong memory_size;
    cl_uint compute_units;
    bool is_nvidia, is_pocl, is_intel_cpu, is_oclgrind, has_fp64;
    int ordinal; // what the program calls it, or -1 if CUDA2CL_DEVICE or a GPU hides it
} C2clListedDevice;

// Every device; an index in CUDA2CL_DEVICE counts in this list. If none is chosen, this says why
// on stderr, once, and how to get a driver.
const C2clListedDevice *c2cl_list_devices(int *count);

#endif
