# CMake's own test reads the toolkit's layout from nvcc's output, and there is no toolkit here.
set(CMAKE_CUDA_COMPILER_WORKS TRUE)
