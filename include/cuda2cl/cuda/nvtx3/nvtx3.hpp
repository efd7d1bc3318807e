// NVTX's C++ interface. No profiler attaches to a port, so it takes any attributes and drops them.
#ifndef CUDA2CL_NVTX3_HPP
#define CUDA2CL_NVTX3_HPP

#include <cuda2cl/nvtx.h>

#include <cstdint>
#include <string>

namespace nvtx3 {
inline namespace v1 {

struct domain {
    struct global {};
    template <class Name = global> static const domain &get() noexcept {
        static const domain only{};
        return only;
    }
    operator nvtxDomainHandle_t() const noexcept { return nullptr; }
};

struct rgb {
    using component_type = uint8_t;
    component_type red, green, blue;
    constexpr rgb(component_type red, component_type green, component_type blue) noexcept
        : red(red), green(green), blue(blue) {}
};

struct argb : rgb {
    component_type alpha;
    constexpr argb(component_type alpha, component_type red, component_type green,
                   component_type blue) noexcept
        : rgb(red, green, blue), alpha(alpha) {}
};

class color {
    uint32_t value;

  public:
    using value_type = uint32_t;
    constexpr color(value_type value) noexcept : value(value) {}
    constexpr color(argb parts) noexcept
        : value(uint32_t(parts.alpha) << 24 | parts.red << 16 | parts.green << 8 | parts.blue) {}
    constexpr color(rgb parts) noexcept : color(argb(255, parts.red, parts.green, parts.blue)) {}
    constexpr value_type get_value() const noexcept { return value; }
};

class category {
    uint32_t id;

  public:
    using id_type = uint32_t;
    constexpr explicit category(id_type id) noexcept : id(id) {}
    constexpr id_type get_id() const noexcept { return id; }
};

template <class Domain = domain::global> struct named_category_in : category {
    template <class Name> named_category_in(id_type id, const Name &) noexcept : category(id) {}
    template <class Category> static const named_category_in &get() noexcept {
        static const named_category_in only(Category::id, "");
        return only;
    }
};

template <class Domain = domain::global> struct registered_string_in {
    template <class Text> explicit registered_string_in(const Text &) noexcept {}
    template <class Message> static const registered_string_in &get() noexcept {
        static const registered_string_in only("");
        return only;
    }
    nvtxStringHandle_t get_handle() const noexcept { return nullptr; }
};

struct message {
    template <class Text> constexpr message(const Text &) noexcept {}
};

struct payload {
    template <class Number> constexpr explicit payload(Number) noexcept {}
};

struct event_attributes {
    using value_type = nvtxEventAttributes_t;
    template <class... Parts> constexpr explicit event_attributes(const Parts &...) noexcept {}
    const value_type *get() const noexcept {
        static const value_type none{};
        return &none;
    }
};

struct range_handle {
    using value_type = nvtxRangeId_t;
    constexpr range_handle(decltype(nullptr) = nullptr) noexcept {}
    constexpr explicit range_handle(value_type) noexcept {}
    constexpr explicit operator bool() const noexcept { return false; }
    constexpr value_type get_value() const noexcept { return 0; }
};

// Its destructor keeps compilers from calling the variable unused.
template <class Domain = domain::global> struct scoped_range_in {
    template <class... Parts> explicit scoped_range_in(const Parts &...) noexcept {}
    ~scoped_range_in() {}
};

template <class Domain = domain::global> struct unique_range_in : scoped_range_in<Domain> {
    using scoped_range_in<Domain>::scoped_range_in;
};

using named_category = named_category_in<>;
using registered_string = registered_string_in<>;
using scoped_range = scoped_range_in<>;
using unique_range = unique_range_in<>;

template <class Domain = domain::global, class... Parts> void mark_in(const Parts &...) noexcept {}
template <class... Parts> void mark(const Parts &...) noexcept {}
template <class Domain = domain::global, class... Parts>
range_handle start_range_in(const Parts &...) noexcept {
    return {};
}
template <class... Parts> range_handle start_range(const Parts &...) noexcept { return {}; }
template <class Domain = domain::global> void end_range_in(range_handle) noexcept {}
inline void end_range(range_handle) noexcept {}

} // namespace v1
} // namespace nvtx3

#define NVTX3_FUNC_RANGE_IN(Domain) (void)sizeof(Domain);
#define NVTX3_FUNC_RANGE_IF_IN(Domain, condition) (void)sizeof(Domain), (void)(condition);
#define NVTX3_FUNC_RANGE() NVTX3_FUNC_RANGE_IN(::nvtx3::domain::global)
#define NVTX3_FUNC_RANGE_IF(condition) NVTX3_FUNC_RANGE_IF_IN(::nvtx3::domain::global, condition)

#endif
