# Where the parts of cuda2cl are, seen from this file.
get_filename_component(CUDA2CL_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(CUDA2CL_NVCC "${CUDA2CL_PREFIX}/bin/cuda2cl-nvcc")
set(CUDA2CL_INCLUDE_DIRS "${CUDA2CL_PREFIX}/include" "${CUDA2CL_PREFIX}/include/cuda2cl/cuda")

# cuBLAS and cuSOLVER call these two. A program that uses neither does not come to depend on them.
set(CUDA2CL_LIBRARIES "${CUDA2CL_PREFIX}/lib/libcuda2cl_libraries.a")
foreach(cuda2cl_name clblast lapacke)
  find_library(CUDA2CL_LIBRARY_${cuda2cl_name} NAMES lib${cuda2cl_name}.so
    PATHS "/usr/lib/${CMAKE_HOST_SYSTEM_PROCESSOR}-linux-gnu" /usr/lib64 /usr/lib /usr/local/lib)
  if(CUDA2CL_LIBRARY_${cuda2cl_name})
    list(APPEND CUDA2CL_LIBRARIES
      "-Wl,--push-state,--as-needed,${CUDA2CL_LIBRARY_${cuda2cl_name}},--pop-state")
  endif()
endforeach()
list(APPEND CUDA2CL_LIBRARIES "${CUDA2CL_PREFIX}/lib/libcuda2cl.a" OpenCL stdc++ pthread dl m)
