// The map from addresses to allocations: a sorted array of ranges. An allocation has one range,
// and one more for each of its mirrors.
#include "runtime/memory/allocation.h"

#include "runtime/launch/kernel_support.h"
#include "runtime/memory/pool.h"
#include "runtime/trace/trace_writer.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    uintptr_t start;
    C2clAllocation *allocation;
} Range;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; // also for views and graph_users
static Range *ranges;
static size_t range_count, range_capacity;
static _Atomic size_t mirror_count;
static _Atomic uint64_t version;

uint64_t c2cl_memory_version(void) { return version; }

// The number of ranges that start at or before `address`.
static size_t ranges_up_to(uintptr_t address) {
    size_t low = 0, high = range_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (ranges[middle].start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static c2clError_t add_range(uintptr_t start, C2clAllocation *allocation) {
    if (range_count == range_capacity) {
        size_t capacity = range_capacity ? 2 * range_capacity : 64;
        Range *grown = realloc(ranges, capacity * sizeof *grown);
        if (!grown)
            return c2clErrorMemoryAllocation;
        ranges = grown;
        range_capacity = capacity;
    }
    size_t at = ranges_up_to(start);
    memmove(&ranges[at + 1], &ranges[at], (range_count++ - at) * sizeof *ranges);
    ranges[at] = (Range){start, allocation};
    version++;
    return c2clSuccess;
}

static void remove_range(uintptr_t start, const C2clAllocation *allocation) {
    size_t at = ranges_up_to(start) - 1;
    while (ranges[at].allocation != allocation)
        at--;
    memmove(&ranges[at], &ranges[at + 1], (--range_count - at) * sizeof *ranges);
    version++;
}

C2clAllocation *c2cl_find_allocation(const void *pointer, size_t *offset) {
    C2clAllocation *found = NULL;
    pthread_mutex_lock(&lock);
    size_t count = ranges_up_to((uintptr_t)pointer);
    if (count) {
        *offset = (uintptr_t)pointer - ranges[count - 1].start;
        if (*offset <= ranges[count - 1].allocation->size)
            found = ranges[count - 1].allocation;
    }
    pthread_mutex_unlock(&lock);
    return found;
}

C2clAllocation *c2cl_find_array(c2clArray_const_t array) {
    C2clAllocation *found = NULL;
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < range_count && !found; i++)
        if (ranges[i].allocation->array == array)
            found = ranges[i].allocation;
    pthread_mutex_unlock(&lock);
    return found;
}

bool c2cl_overlaps_allocation(const void *pointer, size_t size) {
    pthread_mutex_lock(&lock);
    size_t count = ranges_up_to((uintptr_t)pointer + size - 1);
    bool overlaps =
        count && ranges[count - 1].start + ranges[count - 1].allocation->size > (uintptr_t)pointer;
    pthread_mutex_unlock(&lock);
    return overlaps;
}

bool c2cl_has_managed_memory(void) {
    bool is_found = false;
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < range_count && !is_found; i++)
        is_found = ranges[i].allocation->kind == C2CL_MANAGED;
    pthread_mutex_unlock(&lock);
    return is_found;
}

static bool is_traced(const C2clAllocation *allocation) {
    return !allocation->is_internal && allocation->kind != C2CL_REGISTERED;
}

c2clError_t c2cl_add_allocation(const C2clAllocation *model, C2clAllocation **added) {
    if (c2cl_trace_mode() == C2CL_TRACE_DATA && is_traced(model))
        C2CL_TRY(c2cl_zero_buffer(model->device, &model->storage));
    C2clAllocation *allocation = malloc(sizeof *allocation);
    if (!allocation)
        return c2clErrorMemoryAllocation;
    *allocation = *model;
    pthread_mutex_lock(&lock);
    c2clError_t error = add_range(allocation->start, allocation);
    pthread_mutex_unlock(&lock);
    if (error) {
        free(allocation);
        return error;
    }
    if (is_traced(allocation))
        c2cl_trace_allocated(allocation->start, allocation->size);
    *added = allocation;
    return c2clSuccess;
}

static void free_view(C2clView *view) {
    if (view->last_use)
        clReleaseEvent(view->last_use);
    if (!view->is_borrowed)
        c2cl_release_buffer(view->device, &view->buffer);
    free(view->before);
    free(view->after);
    free(view);
}

static void remove_ranges(const C2clAllocation *allocation) {
    remove_range(allocation->start, allocation);
    for (const C2clView *view = allocation->views; view; view = view->next) {
        if (view->before) {
            remove_range(view->buffer.address, allocation);
            mirror_count--;
        }
    }
}

void c2cl_free_allocation(C2clAllocation *allocation, cl_event last_use, const C2clStream *stream) {
    pthread_mutex_lock(&lock);
    bool is_kept = allocation->graph_users;
    allocation->is_freed = true;
    if (!is_kept)
        remove_ranges(allocation);
    pthread_mutex_unlock(&lock);
    if (is_kept) {
        if (last_use)
            clReleaseEvent(last_use);
        return;
    }
    if (is_traced(allocation))
        c2cl_trace_freed(allocation->start);
    for (C2clView *view = allocation->views, *next; view; view = next) {
        next = view->next;
        free_view(view);
    }
    if (allocation->kind == C2CL_DEVICE_MEMORY)
        c2cl_pool_give(allocation->device, allocation->storage, last_use, stream);
    else
        c2cl_release_buffer(allocation->device, &allocation->storage);
    free(allocation->array);
    free(allocation);
}

void c2cl_retain_for_graph(C2clAllocation *allocation) {
    pthread_mutex_lock(&lock);
    allocation->graph_users++;
    pthread_mutex_unlock(&lock);
}

void c2cl_release_for_graph(C2clAllocation *allocation) {
    pthread_mutex_lock(&lock);
    bool is_due = !--allocation->graph_users && allocation->is_freed;
    pthread_mutex_unlock(&lock);
    if (is_due && !c2cl_finish_streams(allocation->device))
        c2cl_free_allocation(allocation, NULL, NULL);
}

void c2cl_set_freed(C2clAllocation *allocation, bool is_freed) {
    pthread_mutex_lock(&lock);
    allocation->is_freed = is_freed;
    pthread_mutex_unlock(&lock);
}

size_t c2cl_graph_memory_size(const C2clDevice *device) {
    size_t size = 0;
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < range_count; i++)
        if (ranges[i].allocation->device == device && ranges[i].allocation->is_from_graph)
            size += ranges[i].allocation->size;
    pthread_mutex_unlock(&lock);
    return size;
}

static C2clAllocation *last_to_reset(const C2clDevice *device) {
    C2clAllocation *found = NULL;
    pthread_mutex_lock(&lock);
    for (size_t i = range_count; i-- && !found;) {
        C2clAllocation *allocation = ranges[i].allocation;
        if (allocation->device == device && !allocation->is_permanent && !allocation->is_freed)
            found = allocation;
    }
    pthread_mutex_unlock(&lock);
    return found;
}

void c2cl_reset_memory(C2clDevice *device) {
    for (C2clAllocation *allocation; (allocation = last_to_reset(device));)
        c2cl_free_allocation(allocation, NULL, NULL);
    c2cl_pool_trim(device, 0);
}

static c2clError_t fill_view(C2clView *view) {
    const C2clAllocation *allocation = view->allocation;
    view->is_borrowed = allocation->device == view->device && c2cl_is_shared(&allocation->storage);
    if (view->is_borrowed) {
        view->buffer = allocation->storage;
        return c2clSuccess;
    }
    C2CL_TRY(c2cl_share_host_memory(view->device, (void *)allocation->start, allocation->size,
                                    &view->buffer));
    if (view->buffer.handle)
        return c2clSuccess;
    c2cl_note("%zu bytes of host memory cannot be shared, and are copied around each launch",
              allocation->size);
    view->before = malloc(allocation->size);
    view->after = malloc(allocation->size);
    if (!view->before || !view->after)
        return c2clErrorMemoryAllocation;
    return c2cl_create_device_buffer(view->device, allocation->size, &view->buffer);
}

static c2clError_t add_view(C2clAllocation *allocation, C2clDevice *device, C2clView **added) {
    C2clView *view = malloc(sizeof *view);
    if (!view)
        return c2clErrorMemoryAllocation;
    *view = (C2clView){.allocation = allocation, .device = device};
    c2clError_t error = fill_view(view);
    if (!error && view->before && !(error = add_range(view->buffer.address, allocation)))
        mirror_count++;
    if (error) {
        free_view(view);
        return error;
    }
    view->next = allocation->views;
    *added = allocation->views = view;
    return c2clSuccess;
}

c2clError_t c2cl_find_view(C2clAllocation *allocation, C2clDevice *device, C2clView **view) {
    pthread_mutex_lock(&lock);
    *view = allocation->views;
    while (*view && (*view)->device != device)
        *view = (*view)->next;
    c2clError_t error = *view ? c2clSuccess : add_view(allocation, device, view);
    pthread_mutex_unlock(&lock);
    return error;
}

static void add_to_reach(C2clDevice *device, const Range *range, C2clReach *reach) {
    const C2clAllocation *allocation = range->allocation;
    if (range->start == allocation->start) {
        if (allocation->device == device && allocation->storage.svm)
            reach->svm_pointers[reach->svm_count++] = allocation->storage.svm;
        if (allocation->kind == C2CL_MANAGED && !c2cl_is_shared(&allocation->storage))
            reach->has_unshared_managed = true;
        return;
    }
    for (C2clView *view = allocation->views; view; view = view->next) {
        if (view->device == device && view->buffer.address == range->start) {
            reach->mirrors[reach->mirror_count++] = view;
            if (view->buffer.svm)
                reach->svm_pointers[reach->svm_count++] = view->buffer.svm;
        }
    }
}

c2clError_t c2cl_find_reach(C2clDevice *device, C2clReach *reach) {
    *reach = (C2clReach){0};
    if (device->listed->is_nvidia && !mirror_count)
        return c2clSuccess;
    pthread_mutex_lock(&lock);
    reach->svm_pointers = malloc((range_count + 1) * sizeof *reach->svm_pointers);
    reach->mirrors = malloc((range_count + 1) * sizeof *reach->mirrors);
    bool has_room = reach->svm_pointers && reach->mirrors;
    for (size_t i = 0; has_room && i < range_count; i++)
        add_to_reach(device, &ranges[i], reach);
    pthread_mutex_unlock(&lock);
    return has_room ? c2clSuccess : c2clErrorMemoryAllocation;
}

c2clError_t c2cl_find_place(C2clDevice *device, const void *pointer, C2clPlace *place) {
    size_t offset;
    C2clAllocation *allocation = c2cl_find_allocation(pointer, &offset);
    *place = (C2clPlace){0};
    if (!allocation)
        return c2clSuccess;
    const C2clBuffer *buffer = &allocation->storage;
    if (allocation->kind != C2CL_DEVICE_MEMORY) {
        C2clView *view;
        C2CL_TRY(c2cl_find_view(allocation, device, &view));
        buffer = &view->buffer;
    } else if (allocation->device != device) {
        c2cl_warn("a kernel on device %d was given memory of device %d; copy it over first",
                  device->ordinal, allocation->device->ordinal);
        return c2clErrorIllegalAddress;
    }
    *place = (C2clPlace){allocation, buffer->handle, offset, allocation->size, buffer->address};
    return c2clSuccess;
}

c2clError_t c2cl_wait_and_free(C2clAllocation *allocation) {
    C2CL_TRY(c2cl_wait_for_device(allocation->device));
    C2clDevice *device;
    for (int i = 0; !c2cl_device_at(i, &device); i++)
        if (device != allocation->device && device->is_open)
            C2CL_TRY(c2cl_finish_streams(device));
    c2cl_free_allocation(allocation, NULL, NULL);
    return c2clSuccess;
}
