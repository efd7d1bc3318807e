// A shift stays as written where its count cannot reach the width.

// As on NVIDIA's hardware, a count of the whole width or more shifts every bit out.
static inline uint c2cl_shift_left_uint(uint value, uint count) {
    return count < 8 * sizeof(uint) ? value << count : 0;
}

// As on NVIDIA's hardware, a count of the whole width or more shifts every bit out.
static inline uint c2cl_shift_right_uint(uint value, uint count) {
    return count < 8 * sizeof(uint) ? value >> count : value >> (8 * sizeof(uint) - 1) >> 1;
}

static uint byte_of(uint word, int index) {
    return (word >> (8 * index)) & 255;
}

kernel void as_written(global uint *out, uint x, int n) {
    uint lane = (uint)get_local_id(0) % 32;
    out[0] = (1u << lane) | (1u << (n & 31));
    out[1] = (x << n) | (x >> (32 - n));
    for (int i = 0; i < 4; i++) out[2] += byte_of(x, i);
    for (int bit = 31; bit >= 0; bit -= 2) out[3] >>= bit;
}

kernel void clamped(global uint *out, uint x, int n) {
    out[0] = c2cl_shift_left_uint(1u, (uint)get_local_id(0));
    out[1] = c2cl_shift_left_uint(x, n) + c2cl_shift_right_uint(x, 32 - n);
    for (int i = 0; i <= 32; i++) out[2] += c2cl_shift_right_uint(x, i);
    for (uint bit = 31; bit >= 0u && out[3]; bit--) out[3] = c2cl_shift_right_uint(out[3], bit);
    for (uchar i = 3; i >= 0; i--)
        if (c2cl_shift_right_uint(x, (int)i)) break;
    for (int i = n & 63, first = c2cl_shift_right_uint(x, i); i < 32; i++) out[4] += first;
}
