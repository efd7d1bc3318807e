/* Stands in for the CUDA header of this name. It answers what OpenCL tells about a device. For the
   sensors and counters it asks the library of NVIDIA's driver, and gives NVML_ERROR_NOT_SUPPORTED
   for a device that this does not know. */
#ifndef CUDA2CL_NVML_H
#define CUDA2CL_NVML_H

#include <cuda_runtime_api.h>

#include <dlfcn.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* clang-format off */
typedef enum nvmlReturn_enum {
    NVML_SUCCESS, NVML_ERROR_UNINITIALIZED, NVML_ERROR_INVALID_ARGUMENT, NVML_ERROR_NOT_SUPPORTED,
    NVML_ERROR_NO_PERMISSION, NVML_ERROR_ALREADY_INITIALIZED, NVML_ERROR_NOT_FOUND,
    NVML_ERROR_INSUFFICIENT_SIZE, NVML_ERROR_INSUFFICIENT_POWER, NVML_ERROR_DRIVER_NOT_LOADED,
    NVML_ERROR_TIMEOUT, NVML_ERROR_IRQ_ISSUE, NVML_ERROR_LIBRARY_NOT_FOUND,
    NVML_ERROR_FUNCTION_NOT_FOUND, NVML_ERROR_CORRUPTED_INFOROM, NVML_ERROR_GPU_IS_LOST,
    NVML_ERROR_UNKNOWN = 999
} nvmlReturn_t;
typedef enum { NVML_CLOCK_GRAPHICS, NVML_CLOCK_SM, NVML_CLOCK_MEM, NVML_CLOCK_VIDEO } nvmlClockType_t;
typedef enum {
    NVML_CLOCK_ID_CURRENT, NVML_CLOCK_ID_APP_CLOCK_TARGET, NVML_CLOCK_ID_APP_CLOCK_DEFAULT,
    NVML_CLOCK_ID_CUSTOMER_BOOST_MAX
} nvmlClockId_t;
typedef enum { NVML_TEMPERATURE_GPU } nvmlTemperatureSensors_t;
typedef enum { NVML_TEMPERATURE_THRESHOLD_SHUTDOWN, NVML_TEMPERATURE_THRESHOLD_SLOWDOWN } nvmlTemperatureThresholds_t;
typedef enum { NVML_TOTAL_POWER_SAMPLES, NVML_GPU_UTILIZATION_SAMPLES, NVML_MEMORY_UTILIZATION_SAMPLES } nvmlSamplingType_t;
typedef enum {
    NVML_VALUE_TYPE_DOUBLE, NVML_VALUE_TYPE_UNSIGNED_INT, NVML_VALUE_TYPE_UNSIGNED_LONG,
    NVML_VALUE_TYPE_UNSIGNED_LONG_LONG
} nvmlValueType_t;

typedef struct nvmlDevice_st *nvmlDevice_t; /* the device's number, and 1 more */
typedef struct { unsigned long long total, free, used; } nvmlMemory_t;
typedef struct { unsigned gpu, memory; } nvmlUtilization_t;
typedef union { double dVal; unsigned uiVal; unsigned long ulVal; unsigned long long ullVal; } nvmlValue_t;
typedef struct { unsigned long long timeStamp; nvmlValue_t sampleValue; } nvmlSample_t;
/* clang-format on */

#define NVML_DEVICE_NAME_BUFFER_SIZE 64
#define NVML_DEVICE_NAME_V2_BUFFER_SIZE 96
#define NVML_DEVICE_UUID_BUFFER_SIZE 80
#define NVML_DEVICE_PCI_BUS_ID_BUFFER_SIZE 32
#define NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE 80
#define nvmlClocksThrottleReasonSwPowerCap 0x4ULL
#define nvmlClocksThrottleReasonHwSlowdown 0x8ULL
#define nvmlClocksThrottleReasonSwThermalSlowdown 0x20ULL
#define nvmlClocksThrottleReasonHwThermalSlowdown 0x40ULL
#define nvmlClocksThrottleReasonHwPowerBrakeSlowdown 0x80ULL
#define nvmlClocksThrottleReasonAll 0x1FFULL

#define nvmlInit_v2 nvmlInit
#define nvmlDeviceGetCount_v2 nvmlDeviceGetCount
#define nvmlDeviceGetHandleByIndex_v2 nvmlDeviceGetHandleByIndex
#define nvmlDeviceGetHandleByPciBusId_v2 nvmlDeviceGetHandleByPciBusId

static inline const char *nvmlErrorString(nvmlReturn_t result) {
    return result == NVML_SUCCESS                   ? "Success"
           : result == NVML_ERROR_INVALID_ARGUMENT  ? "Invalid Argument"
           : result == NVML_ERROR_NOT_SUPPORTED     ? "Not Supported"
           : result == NVML_ERROR_NOT_FOUND         ? "Not Found"
           : result == NVML_ERROR_INSUFFICIENT_SIZE ? "Insufficient Size"
           : result == NVML_ERROR_DRIVER_NOT_LOADED ? "Driver Not Loaded"
                                                    : "Unknown Error";
}

static inline nvmlReturn_t nvmlDeviceGetCount(unsigned *count) {
    if (!count)
        return NVML_ERROR_INVALID_ARGUMENT;
    return c2clGetDeviceCount((int *)count) ? NVML_ERROR_DRIVER_NOT_LOADED : NVML_SUCCESS;
}

static inline nvmlReturn_t nvmlInit(void) {
    unsigned count;
    return nvmlDeviceGetCount(&count);
}

static inline nvmlReturn_t nvmlShutdown(void) { return NVML_SUCCESS; }

static inline nvmlReturn_t nvmlDeviceGetHandleByIndex(unsigned index, nvmlDevice_t *device) {
    unsigned count;
    if (!device || nvmlDeviceGetCount(&count) || index >= count)
        return NVML_ERROR_INVALID_ARGUMENT;
    *device = (nvmlDevice_t)((uintptr_t)index + 1);
    return NVML_SUCCESS;
}

static inline nvmlReturn_t nvmlDeviceGetIndex(nvmlDevice_t device, unsigned *index) {
    if (!index)
        return NVML_ERROR_INVALID_ARGUMENT;
    *index = (unsigned)((uintptr_t)device - 1);
    return nvmlDeviceGetHandleByIndex(*index, &device);
}

static inline int c2cl_describe_nvml_device(nvmlDevice_t device, c2clDeviceProp *properties) {
    unsigned index;
    return !nvmlDeviceGetIndex(device, &index) && !c2clGetDeviceProperties(properties, (int)index);
}

static inline nvmlReturn_t nvmlDeviceGetHandleByPciBusId(const char *id, nvmlDevice_t *device) {
    unsigned domain, bus, slot, index = 0;
    c2clDeviceProp p;
    if (!id || !device || sscanf(id, "%x:%x:%x", &domain, &bus, &slot) != 3)
        return NVML_ERROR_INVALID_ARGUMENT;
    while (!nvmlDeviceGetHandleByIndex(index++, device) && c2cl_describe_nvml_device(*device, &p))
        if (p.pciDomainID == (int)domain && p.pciBusID == (int)bus && p.pciDeviceID == (int)slot)
            return NVML_SUCCESS;
    return NVML_ERROR_NOT_FOUND;
}

static inline nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char *name, unsigned size) {
    c2clDeviceProp p;
    if (!name || !c2cl_describe_nvml_device(device, &p))
        return NVML_ERROR_INVALID_ARGUMENT;
    return snprintf(name, size, "%s", p.name) < (int)size ? NVML_SUCCESS
                                                          : NVML_ERROR_INSUFFICIENT_SIZE;
}

static inline nvmlReturn_t nvmlDeviceGetCudaComputeCapability(nvmlDevice_t device, int *major,
                                                              int *minor) {
    c2clDeviceProp p;
    if (!major || !minor || !c2cl_describe_nvml_device(device, &p))
        return NVML_ERROR_INVALID_ARGUMENT;
    *major = p.major;
    *minor = p.minor;
    return NVML_SUCCESS;
}

static inline nvmlReturn_t nvmlDeviceGetMaxClockInfo(nvmlDevice_t device, nvmlClockType_t type,
                                                     unsigned *megahertz) {
    c2clDeviceProp p;
    if (!megahertz || !c2cl_describe_nvml_device(device, &p))
        return NVML_ERROR_INVALID_ARGUMENT;
    if (type > NVML_CLOCK_SM)
        return NVML_ERROR_NOT_SUPPORTED;
    *megahertz = (unsigned)p.clockRate / 1000;
    return NVML_SUCCESS;
}

/* Finds a function of the driver's library, and that library's handle for the device. */
static inline int c2cl_find_in_driver(const char *name, void *function, nvmlDevice_t *device) {
    static void *library;
    nvmlReturn_t (*start)(void), (*find)(const char *, nvmlDevice_t *);
    char id[NVML_DEVICE_PCI_BUS_ID_BUFFER_SIZE];
    unsigned index;
    void *known = __atomic_load_n(&library, __ATOMIC_ACQUIRE), *found;
    if (!known) {
        known = dlopen("libnvidia-ml.so.1", RTLD_LAZY | RTLD_LOCAL);
        found = known ? dlsym(known, "nvmlInit_v2") : NULL;
        memcpy(&start, &found, sizeof found);
        if (!found || start())
            return 0;
        __atomic_store_n(&library, known, __ATOMIC_RELEASE);
    }
    found = dlsym(known, "nvmlDeviceGetHandleByPciBusId_v2");
    memcpy(&find, &found, sizeof found);
    if (device && (!found || nvmlDeviceGetIndex(*device, &index) ||
                   c2clDeviceGetPCIBusId(id, sizeof id, (int)index) || find(id, device)))
        return 0;
    found = dlsym(known, name);
    memcpy(function, &found, sizeof found);
    return found != NULL;
}

static inline nvmlReturn_t nvmlSystemGetDriverVersion(char *version, unsigned size) {
    nvmlReturn_t (*ask)(char *, unsigned);
    return c2cl_find_in_driver("nvmlSystemGetDriverVersion", &ask, NULL) ? ask(version, size)
                                                                         : NVML_ERROR_NOT_SUPPORTED;
}

/* No other driver tells the memory's clock, but a user who knows it can. */
static inline nvmlReturn_t nvmlDeviceGetClockInfo(nvmlDevice_t device, nvmlClockType_t type,
                                                  unsigned *megahertz) {
    nvmlReturn_t (*ask)(nvmlDevice_t, nvmlClockType_t, unsigned *);
    const char *told = type == NVML_CLOCK_MEM ? getenv("CUDA2CL_MEMORY_CLOCK") : NULL;
    char *end = NULL;
    long number = told ? strtol(told, &end, 10) : 0;
    if (c2cl_find_in_driver("nvmlDeviceGetClockInfo", &ask, &device))
        return ask(device, type, megahertz);
    if (!megahertz)
        return NVML_ERROR_INVALID_ARGUMENT;
    if (number <= 0 || number > INT_MAX || *end) {
        if (type == NVML_CLOCK_MEM)
            fputs("cuda2cl: the driver does not tell the memory's clock; set CUDA2CL_MEMORY_CLOCK "
                  "to it in MHz\n",
                  stderr);
        return NVML_ERROR_NOT_SUPPORTED;
    }
    *megahertz = (unsigned)number;
    return NVML_SUCCESS;
}

#define C2CL_ASK_DRIVER(name, arguments, ...)                                                      \
    static inline nvmlReturn_t nvmlDevice##name(nvmlDevice_t device, __VA_ARGS__) {                \
        nvmlReturn_t (*ask)(nvmlDevice_t, __VA_ARGS__);                                            \
        return c2cl_find_in_driver("nvmlDevice" #name, &ask, &device) ? ask arguments              \
                                                                      : NVML_ERROR_NOT_SUPPORTED;  \
    }
/* clang-format off */
C2CL_ASK_DRIVER(GetUUID, (device, uuid, size),
                char *uuid, unsigned size)
C2CL_ASK_DRIVER(GetMemoryInfo, (device, memory),
                nvmlMemory_t *memory)
C2CL_ASK_DRIVER(GetMemoryBusWidth, (device, bits),
                unsigned *bits)
C2CL_ASK_DRIVER(GetUtilizationRates, (device, rates),
                nvmlUtilization_t *rates)
C2CL_ASK_DRIVER(GetClock, (device, type, id, megahertz),
                nvmlClockType_t type, nvmlClockId_t id, unsigned *megahertz)
C2CL_ASK_DRIVER(GetPowerUsage, (device, milliwatts),
                unsigned *milliwatts)
C2CL_ASK_DRIVER(GetPowerManagementLimit, (device, milliwatts),
                unsigned *milliwatts)
C2CL_ASK_DRIVER(GetEnforcedPowerLimit, (device, milliwatts),
                unsigned *milliwatts)
C2CL_ASK_DRIVER(GetTotalEnergyConsumption, (device, millijoules),
                unsigned long long *millijoules)
C2CL_ASK_DRIVER(GetFanSpeed, (device, percent),
                unsigned *percent)
C2CL_ASK_DRIVER(GetTemperature, (device, sensor, degrees),
                nvmlTemperatureSensors_t sensor, unsigned *degrees)
C2CL_ASK_DRIVER(GetTemperatureThreshold, (device, kind, degrees),
                nvmlTemperatureThresholds_t kind, unsigned *degrees)
C2CL_ASK_DRIVER(GetCurrentClocksThrottleReasons, (device, reasons),
                unsigned long long *reasons)
C2CL_ASK_DRIVER(GetSamples, (device, kind, since, type, count, samples),
                nvmlSamplingType_t kind, unsigned long long since, nvmlValueType_t *type, unsigned *count, nvmlSample_t *samples)
/* clang-format on */
#undef C2CL_ASK_DRIVER

#endif
