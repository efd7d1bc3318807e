// Where OpenCL C would read the same text differently, the device must still agree with the host.
#include <cmath>
#include <cstdio>
#include <cstring>
#include <limits>

#define BOTH __host__ __device__
enum { COUNT = 64 };

struct Flags {
    unsigned char before;
    unsigned low : 3;
    int middle : 11;
    bool on : 1;
    unsigned long long wide : 40;
    char after;
};

#pragma pack(push, 1)
struct Packed {
    char tag;
    unsigned straddling : 27;
    double value;
};
#pragma pack(pop)

union Word {
    float real;
    unsigned bits;
    unsigned short halves[2];
};

BOTH void conversions(long long *&out, int seven, unsigned big) {
    char small = seven * 30;
    bool truth = seven / 20.0f;
    float fraction = seven / 14.0f;
    *out++ = small + truth;
    *out++ = -seven < big;
    *out++ = -seven < (long)big;
    *out++ = seven / 2 * fraction * 100;
    *out++ = fraction ? (seven > 3) + (seven > 4) : -1;
    *out++ = (unsigned char)small >> 1;
    *out++ = big + big + 1L;
    *out++ = seven > 3 ? -1 : big;
    small /= -2.5;
    *out++ = small - -seven;
    *out++ = sizeof(seven > 3) + sizeof('a');
    *out++ = std::numeric_limits<int>::min() / seven;
    *out++ = std::isinf(-std::numeric_limits<float>::infinity() * seven);
}

BOTH void bit_fields(long long *&out, int seven) {
    Flags flags[2] = {{1, 5, -300, true, 0xfedcba9876, 2}, {}};
    int i = 0;
    *out++ = flags[i++].low += seven;
    *out++ = i;
    *out++ = flags[0].middle--;
    *out++ = flags[0].middle >>= 2;
    *out++ = flags[0].low - seven < 0;
    flags[0].wide *= seven;
    flags[1].on = seven;
    *out++ = flags[0].wide;
    *out++ = flags[0].before + 10 * flags[0].after + 100 * flags[0].on + 1000 * flags[1].on;
    Packed packed = {'p', 0x7654321, 2.5};
    packed.straddling ^= seven << 20;
    *out++ = packed.straddling + packed.tag + packed.value * 2;
}

BOTH void shapes(long long *&out, int seven) {
    int sum = 0;
    if (seven > 9) {
        if (seven > 10) sum = 1;
    } else
        sum = 2;
    for (int i = 0, *p = &sum, pair[2] = {3, 4}; i < 2; i++) *p += pair[i];
    // A comment that ends in a backslash and a blank: \ 

    sum *= 3;
    switch (seven) {
    case 7:
        int seven_more;
        seven_more = sum + seven;
        sum = seven_more;
    }
    Word word = {1.5f};
    *out++ = sum + word.halves[1];
}

BOTH int run(long long *start, int seven, unsigned big) {
    long long *out = start;
    conversions(out, seven, big);
    bit_fields(out, seven);
    shapes(out, seven);
    return out - start;
}

__global__ void on_device(long long *out, int seven, unsigned big) { run(out, seven, big); }

__device__ int overwrite(float *real, int *integer) {
    *integer = 1;
    *real = 2.0f;
    return *integer;
}

// C++ leaves these undefined, but programs rely on what nvcc does.
__global__ void as_nvcc(unsigned *out, float *scratch, int width, int same) {
    out[0] = (1u << width) - 1;
    out[1] = 0xffffffffu >> (64 - width);
    out[2] = overwrite(scratch, (int *)scratch + same);
    extern __shared__ float reals[];
    extern __shared__ int integers[];
    out[3] = overwrite(reals, integers + same);
}

__global__ void clamped(unsigned *out, float large) {
    out[0] = (int)large;
    out[1] = -large;
    out[2] = (unsigned char)(large * -1e-10f);
    out[3] = (int)(large * large * large * large * 0);
}

// Each thread owns one component.
__global__ void components(int4 *vector) {
    int *own = threadIdx.x == 2 ? &vector->z : &vector->w;
    if (threadIdx.x == 0) vector->x = 10;
    else if (threadIdx.x == 1) vector[0].y += 20;
    else *own = 10 * (threadIdx.x + 1);
}

int main() {
    long long expected[COUNT], found[COUNT], *device;
    cudaMalloc(&device, sizeof found);
    int count = run(expected, 7, 4000000000u), same = 0;
    on_device<<<1, 1>>>(device, 7, 4000000000u);
    cudaMemcpy(found, device, sizeof found, cudaMemcpyDeviceToHost);
    for (int i = 0; i < count; i++) {
        same += found[i] == expected[i];
        if (found[i] != expected[i]) printf("%d: %lld, not %lld\n", i, found[i], expected[i]);
    }
    printf("%d of %d agree\n", same, count);

    unsigned words[8];
    cudaMemset(device, 0, sizeof found);
    as_nvcc<<<1, 1, 16>>>((unsigned *)device, (float *)(device + 8), 32, 0);
    components<<<1, 4>>>((int4 *)device + 1);
    cudaMemcpy(words, device, sizeof words, cudaMemcpyDeviceToHost);
    printf("masks %x %x, puns %x %x\n", words[0], words[1], words[2], words[3]);
    printf("components %u %u %u %u\n", words[4], words[5], words[6], words[7]);
    clamped<<<1, 1>>>((unsigned *)device, 1e12f);
    cudaMemcpy(words, device, sizeof words, cudaMemcpyDeviceToHost);
    printf("clamped %x %x %x %x\n", words[0], words[1], words[2], words[3]);
}
