// A library chooses where to run a lambda by its kind.
#include <cstdio>
#include <type_traits>

#define ON_DEVICE [=] __device__

template <class F> __global__ void apply(F f, int *out) { *out = f(1); }

template <class F> std::enable_if_t<__nv_is_extended_device_lambda_closure_type(F), int> run(F f) {
    int *out, result = 0;
    cudaMalloc(&out, sizeof result);
    apply<<<1, 1>>>(f, out);
    cudaMemcpy(&result, out, sizeof result, cudaMemcpyDeviceToHost);
    cudaFree(out);
    return result;
}
template <class F> std::enable_if_t<!__nv_is_extended_device_lambda_closure_type(F), int> run(F f) { return f(2); }

template <class F> void report(const char *name, F f) {
    printf("%s: device %d, with a result %d, both %d, gives %d\n", name,
           __nv_is_extended_device_lambda_closure_type(F),
           __nv_is_extended_device_lambda_with_preserved_return_type(F),
           __nv_is_extended_host_device_lambda_closure_type(F), run(f));
}

struct Functor {
    __host__ __device__ int operator()(int x) const { return -x; }
};

template <class T> void in_template(T scale) {
    report("in a macro", ON_DEVICE(int x) { return int(x * scale); });
}

#ifdef __CUDA_ARCH__
#define BOTH_FOR_THE_DEVICE __host__ __device__
#else
#define BOTH_FOR_THE_DEVICE
#endif

void with_other_qualifiers() {
    auto plain = [] BOTH_FOR_THE_DEVICE(int x) { return x; };
    printf("plain on the host: both %d\n", __nv_is_extended_host_device_lambda_closure_type(decltype(plain)));
}

#ifndef __CUDA_ARCH__
void on_the_host_side() {
    auto both = [] __host__ __device__(int x) { return x; };
    printf("host side: both %d\n", __nv_is_extended_host_device_lambda_closure_type(decltype(both)));
}
#else
void on_the_host_side() {}
#endif

int main() {
    int ten = 10 / [] __host__ __device__() { return 1; }();
    auto named = [=] __device__(int x) -> int { return x + ten; };
    report("named", named);
    report("device", [ten] __device__(int x) { return x * ten; });
    report("both", [=] __host__ __device__(int x) { return x * ten; });
    report("plain", [&](int x) { return x - ten; });
    report("functor", Functor());
    in_template(3);
    in_template(4.5);
    with_other_qualifiers();
    on_the_host_side();
}
