# Variants are built when they may be, stay right when their guesses fail, and are remembered.
case=$SOURCE_DIR/tests/cases/launch/variants
"$CUDA2CL" nvcc -std=c++17 "$case/main.cu" -o program
export CUDA2CL_CACHE_DIR=$PWD/cache CUDA2CL_LOG=1

run() {
    CUDA2CL_SPECIALISE=$1 ./program 2>log | diff -u "$case/expected.txt" -
}

run eager
grep -q 'built blend of .*no-alias, constants' log || fail "no variant with constants: $(cat log)"
grep -qE '(keeping|dropping) blend, constants' log || fail "no verdict: $(cat log)"
grep -qE '(keeping|dropping) locate, constants, groups of 32' log || fail "not split: $(cat log)"
grep -qE '(keeping|dropping) locate, constants, 2 turns' log || fail "no turns: $(cat log)"

run eager
expect_no_text " locate, constants" log
expect_text "loaded blend of" log

run 0
expect_no_text no-alias log
expect_no_text constants log
