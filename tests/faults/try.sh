#!/bin/bash
# Usage: try.sh. Runs each kernel of this folder on the first OpenCL device, and names those that show
# their fault there.
set -eu
folder=$(dirname "$0") runner=$(mktemp)
trap 'rm -f "$runner"' EXIT
cc "$folder/run_kernel.c" -o "$runner" -lOpenCL
status=0
for file in "$folder"/*.cl; do
    found=$(timeout 60 "$runner" "$file" 2>/dev/null) || found="a crash or an error"
    right=$(sed -n 's|^// Right: ||p' "$file")
    [ "$found" = "$right" ] && continue
    echo "$(basename "$file"): $found, not $right"
    status=1
done
exit $status
