// A driver whose optimiser never ends, for --wrap=clBuildProgram.
#include <CL/cl.h>
#include <string.h>
#include <unistd.h>

__typeof__(clBuildProgram) __real_clBuildProgram;

cl_int __wrap_clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices,
                             const char *options, void (*notify)(cl_program, void *), void *data) {
    while (!strstr(options, "-cl-opt-disable"))
        pause();
    return __real_clBuildProgram(program, count, devices, options, notify, data);
}
