#!/bin/bash
# `all` shows every stage, each of which has a test of its own, and dumping changes no port.
set -eu
cp "$SOURCE_DIR/tests/passes/add_portable_forms.cu" main.cu
expect_status 0 "$CUDA2CL" translate main.cu -o dumped --dump-after=all
mapfile -t stages < <(sed -n 's/^# After //p' out)
[ "${stages[0]} ${stages[-1]}" = "import assign_names" ] || fail "the stages are ${stages[*]}"
for stage in "${stages[@]}"; do
    [ -f "$SOURCE_DIR/tests/passes/$stage.cu" ] || fail "tests/passes has no input for $stage"
done
expect_status 0 "$CUDA2CL" translate main.cu -o plain
expect_no_text "# After"
cmp dumped/main.cu.cl plain/main.cu.cl

expect_status 2 "$CUDA2CL" translate main.cu -o refused --dump-after=hoist
expect_text hoist_statements
