# Builds cuda2cl's versions of those of NVIDIA's libraries that this port uses.
string(REGEX REPLACE "[][*?]" "[\\0]" libraries_folder "${CUDA2CL_FOLDER}/libraries")
file(GLOB library_sources RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
  "${libraries_folder}/*/src/*.c" "${libraries_folder}/*/src/*.cpp")
port_library(cuda2cl_libraries ${library_sources})
set_target_properties(cuda2cl_libraries PROPERTIES C_STANDARD 11 CXX_STANDARD 17
  CXX_VISIBILITY_PRESET hidden)
list(PREPEND CUDA2CL_LINKS cuda2cl_libraries)

# port_needs(FOLDER NAME PACKAGE HEADER [LIBRARY]): ours in that folder calls an open library.
function(port_needs folder name package header)
  if(NOT EXISTS "${CUDA2CL_FOLDER}/libraries/${folder}/src")
    return()
  endif()
  find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${name})
  if(ARGN)
    find_library(${name}_LIBRARY ${ARGN})
    target_link_libraries(cuda2cl_libraries PUBLIC ${${name}_LIBRARY})
  endif()
  if(NOT ${name}_INCLUDE_DIR OR (ARGN AND NOT ${name}_LIBRARY))
    message(FATAL_ERROR "This port uses ${folder}, which needs ${name}, and that is not installed. "
      "On Debian and Ubuntu, install ${package}. Elsewhere, add its folder to CMAKE_PREFIX_PATH.")
  endif()
  target_include_directories(cuda2cl_libraries SYSTEM PRIVATE "${${name}_INCLUDE_DIR}")
endfunction()

port_needs(cublas CLBlast libclblast-dev clblast_c.h clblast)
port_needs(cufft VkFFT libvkfft-dev vkFFT.h)
port_needs(cusolver LAPACKE liblapacke-dev lapacke.h lapacke)
