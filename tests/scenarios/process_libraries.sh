# Kernels and variables belong to their library, libraries come and go, and devices, memory and
# streams belong to the process.
inputs=$SOURCE_DIR/tests/inputs/process
build=("$CUDA2CL" nvcc -shared -Xcompiler -fPIC)
"${build[@]}" -DALL_PARTS -DVALUE=1 -DRUN=run_one "$inputs/plugin.cu" -o libone.so
"${build[@]}" -DALL_PARTS -DVALUE=2 -DRUN=run_two "$inputs/plugin.cu" -o libtwo.so
sanitize=()
[[ $(ldd libone.so) != *libasan* ]] || sanitize=("-fsanitize=address,undefined")
c++ "${sanitize[@]}" "$inputs/loader.cpp" -o loader -ldl -pthread

# The loader gives both libraries the first one's stubs and host copies.
cat >both.cpp <<'CPP'
#include <cstdio>
extern "C" int run_one(int), run_two(int);
int main() {
    for (int i = 0; i < 2; i++)
        printf("%d %d\n", run_one(i), run_two(i));
}
CPP
c++ "${sanitize[@]}" both.cpp -L. -lone -ltwo -Wl,-rpath,"$PWD" -o both
./both | diff -u <(printf '1 1\n2 2\n') -

# With no library loaded, only a mapped page leads to the process's state. LeakSanitizer skips it.
export ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0
expect_status 0 ./loader share
expect_status 0 ./loader reload 30
cat out
[ "$(sed -n 's/growth in bytes for each load: //p' out)" -lt 4096 ] || fail "unloading leaks"

# The plugins bind to the runtime of a program that exports it.
echo 'static int started = cudaFree(nullptr);' >start.cu
"$CUDA2CL" nvcc "$inputs/loader.cpp" start.cu -Xcompiler -rdynamic -o exporter
expect_status 0 ./exporter share
expect_status 0 ./exporter reload 12

CUDA2CL_CACHE_DIR=$PWD/cold POCL_CACHE_DIR=$PWD/cold POCL_WORK_GROUP_SPECIALIZATION=1 \
    expect_status 0 ./loader exit

# One stub cannot pass two layouts of a struct, so the kernel that lost its own is refused.
cat >clash.cu <<'CUDA'
struct Settings { TYPE value; };
__global__ void use(Settings) {}
extern "C" int RUN(int) {
    use<<<1, 1>>>(Settings{});
    return cudaGetLastError();
}
CUDA
mkdir clash
"${build[@]}" -DTYPE=int -DRUN=run_one clash.cu -o clash/libone.so
"${build[@]}" -DTYPE=double -DRUN=run_two clash.cu -o clash/libtwo.so
c++ "${sanitize[@]}" both.cpp -Lclash -lone -ltwo -Wl,-rpath,"$PWD/clash" -o clashing
expect_status 0 ./clashing
expect_text "the loader merged the kernel use"
expect_text "0 98"
