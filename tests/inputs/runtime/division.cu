// Compares float quotients and square roots with the host's, bit for bit. The argument is the number
// of seeded pairs, which follow all pairs of some edge values.
#include <cmath>
#include <cstdio>
#include <cstring>
#include <random>
#include <vector>

const int Results = 9;

__host__ __device__ void compute(float x, float y, float *out) {
    float table[2][2] = {{x, y}, {y, x}};
    int row = 0, whole = 1000;
    table[row++][1] /= x;
    whole /= fabsf(y) > 1e-3f ? y : 3.0f;
    out[0] = x / y, out[1] = sqrtf(x), out[2] = table[0][1], out[3] = whole + row, out[4] = x / 3;
    out[5] = x / 4;
#ifdef __CUDA_ARCH__
    out[6] = __fdiv_rn(y, x), out[7] = __fsqrt_rn(y), out[8] = __frcp_rn(x);
#else
    out[6] = y / x, out[7] = sqrtf(y), out[8] = 1 / x;
#endif
}

// The barrier gives it a folded form too.
__global__ void run(const float2 *pairs, float *results, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    __syncthreads();
    if (i < count)
        compute(pairs[i].x, pairs[i].y, results + i * Results);
}

static float of_bits(unsigned bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

int main(int, char **argv) {
    const unsigned edges[] = {0,          1,          2,          3,          0x7fffff,   0x800000,   0x800001,
                              0x3f7fffff, 0x3f800000, 0x3f800001, 0x3fffffff, 0x40000000, 0x40400000, 0x7e800000,
                              0x7f7fffff, 0x7f800000, 0x7fc00000};
    std::vector<float2> pairs;
    for (unsigned a : edges)
        for (unsigned b : edges)
            for (unsigned signs = 0; signs < 4; signs++)
                pairs.push_back({of_bits(a | signs << 31), of_bits(b | signs / 2 << 31)});
    std::mt19937 random(7);
    for (int i = atoi(argv[1]); i > 0; i--)
        pairs.push_back({of_bits(random() >> i % 3 * 4), of_bits(random())});
    int count = pairs.size(), wrong = 0;
    float2 *on_device;
    float *results;
    cudaMalloc(&on_device, count * sizeof *on_device);
    cudaMalloc(&results, count * Results * sizeof *results);
    cudaMemcpy(on_device, pairs.data(), count * sizeof *on_device, cudaMemcpyHostToDevice);
    run<<<(count + 511) / 512, 512>>>(on_device, results, count);
    std::vector<float> found(count * Results);
    if (cudaGetLastError() || cudaMemcpy(found.data(), results, found.size() * sizeof(float), cudaMemcpyDeviceToHost))
        return 2;
    for (int i = 0; i < count; i++) {
        float expected[Results];
        compute(pairs[i].x, pairs[i].y, expected);
        for (int k = 0; k < Results; k++) {
            float got = found[i * Results + k];
            bool is_right = std::isnan(got) ? std::isnan(expected[k]) : !memcmp(&got, &expected[k], sizeof got);
            if (!is_right && wrong++ < 10)
                printf("result %d of %a and %a is %a, not %a\n", k, pairs[i].x, pairs[i].y, got, expected[k]);
        }
    }
    printf("%d wrong\n", wrong);
    cudaFree(on_device);
    cudaFree(results);
    return wrong != 0;
}
