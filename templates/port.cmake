# Builds the runtime of a cuda2cl port, and gives port_program() and port_library().

set(CUDA2CL_FOLDER "${CMAKE_CURRENT_LIST_DIR}")
get_filename_component(CUDA2CL_PORT "${CUDA2CL_FOLDER}" DIRECTORY)

# A release build would define NDEBUG, which nvcc does not.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  add_compile_options(-O2)
endif()
if(NOT CMAKE_CXX_STANDARD)
  set(CMAKE_CXX_STANDARD 17)
endif()

find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE runtime_sources RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
  "${CUDA2CL_FOLDER}/runtime/*.c")
add_library(cuda2cl_runtime STATIC ${runtime_sources})
set_target_properties(cuda2cl_runtime PROPERTIES C_STANDARD 11 POSITION_INDEPENDENT_CODE ON)
target_include_directories(cuda2cl_runtime SYSTEM PUBLIC "${CUDA2CL_FOLDER}/include"
  INTERFACE "${CUDA2CL_FOLDER}/include/cuda2cl/cuda")
target_include_directories(cuda2cl_runtime PRIVATE "${CUDA2CL_FOLDER}")
target_link_libraries(cuda2cl_runtime PUBLIC OpenCL::OpenCL Threads::Threads ${CMAKE_DL_LIBS} m)

# x.cu.cpp brings along the description of its kernels, into which x.cu.cl is embedded.
function(port_add_kernels target)
  target_link_libraries(${target} PUBLIC cuda2cl_runtime)
  foreach(source IN LISTS ARGN)
    string(REGEX REPLACE "\\.cpp$" "" original "${source}")
    set(module "${CUDA2CL_FOLDER}/modules/${original}.c")
    if(NOT EXISTS "${module}")
      continue()
    endif()
    string(MD5 key "${original}")
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/cuda2cl_kernels/${key}")
    add_custom_command(OUTPUT "${folder}/opencl_source.inc"
      COMMAND "${CMAKE_COMMAND}" "-DINPUT=${CUDA2CL_PORT}/${original}.cl"
              "-DOUTPUT=${folder}/opencl_source.inc" -P "${CUDA2CL_FOLDER}/embed.cmake"
      DEPENDS "${CUDA2CL_PORT}/${original}.cl" COMMENT "Embedding kernels" VERBATIM)
    target_sources(${target} PRIVATE "${module}" "${folder}/opencl_source.inc")
    set_source_files_properties("${module}" PROPERTIES INCLUDE_DIRECTORIES "${folder}"
      OBJECT_DEPENDS "${folder}/opencl_source.inc")
    # This header gives what nvcc gives a CUDA file unasked, so it comes before all others.
    # nvcc rewrites host code, and so takes some that g++ would refuse.
    get_property(options SOURCE "${source}" PROPERTY COMPILE_OPTIONS)
    set_property(SOURCE "${source}" PROPERTY COMPILE_OPTIONS
      -includecuda2cl/prelude.h -fpermissive ${options})
  endforeach()
endfunction()

function(port_program name)
  add_executable(${name} ${ARGN})
  port_add_kernels(${name} ${ARGN})
endfunction()

function(port_library name)
  add_library(${name} STATIC ${ARGN})
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  port_add_kernels(${name} ${ARGN})
endfunction()
