#!/bin/bash
# The two ways into a CMake project, one with Ninja and one with Make.
cp -r "$SOURCE_DIR"/tests/inputs/{tree,separate} .

# The runtime library of a sanitized build needs the sanitizers in the programs that link it.
! grep -q CUDA2CL_SANITIZE:BOOL=ON "$BUILD_DIR/CMakeCache.txt" ||
    export LDFLAGS=-fsanitize=address,undefined

cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.20)
project(package LANGUAGES CXX)
find_package(cuda2cl REQUIRED)
add_library(offsets STATIC tree/app/src/a.cpp)
cuda2cl_target_sources(offsets tree/app/src/a.cu)
target_include_directories(offsets PUBLIC tree/app/include)
cuda2cl_add_executable(app tree/app/src/main.cu)
target_link_libraries(app PRIVATE offsets)
target_compile_definitions(app PRIVATE LABEL="from cmake, too")
cuda2cl_add_library(twice SHARED separate/main.cu separate/twice.cu OPTIONS -rdc=true)
add_executable(shared empty.cpp)
target_link_libraries(shared twice)
END
touch empty.cpp
expect_status 0 cmake -S . -B ninja -G Ninja "-DCMAKE_PREFIX_PATH=$BUILD_DIR"
expect_status 0 cmake --build ninja -j 2
[ "$(ninja/app)" = "from cmake, too 111" ] || fail "the program prints $(ninja/app)"
[ "$(ninja/shared)" = "twice 42" ] || fail "the shared library prints $(ninja/shared)"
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
target_link_libraries(host CUDA::cudart CUDA::nvrtc CUDA::nvml)
END
expect_status 0 cmake -S separate -B make -G "Unix Makefiles" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
    "-DCMAKE_TOOLCHAIN_FILE=$BUILD_DIR/lib/cmake/cuda2cl/cuda2clToolchain.cmake"
expect_status 0 cmake --build make -j 2
[ "$(make/program) $(make/host)" = "twice 42 success 0" ] || fail "$(make/program) $(make/host)"
expect_status 0 "$CUDA2CL" check -p make
expect_text "Files:     3 of 3"
