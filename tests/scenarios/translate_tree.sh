#!/bin/bash
# A tree becomes a port that can be moved, built, edited and translated again.
cp -r "$SOURCE_DIR/tests/inputs/tree" "my tree"
echo data >"my tree/app/input.txt"
cp -r "my tree" pristine
translate=("$CUDA2CL" translate "my tree/app" '-DLABEL="a;b $<c> #"')

expect_status 0 "${translate[@]}" -o port -j 2
expect_text "Programs: main probe"
diff -r pristine "my tree"
for file in src/a.cu.cpp src/a.cu.cl src/a.cpp src/a.cuh src/part.cu external/report.h input.txt; do
    [ -f "port/$file" ] || fail "the port has no $file"
done
[ ! -e port/src/part.cu.cpp ] || fail "an included source was also translated by itself"
expect_text c2clMalloc port/src/a.cpp
expect_text "NAME_OF(cudaSuccess)" port/src/a.cpp
expect_text '#include <lib/scale.cuh>' port/src/main.cu.cpp
expect_status 1 grep -rF "$PWD" port

# The same input gives the same bytes, wherever it lies, and a second run writes nothing.
expect_status 0 "$CUDA2CL" translate pristine/app '-DLABEL="a;b $<c> #"' -o other -j 1
diff -r port other
expect_status 0 "${translate[@]}" -o port
expect_text "(0 files written)"

mv port "moved port"
mv "my tree" hidden
expect_status 0 cmake -S "moved port" -B build -G Ninja -DCMAKE_BUILD_TYPE=None
expect_status 0 cmake --build build -j 2
[ "$(cd / && "$OLDPWD/build/main")" = 'a;b $<c> # 111' ] || fail "the port prints $(build/main)"
[ "$(build/probe)" = "success 0" ] || fail "the C program prints $(build/probe)"
mv hidden "my tree"

# An edited kernel is built in, and is not overwritten unasked.
sed -i 's/-= /+= /' "moved port/src/main.cu.cl"
expect_status 0 cmake --build build
expect_status 0 build/main
expect_text " 125"
rm "my tree/app/tools/probe.c"
expect_status 2 "${translate[@]}" -o "moved port"
expect_text "'moved port/src/main.cu.cl' was edited by hand"
expect_text '+= ' "moved port/src/main.cu.cl"
[ -f "moved port/tools/probe.c" ] || fail "a refused run changed the port"
expect_status 0 "${translate[@]}" -o "moved port" --force
expect_text '-= ' "moved port/src/main.cu.cl"
[ ! -e "moved port/tools/probe.c" ] || fail "a stale file stayed in the port"

# Device code is found in other files, and a file that fails does not stop the rest.
cp -r "$SOURCE_DIR/tests/inputs/separate" .
echo 'void transform() { cudnnCreate(nullptr); }' >separate/bad.cu
echo '__global__ void in_cpp(int *v) { v[threadIdx.x] = 1; }' >separate/kernels.cpp
expect_status 1 "$CUDA2CL" translate separate -o separate/port
expect_text "separate/bad.cu:1:"
expect_text "inside the input"
expect_text "kernel void in_cpp" separate/port/kernels.cpp.cl
expect_text "2 * value" separate/port/main.cu.cl
[ ! -e separate/port/bad.cu.cl ] || fail "a refused file was written"
