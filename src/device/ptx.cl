// PTX instructions that are more than an expression in OpenCL C.

//@ c2cl_generic_address_global
#define c2cl_generic_address_global(p) ((ulong)(p))

//@ c2cl_cvta
#define c2cl_cvta(space, p)                                                                      \
    ({                                                                                           \
        ulong address_;                                                                          \
        __asm__("cvta." space ".u64 %0, %1;" : "=l"(address_) : "l"((ulong)(p)));                \
        address_;                                                                                \
    })

//@ c2cl_generic_address_local
#define c2cl_generic_address_local(p) c2cl_cvta("shared", p)

//@ c2cl_generic_address_private
// NVIDIA's compiler keeps private pointers as generic addresses.
#define c2cl_generic_address_private(p) ((ulong)(p))

//@ c2cl_generic_address_constant
#define c2cl_generic_address_constant(p) c2cl_cvta("const", p)

//@ c2cl_flushed
static inline float c2cl_flushed(float x) { return fabs(x) < FLT_MIN ? copysign(0.0f, x) : x; }

//@ c2cl_add_with_carry_TYPE
static inline TYPE c2cl_add_with_carry_TYPE(TYPE a, TYPE b, bool takes, bool sets, uint *carry) {
    ulong bits = ~0UL >> (64 - 8 * sizeof(TYPE)), in = takes ? *carry : 0;
    ulong x = a & bits, sum = (x + b + in) & bits;
    if (sets)
        *carry = sum < x || (in && sum == x);
    return sum;
}

//@ c2cl_sub_with_carry_TYPE
static inline TYPE c2cl_sub_with_carry_TYPE(TYPE a, TYPE b, bool takes, bool sets, uint *borrow) {
    ulong bits = ~0UL >> (64 - 8 * sizeof(TYPE)), in = takes ? *borrow : 0;
    ulong x = a & bits, y = b & bits;
    if (sets)
        *borrow = x < y || (in && x == y);
    return x - y - in;
}

//@ c2cl_shl_TYPE
// PTX does not wrap a shift's count as OpenCL does.
static inline TYPE c2cl_shl_TYPE(TYPE x, uint count) {
    return count < 8 * sizeof(TYPE) ? x << count : 0;
}

//@ c2cl_shr_TYPE
static inline TYPE c2cl_shr_TYPE(TYPE x, uint count) {
    return count < 8 * sizeof(TYPE) ? x >> count : x >> (8 * sizeof(TYPE) - 1) >> 1;
}

//@ c2cl_bfind_TYPE
static inline uint c2cl_bfind_TYPE(TYPE x, bool as_shift) {
    TYPE magnitude = x ^ c2cl_shr_TYPE(x, 64);
    if (!magnitude)
        return 0xffffffff;
    return as_shift ? clz(magnitude) : 8 * sizeof(TYPE) - 1 - clz(magnitude);
}

//@ c2cl_bfe_TYPE
static inline TYPE c2cl_bfe_TYPE(TYPE x, uint position, uint length) {
    uint bits = 8 * sizeof(TYPE), unused = bits - min(length % 256, bits);
    TYPE field = (ulong)c2cl_shr_TYPE(x, position % 256) << unused;
    return unused == bits ? 0 : field >> unused;
}

//@ c2cl_bfi_TYPE
static inline TYPE c2cl_bfi_TYPE(TYPE field, TYPE into, uint position, uint length) {
    TYPE mask = c2cl_shl_TYPE(c2cl_shl_TYPE(1, length % 256) - 1, position % 256);
    return bitselect(into, c2cl_shl_TYPE(field, position % 256), mask);
}

//@ c2cl_prmt
// The top bit of a selector asks for the byte's sign instead of the byte.
static inline uint c2cl_prmt(uint low, uint high, uint selectors) {
    uint result = 0;
    for (int i = 0; i < 4; i++, selectors >>= 4) {
        char byte = upsample(high, low) >> 8 * (selectors & 7);
        result |= (uint)(uchar)(selectors & 8 ? byte >> 7 : byte) << 8 * i;
    }
    return result;
}

//@ c2cl_lop3
static inline uint c2cl_lop3(uint a, uint b, uint c, uint table) {
    uint result = 0;
    for (int row = 0; row < 8; row++)
        if (table >> row & 1)
            result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
    return result;
}

//@ c2cl_float_to_tf32
static inline uint c2cl_float_to_tf32(float x) {
    return isnan(x) ? 0x7FFFE000 : (as_uint(x) + 0x1000) & ~0x1FFFu;
}

//@ c2cl_whole_shared_address
// All of a group's local memory lies within 2 GiB of `near`.
static inline ulong c2cl_whole_shared_address(uint low_bits, ulong near) {
    return near + (long)as_int(low_bits - (uint)near);
}

//@ c2cl_copy_to_shared_from_SPACE
static inline void c2cl_copy_to_shared_from_SPACE(local uchar *to, SPACE const uchar *from,
                                                  uint size, uint bytes_read) {
    for (uint i = 0; i < size; i++) to[i] = i < bytes_read ? from[i] : 0;
}
