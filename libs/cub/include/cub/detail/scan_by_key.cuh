// Jobs for the device-wide scan that work on runs of equal keys.
//
// An item looks at the key after its own. That one is still there when the results replace the
// keys, except at the end of a chunk, where the second launch does not need the answer.
#pragma once

#include "scan.cuh"

CUB_NAMESPACE_BEGIN
namespace detail {

// The sum of a range of items.
template <class T> struct Run {
    T value;        // of the last run that the range reaches
    unsigned marks; // RUN_ENDS and RUN_CUT
};

// The same with the number of runs that end in the range, times 4, in `marks`.
template <class T> struct CountedRun {
    T value;
    unsigned long long marks;
};

constexpr unsigned RUN_ENDS = 1; // the range's last item ends its run
constexpr unsigned RUN_CUT = 2;  // an earlier item of the range ends a run
constexpr unsigned ONE_RUN = 4;

template <class Op> struct JoinRuns {
    Op op;

    template <class Sum> __device__ Sum operator()(const Sum &a, const Sum &b) {
        Sum sum = b;
        if (!(a.marks & RUN_ENDS) && !(b.marks & RUN_CUT))
            sum.value = op(a.value, b.value);
        sum.marks += a.marks / ONE_RUN * ONE_RUN;
        if (a.marks % ONE_RUN)
            sum.marks |= RUN_CUT;
        return sum;
    }
};

template <class Keys, class Equal> struct RunEnds {
    Keys keys;
    Equal equal;
    Count count;

    __device__ bool operator()(Count i) {
        return i + 1 == count || !equal(read(keys, i), read(keys, i + 1));
    }
};

// It is exclusive if there is an initial value.
template <class T, class Ends, class Input, class Output, class Op, class Initial>
struct ScanByKey {
    using Sum = Run<T>;

    Ends ends;
    Input input;
    Output output;
    JoinRuns<Op> op;
    Initial initial;

    __device__ Sum load(Count i) {
        return {static_cast<T>(read(input, i)), ends(i) ? RUN_ENDS : 0};
    }
    __device__ Sum finish(Count i, Sum &before, Sum &through) {
        if constexpr (IsNull<Initial>::value) {
            return through;
        } else {
            T result = initial;
            if (i > 0 && !(before.marks & RUN_ENDS))
                result = op.op(result, before.value);
            return {result, 0};
        }
    }
    __device__ void store(Count i, Sum result) { output[i] = result.value; }
};

template <class T, class Ends, class Source, class Unique, class Output, class Runs, class Op>
struct ReduceByKey {
    using Sum = CountedRun<T>;

    Ends ends;
    Source source;
    Unique unique;
    Output output;
    Runs runs;
    JoinRuns<Op> op;

    __device__ Sum load(Count i) {
        return {static_cast<T>(source(i)), ends(i) ? RUN_ENDS + ONE_RUN : 0};
    }
    __device__ Sum finish(Count, Sum &, Sum &through) { return through; }
    // A run is named by its first key.
    __device__ void store(Count i, Sum sum) {
        Count ended = sum.marks / ONE_RUN;
        if (i == 0)
            unique[0] = read(ends.keys, 0);
        if (!(sum.marks & RUN_ENDS))
            return;
        output[ended - 1] = sum.value;
        if (i + 1 < ends.count)
            unique[ended] = read(ends.keys, i + 1);
        else
            runs[0] = ended;
    }
};

template <class Output> __global__ void store_zero(Output output) { output[0] = 0; }

// Scans, or reports that an empty input has no runs.
template <class Job>
cudaError_t scan_runs(void *storage, size_t &bytes, Job job, Count count, cudaStream_t stream) {
    cudaError_t error = scan(storage, bytes, job, count, stream);
    if (error != cudaSuccess || !storage || count > 0)
        return error;
    return Launcher{stream}(store_zero<decltype(job.runs)>, 1, 1, job.runs);
}

template <class T, class Keys, class Unique, class Source, class Output, class Runs, class Op>
cudaError_t reduce_by_key(void *storage, size_t &bytes, Keys keys, Unique unique, Source source,
                          Output output, Runs runs, Op op, Count count, cudaStream_t stream) {
    using Job = ReduceByKey<T, RunEnds<Keys, Equality>, Source, Unique, Output, Runs, Op>;
    Job job{{keys, {}, count}, source, unique, output, runs, {op}};
    return scan_runs(storage, bytes, job, count, stream);
}

} // namespace detail
CUB_NAMESPACE_END
