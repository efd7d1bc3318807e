// Random number distributions. Each takes one draw for a value, as Thrust's do, which lets a thread
// reach its part of a sequence with discard().
#ifndef CUDA2CL_THRUST_RANDOM_H
#define CUDA2CL_THRUST_RANDOM_H

#include <thrust/random/engines.h>
#include <thrust/tuple.h>

#include <cmath>
#include <limits>

THRUST_NAMESPACE_BEGIN
namespace random {
namespace parts {

// The bounds of Thrust's engines are constants, and those of the standard's are functions.
template <class Engine, class = void> struct bounds {
    static constexpr auto least = Engine::min, range = Engine::max - Engine::min;
};
template <class Engine> struct bounds<Engine, detail::void_t<decltype(Engine::min())>> {
    static constexpr auto least = Engine::min(), range = Engine::max() - Engine::min();
};

template <class T, class Engine> THRUST_HD T uniform(Engine &engine, T low, T high) {
    T unit = static_cast<T>(engine() - bounds<Engine>::least);
    unit /= T(1) + static_cast<T>(bounds<Engine>::range);
    return unit * (high - low) + low;
}

template <class Derived, class T> class distribution : public state<Derived> {
  public:
    using result_type = T;
    using param_type = pair<T, T>;

    THRUST_HD distribution(T first, T second) : first_(first), second_(second) {}
    THRUST_HD param_type param() const { return {first_, second_}; }
    THRUST_HD void param(const param_type &both) { first_ = both.first, second_ = both.second; }
    THRUST_HD void reset() {}

    template <class Engine> THRUST_HD T operator()(Engine &engine) {
        return static_cast<Derived &>(*this).draw(engine, first_, second_);
    }
    template <class Engine> THRUST_HD T operator()(Engine &engine, const param_type &both) {
        return static_cast<Derived &>(*this).draw(engine, both.first, both.second);
    }

    template <class E, class F> THRUST_HD static void fields(E &a, E &b, F &f) {
        f(a.first_, b.first_);
        f(a.second_, b.second_);
    }

  protected:
    T first_, second_;
};

template <class Derived, class T> struct interval : distribution<Derived, T> {
    THRUST_HD interval(T low, T high) : distribution<Derived, T>(low, high) {}
    THRUST_HD T a() const { return this->first_; }
    THRUST_HD T b() const { return this->second_; }
    THRUST_HD T min() const { return a(); }
    THRUST_HD T max() const { return b(); }
};

} // namespace parts

template <class T = double>
class uniform_real_distribution : public parts::interval<uniform_real_distribution<T>, T> {
    using base = parts::interval<uniform_real_distribution, T>;

  public:
    THRUST_HD explicit uniform_real_distribution(T low = 0, T high = 1) : base(low, high) {}
    THRUST_HD explicit uniform_real_distribution(const pair<T, T> &both)
        : base(both.first, both.second) {}

    template <class Engine> THRUST_HD T draw(Engine &engine, T low, T high) {
        return parts::uniform(engine, low, high);
    }
};

template <class T = int>
class uniform_int_distribution : public parts::interval<uniform_int_distribution<T>, T> {
    using base = parts::interval<uniform_int_distribution, T>;

  public:
    THRUST_HD explicit uniform_int_distribution(T low = 0, T high = std::numeric_limits<T>::max())
        : base(low, high) {}
    THRUST_HD explicit uniform_int_distribution(const pair<T, T> &both)
        : base(both.first, both.second) {}

    template <class Engine> THRUST_HD T draw(Engine &engine, T low, T high) {
        return static_cast<T>(parts::uniform<double>(engine, low, static_cast<double>(high) + 1));
    }
};

template <class T = double>
class normal_distribution : public parts::distribution<normal_distribution<T>, T> {
    using base = parts::distribution<normal_distribution, T>;

  public:
    THRUST_HD explicit normal_distribution(T mean = 0, T deviation = 1) : base(mean, deviation) {}
    THRUST_HD explicit normal_distribution(const pair<T, T> &both)
        : base(both.first, both.second) {}
    THRUST_HD T mean() const { return this->first_; }
    THRUST_HD T stddev() const { return this->second_; }
    THRUST_HD T min() const { return -max(); }
    THRUST_HD T max() const { return std::numeric_limits<T>::infinity(); }
    THRUST_HD void reset() { has_spare_ = false; }

#ifdef __CUDACC__
    // The inverse of the distribution function, from the nearer tail, where it is more exact.
    template <class Engine> THRUST_HD T draw(Engine &engine, T mean, T deviation) {
        constexpr auto range = parts::bounds<Engine>::range;
        constexpr T width = static_cast<T>(1.0 / static_cast<double>(range));
        constexpr T root_two = static_cast<T>(1.4142135623730950488);
        auto drawn = engine() - parts::bounds<Engine>::least;
        bool upper = drawn > range / 2;
        T tail = static_cast<T>(upper ? range - drawn : drawn) * width + width / 2;
        return mean + deviation * (upper ? root_two : -root_two) * erfcinv(2 * tail);
    }
#else
    // Thrust has another sequence in a .cpp file: Box and Muller's, which makes values in pairs.
    template <class Engine> T draw(Engine &engine, T mean, T deviation) {
        has_spare_ = !has_spare_;
        if (has_spare_) {
            angle_ = T(2) * T(3.14159265358979323846) * parts::uniform<T>(engine, 0, 1);
            radius_ = std::sqrt(T(-2) * std::log(T(1) - parts::uniform<T>(engine, 0, 1)));
        }
        return mean + deviation * (radius_ * (has_spare_ ? std::cos(angle_) : std::sin(angle_)));
    }
#endif

  private:
    T angle_ = 0, radius_ = 0;
    bool has_spare_ = false;
};

} // namespace random

using random::normal_distribution;
using random::uniform_int_distribution;
using random::uniform_real_distribution;

THRUST_NAMESPACE_END

#endif
