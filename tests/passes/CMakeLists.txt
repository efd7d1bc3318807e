# PASS.cu or PASS-what.cu is a small input, and the .ir file beside it is the tree after that pass.
file(GLOB inputs CONFIGURE_DEPENDS *.cu)
foreach(input IN LISTS inputs)
  get_filename_component(name "${input}" NAME_WE)
  add_project_test(passes "${name}" bash "${CMAKE_CURRENT_SOURCE_DIR}/pass.sh" "${input}")
endforeach()
add_project_test(passes dump_option bash "${CMAKE_CURRENT_SOURCE_DIR}/dump_option.sh")
add_project_test(passes alignment bash "${CMAKE_CURRENT_SOURCE_DIR}/alignment.sh")
add_project_test(passes latecomers bash "${CMAKE_CURRENT_SOURCE_DIR}/latecomers.sh")

add_executable(all_helpers all_helpers.c)
set_target_properties(all_helpers PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(all_helpers PRIVATE translator)
add_project_test(passes nvidia_branches bash "${CMAKE_CURRENT_SOURCE_DIR}/nvidia_branches.sh"
  "${CMAKE_CURRENT_BINARY_DIR}/all_helpers" "${LLVM_ROOT}/bin/clang")
add_project_test(passes amd_fence bash "${CMAKE_CURRENT_SOURCE_DIR}/amd_fence.sh"
  "${LLVM_ROOT}/bin/clang")
