// Products on the tensor cores of NVIDIA's GPUs from compute capability 8.0 on, by mma.sync. One
// instruction multiplies 16 rows by 8 columns, over 32 bytes of terms, or 8 terms of doubles.
#include "tensor_parts.cuh"

namespace cuda2cl {

#define MULTIPLIER(Name, bytes, SumType, Word, shape_and_types, s, w)                              \
    struct Name {                                                                                  \
        using Sum = SumType;                                                                       \
        using Register = Word;                                                                     \
        static constexpr int SIZE = bytes, TERMS = 8 * sizeof(Word) / bytes;                       \
        static __device__ void add(Sum (&d)[4], const Word (&a)[4], Word b0, Word b1) {            \
            asm volatile("mma.sync.aligned." shape_and_types " {%0, %1, %2, %3}, "                 \
                         "{%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"                           \
                         : "+" s(d[0]), "+" s(d[1]), "+" s(d[2]), "+" s(d[3])                      \
                         : w(a[0]), w(a[1]), w(a[2]), w(a[3]), w(b0), w(b1));                      \
        }                                                                                          \
    }
MULTIPLIER(Halves, 2, float, unsigned, "m16n8k16.row.col.f32.f16.f16.f32", "f", "r");
MULTIPLIER(Bfloats, 2, float, unsigned, "m16n8k16.row.col.f32.bf16.bf16.f32", "f", "r");
MULTIPLIER(TensorFloats, 4, float, unsigned, "m16n8k8.row.col.f32.tf32.tf32.f32", "f", "r");
MULTIPLIER(Doubles, 8, double, double, "m16n8k8.row.col.f64.f64.f64.f64", "d", "d");
MULTIPLIER(Bytes, 1, int, unsigned, "m16n8k32.row.col.s32.s8.s8.s32", "r", "r");

// Sixteen lines of one instruction's terms, as the A of mma.sync. It serves as two of its B.
template <class M, int LINES, bool ALONG_K>
__device__ inline void load_fragment(typename M::Register (&to)[4], const char *tile, unsigned line,
                                     unsigned term) {
    using Layout = TileLayout<M::SIZE, LINES, ALONG_K>;
    unsigned lane = threadIdx.x % 32, start = __cvta_generic_to_shared(tile);
    if constexpr (!Layout::SUITS_LDMATRIX) {
#pragma unroll
        for (int i = 0; i < 4; i++)
            to[i] = *reinterpret_cast<const typename M::Register *>(
                tile + Layout::of(line + lane / 4 + i % 2 * 8, term + lane % 4 + i / 2 * 4));
    } else if constexpr (ALONG_K) {
        asm volatile(
            "ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
            : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
            : "r"(start + Layout::of(line + lane % 16, term + lane / 16 * (M::TERMS / 2))));
    } else {
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
                     : "r"(start + Layout::of(line + (lane & 8), term + lane % 8 + lane / 16 * 8)));
    }
    if constexpr (M::SIZE == 4) { // the instruction would cut the digits off
#pragma unroll
        for (int i = 0; i < 4; i++)
            asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(to[i]) : "f"(__uint_as_float(to[i])));
    }
}

constexpr int FOUR_WARPS = 128; // each has a quarter of the tile

template <class M, int ROWS, int COLUMNS, int STAGES, bool A_ALONG_K, bool B_ALONG_K>
__global__ void __launch_bounds__(FOUR_WARPS, STAGES > 2    ? 1
                                              : ROWS == 128 ? 4
                                                            : 7)
    multiply_fragments(PRODUCT_PARAMETERS(typename M::Sum)) {
    using T = typename M::Sum;
    using Ring = TileRing<M::SIZE, ROWS, COLUMNS, A_ALONG_K, B_ALONG_K, FOUR_WARPS, STAGES>;
    constexpr int DOWN = ROWS / 32, ACROSS = COLUMNS / 32;
    __c2cl_only_on_nvidia(); // cuda2cl-ignore C2CL0602
    TilePlace<ROWS, COLUMNS> tile(shape);
    char *memory = aligned_tiles();
    int terms = equals(alpha_factor.value(alpha_at), 0) ? 0 : tile.terms;
    Ring ring(shape, tile, a, b, __cvta_generic_to_shared(memory), terms);
    unsigned top = threadIdx.x / 32 % 2 * (ROWS / 2), left = threadIdx.x / 64 * (COLUMNS / 2);

    T sums[DOWN][2 * ACROSS][4] = {};
#pragma unroll 1
    for (int i = 0; i < STAGES - 1; i++)
        ring.fill();
    for (unsigned stage = 0; terms > 0; terms -= Ring::DEPTH, stage = Ring::after(stage)) {
        await_copies<STAGES - 2>();
        __syncthreads();
#pragma unroll
        for (int term = 0; term < Ring::DEPTH; term += M::TERMS) {
            typename M::Register x[DOWN][4], y[ACROSS][4];
#pragma unroll
            for (int i = 0; i < DOWN; i++)
                load_fragment<M, ROWS, A_ALONG_K>(x[i], memory + stage, top + 16 * i, term);
#pragma unroll
            for (int j = 0; j < ACROSS; j++)
                load_fragment<M, COLUMNS, B_ALONG_K>(y[j], memory + stage + Ring::B_START,
                                                     left + 16 * j, term);
            if (term == 0)
                ring.fill();
#pragma unroll
            for (int i = 0; i < DOWN; i++)
#pragma unroll
                for (int j = 0; j < 2 * ACROSS; j++)
                    M::add(sums[i][j], x[i], y[j / 2][j % 2], y[j / 2][j % 2 + 2]);
        }
    }

    __syncthreads();
#pragma unroll
    for (int i = 0; i < DOWN; i++)
#pragma unroll
        for (int j = 0; j < 2 * ACROSS; j++)
            Staged<T, ROWS>::put(memory, top + 16 * i, left + 8 * j, sums[i][j]);
    __syncthreads();
    Staged<T, ROWS>::template write<FOUR_WARPS>(
        memory, shape, tile, c, d, alpha_factor.value(alpha_at), beta_factor.value(beta_at));
}

template <class M, int ROWS, int COLUMNS, int STAGES>
static cudaError_t launch_fragments(const ProductLaunch *launch) {
    using T = typename M::Sum;
    auto kernel = multiply_fragments<M, ROWS, COLUMNS, STAGES, true, true>;
    if constexpr (M::SIZE > 1)
        kernel = FOR_LAYOUTS(launch->shape, multiply_fragments, M, ROWS, COLUMNS, STAGES);
    // Short products leave a stage unused, and then more blocks run at once.
    bool needs_one_stage = STAGES == 2 && launch->shape.k * M::SIZE <= ROW_BYTES;
    return launch_product<T>(kernel, TilePlace<ROWS, COLUMNS>::count(launch->shape), FOUR_WARPS,
                             needs_one_stage ? shared_bytes<T, ROWS, COLUMNS, 1>()
                                             : shared_bytes<T, ROWS, COLUMNS, STAGES>(),
                             launch);
}

template <class M, int ROWS, int COLUMNS, int STAGES>
static constexpr ProductKernel fragment_kernel(cudaDataType input, int resident, int rate,
                                               int overhead) {
    return {launch_fragments<M, ROWS, COLUMNS, STAGES>,
            input,
            Traits<typename M::Sum>::type,
            ROWS,
            COLUMNS,
            M::SIZE == 8 ? 90 : 80,
            INT_MAX,
            PIECES((shared_bytes<typename M::Sum, ROWS, COLUMNS, STAGES>()), 1024),
            resident,
            rate,
            overhead};
}

} // namespace cuda2cl

const ProductKernel *c2cl_tensor_kernels() {
    using namespace cuda2cl;
    static const ProductKernel kernels[] = {
        fragment_kernel<Halves, 128, 128, 3>(CUDA_R_16F, 2, 780, 170),
        fragment_kernel<Halves, 64, 64, 4>(CUDA_R_16F, 3, 620, 190),
        fragment_kernel<Halves, 128, 64, 2>(CUDA_R_16F, 4, 650, 70),
        fragment_kernel<Halves, 64, 64, 2>(CUDA_R_16F, 6, 500, 60),
        fragment_kernel<Bfloats, 128, 128, 3>(CUDA_R_16BF, 2, 780, 170),
        fragment_kernel<Bfloats, 64, 64, 4>(CUDA_R_16BF, 3, 620, 190),
        fragment_kernel<Bfloats, 128, 64, 2>(CUDA_R_16BF, 4, 650, 70),
        fragment_kernel<Bfloats, 64, 64, 2>(CUDA_R_16BF, 6, 500, 60),
        fragment_kernel<TensorFloats, 128, 128, 3>(CUDA_R_32F, 2, 300, 110),
        fragment_kernel<TensorFloats, 64, 64, 4>(CUDA_R_32F, 3, 215, 70),
        fragment_kernel<TensorFloats, 32, 32, 2>(CUDA_R_32F, 7, 110, 60),
        fragment_kernel<Doubles, 128, 64, 3>(CUDA_R_64F, 2, 105, 45),
        fragment_kernel<Doubles, 64, 32, 4>(CUDA_R_64F, 4, 110, 55),
        fragment_kernel<Doubles, 32, 32, 2>(CUDA_R_64F, 7, 70, 40),
        fragment_kernel<Bytes, 128, 128, 3>(CUDA_R_8I, 2, 2000, 300),
        fragment_kernel<Bytes, 64, 64, 4>(CUDA_R_8I, 3, 1100, 300),
        {}};
    return kernels;
}
