# scripts/fuzz builds these targets with libFuzzer. In other builds mutator.c takes its place, and
# each is a short test that starts from its files in seeds/.
add_library(mutator OBJECT mutator.c)
target_link_libraries(mutator PRIVATE support)

file(GLOB fuzz_targets CONFIGURE_DEPENDS *_fuzz.c)
foreach(source IN LISTS fuzz_targets)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(${name} "${source}")
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  target_link_libraries(${name} PRIVATE translator verify)
  if(CUDA2CL_FUZZ)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_link_libraries(${name} PRIVATE mutator)
    file(GLOB seeds CONFIGURE_DEPENDS "seeds/${name}/*")
    add_project_test(fuzz "${name}" "${CMAKE_CURRENT_BINARY_DIR}/${name}" 1000 ${seeds})
  endif()
endforeach()
