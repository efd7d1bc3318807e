# What a launch says about kernels that were edited by hand, merged by the linker, or unfit for the
# device. The module is written by hand, as translated code would never contain these faults.
cat >main.cu <<'CUDA'
#include <cstdio>
#include <cuda2cl/module.h>
static const C2clParameter parameters[] = {{C2CL_BUFFER, "out", 4, "i", C2CL_MAY_RESTRICT}};
static const C2clForm forms[] = {{"good"}, {"broken"}, {"longer"}, {"good", C2CL_NEEDS_PTX}};
#define KERNEL(name, form, obstacle) {name, name, "x.cu", 1, forms + form, 1, obstacle, parameters, 1}
static const C2clKernel kernels[] = {KERNEL("good", 0, 0), KERNEL("broken", 1, 0), KERNEL("longer", 2, 0),
                                     KERNEL("good", 3, "it has inline PTX"), KERNEL("good", 0, 0)};
static const C2clModule module = {C2CL_MODULE_VERSION, "x.cu.cl",
                                  "kernel void good(global int *out) { *out = 7; }\n"
                                  "kernel void longer(global int *out, int extra) {}\n"
                                  "kernel void broken(global int *out) { misspelt; }\n",
                                  0, kernels, 5};
static char stubs[5];
int main() {
    int *out, result = 0;
    cudaMalloc(&out, sizeof result);
    void *arguments[] = {&out};
    c2clRegisterKernel(&module, 2, stubs + 4);
    for (int i = 0; i < 5; i++) {
        c2clRegisterKernel(&module, i, stubs + i);
        printf("%d: %d\n", i, cudaLaunchKernel((const void *)(stubs + i), 1, 1, arguments, 0, 0));
    }
    cudaMemcpy(&result, out, sizeof result, cudaMemcpyDeviceToHost);
    printf("result: %d\n", result);
    cudaFree(out);
}
CUDA
"$CUDA2CL" nvcc main.cu -o program
CUDA2CL_PORTABLE=1 CUDA2CL_LOG=1 ./program >results 2>out
printf '0: 0\n1: 200\n2: 200\n3: 209\n4: 98\nresult: 7\n' | diff -u - results
expect_no_text no-alias
expect_text "broken of x.cu.cl did not build"
grep -q ":3:39: .*misspelt" out || fail "the build log lost its line: $(cat out)"
expect_text "x.cu.cl has no kernel longer with 1 parameters"
expect_text "x.cu:1: the kernel good runs only on NVIDIA GPUs"
expect_text "the linker merged the kernels longer and good"

# verify allows a tolerance for reals, so only CUDA's own 16-bit reals may be described as such.
cat >layouts.cu <<'CUDA'
#include <cuda_bf16.h>
#include <cuda_fp16.h>
struct halfword { short bits; };
struct Mixed { half first; halfword second; __nv_bfloat162 third; };
__global__ void copy(Mixed *values) { values[0] = values[1]; }
CUDA
expect_status 0 "$CUDA2CL" translate layouts.cu -o layouts
expect_text '"eh2E"' layouts/cuda2cl/modules/layouts.cu.c
