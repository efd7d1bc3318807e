#!/bin/bash
# A relocatable object carries all that its device link needs.
nvcc=$BUILD_DIR/bin/cuda2cl-nvcc
mkdir -p work/{src,include,system,empty}
cd work || exit
printf '#pragma once\nconstexpr int factor = 2; // a secret, caf\xe9\n' >include/factor.h
ln -s factor.h include/alias.h
echo '#define OFFSET 100' >system/offset.h
echo '#define FORCED 1000' >forced.h
printf 'version 1\ndevice | int bonus(int) | ((%s) + 10000)\n' "\$0" >my.rules
cat >src/scale.cu <<'END'
#include "../include/factor.h"
#ifdef __CUDA_ARCH__
#include <alias.h>
#include <factor.h>
#endif
#include <offset.h>
__device__ int scale(int x) { return bonus(factor * x + OFFSET + FORCED); }
END
cat >src/main.cu <<'END'
#include <cstdio>
#include <factor.h>
__device__ int scale(int x);
__global__ void show() { printf("%s %d\n", __FILE__, scale(factor)); }
int main() {
    show<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
END
"$nvcc" -dc -I "$PWD/empty" -I "$PWD/include" -isystem system -include forced.h --rules my.rules \
    "$PWD/src/scale.cu" -o ../scale.o
"$nvcc" -dc -Iinclude src/main.cu -o ../main.o
cd ..

# A new header that hides a carried one is noticed.
echo '#define OFFSET 0' >work/empty/offset.h
expect_status 1 "$nvcc" main.o scale.o
expect_text "work/src/scale.cu:1:1: error: this file does not find the same headers"
rm work/empty/offset.h

# Files that were edited or removed change nothing.
sed -i 's/= 2/= 3/' work/include/factor.h
echo 'not C++' | tee work/system/offset.h work/forced.h work/my.rules >work/src/scale.cu
"$nvcc" -dlink main.o scale.o -o edited.o
(cd work && "$nvcc" -dc -Iinclude src/main.cu -o ../newer.o)
expect_status 1 "$nvcc" main.o
expect_text "work/src/main.cu:"
expect_text "[C2CL0102]"
rm -r work
"$nvcc" -dlink main.o scale.o -o removed.o
cmp edited.o removed.o
"$nvcc" main.o scale.o removed.o -o program
expect_status 0 ./program
expect_text "src/main.cu 11104"
expect_no_text cuda2cl-unit program

expect_status 2 "$nvcc" -dlink main.o newer.o scale.o
expect_text "'main.o' and 'newer.o' hold two versions of 'src/main.cu'"

# Two definitions of a device function are an error, whichever comes first.
for factor in 5 6; do echo "__device__ int scale(int x) { return $factor * x; }" >"by$factor.cu"; done
"$nvcc" -dc by5.cu by6.cu
ar rcs libboth.a by5.o by6.o
expect_status 1 "$nvcc" main.o libboth.a
expect_text "'scale' is defined both in"

# The first format of the record only named the source.
echo 'const char record[] = "cuda2cl-unit-1:aaaa";' >old.c
cc -c old.c
expect_status 2 "$nvcc" main.o old.o
expect_text "'old.o' has relocatable device code from another release"

# The system's headers are no part of what an object carries, whichever way Clang reaches them.
printf '#include <cuda.h>\n__device__ int far();\n__global__ void k(int *p) { *p = far(); }\nint main() {}\n' >driver.cu
echo '__device__ int far() { return 1; }' >far.cu
expect_status 0 "$CUDA2CL" nvcc -dc driver.cu far.cu
expect_status 0 "$CUDA2CL" nvcc driver.o far.o -o driver
