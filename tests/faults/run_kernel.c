// Usage: run_kernel FILE.cl. Runs its kernel in 8 work-items with nothing of cuda2cl, on zeros and
// the number 1, and prints the first result.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>

int main(int count, char **arguments) {
    static char text[1 << 16];
    FILE *file = count == 2 ? fopen(arguments[1], "r") : NULL;
    cl_platform_id platform;
    cl_device_id device;
    if (!file || !fread(text, 1, sizeof text - 1, file) || fclose(file) ||
        clGetPlatformIDs(1, &platform, NULL) ||
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL))
        return 2;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &(const char *){text}, NULL, NULL);
    if (clBuildProgram(program, 1, &device, "-cl-std=CL1.2", NULL, NULL))
        return 2;
    cl_int results[64] = {0};
    cl_kernel kernel = clCreateKernel(program, "run", NULL);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof results, results, NULL);
    const size_t size = 8;
    if (clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer) ||
        clSetKernelArg(kernel, 1, sizeof(cl_int), &(cl_int){1}) ||
        clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &size, &size, 0, NULL, NULL) ||
        clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof results, results, 0, NULL, NULL))
        return 2;
    return printf("%d\n", results[0]) < 0;
}
