# What a device lacks in hardware gives the same results in software.
inputs=$SOURCE_DIR/tests/inputs/runtime
lesser=("$inputs/lesser_device.c" -DCL_TARGET_OPENCL_VERSION=120 -Xlinker --wrap=clGetDeviceInfo)

"$CUDA2CL" nvcc "$inputs/division.cu" "${lesser[@]}" -o division
for lacks in division division,doubles; do
    LACKS=$lacks CUDA2CL_LOG=3 expect_status 0 ./division 200000
    expect_text "out[0] = c2cl_div_rn_float(x, y)"
done
LACKS=division,doubles POCL_MAX_WORK_GROUP_SIZE=256 expect_status 0 ./division 20000

case=$SOURCE_DIR/tests/cases/warp/atomics
"$CUDA2CL" nvcc -std=c++17 "$case/main.cu" "${lesser[@]}" -o atomics
LACKS=atomics CUDA2CL_LOG=1 timeout 120 ./atomics 2>log | diff - "$case/expected.txt"
expect_text ", locks" log

cat >tickets.cu <<'CUDA'
#include <algorithm>
#include <cstdio>
#include <vector>
typedef unsigned long long Wide;
const Wide Step = 0x180000001;
__device__ Wide next;
__device__ Wide draw() { return atomicAdd(&next, Step); }
__global__ void take(Wide *tickets) {
    __shared__ Wide own[5000];
    own[4999] = 0;
    __syncthreads();
    atomicMax(&own[4999], Wide(threadIdx.x) << 31);
    __syncthreads();
    tickets[blockIdx.x * blockDim.x + threadIdx.x] = draw() + own[4999] - (Wide(blockDim.x - 1) << 31);
}
int main() {
    std::vector<Wide> tickets(400 * 512);
    Wide *on_device;
    cudaMalloc(&on_device, tickets.size() * sizeof(Wide));
    take<<<400, 512>>>(on_device);
    cudaMemcpy(tickets.data(), on_device, tickets.size() * sizeof(Wide), cudaMemcpyDeviceToHost);
    cudaFree(on_device);
    std::sort(tickets.begin(), tickets.end());
    for (size_t i = 0; i < tickets.size(); i++)
        if (tickets[i] != i * Step)
            return 1;
}
CUDA
"$CUDA2CL" nvcc tickets.cu "${lesser[@]}" -o tickets
LACKS=atomics expect_status 0 timeout 120 ./tickets
LACKS=atomics,memory POCL_MAX_WORK_GROUP_SIZE=256 expect_status 0 timeout 120 ./tickets

cat >neighbours.cu <<'CUDA'
__device__ float (*row(float (*rows)[2], int i))[2] { return rows + i; }
__device__ double weight(double x) { return sin(x) + exp(x) + pow(x, x) + erf(x) + log(x); }
__global__ void wide(double *x) { *x = weight(*x); }
struct Item { float weight; };
struct Pair { double low, high; };
__global__ void clear(Pair *pairs) { pairs[1] = Pair{}; }
__global__ void pun(double *real, int *halves) {
    *real = 1.5;
    halves[1] += 1 << 20;
    *real *= 2;
}
__global__ void narrow(float (*x)[2]) {
    Item item = {5};
    (*row(x, 1))[0] = item.weight;
    atomicAdd(reinterpret_cast<unsigned long long *>(x), 1);
}
int main() {
    float (*x)[2], result = 0;
    cudaMalloc(&x, 2 * sizeof *x);
    narrow<<<1, 1>>>(x);
    cudaMemcpy(&result, x + 1, sizeof result, cudaMemcpyDeviceToHost);
    cudaFree(x);
    double *reals, found[4];
    cudaMalloc(&reals, sizeof found);
    cudaMemset(reals, 1, sizeof found);
    clear<<<1, 1>>>(reinterpret_cast<Pair *>(reals));
    pun<<<1, 1>>>(reals, reinterpret_cast<int *>(reals));
    cudaMemcpy(found, reals, sizeof found, cudaMemcpyDeviceToHost);
    cudaFree(reals);
    return result != 5 || found[0] != 6 || found[3] != 0;
}
CUDA
"$CUDA2CL" nvcc neighbours.cu "${lesser[@]}" -o neighbours
LACKS=doubles,atomics expect_status 0 ./neighbours

"$CUDA2CL" nvcc "$inputs/high_addresses.cu" -o addresses
./addresses | diff - <(printf ' 1 %s 1 2 1 1 1 6\n' 7f0012345604 ffff800012345604)

case=$SOURCE_DIR/tests/cases/runtime/managed_memory
"$CUDA2CL" nvcc -std=c++17 "$case/main.cu" "$inputs/unified_device.c" -DCL_TARGET_OPENCL_VERSION=200 -o unified \
    -Xlinker --wrap=clGetDeviceInfo,--wrap=clSetKernelExecInfo,--wrap=clGetExtensionFunctionAddressForPlatform
./unified 2>log | diff - "$case/expected.txt"
expect_text "unified memory: used, reached through pointers" log
UNIFIED=none ./unified >out 2>&1 || true
expect_text "cannot share managed memory"

# Without SVM, a driver that can fix addresses is told which buffers a kernel may reach.
case=$SOURCE_DIR/tests/cases/cxx/nested_pointers
cc -c -fPIC -I"$SOURCE_DIR/src" -I"$SOURCE_DIR/include" "$inputs/fixed_addresses.c"
"$CUDA2CL" nvcc -std=c++17 "$case/main.cu" fixed_addresses.o -o fixed -Xlinker \
    --wrap=c2cl_find_quirks,--wrap=clGetDeviceInfo,--wrap=clGetMemObjectInfo,--wrap=clSetKernelExecInfo,--wrap=clCreateBufferWithProperties
./fixed 2>log | diff - "$case/expected.txt"
expect_text "reached several, strangers 0" log

# On AMD's GPUs a shuffle holds up its own wave alone, and a float's atomic is one instruction.
cat >waves.cu <<'CUDA'
__global__ void sum(float *x) {
    __shared__ float total;
    x[threadIdx.x] = atomicAdd(&total, __shfl_down_sync(0xffffffff, x[threadIdx.x], 1));
}
int main() {
    float *x;
    cudaMalloc(&x, 256 * sizeof *x);
    sum<<<1, 256>>>(x);
    return cudaFree(x);
}
CUDA
"$CUDA2CL" nvcc waves.cu "${lesser[@]}" -o waves
LACKS=denormals expect_status 0 ./waves
expect_text "floats below 2^-126 for zero"
"$CUDA2CL" nvcc -ftz=true waves.cu "${lesser[@]}" -o flushing
LACKS=denormals expect_status 0 ./flushing
expect_no_text "2^-126"
LACKS=name CUDA2CL_LOG=3 ./waves 2>&1 | sed -n '/^.. sum of .*sub-groups/,/^cuda2cl:/p' | grep -v ^cuda2cl: >waves.cl
for gpu in gfx942 gfx1100; do
    clang-22 -x cl -cl-std=CL1.2 -O2 -target amdgcn-amd-amdhsa -mcpu=$gpu -nogpulib -S waves.cl -o out
    expect_text "wave barrier"
    expect_text ds_add_rtn_f32
    expect_no_text _Z7barrierj
done

cat >aligned.cu <<'CUDA'
__global__ void mark(char *bytes) { bytes[0] = (size_t)bytes % 256 == 0; }
int main() {
    for (int i = 1; i < 600; i++) {
        char *bytes, is_aligned = 0;
        cudaMalloc(&bytes, 100 * i);
        mark<<<1, 1>>>(bytes);
        cudaMemcpy(&is_aligned, bytes, 1, cudaMemcpyDeviceToHost);
        if (!is_aligned)
            return 1;
    }
    return cudaDeviceReset();
}
CUDA
"$CUDA2CL" nvcc aligned.cu -o aligned
expect_status 0 on_rusticl ./aligned

# What software cannot make right fails, and says why.
cat >refusals.cu <<'CUDA'
#include <cstdio>
#include <cuda/atomic>
__global__ void reset(unsigned long long *count) {
    cuda::atomic_ref<unsigned long long> shared(*count);
    if (threadIdx.x)
        shared.fetch_add(1);
    else
        shared.store(0);
}
extern "C" __global__ void third(float *x) { *x /= 3; }
int main() {
    void *memory;
    cudaMalloc(&memory, 8);
    reset<<<1, 2>>>(static_cast<unsigned long long *>(memory));
    printf("reset: %s\n", cudaGetErrorName(cudaGetLastError()));
    third<<<1, 1>>>(static_cast<float *>(memory));
    printf("third: %s\n", cudaGetErrorName(cudaGetLastError()));
    return cudaFree(memory);
}
CUDA
"$CUDA2CL" translate refusals.cu -o port
echo "// edited" >>port/refusals.cu.cl
cmake -S port -B built -G Ninja >/dev/null && cmake --build built >/dev/null
expect_status 0 built/refusals
expect_text "reset: cudaSuccess"
expect_text "third: cudaSuccess"
expect_status 0 on_rusticl built/refusals
expect_text "store with atomicExch"
expect_text "reset: cudaErrorNoKernelImageForDevice"
expect_text "cannot be corrected in a file that was edited"
expect_text "third: cudaErrorNoKernelImageForDevice"

cat >loader.cpp <<'END'
#include <cuda.h>
#include <cuda_runtime.h>
int main() {
    CUmodule module;
    CUfunction third;
    void *x, *arguments[] = {&x};
    return cudaMalloc(&x, 4) || cuModuleLoad(&module, "refusals.ptx") || cuModuleGetFunction(&third, module, "third") ||
           cuLaunchKernel(third, 1, 1, 1, 1, 1, 1, 0, 0, arguments, 0) || cudaFree(x) || cuModuleUnload(module);
}
END
"$CUDA2CL" nvcc -ptx refusals.cu -o refusals.ptx
"$CUDA2CL" nvcc loader.cpp "${lesser[@]}" -lcuda -o loader
LACKS=division CUDA2CL_LOG=3 expect_status 0 ./loader
expect_text "*x = c2cl_div_rn_float(*x"
