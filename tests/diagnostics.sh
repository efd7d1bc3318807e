#!/bin/bash
# Usage: diagnostics.sh diagnostics/NAME.cu. Each `// expect: ID...` must be reported on its line,
# and on no other, and no other error may be. A line `// flags: ...` gives more arguments to `check`.
set -eu
name=$(basename "$1")
cp "$1" .
read -ra flags <<<"$(sed -n 's|^// flags: ||p' "$name")"
status=0
"$CUDA2CL" check "${flags[@]}" "$name" >out 2>&1 || status=$?
cat out
[ "$status" -le 1 ] || fail "status $status"

reported() { sed -nE "s/^[^ :]+:([0-9]+):[0-9]+: ($1): .*\[(C2CL[0-9]{4})\]$/\1 \3/p" out | sort -u; }
awk '/\/\/ expect:/ { for (i = 1; i <= NF; i++) if ($i ~ /^C2CL[0-9]+$/) print NR, $i }' "$name" |
    sort -u >expected
[ -s expected ] || fail "$name expects nothing"
missing=$(comm -23 expected <(reported 'error|warning|note'))
extra=$(comm -13 expected <({ reported error && reported warning | grep -Ff <(cut -d' ' -f2 expected); } | sort -u))
[ -z "$missing$extra" ] || fail "missing (line, ID): $missing"$'\n'"unexpected: $extra"
