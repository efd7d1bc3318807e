// Warp operations and counting barriers for any device. Every work-item of the group offers a value,
// and `active` tells whether its CUDA thread takes part. The operations only read the offers, which
// stand until the next are made.

//@ c2cl_group_size
static inline uint c2cl_group_size(void) {
    return get_local_size(0) * get_local_size(1) * get_local_size(2);
}

//@ c2cl_nvidia_or
#ifdef C2CL_NVIDIA
#define c2cl_nvidia_or(with_ptx, elsewhere) with_ptx
#else
#define c2cl_nvidia_or(with_ptx, elsewhere) elsewhere
#endif

//@ C2CL_SCRATCH_LENGTH
#ifndef C2CL_LARGEST_BLOCK // the runtime sets it for small blocks
#define C2CL_LARGEST_BLOCK 1024
#endif
#define C2CL_SCRATCH_LENGTH (1024 / 8 + C2CL_LARGEST_BLOCK)

//@ c2cl_rejoin
// Surrounds a branch that has a barrier. Without it, PoCL may send all work-items down one's path.
#ifdef C2CL_POCL
#define c2cl_rejoin() __asm__ volatile("")
#else
#define c2cl_rejoin() (void)0
#endif

//@ c2cl_inner_loop
// Precedes an inner loop that has a barrier. Without it, PoCL 7 may go on with one work-item alone.
#ifdef C2CL_POCL
#define c2cl_inner_loop() barrier(CLK_LOCAL_MEM_FENCE)
#else
#define c2cl_inner_loop() (void)0
#endif

//@ c2cl_anyone
// Only a change in the tally counts, so it needs no first value and no barrier to clear it.
static inline bool c2cl_anyone(bool active, volatile local uint *tally) {
    uint before = *tally;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (active)
        *tally = before + 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    return *tally != before;
}

//@ c2cl_cast_vote
// The lower half of a tally counts the ayes, and the upper half the noes.
static inline void c2cl_cast_vote(ulong vote, volatile local uint *tally) {
    atomic_add(tally, vote ? 1u : 1u << 16);
}

//@ c2cl_vote
static inline uint c2cl_vote(uint vote, bool active, volatile local uint *tally) {
    uint before = *tally;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (active)
        c2cl_cast_vote(vote, tally);
    barrier(CLK_LOCAL_MEM_FENCE);
    return *tally - before;
}

//@ c2cl_group_count
static inline int c2cl_group_count(uint votes) { return votes & 0xffff; }

//@ c2cl_group_or
static inline int c2cl_group_or(uint votes) { return c2cl_group_count(votes) != 0; }

//@ c2cl_group_and
static inline int c2cl_group_and(uint votes) { return votes >> 16 == 0; }

//@ c2cl_warp_barrier
#ifndef c2cl_warp_barrier // the runtime sets it where each warp lies within a sub-group
#define c2cl_warp_barrier barrier
#define C2CL_WARPS_WAIT_ALONE 0
#else
#define C2CL_WARPS_WAIT_ALONE 1
#endif

//@ c2cl_warp_sync
static inline void c2cl_warp_sync(uint mask) {
    c2cl_warp_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

//@ c2cl_offers
// A byte for each work-item tells what it offers. After those bytes, each warp has the lower words of
// its offers, and then the upper ones.
typedef local const ulong *c2cl_offers;
enum { C2CL_ZERO = 1, C2CL_NOT_ZERO = 2, C2CL_FIRST_OFFER = 1024 / 8 };

//@ c2cl_offered_words
static inline local uint *c2cl_offered_words(c2cl_offers offers, uint lane) {
    return (local uint *)(offers + C2CL_FIRST_OFFER) + c2cl_rank() / 32 * 64 + lane;
}

//@ c2cl_put_bits
static inline void c2cl_put_bits(ulong bits, local ulong *scratch) {
    local uint *words = c2cl_offered_words(scratch, c2cl_lane());
    words[0] = bits;
    words[32] = bits >> 32;
}

//@ c2cl_put_offer
static inline void c2cl_put_offer(ulong bits, bool active, local ulong *scratch) {
    ((local uchar *)scratch)[c2cl_rank()] = !active ? 0 : bits ? C2CL_NOT_ZERO : C2CL_ZERO;
    c2cl_put_bits(active ? bits : 0, scratch);
}

//@ c2cl_publish
static inline c2cl_offers c2cl_publish(ulong bits, bool active, local ulong *scratch) {
    c2cl_put_offer(bits, active, scratch);
    c2cl_warp_barrier(CLK_LOCAL_MEM_FENCE);
    return scratch;
}

//@ c2cl_offer
static inline c2cl_offers c2cl_offer(ulong bits, bool active, local ulong *scratch) {
    c2cl_warp_barrier(CLK_LOCAL_MEM_FENCE);
    return c2cl_publish(bits, active, scratch);
}

//@ c2cl_offer_word
// All that a shuffle of 32 bits reads.
static inline c2cl_offers c2cl_offer_word(uint bits, bool active, local ulong *scratch) {
    c2cl_warp_barrier(CLK_LOCAL_MEM_FENCE);
    *c2cl_offered_words(scratch, c2cl_lane()) = active ? bits : 0;
    c2cl_warp_barrier(CLK_LOCAL_MEM_FENCE);
    return scratch;
}

//@ c2cl_lane_count
static inline uint c2cl_lane_count(void) {
#ifdef C2CL_WHOLE_WARPS // the runtime sets it where a block's rows are whole warps
    return 32;
#else
    return min(32u, c2cl_group_size() - c2cl_rank() / 32 * 32);
#endif
}

//@ c2cl_offer_of
static inline ulong c2cl_offer_of(c2cl_offers offers, uint lane) {
    local const uint *words = c2cl_offered_words(offers, lane);
    return upsample(words[32], words[0]);
}

//@ c2cl_lanes_offering
// The product gathers the lowest bits of eight bytes in its highest byte.
static inline uint c2cl_lanes_offering(uint kind, uint mask, c2cl_offers offers) {
    c2cl_offers kinds = offers + c2cl_rank() / 32 * 4;
#define C2CL_EIGHT(i) (uint)((kinds[i] / kind & 0x0101010101010101) * 0x0102040810204080 >> 56)
    uint lanes = C2CL_EIGHT(0) | C2CL_EIGHT(1) << 8 | C2CL_EIGHT(2) << 16 | C2CL_EIGHT(3) << 24;
    return lanes & mask & ~0u >> (32 - c2cl_lane_count());
}

//@ c2cl_watch_of
// Each warp has two words: the lanes that an operation's mask named in their absence, and the lanes
// that went on without them. In CUDA those would wait until the absent ones exit or arrive.
enum { C2CL_ABSENT, C2CL_WAITING };
static inline volatile local uint *c2cl_watch_of(local uint *record) {
    return record + c2cl_rank() / 32 * 2;
}

//@ c2cl_begin_watch
static inline void c2cl_begin_watch(local uint *record) {
    c2cl_watch_of(record)[C2CL_ABSENT] = c2cl_watch_of(record)[C2CL_WAITING] = 0;
}

//@ c2cl_excuse
// Precedes a barrier of the block. A lane that goes there while others wait for it was never meant
// to meet them, or CUDA would hang.
static inline void c2cl_excuse(local uint *record, bool active) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (active && c2cl_watch_of(record)[C2CL_ABSENT] >> c2cl_lane() & 1)
        atomic_and(c2cl_watch_of(record) + C2CL_ABSENT, ~(1u << c2cl_lane()));
}

//@ c2cl_watched_offer
// An offer that traps if the lane comes too late for others of its mask.
static inline c2cl_offers c2cl_watched_offer(ulong bits, bool active, local ulong *scratch,
                                             uint mask, local uint *record,
                                             constant char *place, global uint *log) {
    volatile local uint *watch = c2cl_watch_of(record);
    uint own = 1u << c2cl_lane();
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (active && watch[C2CL_ABSENT] & own && watch[C2CL_WAITING] & mask & ~own)
        c2cl_report_latecomer(place, log);
    c2cl_publish(bits, active, scratch);
    uint present = c2cl_lanes_offering(C2CL_ZERO, mask, scratch) |
                   c2cl_lanes_offering(C2CL_NOT_ZERO, mask, scratch);
    uint absent = active ? mask & ~present & ~0u >> (32 - c2cl_lane_count()) : 0;
    if (absent) {
        atomic_or(watch + C2CL_ABSENT, absent);
        atomic_or(watch + C2CL_WAITING, own);
    }
    return scratch;
}

//@ c2cl_warp_ballot
static inline uint c2cl_warp_ballot(uint mask, c2cl_offers offers) {
    return c2cl_lanes_offering(C2CL_NOT_ZERO, mask, offers);
}

//@ c2cl_warp_any
static inline int c2cl_warp_any(uint mask, c2cl_offers offers) {
    return c2cl_warp_ballot(mask, offers) != 0;
}

//@ c2cl_warp_all
static inline int c2cl_warp_all(uint mask, c2cl_offers offers) {
    return !c2cl_lanes_offering(C2CL_ZERO, mask, offers);
}

//@ c2cl_warp_uni
static inline int c2cl_warp_uni(uint mask, c2cl_offers offers) {
    return c2cl_warp_all(mask, offers) == c2cl_warp_any(mask, offers);
}

//@ c2cl_warp_read_TYPE
// Zero where the lane takes no part.
static inline TYPE c2cl_warp_read_TYPE(c2cl_offers offers, uint lane) {
    union {
        ulong bits;
        TYPE value;
    } offer = {0};
    if (lane % 32 < c2cl_lane_count())
        offer.bits = sizeof(TYPE) > 4 ? c2cl_offer_of(offers, lane % 32) : *c2cl_offered_words(offers, lane % 32);
    return offer.value;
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
static inline TYPE c2cl_warp_shfl_TYPE(uint mask, c2cl_offers offers, int lane, int width) {
    return c2cl_warp_read_TYPE(offers, c2cl_source_idx(lane, (32 - width) << 8 | 31));
}

//@ c2cl_source_up
// The lane that is read. Out of bounds it is the caller's own, plus 32.
static inline uint c2cl_source_up(uint step, uint control) {
    int source = c2cl_lane() - step % 32;
    return source >= c2cl_shuffle_bound(control) ? source : c2cl_lane() + 32;
}

//@ c2cl_warp_shfl_up_TYPE
static inline TYPE c2cl_warp_shfl_up_TYPE(uint mask, c2cl_offers offers, uint delta, int width) {
    return c2cl_warp_read_TYPE(offers, c2cl_source_up(delta, (32 - width) << 8));
}

//@ c2cl_source_down
// The lane that is read. Out of bounds it is the caller's own, plus 32.
static inline uint c2cl_source_down(uint step, uint control) {
    int source = c2cl_lane() + step % 32;
    return source <= c2cl_shuffle_bound(control) ? source : c2cl_lane() + 32;
}

//@ c2cl_warp_shfl_down_TYPE
static inline TYPE c2cl_warp_shfl_down_TYPE(uint mask, c2cl_offers offers, uint delta, int width) {
    return c2cl_warp_read_TYPE(offers, c2cl_source_down(delta, (32 - width) << 8 | 31));
}

//@ c2cl_source_bfly
// The lane that is read. Out of bounds it is the caller's own, plus 32.
static inline uint c2cl_source_bfly(uint step, uint control) {
    int source = c2cl_lane() ^ step % 32;
    return source <= c2cl_shuffle_bound(control) ? source : c2cl_lane() + 32;
}

//@ c2cl_warp_shfl_xor_TYPE
static inline TYPE c2cl_warp_shfl_xor_TYPE(uint mask, c2cl_offers offers, int flip, int width) {
    return c2cl_warp_read_TYPE(offers, c2cl_source_bfly(flip, (32 - width) << 8 | 31));
}

//@ c2cl_warp_fold
// Starts `result` at `first`, and sets it to `next` for each lane of the mask that takes part.
#define c2cl_warp_fold(type, first, next)                                                        \
    type result = first;                                                                         \
    uint rest = c2cl_warp_ballot(mask, offers) | c2cl_lanes_offering(C2CL_ZERO, mask, offers);   \
    for (; rest; rest &= rest - 1) {                                                             \
        uint lane = 31 - clz(rest & -rest);                                                      \
        ulong bits = c2cl_offer_of(offers, lane);                                                \
        result = next;                                                                           \
    }                                                                                            \
    return result

//@ c2cl_warp_match_any
static inline uint c2cl_warp_match_any(uint mask, c2cl_offers offers) {
    ulong own = c2cl_offer_of(offers, c2cl_lane());
    c2cl_warp_fold(uint, 0, result | (uint)(bits == own) << lane);
}

//@ c2cl_warp_reduce_add_TYPE
static inline TYPE c2cl_warp_reduce_add_TYPE(uint mask, c2cl_offers offers) {
    c2cl_warp_fold(TYPE, 0, result + bits);
}

//@ c2cl_warp_reduce_min_TYPE
static inline TYPE c2cl_warp_reduce_min_TYPE(uint mask, c2cl_offers offers) {
    c2cl_warp_fold(TYPE, c2cl_warp_read_TYPE(offers, c2cl_lane()), min(result, (TYPE)bits));
}

//@ c2cl_warp_reduce_max_TYPE
static inline TYPE c2cl_warp_reduce_max_TYPE(uint mask, c2cl_offers offers) {
    c2cl_warp_fold(TYPE, c2cl_warp_read_TYPE(offers, c2cl_lane()), max(result, (TYPE)bits));
}

//@ c2cl_warp_reduce_and_TYPE
static inline TYPE c2cl_warp_reduce_and_TYPE(uint mask, c2cl_offers offers) {
    c2cl_warp_fold(TYPE, ~0u, result & bits);
}

//@ c2cl_warp_reduce_or_TYPE
static inline TYPE c2cl_warp_reduce_or_TYPE(uint mask, c2cl_offers offers) {
    c2cl_warp_fold(TYPE, 0, result | bits);
}

//@ c2cl_warp_reduce_xor_TYPE
static inline TYPE c2cl_warp_reduce_xor_TYPE(uint mask, c2cl_offers offers) {
    c2cl_warp_fold(TYPE, 0, result ^ bits);
}
