// Warp operations and counting barriers as NVIDIA runs them. portable_warps.cl has their twins.

//@ c2cl_rank
static inline uint c2cl_rank(void) {
    return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +
           get_local_id(0);
}

//@ c2cl_lane
static inline uint c2cl_lane(void) {
#ifdef C2CL_NVIDIA
    uint lane;
    __asm__("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane;
#else
    return c2cl_rank() % 32;
#endif
}

//@ c2cl_syncthreads_count
#ifdef C2CL_NVIDIA
static inline int c2cl_syncthreads_count(int vote) {
    int count;
    __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; bar.red.popc.u32 %0, 0, p; }"
                     : "=r"(count) : "r"(vote) : "memory");
    return count;
}
#endif

//@ c2cl_syncthreads_and
#ifdef C2CL_NVIDIA
static inline int c2cl_syncthreads_and(int vote) { return !c2cl_syncthreads_count(!vote); }
#endif

//@ c2cl_syncthreads_or
#ifdef C2CL_NVIDIA
static inline int c2cl_syncthreads_or(int vote) { return c2cl_syncthreads_count(vote) != 0; }
#endif

//@ c2cl_syncwarp
#ifdef C2CL_NVIDIA
static inline void c2cl_syncwarp(uint mask) {
    __asm__ volatile("bar.warp.sync %0;" :: "r"(mask) : "memory");
}
#endif

//@ c2cl_activemask
#ifdef C2CL_NVIDIA
static inline uint c2cl_activemask(void) {
    uint mask;
    __asm__ volatile("activemask.b32 %0;" : "=r"(mask));
    return mask;
}
#endif

//@ c2cl_ballot
#ifdef C2CL_NVIDIA
static inline uint c2cl_ballot(uint mask, int vote) {
    uint votes;
    __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, %2; }"
                     : "=r"(votes) : "r"(vote), "r"(mask));
    return votes;
}
#endif

//@ c2cl_any
#ifdef C2CL_NVIDIA
static inline int c2cl_any(uint mask, int vote) {
    int result;
    __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.any.pred p, p, %2;"
                     " selp.u32 %0, 1, 0, p; }" : "=r"(result) : "r"(vote), "r"(mask));
    return result;
}
#endif

//@ c2cl_all
#ifdef C2CL_NVIDIA
static inline int c2cl_all(uint mask, int vote) {
    int result;
    __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.all.pred p, p, %2;"
                     " selp.u32 %0, 1, 0, p; }" : "=r"(result) : "r"(vote), "r"(mask));
    return result;
}
#endif

//@ c2cl_uni
#ifdef C2CL_NVIDIA
static inline int c2cl_uni(uint mask, int vote) {
    int result;
    __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.uni.pred p, p, %2;"
                     " selp.u32 %0, 1, 0, p; }" : "=r"(result) : "r"(vote), "r"(mask));
    return result;
}
#endif

//@ c2cl_words_TYPE
typedef union {
    TYPE value;
    uint words[sizeof(TYPE) / 4];
} c2cl_words_TYPE;

//@ c2cl_shfl_TYPE
#ifdef C2CL_NVIDIA
static inline TYPE c2cl_shfl_TYPE(uint mask, TYPE value, int lane, int width) {
    c2cl_words_TYPE in = {value}, out;
#pragma unroll
    for (uint i = 0; i < sizeof(TYPE) / 4; i++)
        __asm__ volatile("shfl.sync.idx.b32 %0, %1, %2, %3, %4;" : "=r"(out.words[i])
                         : "r"(in.words[i]), "r"(lane), "r"((32 - width) << 8 | 31), "r"(mask));
    return out.value;
}
#endif

//@ c2cl_shfl_up_TYPE
#ifdef C2CL_NVIDIA
static inline TYPE c2cl_shfl_up_TYPE(uint mask, TYPE value, uint delta, int width) {
    c2cl_words_TYPE in = {value}, out;
#pragma unroll
    for (uint i = 0; i < sizeof(TYPE) / 4; i++)
        __asm__ volatile("shfl.sync.up.b32 %0, %1, %2, %3, %4;" : "=r"(out.words[i])
                         : "r"(in.words[i]), "r"(delta), "r"((32 - width) << 8), "r"(mask));
    return out.value;
}
#endif

//@ c2cl_shfl_down_TYPE
#ifdef C2CL_NVIDIA
static inline TYPE c2cl_shfl_down_TYPE(uint mask, TYPE value, uint delta, int width) {
    c2cl_words_TYPE in = {value}, out;
#pragma unroll
    for (uint i = 0; i < sizeof(TYPE) / 4; i++)
        __asm__ volatile("shfl.sync.down.b32 %0, %1, %2, %3, %4;" : "=r"(out.words[i])
                         : "r"(in.words[i]), "r"(delta), "r"((32 - width) << 8 | 31), "r"(mask));
    return out.value;
}
#endif

//@ c2cl_shfl_xor_TYPE
#ifdef C2CL_NVIDIA
static inline TYPE c2cl_shfl_xor_TYPE(uint mask, TYPE value, int flip, int width) {
    c2cl_words_TYPE in = {value}, out;
#pragma unroll
    for (uint i = 0; i < sizeof(TYPE) / 4; i++)
        __asm__ volatile("shfl.sync.bfly.b32 %0, %1, %2, %3, %4;" : "=r"(out.words[i])
                         : "r"(in.words[i]), "r"(flip), "r"((32 - width) << 8 | 31), "r"(mask));
    return out.value;
}
#endif

//@ c2cl_match_any_uint
#ifdef C2CL_NVIDIA
static inline uint c2cl_match_any_uint(uint mask, uint value) {
    uint peers;
    __asm__ volatile("match.any.sync.b32 %0, %1, %2;" : "=r"(peers) : "r"(value), "r"(mask));
    return peers;
}
#endif

//@ c2cl_match_any_ulong
#ifdef C2CL_NVIDIA
static inline uint c2cl_match_any_ulong(uint mask, ulong value) {
    uint peers;
    __asm__ volatile("match.any.sync.b64 %0, %1, %2;" : "=r"(peers) : "l"(value), "r"(mask));
    return peers;
}
#endif

//@ c2cl_redux
#define c2cl_redux(operation, mask, value)                                                       \
    __asm__ volatile("redux.sync." operation " %0, %0, %1;" : "+r"(value) : "r"(mask))

//@ c2cl_reduce_add_int
#ifdef C2CL_NVIDIA
static inline int c2cl_reduce_add_int(uint mask, int value) {
    c2cl_redux("add.s32", mask, value);
    return value;
}
#endif

//@ c2cl_reduce_add_uint
#ifdef C2CL_NVIDIA
static inline uint c2cl_reduce_add_uint(uint mask, uint value) {
    c2cl_redux("add.u32", mask, value);
    return value;
}
#endif

//@ c2cl_reduce_min_int
#ifdef C2CL_NVIDIA
static inline int c2cl_reduce_min_int(uint mask, int value) {
    c2cl_redux("min.s32", mask, value);
    return value;
}
#endif

//@ c2cl_reduce_min_uint
#ifdef C2CL_NVIDIA
static inline uint c2cl_reduce_min_uint(uint mask, uint value) {
    c2cl_redux("min.u32", mask, value);
    return value;
}
#endif

//@ c2cl_reduce_max_int
#ifdef C2CL_NVIDIA
static inline int c2cl_reduce_max_int(uint mask, int value) {
    c2cl_redux("max.s32", mask, value);
    return value;
}
#endif

//@ c2cl_reduce_max_uint
#ifdef C2CL_NVIDIA
static inline uint c2cl_reduce_max_uint(uint mask, uint value) {
    c2cl_redux("max.u32", mask, value);
    return value;
}
#endif

//@ c2cl_reduce_and_uint
#ifdef C2CL_NVIDIA
static inline uint c2cl_reduce_and_uint(uint mask, uint value) {
    c2cl_redux("and.b32", mask, value);
    return value;
}
#endif

//@ c2cl_reduce_or_uint
#ifdef C2CL_NVIDIA
static inline uint c2cl_reduce_or_uint(uint mask, uint value) {
    c2cl_redux("or.b32", mask, value);
    return value;
}
#endif

//@ c2cl_reduce_xor_uint
#ifdef C2CL_NVIDIA
static inline uint c2cl_reduce_xor_uint(uint mask, uint value) {
    c2cl_redux("xor.b32", mask, value);
    return value;
}
#endif
