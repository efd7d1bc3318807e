/* Devices: selection, properties, limits, synchronisation and reset. */
#ifndef CUDA2CL_RUNTIME_DEVICES_H
#define CUDA2CL_RUNTIME_DEVICES_H

#include <cuda2cl/runtime/errors.h>

#define c2clDeviceScheduleAuto 0x00
#define c2clDeviceScheduleSpin 0x01
#define c2clDeviceScheduleYield 0x02
#define c2clDeviceScheduleBlockingSync 0x04
#define c2clDeviceBlockingSync 0x04
#define c2clDeviceScheduleMask 0x07
#define c2clDeviceMapHost 0x08
#define c2clDeviceLmemResizeToMax 0x10
#define c2clInitDeviceFlagsAreValid 0x01
#define c2clDeviceMask 0xff
#define c2clPeerAccessDefault 0x00
#define c2clCpuDeviceId (-1)
#define c2clInvalidDeviceId (-2)

typedef struct c2clUUID_t {
    char bytes[16];
} c2clUUID_t;

/* It keeps the members that CUDA 13 removed. */
typedef struct c2clDeviceProp {
    char name[256];
    c2clUUID_t uuid;
    int major, minor, computeMode, integrated, tccDriver, ECCEnabled, kernelExecTimeoutEnabled;
    int pciBusID, pciDeviceID, pciDomainID, isMultiGpuBoard, multiGpuBoardGroupID;

    int multiProcessorCount, clockRate, warpSize, singleToDoublePrecisionPerfRatio;
    int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3];
    int maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor;
    int regsPerBlock, regsPerMultiprocessor;
    size_t sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor;
    size_t reservedSharedMemPerBlock;

    size_t totalGlobalMem, totalConstMem, memPitch;
    int memoryClockRate, memoryBusWidth, l2CacheSize, persistingL2CacheMaxSize;
    int accessPolicyMaxWindowSize, globalL1CacheSupported, localL1CacheSupported;

    size_t textureAlignment, texturePitchAlignment, surfaceAlignment;
    int maxTexture1D, maxTexture1DMipmap, maxTexture1DLinear, maxTexture1DLayered[2];
    int maxTexture2D[2], maxTexture2DMipmap[2], maxTexture2DLinear[3], maxTexture2DGather[2];
    int maxTexture2DLayered[3], maxTexture3D[3], maxTexture3DAlt[3];
    int maxTextureCubemap, maxTextureCubemapLayered[2];
    int maxSurface1D, maxSurface1DLayered[2], maxSurface2D[2], maxSurface2DLayered[3];
    int maxSurface3D[3], maxSurfaceCubemap, maxSurfaceCubemapLayered[2];

    int deviceOverlap, asyncEngineCount, concurrentKernels, streamPrioritiesSupported;
    int unifiedAddressing, canMapHostMemory, hostRegisterSupported, hostNativeAtomicSupported;
    int canUseHostPointerForRegisteredMem, managedMemory, concurrentManagedAccess;
    int directManagedMemAccessFromHost, pageableMemoryAccess;
    int pageableMemoryAccessUsesHostPageTables, memoryPoolsSupported, ipcEventSupported;
    int computePreemptionSupported, cooperativeLaunch, cooperativeMultiDeviceLaunch, clusterLaunch;

    /* Every device reports zeros for these. */
    int gpuDirectRDMASupported, hostRegisterReadOnlySupported, unifiedFunctionPointers;
    int sparseCudaArraySupported, deferredMappingCudaArraySupported,
        timelineSemaphoreInteropSupported;
    unsigned memoryPoolSupportedHandleTypes, luidDeviceNodeMask;
    char luid[8];
} c2clDeviceProp;

typedef enum c2clDeviceAttr {
    c2clDevAttrMaxThreadsPerBlock = 1,
    c2clDevAttrMaxBlockDimX = 2,
    c2clDevAttrMaxBlockDimY = 3,
    c2clDevAttrMaxBlockDimZ = 4,
    c2clDevAttrMaxGridDimX = 5,
    c2clDevAttrMaxGridDimY = 6,
    c2clDevAttrMaxGridDimZ = 7,
    c2clDevAttrMaxSharedMemoryPerBlock = 8,
    c2clDevAttrTotalConstantMemory = 9,
    c2clDevAttrWarpSize = 10,
    c2clDevAttrMaxPitch = 11,
    c2clDevAttrMaxRegistersPerBlock = 12,
    c2clDevAttrClockRate = 13,
    c2clDevAttrTextureAlignment = 14,
    c2clDevAttrGpuOverlap = 15,
    c2clDevAttrMultiProcessorCount = 16,
    c2clDevAttrKernelExecTimeout = 17,
    c2clDevAttrIntegrated = 18,
    c2clDevAttrCanMapHostMemory = 19,
    c2clDevAttrComputeMode = 20,
    c2clDevAttrMaxTexture1DWidth = 21,
    c2clDevAttrMaxTexture2DWidth = 22,
    c2clDevAttrMaxTexture2DHeight = 23,
    c2clDevAttrMaxTexture3DWidth = 24,
    c2clDevAttrMaxTexture3DHeight = 25,
    c2clDevAttrMaxTexture3DDepth = 26,
    c2clDevAttrMaxTexture2DLayeredWidth = 27,
    c2clDevAttrMaxTexture2DLayeredHeight = 28,
    c2clDevAttrMaxTexture2DLayeredLayers = 29,
    c2clDevAttrSurfaceAlignment = 30,
    c2clDevAttrConcurrentKernels = 31,
    c2clDevAttrEccEnabled = 32,
    c2clDevAttrPciBusId = 33,
    c2clDevAttrPciDeviceId = 34,
    c2clDevAttrTccDriver = 35,
    c2clDevAttrMemoryClockRate = 36,
    c2clDevAttrGlobalMemoryBusWidth = 37,
    c2clDevAttrL2CacheSize = 38,
    c2clDevAttrMaxThreadsPerMultiProcessor = 39,
    c2clDevAttrAsyncEngineCount = 40,
    c2clDevAttrUnifiedAddressing = 41,
    c2clDevAttrMaxTexture1DLayeredWidth = 42,
    c2clDevAttrMaxTexture1DLayeredLayers = 43,
    c2clDevAttrPciDomainId = 50,
    c2clDevAttrTexturePitchAlignment = 51,
    c2clDevAttrMaxTextureCubemapWidth = 52,
    c2clDevAttrMaxSurface1DWidth = 55,
    c2clDevAttrMaxSurface2DWidth = 56,
    c2clDevAttrMaxSurface2DHeight = 57,
    c2clDevAttrMaxSurface3DWidth = 58,
    c2clDevAttrMaxSurface3DHeight = 59,
    c2clDevAttrMaxSurface3DDepth = 60,
    c2clDevAttrMaxTexture1DLinearWidth = 69,
    c2clDevAttrMaxTexture2DLinearWidth = 70,
    c2clDevAttrMaxTexture2DLinearHeight = 71,
    c2clDevAttrMaxTexture2DLinearPitch = 72,
    c2clDevAttrComputeCapabilityMajor = 75,
    c2clDevAttrComputeCapabilityMinor = 76,
    c2clDevAttrStreamPrioritiesSupported = 78,
    c2clDevAttrGlobalL1CacheSupported = 79,
    c2clDevAttrLocalL1CacheSupported = 80,
    c2clDevAttrMaxSharedMemoryPerMultiprocessor = 81,
    c2clDevAttrMaxRegistersPerMultiprocessor = 82,
    c2clDevAttrManagedMemory = 83,
    c2clDevAttrIsMultiGpuBoard = 84,
    c2clDevAttrMultiGpuBoardGroupID = 85,
    c2clDevAttrHostNativeAtomicSupported = 86,
    c2clDevAttrSingleToDoublePrecisionPerfRatio = 87,
    c2clDevAttrPageableMemoryAccess = 88,
    c2clDevAttrConcurrentManagedAccess = 89,
    c2clDevAttrComputePreemptionSupported = 90,
    c2clDevAttrCanUseHostPointerForRegisteredMem = 91,
    c2clDevAttrCooperativeLaunch = 95,
    c2clDevAttrCooperativeMultiDeviceLaunch = 96,
    c2clDevAttrMaxSharedMemoryPerBlockOptin = 97,
    c2clDevAttrHostRegisterSupported = 99,
    c2clDevAttrPageableMemoryAccessUsesHostPageTables = 100,
    c2clDevAttrDirectManagedMemAccessFromHost = 101,
    c2clDevAttrMaxBlocksPerMultiprocessor = 106,
    c2clDevAttrMaxPersistingL2CacheSize = 108,
    c2clDevAttrMaxAccessPolicyWindowSize = 109,
    c2clDevAttrReservedSharedMemoryPerBlock = 111,
    c2clDevAttrSparseCudaArraySupported = 112,
    c2clDevAttrHostRegisterReadOnlySupported = 113,
    c2clDevAttrTimelineSemaphoreInteropSupported = 114,
    c2clDevAttrMemoryPoolsSupported = 115,
    c2clDevAttrGPUDirectRDMASupported = 116,
    c2clDevAttrMemoryPoolSupportedHandleTypes = 119,
    c2clDevAttrClusterLaunch = 120,
    c2clDevAttrDeferredMappingCudaArraySupported = 121,
    c2clDevAttrIpcEventSupport = 125
} c2clDeviceAttr;

typedef enum c2clComputeMode {
    c2clComputeModeDefault,
    c2clComputeModeExclusive,
    c2clComputeModeProhibited,
    c2clComputeModeExclusiveProcess
} c2clComputeMode;

typedef enum c2clLimit {
    c2clLimitStackSize,
    c2clLimitPrintfFifoSize,
    c2clLimitMallocHeapSize,
    c2clLimitDevRuntimeSyncDepth,
    c2clLimitDevRuntimePendingLaunchCount,
    c2clLimitMaxL2FetchGranularity,
    c2clLimitPersistingL2CacheSize
} c2clLimit;

typedef enum c2clFuncCache {
    c2clFuncCachePreferNone,
    c2clFuncCachePreferShared,
    c2clFuncCachePreferL1,
    c2clFuncCachePreferEqual
} c2clFuncCache;

typedef enum c2clSharedMemConfig {
    c2clSharedMemBankSizeDefault,
    c2clSharedMemBankSizeFourByte,
    c2clSharedMemBankSizeEightByte
} c2clSharedMemConfig;

typedef enum c2clDeviceP2PAttr {
    c2clDevP2PAttrPerformanceRank = 1,
    c2clDevP2PAttrAccessSupported,
    c2clDevP2PAttrNativeAtomicSupported,
    c2clDevP2PAttrCudaArrayAccessSupported
} c2clDeviceP2PAttr;

typedef enum c2clGetDriverEntryPointFlags {
    c2clEnableDefault,
    c2clEnableLegacyStream
} c2clGetDriverEntryPointFlags;

typedef enum c2clDriverEntryPointQueryResult {
    c2clDriverEntryPointSuccess,
    c2clDriverEntryPointSymbolNotFound,
    c2clDriverEntryPointVersionNotSufficent
} c2clDriverEntryPointQueryResult;

C2CL_BEGIN_C
c2clError_t c2clGetDeviceCount(int *count);
c2clError_t c2clGetDevice(int *device);
c2clError_t c2clSetDevice(int device);
c2clError_t c2clChooseDevice(int *device, const c2clDeviceProp *wanted);
c2clError_t c2clInitDevice(int device, unsigned device_flags, unsigned flags);
c2clError_t c2clSetDeviceFlags(unsigned flags);
c2clError_t c2clGetDeviceFlags(unsigned *flags);
c2clError_t c2clDeviceSynchronize(void);
c2clError_t c2clDeviceReset(void);

c2clError_t c2clGetDeviceProperties(c2clDeviceProp *properties, int device);
c2clError_t c2clDeviceGetAttribute(int *value, c2clDeviceAttr attribute, int device);
c2clError_t c2clDeviceGetPCIBusId(char *text, int size, int device);
c2clError_t c2clDeviceGetByPCIBusId(int *device, const char *text);
c2clError_t c2clDriverGetVersion(int *version);
c2clError_t c2clGetDriverEntryPoint(const char *name, void **function, unsigned long long flags,
                                    c2clDriverEntryPointQueryResult *result C2CL_DEFAULT(0));
c2clError_t
c2clGetDriverEntryPointByVersion(const char *name, void **function, unsigned version,
                                 unsigned long long flags,
                                 c2clDriverEntryPointQueryResult *result C2CL_DEFAULT(0));
c2clError_t c2clRuntimeGetVersion(int *version);

c2clError_t c2clDeviceSetLimit(c2clLimit limit, size_t value);
c2clError_t c2clDeviceGetLimit(size_t *value, c2clLimit limit);
c2clError_t c2clDeviceSetCacheConfig(c2clFuncCache preference);
c2clError_t c2clDeviceGetCacheConfig(c2clFuncCache *preference);
c2clError_t c2clDeviceSetSharedMemConfig(c2clSharedMemConfig preference);
c2clError_t c2clDeviceGetSharedMemConfig(c2clSharedMemConfig *preference);
c2clError_t c2clCtxResetPersistingL2Cache(void);

c2clError_t c2clDeviceCanAccessPeer(int *can, int device, int peer);
c2clError_t c2clDeviceEnablePeerAccess(int peer, unsigned flags);
c2clError_t c2clDeviceDisablePeerAccess(int peer);
c2clError_t c2clDeviceGetP2PAttribute(int *value, c2clDeviceP2PAttr attribute, int device,
                                      int peer);

c2clError_t c2clProfilerStart(void);
c2clError_t c2clProfilerStop(void);
C2CL_END_C

#endif
