/* What a call depends on beside its arguments: the file that makes it. */
#ifndef CUDA2CL_RUNTIME_CALLER_H
#define CUDA2CL_RUNTIME_CALLER_H

#ifdef __cplusplus
extern "C" {
#endif

/* A kernel is known by the address of its stub, and a variable by that of its host copy. The linker
   merges those of a header's templates, and the loader those of one name in several libraries,
   although each has device code of its own. So a file says who it is when it registers or names
   one. The functions that do so are static, and many stand in for an exported one by a macro. */
typedef struct {
    void *library;
} C2clFile;

extern void *c2cl_library __asm__("__dso_handle") __attribute__((visibility("hidden")));
static C2clFile c2cl_this_file __attribute__((unused)) = {&c2cl_library};

/* An address that stands for just the kernel or variable that this file means. */
const void *c2clResolve(const C2clFile *file, const void *address);

#if !defined(C2CL_FRONTEND) && !defined(C2CL_IN_RUNTIME)
#define C2CL_NAMES_CALLER
#define C2CL_HERE(address) c2clResolve(&c2cl_this_file, address)
#else
#define C2CL_HERE(address) (address)
#endif

#ifdef __cplusplus
}
#endif

/* With --default-stream per-thread, stream 0 is the calling thread's own in this file alone. */
#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM) && defined(C2CL_NAMES_CALLER)
#define c2clEventRecord c2clEventRecordPerThread
#define c2clEventRecordWithFlags c2clEventRecordWithFlagsPerThread
#define c2clFreeAsync c2clFreeAsyncPerThread
#define c2clGetOpenCLQueue c2clGetOpenCLQueuePerThread
#define c2clGraphLaunch c2clGraphLaunchPerThread
#define c2clGraphUpload c2clGraphUploadPerThread
#define c2clLaunchCooperativeKernel c2clLaunchCooperativeKernelPerThread
#define c2clLaunchHostFunc c2clLaunchHostFuncPerThread
#define c2clLaunchKernel c2clLaunchKernelPerThread
#define c2clMallocAsync c2clMallocAsyncPerThread
#define c2clMallocFromPoolAsync c2clMallocFromPoolAsyncPerThread
#define c2clMemPrefetchAsync c2clMemPrefetchAsyncPerThread
#define c2clMemcpy c2clMemcpyPerThread
#define c2clMemcpy2D c2clMemcpy2DPerThread
#define c2clMemcpy2DArrayToArray c2clMemcpy2DArrayToArrayPerThread
#define c2clMemcpy2DAsync c2clMemcpy2DAsyncPerThread
#define c2clMemcpy2DFromArray c2clMemcpy2DFromArrayPerThread
#define c2clMemcpy2DFromArrayAsync c2clMemcpy2DFromArrayAsyncPerThread
#define c2clMemcpy2DToArray c2clMemcpy2DToArrayPerThread
#define c2clMemcpy2DToArrayAsync c2clMemcpy2DToArrayAsyncPerThread
#define c2clMemcpy3D c2clMemcpy3DPerThread
#define c2clMemcpy3DAsync c2clMemcpy3DAsyncPerThread
#define c2clMemcpy3DPeer c2clMemcpy3DPeerPerThread
#define c2clMemcpy3DPeerAsync c2clMemcpy3DPeerAsyncPerThread
#define c2clMemcpyArrayToArray c2clMemcpyArrayToArrayPerThread
#define c2clMemcpyAsync c2clMemcpyAsyncPerThread
#define c2clMemcpyBatchAsync c2clMemcpyBatchAsyncPerThread
#define c2clMemcpyFromArray c2clMemcpyFromArrayPerThread
#define c2clMemcpyFromArrayAsync c2clMemcpyFromArrayAsyncPerThread
#define c2clMemcpyFromSymbol c2clMemcpyFromSymbolPerThread
#define c2clMemcpyFromSymbolAsync c2clMemcpyFromSymbolAsyncPerThread
#define c2clMemcpyPeer c2clMemcpyPeerPerThread
#define c2clMemcpyPeerAsync c2clMemcpyPeerAsyncPerThread
#define c2clMemcpyToArray c2clMemcpyToArrayPerThread
#define c2clMemcpyToArrayAsync c2clMemcpyToArrayAsyncPerThread
#define c2clMemcpyToSymbol c2clMemcpyToSymbolPerThread
#define c2clMemcpyToSymbolAsync c2clMemcpyToSymbolAsyncPerThread
#define c2clMemset c2clMemsetPerThread
#define c2clMemset2D c2clMemset2DPerThread
#define c2clMemset2DAsync c2clMemset2DAsyncPerThread
#define c2clMemset3D c2clMemset3DPerThread
#define c2clMemset3DAsync c2clMemset3DAsyncPerThread
#define c2clMemsetAsync c2clMemsetAsyncPerThread
#define c2clStreamAddCallback c2clStreamAddCallbackPerThread
#define c2clStreamAttachMemAsync c2clStreamAttachMemAsyncPerThread
#define c2clStreamBeginCapture c2clStreamBeginCapturePerThread
#define c2clStreamBeginCaptureToGraph c2clStreamBeginCaptureToGraphPerThread
#define c2clStreamEndCapture c2clStreamEndCapturePerThread
#define c2clStreamGetAttribute c2clStreamGetAttributePerThread
#define c2clStreamGetCaptureInfo c2clStreamGetCaptureInfoPerThread
#define c2clStreamGetDevice c2clStreamGetDevicePerThread
#define c2clStreamGetFlags c2clStreamGetFlagsPerThread
#define c2clStreamGetId c2clStreamGetIdPerThread
#define c2clStreamGetPriority c2clStreamGetPriorityPerThread
#define c2clStreamIsCapturing c2clStreamIsCapturingPerThread
#define c2clStreamQuery c2clStreamQueryPerThread
#define c2clStreamSetAttribute c2clStreamSetAttributePerThread
#define c2clStreamSynchronize c2clStreamSynchronizePerThread
#define c2clStreamUpdateCaptureDependencies c2clStreamUpdateCaptureDependenciesPerThread
#define c2clStreamWaitEvent c2clStreamWaitEventPerThread
#endif

#endif
