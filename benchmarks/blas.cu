// The time of cuBLAS's hot calls. It builds with nvcc, against NVIDIA's library, and with cuda2cl.
// With the argument `algorithms`, it also times each product with each algorithm's number. With the
// name of a type as its last argument, it times only that type's products.
#include "timing.h"

#include <cublas_v2.h>

#include <cstring>

static cublasHandle_t handle;
static void *a, *b, *c;
static bool tries_algorithms;
static const char *only_type;

// Reals between -1 and 1, since a GPU multiplies zeros faster.
template <class T> __global__ void scramble(T *x, size_t count) {
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
        unsigned bits = unsigned(i) * 2654435761u;
        x[i] = T(int((bits ^ bits >> 15) * 2246822519u) / 2147483648.0f);
    }
}

template <class T> static void prepare() {
    for (void *array : {a, b})
        scramble<<<1024, 256>>>(static_cast<T *>(array), size_t(1) << 26);
}

template <class Call> static double time_of(Call call) {
    auto checked = [&] {
        if (call() != CUBLAS_STATUS_SUCCESS)
            exit(1);
    };
    double once = best_time(1, checked, 2);
    return 1e6 * best_time(std::clamp(int(2e-3 / once), 2, 50), checked, 4);
}

struct Shape {
    const char *operations;
    int m, n, k, count;
};

template <class T, class Scale>
static void products(const char *name, cudaDataType type, cublasComputeType_t compute) {
    const Shape shapes[] = {{"NN", 4096, 4096, 4096, 1}, {"TN", 4096, 4096, 4096, 1}, {"NT", 768, 3072, 4096, 1},
                            {"TN", 2304, 4096, 768, 1},  {"NN", 1024, 1024, 1024, 1}, {"NN", 256, 256, 256, 1},
                            {"NN", 4096, 16, 4096, 1},   {"TN", 16, 4096, 4096, 1},   {"TN", 128, 128, 65536, 1},
                            {"NN", 4096, 4096, 64, 1},   {"NN", 1001, 1001, 1001, 1}, {"TN", 1024, 1024, 64, 48},
                            {"NN", 64, 1024, 1024, 48},  {"NN", 128, 128, 128, 512},  {"NN", 32, 32, 32, 8192}};
    if (only_type && strcmp(only_type, name) != 0)
        return;
    Scale one = 1, zero = 0;
    prepare<T>();
    for (Shape s : shapes) {
        bool turns_a = s.operations[0] == 'T', turns_b = s.operations[1] == 'T';
        printf("%s %s %dx%dx%d*%d", name, s.operations, s.m, s.n, s.k, s.count);
        for (int algorithm = -1; algorithm < (tries_algorithms ? 7 : 0); algorithm++) {
            printf(" %.1f", time_of([&] {
                       return cublasGemmStridedBatchedEx(handle, cublasOperation_t(turns_a), cublasOperation_t(turns_b), s.m, s.n, s.k, &one, a, type, turns_a ? s.k : s.m, 1LL * s.m * s.k, b, type, turns_b ? s.n : s.k, 1LL * s.k * s.n, &zero, c, type, s.m, 1LL * s.m * s.n, s.count, compute, cublasGemmAlgo_t(algorithm));
                   }));
        }
        printf("\n");
        fflush(stdout);
    }
}

static void vectors() {
    prepare<float>();
    float *x = static_cast<float *>(a), *y = static_cast<float *>(b), *z = static_cast<float *>(c);
    float one = 1, half = 0.5, zero = 0, result;
    int n = 1 << 26, place;
#define SHOW(name, call) printf("%s %.1f\n", name, time_of([&] { return call; }))
    SHOW("saxpy", cublasSaxpy(handle, n, &one, x, 1, z, 1));
    SHOW("sscal", cublasSscal(handle, n, &half, z, 1));
    SHOW("sdot", cublasSdot(handle, n, x, 1, y, 1, &result));
    SHOW("snrm2", cublasSnrm2(handle, n, x, 1, &result));
    SHOW("isamax", cublasIsamax(handle, n, x, 1, &place));
    SHOW("sgemv N", cublasSgemv(handle, CUBLAS_OP_N, 8192, 8192, &one, x, 8192, y, 1, &zero, z, 1));
    SHOW("sgemv T", cublasSgemv(handle, CUBLAS_OP_T, 8192, 8192, &one, x, 8192, y, 1, &zero, z, 1));
}

int main(int argc, char **argv) {
    tries_algorithms = argc > 1 && strcmp(argv[1], "algorithms") == 0;
    only_type = argv[1 + tries_algorithms];
    print_device();
    cublasCreate(&handle);
    for (void **array : {&a, &b, &c})
        CHECK(cudaMalloc(array, sizeof(double) << 26));
    if (!only_type)
        vectors();
    products<float, float>("float", CUDA_R_32F, CUBLAS_COMPUTE_32F);
    products<double, double>("double", CUDA_R_64F, CUBLAS_COMPUTE_64F);
    products<float, float>("tf32", CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_TF32);
    products<__half, float>("half", CUDA_R_16F, CUBLAS_COMPUTE_32F);
    products<__nv_bfloat16, float>("bfloat16", CUDA_R_16BF, CUBLAS_COMPUTE_32F);
}
