# The build folder is laid out like an installation, and either can be moved: the programs and the
# packages find the rest from their own place. That is why lib/ is not GNUInstallDirs' choice.
include(CMakePackageConfigHelpers)

add_custom_command(TARGET cuda2cl POST_BUILD WORKING_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
  COMMAND "${CMAKE_COMMAND}" -E create_symlink cuda2cl cuda2cl-nvcc
  COMMAND cuda2cl headers "${PROJECT_BINARY_DIR}/include" VERBATIM)

set(package "${PROJECT_BINARY_DIR}/lib/cmake/cuda2cl")
file(GLOB_RECURSE package_files RELATIVE "${PROJECT_SOURCE_DIR}/cmake/package" CONFIGURE_DEPENDS
  cmake/package/*)
foreach(file IN LISTS package_files)
  configure_file("cmake/package/${file}" "${package}/${file}" COPYONLY)
endforeach()
write_basic_package_version_file("${package}/cuda2clConfigVersion.cmake"
  COMPATIBILITY SameMinorVersion)
configure_file(share/cuda2cl.pc.in lib/pkgconfig/cuda2cl.pc @ONLY)

set_target_properties(cuda2cl PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS cuda2cl runtime RUNTIME DESTINATION bin ARCHIVE DESTINATION lib)
install(FILES "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/cuda2cl-nvcc" DESTINATION bin)
install(DIRECTORY "${PROJECT_BINARY_DIR}/include" DESTINATION .)
install(DIRECTORY "${PROJECT_BINARY_DIR}/lib/cmake" "${PROJECT_BINARY_DIR}/lib/pkgconfig"
  DESTINATION lib)
install(FILES share/cuda2cl.1 DESTINATION share/man/man1)
install(FILES share/completion.bash DESTINATION share/bash-completion/completions RENAME cuda2cl)
install(FILES LICENSE DESTINATION share/doc/cuda2cl RENAME copyright)
install(DIRECTORY docs examples DESTINATION share/doc/cuda2cl)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The cuda2cl authors")
set(CPACK_PACKAGE_DESCRIPTION "Turns a CUDA source tree into an OpenCL port, or stands in for nvcc.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Beside its libraries, it needs clang's own headers to parse, and a compiler and a loader to link.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libclang-common-22-dev, g++, ocl-icd-opencl-dev | opencl-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "cmake, pocl-opencl-icd | opencl-icd, libclblast-dev, liblapacke-dev, libvkfft-dev")
include(CPack)
