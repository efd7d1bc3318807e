// Level 1, with both pointer modes, against plain loops.
#include "../../../common/tests/testing.h"

#include <cublas_v2.h>

#define BLAS(name) FAMILY(cublas, name, name)

static cublasHandle_t handle;

template <class T> void changes() {
    using R = typename Kind<T>::Real;
    for (int n : {0, 1, 1031, is_long ? (1 << 22) + 5 : 7}) {
        for (int step : {1, -2}) {
            describe("%zu bytes, n %d, step %d", sizeof(T), n, step);
            Vector<T> x(n, step), y(n, step > 0 ? 1 : 3);
            Exact factor = draw<T>() + 2.0;
            T alpha = Kind<T>::from(factor);
            R cosine = 0.5;
            OK(BLAS(axpy)(handle, n, &alpha, x.data(), step, y.data(), y.increment));
            OK(BLAS(swap)(handle, n, x.data(), step, y.data(), y.increment));
            OK(BLAS(rot)(handle, n, x.data(), step, y.data(), y.increment, &cosine, &alpha));
            OK(BLAS(scal_64)(handle, n, &alpha, y.data(), y.increment));
            for (int i = 0; i < n; i++) {
                Exact u = y[i] + factor * x[i], v = x[i];
                x[i] = 0.5 * u + factor * v;
                y[i] = factor * (0.5 * v - std::conj(factor) * u);
            }
            EXPECT(x.agrees() && y.agrees());
            OK(BLAS(copy)(handle, n, x.data(), step, y.data(), y.increment));
            for (int i = 0; i < n; i++)
                y[i] = x[i];
            EXPECT(y.agrees());
        }
    }
}

template <class T> void reductions() {
    using R = typename Kind<T>::Real;
    auto norm = pick<T>(cublasSnrm2, cublasDnrm2, cublasScnrm2, cublasDznrm2);
    for (int n : {0, 1, 40003, is_long ? (1 << 22) + 5 : 7}) {
        describe("%zu bytes, n %d", sizeof(T), n);
        Vector<T> x(n, 2), y(n, -1);
        Exact plain = 0, conjugated = 0;
        double sizes = 0, squares = 0;
        int largest = 0, smallest = 0;
        auto size = [&](int i) { return fabs(x[i].real()) + fabs(x[i].imag()); };
        for (int i = 0; i < n; i++) {
            plain += x[i] * y[i];
            conjugated += std::conj(x[i]) * y[i];
            sizes += size(i);
            squares += std::norm(x[i]);
            largest = size(i) > size(largest) ? i : largest;
            smallest = size(i) < size(smallest) ? i : smallest;
        }
        T dot;
        R real;
        int place;
        int64_t wide_place;
        OK(FAMILY(cublas, dot, dotu)(handle, n, x.data(), 2, y.data(), -1, &dot));
        EXPECT(is_near(dot, plain));
        OK(pick<T>(cublasSasum, cublasDasum, cublasScasum, cublasDzasum)(handle, n, x.data(), 2, &real));
        EXPECT(is_near(real, sizes));
        OK(norm(handle, n, x.data(), 2, &real));
        EXPECT(is_near(real, sqrt(squares)));
        OK(pick<T>(cublasIsamax, cublasIdamax, cublasIcamax, cublasIzamax)(handle, n, x.data(), 2, &place));
        EXPECT(place == largest + (n > 0));
        OK(pick<T>(cublasIsamin_64, cublasIdamin_64, cublasIcamin_64, cublasIzamin_64)(handle, n, x.data(), 2, &wide_place));
        EXPECT(wide_place == smallest + (n > 0));

        // The result of one call is the factor of the next, all within a graph.
        Device<T> result(1);
        cudaStream_t stream;
        OK(cudaStreamCreate(&stream));
        OK(cublasSetStream(handle, stream));
        OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
        run_captured(stream, [&] {
            OK(FAMILY(cublas, dot, dotc)(handle, n, x.data(), 2, y.data(), -1, result));
            OK(BLAS(axpy)(handle, n, result, x.data(), 2, y.data(), -1));
        });
        for (int i = 0; i < n; i++)
            y[i] += conjugated * x[i];
        EXPECT(y.agrees());
        OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST));
        OK(cublasSetStream(handle, 0));
        OK(cudaStreamDestroy(stream));
    }
    for (double scale : {sizeof(R) == 4 ? 1e30 : 1e200, sizeof(R) == 4 ? 1e-30 : 1e-200}) {
        Device<T> x({Kind<T>::from(3 * scale), Kind<T>::from(4 * scale)});
        R length;
        OK(norm(handle, 2, x, 1, &length));
        EXPECT(is_near(R(length / scale), 5));
    }
}

static void rotations() {
    context = "rotations";
    double a = 3, b = -4, c, s;
    OK(cublasDrotg(handle, &a, &b, &c, &s));
    EXPECT(is_near(a, -5) && is_near(c, -0.6) && is_near(s, 0.8) && is_near(b, 1 / -0.6));
    for (double weight : {2.0, 0.01, 1e9}) {
        double d1 = weight, d2 = 3, x1 = 1.5, y1 = -2, parameters[5] = {}, moved[2];
        Device<double> pair({x1, y1});
        OK(cublasDrotmg(handle, &d1, &d2, &x1, &y1, parameters));
        OK(cublasDrotm(handle, 1, pair, 1, pair + 1, 1, parameters));
        OK(cublasGetVector(2, sizeof(double), pair, 1, moved, 1));
        EXPECT(is_near(moved[0], x1) && is_near(moved[1], 0));
        EXPECT(is_near(d1 * x1 * x1, weight * 1.5 * 1.5 + 3 * 4));
    }
}

static void halves() {
    context = "halves";
    Vector<__half> x(100, 1), y(100, 1);
    float alpha = 2;
    __half dot;
    OK(cublasAxpyEx(handle, 100, &alpha, CUDA_R_32F, x.data(), CUDA_R_16F, 1, y.data(), CUDA_R_16F, 1, CUDA_R_32F));
    OK(cublasDotEx(handle, 100, x.data(), CUDA_R_16F, 1, y.data(), CUDA_R_16F, 1, &dot, CUDA_R_16F, CUDA_R_32F));
    Exact sum = 0;
    for (int i = 0; i < 100; i++)
        sum += x[i] * (y[i] += 2.0 * x[i]);
    EXPECT(y.agrees(0) && is_near(dot, sum, 1e-3));
}

int main(int argc, char **argv) {
    start(argc, argv);
    OK(cublasCreate(&handle));
    FOR_TYPES(changes);
    FOR_TYPES(reductions);
    rotations();
    halves();
    EXPECT(cublasSscal(nullptr, 1, nullptr, nullptr, 1) == CUBLAS_STATUS_NOT_INITIALIZED);
    OK(cublasDestroy(handle));
    return report();
}
