// The portable forms of ldmatrix and mma.sync. src/passes/ptx/matrices.c describes the layouts.

//@ c2cl_load_matrix
// Eight lanes have offered the rows of each matrix. Bytes are read, since the memory has any type.
static inline uint c2cl_load_matrix(ulong offers, int matrix, bool transposes) {
    uint line = c2cl_lane() / 4, place = c2cl_lane() % 4 * 2, pair = 0;
    for (uint i = 0; i < 2; i++) {
        ulong row = c2cl_offer_of((c2cl_offers)offers, matrix * 8 + (transposes ? place + i : line));
        local const uchar *bytes = (local const uchar *)row + 2 * (transposes ? line : place + i);
        pair |= (uint)upsample(bytes[1], bytes[0]) << 16 * i;
    }
    return pair;
}

//@ c2cl_mma_column
// One of the eight parts of this lane's two columns.
static inline ulong c2cl_mma_column(ulong offers, int part) {
    return c2cl_offer_of((c2cl_offers)offers, c2cl_lane() % 4 * 8 + part);
}

//@ c2cl_mma_format
typedef enum {
    C2CL_F16, C2CL_BF16, C2CL_TF32, C2CL_E4M3, C2CL_E5M2, C2CL_S8, C2CL_U8, C2CL_S4, C2CL_U4
} c2cl_mma_format;

//@ c2cl_mma_row
static inline ulong4 c2cl_mma_row(ulong offers) {
    c2cl_offers all = (c2cl_offers)offers;
    uint first = c2cl_lane() / 4 * 4;
    return (ulong4)(c2cl_offer_of(all, first), c2cl_offer_of(all, first + 1),
                    c2cl_offer_of(all, first + 2), c2cl_offer_of(all, first + 3));
}

//@ c2cl_mma_real
// The number in the lowest bits.
static inline float c2cl_mma_real(uint bits, c2cl_mma_format format) {
    if (format == C2CL_F16) return c2cl_half_to_float(bits);
    if (format == C2CL_BF16) return as_float(bits << 16);
    if (format == C2CL_TF32) return as_float(bits & ~0x1FFFu);
    if (format == C2CL_E5M2) return c2cl_half_to_float(bits << 8);
    float size = (bits & 127) == 127 ? NAN : c2cl_half_to_float((bits & 127) << 7) * 256;
    return bits & 128 ? -size : size;
}

//@ c2cl_mma_float
static inline float c2cl_mma_float(float sum, ulong offers, ulong4 b, c2cl_mma_format a_format,
                                   c2cl_mma_format b_format) {
    ulong4 a = c2cl_mma_row(offers);
    int width = a_format == C2CL_TF32 ? 32 : a_format <= C2CL_BF16 ? 16 : 8;
    for (int part = 0; part < 4; part++, a = a.yzwx, b = b.yzwx)
        for (int bit = 0; bit < 64; bit += width)
            sum += c2cl_mma_real(a.x >> bit, a_format) * c2cl_mma_real(b.x >> bit, b_format);
    return sum;
}

//@ c2cl_mma_int
static inline int c2cl_mma_int(int start, ulong offers, ulong4 b, c2cl_mma_format a_format,
                               c2cl_mma_format b_format, bool saturates) {
    ulong4 a = c2cl_mma_row(offers);
    int width = a_format <= C2CL_U8 ? 8 : 4, mask = (1 << width) - 1, sum = 0;
    int a_sign = a_format == C2CL_S8 || a_format == C2CL_S4 ? 1 << (width - 1) : 0;
    int b_sign = b_format == C2CL_S8 || b_format == C2CL_S4 ? 1 << (width - 1) : 0;
    for (int part = 0; part < 4; part++, a = a.yzwx, b = b.yzwx)
        for (int bit = 0; bit < 64; bit += width)
            sum += ((((int)(a.x >> bit) & mask) ^ a_sign) - a_sign) *
                   ((((int)(b.x >> bit) & mask) ^ b_sign) - b_sign);
    return saturates ? add_sat(start, sum) : as_int((uint)start + sum);
}

//@ c2cl_mma_double
static inline double c2cl_mma_double(double sum, ulong offers, ulong4 column) {
    double4 a = as_double4(c2cl_mma_row(offers)), b = as_double4(column);
    return fma(a.w, b.w, fma(a.z, b.z, fma(a.y, b.y, fma(a.x, b.x, sum))));
}

//@ c2cl_soft_mma
static inline ulong c2cl_soft_mma(ulong sum, ulong offers, ulong4 b) {
    ulong4 a = as_ulong4(c2cl_mma_row(offers));
#pragma unroll 1
    for (int i = 0; i < 4; i++, a = a.yzwx, b = b.yzwx) sum = c2cl_soft_fma(a.x, b.x, sum);
    return sum;
}

//@ c2cl_read_tile_SPACE
// A lane's word of a tile of eight rows of 16 bytes, or of its transpose in halves of words.
static inline uint c2cl_read_tile_SPACE(const SPACE uchar *tile, uint pitch, bool turns) {
    uint row = c2cl_lane() / 4, word = c2cl_lane() % 4;
    if (!turns)
        return ((const SPACE c2cl_any_word *)(tile + (size_t)row * pitch))[word];
    const SPACE uchar *upper = tile + (size_t)word * 2 * pitch;
    return upsample(((const SPACE c2cl_any_half_word *)(upper + pitch))[row],
                    ((const SPACE c2cl_any_half_word *)upper)[row]);
}

//@ c2cl_any_word
typedef uint c2cl_any_word __attribute__((may_alias));

//@ c2cl_any_half_word
typedef ushort c2cl_any_half_word __attribute__((may_alias));

//@ c2cl_read_tiles_SPACE
static inline ulong c2cl_read_tiles_SPACE(const SPACE void *start, uint pitch, uint step, bool turns) {
    const SPACE uchar *first = start;
#ifdef C2CL_NVIDIA
    c2cl_syncwarp(~0u);
#endif
    ulong words = upsample(c2cl_read_tile_SPACE(first + step, pitch, turns),
                           c2cl_read_tile_SPACE(first, pitch, turns));
#ifdef C2CL_NVIDIA
    c2cl_syncwarp(~0u);
#endif
    return words;
}

//@ c2cl_load_tiles_SPACE
#define c2cl_load_tiles_SPACE c2cl_read_tiles_SPACE

//@ c2cl_load_tiles_local
static inline ulong c2cl_load_tiles_local(const local void *first, uint pitch, uint step, bool turns) {
#if C2CL_NVIDIA >= 75
    uint row = (uint)(size_t)first + c2cl_lane() % 8 * pitch + c2cl_lane() / 8 % 2 * step, low, high;
    if (turns)
        __asm__ volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0, %1}, [%2];"
                         : "=r"(low), "=r"(high) : "r"(row) : "memory");
    else
        __asm__ volatile("ldmatrix.sync.aligned.m8n8.x2.shared.b16 {%0, %1}, [%2];"
                         : "=r"(low), "=r"(high) : "r"(row) : "memory");
    return as_ulong((uint2)(low, high));
#else
    return c2cl_read_tiles_local(first, pitch, step, turns);
#endif
}
