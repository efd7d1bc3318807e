// The numbers of 4 and 6 bits, and the scales of 8. expected.txt is what NVIDIA's headers give on
// the host: a hash of the conversions of every half, every bfloat16 and every code.
#include <cuda_fp4.h>
#include <cuda_runtime.h>

#include <cstdio>
#include <cstring>
#include <vector>

enum { COUNT = 65536, KINDS = 7 };

struct Hash {
    unsigned value = 0;
    __host__ __device__ void add(unsigned x) { value = (value ^ value >> 13) * 2654435761u + x; }
    __host__ __device__ void add(float x) {
        unsigned bits;
        memcpy(&bits, &x, sizeof bits);
        add(x != x ? 1 : bits);
    }
};

template <class One, class Two, class Four> __host__ __device__ unsigned classes(unsigned i, float x, __half h) {
    Hash hash;
    hash.add(unsigned(One(x).__x | One(h).__x << 8 | One(int(i) % 70 - 35).__x << 16));
    Four four(make_float4(x, -x, 1, 3));
    hash.add(unsigned(four.__x));
    One one(x);
    hash.add(float(one));
    hash.add(__half2float(__half(one)));
    hash.add(unsigned(int(one) + bool(one) + (unsigned char)one));
    Two two(make_float2(0.5f, x));
    hash.add(float2(two).y);
    hash.add(float4(four).y + float4(four).w * 0.5f);
    return hash.value;
}

__host__ __device__ void convert(unsigned i, unsigned *out) {
    __half_raw h = {(unsigned short)i};
    __nv_bfloat16_raw b = {(unsigned short)i};
    float x = __bfloat162float(b);
    Hash four, six, scale;
    for (int m = 0; m < 4; m++) {
        cudaRoundMode mode = cudaRoundMode(m);
        if (m < 2) {
            four.add(unsigned(__nv_cvt_halfraw_to_fp4(h, __NV_E2M1, mode)));
            four.add(unsigned(__nv_cvt_float2_to_fp4x2(make_float2(x, 1), __NV_E2M1, mode)));
            six.add(unsigned(__nv_cvt_halfraw_to_fp6(h, __NV_E2M3, mode)));
            six.add(unsigned(__nv_cvt_bfloat16raw2_to_fp6x2({b.x, h.x}, __NV_E3M2, mode)));
        }
        scale.add(unsigned(__nv_cvt_float_to_e8m0(x, __nv_saturation_t(m % 2), cudaRoundMode(1 + m / 2))));
    }
    four.add(unsigned(__nv_cvt_fp4x2_to_halfraw2(i % 256, __NV_E2M1).y));
    six.add(unsigned(__nv_cvt_fp6_to_halfraw(i % 64, __nv_fp6_interpretation_t(i / 64 % 2)).x));
    scale.add(unsigned(__nv_cvt_e8m0x2_to_bf162raw(i).y));
    out[0] = four.value;
    out[1] = six.value;
    out[2] = scale.value;
    out[3] = classes<__nv_fp4_e2m1, __nv_fp4x2_e2m1, __nv_fp4x4_e2m1>(i, x, h);
    out[4] = classes<__nv_fp6_e2m3, __nv_fp6x2_e2m3, __nv_fp6x4_e2m3>(i, x, h);
    out[5] = classes<__nv_fp6_e3m2, __nv_fp6x2_e3m2, __nv_fp6x4_e3m2>(i, x, h);
    out[6] = classes<__nv_fp8_e8m0, __nv_fp8x2_e8m0, __nv_fp8x4_e8m0>(i, x, h);
}

#ifdef __CUDACC__
__global__ void convert_all(unsigned *out) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    convert(i, out + i * KINDS);
}
#endif

int main() {
    std::vector<unsigned> host(COUNT * KINDS);
    for (unsigned i = 0; i < COUNT; i++)
        convert(i, &host[i * KINDS]);
    std::vector<unsigned> device = host;
#ifdef __CUDACC__
    unsigned *out;
    cudaMalloc(&out, host.size() * sizeof *out);
    convert_all<<<COUNT / 64, 64>>>(out);
    device.assign(host.size(), 0);
    cudaMemcpy(device.data(), out, host.size() * sizeof *out, cudaMemcpyDeviceToHost);
    cudaFree(out);
#endif
    const char *names[] = {"fp4", "fp6", "scales", "e2m1", "e2m3", "e3m2", "e8m0"};
    for (int kind = 0; kind < KINDS; kind++) {
        Hash hash;
        int differing = 0;
        for (int i = kind; i < COUNT * KINDS; i += KINDS) {
            hash.add(host[i]);
            differing += host[i] != device[i];
        }
        printf("%s %08x, %d differ on the device\n", names[kind], hash.value, differing);
    }
}
