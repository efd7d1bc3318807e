// Describes a launch to the trace writer.
#include "runtime/launch/launch.h"
#include "runtime/trace/trace_writer.h"

#include <stdlib.h>
#include <string.h>

// `addresses` has room for one for each parameter.
static int describe_arguments(const DeviceKernel *kernel, const Launch *launch,
                              C2clTraceArgument *arguments, uint64_t *addresses) {
    const C2clKernel *about = kernel->kernel->about;
    int count = 0;
    for (int i = 0; i < about->parameter_count; i++) {
        const C2clParameter *parameter = &about->parameters[i];
        C2clTraceArgument argument = {.name = parameter->name,
                                      .layout = parameter->layout,
                                      .is_pointer = parameter->passing != C2CL_VALUE,
                                      .is_written = parameter->flags & C2CL_WRITTEN,
                                      .is_variable = parameter->passing == C2CL_VARIABLE};
        argument.size = argument.is_pointer ? sizeof(uint64_t) : parameter->size;
        C2clPlace place;
        if (parameter->passing <= C2CL_BUFFER) {
            argument.value = launch->arguments[i];
        } else if (argument.is_variable &&
                   !c2cl_find_variable(kernel->device, kernel->kernel->module->library,
                                       parameter->name, &place)) {
            addresses[i] = place.address + place.offset;
            argument.value = &addresses[i];
        }
        if (argument.value)
            arguments[count++] = argument;
    }
    return count;
}

c2clError_t c2cl_run_traced(Launcher *run, DeviceKernel *kernel, C2clStream *stream,
                            const Launch *launch) {
    const C2clKernel *about = kernel->kernel->about;
    size_t count = (size_t)about->parameter_count + 1;
    C2clTraceArgument *arguments = calloc(count, sizeof *arguments + sizeof(uint64_t));
    if (!arguments)
        return c2clErrorMemoryAllocation;
    C2clTraceLaunch traced = {.mangled_name = about->mangled_name,
                              .arguments = arguments,
                              .cuda_name = about->cuda_name,
                              .file = about->file,
                              .opencl_name = about->forms[0].name,
                              .line = about->line,
                              .source = kernel->kernel->module->about.source};
    traced.argument_count =
        describe_arguments(kernel, launch, arguments, (uint64_t *)(arguments + count));
    memcpy(traced.grid, launch->grid, sizeof traced.grid);
    memcpy(traced.block, launch->block, sizeof traced.block);

    uint64_t ticket = c2cl_trace_launch(&traced);
    c2clError_t error = run(kernel, stream, launch);
    if (!error)
        error = c2cl_finish_streams(kernel->device);
    c2cl_trace_launch_done(ticket, &traced, error ? NULL : c2cl_read_memory);
    free(arguments);
    return error;
}
