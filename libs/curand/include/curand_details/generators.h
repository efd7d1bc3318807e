// cuRAND's generators of bits: their states, seeding and skipping. The recurrences are Marsaglia's
// XORWOW, L'Ecuyer's MRG32k3a, Philox4x32-10 by Salmon and others, and Sobol's sequence. The ways
// to seed them, and the states' layouts, are cuRAND's.
#pragma once

#include "xorwow_jumps.h"

#define C2CL_RANDOM C2CL_HOST_DEVICE inline

// Normal numbers come in pairs, whose second waits here.
#define C2CL_SPARE_NORMALS                                                                         \
    int boxmuller_flag, boxmuller_flag_double;                                                     \
    float boxmuller_extra;                                                                         \
    double boxmuller_extra_double

typedef struct curandStateXORWOW {
    unsigned d, v[5];
    C2CL_SPARE_NORMALS;
} curandStateXORWOW_t, curandState, curandState_t;

typedef struct curandStateMRG32k3a {
    unsigned s1[3], s2[3];
    C2CL_SPARE_NORMALS;
} curandStateMRG32k3a_t;

typedef struct curandStatePhilox4_32_10 {
    uint4 ctr, output;
    uint2 key;
    unsigned STATE; // how many words of `output` are used up
    C2CL_SPARE_NORMALS;
} curandStatePhilox4_32_10_t;

namespace cuda2cl {

template <class State> C2CL_RANDOM void forget_normals(State *state) {
    state->boxmuller_flag = state->boxmuller_flag_double = 0;
    state->boxmuller_extra = 0;
    memset(&state->boxmuller_extra_double, 0, sizeof(double)); // which needs no doubles
}

// ---- XORWOW

const unsigned XORWOW_STRIDE = 362437;

C2CL_RANDOM void xorwow_step(unsigned (&v)[5]) {
    unsigned t = v[0] ^ v[0] >> 2;
    for (int i = 0; i < 4; i++)
        v[i] = v[i + 1];
    v[4] ^= v[4] << 4 ^ t ^ t << 1;
}

// Takes count * 2^log_unit steps, where the unit is at least 2^7.
C2CL_RANDOM void xorwow_jump(unsigned (&state)[5], unsigned long long count, int log_unit) {
    unsigned v[5] = {state[0], state[1], state[2], state[3], state[4]};
    for (; count; count /= 2, log_unit++) {
        if (count % 2 == 0)
            continue;
        unsigned sum[5] = {};
        for (int word = 0; word < 5; word++) {
            unsigned coefficients = xorwow_jump_word(log_unit, word);
            for (int bit = 0; bit < 32; bit++, xorwow_step(v))
                for (int i = 0; i < 5; i++)
                    sum[i] ^= v[i] & -(coefficients >> bit & 1);
        }
        for (int i = 0; i < 5; i++)
            v[i] = sum[i];
    }
    for (int i = 0; i < 5; i++)
        state[i] = v[i];
}

// ---- MRG32k3a

struct Quadratic {
    unsigned c[3];
};

// x[n] = C0 * x[n - 3] + C1 * x[n - 2] + C2 * x[n - 1], modulo M. It jumps by polynomials too.
template <unsigned M, unsigned C0, unsigned C1, unsigned C2> struct Recurrence {
    static C2CL_RANDOM unsigned times_plus(unsigned a, unsigned b, unsigned c) {
        return unsigned(((unsigned long long)a * b + c) % M);
    }
    static C2CL_RANDOM unsigned step(unsigned (&s)[3]) {
        unsigned next =
            times_plus(C0, s[0], C1 ? times_plus(C1, s[1], 0) : times_plus(C2, s[2], 0));
        s[0] = s[1];
        s[1] = s[2];
        return s[2] = next;
    }
    static C2CL_RANDOM Quadratic squared(Quadratic p) {
        Quadratic r = {};
        for (int i = 2; i >= 0; i--) {
            Quadratic shifted = {{times_plus(C0, r.c[2], 0), times_plus(C1, r.c[2], r.c[0]),
                                  times_plus(C2, r.c[2], r.c[1])}};
            for (int k = 0; k < 3; k++)
                r.c[k] = times_plus(p.c[i], p.c[k], shifted.c[k]);
        }
        return r;
    }
    static C2CL_RANDOM void jump(unsigned (&s)[3], unsigned long long count, Quadratic unit) {
        for (; count; count /= 2, unit = squared(unit)) {
            unsigned sum[3] = {};
            for (int i = 0; i < 3 && count % 2; i++, step(s))
                for (int k = 0; k < 3; k++)
                    sum[k] = times_plus(unit.c[i], s[k], sum[k]);
            for (int k = 0; k < 3 && count % 2; k++)
                s[k] = sum[k];
        }
    }
};

const unsigned MRG_M1 = 4294967087u, MRG_M2 = 4294944443u;
typedef Recurrence<MRG_M1, MRG_M1 - 810728, 1403580, 0> FirstRecurrence;
typedef Recurrence<MRG_M2, MRG_M2 - 1370589, 0, 527612> SecondRecurrence;

// From 1 to MRG_M1.
C2CL_RANDOM unsigned mrg_next(curandStateMRG32k3a *state) {
    unsigned first = FirstRecurrence::step(state->s1), second = SecondRecurrence::step(state->s2);
    return first - second + (first <= second ? MRG_M1 : 0);
}

// ---- Philox

C2CL_RANDOM uint4 philox(uint4 x, uint2 key) {
    for (int round = 0; round < 10; round++, key.x += 0x9E3779B9, key.y += 0xBB67AE85) {
        unsigned long long low = 0xD2511F53ull * x.x, high = 0xCD9E8D57ull * x.z;
        x = make_uint4(unsigned(high >> 32) ^ x.y ^ key.x, unsigned(high),
                       unsigned(low >> 32) ^ x.w ^ key.y, unsigned(low));
    }
    return x;
}

// The counter's upper half is the subsequence.
C2CL_RANDOM void philox_advance(curandStatePhilox4_32_10 *state, unsigned long long blocks,
                                unsigned long long subsequences) {
    uint4 c = state->ctr;
    unsigned long long low = (c.x | (unsigned long long)c.y << 32) + blocks;
    unsigned long long high = (c.z | (unsigned long long)c.w << 32) + subsequences + (low < blocks);
    state->ctr =
        make_uint4(unsigned(low), unsigned(low >> 32), unsigned(high), unsigned(high >> 32));
    state->output = philox(state->ctr, state->key);
}

// ---- Sobol

template <class Word> struct Sobol {
    Word i, x, c;
    Word direction_vectors[8 * sizeof(Word)];
};

// A point is the sum of the directions that its index has in Gray's code.
template <class Word> C2CL_RANDOM Word sobol_point(const Word *directions, Word index) {
    Word sum = 0;
    for (Word code = index ^ index >> 1; code; code /= 2, directions++)
        sum ^= code % 2 ? *directions : 0;
    return sum;
}

template <class T> struct Identity { typedef T Type; };

} // namespace cuda2cl

typedef struct curandStateSobol32 : cuda2cl::Sobol<unsigned> {
} curandStateSobol32_t;
typedef struct curandStateSobol64 : cuda2cl::Sobol<unsigned long long> {
} curandStateSobol64_t;
typedef struct curandStateScrambledSobol32 : cuda2cl::Sobol<unsigned> {
} curandStateScrambledSobol32_t;
typedef struct curandStateScrambledSobol64 : cuda2cl::Sobol<unsigned long long> {
} curandStateScrambledSobol64_t;

C2CL_RANDOM void skipahead(unsigned long long count, curandStateXORWOW *state) {
    for (unsigned i = 0; i < count % 128; i++)
        cuda2cl::xorwow_step(state->v);
    cuda2cl::xorwow_jump(state->v, count / 128, 7);
    state->d += cuda2cl::XORWOW_STRIDE * unsigned(count);
}

C2CL_RANDOM void skipahead_sequence(unsigned long long count, curandStateXORWOW *state) {
    cuda2cl::xorwow_jump(state->v, count, 67);
}

C2CL_RANDOM void curand_init(unsigned long long seed, unsigned long long subsequence,
                             unsigned long long offset, curandStateXORWOW *state) {
    unsigned low = 1099087573u * (unsigned(seed) ^ 0xaad26b49u);
    unsigned high = 2591861531u * (unsigned(seed >> 32) ^ 0xf7dcefddu);
    state->d = 6615241 + low + high;
    state->v[0] = 123456789 + low;
    state->v[1] = 362436069 ^ low;
    state->v[2] = 521288629 + high;
    state->v[3] = 88675123 ^ high;
    state->v[4] = 5783321 + low;
    skipahead_sequence(subsequence, state);
    skipahead(offset, state);
    cuda2cl::forget_normals(state);
}

C2CL_RANDOM unsigned curand(curandStateXORWOW *state) {
    cuda2cl::xorwow_step(state->v);
    return state->v[4] + (state->d += cuda2cl::XORWOW_STRIDE);
}

C2CL_RANDOM void skipahead(unsigned long long count, curandStateMRG32k3a *state) {
    cuda2cl::FirstRecurrence::jump(state->s1, count, {{0, 1, 0}});
    cuda2cl::SecondRecurrence::jump(state->s2, count, {{0, 1, 0}});
}

// By 2^76 steps each.
C2CL_RANDOM void skipahead_subsequence(unsigned long long count, curandStateMRG32k3a *state) {
    cuda2cl::FirstRecurrence::jump(state->s1, count, {{82758667u, 1871391091u, 4127413238u}});
    cuda2cl::SecondRecurrence::jump(state->s2, count, {{1511326704u, 3759209742u, 1610795712u}});
}

// By 2^127 steps each.
C2CL_RANDOM void skipahead_sequence(unsigned long long count, curandStateMRG32k3a *state) {
    cuda2cl::FirstRecurrence::jump(state->s1, count, {{2427906178u, 3580155704u, 949770784u}});
    cuda2cl::SecondRecurrence::jump(state->s2, count, {{1464411153u, 277697599u, 1610723613u}});
}

C2CL_RANDOM void curand_init(unsigned long long seed, unsigned long long subsequence,
                             unsigned long long offset, curandStateMRG32k3a *state) {
    unsigned low = seed ? unsigned(seed) ^ 0x55555555u : 1;
    unsigned high = seed ? unsigned(seed >> 32) ^ 0xAAAAAAAAu : 1;
    for (int i = 0; i < 3; i++) {
        state->s1[i] = cuda2cl::FirstRecurrence::times_plus(12345, i == 1 ? high : low, 0);
        state->s2[i] = cuda2cl::SecondRecurrence::times_plus(12345, i == 1 ? low : high, 0);
    }
    skipahead_subsequence(subsequence, state);
    skipahead(offset, state);
    cuda2cl::forget_normals(state);
}

// It is stretched to fill 32 bits.
C2CL_RANDOM unsigned curand(curandStateMRG32k3a *state) {
    return unsigned(cuda2cl::mrg_next(state) * 1.000000048662);
}

C2CL_RANDOM void skipahead(unsigned long long count, curandStatePhilox4_32_10 *state) {
    unsigned used = state->STATE + unsigned(count % 4);
    state->STATE = used % 4;
    cuda2cl::philox_advance(state, count / 4 + used / 4, 0);
}

C2CL_RANDOM void skipahead_sequence(unsigned long long count, curandStatePhilox4_32_10 *state) {
    cuda2cl::philox_advance(state, 0, count);
}

C2CL_RANDOM void curand_init(unsigned long long seed, unsigned long long subsequence,
                             unsigned long long offset, curandStatePhilox4_32_10 *state) {
    state->ctr = make_uint4(0, 0, unsigned(subsequence), unsigned(subsequence >> 32));
    state->key = make_uint2(unsigned(seed), unsigned(seed >> 32));
    state->STATE = 0;
    skipahead(offset, state);
    cuda2cl::forget_normals(state);
}

C2CL_RANDOM unsigned curand(curandStatePhilox4_32_10 *state) {
    uint4 words = state->output;
    unsigned used = state->STATE;
    state->STATE = (used + 1) % 4;
    if (used == 3)
        cuda2cl::philox_advance(state, 1, 0);
    return used == 0 ? words.x : used == 1 ? words.y : used == 2 ? words.z : words.w;
}

C2CL_RANDOM uint4 curand4(curandStatePhilox4_32_10 *state) {
    uint4 now = state->output;
    cuda2cl::philox_advance(state, 1, 0);
    uint4 next = state->output;
    return state->STATE == 0   ? now
           : state->STATE == 1 ? make_uint4(now.y, now.z, now.w, next.x)
           : state->STATE == 2 ? make_uint4(now.z, now.w, next.x, next.y)
                               : make_uint4(now.w, next.x, next.y, next.z);
}

template <class Word>
C2CL_RANDOM void skipahead(typename cuda2cl::Identity<Word>::Type count,
                           cuda2cl::Sobol<Word> *state) {
    state->i += count;
    state->x = state->c ^ cuda2cl::sobol_point(state->direction_vectors, state->i);
}

template <class Word>
C2CL_RANDOM void
curand_init(const Word *directions, typename cuda2cl::Identity<Word>::Type scramble,
            typename cuda2cl::Identity<Word>::Type offset, cuda2cl::Sobol<Word> *state) {
    for (unsigned i = 0; i < 8 * sizeof(Word); i++)
        state->direction_vectors[i] = directions[i];
    state->i = 0;
    state->c = scramble;
    skipahead(offset, state);
}

template <class Word>
C2CL_RANDOM void curand_init(const Word *directions, typename cuda2cl::Identity<Word>::Type offset,
                             cuda2cl::Sobol<Word> *state) {
    curand_init(directions, 0, offset, state);
}

template <class Word> C2CL_RANDOM Word curand(cuda2cl::Sobol<Word> *state) {
    Word point = state->x;
    unsigned lowest_zero = 0;
    for (Word rest = state->i++; rest % 2 && lowest_zero < 8 * sizeof(Word) - 1; rest /= 2)
        lowest_zero++;
    state->x ^= state->direction_vectors[lowest_zero];
    return point;
}
