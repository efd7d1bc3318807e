// Decides which threads of a scheduled kernel go on. src/passes/warps/scheduler.c makes such kernels.

//@ c2cl_touch
// PoCL 7 lets all work-items share an array that is only used between the same two barriers.
#ifdef C2CL_POCL
#define c2cl_touch(array) (void)(*(volatile char *)(array) = 0)
#else
#define c2cl_touch(array) (void)0
#endif

//@ c2cl_thread
enum { C2CL_WAIT, C2CL_GO, C2CL_ALL_FINISHED };
enum {
    C2CL_FINISHED,
    C2CL_YIELDS,
    C2CL_WAITS_FOR_BLOCK,
    C2CL_WAITS_FOR_MASK,      // until the lanes of the mask are at the same operation, or finished
    C2CL_WAITS_FOR_STRAGGLERS // until no lane is at an earlier warp operation
};
enum { C2CL_VOTES, C2CL_ANY_READY, C2CL_ANY_AT_BARRIER, C2CL_ANY_ELSEWHERE };

// A barrier has to follow each of these three steps.
typedef struct {
    ulong offer;
    uint state, mask, last, is_ready;
} c2cl_thread;

static inline void c2cl_show_state(const c2cl_thread *own, local ulong *scratch, local uint *tally) {
    c2cl_put_bits(upsample(own->mask, own->state), scratch);
    if (c2cl_rank() == 0)
        vstore4((uint4)0, 0, tally);
}

static inline void c2cl_look_for_partners(c2cl_thread *own, c2cl_offers states, local uint *tally) {
    uint state = own->state, mask = own->mask, scope = state % 8;
    uint lanes = scope >= C2CL_WAITS_FOR_MASK || scope == C2CL_YIELDS ? c2cl_lane_count() : 0;
    uint absent = 0, first = ~0u, last = 0;
    for (uint lane = 0; lane < lanes; lane++) {
        uint other = c2cl_offer_of(states, lane), other_mask = c2cl_offer_of(states, lane) >> 32;
        bool is_partner = other % 4096 == state % 4096 && other_mask == mask;
        absent |= (uint)(other % 8 != C2CL_FINISHED && !is_partner) << lane;
        first = other % 8 >= C2CL_WAITS_FOR_MASK ? min(first, other) : first;
        last = other % 8 >= C2CL_WAITS_FOR_MASK ? max(last, other) : last;
    }
    own->last = last;
    // Lanes without a mask go alone, or they would count the others' offers. Those that yield wait
    // for them, or lanes that spin out of step would always leave one straggler for the rest.
    own->is_ready = first % 8 == C2CL_WAITS_FOR_STRAGGLERS ? state == first
                    : scope == C2CL_WAITS_FOR_MASK         ? !(mask & absent)
                                                           : scope == C2CL_YIELDS;
    if (own->is_ready)
        tally[C2CL_ANY_READY] = 1;
    if (scope != C2CL_FINISHED)
        tally[scope == C2CL_WAITS_FOR_BLOCK ? C2CL_ANY_AT_BARRIER : C2CL_ANY_ELSEWHERE] = 1;
}

// Also makes the offer and casts the vote of a thread that goes on.
static inline void c2cl_settle(c2cl_thread *own, local ulong *scratch, local uint *tally) {
    uint scope = own->state % 8;
    if (scope == C2CL_WAITS_FOR_BLOCK)
        own->is_ready = !tally[C2CL_ANY_ELSEWHERE];
    if (scope == C2CL_WAITS_FOR_BLOCK && own->is_ready)
        c2cl_cast_vote(own->offer, tally + C2CL_VOTES);
    // If all wait for each other, a mask names lanes that will not come. The foremost go alone.
    if (scope >= C2CL_WAITS_FOR_MASK && !tally[C2CL_ANY_READY])
        own->is_ready = own->state == own->last;
    c2cl_put_offer(own->offer, scope >= C2CL_WAITS_FOR_MASK && own->is_ready, scratch);
}

#define c2cl_state(scope, operation, site) ((site) << 12 | (operation) << 3 | (scope))
#define c2cl_is_over(tally) (!tally[C2CL_ANY_AT_BARRIER] && !tally[C2CL_ANY_ELSEWHERE])

//@ c2cl_turn
static inline int c2cl_turn(int scope, int operation, int site, uint mask, ulong offer,
                            local ulong *scratch, local uint *tally) {
    c2cl_thread own = {offer, c2cl_state(scope, operation, site), mask};
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    c2cl_show_state(&own, scratch, tally);
    barrier(CLK_LOCAL_MEM_FENCE);
    c2cl_look_for_partners(&own, scratch, tally);
    barrier(CLK_LOCAL_MEM_FENCE);
    c2cl_settle(&own, scratch, tally);
    barrier(CLK_LOCAL_MEM_FENCE);
    return c2cl_is_over(tally) ? C2CL_ALL_FINISHED : own.is_ready ? C2CL_GO : C2CL_WAIT;
}

//@ c2cl_turn_of_parts
// For folded forms. The runtime defines C2CL_PARTS and C2CL_BLOCK. The last part may have room left.
#ifdef C2CL_PARTS
#define C2CL_THREADS c2cl_thread c2cl_threads[C2CL_PARTS]
#define c2cl_begin_part() \
    c2cl_threads[c2cl_part].is_ready = c2cl_rank() < C2CL_BLOCK(0) * C2CL_BLOCK(1) * C2CL_BLOCK(2)
#define c2cl_may_go() c2cl_threads[c2cl_part].is_ready
#define c2cl_pause(scope, operation, site, lanes, bits) \
    c2cl_threads[c2cl_part].offer = bits, c2cl_threads[c2cl_part].mask = lanes, \
    c2cl_threads[c2cl_part].state = c2cl_state(scope, operation, site)

static inline bool c2cl_turn_of_parts(c2cl_thread *threads, local ulong *scratch, local uint *tally) {
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    for (int part = 0; part < C2CL_PARTS; part++)
        c2cl_show_state(threads + part, scratch + part * C2CL_SCRATCH_LENGTH, tally);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int part = 0; part < C2CL_PARTS; part++)
        c2cl_look_for_partners(threads + part, scratch + part * C2CL_SCRATCH_LENGTH, tally);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int part = 0; part < C2CL_PARTS; part++)
        c2cl_settle(threads + part, scratch + part * C2CL_SCRATCH_LENGTH, tally);
    barrier(CLK_LOCAL_MEM_FENCE);
    return !c2cl_is_over(tally);
}
#endif
