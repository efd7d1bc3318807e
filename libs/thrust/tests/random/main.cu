// Thrust's random sequences and shuffles. expected.txt is what NVIDIA's Thrust 3.0.1 prints with
// -DHOST_ONLY, which runs everything on the host.
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/random.h>
#include <thrust/sequence.h>
#include <thrust/shuffle.h>
#include <thrust/tabulate.h>

#include <cstdio>
#include <sstream>

#ifdef HOST_ONLY
template <class T> using Vector = thrust::host_vector<T>;
#else
template <class T> using Vector = thrust::device_vector<T>;
#endif

struct Draws {
    unsigned long long raw[2];
    int integer;
    float real;
    double normal;
};

template <class Engine> __host__ __device__ Draws draw(unsigned seed) {
    Engine engine = seed == 1 ? Engine() : Engine(seed);
    Draws draws;
    draws.raw[0] = engine();
    engine.discard(9998);
    draws.raw[1] = engine();
    draws.integer = thrust::uniform_int_distribution<int>(-1000, 100)(engine);
    draws.real = thrust::uniform_real_distribution<float>(2, 6)(engine);
    draws.normal = thrust::normal_distribution<double>(1, 3)(engine);
    return draws;
}

using Mixed = thrust::linear_congruential_engine<unsigned, 1664525, 1013904223, 0>;

struct DrawFromEach {
    __host__ __device__ Draws operator()(int i) const {
        unsigned seed = i % 3 == 2 ? 4000000000u : i % 3;
        switch (i / 3) {
        case 0:
            return draw<thrust::default_random_engine>(seed);
        case 1:
            return draw<thrust::minstd_rand0>(seed);
        case 2:
            return draw<thrust::ranlux24>(seed);
        case 3:
            return draw<thrust::ranlux48>(seed);
        case 4:
            return draw<thrust::taus88>(seed + 1);
        default:
            return draw<Mixed>(seed);
        }
    }
};

template <class Engine> void save_and_restore() {
    Engine engine, restored;
    engine.discard(30);
    bool differed = engine != restored;
    std::stringstream text;
    text << engine;
    text >> restored;
    printf("state %.40s: %d %d", text.str().c_str(), differed, engine == restored);
    printf(" %d, up to %llu\n", engine() == restored(), (unsigned long long)Engine::max);
}

int main() {
    Vector<Draws> drawn(18);
    thrust::tabulate(drawn.begin(), drawn.end(), DrawFromEach());
    for (Draws d : thrust::host_vector<Draws>(drawn))
        printf("%llu %llu %d %.4f %.7f\n", d.raw[0], d.raw[1], d.integer, d.real, d.normal);

    save_and_restore<thrust::minstd_rand>();
    save_and_restore<thrust::ranlux24>();
    save_and_restore<thrust::taus88>();

    thrust::default_random_engine engine(7);
    for (int size : {0, 1, 5, 16, 17, 300, 1024, 70001}) {
        Vector<int> deck(size);
        thrust::sequence(deck.begin(), deck.end());
        thrust::shuffle(deck.begin(), deck.end(), engine);
        thrust::host_vector<int> once = deck, twice(size);
        thrust::shuffle_copy(once.begin(), once.end(), twice.begin(), engine);
        unsigned hash = 0;
        for (int card : twice)
            hash = hash * 31 + card;
        printf("shuffle %d: %u\n", size, hash);
    }
}
