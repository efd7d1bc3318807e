#!/bin/bash
# A CPU forgives a misaligned access and a GPU does not. Oclgrind reports one.
set -eu -o pipefail
command -v oclgrind >/dev/null || exit 77
folder=$SOURCE_DIR/tests/cases/passes/packed
"$CUDA2CL" nvcc -std=c++17 "$folder/main.cu" -o packed
CUDA2CL_DEVICE='' oclgrind --log packed.log ./packed | diff - "$folder/expected.txt"
[ ! -s packed.log ] || fail "$(cat packed.log)"
