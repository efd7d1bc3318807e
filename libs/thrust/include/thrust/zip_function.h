// Makes a function of several arguments into one of a tuple, for use with zip_iterator.
#ifndef CUDA2CL_THRUST_ZIP_FUNCTION_H
#define CUDA2CL_THRUST_ZIP_FUNCTION_H

#include <thrust/tuple.h>

THRUST_NAMESPACE_BEGIN

template <class F> class zip_function {
    template <class Tuple, std::size_t... I>
    THRUST_HD decltype(auto) spread(Tuple &arguments, std::index_sequence<I...>) const {
        return function_(thrust::get<I>(arguments)...);
    }

    mutable F function_;

  public:
    zip_function() = default;
    THRUST_HD zip_function(F function) : function_(function) {}
    THRUST_HD F &underlying_function() const { return function_; }

    template <class Tuple> THRUST_HD decltype(auto) operator()(Tuple &&arguments) const {
        return spread(arguments,
                      std::make_index_sequence<tuple_size<std::decay_t<Tuple>>::value>());
    }
};

template <class F> THRUST_HD zip_function<F> make_zip_function(F function) { return function; }

THRUST_NAMESPACE_END

#endif
