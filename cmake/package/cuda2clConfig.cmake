# find_package(cuda2cl): builds CUDA sources for OpenCL. docs/cmake.md describes the functions.
if(CMAKE_VERSION VERSION_LESS 3.20)
  set(cuda2cl_FOUND FALSE)
  set(cuda2cl_NOT_FOUND_MESSAGE "cuda2cl needs CMake 3.20 or later")
  return()
endif()
cmake_policy(VERSION 3.20)
include("${CMAKE_CURRENT_LIST_DIR}/cuda2clPaths.cmake")
enable_language(CXX)

if(NOT TARGET cuda2cl::runtime)
  add_library(cuda2cl::runtime INTERFACE IMPORTED)
  set_target_properties(cuda2cl::runtime PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${CUDA2CL_INCLUDE_DIRS}"
    INTERFACE_LINK_LIBRARIES "${CUDA2CL_LIBRARIES}")
  add_executable(cuda2cl::cuda2cl IMPORTED)
  set_target_properties(cuda2cl::cuda2cl PROPERTIES
    IMPORTED_LOCATION "${CUDA2CL_PREFIX}/bin/cuda2cl")
endif()

option(CUDA2CL_PREBUILD "Build the kernels of programs and shared libraries after linking them" OFF)

# cuda2cl_prebuild(TARGET)
function(cuda2cl_prebuild target)
  get_target_property(type ${target} TYPE)
  get_target_property(is_done ${target} CUDA2CL_PREBUILDS)
  if(NOT is_done AND type MATCHES "EXECUTABLE|SHARED_LIBRARY|MODULE_LIBRARY")
    set_property(TARGET ${target} PROPERTY CUDA2CL_PREBUILDS TRUE)
    add_custom_command(TARGET ${target} POST_BUILD
      COMMAND cuda2cl::cuda2cl prebuild "$<TARGET_FILE:${target}>" VERBATIM)
  endif()
endfunction()

# The target's include paths, definitions and standard, as nvcc takes them.
function(_cuda2cl_target_flags target result)
  set(folders "$<FILTER:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,EXCLUDE,/cuda2cl/cuda$>")
  set(macros "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
  set(standard "$<TARGET_PROPERTY:${target},CXX_STANDARD>")
  set(features "$<TARGET_PROPERTY:${target},COMPILE_FEATURES>")
  set(${result}
    "$<$<BOOL:${folders}>:-I$<JOIN:${folders},$<SEMICOLON>-I>>"
    "$<$<BOOL:${macros}>:-D$<JOIN:${macros},$<SEMICOLON>-D>>"
    "$<IF:$<IN_LIST:cxx_std_20,${features}>,-std=c++20,$<$<BOOL:${standard}>:-std=c++${standard}>>"
    PARENT_SCOPE)
endfunction()

# The flags that CMake would give the C++ compiler.
function(_cuda2cl_host_flags target result)
  separate_arguments(flags UNIX_COMMAND "${CMAKE_CXX_FLAGS}")
  foreach(configuration IN LISTS CMAKE_BUILD_TYPE CMAKE_CONFIGURATION_TYPES)
    string(TOUPPER "${configuration}" name)
    separate_arguments(more UNIX_COMMAND "${CMAKE_CXX_FLAGS_${name}}")
    foreach(flag IN LISTS more)
      list(APPEND flags "$<$<CONFIG:${configuration}>:${flag}>")
    endforeach()
  endforeach()
  set(${result} -forward-unknown-to-host-compiler -ccbin "${CMAKE_CXX_COMPILER}" -fPIC ${flags}
    "$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>" PARENT_SCOPE)
endfunction()

# cuda2cl_target_sources(TARGET SOURCES... [OPTIONS NVCC-FLAGS...])
function(cuda2cl_target_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" OPTIONS)
  _cuda2cl_target_flags(${target} target_flags)
  _cuda2cl_host_flags(${target} host_flags)
  set(nvcc cuda2cl::cuda2cl nvcc ${host_flags})
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.cuda2cl")
  if(CMAKE_CONFIGURATION_TYPES)
    string(APPEND folder "/$<CONFIG>")
  endif()
  set(objects "")
  foreach(source IN LISTS given_UNPARSED_ARGUMENTS)
    if(NOT source MATCHES "\\.cu$")
      target_sources(${target} PRIVATE "${source}")
      continue()
    endif()
    get_filename_component(path "${source}" ABSOLUTE)
    get_filename_component(name "${source}" NAME)
    string(MD5 key "${path}")
    string(SUBSTRING "${key}" 0 8 key)
    set(object "${folder}/${name}.${key}.o")
    add_custom_command(OUTPUT "${object}"
      COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
      COMMAND ${nvcc} ${target_flags} ${given_OPTIONS} -MD -MF "${object}.d" -c "${path}"
              -o "${object}"
      DEPENDS "${path}" cuda2cl::cuda2cl DEPFILE "${object}.d"
      COMMENT "Translating ${source} for OpenCL" COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND objects "${object}")
    set_property(TARGET ${target} APPEND PROPERTY CUDA2CL_SOURCES "${path}")
  endforeach()
  if(objects AND "-rdc=true" IN_LIST given_OPTIONS)
    set(linked "${folder}/device_link.${key}.o")
    add_custom_command(OUTPUT "${linked}" COMMAND ${nvcc} ${given_OPTIONS} -dlink ${objects}
      -o "${linked}" DEPENDS ${objects} COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND objects "${linked}")
  endif()
  target_sources(${target} PRIVATE ${objects})
  set_property(TARGET ${target} APPEND PROPERTY CUDA2CL_OPTIONS ${given_OPTIONS})
  set_property(TARGET ${target} PROPERTY LINKER_LANGUAGE CXX)
  # Unlike target_link_libraries(), this suits a target that uses either of its two signatures.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES cuda2cl::runtime)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES cuda2cl::runtime)
  if(CUDA2CL_PREBUILD AND objects)
    cuda2cl_prebuild(${target})
  endif()
endfunction()

# cuda2cl_add_executable(NAME SOURCES... [OPTIONS NVCC-FLAGS...])
function(cuda2cl_add_executable name)
  add_executable(${name})
  cuda2cl_target_sources(${name} ${ARGN})
endfunction()

# cuda2cl_add_library(NAME [STATIC|SHARED|MODULE] SOURCES... [OPTIONS NVCC-FLAGS...])
function(cuda2cl_add_library name)
  set(arguments ${ARGN})
  set(type "")
  if(ARGV1 MATCHES "^(STATIC|SHARED|MODULE)$")
    list(POP_FRONT arguments type)
  endif()
  add_library(${name} ${type})
  cuda2cl_target_sources(${name} ${arguments})
endfunction()

# cuda2cl_add_verify_test(NAME TARGET PROGRAM [LIBRARIES TARGETS...] [AGAINST REFERENCE]
#                         [OPTIONS VERIFY-FLAGS...] [ARGS PROGRAM-ARGUMENTS...])
function(cuda2cl_add_verify_test name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "TARGET;AGAINST" "LIBRARIES;OPTIONS;ARGS")
  if(NOT TARGET "${given_TARGET}" OR given_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "Usage: cuda2cl_add_verify_test(NAME TARGET PROGRAM [AGAINST REFERENCE] ...)")
  endif()
  set(arguments "")
  foreach(target IN LISTS given_LIBRARIES given_TARGET)
    _cuda2cl_target_flags(${target} flags)
    list(APPEND arguments ${flags} "$<TARGET_PROPERTY:${target},CUDA2CL_OPTIONS>"
      "$<TARGET_PROPERTY:${target},CUDA2CL_SOURCES>")
    get_property(sources TARGET ${target} PROPERTY SOURCES)
    get_property(folder TARGET ${target} PROPERTY SOURCE_DIR)
    list(FILTER sources INCLUDE REGEX "\\.(c|cc|cpp|cxx)$")
    foreach(source IN LISTS sources)
      get_filename_component(path "${source}" ABSOLUTE BASE_DIR "${folder}")
      list(APPEND arguments "${path}")
    endforeach()
  endforeach()
  if(given_AGAINST)
    get_filename_component(reference "${given_AGAINST}" ABSOLUTE)
    list(APPEND arguments --against "${reference}")
  endif()
  add_test(NAME ${name} COMMAND cuda2cl::cuda2cl verify ${arguments} ${given_OPTIONS} --
    ${given_ARGS} COMMAND_EXPAND_LISTS)
endfunction()
