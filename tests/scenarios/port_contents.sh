#!/bin/bash
# A port has only what it uses, can be given more, and keeps line numbers without runs of blank lines.
expect_status 0 "$CUDA2CL" translate "$SOURCE_DIR/examples/saxpy" -o saxpy
[ "$(find saxpy -type f | wc -l)" -le 25 ] || fail "saxpy's port has $(find saxpy -type f)"

# expect_part PART CODE: a port of that code has the optional part.
expect_part() {
    echo "$2" >use.cu
    expect_status 0 "$CUDA2CL" translate use.cu -o use -isystem library
    [ -f "use/cuda2cl/runtime/$1.c" ] || fail "no $1.c for: $2"
    [ ! -f "saxpy/cuda2cl/runtime/$1.c" ] || fail "saxpy has $1.c"
}
expect_part driver 'int main() { void *entry; return cudaGetDriverEntryPoint("none", &entry, 0); }'
cmake -S use -B built -G Ninja >/dev/null && cmake --build built >/dev/null
built/use
mkdir library
printf '#include <cuComplex.h>\ninline void drop() { cudaGraphDestroy(0); }\n' >library/library.h
expect_part graphs $'#define CALL(name) cuda##name\nvoid f() { CALL(GraphDestroy)(0); }'
expect_part textures 'texture<float, 1> unbound; struct S { int x; }; __global__ void k(S *s) { s->x = 1; }'
[ ! -e use/cuda2cl/runtime/graphs.c ] || fail "a part stayed that is no longer used"
expect_part graphs '#include <library.h>'
[ -f use/cuda2cl/include/cuda2cl/cuda/cuComplex.h ] || fail "a library's header lacks ours"

kernel() {
    echo "__global__ void $1(int *v) {"
    printf '    v[%d] = 1;\n' {1..40}
    echo "}"
}
mkdir src
{
    printf '#include <cstdio>\n#include <cstring>\n'
    kernel first
    echo 'static_assert(__LINE__ == 45, "after a kernel");'
    echo '#ifndef SKIPPED'
    kernel second
    printf '#else\nstatic_assert(__LINE__ == 90, "in the other branch");\n#endif\n'
    echo 'static_assert(__LINE__ == 92, "after a branch");'
    printf 'const char *text = R"(\n\n\n\n\n\n\n)"; /*\n\n\n\n\n\n\n*/\n'
    printf 'int main() {\n    printf("%%d %%zu\\n", __LINE__, strlen(text));\n}\n'
} >src/main.cu
expect_status 0 "$CUDA2CL" translate src -o port
[ "$(wc -l <port/main.cu.cpp)" -lt 60 ] || fail "blank lines stayed: $(cat port/main.cu.cpp)"
sed '/Added by cuda2cl/,$d' port/main.cu.cpp >skipped.cpp
c++ -fsyntax-only -DSKIPPED -isystem port/cuda2cl/include -include cuda2cl/prelude.h skipped.cpp
expect_status 0 cmake -S port -B build -G Ninja -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS="-Wall -Werror"
expect_status 0 cmake --build build -j 2
[ "$(build/main)" = "109 7" ] || fail "the port prints $(build/main)"

# A call that is added by hand gets its part from a command that the linker names.
cat >>port/main.cu.cpp <<'END'
void added() { c2clGraphDestroy(0), c2clFreeArray(0); }
END
expect_status 1 cmake --build build
expect_text "this port lacks c2clGraphDestroy; add it with: cuda2cl runtime"
echo '#include <cuda_fp16.h>' >>port/main.cu.cpp
rm -r src
expect_status 0 "$CUDA2CL" runtime port
expect_status 0 cmake --build build -j 2
expect_text "void added" port/main.cu.cpp

# With --all, every header is there, and compiles beside the joined ones.
expect_status 0 "$CUDA2CL" runtime saxpy --all
expect_status 0 "$CUDA2CL" translate "$SOURCE_DIR/examples/saxpy" -o saxpy
expect_text "(0 files written)"
(cd "$SOURCE_DIR/include/cuda2cl/cuda" && find . -type f ! -name '*gl_interop*' -printf '#include <%P>\n') >all.cpp
c++ -fsyntax-only -isystem saxpy/cuda2cl/include -isystem saxpy/cuda2cl/include/cuda2cl/cuda \
    -include cuda2cl/prelude.h all.cpp
expect_status 2 "$CUDA2CL" runtime library
expect_text "'library' is not a port"
