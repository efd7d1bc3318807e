// Blocks of over 256 threads whose threads meet, which some devices run as several in a work-item.
#include <cstdio>
#include <vector>

__device__ unsigned rank() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
__device__ unsigned size() { return blockDim.x * blockDim.y * blockDim.z; }

struct Step { int amount; };

// Each thread changes its own copies of the parameters, and keeps an aligned array across a barrier.
__global__ void reverse(int *out, Step step) {
    extern __shared__ int staged[];
    alignas(16) int own[3] = {int(rank()), 1, 2};
    out += blockIdx.x * size() + rank();
    step.amount += threadIdx.y;
    staged[rank()] = step.amount * 1000 + rank();
    __syncthreads();
    *out = staged[size() - 1 - own[step.amount > 999]] + size_t(own) % 16;
}

__global__ void sum(int *out, double half) {
    __shared__ double partial[32];
    double value = rank() * half;
    if (rank() >= 700)
        return;
    unsigned lanes = __activemask();
    for (int apart = 16; apart; apart /= 2) {
        double other = __shfl_down_sync(lanes, value, apart);
        value += rank() % 32 + apart < __popc(lanes) ? other : 0;
    }
    if (rank() % 32 == 0)
        partial[rank() / 32] = value;
    int odd = __syncthreads_count(rank() % 2);
    for (int warp = 1; rank() == 0 && warp < 22; warp++)
        value += partial[warp];
    if (rank() == 0)
        out[0] = 2 * value, out[1] = odd;
}

__global__ void wait_for_last(int *out) {
    __shared__ volatile int flag;
    if (rank() == 0)
        flag = 0;
    __syncthreads();
    if (rank() == size() - 1)
        flag = rank();
    while (rank() == 0 && !flag) {
    }
    if (rank() == 0)
        *out = flag;
}

int main() {
    int *out;
    std::vector<int> got(2048);
    cudaMalloc(&out, got.size() * sizeof *out);
    auto fetch = [&] { cudaMemcpy(got.data(), out, got.size() * sizeof *out, cudaMemcpyDeviceToHost); };
    for (dim3 block : {dim3(32, 32), dim3(7, 9, 5)}) {
        int count = block.x * block.y * block.z, wrong = 0;
        reverse<<<2, block, count * sizeof *out>>>(out, Step{3});
        fetch();
        for (int i = 0; i < 2 * count; i++) {
            int other = count - 1 - i % count;
            wrong += got[i] != int(3 + other / block.x % block.y) * 1000 + other;
        }
        printf("%d reversed, %d wrong\n", count, wrong);
    }
    sum<<<1, 1000>>>(out, 0.5);
    fetch();
    printf("sum %d, %d odd\n", got[0], got[1]);
    wait_for_last<<<1, 600>>>(out);
    fetch();
    printf("last %d, %s\n", got[0], cudaGetErrorName(cudaGetLastError()));
}
