// Device-wide partitions. A predicate is called more than once for each item.
#pragma once

#include "../detail/select.cuh"

CUB_NAMESPACE_BEGIN
namespace detail {

// The other items fill the output from its end.
template <class Output, class Total> struct KeepBoth {
    Output output;
    Total total;
    Count count;

    template <class T> __device__ void operator()(T &item, Count i, bool chosen, Count place) {
        output[chosen ? place : count - 1 - (i - place)] = item;
    }
    __device__ void done(Count chosen) { total[0] = chosen; }
};

template <class First, class Second> struct InPart {
    First first;
    Second second;
    int part;

    template <class T> __device__ bool operator()(T &item, Count) {
        return part == (first(item) ? 0 : second(item) ? 1 : 2);
    }
};

template <class First, class Second, class Rest, class Totals> struct KeepPart {
    First first;
    Second second;
    Rest rest;
    Totals totals;
    int part;

    template <class T> __device__ void operator()(T &item, Count, bool chosen, Count place) {
        if (chosen && part == 0)
            first[place] = item;
        else if (chosen && part == 1)
            second[place] = item;
        else if (chosen)
            rest[place] = item;
    }
    __device__ void done(Count count) {
        if (part < 2)
            totals[part] = count;
    }
};

} // namespace detail

struct DevicePartition {
    template <class Input, class Flags, class Output, class Total>
    static cudaError_t Flagged(void *storage, size_t &bytes, Input input, Flags flags,
                               Output output, Total total, detail::Count count, C2CL_CUB_STREAM) {
        detail::FlagPasses<Flags> test{flags, {}};
        detail::KeepBoth<Output, Total> sink{output, total, count};
        return detail::select(storage, bytes, input, test, sink, count, stream);
    }

    template <class Input, class Output, class Total, class Predicate>
    static cudaError_t If(void *storage, size_t &bytes, Input input, Output output, Total total,
                          detail::Count count, Predicate predicate, C2CL_CUB_STREAM) {
        detail::ItemPasses<Predicate> test{predicate};
        detail::KeepBoth<Output, Total> sink{output, total, count};
        return detail::select(storage, bytes, input, test, sink, count, stream);
    }

    // The three-way partition is a selection for each part.
    template <class Input, class First, class Second, class Rest, class Totals, class InFirst,
              class InSecond>
    static cudaError_t If(void *storage, size_t &bytes, Input input, First first, Second second,
                          Rest rest, Totals totals, detail::Count count, InFirst in_first,
                          InSecond in_second, C2CL_CUB_STREAM) {
        for (int part = 0; part < 3; part++) {
            detail::InPart<InFirst, InSecond> test{in_first, in_second, part};
            detail::KeepPart<First, Second, Rest, Totals> sink{first, second, rest, totals, part};
            if (cudaError_t error =
                    detail::select(storage, bytes, input, test, sink, count, stream))
                return error;
        }
        return cudaSuccess;
    }
};

CUB_NAMESPACE_END
