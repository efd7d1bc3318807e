typedef union {
    int value;
    uint words[sizeof(int) / 4];
} c2cl_words_int;

#ifdef C2CL_NVIDIA
static inline int c2cl_shfl_down_int(uint mask, int value, uint delta, int width) {
    c2cl_words_int in = {value}, out;
#pragma unroll
    for (uint i = 0; i < sizeof(int) / 4; i++)
        __asm__ volatile("shfl.sync.down.b32 %0, %1, %2, %3, %4;" : "=r"(out.words[i])
                         : "r"(in.words[i]), "r"(delta), "r"((32 - width) << 8 | 31), "r"(mask));
    return out.value;
}
#endif

#ifdef C2CL_NVIDIA
static inline int c2cl_any(uint mask, int vote) {
    int result;
    __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.any.pred p, p, %2;"
                     " selp.u32 %0, 1, 0, p; }" : "=r"(result) : "r"(vote), "r"(mask));
    return result;
}
#endif

// Surrounds a branch that has a barrier. Without it, PoCL may send all work-items down one's path.
#ifdef C2CL_POCL
#define c2cl_rejoin() __asm__ volatile("")
#else
#define c2cl_rejoin() (void)0
#endif

// Precedes an inner loop that has a barrier. Without it, PoCL 7 may go on with one work-item alone.
#ifdef C2CL_POCL
#define c2cl_inner_loop() barrier(CLK_LOCAL_MEM_FENCE)
#else
#define c2cl_inner_loop() (void)0
#endif

// A byte for each work-item tells what it offers. After those bytes, each warp has the lower words of
// its offers, and then the upper ones.
typedef local const ulong *c2cl_offers;
enum { C2CL_ZERO = 1, C2CL_NOT_ZERO = 2, C2CL_FIRST_OFFER = 1024 / 8 };

static inline uint c2cl_group_size(void) {
    return get_local_size(0) * get_local_size(1) * get_local_size(2);
}

static inline uint c2cl_rank(void) {
    return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +
           get_local_id(0);
}

static inline uint c2cl_lane_count(void) {
#ifdef C2CL_WHOLE_WARPS // the runtime sets it where a block's rows are whole warps
    return 32;
#else
    return min(32u, c2cl_group_size() - c2cl_rank() / 32 * 32);
#endif
}

static inline local uint *c2cl_offered_words(c2cl_offers offers, uint lane) {
    return (local uint *)(offers + C2CL_FIRST_OFFER) + c2cl_rank() / 32 * 64 + lane;
}

static inline ulong c2cl_offer_of(c2cl_offers offers, uint lane) {
    local const uint *words = c2cl_offered_words(offers, lane);
    return upsample(words[32], words[0]);
}

// Zero where the lane takes no part.
static inline int c2cl_warp_read_int(c2cl_offers offers, uint lane) {
    union {
        ulong bits;
        int value;
    } offer = {0};
    if (lane % 32 < c2cl_lane_count())
        offer.bits = sizeof(int) > 4 ? c2cl_offer_of(offers, lane % 32) : *c2cl_offered_words(offers, lane % 32);
    return offer.value;
}

static inline uint c2cl_lane(void) {
#ifdef C2CL_NVIDIA
    uint lane;
    __asm__("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane;
#else
    return c2cl_rank() % 32;
#endif
}

// PTX packs a mask of the segment's bits and a clamp into `control`. This is the lowest lane that
// a shuffle up may read, and the highest for the others.
static inline int c2cl_shuffle_bound(uint control) {
    uint segment = control >> 8 & 31;
    return (c2cl_lane() & segment) | (control & 31 & ~segment);
}

// The lane that is read. Out of bounds it is the caller's own, plus 32.
static inline uint c2cl_source_down(uint step, uint control) {
    int source = c2cl_lane() + step % 32;
    return source <= c2cl_shuffle_bound(control) ? source : c2cl_lane() + 32;
}

static inline int c2cl_warp_shfl_down_int(uint mask, c2cl_offers offers, uint delta, int width) {
    return c2cl_warp_read_int(offers, c2cl_source_down(delta, (32 - width) << 8 | 31));
}

#ifndef c2cl_warp_barrier // the runtime sets it where each warp lies within a sub-group
#define c2cl_warp_barrier barrier
#define C2CL_WARPS_WAIT_ALONE 0
#else
#define C2CL_WARPS_WAIT_ALONE 1
#endif

// All that a shuffle of 32 bits reads.
static inline c2cl_offers c2cl_offer_word(uint bits, bool active, local ulong *scratch) {
    c2cl_warp_barrier(CLK_LOCAL_MEM_FENCE);
    *c2cl_offered_words(scratch, c2cl_lane()) = active ? bits : 0;
    c2cl_warp_barrier(CLK_LOCAL_MEM_FENCE);
    return scratch;
}

#ifndef C2CL_LARGEST_BLOCK // the runtime sets it for small blocks
#define C2CL_LARGEST_BLOCK 1024
#endif
#define C2CL_SCRATCH_LENGTH (1024 / 8 + C2CL_LARGEST_BLOCK)

// Only a change in the tally counts, so it needs no first value and no barrier to clear it.
static inline bool c2cl_anyone(bool active, volatile local uint *tally) {
    uint before = *tally;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (active)
        *tally = before + 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    return *tally != before;
}

// The product gathers the lowest bits of eight bytes in its highest byte.
static inline uint c2cl_lanes_offering(uint kind, uint mask, c2cl_offers offers) {
    c2cl_offers kinds = offers + c2cl_rank() / 32 * 4;
#define C2CL_EIGHT(i) (uint)((kinds[i] / kind & 0x0101010101010101) * 0x0102040810204080 >> 56)
    uint lanes = C2CL_EIGHT(0) | C2CL_EIGHT(1) << 8 | C2CL_EIGHT(2) << 16 | C2CL_EIGHT(3) << 24;
    return lanes & mask & ~0u >> (32 - c2cl_lane_count());
}

static inline uint c2cl_warp_ballot(uint mask, c2cl_offers offers) {
    return c2cl_lanes_offering(C2CL_NOT_ZERO, mask, offers);
}

static inline int c2cl_warp_any(uint mask, c2cl_offers offers) {
    return c2cl_warp_ballot(mask, offers) != 0;
}

static inline void c2cl_put_bits(ulong bits, local ulong *scratch) {
    local uint *words = c2cl_offered_words(scratch, c2cl_lane());
    words[0] = bits;
    words[32] = bits >> 32;
}

static inline void c2cl_put_offer(ulong bits, bool active, local ulong *scratch) {
    ((local uchar *)scratch)[c2cl_rank()] = !active ? 0 : bits ? C2CL_NOT_ZERO : C2CL_ZERO;
    c2cl_put_bits(active ? bits : 0, scratch);
}

static inline c2cl_offers c2cl_publish(ulong bits, bool active, local ulong *scratch) {
    c2cl_put_offer(bits, active, scratch);
    c2cl_warp_barrier(CLK_LOCAL_MEM_FENCE);
    return scratch;
}

static inline c2cl_offers c2cl_offer(ulong bits, bool active, local ulong *scratch) {
    c2cl_warp_barrier(CLK_LOCAL_MEM_FENCE);
    return c2cl_publish(bits, active, scratch);
}

static int steps(int n) {
    return (n + 15) / 16;
}

// Every thread reaches every barrier, so this needs no variant.
kernel void uniform(global float *data, global const int *lengths) {
    local float tile[16] __attribute__((aligned(16)));
    int n = lengths[(uint)get_group_id(0)];
    if (n == 0)
        return;
    for (int step = 0; step < steps(n); step++) {
        if ((uint)get_local_id(0) < 16)
            tile[(uint)get_local_id(0)] = data[step * 16 + (uint)get_local_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        data[(uint)get_local_id(0)] += tile[(uint)get_local_id(0) % 16];
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }
    if ((uint)get_local_id(0) > 0)
        return;
    data[0] = 0;
}

#ifdef C2CL_NVIDIA
static int warpSum(int value) {
    for (int offset = 16; offset > 0; offset /= 2)
        value += c2cl_shfl_down_int(0xffffffff, value, (uint)offset, 32);
    return value;
}

kernel void divergent(global int *data, int n) {
    int i = (uint)get_group_id(0) * (uint)get_local_size(0) + (uint)get_local_id(0);
    if (i >= n)
        return;
    int value = data[i];
    // Each warp takes as many rounds as it needs.
    while (c2cl_any(0xffffffff, (int)(value > 99))) {
        value = warpSum(value % 3);
        if (value == 0)
            break;
    }
    data[i] = value;
}
#endif

#ifndef C2CL_NVIDIA
static int warpSum_masked(int value, bool active, local ulong *warp_scratch) {
    c2cl_rejoin();
    c2cl_inner_loop();
    for (int offset = 16; offset > 0; offset /= 2) {
        int value_2 = c2cl_warp_shfl_down_int(0xffffffff,
                                              c2cl_offer_word((uint)value, active, warp_scratch),
                                              (uint)offset, 32);
        if (active)
            value += value_2;
        c2cl_rejoin();
    }
    c2cl_rejoin();
    return value;
}

kernel void divergent_portable(global int *data, int n) {
    local uint tally[4] __attribute__((aligned(16)));
    local ulong warp_scratch[C2CL_SCRATCH_LENGTH] __attribute__((aligned(16)));
    bool active = true;
    int i = (uint)get_group_id(0) * (uint)get_local_size(0) + (uint)get_local_id(0);
    if (i >= n)
        active = false;
    int value = active ? data[i] : 0;
    bool in_loop = active;
    c2cl_rejoin();
    // Each warp takes as many rounds as it needs.
    while (c2cl_anyone(in_loop, tally)) {
        int value_2 = c2cl_warp_any(0xffffffff,
                                    c2cl_offer((uint)(value > 99), in_loop, warp_scratch));
        if (in_loop) {
            if (!value_2) in_loop = false;
        }
        int value_3 = warpSum_masked(value % 3, in_loop, warp_scratch);
        if (in_loop) {
            value = value_3;
            if (value == 0)
                in_loop = false;
        }
        c2cl_rejoin();
    }
    c2cl_rejoin();
    if (!active)
        return;
    data[i] = value;
}
#endif
