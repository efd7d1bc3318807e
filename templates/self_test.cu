// What `cuda2cl devices --test` runs. Without an argument it describes the device. With a number it
// prints the name of that check, and its status tells whether the device got it right.
#include <cmath>
#include <cooperative_groups.h>
#include <cstdio>
#include <cstdlib>
#include <vector>

enum { COUNT = 2048, NO_SUCH_CHECK = 3 };

// Each thread of COUNT gives a number, which must be what `wanted` says.
template <class Wanted> bool gives(void (*kernel)(int *), int threads, Wanted wanted) {
    std::vector<int> got(COUNT);
    int *out;
    cudaMalloc(&out, COUNT * sizeof(int));
    cudaMemset(out, 0, COUNT * sizeof(int));
    kernel<<<COUNT / threads, threads>>>(out);
    cudaError_t error = cudaGetLastError();
    error = error ? error : cudaMemcpy(got.data(), out, COUNT * sizeof(int), cudaMemcpyDeviceToHost);
    cudaFree(out);
    for (int i = 0; !error && i < COUNT; i++)
        if (got[i] != wanted(i))
            return !printf("thread %d gave %d, not %d\n", i, got[i], wanted(i));
    return !error || !puts(cudaGetErrorName(error));
}

__device__ int id() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void count(int *out) { out[id()] = id(); }

__global__ void mirror(int *out) {
    __shared__ int values[1024];
    values[threadIdx.x] = id();
    __syncthreads();
    out[id()] = values[blockDim.x - 1 - threadIdx.x];
}

__global__ void fill_shared(int *out) {
    __shared__ int values[12000];
    for (int i = threadIdx.x; i < 12000; i += blockDim.x)
        values[i] = i + blockIdx.x;
    __syncthreads();
    out[id()] = values[11999 - threadIdx.x];
}

__global__ void leave_early(int *out) {
    if (threadIdx.x % 2)
        return;
    out[id()] = __syncthreads_count(threadIdx.x < 20);
}

__global__ void shuffle(int *out) {
    int sum = id();
    for (int step = 16; step; step /= 2)
        sum += __shfl_xor_sync(~0u, sum, step);
    out[id()] = sum + __popc(__ballot_sync(~0u, id() % 4 == 0));
}

__global__ void meet_from_two_arms(int *out) {
    if (id() % 2)
        out[id()] = __shfl_xor_sync(~0u, id(), 1);
    else
        out[id()] = -__shfl_xor_sync(~0u, id(), 1);
}

__global__ void add_floats(int *out) { atomicAdd((float *)out + id() % 2, 1); }

__global__ void add_longs(int *out) { atomicAdd((unsigned long long *)out, 1ull << 31); }

__device__ unsigned finished;
__global__ void fence(int *out) {
    __shared__ bool is_last;
    if (threadIdx.x == 0) {
        out[1 + blockIdx.x] = 1;
        __threadfence();
        is_last = atomicAdd(&finished, 1) == gridDim.x - 1;
    }
    __syncthreads();
    if (is_last && threadIdx.x < gridDim.x)
        atomicAdd(out, ((volatile int *)out)[1 + threadIdx.x]);
}

__host__ __device__ int with_floats(int i) { return (int)(sqrtf(i) / 7 * 0x1p27f); }
__global__ void floats(int *out) { out[id()] = with_floats(id()); }

__host__ __device__ int with_doubles(int i) { return (long long)(sqrt(1.0 * i) / 7 * 0x1p55) >> 2 & 0xFFFFFF; }
__global__ void doubles(int *out) { out[id()] = with_doubles(id()); }

__host__ __device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__global__ void recurse(int *out) { out[id()] = fibonacci(id() % 8); }

__device__ int *stored;
__global__ void follow(int *out) { out[id()] = stored[id()]; }

bool follows_pointer(cudaError_t (*allocate)(void **)) {
    int *numbers;
    if (allocate((void **)&numbers))
        return false;
    count<<<COUNT / 64, 64>>>(numbers);
    cudaMemcpyToSymbol(stored, &numbers, sizeof numbers);
    bool is_right = gives(follow, 64, [](int i) { return i; });
    return !cudaFree(numbers) && is_right;
}

__global__ void across_grid(int *out) {
    out[id()] = id();
    cooperative_groups::this_grid().sync();
    out[COUNT + id()] = out[gridDim.x * blockDim.x - 1 - id()];
}

bool synchronises_grid() {
    int *out, first = -1, processors;
    cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0);
    int blocks = processors < COUNT / 32 ? processors : COUNT / 32;
    cudaMalloc(&out, 2 * COUNT * sizeof(int));
    void *arguments[] = {&out};
    cudaLaunchCooperativeKernel((void *)across_grid, blocks, 32, arguments);
    cudaMemcpy(&first, out + COUNT, sizeof first, cudaMemcpyDeviceToHost);
    return !cudaFree(out) && first == blocks * 32 - 1;
}

#define GIVES(kernel, threads, value) [] { return gives(kernel, threads, [](int i) { return value; }); }
const struct {
    const char *name;
    bool (*passes)();
} checks[] = {
    {"a plain kernel", GIVES(count, 64, i)},
    {"blocks of 1,024 independent threads", GIVES(count, 1024, i)},
    {"shared memory and barriers", GIVES(mirror, 128, i ^ 127)},
    {"barriers in blocks of 1,024 threads", GIVES(mirror, 1024, i ^ 1023)},
    {"47 KiB of shared memory", GIVES(fill_shared, 128, 11999 - i % 128 + i / 128)},
    {"threads that return before a barrier", GIVES(leave_early, 64, i % 2 ? 0 : 10)},
    {"shuffles and votes", GIVES(shuffle, 128, i / 32 * 1024 + 496 + 8)},
    {"scheduled kernels", GIVES(meet_from_two_arms, 64, i % 2 ? i - 1 : -i - 1)},
    {"float atomics", GIVES(add_floats, 64, i < 2 ? 0x44800000 : 0)},
    {"64-bit atomics", GIVES(add_longs, 64, i == 1 ? COUNT / 2 : 0)},
    {"fences between blocks", GIVES(fence, 64, i == 0 ? 32 : i <= 32 ? 1 : 0)},
    {"float division and roots", GIVES(floats, 64, with_floats(i))},
    {"doubles", GIVES(doubles, 64, with_doubles(i))},
    {"recursion", GIVES(recurse, 64, fibonacci(i % 8))},
    {"stored pointers", [] { return follows_pointer([](void **p) { return cudaMalloc(p, COUNT * 4); }); }},
    {"stored pointers to managed memory",
     [] { return follows_pointer([](void **p) { return cudaMallocManaged(p, COUNT * 4); }); }},
    {"cooperative launches", synchronises_grid}};

int main(int argc, char **argv) {
    if (argc < 2) {
        cudaDeviceProp p;
        if (cudaGetDeviceProperties(&p, 0))
            return 1;
        printf("%s: %d multiprocessors of %d threads, blocks of %d threads, %zu KiB of shared memory\n",
               p.name, p.multiProcessorCount, p.maxThreadsPerMultiProcessor, p.maxThreadsPerBlock,
               p.sharedMemPerBlock >> 10);
        return 0;
    }
    size_t number = atoi(argv[1]);
    if (number >= sizeof checks / sizeof *checks)
        return NO_SUCH_CHECK;
    puts(checks[number].name);
    fflush(stdout);
    return !checks[number].passes();
}
