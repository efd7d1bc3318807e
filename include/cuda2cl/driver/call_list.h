/* The functions of the driver API, for whoever defines C2CL_DRIVER_CALL(name, parameters...). */
C2CL_DRIVER_CALL(cuInit, unsigned flags);
C2CL_DRIVER_CALL(cuDriverGetVersion, int *version);
C2CL_DRIVER_CALL(cuGetErrorName, CUresult error, const char **name);
C2CL_DRIVER_CALL(cuGetErrorString, CUresult error, const char **text);
C2CL_DRIVER_CALL(cuDeviceGet, CUdevice *device, int ordinal);
C2CL_DRIVER_CALL(cuDeviceGetName, char *name, int size, CUdevice device);
C2CL_DRIVER_CALL(cuDeviceGetUuid, CUuuid *uuid, CUdevice device);
C2CL_DRIVER_CALL(cuDeviceTotalMem, size_t *size, CUdevice device);
C2CL_DRIVER_CALL(cuDeviceComputeCapability, int *major, int *minor, CUdevice device);
C2CL_DRIVER_CALL(cuDeviceGetAttribute, int *value, CUdevice_attribute attribute, CUdevice device);
C2CL_DRIVER_CALL(cuDeviceGetCount, int *count);
C2CL_DRIVER_CALL(cuDeviceGetPCIBusId, char *text, int size, CUdevice device);
C2CL_DRIVER_CALL(cuDeviceGetByPCIBusId, CUdevice *device, const char *text);
C2CL_DRIVER_CALL(cuDeviceCanAccessPeer, int *can, CUdevice device, CUdevice peer);
C2CL_DRIVER_CALL(cuDeviceGetP2PAttribute, int *value, CUdevice_P2PAttribute attribute,
                 CUdevice device, CUdevice peer);

C2CL_DRIVER_CALL(cuCtxPushCurrent, CUcontext context);
C2CL_DRIVER_CALL(cuCtxPopCurrent, CUcontext *context);
C2CL_DRIVER_CALL(cuCtxSetCurrent, CUcontext context);
C2CL_DRIVER_CALL(cuCtxGetCurrent, CUcontext *context);
C2CL_DRIVER_CALL(cuCtxCreate_v2, CUcontext *context, unsigned flags, CUdevice device);
C2CL_DRIVER_CALL(cuCtxCreate_v4, CUcontext *context, CUctxCreateParams *extras, unsigned flags,
                 CUdevice device);
C2CL_DRIVER_CALL(cuCtxDestroy, CUcontext context);
C2CL_DRIVER_CALL(cuCtxGetFlags, unsigned *flags);
C2CL_DRIVER_CALL(cuCtxGetApiVersion, CUcontext context, unsigned *version);
C2CL_DRIVER_CALL(cuDevicePrimaryCtxRetain, CUcontext *context, CUdevice device);
C2CL_DRIVER_CALL(cuDevicePrimaryCtxRelease, CUdevice device);
C2CL_DRIVER_CALL(cuDevicePrimaryCtxReset, CUdevice device);
C2CL_DRIVER_CALL(cuDevicePrimaryCtxSetFlags, CUdevice device, unsigned flags);
C2CL_DRIVER_CALL(cuDevicePrimaryCtxGetState, CUdevice device, unsigned *flags, int *is_active);
C2CL_DRIVER_CALL(cuCtxGetDevice, CUdevice *device);
C2CL_DRIVER_CALL(cuCtxSynchronize, void);
C2CL_DRIVER_CALL(cuCtxSetLimit, CUlimit limit, size_t value);
C2CL_DRIVER_CALL(cuCtxGetLimit, size_t *value, CUlimit limit);
C2CL_DRIVER_CALL(cuCtxSetCacheConfig, CUfunc_cache preference);
C2CL_DRIVER_CALL(cuCtxGetCacheConfig, CUfunc_cache *preference);
C2CL_DRIVER_CALL(cuCtxGetStreamPriorityRange, int *least, int *greatest);
C2CL_DRIVER_CALL(cuCtxEnablePeerAccess, CUcontext peer, unsigned flags);
C2CL_DRIVER_CALL(cuCtxDisablePeerAccess, CUcontext peer);
C2CL_DRIVER_CALL(cuProfilerStart, void);
C2CL_DRIVER_CALL(cuProfilerStop, void);

C2CL_DRIVER_CALL(cuStreamCreate, CUstream *stream, unsigned flags);
C2CL_DRIVER_CALL(cuStreamCreateWithPriority, CUstream *stream, unsigned flags, int priority);
C2CL_DRIVER_CALL(cuStreamDestroy, CUstream stream);
C2CL_DRIVER_CALL(cuStreamSynchronize, CUstream stream);
C2CL_DRIVER_CALL(cuStreamQuery, CUstream stream);
C2CL_DRIVER_CALL(cuStreamGetFlags, CUstream stream, unsigned *flags);
C2CL_DRIVER_CALL(cuStreamGetCtx, CUstream stream, CUcontext *context);
C2CL_DRIVER_CALL(cuStreamGetId, CUstream stream, unsigned long long *id);
C2CL_DRIVER_CALL(cuStreamGetDevice, CUstream stream, CUdevice *device);
C2CL_DRIVER_CALL(cuStreamGetPriority, CUstream stream, int *priority);
C2CL_DRIVER_CALL(cuStreamWaitEvent, CUstream stream, CUevent event, unsigned flags);
C2CL_DRIVER_CALL(cuLaunchHostFunc, CUstream stream, CUhostFn function, void *data);
C2CL_DRIVER_CALL(cuEventCreate, CUevent *event, unsigned flags);
C2CL_DRIVER_CALL(cuEventDestroy, CUevent event);
C2CL_DRIVER_CALL(cuEventRecord, CUevent event, CUstream stream);
C2CL_DRIVER_CALL(cuEventRecordWithFlags, CUevent event, CUstream stream, unsigned flags);
C2CL_DRIVER_CALL(cuEventQuery, CUevent event);
C2CL_DRIVER_CALL(cuEventSynchronize, CUevent event);
C2CL_DRIVER_CALL(cuEventElapsedTime, float *milliseconds, CUevent start, CUevent end);
C2CL_DRIVER_CALL(cuStreamBeginCapture, CUstream stream, CUstreamCaptureMode mode);
C2CL_DRIVER_CALL(cuStreamIsCapturing, CUstream stream, CUstreamCaptureStatus *status);
C2CL_DRIVER_CALL(cuStreamEndCapture, CUstream stream, CUgraph *graph);
C2CL_DRIVER_CALL(cuGraphInstantiate, CUgraphExec *instance, CUgraph graph,
                 unsigned long long flags);
C2CL_DRIVER_CALL(cuGraphLaunch, CUgraphExec instance, CUstream stream);
C2CL_DRIVER_CALL(cuGraphExecDestroy, CUgraphExec instance);
C2CL_DRIVER_CALL(cuGraphDestroy, CUgraph graph);

C2CL_DRIVER_CALL(cuMemAlloc, CUdeviceptr *address, size_t size);
C2CL_DRIVER_CALL(cuMemAllocPitch, CUdeviceptr *address, size_t *pitch, size_t width, size_t height,
                 unsigned element_size);
C2CL_DRIVER_CALL(cuMemAllocManaged, CUdeviceptr *address, size_t size, unsigned flags);
C2CL_DRIVER_CALL(cuMemAllocAsync, CUdeviceptr *address, size_t size, CUstream stream);
C2CL_DRIVER_CALL(cuMemHostGetDevicePointer, CUdeviceptr *address, void *on_host, unsigned flags);
C2CL_DRIVER_CALL(cuMemFree, CUdeviceptr address);
C2CL_DRIVER_CALL(cuMemFreeAsync, CUdeviceptr address, CUstream stream);
C2CL_DRIVER_CALL(cuMemGetInfo, size_t *available, size_t *total);
C2CL_DRIVER_CALL(cuMemGetAddressRange, CUdeviceptr *start, size_t *size, CUdeviceptr address);
C2CL_DRIVER_CALL(cuPointerGetAttribute, void *value, CUpointer_attribute attribute,
                 CUdeviceptr address);
C2CL_DRIVER_CALL(cuPointerGetAttributes, unsigned count, CUpointer_attribute *attributes,
                 void **values, CUdeviceptr address);
C2CL_DRIVER_CALL(cuMemAllocHost, void **pointer, size_t size);
C2CL_DRIVER_CALL(cuMemHostAlloc, void **pointer, size_t size, unsigned flags);
C2CL_DRIVER_CALL(cuMemFreeHost, void *pointer);
C2CL_DRIVER_CALL(cuMemHostRegister, void *pointer, size_t size, unsigned flags);
C2CL_DRIVER_CALL(cuMemHostUnregister, void *pointer);
C2CL_DRIVER_CALL(cuMemHostGetFlags, unsigned *flags, void *pointer);
C2CL_DRIVER_CALL(cuMemcpy2DUnaligned, const CUDA_MEMCPY2D *copy);
C2CL_DRIVER_CALL(cuMemcpy, CUdeviceptr to, CUdeviceptr from, size_t size);
C2CL_DRIVER_CALL(cuMemcpyAsync, CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream);
C2CL_DRIVER_CALL(cuMemcpyHtoD, CUdeviceptr to, const void *from, size_t size);
C2CL_DRIVER_CALL(cuMemcpyHtoDAsync, CUdeviceptr to, const void *from, size_t size, CUstream stream);
C2CL_DRIVER_CALL(cuMemcpyDtoH, void *to, CUdeviceptr from, size_t size);
C2CL_DRIVER_CALL(cuMemcpyDtoHAsync, void *to, CUdeviceptr from, size_t size, CUstream stream);
C2CL_DRIVER_CALL(cuMemcpyDtoD, CUdeviceptr to, CUdeviceptr from, size_t size);
C2CL_DRIVER_CALL(cuMemcpyDtoDAsync, CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream);
C2CL_DRIVER_CALL(cuMemcpyPeer, CUdeviceptr to, CUcontext to_context, CUdeviceptr from,
                 CUcontext from_context, size_t size);
C2CL_DRIVER_CALL(cuMemcpyPeerAsync, CUdeviceptr to, CUcontext to_context, CUdeviceptr from,
                 CUcontext from_context, size_t size, CUstream stream);
C2CL_DRIVER_CALL(cuMemcpy2D, const CUDA_MEMCPY2D *copy);
C2CL_DRIVER_CALL(cuMemcpy2DAsync, const CUDA_MEMCPY2D *copy, CUstream stream);
C2CL_DRIVER_CALL(cuMemcpy3D, const CUDA_MEMCPY3D *copy);
C2CL_DRIVER_CALL(cuMemcpy3DAsync, const CUDA_MEMCPY3D *copy, CUstream stream);
C2CL_DRIVER_CALL(cuMemsetD8, CUdeviceptr to, unsigned char value, size_t count);
C2CL_DRIVER_CALL(cuMemsetD8Async, CUdeviceptr to, unsigned char value, size_t count,
                 CUstream stream);
C2CL_DRIVER_CALL(cuMemsetD2D8Async, CUdeviceptr to, size_t pitch, unsigned char value, size_t width,
                 size_t height, CUstream stream);
C2CL_DRIVER_CALL(cuMemsetD2D8, CUdeviceptr to, size_t pitch, unsigned char value, size_t width,
                 size_t height);
C2CL_DRIVER_CALL(cuMemsetD16, CUdeviceptr to, unsigned short value, size_t count);
C2CL_DRIVER_CALL(cuMemsetD16Async, CUdeviceptr to, unsigned short value, size_t count,
                 CUstream stream);
C2CL_DRIVER_CALL(cuMemsetD2D16Async, CUdeviceptr to, size_t pitch, unsigned short value,
                 size_t width, size_t height, CUstream stream);
C2CL_DRIVER_CALL(cuMemsetD2D16, CUdeviceptr to, size_t pitch, unsigned short value, size_t width,
                 size_t height);
C2CL_DRIVER_CALL(cuMemsetD32, CUdeviceptr to, unsigned value, size_t count);
C2CL_DRIVER_CALL(cuMemsetD32Async, CUdeviceptr to, unsigned value, size_t count, CUstream stream);
C2CL_DRIVER_CALL(cuMemsetD2D32Async, CUdeviceptr to, size_t pitch, unsigned value, size_t width,
                 size_t height, CUstream stream);
C2CL_DRIVER_CALL(cuMemsetD2D32, CUdeviceptr to, size_t pitch, unsigned value, size_t width,
                 size_t height);

C2CL_DRIVER_CALL(cuMemGetAllocationGranularity, size_t *size, const CUmemAllocationProp *kind,
                 CUmemAllocationGranularity_flags which);
C2CL_DRIVER_CALL(cuMemCreate, CUmemGenericAllocationHandle *memory, size_t size,
                 const CUmemAllocationProp *kind, unsigned long long flags);
C2CL_DRIVER_CALL(cuMemRelease, CUmemGenericAllocationHandle memory);
C2CL_DRIVER_CALL(cuMemAddressReserve, CUdeviceptr *start, size_t size, size_t alignment,
                 CUdeviceptr wish, unsigned long long flags);
C2CL_DRIVER_CALL(cuMemAddressFree, CUdeviceptr start, size_t size);
C2CL_DRIVER_CALL(cuMemMap, CUdeviceptr start, size_t size, size_t offset,
                 CUmemGenericAllocationHandle memory, unsigned long long flags);
C2CL_DRIVER_CALL(cuMemUnmap, CUdeviceptr start, size_t size);
C2CL_DRIVER_CALL(cuMemSetAccess, CUdeviceptr start, size_t size, const CUmemAccessDesc *access,
                 size_t count);
C2CL_DRIVER_CALL(cuTensorMapEncodeTiled, CUtensorMap *map, CUtensorMapDataType type,
                 cuuint32_t rank, void *address, const cuuint64_t *sizes, const cuuint64_t *strides,
                 const cuuint32_t *box, const cuuint32_t *steps, CUtensorMapInterleave interleave,
                 CUtensorMapSwizzle swizzle, CUtensorMapL2promotion promotion,
                 CUtensorMapFloatOOBfill fill);
C2CL_DRIVER_CALL(cuTensorMapEncodeIm2col, CUtensorMap *map, CUtensorMapDataType type,
                 cuuint32_t rank, void *address, const cuuint64_t *sizes, const cuuint64_t *strides,
                 const int *lower, const int *upper, cuuint32_t channels, cuuint32_t pixels,
                 const cuuint32_t *steps, CUtensorMapInterleave interleave,
                 CUtensorMapSwizzle swizzle, CUtensorMapL2promotion promotion,
                 CUtensorMapFloatOOBfill fill);

C2CL_DRIVER_CALL(cuArray3DCreate, CUarray *array, const CUDA_ARRAY3D_DESCRIPTOR *about);
C2CL_DRIVER_CALL(cuArrayCreate, CUarray *array, const CUDA_ARRAY_DESCRIPTOR *about);
C2CL_DRIVER_CALL(cuSurfObjectCreate, CUsurfObject *surface, const CUDA_RESOURCE_DESC *given);
C2CL_DRIVER_CALL(cuTexObjectCreate, CUtexObject *texture, const CUDA_RESOURCE_DESC *resource,
                 const CUDA_TEXTURE_DESC *sampling, const void *view);
C2CL_DRIVER_CALL(cuArrayDestroy, CUarray array);
C2CL_DRIVER_CALL(cuTexObjectDestroy, CUtexObject texture);
C2CL_DRIVER_CALL(cuSurfObjectDestroy, CUsurfObject surface);

C2CL_DRIVER_CALL(cuModuleLoad, CUmodule *module, const char *path);
C2CL_DRIVER_CALL(cuModuleLoadData, CUmodule *module, const void *image);
C2CL_DRIVER_CALL(cuModuleLoadFatBinary, CUmodule *module, const void *image);
C2CL_DRIVER_CALL(cuModuleLoadDataEx, CUmodule *module, const void *image, unsigned count,
                 CUjit_option *options, void **values);
C2CL_DRIVER_CALL(cuModuleGetFunction, CUfunction *function, CUmodule module, const char *name);
C2CL_DRIVER_CALL(cuModuleGetGlobal, CUdeviceptr *address, size_t *size, CUmodule module,
                 const char *name);
C2CL_DRIVER_CALL(cuLibraryGetGlobal, CUdeviceptr *address, size_t *size, CUlibrary library,
                 const char *name);
C2CL_DRIVER_CALL(cuModuleUnload, CUmodule module);
C2CL_DRIVER_CALL(cuLibraryLoadData, CUlibrary *library, const void *image, CUjit_option *options,
                 void **values, unsigned count, CUlibraryOption *hints, void **hint_values,
                 unsigned hint_count);
C2CL_DRIVER_CALL(cuLibraryLoadFromFile, CUlibrary *library, const char *path, CUjit_option *options,
                 void **values, unsigned count, CUlibraryOption *hints, void **hint_values,
                 unsigned hint_count);
C2CL_DRIVER_CALL(cuLibraryUnload, CUlibrary library);
C2CL_DRIVER_CALL(cuLibraryGetKernel, CUkernel *kernel, CUlibrary library, const char *name);
C2CL_DRIVER_CALL(cuKernelGetFunction, CUfunction *function, CUkernel kernel);

C2CL_DRIVER_CALL(cuLinkCreate, unsigned count, CUjit_option *options, void **values,
                 CUlinkState *state);
C2CL_DRIVER_CALL(cuLinkAddData, CUlinkState state, CUjitInputType type, void *data, size_t size,
                 const char *name, unsigned count, CUjit_option *options, void **values);
C2CL_DRIVER_CALL(cuLinkAddFile, CUlinkState state, CUjitInputType type, const char *path,
                 unsigned count, CUjit_option *options, void **values);
C2CL_DRIVER_CALL(cuLinkComplete, CUlinkState state, void **image, size_t *size);
C2CL_DRIVER_CALL(cuLinkDestroy, CUlinkState state);

C2CL_DRIVER_CALL(cuLaunchKernel, CUfunction function, unsigned grid_x, unsigned grid_y,
                 unsigned grid_z, unsigned block_x, unsigned block_y, unsigned block_z,
                 unsigned shared_size, CUstream stream, void **arguments, void **extra);
C2CL_DRIVER_CALL(cuLaunchCooperativeKernel, CUfunction function, unsigned grid_x, unsigned grid_y,
                 unsigned grid_z, unsigned block_x, unsigned block_y, unsigned block_z,
                 unsigned shared_size, CUstream stream, void **arguments);
C2CL_DRIVER_CALL(cuLaunchKernelEx, const CUlaunchConfig *how, CUfunction function, void **arguments,
                 void **extra);
C2CL_DRIVER_CALL(cuFuncGetAttribute, int *value, CUfunction_attribute attribute,
                 CUfunction function);
C2CL_DRIVER_CALL(cuFuncSetAttribute, CUfunction function, CUfunction_attribute attribute,
                 int value);
C2CL_DRIVER_CALL(cuFuncSetCacheConfig, CUfunction function, CUfunc_cache preference);
C2CL_DRIVER_CALL(cuOccupancyMaxActiveBlocksPerMultiprocessor, int *blocks, CUfunction function,
                 int block_size, size_t shared_size);
C2CL_DRIVER_CALL(cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, int *blocks,
                 CUfunction function, int block_size, size_t shared_size, unsigned flags);
C2CL_DRIVER_CALL(cuOccupancyMaxPotentialBlockSize, int *grid_size, int *block_size,
                 CUfunction function, CUoccupancyB2DSize size_for, size_t shared_size, int limit);
C2CL_DRIVER_CALL(cuGetProcAddress, const char *name, void **function, int version, cuuint64_t flags,
                 CUdriverProcAddressQueryResult *result);
