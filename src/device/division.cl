// Division and square root, rounded to nearest. The runtime defines C2CL_ROUGH where those of floats
// may be off in the last place, as the width of the device's widest real type. A double has enough
// bits that rounding twice does no harm. Without one, integers correct the device's estimate.

//@ c2cl_quotient_double
#define c2cl_quotient_double(a, b) ((a) / (b))

//@ c2cl_root_double
#define c2cl_root_double sqrt

//@ c2cl_is_ordinary
#if C2CL_ROUGH == 32
// Whether it is finite and not zero, going by its bits, since the device may flush denormals.
static inline bool c2cl_is_ordinary(float x) {
    uint bits = as_uint(x) & 0x7fffffff;
#ifdef C2CL_FLUSHES
    return bits >= 0x800000 && bits < 0x7f800000;
#else
    return bits && bits < 0x7f800000;
#endif
}

// One for an ordinary number, zero for a flushed one, with its sign. Any other stays.
static inline float c2cl_stand_in(float x) {
    uint sign = as_uint(x) & 0x80000000, exponent = as_uint(x) & 0x7f800000;
    return c2cl_is_ordinary(x) ? as_float(sign | 0x3f800000) : exponent ? x : as_float(sign);
}

// The 24 significant bits, the highest of which is set, and the biased exponent.
static inline int2 c2cl_split_float(float x) {
    int bits = as_int(x) & 0x7fffffff, shift = max(clz(bits) - 8, 0);
    return (int2)((bits << shift & 0x7fffff) | 0x800000, max(bits >> 23, 1) - shift);
}

// Rounds 25 bits, the highest of which is set. `is_more` tells that the true value is above them.
static inline uint c2cl_join_float(uint bits, bool is_more, int exponent) {
    int shift = clamp(2 - exponent, 1, 26);
    uint kept = bits >> shift, rest = bits - (kept << shift), tie = 1u << (shift - 1);
    kept += rest > tie || (rest == tie && (is_more || kept % 2));
    uint result = exponent > 254 ? 0x7f800000 : ((uint)max(exponent - 1, 0) << 23) + kept;
#ifdef C2CL_FLUSHES
    return result < 0x800000 ? 0 : result;
#else
    return result;
#endif
}
#endif

//@ c2cl_quotient_float
#if C2CL_ROUGH == 32
static inline float c2cl_quotient_float(float a, float b) {
    if (!c2cl_is_ordinary(a) || !c2cl_is_ordinary(b)) return c2cl_stand_in(a) / c2cl_stand_in(b);
    int2 top = c2cl_split_float(a), bottom = c2cl_split_float(b);
    int is_less = top.x < bottom.x, dividend = top.x << is_less;
    int bits = (int)((float)dividend / (float)bottom.x * 0x1p24f);
    int rest = as_int(((uint)dividend << 24) - (uint)bits * (uint)bottom.x);
    for (; rest < 0; rest += bottom.x) bits--;
    for (; rest >= bottom.x; rest -= bottom.x) bits++;
    uint sign = (as_uint(a) ^ as_uint(b)) & 0x80000000;
    return as_float(sign | c2cl_join_float(bits, rest != 0, top.y - bottom.y - is_less + 127));
}
#elif C2CL_ROUGH == 64
#define c2cl_quotient_float(a, b) ((float)((double)(a) / (double)(b)))
#else
#define c2cl_quotient_float(a, b) ((a) / (b))
#endif

//@ c2cl_root_float
#if C2CL_ROUGH == 32
static inline float c2cl_root_float(float a) {
    if (!c2cl_is_ordinary(a)) return sqrt(c2cl_stand_in(a));
    if (as_int(a) < 0) return NAN;
    int2 parts = c2cl_split_float(a);
    int square = parts.x << (2 - (parts.y & 1));
    int bits = (int)(sqrt((float)square) * 0x1p12f);
    int rest = as_int(((uint)square << 24) - (uint)bits * (uint)bits);
    for (; rest < 0; bits--) rest += 2 * bits - 1;
    for (; rest > 2 * bits; bits++) rest -= 2 * bits + 1;
    return as_float(c2cl_join_float(bits, rest != 0, (parts.y + 127) / 2));
}
#elif C2CL_ROUGH == 64
#define c2cl_root_float(a) ((float)sqrt((double)(a)))
#else
#define c2cl_root_float sqrt
#endif
