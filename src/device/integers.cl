// Integer intrinsics that OpenCL lacks, or leaves undefined for some arguments.

//@ c2cl_brev
static inline uint c2cl_brev(uint x) {
#ifdef C2CL_NVIDIA
    __asm__("brev.b32 %0, %0;" : "+r"(x));
    return x;
#else
    x = (x & 0x55555555u) << 1 | (x >> 1 & 0x55555555u);
    x = (x & 0x33333333u) << 2 | (x >> 2 & 0x33333333u);
    x = (x & 0x0F0F0F0Fu) << 4 | (x >> 4 & 0x0F0F0F0Fu);
    return as_uint(as_uchar4(x).wzyx);
#endif
}

//@ c2cl_brevll
static inline ulong c2cl_brevll(ulong x) { return upsample(c2cl_brev(x), c2cl_brev(x >> 32)); }

//@ c2cl_ffs
static inline int c2cl_ffs(uint x) {
#ifdef C2CL_NVIDIA
    int zeros;
    __asm__("bfind.shiftamt.u32 %0, %1;" : "=r"(zeros) : "r"(c2cl_brev(x)));
    return zeros + 1;
#else
    return 32 - clz(x & -x);
#endif
}

//@ c2cl_ffsll
static inline int c2cl_ffsll(ulong x) { return 64 - clz(x & -x); }

//@ c2cl_fns
// The position of the set bit that is `offset` set bits from `base`, counting `base` itself.
static inline uint c2cl_fns(uint mask, uint base, int offset) {
    if (offset == 0) return base < 32 && (mask >> base & 1) ? base : UINT_MAX;
    uint wanted = abs(offset);
    for (uint bit = base; bit < 32; bit += offset > 0 ? 1 : -1)
        if ((mask >> bit & 1) && --wanted == 0) return bit;
    return UINT_MAX;
}

//@ c2cl_byte_perm
static inline uint c2cl_byte_perm(uint x, uint y, uint selector) {
    uint result = 0;
#ifdef C2CL_NVIDIA
    __asm__("prmt.b32 %0, %1, %2, %3;" : "=r"(result) : "r"(x), "r"(y), "r"(selector & 0x7777));
#else
    for (int i = 0; i < 4; i++)
        result |= (uint)(uchar)(upsample(y, x) >> 8 * (selector >> 4 * i & 7)) << 8 * i;
#endif
    return result;
}

//@ c2cl_mul24
// Unlike mul24, it ignores the top 8 bits of its operands.
static inline int c2cl_mul24(uint a, uint b) {
#ifdef C2CL_NVIDIA
    return mul24((int)a, (int)b);
#else
    return (uint)((int)(a << 8) >> 8) * (uint)((int)(b << 8) >> 8);
#endif
}

//@ c2cl_funnelshift_l
static inline uint c2cl_funnelshift_l(uint low, uint high, uint shift) {
#ifdef C2CL_NVIDIA
    __asm__("shf.l.wrap.b32 %0, %0, %1, %2;" : "+r"(low) : "r"(high), "r"(shift));
    return low;
#else
    return upsample(high, low) << (shift & 31) >> 32;
#endif
}

//@ c2cl_funnelshift_r
static inline uint c2cl_funnelshift_r(uint low, uint high, uint shift) {
#ifdef C2CL_NVIDIA
    __asm__("shf.r.wrap.b32 %0, %0, %1, %2;" : "+r"(low) : "r"(high), "r"(shift));
    return low;
#else
    return upsample(high, low) >> (shift & 31);
#endif
}

//@ c2cl_funnelshift_lc
static inline uint c2cl_funnelshift_lc(uint low, uint high, uint shift) {
    return shift < 32 ? c2cl_funnelshift_l(low, high, shift) : low;
}

//@ c2cl_funnelshift_rc
static inline uint c2cl_funnelshift_rc(uint low, uint high, uint shift) {
    return shift < 32 ? c2cl_funnelshift_r(low, high, shift) : high;
}

//@ C2CL_PTX_DOT
#define C2CL_PTX_DOT(instruction, type)                                                            \
    __asm__(instruction C2CL_DOT_##type " %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b))
#define C2CL_DOT_int ".s32.s32"
#define C2CL_DOT_uint ".u32.u32"

//@ c2cl_field_TYPE
// Field `index` of a word of `bits`-wide fields, extended as the word's type is.
static inline uint c2cl_field_TYPE(TYPE word, int bits, int index) {
    return (TYPE)((uint)word << (32 - bits * (index + 1))) >> (32 - bits);
}

//@ c2cl_dp4a_TYPE
static inline TYPE c2cl_dp4a_TYPE(TYPE a, TYPE b, TYPE sum) {
#if C2CL_NVIDIA >= 61
    C2CL_PTX_DOT("dp4a", TYPE);
#else
    for (int i = 0; i < 4; i++) sum += c2cl_field_TYPE(a, 8, i) * c2cl_field_TYPE(b, 8, i);
#endif
    return sum;
}

//@ c2cl_dp2a_TYPE
// The halves of `a` times the two low or the two high bytes of `b`.
static inline TYPE c2cl_dp2a_TYPE(TYPE a, TYPE b, TYPE sum, bool high) {
#if C2CL_NVIDIA >= 61
    if (high) C2CL_PTX_DOT("dp2a.hi", TYPE);
    else C2CL_PTX_DOT("dp2a.lo", TYPE);
#else
    for (int i = 0; i < 2; i++)
        sum += c2cl_field_TYPE(a, 16, i) * c2cl_field_TYPE(b, 8, i + 2 * high);
#endif
    return sum;
}

//@ c2cl_vadd4
// Adds the low seven bits of each byte at once; the top bits then cannot carry.
static inline uint c2cl_vadd4(uint a, uint b) {
    return ((a & 0x7F7F7F7Fu) + (b & 0x7F7F7F7Fu)) ^ ((a ^ b) & 0x80808080u);
}

//@ c2cl_saturate4
// A byte that has overflowed, as the top bit of `overflows` tells, gets the limit of a's sign.
static inline uint c2cl_saturate4(uint result, uint a, uint overflows) {
    return bitselect(result, 0x7F7F7F7Fu + (a >> 7 & 0x01010101u), (overflows >> 7 & 0x01010101u) * 0xFF);
}

//@ c2cl_vaddss4
static inline uint c2cl_vaddss4(uint a, uint b) {
    uint sum = c2cl_vadd4(a, b);
    return c2cl_saturate4(sum, a, ~(a ^ b) & (a ^ sum));
}

//@ c2cl_vsubss4
static inline uint c2cl_vsubss4(uint a, uint b) {
    uint difference = c2cl_vsub4(a, b);
    return c2cl_saturate4(difference, a, (a ^ b) & (a ^ difference));
}

//@ c2cl_vsub4
static inline uint c2cl_vsub4(uint a, uint b) {
    return ((a | 0x80808080u) - (b & 0x7F7F7F7Fu)) ^ (~(a ^ b) & 0x80808080u);
}

//@ c2cl_vsetne4
static inline uint c2cl_vsetne4(uint a, uint b) {
    return ((((a ^ b) & 0x7F7F7F7Fu) + 0x7F7F7F7Fu) | (a ^ b)) >> 7 & 0x01010101u;
}

//@ c2cl_vsetgtu4
// The carry out of each byte of a + ~b.
static inline uint c2cl_vsetgtu4(uint a, uint b) {
    uint low = (a & 0x7F7F7F7Fu) + (~b & 0x7F7F7F7Fu);
    return ((a & ~b) | ((a | ~b) & low)) >> 7 & 0x01010101u;
}

//@ c2cl_vsetgts4
static inline uint c2cl_vsetgts4(uint a, uint b) {
    return c2cl_vsetgtu4(a ^ 0x80808080u, b ^ 0x80808080u);
}

//@ c2cl_vabsdiffu4
static inline uint c2cl_vabsdiffu4(uint a, uint b) {
#ifdef C2CL_NVIDIA
    __asm__("vabsdiff4.u32.u32.u32 %0, %0, %1, %2;" : "+r"(a) : "r"(b), "r"(0));
    return a;
#else
    return as_uint(abs_diff(as_uchar4(a), as_uchar4(b)));
#endif
}

//@ c2cl_vsadu4
static inline uint c2cl_vsadu4(uint a, uint b) {
#ifdef C2CL_NVIDIA
    __asm__("vabsdiff4.u32.u32.u32.add %0, %0, %1, %2;" : "+r"(a) : "r"(b), "r"(0));
    return a;
#else
    uchar4 distance = abs_diff(as_uchar4(a), as_uchar4(b));
    return distance.x + distance.y + distance.z + distance.w;
#endif
}

//@ c2cl_add_halves
static inline uint c2cl_add_halves(ushort2 halves) { return halves.x + halves.y; }

//@ c2cl_vavgs2
// A signed average rounds away from zero.
static inline uint c2cl_vavgs2(short2 a, short2 b) {
    int2 sum = convert_int2(a) + convert_int2(b);
    return as_uint(convert_short2((sum - (sum >= 0)) >> 1));
}

//@ c2cl_vavgs4
// A signed average rounds away from zero.
static inline uint c2cl_vavgs4(char4 a, char4 b) {
    int4 sum = convert_int4(a) + convert_int4(b);
    return as_uint(convert_char4((sum - (sum >= 0)) >> 1));
}
