#!/bin/bash
# cuda2cl-nvcc in the steps that a Makefile takes.
nvcc=$BUILD_DIR/bin/cuda2cl-nvcc
cp -r "$SOURCE_DIR"/tests/inputs/{tree,separate} .

# A header beside the main file must not hide the one beside the header that includes it.
cd tree/app || exit
echo '#define FACTOR 1000' >src/factor.h
"$nvcc" -c -MD -MP -Iinclude -arch=sm_80 -Xptxas -v --keep --keep-dir kept src/a.cu
expect_text "kernel void add" kept/a.cu.cl
! make -C kept -n a.cu || fail "make would build over a source that lay beside the kept files"
expect_text "a.o: src/a.cu" a.d
expect_text "$PWD/include/lib/factor.h:" a.d
expect_no_text kept a.d
"$nvcc" -lib a.o src/a.cpp -o liba.a
expect_status 0 "$CUDA2CL" run -I include -DLABEL=__FILE__ src/main.cu -L. -la -lcudart
expect_text "src/main.cu 111"
"$nvcc" -cuda -Iinclude src/a.cu
c++ -c a.cu.cpp.ii -o from_text.o
expect_text "kernel void add" from_text.o

# Separate compilation finds device code in an archive.
cd ../../separate || exit
"$nvcc" -dc main.cu twice.cu
ar rcs libtwice.a twice.o
"$nvcc" -dlink main.o libtwice.a -o link.o
"$nvcc" main.o link.o libtwice.a -o program
[ "$(./program)" = "twice 42" ] || fail "the program prints $(./program)"
expect_status 1 "$nvcc" main.o
expect_text "[C2CL0102]"

echo 'int main(int argc, char **argv) { return argc + argv[2][0] - 45; }' >status.c
expect_status 3 "$CUDA2CL" run status.c -- one --
expect_status 2 "$nvcc" status.c -o status.c
expect_status 2 "$nvcc" --no-such-option status.c

# The host compiler's warnings must not trip over the stub of a template.
cat >qualified.cu <<'END'
template <class T> __global__ void copy(T *__restrict__ to, const T *__restrict__ from) { *to = *from; }
template __global__ void copy(float *, const float *);
END
expect_status 0 "$nvcc" -Xcompiler -Wcast-qual -c qualified.cu
