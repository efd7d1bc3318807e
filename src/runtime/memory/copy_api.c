// CUDA's copy functions for linear memory, each put as a box.
#include "runtime/memory/transfer.h"

C2clCopy c2cl_describe_copy(void *to, const void *from, size_t size, c2clMemcpyKind kind) {
    return (C2clCopy){{.pointer = to}, {.pointer = from}, {size, 1, 1}, kind, .has_array = false};
}

static c2clError_t copy_1d(void *to, const void *from, size_t size, c2clMemcpyKind kind,
                           c2clStream_t stream, bool is_async) {
    C2clCopy copy = c2cl_describe_copy(to, from, size, kind);
    return c2cl_record(c2cl_copy(&copy, stream, is_async));
}

c2clError_t c2clMemcpy(void *to, const void *from, size_t size, c2clMemcpyKind kind) {
    return copy_1d(to, from, size, kind, NULL, false);
}

c2clError_t c2clMemcpyAsync(void *to, const void *from, size_t size, c2clMemcpyKind kind,
                            c2clStream_t stream) {
    return copy_1d(to, from, size, kind, stream, true);
}

static c2clError_t copy_2d(C2clCopy copy, c2clStream_t stream, bool is_async) {
    if (copy.extent.height &&
        (copy.to.pitch < copy.extent.width || copy.from.pitch < copy.extent.width))
        return c2cl_record(c2clErrorInvalidPitchValue);
    return c2cl_record(c2cl_copy(&copy, stream, is_async));
}

c2clError_t c2clMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                         size_t width, size_t height, c2clMemcpyKind kind) {
    return copy_2d(
        (C2clCopy){
            {to, to_pitch, 0}, {from, from_pitch, 0}, {width, height, 1}, kind, .has_array = false},
        NULL, false);
}

c2clError_t c2clMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                              size_t width, size_t height, c2clMemcpyKind kind,
                              c2clStream_t stream) {
    return copy_2d(
        (C2clCopy){
            {to, to_pitch, 0}, {from, from_pitch, 0}, {width, height, 1}, kind, .has_array = false},
        stream, true);
}

static c2clError_t copy_3d(const c2clMemcpy3DParms *parameters, c2clStream_t stream,
                           bool is_async) {
    C2clCopy copy;
    C2CL_TRY(c2cl_describe_copy_3d(parameters, &copy));
    return c2cl_copy(&copy, stream, is_async);
}

c2clError_t c2clMemcpy3D(const c2clMemcpy3DParms *copy) {
    return c2cl_record(copy_3d(copy, NULL, false));
}

c2clError_t c2clMemcpy3DAsync(const c2clMemcpy3DParms *copy, c2clStream_t stream) {
    return c2cl_record(copy_3d(copy, stream, true));
}

static c2clError_t copy_peer(const c2clMemcpy3DPeerParms *peer, c2clStream_t stream,
                             bool is_async) {
    C2clDevice *device;
    C2CL_EXPECT(peer);
    C2CL_REQUIRE(c2cl_device_at(peer->dstDevice, &device));
    C2CL_REQUIRE(c2cl_device_at(peer->srcDevice, &device));
    c2clMemcpy3DParms copy = {peer->srcArray, peer->srcPos, peer->srcPtr, peer->dstArray,
                              peer->dstPos,   peer->dstPtr, peer->extent, c2clMemcpyDeviceToDevice};
    return c2cl_record(copy_3d(&copy, stream, is_async));
}

c2clError_t c2clMemcpy3DPeer(const c2clMemcpy3DPeerParms *copy) {
    return copy_peer(copy, NULL, false);
}

c2clError_t c2clMemcpy3DPeerAsync(const c2clMemcpy3DPeerParms *copy, c2clStream_t stream) {
    return copy_peer(copy, stream, true);
}

static c2clError_t copy_peer_1d(void *to, int to_device, const void *from, int from_device,
                                size_t size, c2clStream_t stream, bool is_async) {
    c2clMemcpy3DPeerParms copy = {.srcPtr.ptr = (void *)from,
                                  .srcDevice = from_device,
                                  .dstPtr.ptr = to,
                                  .dstDevice = to_device,
                                  .extent = {size, 1, 1}};
    return size ? copy_peer(&copy, stream, is_async) : c2clSuccess;
}

c2clError_t c2clMemcpyPeer(void *to, int to_device, const void *from, int from_device,
                           size_t size) {
    return copy_peer_1d(to, to_device, from, from_device, size, NULL, false);
}

c2clError_t c2clMemcpyPeerAsync(void *to, int to_device, const void *from, int from_device,
                                size_t size, c2clStream_t stream) {
    return copy_peer_1d(to, to_device, from, from_device, size, stream, true);
}

// A plain copy reads pageable memory during the call, and other memory in the stream's order.
static c2clError_t copy_in_order(void *to, const void *from, size_t size,
                                 c2clMemcpySrcAccessOrder order, c2clStream_t stream) {
    bool is_pageable = !c2cl_find_allocation(from, &(size_t){0});
    if (order < c2clMemcpySrcAccessOrderStream || order > c2clMemcpySrcAccessOrderAny)
        return c2clErrorInvalidValue;
    if (order == c2clMemcpySrcAccessOrderStream && is_pageable)
        C2CL_TRY(c2clStreamSynchronize(stream));
    return copy_1d(to, from, size, c2clMemcpyDefault, stream,
                   order != c2clMemcpySrcAccessOrderDuringApiCall || is_pageable);
}

c2clError_t c2clMemcpyBatchAsync(void *const *to, void *const *from, const size_t *sizes,
                                 size_t count, const c2clMemcpyAttributes *attributes,
                                 const size_t *firsts, size_t attribute_count, size_t *failed,
                                 c2clStream_t stream) {
    size_t unasked;
    failed = failed ? failed : &unasked;
    *failed = SIZE_MAX;
    C2CL_EXPECT(to && from && sizes && attributes && firsts && attribute_count && !firsts[0]);
    C2CL_EXPECT(stream ? stream != c2clStreamLegacy : c2cl_thread()->uses_own_stream);
    for (size_t i = 0, group = 0; i < count; i++) {
        while (group + 1 < attribute_count && firsts[group + 1] <= i)
            group++;
        c2clError_t error =
            copy_in_order(to[i], from[i], sizes[i], attributes[group].srcAccessOrder, stream);
        if (error) {
            *failed = i;
            return c2cl_record(error);
        }
    }
    return c2clSuccess;
}

C2CL_PER_THREAD(c2clMemcpy, void *, const void *, size_t, c2clMemcpyKind)
C2CL_PER_THREAD(c2clMemcpyAsync, void *, const void *, size_t, c2clMemcpyKind, c2clStream_t)
C2CL_PER_THREAD(c2clMemcpy2D, void *, size_t, const void *, size_t, size_t, size_t, c2clMemcpyKind)
C2CL_PER_THREAD(c2clMemcpy2DAsync, void *, size_t, const void *, size_t, size_t, size_t,
                c2clMemcpyKind, c2clStream_t)
C2CL_PER_THREAD(c2clMemcpy3D, const c2clMemcpy3DParms *)
C2CL_PER_THREAD(c2clMemcpy3DAsync, const c2clMemcpy3DParms *, c2clStream_t)
C2CL_PER_THREAD(c2clMemcpy3DPeer, const c2clMemcpy3DPeerParms *)
C2CL_PER_THREAD(c2clMemcpy3DPeerAsync, const c2clMemcpy3DPeerParms *, c2clStream_t)
C2CL_PER_THREAD(c2clMemcpyPeer, void *, int, const void *, int, size_t)
C2CL_PER_THREAD(c2clMemcpyPeerAsync, void *, int, const void *, int, size_t, c2clStream_t)
C2CL_PER_THREAD(c2clMemcpyBatchAsync, void *const *, void *const *, const size_t *, size_t,
                const c2clMemcpyAttributes *, const size_t *, size_t, size_t *, c2clStream_t)
