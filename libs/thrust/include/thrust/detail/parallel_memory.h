// The device back end's memory: temporary storage, the kernel that visits each element, and copies
// within the device and between it and the host. What needs no kernel also works in a .cpp file.
#ifndef CUDA2CL_THRUST_DETAIL_PARALLEL_MEMORY_H
#define CUDA2CL_THRUST_DETAIL_PARALLEL_MEMORY_H

#include <thrust/detail/sequential.h>

#include <cuda2cl/library.h>
#include <vector>

THRUST_NAMESPACE_BEGIN
namespace detail {
namespace backend {

template <class T> struct is_bitwise : std::is_trivially_copyable<T> {};
template <class... T> struct is_bitwise<tuple<T...>> : all<is_bitwise<T>::value...> {};
template <class A, class B> struct is_bitwise<pair<A, B>> : is_bitwise<tuple<A, B>> {};

// Turns an iterator over contiguous memory into a plain pointer, and leaves others as they are.
template <class It, class = void> struct unwrapper {
    static It get(It it) { return it; }
};
template <class It> struct unwrapper<It, void_t<typename It::raw_pointer>> {
    static auto get(It it) { return it.get(); }
};
template <class Pointer> struct unwrapper<normal_iterator<Pointer>> {
    static auto get(normal_iterator<Pointer> it) { return thrust::raw_pointer_cast(it.base()); }
};
#ifdef __GLIBCXX__
template <class T, class Container> struct unwrapper<__gnu_cxx::__normal_iterator<T *, Container>> {
    static T *get(__gnu_cxx::__normal_iterator<T *, Container> it) { return it.base(); }
};
#endif
template <class It> auto unwrap(It it) { return unwrapper<It>::get(it); }
template <class It> using unwrapped = decltype(unwrapper<It>::get(std::declval<It>()));
template <class It> using is_contiguous = std::is_pointer<unwrapped<It>>;

template <class It, class T = value_of<It>>
using is_bitwise_array =
    flag<is_contiguous<It>::value &&
         is_bitwise<std::conditional_t<is_contiguous<It>::value, T, int>>::value>;
template <class From, class To>
using copies_as_bytes =
    flag<is_bitwise_array<From>::value && std::is_same<value_of<From> *, unwrapped<To>>::value>;

inline void finish(const parallel &where) {
    if (where.waits)
        cuda_cub::throw_on_error(cudaStreamSynchronize(where.stream), "failed to synchronize");
}

// Device memory for the length of an algorithm. Its elements are not constructed.
template <class T> class temporary {
  public:
    temporary(const parallel &where, index count) : where_(where), bytes_(count * sizeof(T)) {
        if (bytes_ != 0 && where.allocate)
            block_ = where.allocate(where.allocator, bytes_);
        else if (bytes_ != 0)
            cuda_cub::throw_on_failed_allocation(cudaMalloc(&block_, bytes_));
    }
    temporary(const temporary &) = delete;
    ~temporary() {
        if (block_ && where_.allocate)
            where_.deallocate(where_.allocator, block_, bytes_);
        else if (block_)
            cudaFree(block_);
    }
    T *get() const { return static_cast<T *>(block_); }
    T read() const { return detail::read_device_value(where_, get()); }

  private:
    parallel where_;
    std::size_t bytes_;
    void *block_ = nullptr;
};

#ifdef __CUDACC__

constexpr int block_threads = 256;

// A small range gets a thread for each element, in case the function is slow.
inline int elements_per_thread(index count) { return count < 1 << 20 ? 1 : 4; }

template <class... Parameters, class... Arguments>
void launch_tiles(const parallel &where, void (*kernel)(index, int, Parameters...), index count,
                  Arguments... arguments) {
    if (count <= 0)
        return;
    int tile = elements_per_thread(count) * block_threads;
    unsigned blocks = static_cast<unsigned>((count + tile - 1) / tile);
    cuda_cub::throw_on_error(c2cl::launch_kernel(kernel, blocks, block_threads, 0, where.stream,
                                                 count, tile, arguments...),
                             "parallel_for failed");
    backend::finish(where);
}

template <class F, class... Its>
__global__ void for_each_kernel(index count, int tile, F f, Its... its) {
#ifdef __CUDA_ARCH__
    index start = static_cast<index>(blockIdx.x) * tile;
    index end = start + tile < count ? start + tile : count;
    for (index i = start + threadIdx.x; i < end; i += block_threads)
        backend::call<void>(f, (its + i)...);
#endif
}

template <class It, class End, class F, class... More>
It each(const parallel &where, It first, End end, F f, More &...more) {
    index count = backend::length(first, end);
    backend::launch_tiles(where, for_each_kernel<F, unwrapped<It>, unwrapped<More>...>, count, f,
                          backend::unwrap(first), backend::unwrap(more)...);
    in_order{(more += count, 0)...};
    return first + count;
}

// Reads a thread's four elements before it writes any, so that the loads overlap.
template <class T, class F, class... Ins>
__global__ void transform_kernel(index count, int tile, F f, T *out, Ins... ins) {
#ifdef __CUDA_ARCH__
    index start = static_cast<index>(blockIdx.x) * tile, mine = start + threadIdx.x;
    if (tile == 4 * block_threads && start + tile <= count) {
        T results[4];
#pragma unroll
        for (int k = 0; k < 4; ++k)
            results[k] = f(ins[mine + k * block_threads]...);
#pragma unroll
        for (int k = 0; k < 4; ++k)
            out[mine + k * block_threads] = results[k];
        return;
    }
    for (index i = mine; i < start + tile && i < count; i += block_threads)
        out[i] = f(ins[i]...);
#endif
}

template <class Out, class F, class... Ins>
void transform_n(const parallel &where, true_type, index count, Out out, F f, Ins... ins) {
    backend::launch_tiles(where, transform_kernel<value_of<Out>, F, Ins...>, count, f, out, ins...);
}
template <class Out, class F, class... Ins>
void transform_n(const parallel &where, false_type, index count, Out out, F f, Ins... ins) {
    backend::each(where, out, counted{count}, put_result<F>{f}, ins...);
}

template <class It, class Out, class F, class... More>
Out transform(const parallel &where, It first, It last, Out out, F f, More... more) {
    using plain = all<std::is_arithmetic<value_of<Out>>::value, is_contiguous<Out>::value,
                      is_contiguous<It>::value, is_contiguous<More>::value...>;
    backend::transform_n(where, plain(), last - first, backend::unwrap(out), f,
                         backend::unwrap(first), backend::unwrap(more)...);
    return out + (last - first);
}

#endif

template <class It, class Out, class Put>
void copy_n(const parallel &where, It first, index count, Out out, Put, true_type) {
    detail::copy_bytes(where, backend::unwrap(out), backend::unwrap(first),
                       count * sizeof(value_of<It>), cudaMemcpyDefault);
}
template <class It, class Out, class Put>
void copy_n(const parallel &where, It first, index count, Out out, Put put, false_type) {
    backend::each(where, first, counted{count}, put, out);
}

template <class It, class End, class Out, class Put>
Out transfer(const parallel &where, It first, End end, Out out, Put put) {
    index count = backend::length(first, end);
    backend::copy_n(where, first, count, out, put, copies_as_bytes<It, Out>());
    return out + count;
}

// A range's elements as an array: the range itself if it is one, and else a copy.
template <class It, bool InPlace = is_contiguous<It>::value> class as_array {
  public:
    as_array(const parallel &, It first, index) : first_(backend::unwrap(first)) {}
    unwrapped<It> get() const { return first_; }
    void write_back() const {}

  private:
    unwrapped<It> first_;
};
template <class It> class as_array<It, false> : public temporary<value_of<It>> {
  public:
    as_array(const parallel &where, It first, index count)
        : temporary<value_of<It>>(where, count), where_(where), first_(first), count_(count) {
        backend::transfer(where, first, counted{count}, this->get(), construct());
    }
    void write_back() const {
        backend::transfer(where_, this->get(), counted{count_}, first_, assign());
    }

  private:
    parallel where_;
    It first_;
    index count_;
};
template <class It> using copy_of = as_array<It, false>;

// The executors of copies between the systems.
struct to_device {};
struct to_host {};

// A vector of these has an array of T in it, also for bool.
template <class T> struct boxed { T value; };

template <class T, class Out, class Put>
Out upload(const T *from, index count, Out out, Put, true_type) {
    detail::copy_bytes({}, backend::unwrap(out), from, count * sizeof(T), cudaMemcpyHostToDevice);
    return out + count;
}
template <class T, class Out, class Put>
Out upload(const T *from, index count, Out out, Put put, false_type) {
    temporary<T> stage({}, count);
    backend::upload(from, count, stage.get(), put, true_type());
    return backend::transfer(parallel(), stage.get(), counted{count}, out, put);
}

template <class It, class End, class Out, class Put, when<copies_as_bytes<It, Out>::value> = 0>
Out transfer(to_device, It first, End end, Out out, Put put) {
    return backend::upload(backend::unwrap(first), backend::length(first, end), out, put,
                           true_type());
}
// Where the host can convert the elements, no kernel is needed.
template <class It, class End, class Out, class Put, when<!copies_as_bytes<It, Out>::value> = 0>
Out transfer(to_device, It first, End end, Out out, Put put) {
    using direct = flag<is_bitwise_array<Out>::value &&
                        std::is_constructible<value_of<Out>, reference_of<It>>::value>;
    using T = std::conditional_t<direct::value, value_of<Out>, value_of<It>>;
    std::vector<boxed<T>> stage;
    for (; backend::step(first, end); ++first)
        stage.push_back({static_cast<T>(*first)});
    return backend::upload(reinterpret_cast<const T *>(stage.data()), stage.size(), out, put,
                           direct());
}

template <class T, class Out, class Put>
Out download(const T *from, index count, Out out, Put, true_type) {
    detail::copy_bytes({}, backend::unwrap(out), from, count * sizeof(T), cudaMemcpyDeviceToHost);
    return out + count;
}
template <class T, class Out, class Put>
Out download(const T *from, index count, Out out, Put put, false_type) {
    struct alignas(T) bytes {
        unsigned char of_one[sizeof(T)];
    };
    std::unique_ptr<bytes[]> stage(new bytes[count]);
    T *elements = reinterpret_cast<T *>(stage.get());
    backend::download(from, count, elements, put, true_type());
    return backend::transfer(sequential(), elements, counted{count}, out, put);
}

template <class It, class End, class Out, class Put>
Out transfer(to_host, It first, End end, Out out, Put put) {
    index count = backend::length(first, end);
    as_array<It> source({}, first, count);
    return backend::download(source.get(), count, out, put, copies_as_bytes<value_of<It> *, Out>());
}

template <class From, class... Rest>
using copy_executor =
    typename std::conditional_t<std::is_same<common_system<From, Rest...>, mixed_systems>::value &&
                                    !any<std::is_same<From, mixed_systems>::value,
                                         std::is_same<Rest, mixed_systems>::value...>::value,
                                std::conditional<is_device<From>::value, to_host, to_device>,
                                executor_for_system<common_system<From, Rest...>>>::type;

} // namespace backend
} // namespace detail
THRUST_NAMESPACE_END

#endif
