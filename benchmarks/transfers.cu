// Copy bandwidth, a four-stream copy and compute pipeline, and the cost of small calls.
// Build it with nvcc and with `cuda2cl nvcc`, and compare. Each figure is the best of several runs.
#include "timing.h"

#include <cstring>
#include <vector>

__global__ void advance(unsigned *values, int rounds) {
    size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
    unsigned value = values[i];
    for (int round = 0; round < rounds; round++)
        value = (value ^ value >> 7) * 2654435761u + 1;
    values[i] = value;
}

static void bandwidth(const char *kind, void *host, void *device, size_t size) {
    int repeats = size < (8 << 20) ? 20 : 1;
    double up = best_time(repeats, [&] { CHECK(cudaMemcpy(device, host, size, cudaMemcpyHostToDevice)); });
    double down = best_time(repeats, [&] { CHECK(cudaMemcpy(host, device, size, cudaMemcpyDeviceToHost)); });
    printf("%-10s %4zu MiB  up %6.1f GB/s  down %6.1f GB/s\n", kind, size >> 20, size / up / 1e9, size / down / 1e9);
}

static void pipeline(unsigned *pinned, unsigned *device, size_t count, int rounds, int stream_count) {
    const int chunks = 16, block = 256;
    const size_t chunk = count / chunks, bytes = chunk * sizeof(unsigned);
    std::vector<cudaStream_t> streams(stream_count);
    for (cudaStream_t &stream : streams)
        CHECK(cudaStreamCreate(&stream));
    memset(pinned, 1, count * sizeof(unsigned));
    double time = best_time(1, [&] {
        for (int i = 0; i < chunks; i++) {
            cudaStream_t stream = streams[i % stream_count];
            unsigned *host = pinned + i * chunk, *part = device + i * chunk;
            CHECK(cudaMemcpyAsync(part, host, bytes, cudaMemcpyHostToDevice, stream));
            advance<<<chunk / block, block, 0, stream>>>(part, rounds);
            CHECK(cudaMemcpyAsync(host, part, bytes, cudaMemcpyDeviceToHost, stream));
        }
    });
    unsigned sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += pinned[i] >> 8 | 1;
    printf("pipeline, %d stream(s)  %7.2f ms  checksum %08x\n", stream_count, time * 1e3, sum + pinned[0]);
    for (cudaStream_t stream : streams)
        CHECK(cudaStreamDestroy(stream));
}

static void small_calls(unsigned *device) {
    unsigned word = 0;
    auto report = [](const char *what, double time) { printf("%-28s %7.2f us\n", what, time * 1e6); };
    report("upload 4 bytes", best_time(200, [&] { CHECK(cudaMemcpy(device, &word, 4, cudaMemcpyHostToDevice)); }));
    report("launch", best_time(200, [&] { advance<<<1, 32>>>(device, 1); }));
    report("launch and read 4 bytes", best_time(200, [&] {
               advance<<<1, 32>>>(device, 1);
               CHECK(cudaMemcpy(&word, device, 4, cudaMemcpyDeviceToHost));
           }));
    report("fill 4 bytes", best_time(200, [&] { CHECK(cudaMemset(device, 0, 4)); }));
    report("allocate and free 4 MiB", best_time(20, [&] {
               void *memory;
               CHECK(cudaMalloc(&memory, 4 << 20));
               CHECK(cudaFree(memory));
           }));
}

int main(int argc, char **argv) {
    const int mebibytes = argc > 1 ? atoi(argv[1]) : 256, rounds = argc > 2 ? atoi(argv[2]) : 300;
    if (mebibytes < 1 || rounds < 0) {
        fprintf(stderr, "usage: %s [MEBIBYTES [ROUNDS]]\n", argv[0]);
        return 2;
    }
    const size_t size = (size_t)mebibytes << 20, count = size / sizeof(unsigned);
    print_device();

    unsigned *device, *pinned;
    std::vector<unsigned> pageable(count, 1);
    CHECK(cudaMalloc(&device, size));
    CHECK(cudaMallocHost(&pinned, size));
    for (size_t part : {(size_t)1 << 20, std::min(size, (size_t)16 << 20), size}) {
        bandwidth("pinned", pinned, device, part);
        bandwidth("pageable", pageable.data(), device, part);
    }
    CHECK(cudaHostRegister(pageable.data(), size, cudaHostRegisterDefault));
    bandwidth("registered", pageable.data(), device, size);
    CHECK(cudaHostUnregister(pageable.data()));
    pipeline(pinned, device, count, rounds, 1);
    pipeline(pinned, device, count, rounds, 4);
    small_calls(device);
    CHECK(cudaFreeHost(pinned));
    CHECK(cudaFree(device));
}
