# Build systems need nothing but the compiler's path.
nvcc=$BUILD_DIR/bin/cuda2cl-nvcc
"$nvcc" -dryrun absent.cu >out 2>&1 || true
grep -q "LIBRARIES=.* -lcudart" out || fail "$(cat out)"
expect_status 0 "$nvcc" --help
expect_text compute_90

mkdir project
cat >project/CMakeLists.txt <<'CMAKE'
cmake_minimum_required(VERSION 3.18)
project(seven LANGUAGES CXX CUDA)
find_package(CUDAToolkit REQUIRED)
add_executable(seven main.cu count.cpp)
target_link_libraries(seven PRIVATE CUDA::cudart CUDA::cublas)
CMAKE
cat >project/main.cu <<'CUDA'
#include <cstdio>
int count();
__global__ void show(int x) { printf("%d\n", x + 6); }
int main() {
    show<<<1, 1>>>(count());
    return cudaDeviceSynchronize();
}
CUDA
cat >project/count.cpp <<'CXX'
#include <cublas_v2.h>
int count() {
    cublasHandle_t handle;
    return !cublasCreate(&handle) && !cublasDestroy(handle);
}
CXX
printf 'int count();\nint main() { return !count(); }\n' >project/plain.cpp
printf '#include <thrust/host_vector.h>\nthrust::host_vector<int> none;\n' >project/vectors.cpp
cat >>project/CMakeLists.txt <<'CMAKE'
add_executable(plain plain.cpp count.cpp)
target_link_libraries(plain CUDA::cudart CUDA::cublas)
foreach(package CCCL Thrust CUB libcudacxx)
  find_package(${package} 2.1 CONFIG REQUIRED NO_DEFAULT_PATH HINTS "${CUDAToolkit_LIBRARY_DIR}/cmake")
endforeach()
thrust_create_target(Thrust HOST CPP DEVICE CUDA)
add_library(vectors OBJECT vectors.cpp)
target_link_libraries(vectors Thrust CCCL::CCCL CUB::CUB libcudacxx::libcudacxx)
CMAKE
flags=
! grep -q CUDA2CL_SANITIZE:BOOL=ON "$BUILD_DIR/CMakeCache.txt" || flags="-fsanitize=address,undefined"
LDFLAGS=$flags expect_status 0 cmake -S project -B made -G Ninja "-DCMAKE_CUDA_COMPILER=$nvcc"
expect_status 0 cmake --build made
expect_status 0 made/plain
expect_status 0 made/seven
expect_text 7

# The old FindCUDA, and Meson.
cat >project/CMakeLists.txt <<'CMAKE'
cmake_minimum_required(VERSION 3.10)
project(seven LANGUAGES CXX)
find_package(CUDA REQUIRED)
include_directories(${CUDA_INCLUDE_DIRS})
cuda_add_executable(seven main.cu count.cpp)
cuda_add_cublas_to_target(seven)
CMAKE
toolkit=$BUILD_DIR/lib/cuda2cl/toolkit
LDFLAGS=$flags expect_status 0 cmake -S project -B old -G Ninja "-DCUDA_TOOLKIT_ROOT_DIR=$toolkit"
expect_status 0 cmake --build old
expect_status 0 old/seven
expect_text 7

cat >project/meson.build <<'MESON'
project('seven', 'cuda', 'cpp')
executable('seven', 'main.cu', 'count.cpp', dependencies: dependency('cuda', modules: ['cublas']))
MESON
export CUDA_PATH=$toolkit PATH=$toolkit/bin:$PATH
expect_status 0 meson setup project meson
expect_status 0 ninja -C meson
expect_status 0 meson/seven
expect_text 7
