# Kernels that are built ahead of time, loaded early, and kept within the cache's limit.
mkdir "my programs" && cd "my programs" || exit
cat >main.cu <<'END'
#include <cstdio>
static int greeting = puts("constructed");
template <int N> __global__ void add(int *p) { *p += N; }
extern "C" int run() {
    int *p, sum = 0;
    cudaMalloc(&p, sizeof sum);
    cudaMemset(p, 0, sizeof sum);
    add<1><<<1, 1>>>(p);
    add<STEP><<<1, 1>>>(p);
    cudaMemcpy(&sum, p, sizeof sum, cudaMemcpyDeviceToHost);
    cudaFree(p);
    return printf("sum=%d\n", sum) < 0;
}
#ifndef LIBRARY
int main() { return run(); }
#endif
END
export CUDA2CL_CACHE_DIR=$PWD/cache CUDA2CL_LOG=1

expect_status 0 "$CUDA2CL" nvcc -DSTEP=2 main.cu -o program --prebuild
expect_text "2 kernels are ready"
expect_no_text constructed
mkdir moved
mv program program.kernels moved
expect_status 0 moved/program
expect_text "sum=3"
expect_text "builds are ready after"
expect_no_text "built "

# Parts of one allocation need no build of their own where the source says that they are distinct.
cat >halves.cu <<'END'
__global__ void copy(int *__restrict__ to, const int *__restrict__ from) { *to = *from; }
int main() {
    int *p;
    cudaMalloc(&p, 8 * sizeof *p);
    copy<<<1, 1>>>(p, p + 4);
    return cudaFree(p);
}
END
expect_status 0 "$CUDA2CL" nvcc halves.cu -o halves --prebuild
expect_status 0 ./halves
expect_text "loaded copy of halves.cu, offsets beforehand"

# A folder from an earlier build does no harm.
expect_status 0 "$CUDA2CL" nvcc -DSTEP=4 main.cu -o moved/program
expect_status 0 moved/program
expect_text "built add_4 "
expect_text "sum=5"
expect_status 0 moved/program
expect_text "2 builds are ready after"
expect_text "beforehand"

expect_status 0 "$CUDA2CL" nvcc -DSTEP=8 -DLIBRARY -shared -Xcompiler -fPIC main.cu -o libadd.so
expect_status 0 "$CUDA2CL" prebuild libadd.so
expect_text "2 kernels are ready"
echo 'extern "C" int run(); int main() { return run(); }' >user.cpp
expect_status 0 "$CUDA2CL" nvcc user.cpp -L. -ladd -Xlinker -rpath=. -o user
expect_status 0 ./user
expect_text "sum=9"
expect_no_text "built "

printf '#!/bin/sh\ntouch ran\n' >script && chmod +x script
expect_status 2 "$CUDA2CL" prebuild script
expect_text "does not hold this release's runtime"
[ ! -e ran ] || fail "prebuild ran a file that is no port"

head -c 3M /dev/zero >cache/kernels/0123456789abcdef
cp cache/kernels/0123456789abcdef cache/kernels/notes
touch -d yesterday cache/kernels/{0123456789abcdef,notes}
rm -r libadd.so.kernels
CUDA2CL_CACHE_LIMIT=2 expect_status 0 ./user
[ ! -e cache/kernels/0123456789abcdef ] || fail "the cache stays over its limit"
[ -e cache/kernels/notes ] || fail "a file that is no entry was dropped"

mkdir tree
sed 's/STEP/16/' main.cu >tree/main.cu
expect_status 0 "$CUDA2CL" translate tree -o port
expect_status 0 cmake -S port -B port/build -G Ninja -DCUDA2CL_PREBUILD=ON -DCMAKE_BUILD_TYPE=Debug
expect_status 0 cmake --build port/build
expect_text "2 kernels are ready"

# bench reads a program's own timers: two durations at 2 and 8 times, and a rate at 4 times.
printf '#!/bin/sh\necho "kernel time: 8 ms, copy 16 us"; echo "100 GB/s"; exec "%s"\n' "$PWD/moved/program" >slow
printf '#!/bin/sh\necho "kernel time: 4 ms, copy 2 us"; echo "400 GB/s"; exec "%s"\n' "$PWD/moved/program" >fast
chmod +x slow fast
CUDA2CL_LOG=0 expect_status 0 "$CUDA2CL" bench --cuda-exe slow --port-exe fast --check output --runs 1 \
    --capture-library unused --measure own,first --json bench.json
python3 - <<'PYTHON'
import json

summary = json.load(open("bench.json"))["summary"]
assert all(abs(summary[key]["geometric_mean"] - 4) < 1e-9 for key in ("own", "first")), summary
PYTHON
