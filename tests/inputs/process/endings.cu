// The ways in which a process ends or divides while it uses a device. The argument picks one.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

template <int N> __global__ void store(int *out) { out[threadIdx.x] = N; }
__global__ void endless(volatile int *flag) {
    while (!*flag) {
    }
}
__global__ void count_for_years(int *out, unsigned long long steps) {
    unsigned state = *out;
    while (steps--)
        state = state * 1664525U + (state >> 3);
    *out = state;
}

static int *device;

template <int N> static void report(const char *when) {
    int *out, got = 0;
    cudaMalloc(&out, 128);
    store<N><<<1, N>>>(out);
    cudaMemcpy(&got, out, sizeof got, cudaMemcpyDeviceToHost);
    printf("%s: %d %s\n", when, got, cudaGetErrorName(cudaFree(out)));
}

static struct Global {
    bool launches = false;
    ~Global() {
        if (launches)
            report<2>("global");
    }
} global;

struct Owner {
    Owner() { cudaFree(nullptr); }
    ~Owner() { report<3>("owner"); }
};

template <class Work> static void in_child(Work work) {
    fflush(stdout);
    if (fork() == 0) {
        alarm(60);
        work();
        exit(0);
    }
    int status;
    wait(&status);
    printf("child: %d\n", status);
}

static void start_endless() {
    cudaMalloc(&device, 128);
    cudaMemset(device, 0, 128);
    endless<<<1, 1>>>(device);
}

int main(int, char **argv) {
    std::string mode = argv[1];
    if (mode == "in_flight" || mode == "from_thread") {
        auto launch = [] {
            cudaMalloc(&device, 128);
            store<1><<<1, 32>>>(device);
        };
        if (mode == "from_thread")
            std::thread([&] {
                launch();
                puts("done");
                exit(0);
            }).join();
        launch();
    } else if (mode == "destructors") {
        static Owner owner;
        global.launches = true;
        report<1>("main");
    } else if (mode == "first_use") {
        global.launches = true;
    } else if (mode == "endless") {
        cudaMalloc(&device, 128);
        for (int i = 0; i < 20; i++) // enough for a variant to be built in the background
            store<1><<<1, 32>>>(device);
        count_for_years<<<1, 1>>>(device, ~0ULL);
    } else if (mode == "fork") {
        in_child([] { report<1>("before any use"); });
        int *pinned;
        cudaEvent_t event;
        cudaMallocHost(&pinned, 4);
        cudaEventCreate(&event);
        start_endless();
        cudaEventRecord(event);
        in_child([] {});
        in_child([&] {
            int got;
            printf("errors: %d %d %d %d %d\n", cudaMemcpy(&got, device, 4, cudaMemcpyDeviceToHost),
                   cudaEventSynchronize(event), cudaFreeHost(pinned), cudaDeviceReset(), cudaDeviceSynchronize());
        });
    }
    puts("done");
}
