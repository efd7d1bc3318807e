# --default-stream per-thread holds for its own file only. Only a thread's own stream can be
# captured, so a capture shows which stream each file means.
cat >probe.cu <<'CUDA'
static __device__ int variable;
static __global__ void idle() {}
// The nodes that this file's default stream adds to the capture of the thread's own.
size_t PROBE(int *device) {
    cudaGraph_t graph = nullptr;
    cudaLaunchConfig_t configuration = {1, 1};
    size_t count = 0;
    cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeRelaxed);
    idle<<<1, 1>>>();
    cudaLaunchKernel(idle, 1, 1, nullptr);
    cudaLaunchKernelEx(&configuration, idle);
    ::cudaMemsetAsync(device, 0, 4);
    cudaMemcpyToSymbolAsync(variable, device, 4, 0, cudaMemcpyDeviceToDevice);
    if (cudaStreamEndCapture(cudaStreamPerThread, &graph))
        return 0;
    cudaGraphGetNodes(graph, nullptr, &count);
    cudaGraphDestroy(graph);
    return count;
}
CUDA
cp probe.cu legacy.cu
cat >main.cu <<'CUDA'
#include <cstdio>
size_t own(int *), legacy(int *);
int main() {
    int *device;
    cudaMalloc(&device, 4);
    for (int i = 0; i < 2; i++)
        printf("%zu %zu\n", own(device), legacy(device));
}
CUDA
"$CUDA2CL" nvcc -c --default-stream per-thread -DPROBE=own probe.cu
"$CUDA2CL" nvcc -DPROBE=legacy main.cu legacy.cu probe.o -o program
./program | diff -u <(printf '5 0\n5 0\n') -

# Every function that takes a stream, or works in the default one, has a version for such files.
include=$SOURCE_DIR/include/cuda2cl
find "$include/runtime" "$include/opencl.h" -name '*.h' ! -name libraries.h -print0 | # not for programs
    xargs -0 sed -n '/^C2CL_BEGIN_C/,/^C2CL_END_C/p' | tr '\n' ' ' |
    grep -oE 'c2cl[A-Z]\w+\([^;]*' | grep -E 'c2clStream_t \w|^c2clMem(cpy|set)' |
    cut -d'(' -f1 | grep -v c2clStreamDestroy | sort >wanted
sed -n 's/^#define \(\w*\) \1PerThread$/\1/p' "$include/runtime/caller.h" | sort | diff -u wanted -
nm "$BUILD_DIR/lib/libcuda2cl.a" | sed -n 's/.* T \(\w*\)PerThread$/\1/p' | sort | diff -u wanted -
