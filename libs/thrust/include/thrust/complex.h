// Complex numbers for host and device code, laid out as cuComplex is.
#ifndef CUDA2CL_THRUST_COMPLEX_H
#define CUDA2CL_THRUST_COMPLEX_H

#include <thrust/detail/config.h>

#include <cmath>
#include <complex>
#include <limits>

THRUST_NAMESPACE_BEGIN

template <class T> struct alignas(sizeof(T) <= 8 ? 2 * sizeof(T) : alignof(T)) complex {
    using value_type = T;

    complex() = default;
    THRUST_HD constexpr complex(const T &re, const T &im = T()) : re_(re), im_(im) {}
    template <class U>
    THRUST_HD constexpr complex(const complex<U> &z) : re_(T(z.real())), im_(T(z.imag())) {}
    template <class U>
    THRUST_HD constexpr complex(const std::complex<U> &z) : re_(T(z.real())), im_(T(z.imag())) {}
    THRUST_HD operator std::complex<T>() const { return {re_, im_}; }

    THRUST_HD constexpr T real() const { return re_; }
    THRUST_HD constexpr T imag() const { return im_; }
    THRUST_HD T real() const volatile { return re_; }
    THRUST_HD T imag() const volatile { return im_; }
    THRUST_HD void real(T re) { re_ = re; }
    THRUST_HD void imag(T im) { im_ = im; }
    THRUST_HD void real(T re) volatile { re_ = re; }
    THRUST_HD void imag(T im) volatile { im_ = im; }

#define THRUST_UPDATE(update, op)                                                                  \
    template <class U> THRUST_HD complex &operator update(const complex<U> &z) {                   \
        return *this = *this op z;                                                                 \
    }                                                                                              \
    THRUST_HD complex &operator update(const complex &z) { return *this = *this op z; }            \
    template <class U, detail::when<std::is_arithmetic<U>::value> = 0>                             \
    THRUST_HD complex &operator update(const U &x) {                                               \
        return *this = *this op x;                                                                 \
    }
    THRUST_UPDATE(+=, +)
    THRUST_UPDATE(-=, -)
    THRUST_UPDATE(*=, *)
    THRUST_UPDATE(/=, /)
#undef THRUST_UPDATE

  private:
    T re_, im_;
};

#define THRUST_MIXED(result, name, a_type, b_type)                                                 \
    template <class A, class B, class R = std::common_type_t<A, B>,                                \
              detail::when<!std::is_class<A>::value == !std::is_class<B>::value> = 0>              \
    THRUST_HD result name(const a_type &a, const b_type &b)
#define THRUST_BOTH(result, name) THRUST_MIXED(result, name, complex<A>, complex<B>)
#define THRUST_REAL_RIGHT(result, name) THRUST_MIXED(result, name, complex<A>, B)
#define THRUST_REAL_LEFT(result, name) THRUST_MIXED(result, name, A, complex<B>)
#define THRUST_FUNCTION(result, name) template <class T> THRUST_HD result name(const complex<T> &z)

// clang-format off
THRUST_FUNCTION(complex<T>, operator+) { return z; }
THRUST_FUNCTION(complex<T>, operator-) { return {-z.real(), -z.imag()}; }
THRUST_BOTH(complex<R>, operator+) { return {a.real() + b.real(), a.imag() + b.imag()}; }
THRUST_BOTH(complex<R>, operator-) { return {a.real() - b.real(), a.imag() - b.imag()}; }
THRUST_REAL_RIGHT(complex<R>, operator+) { return complex<R>(a.real() + b, a.imag()); }
THRUST_REAL_RIGHT(complex<R>, operator-) { return complex<R>(a.real() - b, a.imag()); }
THRUST_REAL_RIGHT(complex<R>, operator*) { return complex<R>(a.real() * b, a.imag() * b); }
THRUST_REAL_RIGHT(complex<R>, operator/) { return complex<R>(a.real() / b, a.imag() / b); }
THRUST_REAL_LEFT(complex<R>, operator+) { return b + a; }
THRUST_REAL_LEFT(complex<R>, operator-) { return complex<R>(a - b.real(), -b.imag()); }
THRUST_REAL_LEFT(complex<R>, operator*) { return b * a; }

THRUST_BOTH(complex<R>, operator*) {
    return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

// Scaling keeps the divisor's square from overflowing.
THRUST_BOTH(complex<R>, operator/) {
    R scale = R(1) / (std::abs(R(b.real())) + std::abs(R(b.imag())));
    complex<R> top = a * scale, bottom = b * scale;
    R inverse = R(1) / (bottom.real() * bottom.real() + bottom.imag() * bottom.imag());
    return top * complex<R>(bottom.real(), -bottom.imag()) * inverse;
}
THRUST_REAL_LEFT(complex<R>, operator/) { return complex<R>(a) / b; }

THRUST_BOTH(bool, operator==) { return a.real() == b.real() && a.imag() == b.imag(); }
THRUST_REAL_RIGHT(bool, operator==) { return a.real() == b && a.imag() == 0; }
THRUST_REAL_LEFT(bool, operator==) { return b == a; }
THRUST_MIXED(bool, operator==, complex<A>, std::complex<B>) { return a == complex<B>(b); }
THRUST_MIXED(bool, operator==, std::complex<A>, complex<B>) { return b == a; }
THRUST_BOTH(bool, operator!=) { return !(a == b); }
THRUST_REAL_RIGHT(bool, operator!=) { return !(a == b); }
THRUST_REAL_LEFT(bool, operator!=) { return !(a == b); }
THRUST_MIXED(bool, operator!=, complex<A>, std::complex<B>) { return !(a == b); }
THRUST_MIXED(bool, operator!=, std::complex<A>, complex<B>) { return !(a == b); }

THRUST_FUNCTION(T, abs) { return std::hypot(z.real(), z.imag()); }
THRUST_FUNCTION(T, arg) { return std::atan2(z.imag(), z.real()); }
THRUST_FUNCTION(T, norm) { return z.real() * z.real() + z.imag() * z.imag(); }
THRUST_FUNCTION(complex<T>, conj) { return {z.real(), -z.imag()}; }

template <class A, class B = A, class R = std::common_type_t<A, B>>
THRUST_HD complex<R> polar(const A &length, const B &angle = B()) {
    return complex<R>(length * std::cos(R(angle)), length * std::sin(R(angle)));
}

THRUST_FUNCTION(complex<T>, proj) {
    if (std::isinf(z.real()) || std::isinf(z.imag()))
        return {std::numeric_limits<T>::infinity(), std::copysign(T(0), z.imag())};
    return z;
}

THRUST_FUNCTION(complex<T>, exp) {
    T length = std::exp(z.real());
    return z.imag() == 0 ? complex<T>(length, z.imag()) : thrust::polar(length, z.imag());
}

// Near the unit circle, the logarithm of the length would lose its digits.
THRUST_FUNCTION(complex<T>, log) {
    T length = thrust::abs(z), x = std::abs(z.real()), y = std::abs(z.imag());
    T large = x > y ? x : y, small = x > y ? y : x;
    if (length > T(0.7) && length < T(1.4))
        return {std::log1p((large - 1) * (large + 1) + small * small) / 2, thrust::arg(z)};
    return {std::log(length), thrust::arg(z)};
}
THRUST_FUNCTION(complex<T>, log10) { return thrust::log(z) / T(2.30258509299404568402); }

THRUST_FUNCTION(complex<T>, sqrt) {
    if (z.real() == 0 && z.imag() == 0)
        return {0, z.imag()};
    if (std::isinf(z.imag()))
        return {std::abs(z.imag()), z.imag()};
    T large = std::sqrt(std::abs(z.real()) / 2 + thrust::abs(z / T(2)));
    T small = std::abs(z.imag()) / (2 * large);
    bool right = z.real() >= 0;
    return {right ? large : small, std::copysign(right ? small : large, z.imag())};
}

THRUST_BOTH(complex<R>, pow) { return thrust::exp(thrust::log(complex<R>(a)) * b); }
THRUST_REAL_RIGHT(complex<R>, pow) { return thrust::exp(thrust::log(complex<R>(a)) * R(b)); }
THRUST_REAL_LEFT(complex<R>, pow) { return thrust::exp(std::log(R(a)) * b); }

THRUST_FUNCTION(complex<T>, sinh) {
    T x = z.real(), y = z.imag();
    return {std::sinh(x) * std::cos(y), y == 0 ? y : std::cosh(x) * std::sin(y)};
}
THRUST_FUNCTION(complex<T>, cosh) {
    T x = z.real(), y = z.imag();
    return {std::cosh(x) * std::cos(y), y == 0 ? x * y : std::sinh(x) * std::sin(y)};
}
THRUST_FUNCTION(complex<T>, tanh) {
    T x = z.real(), sine = std::sin(z.imag()), cosine = std::cos(z.imag());
    if (std::abs(x) > 22)
        return {std::copysign(T(1), x), 4 * sine * cosine * std::exp(-2 * std::abs(x))};
    T grown = std::sinh(x);
    return complex<T>(grown * std::cosh(x), sine * cosine) / (grown * grown + cosine * cosine);
}

// The inverse functions follow Kahan, "Branch Cuts for Complex Elementary Functions".
THRUST_FUNCTION(complex<T>, acos) {
    complex<T> a = thrust::sqrt(T(1) - z), b = thrust::sqrt(T(1) + z);
    return {2 * std::atan2(a.real(), b.real()), std::asinh((thrust::conj(b) * a).imag())};
}
THRUST_FUNCTION(complex<T>, asin) {
    complex<T> a = thrust::sqrt(T(1) - z), b = thrust::sqrt(T(1) + z);
    return {std::atan2(z.real(), (a * b).real()), std::asinh((thrust::conj(a) * b).imag())};
}
THRUST_FUNCTION(complex<T>, acosh) {
    complex<T> a = thrust::sqrt(z - T(1)), b = thrust::sqrt(z + T(1));
    return {std::asinh((thrust::conj(a) * b).real()), 2 * std::atan2(a.imag(), b.real())};
}
THRUST_FUNCTION(complex<T>, atanh) {
    T x = std::abs(z.real()), y = z.imag();
    return {std::copysign(std::log1p(4 * x / ((1 - x) * (1 - x) + y * y)) / 4, z.real()),
            std::atan2(2 * y, (1 - x) * (1 + x) - y * y) / 2};
}

// The rest are those above with the plane turned by a quarter.
#define THRUST_TURNED(name, other)                                                                 \
    THRUST_FUNCTION(complex<T>, name) {                                                            \
        complex<T> turned = thrust::other(complex<T>(-z.imag(), z.real()));                        \
        return {turned.imag(), -turned.real()};                                                    \
    }
THRUST_TURNED(sin, sinh)
THRUST_TURNED(tan, tanh)
THRUST_TURNED(asinh, asin)
THRUST_TURNED(atan, atanh)
THRUST_FUNCTION(complex<T>, cos) { return thrust::cosh(complex<T>(-z.imag(), z.real())); }
// clang-format on

#undef THRUST_MIXED
#undef THRUST_BOTH
#undef THRUST_REAL_RIGHT
#undef THRUST_REAL_LEFT
#undef THRUST_FUNCTION
#undef THRUST_TURNED

template <class T, class C, class Traits>
std::basic_ostream<C, Traits> &operator<<(std::basic_ostream<C, Traits> &out, const complex<T> &z) {
    return out << '(' << z.real() << ',' << z.imag() << ')';
}

template <class T, class C, class Traits>
std::basic_istream<C, Traits> &operator>>(std::basic_istream<C, Traits> &in, complex<T> &z) {
    std::complex<T> value;
    if (in >> value)
        z = value;
    return in;
}

THRUST_NAMESPACE_END

#endif
