// Finds the runs of equal items.
#pragma once

#include "../detail/scan_by_key.cuh"

CUB_NAMESPACE_BEGIN
namespace detail {

struct Ones {
    __device__ int operator()(Count) { return 1; }
};

// A scan of the runs' lengths that counts only the runs of more than one item.
template <class Input, class Offsets, class Lengths, class Runs> struct LongRuns {
    using Sum = CountedRun<Count>;

    RunEnds<Input, Equality> ends;
    Offsets offsets;
    Lengths lengths;
    Runs runs;
    JoinRuns<cub::Sum> op;

    __device__ Sum load(Count i) {
        return {1, !ends(i) ? 0 : i == 0 || ends(i - 1) ? RUN_ENDS : RUN_ENDS + ONE_RUN};
    }
    __device__ Sum finish(Count, Sum &, Sum &through) { return through; }
    __device__ void store(Count i, Sum sum) {
        Count ended = sum.marks / ONE_RUN;
        if ((sum.marks & RUN_ENDS) && sum.value > 1) {
            offsets[ended - 1] = i + 1 - sum.value;
            lengths[ended - 1] = sum.value;
        }
        if (i + 1 == ends.count)
            runs[0] = ended;
    }
};

} // namespace detail

struct DeviceRunLengthEncode {
    template <class Input, class Unique, class Lengths, class Runs>
    static cudaError_t Encode(void *storage, size_t &bytes, Input input, Unique unique,
                              Lengths lengths, Runs runs, detail::Count count, C2CL_CUB_STREAM) {
        return detail::reduce_by_key<detail::Count>(storage, bytes, input, unique, detail::Ones(),
                                                    lengths, runs, Sum(), count, stream);
    }

    template <class Input, class Offsets, class Lengths, class Runs>
    static cudaError_t NonTrivialRuns(void *storage, size_t &bytes, Input input, Offsets offsets,
                                      Lengths lengths, Runs runs, detail::Count count,
                                      C2CL_CUB_STREAM) {
        using Job = detail::LongRuns<Input, Offsets, Lengths, Runs>;
        Job job{{input, {}, count}, offsets, lengths, runs, {}};
        return detail::scan_runs(storage, bytes, job, count, stream);
    }
};

CUB_NAMESPACE_END
