// The generators in kernels. It prints what nvcc's build must print too: hashes of the integers and
// uniform numbers, and rounded sums of the others.
#include <curand_kernel.h>

#include <cstdio>
#include <cstring>

struct Result {
    unsigned long long hash;
    double sum;

    template <class T> __device__ void add(T value) {
        unsigned long long bits = 0;
        memcpy(&bits, &value, sizeof value);
        hash = (hash ^ hash >> 31) * 1099511628211 + bits;
    }
};

template <class State> __device__ void draw_singles(State *state, Result &r) {
    for (int i = 0; i < 7; i++) {
        r.add(curand(state));
        r.add(curand_uniform(state));
        r.sum += curand_normal(state);
        r.add(curand_uniform_double(state));
        r.sum += i * curand_normal_double(state);
        if (i % 3 == 0)
            r.sum += curand_log_normal(state, 0.5f, 0.25f);
        if (i % 3 == 1)
            r.sum += curand_log_normal_double(state, 1, 0.5);
    }
}

template <class State> __device__ void draw_more(State *, Result &) {}
__device__ void draw_more(curandStateMRG32k3a *state, Result &) { skipahead_subsequence(77, state); }
__device__ void draw_more(curandStatePhilox4_32_10 *state, Result &r) {
    for (int i = 0; i < 4; i++, curand(state)) {
        r.add(curand4(state).y);
        r.add(curand_uniform4(state).w);
        r.add(curand_uniform2_double(state).y);
        r.sum += curand_normal4(state).z;
        r.sum += curand_log_normal4(state, 0, 1).y;
    }
}

template <class State> __global__ void pseudorandom(Result *out) {
    Result r = {};
    const unsigned long long seeds[] = {0, 1234, 0xFEDCBA9876543210};
    for (unsigned long long seed : seeds) {
        State state;
        curand_init(seed, seed ? ~0ull / seed : 0, seed % 1000003, &state);
        draw_singles(&state, r);
        for (int bit = 0; bit < 64; bit += 9) {
            skipahead(~0ull >> bit, &state);
            skipahead_sequence(~0ull >> bit, &state);
            r.add(curand(&state));
        }
        draw_more(&state, r);
        r.sum += curand_normal2(&state).y;
        r.sum += curand_normal2_double(&state).x;
        r.add(curand_poisson(&state, 7.5));
        r.add(curand_poisson(&state, 9000));
    }
    *out = r;
}

template <class State, class Word> __global__ void quasirandom(Result *out) {
    Word directions[8 * sizeof(Word)];
    for (unsigned i = 0; i < 8 * sizeof(Word); i++)
        directions[i] = Word(0x9E3779B97F4A7C15ull * (i + 1));
    Result r = {};
    State state;
    curand_init(directions, 11, &state);
    draw_singles(&state, r);
    skipahead(Word(1000001), &state);
    draw_singles(&state, r);
    *out = r;
}

static void show(const char *name, void (*kernel)(Result *)) {
    Result r, *out;
    cudaMalloc(&out, sizeof r);
    kernel<<<1, 1>>>(out);
    cudaMemcpy(&r, out, sizeof r, cudaMemcpyDeviceToHost);
    cudaFree(out);
    printf("%s %llx %.2f\n", name, r.hash, r.sum);
}

int main() {
    printf("%zu %zu %zu %zu\n", sizeof(curandState), sizeof(curandStateMRG32k3a), sizeof(curandStatePhilox4_32_10), sizeof(curandStateSobol64));
    show("XORWOW", pseudorandom<curandState>);
    show("MRG32k3a", pseudorandom<curandStateMRG32k3a>);
    show("Philox", pseudorandom<curandStatePhilox4_32_10>);
    show("Sobol32", quasirandom<curandStateSobol32, unsigned>);
    show("Sobol64", quasirandom<curandStateSobol64, unsigned long long>);
}
