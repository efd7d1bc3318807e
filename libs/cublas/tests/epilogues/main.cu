// cuBLASLt's products with each epilogue, against plain loops, and its other orders of storage.
#include "../../../common/tests/testing.h"

#include <cublasLt.h>

constexpr int M = 128, N = 24, K = 40;
static cublasLtHandle_t handle;

struct Layout {
    cublasLtMatrixLayout_t layout;

    Layout(cudaDataType type, int rows, int columns, int leading, cublasLtOrder_t order = CUBLASLT_ORDER_COL) {
        OK(cublasLtMatrixLayoutCreate(&layout, type, rows, columns, leading));
        OK(cublasLtMatrixLayoutSetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_ORDER, &order, sizeof order));
    }
    ~Layout() { cublasLtMatrixLayoutDestroy(layout); }
    operator cublasLtMatrixLayout_t() const { return layout; }
};

static double gelu(double x) { return x / 2 * (1 + tanh(sqrt(2 / M_PI) * (x + 0.044715 * x * x * x))); }

static void run(int epilogue, float beta) {
    describe("epilogue %d, beta %g", epilogue, beta);
    using T = __nv_bfloat16;
    bool turns_b = epilogue == CUBLASLT_EPILOGUE_BGRADB;
    Matrices<T> a(M, K, 0), b(turns_b ? N : K, turns_b ? K : N, 0), c(M, N, 0), d(M, N, 0), bias(M, 1, 0), inputs(M, N, 0);
    std::vector<uint8_t> bits(M * N / 8, 0x5A);
    Device<uint8_t> mask(bits), workspace(1 << 22);
    bool has_mask = epilogue & (CUBLASLT_EPILOGUE_RELU | 8);
    void *bias_pointer = bias.data(), *auxiliary = has_mask ? (void *)mask.data : inputs.data();
    int64_t leading = M;
    cublasOperation_t transb = cublasOperation_t(turns_b);
    cublasLtMatmulDesc_t operation;
    cublasLtMatmulPreference_t preference;
    OK(cublasLtMatmulDescCreate(&operation, CUBLAS_COMPUTE_32F, CUDA_R_32F));
    OK(cublasLtMatmulPreferenceCreate(&preference));
    OK(cublasLtMatmulPreferenceSetAttribute(preference, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, &workspace.size, sizeof(size_t)));
#define SET(attribute, value) OK(cublasLtMatmulDescSetAttribute(operation, CUBLASLT_MATMUL_DESC_##attribute, &value, sizeof value))
    SET(TRANSB, transb);
    SET(EPILOGUE, epilogue);
    if (epilogue & (CUBLASLT_EPILOGUE_BIAS | 16) || epilogue >= CUBLASLT_EPILOGUE_BGRADA)
        SET(BIAS_POINTER, bias_pointer);
    if (epilogue & 128) {
        SET(EPILOGUE_AUX_POINTER, auxiliary);
        SET(EPILOGUE_AUX_LD, leading);
    }
    Layout la(CUDA_R_16BF, M, K, M), lb(CUDA_R_16BF, b.rows, b.columns, b.rows), lc(CUDA_R_16BF, M, N, M);
    cublasLtMatmulHeuristicResult_t found;
    int count = 0;
    float alpha = 0.5;
    OK(cublasLtMatmulAlgoGetHeuristic(handle, operation, la, lb, lc, lc, preference, 1, &found, &count));
    EXPECT(count == 1);
    OK(cublasLtMatmul(handle, operation, &alpha, a.data(), la, b.data(), lb, &beta, c.data(), lc, d.data(), lc, &found.algo, workspace, workspace.size, 0));

    bool keeps = epilogue & 128;
    for (int i = 0; i < M; i++) {
        double row_sum = 0;
        for (int j = 0; j < N; j++) {
            double x = beta * c(i, j).real() + (epilogue & CUBLASLT_EPILOGUE_BIAS ? bias(i, 0).real() : 0);
            for (int l = 0; l < K; l++)
                x += alpha * (a(i, l) * b.operated(turns_b, l, j)).real();
            uint8_t &byte = bits[(i + j * M) / 8], bit = 1 << i % 8;
            double input = inputs(i, j).real();
            if (epilogue & CUBLASLT_EPILOGUE_RELU) {
                byte = !keeps ? byte : x >= 0 ? byte | bit : byte & ~bit;
                x = std::max(x, 0.0);
            } else if (epilogue & CUBLASLT_EPILOGUE_GELU) {
                inputs(i, j) = keeps ? x : input;
                x = gelu(x);
            } else if (keeps) {
                x *= has_mask ? (byte & bit) != 0 : (gelu(input + 1e-6) - gelu(input - 1e-6)) / 2e-6;
            }
            d(i, j) = x;
            row_sum += x;
        }
        if (epilogue & 16)
            bias(i, 0) = row_sum;
        if (epilogue == CUBLASLT_EPILOGUE_BGRADA || (turns_b && i < N)) {
            bias(i, 0) = 0;
            for (int l = 0; l < K; l++)
                bias(i, 0) += turns_b ? b(i, l) : a(i, l);
        }
    }
    EXPECT(d.agrees(8e-3) && c.agrees(0));
    EXPECT(bias.agrees(8e-3));
    EXPECT(inputs.agrees(8e-3));
    EXPECT(mask.get() == bits);
    OK(cublasLtMatmulDescDestroy(operation));
    OK(cublasLtMatmulPreferenceDestroy(preference));
}

// Through a tiled order and back into rows.
static void transform(cublasLtOrder_t order) {
    describe("order %d", order);
    int rows = 64, columns = 96;
    Matrices<int8_t> from(rows, columns, 0), to(columns, rows, 0);
    from.set([](int i, int j, Exact) { return (i * 7 + j * 3) % 120; });
    for (Exact &x : to.host)
        x = 0;
    to.upload();
    Device<int8_t> tiled(rows * columns);
    cublasLtMatrixTransformDesc_t operation;
    float one = 1, zero = 0;
    OK(cublasLtMatrixTransformDescCreate(&operation, CUDA_R_32F));
    Layout plain(CUDA_R_8I, rows, columns, rows), tiles(CUDA_R_8I, rows, columns, 32 * rows, order), by_rows(CUDA_R_8I, rows, columns, columns, CUBLASLT_ORDER_ROW);
    OK(cublasLtMatrixTransform(handle, operation, &one, from.data(), plain, &zero, nullptr, nullptr, tiled, tiles, 0));
    OK(cublasLtMatrixTransform(handle, operation, &one, tiled, tiles, &zero, nullptr, nullptr, to.data(), by_rows, 0));
    for (int e = 0; e < rows * columns; e++)
        to(e / rows, e % rows) = from(e % rows, e / rows);
    EXPECT(to.agrees(0));
    // Where the orders' descriptions put row 3 of column 37.
    int place = 32 * rows + (order == CUBLASLT_ORDER_COL32 ? 101 : order == CUBLASLT_ORDER_COL4_4R2_8C ? 149 : 293);
    EXPECT(tiled.get()[place] == from(3, 37).real());
    OK(cublasLtMatrixTransformDescDestroy(operation));
}

int main() {
    OK(cublasLtCreate(&handle));
    for (int epilogue : {1, 2, 4, 6, 32, 36, 130, 134, 136, 152, 160, 164, 192, 208, 256, 512})
        run(epilogue, 0);
    run(CUBLASLT_EPILOGUE_DEFAULT, 2);
    run(CUBLASLT_EPILOGUE_BIAS, 2);
    for (auto order : {CUBLASLT_ORDER_COL32, CUBLASLT_ORDER_COL4_4R2_8C, CUBLASLT_ORDER_COL32_2R_4R4})
        transform(order);
    OK(cublasLtDestroy(handle));
    return report();
}
