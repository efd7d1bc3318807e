// Warp operations and counting barriers for any device. Every work-item of the group calls them
// together, and `active` tells whether its CUDA thread takes part. They exchange values through
// `scratch`, a word for each work-item, and leave it free for the next call.

//@ c2cl_group_size
static inline uint c2cl_group_size(void) {
    return get_local_size(0) * get_local_size(1) * get_local_size(2);
}

//@ c2cl_group_or
static inline int c2cl_group_or(int vote, bool active, local uint *scratch) {
    if (c2cl_rank() == 0)
        scratch[0] = 0;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (active && vote)
        scratch[0] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    int result = scratch[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    return result;
}

//@ c2cl_group_and
static inline int c2cl_group_and(int vote, bool active, local uint *scratch) {
    return !c2cl_group_or(!vote, active, scratch);
}

//@ c2cl_group_count
static inline int c2cl_group_count(int vote, bool active, local uint *scratch) {
    if (c2cl_rank() == 0)
        scratch[0] = 0;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (active && vote)
        atomic_inc(scratch);
    barrier(CLK_LOCAL_MEM_FENCE);
    int count = scratch[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    return count;
}

//@ c2cl_anyone
static inline bool c2cl_anyone(bool active, local uint *scratch) {
    return c2cl_group_or(1, active, scratch);
}

//@ c2cl_warp_sync
static inline void c2cl_warp_sync(uint mask) {
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

//@ c2cl_warp_ballot
static inline uint c2cl_warp_ballot(uint mask, int vote, bool active, local uint *scratch) {
    uint rank = c2cl_rank(), lane = rank % 32;
    scratch[rank] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (active && vote)
        atomic_or(&scratch[rank - lane], 1u << lane);
    barrier(CLK_LOCAL_MEM_FENCE);
    uint votes = scratch[rank - lane];
    barrier(CLK_LOCAL_MEM_FENCE);
    return votes & mask;
}

//@ c2cl_warp_any
static inline int c2cl_warp_any(uint mask, int vote, bool active, local uint *scratch) {
    return c2cl_warp_ballot(mask, vote, active, scratch) != 0;
}

//@ c2cl_warp_all
static inline int c2cl_warp_all(uint mask, int vote, bool active, local uint *scratch) {
    return !c2cl_warp_ballot(mask, !vote, active, scratch);
}

//@ c2cl_warp_uni
static inline int c2cl_warp_uni(uint mask, int vote, bool active, local uint *scratch) {
    int any = c2cl_warp_any(mask, vote, active, scratch);
    return c2cl_warp_all(mask, vote, active, scratch) == any;
}

//@ c2cl_warp_read
// The word of lane `source`, or zero where that lane takes no part.
static inline uint c2cl_warp_read(uint word, uint source, bool active, local uint *scratch) {
    uint rank = c2cl_rank(), from = rank / 32 * 32 + source;
    scratch[rank] = active ? word : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    word = from < c2cl_group_size() ? scratch[from] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    return word;
}

//@ c2cl_warp_read_TYPE
static inline TYPE c2cl_warp_read_TYPE(TYPE value, uint source, bool active, local uint *scratch) {
    c2cl_words_TYPE bits = {value};
    bits.words[0] = c2cl_warp_read(bits.words[0], source, active, scratch);
    if (sizeof(TYPE) == 8)
        bits.words[sizeof(TYPE) / 8] =
            c2cl_warp_read(bits.words[sizeof(TYPE) / 8], source, active, scratch);
    return bits.value;
}

//@ c2cl_shuffle_bound
// PTX packs a mask of the segment's bits and a clamp into `control`. This is the lowest lane that
// a shuffle up may read, and the highest for the others.
static inline int c2cl_shuffle_bound(uint control) {
    uint segment = control >> 8 & 31;
    return (c2cl_lane() & segment) | (control & 31 & ~segment);
}

//@ c2cl_source_idx
// The lane that is read. Out of bounds it is the caller's own, plus 32.
static inline uint c2cl_source_idx(uint step, uint control) {
    uint segment = control >> 8 & 31;
    int source = (c2cl_lane() & segment) | (step & 31 & ~segment);
    return source <= c2cl_shuffle_bound(control) ? source : c2cl_lane() + 32;
}

//@ c2cl_warp_shfl_TYPE
static inline TYPE c2cl_warp_shfl_TYPE(uint mask, TYPE value, int lane, int width,
                                       bool active, local uint *scratch) {
    uint source = c2cl_source_idx(lane, (32 - width) << 8 | 31);
    return c2cl_warp_read_TYPE(value, source % 32, active, scratch);
}

//@ c2cl_source_up
// The lane that is read. Out of bounds it is the caller's own, plus 32.
static inline uint c2cl_source_up(uint step, uint control) {
    int source = c2cl_lane() - step % 32;
    return source >= c2cl_shuffle_bound(control) ? source : c2cl_lane() + 32;
}

//@ c2cl_warp_shfl_up_TYPE
static inline TYPE c2cl_warp_shfl_up_TYPE(uint mask, TYPE value, uint delta, int width,
                                          bool active, local uint *scratch) {
    uint source = c2cl_source_up(delta, (32 - width) << 8);
    return c2cl_warp_read_TYPE(value, source % 32, active, scratch);
}

//@ c2cl_source_down
// The lane that is read. Out of bounds it is the caller's own, plus 32.
static inline uint c2cl_source_down(uint step, uint control) {
    int source = c2cl_lane() + step % 32;
    return source <= c2cl_shuffle_bound(control) ? source : c2cl_lane() + 32;
}

//@ c2cl_warp_shfl_down_TYPE
static inline TYPE c2cl_warp_shfl_down_TYPE(uint mask, TYPE value, uint delta, int width,
                                            bool active, local uint *scratch) {
    uint source = c2cl_source_down(delta, (32 - width) << 8 | 31);
    return c2cl_warp_read_TYPE(value, source % 32, active, scratch);
}

//@ c2cl_source_bfly
// The lane that is read. Out of bounds it is the caller's own, plus 32.
static inline uint c2cl_source_bfly(uint step, uint control) {
    int source = c2cl_lane() ^ step % 32;
    return source <= c2cl_shuffle_bound(control) ? source : c2cl_lane() + 32;
}

//@ c2cl_warp_shfl_xor_TYPE
static inline TYPE c2cl_warp_shfl_xor_TYPE(uint mask, TYPE value, int flip, int width,
                                           bool active, local uint *scratch) {
    uint source = c2cl_source_bfly(flip, (32 - width) << 8 | 31);
    return c2cl_warp_read_TYPE(value, source % 32, active, scratch);
}

//@ c2cl_lowest_lane
static inline uint c2cl_lowest_lane(uint lanes) { return popcount(~lanes & (lanes - 1)); }

//@ c2cl_warp_match_any_uint
static inline uint c2cl_warp_match_any_uint(uint mask, uint value, bool active,
                                            local uint *scratch) {
    uint members = c2cl_warp_ballot(mask, 1, active, scratch), rank = c2cl_rank(), peers = 0;
    scratch[rank] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint rest = active ? members : 0; rest; rest &= rest - 1)
        if (scratch[rank / 32 * 32 + c2cl_lowest_lane(rest)] == value)
            peers |= rest & -rest;
    barrier(CLK_LOCAL_MEM_FENCE);
    return peers;
}

//@ c2cl_warp_match_any_ulong
static inline uint c2cl_warp_match_any_ulong(uint mask, ulong value, bool active,
                                             local uint *scratch) {
    uint peers = c2cl_warp_match_any_uint(mask, (uint)value, active, scratch);
    return c2cl_warp_match_any_uint(peers, (uint)(value >> 32), active, scratch);
}

//@ c2cl_warp_fold
// Sets `value` to `combined`, an expression in it and `other`, for each other lane of the mask.
#define c2cl_warp_fold(type, combined)                                                           \
    uint members = c2cl_warp_ballot(mask, 1, active, scratch), rank = c2cl_rank();               \
    scratch[rank] = value;                                                                       \
    barrier(CLK_LOCAL_MEM_FENCE);                                                                \
    for (uint rest = active ? members & ~(1u << rank % 32) : 0; rest; rest &= rest - 1) {        \
        type other = scratch[rank / 32 * 32 + c2cl_lowest_lane(rest)];                           \
        value = combined;                                                                        \
    }                                                                                            \
    barrier(CLK_LOCAL_MEM_FENCE)

//@ c2cl_warp_reduce_add_TYPE
static inline TYPE c2cl_warp_reduce_add_TYPE(uint mask, TYPE value, bool active,
                                             local uint *scratch) {
    c2cl_warp_fold(TYPE, (uint)value + (uint)other);
    return value;
}

//@ c2cl_warp_reduce_min_TYPE
static inline TYPE c2cl_warp_reduce_min_TYPE(uint mask, TYPE value, bool active,
                                             local uint *scratch) {
    c2cl_warp_fold(TYPE, min(value, other));
    return value;
}

//@ c2cl_warp_reduce_max_TYPE
static inline TYPE c2cl_warp_reduce_max_TYPE(uint mask, TYPE value, bool active,
                                             local uint *scratch) {
    c2cl_warp_fold(TYPE, max(value, other));
    return value;
}

//@ c2cl_warp_reduce_and_TYPE
static inline TYPE c2cl_warp_reduce_and_TYPE(uint mask, TYPE value, bool active,
                                             local uint *scratch) {
    c2cl_warp_fold(TYPE, value & other);
    return value;
}

//@ c2cl_warp_reduce_or_TYPE
static inline TYPE c2cl_warp_reduce_or_TYPE(uint mask, TYPE value, bool active,
                                            local uint *scratch) {
    c2cl_warp_fold(TYPE, value | other);
    return value;
}

//@ c2cl_warp_reduce_xor_TYPE
static inline TYPE c2cl_warp_reduce_xor_TYPE(uint mask, TYPE value, bool active,
                                             local uint *scratch) {
    c2cl_warp_fold(TYPE, value ^ other);
    return value;
}
