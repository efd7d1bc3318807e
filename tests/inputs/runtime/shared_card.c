// Stands in for the management library of NVIDIA's driver, with a card of which other processes
// have left 256 MiB. Link it with -Wl,--wrap=NAME for each wrapper below.
#include "runtime/device/device.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

__typeof__(c2cl_find_quirks) __real_c2cl_find_quirks, __wrap_c2cl_find_quirks;
__typeof__(clCreateBuffer) __real_clCreateBuffer, __wrap_clCreateBuffer;
__typeof__(clReleaseMemObject) __real_clReleaseMemObject, __wrap_clReleaseMemObject;
__typeof__(dlopen) __real_dlopen, __wrap_dlopen;
__typeof__(dlsym) __real_dlsym, __wrap_dlsym;

static unsigned long long left = 256 << 20;

C2clQuirks __wrap_c2cl_find_quirks(const C2clListedDevice *device, cl_uint vendor) {
    C2clQuirks quirks = __real_c2cl_find_quirks(device, vendor);
    quirks.has_slow_svm = quirks.has_card_library = true;
    return quirks;
}

// The real driver might move another buffer away, which must never be risked.
cl_mem __wrap_clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *status) {
    if (size > left)
        abort();
    left -= size;
    return __real_clCreateBuffer(context, flags, size, host, status);
}

cl_int __wrap_clReleaseMemObject(cl_mem buffer) {
    size_t size = 0;
    clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, NULL);
    left += size;
    return __real_clReleaseMemObject(buffer);
}

static int start(void) { return 0; }

static int find_card(const char *id, void **card) {
    *card = &left;
    return strcmp(id, "0000:00:00.0");
}

static int tell_memory(void *card, unsigned long long amounts[3]) {
    amounts[0] = 512 << 20;
    amounts[1] = *(unsigned long long *)card;
    return 0;
}

void *__wrap_dlopen(const char *name, int flags) {
    return name && strcmp(name, "libnvidia-ml.so.1") == 0 ? &left : __real_dlopen(name, flags);
}

void *__wrap_dlsym(void *library, const char *name) {
    if (library != &left)
        return __real_dlsym(library, name);
    return strstr(name, "Init") ? (void *)start : strstr(name, "Handle") ? (void *)find_card : (void *)tell_memory;
}
