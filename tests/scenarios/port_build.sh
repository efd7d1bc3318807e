#!/bin/bash
# A port builds whatever its files are called, or says why not, and it never picks silently between
# two definitions.
program() { printf '#include <cstdio>\nint solve(), pick();\nint main() { printf("%%d\\n", %s); }\n' "$1"; }
mkdir -p src/near
echo 'int solve() { return 1; }' >src/fast.cpp
echo 'int solve() { return 2; }' >src/slow.cpp
echo 'int pick() { return 3; }' >src/pick.cpp
program 'solve()' >src/unclear.cpp
program 'pick()' >src/clear.cpp
program 'pick()' >src/near/main.cpp
echo 'int pick() { return 4; }' >src/near/pick.cpp
names=(-dash 'co:lon' 'qu"ote' 'square[1]' "dollar\$x" '@at #')
for i in "${!names[@]}"; do
    printf '__global__ void k%d(int *v) { assert(v); }\n' "$i" >"src/near/${names[i]}.cu"
done
expect_status 0 "$CUDA2CL" translate src -o 'port [1]'
expect_status 0 cmake -S 'port [1]' -B build -G Ninja -DCMAKE_BUILD_TYPE=None
expect_status 0 cmake --build build -j 2 --target clear near
expect_text "'pick()' has several definitions, of which the first is used"
[ "$(build/clear) $(build/near)" = "3 4" ] || fail "the programs print $(build/clear) $(build/near)"
expect_status 1 cmake --build build --target unclear
expect_text "'solve()' has several definitions"
expect_text fast.cpp.o
expect_text slow.cpp.o
[ ! -e build/unclear ] || fail "a program with either definition was left"

expect_status 1 cmake -S 'port [1]' -B make -G 'Unix Makefiles'
expect_text "Make cannot take the ':' in 'near/co:lon.cu'; use -G Ninja"
for part in '[' ']' ';' '|' "\${" "\$("; do
    cp src/pick.cpp "odd${part}.cpp"
    expect_status 2 "$CUDA2CL" translate "odd${part}.cpp" -o odd
    expect_text "has '$part' in its path"
done

cd src/near || exit
expect_status 2 "$CUDA2CL" check -dash.cu
expect_text "name the file as './-dash.cu'"
expect_status 0 "$CUDA2CL" nvcc -dc -MD ./-dash.cu co:lon.cu 'qu"ote.cu' "dollar\$x.cu" './@at #.cu'
for name in co:lon -dash "dollar\$x"; do
    expect_status 0 make -q -f "./$name.d"
done
