#!/bin/bash
# Usage: amd_fence.sh CLANG
# On AMD's GPUs, a fence reaches other blocks only if it invalidates the compute unit's cache.
set -eu -o pipefail
printf '__global__ void publish(int *x) { x[0] = 1; __threadfence(); x[1] = x[2]; }\n' >main.cu
expect_status 0 "$CUDA2CL" translate main.cu -o port
for pair in gfx1100:buffer_gl1_inv "gfx942:buffer_inv sc1"; do
    "$1" -x cl -cl-std=CL1.2 -target amdgcn-amd-amdhsa -nogpulib -mcpu="${pair%:*}" -O2 -S -o code port/main.cu.cl
    expect_text "${pair#*:}" code
done
