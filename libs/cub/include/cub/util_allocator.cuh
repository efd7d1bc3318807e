// An allocator that keeps freed blocks for later requests. Sizes are rounded up to bins, which are
// the powers of bin_growth. A freed block goes at once to a request from its own stream, and to
// another stream when the work that came before the free has finished.
#pragma once

#include "util_device.cuh"

#include <map>
#include <mutex>

CUB_NAMESPACE_BEGIN

struct CachingDeviceAllocator {
    static constexpr unsigned INVALID_BIN = ~0u;
    static constexpr size_t INVALID_SIZE = ~size_t(0);
    static constexpr int INVALID_DEVICE_ORDINAL = -1;

    struct TotalBytes {
        size_t free = 0, live = 0;
    };

    struct BlockDescriptor {
        void *d_ptr;
        size_t bytes;
        unsigned bin;
        int device;
        cudaStream_t associated_stream;
        cudaEvent_t ready_event;
    };

    unsigned bin_growth, min_bin, max_bin;
    size_t max_cached_bytes;
    const bool skip_cleanup;
    std::map<int, TotalBytes> cached_bytes;
    std::multimap<std::pair<int, size_t>, BlockDescriptor> cached_blocks; // by device and size
    std::map<void *, BlockDescriptor> live_blocks;

    CachingDeviceAllocator(unsigned bin_growth, unsigned min_bin = 1,
                           unsigned max_bin = INVALID_BIN, size_t max_cached_bytes = INVALID_SIZE,
                           bool skip_cleanup = false, bool /* debug */ = false)
        : bin_growth(bin_growth), min_bin(min_bin), max_bin(max_bin),
          max_cached_bytes(max_cached_bytes), skip_cleanup(skip_cleanup) {}
    CachingDeviceAllocator(bool skip_cleanup = false, bool /* debug */ = false)
        : CachingDeviceAllocator(8, 3, 7, 6 * 1024 * 1024 - 1, skip_cleanup) {}
    virtual ~CachingDeviceAllocator() {
        if (!skip_cleanup)
            FreeAllCached();
    }

    cudaError_t SetMaxCachedBytes(size_t bytes) {
        std::lock_guard<std::mutex> lock(mutex);
        max_cached_bytes = bytes;
        return cudaSuccess;
    }

    cudaError_t DeviceAllocate(int device, void **pointer, size_t bytes, cudaStream_t stream = 0) {
        *pointer = nullptr;
        BlockDescriptor block = binned(bytes);
        block.device = device == INVALID_DEVICE_ORDINAL ? CurrentDevice() : device;
        block.associated_stream = stream;
        std::lock_guard<std::mutex> lock(mutex);
        if (!take_cached(block))
            if (cudaError_t error = allocate(block))
                return error;
        live_blocks[block.d_ptr] = block;
        cached_bytes[block.device].live += block.bytes;
        *pointer = block.d_ptr;
        return cudaSuccess;
    }
    cudaError_t DeviceAllocate(void **pointer, size_t bytes, cudaStream_t stream = 0) {
        return DeviceAllocate(INVALID_DEVICE_ORDINAL, pointer, bytes, stream);
    }

    cudaError_t DeviceFree(int /* device */, void *pointer) { return DeviceFree(pointer); }
    cudaError_t DeviceFree(void *pointer) {
        std::lock_guard<std::mutex> lock(mutex);
        auto found = live_blocks.find(pointer);
        if (found == live_blocks.end())
            return cudaFree(pointer);
        BlockDescriptor block = found->second;
        live_blocks.erase(found);
        TotalBytes &total = cached_bytes[block.device];
        total.live -= block.bytes;
        if (block.bin == INVALID_BIN || total.free + block.bytes > max_cached_bytes)
            return release(block);
        cached_blocks.insert({{block.device, block.bytes}, block});
        total.free += block.bytes;
        SwitchDevice scope(block.device);
        return cudaEventRecord(block.ready_event, block.associated_stream);
    }

    cudaError_t FreeAllCached() {
        std::lock_guard<std::mutex> lock(mutex);
        return release_cached();
    }

  private:
    std::mutex mutex;

    BlockDescriptor binned(size_t bytes) const {
        BlockDescriptor block{};
        block.bytes = 1;
        while (block.bin < min_bin || block.bytes < bytes) {
            if (block.bin == max_bin || bin_growth < 2 || block.bytes > INVALID_SIZE / bin_growth)
                return {nullptr, detail::greater<size_t>(bytes, 1), INVALID_BIN, 0, {}, {}};
            block.bytes *= bin_growth;
            block.bin++;
        }
        return block;
    }

    bool take_cached(BlockDescriptor &block) {
        auto range = cached_blocks.equal_range({block.device, block.bytes});
        for (auto at = range.first; at != range.second; ++at) {
            BlockDescriptor &cached = at->second;
            if (cached.associated_stream == block.associated_stream ||
                cudaEventQuery(cached.ready_event) == cudaSuccess) {
                block.d_ptr = cached.d_ptr;
                block.ready_event = cached.ready_event;
                cached_bytes[block.device].free -= block.bytes;
                cached_blocks.erase(at);
                return true;
            }
        }
        return false;
    }

    cudaError_t allocate(BlockDescriptor &block) {
        SwitchDevice scope(block.device);
        cudaError_t error = cudaMalloc(&block.d_ptr, block.bytes);
        if (error == cudaErrorMemoryAllocation) {
            cudaGetLastError();
            release_cached();
            error = cudaMalloc(&block.d_ptr, block.bytes);
        }
        if (error != cudaSuccess)
            return error;
        error = cudaEventCreateWithFlags(&block.ready_event, cudaEventDisableTiming);
        if (error != cudaSuccess)
            cudaFree(block.d_ptr);
        return error;
    }

    static cudaError_t release(const BlockDescriptor &block) {
        cudaError_t freed = cudaFree(block.d_ptr), destroyed = cudaEventDestroy(block.ready_event);
        return freed != cudaSuccess ? freed : destroyed;
    }

    cudaError_t release_cached() {
        cudaError_t result = cudaSuccess;
        for (auto &entry : cached_blocks) {
            cached_bytes[entry.second.device].free -= entry.second.bytes;
            if (cudaError_t error = release(entry.second))
                result = error;
        }
        cached_blocks.clear();
        return result;
    }
};

CUB_NAMESPACE_END
