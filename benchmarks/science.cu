// The time of cuFFT's, cuSPARSE's and cuSOLVER's main calls, in microseconds. It builds with nvcc,
// against NVIDIA's libraries, and with cuda2cl.
#include "timing.h"

#include <cufft.h>
#include <cusolverDn.h>
#include <cusparse.h>

#include <cmath>
#include <random>
#include <vector>

#define MUST(call) CHECK((call) ? cudaErrorUnknown : cudaSuccess)

static char *first, *second, *third;

template <class T> static T *upload(const std::vector<T> &items) {
    T *device;
    CHECK(cudaMalloc(&device, items.size() * sizeof(T)));
    CHECK(cudaMemcpy(device, items.data(), items.size() * sizeof(T), cudaMemcpyHostToDevice));
    return device;
}

static void transforms() {
    struct {
        std::vector<int> n;
        int batch;
        cufftType type;
    } shapes[] = {{{64}, 1 << 19, CUFFT_C2C},   {{1024}, 32768, CUFFT_C2C}, {{1000}, 32768, CUFFT_C2C},
                  {{4096}, 8192, CUFFT_C2C},    {{1009}, 16384, CUFFT_C2C}, {{1 << 22}, 8, CUFFT_C2C},
                  {{4096, 4096}, 1, CUFFT_C2C}, {{256, 256, 256}, 1, CUFFT_C2C}, {{1024}, 16384, CUFFT_Z2Z},
                  {{256, 256, 256}, 1, CUFFT_Z2Z}, {{2048}, 16384, CUFFT_R2C}, {{2048, 2048}, 8, CUFFT_C2R}};
    double planning = 0;
    for (auto &s : shapes) {
        cufftHandle plan;
        planning += best_time(1, [&] { MUST(cufftPlanMany(&plan, s.n.size(), s.n.data(), nullptr, 1, 0, nullptr, 1, 0, s.type, s.batch)); }, 1);
        printf("fft %x %d^%zu*%d %.1f\n", s.type, s.n[0], s.n.size(), s.batch, 1e6 * best_time(10, [&] {
                   MUST(s.type == CUFFT_C2C   ? cufftExecC2C(plan, (cufftComplex *)first, (cufftComplex *)second, CUFFT_FORWARD)
                        : s.type == CUFFT_Z2Z ? cufftExecZ2Z(plan, (cufftDoubleComplex *)first, (cufftDoubleComplex *)second, CUFFT_FORWARD)
                        : s.type == CUFFT_R2C ? cufftExecR2C(plan, (float *)first, (cufftComplex *)second)
                                              : cufftExecC2R(plan, (cufftComplex *)first, (float *)second));
               }));
        cufftDestroy(plan);
    }
    printf("fft planning %.1f\n", 1e6 * planning);
}

static void sparse_products(const char *name, int kind) {
    const int n = 1 << 20, columns = 32;
    std::mt19937 random;
    std::vector<int> offsets = {0}, indices;
    for (int row = 0; row < n; row++) {
        int length = kind < 2 ? 27 : std::min(n / 4.0, 3 / pow((random() + 1.0) / 4294967296.0, 0.95));
        for (int k = 0; k < length; k++)
            indices.push_back(kind == 0 ? std::clamp(row + k - 13, 0, n - 1) : int(1LL * k * n / length + random() % (n / length)));
        offsets.push_back(indices.size());
    }
    cusparseHandle_t handle;
    cusparseSpMatDescr_t a;
    cusparseDnVecDescr_t x, y;
    cusparseDnMatDescr_t b, c;
    float one = 1, zero = 0;
    auto N = CUSPARSE_OPERATION_NON_TRANSPOSE;
    MUST(cusparseCreate(&handle));
    MUST(cusparseCreateCsr(&a, n, n, indices.size(), upload(offsets), upload(indices), upload(std::vector<float>(indices.size(), 1)), CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F));
    MUST(cusparseCreateDnVec(&x, n, first, CUDA_R_32F));
    MUST(cusparseCreateDnVec(&y, n, second, CUDA_R_32F));
    MUST(cusparseCreateDnMat(&b, n, columns, columns, first, CUDA_R_32F, CUSPARSE_ORDER_ROW));
    MUST(cusparseCreateDnMat(&c, n, columns, columns, second, CUDA_R_32F, CUSPARSE_ORDER_ROW));
    printf("spmv %s %.1f\n", name, 1e6 * best_time(20, [&] { MUST(cusparseSpMV(handle, N, &one, a, x, &zero, y, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, third)); }));
    printf("spmm %s %.1f\n", name, 1e6 * best_time(5, [&] { MUST(cusparseSpMM(handle, N, N, &one, a, b, &zero, c, CUDA_R_32F, CUSPARSE_SPMM_ALG_DEFAULT, third)); }));
}

// It is symmetric, and its diagonal has this weight.
__global__ void fill(double *a, int n, double weight) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x, row = i % n, column = i / n;
    unsigned bits = (min(row, column) * n + max(row, column)) * 2654435761u;
    a[i] = int((bits ^ bits >> 15) * 2246822519u) / 2147483648.0 + (row == column) * weight;
}

static void factorisations() {
    const int n = 8192, room = 1 << 26;
    double *a = (double *)first, *work = (double *)second;
    int *pivots = (int *)third;
    cusolverDnHandle_t handle;
    MUST(cusolverDnCreate(&handle));
    printf("lu %.1f\n", 1e6 * best_time(1, [&] {
               fill<<<n * n / 256, 256>>>(a, n, 0);
               MUST(cusolverDnDgetrf(handle, n, n, a, n, work, pivots + 1, pivots));
           }, 4));
    printf("cholesky %.1f\n", 1e6 * best_time(1, [&] {
               fill<<<n * n / 256, 256>>>(a, n, n);
               MUST(cusolverDnDpotrf(handle, CUBLAS_FILL_MODE_LOWER, n, a, n, work, room, pivots));
           }, 4));
}

int main() {
    print_device();
    setvbuf(stdout, nullptr, _IOLBF, 0);
    for (char **array : {&first, &second, &third}) {
        CHECK(cudaMalloc(array, 1 << 30));
        CHECK(cudaMemset(*array, 0, 1 << 30));
    }
    transforms();
    sparse_products("banded", 0);
    sparse_products("random", 1);
    sparse_products("power-law", 2);
    factorisations();
}
