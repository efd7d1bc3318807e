// The host API. expected.txt is what NVIDIA's cuRAND gives: a hash of each array of integers or
// uniform numbers, and rounded means of the others. The device must agree with the host.
#include "../../../common/tests/testing.h"

#include <curand.h>

struct Pair {
    curandGenerator_t generators[2];
    unsigned long long hash = 0;

    template <class Call> void both(Call call) {
        for (curandGenerator_t generator : generators)
            OK(call(generator));
    }

    template <class T, class... Parameters>
    std::vector<T> draw(curandStatus_t (*generate)(curandGenerator_t, T *, size_t, Parameters...), size_t count) {
        std::vector<T> host(count);
        OK(generate(generators[0], host.data(), count, Parameters(0.5)...));
#ifndef HOST_ONLY
        Device<T> device(count);
        OK(generate(generators[1], device, count, Parameters(0.5)...));
        std::vector<T> got = device.get();
        EXPECT(std::equal(got.begin(), got.end(), host.begin(), [](double a, double b) {
            return fabs(a - b) <= (sizeof...(Parameters) ? 1e-5 * (1 + fabs(b)) : 0);
        }));
#endif
        return host;
    }

    template <class Generate> void exactly(Generate generate, size_t count) {
        auto values = draw(generate, count);
        for (size_t i = 0; i < count * sizeof values[0]; i++)
            hash = hash * 1099511628211 + reinterpret_cast<unsigned char *>(values.data())[i];
        printf(" %06llx", hash >> 40);
    }

    template <class Generate> void roughly(Generate generate, size_t count) {
        double sum = 0;
        auto values = draw(generate, count);
        for (size_t i = 0; i < count; i++)
            sum += values[i] * (i % 3 ? 1 : -2);
        printf(" %.2f", sum / sqrt(count));
    }
};

static void run(curandRngType_t type, curandOrdering_t order, unsigned long long offset) {
    describe("type %d, order %d, offset %llu", type, order, offset);
    printf("%s:", context.c_str());
    Pair p;
    OK(curandCreateGeneratorHost(&p.generators[0], type));
#ifdef HOST_ONLY
    OK(curandCreateGeneratorHost(&p.generators[1], type));
#else
    OK(curandCreateGenerator(&p.generators[1], type));
#endif
    bool is_quasirandom = type >= CURAND_RNG_QUASI_DEFAULT;
    p.both([&](auto g) {
        return is_quasirandom ? curandSetQuasiRandomGeneratorDimensions(g, 3) : curandSetPseudoRandomGeneratorSeed(g, 0x123456789A + offset);
    });
    p.both([&](auto g) { return curandSetGeneratorOrdering(g, order); });
    p.both([&](auto g) { return curandSetGeneratorOffset(g, offset); });
    for (size_t count : {6, 300006}) {
        if (type == CURAND_RNG_QUASI_SOBOL64)
            p.exactly(curandGenerateLongLong, count + 3);
        else
            p.exactly(curandGenerate, count + 3);
        p.exactly(curandGenerateUniformDouble, count + 3);
        p.roughly(curandGenerateNormal, count);
        p.exactly(curandGenerateUniform, count + 3);
        p.roughly(curandGenerateLogNormalDouble, count);
    }
    if (!is_quasirandom) {
        p.both([&](auto g) { return curandSetPseudoRandomGeneratorSeed(g, 5); });
        p.exactly(curandGenerate, 9);
    }
    printf("\n");
    p.both(curandDestroyGenerator);
}

// These are not cuRAND's very counts, so only their distribution is checked.
static void poisson(curandRngType_t type, double mean) {
    describe("Poisson, type %d, mean %g", type, mean);
    curandGenerator_t generator;
    std::vector<unsigned> counts(20000);
    OK(curandCreateGeneratorHost(&generator, type));
    OK(curandGeneratePoisson(generator, counts.data(), counts.size(), mean));
    double sum = 0, squares = 0;
    for (double count : counts) {
        sum += count / counts.size();
        squares += (count - mean) * (count - mean) / counts.size();
    }
    EXPECT(fabs(sum - mean) < 4 * sqrt(mean / counts.size()) && fabs(squares / mean - 1) < 0.08);
    EXPECT(curandGeneratePoisson(generator, counts.data(), 1, -1) == CURAND_STATUS_OUT_OF_RANGE);
    OK(curandDestroyGenerator(generator));
}

int main() {
    for (unsigned long long offset : {0, 1000003}) {
        for (auto type : {CURAND_RNG_PSEUDO_DEFAULT, CURAND_RNG_PSEUDO_MRG32K3A, CURAND_RNG_PSEUDO_PHILOX4_32_10})
            run(type, offset ? CURAND_ORDERING_PSEUDO_LEGACY : CURAND_ORDERING_PSEUDO_DEFAULT, offset);
        run(CURAND_RNG_QUASI_SOBOL32, CURAND_ORDERING_QUASI_DEFAULT, offset);
        run(CURAND_RNG_QUASI_SOBOL64, CURAND_ORDERING_QUASI_DEFAULT, offset);
    }
    for (double mean : {0.3, 10.0, 5000.0}) {
        poisson(CURAND_RNG_PSEUDO_XORWOW, mean);
        poisson(CURAND_RNG_QUASI_SOBOL32, mean);
    }
    curandDirectionVectors64_t *vectors;
    OK(curandGetDirectionVectors64(&vectors, CURAND_DIRECTION_VECTORS_64_JOEKUO6));
    unsigned long long hash = 0;
    for (int i = 0; i < 20000 * 64; i++)
        hash = (hash ^ hash >> 29) * 1099511628211 + vectors[i / 64][i % 64];
    printf("directions %llx\n%d failures\n", hash, failures);
}
