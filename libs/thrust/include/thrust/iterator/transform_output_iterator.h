// Iterators that pass what is written to them through a function.
#ifndef CUDA2CL_THRUST_ITERATOR_TRANSFORM_OUTPUT_ITERATOR_H
#define CUDA2CL_THRUST_ITERATOR_TRANSFORM_OUTPUT_ITERATOR_H

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/iterator_adaptor.h>

THRUST_NAMESPACE_BEGIN
namespace detail {

template <class F, class It> struct output_proxy {
    mutable It to;
    mutable F write;
    template <class T> THRUST_HD const output_proxy &operator=(const T &value) const {
        *to = write(value);
        return *this;
    }
};

template <class Read, class Write, class It> struct input_output_proxy {
    using value = std::decay_t<call_result<Read, value_of<It> &>>;
    It at;
    mutable Read read;
    mutable Write write;

    THRUST_HD operator value() const {
        value_of<It> element = *at;
        return read(element);
    }
    template <class T> THRUST_HD const input_output_proxy &operator=(const T &given) const {
        *at = write(given);
        return *this;
    }
    THRUST_HD const input_output_proxy &operator=(const input_output_proxy &other) const {
        return *this = other.operator value();
    }
};

template <class F, class Index> struct tabulate_proxy {
    Index position;
    mutable F write;
    template <class T> THRUST_HD const tabulate_proxy &operator=(const T &value) const {
        write(position, value);
        return *this;
    }
};

template <class Derived, class It, class Value, class Proxy, class System = use_default>
using proxy_base = iterator_adaptor<Derived, It, Value, System, use_default, Proxy>;

} // namespace detail

template <class F, class It>
class transform_output_iterator
    : public detail::proxy_base<transform_output_iterator<F, It>, It, use_default,
                                detail::output_proxy<F, It>> {
    using proxy = detail::output_proxy<F, It>;

  public:
    transform_output_iterator() = default;
    THRUST_HD transform_output_iterator(const It &base, F write)
        : detail::proxy_base<transform_output_iterator, It, use_default, proxy>(base), write_{
                                                                                           write} {}

  private:
    friend class iterator_core_access;
    THRUST_HD proxy dereference() const { return {this->base(), write_.call}; }

    detail::assignable<F> write_;
};

template <class F, class It>
THRUST_HD transform_output_iterator<F, It> make_transform_output_iterator(It base, F write) {
    return {base, write};
}

template <class Read, class Write, class It,
          class Proxy = detail::input_output_proxy<Read, Write, It>>
class transform_input_output_iterator
    : public detail::proxy_base<transform_input_output_iterator<Read, Write, It>, It,
                                typename Proxy::value, Proxy> {
  public:
    transform_input_output_iterator() = default;
    THRUST_HD transform_input_output_iterator(const It &base, Read read, Write write)
        : detail::proxy_base<transform_input_output_iterator, It, typename Proxy::value, Proxy>(
              base),
          read_{read}, write_{write} {}

  private:
    friend class iterator_core_access;
    THRUST_HD Proxy dereference() const { return {this->base(), read_.call, write_.call}; }

    detail::assignable<Read> read_;
    detail::assignable<Write> write_;
};

template <class Read, class Write, class It>
THRUST_HD transform_input_output_iterator<Read, Write, It>
make_transform_input_output_iterator(It base, Read read, Write write) {
    return {base, read, write};
}

template <class F, class System = use_default, class Index = std::ptrdiff_t>
class tabulate_output_iterator
    : public detail::proxy_base<tabulate_output_iterator<F, System, Index>,
                                counting_iterator<Index>, void, detail::tabulate_proxy<F, Index>,
                                System> {
  public:
    tabulate_output_iterator() = default;
    THRUST_HD tabulate_output_iterator(F write) : write_{write} {}

  private:
    friend class iterator_core_access;
    THRUST_HD detail::tabulate_proxy<F, Index> dereference() const {
        return {*this->base(), write_.call};
    }

    detail::assignable<F> write_;
};

template <class F> THRUST_HD tabulate_output_iterator<F> make_tabulate_output_iterator(F write) {
    return write;
}

THRUST_NAMESPACE_END

#endif
