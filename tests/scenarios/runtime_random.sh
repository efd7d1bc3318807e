# A driver that seeds and draws from rand() as it starts and builds leaves the program's numbers alone.
cat >main.cu <<'CUDA'
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
static int disturbances;
// By name, as a library that is loaded later finds them.
static void disturb() {
    ((void (*)(unsigned))dlsym(RTLD_DEFAULT, "srand"))(99);
    ((int (*)())dlsym(RTLD_DEFAULT, "rand"))();
    disturbances++;
}
extern "C" int __real_clBuildProgram(void *, unsigned, void *, char *, void *, void *);
extern "C" int __wrap_clBuildProgram(void *a, unsigned b, void *c, char *d, void *e, void *f) {
    disturb();
    return __real_clBuildProgram(a, b, c, d, e, f);
}
extern "C" int __real_clGetPlatformIDs(unsigned, void *, void *);
extern "C" int __wrap_clGetPlatformIDs(unsigned a, void *b, void *c) {
    disturb();
    return __real_clGetPlatformIDs(a, b, c);
}
__global__ void idle() {}
int main() {
    srand(7);
    rand();
    int second = rand();
    srand(7);
    rand();
    idle<<<1, 1>>>();
    cudaDeviceSynchronize();
    printf("disturbed=%d same=%d\n", disturbances >= 2, rand() == second);
}
CUDA
"$CUDA2CL" nvcc main.cu -Xlinker --wrap=clBuildProgram -Xlinker --wrap=clGetPlatformIDs -o program
expect_status 0 ./program
expect_text "disturbed=1 same=1"

sed -E 's/\b(s?rand)\(/\1om(/' main.cu >other.cu
"$CUDA2CL" nvcc other.cu -Xlinker --wrap=clBuildProgram -Xlinker --wrap=clGetPlatformIDs -o other
expect_status 0 ./other
expect_text "disturbed=1 same=1"
