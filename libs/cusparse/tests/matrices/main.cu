// Each kind of operation, against the same on dense matrices or lists of entries.
#include "../../../common/tests/testing.h"

#include <cusparse.h>

#include <map>

#define SPARSE(name) FAMILY(cusparse, name, name)

static cusparseHandle_t handle;
static void *buffer;

using Entries = std::map<std::pair<int, int>, Exact>;

// Some rows are empty, and a few hold most of the entries.
template <class T> Entries scattered(int rows, int columns) {
    Entries entries;
    for (int i = 0; i < rows && columns; i++)
        for (int k = i % 700 == 5 ? 3 * columns : i % 11 < 3 ? 0 : generator() % 9; k > 0; k--)
            entries[{i, generator() % columns}] = draw<T>() + 2.0;
    return entries;
}

static Entries operated(const Entries &entries, int operation) {
    Entries result;
    for (auto [at, value] : entries)
        result[operation ? std::pair(at.second, at.first) : at] = operation == 2 ? std::conj(value) : value;
    return result;
}

template <class T, class Index = int> struct Stored {
    static constexpr auto INDEX = sizeof(Index) == 8 ? CUSPARSE_INDEX_64I : CUSPARSE_INDEX_32I;
    int lines, base;
    Device<Index> offsets, rows, indices;
    Device<T> values;
    cusparseSpMatDescr_t descriptor;

    Stored(const Entries &given, int m, int n, cusparseFormat_t format = CUSPARSE_FORMAT_CSR, int base = 0)
        : lines(format == CUSPARSE_FORMAT_CSC ? n : m), base(base), offsets(lines + 1), rows(given.size()), indices(given.size()), values(given.size()) {
        std::vector<Index> starts(lines + 1, base), is, js;
        std::vector<T> numbers;
        for (auto [at, value] : operated(given, format == CUSPARSE_FORMAT_CSC)) {
            starts[at.first + 1]++;
            is.push_back(at.first + base);
            js.push_back(at.second + base);
            numbers.push_back(Kind<T>::from(value));
        }
        for (int i = 0; i < lines; i++)
            starts[i + 1] += starts[i] - base;
        offsets.put(starts);
        rows.put(is);
        indices.put(js);
        values.put(numbers);
        auto from = cusparseIndexBase_t(base);
        OK(format == CUSPARSE_FORMAT_COO
               ? cusparseCreateCoo(&descriptor, m, n, is.size(), rows, indices, values, INDEX, from, type_of<T>)
               : (format == CUSPARSE_FORMAT_CSR ? cusparseCreateCsr : cusparseCreateCsc)(&descriptor, m, n, is.size(), offsets, indices, values, INDEX, INDEX, from, type_of<T>));
    }
    ~Stored() { cusparseDestroySpMat(descriptor); }

    bool holds(const Entries &expected) {
        std::vector<Index> starts = offsets.get(), js = indices.get();
        std::vector<T> numbers = values.get();
        bool is_right = starts[0] == base && size_t(starts[lines] - base) == expected.size();
        Index k = 0;
        for (auto [at, value] : expected) {
            is_right = is_right && starts[at.first] - base <= k && k < starts[at.first + 1] - base && js[k] == at.second + base && is_near(numbers[k], value);
            k++;
        }
        return is_right;
    }
    void erase() {
        OK(cudaMemset(offsets, 0, offsets.size * sizeof(Index)));
        OK(cudaMemset(indices, 0, indices.size * sizeof(Index)));
        OK(cudaMemset(values, 0, values.size * sizeof(T)));
    }
};

template <class T> struct Dense : Matrices<T> {
    bool is_by_rows;
    cusparseDnMatDescr_t matrix;
    cusparseDnVecDescr_t vector;

    Dense(int rows, int columns, bool is_by_rows = false)
        : Matrices<T>(is_by_rows ? columns : rows, is_by_rows ? rows : columns, is_by_rows ? 0 : 1), is_by_rows(is_by_rows) {
        OK(cusparseCreateDnMat(&matrix, rows, columns, this->leading, this->data(), type_of<T>, is_by_rows ? CUSPARSE_ORDER_ROW : CUSPARSE_ORDER_COL));
        OK(cusparseCreateDnVec(&vector, rows, this->data(), type_of<T>));
    }
    ~Dense() {
        cusparseDestroyDnMat(matrix);
        cusparseDestroyDnVec(vector);
    }
    Exact &at(int i, int j) { return is_by_rows ? (*this)(j, i) : (*this)(i, j); }
};

template <class T, class Index> void product(int m, int n, cusparseFormat_t format, int operation, int columns, int round) {
    describe("%zu bytes, %d x %d, format %d, operation %d, %d columns", sizeof(T), m, n, format, operation, columns);
    Entries entries = scattered<T>(m, n);
    Stored<T, Index> a(entries, m, n, format, round % 2);
    int rows = operation ? n : m;
    Dense<T> b(m + n - rows, columns, columns == 8), c(rows, columns, columns == 8);
    T alpha = Kind<T>::from(draw<T>() + 2.0), beta = Kind<T>::from(round % 3 ? 0.5 : 0);
    auto op = cusparseOperation_t(operation);
    size_t bytes;
    if (columns == 1) {
        auto algorithm = format == CUSPARSE_FORMAT_COO && round % 2 ? CUSPARSE_SPMV_COO_ALG2 : CUSPARSE_SPMV_ALG_DEFAULT;
        OK(cusparseSpMV_bufferSize(handle, op, &alpha, a.descriptor, b.vector, &beta, c.vector, type_of<T>, algorithm, &bytes));
        OK(cusparseSpMV(handle, op, &alpha, a.descriptor, b.vector, &beta, c.vector, type_of<T>, algorithm, buffer));
    } else {
        OK(cusparseSpMM(handle, op, CUSPARSE_OPERATION_NON_TRANSPOSE, &alpha, a.descriptor, b.matrix, &beta, c.matrix, type_of<T>, CUSPARSE_SPMM_ALG_DEFAULT, buffer));
    }
    for (int j = 0; j < columns; j++) {
        for (int i = 0; i < rows; i++)
            c.at(i, j) *= exact(beta);
        for (auto [at, value] : operated(entries, operation))
            c.at(at.first, j) += exact(alpha) * value * b.at(at.second, j);
    }
    EXPECT(c.agrees());
}

template <class T> void products() {
    int round = 0;
    for (auto [m, n] : {std::pair(1, 1), {2, 5}, {3000, is_long ? 30000 : 6000}})
        for (auto format : {CUSPARSE_FORMAT_CSR, CUSPARSE_FORMAT_CSC, CUSPARSE_FORMAT_COO})
            for (int operation : {0, 1 + Kind<T>::is_complex})
                for (int columns : {1, 3, 8})
                    (++round % 5 == 0 && is_long ? product<T, int64_t> : product<T, int>)(m, n, format, operation, columns, round);
}

template <class T> void conversions() {
    int m = 40, n = 31;
    describe("%zu bytes", sizeof(T));
    Entries entries = scattered<T>(m, n);
    Stored<T> a(entries, m, n, CUSPARSE_FORMAT_CSR, 1), turned(operated(entries, 1), n, m, CUSPARSE_FORMAT_CSR, 1);
    int count = entries.size();
    turned.erase();
    OK(cusparseCsr2cscEx2(handle, m, n, count, a.values, a.offsets, a.indices, turned.values, turned.offsets, turned.indices, type_of<T>, CUSPARSE_ACTION_NUMERIC, CUSPARSE_INDEX_BASE_ONE, CUSPARSE_CSR2CSC_ALG1, buffer));
    EXPECT(turned.holds(operated(entries, 1)));

    Dense<T> dense(m, n);
    OK(cusparseSparseToDense(handle, a.descriptor, dense.matrix, CUSPARSE_SPARSETODENSE_ALG_DEFAULT, buffer));
    for (int e = 0; e < m * n; e++)
        dense(e % m, e / m) = entries.count({e % m, e / m}) ? entries[{e % m, e / m}] : 0;
    EXPECT(dense.agrees(0));
    a.erase();
    OK(cusparseDenseToSparse_analysis(handle, dense.matrix, a.descriptor, CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, buffer));
    OK(cusparseDenseToSparse_convert(handle, dense.matrix, a.descriptor, CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, buffer));
    EXPECT(a.holds(entries));

    // Sorted by columns and then by rows again, the entries are back in their places.
    std::vector<int> rows = a.rows.get(), offsets = a.offsets.get();
    Device<int> places(count);
    OK(cusparseXcsr2coo(handle, a.offsets, count, m, a.rows, CUSPARSE_INDEX_BASE_ONE));
    OK(cusparseCreateIdentityPermutation(handle, count, places));
    OK(cusparseXcoosortByColumn(handle, m + 1, n + 1, count, a.rows, a.indices, places, buffer));
    EXPECT(a.rows.get() == turned.indices.get());
    OK(cusparseXcoosortByRow(handle, m + 1, n + 1, count, a.rows, a.indices, places, buffer));
    OK(cusparseXcoo2csr(handle, a.rows, count, m, a.offsets, CUSPARSE_INDEX_BASE_ONE));
    std::vector<int> order = places.get();
    EXPECT(a.rows.get() == rows && a.offsets.get() == offsets && std::is_sorted(order.begin(), order.end()));
}

static void sort_rows() {
    describe("rows out of order");
    Device<int> offsets(std::vector<int>{0, 3, 3, 5}), indices(std::vector<int>{4, 0, 2, 3, 1});
    Device<double> values(std::vector<double>{40, 0, 20, 31, 11});
    cusparseMatDescr_t about;
    csru2csrInfo_t plan;
    size_t bytes = 0;
    OK(cusparseCreateMatDescr(&about));
    OK(cusparseCreateCsru2csrInfo(&plan));
    OK(cusparseDcsru2csr_bufferSizeExt(handle, 3, 5, 5, values, offsets, indices, plan, &bytes));
    OK(cusparseDcsru2csr(handle, 3, 5, 5, about, values, offsets, indices, plan, Device<char>(bytes)));
    EXPECT(indices.get() == std::vector<int>({0, 2, 4, 1, 3}));
    EXPECT(values.get() == std::vector<double>({0, 20, 40, 11, 31}));
    OK(cusparseDestroyCsru2csrInfo(plan));
    OK(cusparseDestroyMatDescr(about));
}

template <class T> void sparse_results() {
    int m = 50, k = 37, count = 0;
    describe("%zu bytes", sizeof(T));
    Entries left = scattered<T>(m, k), right = scattered<T>(k, k), product, sum;
    for (auto [i, x] : left)
        for (auto [j, y] : right)
            if (i.second == j.first)
                product[{i.first, j.second}] += 2.0 * x * y;
    Stored<T> a(left, m, k), b(right, k, k), c(product, m, k);
    T two = Kind<T>::from(2), zero = {};
    auto N = CUSPARSE_OPERATION_NON_TRANSPOSE;
    cusparseSpGEMMDescr_t plan;
    size_t bytes;
    c.erase();
    OK(cusparseSpGEMM_createDescr(&plan));
#define GEMM handle, N, N, &two, a.descriptor, b.descriptor, &zero, c.descriptor, type_of<T>, CUSPARSE_SPGEMM_DEFAULT, plan
    for (void *given : {(void *)nullptr, buffer})
        OK(cusparseSpGEMM_workEstimation(GEMM, &bytes, given));
    for (void *given : {(void *)nullptr, (void *)((char *)buffer + (8 << 20))})
        OK(cusparseSpGEMM_compute(GEMM, &bytes, given));
    OK(cusparseSpGEMM_copy(GEMM));
    OK(cusparseSpGEMM_destroyDescr(plan));
    EXPECT(c.holds(product));

    for (const Entries &entries : {left, product})
        for (auto [at, value] : entries)
            sum[at] += 2.0 * value;
    Stored<T> d(sum, m, k);
    cusparseMatDescr_t about;
    d.erase();
    OK(cusparseCreateMatDescr(&about));
    OK(cusparseXcsrgeam2Nnz(handle, m, k, about, left.size(), a.offsets, a.indices, about, product.size(), c.offsets, c.indices, about, d.offsets, &count, buffer));
    OK(SPARSE(csrgeam2)(handle, m, k, &two, about, left.size(), a.values, a.offsets, a.indices, &two, about, product.size(), c.values, c.offsets, c.indices, about, d.values, d.offsets, d.indices, buffer));
    EXPECT(count == int(sum.size()) && d.holds(sum));
    OK(cusparseDestroyMatDescr(about));

    Dense<T> x(m, 9), y(9, k, true);
    OK(cusparseSDDMM(handle, N, N, &two, x.matrix, y.matrix, &two, a.descriptor, type_of<T>, CUSPARSE_SDDMM_ALG_DEFAULT, buffer));
    for (auto &[at, value] : left) {
        value *= 2;
        for (int l = 0; l < 9; l++)
            value += 2.0 * x.at(at.first, l) * y.at(l, at.second);
    }
    EXPECT(a.holds(left));
}

// A tridiagonal matrix has exact incomplete factors. Its many short chains make levels of all sizes.
template <class T> void factors_and_systems() {
    int n = 4000, place;
    Entries entries;
    for (int i = 0; i < n; i++) {
        entries[{i, i}] = 4;
        if (i > 0 && (i < 100 || i % 3))
            entries[{i - 1, i}] = std::conj(entries[{i, i - 1}] = draw<T>());
    }
    T one = Kind<T>::from(1);
    cusparseMatDescr_t about;
    csrilu02Info_t lu;
    csric02Info_t cholesky;
    OK(cusparseCreateMatDescr(&about));
    OK(cusparseCreateCsrilu02Info(&lu));
    OK(cusparseCreateCsric02Info(&cholesky));
    for (int method = 0; method < 3; method++) {
        describe("%zu bytes, method %d", sizeof(T), method);
        Stored<T> a(entries, n, n);
        Dense<T> x(n, 1);
        std::vector<Exact> solution = x.host;
        x.set([](int, int, Exact) { return 0; });
        std::vector<T> diagonals[3] = {std::vector<T>(n), std::vector<T>(n), std::vector<T>(n)};
        for (auto [at, value] : entries) {
            x(at.first, 0) += value * solution[x.margin + at.second];
            diagonals[1 + at.second - at.first][at.first] = Kind<T>::from(value);
        }
        x.upload();
#define FACTORS(plan) handle, n, entries.size(), about, a.values, a.offsets, a.indices, plan, CUSPARSE_SOLVE_POLICY_USE_LEVEL, buffer
        if (method == 0) {
            OK(SPARSE(csrilu02_analysis)(FACTORS(lu)));
            OK(SPARSE(csrilu02)(FACTORS(lu)));
            EXPECT(cusparseXcsrilu02_zeroPivot(handle, lu, &place) == 0 && place == -1);
        } else if (method == 1) {
            OK(SPARSE(csric02_analysis)(FACTORS(cholesky)));
            OK(SPARSE(csric02)(FACTORS(cholesky)));
        } else {
            Device<T> below(diagonals[0]), diagonal(diagonals[1]), above(diagonals[2]);
            OK(SPARSE(gtsv2)(handle, n, 1, below, diagonal, above, x.data(), n, buffer));
            entries[{7, 7}] = entries[{7, 6}] = 0;
            Stored<T> a(entries, n, n);
            OK(SPARSE(csrilu02_analysis)(FACTORS(lu)));
            OK(SPARSE(csrilu02)(FACTORS(lu)));
            EXPECT(cusparseXcsrilu02_zeroPivot(handle, lu, &place) == CUSPARSE_STATUS_ZERO_PIVOT && place == 7);
        }
        for (int step = 0; step < 2 && method < 2; step++) {
            int fill = method == 0 && step == 1, is_unit = method == 0 && step == 0;
            auto operation = cusparseOperation_t(method && step ? 1 + Kind<T>::is_complex : 0);
            cusparseSpSVDescr_t plan;
            size_t bytes;
            OK(cusparseSpMatSetAttribute(a.descriptor, CUSPARSE_SPMAT_FILL_MODE, &fill, sizeof fill));
            OK(cusparseSpMatSetAttribute(a.descriptor, CUSPARSE_SPMAT_DIAG_TYPE, &is_unit, sizeof is_unit));
            OK(cusparseSpSV_createDescr(&plan));
#define SYSTEM handle, operation, &one, a.descriptor, x.vector, x.vector, type_of<T>, CUSPARSE_SPSV_ALG_DEFAULT, plan
            OK(cusparseSpSV_bufferSize(SYSTEM, &bytes));
            OK(cusparseSpSV_analysis(SYSTEM, buffer));
            OK(cusparseSpSV_solve(SYSTEM));
            OK(cusparseSpSV_destroyDescr(plan));
        }
        x.host = solution;
        EXPECT(x.agrees());
    }
    OK(cusparseDestroyMatDescr(about));
    OK(cusparseDestroyCsrilu02Info(lu));
    OK(cusparseDestroyCsric02Info(cholesky));
}

static void vectors_and_blocks() {
    context = "vectors and blocks";
    Device<int> indices(std::vector{0, 3}), offsets(std::vector{0, 1, 2}), blocks(std::vector{1, 0});
    Device<float> values(std::vector<float>{2, 3}), tiles(std::vector<float>{1, 2, 3, 4, 5, 6, 7, 8});
    Dense<float> x(4, 1), y(4, 1);
    cusparseSpVecDescr_t sparse;
    cusparseSpMatDescr_t a;
    float dot, one = 1, zero = 0;
    auto N = CUSPARSE_OPERATION_NON_TRANSPOSE;
    OK(cusparseCreateSpVec(&sparse, 4, 2, indices, values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F));
    OK(cusparseSpVV(handle, N, sparse, x.vector, &dot, CUDA_R_32F, buffer));
    EXPECT(is_near(dot, 2.0 * x(0, 0) + 3.0 * x(3, 0)));
    cudaStream_t stream;
    float captured = NAN;
    OK(cudaStreamCreate(&stream));
    OK(cusparseSetStream(handle, stream));
    run_captured(stream, [&] { OK(cusparseSpVV(handle, N, sparse, x.vector, &captured, CUDA_R_32F, buffer)); });
    EXPECT(captured == dot);
    OK(cusparseSetStream(handle, nullptr));
    OK(cudaStreamDestroy(stream));
    OK(cusparseScatter(handle, sparse, x.vector));
    x(0, 0) = 2;
    x(3, 0) = 3;
    OK(cusparseCreateBsr(&a, 2, 2, 2, 2, 2, offsets, blocks, tiles, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F, CUSPARSE_ORDER_ROW));
    OK(cusparseSpMV(handle, N, &one, a, x.vector, &zero, y.vector, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, buffer));
    for (int i = 0; i < 4; i++)
        y(i, 0) = (2.0 * i + 1) * x(i < 2 ? 2 : 0, 0) + (2.0 * i + 2) * x(i < 2 ? 3 : 1, 0);
    EXPECT(x.agrees() && y.agrees());
    Dense<float> short_one(3, 1);
    EXPECT(cusparseSpMV(handle, N, &one, a, short_one.vector, &zero, y.vector, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, buffer) == CUSPARSE_STATUS_INVALID_VALUE);
    OK(cusparseDestroySpVec(sparse));
    OK(cusparseDestroySpMat(a));
}

int main(int argc, char **argv) {
    start(argc, argv);
    OK(cusparseCreate(&handle));
    OK(cudaMalloc(&buffer, 64 << 20));
    FOR_TYPES(products);
    FOR_TYPES(conversions);
    FOR_TYPES(sparse_results);
    FOR_TYPES(factors_and_systems);
    vectors_and_blocks();
    sort_rows();
    OK(cudaFree(buffer));
    OK(cusparseDestroy(handle));
    return report();
}
