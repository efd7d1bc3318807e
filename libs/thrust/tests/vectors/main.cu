// Vectors, pointers, allocators, policies and errors.
#include "../checks.h"

#include <thrust/detail/pointer.h>
#include <thrust/mr/disjoint_pool.h>
#include <thrust/universal_vector.h>

#include <list>
#include <sstream>
#include <string>

template <class Vector> void edit(Vector v) {
    Ints model;
    auto on_both = [&](auto change) {
        change(v);
        change(model);
        CHECK(v == model && v.capacity() >= v.size());
    };
    std::list<short> list = {4, 5, 6};
    on_both([](auto &x) { x.resize(3); });
    on_both([](auto &x) { x.push_back(7), x.push_back(x.back()); });
    on_both([](auto &x) { x.insert(x.begin() + 1, 40, x[3]); });
    on_both([&](auto &x) { x.insert(x.begin(), list.begin(), list.end()); });
    on_both([](auto &x) { x.erase(x.begin() + 2, x.end() - 3); });
    on_both([](auto &x) { x[0] += x[1]++, x.front() <<= 2, --x.back(); });
    on_both([](auto &x) { std::iter_swap(x.begin(), x.end() - 1), x.shrink_to_fit(); });
    on_both([](auto &x) { x.reserve(100), x.pop_back(), x.insert(x.end(), -1); });
    on_both([](auto &x) { x.assign(4, 2), x.resize(6, 3), x.erase(x.begin()); });
    on_both([](auto &x) { x = {1, 2, 3}; });
    on_both([](auto &x) {
        std::istringstream text("8 9 10");
        x.assign(std::istream_iterator<int>(text), std::istream_iterator<int>());
    });
    v.assign(v.begin() + 1, v.end());
    Vector moved = std::move(v);
    CHECK(v.empty() && moved == Ints{9, 10});
}

__managed__ int alive;
struct Counted {
    int value = 6;
    __device__ Counted() { atomicAdd(&alive, 1); }
    __device__ Counted(const Counted &other) : value(other.value) { atomicAdd(&alive, 1); }
    __device__ ~Counted() { atomicSub(&alive, 1); }
};

struct Counting {
    using value_type = char;
    int taken = 0, held = 0;
    char *allocate(std::ptrdiff_t bytes) {
        ++taken, ++held;
        return thrust::cuda::malloc<char>(bytes).get();
    }
    void deallocate(char *block, size_t) {
        --held;
        thrust::cuda::free(thrust::cuda::pointer<char>(block));
    }
};

struct Logged : thrust::device_execution_policy<Logged> {
    int calls = 0;
};
template <class It> void fill(Logged &policy, It first, It last, int value) {
    ++policy.calls;
    thrust::fill(thrust::device, first, last, value);
}

void policies() {
    thrust::device_ptr<int> p = thrust::device_malloc<int>(1000);
    int *raw = thrust::raw_pointer_cast(p);
    Logged logged;
    thrust::fill(logged, p, p + 1000, 1);
    CHECK(logged.calls == 1 && p[999] == 1 && &p[2] == thrust::device_pointer_cast(raw + 2));

    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    Counting counting;
    thrust::fill(thrust::cuda::par_nosync.on(stream), raw, raw + 500, 3);
    CHECK(thrust::reduce(thrust::cuda::par(counting).on(stream), raw, raw + 1000) == 2000);
    CHECK(counting.taken > 0 && counting.held == 0);
    cudaStreamDestroy(stream);

    thrust::mr::disjoint_unsynchronized_pool_resource<thrust::device_memory_resource,
                                                      thrust::mr::new_delete_resource>
        pool;
    auto block = pool.allocate(100);
    pool.deallocate(block, 100);
    CHECK(pool.allocate(120) == block && pool.allocate(120) != block);
    CHECK(thrust::reduce(thrust::device(&pool), raw, raw + 1000) == 2000);
    thrust::device_free(p);
}

void errors() {
    bool refused = false;
    try {
        thrust::device_vector<int> huge(size_t(1) << 50);
    } catch (const std::bad_alloc &error) {
        refused = std::string(error.what()).find("cudaErrorMemoryAllocation") != std::string::npos;
    }
    CHECK(refused && cudaGetLastError() == cudaSuccess);
    refused = false;
    try {
        thrust::device_ptr<int>()[0] = 1;
    } catch (const thrust::system_error &error) {
        refused =
            error.code() == thrust::error_code(cudaErrorInvalidValue, thrust::cuda_category());
    }
    CHECK(refused && cudaGetLastError() == cudaSuccess);
}

int main() {
    edit(thrust::host_vector<int>());
    edit(thrust::device_vector<int>());
    edit(thrust::universal_vector<int>());

    thrust::host_vector<std::string> words(2, "a long enough word to be on the heap");
    words.insert(words.begin() + 1, "b");
    words.erase(words.begin());
    CHECK(words.size() == 2 && words[0] == "b");
    thrust::device_vector<bool> flags = std::vector<bool>{true, false};
    CHECK(flags[0] && !flags[1]);
    {
        thrust::device_vector<Counted> objects(5);
        objects.resize(50);
        objects.pop_back();
        CHECK(alive == 49);
    }
    CHECK(alive == 0);

    thrust::device_vector<int> steps(3);
    thrust::pointer<int, thrust::device_system_tag> tagged(steps.data().get());
    thrust::sequence(tagged, tagged + 3, 4);
    CHECK(steps == (Ints{4, 5, 6}));

    policies();
    errors();
    return report();
}
