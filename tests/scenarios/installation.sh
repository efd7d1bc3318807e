#!/bin/bash
# The Debian package, unpacked somewhere else, serves the command line, CMake and pre-commit.
expect_status 0 cpack --config "$BUILD_DIR/CPackConfig.cmake" -B "$PWD/package" \
    -D CPACK_DEBIAN_COMPRESSION_TYPE=gzip
dpkg-deb --field package/*.deb Depends >depends
for package in libclang1-22 libclang-common-22-dev libjansson4 opencl; do
    expect_text $package depends
done
dpkg-deb --extract package/*.deb unpacked
prefix="$PWD/the prefix"
mv unpacked/usr "$prefix"
export PATH=$prefix/bin:$PATH
cp -r "$SOURCE_DIR"/tests/inputs/{tree,separate} .

expect_status 0 cuda2cl translate tree/app -DLABEL=0 -o port
expect_text "cuda2cl-nvcc" "$prefix/share/man/man1/cuda2cl.1"
PKG_CONFIG_PATH=$prefix/lib/pkgconfig expect_status 0 pkg-config --libs cuda2cl
expect_text -lcuda2cl
# shellcheck source=share/completion.bash
source "$prefix/share/bash-completion/completions/cuda2cl"
COMP_WORDS=(cuda2cl translate --fo) COMP_CWORD=2
_cuda2cl cuda2cl --fo translate
[ "${COMPREPLY[*]}" = --force ] || fail "completion offers ${COMPREPLY[*]}"

# The runtime library of a sanitized build needs the sanitizers in the programs that link it.
! grep -q CUDA2CL_SANITIZE:BOOL=ON "$BUILD_DIR/CMakeCache.txt" ||
    export LDFLAGS=-fsanitize=address,undefined

cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.20)
project(package LANGUAGES CXX)
find_package(cuda2cl REQUIRED)
cuda2cl_add_library(offsets STATIC tree/app/src/a.cu tree/app/src/a.cpp)
target_include_directories(offsets PUBLIC tree/app/include)
cuda2cl_add_executable(app tree/app/src/main.cu)
target_link_libraries(app PRIVATE offsets)
target_compile_definitions(app PRIVATE LABEL="from cmake")
END
expect_status 0 cmake -S . -B ninja -G Ninja "-DCMAKE_PREFIX_PATH=$prefix"
expect_status 0 cmake --build ninja -j 2
[ "$(ninja/app)" = "from cmake 111" ] || fail "the program prints $(ninja/app)"
touch tree/common/report.h
expect_status 0 cmake --build ninja -- -n
expect_text "Translating tree/app/src/main.cu"
expect_no_text "Translating tree/app/src/a.cu"

cat >separate/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.18)
project(unchanged LANGUAGES CXX CUDA)
find_package(CUDAToolkit REQUIRED)
add_executable(program main.cu twice.cu)
set_target_properties(program PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_ARCHITECTURES "70;80")
target_compile_features(program PRIVATE cuda_std_17)
add_executable(host ../tree/app/tools/probe.c)
set_source_files_properties(../tree/app/tools/probe.c PROPERTIES LANGUAGE CXX)
target_link_libraries(host CUDA::cudart)
END
expect_status 0 cmake -S separate -B make -G "Unix Makefiles" \
    "-DCMAKE_TOOLCHAIN_FILE=$prefix/lib/cmake/cuda2cl/cuda2clToolchain.cmake"
expect_status 0 cmake --build make -j 2
[ "$(make/program) $(make/host)" = "twice 42 success 0" ] || fail "$(make/program) $(make/host)"

commit() { git -C "$1" add -A && git -C "$1" -c user.name=t -c user.email=t@t commit -qm "$2"; }
git init -q hooks
cp "$SOURCE_DIR/.pre-commit-hooks.yaml" hooks
commit hooks "Add the hook"
git init -q user
cat >user/.pre-commit-config.yaml <<END
repos:
  - {repo: "file://$PWD/hooks", rev: "$(git -C hooks rev-parse HEAD)", hooks: [{id: cuda2cl-check}]}
END
export PRE_COMMIT_HOME=$PWD/pre-commit
(cd user && pre-commit install)
echo '__global__ void fill(int *v) { *v = 1; }' >user/kernels.cuh
expect_status 0 commit user "Add a kernel"
echo '#include <cufft.h>' >>user/kernels.cuh
expect_status 1 commit user "Use cuFFT"
expect_text "kernels.cuh:2:"
