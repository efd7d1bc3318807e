#!/bin/bash
# Usage: case.sh cases/GROUP/NAME/expected.txt. Builds that program and compares its output, on the
# default device and then, for those in tests/cases, on rusticl.
set -eu -o pipefail
program=$PWD/program errors=$PWD/errors
cd "$(dirname "$1")"
arguments=(main.cu)
[ ! -f args ] || read -ra arguments <args
"$CUDA2CL" nvcc -std=c++17 "${arguments[@]}" -o "$program"
"$program" | diff -u expected.txt -

name=${PWD#*/tests/cases/}
[ "$name" != "$PWD" ] || exit 0
reason=$(sed -n "s|^$name  *||p" ../../beyond_rusticl.txt)
if [ -z "$reason" ]; then
    on_rusticl timeout 120 "$program" | diff -u expected.txt -
elif [[ $reason != \#* ]]; then
    on_rusticl timeout 120 "$program" >"$errors" 2>&1 || true
    expect_text "$reason" "$errors"
fi
