// What the libraries in libs/ build on. The host compiler reads their headers as they are, without
// the edits that a user's file gets. So they launch with launch_kernel() in place of <<<...>>>, and
// keep the body of each kernel inside `#ifdef __CUDA_ARCH__`.
#ifndef CUDA2CL_LIBRARY_H
#define CUDA2CL_LIBRARY_H

#include <cuda2cl/host.h>

namespace c2cl {

template <class... Parameters, class... Arguments>
static c2clError_t launch_kernel(void (*kernel)(Parameters...), dim3 grid, dim3 block,
                                 size_t shared_bytes, c2clStream_t stream,
                                 Arguments &&...arguments) {
    c2clLaunchConfig_t configuration = {grid, block, shared_bytes, stream, nullptr, 0};
    return c2clLaunchKernelEx(&configuration, kernel, std::forward<Arguments>(arguments)...);
}

} // namespace c2cl

#endif
