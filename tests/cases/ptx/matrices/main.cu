// A product as hand-written kernels make it: cp.async to 32-bit shared addresses, ldmatrix, and
// mma.sync. Each line counts the wrong results.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdint>
#include <cstdio>
#include <type_traits>

// A has 16 rows, and B 8 columns, each of 32 bytes or 4 doubles along k. A is padded with zeros.
template <class T, class Sum> struct Data {
    static constexpr int K = 32 / sizeof(T);
    alignas(16) T a[16][K], b[8][K], b_by_rows[K][8];
    Sum c[16][8];
};

__device__ unsigned shared_address(const void *pointer) {
    unsigned address;
    asm("{ .reg .u64 wide; cvta.to.shared.u64 wide, %1; cvt.u32.u64 %0, wide; }" : "=r"(address) : "l"(pointer));
    return address;
}

#define MMA(types, kind)                                                                           \
    asm volatile("mma.sync.aligned." types " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};" \
                 : kind(c[0]), kind(c[1]), kind(c[2]), kind(c[3])                                  \
                 : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]))

template <class T, class Sum> __global__ void multiply(Data<T, Sum> *data) {
    __shared__ int4 tile_a[32], tile_b[16];
    unsigned lane = threadIdx.x % 32, a[4], b[2];
    const int4 *from_b = (const int4 *)(sizeof(T) == 2 ? &data->b_by_rows[0][0] : &data->b[0][0]);
    if (threadIdx.x < 32) {
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(shared_address(tile_a + lane)), "l"((const int4 *)data->a + lane), "r"(lane == 31 ? 8 : 16));
        asm volatile("cp.async.ca.shared.global [%0], [%1], 8;" ::"r"(unsigned(__cvta_generic_to_shared(tile_b)) + 8 * lane), "l"((const int2 *)from_b + lane));
        asm volatile("cp.async.wait_all;" ::: "memory");
    }
    __syncthreads();
    if (threadIdx.x < 32)
        return;
    Sum c[4] = {1, 1, 1, 1};
    if constexpr (sizeof(T) == 8) {
        for (int half = 0; half < 2; half++)
            asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
                         : "+d"(c[2 * half]), "+d"(c[2 * half + 1])
                         : "d"(((double *)tile_a)[32 * half + lane]), "d"(((double *)tile_b)[lane]));
    } else {
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(a[0]), "=r"(a[1]), "=r"(a[2]), "=r"(a[3])
                     : "r"(shared_address(tile_a + lane % 16 * 2 + lane / 16)));
        if constexpr (sizeof(T) == 2)
            asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0, %1}, [%2];" : "=r"(b[0]), "=r"(b[1]) : "r"(shared_address(tile_b + lane % 16)));
        else
            asm volatile("ldmatrix.sync.aligned.m8n8.x2.b16 {%0, %1}, [%2];" : "=r"(b[0]), "=r"(b[1]) : "l"(tile_b + lane % 8 * 2 + lane / 8 % 2));
        if constexpr (std::is_same_v<T, __half>)
            MMA("m16n8k16.row.col.f32.f16.f16.f32", "+f");
        else if constexpr (sizeof(T) == 2)
            MMA("m16n8k16.row.col.f32.bf16.bf16.f32", "+f");
        else if constexpr (sizeof(T) == 4)
            MMA("m16n8k8.row.col.f32.tf32.tf32.f32", "+f");
        else
            MMA("m16n8k32.row.col.s32.s8.s8.s32", "+r");
    }
    for (int i = 0; i < 4; i++)
        data->c[lane / 4 + i / 2 * 8][lane % 4 * 2 + i % 2] = c[i];
}

template <class T, class Sum> void check(const char *name) {
    Data<T, Sum> host, *device;
    auto a = [](int i, int k) { return (i * 7 + k * 3) % 11 - 5; };
    auto b = [](int j, int k) { return (j * 5 + k * k) % 13 - 6; };
    for (int i = 0; i < 16 * host.K; i++) {
        int line = i % 16, k = i / 16;
        host.a[line][k] = T(float(a(line, k)));
        host.b[line % 8][k] = host.b_by_rows[k][line % 8] = T(float(b(line % 8, k)));
    }
    cudaMalloc(&device, sizeof host);
    cudaMemcpy(device, &host, sizeof host, cudaMemcpyHostToDevice);
    multiply<<<1, 64>>>(device);
    cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost);
    int wrong = 0;
    for (int i = 0; i < 128; i++) {
        int sum = 1;
        for (int k = 0; k < (i / 8 == 15 ? host.K * 3 / 4 : host.K); k++)
            sum += a(i / 8, k) * b(i % 8, k);
        wrong += host.c[i / 8][i % 8] != sum;
    }
    printf("%s %d\n", name, wrong);
    cudaFree(device);
}

int main() {
    check<__half, float>("halves");
    check<__nv_bfloat16, float>("bfloats");
    check<float, float>("tensor floats");
    check<int8_t, int>("bytes");
    check<double, double>("doubles");
}
