// Questions about the device, and the layout of temporary storage.
#pragma once

#include "util_debug.cuh"
#include "util_type.cuh"

CUB_NAMESPACE_BEGIN

inline int CurrentDevice() {
    int device;
    return CubDebug(cudaGetDevice(&device)) ? -1 : device;
}

inline int DeviceCount() {
    int count;
    return CubDebug(cudaGetDeviceCount(&count)) ? -1 : count;
}

// Makes a device the current one for a scope.
class SwitchDevice {
  public:
    explicit SwitchDevice(int device) : previous(CurrentDevice()), changes(previous != device) {
        if (changes)
            CubDebug(cudaSetDevice(device));
    }
    SwitchDevice(const SwitchDevice &) = delete;
    ~SwitchDevice() {
        if (changes)
            CubDebug(cudaSetDevice(previous));
    }

  private:
    int previous;
    bool changes;
};

inline cudaError_t SmVersion(int &version, int device = CurrentDevice()) {
    int major = 0, minor = 0;
    cudaError_t error = cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device);
    if (error == cudaSuccess)
        error = cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, device);
    version = major * 100 + minor * 10;
    return error;
}

// A port's kernels are compiled for the device that runs them.
inline cudaError_t PtxVersion(int &version, int device = CurrentDevice()) {
    return SmVersion(version, device);
}

inline cudaError_t SyncStream(cudaStream_t stream) {
    return CubDebug(cudaStreamSynchronize(stream));
}

template <class Kernel>
cudaError_t MaxSmOccupancy(int &blocks, Kernel kernel, int threads, int dynamic_shared_bytes = 0) {
    return CubDebug(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads,
                                                                  dynamic_shared_bytes));
}

// Divides the storage into arrays that are aligned to 256 bytes, or says how much that takes.
template <int COUNT>
cudaError_t AliasTemporaries(void *storage, size_t &bytes, void *(&arrays)[COUNT],
                             const size_t (&sizes)[COUNT]) {
    size_t needed = 255;
    for (size_t size : sizes)
        needed += CUB_ROUND_UP_NEAREST(size, 256);
    if (!storage) {
        bytes = needed;
        return cudaSuccess;
    }
    if (bytes < needed)
        return cudaErrorInvalidValue;
    uintptr_t next = reinterpret_cast<uintptr_t>(storage);
    for (int i = 0; i < COUNT; i++) {
        next = CUB_ROUND_UP_NEAREST(next, 256);
        arrays[i] = reinterpret_cast<void *>(next);
        next += sizes[i];
    }
    return cudaSuccess;
}

CUB_NAMESPACE_END
