# Builds the runtime of a cuda2cl port, and gives port_program(), port_library() and
# port_check_definitions(). The build also runs this file as a script, for the steps below.

# Writes the bytes of INPUT to OUTPUT as the initialiser of a C string.
function(embed_file)
  file(READ "${INPUT}" digits HEX)
  string(REGEX REPLACE "(................................)" "\\1\n" digits "${digits}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "'\\\\x\\1'," bytes "${digits}")
  file(WRITE "${OUTPUT}" "${bytes}0\n")
endfunction()

# TWINS has the first text of each function of INPUT that comes in several forms, after a line
# `@@ NAME`, or `@ NAME` for a further form. An edit of only some would make devices disagree.
function(check_twins)
  file(READ "${INPUT}" text)
  file(READ "${TWINS}" rest)
  string(REGEX REPLACE "[ \t\r\n]" "" text "${text}")
  while(rest MATCHES "^(@+) ([A-Za-z0-9_]+)")
    if(CMAKE_MATCH_1 STREQUAL "@@")
      set(edited "")
      set(unedited "")
    endif()
    set(name "${CMAKE_MATCH_2}")
    string(LENGTH "${CMAKE_MATCH_0}" start)
    string(SUBSTRING "${rest}" ${start} -1 rest)
    string(FIND "${rest}\n@" "\n@" end)
    string(SUBSTRING "${rest}" 0 ${end} first_text)
    math(EXPR end "${end} + 1")
    string(SUBSTRING "${rest}\n" ${end} -1 rest)
    string(REGEX REPLACE "[ \t\r\n]" "" first_text "${first_text}")
    string(FIND "${text}" "${first_text}" place)
    if(place EQUAL -1)
      set(edited "${name}")
    else()
      set(unedited "${name}")
    endif()
    if(NOT edited STREQUAL "" AND NOT unedited STREQUAL "")
      message(FATAL_ERROR "${INPUT}: ${edited} was edited, but its twin ${unedited} was not, so "
        "devices would disagree. Edit both, or say in a comment in ${unedited} why it stays.")
    endif()
  endwhile()
endfunction()

# Sets `listing` to what nm says of some files, and `symbols` to their strong definitions.
function(list_definitions)
  set(text "")
  if(ARGN)
    execute_process(COMMAND "${NM}" -A -g --defined-only ${ARGN} OUTPUT_VARIABLE text ERROR_QUIET)
  endif()
  string(REGEX MATCHALL " [TDBR] [A-Za-z0-9_]+\n" found "${text}")
  string(REGEX REPLACE " [TDBR] |\n" "" found "${found}")
  set(listing "${text}" PARENT_SCOPE)
  set(symbols "${found}" PARENT_SCOPE)
endfunction()

# Looks at each symbol in the file RESULT that has several definitions. The one in OBJECTS comes
# before one in the OWN library, and that before the OTHERS. Two that are equally near are an error.
function(check_definitions)
  list_definitions("${RESULT}")
  foreach(symbol IN LISTS symbols)
    set(is_used_${symbol} TRUE)
  endforeach()
  set(listings "")
  set(repeated "")
  foreach(place OBJECTS OWN OTHERS)
    list_definitions(${${place}})
    string(APPEND listings "${listing}")
    foreach(symbol IN LISTS symbols)
      if(NOT nearest_${symbol})
        set(nearest_${symbol} ${place})
      elseif(is_used_${symbol})
        list(APPEND repeated ${symbol})
        if("in ${nearest_${symbol}}" STREQUAL "in ${place}")
          set(is_ambiguous_${symbol} TRUE)
        endif()
      endif()
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES repeated)
  foreach(symbol IN LISTS repeated)
    string(REGEX MATCHALL "[^\n]* [TDBR] ${symbol}\n" places "${listings}")
    string(REGEX REPLACE "([^\n;]*):[0-9a-f ]+ [TDBR] ${symbol}\n;?" "  \\1\n" places "${places}")
    execute_process(COMMAND c++filt ${symbol} OUTPUT_VARIABLE name OUTPUT_STRIP_TRAILING_WHITESPACE)
    if(name STREQUAL "")
      set(name ${symbol})
    endif()
    if(is_ambiguous_${symbol})
      file(REMOVE "${RESULT}")
      message(SEND_ERROR "'${name}' has several definitions:\n${places}"
        "In CMakeLists.txt, give each program only the sources that belong to it.")
    else()
      message(WARNING "'${name}' has several definitions, of which the first is used:\n${places}")
    endif()
  endforeach()
endfunction()

# Has PROGRAM build its kernels. One that launches none lacks that code, and would simply run.
function(prebuild_kernels)
  get_filename_component(path "${PROGRAM}" REALPATH)
  file(STRINGS "${path}" mark LIMIT_COUNT 1 REGEX "Building kernels: %d of %d")
  if(mark)
    set(ENV{CUDA2CL_PREBUILD} "${path}")
    execute_process(COMMAND "${path}" RESULT_VARIABLE status)
    if(status)
      message(FATAL_ERROR "Not all kernels of '${PROGRAM}' could be built.")
    endif()
  endif()
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
  if(DEFINED INPUT)
    if(EXISTS "${TWINS}")
      check_twins()
    endif()
    embed_file()
  elseif(DEFINED PROGRAM)
    prebuild_kernels()
  else()
    check_definitions()
  endif()
  return()
endif()

set(CUDA2CL_FOLDER "${CMAKE_CURRENT_LIST_DIR}")
get_filename_component(CUDA2CL_PORT "${CUDA2CL_FOLDER}" DIRECTORY)

# CMake writes Makefiles that fail on these characters, with a message that does not name them.
function(port_check_path path)
  if(CMAKE_GENERATOR MATCHES "Makefiles" AND path MATCHES "[:\"]")
    message(FATAL_ERROR "Make cannot take the '${CMAKE_MATCH_0}' in '${path}'; use -G Ninja.")
  endif()
endfunction()
port_check_path("${CUDA2CL_PORT}")
if(CUDA2CL_PORT MATCHES "[;|]|\\$[{(<]|\\[[^]]*$|^[^[]*]")
  message(FATAL_ERROR "CMake cannot build in '${CUDA2CL_PORT}', since the path has a ';', a '|', a "
    "lone square bracket, or a '$' before a bracket. Move the port.")
endif()

# A release build would define NDEBUG, which nvcc does not.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  add_compile_options(-O2)
endif()
if(NOT CMAKE_CXX_STANDARD)
  set(CMAKE_CXX_STANDARD 17)
endif()

find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)

# `cuda2cl runtime` may add parts, and then changes the manifest.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${CUDA2CL_FOLDER}/manifest.json")
string(REGEX REPLACE "[][*?]" "[\\0]" runtime_folder "${CUDA2CL_FOLDER}/runtime")
file(GLOB_RECURSE runtime_sources RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "${runtime_folder}/*.c")
add_library(cuda2cl_runtime STATIC ${runtime_sources})
set_target_properties(cuda2cl_runtime PROPERTIES C_STANDARD 11 POSITION_INDEPENDENT_CODE ON)
target_include_directories(cuda2cl_runtime SYSTEM PUBLIC "${CUDA2CL_FOLDER}/include"
  INTERFACE "${CUDA2CL_FOLDER}/include/cuda2cl/cuda")
target_link_libraries(cuda2cl_runtime PUBLIC OpenCL::OpenCL Threads::Threads ${CMAKE_DL_LIBS} m)

# x.cu.cpp brings along the description of its kernels, into which x.cu.cl is embedded.
function(port_add_kernels target)
  target_link_libraries(${target} PUBLIC ${CUDA2CL_LINKS})
  foreach(source IN LISTS ARGN)
    string(REGEX REPLACE "\\.cpp$" "" original "${source}")
    set(module "${CUDA2CL_FOLDER}/modules/${original}.c")
    if(original MATCHES "^cuda2cl/libraries/(.*)")
      set(module "${CUDA2CL_FOLDER}/libraries/cuda2cl/modules/${CMAKE_MATCH_1}.c")
    endif()
    if(NOT EXISTS "${module}")
      continue()
    endif()
    string(MD5 key "${original}")
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/cuda2cl_kernels/${key}")
    add_custom_command(OUTPUT "${folder}/opencl_source.inc"
      COMMAND "${CMAKE_COMMAND}" "-DINPUT=${CUDA2CL_PORT}/${original}.cl"
              "-DTWINS=${CUDA2CL_FOLDER}/modules/${original}.twins"
              "-DOUTPUT=${folder}/opencl_source.inc" -P "${CUDA2CL_FOLDER}/port.cmake"
      DEPENDS "${CUDA2CL_PORT}/${original}.cl" COMMENT "Embedding kernels" VERBATIM)
    target_sources(${target} PRIVATE "${module}" "${folder}/opencl_source.inc")
    set_source_files_properties("${module}" PROPERTIES INCLUDE_DIRECTORIES "${folder}"
      OBJECT_DEPENDS "${folder}/opencl_source.inc")
    # A descriptor that names no version was kept from a port with version 1.
    file(STRINGS "${module}" version REGEX "^#define C2CL_DESCRIPTOR_VERSION")
    if(NOT version)
      set_property(SOURCE "${module}" PROPERTY COMPILE_OPTIONS
        "-include${CUDA2CL_FOLDER}/runtime/module_1.h")
    endif()
    # This header gives what nvcc gives a CUDA file unasked, so it comes before all others.
    # nvcc rewrites host code, and so takes some that g++ would refuse.
    get_property(options SOURCE "${source}" PROPERTY COMPILE_OPTIONS)
    set_property(SOURCE "${source}" PROPERTY COMPILE_OPTIONS
      -includecuda2cl/prelude.h -fpermissive ${options} -Wno-unused-parameter
      -Wno-unused-function)
  endforeach()
endfunction()

option(CUDA2CL_PREBUILD "Build the kernels of each program after linking it" OFF)

function(port_program name)
  add_executable(${name} ${ARGN})
  port_add_kernels(${name} ${ARGN})
  if(CUDA2CL_PREBUILD)
    add_custom_command(TARGET ${name} POST_BUILD
      COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:${name}>"
              -P "${CUDA2CL_FOLDER}/port.cmake" VERBATIM)
  endif()
endfunction()

function(port_library name)
  add_library(${name} STATIC ${ARGN})
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  port_add_kernels(${name} ${ARGN})
endfunction()

set(CUDA2CL_LINKS cuda2cl_runtime)
include("${CUDA2CL_FOLDER}/libraries.cmake" OPTIONAL)

# port_check_definitions(TARGET [OWN LIBRARY] [OTHERS LIBRARIES...]) makes the build of a target fail
# if it could have taken a function or a variable from either of two sources.
function(port_check_definitions target)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "OWN;OTHERS")
  foreach(place OWN OTHERS)
    list(TRANSFORM given_${place} REPLACE ".+" "$<TARGET_FILE:\\0>")
  endforeach()
  add_custom_command(TARGET ${target} POST_BUILD
    COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}" "-DRESULT=$<TARGET_FILE:${target}>"
            "-DOBJECTS=$<TARGET_OBJECTS:${target}>" "-DOWN=${given_OWN}" "-DOTHERS=${given_OTHERS}"
            -P "${CUDA2CL_FOLDER}/port.cmake" VERBATIM)
endfunction()
