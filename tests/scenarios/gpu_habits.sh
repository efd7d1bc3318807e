# What the runtime does for a GPU's driver, on a device that is made to behave like one.
cc -c -fPIC -I"$SOURCE_DIR/src" -I"$SOURCE_DIR/include" "$SOURCE_DIR/tests/inputs/runtime/gpu_habits.c"
build=("$CUDA2CL" nvcc gpu_habits.o)
for name in c2cl_find_quirks clCreateCommandQueue clBuildProgram clEnqueueWriteBuffer; do
    build+=(-Xlinker "--wrap=$name")
done

case=$SOURCE_DIR/tests/cases/runtime/waiting_kernel
"${build[@]}" "$case/main.cu" -o waiting
timeout 200 ./waiting | diff -u "$case/expected.txt" -

cat >upload.cu <<'CUDA'
#include <cstdio>
int main() {
    int *device, sent = 7, got = 0;
    cudaStream_t stream;
    cudaMalloc(&device, sizeof sent);
    cudaMemcpy(device, &sent, sizeof sent, cudaMemcpyHostToDevice);
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cudaMemcpyAsync(&got, device, sizeof got, cudaMemcpyDeviceToHost, stream);
    printf("status=%d got=%d\n", cudaStreamSynchronize(stream), got);
}
CUDA
"${build[@]}" upload.cu -o upload
expect_status 0 ./upload
expect_text "status=0 got=7"

# A background build never keeps the process from ending, or runs on in an unloaded library.
"${build[@]}" "$SOURCE_DIR/tests/inputs/process/endings.cu" -o endings
CUDA2CL_CACHE_DIR=$PWD/cold expect_status 0 timeout 200 ./endings endless

cat >hot.cu <<'CUDA'
__global__ void bump(int *sum, int step) { *sum += step; }
extern "C" int run() {
    int *sum, got = 0;
    cudaMalloc(&sum, sizeof got);
    cudaMemset(sum, 0, sizeof got);
    for (int i = 0; i < 20; i++)
        bump<<<1, 1>>>(sum, 3);
    cudaMemcpy(&got, sum, sizeof got, cudaMemcpyDeviceToHost);
    return got;
}
CUDA
cat >host.cpp <<'CPP'
#include <cstdio>
#include <dlfcn.h>
#include <unistd.h>
int main() {
    for (int i = 0; i < 2; i++) {
        void *library = dlopen("./libhot.so", RTLD_NOW);
        printf("sum=%d\n", ((int (*)())dlsym(library, "run"))());
        for (; library; library = dlopen("./libhot.so", RTLD_NOW | RTLD_NOLOAD)) {
            dlclose(library);
            usleep(10000);
        }
    }
}
CPP
"${build[@]}" -shared -Xcompiler -fPIC hot.cu -o libhot.so
"$CUDA2CL" nvcc host.cpp -o host
# The first run waits for a build, so it leaves the variant to the second.
CUDA2CL_CACHE_DIR=$PWD/cold CUDA2CL_LOG=1 expect_status 0 timeout 200 ./host
expect_no_text "constants"
CUDA2CL_CACHE_DIR=$PWD/cold CUDA2CL_LOG=1 expect_status 0 timeout 200 ./host
expect_text "built bump of hot.cu, no-alias, constants"
[ "$(grep -c sum=60 out)" = 2 ] || fail "wrong sums: $(cat out)"
