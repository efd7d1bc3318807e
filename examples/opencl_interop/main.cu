// Adds a hand-written OpenCL kernel to a translated program. It runs between two CUDA kernels, in
// their stream and on their memory.
//
//     cuda2cl run examples/opencl_interop/main.cu
#include <cstdio>
#include <cstdlib>
#include <cuda2cl/opencl.h>
#include <vector>

#define CHECK(call) check(call, #call)

// Both CUDA and OpenCL report success as 0.
static void check(int status, const char *call) {
    if (status != 0) {
        fprintf(stderr, "%s failed with %d\n", call, status);
        exit(1);
    }
}

__global__ void count(int *values) { values[threadIdx.x] = threadIdx.x; }

__global__ void negate(int *values) { values[threadIdx.x] = -values[threadIdx.x]; }

// A device pointer is a buffer and an offset in bytes.
static const char *source = R"(
kernel void square(global char *buffer, ulong offset) {
    global int *values = (global int *)(buffer + offset);
    values[get_global_id(0)] *= values[get_global_id(0)];
})";

static cl_kernel build_square() {
    cl_context context;
    cl_device_id device;
    cl_int status;
    CHECK(c2clGetOpenCLContext(&context));
    CHECK(c2clGetOpenCLDevice(&device));
    cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, &status);
    CHECK(status);
    CHECK(clBuildProgram(program, 1, &device, "", nullptr, nullptr));
    cl_kernel kernel = clCreateKernel(program, "square", &status);
    CHECK(status);
    CHECK(clReleaseProgram(program));
    return kernel;
}

static void launch_square(cl_kernel kernel, int *values, size_t size, cudaStream_t stream) {
    cl_command_queue queue;
    cl_mem buffer;
    size_t offset;
    CHECK(c2clGetOpenCLQueue(&queue, stream));
    CHECK(c2clGetOpenCLBuffer(&buffer, &offset, values));
    cl_ulong wide_offset = offset;
    CHECK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    CHECK(clSetKernelArg(kernel, 1, sizeof wide_offset, &wide_offset));
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &size, nullptr, 0, nullptr, nullptr));
}

int main() {
    const int size = 256, half = size / 2;
    int *values;
    cudaStream_t stream;
    CHECK(cudaMalloc(&values, size * sizeof(int)));
    CHECK(cudaStreamCreate(&stream));
    cl_kernel square = build_square();

    count<<<1, size, 0, stream>>>(values);
    launch_square(square, values + half, half, stream);
    negate<<<1, size, 0, stream>>>(values);

    std::vector<int> result(size);
    CHECK(cudaMemcpy(result.data(), values, size * sizeof(int), cudaMemcpyDeviceToHost));
    int wrong = 0;
    for (int i = 0; i < size; i++)
        wrong += result[i] != (i < half ? -i : -i * i);
    puts(wrong ? "FAIL" : "PASS");

    CHECK(clReleaseKernel(square));
    CHECK(cudaStreamDestroy(stream));
    CHECK(cudaFree(values));
    return wrong != 0;
}
