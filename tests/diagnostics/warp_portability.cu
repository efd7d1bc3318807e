__global__ void tail(int *out) {
    __shared__ int sums[64];
    volatile int *s = sums;
    int t = threadIdx.x;
    s[t] = out[t];
    __syncthreads();
    if (t < 32) {
        s[t] += s[t + 32];
        s[t] += s[t + 16]; // expect: C2CL0400
    }
    out[t] = s[t];
}

// One class points to both kinds of memory, but the instruction says which it reads.
struct Cursor { int *at; };
__global__ void stage(int *in) {
    __shared__ int tile[32];
    Cursor to, from;
    to.at = tile + threadIdx.x, from.at = in + threadIdx.x;
    for (int i = 0; i < 2; i++) {
        int value;
        asm volatile("ld.global.u32 %0, [%1];" : "=r"(value) : "l"(from.at + 32 * i));
        *to.at = value;
    }
    __syncthreads();
    in[threadIdx.x] = tile[31 - threadIdx.x];
}

__global__ void processor(unsigned *out) {
    asm("mov.u32 %0, %%smid;" : "=r"(out[0]));                     // expect: C2CL0401
    asm volatile("bar.sync 1, 64;");                               // expect: C2CL0401
    asm volatile("bra elsewhere;");                                // expect: C2CL0401
    asm("add.sat.f16x2 %0, %0, %0;" : "+r"(out[1]));               // expect: C2CL0401
    asm("ld.local.u32 %0, [%1];" : "=r"(out[2]) : "r"(out[3]));    // expect: C2CL0401
    asm("add.u32 %0, %1;" : "=r"(out[4]) : "r"(out[5]));           // expect: C2CL0401
}
