// The exceptions by which Thrust reports the runtime's errors.
#ifndef CUDA2CL_THRUST_SYSTEM_ERROR_H
#define CUDA2CL_THRUST_SYSTEM_ERROR_H

#include <thrust/detail/config.h>

#include <stdexcept>
#include <string>
#include <system_error>

THRUST_NAMESPACE_BEGIN
namespace system {

using std::errc;
using std::error_category;
using std::error_code;
using std::error_condition;
using std::generic_category;
using std::make_error_code;
using std::make_error_condition;
using std::system_category;

class system_error : public std::runtime_error {
  public:
    system_error(error_code code, const std::string &what = "")
        : std::runtime_error((what.empty() ? what : what + ": ") + code.message()), code_(code) {}
    system_error(int value, const error_category &category, const std::string &what = "")
        : system_error(error_code(value, category), what) {}
    const error_code &code() const noexcept { return code_; }

  private:
    error_code code_;
};

namespace detail {

struct cuda_error_category : error_category {
    const char *name() const noexcept override { return "cuda"; }
    std::string message(int value) const override {
        cudaError_t error = static_cast<cudaError_t>(value);
        return std::string(cudaGetErrorName(error)) + ": " + cudaGetErrorString(error);
    }
};

class bad_alloc : public std::bad_alloc {
  public:
    explicit bad_alloc(const std::string &why) : what_("std::bad_alloc: " + why) {}
    const char *what() const noexcept override { return what_.c_str(); }

  private:
    std::string what_;
};

} // namespace detail

inline const error_category &cuda_category() {
    static const detail::cuda_error_category category;
    return category;
}

} // namespace system

using system::cuda_category;
using system::errc;
using system::error_category;
using system::error_code;
using system::error_condition;
using system::generic_category;
using system::system_category;
using system::system_error;

namespace cuda_cub {

// An error that is thrown does not stay behind for cudaGetLastError().
inline void throw_on_error(cudaError_t error, const char *what = "") {
    if (error == cudaSuccess)
        return;
    cudaGetLastError();
    throw system_error(error, cuda_category(), what);
}

inline void throw_on_failed_allocation(cudaError_t error) {
    if (error == cudaSuccess)
        return;
    cudaGetLastError();
    throw system::detail::bad_alloc(cuda_category().message(error));
}

} // namespace cuda_cub
THRUST_NAMESPACE_END

#endif
