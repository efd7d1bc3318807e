// Each device's pool of freed buffers, which is also what CUDA calls its default memory pool.
// A pool that the program makes has only settings of its own, and draws on that one.
#include "runtime/memory/pool.h"

#include <stdlib.h>

enum { GRANULE = 512, MAX_SPARES = 256, LARGE = 1 << 20 };

typedef struct Spare {
    struct Spare *next;
    C2clBuffer buffer;
    cl_event last_use;
    const C2clStream *stream;
} Spare;

typedef struct c2clMemPool_st {
    struct c2clMemPool_st *next; // among those that the program has made
    C2clDevice *device;          // of such a one
    Spare *spares;               // the newest first
    size_t spare_count, spare_size, used_size;
    uint64_t release_threshold;
    int reuse_settings[c2clMemPoolReuseAllowInternalDependencies + 1]; // inverted: all start as on
} Pool;

typedef struct {
    pthread_mutex_t lock;
    Pool on_device[C2CL_MAX_DEVICES], *made;
} Pools;
C2CL_PROCESS_WIDE(Pools, pools)

static bool is_idle(const Spare *spare) {
    return !spare->last_use || !c2cl_poll_event(spare->last_use);
}

static C2clBuffer unlink_spare(Pool *pool, Spare **link) {
    Spare *spare = *link;
    C2clBuffer buffer = spare->buffer;
    *link = spare->next;
    pool->spare_count--;
    pool->spare_size -= buffer.size;
    if (spare->last_use)
        clReleaseEvent(spare->last_use);
    free(spare);
    return buffer;
}

static void trim(C2clDevice *device, size_t keep_size, size_t keep_count) {
    Pool *pool = &pools()->on_device[device->ordinal];
    if (pool->spare_size <= keep_size && pool->spare_count <= keep_count)
        return;
    size_t size = 0, count = 0;
    for (Spare **link = &pool->spares; *link;) {
        if ((size + (*link)->buffer.size > keep_size || count >= keep_count) && is_idle(*link)) {
            C2clBuffer buffer = unlink_spare(pool, link);
            c2cl_release_buffer(device, &buffer);
        } else {
            size += (*link)->buffer.size;
            count++;
            link = &(*link)->next;
        }
    }
}

void c2cl_pool_trim(C2clDevice *device, size_t keep) {
    if (c2cl_process()->is_forked)
        return;
    pthread_mutex_lock(&pools()->lock);
    trim(device, keep, MAX_SPARES);
    pthread_mutex_unlock(&pools()->lock);
    c2cl_release_empty_slabs(device);
}

static bool take_spare(C2clDevice *device, size_t size, const C2clStream *stream,
                       C2clBuffer *buffer) {
    Pool *pool = &pools()->on_device[device->ordinal];
    size_t slack = device->quirks.checks_bounds ? 0 : size / 8;
    pthread_mutex_lock(&pools()->lock);
    Spare **link = &pool->spares;
    for (; *link; link = &(*link)->next) {
        size_t has = (*link)->buffer.size;
        if (has >= size && has - size <= slack &&
            ((stream && (*link)->stream == stream) || is_idle(*link)))
            break;
    }
    bool is_found = *link;
    if (is_found) {
        *buffer = unlink_spare(pool, link);
        pool->used_size += buffer->size;
    }
    pthread_mutex_unlock(&pools()->lock);
    return is_found;
}

static c2clError_t create_counted(C2clDevice *device, size_t size, C2clBuffer *buffer) {
    Pool *pool = &pools()->on_device[device->ordinal];
    pthread_mutex_lock(&pools()->lock);
    bool fits = pool->used_size + pool->spare_size + size <= device->properties.totalGlobalMem;
    pool->used_size += size;
    pthread_mutex_unlock(&pools()->lock);
    c2clError_t error =
        fits ? c2cl_take_buffer(device, false, size, buffer) : c2clErrorMemoryAllocation;
    if (error) {
        pthread_mutex_lock(&pools()->lock);
        pool->used_size -= size;
        pthread_mutex_unlock(&pools()->lock);
    }
    return error;
}

// CUDA promises nothing about new memory, but gives zeros except in small blocks that it uses
// again. Enough programs rely on that for it to be worth a fill.
c2clError_t c2cl_pool_take(C2clDevice *device, size_t size, const C2clStream *stream,
                           C2clBuffer *buffer) {
    if (size > device->properties.totalGlobalMem)
        return c2clErrorMemoryAllocation;
    // At least a byte more, so that a pointer just past the end is never in a neighbour.
    if (!device->quirks.checks_bounds)
        size += GRANULE - size % GRANULE;
    bool needs_zeros = !stream && size >= LARGE;
    if (!take_spare(device, size, stream, buffer)) {
        c2clError_t error = create_counted(device, size, buffer);
        if (error && size < device->largest_allocation) {
            c2cl_pool_trim(device, 0);
            error = create_counted(device, size, buffer);
        }
        C2CL_TRY(error);
        needs_zeros = c2cl_may_hold_old_bytes(buffer);
    }
    c2clError_t error = needs_zeros ? c2cl_zero_buffer(device, buffer) : c2clSuccess;
    if (error)
        c2cl_pool_give(device, *buffer, NULL, NULL);
    return error;
}

void c2cl_pool_give(C2clDevice *device, C2clBuffer buffer, cl_event last_use,
                    const C2clStream *stream) {
    Pool *pool = &pools()->on_device[device->ordinal];
    Spare *spare = malloc(sizeof *spare);
    if (!spare) // the buffer may be in use, so it stays allocated
        return;
    bool may_release = !c2cl_has_waiting_kernel(device); // or that would wait for it
    pthread_mutex_lock(&pools()->lock);
    *spare = (Spare){pool->spares, buffer, last_use, stream};
    pool->spares = spare;
    pool->spare_count++;
    pool->spare_size += buffer.size;
    pool->used_size -= buffer.size;
    size_t keep = device->quirks.checks_bounds ? 0 : device->properties.totalGlobalMem / 16;
    if (may_release)
        trim(device, pool->release_threshold > keep ? pool->release_threshold : keep, MAX_SPARES);
    pthread_mutex_unlock(&pools()->lock);
}

// It leads to NULL unless the program has made that pool.
static Pool **link_to(const Pool *pool) {
    Pool **link = &pools()->made;
    while (*link && *link != pool)
        link = &(*link)->next;
    return link;
}

C2clDevice *c2cl_pool_device(c2clMemPool_t pool) {
    C2clDevice *device = NULL;
    for (int i = 0; i < C2CL_MAX_DEVICES; i++)
        if (pool == &pools()->on_device[i])
            c2cl_device_at(i, &device);
    pthread_mutex_lock(&pools()->lock);
    if (*link_to(pool))
        device = pool->device;
    pthread_mutex_unlock(&pools()->lock);
    return device;
}

c2clError_t c2clMemPoolCreate(c2clMemPool_t *pool, const c2clMemPoolProps *properties) {
    C2clDevice *device;
    C2CL_EXPECT(pool && properties && properties->allocType == c2clMemAllocationTypePinned);
    if (properties->location.type != c2clMemLocationTypeDevice || properties->handleTypes ||
        properties->maxSize || properties->usage)
        return c2cl_record(c2clErrorNotSupported);
    C2CL_REQUIRE(c2cl_device_at(properties->location.id, &device));
    if (!(*pool = malloc(sizeof **pool)))
        return c2cl_record(c2clErrorMemoryAllocation);
    pthread_mutex_lock(&pools()->lock);
    **pool = (Pool){.next = pools()->made, .device = device};
    pools()->made = *pool;
    pthread_mutex_unlock(&pools()->lock);
    return c2clSuccess;
}

c2clError_t c2clMemPoolDestroy(c2clMemPool_t pool) {
    pthread_mutex_lock(&pools()->lock);
    Pool **link = link_to(pool), *found = *link;
    if (found)
        *link = found->next;
    pthread_mutex_unlock(&pools()->lock);
    C2CL_EXPECT(found);
    free(found);
    return c2clSuccess;
}

// OpenCL does not tell what other processes use.
c2clError_t c2clMemGetInfo(size_t *available, size_t *total) {
    C2clDevice *device;
    C2CL_REQUIRE(c2cl_current_device(&device));
    size_t size = device->properties.totalGlobalMem;
    pthread_mutex_lock(&pools()->lock);
    const Pool *pool = &pools()->on_device[device->ordinal];
    size_t unused = pool->used_size < size ? size - pool->used_size : 0, spare = pool->spare_size;
    pthread_mutex_unlock(&pools()->lock);
    size_t room = c2cl_room_on_card(device, spare);
    if (available)
        *available = room < unused ? room : unused;
    if (total)
        *total = size;
    return c2clSuccess;
}

c2clError_t c2clDeviceGetDefaultMemPool(c2clMemPool_t *pool, int device) {
    C2clDevice *found;
    C2CL_EXPECT(pool);
    C2CL_REQUIRE(c2cl_device_at(device, &found));
    *pool = &pools()->on_device[device];
    return c2clSuccess;
}

static bool is_reuse_setting(c2clMemPoolAttr attribute) {
    return attribute >= c2clMemPoolReuseFollowEventDependencies &&
           attribute <= c2clMemPoolReuseAllowInternalDependencies;
}

c2clError_t c2clMemPoolSetAttribute(c2clMemPool_t pool, c2clMemPoolAttr attribute, void *value) {
    C2CL_EXPECT(c2cl_pool_device(pool) && value);
    C2CL_EXPECT(is_reuse_setting(attribute) || attribute == c2clMemPoolAttrReleaseThreshold);
    pthread_mutex_lock(&pools()->lock);
    if (is_reuse_setting(attribute))
        pool->reuse_settings[attribute] = !*(int *)value;
    else
        pool->release_threshold = *(uint64_t *)value;
    pthread_mutex_unlock(&pools()->lock);
    return c2clSuccess;
}

c2clError_t c2clMemPoolGetAttribute(c2clMemPool_t pool, c2clMemPoolAttr attribute, void *value) {
    C2CL_EXPECT(c2cl_pool_device(pool) && value);
    c2clError_t error = c2clSuccess;
    pthread_mutex_lock(&pools()->lock);
    if (is_reuse_setting(attribute))
        *(int *)value = !pool->reuse_settings[attribute];
    else if (attribute == c2clMemPoolAttrReleaseThreshold)
        *(uint64_t *)value = pool->release_threshold;
    else if (pool->device)
        error = c2clErrorNotSupported;
    else if (attribute == c2clMemPoolAttrReservedMemCurrent)
        *(uint64_t *)value = pool->used_size + pool->spare_size;
    else if (attribute == c2clMemPoolAttrUsedMemCurrent)
        *(uint64_t *)value = pool->used_size;
    else
        error = c2clErrorInvalidValue;
    pthread_mutex_unlock(&pools()->lock);
    return c2cl_record(error);
}

c2clError_t c2clMemPoolTrimTo(c2clMemPool_t pool, size_t keep) {
    C2clDevice *device = c2cl_pool_device(pool);
    C2CL_EXPECT(device);
    c2cl_pool_trim(device, keep);
    return c2clSuccess;
}
