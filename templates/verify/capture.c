// The CUDA side of `cuda2cl verify`: a library that NVIDIA's driver loads into an unchanged program
// when CUDA_INJECTION64_PATH names it. It is built with nvcc, on the machine that has the GPU.
// Times come from CUPTI's activity records, and data from its callbacks on the driver API, which
// every call of the CUDA runtime ends in.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "trace_writer.h"

#include <cuda.h>
#include <cupti.h>
#include <dlfcn.h>
#include <execinfo.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#if CUDA_VERSION < 12040
#error "cuda2cl verify needs CUDA 12.4 or later, which can list the parameters of a kernel"
#elif CUDA_VERSION < 13000
typedef CUpti_ActivityKernel9 KernelRecord;
typedef CUpti_ActivityMemcpy5 CopyRecord;
#else
typedef CUpti_ActivityKernel10 KernelRecord;
typedef CUpti_ActivityMemcpy6 CopyRecord;
#endif

enum { ACTIVITY_BUFFER_SIZE = 8 << 20, MAX_ARGUMENTS = 1024, EMPTY_LAUNCHES = 16 };

#define EMPTY_KERNEL "c2cl_empty"

// Looked up at run time, so that building needs no driver.
#define DRIVER_FUNCTIONS(X)                                                                        \
    X(cuDeviceGetName)                                                                             \
    X(cuCtxPushCurrent_v2)                                                                         \
    X(cuCtxPopCurrent_v2)                                                                          \
    X(cuModuleLoadData)                                                                            \
    X(cuModuleGetFunction)                                                                         \
    X(cuLaunchKernel)                                                                              \
    X(cuCtxSynchronize)                                                                            \
    X(cuStreamIsCapturing)                                                                         \
    X(cuFuncGetParamInfo)                                                                          \
    X(cuKernelGetParamInfo)                                                                        \
    X(cuPointerGetAttribute)                                                                       \
    X(cuMemsetD8_v2)                                                                               \
    X(cuMemcpy)

static struct {
#define DECLARE(name) __typeof__(name) *name;
    DRIVER_FUNCTIONS(DECLARE)
} driver;

static void fail(const char *what, const char *why) {
    fprintf(stderr, "cuda2cl: cannot trace the CUDA program: %s: %s\n", what, why);
    _exit(2);
}

static void check(CUptiResult result) {
    const char *why = "unknown error";
    if (result == CUPTI_SUCCESS)
        return;
    cuptiGetResultString(result, &why);
    fail("CUPTI", why);
}

static void *find_in_driver(const char *name) {
    void *library = dlopen("libcuda.so.1", RTLD_NOW);
    void *function = library ? dlsym(library, name) : NULL;
    if (!function)
        fail(name, "the driver lacks it");
    return function;
}

// ---- Times

static uint64_t empty_kernel_time = UINT64_MAX;

static void launch_empty_kernels(CUcontext context) {
    static const char code[] =
        ".version 6.3\n.target sm_50\n.address_size 64\n.visible .entry " EMPTY_KERNEL
        "() { ret; }\n";
    CUmodule module;
    CUfunction empty;
    if (driver.cuCtxPushCurrent_v2(context))
        return;
    if (!driver.cuModuleLoadData(&module, code) &&
        !driver.cuModuleGetFunction(&empty, module, EMPTY_KERNEL))
        for (int i = 0; i < EMPTY_LAUNCHES; i++)
            driver.cuLaunchKernel(empty, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, NULL);
    driver.cuCtxSynchronize();
    driver.cuCtxPopCurrent_v2(&context);
}

static void note_kernel(const char *name, uint64_t time) {
    if (strcmp(name, EMPTY_KERNEL) != 0)
        c2cl_trace_time(C2CL_TIME_KERNEL, name, 0, time);
    else if (time < empty_kernel_time)
        empty_kernel_time = time;
}

static void CUPTIAPI lend_buffer(uint8_t **buffer, size_t *size, size_t *max_records) {
    *buffer = malloc(ACTIVITY_BUFFER_SIZE);
    *size = ACTIVITY_BUFFER_SIZE;
    *max_records = 0;
    if (!*buffer)
        fail("activity records", "out of memory");
}

static C2clTimeKind kind_of_copy(const CopyRecord *copy) {
    switch (copy->copyKind) {
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOD:
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOA:
        return C2CL_TIME_UPLOAD;
    case CUPTI_ACTIVITY_MEMCPY_KIND_DTOH:
    case CUPTI_ACTIVITY_MEMCPY_KIND_ATOH:
        return C2CL_TIME_DOWNLOAD;
    default:
        return C2CL_TIME_DEVICE_COPY;
    }
}

static void CUPTIAPI read_buffer(CUcontext context, uint32_t stream, uint8_t *buffer, size_t size,
                                 size_t used) {
    (void)context, (void)stream, (void)size;
    CUpti_Activity *record = NULL;
    while (cuptiActivityGetNextRecord(buffer, used, &record) == CUPTI_SUCCESS) {
        if (record->kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) {
            const KernelRecord *kernel = (const KernelRecord *)record;
            if (kernel->end > kernel->start)
                note_kernel(kernel->name, kernel->end - kernel->start);
        } else if (record->kind == CUPTI_ACTIVITY_KIND_MEMCPY) {
            const CopyRecord *copy = (const CopyRecord *)record;
            if (copy->end > copy->start)
                c2cl_trace_time(kind_of_copy(copy), NULL, copy->bytes, copy->end - copy->start);
        }
    }
    free(buffer);
}

static void finish_times(void) {
    cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
    if (empty_kernel_time != UINT64_MAX)
        c2cl_trace_time(C2CL_TIME_EMPTY_KERNEL, NULL, 0, empty_kernel_time);
    c2cl_trace_flush_times();
}

// ---- Data

// Waiting is forbidden while a stream is being captured into a graph, and there is nothing to see.
static bool is_captured(CUstream stream, const CUpti_CallbackData *call) {
    CUstreamCaptureStatus status = CU_STREAM_CAPTURE_STATUS_NONE;
    if (!stream && strstr(call->functionName, "_pt"))
        stream = CU_STREAM_PER_THREAD;
    return driver.cuStreamIsCapturing(stream, &status) != CUDA_SUCCESS ||
           status != CU_STREAM_CAPTURE_STATUS_NONE;
}

static bool succeeded(const CUpti_CallbackData *call) {
    return call->callbackSite == CUPTI_API_EXIT &&
           *(const CUresult *)call->functionReturnValue == CUDA_SUCCESS;
}

static void allocated(CUdeviceptr address, size_t size) {
    driver.cuCtxSynchronize();
    driver.cuMemsetD8_v2(address, 0, size);
    driver.cuCtxSynchronize();
    c2cl_trace_allocated(address, size);
}

// The calls that share a handler begin with the same parameters.
static void on_allocate(const CUpti_CallbackData *call) {
    const cuMemAlloc_v2_params *p = call->functionParams;
    if (succeeded(call))
        allocated(*p->dptr, p->bytesize);
}

static void on_allocate_pitched(const CUpti_CallbackData *call) {
    const cuMemAllocPitch_v2_params *p = call->functionParams;
    if (succeeded(call))
        allocated(*p->dptr, *p->pPitch * p->Height);
}

static void on_allocate_async(const CUpti_CallbackData *call) {
    const cuMemAllocAsync_params *p = call->functionParams;
    if (succeeded(call) && !is_captured(p->hStream, call))
        allocated(*p->dptr, p->bytesize);
}

static void on_allocate_from_pool(const CUpti_CallbackData *call) {
    const cuMemAllocFromPoolAsync_params *p = call->functionParams;
    if (succeeded(call) && !is_captured(p->hStream, call))
        allocated(*p->dptr, p->bytesize);
}

static void on_allocate_pinned(const CUpti_CallbackData *call) {
    const cuMemAllocHost_v2_params *p = call->functionParams;
    if (succeeded(call) && *p->pp) {
        memset(*p->pp, 0, p->bytesize);
        c2cl_trace_allocated((uintptr_t)*p->pp, p->bytesize);
    }
}

static void on_free(const CUpti_CallbackData *call) {
    uint64_t address;
    memcpy(&address, call->functionParams, sizeof address);
    if (call->callbackSite == CUPTI_API_ENTER)
        c2cl_trace_freed(address);
}

static bool read_device(void *host, uint64_t address, size_t size) {
    return driver.cuMemcpy((uintptr_t)host, address, size) == CUDA_SUCCESS &&
           driver.cuCtxSynchronize() == CUDA_SUCCESS;
}

// The runtime passes either kind of handle.
static bool find_parameter(CUfunction function, size_t index, size_t *size) {
    size_t offset;
    return driver.cuFuncGetParamInfo(function, index, &offset, size) == CUDA_SUCCESS ||
           driver.cuKernelGetParamInfo((CUkernel)function, index, &offset, size) == CUDA_SUCCESS;
}

static void trace_launch(const CUpti_CallbackData *call, const cuLaunchKernel_params *p) {
    if (is_captured(p->hStream, call) ||
        (call->symbolName && c2cl_is_library_kernel(call->symbolName)))
        return;
    C2clTraceLaunch launch = {.mangled_name = call->symbolName ? call->symbolName : "?",
                              .grid = {p->gridDimX, p->gridDimY, p->gridDimZ},
                              .block = {p->blockDimX, p->blockDimY, p->blockDimZ}};
    if (call->callbackSite == CUPTI_API_ENTER) {
        *call->correlationData = c2cl_trace_launch(&launch);
        return;
    }
    static _Thread_local C2clTraceArgument arguments[MAX_ARGUMENTS];
    int count = 0;
    for (size_t size;
         p->kernelParams && count < MAX_ARGUMENTS && find_parameter(p->f, count, &size); count++)
        arguments[count] = (C2clTraceArgument){.value = p->kernelParams[count], .size = size};
    launch.arguments = arguments;
    launch.argument_count = count;
    bool ran = succeeded(call) && driver.cuCtxSynchronize() == CUDA_SUCCESS;
    c2cl_trace_launch_done(*call->correlationData, &launch, ran ? read_device : NULL);
}

static void on_launch(const CUpti_CallbackData *call) { trace_launch(call, call->functionParams); }

static void on_launch_extended(const CUpti_CallbackData *call) {
    const cuLaunchKernelEx_params *p = call->functionParams;
    const CUlaunchConfig *c = p->config;
    trace_launch(call, &(cuLaunchKernel_params){
                           p->f, c->gridDimX, c->gridDimY, c->gridDimZ, c->blockDimX, c->blockDimY,
                           c->blockDimZ, c->sharedMemBytes, c->hStream, p->kernelParams, p->extra});
}

static void on_launch_graph(const CUpti_CallbackData *call) {
    const cuGraphLaunch_params *p = call->functionParams;
    if (is_captured(p->hStream, call))
        return;
    if (call->callbackSite == CUPTI_API_ENTER) {
        *call->correlationData = c2cl_trace_graph();
        return;
    }
    bool ran = succeeded(call) && driver.cuCtxSynchronize() == CUDA_SUCCESS;
    c2cl_trace_graph_done(*call->correlationData, ran ? read_device : NULL);
}

// One end of a copy. A unified address is resolved to one of the other types.
typedef struct {
    CUmemorytype type;
    uint64_t address;
    size_t pitch, slice_pitch;
} End;

static End copy_end(CUmemorytype type, uint64_t address) {
    if (type == CU_MEMORYTYPE_UNIFIED &&
        driver.cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, address) !=
            CUDA_SUCCESS)
        type = CU_MEMORYTYPE_HOST;
    return (End){type, type == CU_MEMORYTYPE_ARRAY ? 0 : address, 0, 0};
}

static End pitched_end(CUmemorytype type, const void *host, CUdeviceptr device, size_t pitch,
                       size_t height, const size_t origin[3]) {
    uint64_t start = type == CU_MEMORYTYPE_HOST ? (uintptr_t)host : device;
    End end = copy_end(type, start + origin[0] + (origin[1] + origin[2] * height) * pitch);
    end.pitch = pitch;
    end.slice_pitch = pitch * height;
    return end;
}

// `stream` is read only if the call has one.
static void trace_copy(const CUpti_CallbackData *call, const CUstream *stream, End to, End from,
                       size_t width, size_t rows, size_t depth) {
    bool to_host = to.type == CU_MEMORYTYPE_HOST;
    if (!succeeded(call) || to_host == (from.type == CU_MEMORYTYPE_HOST) ||
        is_captured(strstr(call->functionName, "Async") ? *stream : NULL, call))
        return;
    End host = to_host ? to : from, device = to_host ? from : to;
    driver.cuCtxSynchronize();
    c2cl_trace_copy(&(C2clTraceCopy){to_host, (const void *)(uintptr_t)host.address, device.address,
                                     width, rows, depth, host.pitch, host.slice_pitch});
}

static void trace_plain_copy(const CUpti_CallbackData *call, CUmemorytype to, CUmemorytype from) {
    const cuMemcpyAsync_params *p = call->functionParams;
    trace_copy(call, &p->hStream, copy_end(to, p->dst), copy_end(from, p->src), p->ByteCount, 1, 1);
}

static void on_upload(const CUpti_CallbackData *call) {
    trace_plain_copy(call, CU_MEMORYTYPE_DEVICE, CU_MEMORYTYPE_HOST);
}

static void on_download(const CUpti_CallbackData *call) {
    trace_plain_copy(call, CU_MEMORYTYPE_HOST, CU_MEMORYTYPE_DEVICE);
}

static void on_copy(const CUpti_CallbackData *call) {
    trace_plain_copy(call, CU_MEMORYTYPE_UNIFIED, CU_MEMORYTYPE_UNIFIED);
}

static void on_copy_2d(const CUpti_CallbackData *call) {
    const cuMemcpy2DAsync_v2_params *p = call->functionParams;
    const CUDA_MEMCPY2D *c = p->pCopy;
    trace_copy(call, &p->hStream,
               pitched_end(c->dstMemoryType, c->dstHost, c->dstDevice, c->dstPitch, 0,
                           (size_t[]){c->dstXInBytes, c->dstY, 0}),
               pitched_end(c->srcMemoryType, c->srcHost, c->srcDevice, c->srcPitch, 0,
                           (size_t[]){c->srcXInBytes, c->srcY, 0}),
               c->WidthInBytes, c->Height, 1);
}

static void on_copy_3d(const CUpti_CallbackData *call) {
    const cuMemcpy3DAsync_v2_params *p = call->functionParams;
    const CUDA_MEMCPY3D *c = p->pCopy;
    trace_copy(call, &p->hStream,
               pitched_end(c->dstMemoryType, c->dstHost, c->dstDevice, c->dstPitch, c->dstHeight,
                           (size_t[]){c->dstXInBytes, c->dstY, c->dstZ}),
               pitched_end(c->srcMemoryType, c->srcHost, c->srcDevice, c->srcPitch, c->srcHeight,
                           (size_t[]){c->srcXInBytes, c->srcY, c->srcZ}),
               c->WidthInBytes, c->Height, c->Depth);
}

// ---- Callbacks

typedef void Handler(const CUpti_CallbackData *call);

#define ON(name, handler) [CUPTI_DRIVER_TRACE_CBID_##name] = handler
#define ON_BOTH(name, per_thread, handler) ON(name, handler), ON(name##per_thread, handler)
static Handler *const handlers[CUPTI_DRIVER_TRACE_CBID_SIZE] = {
    ON(cuMemAlloc_v2, on_allocate),
    ON(cuMemAllocManaged, on_allocate),
    ON(cuMemAllocPitch_v2, on_allocate_pitched),
    ON_BOTH(cuMemAllocAsync, _ptsz, on_allocate_async),
    ON_BOTH(cuMemAllocFromPoolAsync, _ptsz, on_allocate_from_pool),
    ON(cuMemAllocHost_v2, on_allocate_pinned),
    ON(cuMemHostAlloc, on_allocate_pinned),
    ON(cuMemFree_v2, on_free),
    ON(cuMemFreeHost, on_free),
    ON_BOTH(cuMemFreeAsync, _ptsz, on_free),
    ON_BOTH(cuLaunchKernel, _ptsz, on_launch),
    ON_BOTH(cuLaunchCooperativeKernel, _ptsz, on_launch),
    ON_BOTH(cuLaunchKernelEx, _ptsz, on_launch_extended),
    ON_BOTH(cuGraphLaunch, _ptsz, on_launch_graph),
    ON_BOTH(cuMemcpy, _ptds, on_copy),
    ON_BOTH(cuMemcpyAsync, _ptsz, on_copy),
    ON_BOTH(cuMemcpyHtoD_v2, _ptds, on_upload),
    ON_BOTH(cuMemcpyHtoDAsync_v2, _ptsz, on_upload),
    ON_BOTH(cuMemcpyDtoH_v2, _ptds, on_download),
    ON_BOTH(cuMemcpyDtoHAsync_v2, _ptsz, on_download),
    ON_BOTH(cuMemcpy2D_v2, _ptds, on_copy_2d),
    ON_BOTH(cuMemcpy2DUnaligned_v2, _ptds, on_copy_2d),
    ON_BOTH(cuMemcpy2DAsync_v2, _ptsz, on_copy_2d),
    ON_BOTH(cuMemcpy3D_v2, _ptds, on_copy_3d),
    ON_BOTH(cuMemcpy3DAsync_v2, _ptsz, on_copy_3d),
};

static void on_context(const cuDevicePrimaryCtxRetain_params *p) {
    static _Atomic CUdevice named = -1;
    char name[256];
    if (p->dev == named || driver.cuDeviceGetName(name, sizeof name, p->dev) != CUDA_SUCCESS)
        return;
    bool is_first = named < 0;
    named = p->dev;
    c2cl_trace_device(name);
    if (is_first && c2cl_trace_mode() == C2CL_TRACE_TIMES)
        launch_empty_kernels(*p->pctx);
}

// Whether the program called one of NVIDIA's libraries, for more than a copy such as
// cublasGetVector.
static bool is_work_of_library(void) {
    static const char *const libraries[] = {"/libcublas", "/libcufft", "/libcurand", "/libcusparse",
                                            "/libcusolver"};
    void *frames[128];
    for (int i = backtrace(frames, sizeof frames / sizeof *frames); i-- > 0;) {
        Dl_info place;
        if (!dladdr(frames[i], &place))
            continue;
        const char *function = place.dli_sname ? place.dli_sname : "";
        for (size_t k = 0; k < sizeof libraries / sizeof *libraries; k++)
            if (strstr(place.dli_fname, libraries[k]))
                return !strstr(function, "etVector") && !strstr(function, "etMatrix");
    }
    return false;
}

static void CUPTIAPI on_driver_call(void *unused, CUpti_CallbackDomain domain, CUpti_CallbackId id,
                                    const void *data) {
    static _Thread_local bool is_our_own_call;
    (void)unused, (void)domain;
    const CUpti_CallbackData *call = data;
    if (is_our_own_call)
        return;
    is_our_own_call = true;
    if (id == CUPTI_DRIVER_TRACE_CBID_cuDevicePrimaryCtxRetain) {
        if (succeeded(call))
            on_context(call->functionParams);
    } else if (!is_work_of_library()) {
        handlers[id](call);
    }
    is_our_own_call = false;
}

// The driver calls this once, from cuInit.
int InitializeInjection(void);
int InitializeInjection(void) {
    if (c2cl_trace_mode() == C2CL_TRACE_OFF)
        return 1;
#define FIND(name) driver.name = find_in_driver(#name);
    DRIVER_FUNCTIONS(FIND)
    CUpti_SubscriberHandle subscriber;
    check(cuptiSubscribe(&subscriber, on_driver_call, NULL));
    for (CUpti_CallbackId id = 0; id < CUPTI_DRIVER_TRACE_CBID_SIZE; id++) {
        if (id == CUPTI_DRIVER_TRACE_CBID_cuDevicePrimaryCtxRetain ||
            (handlers[id] && c2cl_trace_mode() == C2CL_TRACE_DATA))
            check(cuptiEnableCallback(1, subscriber, CUPTI_CB_DOMAIN_DRIVER_API, id));
    }
    if (c2cl_trace_mode() == C2CL_TRACE_TIMES) {
        check(cuptiActivityRegisterCallbacks(lend_buffer, read_buffer));
        check(cuptiActivityEnable(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL));
        check(cuptiActivityEnable(CUPTI_ACTIVITY_KIND_MEMCPY));
        atexit(finish_times);
    }
    return 1;
}
