// What the benchmarks share.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>

#define CHECK(call) check(call, #call)

static void check(cudaError_t error, const char *call) {
    if (error != cudaSuccess) {
        fprintf(stderr, "%s: %s\n", call, cudaGetErrorString(error));
        exit(1);
    }
}

// Seconds for one call of `work`, with the device idle again.
template <class Work> static double best_time(int repeats, Work work, int runs = 6) {
    double best = 1e9;
    for (int run = 0; run < runs; run++) {
        auto start = std::chrono::steady_clock::now();
        for (int i = 0; i < repeats; i++)
            work();
        CHECK(cudaDeviceSynchronize());
        std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
        best = std::min(best, time.count() / repeats);
    }
    return best;
}

static void print_device() {
    cudaDeviceProp properties;
    CHECK(cudaGetDeviceProperties(&properties, 0));
    printf("%s\n", properties.name);
}
