// Runs generated kernels on the host with CUDA's semantics, as the reference where there is no GPU.
// Each thread is a fibre that runs until it has to wait. It shares no code with the translator.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <ucontext.h>
#include <vector>

#define __device__
#define __global__
#define __shared__ static
#define LAUNCH(kernel, block, out, p) emulator::launch([&] { kernel(out, p); }, block)

struct dim3 {
    unsigned x, y, z;
    dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};
inline dim3 threadIdx, blockIdx, blockDim;

namespace emulator {

enum class State { running, exited, barrier, sync, shuffle, vote, match, reduce };

struct Thread {
    ucontext_t context;
    std::vector<char> stack = std::vector<char>(1 << 16);
    State state = State::running;
    unsigned mask = 0;
    uint64_t offered = 0;
    std::vector<std::pair<unsigned, uint64_t>> received; // lane and value of each partner
};

inline std::vector<Thread> threads;
inline unsigned current;
inline ucontext_t scheduler;
inline std::function<void()> body;

inline const auto &meet(State state, unsigned mask, uint64_t value) {
    Thread &self = threads[current];
    self.state = state;
    self.mask = mask;
    self.offered = value;
    swapcontext(&self.context, &scheduler);
    return self.received;
}

// Lets a waiting thread and its partners go on, if they have all arrived.
inline void release(unsigned rank) {
    State state = threads[rank].state;
    unsigned mask = threads[rank].mask;
    std::vector<unsigned> partners;
    std::vector<std::pair<unsigned, uint64_t>> values;
    for (unsigned other = 0; other < threads.size(); other++) {
        bool is_named = other / 32 == rank / 32 && (mask >> other % 32 & 1);
        if (threads[other].state == State::exited || (state != State::barrier && !is_named))
            continue;
        if (threads[other].state != state || threads[other].mask != mask)
            return;
        partners.push_back(other);
        values.emplace_back(other % 32, threads[other].offered);
    }
    for (unsigned partner : partners) {
        threads[partner].state = State::running;
        threads[partner].received = values;
    }
}

inline void start() {
    body();
    threads[current].state = State::exited;
}

inline bool any_is(State state) {
    return std::any_of(threads.begin(), threads.end(), [=](auto &t) { return t.state == state; });
}

inline void run_block() {
    threads = std::vector<Thread>(blockDim.x * blockDim.y * blockDim.z);
    for (Thread &thread : threads) {
        getcontext(&thread.context);
        thread.context.uc_stack = {thread.stack.data(), 0, thread.stack.size()};
        thread.context.uc_link = &scheduler;
        makecontext(&thread.context, start, 0);
    }
    while (any_is(State::running)) {
        for (current = 0; current < threads.size(); current++) {
            threadIdx = dim3(current % blockDim.x, current / blockDim.x % blockDim.y,
                             current / blockDim.x / blockDim.y);
            if (threads[current].state == State::running)
                swapcontext(&scheduler, &threads[current].context);
        }
        for (unsigned rank = 0; rank < threads.size(); rank++)
            if (threads[rank].state > State::exited)
                release(rank);
    }
    for (const Thread &thread : threads)
        if (thread.state != State::exited) {
            puts("the generated kernel deadlocks");
            exit(1);
        }
}

inline void launch(std::function<void()> kernel, dim3 block) {
    body = kernel;
    blockDim = block;
    for (blockIdx.x = 0; blockIdx.x < 2; blockIdx.x++)
        run_block();
}

template <class T> T shuffle(unsigned mask, T value, int source, int width) {
    int lane = current % 32, first = lane / width * width;
    if (source < first || source >= first + width)
        source = lane;
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof value);
    for (auto [partner, offered] : meet(State::shuffle, mask, bits))
        if (int(partner) == source)
            memcpy(&value, &offered, sizeof value);
    return value;
}

template <class Combine> unsigned reduce(unsigned mask, unsigned value, Combine combine) {
    for (auto [partner, offered] : meet(State::reduce, mask, value))
        if (partner != current % 32)
            value = combine(value, unsigned(offered));
    return value;
}

inline unsigned lanes_with(State state, unsigned mask, uint64_t value, uint64_t wanted) {
    unsigned lanes = 0;
    for (auto [partner, offered] : meet(state, mask, value))
        lanes |= unsigned(offered == wanted) << partner;
    return lanes;
}

inline int lane() { return current % 32; }

} // namespace emulator

inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __ffs(unsigned x) { return __builtin_ffs(x); }

inline int __syncthreads_count(bool vote) {
    auto &votes = emulator::meet(emulator::State::barrier, 0, vote);
    return std::count_if(votes.begin(), votes.end(), [](auto &v) { return v.second; });
}
inline int __syncthreads_or(bool vote) { return __syncthreads_count(vote) != 0; }
inline int __syncthreads_and(bool vote) { return !__syncthreads_or(!vote); }
inline void __syncthreads() { __syncthreads_count(false); }
inline void __syncwarp(unsigned mask) { emulator::meet(emulator::State::sync, mask, 0); }

inline unsigned __ballot_sync(unsigned mask, bool vote) {
    return emulator::lanes_with(emulator::State::vote, mask, vote, true);
}
inline int __any_sync(unsigned mask, bool vote) { return __ballot_sync(mask, vote) != 0; }
inline int __all_sync(unsigned mask, bool vote) { return __ballot_sync(mask, !vote) == 0; }
inline unsigned __match_any_sync(unsigned mask, unsigned value) {
    return emulator::lanes_with(emulator::State::match, mask, value, value);
}

template <class T> T __shfl_sync(unsigned mask, T value, int source, int width = 32) {
    return emulator::shuffle(mask, value, emulator::lane() / width * width + source % width, width);
}
template <class T> T __shfl_up_sync(unsigned mask, T value, int delta, int width) {
    return emulator::shuffle(mask, value, emulator::lane() - delta, width);
}
template <class T> T __shfl_down_sync(unsigned mask, T value, int delta, int width) {
    return emulator::shuffle(mask, value, emulator::lane() + delta, width);
}
template <class T> T __shfl_xor_sync(unsigned mask, T value, int flip, int width) {
    return emulator::shuffle(mask, value, emulator::lane() ^ flip, width);
}

inline unsigned __reduce_add_sync(unsigned mask, unsigned value) {
    return emulator::reduce(mask, value, std::plus<>());
}
inline unsigned __reduce_xor_sync(unsigned mask, unsigned value) {
    return emulator::reduce(mask, value, std::bit_xor<>());
}
inline unsigned __reduce_min_sync(unsigned mask, unsigned value) {
    return emulator::reduce(mask, value, [](unsigned a, unsigned b) { return a < b ? a : b; });
}
inline unsigned __reduce_max_sync(unsigned mask, unsigned value) {
    return emulator::reduce(mask, value, [](unsigned a, unsigned b) { return a > b ? a : b; });
}

enum { cudaMemcpyDeviceToHost };
inline void cudaMalloc(unsigned **pointer, size_t size) { *pointer = (unsigned *)malloc(size); }
inline void cudaMemset(void *to, int byte, size_t size) { memset(to, byte, size); }
inline void cudaMemcpy(void *to, const void *from, size_t size, int) { memcpy(to, from, size); }
inline void cudaFree(void *pointer) { free(pointer); }
