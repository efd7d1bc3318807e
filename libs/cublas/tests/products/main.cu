// GEMM in all its forms, GEMV and the updates of triangles, against plain loops.
#include "../../../common/tests/testing.h"

#include <cublas_v2.h>

#define BLAS(name) FAMILY(cublas, name, name)

static cublasHandle_t handle;

struct Shape {
    int m, n, k, count;
};

template <class In, class Out> struct Problem {
    Shape s;
    cublasOperation_t ta, tb;
    Matrices<In> a, b;
    Matrices<Out> c;

    Problem(Shape s, int ta, int tb, int gap)
        : s(s), ta(cublasOperation_t(ta)), tb(cublasOperation_t(tb)),
          a(ta ? s.k : s.m, ta ? s.m : s.k, gap, s.count), b(tb ? s.n : s.k, tb ? s.k : s.n, gap, s.count),
          c(s.m, s.n, gap, s.count) {}

    // A beta of 0 must discard what was there.
    void prepare(Exact alpha, Exact beta) {
        if (beta == 0.0 && !std::is_integral<Out>::value)
            c.set([](int, int, Exact) { return NAN; });
        std::vector<Exact> row(s.k), columns(size_t(s.k) * s.n);
        for (int batch = 0; batch < s.count; batch++) {
            for (size_t i = 0; i < columns.size(); i++)
                columns[i] = b.operated(tb, i % s.k, i / s.k, batch);
            for (int i = 0; i < s.m; i++) {
                for (int l = 0; l < s.k; l++)
                    row[l] = a.operated(ta, i, l, batch);
                for (int j = 0; j < s.n; j++) {
                    Exact sum = 0, *column = columns.data() + size_t(j) * s.k;
                    for (int l = 0; l < s.k; l++)
                        sum += Kind<In>::is_complex ? row[l] * column[l] : row[l].real() * column[l].real();
                    c(i, j, batch) = alpha * sum + (beta == 0.0 ? 0 : beta * c(i, j, batch));
                }
            }
        }
    }
};

static std::vector<Shape> shapes() {
    std::vector<Shape> all = {{0, 3, 2, 1}, {3, 2, 0, 1}, {1, 1, 1, 1}, {5, 7, 9, 3}, {67, 1, 301, 2},
                              {1, 70, 45, 1}, {64, 48, 32, 1}, {71, 35, 19, 2}, {17, 18, 3000, 1}};
    if (is_long)
        all.insert(all.end(), {{256, 512, 320, 1}, {391, 263, 150, 2}, {1024, 9, 700, 1}, {12, 900, 256, 1}, {2000, 1, 1500, 1}});
    return all;
}

template <class T> void plain_products() {
    int round = 0;
    for (Shape s : shapes()) {
        for (int operations : {0, 1, 5, 6}) {
            Problem<T, T> p(s, operations % 3, operations / 3, s.m % 16 ? 1 : 0);
            describe("%zu bytes, %d x %d x %d, operations %d", sizeof(T), s.m, s.n, s.k, operations);
            T alpha = Kind<T>::from(draw<T>() + 2.0), beta = Kind<T>::from(++round % 3 ? draw<T>() : 0);
            p.prepare(exact(alpha), exact(beta));
            Device<T *> a(p.a.pointers(s.count)), b(p.b.pointers(s.count)), c(p.c.pointers(s.count));
            if (s.count == 1)
                OK(BLAS(gemm)(handle, p.ta, p.tb, s.m, s.n, s.k, &alpha, p.a.data(), p.a.leading, p.b.data(), p.b.leading, &beta, p.c.data(), p.c.leading));
            else if (round % 2)
                OK(BLAS(gemmBatched)(handle, p.ta, p.tb, s.m, s.n, s.k, &alpha, a, p.a.leading, b, p.b.leading, &beta, c, p.c.leading, s.count));
            else
                OK(BLAS(gemmStridedBatched_64)(handle, p.ta, p.tb, s.m, s.n, s.k, &alpha, p.a.data(), p.a.leading, p.a.step, p.b.data(), p.b.leading, p.b.step, &beta, p.c.data(), p.c.leading, p.c.step, s.count));
            EXPECT(p.c.agrees());
        }
    }
}

// An algorithm's number picks one of the kernels that fit, so a long run tries them all.
template <class In, class Out, class Scale>
void mixed_products(cudaDataType in, cudaDataType out, cublasComputeType_t compute, double allowed) {
    std::vector<Shape> tried = {{36, 20, 48, 2}};
    if (is_long)
        tried.insert(tried.end(), {{256, 272, 336, 1}, {148, 133, 76, 2}, {20, 16, 4000, 1}});
    int round = 0;
    for (Shape s : tried) {
        for (int operations : {1, 0, 3, 4}) {
            Problem<In, Out> p(s, operations % 3, operations / 3, s.m % 16 ? 4 : 16);
            if (sizeof(In) == 1) {
                for (Exact &x : p.c.host)
                    x *= 8;
                p.c.upload();
                p.a.set([](int, int, Exact x) { return 120.0 * x; });
                p.b.set([](int, int, Exact x) { return 120.0 * x; });
            }
            std::vector<Exact> before = p.c.host;
            Scale alpha = 2, beta = round++ % 3 ? -1 : 0;
            p.prepare(2, double(beta));
            for (int algorithm = -1; algorithm < (is_long ? 8 : 0); algorithm++) {
                describe("types %d %d, %d x %d x %d, operations %d, algorithm %d", in, out, s.m, s.n, s.k, operations, algorithm);
                OK(cublasGemmStridedBatchedEx(handle, p.ta, p.tb, s.m, s.n, s.k, &alpha, p.a.data(), in, p.a.leading, p.a.step, p.b.data(), in, p.b.leading, p.b.step, &beta, p.c.data(), out, p.c.leading, p.c.step, s.count, compute, cublasGemmAlgo_t(algorithm)));
                EXPECT(p.c.agrees(allowed));
                p.c.host.swap(before);
                p.c.upload();
                p.c.host.swap(before);
            }
        }
    }
}

template <class T> void with_vectors() {
    for (int m : {0, 1, 45}) {
        for (int operation = 0; operation < 3; operation++) {
            int n = 300, rows = operation ? n : m, terms = m + n - rows;
            describe("%zu bytes, m %d, operation %d", sizeof(T), m, operation);
            Matrices<T> a(m, n);
            Vector<T> x(terms, -2), y(rows, operation ? -1 : 3);
            T alpha = Kind<T>::from(draw<T>()), beta = Kind<T>::from(draw<T>());
            OK(BLAS(gemv)(handle, cublasOperation_t(operation), m, n, &alpha, a.data(), a.leading, x.data(), -2, &beta, y.data(), y.increment));
            for (int i = 0; i < rows && terms; i++) {
                y[i] *= exact(beta);
                for (int j = 0; j < terms; j++)
                    y[i] += exact(alpha) * a.operated(operation, i, j) * x[j];
            }
            EXPECT(y.agrees());
            if (operation == 0) {
                OK(FAMILY(cublas, ger, gerc)(handle, m, n, &alpha, y.data(), 3, x.data(), -2, a.data(), a.leading));
                for (int i = 0; i < m * n; i++)
                    a(i % m, i / m) += exact(alpha) * y[i % m] * std::conj(x[i / m]);
                EXPECT(a.agrees());
            }
        }
    }
}

template <class T> void triangles() {
    for (int round = 0; round < 4; round++) {
        int n = is_long ? 333 : 70, k = 21, is_upper = round % 2, operation = round / 2 * (1 + Kind<T>::is_complex);
        auto uplo = cublasFillMode_t(is_upper);
        describe("%zu bytes, round %d", sizeof(T), round);
        Matrices<T> a(operation ? k : n, operation ? n : k), b(a.rows, a.columns), c(n, n);
        Vector<T> x(n, -1);
        T alpha = Kind<T>::from(draw<T>() + 2.0);
        typename Kind<T>::Real beta = 0.5;
        OK(FAMILY(cublas, syr2k, her2k)(handle, uplo, cublasOperation_t(operation), n, k, &alpha, a.data(), a.leading, b.data(), b.leading, &beta, c.data(), c.leading));
        OK(FAMILY(cublas, syrk, herk)(handle, uplo, cublasOperation_t(operation), n, k, &beta, a.data(), a.leading, &beta, c.data(), c.leading));
        OK(BLAS(syr)(handle, uplo, n, &alpha, x.data(), -1, c.data(), c.leading));
        for (int j = 0; j < n; j++) {
            for (int i = is_upper ? 0 : j; i < (is_upper ? j + 1 : n); i++) {
                Exact sum = 0.5 * (i == j ? c(i, j).real() : c(i, j));
                for (int l = 0; l < k; l++)
                    sum += exact(alpha) * a.operated(operation, i, l) * std::conj(b.operated(operation, j, l)) +
                           (std::conj(exact(alpha)) * b.operated(operation, i, l) + a.operated(operation, i, l)) * std::conj(a.operated(operation, j, l));
                c(i, j) = 0.5 * sum + exact(alpha) * x[i] * x[j];
            }
        }
        EXPECT(c.agrees());
    }
}

template <class T> void sums_and_diagonals() {
    for (int operation = 0; operation < 3; operation++) {
        int m = 45, n = operation ? 70 : 3;
        describe("%zu bytes, operation %d", sizeof(T), operation);
        Matrices<T> a(m, n), b(operation ? n : m, operation ? m : n), c(m, n);
        Vector<T> x(operation ? n : m, -2);
        T alpha = Kind<T>::from(draw<T>()), beta = Kind<T>::from(draw<T>() + 2.0);
        OK(BLAS(geam)(handle, CUBLAS_OP_N, cublasOperation_t(operation), m, n, &alpha, a.data(), a.leading, &beta, b.data(), b.leading, a.data(), a.leading));
        OK(BLAS(dgmm)(handle, operation ? CUBLAS_SIDE_RIGHT : CUBLAS_SIDE_LEFT, m, n, a.data(), a.leading, x.data(), -2, c.data(), c.leading));
        for (int j = 0; j < n; j++)
            for (int i = 0; i < m; i++)
                c(i, j) = x[operation ? j : i] * (a(i, j) = exact(alpha) * a(i, j) + exact(beta) * b.operated(operation, i, j));
        EXPECT(a.agrees() && c.agrees());
    }
}

static void bad_arguments() {
    context = "bad arguments";
    Matrices<float> a(4, 4);
    float one = 1, *p = a.data();
    auto N = CUBLAS_OP_N;
    EXPECT(cublasSgemm(handle, N, N, -1, 4, 4, &one, p, 4, p, 4, &one, p, 4) == CUBLAS_STATUS_INVALID_VALUE);
    EXPECT(cublasSgemm(handle, N, N, 4, 4, 4, &one, p, 3, p, 4, &one, p, 4) == CUBLAS_STATUS_INVALID_VALUE);
    EXPECT(cublasSgemm(handle, cublasOperation_t(7), N, 4, 4, 4, &one, p, 4, p, 4, &one, p, 4) == CUBLAS_STATUS_INVALID_VALUE);
    EXPECT(cublasSgemv(handle, N, 4, 4, &one, p, 4, p, 0, &one, p, 1) == CUBLAS_STATUS_INVALID_VALUE);
    EXPECT(cublasGemmEx(handle, N, N, 2, 2, 2, &one, p, CUDA_R_64F, 2, p, CUDA_R_64F, 2, &one, p, CUDA_R_32F, 2, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT) == CUBLAS_STATUS_NOT_SUPPORTED);
    EXPECT(a.agrees(0));
}

int main(int argc, char **argv) {
    start(argc, argv);
    OK(cublasCreate(&handle));
    FOR_TYPES(plain_products);
    FOR_TYPES(with_vectors);
    FOR_TYPES(triangles);
    FOR_TYPES(sums_and_diagonals);
    mixed_products<__half, float, float>(CUDA_R_16F, CUDA_R_32F, CUBLAS_COMPUTE_32F, 0);
    mixed_products<__half, __half, float>(CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_32F, 1e-3);
    mixed_products<__nv_bfloat16, __nv_bfloat16, float>(CUDA_R_16BF, CUDA_R_16BF, CUBLAS_COMPUTE_32F, 8e-3);
    mixed_products<float, float, float>(CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_TF32, 0);
    mixed_products<double, double, double>(CUDA_R_64F, CUDA_R_64F, CUBLAS_COMPUTE_64F, 0);
    mixed_products<int8_t, int, int>(CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I, 0);
    bad_arguments();
    OK(cublasDestroy(handle));
    return report();
}
