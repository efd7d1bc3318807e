// Labels, `exit`, conversions and ordered atomics in inline PTX.
#include <nv/target>

#include <cstdio>

__device__ int sum_down(int n) {
    int total = 0;
    asm("{ .reg .pred more;\nAGAIN: add.s32 %0, %0, %1; sub.s32 %1, %1, 1; setp.gt.s32 more, %1, 0; @more bra AGAIN; }" : "+r"(total), "+r"(n));
    return total;
}

__global__ void scalars(float big, float small) {
    printf("loops %d %d\n", sum_down(10), sum_down(3));
    int whole, byte, natural, packed;
    float unit;
    asm("cvt.rni.sat.s32.f32 %0, %1;" : "=r"(whole) : "f"(big));
    asm("cvt.rni.sat.s8.f32 %0, %1;" : "=r"(byte) : "f"(small));
    asm("cvt.rzi.u32.f32 %0, %1;" : "=r"(natural) : "f"(small));
    asm("cvt.sat.f32.f32 %0, %1;" : "=f"(unit) : "f"(big));
    asm("cvt.pack.sat.s8.s32.b32 %0, %1, %2, 0;" : "=r"(packed) : "r"(-300), "r"(300));
    printf("saturated %d %d %d %g %x\n", whole, (signed char)byte, natural, unit, packed);

    unsigned pair, squares, brains;
    float low;
    asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(pair) : "f"(1.0f), "f"(2.0f));
    asm("{ .reg .f16x2 twice; add.f16x2 twice, %1, %1; fma.rn.f16x2 %0, %1, twice, %2; }" : "=r"(squares) : "r"(pair), "r"(0x40000000));
    asm("{ .reg .f16 a, b; mov.b32 {a, b}, %1; neg.f16 a, a; cvt.f32.f16 %0, a; }" : "=f"(low) : "r"(pair));
    asm("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(brains) : "f"(1.0f), "f"(low));
    printf("halves %x %x %g %x\n", pair, squares, low, brains);
}

struct Counters {
    unsigned sum, largest, swapped;
    float real;
    unsigned long long bits;
};

__global__ void atomics(Counters *c) {
    __shared__ unsigned largest;
    unsigned own = threadIdx.x + 1, old;
    largest = 0;
    __syncthreads();
    asm volatile("atom.add.acq_rel.gpu.u32 %0, [%1], %2;" : "=r"(old) : "l"(&c->sum), "r"(own) : "memory");
    asm volatile("red.relaxed.cta.shared.max.u32 [%0], %1;" ::"r"(unsigned(__cvta_generic_to_shared(&largest))), "r"(own) : "memory");
    asm volatile("atom.acquire.gpu.global.cas.b32 %0, [%1], 0, 7;" : "=r"(old) : "l"(&c->swapped) : "memory");
    asm volatile("red.release.gpu.global.or.b64 [%0], %1;" ::"l"(&c->bits), "l"(0xFFFFFFFF00000000 | threadIdx.x) : "memory");
    asm volatile("red.global.add.f32 [%0], %1;" ::"l"(&c->real), "f"(own / 4.0f) : "memory");
    __syncthreads();
    c->largest = largest;
}

__device__ int leave_if(bool leaves) {
    if (leaves)
        asm volatile("exit;");
    return 2;
}
__device__ void step(int *mark) { *mark = leave_if(threadIdx.x % 2); }

__global__ void exits(int *marks) {
    marks[threadIdx.x] = 1;
    step(marks + threadIdx.x);
    __syncthreads();
    if (threadIdx.x % 2)
        marks[threadIdx.x] = 3;
}

__host__ __device__ int side() {
    NV_IF_ELSE_TARGET(NV_IS_HOST, return 1;, (int a = 1, b = 1; return a + b;))
}

__global__ void targets(int host) {
    int generation = 0;
    NV_DISPATCH_TARGET(NV_PROVIDES_SM_100, (generation = 100;), NV_PROVIDES_SM_80, (generation = 80;), NV_ANY_TARGET, (generation = 1;))
    printf("targets %d %d %d\n", host, side(), generation);
}

int main() {
    scalars<<<1, 1>>>(1e12f, -200.5f);
    Counters c = {}, *counters;
    int marks[4];
    cudaMalloc(&counters, sizeof c);
    cudaMemcpy(counters, &c, sizeof c, cudaMemcpyHostToDevice);
    atomics<<<1, 4>>>(counters);
    cudaMemcpy(&c, counters, sizeof c, cudaMemcpyDeviceToHost);
    printf("atomics %u %u %u %llx %g\n", c.sum, c.largest, c.swapped, c.bits, c.real);
    exits<<<1, 4>>>((int *)counters);
    cudaMemcpy(marks, counters, sizeof marks, cudaMemcpyDeviceToHost);
    printf("exits %d %d %d %d\n", marks[0], marks[1], marks[2], marks[3]);
    targets<<<1, 1>>>(side());
    cudaFree(counters);
}
