# Where the parts of cuda2cl are, seen from this file.
get_filename_component(CUDA2CL_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(CUDA2CL_NVCC "${CUDA2CL_PREFIX}/bin/cuda2cl-nvcc")
set(CUDA2CL_INCLUDE_DIRS "${CUDA2CL_PREFIX}/include" "${CUDA2CL_PREFIX}/include/cuda2cl/cuda")
set(CUDA2CL_LIBRARIES "${CUDA2CL_PREFIX}/lib/libcuda2cl.a" OpenCL stdc++ pthread dl m)
