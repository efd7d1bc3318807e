#!/bin/bash
# Usage: benchmarks/translator.sh [CUDA2CL]
# Times `check` on trees of growing size, and `cuda2cl nvcc -c` beside nvcc if there is one, on
# copies of the examples, and the refusal of a very long expression. It needs GNU time.
set -eu
examples=$(cd "$(dirname "$0")/../examples" && pwd)
cuda2cl=$(realpath "${1:-build/bin/cuda2cl}")
names=(blur matmul pipeline reduction saxpy templates)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

measure() {
    command time -o figures -f '%e s, %M KiB' "${@:2}" >/dev/null 2>&1
    printf '%-28s %s\n' "$1" "$(cat figures)"
}

for copies in 1 10 100; do
    for ((i = 0; i < copies; i++)); do
        mkdir -p "tree/$i"
        for name in "${names[@]}"; do cp "$examples/$name/main.cu" "tree/$i/$name.cu"; done
    done
    [ "$copies" != 1 ] || "$cuda2cl" check tree >/dev/null # precompiles the headers
    measure "check, $((copies * ${#names[@]})) files" "$cuda2cl" check -j 1 tree
done

for name in "${names[@]}"; do
    "$cuda2cl" nvcc -O3 -c "tree/0/$name.cu"
    measure "cuda2cl nvcc -c $name" "$cuda2cl" nvcc -O3 -c "tree/0/$name.cu"
    ! command -v nvcc >/dev/null || measure "nvcc -c $name" nvcc -O3 -c "tree/0/$name.cu"
done

{
    printf '__global__ void k(int *v, int a) { *v = a'
    printf ' + a%.0s' {2..200000}
    echo '; }'
} >long.cu
measure "refusing 200,000 terms" bash -c '! "$@"' - "$cuda2cl" check long.cu
