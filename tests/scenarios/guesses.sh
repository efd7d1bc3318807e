# Variants are built only for guesses that come back, stay private, and ship only on request.
cc -shared -fPIC -D_GNU_SOURCE "$SOURCE_DIR/tests/inputs/runtime/like_a_gpu.c" -o like_a_gpu.so
cat >main.cu <<'END'
#include <cstdio>
#include <cstdlib>
__global__ void add(int *sums, int seed, unsigned long long address) {
    __shared__ int shared;
    shared = seed + *(const int *)address;
    __syncthreads();
    sums[threadIdx.x] += shared;
}
int main(int, char **argv) {
    int *sums, *zero, sum;
    cudaMalloc(&zero, (1 + atoi(argv[2])) << 20);
    cudaMalloc(&sums, 32 * sizeof *sums);
    cudaMemset(zero, 0, 1 << 20);
    cudaMemset(sums, 0, 32 * sizeof *sums);
    for (int i = 0; i < 40; i++)
        add<<<1, 32>>>(sums, atoi(argv[1]), (unsigned long long)(zero + atoi(argv[2])));
    cudaMemcpy(&sum, sums, sizeof sum, cudaMemcpyDeviceToHost);
    fprintf(stderr, "sum=%d\n", sum);
    return cudaFree(sums) || cudaFree(zero);
}
END
"$CUDA2CL" nvcc main.cu -o program
export CUDA2CL_CACHE_DIR=$PWD/cache CUDA2CL_LOG=1
as_gpu() { LD_PRELOAD=$PWD/like_a_gpu.so "$@"; }

expect_status 1 "$CUDA2CL" prebuild --tuned program
expect_text "run it a few times first"
for seed in 1 2 3; do
    as_gpu expect_status 0 ./program $seed 0
    expect_text "sum=$((40 * seed))"
    expect_no_text constants
done

# The address is another, and the seed is one from before.
as_gpu expect_status 0 ./program 3 1
grep -A99 sum= out | grep -q "built add of main.cu, constants" || fail "not at exit: $(cat out)"
as_gpu expect_status 0 ./program 3 2
expect_text "keeping add"
expect_no_text "built "
[ "$(find cache -type f -perm 600 | wc -l)" = 2 ] || fail "$(ls -l cache/kernels)"

as_gpu expect_status 0 ./program 3 0
grep beforehand out | sort >tuned
as_gpu expect_status 0 "$CUDA2CL" prebuild program
! grep -rq guesses program.kernels || fail "arguments were shipped unasked"
as_gpu expect_status 0 "$CUDA2CL" prebuild --tuned program
grep -rq guesses program.kernels || fail "the verdicts were not shipped"

# Another machine has no cache, and builds ahead of time again for the sake of its driver.
mkdir elsewhere && mv program program.kernels elsewhere
export CUDA2CL_CACHE_DIR=$PWD/empty
as_gpu expect_status 0 "$CUDA2CL" prebuild elsewhere/program
as_gpu expect_status 0 elsewhere/program 3 0
expect_text "sum=120"
expect_no_text "built "
grep beforehand out | sort | diff -u tuned -
as_gpu expect_status 0 elsewhere/program 9 0
expect_text "sum=360"

# Building ahead of time into the cache leaves private entries private.
private=$(find empty -type f -perm 600)
[ -n "$private" ] || fail "no guess was stored"
CUDA2CL_PREBUILD=1 as_gpu expect_status 0 elsewhere/program
[ -z "$(echo "$private" | xargs -I {} find {} ! -perm 600)" ] || fail "$(ls -l empty/kernels)"

# The next build of the program ships no arguments unless it is asked again.
sed -i 's/i < 40/i < 50/' main.cu
as_gpu expect_status 0 "$CUDA2CL" nvcc main.cu -o elsewhere/program --prebuild
! grep -rq guesses elsewhere/program.kernels || fail "an earlier build's arguments were shipped"

# A first run builds variants for a kernel that keeps working, and none because the host is slow.
cat >paced.cu <<'END'
#include <unistd.h>
__global__ void advance(int *p, int by) { *p += by; }
int main(int argc, char **) {
    int *p;
    cudaMalloc(&p, sizeof *p);
    for (int i = 0; i < 80; i++) {
        advance<<<1, 1>>>(p, 2);
        usleep(argc > 1 ? 50000 : i == 0 ? 4000000 : 0);
    }
    fputs("work is done\n", stderr);
    return cudaFree(p);
}
END
"$CUDA2CL" nvcc paced.cu -o paced
CUDA2CL_CACHE_DIR=$PWD/idle as_gpu expect_status 0 ./paced
expect_no_text constants
CUDA2CL_CACHE_DIR=$PWD/busy as_gpu expect_status 0 ./paced steadily
expect_text "built advance of paced.cu, no-alias, constants"

# The launches that it has repeated in peace meanwhile go on to a trial.
sed -i 's/i < 80/i < 200/' paced.cu
"$CUDA2CL" nvcc paced.cu -o paced
CUDA2CL_CACHE_DIR=$PWD/longer as_gpu expect_status 0 ./paced steadily
grep -B99 "work is done" out | grep -q "keeping advance" || fail "no verdict in the run: $(cat out)"

# A library may be gone at the exit, so its variants are built while it runs.
cat >plugin.cu <<'END'
__global__ void advance(int *p, int by) { *p += by; }
extern "C" int work() {
    int *p;
    cudaMalloc(&p, sizeof *p);
    for (int i = 0; i < 40; i++)
        advance<<<1, 1>>>(p, 2);
    return cudaFree(p);
}
END
cat >loader.cu <<'END'
#include <dlfcn.h>
__global__ void own() {}
int main() {
    own<<<1, 1>>>();
    void *plugin = dlopen("./plugin.so", RTLD_NOW);
    return ((int (*)())dlsym(plugin, "work"))() || dlclose(plugin) || cudaDeviceSynchronize();
}
END
"$CUDA2CL" nvcc -shared -Xcompiler -fPIC plugin.cu -o plugin.so
"$CUDA2CL" nvcc loader.cu -o loader
for _ in 1 2; do
    CUDA2CL_CACHE_DIR=$PWD/plugin as_gpu expect_status 0 ./loader
done
expect_text "built advance of plugin.cu, no-alias, constants"
