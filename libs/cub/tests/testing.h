// What the tests of CUB share. With the argument `long`, they also take sizes over 2^24.
#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <numeric>
#include <random>
#include <vector>

inline void must(cudaError_t error) {
    if (error != cudaSuccess) {
        printf("%s\n", cudaGetErrorString(error));
        exit(1);
    }
}

// Runs a device-wide algorithm with exactly the storage that it asks for, at an odd address.
#define RUN(algorithm, ...)                                                                        \
    do {                                                                                           \
        size_t bytes = 0;                                                                          \
        must(algorithm(nullptr, bytes, __VA_ARGS__));                                              \
        Array<char> storage(bytes + 1);                                                            \
        must(algorithm(storage.data + 1, bytes, __VA_ARGS__));                                     \
        must(cudaDeviceSynchronize());                                                             \
    } while (0)

template <class T> struct Array {
    T *data = nullptr;
    size_t size;

    explicit Array(size_t size) : size(size) { must(cudaMalloc(&data, (size + 1) * sizeof(T))); }
    Array(const std::vector<T> &items) : Array(items.size()) {
        must(cudaMemcpy(data, items.data(), size * sizeof(T), cudaMemcpyHostToDevice));
    }
    Array(const Array &) = delete;
    ~Array() { cudaFree(data); }

    std::vector<T> first(size_t count) const {
        std::vector<T> items(std::min(count, size));
        must(cudaMemcpy(items.data(), data, items.size() * sizeof(T), cudaMemcpyDeviceToHost));
        return items;
    }
    std::vector<T> all() const { return first(size); }
    T front() const { return first(1)[0]; }
};

inline std::vector<int> sizes(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "long") == 0)
        return {0, 1, 33, 4097, 70001, (1 << 24) + 4099};
    return {0, 1, 33, 4097, 70001};
}

// Items made from random numbers, the same in each run.
template <class Make> auto random_items(size_t count, Make make) {
    static std::mt19937 random;
    std::vector<decltype(make(0u))> items(count);
    for (auto &item : items)
        item = make(unsigned(random()));
    return items;
}

inline std::vector<int> random_below(size_t count, int limit) {
    return random_items(count, [=](unsigned x) { return int(x % limit); });
}

inline std::vector<int> indices(size_t count) {
    std::vector<int> items(count);
    std::iota(items.begin(), items.end(), 0);
    return items;
}

inline int checks, failures;

#define EXPECT(...) expect(__VA_ARGS__, #__VA_ARGS__, __LINE__)

inline void expect(bool holds, const char *text, int line) {
    checks++;
    if (!holds && failures++ < 20)
        printf("line %d: %s\n", line, text);
}

inline int report() {
    printf("%d failures\n", failures);
    return failures > 0 || checks == 0;
}

// The function x -> a * x + b. Composing them is associative but not commutative.
struct Affine {
    unsigned a, b;
    __host__ __device__ bool operator==(const Affine &other) const {
        return a == other.a && b == other.b;
    }
};

struct Compose {
    __host__ __device__ Affine operator()(Affine f, Affine g) const {
        return {f.a * g.a, f.b * g.a + g.b};
    }
};

inline std::vector<Affine> random_functions(size_t count) {
    return random_items(count, [](unsigned x) { return Affine{x | 1, x >> 7}; });
}
