// Fills arrays in cuRAND's default orders, on the device or with the same code on the host.
//
// XORWOW and MRG32k3a have many streams, which take turns to give a number or a pair of normal
// ones. Philox takes turns with groups of four numbers. A quasirandom array has one dimension after
// another.
#include "../../common/src/numbers.cuh"
#include "random.h"

#include <curand_kernel.h>

namespace cuda2cl {

template <class Job, class... Pointers>
__global__ void run_jobs(Job job, uint64_t count, Pointers... pointers) {
    if (uint64_t(thread_index()) < count)
        job(thread_index(), pointers...);
}

template <class Job, class... Pointers>
static cudaError_t run(curandGenerator_t generator, Job job, uint64_t count, Pointers... pointers) {
    if (!generator->is_on_host)
        return launch_each(run_jobs<Job, Pointers...>, count, generator->stream, job, count,
                           pointers...);
    for (uint64_t i = 0; i < count; i++)
        job(i, pointers...);
    return cudaSuccess;
}

template <class State> struct Seeding {
    uint64_t seed, position;
    unsigned streams;

    BOTH_SIDES void operator()(uint64_t i, State *states) const {
        State state;
        curand_init(seed, i, position / streams + (i < position % streams), &state);
        states[i] = state;
    }
};

template <Distribution DISTRIBUTION, class Out> struct Shaping {
    using Number = Out;
    using Parameter = std::conditional_t<std::is_same<Out, float>::value, float, double>;
    static constexpr Distribution KIND = DISTRIBUTION;
    static constexpr bool IS_NORMAL = KIND == NORMAL || KIND == LOG_NORMAL;
    static constexpr bool IS_DOUBLE = std::is_same<Out, double>::value;

    Parameter mean, deviation;
    const Slot *slots;
    unsigned slot_count;

    BOTH_SIDES unsigned count_of_normal(float x) const { return mean + deviation * x + 0.5; }

    BOTH_SIDES Out of_normal(Out x) const {
        return KIND == LOG_NORMAL ? exp(mean + deviation * x) : mean + deviation * x;
    }

    BOTH_SIDES unsigned look_up(double uniform) const {
        const Slot &slot = slots[LESSER(unsigned(uniform * slot_count), slot_count - 1)];
        return uniform < slot.border ? slot.below : slot.above;
    }

    template <class Word> BOTH_SIDES Out of_word(Word word) const {
        if constexpr (KIND == POISSON_BY_TABLE)
            return look_up(_curand_uniform_double(word));
        else if constexpr (KIND == POISSON_BY_QUANTILE)
            return poisson_quantile(1 - _curand_uniform_double(word), mean);
        else if constexpr (KIND == POISSON_BY_NORMAL)
            return count_of_normal(normal_of_word<float>(word));
        else if constexpr (IS_NORMAL)
            return of_normal(normal_of_word<Out>(word));
        else if constexpr (KIND == BITS)
            return word;
        else if constexpr (IS_DOUBLE)
            return _curand_uniform_double(word);
        else
            return _curand_uniform(word);
    }

    // One turn of a stream.
    template <class State> BOTH_SIDES void draw(State *state, Out *out) const {
        if constexpr (IS_NORMAL) {
            auto pair = [&] {
                if constexpr (IS_DOUBLE)
                    return curand_normal2_double(state);
                else
                    return curand_normal2(state);
            }();
            out[0] = of_normal(pair.x);
            out[1] = of_normal(pair.y);
        } else if constexpr (KIND == POISSON_BY_NORMAL) {
            *out = count_of_normal(curand_normal(state));
        } else if constexpr (KIND != UNIFORM) {
            *out = of_word(curand(state));
        } else if constexpr (IS_DOUBLE) {
            *out = curand_uniform_double(state);
        } else {
            *out = curand_uniform(state);
        }
    }
};

template <class Shape, class State> struct FromStreams {
    Shape shape;
    uint64_t turns;
    unsigned first, streams;

    BOTH_SIDES void operator()(uint64_t i, State *states, typename Shape::Number *out) const {
        State state = states[(first + i) % streams];
        for (uint64_t turn = i; turn < turns; turn += streams)
            shape.draw(&state, out + turn * (1 + Shape::IS_NORMAL));
        states[(first + i) % streams] = state;
    }
};

constexpr int GROUP = 4; // numbers in a turn of Philox

// A stream's state is the number of words that it has given.
struct PhiloxSeeding {
    uint64_t groups;

    BOTH_SIDES void operator()(uint64_t i, uint64_t *used) const {
        used[i] = (groups / PHILOX_STREAMS + (i < groups % PHILOX_STREAMS)) * GROUP;
    }
};

// A group that is only begun is made again by the next call.
template <class Shape> struct FromPhilox {
    using Out = typename Shape::Number;

    Shape shape;
    uint64_t seed, position, count;

    BOTH_SIDES void operator()(uint64_t i, uint64_t *used, Out *out) const {
        uint64_t stream = (position / GROUP + i) % PHILOX_STREAMS, words = used[stream];
        for (Count first = Count(i * GROUP - position % GROUP); first < Count(count);
             first += PHILOX_STREAMS * GROUP) {
            curandStatePhilox4_32_10 state;
            curand_init(seed, stream, words, &state);
            Out values[GROUP];
            if constexpr (Shape::IS_DOUBLE && !Shape::IS_NORMAL) {
                double4 all = curand_uniform4_double(&state);
                values[0] = all.x;
                values[1] = all.y;
                values[2] = all.z;
                values[3] = all.w;
            } else {
#pragma unroll
                for (int k = 0; k < GROUP; k += 1 + Shape::IS_NORMAL)
                    shape.draw(&state, values + k);
            }
#pragma unroll
            for (int k = 0; k < GROUP; k++)
                if (uint64_t(first + k) < count)
                    out[first + k] = values[k];
            words += first + GROUP <= Count(count) ? sizeof(Out) : 0;
        }
        used[stream] = words;
    }
};

template <class Shape, class Word> struct FromSobol {
    Shape shape;
    uint64_t position, points;

    BOTH_SIDES void operator()(uint64_t i, const Word *directions,
                               typename Shape::Number *out) const {
        Word word =
            sobol_point(directions + i / points * 8 * sizeof(Word), Word(position + i % points));
        out[i] = shape.of_word(word);
    }
};

template <class State> static cudaError_t seed_streams(curandGenerator_t g) {
    static_assert(sizeof(State) == STATE_BYTES, "the memory is allocated in C");
    unsigned streams = c2cl_stream_count(g);
    return run(g, Seeding<State>{g->seed, g->position, streams}, streams,
               static_cast<State *>(g->states));
}

template <class State, class Shape>
static cudaError_t from_streams(curandGenerator_t g, Shape shape, const Request &r) {
    unsigned streams = c2cl_stream_count(g);
    FromStreams<Shape, State> job = {shape, r.count / (1 + Shape::IS_NORMAL),
                                     unsigned(g->position % streams), streams};
    g->position += job.turns;
    return run(g, job, LESSER(job.turns, streams), static_cast<State *>(g->states),
               static_cast<typename Shape::Number *>(r.out));
}

template <class Shape>
static cudaError_t from_philox(curandGenerator_t g, Shape shape, const Request &r) {
    FromPhilox<Shape> job = {shape, g->seed, g->position, r.count};
    g->philox_offset += (g->position % GROUP + r.count) / GROUP;
    g->position += r.count;
    return run(g, job,
               LESSER(PIECES(job.position % GROUP + r.count, GROUP), uint64_t(PHILOX_STREAMS)),
               static_cast<uint64_t *>(g->states), static_cast<typename Shape::Number *>(r.out));
}

template <class Word, class Shape>
static cudaError_t from_sobol(curandGenerator_t g, Shape shape, const Request &r) {
    FromSobol<Shape, Word> job = {shape, g->position, r.count / g->dimensions};
    g->position += job.points;
    return run(g, job, r.count, static_cast<const Word *>(g->states),
               static_cast<typename Shape::Number *>(r.out));
}

template <Distribution DISTRIBUTION, class Out>
static cudaError_t fill_as(curandGenerator_t g, const Request &r) {
    using Shape = Shaping<DISTRIBUTION, Out>;
    Shape shape = {typename Shape::Parameter(r.mean), typename Shape::Parameter(r.deviation),
                   r.slots, r.slot_count};
    constexpr bool is_for_all = !std::is_same<Out, unsigned long long>::value;
    if constexpr (is_for_all && DISTRIBUTION != POISSON_BY_QUANTILE) {
        if (g->type == CURAND_RNG_PSEUDO_XORWOW)
            return from_streams<curandStateXORWOW>(g, shape, r);
        if (g->type == CURAND_RNG_PSEUDO_MRG32K3A)
            return from_streams<curandStateMRG32k3a>(g, shape, r);
        if (g->type == CURAND_RNG_PSEUDO_PHILOX4_32_10)
            return from_philox(g, shape, r);
    }
    if constexpr (is_for_all) {
        if (g->type == CURAND_RNG_QUASI_SOBOL32)
            return from_sobol<unsigned>(g, shape, r);
    }
    return from_sobol<unsigned long long>(g, shape, r);
}

} // namespace cuda2cl

cudaError_t c2cl_seed_streams(curandGenerator_t generator) {
    if (generator->type == CURAND_RNG_PSEUDO_PHILOX4_32_10)
        return cuda2cl::run(generator, cuda2cl::PhiloxSeeding{generator->position / cuda2cl::GROUP},
                            PHILOX_STREAMS, static_cast<uint64_t *>(generator->states));
    return generator->type == CURAND_RNG_PSEUDO_XORWOW
               ? cuda2cl::seed_streams<curandStateXORWOW>(generator)
               : cuda2cl::seed_streams<curandStateMRG32k3a>(generator);
}

cudaError_t c2cl_fill_randomly(curandGenerator_t generator, const Request *request) {
#define FILL(kind, Narrow, Wide)                                                                   \
    if (request->distribution == kind)                                                             \
    return request->is_wide ? cuda2cl::fill_as<kind, Wide>(generator, *request)                    \
                            : cuda2cl::fill_as<kind, Narrow>(generator, *request)
    FILL(BITS, unsigned, unsigned long long);
    FILL(UNIFORM, float, double);
    FILL(NORMAL, float, double);
    FILL(LOG_NORMAL, float, double);
    FILL(POISSON_BY_TABLE, unsigned, unsigned);
    FILL(POISSON_BY_QUANTILE, unsigned, unsigned);
    return cuda2cl::fill_as<POISSON_BY_NORMAL, unsigned>(generator, *request);
}
