// Device-wide histograms, with a launch for each channel. A block counts in shared memory if the
// bins fit there.
#pragma once

#include "../thread/thread_search.cuh"
#include "device_for.cuh"

CUB_NAMESPACE_BEGIN
namespace detail {

constexpr int SHARED_BINS = 4096;

// Each kind of bins gives a sample's bin, or -1.
template <class T> struct EvenBins {
    int count;
    T low, high;

    __host__ __device__ unsigned long long above_low(T x) const {
        return static_cast<unsigned long long>(x) - static_cast<unsigned long long>(low);
    }
    bool overflows() const {
        if constexpr (std::is_integral<T>::value)
            return above_low(high) > ~0ull / count;
        else
            return false;
    }
    __device__ int operator()(T sample) const {
        if (!(sample >= low && sample < high))
            return -1;
        if constexpr (std::is_integral<T>::value)
            return int(above_low(sample) * count / above_low(high));
        else
            return lesser(int((sample - low) * (T(count) / (high - low))), count - 1);
    }
};

template <class Level> struct RangeBins {
    int count;
    const Level *levels;

    bool overflows() const { return false; }
    template <class T> __device__ int operator()(T sample) const {
        int bin = UpperBound(levels, count + 1, static_cast<Level>(sample)) - 1;
        return bin < count ? bin : -1;
    }
};

// One channel of a rectangle of pixels.
template <class Samples> struct Channel {
    Samples samples;
    Count width, rows, row_stride;
    int channels, channel;

    __device__ value_t<Samples> operator()(Count pixel) {
        Count row = rows > 1 ? pixel / width : 0;
        return samples[row * row_stride + (pixel - row * width) * channels + channel];
    }
};

template <class Samples, class Bins, class Counter>
__global__ void __launch_bounds__(256)
    count_samples(Channel<Samples> channel, Chunks chunks, Bins bins, Counter *histogram) {
#ifdef __CUDA_ARCH__
    __shared__ unsigned counts[SHARED_BINS];
    int shared = bins.count <= SHARED_BINS ? bins.count : 0;
    for (int bin = threadIdx.x; bin < shared; bin += 256)
        counts[bin] = 0;
    __syncthreads();
    for (Count i = chunks.begin(blockIdx.x) + threadIdx.x; i < chunks.end(blockIdx.x); i += 256) {
        int bin = bins(channel(i));
        if (bin >= shared)
            atomicAdd(histogram + bin, Counter(1));
        else if (bin >= 0)
            atomicAdd(counts + bin, 1u);
    }
    __syncthreads();
    for (int bin = threadIdx.x; bin < shared; bin += 256)
        if (counts[bin])
            atomicAdd(histogram + bin, Counter(counts[bin]));
#endif
}

template <class Samples, class Bins, class Counter>
cudaError_t histogram(Channel<Samples> channel, Bins bins, Counter *counters, cudaStream_t stream) {
    if (bins.count <= 0 || bins.overflows())
        return cudaErrorInvalidValue;
    Chunks chunks(channel.width * channel.rows, 4096, 1024);
    Launcher launch{stream, cudaMemsetAsync(counters, 0, bins.count * sizeof(Counter), stream)};
    return launch(count_samples<Samples, Bins, Counter>, chunks.count, 256, channel, chunks, bins,
                  counters);
}

} // namespace detail

// An argument with an entry for each active channel may be an array or a cuda::std::array.
struct DeviceHistogram {
    using Count = detail::Count;

    template <int CHANNELS, int ACTIVE, class Samples, class Histograms, class Sizes, class Lows,
              class Highs>
    static cudaError_t MultiHistogramEven(void *storage, size_t &bytes, Samples samples,
                                          const Histograms &histograms, const Sizes &levels,
                                          const Lows &low, const Highs &high, Count width,
                                          Count rows, size_t row_bytes, C2CL_CUB_STREAM) {
        using T = std::common_type_t<std::decay_t<decltype(low[0])>, detail::value_t<Samples>>;
        if (!storage)
            return detail::needs_no_storage(bytes);
        for (int i = 0; i < ACTIVE; i++) {
            detail::EvenBins<T> bins{int(levels[i]) - 1, T(low[i]), T(high[i])};
            if (cudaError_t error =
                    detail::histogram(channel(samples, width, rows, row_bytes, CHANNELS, i), bins,
                                      histograms[i], stream))
                return error;
        }
        return cudaSuccess;
    }
    template <int CHANNELS, int ACTIVE, class Samples, class Histograms, class Sizes, class Lows,
              class Highs>
    static cudaError_t MultiHistogramEven(void *storage, size_t &bytes, Samples samples,
                                          const Histograms &histograms, const Sizes &levels,
                                          const Lows &low, const Highs &high, Count pixels,
                                          C2CL_CUB_STREAM) {
        return MultiHistogramEven<CHANNELS, ACTIVE>(storage, bytes, samples, histograms, levels,
                                                    low, high, pixels, 1, 0, stream);
    }
    template <class Samples, class Counter, class Level>
    static cudaError_t HistogramEven(void *storage, size_t &bytes, Samples samples,
                                     Counter *histogram, int levels, Level low, Level high,
                                     Count width, Count rows, size_t row_bytes, C2CL_CUB_STREAM) {
        return MultiHistogramEven<1, 1>(storage, bytes, samples, &histogram, &levels, &low, &high,
                                        width, rows, row_bytes, stream);
    }
    template <class Samples, class Counter, class Level>
    static cudaError_t HistogramEven(void *storage, size_t &bytes, Samples samples,
                                     Counter *histogram, int levels, Level low, Level high,
                                     Count count, C2CL_CUB_STREAM) {
        return HistogramEven(storage, bytes, samples, histogram, levels, low, high, count, 1, 0,
                             stream);
    }

    template <int CHANNELS, int ACTIVE, class Samples, class Histograms, class Sizes, class Bounds>
    static cudaError_t MultiHistogramRange(void *storage, size_t &bytes, Samples samples,
                                           const Histograms &histograms, const Sizes &levels,
                                           const Bounds &bounds, Count width, Count rows,
                                           size_t row_bytes, C2CL_CUB_STREAM) {
        if (!storage)
            return detail::needs_no_storage(bytes);
        for (int i = 0; i < ACTIVE; i++) {
            detail::RangeBins<std::decay_t<decltype(*bounds[0])>> bins{int(levels[i]) - 1,
                                                                       bounds[i]};
            if (cudaError_t error =
                    detail::histogram(channel(samples, width, rows, row_bytes, CHANNELS, i), bins,
                                      histograms[i], stream))
                return error;
        }
        return cudaSuccess;
    }
    template <int CHANNELS, int ACTIVE, class Samples, class Histograms, class Sizes, class Bounds>
    static cudaError_t MultiHistogramRange(void *storage, size_t &bytes, Samples samples,
                                           const Histograms &histograms, const Sizes &levels,
                                           const Bounds &bounds, Count pixels, C2CL_CUB_STREAM) {
        return MultiHistogramRange<CHANNELS, ACTIVE>(storage, bytes, samples, histograms, levels,
                                                     bounds, pixels, 1, 0, stream);
    }
    template <class Samples, class Counter, class Level>
    static cudaError_t HistogramRange(void *storage, size_t &bytes, Samples samples,
                                      Counter *histogram, int levels, const Level *bounds,
                                      Count width, Count rows, size_t row_bytes, C2CL_CUB_STREAM) {
        return MultiHistogramRange<1, 1>(storage, bytes, samples, &histogram, &levels, &bounds,
                                         width, rows, row_bytes, stream);
    }
    template <class Samples, class Counter, class Level>
    static cudaError_t HistogramRange(void *storage, size_t &bytes, Samples samples,
                                      Counter *histogram, int levels, const Level *bounds,
                                      Count count, C2CL_CUB_STREAM) {
        return HistogramRange(storage, bytes, samples, histogram, levels, bounds, count, 1, 0,
                              stream);
    }

  private:
    template <class Samples>
    static detail::Channel<Samples> channel(Samples samples, Count width, Count rows,
                                            size_t row_bytes, int channels, int index) {
        return {samples,  width, rows, Count(row_bytes / sizeof(detail::value_t<Samples>)),
                channels, index};
    }
};

CUB_NAMESPACE_END
