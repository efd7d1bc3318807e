// Reductions over a logical warp. The result is in the first lane, and operands keep their order.
#pragma once

#include "../detail/lanes.cuh"
#include "../thread/thread_operators.cuh"

CUB_NAMESPACE_BEGIN
namespace detail {

// Each lane gets the reduction of the lanes from its own up to `end`.
template <int WIDTH, class T, class Op>
__device__ T reduce_lanes(T value, Op &op, int lane, int end, unsigned mask) {
    for (int step = 1; step < WIDTH; step *= 2) {
        T later = shuffle<Shuffle::down, WIDTH>(value, step, mask);
        if (lane + step < end)
            value = op(value, later);
    }
    return value;
}

// The same for the first lane alone, which lets 32-bit sums take one instruction.
template <int WIDTH, class T, class Op>
__device__ T reduce_warp(T value, Op &op, int lane, int end, unsigned mask) {
    if constexpr (IsSum<Op, T>::value && std::is_integral<T>::value && sizeof(T) == 4 &&
                  WIDTH == 32)
        return __reduce_add_sync(mask, lane < end ? value : T(0));
    else
        return reduce_lanes<WIDTH>(value, op, lane, end, mask);
}

template <class T, int COUNT, class Op> __device__ T reduce_items(const T (&items)[COUNT], Op &op) {
    T result = items[0];
#pragma unroll
    for (int i = 1; i < COUNT; i++)
        result = op(result, items[i]);
    return result;
}

} // namespace detail

template <class T, int LOGICAL_WARP_THREADS = 32, int LEGACY_PTX_ARCH = 0> class WarpReduce {
    using Warp = detail::LogicalWarp<LOGICAL_WARP_THREADS>;

  public:
    struct TempStorage {};

    __device__ WarpReduce(TempStorage &) {}

    template <class Op> __device__ T Reduce(T input, Op op, int valid = LOGICAL_WARP_THREADS) {
        int end = detail::lesser(valid, LOGICAL_WARP_THREADS);
        return detail::reduce_warp<Warp::WIDTH>(input, op, Warp::lane(), end, Warp::mask());
    }
    template <int ITEMS, class Op> __device__ T Reduce(const T (&inputs)[ITEMS], Op op) {
        return Reduce(detail::reduce_items(inputs, op), op);
    }

#define C2CL_CUB_REDUCTION(Name)                                                                   \
    __device__ T Name(T input, int valid = LOGICAL_WARP_THREADS) {                                 \
        return Reduce(input, cub::Name(), valid);                                                  \
    }                                                                                              \
    template <int ITEMS> __device__ T Name(const T(&inputs)[ITEMS]) {                              \
        return Reduce(inputs, cub::Name());                                                        \
    }
    C2CL_CUB_REDUCTION(Sum)
    C2CL_CUB_REDUCTION(Max)
    C2CL_CUB_REDUCTION(Min)
#undef C2CL_CUB_REDUCTION

    template <class Flag, class Op> __device__ T HeadSegmentedReduce(T input, Flag head, Op op) {
        return reduce_to_tail(input, flagged_lanes(head) >> 1, op);
    }
    template <class Flag, class Op> __device__ T TailSegmentedReduce(T input, Flag tail, Op op) {
        return reduce_to_tail(input, flagged_lanes(tail), op);
    }
    template <class Flag> __device__ T HeadSegmentedSum(T input, Flag head) {
        return HeadSegmentedReduce(input, head, cub::Sum());
    }
    template <class Flag> __device__ T TailSegmentedSum(T input, Flag tail) {
        return TailSegmentedReduce(input, tail, cub::Sum());
    }

  private:
    static __device__ unsigned flagged_lanes(bool flag) {
        return (__ballot_sync(Warp::mask(), flag) & Warp::mask()) >> Warp::first_lane();
    }

    template <class Op> static __device__ T reduce_to_tail(T input, unsigned tails, Op op) {
        int lane = Warp::lane();
        int end = lane + __ffs((tails | 1u << (LOGICAL_WARP_THREADS - 1)) >> lane);
        return detail::reduce_lanes<Warp::WIDTH>(input, op, lane, end, Warp::mask());
    }
};

CUB_NAMESPACE_END
