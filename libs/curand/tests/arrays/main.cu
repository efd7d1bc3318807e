// The host API. expected.txt is what NVIDIA's cuRAND gives: a hash of each array of integers or
// uniform numbers, and rounded means of the others. The device must agree with the host.
#include "../../../common/tests/testing.h"

#include <curand.h>

struct Pair {
    curandGenerator_t generators[2];
    unsigned long long hash = 0;

    explicit Pair(curandRngType_t type) {
        OK(curandCreateGeneratorHost(&generators[0], type));
#ifdef HOST_ONLY
        OK(curandCreateGeneratorHost(&generators[1], type));
#else
        OK(curandCreateGenerator(&generators[1], type));
#endif
    }

    template <class Call> void both(Call call) {
        for (curandGenerator_t generator : generators)
            OK(call(generator));
    }

    template <class T, class... Parameters>
    std::vector<T> draw(curandStatus_t (*generate)(curandGenerator_t, T *, size_t, Parameters...), size_t count,
                        double parameter = 0.5) {
        std::vector<T> host(count);
        OK(generate(generators[0], host.data(), count, Parameters(parameter)...));
#ifndef HOST_ONLY
        Device<T> device(count);
        OK(generate(generators[1], device, count, Parameters(parameter)...));
        std::vector<T> got = device.get();
        EXPECT(std::equal(got.begin(), got.end(), host.begin(), [=](double a, double b) {
            return fabs(a - b) <= (parameter >= 2000 ? 1 : sizeof...(Parameters) ? 1e-5 * (1 + fabs(b)) : 0);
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
    Pair p(type);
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

// A count that comes from a normal number can round the other way, so only a few are printed.
static void poisson(curandRngType_t type) {
    Pair p(type);
    printf("Poisson, type %d:", type);
    for (double mean : {0.3, 9.5, 10.0, 811.0, 1999.0, 2000.0, 8001.0, 3.0}) {
        describe("Poisson, type %d, mean %g", type, mean);
        std::vector<unsigned> counts = p.draw(curandGeneratePoisson, 9001, mean);
        printf(" %u %u %u,", counts[0], counts[4099], counts[9000]);
    }
    printf("\n");
    unsigned count;
    EXPECT(curandGeneratePoisson(p.generators[0], &count, 1, -1) == CURAND_STATUS_OUT_OF_RANGE);
    p.both(curandDestroyGenerator);
}

int main() {
    for (unsigned long long offset : {0, 1000003}) {
        for (auto type : {CURAND_RNG_PSEUDO_DEFAULT, CURAND_RNG_PSEUDO_MRG32K3A, CURAND_RNG_PSEUDO_PHILOX4_32_10})
            run(type, offset ? CURAND_ORDERING_PSEUDO_LEGACY : CURAND_ORDERING_PSEUDO_DEFAULT, offset);
        run(CURAND_RNG_QUASI_SOBOL32, CURAND_ORDERING_QUASI_DEFAULT, offset);
        run(CURAND_RNG_QUASI_SOBOL64, CURAND_ORDERING_QUASI_DEFAULT, offset);
    }
    for (auto type : {CURAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_MRG32K3A, CURAND_RNG_PSEUDO_PHILOX4_32_10,
                      CURAND_RNG_QUASI_SOBOL32, CURAND_RNG_QUASI_SOBOL64})
        poisson(type);
    curandDirectionVectors64_t *vectors;
    OK(curandGetDirectionVectors64(&vectors, CURAND_DIRECTION_VECTORS_64_JOEKUO6));
    unsigned long long hash = 0;
    for (int i = 0; i < 20000 * 64; i++)
        hash = (hash ^ hash >> 29) * 1099511628211 + vectors[i / 64][i % 64];
    printf("directions %llx\n%d failures\n", hash, failures);
}
