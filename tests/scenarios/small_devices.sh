# On a device with less than CUDA promises, a program is right or says why it cannot run.
case=$SOURCE_DIR/tests/cases/launch/large_blocks
lesser=("$SOURCE_DIR/tests/inputs/runtime/lesser_device.c" -DCL_TARGET_OPENCL_VERSION=120 -Xlinker --wrap=clGetDeviceInfo)
export POCL_MAX_WORK_GROUP_SIZE=256
"$CUDA2CL" nvcc "$case/main.cu" "${lesser[@]}" -o blocks
LACKS=doubles,memory CUDA2CL_LOG=1 timeout 120 ./blocks 2>log | diff - "$case/expected.txt"
expect_text "shared memory in global" log
LACKS=addresses ./blocks >out 2>&1
expect_text "addresses of 32 bits"

case=$SOURCE_DIR/tests/cases/warp/large_blocks
"$CUDA2CL" nvcc "$case/main.cu" "${lesser[@]}" -o folded
timeout 120 ./folded | diff - "$case/expected.txt"
LACKS=doubles,memory timeout 120 ./folded | diff - "$case/expected.txt"

cat >limits.cu <<'CUDA'
#include <cstdio>
__device__ unsigned arrived;
__global__ void meet(int *x) {
    atomicAdd(&arrived, threadIdx.x == 0);
    while (threadIdx.x == 0 && atomicAdd(&arrived, 0) < gridDim.x) {}
    __syncthreads();
    x[0] = 1;
}
__global__ void say(double x) { printf("%f\n", degrees(x)); }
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
cat >degrees.rules <<'RULES'
version 1
device | double degrees(double) | degrees($0)
RULES
"$CUDA2CL" nvcc --rules degrees.rules limits.cu "${lesser[@]}" -o limits
LACKS=doubles expect_status 0 ./limits
expect_text "1 at once"
expect_text cudaSuccess
expect_text "the kernel say uses a function of doubles"
expect_text cudaErrorNoKernelImageForDevice

unset POCL_MAX_WORK_GROUP_SIZE
"$CUDA2CL" nvcc -std=c++17 --extended-lambda -fmad=false -Xcompiler -frounding-math \
    "$SOURCE_DIR/tests/inputs/runtime/soft_doubles.cu" -o soft_doubles
expect_status 0 on_rusticl ./soft_doubles 20000
expect_text "0 wrong"

expect_status 0 "$CUDA2CL" devices --test
expect_text "17 of 17 checks passed"
on_rusticl "$CUDA2CL" devices --test >out 2>&1 || true
expect_text "passed    64-bit atomics"
expect_text "passed    doubles"

cat >profiles.cu <<'CUDA'
__global__ void halve(float *x) {
    *x = *x * 0.5;
}
__global__ void __launch_bounds__(256) large(int *x) {
    __shared__ int all[10000];
    all[*x] = 1;
    __syncthreads();
    *x = all[0];
}
__global__ void meet(int *x) { *x = __syncthreads_count(*x); }
__global__ void turn(double *x) { *x = degrees(*x); }
CUDA
expect_status 0 "$CUDA2CL" check --rules degrees.rules --device amd profiles.cu
expect_no_text "AMD"
expect_status 1 "$CUDA2CL" check --rules degrees.rules --device mali profiles.cu
for text in "profiles.cu:2:" "[C2CL0603]" "'large' has 40000 bytes" "'meet' is much slower with over 256" \
    "'turn' cannot run on Mali"; do
    expect_text "$text"
done
expect_no_text "'large' is much slower"
expect_status 2 "$CUDA2CL" check --device voodoo profiles.cu
