// Each device's pool of freed buffers, which saves most allocations the trip to the driver.
#ifndef CUDA2CL_RUNTIME_POOL_H
#define CUDA2CL_RUNTIME_POOL_H

#include "runtime/memory/buffer.h"
#include "runtime/streams/streams.h"

#pragma GCC visibility push(hidden)

// A buffer of at least `size` bytes. With a stream, it may still be in use by that stream's work.
c2clError_t c2cl_pool_take(C2clDevice *device, size_t size, const C2clStream *stream,
                           C2clBuffer *buffer);
// Takes over the buffer and `last_use`, an event in `stream`. Both are NULL for an idle buffer.
void c2cl_pool_give(C2clDevice *device, C2clBuffer buffer, cl_event last_use,
                    const C2clStream *stream);
// Releases idle buffers until at most `keep` bytes are left.
void c2cl_pool_trim(C2clDevice *device, size_t keep);
C2clDevice *c2cl_pool_device(c2clMemPool_t pool);

#pragma GCC visibility pop

#endif
