// Sets up the heap for malloc in kernels. src/device/heap.cl describes its layout.
#include "runtime/launch/launch.h"

enum { UNIT_SIZE = 32, HEADER_WORDS = 3, MAX_UNITS = 1 << 30 };

typedef struct {
    pthread_mutex_t lock;
    C2clPlace on_device[C2CL_MAX_DEVICES];
} Heaps;
C2CL_PROCESS_WIDE(Heaps, heaps)

static c2clError_t make_heap(C2clDevice *device, C2clPlace *heap) {
    size_t units = device->limits[c2clLimitMallocHeapSize] / UNIT_SIZE + 1;
    if (units > MAX_UNITS)
        return c2clErrorMemoryAllocation;
    size_t words = HEADER_WORDS + (units + 31) / 32;
    size_t start = (words * sizeof(uint32_t) + UNIT_SIZE - 1) / UNIT_SIZE * UNIT_SIZE;
    uint32_t header[HEADER_WORDS] = {(uint32_t)units, (uint32_t)(start / sizeof(uint32_t)), 0};
    C2clPlace place;
    C2CL_TRY(c2cl_allocate_internal(device, start + units * UNIT_SIZE, &place));
    C2CL_TRY(c2cl_write_place(&place, 0, header, sizeof header));
    *heap = place;
    return c2clSuccess;
}

c2clError_t c2cl_find_heap(C2clDevice *device, C2clPlace *place) {
    C2clPlace *heap = &heaps()->on_device[device->ordinal];
    pthread_mutex_lock(&heaps()->lock);
    c2clError_t error = heap->buffer ? c2clSuccess : make_heap(device, heap);
    *place = *heap;
    pthread_mutex_unlock(&heaps()->lock);
    return error;
}

void c2cl_forget_heap(C2clDevice *device) {
    pthread_mutex_lock(&heaps()->lock);
    heaps()->on_device[device->ordinal] = (C2clPlace){0};
    pthread_mutex_unlock(&heaps()->lock);
}
