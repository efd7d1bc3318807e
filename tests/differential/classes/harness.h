// The rest is the same for every seed. It runs each program on both sides, in one thread so that
// statics are safe. With HOST_ONLY it is plain C++, and prints the host's checksums.
enum { Inputs = 6, Kept = 1024 };
struct Trace {
    unsigned long long checksum;
    unsigned count, marks[Kept], values[Kept];
};
Trace host_trace;
__device__ Trace device_trace;

__attribute__((noinline)) BOTH unsigned note(unsigned mark, unsigned value) {
#ifdef __CUDA_ARCH__
    Trace &t = device_trace;
#else
    Trace &t = host_trace;
#endif
    t.checksum = ((t.checksum ^ t.checksum >> 29) + mark) * 0x100000001b3ULL + value;
    if (t.count < Kept)
        t.marks[t.count] = mark, t.values[t.count] = value;
    t.count++;
    return value * 5 + mark;
}

// Each group of seeds has a kernel. Mark 0 is the result of a run, so it divides one input's events
// from the next one's.
#define RUN(number, its_group)                                                                     \
    if constexpr (group == its_group)                                                              \
        if (seed == number)                                                                        \
            note(0, program##number::run(in));
template <int group> BOTH void run(int seed, unsigned in) { EACH_SEED(RUN) }

#ifdef HOST_ONLY
template <int group> void report(int seed) {
    printf("program %d: %u events, checksum %llx\n", seed, host_trace.count, host_trace.checksum);
}
#else
template <int group> __global__ void run_on_device(int seed, unsigned in) { run<group>(seed, in); }

template <int group> void report(int seed) {
    Trace got = {}, &want = host_trace;
    cudaMemcpyToSymbol(device_trace, &got, sizeof got);
    for (unsigned in = 0; in < Inputs; in++)
        run_on_device<group><<<1, 1>>>(seed, in);
    cudaMemcpyFromSymbol(&got, device_trace, sizeof got);
    if (cudaError_t error = cudaGetLastError()) {
        fprintf(stderr, "program %d: %s\n", seed, cudaGetErrorString(error));
        exit(1);
    }
    unsigned i = 0;
    while (i < Kept && got.marks[i] == want.marks[i] && got.values[i] == want.values[i])
        i++;
    if (i < Kept)
        printf("program %d: event %u is note(%u, %u) on the host and note(%u, %u) on the device\n",
               seed, i, want.marks[i], want.values[i], got.marks[i], got.values[i]);
    else
        printf("program %d: %s\n", seed,
               got.checksum == want.checksum && got.count == want.count ? "same" : "differs late");
}
#endif

template <int group> void test(int seed) {
    host_trace = {};
    for (unsigned in = 0; in < Inputs; in++)
        run<group>(seed, in);
    report<group>(seed);
    fflush(stdout);
}

#define TEST(seed, group) test<group>(seed);
int main() { EACH_SEED(TEST) }
