/* NVTX. Its calls only tell NVIDIA's profilers about a program, and do nothing unless one is
   attached. None attaches to a port, so these behave as NVTX does without one. */
#ifndef CUDA2CL_NVTX_H
#define CUDA2CL_NVTX_H

#include <stddef.h>
#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))
#define NVTX_NO_PUSH_POP_TRACKING (-2)

typedef uint64_t nvtxRangeId_t;
typedef struct c2clNvtxDomain *nvtxDomainHandle_t;
typedef struct c2clNvtxString *nvtxStringHandle_t;

enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB };
enum {
    NVTX_MESSAGE_UNKNOWN,
    NVTX_MESSAGE_TYPE_ASCII,
    NVTX_MESSAGE_TYPE_UNICODE,
    NVTX_MESSAGE_TYPE_REGISTERED
};
enum {
    NVTX_PAYLOAD_UNKNOWN,
    NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
    NVTX_PAYLOAD_TYPE_INT64,
    NVTX_PAYLOAD_TYPE_DOUBLE,
    NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
    NVTX_PAYLOAD_TYPE_INT32,
    NVTX_PAYLOAD_TYPE_FLOAT
};

typedef struct {
    uint16_t version, size;
    uint32_t category;
    int32_t colorType;
    uint32_t color;
    int32_t payloadType, reserved0;
    union {
        uint64_t ullValue;
        int64_t llValue;
        double dValue;
        uint32_t uiValue;
        int32_t iValue;
        float fValue;
    } payload;
    int32_t messageType;
    union {
        const char *ascii;
        const wchar_t *unicode;
        nvtxStringHandle_t registered;
    } message;
} nvtxEventAttributes_t;

#define C2CL_UNUSED __attribute__((unused))
#define C2CL_NVTX(Result, name, result, ...)                                                       \
    static inline Result name(__VA_ARGS__) { return result; }
#define C2CL_NVTX_VOID(name, ...)                                                                  \
    static inline void name(__VA_ARGS__) {}
#define C2CL_TEXT const char *text C2CL_UNUSED
#define C2CL_WIDE_TEXT const wchar_t *text C2CL_UNUSED
#define C2CL_EVENT const nvtxEventAttributes_t *event C2CL_UNUSED
#define C2CL_DOMAIN nvtxDomainHandle_t domain C2CL_UNUSED

C2CL_NVTX_VOID(nvtxInitialize, const void *reserved C2CL_UNUSED)
C2CL_NVTX_VOID(nvtxMarkA, C2CL_TEXT)
C2CL_NVTX_VOID(nvtxMarkW, C2CL_WIDE_TEXT)
C2CL_NVTX_VOID(nvtxMarkEx, C2CL_EVENT)
C2CL_NVTX(int, nvtxRangePushA, NVTX_NO_PUSH_POP_TRACKING, C2CL_TEXT)
C2CL_NVTX(int, nvtxRangePushW, NVTX_NO_PUSH_POP_TRACKING, C2CL_WIDE_TEXT)
C2CL_NVTX(int, nvtxRangePushEx, NVTX_NO_PUSH_POP_TRACKING, C2CL_EVENT)
C2CL_NVTX(int, nvtxRangePop, NVTX_NO_PUSH_POP_TRACKING, void)
C2CL_NVTX(nvtxRangeId_t, nvtxRangeStartA, 0, C2CL_TEXT)
C2CL_NVTX(nvtxRangeId_t, nvtxRangeStartW, 0, C2CL_WIDE_TEXT)
C2CL_NVTX(nvtxRangeId_t, nvtxRangeStartEx, 0, C2CL_EVENT)
C2CL_NVTX_VOID(nvtxRangeEnd, nvtxRangeId_t range C2CL_UNUSED)
C2CL_NVTX_VOID(nvtxNameCategoryA, uint32_t category C2CL_UNUSED, C2CL_TEXT)
C2CL_NVTX_VOID(nvtxNameOsThreadA, uint32_t thread C2CL_UNUSED, C2CL_TEXT)
C2CL_NVTX_VOID(nvtxNameCudaDeviceA, int device C2CL_UNUSED, C2CL_TEXT)
C2CL_NVTX_VOID(nvtxNameCudaStreamA, const void *stream C2CL_UNUSED, C2CL_TEXT)
C2CL_NVTX_VOID(nvtxNameCudaEventA, const void *event C2CL_UNUSED, C2CL_TEXT)
C2CL_NVTX_VOID(nvtxNameCuDeviceA, int device C2CL_UNUSED, C2CL_TEXT)
C2CL_NVTX_VOID(nvtxNameCuContextA, const void *context C2CL_UNUSED, C2CL_TEXT)
C2CL_NVTX_VOID(nvtxNameCuStreamA, const void *stream C2CL_UNUSED, C2CL_TEXT)
C2CL_NVTX_VOID(nvtxNameCuEventA, const void *event C2CL_UNUSED, C2CL_TEXT)
C2CL_NVTX_VOID(nvtxDomainNameCategoryA, C2CL_DOMAIN, uint32_t category C2CL_UNUSED, C2CL_TEXT)
C2CL_NVTX(nvtxDomainHandle_t, nvtxDomainCreateA, NULL, C2CL_TEXT)
C2CL_NVTX_VOID(nvtxDomainDestroy, C2CL_DOMAIN)
C2CL_NVTX(nvtxStringHandle_t, nvtxDomainRegisterStringA, NULL, C2CL_DOMAIN, C2CL_TEXT)
C2CL_NVTX_VOID(nvtxDomainMarkEx, C2CL_DOMAIN, C2CL_EVENT)
C2CL_NVTX(int, nvtxDomainRangePushEx, NVTX_NO_PUSH_POP_TRACKING, C2CL_DOMAIN, C2CL_EVENT)
C2CL_NVTX(int, nvtxDomainRangePop, NVTX_NO_PUSH_POP_TRACKING, C2CL_DOMAIN)
C2CL_NVTX(nvtxRangeId_t, nvtxDomainRangeStartEx, 0, C2CL_DOMAIN, C2CL_EVENT)
C2CL_NVTX_VOID(nvtxDomainRangeEnd, C2CL_DOMAIN, nvtxRangeId_t range C2CL_UNUSED)

#undef C2CL_DOMAIN
#undef C2CL_EVENT
#undef C2CL_WIDE_TEXT
#undef C2CL_TEXT
#undef C2CL_NVTX_VOID
#undef C2CL_NVTX
#undef C2CL_UNUSED

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameOsThreadA
#define nvtxNameCudaDevice nvtxNameCudaDeviceA
#define nvtxNameCudaStream nvtxNameCudaStreamA
#define nvtxNameCudaEvent nvtxNameCudaEventA
#define nvtxDomainCreate nvtxDomainCreateA

#endif
