#!/bin/bash
# Usage: case.sh cases/GROUP/NAME/expected.txt. Builds that program and compares its output.
set -eu -o pipefail
program=$PWD/program
cd "$(dirname "$1")"
arguments=(main.cu)
[ ! -f args ] || read -ra arguments <args
"$CUDA2CL" nvcc -std=c++17 "${arguments[@]}" -o "$program"
"$program" | diff -u expected.txt -
