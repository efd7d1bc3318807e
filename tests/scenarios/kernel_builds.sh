# Kernels are built one at a time and cached, and a failure says what went wrong.
cat >main.cu <<'CUDA'
#include <cassert>
#include <cstdio>
template <int N> __global__ void add(int *sum) { *sum += N; }
__global__ void check(int limit) {
    assert(threadIdx.x < limit);
    printf("%s\n", "a message that is long enough to fill a small buffer soon");
}
int main(int argc, char **argv) {
    int *sum, result = 0;
    cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 4096);
    cudaMalloc(&sum, sizeof result);
    cudaMemset(sum, 0, sizeof result);
    if (argc == 1) add<1><<<1, 1>>>(sum);
    else if (*argv[1] == 'a') check<<<1, 2>>>(1);
    else if (*argv[1] == 'f') check<<<10000, 2>>>(2);
    else add<2><<<1, 1>>>(sum);
    int launched = cudaGetLastError();
    int copied = cudaMemcpy(&result, sum, sizeof result, cudaMemcpyDeviceToHost);
    printf("launch=%d copy=%d free=%d sum=%d\n", launched, copied, cudaFree(sum), result);
}
CUDA
"$CUDA2CL" nvcc main.cu -o program
export CUDA2CL_CACHE_DIR=$PWD/cache CUDA2CL_LOG=1

expect_status 0 ./program
expect_text "built add_1 "
expect_no_text add_2
expect_status 0 ./program
expect_text "loaded add_1 "

for entry in cache/kernels/*; do truncate -s -1 "$entry"; done
expect_status 0 ./program
expect_text "built add_1 "
expect_text "launch=0 copy=0 free=0 sum=1"

CUDA2CL_PREBUILD=1 expect_status 0 ./program
expect_text "3 kernels are ready"
expect_no_text "sum="
expect_status 0 ./program 2
expect_text "loaded add_2 "

expect_status 0 ./program assert
expect_text "main.cu:5: "
expect_text "block: [0,0,0], thread: [1,0,0] Assertion \`threadIdx.x < limit\` failed."
expect_text "launch=0 copy=710 free=710"

expect_status 0 ./program flood
expect_text "did not fit in the printf buffer"
expect_text "launch=0 copy=0"
