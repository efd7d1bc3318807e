// Decides which threads of a scheduled kernel go on. src/passes/warps/scheduler.c makes such kernels.

//@ c2cl_turn
enum { C2CL_WAIT, C2CL_GO, C2CL_ALL_FINISHED };
enum {
    C2CL_FINISHED,
    C2CL_YIELDS,
    C2CL_WAITS_FOR_BLOCK,
    C2CL_WAITS_FOR_MASK,      // until the lanes of the mask are at the same operation, or finished
    C2CL_WAITS_FOR_STRAGGLERS // until no lane is at an earlier warp operation
};
enum { C2CL_VOTES, C2CL_ANY_READY, C2CL_ANY_AT_BARRIER, C2CL_ANY_ELSEWHERE };

// Also makes the offers and counts the votes of the threads that go on.
static inline int c2cl_turn(int scope, int operation, int site, uint mask, ulong offer,
                            local ulong *scratch, local uint *tally) {
    c2cl_offers states = scratch;
    uint state = site << 12 | operation << 3 | scope;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    scratch[C2CL_FIRST_OFFER + c2cl_rank()] = upsample(mask, state);
    if (c2cl_rank() == 0)
        vstore4((uint4)0, 0, tally);
    barrier(CLK_LOCAL_MEM_FENCE);

    bool is_in_warp_operation = scope >= C2CL_WAITS_FOR_MASK;
    uint lanes = is_in_warp_operation || scope == C2CL_YIELDS ? c2cl_lane_count() : 0;
    uint absent = 0, first = ~0u, last = 0;
    for (uint lane = 0; lane < lanes; lane++) {
        uint other = c2cl_offer_of(states, lane), other_mask = c2cl_offer_of(states, lane) >> 32;
        bool is_partner = other % 4096 == state % 4096 && other_mask == mask;
        absent |= (uint)(other % 8 != C2CL_FINISHED && !is_partner) << lane;
        first = other % 8 >= C2CL_WAITS_FOR_MASK ? min(first, other) : first;
        last = other % 8 >= C2CL_WAITS_FOR_MASK ? max(last, other) : last;
    }
    // Lanes without a mask go alone, or they would count the others' offers. Those that yield wait
    // for them, or lanes that spin out of step would always leave one straggler for the rest.
    bool is_ready = first % 8 == C2CL_WAITS_FOR_STRAGGLERS ? state == first
                    : scope == C2CL_WAITS_FOR_MASK         ? !(mask & absent)
                                                           : scope == C2CL_YIELDS;
    if (is_ready)
        tally[C2CL_ANY_READY] = 1;
    if (scope != C2CL_FINISHED)
        tally[scope == C2CL_WAITS_FOR_BLOCK ? C2CL_ANY_AT_BARRIER : C2CL_ANY_ELSEWHERE] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);

    if (scope == C2CL_WAITS_FOR_BLOCK)
        is_ready = !tally[C2CL_ANY_ELSEWHERE];
    if (scope == C2CL_WAITS_FOR_BLOCK && is_ready)
        c2cl_cast_vote(offer, tally + C2CL_VOTES);
    // If all wait for each other, a mask names lanes that will not come. The foremost go alone.
    if (is_in_warp_operation && !tally[C2CL_ANY_READY])
        is_ready = state == last;
    c2cl_publish(offer, is_in_warp_operation && is_ready, scratch);
    bool is_over = !tally[C2CL_ANY_AT_BARRIER] && !tally[C2CL_ANY_ELSEWHERE];
    return is_over ? C2CL_ALL_FINISHED : is_ready ? C2CL_GO : C2CL_WAIT;
}
