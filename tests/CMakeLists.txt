# Tests are found by their place. Each has its folder's name as a label: `ctest -L unit`.

# Runs a command in an empty folder, with the variables that tests/run.sh describes.
function(add_project_test label name)
  add_test(NAME "${label}/${name}" COMMAND bash "${PROJECT_SOURCE_DIR}/tests/run.sh"
    "${PROJECT_BINARY_DIR}" "${label}/${name}" ${ARGN})
  set_tests_properties("${label}/${name}" PROPERTIES LABELS "${label}" TIMEOUT 600
    SKIP_RETURN_CODE 77)
endfunction()

# Adds a test for each file that matches: `COMMAND... FILE`.
function(add_test_per_file label pattern)
  file(GLOB files RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/${label}" CONFIGURE_DEPENDS
    "${label}/${pattern}")
  foreach(file IN LISTS files)
    string(REGEX REPLACE "(/expected)?\\.[a-z]+$" "" name "${file}")
    add_project_test("${label}" "${name}" ${ARGN} "${CMAKE_CURRENT_SOURCE_DIR}/${label}/${file}")
  endforeach()
endfunction()

add_test_per_file(cases "*/*/expected.txt" bash "${CMAKE_CURRENT_SOURCE_DIR}/case.sh")
add_test_per_file(printer "*.cu" bash "${CMAKE_CURRENT_SOURCE_DIR}/printer.sh")
add_test_per_file(diagnostics "*.cu" bash "${CMAKE_CURRENT_SOURCE_DIR}/diagnostics.sh")
add_test_per_file(scenarios "*.sh" bash -eu -o pipefail)

file(GLOB library_cases CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/libs/*/tests/*/expected.txt")
foreach(file IN LISTS library_cases)
  string(REGEX REPLACE ".*/([^/]+)/tests/([^/]+)/expected.txt$" "\\1/\\2" name "${file}")
  add_project_test(libs "${name}" bash "${CMAKE_CURRENT_SOURCE_DIR}/case.sh" "${file}")
endforeach()

find_library(CMOCKA_LIBRARY cmocka)
if(NOT CMOCKA_LIBRARY)
  message(STATUS "cmocka is missing, so the unit tests will fail; scripts/test installs it")
endif()
file(GLOB unit_tests CONFIGURE_DEPENDS unit/*_test.c)
foreach(source IN LISTS unit_tests)
  get_filename_component(name "${source}" NAME_WE)
  if(CMOCKA_LIBRARY)
    add_executable(${name} "${source}")
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    target_link_libraries(${name} PRIVATE translator runtime verify "${CMOCKA_LIBRARY}")
  endif()
  add_project_test(unit "${name}" "${CMAKE_CURRENT_BINARY_DIR}/${name}")
endforeach()

file(GLOB areas CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(area IN LISTS areas)
  get_filename_component(folder "${area}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()

# The longest start first, so that none runs alone at the end.
set_tests_properties(cases/device/intrinsics libs/cublas/structured scenarios/installation
  PROPERTIES COST 100)
