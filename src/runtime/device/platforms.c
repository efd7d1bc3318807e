// Finds the machine's OpenCL devices, and chooses those that a program sees.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "runtime/device/platforms.h"

#include "runtime/base/own_random.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { MAX_PLATFORMS = 16, MAX_LISTED = 64, NVIDIA_VENDOR_ID = 0x10de };

static C2clListedDevice listed[MAX_LISTED];
static int listed_count;

static bool contains(const char *text, const char *part) {
    for (; *text; text++)
        if (!strncasecmp(text, part, strlen(part)))
            return true;
    return false;
}

#define QUERY(name, place)                                                                         \
    C2CL_TRY(C2CL_CALL(clGetDeviceInfo, device->id, name, sizeof(place), &(place), NULL))

static c2clError_t query_device(C2clListedDevice *device) {
    cl_uint vendor;
    cl_device_fp_config fp64;
    QUERY(CL_DEVICE_TYPE, device->type);
    QUERY(CL_DEVICE_NAME, device->name);
    QUERY(CL_DEVICE_VERSION, device->version);
    QUERY(CL_DRIVER_VERSION, device->driver_version);
    QUERY(CL_DEVICE_GLOBAL_MEM_SIZE, device->memory_size);
    QUERY(CL_DEVICE_MAX_COMPUTE_UNITS, device->compute_units);
    QUERY(CL_DEVICE_VENDOR_ID, vendor);
    QUERY(CL_DEVICE_DOUBLE_FP_CONFIG, fp64);
    C2CL_TRY(C2CL_CALL(clGetPlatformInfo, device->platform, CL_PLATFORM_NAME,
                       sizeof device->platform_name, device->platform_name, NULL));
    // Other drivers can run NVIDIA's cards too, but take no PTX.
    device->is_nvidia = vendor == NVIDIA_VENDOR_ID && contains(device->platform_name, "NVIDIA");
    device->is_pocl = contains(device->platform_name, "Portable Computing Language");
    device->is_oclgrind = contains(device->platform_name, "Oclgrind");
    device->is_intel_cpu =
        device->type & CL_DEVICE_TYPE_CPU && contains(device->platform_name, "Intel");
    device->has_fp64 = fp64 != 0;
    return c2clSuccess;
}

static void add_platforms(const cl_platform_id *platforms, cl_uint count) {
    for (cl_uint p = 0; p < count && p < MAX_PLATFORMS; p++) {
        cl_device_id ids[C2CL_MAX_DEVICES];
        cl_uint found;
        if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, C2CL_MAX_DEVICES, ids, &found))
            continue;
        for (cl_uint i = 0; i < found && i < C2CL_MAX_DEVICES && listed_count < MAX_LISTED; i++) {
            C2clListedDevice device = {.platform = platforms[p], .id = ids[i], .ordinal = -1};
            if (!query_device(&device))
                listed[listed_count++] = device;
        }
    }
}

// CUDA hosts often have NVIDIA's driver without the file that tells the loader about it. The
// loader dispatches through a table in each handle, so it also serves those that we get directly.
static void add_unregistered_nvidia(void) {
    // Oclgrind takes the loader's place, and knows only its own handles.
    for (int i = 0; i < listed_count; i++)
        if (listed[i].is_nvidia || listed[i].is_oclgrind)
            return;
    void *driver = dlopen("libnvidia-opencl.so.1", RTLD_LAZY | RTLD_LOCAL);
    if (!driver)
        return;
    void *(*find)(const char *);
    cl_int (*get_platforms)(cl_uint, cl_platform_id *, cl_uint *) = NULL;
    *(void **)&find = dlsym(driver, "clGetExtensionFunctionAddress");
    if (find)
        *(void **)&get_platforms = find("clIcdGetPlatformIDsKHR");
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint count;
    if (get_platforms && get_platforms(MAX_PLATFORMS, platforms, &count) == CL_SUCCESS) {
        c2cl_note("using NVIDIA's driver, which has no ICD file");
        add_platforms(platforms, count);
    }
}

static bool is_wanted(int index, const char *wish) {
    const C2clListedDevice *device = &listed[index];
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
    return contains(device->name, wish) || contains(device->platform_name, wish);
}

static int rank(const C2clListedDevice *device) {
    return device->is_nvidia ? 2 : (device->type & CL_DEVICE_TYPE_GPU) != 0;
}

// The program sees the best device that is wanted, and the others like it on its platform.
static const C2clListedDevice *choose(const char *wish) {
    const C2clListedDevice *best = NULL;
    for (int i = 0; i < listed_count; i++)
        if (is_wanted(i, wish) && (!best || rank(&listed[i]) > rank(best)))
            best = &listed[i];
    int ordinal = 0;
    for (int i = 0; best && i < listed_count; i++)
        if (is_wanted(i, wish) && listed[i].platform == best->platform &&
            rank(&listed[i]) == rank(best))
            listed[i].ordinal = ordinal++;
    return best;
}

static void explain_choice(const C2clListedDevice *best, const char *wish) {
    if (!listed_count) {
        c2cl_warn("no OpenCL device was found. Install your GPU's OpenCL driver, or PoCL to run on "
                  "the CPU (on Debian and Ubuntu: apt install pocl-opencl-icd).");
    } else if (!best) {
        c2cl_warn("CUDA2CL_DEVICE=%s matches no device. Use gpu, cpu, or the index or part of the "
                  "name of one of these:",
                  wish);
        for (int i = 0; i < listed_count; i++)
            c2cl_warn("  %d: %s (%s)", i, listed[i].name, listed[i].platform_name);
    } else if (!*wish && !rank(best) &&
               (!access("/dev/nvidiactl", F_OK) || !access("/dev/kfd", F_OK))) {
        c2cl_warn("running on the CPU, because this machine's GPU has no working OpenCL driver. "
                  "Install one, or set CUDA2CL_DEVICE=cpu to hide this warning.");
    }
}

static void find_devices(void) {
    // PoCL 7 otherwise repeats a load after a barrier, when the memory may hold another value.
    setenv("POCL_PREGION_VALUE_REMAT", "0", 0);
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint count;
    if (!C2CL_CALL(clGetPlatformIDs, MAX_PLATFORMS, platforms, &count))
        add_platforms(platforms, count);
    add_unregistered_nvidia();
    const char *wish = getenv("CUDA2CL_DEVICE");
    if (!wish)
        wish = "";
    explain_choice(choose(wish), wish);
}

const C2clListedDevice *c2cl_list_devices(int *count) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    c2cl_use_own_random(true);
    pthread_once(&once, find_devices);
    c2cl_use_own_random(false);
    *count = listed_count;
    return listed;
}
