#!/bin/bash
# Every header that stands in for one of CUDA's is valid under each standard, on both sides.
(cd "$SOURCE_DIR/include/cuda2cl/cuda" && find . -type f) |
    grep -v -e details/ -e gl_interop -e lanes.h -e wide_tiles.h | sort |
    sed 's|^\./\(.*\)|#include <\1>|' >all.cu
cat >>all.cu <<'END'
template <class T, class Pair> __device__ float mix(T a, Pair b) {
    b = __hfma2(b, b, b) + b;
    a = hsqrt(a * T(2.f)) + T(__low2float(b));
    return a;
}
__global__ void floats(float *out, half h, half2 hh, nv_bfloat16 b, nv_bfloat162 bb) {
    out[0] = mix(h, hh) + mix(b, bb) + float(__nv_fp8_e4m3(out[1]));
    out[1] = cuCabsf(cuCmulf(make_cuComplex(1, out[2]), make_cuComplex(3, 4)));
}
__global__ void groups(int *out) {
    namespace cg = cooperative_groups;
    auto tile = cg::tiled_partition<8>(cg::this_thread_block());
    *out = cg::reduce(tile, *out, cg::plus<int>()) + cg::inclusive_scan(tile, 1) + max(*out, 2);
}
END
for standard in 11 14 17 20; do
    expect_status 0 "$CUDA2CL" nvcc "-std=c++$standard" -c all.cu -Xcompiler -fsyntax-only
done
