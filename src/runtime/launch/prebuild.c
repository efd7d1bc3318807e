// CUDA2CL_PREBUILD=1 makes a program fill the disk cache with its kernels, and end before main.
#include "runtime/modules/variants.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    C2clDevice *device;
    int built, failed;
} Tally;

// With no places yet, the shape is the usual one: distinct allocations, and no offsets.
static void prebuild(const void *stub, void *data) {
    Tally *tally = data;
    DeviceKernel *kernel = NULL;
    c2clError_t error = c2cl_find_kernel(stub, tally->device, &kernel);
    if (!error) {
        cl_kernel variant = NULL;
        pthread_mutex_lock(&kernel->lock);
        Shape shape = c2cl_shape_of(kernel, &(Launch){.block = {1, 1, 1}}, false);
        error = c2cl_find_variant(kernel, &shape, &variant);
        pthread_mutex_unlock(&kernel->lock);
    }
    tally->built += !error;
    tally->failed += error != c2clSuccess;
}

void c2cl_prebuild_on_request(void) {
    const char *request = getenv("CUDA2CL_PREBUILD");
    if (!request || !*request || strcmp(request, "0") == 0)
        return;
    Tally tally = {0};
    if (c2cl_current_device(&tally.device))
        exit(EXIT_FAILURE);
    c2cl_visit_kernels(prebuild, &tally);
    c2cl_warn("%d kernels are ready for %s, %d failed", tally.built, tally.device->listed->name,
              tally.failed);
    exit(tally.failed ? EXIT_FAILURE : EXIT_SUCCESS);
}
