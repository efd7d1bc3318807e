// Device-wide selection, which keeps the items' order. A predicate is called twice for each item.
#pragma once

#include "../detail/select.cuh"
#include "device_for.cuh"

CUB_NAMESPACE_BEGIN
namespace detail {

template <class Keys, class Equal> struct StartsRun {
    Keys keys;
    Equal equal;
    template <class T> __device__ bool operator()(T &key, Count i) {
        return i == 0 || !equal(read(keys, i - 1), key);
    }
};

// Reads keys with their values, and writes the chosen pairs.
template <class Keys, class Values> struct PairsOf {
    using value_type = KeyValuePair<value_t<Keys>, value_t<Values>>;
    using reference = value_type;
    using pointer = void;
    using difference_type = Count;
    using iterator_category = std::input_iterator_tag;

    Keys keys;
    Values values;
    __device__ value_type operator[](Count i) { return value_type(read(keys, i), read(values, i)); }
};

template <class Test> struct KeyPasses {
    Test test;
    template <class Pair> __device__ bool operator()(Pair &pair, Count i) {
        return test(pair.key, i);
    }
};

template <class Keys, class Values, class Total> struct KeepChosenPairs {
    Keys keys;
    Values values;
    Total total;

    template <class Pair> __device__ void operator()(Pair &pair, Count, bool chosen, Count place) {
        if (chosen) {
            keys[place] = pair.key;
            values[place] = pair.value;
        }
    }
    __device__ void done(Count count) { total[0] = count; }
};

template <class T, class Data, class Total> struct CopyChosenBack {
    const T *chosen;
    const Count *count;
    Data data;
    Total total;

    __device__ void operator()(Count i) {
        if (i < *count)
            data[i] = chosen[i];
        if (i == 0)
            total[0] = *count;
    }
};

} // namespace detail

struct DeviceSelect {
    template <class Input, class Flags, class Output, class Total>
    static cudaError_t Flagged(void *storage, size_t &bytes, Input input, Flags flags,
                               Output output, Total total, detail::Count count, C2CL_CUB_STREAM) {
        return FlaggedIf(storage, bytes, input, flags, output, total, count, CastOp<bool>(),
                         stream);
    }
    template <class Data, class Flags, class Total>
    static cudaError_t Flagged(void *storage, size_t &bytes, Data data, Flags flags, Total total,
                               detail::Count count, C2CL_CUB_STREAM) {
        return in_place(storage, bytes, data, detail::FlagPasses<Flags>{flags, {}}, total, count,
                        stream);
    }

    template <class Input, class Flags, class Output, class Total, class Predicate>
    static cudaError_t FlaggedIf(void *storage, size_t &bytes, Input input, Flags flags,
                                 Output output, Total total, detail::Count count,
                                 Predicate predicate, C2CL_CUB_STREAM) {
        detail::FlagPasses<Flags, Predicate> test{flags, predicate};
        return copy(storage, bytes, input, test, output, total, count, stream);
    }
    template <class Data, class Flags, class Total, class Predicate>
    static cudaError_t FlaggedIf(void *storage, size_t &bytes, Data data, Flags flags, Total total,
                                 detail::Count count, Predicate predicate, C2CL_CUB_STREAM) {
        detail::FlagPasses<Flags, Predicate> test{flags, predicate};
        return in_place(storage, bytes, data, test, total, count, stream);
    }

    template <class Input, class Output, class Total, class Predicate>
    static cudaError_t If(void *storage, size_t &bytes, Input input, Output output, Total total,
                          detail::Count count, Predicate predicate, C2CL_CUB_STREAM) {
        detail::ItemPasses<Predicate> test{predicate};
        return copy(storage, bytes, input, test, output, total, count, stream);
    }
    template <class Data, class Total, class Predicate>
    static cudaError_t If(void *storage, size_t &bytes, Data data, Total total, detail::Count count,
                          Predicate predicate, C2CL_CUB_STREAM) {
        detail::ItemPasses<Predicate> test{predicate};
        return in_place(storage, bytes, data, test, total, count, stream);
    }

    template <class Input, class Output, class Total>
    static cudaError_t Unique(void *storage, size_t &bytes, Input input, Output output, Total total,
                              detail::Count count, C2CL_CUB_STREAM) {
        detail::StartsRun<Input, Equality> test{input, {}};
        return copy(storage, bytes, input, test, output, total, count, stream);
    }

    template <class Keys, class Values, class KeysOut, class ValuesOut, class Total, class Equal,
              class = std::enable_if_t<!std::is_convertible<Equal, cudaStream_t>::value &&
                                       !std::is_integral<Equal>::value>>
    static cudaError_t UniqueByKey(void *storage, size_t &bytes, Keys keys, Values values,
                                   KeysOut keys_out, ValuesOut values_out, Total total,
                                   detail::Count count, Equal equal, C2CL_CUB_STREAM) {
        detail::PairsOf<Keys, Values> pairs{keys, values};
        detail::KeyPasses<detail::StartsRun<Keys, Equal>> test{{keys, equal}};
        detail::KeepChosenPairs<KeysOut, ValuesOut, Total> sink{keys_out, values_out, total};
        bool same = detail::same_place(keys, keys_out) || detail::same_place(values, values_out);
        return detail::select(storage, bytes, pairs, test, sink, count, stream, same);
    }
    template <class Keys, class Values, class KeysOut, class ValuesOut, class Total>
    static cudaError_t UniqueByKey(void *storage, size_t &bytes, Keys keys, Values values,
                                   KeysOut keys_out, ValuesOut values_out, Total total,
                                   detail::Count count, C2CL_CUB_STREAM) {
        return UniqueByKey(storage, bytes, keys, values, keys_out, values_out, total, count,
                           Equality(), stream);
    }

  private:
    template <class Input, class Test, class Output, class Total>
    static cudaError_t copy(void *storage, size_t &bytes, Input input, Test test, Output output,
                            Total total, detail::Count count, cudaStream_t stream) {
        detail::KeepChosen<Output, Total> sink{output, total};
        return detail::select(storage, bytes, input, test, sink, count, stream,
                              detail::same_place(input, output));
    }

    // A block cannot know when the earlier ones have read their items, so the chosen ones go
    // through temporary storage.
    template <class Data, class Test, class Total>
    static cudaError_t in_place(void *storage, size_t &bytes, Data data, Test test, Total total,
                                detail::Count count, cudaStream_t stream) {
        using T = detail::value_t<Data>;
        detail::Chunks chunks = detail::select_chunks_of<Data>(count, false);
        detail::Scratch scratch(storage, bytes);
        T *chosen = scratch.take<T>(count);
        unsigned *counts = scratch.take<unsigned>(chunks.count - 1);
        detail::Count *found = scratch.take<detail::Count>(1);
        if (!scratch.ready())
            return scratch.status();

        detail::KeepChosen<T *, detail::Count *> sink{chosen, found};
        if (cudaError_t error = detail::launch_select(counts, data, test, sink, chunks, stream))
            return error;
        detail::CopyChosenBack<T, Data, Total> copy_back{chosen, found, data, total};
        return DeviceFor::Bulk(detail::greater<detail::Count>(count, 1), copy_back, stream);
    }
};

CUB_NAMESPACE_END
