#!/bin/bash
# Files as people save and name them give the same kernels and the same findings as clean ones.
mkdir clean
cat >clean/kernels.cuh <<'END'
#pragma once
#define SCALE(x) \
    ((x) * 2)
// Doubles a value.
__global__ void twice(double *v) { *v = SCALE(*v); }
END
cat >clean/main.cu <<'END'
#include "kernels.cuh"
// Größe
__global__ void quiet(double *v) { *v += 1; } // cuda2cl-ignore: C2CL0600
int main() {
    double *v;
    cudaMallocManaged(&v, sizeof *v);
    *v = 10.5;
    twice<<<1, 1>>>(v);
    cudaDeviceSynchronize();
    printf("%g on line %d\n", *v, __LINE__);
}
END
echo '{"version": 1, "flags": ["--options-file", "flags.rsp"]}' >clean/.cuda2cl.json
printf -- '-DA=1\n-DB=2\n' >clean/flags.rsp

odd="it's a \$folder (é) & 100% [#1]"
cp -r clean "$odd"
sed -i -e 's/$/\r/' -e '1s/^/\xEF\xBB\xBF/' "$odd"/{kernels.cuh,.cuda2cl.json,flags.rsp}
iconv -f UTF-8 -t LATIN1 clean/main.cu | sed 's/$/\r/' | head -c -2 >"$odd/main.cu"

for form in clean "$odd"; do
    (cd "$form" && LC_ALL=C expect_status 0 "$CUDA2CL" check . --format json -o report.json)
    LC_ALL=C.UTF-8 expect_status 0 "$CUDA2CL" translate "$form" -o "$form port"
done
expect_text '"suppressed": 1' clean/report.json
diff clean/report.json "$odd/report.json"
diff <(grep -av '// Gr' "clean port/main.cu.cl") <(grep -av '// Gr' "$odd port/main.cu.cl")
[ "$(grep -acv $'\r$' "$odd port/main.cu.cpp")" = 0 ] || fail "the port has mixed line ends"
expect_status 0 "$CUDA2CL" run "$odd/main.cu"
expect_text "21 on line 10"

iconv -f UTF-8 -t UTF-16 clean/main.cu >clean/wide.cu
expect_status 1 "$CUDA2CL" check clean/wide.cu
expect_text "[C2CL0003]"
