# A toolchain file that builds an unchanged `project(... LANGUAGES CUDA)` through cuda2cl. The
# modules in language/ take the place of those with which CMake looks for NVIDIA's toolkit.
include("${CMAKE_CURRENT_LIST_DIR}/cuda2clPaths.cmake")
list(INSERT CMAKE_MODULE_PATH 0 "${CMAKE_CURRENT_LIST_DIR}/language")
list(REMOVE_DUPLICATES CMAKE_MODULE_PATH)
set(CMAKE_CUDA_COMPILER "${CUDA2CL_NVCC}" CACHE FILEPATH "CUDA compiler")
