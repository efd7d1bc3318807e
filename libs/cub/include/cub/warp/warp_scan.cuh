// Prefix scans over a logical warp.
#pragma once

#include "../detail/lanes.cuh"
#include "../thread/thread_operators.cuh"

CUB_NAMESPACE_BEGIN
namespace detail {

// The inclusive scan of the first `valid` lanes. The operator never sees the others' values.
template <int WIDTH, class T, class Op>
__device__ T scan_lanes(T value, Op &op, int lane, unsigned mask, int valid = 32) {
    for (int step = 1; step < WIDTH; step *= 2) {
        T earlier = shuffle<Shuffle::up, WIDTH>(value, step, mask);
        if (lane >= step && lane < valid)
            value = op(earlier, value);
    }
    return value;
}

} // namespace detail

template <class T, int LOGICAL_WARP_THREADS = 32, int LEGACY_PTX_ARCH = 0> class WarpScan {
    using Warp = detail::LogicalWarp<LOGICAL_WARP_THREADS>;

  public:
    struct TempStorage {};

    __device__ WarpScan(TempStorage &) {}

    __device__ T Broadcast(T input, unsigned lane) {
        return detail::shuffle<detail::Shuffle::index, Warp::WIDTH>(input, lane, Warp::mask());
    }

    template <class Op> __device__ void InclusiveScan(T input, T &output, Op op) {
        output = detail::scan_lanes<Warp::WIDTH>(input, op, Warp::lane(), Warp::mask());
    }
    template <class Op> __device__ void InclusiveScan(T input, T &output, Op op, T &aggregate) {
        InclusiveScan(input, output, op);
        aggregate = Broadcast(output, LOGICAL_WARP_THREADS - 1);
    }
    template <class Op> __device__ void InclusiveScan(T input, T &output, T initial, Op op) {
        InclusiveScan(input, output, op);
        output = op(initial, output);
    }
    template <class Op>
    __device__ void InclusiveScan(T input, T &output, T initial, Op op, T &aggregate) {
        InclusiveScan(input, output, op, aggregate);
        output = op(initial, output);
    }

    template <class Op> __device__ void ExclusiveScan(T input, T &output, Op op) {
        Scan(input, input, output, op);
    }
    template <class Op> __device__ void ExclusiveScan(T input, T &output, Op op, T &aggregate) {
        Scan(input, input, output, op);
        aggregate = Broadcast(input, LOGICAL_WARP_THREADS - 1);
    }
    template <class Op> __device__ void ExclusiveScan(T input, T &output, T initial, Op op) {
        Scan(input, input, output, initial, op);
    }
    template <class Op>
    __device__ void ExclusiveScan(T input, T &output, T initial, Op op, T &aggregate) {
        ExclusiveScan(input, output, op, aggregate);
        output = Warp::lane() == 0 ? initial : T(op(initial, output));
    }

    template <class Op> __device__ void Scan(T input, T &inclusive, T &exclusive, Op op) {
        InclusiveScan(input, inclusive, op);
        exclusive = previous(inclusive);
    }
    template <class Op>
    __device__ void Scan(T input, T &inclusive, T &exclusive, T initial, Op op) {
        InclusiveScan(input, inclusive, initial, op);
        exclusive = previous(inclusive);
        if (Warp::lane() == 0)
            exclusive = initial;
    }

    __device__ void InclusiveSum(T input, T &output) { InclusiveScan(input, output, Sum()); }
    __device__ void InclusiveSum(T input, T &output, T &aggregate) {
        InclusiveScan(input, output, Sum(), aggregate);
    }
    __device__ void ExclusiveSum(T input, T &output) { ExclusiveScan(input, output, T{}, Sum()); }
    __device__ void ExclusiveSum(T input, T &output, T &aggregate) {
        ExclusiveScan(input, output, T{}, Sum(), aggregate);
    }

  private:
    static __device__ T previous(T value) {
        return detail::shuffle<detail::Shuffle::up, Warp::WIDTH>(value, 1, Warp::mask());
    }
};

CUB_NAMESPACE_END
