file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/runner\\.c$")
add_library(verify STATIC ${sources})
target_link_libraries(verify PUBLIC support runtime)
target_compile_definitions(verify PRIVATE CUDA2CL_OPENCL_LOADER="${OpenCL_LIBRARY}")

# It travels to machines that have neither libclang nor Jansson.
find_library(JANSSON_ARCHIVE NAMES libjansson.a jansson REQUIRED)
add_executable(cuda2cl-compare runner.c)
target_link_libraries(cuda2cl-compare PRIVATE
  "$<TARGET_FILE:verify>" "$<TARGET_FILE:support>" "${JANSSON_ARCHIVE}" runtime)
target_include_directories(cuda2cl-compare PRIVATE "${PROJECT_SOURCE_DIR}/src")
add_dependencies(cuda2cl-compare verify)
install(TARGETS cuda2cl-compare)
