# What -ptx, -cubin and -fatbin write, the driver API loads, also in a port.
mkdir tree
cat >kernel.cu <<'END'
static __constant__ int extra;
extern "C" __global__ void scale(int *p, int factor) { p[threadIdx.x] *= factor + extra; }
END
cat >tree/main.cpp <<'END'
#include <cstdio>
#include <cuda.h>
int main(int, char **argv) {
    CUdevice device;
    CUcontext context;
    CUmodule module;
    CUfunction scale;
    CUdeviceptr p;
    int values[2] = {2, 3}, factor = 6, one = 1;
    void *arguments[] = {&p, &factor};
    if (cuInit(0) || cuDeviceGet(&device, 0) || cuDevicePrimaryCtxRetain(&context, device) ||
        cuCtxSetCurrent(context))
        return 2;
    if (cuModuleLoad(&module, argv[1]))
        return 1;
    if (cuModuleGetGlobal(&p, 0, module, "extra") || cuMemcpyHtoD(p, &one, sizeof one) ||
        cuModuleGetFunction(&scale, module, "scale") || cuMemAlloc(&p, sizeof values) ||
        cuMemcpyHtoD(p, values, sizeof values) ||
        cuLaunchKernel(scale, 1, 1, 1, 2, 1, 1, 0, 0, arguments, 0) ||
        cuMemcpyDtoH(values, p, sizeof values) || cuMemFree(p) || cuModuleUnload(module))
        return 2;
    printf("%d %d\n", values[0], values[1]);
}
END
expect_status 0 "$CUDA2CL" nvcc tree/main.cpp -lcuda -o loader
for kind in ptx cubin fatbin; do
    expect_status 0 "$CUDA2CL" nvcc "-$kind" kernel.cu
    expect_status 0 ./loader "kernel.$kind"
    expect_text "14 21"
done

printf '.version 8.0\n.target sm_75\n.address_size 64\n.visible .entry scale() { ret; }\n' >foreign.ptx
expect_status 1 ./loader foreign.ptx
expect_text "cuda2cl: "
head -c -20 kernel.ptx >cut.ptx
expect_status 1 ./loader cut.ptx

# Relocatable code loads once nothing is missing, and links from images and objects alike.
cat >caller.cu <<'END'
extern __constant__ int extra;
__device__ int times(int, int);
extern "C" __global__ void scale(int *p, int factor) { p[threadIdx.x] = times(p[threadIdx.x], factor + extra); }
END
echo '__constant__ int extra; __device__ int times(int a, int b) { return a * b; }' >callee.cu
expect_status 0 "$CUDA2CL" nvcc -rdc=true -ptx caller.cu kernel.cu
expect_status 0 "$CUDA2CL" nvcc -dc callee.cu
rm caller.cu callee.cu
expect_status 0 ./loader kernel.ptx
expect_status 1 ./loader caller.ptx
expect_text "link it"
expect_status 0 "$CUDA2CL" nvcc -dlink -cubin caller.ptx callee.o -o linked.cubin
expect_status 0 ./loader linked.cubin
expect_text "14 21"
expect_status 1 "$CUDA2CL" nvcc -dlink -cubin caller.ptx
expect_text C2CL0102
expect_status 2 "$CUDA2CL" nvcc -dlink -cubin kernel.ptx linked.cubin
expect_text "'scale' is defined both"
expect_status 2 "$CUDA2CL" nvcc -dlink -cubin caller.ptx foreign.ptx
expect_text "no relocatable device code"

expect_status 0 ./loader "$SOURCE_DIR/tests/inputs/images/version1.ptx"
expect_text "14 21"

expect_status 0 "$CUDA2CL" translate tree -o port
expect_status 0 cmake -S port -B port/build -G Ninja -DCMAKE_BUILD_TYPE=Debug
expect_status 0 cmake --build port/build
expect_status 0 "$(find port/build -maxdepth 1 -type f -executable)" kernel.ptx
expect_text "14 21"

# A stream's context is not guessed where its device has several.
cat >contexts.cpp <<'END'
#include <cuda.h>
int main() {
    CUcontext made, found = nullptr;
    CUstream stream;
    return cuInit(0) || cuCtxCreate(&made, 0, 0) || cuStreamCreate(&stream, 0) || cuStreamGetCtx(0, &found) || found != made ||
           cuStreamGetCtx(stream, &found) != CUDA_ERROR_NOT_SUPPORTED || cuStreamDestroy(stream) || cuCtxDestroy(made);
}
END
"$CUDA2CL" nvcc contexts.cpp -lcuda -o contexts
expect_status 0 ./contexts
expect_text "cannot tell a stream's context"
