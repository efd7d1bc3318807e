#!/bin/bash
# Both sides get the host compiler's answers from the preprocessor, whichever compiler that is.
mkdir system
cat >system/library.h <<'END'
#ifdef __has_builtin
#define LIBRARY_HAS(x) __has_builtin(x)
#endif
#define LIBRARY_TICKET __COUNTER__
END
cat >main.cu <<'END'
#include <library.h>
#include <cstdio>
#include <cstring>
#include <tuple>
#define QUOTE(...) #__VA_ARGS__
#define VALUE(...) QUOTE(__VA_ARGS__)
#define HAS_SHORT(x) __has_builtin(__builtin_##x)
#define ATTRIBUTE(x) __has_cpp_attribute(x)
#ifdef __has_feature
#define FEATURE 1
#else
#define FEATURE 0
#define __has_feature(x) 7
#endif
#if __has_include(<quadmath.h>)
#define QUAD 1
#else
#define QUAD 0
#endif
#if __has_include(<arm_neon.h>)
#define NEON 1
#else
#define NEON 0
#endif
#define LINE(...) __LINE__
#define ALL(...) __VA_ARGS__
#define ANSWERS(out)                                                                               \
    int all[] = {LIBRARY_HAS(__builtin_assume), LIBRARY_HAS(__builtin_shuffle), HAS_SHORT(expect), \
                 HAS_SHORT(bitreverse8), __has_attribute(noclone), __has_attribute(overloadable),  \
                 ATTRIBUTE(gnu::noipa), ATTRIBUTE(clang::fallthrough), ATTRIBUTE(nodiscard),       \
                 FEATURE, __has_feature(cxx_rtti), QUAD, NEON};                                    \
    memcpy(out, all, sizeof all);
__host__ __device__ void look(int *out) {
    ANSWERS(out)
    out[20] = LINE(1,
                   2);
    out[21] = ALL(100 * __LINE__ + LINE(
        3));
    out[22] = __LINE__;
}
__device__ int ticket() { return LIBRARY_TICKET; }
constexpr int after = LIBRARY_TICKET;
template <int N> __global__ void kernel(int *out) { look(out), out[30] = ticket() + after + N; }
#define LAUNCH(out) kernel<__LINE__><<<1, 1>>>(out)
#ifdef QUIET
#define CHECK(call) call
#else
#define SHOW(call) printf("%s: %d\n", #call, (int)(call))
#define CHECK(call) SHOW(call)
#endif
int main() {
    int *device, host[32] = {0};
    CHECK(cudaMallocManaged(&device, sizeof host));
    memset(device, 0, sizeof host);
    LAUNCH(
        device);
    cudaDeviceSynchronize();
    look(host);
    host[30] = after + LINE(
        ) - 4;
    for (int i = 0; i < 32; i++)
        if (host[i] != device[i])
            printf("%d: %d on the host, %d on the device\n", i, host[i], device[i]);
    printf("%d\n", after);
}
END
printf 'cudaMallocManaged(&device, sizeof host): 0\n1\n' >expected
for compiler in g++ clang++; do
    command -v $compiler >/dev/null || continue
    expect_status 0 "$CUDA2CL" nvcc -ccbin $compiler -isystem system main.cu -o program
    expect_no_text C2CL
    ./program | diff expected -
done

# A port can be built with the macro's other definition, so its use has to stay.
expect_status 0 "$CUDA2CL" check main.cu -isystem system
expect_text "main.cu:53:5: warning: the text that 'CHECK' quotes will show the port's names"

# A port stops its build only where its kernels depend on what the compiler defines.
mkdir tree
cat >tree/main.cu <<'END'
#if __GNUC__ >= 3
#define RESTRICT __restrict__
#endif
#ifdef __OPTIMIZE__
#define HOST_ONLY 1
#endif
#ifdef __FAST_MATH__
typedef float real;
#else
typedef double real;
#endif
struct Cell {
    real value;
    int on_host() {
#ifdef __OPTIMIZE__
        return HOST_ONLY;
#endif
        return 0;
    }
};
__host__ __device__ int step() {
#ifdef __CUDA_ARCH__
    return __has_builtin(__builtin_shuffle);
#elif defined(__OPTIMIZE__)
    return 2;
#endif
    return 3;
}
template <class T> __global__ void kernel(T *RESTRICT cell) {
    cell->value = [](auto n) { auto copy = n; return copy; }(step());
}
int main() { kernel<<<1, 1>>>((Cell *)0); }
END
CXX=g++ expect_status 0 "$CUDA2CL" translate tree -o port
preprocess() { "$@" -E -Iport/cuda2cl/include -include cuda2cl/prelude.h port/main.cu.cpp -o /dev/null; }
expect_status 0 preprocess g++ -O2 -U__GNUC__ -D__GNUC__=11
expect_status 1 preprocess g++ -ffast-math
expect_text "main.cu:7: the kernels depend on __FAST_MATH__"
if command -v clang++ >/dev/null; then
    expect_status 1 preprocess clang++
    expect_text "main.cu:23: the kernels depend on __has_builtin"
    expect_no_text "depend on __GNUC__"
fi

cat >refused.cu <<'END'
#define MANAGED __managed__
template <class T> MANAGED T total = 2;
#define LINE(x) __LINE__
#if LINE( \
    1) == 4
#endif
__global__ void kernel() { total<int> += 1; }
END
CXX=g++ expect_status 1 "$CUDA2CL" check refused.cu
expect_text "refused.cu:4:5: error: compilers disagree on __LINE__"
sed -i 3,6d refused.cu
expect_status 1 "$CUDA2CL" check refused.cu
expect_text "refused.cu:2:30: error: this __managed__ variable is a template"

# What names a diagnostic that is no longer given still works.
cat >asks.cu <<'END'
#include <type_traits>
__global__ void kernel(bool *out) {
    out[0] = std::is_constant_evaluated(); // cuda2cl-ignore C2CL0107
    out[1] = std::is_constant_evaluated();
}
END
cat >baseline.json <<'END'
{
  "version": 1,
  "findings": {
    "asks.cu C2CL0107 53c76f6a69f00df3": 1
  }
}
END
expect_status 0 "$CUDA2CL" check -Werror --baseline baseline.json asks.cu -std=c++20
expect_status 0 "$CUDA2CL" explain C2CL0107
expect_text "No longer given"
