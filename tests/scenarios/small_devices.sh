# On a device with less than CUDA promises, a program is right or says why it cannot run.
case=$SOURCE_DIR/tests/cases/launch/large_blocks
lesser=("$SOURCE_DIR/tests/inputs/runtime/lesser_device.c" -DCL_TARGET_OPENCL_VERSION=120 -Xlinker --wrap=clGetDeviceInfo)
export POCL_MAX_WORK_GROUP_SIZE=256
"$CUDA2CL" nvcc "$case/main.cu" "${lesser[@]}" -o blocks
LACKS=doubles,memory CUDA2CL_LOG=1 timeout 120 ./blocks 2>log | diff - "$case/expected.txt"
expect_text "shared memory in global" log
LACKS=addresses ./blocks >out 2>&1
expect_text "addresses of 32 bits"

cat >limits.cu <<'CUDA'
#include <cstdio>
__device__ unsigned arrived;
__global__ void meet(int *x) {
    atomicAdd(&arrived, threadIdx.x == 0);
    while (threadIdx.x == 0 && atomicAdd(&arrived, 0) < gridDim.x) {}
    __syncthreads();
    x[0] = 1;
}
__global__ void say(double x) { printf("%f\n", x * x); }
int main() {
    int *x, each, processors;
    cudaMalloc(&x, sizeof *x);
    cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, meet, 64, 0);
    printf("%d at once\n", each);
    meet<<<1, 512>>>(x);
    puts(cudaGetErrorName(cudaGetLastError()));
    say<<<1, 1>>>(2);
    puts(cudaGetErrorName(cudaGetLastError()));
    cudaFree(x);
}
CUDA
"$CUDA2CL" nvcc limits.cu "${lesser[@]}" -o limits
LACKS=doubles expect_status 0 ./limits
expect_text "1 at once"
expect_text "cannot run meet in blocks of 512 threads"
expect_text cudaErrorLaunchOutOfResources
expect_text "the kernel say uses double"
expect_text cudaErrorNoKernelImageForDevice
