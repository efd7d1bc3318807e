#!/bin/bash
# The check of the source tree passes a small right one, and catches each kind of violation.
git init -q right
cd right || exit
mkdir -p src/{low,high/deep,runtime} build/generated
echo build >.gitignore
cp "$SOURCE_DIR/.clang-tidy" .
printf 'low:\nhigh/deep: low\nruntime:\n' >src/layout.txt
touch src/low/low.h src/high/deep/high.h src/runtime/part.c
echo '#include "low/low.h"' >src/low/low.c
printf '#include "high.h"\n#include "low/low.h"\n' >src/high/deep/high.c
echo '{"src/runtime/part.c",' >build/generated/embedded_files.c
entry() { printf '{"directory": ".", "file": "src/%s.c"}' "$1"; }
echo "[$(entry low/low), $(entry high/deep/high), $(entry runtime/part)]" >build/compile_commands.json
check=$SOURCE_DIR/scripts/check_layout.py
"$check" build
[ "$("$check" build tidy | xargs -0)" = "src/high/deep/high.c src/low/low.c src/runtime/part.c" ] ||
    fail "the wrong files are given to clang-tidy"
"$check" build format | grep -z src/high/deep/high.h >/dev/null || fail "a header is not formatted"
cd ..

# expect_violation MESSAGE SHELL-COMMAND
expect_violation() {
    rm -rf wrong
    cp -r right wrong
    (cd wrong && bash -c "$2" && expect_status 1 "$check" build && expect_text "$1")
}
expect_violation "low.c:2: 'low' may not include 'high/deep'" \
    "echo '#include <high/deep/high.h>' >>src/low/low.c"
expect_violation "'runtime' may not include 'low'" "echo '#include \"../low/low.h\"' >src/runtime/part.c"
expect_violation "no row above this one is called 'runtime'" "sed -i 's/^low:/low: runtime/' src/layout.txt"
expect_violation "new.c: its folder has no row" "touch src/high/new.c"
expect_violation "src/low: 21 source files" "touch src/low/{1..20}.c"
expect_violation "has a static 'count' too" "echo 'static int a[2], count;' | tee src/runtime/{part,other}.c"
expect_violation "new.c: the build does not compile it" "touch src/low/new.c"
expect_violation "new.h: the build does not compile it" "touch src/low/new.h"
expect_violation "new.cc: neither the build nor the linters" "touch src/low/new.cc"
expect_violation "part.c: the program does not embed it" ": >build/generated/embedded_files.c"
expect_violation "high.h: the HeaderFilterRegex" "echo \"HeaderFilterRegex: 'src/[a-z]*/[a-z.]*$'\" >.clang-tidy"
