// What the tests of the compiled libraries share. Each also builds with nvcc, against NVIDIA's own.
// With the argument `long`, a test takes all types and larger sizes.
#pragma once

#include <cuComplex.h>
#include <cuda_runtime.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <random>
#include <string>
#include <vector>

using Exact = std::complex<double>; // in which references are computed

inline int checks, failures;
inline bool is_long;
inline std::string context; // is shown with a failure

inline void start(int argc, char **argv) { is_long = argc > 1 && strcmp(argv[1], "long") == 0; }

template <class... Values> void describe(const char *format, Values... values) {
    char text[200];
    snprintf(text, sizeof text, format, values...);
    context = text;
}

inline void expect(bool holds, const char *text, int line) {
    checks++;
    if (!holds && failures++ < 30)
        printf("line %d, %s: %.90s\n", line, context.c_str(), text);
}
#define EXPECT(...) expect(__VA_ARGS__, #__VA_ARGS__, __LINE__)
#define OK(...) expect((__VA_ARGS__) == 0, #__VA_ARGS__, __LINE__)

inline int report() {
    OK(cudaDeviceSynchronize());
    printf("%d failures\n", failures);
    return failures > 0 || checks == 1;
}

template <class T> struct Kind {
    using Real = T;
    static constexpr bool is_complex = false;
    static T from(Exact x) { return T(x.real()); }
    static Exact exact(T x) { return double(x); }
};
template <class T, class R> struct ComplexKind {
    using Real = R;
    static constexpr bool is_complex = true;
    static T from(Exact x) { return {R(x.real()), R(x.imag())}; }
    static Exact exact(T x) { return {x.x, x.y}; }
};
template <> struct Kind<cuComplex> : ComplexKind<cuComplex, float> {};
template <> struct Kind<cuDoubleComplex> : ComplexKind<cuDoubleComplex, double> {};

template <class T> Exact exact(T x) { return Kind<T>::exact(x); }
template <class T> constexpr double tolerance = sizeof(typename Kind<T>::Real) == 8 ? 1e-12 : 3e-5;
template <class T>
constexpr cudaDataType type_of = Kind<T>::is_complex ? (sizeof(T) == 8 ? CUDA_C_32F : CUDA_C_64F)
                                                     : (sizeof(T) == 4 ? CUDA_R_32F : CUDA_R_64F);

// The one of a family's functions that is for T.
template <class T, class S, class D, class C, class Z> auto pick(S s, D d, C c, Z z) {
    return std::get<2 * Kind<T>::is_complex + (sizeof(typename Kind<T>::Real) == 8)>(
        std::make_tuple(s, d, c, z));
}
#define FAMILY(library, real, complex)                                                             \
    pick<T>(library##S##real, library##D##real, library##C##complex, library##Z##complex)

#define FOR_TYPES(test)                                                                            \
    do {                                                                                           \
        test<float>();                                                                             \
        test<cuDoubleComplex>();                                                                   \
        if (is_long) {                                                                             \
            test<double>();                                                                        \
            test<cuComplex>();                                                                     \
        }                                                                                          \
    } while (0)

inline std::mt19937 generator;

// Eighths between -1 and 1, which every type holds exactly.
template <class T> Exact draw() {
    double real = int(generator() % 17) / 8.0 - 1, imaginary = int(generator() % 17) / 8.0 - 1;
    return {real, Kind<T>::is_complex ? imaginary : 0};
}

template <class T> struct Device {
    T *data = nullptr;
    size_t size;

    explicit Device(size_t size) : size(size) { OK(cudaMalloc(&data, (size + 1) * sizeof(T))); }
    Device(const std::vector<T> &items) : Device(items.size()) { put(items); }
    Device(const Device &) = delete;
    ~Device() { cudaFree(data); }
    operator T *() const { return data; }

    void put(const std::vector<T> &items) {
        OK(cudaMemcpy(data, items.data(), size * sizeof(T), cudaMemcpyHostToDevice));
    }
    std::vector<T> get() const {
        std::vector<T> items(size);
        OK(cudaMemcpy(items.data(), data, size * sizeof(T), cudaMemcpyDeviceToHost));
        return items;
    }
};

// Matrices by columns, with `gap` more rows and a margin, none of which a call may change. The host
// has what the device should hold.
template <class T> struct Matrices {
    int rows, columns, leading, margin;
    long long step;
    std::vector<Exact> host;
    Device<T> device;

    Matrices(int rows, int columns, int gap = 1, int count = 1)
        : rows(rows), columns(columns), leading(std::max(rows + gap, 1)), margin(gap % 16 ? 3 : 16),
          step(1LL * leading * columns + gap), host(2 * margin + step * count), device(host.size()) {
        for (Exact &x : host)
            x = draw<T>();
        upload();
    }
    T *data() { return device.data + margin; }
    Exact &operator()(int row, int column, int batch = 0) {
        return host[margin + batch * step + row + 1LL * column * leading];
    }
    // `operation` is 0, 1 for the transpose or 2 for the adjoint.
    Exact operated(int operation, int row, int column, int batch = 0) {
        Exact x = operation ? (*this)(column, row, batch) : (*this)(row, column, batch);
        return operation == 2 ? std::conj(x) : x;
    }
    void set(std::function<Exact(int, int, Exact)> value) {
        for (size_t batch = 0; step && batch < (host.size() - 2 * margin) / step; batch++)
            for (int j = 0; j < columns; j++)
                for (int i = 0; i < rows; i++)
                    (*this)(i, j, batch) = value(i, j, (*this)(i, j, batch));
        upload();
    }
    void upload() {
        std::vector<T> items(host.size());
        std::transform(host.begin(), host.end(), items.begin(), Kind<T>::from);
        device.put(items);
    }
    void download() {
        std::vector<T> items = device.get();
        std::transform(items.begin(), items.end(), host.begin(), exact<T>);
    }
    std::vector<T *> pointers(int count) {
        std::vector<T *> all;
        for (int i = 0; i < count; i++)
            all.push_back(data() + i * step);
        return all;
    }
    bool agrees(double allowed = tolerance<T>) {
        std::vector<T> items = device.get();
        for (size_t i = 0; i < host.size(); i++)
            if (!(std::abs(exact(items[i]) - host[i]) <= allowed * (1 + std::abs(host[i]))) &&
                !(std::isnan(host[i].real()) && std::isnan(exact(items[i]).real())))
                return false;
        return true;
    }
};

// As BLAS stores it.
template <class T> struct Vector : Matrices<T> {
    int length, increment;

    Vector(int length, int increment)
        : Matrices<T>(length * abs(increment), 1), length(length), increment(increment) {}
    Exact &operator[](int i) { return (*this)(increment > 0 ? i * increment : (i + 1 - length) * increment, 0); }
};

template <class T> bool is_near(T got, Exact expected, double allowed = tolerance<T>) {
    return std::abs(exact(got) - expected) <= allowed * (1 + std::abs(expected));
}

// Runs `work` only by launching the graph that it was captured into.
template <class Work> void run_captured(cudaStream_t stream, Work work) {
    cudaGraph_t graph;
    cudaGraphExec_t instance;
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    work();
    OK(cudaStreamEndCapture(stream, &graph));
    OK(cudaGraphInstantiate(&instance, graph, 0));
    OK(cudaGraphLaunch(instance, stream));
    OK(cudaStreamSynchronize(stream));
    OK(cudaGraphExecDestroy(instance));
    OK(cudaGraphDestroy(graph));
}
