// Builds all kernels of a program in place of running it, when CUDA2CL_PREBUILD asks for that. With
// the value 1 they go to the cache. With the path of the program or library that holds this copy
// of the runtime, they go to the folder that ships with that file.
//
// Drivers build one kernel at a time in a process, so each core gets a process of its own.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "runtime/launch/launch.h"
#include "runtime/modules/packing.h"
#include "runtime/trace/trace_writer.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

// Each has a context, which takes some hundred MiB of a GPU.
enum { MOST_WORKERS = 16, FIRST_KERNELS = 128, MICROSECONDS_PER_UPDATE = 50000 };

// All the processes share this.
typedef struct {
    int total;
    atomic_int taken, done, failed;
} Progress;

// This runs in a constructor, so no library comes or goes meanwhile.
static Kernel *kernel_at(int index) {
    for (const Library *library = c2cl_first_library(); library; library = library->next)
        for (Kernel *kernel = library->kernels; kernel && !library->is_retired;
             kernel = kernel->next)
            if (index-- == 0)
                return kernel;
    return NULL;
}

static bool has_pointers(const C2clKernel *about) {
    for (int i = 0; i < about->parameter_count; i++)
        if (c2cl_is_pointer(&about->parameters[i]))
            return true;
    return false;
}

// Only what is loaded beforehand runs packed from its first launch.
static bool is_worth_packing(const DeviceKernel *kernel, const Shape *shape, int index) {
    return index < FIRST_KERNELS && c2cl_may_pack(kernel, shape) &&
           !c2cl_is_library_kernel(kernel->kernel->about->mangled_name);
}

// The pass that lists what a run loads beforehand leaves out the plain fallback of a packed build.
static c2clError_t build_usual_variant(int index, C2clDevice *device, uint8_t offsets,
                                       bool is_listing) {
    Kernel *kernel = kernel_at(index);
    DeviceKernel *on_device;
    C2CL_TRY(c2cl_put_on_device(kernel, device, &on_device));
    // One without a form is for other devices, as a launch here would be told.
    if (!on_device->form || (offsets != OFFSETS_NONE && !has_pointers(kernel->about)))
        return c2clSuccess;
    if (is_listing && offsets == OFFSETS_NONE)
        c2cl_list_guesses(on_device);
    Shape shape = c2cl_usual_shape(on_device);
    shape.offsets = offsets;
    cl_kernel variant;
    if (is_worth_packing(on_device, &shape, index) &&
        !c2cl_build_variant(on_device, &shape, &c2cl_only_packed, BUILD_BACKGROUND, &variant)) {
        clReleaseKernel(variant);
        if (is_listing)
            return c2clSuccess;
    }
    C2CL_TRY(c2cl_build_variant(on_device, &shape, NULL, BUILD_NOW, &variant));
    clReleaseKernel(variant);
    return c2clSuccess;
}

// Small allocations lie within larger buffers, and programs pass the addresses of elements.
static c2clError_t build_usual_variants(int index, C2clDevice *device) {
    for (int offsets = OFFSETS_NONE; offsets <= OFFSETS_ANY; offsets++)
        C2CL_TRY(build_usual_variant(index, device, (uint8_t)offsets, false));
    return c2clSuccess;
}

static bool build_share(Progress *progress) {
    C2clDevice *device;
    if (c2cl_current_device(&device))
        return false;
    for (int index; (index = progress->taken++) < progress->total; progress->done++)
        progress->failed += build_usual_variants(index, device) != c2clSuccess;
    return true;
}

static bool wants_tuning(void) {
    const char *request = getenv("CUDA2CL_PREBUILD_TUNED");
    return request && strcmp(request, "1") == 0;
}

// Adds the runtime's own kernels, and lists what the first run should load as it starts.
static bool conclude(Progress *progress) {
    C2clDevice *device;
    void *memory;
    if (c2cl_current_device(&device) || c2clMalloc(&memory, 1) || c2clFree(memory))
        return false;
    if (wants_tuning() && !c2cl_ship_latest_run(device)) {
        c2cl_warn("the cache has no run of %s on %s; run it a few times first",
                  c2cl_file_of_this_copy(), device->listed->name);
        return false;
    }
    c2cl_keep_shipped(device);
    // The likeliest come first, since a run loads only as many as it has time for.
    for (int offsets = OFFSETS_NONE; offsets <= OFFSETS_ANY; offsets++)
        for (int i = 0; !progress->failed && i < progress->total && i < FIRST_KERNELS; i++)
            build_usual_variant(i, device, (uint8_t)offsets, true);
    c2cl_store_lists();
    int ready = progress->done - progress->failed;
    c2cl_warn("%d kernels are ready for %s, %d failed", ready, device->listed->name,
              progress->total - ready);
    return ready == progress->total && !c2cl_prepare_fills(device);
}

static bool run_workers(int count, bool (*work)(Progress *), Progress *progress) {
    bool is_watched = isatty(STDERR_FILENO);
    int running = 0;
    for (int i = 0; i < count; i++) {
        pid_t worker = fork();
        if (worker == 0)
            _exit(work(progress) ? EXIT_SUCCESS : EXIT_FAILURE);
        running += worker > 0;
    }
    bool is_fine = running > 0;
    while (running > 0) {
        int status;
        pid_t ended = waitpid(-1, &status, is_watched ? WNOHANG : 0);
        if (ended != 0) {
            is_fine &= ended > 0 && status == 0;
            running--;
        } else if (progress->done < progress->total) {
            fprintf(stderr, "Building kernels: %d of %d\033[K\r", progress->done, progress->total);
        }
        if (ended == 0)
            usleep(MICROSECONDS_PER_UPDATE);
    }
    return is_fine;
}

static int count_workers(int kernels) {
    cpu_set_t cores;
    int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    count = count < MOST_WORKERS ? count : MOST_WORKERS;
    return count <= kernels ? count : 1 + kernels / 2;
}

void c2cl_prebuild_on_request(void) {
    const char *request = getenv("CUDA2CL_PREBUILD");
    if (!request || !*request || strcmp(request, "0") == 0)
        return;
    if (*request == '/' && strcmp(request, c2cl_file_of_this_copy()) != 0)
        return;
    c2cl_process()->is_prebuilding = true;
    if (*request == '/')
        c2cl_ship_builds();
    Progress *progress =
        mmap(NULL, sizeof *progress, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (progress == MAP_FAILED)
        _exit(EXIT_FAILURE);
    while (kernel_at(progress->total))
        progress->total++;
    // The constructor of a library may have started the driver, which a child cannot use.
    if (c2cl_started_device(0))
        _exit(build_share(progress) && conclude(progress) ? EXIT_SUCCESS : EXIT_FAILURE);
    // A worker that crashes leaves its kernel undone, which the conclusion counts.
    run_workers(count_workers(progress->total), build_share, progress);
    _exit(run_workers(1, conclude, progress) ? EXIT_SUCCESS : EXIT_FAILURE);
}
