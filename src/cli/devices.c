// `cuda2cl devices`.
#include "cli/commands.h"

#include "runtime/device/platforms.h"
#include "support/text.h"

#include <stdio.h>

static const char usage[] =
    "Usage: cuda2cl devices [--test]\n"
    "Lists the OpenCL devices, and marks those that a translated program would use.\n"
    "CUDA2CL_DEVICE chooses others: `gpu`, `cpu`, an index in this list or part of a name.\n\n"
    "  --test                   check in under a minute that the first of them gives CUDA's "
    "results\n";

static void print_device(const C2clListedDevice *device, int index) {
    const char *type = device->type & CL_DEVICE_TYPE_CPU   ? "CPU"
                       : device->type & CL_DEVICE_TYPE_GPU ? "GPU"
                                                           : "accelerator";
    printf("%d: %s", index, device->name);
    if (device->ordinal >= 0)
        printf("  [CUDA device %d]", device->ordinal);
    printf("\n   %s, %u compute units, %.1f GiB, %s double precision\n   %s, %s, driver %s\n", type,
           device->compute_units, (double)device->memory_size / (1 << 30),
           device->has_fp64 ? "with" : "without", device->platform_name, device->version,
           device->driver_version);
}

static int list_devices(Arena *arena, int argc, char **argv) {
    bool tests = argc == 2 && equals(argv[1], "--test");
    if (argc > 1 && !tests && !equals(argv[1], "--help") && !equals(argv[1], "-h"))
        return report_failure("`cuda2cl devices` takes no arguments but --test");
    if (argc > 1 && !tests) {
        fputs(usage, stdout);
        return STATUS_OK;
    }
    int count = 0, status = STATUS_FINDINGS;
    const C2clListedDevice *devices = c2cl_list_devices(&count);
    for (int i = 0; i < count; i++) {
        print_device(&devices[i], i);
        if (devices[i].ordinal >= 0)
            status = STATUS_OK;
    }
    return tests && status == STATUS_OK ? test_device(arena) : status;
}

int command_devices(int argc, char **argv) { return with_arena(list_devices, argc, argv); }
