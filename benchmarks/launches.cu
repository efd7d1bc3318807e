// What a launch, a small copy and an allocation cost.
#include "timing.h"

__global__ void touch(int *out, const int *in, int add) { *out = *in + add; }

__global__ void add_five(int *out, const int *a, const int *b, const int *c, const int *d,
                         const int *e) {
    *out = *a + *b + *c + *d + *e;
}

__global__ void hold(long long cycles) {
    for (long long start = clock64(); clock64() - start < cycles;)
        continue;
}

// The card's own time for a launch: the host fills the queue while a first kernel holds it up.
template <class Work> static void report_queued(const char *name, Work work) {
    const int repeats = 200;
    cudaEvent_t start, stop;
    CHECK(cudaEventCreate(&start));
    CHECK(cudaEventCreate(&stop));
    float best = 1e9f, milliseconds;
    for (int run = 0; run < 6; run++) {
        hold<<<1, 1>>>(10000000);
        CHECK(cudaEventRecord(start));
        for (int i = 0; i < repeats; i++)
            work();
        CHECK(cudaEventRecord(stop));
        CHECK(cudaEventSynchronize(stop));
        CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
        best = std::min(best, milliseconds);
    }
    printf("%-28s %8.2f us\n", name, 1e3 * best / repeats);
    CHECK(cudaEventDestroy(start));
    CHECK(cudaEventDestroy(stop));
}

template <class Work> static void report(const char *name, int repeats, Work work) {
    // Calls are a third slower for long stretches, so a few runs may all miss the host's best.
    printf("%-28s %8.2f us\n", name, 1e6 * best_time(repeats, work, 60));
}

int main() {
    print_device();
    int *in, *out, value = 0;
    CHECK(cudaMalloc(&in, sizeof value));
    CHECK(cudaMalloc(&out, sizeof value));
    CHECK(cudaMemset(in, 0, sizeof value));
    auto launch = [&] { touch<<<1, 1>>>(out, in, 1); };

    report("launch", 2000, launch);
    int *more[4];
    for (int *&pointer : more)
        CHECK(cudaMalloc(&pointer, sizeof value));
    report("launch with six pointers", 2000,
           [&] { add_five<<<1, 1>>>(out, in, more[0], more[1], more[2], more[3]); });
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
    report_queued("launch from a full queue", launch);
    for (int *pointer : more)
        CHECK(cudaFree(pointer));
    CHECK(cudaFree(in));
    CHECK(cudaFree(out));
}
