# Many small allocations cost the driver few buffers, but a simulator still sees each one's bounds.
cat >main.cu <<'CUDA'
#include <cstdio>
#include <cstdlib>
static int buffers;
extern "C" void *__real_clCreateBuffer(void *, unsigned long, size_t, void *, int *);
extern "C" void *__wrap_clCreateBuffer(void *a, unsigned long b, size_t c, void *d, int *e) {
    buffers++;
    return __real_clCreateBuffer(a, b, c, d, e);
}
__global__ void store(int *out, int index) { out[index] = 1; }
int main(int, char **argv) {
    int *latest = nullptr, failures = 0;
    for (int i = 0; i < atoi(argv[1]); i++)
        failures += cudaMalloc(&latest, 4 * (1 + i % 300)) != cudaSuccess;
    if (argv[2]) {
        cudaMalloc(&latest, 40);
        store<<<1, 1>>>(latest, atoi(argv[2]));
    }
    printf("failures=%d status=%d few=%d\n", failures, cudaDeviceSynchronize(), buffers < 1000);
}
CUDA
"$CUDA2CL" nvcc main.cu -Xlinker --wrap=clCreateBuffer -o program
expect_status 0 ./program 100000
expect_text "failures=0 status=0 few=1"

CUDA2CL_DEVICE='' expect_status 0 oclgrind ./program 600 9
expect_no_text "Invalid write"
CUDA2CL_DEVICE='' expect_status 0 oclgrind ./program 600 10
expect_text "Invalid write of size 4"
