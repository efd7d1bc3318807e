# Where a build is slow to start, the first kernel of a file brings its neighbours along.
cat >main.cu <<'END'
#include <cstdio>
__device__ int twice(int x) { return 2 * x; }
__global__ void first(int *p) { *p = twice(3); }
__global__ void second(int *p, const int *q) { *p = twice(*q) + 1; }
__global__ void overlapping(int *p, const int *q) { *p = 100, p[1] += *q; }
__global__ void unused(int *p) { *p = 0; }
int main() {
    int *p, *q, found[2];
    cudaMalloc(&p, sizeof found);
    cudaMalloc(&q, sizeof found);
    first<<<1, 1>>>(q);
    second<<<1, 1>>>(p, q);
    cudaMemcpy(p + 1, p, sizeof *p, cudaMemcpyDeviceToDevice);
    overlapping<<<1, 1>>>(p, p);
    cudaMemcpy(found, p, sizeof found, cudaMemcpyDeviceToHost);
    printf("found %d %d\n", found[0], found[1]);
    return cudaFree(p) || cudaFree(q);
}
END
cc -c -fPIC -I"$SOURCE_DIR/src" -I"$SOURCE_DIR/include" "$SOURCE_DIR/tests/inputs/runtime/slow_starter.c"
"$CUDA2CL" nvcc main.cu slow_starter.o -o program -Xlinker --wrap=c2cl_find_quirks
export CUDA2CL_CACHE_DIR=$PWD/cache CUDA2CL_LOG=1

expect_status 0 ./program
expect_text "found 100 113"
expect_text "built 4 kernels of main.cu together"
expect_text "loaded first "
expect_text "loaded second "
expect_text "built overlapping "
expect_text "loaded unused " # with the batch, as the others are, and not at a launch

expect_status 0 ./program
expect_text "found 100 113"
expect_no_text "built "

# Those that the cache has stay at home.
sed -i 's/twice(3)/twice(4)/' main.cu
"$CUDA2CL" nvcc main.cu slow_starter.o -o program -Xlinker --wrap=c2cl_find_quirks
expect_status 0 ./program
expect_text "found 100 117"
expect_no_text together

# A cache that cannot be written costs one batch, and no result.
CUDA2CL_CACHE_DIR=$PWD/main.cu/cache expect_status 0 ./program
expect_text "found 100 117"
[ "$(grep -c together out)" = 1 ] || fail "there was not exactly one batch"

# A first run builds while it prepares its data, and a wait for the device lets that end.
cat >early.cu <<'END'
#include <cstdio>
__global__ void first(int *p) { *p = STEP; }
__global__ void second(int *p) { *p += 2; }
int main(int argc, char **) {
    int *p, found;
    cudaMalloc(&p, sizeof found);
    if (argc > 1)
        return cudaFree(p);
    cudaDeviceSynchronize();
    fputs("timer starts\n", stderr);
    first<<<1, 1>>>(p);
    second<<<1, 1>>>(p);
    cudaMemcpy(&found, p, sizeof found, cudaMemcpyDeviceToHost);
    fprintf(stderr, "found %d\n", found);
    return cudaFree(p);
}
END
for step in 1 5; do
    "$CUDA2CL" nvcc -DSTEP=$step early.cu slow_starter.o -o early -Xlinker --wrap=c2cl_find_quirks
    expect_status 0 ./early
    expect_text "built "
    [ "$(tail -2 out | xargs)" = "timer starts found $((step + 2))" ] || fail "$(cat out)"
done
CUDA2CL_CACHE_DIR=$PWD/unused expect_status 0 ./early ends-at-once

# A library's constructor holds the loader's lock, which a build in the background would wait for.
cat >plugin.cu <<'END'
#include <unistd.h>
__global__ void set(int *p) { *p = 7; }
static int *launch() {
    int *p;
    cudaMalloc(&p, sizeof *p);
    usleep(100000);
    set<<<1, 1>>>(p);
    return p;
}
int *result = launch();
END
cat >loader.cu <<'END'
#include <cstdio>
#include <dlfcn.h>
__global__ void unused(int *p) { *p = 9; }
int main() {
    int found = 0, *result = *(int **)dlsym(dlopen("./plugin.so", RTLD_NOW), "result");
    cudaMemcpy(&found, result, sizeof found, cudaMemcpyDeviceToHost);
    printf("found %d\n", found);
    return cudaFree(result);
}
END
"$CUDA2CL" nvcc -shared -Xcompiler -fPIC plugin.cu slow_starter.o -o plugin.so -Xlinker --wrap=c2cl_find_quirks
"$CUDA2CL" nvcc loader.cu -o loader
expect_status 0 timeout 60 ./loader
expect_text "found 7"
