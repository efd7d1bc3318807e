// The dense factorisations, by multiplying their factors together again.
#include "../../../common/tests/testing.h"

#include <cusolverDn.h>

#define DENSE(name) FAMILY(cusolverDn, name, name)

static cusolverDnHandle_t handle;
static cudaStream_t stream;
constexpr int ROOM = 1 << 21; // of a workspace, in elements

using Element = std::function<Exact(int, int)>;

template <class T> Element elements(Matrices<T> &a, int operation = 0) {
    return [operation, rows = a.leading, margin = a.margin, host = a.host](int i, int j) {
        Exact x = host[margin + (operation ? j + size_t(i) * rows : i + size_t(j) * rows)];
        return operation == 2 ? std::conj(x) : x;
    };
}

static Exact identity(int i, int j) { return i == j; }

template <class T> bool is_product(int m, int n, int k, Element a, Element b, Element c, double growth = 1) {
    double errors = 0, squares = 0;
    for (int i = 0; i < m * n; i += 1 + m * n / 5000) {
        Exact sum = 0;
        for (int l = 0; l < k; l++)
            sum += a(i % m, l) * b(l, i / m);
        errors += std::norm(sum - c(i % m, i / m));
        squares += std::norm(sum);
    }
    return sqrt(errors) <= growth * tolerance<T> * sqrt(squares);
}

template <class T> void make_definite(Matrices<T> &a) {
    for (int j = 0; j < a.rows; j++)
        for (int i = 0; i <= j; i++)
            a(i, j) = i == j ? 2.0 * a.rows : std::conj(a(j, i));
    a.upload();
}

template <class T> void cholesky() {
    Device<T> work(ROOM);
    Device<int> info(1);
    for (int n : {0, 1, 70, is_long ? 700 : 3}) {
        for (auto uplo : {CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER}) {
            describe("%zu bytes, n %d, fill %d", sizeof(T), n, uplo);
            Matrices<T> a(n, n), x(n, 2);
            make_definite(a);
            Element matrix = elements(a), right = elements(x);
            OK(DENSE(potrf)(handle, uplo, n, a.data(), a.leading, work, ROOM, info));
            EXPECT(info.get()[0] == 0);
            OK(DENSE(potrs)(handle, uplo, n, 2, a.data(), a.leading, x.data(), x.leading, info));
            x.download();
            EXPECT(is_product<T>(n, 2, n, matrix, elements(x), right));
            std::vector<T> after = a.device.get();
            EXPECT(n < 2 || exact(after[&a(uplo, !uplo) - a.host.data()]) == a(uplo, !uplo));
            if (n == 0)
                continue;
            a(n - 1, n - 1) = -1;
            a.upload();
            OK(DENSE(potrf)(handle, uplo, n, a.data(), a.leading, work, ROOM, info));
            EXPECT(info.get()[0] == n);
        }
    }
}

template <class T> void lu() {
    Device<T> work(ROOM);
    Device<int> info(1);
    for (auto [m, n] : {std::pair(1, 1), {75, 75}, {50, 20}, {20, 50}, {is_long ? 2500 : 2, is_long ? 100 : 3}}) {
        describe("%zu bytes, %d x %d", sizeof(T), m, n);
        int least = std::min(m, n);
        Matrices<T> a(m, n), x(m, 1);
        a(0, 0) = 0.5;
        a.upload();
        Device<int> pivots(least);
        Element matrix = elements(a), right = elements(x);
        OK(DENSE(getrf)(handle, m, n, a.data(), a.leading, work, pivots, info));
        a.download();
        std::vector<int> rows(m), swaps = pivots.get();
        for (int i = 0; i < m; i++)
            rows[i] = i;
        for (int i = 0; i < least; i++)
            std::swap(rows[i], rows[swaps[i] - 1]);
        EXPECT(is_product<T>(m, n, least, [&](int i, int j) { return i > j ? a(i, j) : identity(i, j); },
                             [&](int i, int j) { return i <= j ? a(i, j) : 0; },
                             [&](int i, int j) { return matrix(rows[i], j); }));
        EXPECT(m < 2 || std::abs(a(m - 1, 0)) <= 1.5);
        if (m == n) {
            OK(DENSE(getrs)(handle, CUBLAS_OP_N, n, 1, a.data(), a.leading, pivots, x.data(), x.leading, info));
            x.download();
            EXPECT(is_product<T>(n, 1, n, matrix, elements(x), right, n));
        }
        a.set([=](int i, int j, Exact) { return j == least - 1 ? 0 : matrix(i, j); });
        OK(DENSE(getrf)(handle, m, n, a.data(), a.leading, work, pivots, info));
        EXPECT(info.get()[0] == least);
    }
}

template <class T> void qr() {
    Device<T> work(ROOM);
    Device<int> info(1);
    int m = 90, n = 70;
    describe("%zu bytes", sizeof(T));
    Matrices<T> a(m, n), c(5, m);
    Device<T> tau(n);
    Element matrix = elements(a), before = elements(c);
    OK(DENSE(geqrf)(handle, m, n, a.data(), a.leading, tau, work, ROOM, info));
    OK(FAMILY(cusolverDn, ormqr, unmqr)(handle, CUBLAS_SIDE_RIGHT, CUBLAS_OP_N, 5, m, n, a.data(), a.leading, tau, c.data(), c.leading, work, ROOM, info));
    a.download();
    Element factors = elements(a);
    OK(FAMILY(cusolverDn, orgqr, ungqr)(handle, m, n, n, a.data(), a.leading, tau, work, ROOM, info));
    a.download();
    c.download();
    EXPECT(is_product<T>(m, n, n, elements(a), [&](int i, int j) { return i <= j ? factors(i, j) : 0; }, matrix));
    EXPECT(is_product<T>(n, n, m, elements(a, 2), elements(a), identity));
    EXPECT(is_product<T>(5, n, m, before, elements(a), elements(c)));
}

template <class T> void spectra() {
    using R = typename Kind<T>::Real;
    Device<T> work(ROOM);
    Device<int> info(1);
    int m = 31, n = 20, found = 0;
    describe("%zu bytes", sizeof(T));
    Matrices<T> a(n, n), b(m, n), u(m, n), v(n, n);
    Device<R> values(n);
    make_definite(a);
    Element matrix = elements(a), tall = elements(b);
    OK(FAMILY(cusolverDn, syevdx, heevdx)(handle, CUSOLVER_EIG_MODE_VECTOR, CUSOLVER_EIG_RANGE_I, CUBLAS_FILL_MODE_UPPER, n, a.data(), a.leading, 0, 0, 3, 7, &found, values, work, ROOM, info));
    a.download();
    std::vector<R> w = values.get();
    EXPECT(found == 5 && std::is_sorted(w.begin(), w.begin() + 5) && info.get()[0] == 0);
    EXPECT(is_product<T>(n, 5, n, matrix, elements(a), [&](int i, int j) { return a(i, j) * double(w[j]); }));

    gesvdjInfo_t jacobi;
    OK(cusolverDnCreateGesvdjInfo(&jacobi));
    for (int gives_adjoint = 0; gives_adjoint < 2; gives_adjoint++) {
        b.upload();
        if (gives_adjoint)
            OK(DENSE(gesvd)(handle, 'S', 'A', m, n, b.data(), b.leading, values, u.data(), u.leading, v.data(), v.leading, work, ROOM, nullptr, info));
        else
            OK(DENSE(gesvdj)(handle, CUSOLVER_EIG_MODE_VECTOR, 1, m, n, b.data(), b.leading, values, u.data(), u.leading, v.data(), v.leading, work, ROOM, info, jacobi));
        u.download();
        v.download();
        w = values.get();
        EXPECT(std::is_sorted(w.rbegin(), w.rend()));
        EXPECT(is_product<T>(m, n, n, [&](int i, int j) { return u(i, j) * double(w[j]); }, elements(v, gives_adjoint ? 0 : 2), tall));
    }
    OK(cusolverDnDestroyGesvdjInfo(jacobi));
}

static void batches_in_a_graph() {
    context = "batches";
    Matrices<float> a(4, 4, 1, 3), x(4, 1, 1, 3);
    a.set([](int i, int j, Exact) { return i == j ? 4 : 0; });
    a(2, 2, 1) = -1;
    a.upload();
    Device<float *> as(a.pointers(3)), xs(x.pointers(3));
    Device<int> infos(3), info(1);
    run_captured(stream, [&] {
        OK(cusolverDnSpotrfBatched(handle, CUBLAS_FILL_MODE_LOWER, 4, as, a.leading, infos, 3));
        OK(cusolverDnSpotrsBatched(handle, CUBLAS_FILL_MODE_LOWER, 4, 1, as, a.leading, xs, x.leading, info, 1));
    });
    for (int i = 0; i < 4; i++)
        x(i, 0) /= 4;
    EXPECT(infos.get() == std::vector<int>{0, 3, 0} && x.agrees());
    EXPECT(cusolverDnSpotrf(handle, CUBLAS_FILL_MODE_LOWER, 4, a.data(), 3, x.data(), 1, info) == CUSOLVER_STATUS_INVALID_VALUE);
}

int main(int argc, char **argv) {
    start(argc, argv);
    OK(cusolverDnCreate(&handle));
    OK(cudaStreamCreate(&stream));
    OK(cusolverDnSetStream(handle, stream));
    FOR_TYPES(cholesky);
    FOR_TYPES(lu);
    FOR_TYPES(qr);
    FOR_TYPES(spectra);
    batches_in_a_graph();
    OK(cusolverDnDestroy(handle));
    return report();
}
