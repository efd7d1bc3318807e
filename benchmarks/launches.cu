// What a launch, a small copy and an allocation cost the host.
#include "timing.h"

__global__ void touch(int *out, const int *in, int add) { *out = *in + add; }

template <class Work> static void report(const char *name, int repeats, Work work) {
    printf("%-28s %8.2f us\n", name, 1e6 * best_time(repeats, work));
}

int main() {
    print_device();
    int *in, *out, value = 0;
    CHECK(cudaMalloc(&in, sizeof value));
    CHECK(cudaMalloc(&out, sizeof value));
    CHECK(cudaMemset(in, 0, sizeof value));
    auto launch = [&] { touch<<<1, 1>>>(out, in, 1); };

    report("launch", 5000, launch);
    report("launch and wait", 500, [&] {
        launch();
        CHECK(cudaDeviceSynchronize());
    });
    report("launch and read 4 bytes", 500, [&] {
        launch();
        CHECK(cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost));
    });
    report("write 4 bytes and launch", 500, [&] {
        CHECK(cudaMemcpy(in, &value, sizeof value, cudaMemcpyHostToDevice));
        launch();
    });
    report("set 4 bytes and launch", 500, [&] {
        CHECK(cudaMemset(in, 0, sizeof value));
        launch();
    });
    report("allocate and free 4 MiB", 50, [&] {
        void *block;
        CHECK(cudaMalloc(&block, 4 << 20));
        CHECK(cudaFree(block));
    });
    CHECK(cudaFree(in));
    CHECK(cudaFree(out));
}
