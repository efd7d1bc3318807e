# The kernels that show drivers' faults are valid, and a port of such code is right or fails loudly.
"$SOURCE_DIR/tests/faults/try.sh"

cat >main.cu <<'CUDA'
#include <cstdio>
struct Row { short cells[3]; };
__global__ void compare(int *out, int n) { *out = ((long)n < 9) + ((long)-n >= 0) * 2 + (0 < (long)-n) * 4; }
__global__ void pick(int *out, Row row) { if (threadIdx.x == 2) *out = row.cells[threadIdx.x]; }
__global__ void count(int *out, int rounds) {
    if (threadIdx.x) return;
    unsigned hash = 0;
    for (int i = 0; i < rounds; i++) hash = hash * 3 + (i ^ hash >> 7);
    *out = hash != 1;
}
int main() {
    int *out, found = 0;
    cudaMalloc(&out, sizeof found);
    auto show = [&](const char *name) {
        cudaError_t error = cudaMemcpy(&found, out, sizeof found, cudaMemcpyDeviceToHost);
        error ? printf("%s: %s\n", name, cudaGetErrorName(error)) : printf("%s: %d\n", name, found);
    };
    compare<<<1, 1>>>(out, 1);
    show("compare");
    pick<<<1, 3>>>(out, Row{{4, 5, 6}});
    show("pick");
    count<<<1, 2>>>(out, 60000);
    show("short");
    count<<<1, 2>>>(out, 100000);
    show("long");
    return cudaDeviceReset();
}
CUDA
"$CUDA2CL" nvcc -std=c++17 main.cu -o program
expect_status 0 on_rusticl ./program
expect_text "compare: 1"
expect_text "pick: 6"
expect_text "short: 1"
if on_rusticl "$SOURCE_DIR/tests/faults/try.sh" >faults || ! grep -q long_loop faults; then
    expect_text "long: 1"
else
    expect_text "long: cudaErrorLaunchFailure"
    expect_text "65,535 rounds"
fi
