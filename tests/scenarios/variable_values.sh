# A device variable starts with its own first value, and the zeros in that take no room.
cat >main.cu <<'CUDA'
#include <cstdio>
__device__ float empty[1 << 22];
__device__ int sparse[1 << 22] = {5, 0, 7};
__managed__ int shared[1 << 20] = {3};
__device__ int zero = 0, pair[2] = {};
__global__ void show() {
    printf("%g %d %d %d %d %d %d\n", empty[99], sparse[2], sparse[(1 << 22) - 1], shared[0], shared[9], zero, pair[1]);
}
int main() {
    // These are the host's copies, which the device never sees.
    *(volatile int *)&zero = *(volatile int *)&pair[1] = *(volatile int *)&sparse[(1 << 22) - 1] = 1;
    show<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
CUDA
"$CUDA2CL" nvcc main.cu -o program
expect_status 0 ./program
expect_text "0 7 0 3 0 0 0"

# The host's own copies of the two with values are in the program's data, and no more than those.
[ "$(stat -c %s program)" -lt $((28 << 20)) ] || fail "the descriptors store zeros"
