#!/bin/bash
# Usage: pass.sh passes/PASS[-what].cu. Compares the tree after PASS with the .ir file beside the
# input; UPDATE=1 rewrites that.
set -eu
name=$(basename "$1" .cu)
cp "$1" .
expect_status 0 "$CUDA2CL" translate "$name.cu" -o port --dump-after="${name%%-*}"
# The dump ends with the last function.
sed -n '/^# After/,$p' out | tac | sed -n '/^}$/,$p' | tac >tree
[ -z "${UPDATE:-}" ] || cp tree "${1%.cu}.ir"
diff -u "${1%.cu}.ir" tree
