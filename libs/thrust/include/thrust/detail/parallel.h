// The device back end's reductions and scans, which CUB carries out.
#ifndef CUDA2CL_THRUST_DETAIL_PARALLEL_H
#define CUDA2CL_THRUST_DETAIL_PARALLEL_H

#include <thrust/detail/parallel_memory.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>

#ifdef __CUDACC__

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>

THRUST_NAMESPACE_BEGIN
namespace detail {

namespace cub = CUB_NS_QUALIFIER;

namespace backend {

// Calls one of CUB's functions twice: for the size of its storage, and to run it.
template <class Call> void run_cub(const parallel &where, const char *failure, Call call) {
    std::size_t bytes = 0;
    cuda_cub::throw_on_error(call(nullptr, bytes), failure);
    temporary<char> storage(where, bytes);
    cuda_cub::throw_on_error(call(storage.get(), bytes), failure);
    backend::finish(where);
}

// The same for a call that leaves a result, which shares the allocation.
template <class T, class Call>
T result_of_cub(const parallel &where, const char *failure, Call call) {
    const std::size_t room = (sizeof(T) + 255) / 256 * 256;
    std::size_t bytes = 0;
    cuda_cub::throw_on_error(call(nullptr, bytes, static_cast<T *>(nullptr)), failure);
    temporary<char> storage(where, room + bytes);
    T *result = reinterpret_cast<T *>(storage.get());
    cuda_cub::throw_on_error(call(storage.get() + room, bytes, result), failure);
    return detail::read_device_value(where, result);
}

// An iterator over f(0), f(1) and so on.
template <class F> transform_iterator<F, counting_iterator<index>> computed(F f) {
    return {counting_iterator<index>(0), f};
}

template <class R, class F, class... Its> struct call_at;
template <class R, class F, class A> struct call_at<R, F, A> {
    F f;
    A a;
    THRUST_HD R operator()(index i) { return backend::call<R>(f, a + i); }
};
template <class R, class F, class A, class B> struct call_at<R, F, A, B> {
    F f;
    A a;
    B b;
    THRUST_HD R operator()(index i) { return backend::call<R>(f, a + i, b + i); }
};
template <class R, class F, class... Its> call_at<R, F, unwrapped<Its>...> calls(F f, Its... its) {
    return {f, backend::unwrap(its)...};
}

// CUB is given inputs whose `*` is a value, never a proxy.
template <class It, when<is_contiguous<It>::value> = 0> const value_of<It> *input(It it) {
    return backend::unwrap(it);
}
template <class It, when<!is_contiguous<It>::value> = 0> auto input(It it) {
    return backend::computed(element_at<It>{it});
}

// Fixes the type in which CUB accumulates, and lets the operator be non-const.
template <class T, class Op> struct giving {
    mutable Op op;
    template <class A, class B> THRUST_HD T operator()(A a, B b) const { return op(a, b); }
};

// A sum of numbers stays recognisable, since CUB has a faster way for it.
template <class T, class Element, class Op>
using is_plain_sum = flag<std::is_arithmetic<T>::value &&
                          (std::is_same<Op, plus<T>>::value ||
                           (std::is_same<Op, plus<>>::value && std::is_same<T, Element>::value))>;
template <class T, class It, class Op, when<is_plain_sum<T, value_of<It>, Op>::value> = 0>
plus<T> accumulating(Op) {
    return {};
}
template <class T, class It, class Op, when<!is_plain_sum<T, value_of<It>, Op>::value> = 0>
giving<T, Op> accumulating(Op op) {
    return {op};
}

// Selections read ahead of what they write, so one that is asked to work in place reads a copy.
template <class It> class unaliased {
  public:
    template <class... Outs>
    unaliased(const parallel &where, It first, index count, Outs... outs)
        : first_(backend::unwrap(first)),
          copy_(where, is_among(first_, backend::unwrap(outs)...) ? count : 0) {
        use_copy(where, count, is_contiguous<It>());
    }
    unwrapped<It> get() const { return first_; }

  private:
    template <class T, class U> static bool same(T *a, U *b) { return (const void *)a == b; }
    template <class A, class B> static bool same(const A &, const B &) { return false; }
    template <class... Outs> static bool is_among(unwrapped<It> first, Outs... outs) {
        bool found = false;
        in_order{(found |= same(first, outs))...};
        return found;
    }
    void use_copy(const parallel &, index, false_type) {}
    void use_copy(const parallel &where, index count, true_type) {
        if (!copy_.get())
            return;
        detail::copy_bytes(where, copy_.get(), first_, count * sizeof *first_, cudaMemcpyDefault);
        first_ = copy_.get();
    }

    unwrapped<It> first_;
    temporary<value_of<It>> copy_;
};

template <class F, class T> struct put_result_of {
    F f;
    T value;
    THRUST_HD void operator()(index &result) { result = f(value); }
};
template <class F, class T> index evaluate(const parallel &where, F f, T value) {
    temporary<index> result(where, 1);
    backend::each(where, result.get(), counted{1}, put_result_of<F, T>{f, value});
    return result.read();
}

template <class It, class T, class Op>
T reduce(const parallel &where, It first, It last, T init, Op op) {
    if (first == last)
        return init;
    using sum = std::decay_t<call_result<Op, T &, value_of<It> &>>;
    return backend::result_of_cub<T>(
        where, "reduce failed", [&](void *storage, std::size_t &bytes, T *result) {
            return cub::DeviceReduce::Reduce(
                storage, bytes, backend::input(first), result, index(last - first),
                backend::accumulating<sum, It>(op), init, where.stream);
        });
}

template <class F, class T, class Op>
T reduce_computed(const parallel &where, F f, index count, T init, Op op) {
    auto terms = backend::computed(f);
    return backend::reduce(where, terms, terms + count, init, op);
}

template <class It, class T, class Op, class F, class... More>
T transform_reduce(const parallel &where, It first, It last, T init, Op op, F f, More... more) {
    return backend::reduce_computed(where, backend::calls<T>(f, first, more...), last - first, init,
                                    op);
}

// Only positions before the best so far are tested.
template <class Test> struct lower_if {
    Test passes;
    index start;
    unsigned *least;
    THRUST_HD void operator()(index i) {
#ifdef __CUDA_ARCH__
        if (i < *static_cast<volatile unsigned *>(least) && passes(start + i))
            atomicMin(least, static_cast<unsigned>(i));
#endif
    }
};

// Searches a piece at a time, so it can stop early and needs only 32-bit atomics.
template <class Test> index first_passing(parallel where, index count, Test passes) {
    const index piece = 1 << 24;
    if (count == 0)
        return 0;
    where.waits = false;
    temporary<unsigned> least(where, 1);
    cuda_cub::throw_on_error(cudaMemsetAsync(least.get(), 0xff, sizeof(unsigned), where.stream),
                             "find_if failed");
    for (index start = 0; start < count; start += piece) {
        backend::each(where, counting_iterator<index>(), counted{thrust::min(piece, count - start)},
                      lower_if<Test>{passes, start, least.get()});
        index found = least.read();
        if (found < piece)
            return start + found;
    }
    return count;
}

template <class It, class Predicate, class... More>
It find_if(const parallel &where, It first, It last, Predicate wanted, More &...more) {
    index found =
        backend::first_passing(where, last - first, backend::calls<bool>(wanted, first, more...));
    in_order{(more += found, 0)...};
    return first + found;
}

template <class T> struct candidate {
    T value;
    index position; // negative for none
};
template <class It> struct candidate_at {
    It first;
    THRUST_HD candidate<value_of<It>> operator()(index i) const { return {*(first + i), i}; }
};
template <class Less> struct first_least {
    Less before;
    template <class T> THRUST_HD candidate<T> operator()(candidate<T> &a, candidate<T> &b) {
        if (a.position < 0 || b.position < 0)
            return a.position < 0 ? b : a;
        if (a.position < b.position)
            return before(b.value, a.value) ? b : a;
        return before(a.value, b.value) ? a : b;
    }
};
template <class It, class Less>
It min_element(const parallel &where, It first, It last, Less before) {
    if (first == last)
        return last;
    // The element's type need not have a default constructor.
    using best = candidate<value_of<It>>;
    alignas(best) unsigned char zeros[sizeof(best)] = {};
    best &none = *static_cast<best *>(static_cast<void *>(zeros));
    none.position = -1;
    return first + backend::reduce_computed(where,
                                            candidate_at<unwrapped<It>>{backend::unwrap(first)},
                                            last - first, none, first_least<Less>{before})
                       .position;
}

template <class Out, class Call> Out scan(const parallel &where, index count, Out out, Call call) {
    if (count != 0)
        backend::run_cub(where, "scan failed", [&](void *storage, std::size_t &bytes) {
            return call(storage, bytes, backend::unwrap(out), count);
        });
    return out + count;
}

template <class It, class Out, class Op>
Out inclusive_scan(const parallel &where, It first, It last, Out out, Op op) {
    return backend::scan(
        where, last - first, out, [&](void *storage, std::size_t &bytes, auto to, index count) {
            return cub::DeviceScan::InclusiveScan(storage, bytes, backend::input(first), to,
                                                  backend::accumulating<value_of<It>, It>(op),
                                                  count, where.stream);
        });
}

template <class It, class Out, class T, class Op>
Out inclusive_scan(const parallel &where, It first, It last, Out out, T init, Op op) {
    return backend::scan(
        where, last - first, out, [&](void *storage, std::size_t &bytes, auto to, index count) {
            return cub::DeviceScan::InclusiveScanInit(storage, bytes, backend::input(first), to,
                                                      backend::accumulating<T, It>(op), init, count,
                                                      where.stream);
        });
}

template <class It, class Out, class T, class Op>
Out exclusive_scan(const parallel &where, It first, It last, Out out, T init, Op op) {
    return backend::scan(
        where, last - first, out, [&](void *storage, std::size_t &bytes, auto to, index count) {
            return cub::DeviceScan::ExclusiveScan(storage, bytes, backend::input(first), to,
                                                  backend::accumulating<T, It>(op), init, count,
                                                  where.stream);
        });
}

// reduce_by_key scans a value together with the number of runs that have started.
template <class T> struct in_run {
    T value;
    index runs;
};
template <class Op> struct join_runs {
    Op op;
    template <class T> THRUST_HD in_run<T> operator()(in_run<T> &a, in_run<T> &b) {
        if (b.runs != 0)
            return {b.value, a.runs + b.runs};
        return {static_cast<T>(op(a.value, b.value)), a.runs};
    }
};
template <class Keys, class Equal> struct starts_run {
    Keys keys;
    Equal same;
    THRUST_HD bool operator()(index i) {
        if (i == 0)
            return true;
        value_of<Keys> previous = *(keys + (i - 1)), key = *(keys + i);
        return !same(previous, key);
    }
};
template <class Keys, class Equal>
starts_run<unwrapped<Keys>, Equal> run_starts(Keys keys, Equal same) {
    return {backend::unwrap(keys), same};
}
template <class Starts, class Values> struct value_in_run {
    Starts starts;
    Values values;
    THRUST_HD in_run<value_of<Values>> operator()(index i) { return {*(values + i), starts(i)}; }
};

template <class Keys, class Values, class Out, class Equal, class Op>
Out inclusive_scan_by_key(const parallel &where, Keys keys, Keys last, Values values, Out out,
                          Equal same, Op op) {
    return backend::scan(
        where, last - keys, out, [&](void *storage, std::size_t &bytes, auto to, index count) {
            return cub::DeviceScan::InclusiveScanByKey(
                storage, bytes, backend::input(keys), backend::input(values), to,
                giving<value_of<Values>, Op>{op}, count, giving<bool, Equal>{same}, where.stream);
        });
}

template <class Keys, class Values, class Out, class T, class Equal, class Op>
Out exclusive_scan_by_key(const parallel &where, Keys keys, Keys last, Values values, Out out,
                          T init, Equal same, Op op) {
    return backend::scan(
        where, last - keys, out, [&](void *storage, std::size_t &bytes, auto to, index count) {
            return cub::DeviceScan::ExclusiveScanByKey(
                storage, bytes, backend::input(keys), backend::input(values), to, giving<T, Op>{op},
                init, count, giving<bool, Equal>{same}, where.stream);
        });
}

template <class Starts, class KeysOut, class Out> struct put_run {
    Starts starts;
    KeysOut keys_out;
    Out out;
    index count, *runs;
    template <class T> THRUST_HD void operator()(index i, const in_run<T> &sum) {
        if (starts(i))
            *(keys_out + (sum.runs - 1)) = element_at<decltype(starts.keys)>{starts.keys}(i);
        if (i + 1 == count || starts(i + 1))
            *(out + (sum.runs - 1)) = sum.value;
        if (i + 1 == count)
            *runs = sum.runs;
    }
};

template <class Keys, class Values, class KeysOut, class Out, class Equal, class Op>
pair<KeysOut, Out> reduce_by_key(const parallel &where, Keys keys, Keys last, Values values,
                                 KeysOut keys_out, Out out, Equal same, Op op) {
    index count = last - keys;
    if (count == 0)
        return {keys_out, out};
    unaliased<Keys> safe_keys(where, keys, count, keys_out, out);
    unaliased<Values> safe_values(where, values, count, keys_out, out);
    temporary<index> runs(where, 1);
    auto starts = backend::run_starts(safe_keys.get(), same);
    auto terms = backend::computed(
        value_in_run<decltype(starts), unwrapped<Values>>{starts, safe_values.get()});
    put_run<decltype(starts), unwrapped<KeysOut>, unwrapped<Out>> put = {
        starts, backend::unwrap(keys_out), backend::unwrap(out), count, runs.get()};
    backend::inclusive_scan(where, terms, terms + count, thrust::make_tabulate_output_iterator(put),
                            join_runs<Op>{op});
    index found = runs.read();
    return {keys_out + found, out + found};
}

template <class T, class Op> struct put_difference {
    const T *elements;
    Op op;
    template <class To> THRUST_HD void operator()(To &&to, index i) {
        T element = elements[i];
        if (i == 0) {
            to = element;
            return;
        }
        T previous = elements[i - 1];
        to = op(element, previous);
    }
};
template <class It, class Out, class Op>
Out adjacent_difference(const parallel &where, It first, It last, Out out, Op op) {
    copy_of<It> elements(where, first, last - first);
    counting_iterator<index> positions;
    return backend::each(where, out, counted{last - first},
                         put_difference<value_of<It>, Op>{elements.get(), op}, positions);
}

} // namespace backend
} // namespace detail
THRUST_NAMESPACE_END

#endif

#endif
