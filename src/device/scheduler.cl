// Decides which threads of a scheduled kernel go on. src/passes/scheduler.c makes such kernels.

//@ c2cl_lanes_with
// The lanes of this warp that have put the same `word` into `scratch`.
static inline uint c2cl_lanes_with(uint word, local const uint *warp, uint lane_count) {
    uint lanes = 0;
    for (uint lane = 0; lane < lane_count; lane++)
        lanes |= (uint)(warp[lane] == word) << lane;
    return lanes;
}

//@ c2cl_turn
enum { C2CL_WAIT, C2CL_GO, C2CL_ALL_FINISHED };
enum {
    C2CL_FINISHED,
    C2CL_YIELDS,
    C2CL_WAITS_FOR_BLOCK,
    C2CL_WAITS_FOR_MASK,      // until the lanes of the mask are at the same operation, or finished
    C2CL_WAITS_FOR_STRAGGLERS // until no lane is at an earlier warp operation
};

static inline int c2cl_turn(int scope, int operation, int site, uint mask, local uint *scratch) {
    uint rank = c2cl_rank(), lane_count = min(32u, c2cl_group_size() - rank / 32 * 32);
    local const uint *warp = scratch + rank / 32 * 32;
    uint state = site << 12 | operation << 3 | scope;
    scratch[rank] = state;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    uint alive = 0, partners = 0, earlier = 0, later = 0;
    for (uint lane = 0; scope >= C2CL_WAITS_FOR_MASK && lane < lane_count; lane++) {
        uint other = warp[lane], is_in_warp_operation = other % 8 >= C2CL_WAITS_FOR_MASK;
        alive |= (uint)(other % 8 != C2CL_FINISHED) << lane;
        partners |= (uint)(other % 4096 == state % 4096) << lane;
        earlier |= is_in_warp_operation & (other < state);
        later |= is_in_warp_operation & (other > state);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    scratch[rank] = mask;
    barrier(CLK_LOCAL_MEM_FENCE);
    bool is_ready = scope == C2CL_YIELDS || (scope == C2CL_WAITS_FOR_STRAGGLERS && !earlier);
    if (scope == C2CL_WAITS_FOR_MASK)
        is_ready = !(mask & alive & ~(partners & c2cl_lanes_with(mask, warp, lane_count)));
    barrier(CLK_LOCAL_MEM_FENCE);

    enum { ANY_READY, ANY_AT_BARRIER, ANY_ELSEWHERE };
    if (rank == 0)
        scratch[ANY_READY] = scratch[ANY_AT_BARRIER] = scratch[ANY_ELSEWHERE] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (is_ready)
        scratch[ANY_READY] = 1;
    if (scope != C2CL_FINISHED)
        scratch[scope == C2CL_WAITS_FOR_BLOCK ? ANY_AT_BARRIER : ANY_ELSEWHERE] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (scope == C2CL_WAITS_FOR_BLOCK)
        is_ready = !scratch[ANY_ELSEWHERE];
    // If all wait for each other, a mask names lanes that will not come. The foremost go alone.
    if (scope >= C2CL_WAITS_FOR_MASK && !scratch[ANY_READY])
        is_ready = !later;
    bool is_over = !scratch[ANY_AT_BARRIER] && !scratch[ANY_ELSEWHERE];
    barrier(CLK_LOCAL_MEM_FENCE);
    return is_over ? C2CL_ALL_FINISHED : is_ready ? C2CL_GO : C2CL_WAIT;
}
