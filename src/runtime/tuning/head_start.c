// In its first run, a program with few kernels starts to build them as soon as it has a context,
// while it still allocates and copies its data. A wait for the device and the record of an event
// let those builds end, since that is where programs start their timers.
#include "runtime/trace/trace_writer.h"
#include "runtime/tuning/builders.h"
#include "runtime/tuning/tuning.h"

enum {
    MOST_KERNELS = 16,
    SURE_KERNELS = 2 // a program with no more than these will launch them, however large they are
};

// This copy has at most one.
static struct {
    C2clDevice *device;
    Kernel *kernels[MOST_KERNELS];
    int count;
} head_start;

static bool is_over(const C2clDevice *device) {
    return !device->has_head_start || device->has_launch_in_wait || c2cl_process()->is_exiting ||
           c2cl_process()->has_kernels_that_wait;
}

static void build_kernels(void *unused) {
    (void)unused;
    C2clDevice *device = head_start.device;
    for (int i = head_start.count; i-- > 0 && !is_over(device);)
        c2cl_build_unasked(head_start.kernels[i], device, head_start.count <= SURE_KERNELS,
                           BUILD_BACKGROUND);
    c2cl_end_head_start(device);
}

// NULL if there are too many. Libraries bring kernels for many cases that never come.
static const Library *list_own_kernels(void) {
    int count = 0;
    c2cl_lock_registry();
    const Library *library = c2cl_first_library();
    while (library && library->handle != &c2cl_library)
        library = library->next;
    for (Kernel *kernel = library ? library->kernels : NULL; kernel; kernel = kernel->next)
        if (!c2cl_is_library_kernel(kernel->about->mangled_name) && count++ < MOST_KERNELS)
            head_start.kernels[count - 1] = kernel;
    c2cl_unlock_registry();
    head_start.count = count;
    return count && count <= MOST_KERNELS ? library : NULL;
}

// Unless the driver's exit handlers are held back, an early exit could destroy the compiler. A
// library may be in its constructor, under the loader's lock, which the build would wait for.
static void begin_head_start(C2clDevice *device) {
    if (head_start.device || c2cl_process()->is_prebuilding || !c2cl_is_in_program() ||
        !device->quirks.starts_builds_slowly || !c2cl_holds_exit_handlers())
        return;
    const Library *library = list_own_kernels();
    head_start.device = device;
    device->has_head_start = library != NULL;
    if (library && !c2cl_start_builder(build_kernels, NULL, library))
        c2cl_end_head_start(device);
}

static const C2clHeadStartHook head_start_hook = {begin_head_start};
C2CL_OFFER_HOOKS(C2CL_HEAD_START_HOOK, &head_start_hook)

void c2cl_cut_head_start_short(C2clDevice *device) {
    device->has_launch_in_wait = true;
    c2cl_wait_for_head_start(device);
}
