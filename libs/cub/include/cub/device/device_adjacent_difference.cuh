// The differences of items from their neighbours. The item without one is copied.
#pragma once

#include "../thread/thread_operators.cuh"
#include "device_for.cuh"

CUB_NAMESPACE_BEGIN
namespace detail {

// `side` is -1 for the left neighbour, and 1 for the right.
template <class Input, class Output, class Op> struct Subtract {
    Input input;
    Output output;
    Op op;
    Count count;
    int side;

    __device__ void operator()(Count i) {
        if (i + side >= 0 && i + side < count)
            output[i] = op(read(input, i), read(input, i + side));
        else
            output[i] = read(input, i);
    }
};

// In place, the neighbour of each tile is saved before any tile is written.
constexpr int DIFFERENCE_ITEMS = 8, DIFFERENCE_TILE = 256 * DIFFERENCE_ITEMS;

template <class Data> struct SaveNeighbours {
    Data data;
    value_t<Data> *saved;
    Count count;
    int side;

    __device__ void operator()(Count tile) {
        Count i = tile * DIFFERENCE_TILE + (side < 0 ? -1 : DIFFERENCE_TILE);
        if (i >= 0 && i < count)
            saved[tile] = data[i];
    }
};

template <class Data, class Op>
__global__ void __launch_bounds__(256) subtract_in_place(SaveNeighbours<Data> job, Op op) {
#ifdef __CUDA_ARCH__
    Count base = Count(blockIdx.x) * DIFFERENCE_TILE;
    value_t<Data> results[DIFFERENCE_ITEMS];
#pragma unroll
    for (int item = 0; item < DIFFERENCE_ITEMS; item++) {
        Count i = base + item * 256 + threadIdx.x, other = i + job.side;
        if (i < job.count)
            results[item] = job.data[i];
        if (i < job.count && other >= 0 && other < job.count) {
            bool inside = other >= base && other < base + DIFFERENCE_TILE;
            results[item] =
                op(results[item], inside ? read(job.data, other) : job.saved[blockIdx.x]);
        }
    }
    __syncthreads();
#pragma unroll
    for (int item = 0; item < DIFFERENCE_ITEMS; item++)
        if (base + item * 256 + threadIdx.x < job.count)
            job.data[base + item * 256 + threadIdx.x] = results[item];
#endif
}

} // namespace detail

struct DeviceAdjacentDifference {
#define C2CL_CUB_SUBTRACT(Name, SIDE)                                                              \
    template <class Input, class Output, class Op = Difference>                                    \
    static cudaError_t Name##Copy(void *storage, size_t &bytes, Input input, Output output,        \
                                  detail::Count count, Op op = {}, C2CL_CUB_STREAM) {              \
        detail::Subtract<Input, Output, Op> subtract{input, output, op, count, SIDE};              \
        return DeviceFor::Bulk(storage, bytes, count, subtract, stream);                           \
    }                                                                                              \
    template <class Data, class Op = Difference>                                                   \
    static cudaError_t Name(void *storage, size_t &bytes, Data data, detail::Count count,          \
                            Op op = {}, C2CL_CUB_STREAM) {                                         \
        return in_place(storage, bytes, data, count, op, SIDE, stream);                            \
    }
    C2CL_CUB_SUBTRACT(SubtractLeft, -1)
    C2CL_CUB_SUBTRACT(SubtractRight, 1)
#undef C2CL_CUB_SUBTRACT

  private:
    template <class Data, class Op>
    static cudaError_t in_place(void *storage, size_t &bytes, Data data, detail::Count count, Op op,
                                int side, cudaStream_t stream) {
        detail::Count tiles = DivideAndRoundUp(count, detail::DIFFERENCE_TILE);
        detail::Scratch scratch(storage, bytes);
        detail::SaveNeighbours<Data> job{data, scratch.take<detail::value_t<Data>>(tiles), count,
                                         side};
        if (!scratch.ready())
            return scratch.status();
        if (count <= 0)
            return cudaSuccess;
        detail::Launcher launch{stream, DeviceFor::Bulk(tiles, job, stream)};
        return launch(detail::subtract_in_place<Data, Op>, tiles, 256, job, op);
    }
};

CUB_NAMESPACE_END
