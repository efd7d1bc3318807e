// The usual reduction of a warp: shuffles by 16, 8, 4, 2 and 1 lanes. `operation` is '+', or '<' or '>'
// for the least or the greatest.

//@ c2cl_combine_TYPE
static inline TYPE c2cl_combine_TYPE(TYPE a, TYPE b, char operation) {
    return operation == '+' ? as_TYPE((uint)a + (uint)b) : operation == '<' ? min(a, b) : max(a, b);
}

//@ c2cl_combine_float
static inline float c2cl_combine_float(float a, float b, char operation) {
    return operation == '+' ? a + b : operation == '<' ? fmin(a, b) : fmax(a, b);
}

//@ c2cl_ladder_down_TYPE
#ifdef C2CL_NVIDIA
static inline TYPE c2cl_ladder_down_TYPE(uint mask, TYPE value, char operation) {
#pragma unroll
    for (int distance = 16; distance > 0; distance /= 2)
        value = c2cl_combine_TYPE(value, c2cl_shfl_down_TYPE(mask, value, distance, 32), operation);
    return value;
}
#endif

//@ c2cl_ladder_xor_TYPE
#ifdef C2CL_NVIDIA
static inline TYPE c2cl_ladder_xor_TYPE(uint mask, TYPE value, char operation) {
#pragma unroll
    for (int distance = 16; distance > 0; distance /= 2)
        value = c2cl_combine_TYPE(value, c2cl_shfl_xor_TYPE(mask, value, distance, 32), operation);
    return value;
}
#endif

//@ c2cl_terms_of
// A warp's 32 terms and 4 subtotals. Neighbouring warps start in different banks.
static inline local uint *c2cl_terms_of(uint warp, c2cl_offers scratch) {
    return (local uint *)(scratch + C2CL_FIRST_OFFER) + warp * 64 + warp % 8 * 4;
}

//@ c2cl_total_of_four_TYPE
// It pairs them as the shuffles do, so that a sum is rounded alike.
static inline TYPE c2cl_total_of_four_TYPE(local const uint *terms, int stride, char operation) {
    return c2cl_combine_TYPE(c2cl_combine_TYPE(as_TYPE(terms[0]), as_TYPE(terms[2 * stride]), operation),
                             c2cl_combine_TYPE(as_TYPE(terms[stride]), as_TYPE(terms[3 * stride]), operation),
                             operation);
}

//@ c2cl_warp_total_TYPE
// With whole warps, every lane gets what the first one would. Four work-items make a warp's subtotals.
static inline TYPE c2cl_warp_total_TYPE(uint bits, char operation, bool goes_down, bool active,
                                        local ulong *scratch) {
#ifdef C2CL_WHOLE_WARPS
    uint rank = c2cl_rank(), worker = C2CL_WARPS_WAIT_ALONE ? rank / 32 * 4 + rank % 32 : rank;
    local uint *own = c2cl_terms_of(rank / 32, scratch);
    c2cl_warp_barrier(CLK_LOCAL_MEM_FENCE);
    own[rank % 32] = active ? bits : 0;
    c2cl_warp_barrier(CLK_LOCAL_MEM_FENCE);
    if (C2CL_WARPS_WAIT_ALONE ? rank % 32 < 4 : rank < c2cl_group_size() / 8) {
        local uint *terms = c2cl_terms_of(worker / 4, scratch) + worker % 4;
        terms[32] = as_uint(c2cl_combine_TYPE(c2cl_total_of_four_TYPE(terms, 8, operation),
                                              c2cl_total_of_four_TYPE(terms + 4, 8, operation), operation));
    }
    c2cl_warp_barrier(CLK_LOCAL_MEM_FENCE);
    return c2cl_total_of_four_TYPE(own + 32, 1, operation);
#else
    TYPE value = as_TYPE(bits);
#define C2CL_STEP(distance)                                                                      \
    value = c2cl_combine_TYPE(value, c2cl_warp_read_TYPE(c2cl_offer_word(as_uint(value), active, scratch), \
        goes_down ? c2cl_source_down(distance, 31) : c2cl_lane() ^ distance), operation)
    C2CL_STEP(16); C2CL_STEP(8); C2CL_STEP(4); C2CL_STEP(2); C2CL_STEP(1);
#undef C2CL_STEP
    return value;
#endif
}
