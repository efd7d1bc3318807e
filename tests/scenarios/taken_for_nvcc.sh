# Build systems need nothing but the compiler's path.
nvcc=$BUILD_DIR/bin/cuda2cl-nvcc
"$nvcc" -dryrun absent.cu >out 2>&1 || true
expect_text "LIBRARIES="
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
flags=
! grep -q CUDA2CL_SANITIZE:BOOL=ON "$BUILD_DIR/CMakeCache.txt" || flags="-fsanitize=address,undefined"
LDFLAGS=$flags expect_status 0 cmake -S project -B made -G Ninja "-DCMAKE_CUDA_COMPILER=$nvcc"
expect_status 0 cmake --build made
expect_status 0 made/seven
expect_text 7
