// Finds the machine's OpenCL devices, and chooses those that a program sees.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "runtime/device/device.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { MAX_PLATFORMS = 16, MAX_LISTED = 64 };

typedef struct {
    pthread_once_t is_listed;
    C2clListedDevice listed[MAX_LISTED];
    int count;
} Machine;
C2CL_PROCESS_WIDE(Machine, machine)

static c2clError_t query_device(C2clListedDevice *device) {
    cl_uint vendor;
    cl_device_fp_config fp64;
    C2CL_QUERY(device, CL_DEVICE_TYPE, device->type);
    C2CL_QUERY(device, CL_DEVICE_NAME, device->name);
    C2CL_QUERY(device, CL_DEVICE_VERSION, device->version);
    C2CL_QUERY(device, CL_DRIVER_VERSION, device->driver_version);
    C2CL_QUERY(device, CL_DEVICE_GLOBAL_MEM_SIZE, device->memory_size);
    C2CL_QUERY(device, CL_DEVICE_MAX_COMPUTE_UNITS, device->compute_units);
    C2CL_QUERY(device, CL_DEVICE_VENDOR_ID, vendor);
    C2CL_QUERY(device, CL_DEVICE_DOUBLE_FP_CONFIG, fp64);
    C2CL_TRY(C2CL_CALL(clGetPlatformInfo, device->platform, CL_PLATFORM_NAME,
                       sizeof device->platform_name, device->platform_name, NULL));
    device->quirks = c2cl_find_quirks(device, vendor);
    device->has_fp64 = fp64 != 0;
    return c2clSuccess;
}

static void add_platforms(const cl_platform_id *platforms, cl_uint count) {
    for (cl_uint p = 0; p < count && p < MAX_PLATFORMS; p++) {
        cl_device_id ids[C2CL_MAX_DEVICES];
        cl_uint found;
        if (c2cl_get_devices(platforms[p], ids, &found))
            continue;
        for (cl_uint i = 0; i < found && i < C2CL_MAX_DEVICES && machine()->count < MAX_LISTED;
             i++) {
            C2clListedDevice device = {.platform = platforms[p], .id = ids[i], .ordinal = -1};
            if (!query_device(&device))
                machine()->listed[machine()->count++] = device;
        }
    }
}

static void add_unregistered_platforms(void) {
    for (int i = 0; i < machine()->count; i++)
        if (machine()->listed[i].quirks.takes_ptx || machine()->listed[i].quirks.replaces_loader)
            return;
    cl_platform_id platforms[MAX_PLATFORMS];
    add_platforms(platforms, c2cl_find_unregistered_platforms(platforms, MAX_PLATFORMS));
}

static bool is_wanted(int index, const char *wish) {
    const C2clListedDevice *device = &machine()->listed[index];
    if (!*wish)
        return true;
    if (!strcasecmp(wish, "gpu"))
        return device->type & CL_DEVICE_TYPE_GPU;
    if (!strcasecmp(wish, "cpu"))
        return device->type & CL_DEVICE_TYPE_CPU;
    // Longer numbers are parts of names, as in "4090".
    char *end;
    long number = strtol(wish, &end, 10);
    if (!*end && strlen(wish) <= 2)
        return number == index;
    return strcasestr(device->name, wish) || strcasestr(device->platform_name, wish);
}

static int rank(const C2clListedDevice *device) {
    return device->quirks.takes_ptx ? 2 : (device->type & CL_DEVICE_TYPE_GPU) != 0;
}

// The program sees the best device that is wanted, and the others like it on its platform.
static const C2clListedDevice *choose(const char *wish) {
    const C2clListedDevice *best = NULL;
    for (int i = 0; i < machine()->count; i++)
        if (is_wanted(i, wish) && (!best || rank(&machine()->listed[i]) > rank(best)))
            best = &machine()->listed[i];
    int ordinal = 0;
    for (int i = 0; best && i < machine()->count; i++)
        if (is_wanted(i, wish) && machine()->listed[i].platform == best->platform &&
            rank(&machine()->listed[i]) == rank(best))
            machine()->listed[i].ordinal = ordinal++;
    return best;
}

static void explain_choice(const C2clListedDevice *best, const char *wish) {
    if (!machine()->count) {
        c2cl_warn("no OpenCL device was found. Install your GPU's OpenCL driver, or PoCL to run on "
                  "the CPU (on Debian and Ubuntu: apt install pocl-opencl-icd).");
    } else if (!best) {
        c2cl_warn("CUDA2CL_DEVICE=%s matches no device. Use gpu, cpu, or the index or part of the "
                  "name of one of these:",
                  wish);
        for (int i = 0; i < machine()->count; i++)
            c2cl_warn("  %d: %s (%s)", i, machine()->listed[i].name,
                      machine()->listed[i].platform_name);
    } else if (!*wish && !rank(best) &&
               (!access("/dev/nvidiactl", F_OK) || !access("/dev/kfd", F_OK))) {
        c2cl_warn("running on the CPU, because this machine's GPU has no working OpenCL driver. "
                  "Install one, or set CUDA2CL_DEVICE=cpu to hide this warning.");
    }
}

static void find_devices(void) {
    c2cl_enter_driver();
    // The devices outlive this library, which may be the only user of OpenCL's loader.
    dlopen("libOpenCL.so.1", RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    c2cl_prepare_drivers();
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint count;
    if (!C2CL_CALL(clGetPlatformIDs, MAX_PLATFORMS, platforms, &count))
        add_platforms(platforms, count);
    add_unregistered_platforms();
    c2cl_leave_driver();
    const char *wish = getenv("CUDA2CL_DEVICE");
    if (!wish)
        wish = "";
    explain_choice(choose(wish), wish);
}

const C2clListedDevice *c2cl_list_devices(int *count) {
    pthread_once(&machine()->is_listed, find_devices);
    *count = machine()->count;
    return machine()->listed;
}
