// Sets up the heap for malloc in kernels. src/device/heap.cl describes its layout.
#include "symbols.h"

enum { UNIT_SIZE = 32, HEADER_WORDS = 3, MAX_UNITS = 1 << 30 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static C2clPlace heaps[C2CL_MAX_DEVICES];

static c2clError_t make_heap(C2clDevice *device, C2clPlace *heap) {
    size_t units = device->limits[c2clLimitMallocHeapSize] / UNIT_SIZE + 1;
    if (units > MAX_UNITS)
        return c2clErrorMemoryAllocation;
    size_t words = HEADER_WORDS + (units + 31) / 32;
    size_t start = (words * sizeof(uint32_t) + UNIT_SIZE - 1) / UNIT_SIZE * UNIT_SIZE;
    uint32_t header[HEADER_WORDS] = {(uint32_t)units, (uint32_t)(start / sizeof(uint32_t)), 0};
    C2clPlace place;
    C2CL_TRY(c2cl_allocate_internal(device, start + units * UNIT_SIZE, &place));
    C2CL_TRY(c2cl_write_place(device, &place, 0, header, sizeof header));
    *heap = place;
    return c2clSuccess;
}

c2clError_t c2cl_find_heap(C2clDevice *device, C2clPlace *place) {
    C2clPlace *heap = &heaps[device->ordinal];
    pthread_mutex_lock(&lock);
    c2clError_t error = heap->buffer ? c2clSuccess : make_heap(device, heap);
    *place = *heap;
    pthread_mutex_unlock(&lock);
    return error;
}

void c2cl_forget_heap(C2clDevice *device) {
    pthread_mutex_lock(&lock);
    heaps[device->ordinal] = (C2clPlace){0};
    pthread_mutex_unlock(&lock);
}
