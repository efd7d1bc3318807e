// Preloaded, it makes any driver never end a build in the background.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <dlfcn.h>
#include <unistd.h>

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **texts,
                                     const size_t *lengths, cl_int *status) {
    while (gettid() != getpid())
        pause();
    __typeof__(clCreateProgramWithSource) *next;
    *(void **)&next = dlsym(RTLD_NEXT, "clCreateProgramWithSource");
    return next(context, count, texts, lengths, status);
}
