// A fold from the right captures a pack backwards, and no list of captures can say that.
template <class F> __global__ void run(int *out, F f) { *out = f(); } // expect: C2CL0206

template <class... T> void sum(int *out, T... values) {
    run<<<1, 1>>>(out, [=] __device__() { return (values + ...); });
}
template void sum(int *, int, char);
