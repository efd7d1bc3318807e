// What Thrust's tests share. Each compares host and device vectors with the standard library at
// several sizes. The argument `long` adds a size over 2^24.
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>

static int checks, failures;
static size_t current_size;

#define CHECK(...) check((__VA_ARGS__), #__VA_ARGS__, __LINE__)

inline void check(bool holds, const char *text, int line) {
    ++checks;
    if (!holds && ++failures < 20)
        printf("line %d, size %zu: %s\n", line, current_size, text);
}

using Ints = std::vector<int>;

inline Ints numbers(size_t count, unsigned limit, unsigned seed = 1) {
    Ints result(count);
    for (int &number : result) {
        seed = seed * 1664525 + 1013904223;
        number = int((seed >> 8) % limit) - int(limit / 4);
    }
    return result;
}

// Whether the elements of `vector` before `end` are those of `expected`.
template <class Vector, class It, class T>
bool begins(Vector &vector, It end, const std::vector<T> &expected) {
    return thrust::host_vector<T>(vector.begin(), end) == expected;
}

// Ordered by its group alone, so that `origin` shows whether an algorithm is stable.
struct Item {
    short group;
    int origin;
    __host__ __device__ bool operator<(const Item &other) const { return group < other.group; }
    __host__ __device__ bool operator==(const Item &other) const {
        return group == other.group && origin == other.origin;
    }
};

inline std::vector<Item> items(size_t count, unsigned groups, unsigned seed = 1) {
    std::vector<Item> result;
    for (int group : numbers(count, groups, seed))
        result.push_back({short(group), int(result.size() * 2 + seed)});
    return result;
}

struct IsOdd {
    __host__ __device__ bool operator()(int x) const { return x & 1; }
};

inline int report() {
    printf("%s\n", checks > 0 && failures == 0 ? "all agree" : "FAILED");
    return failures != 0;
}

inline int at_each_size(int argc, void (*on_host)(size_t), void (*on_device)(size_t)) {
    for (size_t size : {0, 1, 2, 33, 1025, 20011}) {
        on_host(current_size = size);
        on_device(size);
    }
    if (argc > 1)
        on_device(current_size = (1 << 24) + 4099);
    return report();
}

#define TEST_AT_EACH_SIZE(test)                                                                    \
    int main(int argc, char **) {                                                                  \
        return at_each_size(argc, test<thrust::host_vector>, test<thrust::device_vector>);         \
    }
