// Results that a reference cannot keep whole, and that round differently from device to device;
// and results that leave by side doors. FAULT names a part that is to go wrong.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#define N 100000
#define UNSAMPLED 50100

enum { RIGHT, SWAPPED, SLIGHT, SLIGHT_DOUBLE, LOST };

__global__ void wave(float *singles, double *doubles, int fault) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= N) return;
    int source = fault == SWAPPED && i / 2 == UNSAMPLED / 2 ? i ^ 1 : i;
    singles[i] = expf(source % 977 / 300.0f);
    doubles[i] = exp(i % 977 / 300.0);
    if (i != UNSAMPLED) return;
    if (fault == SLIGHT) singles[i] *= 1.000012f;
    if (fault == SLIGHT_DOUBLE) doubles[i] *= 1 + 1.2e-10;
    if (fault == LOST) singles[i] = 0;
}

__global__ void square(int *result, int step) { *result = step * step; }

static int is_fault(const char *name) { return getenv("FAULT") && !strcmp(getenv("FAULT"), name); }

int main() {
    float *singles;
    double *doubles;
    int *result, value = 0;
    cudaMalloc(&singles, (N + 16 * is_fault("padded")) * sizeof(float));
    cudaMalloc(&doubles, N * sizeof(double));
    cudaMalloc(&result, sizeof value);
    wave<<<N / 128 + 1, 128>>>(singles, doubles,
                               SWAPPED * is_fault("swapped") + SLIGHT * is_fault("slight") +
                                   SLIGHT_DOUBLE * is_fault("double") + LOST * is_fault("lost"));
    std::vector<float> values(N);
    cudaMemcpy(values.data(), singles, N * sizeof(float), cudaMemcpyDeviceToHost);
    for (int step = 1; step <= 20; step++) {
        square<<<1, 1>>>(result, step + (step == 11 && is_fault("step")));
        cudaMemcpy(&value, result, sizeof value, cudaMemcpyDeviceToHost);
    }
    cudaFree(singles);
    cudaFree(doubles);
    cudaFree(result);

    FILE *file = fopen("unnamed.bin", "wb");
    values[7] += is_fault("file");
    fwrite(values.data(), sizeof(float), 100, file);
    fclose(file);
    fprintf(stderr, "check %s\n", is_fault("error") ? "failed" : "passed");
    printf("the last square is %d\n", value);
}
