# CMake's rules for nvcc, with cuda2cl's runtime linked in place of NVIDIA's.
include("${CMAKE_ROOT}/Modules/CMakeCUDAInformation.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../cuda2clPaths.cmake")
set(CMAKE_CUDA_RUNTIME_LIBRARY_LINK_OPTIONS_STATIC "${CUDA2CL_LIBRARIES}")
set(CMAKE_CUDA_RUNTIME_LIBRARY_LINK_OPTIONS_SHARED "${CUDA2CL_LIBRARIES}")
