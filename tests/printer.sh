#!/bin/bash
# Usage: printer.sh printer/NAME.cu. Compares its kernels with NAME.cl; UPDATE=1 rewrites that.
set -eu
name=$(basename "$1")
cp "$1" .
"$CUDA2CL" translate "$name" -o port
[ -z "${UPDATE:-}" ] || cp "port/$name.cl" "${1%.cu}.cl"
diff -u "${1%.cu}.cl" "port/$name.cl"
