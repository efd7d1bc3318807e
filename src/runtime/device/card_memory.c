// Asks the management library of NVIDIA's driver how much of a card is free, which OpenCL does not
// tell. When a card is full, OpenCL may make room by moving buffers off it. CUDA fails the
// allocation instead, and its pointers rely on that.
#include "runtime/device/device.h"

#include <dlfcn.h>

enum {
    RESERVE = 64 << 20, // for the driver's code and stacks
    CROWDED_SHARE = 8   // with less of the card free, a kernel's stacks might push buffers out
};

typedef struct {
    unsigned long long total, free, used;
} Amounts;

typedef int Ask(void *card, Amounts *amounts);

static bool ask_card(const C2clDevice *device, Amounts *amounts) {
    return device->card.handle && ((Ask *)device->card.ask)(device->card.handle, amounts) == 0;
}

// The library stays loaded and started, since allocations may come until the process ends.
static void *find_card(void *argument) {
    C2clDevice *device = argument;
    const c2clDeviceProp *p = &device->properties;
    void *library = dlopen("libnvidia-ml.so.1", RTLD_LAZY), *handle;
    if (!library)
        return NULL;
    int (*start)(void) = dlsym(library, "nvmlInit_v2");
    int (*find)(const char *, void **) = dlsym(library, "nvmlDeviceGetHandleByPciBusId_v2");
    Ask *ask = dlsym(library, "nvmlDeviceGetMemoryInfo");
    char id[32];
    c2cl_write_bus_id(p, id, sizeof id);
    Amounts amounts;
    if (!start || !find || !ask || start() || find(id, &handle) || ask(handle, &amounts))
        return NULL;
    // The figures of a partitioned card are not those of its part.
    if (amounts.total > p->totalGlobalMem + p->totalGlobalMem / 8)
        return NULL;
    device->card = (C2clCard){handle, ask};
    device->keeps_addresses = true;
    return NULL;
}

// The library starts while the context is made, which hides a part of its cost.
cl_context c2cl_create_context(C2clDevice *device, cl_int *status) {
    pthread_t finder;
    bool is_finding =
        device->quirks.has_card_library && pthread_create(&finder, NULL, find_card, device) == 0;
    cl_context context = clCreateContext(NULL, 1, &device->id, NULL, NULL, status);
    if (is_finding)
        pthread_join(finder, NULL);
    return context;
}

size_t c2cl_room_on_card(const C2clDevice *device, size_t spare) {
    Amounts amounts;
    if (!ask_card(device, &amounts))
        return SIZE_MAX;
    return amounts.free + spare > RESERVE ? amounts.free + spare - RESERVE : 0;
}

// Half of the reserve is granted, so that all the room that was reported can be had in pieces.
bool c2cl_claim_room(C2clDevice *device, size_t size) {
    Amounts amounts;
    if (!ask_card(device, &amounts))
        return true;
    if (amounts.free < size + RESERVE / 2)
        return false;
    if (amounts.free - size < amounts.total / CROWDED_SHARE)
        device->keeps_addresses = false;
    return true;
}
