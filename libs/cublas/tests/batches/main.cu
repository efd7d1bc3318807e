// The batched factorisations, by what their results must satisfy.
#include "../../../common/tests/testing.h"

#include <cublas_v2.h>

#define BLAS(name) FAMILY(cublas, name, name)

static cublasHandle_t handle;

constexpr int COUNT = 3;

template <class T> void inverses() {
    for (int n : {1, 7, 45}) {
        describe("%zu bytes, n %d", sizeof(T), n);
        Matrices<T> a(n, n, 1, COUNT), inverse(n, n, 2, COUNT), x(n, 2, 1, COUNT), direct(n, n, 2, COUNT);
        a.set([=](int i, int j, Exact value) { return (i + 1) % n == j ? value + 1.0 * (n + 1) : value; });
        Device<T *> as(a.pointers(COUNT)), inverses(inverse.pointers(COUNT)), xs(x.pointers(COUNT)), directs(direct.pointers(COUNT));
        Device<int> pivots(n * COUNT), infos(COUNT);
        int info;
        if (n <= 32)
            OK(BLAS(matinvBatched)(handle, n, as, a.leading, directs, direct.leading, infos, COUNT));
        OK(BLAS(getrfBatched)(handle, n, as, a.leading, pivots, infos, COUNT));
        EXPECT(infos.get() == std::vector<int>(COUNT) && pivots.get()[n] == n);
        OK(BLAS(getriBatched)(handle, n, as, a.leading, pivots, inverses, inverse.leading, infos, COUNT));
        OK(BLAS(getrsBatched)(handle, CUBLAS_OP_C, n, 2, as, a.leading, pivots, xs, x.leading, &info, COUNT));
        std::vector<Exact> right = x.host;
        inverse.download();
        direct.download();
        x.download();
        bool holds = info == 0;
        for (int batch = 0; batch < COUNT; batch++) {
            for (int e = 0; e < n * n; e++) {
                int i = e % n, j = e / n;
                Exact identity = 0, solved = 0;
                for (int l = 0; l < n; l++) {
                    identity += a(i, l, batch) * inverse(l, j, batch);
                    solved += a.operated(2, i, l, batch) * x(l, j % 2, batch);
                }
                holds &= std::abs(identity - double(i == j)) < tolerance<T>;
                holds &= std::abs(solved - right[&x(i, j % 2, batch) - x.host.data()]) < tolerance<T>;
                holds &= n > 32 || std::abs(direct(i, j, batch) - inverse(i, j, batch)) < tolerance<T>;
            }
        }
        EXPECT(holds);

        for (int i = 0; i < n; i++)
            a(i, n / 2, 1) = 0;
        a.upload();
        OK(BLAS(getrfBatched)(handle, n, as, a.leading, pivots, infos, COUNT));
        EXPECT(infos.get() == std::vector<int>{0, n / 2 + 1, 0});
    }
}

// The residual is at right angles to every column.
template <class T> void least_squares() {
    int m = 41, n = 6, info;
    describe("%zu bytes", sizeof(T));
    Matrices<T> a(m, n, 1, COUNT), c(m, 2, 1, COUNT);
    Device<T *> as(a.pointers(COUNT)), cs(c.pointers(COUNT));
    Device<int> infos(COUNT);
    OK(BLAS(gelsBatched)(handle, CUBLAS_OP_N, m, n, 2, as, a.leading, cs, c.leading, &info, infos, COUNT));
    EXPECT(info == 0 && infos.get() == std::vector<int>(COUNT));
    std::vector<T> x = c.device.get();
    for (int e = 0; e < COUNT * 2 * n; e++) {
        int batch = e / (2 * n), j = e / n % 2;
        Exact product = 0;
        for (int i = 0; i < m; i++) {
            Exact residual = c(i, j, batch);
            for (int l = 0; l < n; l++)
                residual -= a(i, l, batch) * exact(x[&c(l, j, batch) - c.host.data()]);
            product += std::conj(a(i, e % n, batch)) * residual;
        }
        EXPECT(std::abs(product) < tolerance<T>);
    }
}

int main(int argc, char **argv) {
    start(argc, argv);
    OK(cublasCreate(&handle));
    FOR_TYPES(inverses);
    FOR_TYPES(least_squares);
    OK(cublasDestroy(handle));
    return report();
}
