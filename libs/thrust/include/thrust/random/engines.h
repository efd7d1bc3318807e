// Random number engines, which give Thrust's sequences on the host and in kernels.
#ifndef CUDA2CL_THRUST_RANDOM_ENGINES_H
#define CUDA2CL_THRUST_RANDOM_ENGINES_H

#include <thrust/detail/config.h>

#include <istream>
#include <ostream>

THRUST_NAMESPACE_BEGIN
namespace random {
namespace parts {

template <class T> THRUST_HD constexpr T low_bits(std::size_t count) {
    return count >= 8 * sizeof(T) ? T(~T(0)) : T((T(1) << count) - 1);
}

// Gives a class comparison and stream operators. Its fields(a, b, f) calls f for each pair of
// fields.
template <class Derived> struct state {
    struct compare {
        bool same;
        template <class T> THRUST_HD void operator()(const T &a, const T &b) {
            same = same && a == b;
        }
    };
    THRUST_HD friend bool operator==(const Derived &a, const Derived &b) {
        compare result = {true};
        Derived::fields(a, b, result);
        return result.same;
    }
    THRUST_HD friend bool operator!=(const Derived &a, const Derived &b) { return !(a == b); }

    template <class C, class Traits>
    friend std::basic_ostream<C, Traits> &operator<<(std::basic_ostream<C, Traits> &out,
                                                     const Derived &object) {
        auto flags = out.flags(std::ios_base::dec | std::ios_base::left);
        auto precision = out.precision(17);
        const char *gap = "";
        auto write = [&](const auto &field, const auto &) {
            out << std::exchange(gap, " ") << field;
        };
        Derived::fields(object, object, write);
        out.flags(flags);
        out.precision(precision);
        return out;
    }
    template <class C, class Traits>
    friend std::basic_istream<C, Traits> &operator>>(std::basic_istream<C, Traits> &in,
                                                     Derived &object) {
        auto flags = in.flags(std::ios_base::dec | std::ios_base::skipws);
        auto read = [&](auto &field, auto &) { in >> field; };
        Derived::fields(object, object, read);
        in.flags(flags);
        return in;
    }
};

template <class Derived> struct engine : state<Derived> {
    THRUST_HD void discard(unsigned long long count) {
        for (; count != 0; --count)
            static_cast<Derived &> (*this)();
    }
};

} // namespace parts

template <class T, T a, T c, T m>
class linear_congruential_engine : public parts::state<linear_congruential_engine<T, a, c, m>> {
  public:
    using result_type = T;
    static constexpr T multiplier = a, increment = c, modulus = m, default_seed = 1;
    static constexpr T min = c == 0 ? 1 : 0, max = T(m - 1);

    THRUST_HD explicit linear_congruential_engine(T value = default_seed) { seed(value); }
    THRUST_HD void seed(T value = default_seed) {
        x_ = affine(1, value, 0);
        if (x_ == 0 && affine(1, c, 0) == 0)
            x_ = 1;
    }
    THRUST_HD T operator()() { return x_ = affine(a, x_, c); }

    // Two steps of x -> a x + c are one step of the same form, so the count is taken bit by bit.
    THRUST_HD void discard(unsigned long long count) {
        for (T factor = a, term = c; count != 0; count >>= 1) {
            if (count & 1)
                x_ = affine(factor, x_, term);
            term = affine(factor, term, term);
            factor = affine(factor, factor, 0);
        }
    }

    template <class E, class F> THRUST_HD static void fields(E &p, E &q, F &f) { f(p.x_, q.x_); }

  private:
    THRUST_HD static T affine(T factor, T x, T term) {
        using wide = std::conditional_t<(m >> 16 >> 16) == 0, unsigned long long, __uint128_t>;
        wide result = wide(factor) * x + term;
        return m == 0 ? T(result) : T(result % (m == 0 ? 1 : m));
    }

    T x_;
};

template <class T, std::size_t w, std::size_t k, std::size_t q, std::size_t s>
class linear_feedback_shift_engine
    : public parts::engine<linear_feedback_shift_engine<T, w, k, q, s>> {
  public:
    using result_type = T;
    static constexpr std::size_t word_size = w, exponent1 = k, exponent2 = q, step_size = s;
    static constexpr T min = 0, max = parts::low_bits<T>(w), default_seed = 341;

    THRUST_HD explicit linear_feedback_shift_engine(T value = default_seed) : x_(value) {}
    THRUST_HD void seed(T value = default_seed) { x_ = value; }
    THRUST_HD T operator()() {
        T feedback = (((x_ << q) ^ x_) & max) >> (k - s);
        return x_ = ((x_ & max & ~parts::low_bits<T>(w - k)) << s) ^ feedback;
    }

    template <class E, class F> THRUST_HD static void fields(E &a, E &b, F &f) { f(a.x_, b.x_); }

  private:
    T x_;
};

template <class T, std::size_t w, std::size_t s, std::size_t r>
class subtract_with_carry_engine : public parts::engine<subtract_with_carry_engine<T, w, s, r>> {
  public:
    using result_type = T;
    static constexpr std::size_t word_size = w, short_lag = s, long_lag = r;
    static constexpr T min = 0, max = parts::low_bits<T>(w), default_seed = 19780503;

    THRUST_HD explicit subtract_with_carry_engine(T value = default_seed) { seed(value); }
    // Unlike the standard's engine, this fills a word from one draw, however wide it is.
    THRUST_HD void seed(T value = default_seed) {
        linear_congruential_engine<T, 40014, 0, 2147483563> source(value == 0 ? T(default_seed)
                                                                              : value);
        for (std::size_t i = 0; i < r; ++i)
            x_[i] = source() & max;
        carry_ = x_[r - 1] == 0;
        oldest_ = 0;
    }
    THRUST_HD T operator()() {
        T recent = x_[(oldest_ + r - s) % r], taken = x_[oldest_] + carry_;
        T result = x_[oldest_] = (recent - taken) & max;
        carry_ = recent < taken;
        oldest_ = (oldest_ + 1) % r;
        return result;
    }

    template <class E, class F> THRUST_HD static void fields(E &a, E &b, F &f) {
        for (std::size_t i = 0; i < r; ++i)
            f(a.x_[(a.oldest_ + i) % r], b.x_[(b.oldest_ + i) % r]);
        f(a.carry_, b.carry_);
    }

  private:
    T x_[r];
    unsigned oldest_;
    int carry_;
};

template <class Engine, std::size_t p, std::size_t r>
class discard_block_engine : public parts::engine<discard_block_engine<Engine, p, r>> {
  public:
    using base_type = Engine;
    using result_type = typename Engine::result_type;
    static constexpr std::size_t block_size = p, used_block = r;
    static constexpr result_type min = Engine::min, max = Engine::max;

    discard_block_engine() = default;
    THRUST_HD explicit discard_block_engine(const Engine &source) : base_(source) {}
    THRUST_HD explicit discard_block_engine(result_type value) : base_(value) {}
    THRUST_HD void seed() { *this = discard_block_engine(); }
    THRUST_HD void seed(result_type value) { *this = discard_block_engine(value); }
    THRUST_HD const Engine &base() const { return base_; }
    THRUST_HD result_type operator()() {
        if (used_ == r) {
            base_.discard(p - r);
            used_ = 0;
        }
        ++used_;
        return base_();
    }

    template <class E, class F> THRUST_HD static void fields(E &a, E &b, F &f) {
        f(a.base_, b.base_);
        f(a.used_, b.used_);
    }

  private:
    Engine base_;
    unsigned used_ = 0;
};

template <class First, std::size_t s1, class Second, std::size_t s2 = 0>
class xor_combine_engine : public parts::engine<xor_combine_engine<First, s1, Second, s2>> {
  public:
    using base1_type = First;
    using base2_type = Second;
    using result_type =
        std::common_type_t<typename First::result_type, typename Second::result_type>;

  private:
    THRUST_HD static constexpr result_type filled(result_type bits) {
        for (std::size_t shift = 1; shift < 8 * sizeof bits; shift *= 2)
            bits |= bits >> shift;
        return bits;
    }

  public:
    static constexpr std::size_t shift1 = s1, shift2 = s2;
    static constexpr result_type min = 0;
    static constexpr result_type max = filled(result_type(First::max - First::min) << s1 |
                                              result_type(Second::max - Second::min) << s2);

    xor_combine_engine() = default;
    THRUST_HD xor_combine_engine(const First &first, const Second &second)
        : first_(first), second_(second) {}
    THRUST_HD xor_combine_engine(result_type value) : first_(value), second_(value) {}
    THRUST_HD void seed() { *this = xor_combine_engine(); }
    THRUST_HD void seed(result_type value) { *this = xor_combine_engine(value); }
    THRUST_HD const First &base1() const { return first_; }
    THRUST_HD const Second &base2() const { return second_; }
    THRUST_HD result_type operator()() {
        return result_type(first_() - First::min) << s1 ^ result_type(second_() - Second::min)
                                                              << s2;
    }

    template <class E, class F> THRUST_HD static void fields(E &a, E &b, F &f) {
        f(a.first_, b.first_);
        f(a.second_, b.second_);
    }

  private:
    First first_;
    Second second_;
};

using minstd_rand0 = linear_congruential_engine<std::uint32_t, 16807, 0, 2147483647>;
using minstd_rand = linear_congruential_engine<std::uint32_t, 48271, 0, 2147483647>;
using default_random_engine = minstd_rand;
using ranlux24_base = subtract_with_carry_engine<std::uint32_t, 24, 10, 24>;
using ranlux48_base = subtract_with_carry_engine<std::uint64_t, 48, 5, 12>;
using ranlux24 = discard_block_engine<ranlux24_base, 223, 23>;
using ranlux48 = discard_block_engine<ranlux48_base, 389, 11>;
using taus88 = xor_combine_engine<
    linear_feedback_shift_engine<std::uint32_t, 32, 31, 13, 12>, 0,
    xor_combine_engine<linear_feedback_shift_engine<std::uint32_t, 32, 29, 2, 4>, 0,
                       linear_feedback_shift_engine<std::uint32_t, 32, 28, 3, 17>, 0>,
    0>;

} // namespace random

using random::default_random_engine;
using random::discard_block_engine;
using random::linear_congruential_engine;
using random::linear_feedback_shift_engine;
using random::minstd_rand;
using random::minstd_rand0;
using random::ranlux24;
using random::ranlux24_base;
using random::ranlux48;
using random::ranlux48_base;
using random::subtract_with_carry_engine;
using random::taus88;
using random::xor_combine_engine;

THRUST_NAMESPACE_END

#endif
