// A device's properties in CUDA's terms. What OpenCL cannot tell is that of a card with compute
// capability 7.5, or the later one that the program is translated for.
#include "runtime/device/device.h"

#include <cuda2cl/module.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KIB = 1024, DEFAULT_SHARED_SIZE = 48 * KIB };

static const c2clDeviceProp defaults = {
    .major = 7,
    .minor = 5,
    .warpSize = 32,
    .singleToDoublePrecisionPerfRatio = 2,
    .maxGridSize = {INT_MAX, 65535, 65535},
    .maxThreadsPerMultiProcessor = 1024,
    .maxBlocksPerMultiProcessor = 16,
    .regsPerBlock = 65536,
    .regsPerMultiprocessor = 65536,
    .totalConstMem = 65536,
    .memPitch = INT_MAX,
    .globalL1CacheSupported = 1,
    .localL1CacheSupported = 1,
    // OpenCL does not tell these two, and programs divide by their product.
    .memoryClockRate = 1000000,
    .memoryBusWidth = 256,
    .textureAlignment = 256,
    .texturePitchAlignment = 32,
    .surfaceAlignment = 256,
    .maxTexture1D = 131072,
    .maxTexture1DLinear = 1 << 28,
    .maxTexture1DLayered = {32768, 2048},
    .maxTexture2D = {131072, 65536},
    .maxTexture2DLinear = {131072, 65000, 2097120},
    .maxTexture2DGather = {32768, 32768},
    .maxTexture2DLayered = {32768, 32768, 2048},
    .maxTexture3D = {16384, 16384, 16384},
    .maxTexture3DAlt = {8192, 8192, 32768},
    .maxTextureCubemap = 32768,
    .maxTextureCubemapLayered = {32768, 2046},
    .maxSurface1D = 32768,
    .maxSurface1DLayered = {32768, 2048},
    .maxSurface2D = {131072, 65536},
    .maxSurface2DLayered = {32768, 32768, 2048},
    .maxSurface3D = {16384, 16384, 16384},
    .deviceOverlap = 1,
    .asyncEngineCount = 1,
    .concurrentKernels = 1,
    .unifiedAddressing = 1,
    .canMapHostMemory = 1,
    .hostRegisterSupported = 1,
    .managedMemory = 1,
    .cooperativeLaunch = 1,
    .memoryPoolsSupported = 1,
};

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

static c2clError_t choose_memory_model(C2clDevice *device) {
    if (device->quirks.has_slow_svm || !strncmp(device->listed->version, "OpenCL 1.", 9))
        return c2clSuccess;
    cl_device_svm_capabilities svm;
    C2CL_QUERY(device, CL_DEVICE_SVM_CAPABILITIES, svm);
    if (svm & CL_DEVICE_SVM_FINE_GRAIN_BUFFER) {
        device->memory_model = C2CL_FINE_SVM;
        device->has_svm_atomics = svm & CL_DEVICE_SVM_ATOMICS;
        device->properties.concurrentManagedAccess =
            device->has_svm_atomics || device->listed->type == CL_DEVICE_TYPE_CPU;
        device->properties.directManagedMemAccessFromHost = 1;
    } else if (svm & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER) {
        device->memory_model = C2CL_COARSE_SVM;
    }
    return c2clSuccess;
}

static c2clError_t describe_limits(C2clDevice *device) {
    c2clDeviceProp *p = &device->properties;
    size_t group_size, item_sizes[16];
    cl_ulong local_size, largest, cache_size;
    C2CL_QUERY(device, CL_DEVICE_MAX_WORK_GROUP_SIZE, group_size);
    C2CL_QUERY(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, item_sizes);
    C2CL_QUERY(device, CL_DEVICE_LOCAL_MEM_SIZE, local_size);
    C2CL_QUERY(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, largest);
    C2CL_QUERY(device, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, cache_size);
    device->group_size = group_size;
    device->local_memory_size = local_size;
    device->usual_allocation = largest;
    device->largest_allocation = device->quirks.exceeds_on_request ? p->totalGlobalMem : largest;
    p->l2CacheSize = (int)smaller(cache_size, INT_MAX);
    // Programs are written for CUDA's limits, and size their arrays by them.
    p->maxThreadsPerBlock = (int)smaller(group_size, 1024);
    for (int i = 0; i < 3; i++)
        p->maxThreadsDim[i] = (int)smaller(item_sizes[i], i < 2 ? 1024 : 64);
    // What does not fit into local memory goes to global memory.
    p->sharedMemPerBlock = DEFAULT_SHARED_SIZE;
    p->sharedMemPerBlockOptin = p->sharedMemPerMultiprocessor = 227 * KIB;
    return c2clSuccess;
}

static c2clError_t describe_abilities(C2clDevice *device) {
    cl_device_fp_config floats = 0;
    C2CL_QUERY(device, CL_DEVICE_SINGLE_FP_CONFIG, floats);
    device->divides_exactly = floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    device->owes_denormals = !(floats & CL_FP_DENORM);
    size_t size, tick = 0;
    C2CL_QUERY(device, CL_DEVICE_PROFILING_TIMER_RESOLUTION, tick);
    device->has_clock = tick > 0;
    C2CL_TRY(C2CL_CALL(clGetDeviceInfo, device->id, CL_DEVICE_EXTENSIONS, 0, NULL, &size));
    char *extensions = calloc(size + 1, 1);
    if (!extensions)
        return c2clErrorMemoryAllocation;
    c2clError_t error =
        C2CL_CALL(clGetDeviceInfo, device->id, CL_DEVICE_EXTENSIONS, size, extensions, NULL);
    const char *soft = getenv("CUDA2CL_SOFT_DOUBLES");
    if (device->listed->has_fp64 && !(soft && strcmp(soft, "1") == 0))
        device->abilities |= C2CL_NEEDS_FP64;
    // An atomic in hardware would not heed a lock, so a device that has only some uses none.
    device->abilities |= C2CL_WIDE_ATOMICS;
    device->locks_wide_atomics = !strstr(extensions, "cl_khr_int64_base_atomics") ||
                                 !strstr(extensions, "cl_khr_int64_extended_atomics");
    if (!error)
        error = c2cl_describe_by_vendor(device, extensions);
    free(extensions);
    return error;
}

c2clError_t c2cl_describe_device(C2clDevice *device) {
    c2clDeviceProp *p = &device->properties;
    *p = defaults;
    // Host code chooses its launches by this number, and device code its tiles by __CUDA_ARCH__.
    int capability = c2cl_process()->capability;
    if (capability > p->major * 10 + p->minor) {
        p->major = capability / 10;
        p->minor = capability % 10;
    }
    memcpy(p->name, device->listed->name, sizeof p->name);
    for (size_t i = 0; p->name[i]; i++)
        p->uuid.bytes[i % (sizeof p->uuid.bytes - 1) + 1] ^= p->name[i];
    p->uuid.bytes[0] = (char)device->ordinal;
    p->pciDeviceID = device->ordinal;
    p->totalGlobalMem = device->listed->memory_size;
    // Programs count on a running block for each.
    size_t at_once = device->quirks.groups_at_once;
    p->multiProcessorCount =
        (int)smaller(device->listed->compute_units, at_once ? at_once : SIZE_MAX);
    C2CL_QUERY(device, CL_DEVICE_MAX_CLOCK_FREQUENCY, p->clockRate);
    p->clockRate *= 1000;
    C2CL_QUERY(device, CL_DEVICE_ERROR_CORRECTION_SUPPORT, p->ECCEnabled);
    C2CL_QUERY(device, CL_DEVICE_HOST_UNIFIED_MEMORY, p->integrated);
    C2CL_TRY(describe_limits(device));
    C2CL_TRY(choose_memory_model(device));
    return describe_abilities(device);
}

c2clError_t c2clGetDeviceProperties(c2clDeviceProp *properties, int device) {
    C2clDevice *found;
    C2CL_EXPECT(properties);
    C2CL_REQUIRE(c2cl_device_at(device, &found));
    *properties = found->properties;
    return c2clSuccess;
}

#define ATTRIBUTE(name, member)                                                                    \
    [c2clDevAttr##name] = {offsetof(c2clDeviceProp, member), sizeof defaults.member}

static const struct {
    size_t offset, size;
} attributes[] = {
    ATTRIBUTE(MaxThreadsPerBlock, maxThreadsPerBlock),
    ATTRIBUTE(MaxBlockDimX, maxThreadsDim[0]),
    ATTRIBUTE(MaxBlockDimY, maxThreadsDim[1]),
    ATTRIBUTE(MaxBlockDimZ, maxThreadsDim[2]),
    ATTRIBUTE(MaxGridDimX, maxGridSize[0]),
    ATTRIBUTE(MaxGridDimY, maxGridSize[1]),
    ATTRIBUTE(MaxGridDimZ, maxGridSize[2]),
    ATTRIBUTE(MaxSharedMemoryPerBlock, sharedMemPerBlock),
    ATTRIBUTE(TotalConstantMemory, totalConstMem),
    ATTRIBUTE(WarpSize, warpSize),
    ATTRIBUTE(MaxPitch, memPitch),
    ATTRIBUTE(MaxRegistersPerBlock, regsPerBlock),
    ATTRIBUTE(ClockRate, clockRate),
    ATTRIBUTE(TextureAlignment, textureAlignment),
    ATTRIBUTE(GpuOverlap, deviceOverlap),
    ATTRIBUTE(MultiProcessorCount, multiProcessorCount),
    ATTRIBUTE(KernelExecTimeout, kernelExecTimeoutEnabled),
    ATTRIBUTE(Integrated, integrated),
    ATTRIBUTE(CanMapHostMemory, canMapHostMemory),
    ATTRIBUTE(ComputeMode, computeMode),
    ATTRIBUTE(MaxTexture1DWidth, maxTexture1D),
    ATTRIBUTE(MaxTexture2DWidth, maxTexture2D[0]),
    ATTRIBUTE(MaxTexture2DHeight, maxTexture2D[1]),
    ATTRIBUTE(MaxTexture3DWidth, maxTexture3D[0]),
    ATTRIBUTE(MaxTexture3DHeight, maxTexture3D[1]),
    ATTRIBUTE(MaxTexture3DDepth, maxTexture3D[2]),
    ATTRIBUTE(MaxTexture2DLayeredWidth, maxTexture2DLayered[0]),
    ATTRIBUTE(MaxTexture2DLayeredHeight, maxTexture2DLayered[1]),
    ATTRIBUTE(MaxTexture2DLayeredLayers, maxTexture2DLayered[2]),
    ATTRIBUTE(SurfaceAlignment, surfaceAlignment),
    ATTRIBUTE(ConcurrentKernels, concurrentKernels),
    ATTRIBUTE(EccEnabled, ECCEnabled),
    ATTRIBUTE(PciBusId, pciBusID),
    ATTRIBUTE(PciDeviceId, pciDeviceID),
    ATTRIBUTE(TccDriver, tccDriver),
    ATTRIBUTE(MemoryClockRate, memoryClockRate),
    ATTRIBUTE(GlobalMemoryBusWidth, memoryBusWidth),
    ATTRIBUTE(L2CacheSize, l2CacheSize),
    ATTRIBUTE(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor),
    ATTRIBUTE(AsyncEngineCount, asyncEngineCount),
    ATTRIBUTE(UnifiedAddressing, unifiedAddressing),
    ATTRIBUTE(MaxTexture1DLayeredWidth, maxTexture1DLayered[0]),
    ATTRIBUTE(MaxTexture1DLayeredLayers, maxTexture1DLayered[1]),
    ATTRIBUTE(PciDomainId, pciDomainID),
    ATTRIBUTE(TexturePitchAlignment, texturePitchAlignment),
    ATTRIBUTE(MaxTextureCubemapWidth, maxTextureCubemap),
    ATTRIBUTE(MaxSurface1DWidth, maxSurface1D),
    ATTRIBUTE(MaxSurface2DWidth, maxSurface2D[0]),
    ATTRIBUTE(MaxSurface2DHeight, maxSurface2D[1]),
    ATTRIBUTE(MaxSurface3DWidth, maxSurface3D[0]),
    ATTRIBUTE(MaxSurface3DHeight, maxSurface3D[1]),
    ATTRIBUTE(MaxSurface3DDepth, maxSurface3D[2]),
    ATTRIBUTE(MaxTexture1DLinearWidth, maxTexture1DLinear),
    ATTRIBUTE(MaxTexture2DLinearWidth, maxTexture2DLinear[0]),
    ATTRIBUTE(MaxTexture2DLinearHeight, maxTexture2DLinear[1]),
    ATTRIBUTE(MaxTexture2DLinearPitch, maxTexture2DLinear[2]),
    ATTRIBUTE(ComputeCapabilityMajor, major),
    ATTRIBUTE(ComputeCapabilityMinor, minor),
    ATTRIBUTE(StreamPrioritiesSupported, streamPrioritiesSupported),
    ATTRIBUTE(GlobalL1CacheSupported, globalL1CacheSupported),
    ATTRIBUTE(LocalL1CacheSupported, localL1CacheSupported),
    ATTRIBUTE(MaxSharedMemoryPerMultiprocessor, sharedMemPerMultiprocessor),
    ATTRIBUTE(MaxRegistersPerMultiprocessor, regsPerMultiprocessor),
    ATTRIBUTE(ManagedMemory, managedMemory),
    ATTRIBUTE(IsMultiGpuBoard, isMultiGpuBoard),
    ATTRIBUTE(MultiGpuBoardGroupID, multiGpuBoardGroupID),
    ATTRIBUTE(HostNativeAtomicSupported, hostNativeAtomicSupported),
    ATTRIBUTE(SingleToDoublePrecisionPerfRatio, singleToDoublePrecisionPerfRatio),
    ATTRIBUTE(PageableMemoryAccess, pageableMemoryAccess),
    ATTRIBUTE(ConcurrentManagedAccess, concurrentManagedAccess),
    ATTRIBUTE(ComputePreemptionSupported, computePreemptionSupported),
    ATTRIBUTE(CanUseHostPointerForRegisteredMem, canUseHostPointerForRegisteredMem),
    ATTRIBUTE(CooperativeLaunch, cooperativeLaunch),
    ATTRIBUTE(CooperativeMultiDeviceLaunch, cooperativeMultiDeviceLaunch),
    ATTRIBUTE(MaxSharedMemoryPerBlockOptin, sharedMemPerBlockOptin),
    ATTRIBUTE(HostRegisterSupported, hostRegisterSupported),
    ATTRIBUTE(PageableMemoryAccessUsesHostPageTables, pageableMemoryAccessUsesHostPageTables),
    ATTRIBUTE(DirectManagedMemAccessFromHost, directManagedMemAccessFromHost),
    ATTRIBUTE(MaxBlocksPerMultiprocessor, maxBlocksPerMultiProcessor),
    ATTRIBUTE(MaxPersistingL2CacheSize, persistingL2CacheMaxSize),
    ATTRIBUTE(MaxAccessPolicyWindowSize, accessPolicyMaxWindowSize),
    ATTRIBUTE(ReservedSharedMemoryPerBlock, reservedSharedMemPerBlock),
    ATTRIBUTE(MemoryPoolsSupported, memoryPoolsSupported),
    ATTRIBUTE(SparseCudaArraySupported, sparseCudaArraySupported),
    ATTRIBUTE(HostRegisterReadOnlySupported, hostRegisterReadOnlySupported),
    ATTRIBUTE(TimelineSemaphoreInteropSupported, timelineSemaphoreInteropSupported),
    ATTRIBUTE(GPUDirectRDMASupported, gpuDirectRDMASupported),
    ATTRIBUTE(MemoryPoolSupportedHandleTypes, memoryPoolSupportedHandleTypes),
    ATTRIBUTE(DeferredMappingCudaArraySupported, deferredMappingCudaArraySupported),
    ATTRIBUTE(ClusterLaunch, clusterLaunch),
    ATTRIBUTE(IpcEventSupport, ipcEventSupported),
};

c2clError_t c2clDeviceGetAttribute(int *value, c2clDeviceAttr attribute, int device) {
    C2clDevice *found;
    C2CL_EXPECT(value && (size_t)attribute < C2CL_COUNT(attributes) && attributes[attribute].size);
    C2CL_REQUIRE(c2cl_device_at(device, &found));
    const void *member = (const char *)&found->properties + attributes[attribute].offset;
    *value = attributes[attribute].size == sizeof(int) ? *(const int *)member
                                                       : (int)*(const size_t *)member;
    return c2clSuccess;
}

void c2cl_write_bus_id(const c2clDeviceProp *p, char *text, size_t size) {
    snprintf(text, size, "%04X:%02X:%02X.0", p->pciDomainID, p->pciBusID, p->pciDeviceID);
}

c2clError_t c2clDeviceGetPCIBusId(char *text, int size, int device) {
    c2clDeviceProp p;
    C2CL_EXPECT(text && size > 0);
    C2CL_TRY(c2clGetDeviceProperties(&p, device));
    c2cl_write_bus_id(&p, text, (size_t)size);
    return c2clSuccess;
}

// The text is `domain:bus:device.function` in hexadecimal, and may lack its first or last part.
c2clError_t c2clDeviceGetByPCIBusId(int *device, const char *text) {
    int count, domain = 0;
    char *end;
    C2CL_EXPECT(device && text && strchr(text, ':'));
    C2CL_TRY(c2clGetDeviceCount(&count));
    long bus = strtol(text, &end, 16), slot = *end == ':' ? strtol(end + 1, &end, 16) : -1;
    if (*end == ':') {
        domain = (int)bus;
        bus = slot;
        slot = strtol(end + 1, &end, 16);
    }
    for (int i = 0; i < count && (!*end || strcmp(end, ".0") == 0); i++) {
        const c2clDeviceProp *p = &c2cl_started_device(i)->properties;
        if (p->pciDomainID == domain && p->pciBusID == bus && p->pciDeviceID == slot) {
            *device = i;
            return c2clSuccess;
        }
    }
    return c2cl_record(c2clErrorInvalidDevice);
}
