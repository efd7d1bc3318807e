// What the device-wide algorithms share on the host.
//
// No block of theirs waits for another. Instead the input is cut into chunks of whole tiles, one
// for each block: a first kernel sums up each chunk, and a second one starts from the sums of the
// chunks before its own.
//
// PoCL compiles all that follows a conditional barrier once for each way to get there. So these
// kernels have no barrier under an `if`, and a loop with barriers runs at least once.
#pragma once

#include "../util_type.cuh"

#include <cuda2cl/library.h>

// The last parameters of every algorithm. The flag is CUB 1.x's debug_synchronous.
#define C2CL_CUB_STREAM cudaStream_t stream = 0, bool = false

CUB_NAMESPACE_BEGIN
namespace detail {

using Count = long long;

// Large items get smaller blocks, so that an item for each thread fits in shared memory.
__host__ __device__ constexpr int threads_for(size_t item_bytes) {
    return item_bytes <= 48 ? 256 : item_bytes <= 192 ? 64 : 32;
}

// As many items for each thread as fill `bytes`, from 1 to `most`.
__host__ __device__ constexpr int items_for(size_t item_bytes, int bytes, int most) {
    return greater(1, lesser(int(bytes / item_bytes), most));
}

// An odd count keeps threads with consecutive items in different banks of shared memory.
__host__ __device__ constexpr int odd(int items) { return (items - 1) | 1; }

// Calls visit(i) for each of a thread's items that lies within the first `count` places of a tile.
// A full tile takes a path without tests, on which the accesses of all items overlap.
template <int ITEMS, int STRIDE, class Visit>
__device__ void for_items(int first, int count, bool is_full, Visit visit) {
    if (is_full) {
#pragma unroll
        for (int i = 0; i < ITEMS; i++)
            visit(i);
    } else {
#pragma unroll
        for (int i = 0; i < ITEMS; i++)
            if (first + i * STRIDE < count)
                visit(i);
    }
}

struct Chunks {
    Count items, size;
    int count;

    Chunks(Count items, int tile, Count most) : items(greater<Count>(items, 0)) {
        Count tiles = greater<Count>(DivideAndRoundUp(items, tile), 1);
        Count tiles_each = DivideAndRoundUp(tiles, greater<Count>(most, 1));
        size = tiles_each * tile;
        count = int(DivideAndRoundUp(tiles, tiles_each));
    }
    __device__ Count begin(int chunk) const { return chunk * size; }
    __device__ Count end(int chunk) const { return lesser(begin(chunk) + size, items); }
};

// Lays arrays out in the caller's temporary storage, which may have any alignment.
class Scratch {
  public:
    Scratch(void *storage, size_t &bytes) : storage(storage), bytes(bytes) {}

    template <class T> T *take(Count count) {
        if (count <= 0)
            return nullptr;
        size_t alignment = greater<size_t>(alignof(T), count >= 1024 ? 256 : 1);
        needed += count * sizeof(T) + alignment - 1;
        next = (next + alignment - 1) / alignment * alignment;
        T *array = reinterpret_cast<T *>(next);
        next += count * sizeof(T);
        return array;
    }

    // Whether the algorithm can run. If not, it returns status().
    bool ready() {
        if (!storage)
            bytes = greater<size_t>(needed, 1);
        return storage && bytes >= needed;
    }
    cudaError_t status() const { return storage ? cudaErrorInvalidValue : cudaSuccess; }

  private:
    void *storage;
    size_t &bytes;
    size_t needed = 0;
    uintptr_t next = reinterpret_cast<uintptr_t>(storage);
};

// Launches kernels in a stream until one fails, and converts to that error.
struct Launcher {
    cudaStream_t stream;
    cudaError_t error = cudaSuccess;

    template <class Kernel, class... Arguments>
    Launcher &operator()(Kernel kernel, unsigned blocks, int threads, const Arguments &...values) {
        if (error == cudaSuccess)
            error = c2cl::launch_kernel(kernel, blocks, threads, 0, stream, values...);
        return *this;
    }
    operator cudaError_t() const { return error; }
};

// Only pointers can be told to be the same.
template <class A, class B> bool same_place(const A &, const B &) { return false; }
template <class A, class B> bool same_place(A *a, B *b) {
    return a && static_cast<const volatile void *>(a) == static_cast<const volatile void *>(b);
}

// A source gives the item at an index.
template <class Iterator> struct Items {
    Iterator items;
    __device__ value_t<Iterator> operator()(Count i) { return items[i]; }
};

// Stands for the values of an algorithm that was given only keys.
constexpr NullType *NO_VALUES = nullptr;

} // namespace detail
CUB_NAMESPACE_END
