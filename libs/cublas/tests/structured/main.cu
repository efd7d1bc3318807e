// Banded, packed, symmetric and triangular matrices, against their full forms.
#include "../../../common/tests/testing.h"

#include <cublas_v2.h>

#define BLAS(name) FAMILY(cublas, name, name)

static cublasHandle_t handle;

// One triangle, in its three ways of storage. What is not stored there is random.
template <class T> struct Stored {
    int n, bands, is_upper;
    Matrices<T> full, banded, packed;

    Stored(int n, int bands, int is_upper)
        : n(n), bands(bands), is_upper(is_upper), full(n, n), banded(bands + 1, n), packed(n * (n + 1) / 2, 1) {
        for (int j = 0, next = 0; j < n; j++) {
            for (int i = is_upper ? 0 : j; i < (is_upper ? j + 1 : n); i++) {
                full(i, j) = i == j ? 2 + full(i, j).real() : abs(i - j) > bands ? 0 : full(i, j) / 8.0;
                packed(next++, 0) = full(i, j);
                if (abs(i - j) <= bands)
                    banded(i - j + is_upper * bands, j) = full(i, j);
            }
        }
        full.upload();
        banded.upload();
        packed.upload();
    }
    bool has(int i, int j) { return is_upper ? i <= j : i >= j; }
    Exact mirrored(int i, int j, bool conjugates) {
        return has(i, j) ? full(i, j) : full.operated(1 + conjugates, i, j);
    }
    Exact triangular(int operation, int is_unit, int i, int j) {
        return i == j && is_unit ? 1 : has(operation ? j : i, operation ? i : j) ? full.operated(operation, i, j) : 0;
    }
};

template <class T> void symmetric_with_vectors() {
    for (int round = 0; round < 8; round++) {
        int n = round < 7 ? 37 : 1, form = round / 2;
        Stored<T> a(n, 5, round % 2);
        auto uplo = cublasFillMode_t(round % 2);
        describe("%zu bytes, round %d", sizeof(T), round);
        Vector<T> x(n, round % 3 ? 2 : -1), y(n, round % 4 ? 1 : -2);
        T alpha = Kind<T>::from(draw<T>() + 2.0), beta = Kind<T>::from(round % 3 == 1 ? 0 : draw<T>());
        for (int i = 0; i < n && exact(beta) == 0.0; i++)
            y[i] = NAN;
        y.upload();
#define VECTORS x.data(), x.increment, &beta, y.data(), y.increment
        if (form == 0)
            OK(FAMILY(cublas, symv, hemv)(handle, uplo, n, &alpha, a.full.data(), a.full.leading, VECTORS));
        else if (form == 1)
            OK(FAMILY(cublas, sbmv, hbmv)(handle, uplo, n, 5, &alpha, a.banded.data(), a.banded.leading, VECTORS));
        else if (form == 2)
            OK(FAMILY(cublas, spmv, hpmv)(handle, uplo, n, &alpha, a.packed.data(), VECTORS));
        else
            OK(BLAS(symv)(handle, uplo, n, &alpha, a.full.data(), a.full.leading, VECTORS));
        for (int i = 0; i < n; i++) {
            y[i] = exact(beta) == 0.0 ? 0 : exact(beta) * y[i];
            for (int j = 0; j < n; j++)
                y[i] += exact(alpha) * a.mirrored(i, j, form < 3) * x[j];
        }
        EXPECT(y.agrees());

        typename Kind<T>::Real half = 0.5;
        OK(FAMILY(cublas, spr, hpr)(handle, uplo, n, &half, x.data(), x.increment, a.packed.data()));
        OK(FAMILY(cublas, spr2, hpr2)(handle, uplo, n, &alpha, x.data(), x.increment, y.data(), y.increment, a.packed.data()));
        OK(BLAS(tpttr)(handle, uplo, n, a.packed.data(), a.full.data(), a.full.leading));
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++)
                if (a.has(i, j))
                    a.full(i, j) += x[i] * std::conj(0.5 * x[j]) + exact(alpha) * x[i] * std::conj(y[j]) + y[i] * std::conj(exact(alpha) * x[j]);
        EXPECT(a.full.agrees());
    }
}

// Its factors are on the device, and it runs in a graph.
template <class T> void general_bands() {
    int m = 23, n = 31, below = 2, above = 4;
    cudaStream_t stream;
    OK(cudaStreamCreate(&stream));
    OK(cublasSetStream(handle, stream));
    OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
    for (int operation = 0; operation < 3; operation++) {
        describe("%zu bytes, operation %d", sizeof(T), operation);
        Matrices<T> a(below + above + 1, n), factors(2, 1);
        Vector<T> x(operation ? m : n, -1), y(operation ? n : m, 2);
        run_captured(stream, [&] {
            OK(BLAS(gbmv)(handle, cublasOperation_t(operation), m, n, below, above, factors.data(), a.data(), a.leading, x.data(), -1, factors.data() + 1, y.data(), 2));
        });
        for (int i = 0; i < y.length; i++)
            y[i] *= factors(1, 0);
        for (int j = 0; j < n; j++) {
            for (int i = std::max(j - above, 0); i <= std::min(j + below, m - 1); i++) {
                Exact value = a(above + i - j, j);
                y[operation ? j : i] += factors(0, 0) * (operation == 2 ? std::conj(value) : value) * x[operation ? i : j];
            }
        }
        EXPECT(y.agrees());
    }
    OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST));
    OK(cublasSetStream(handle, 0));
    OK(cudaStreamDestroy(stream));
}

// A solution undoes the product.
template <class T> void triangular_with_vectors() {
    for (int round = 0; round < 36; round++) {
        int n = 70, operation = round % 3, is_unit = round / 6 % 2, form = round / 12;
        Stored<T> a(n, 5, round % 2);
        describe("%zu bytes, round %d", sizeof(T), round);
        Vector<T> x(n, round % 5 ? 1 : -2);
        std::vector<Exact> before = x.host, product(n);
#define OPTIONS handle, cublasFillMode_t(round % 2), cublasOperation_t(operation), cublasDiagType_t(is_unit), n
        OK(form == 0   ? BLAS(trmv)(OPTIONS, a.full.data(), a.full.leading, x.data(), x.increment)
           : form == 1 ? BLAS(tbmv)(OPTIONS, 5, a.banded.data(), a.banded.leading, x.data(), x.increment)
                       : BLAS(tpmv)(OPTIONS, a.packed.data(), x.data(), x.increment));
        for (int i = 0; i < n * n; i++)
            product[i / n] += a.triangular(operation, is_unit, i / n, i % n) * x[i % n];
        for (int i = 0; i < n; i++)
            x[i] = product[i];
        EXPECT(x.agrees());
        OK(form == 0   ? BLAS(trsv)(OPTIONS, a.full.data(), a.full.leading, x.data(), x.increment)
           : form == 1 ? BLAS(tbsv)(OPTIONS, 5, a.banded.data(), a.banded.leading, x.data(), x.increment)
                       : BLAS(tpsv)(OPTIONS, a.packed.data(), x.data(), x.increment));
        x.host = before;
        EXPECT(x.agrees());
    }
}

template <class T> void with_matrices() {
    for (int round = 0; round < 12; round++) {
        int m = 45, n = 70, operation = round % 3, is_right = round / 6, is_unit = round % 5 == 0;
        int order = is_right ? n : m;
        Stored<T> a(order, order, round % 2);
        describe("%zu bytes, round %d", sizeof(T), round);
        Matrices<T> b(m, n), c(m, n, 2), d(m, n);
        T alpha = Kind<T>::from(2), inverse = Kind<T>::from(0.5), beta = Kind<T>::from(draw<T>());
#define SIDE_AND_FILL handle, cublasSideMode_t(is_right), cublasFillMode_t(round % 2)
#define TRIANGULAR SIDE_AND_FILL, cublasOperation_t(operation), cublasDiagType_t(is_unit), m, n
        OK(BLAS(trmm)(TRIANGULAR, &alpha, a.full.data(), a.full.leading, b.data(), b.leading, c.data(), c.leading));
        OK(FAMILY(cublas, symm, hemm)(SIDE_AND_FILL, m, n, &alpha, a.full.data(), a.full.leading, b.data(), b.leading, &beta, d.data(), d.leading));
        for (int e = 0; e < m * n; e++) {
            int i = e % m, j = e / m;
            c(i, j) = 0;
            d(i, j) *= exact(beta);
            for (int l = 0; l < order; l++) {
                Exact other = 2.0 * (is_right ? b(i, l) : b(l, j));
                c(i, j) += other * a.triangular(operation, is_unit, is_right ? l : i, is_right ? j : l);
                d(i, j) += other * a.mirrored(is_right ? l : i, is_right ? j : l, true);
            }
        }
        EXPECT(c.agrees() && d.agrees());
        OK(BLAS(trsm)(TRIANGULAR, &inverse, a.full.data(), a.full.leading, c.data(), c.leading));
        for (int e = 0; e < m * n; e++)
            c(e % m, e / m) = b(e % m, e / m);
        EXPECT(c.agrees());
    }
}

// Large enough for CLBlast, on a device that is not NVIDIA's.
static void large_product() {
    context = "large product";
    int n = 260;
    Matrices<float> a(n, n), b(n, n), c(n, n);
    float one = 1, zero = 0;
    c.set([](int, int, Exact) { return NAN; });
    OK(cublasSgemm(handle, CUBLAS_OP_T, CUBLAS_OP_N, n, n, n, &one, a.data(), a.leading, b.data(), b.leading, &zero, c.data(), c.leading));
    for (int e = 0; e < n * n; e++) {
        double sum = 0;
        for (int l = 0; l < n; l++)
            sum += a(l, e % n).real() * b(l, e / n).real();
        c(e % n, e / n) = sum;
    }
    EXPECT(c.agrees());
}

int main(int argc, char **argv) {
    start(argc, argv);
    OK(cublasCreate(&handle));
    FOR_TYPES(symmetric_with_vectors);
    FOR_TYPES(general_bands);
    FOR_TYPES(triangular_with_vectors);
    if (is_long) // CLBlast takes most of a minute to build each type's kernels on a CPU
        FOR_TYPES(with_matrices);
    else
        with_matrices<cuDoubleComplex>();
    large_product();
    OK(cublasDestroy(handle));
    return report();
}
