// A shift stays as written where its count cannot reach the width.

__device__ unsigned byte_of(unsigned word, int index) { return word >> 8 * index & 255; }

__global__ void as_written(unsigned *out, unsigned x, int n) {
    unsigned lane = threadIdx.x % 32;
    out[0] = 1u << lane | 1u << (n & 31);
    out[1] = x << n | x >> (32 - n);
    for (int i = 0; i < 4; i++) out[2] += byte_of(x, i);
    for (int bit = 31; bit >= 0; bit -= 2) out[3] >>= bit;
}

__global__ void clamped(unsigned *out, unsigned x, int n) {
    out[0] = 1u << threadIdx.x;
    out[1] = (x << n) + (x >> (32 - n));
    for (int i = 0; i <= 32; i++) out[2] += x >> i;
    for (unsigned bit = 31; bit >= 0u && out[3]; bit--) out[3] >>= bit;
    for (unsigned char i = 3; i >= 0; i--)
        if (x >> i) break;
    for (int i = n & 63, first = x >> i; i < 32; i++) out[4] += first;
}
