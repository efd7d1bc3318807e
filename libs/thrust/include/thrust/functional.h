// Function objects, and the placeholders that make one of an expression such as `2 * _1 + _2`.
#ifndef CUDA2CL_THRUST_FUNCTIONAL_H
#define CUDA2CL_THRUST_FUNCTIONAL_H

#include <thrust/detail/pointers.h>

#include <cuda/functional>
#include <functional>

THRUST_NAMESPACE_BEGIN

using ::cuda::maximum;
using ::cuda::minimum;
using std::bit_and;
using std::bit_or;
using std::bit_xor;
using std::divides;
using std::equal_to;
using std::greater;
using std::greater_equal;
using std::less;
using std::less_equal;
using std::logical_and;
using std::logical_not;
using std::logical_or;
using std::minus;
using std::modulus;
using std::multiplies;
using std::negate;
using std::not_equal_to;
using std::plus;

template <class Argument, class Result> struct unary_function {
    using argument_type = Argument;
    using result_type = Result;
};

template <class First, class Second, class Result> struct binary_function {
    using first_argument_type = First;
    using second_argument_type = Second;
    using result_type = Result;
};

template <class T = void> struct identity {
    using argument_type = T;
    using result_type = T;
    THRUST_HD constexpr T operator()(const T &value) const { return value; }
};
template <> struct identity<void> {
    template <class T> THRUST_HD constexpr T operator()(T &&value) const {
        return static_cast<T &&>(value);
    }
};

template <class T = void> struct square {
    THRUST_HD constexpr T operator()(const T &x) const { return x * x; }
};
template <> struct square<void> {
    template <class T> THRUST_HD constexpr auto operator()(const T &x) const { return x * x; }
};

template <class A = void, class B = void> struct project1st {
    THRUST_HD constexpr A operator()(const A &a, const B &) const { return a; }
};
template <> struct project1st<void, void> {
    template <class A, class B> THRUST_HD constexpr A operator()(const A &a, const B &) const {
        return a;
    }
};
template <class A = void, class B = void> struct project2nd {
    THRUST_HD constexpr B operator()(const A &, const B &b) const { return b; }
};
template <> struct project2nd<void, void> {
    template <class A, class B> THRUST_HD constexpr B operator()(const A &, const B &b) const {
        return b;
    }
};

template <class Predicate> struct unary_negate {
    mutable Predicate pred;
    THRUST_HD explicit unary_negate(Predicate predicate) : pred(predicate) {}
    template <class... T> THRUST_HD bool operator()(T &&...values) const {
        return !pred(values...);
    }
};
template <class Predicate> using binary_negate = unary_negate<Predicate>;

namespace hidden {
template <class F> THRUST_HD unary_negate<F> not_fn(F f) { return unary_negate<F>(f); }
template <class F> THRUST_HD unary_negate<F> not1(F f) { return unary_negate<F>(f); }
template <class F> THRUST_HD unary_negate<F> not2(F f) { return unary_negate<F>(f); }

template <class T, class Less> THRUST_HD constexpr T min(const T &a, const T &b, Less before) {
    return before(b, a) ? b : a;
}
template <class T, class Less> THRUST_HD constexpr T max(const T &a, const T &b, Less before) {
    return before(a, b) ? b : a;
}
template <class T> THRUST_HD constexpr T min(const T &a, const T &b) { return b < a ? b : a; }
template <class T> THRUST_HD constexpr T max(const T &a, const T &b) { return a < b ? b : a; }
} // namespace hidden

// An expression is a tree of nodes. Each is called with all of the arguments, as lvalues.
namespace expressions {

template <unsigned I> struct argument {
    template <class First, class... Rest>
    THRUST_HD decltype(auto) operator()(First &, Rest &...rest) const {
        return argument<I - 1>()(rest...);
    }
};
template <> struct argument<0> {
    template <class First, class... Rest>
    THRUST_HD First &operator()(First &first, Rest &...) const {
        return first;
    }
};

template <class T> struct literal {
    T value;
    template <class... A> THRUST_HD T operator()(A &...) const { return value; }
};

template <class Node> struct actor;

template <class T> struct operand {
    using node = literal<T>;
    THRUST_HD static node of(const T &value) { return {value}; }
};
template <class T> struct operand<device_reference<T>> : operand<std::remove_cv_t<T>> {};
template <class Node> struct operand<actor<Node>> {
    using node = Node;
    THRUST_HD static node of(const actor<Node> &expression) { return expression.node; }
};

template <class T> struct is_actor : std::false_type {};
template <class Node> struct is_actor<actor<Node>> : std::true_type {};

#define THRUST_NODE(name, op)                                                                      \
    template <class L, class R> struct name {                                                      \
        L left;                                                                                    \
        R right;                                                                                   \
        template <class... A> THRUST_HD decltype(auto) operator()(A &...a) const {                 \
            return left(a...) op right(a...);                                                      \
        }                                                                                          \
    };
#define THRUST_BINARY(name, op)                                                                    \
    THRUST_NODE(name, op)                                                                          \
    template <class L, class R, detail::when<is_actor<L>::value || is_actor<R>::value> = 0>        \
    THRUST_HD actor<name<typename operand<L>::node, typename operand<R>::node>> operator op(L l,   \
                                                                                            R r) { \
        return {{operand<L>::of(l), operand<R>::of(r)}};                                           \
    }
#define THRUST_UNARY(name, op, expression, ...)                                                    \
    template <class Node> struct name {                                                            \
        Node of;                                                                                   \
        template <class... A> THRUST_HD decltype(auto) operator()(A &...a) const {                 \
            return expression;                                                                     \
        }                                                                                          \
    };                                                                                             \
    template <class Node> THRUST_HD actor<name<Node>> operator op(__VA_ARGS__) {                   \
        return {{x.node}};                                                                         \
    }

THRUST_NODE(assign, =)

template <class Node> struct actor {
    Node node;

    template <class... A> THRUST_HD auto operator()(A &&...arguments) const {
        return node(arguments...);
    }
    template <class R>
    THRUST_HD actor<assign<Node, typename operand<R>::node>> operator=(const R &right) const {
        return {{node, operand<R>::of(right)}};
    }
};

THRUST_BINARY(add, +)
THRUST_BINARY(subtract, -)
THRUST_BINARY(multiply, *)
THRUST_BINARY(divide, /)
THRUST_BINARY(remainder, %)
THRUST_BINARY(both_bits, &)
THRUST_BINARY(either_bits, |)
THRUST_BINARY(differing_bits, ^)
THRUST_BINARY(shift_left, <<)
THRUST_BINARY(shift_right, >>)
THRUST_BINARY(both, &&)
THRUST_BINARY(either, ||)
THRUST_BINARY(same, ==)
THRUST_BINARY(different, !=)
THRUST_BINARY(below, <)
THRUST_BINARY(at_most, <=)
THRUST_BINARY(above, >)
THRUST_BINARY(at_least, >=)
THRUST_BINARY(add_to, +=)
THRUST_BINARY(subtract_from, -=)
THRUST_BINARY(multiply_by, *=)
THRUST_BINARY(divide_by, /=)
THRUST_BINARY(reduce_modulo, %=)
THRUST_BINARY(keep_bits, &=)
THRUST_BINARY(set_bits, |=)
THRUST_BINARY(flip_bits, ^=)
THRUST_BINARY(shift_left_by, <<=)
THRUST_BINARY(shift_right_by, >>=)
THRUST_UNARY(positive, +, +of(a...), actor<Node> x)
THRUST_UNARY(negative, -, -of(a...), actor<Node> x)
THRUST_UNARY(opposite, !, !of(a...), actor<Node> x)
THRUST_UNARY(complement, ~, ~of(a...), actor<Node> x)
THRUST_UNARY(increment, ++, ++of(a...), actor<Node> x)
THRUST_UNARY(decrement, --, --of(a...), actor<Node> x)
THRUST_UNARY(increment_after, ++, of(a...)++, actor<Node> x, int)
THRUST_UNARY(decrement_after, --, of(a...)--, actor<Node> x, int)
#undef THRUST_NODE
#undef THRUST_BINARY
#undef THRUST_UNARY

} // namespace expressions

namespace placeholders {
constexpr expressions::actor<expressions::argument<0>> _1{};
constexpr expressions::actor<expressions::argument<1>> _2{};
constexpr expressions::actor<expressions::argument<2>> _3{};
constexpr expressions::actor<expressions::argument<3>> _4{};
constexpr expressions::actor<expressions::argument<4>> _5{};
constexpr expressions::actor<expressions::argument<5>> _6{};
constexpr expressions::actor<expressions::argument<6>> _7{};
constexpr expressions::actor<expressions::argument<7>> _8{};
constexpr expressions::actor<expressions::argument<8>> _9{};
constexpr expressions::actor<expressions::argument<9>> _10{};
} // namespace placeholders

THRUST_NAMESPACE_END

#endif
