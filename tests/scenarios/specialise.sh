# Variants are built when they may be, stay right when their guesses fail, and are remembered.
case=$SOURCE_DIR/tests/cases/launch/variants
"$CUDA2CL" nvcc -std=c++17 "$case/main.cu" -o program
export CUDA2CL_CACHE_DIR=$PWD/cache CUDA2CL_LOG=1

run() {
    CUDA2CL_SPECIALISE=$1 ./program 2>log | diff -u "$case/expected.txt" -
}

run eager
grep -q 'built blend of .*no-alias, constants' log || fail "no variant with constants: $(cat log)"
grep -qE '(keeping|dropping) blend, constants' log || fail "no verdict: $(cat log)"
grep -qE '(keeping|dropping) locate, constants, groups of 32' log || fail "not split: $(cat log)"
grep -qE '(keeping|dropping) locate, constants, 2 turns' log || fail "no turns: $(cat log)"

run eager
expect_no_text " locate, constants" log
expect_text "loaded blend of" log

run 0
expect_no_text no-alias log
expect_no_text constants log

# A guess that the driver never finishes holds up one exit, and is not made again.
cc -shared -fPIC -D_GNU_SOURCE "$SOURCE_DIR"/tests/inputs/runtime/{like_a_gpu,slow_compiler}.c -o slow_compiler.so
export CUDA2CL_CACHE_DIR=$PWD/slow-cache
cat >hot.cu <<'END'
__global__ void add(int *sums, int step) {
    __shared__ int shared;
    shared = step;
    __syncthreads();
    sums[threadIdx.x] += shared;
}
int main() {
    int *sums;
    cudaMalloc(&sums, 32 * sizeof *sums);
    for (int i = 0; i < 40; i++)
        add<<<1, 32>>>(sums, 3);
    printf("launched\n");
    return cudaDeviceSynchronize();
}
END
"$CUDA2CL" nvcc hot.cu -o hot
for _ in 1 2 3 4; do
    LD_PRELOAD=$PWD/slow_compiler.so timeout 60 ./hot >>slow.log 2>&1
done
[ "$(grep -c 'giving up on a variant of add' slow.log)" = 1 ] || fail "$(cat slow.log)"
# Its output comes before that wait, and so before the message that ends it.
grep -E '^launched$|giving up|device 0 is' slow.log | grep -B1 'giving up' >order
expect_text launched order
expect_no_text "for later runs" slow.log

# Someone at a terminal is told what the wait is for.
export CUDA2CL_CACHE_DIR=$PWD/terminal-cache CUDA2CL_LOG=0
LD_PRELOAD=$PWD/slow_compiler.so ./hot >/dev/null
script -qec "LD_PRELOAD='$PWD/slow_compiler.so' ./hot" /dev/null </dev/null >screen
expect_text "building faster kernels for later runs" screen

# A winner that the cache has lost is built again. With its constants, this loop folds away.
cat >folding.cu <<'END'
__global__ void scale(unsigned *p, unsigned by) {
    __shared__ unsigned value;
    value = *p;
    for (int i = 0; i < 3000000; i++)
        value = value * by + (value >> by - 1) - value;
    *p = value;
}
int main() {
    unsigned *p;
    cudaMalloc(&p, sizeof *p);
    for (int i = 0; i < 60; i++)
        scale<<<1, 1>>>(p, 1);
    return cudaDeviceSynchronize();
}
END
"$CUDA2CL" nvcc folding.cu -o folding
cc -shared -fPIC -D_GNU_SOURCE "$SOURCE_DIR/tests/inputs/runtime/like_a_gpu.c" -o like_a_gpu.so
export CUDA2CL_CACHE_DIR=$PWD/losing-cache CUDA2CL_LOG=1
CUDA2CL_SPECIALISE=eager expect_status 0 ./folding
expect_text "keeping scale, constants"
grep -rLZ guesses losing-cache/kernels | xargs -0 rm
for _ in 1 2; do
    LD_PRELOAD=$PWD/like_a_gpu.so expect_status 0 ./folding
done
expect_text "built scale of folding.cu, no-alias, constants"
