/* Streams, events and host functions. */
#ifndef CUDA2CL_RUNTIME_STREAMS_H
#define CUDA2CL_RUNTIME_STREAMS_H

#include <cuda2cl/runtime/errors.h>

#define c2clStreamDefault 0x00
#define c2clStreamNonBlocking 0x01
#define c2clStreamLegacy ((c2clStream_t)0x1)
#define c2clStreamPerThread ((c2clStream_t)0x2)
/* For launches from kernels. */
#define c2clStreamTailLaunch ((c2clStream_t)0x3)
#define c2clStreamFireAndForget ((c2clStream_t)0x4)
#define c2clEventDefault 0x00
#define c2clEventBlockingSync 0x01
#define c2clEventDisableTiming 0x02
#define c2clEventRecordDefault 0x00
#define c2clEventRecordExternal 0x01
#define c2clEventWaitDefault 0x00
#define c2clEventWaitExternal 0x01

typedef void (*c2clHostFn_t)(void *data);
typedef void (*c2clStreamCallback_t)(c2clStream_t stream, c2clError_t status, void *data);

typedef enum c2clAccessProperty {
    c2clAccessPropertyNormal,
    c2clAccessPropertyStreaming,
    c2clAccessPropertyPersisting
} c2clAccessProperty;

typedef struct c2clAccessPolicyWindow {
    void *base_ptr;
    size_t num_bytes;
    float hitRatio;
    c2clAccessProperty hitProp, missProp;
} c2clAccessPolicyWindow;

typedef enum c2clStreamAttrID { c2clStreamAttributeAccessPolicyWindow = 1 } c2clStreamAttrID;

typedef union c2clStreamAttrValue {
    c2clAccessPolicyWindow accessPolicyWindow;
} c2clStreamAttrValue;

C2CL_BEGIN_C
c2clError_t c2clStreamCreate(c2clStream_t *stream);
C2CL_ALSO_ON_DEVICE c2clError_t c2clStreamCreateWithFlags(c2clStream_t *stream, unsigned flags);
c2clError_t c2clStreamCreateWithPriority(c2clStream_t *stream, unsigned flags, int priority);
C2CL_ALSO_ON_DEVICE c2clError_t c2clStreamDestroy(c2clStream_t stream);
c2clError_t c2clStreamSynchronize(c2clStream_t stream);
c2clError_t c2clStreamQuery(c2clStream_t stream);
C2CL_ALSO_ON_DEVICE c2clError_t c2clStreamWaitEvent(c2clStream_t stream, c2clEvent_t event,
                                                    unsigned flags C2CL_DEFAULT(0));
c2clError_t c2clStreamGetFlags(c2clStream_t stream, unsigned *flags);
c2clError_t c2clStreamGetPriority(c2clStream_t stream, int *priority);
c2clError_t c2clStreamGetDevice(c2clStream_t stream, int *device);
c2clError_t c2clStreamGetId(c2clStream_t stream, unsigned long long *id);
c2clError_t c2clDeviceGetStreamPriorityRange(int *least, int *greatest);
c2clError_t c2clStreamSetAttribute(c2clStream_t stream, c2clStreamAttrID attribute,
                                   const c2clStreamAttrValue *value);
c2clError_t c2clStreamGetAttribute(c2clStream_t stream, c2clStreamAttrID attribute,
                                   c2clStreamAttrValue *value);

c2clError_t c2clLaunchHostFunc(c2clStream_t stream, c2clHostFn_t function, void *data);
c2clError_t c2clStreamAddCallback(c2clStream_t stream, c2clStreamCallback_t callback, void *data,
                                  unsigned flags);

c2clError_t c2clEventCreate(c2clEvent_t *event);
C2CL_ALSO_ON_DEVICE c2clError_t c2clEventCreateWithFlags(c2clEvent_t *event, unsigned flags);
C2CL_ALSO_ON_DEVICE c2clError_t c2clEventDestroy(c2clEvent_t event);
C2CL_ALSO_ON_DEVICE c2clError_t c2clEventRecord(c2clEvent_t event,
                                                c2clStream_t stream C2CL_DEFAULT(0));
c2clError_t c2clEventRecordWithFlags(c2clEvent_t event, c2clStream_t stream C2CL_DEFAULT(0),
                                     unsigned flags C2CL_DEFAULT(0));
c2clError_t c2clEventQuery(c2clEvent_t event);
c2clError_t c2clEventSynchronize(c2clEvent_t event);
c2clError_t c2clEventElapsedTime(float *milliseconds, c2clEvent_t start, c2clEvent_t end);
C2CL_END_C

#ifdef __cplusplus
extern "C++" inline c2clError_t c2clEventCreate(c2clEvent_t *event, unsigned flags) {
    return c2clEventCreateWithFlags(event, flags);
}
#endif

#endif
