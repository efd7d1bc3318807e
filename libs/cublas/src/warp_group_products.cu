// Products of 16-bit numbers on the tensor cores of compute capability 9.0, by wgmma. A group of
// four warps multiplies 64 rows by all of the tile's columns, straight from shared memory, while
// the threads go on to start the next copies.
#include "tensor_parts.cuh"

// clang-format off
#define FIRST_64 \
    "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, " \
    "%16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, " \
    "%32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, " \
    "%48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63"
#define NEXT_64 \
    "%64, %65, %66, %67, %68, %69, %70, %71, %72, %73, %74, %75, %76, %77, %78, %79, " \
    "%80, %81, %82, %83, %84, %85, %86, %87, %88, %89, %90, %91, %92, %93, %94, %95, " \
    "%96, %97, %98, %99, %100, %101, %102, %103, %104, %105, %106, %107, %108, %109, %110, %111, " \
    "%112, %113, %114, %115, %116, %117, %118, %119, %120, %121, %122, %123, %124, %125, %126, %127"
#define SUMS_4(i) "+f"(d[i]), "+f"(d[i + 1]), "+f"(d[i + 2]), "+f"(d[i + 3])
#define SUMS_16(i) SUMS_4(i), SUMS_4(i + 4), SUMS_4(i + 8), SUMS_4(i + 12)
#define SUMS_64(i) SUMS_16(i), SUMS_16(i + 16), SUMS_16(i + 32), SUMS_16(i + 48)
#define WGMMA(shape_and_types, sums, descriptors, transposes, ...) \
    asm volatile("{ .reg .pred adds; setp.eq.u32 adds, 0, 0; wgmma.mma_async.sync.aligned." \
                 shape_and_types " {" sums "}, " descriptors ", adds, 1, 1, " transposes "; }" \
                 : __VA_ARGS__ : "l"(a), "l"(b), "n"(int(!A_ALONG_K)), "n"(int(!B_ALONG_K)))
#define WGMMA_128(types) WGMMA("m64n128k16.f32." types, FIRST_64, "%64, %65", "%66, %67", SUMS_64(0))
#define WGMMA_256(types) \
    WGMMA("m64n256k16.f32." types, FIRST_64 ", " NEXT_64, "%128, %129", "%130, %131", SUMS_64(0), SUMS_64(64))
// clang-format on

// cuda2cl-ignore-begin C2CL0401
namespace cuda2cl {

template <bool IS_HALF, bool A_ALONG_K, bool B_ALONG_K, int COUNT>
__device__ inline void start_product(float (&d)[COUNT], uint64_t a, uint64_t b) {
    if constexpr (COUNT == 64 && IS_HALF)
        WGMMA_128("f16.f16");
    else if constexpr (COUNT == 64)
        WGMMA_128("bf16.bf16");
    else if constexpr (IS_HALF)
        WGMMA_256("f16.f16");
    else
        WGMMA_256("bf16.bf16");
}

// Tells the instruction where 16 terms of a tile are: the address, the distances from 64 lines to
// the next and from 8 rows to the next, all in chunks, and that chunks are permuted in 128 bytes.
template <bool ALONG_K> __device__ inline uint64_t describe(unsigned tile, int term) {
    unsigned address = tile + term * (ALONG_K ? 2 : ROW_BYTES);
    uint64_t next_lines = ALONG_K ? 1 : 64 * ROW_BYTES / CHUNK, next_rows = 8 * ROW_BYTES / CHUNK;
    return (address & 0x3FFFF) / CHUNK | next_lines << 16 | next_rows << 32 | uint64_t(1) << 62;
}

// Keeps the compiler from moving uses of the sums past the instructions that guard them.
template <int COUNT> __device__ inline void pin(float (&sums)[COUNT]) {
#pragma unroll
    for (int i = 0; i < COUNT; i++)
        asm volatile("" : "+f"(sums[i])::"memory");
}

constexpr int GROUP_ROWS = 64, TILE_ROWS = 2 * GROUP_ROWS;

// The products of LAG earlier steps may still be running, so their stages cannot be filled yet.
template <bool IS_HALF, int COLUMNS, int STAGES, int LAG, bool A_ALONG_K, bool B_ALONG_K>
__global__ void __launch_bounds__(THREADS, COLUMNS == 128 ? 2 : 1)
    multiply_in_groups(PRODUCT_PARAMETERS(float)) {
    using Ring = TileRing<2, TILE_ROWS, COLUMNS, A_ALONG_K, B_ALONG_K, THREADS, STAGES>;
    constexpr int AHEAD = STAGES - 1 - LAG;
    TilePlace<TILE_ROWS, COLUMNS> tile(shape);
    char *memory = aligned_tiles();
    int terms = equals(alpha_factor.value(alpha_at), 0) ? 0 : tile.terms;
    Ring ring(shape, tile, a, b, __cvta_generic_to_shared(memory), terms);
    unsigned own_a = ring.start + threadIdx.x / 128 * GROUP_ROWS * ROW_BYTES;

    float sums[COLUMNS / 2] = {};
#pragma unroll 1
    for (int i = 0; i < AHEAD; i++)
        ring.fill();
    pin(sums);
#pragma unroll 1
    for (unsigned stage = 0; terms > 0; terms -= Ring::DEPTH, stage = Ring::after(stage)) {
        await_copies<AHEAD - 1>();
        asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
        __syncthreads();
        asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
#pragma unroll
        for (int term = 0; term < Ring::DEPTH; term += 16)
            start_product<IS_HALF, A_ALONG_K, B_ALONG_K>(
                sums, describe<A_ALONG_K>(own_a + stage, term),
                describe<B_ALONG_K>(ring.start + stage + Ring::B_START, term));
        asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
        ring.fill();
        asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(LAG) : "memory");
    }
    asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
    pin(sums);

    __syncthreads();
#pragma unroll
    for (int j = 0; j < COLUMNS / 8; j++)
        Staged<float, TILE_ROWS>::put(memory, threadIdx.x / 32 * 16, 8 * j, sums + 4 * j);
    __syncthreads();
    Staged<float, TILE_ROWS>::write<THREADS>(
        memory, shape, tile, c, d, alpha_factor.value(alpha_at), beta_factor.value(beta_at));
}

template <bool IS_HALF, int COLUMNS, int STAGES, int LAG>
static cudaError_t launch_groups(const ProductLaunch *launch) {
    return launch_product<float>(
        FOR_LAYOUTS(launch->shape, multiply_in_groups, IS_HALF, COLUMNS, STAGES, LAG),
        TilePlace<TILE_ROWS, COLUMNS>::count(launch->shape), THREADS,
        shared_bytes<float, TILE_ROWS, COLUMNS, STAGES>(), launch);
}

} // namespace cuda2cl
// cuda2cl-ignore-end

const ProductKernel *c2cl_warp_group_kernels() {
    using namespace cuda2cl;
    static const ProductKernel kernels[] = {{launch_groups<true, 256, 4, 1>, CUDA_R_16F, CUDA_R_32F,
                                             TILE_ROWS, 256, 90, 90, 193, 1, 1550, 450},
                                            {launch_groups<true, 128, 3, 0>, CUDA_R_16F, CUDA_R_32F,
                                             TILE_ROWS, 128, 90, 90, 97, 2, 1300, 380},
                                            {launch_groups<false, 256, 4, 1>, CUDA_R_16BF,
                                             CUDA_R_32F, TILE_ROWS, 256, 90, 90, 193, 1, 1550, 450},
                                            {launch_groups<false, 128, 3, 0>, CUDA_R_16BF,
                                             CUDA_R_32F, TILE_ROWS, 128, 90, 90, 97, 2, 1300, 380},
                                            {}};
    return kernels;
}
