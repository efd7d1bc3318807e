// What Thrust knows of an iterator. Its system travels inside its category, so it survives any
// adaptor that passes the category on. A plain standard category means the host.
#ifndef CUDA2CL_THRUST_ITERATOR_ITERATOR_TRAITS_H
#define CUDA2CL_THRUST_ITERATOR_ITERATOR_TRAITS_H

#include <thrust/detail/policies.h>

THRUST_NAMESPACE_BEGIN

using incrementable_traversal_tag = std::output_iterator_tag;
using single_pass_traversal_tag = std::input_iterator_tag;
using forward_traversal_tag = std::forward_iterator_tag;
using bidirectional_traversal_tag = std::bidirectional_iterator_tag;
using random_access_traversal_tag = std::random_access_iterator_tag;

namespace detail {

template <class System, class Traversal> struct category : Traversal {};

template <class Category> struct category_parts {
    using system = host_system_tag;
    using traversal = Category;
};
template <class System, class Traversal> struct category_parts<category<System, Traversal>> {
    using system = System;
    using traversal = Traversal;
};

template <class System, class Category,
          class Traversal = typename category_parts<Category>::traversal>
using category_for = std::conditional_t<std::is_same<System, host_system_tag>::value, Traversal,
                                        category<System, Traversal>>;

template <class It>
using value_of = std::remove_cv_t<typename std::iterator_traits<It>::value_type>;
template <class It> using reference_of = typename std::iterator_traits<It>::reference;
template <class It> using difference_of = typename std::iterator_traits<It>::difference_type;
template <class It> using category_of = typename std::iterator_traits<It>::iterator_category;

template <class T, class = void> struct is_iterator_class : false_type {};
template <class T> struct is_iterator_class<T, void_t<category_of<T>>> : true_type {};
template <class T> struct is_iterator : is_iterator_class<T> {};
template <class T> struct is_iterator<T *> : std::is_object<T> {};

template <class System> using is_device = std::is_base_of<on_device, System>;
template <class System> using is_any = std::is_same<System, any_system_tag>;
template <class System> using is_host = flag<!is_device<System>::value && !is_any<System>::value>;

// The system of iterators that are used together. One that mixes host and device has none.
struct mixed_systems {};
template <class... Systems>
using common_system = std::conditional_t<
    any<is_device<Systems>::value...>::value,
    std::conditional_t<any<is_host<Systems>::value...>::value, mixed_systems, device_system_tag>,
    std::conditional_t<any<std::is_same<Systems, mixed_systems>::value...>::value, mixed_systems,
                       std::conditional_t<all<is_any<Systems>::value...>::value, any_system_tag,
                                          host_system_tag>>>;

template <class System> struct executor_for_system {
    static_assert(!std::is_same<System, mixed_systems>::value,
                  "only thrust::copy takes host and device iterators together; wrap a raw pointer "
                  "to device memory in thrust::device_ptr, or pass thrust::device first");
    using type = std::conditional_t<is_host<System>::value, sequential, parallel>;
};
template <class... Systems>
using executor_for = typename executor_for_system<common_system<Systems...>>::type;

} // namespace detail

using input_host_iterator_tag = std::input_iterator_tag;
using output_host_iterator_tag = std::output_iterator_tag;
using forward_host_iterator_tag = std::forward_iterator_tag;
using bidirectional_host_iterator_tag = std::bidirectional_iterator_tag;
using random_access_host_iterator_tag = std::random_access_iterator_tag;
using input_device_iterator_tag = detail::category<device_system_tag, std::input_iterator_tag>;
using output_device_iterator_tag = detail::category<device_system_tag, std::output_iterator_tag>;
using forward_device_iterator_tag = detail::category<device_system_tag, std::forward_iterator_tag>;
using bidirectional_device_iterator_tag =
    detail::category<device_system_tag, std::bidirectional_iterator_tag>;
using random_access_device_iterator_tag =
    detail::category<device_system_tag, std::random_access_iterator_tag>;

template <class It> struct iterator_traits : std::iterator_traits<It> {};
template <class It> struct iterator_value { using type = detail::value_of<It>; };
template <class It> struct iterator_reference { using type = detail::reference_of<It>; };
template <class It> struct iterator_difference { using type = detail::difference_of<It>; };
template <class It> struct iterator_pointer { using type = typename iterator_traits<It>::pointer; };
template <class It> struct iterator_traversal {
    using type = typename detail::category_parts<detail::category_of<It>>::traversal;
};
template <class It> struct iterator_system {
    using type = typename detail::category_parts<detail::category_of<It>>::system;
};
template <class It> struct iterator_system<const It> : iterator_system<It> {};
template <class It> struct iterator_system<std::reverse_iterator<It>> : iterator_system<It> {};
template <class It> struct iterator_system<std::move_iterator<It>> : iterator_system<It> {};

template <class It> using iterator_value_t = detail::value_of<It>;
template <class It> using iterator_reference_t = detail::reference_of<It>;
template <class It> using iterator_difference_t = detail::difference_of<It>;
template <class It> using iterator_pointer_t = typename iterator_pointer<It>::type;
template <class It> using iterator_traversal_t = typename iterator_traversal<It>::type;
template <class It> using iterator_system_t = typename iterator_system<It>::type;

namespace detail {
template <class It>
using is_random_access = std::is_convertible<category_of<It>, std::random_access_iterator_tag>;

namespace steps {
template <class It> THRUST_HD difference_of<It> between(It first, It last, true_type) {
    return last - first;
}
template <class It> THRUST_HD difference_of<It> between(It first, It last, false_type) {
    difference_of<It> count = 0;
    for (; first != last; ++first)
        ++count;
    return count;
}
template <class It> THRUST_HD void take(It &it, index count, true_type) { it += count; }
template <class It> THRUST_HD void take(It &it, index count, false_type) {
    std::advance(it, count);
}
} // namespace steps
} // namespace detail

// Argument-dependent lookup skips these, so they never compete with the standard's.
namespace hidden {
template <class It> THRUST_HD detail::difference_of<It> distance(It first, It last) {
    return detail::steps::between(first, last, detail::is_random_access<It>());
}
template <class It, class Count> THRUST_HD void advance(It &it, Count count) {
    detail::steps::take(it, static_cast<detail::index>(count), detail::is_random_access<It>());
}
template <class It> THRUST_HD It next(It it, detail::index count = 1) {
    hidden::advance(it, count);
    return it;
}
template <class It> THRUST_HD It prev(It it, detail::index count = 1) {
    return hidden::next(it, -count);
}
template <class T> THRUST_HD void swap(T &a, T &b) {
    T held = static_cast<T &&>(a);
    a = static_cast<T &&>(b);
    b = static_cast<T &&>(held);
}
} // namespace hidden
using namespace hidden;

THRUST_NAMESPACE_END

#endif
