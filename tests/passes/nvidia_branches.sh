#!/bin/bash
# Usage: nvidia_branches.sh ALL_HELPERS CLANG
# Compiles to PTX what only NVIDIA's driver builds otherwise: every helper, for each architecture
# that a helper tests for, and the first forms of kernels with warps, atomics and PTX.
set -eu -o pipefail
clang=$2
[ -x "$clang" ] || fail "$clang is missing; scripts/test installs it"

# compile FILE ARCHITECTURE [OPTION...] leaves the PTX in `ptx`.
compile() {
    "$clang" -x cl -cl-std=CL1.2 -target nvptx64-nvidia-nvcl -nogpulib -march="sm_$2" -O0 -S -o ptx \
        -Werror -Wno-unknown-pragmas -Wno-pragmas -Xclang -cl-ext=+all -DC2CL_NVIDIA="$2" "${@:3}" "$1"
}

"$1" >helpers.cl
mapfile -t architectures < <(grep -oP 'C2CL_NVIDIA *[<>]=? *\K\d+' helpers.cl | sort -un)
for architecture in 50 "${architectures[@]}"; do
    compile helpers.cl "$architecture" -Dstatic= -Dinline= # or unused helpers would yield no code
done
for instruction in atom.shared.add.noftz.bf16x2 redux.sync cvt.rzi.s64.f64; do
    expect_text "$instruction" ptx
done
expect_no_text div.rn.ftz.f32 ptx
compile helpers.cl 90 -Dstatic= -Dinline= -DC2CL_FLUSHES
expect_text div.rn.ftz.f32 ptx

for case in shuffles:shfl.sync atomics:atom.global.add.f32 inline_ptx:laneid; do
    cp "$SOURCE_DIR/tests/cases/warp/${case%:*}/main.cu" .
    expect_status 0 "$CUDA2CL" translate -std=c++17 main.cu -o "${case%:*}"
    compile "$(find "${case%:*}" -name main.cu.cl)" 90 -w
    expect_text "${case#*:}" ptx
    expect_no_text _portable ptx
done
