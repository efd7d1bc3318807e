# Stands in for the CMake packages CCCL, Thrust, CUB and libcudacxx, which are this one file.
get_filename_component(cuda2cl_cccl_include "${CMAKE_CURRENT_LIST_DIR}/../../../include" ABSOLUTE)
foreach(cuda2cl_cccl_target IN ITEMS CCCL::CCCL CCCL::Thrust CCCL::CUB CCCL::libcudacxx
                                     Thrust::Thrust CUB::CUB libcudacxx::libcudacxx)
  if(NOT TARGET ${cuda2cl_cccl_target})
    add_library(${cuda2cl_cccl_target} INTERFACE IMPORTED GLOBAL)
    target_include_directories(${cuda2cl_cccl_target} INTERFACE "${cuda2cl_cccl_include}")
  endif()
endforeach()

function(thrust_create_target name)
  cmake_parse_arguments(SYSTEM "" "HOST;DEVICE" "" ${ARGN})
  if(NOT "${SYSTEM_HOST}/${SYSTEM_DEVICE}" MATCHES "^(CPP)?/(CUDA)?$")
    message(FATAL_ERROR "cuda2cl's Thrust has only the CPP host system and the CUDA device system")
  endif()
  add_library(${name} INTERFACE IMPORTED GLOBAL)
  target_link_libraries(${name} INTERFACE Thrust::Thrust)
endfunction()
