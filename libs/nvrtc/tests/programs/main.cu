// Compiles kernels at run time, and runs them through the driver API, mixed with the runtime's.
#include <cuda.h>
#include <nvrtc.h>

#include <cstdio>
#include <cstring>
#include <string>

#define SHOW(call)                                                                                 \
    do {                                                                                           \
        const char *name;                                                                          \
        cuGetErrorName(call, &name);                                                               \
        puts(name);                                                                                \
    } while (0)
#define CHECK(call)                                                                                \
    do {                                                                                           \
        if (int code = (call))                                                                     \
            printf("line %d: error %d\n", __LINE__, code);                                         \
    } while (0)

static const char source[] = R"(#include "sub/pair.h"
__constant__ int factor = FACTOR;
namespace kept { __device__ int total[2] = {100, 200}; }
int twice(int x) { return 2 * x; }
extern "C" __global__ void scale(char step, Pair pair, int *data) {
    data[threadIdx.x] = data[threadIdx.x] * factor + step + pair.a * pair.b;
}
template <class T, int N> __global__ void add(T *data) { kept::total[1] += twice(data[N]); }
)";
static const char *header = "struct Pair { short a; int b; };", *header_name = "sub/pair.h";

struct Pair {
    short a;
    int b;
};

__global__ void negate(int *data) { data[threadIdx.x] *= -1; }

static void fail_to_compile() {
    nvrtcProgram program;
    CHECK(nvrtcCreateProgram(&program, "\n__global__ void k() { missing(); }", "bad.cu", 0, 0, 0));
    const char *option = "--no-such-option";
    puts(nvrtcGetErrorString(nvrtcCompileProgram(program, 1, &option)));
    puts(nvrtcGetErrorString(nvrtcCompileProgram(program, 0, nullptr)));
    size_t size;
    CHECK(nvrtcGetProgramLogSize(program, &size));
    std::string log(size, 0);
    CHECK(nvrtcGetProgramLog(program, &log[0]));
    printf("%d %d\n", !!strstr(log.c_str(), "missing"),
           strstr(log.c_str(), "bad.cu:2") || strstr(log.c_str(), "bad.cu(2)"));
    CHECK(nvrtcDestroyProgram(&program));
}

int main() {
    CUdeviceptr data;
    SHOW(cuMemAlloc(&data, 16));
    CHECK(cuInit(0));
    SHOW(cuMemAlloc(&data, 16));
    CUdevice device;
    CUcontext context, current;
    CHECK(cuDeviceGet(&device, 0));
    CHECK(cuCtxCreate(&context, nullptr, 0, device));

    nvrtcProgram program;
    const char *options[] = {"-DFACTOR=3", "--std=c++17", "-default-device"}, *add, *total;
    CHECK(nvrtcCreateProgram(&program, source, "scale.cu", 1, &header, &header_name));
    CHECK(nvrtcAddNameExpression(program, "add<int, 2>"));
    CHECK(nvrtcAddNameExpression(program, "&kept::total"));
    CHECK(nvrtcCompileProgram(program, 3, options));
    CHECK(nvrtcGetLoweredName(program, "add<int, 2>", &add));
    CHECK(nvrtcGetLoweredName(program, "&kept::total", &total));
    printf("%s %s\n", add, total);
    size_t size;
    CHECK(nvrtcGetPTXSize(program, &size));
    std::string image(size, 0);
    CHECK(nvrtcGetPTX(program, &image[0]));

    CUmodule module;
    CUfunction function;
    CHECK(cuModuleLoadData(&module, image.data()));
    SHOW(cuModuleGetFunction(&function, module, "add"));
    CHECK(cuModuleGetFunction(&function, module, "scale"));
    CHECK(cuMemAlloc(&data, 16));
    CHECK(cuMemsetD32(data, 5, 4));
    struct {
        char step;
        Pair pair;
        CUdeviceptr data;
    } packed = {1, {2, 10}, data};
    size = sizeof packed;
    void *arguments[] = {&packed.step, &packed.pair, &data};
    void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &packed, CU_LAUNCH_PARAM_BUFFER_SIZE, &size,
                     CU_LAUNCH_PARAM_END};
    CUstream stream;
    CHECK(cuStreamCreate(&stream, CU_STREAM_DEFAULT));
    CHECK(cuLaunchKernel(function, 1, 1, 1, 4, 1, 1, 0, stream, arguments, nullptr));
    negate<<<1, 1, 0, stream>>>((int *)data);
    CHECK(cuLaunchKernel(function, 1, 1, 1, 3, 1, 1, 0, stream, nullptr, extra));
    SHOW(cuLaunchKernel(function, 1, 1, 1, 2000, 1, 1, 0, stream, arguments, nullptr));
    CHECK(cuModuleGetFunction(&function, module, add));
    CHECK(cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, stream, arguments + 2, nullptr));
    int got[6];
    CUdeviceptr variable;
    CHECK(cuModuleGetGlobal(&variable, &size, module, total));
    CHECK(cudaMemcpy(got, (void *)data, 16, cudaMemcpyDeviceToHost));
    CHECK(cuMemcpyDtoH(got + 4, variable, size));
    for (int value : got)
        printf("%d ", value);
    puts(cudaGetErrorName(cudaGetLastError()));
    CHECK(cuStreamDestroy(stream));
    CHECK(cuModuleUnload(module));
    CHECK(cuModuleLoadData(&module, image.data()));
    CHECK(nvrtcDestroyProgram(&program));

    CHECK(cuCtxPopCurrent(&current));
    SHOW(cuCtxSynchronize());
    CHECK(cuCtxDestroy(current));
    CHECK(cudaFree(nullptr));
    CHECK(cuDevicePrimaryCtxRetain(&context, device));
    CHECK(cuCtxGetCurrent(&current));
    printf("%d\n", current == context);
    SHOW(cuMemFree(data));
    fail_to_compile();
}
