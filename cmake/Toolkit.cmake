# A folder with the shape of a CUDA toolkit, for builds that take its path: they call bin/nvcc, and
# often compile or link other files themselves. Its links are relative, so it moves with the prefix.
set(toolkit "${PROJECT_BINARY_DIR}/lib/cuda2cl/toolkit")
file(MAKE_DIRECTORY "${toolkit}/bin" "${toolkit}/include" "${toolkit}/lib64")
file(CREATE_LINK ../../../../bin/cuda2cl "${toolkit}/bin/nvcc" SYMBOLIC)
file(CREATE_LINK lib64 "${toolkit}/lib" SYMBOLIC)
file(CREATE_LINK ../../../../include/cuda2cl "${toolkit}/include/cuda2cl" SYMBOLIC)
file(WRITE "${toolkit}/version.txt" "CUDA Version 12.9.0\n") # as `nvcc --version` says
file(GLOB stand_ins include/cuda2cl/cuda/* libs/*/include/*)
foreach(path IN LISTS stand_ins)
  get_filename_component(name "${path}" NAME)
  file(CREATE_LINK "cuda2cl/cuda/${name}" "${toolkit}/include/${name}" SYMBOLIC)
endforeach()
# CUDA 13 has these in include/cccl, and earlier releases directly in include.
file(MAKE_DIRECTORY "${toolkit}/include/cccl")
foreach(name cub cuda nv thrust)
  file(CREATE_LINK "../${name}" "${toolkit}/include/cccl/${name}" SYMBOLIC)
endforeach()
include(CMakePackageConfigHelpers)
foreach(name cccl thrust cub libcudacxx)
  set(package "${toolkit}/lib64/cmake/${name}/${name}-config")
  configure_file(cmake/CcclPackage.cmake "${package}.cmake" COPYONLY)
  write_basic_package_version_file("${package}-version.cmake" VERSION 3.0.1
    COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
endforeach()

# Only functions that take no struct get CUDA's names too: our structs have layouts of their own.
file(GLOB runtime_rules rules/runtime_*.rules)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${runtime_rules})
set(aliases "")
foreach(rules IN LISTS runtime_rules)
  file(STRINGS "${rules}" rows REGEX "\\| links$")
  list(TRANSFORM rows REPLACE "^function . ([A-Za-z]+) . ([A-Za-z0-9]+).*" "PROVIDE(\\1 = \\2)")
  foreach(row IN LISTS rows)
    string(APPEND aliases "${row};\n")
  endforeach()
endforeach()

# Configure scripts look for the driver with this one.
string(APPEND aliases "PROVIDE(cuInit = c2cl_cuInit);\n")

# These are linker scripts. The runtime comes as one object, so that -lcudart works anywhere on the
# command line, as it does with a shared library. A plain name is looked for beside the script, so
# a program that is linked as C++, with no -L for this folder, finds it too.
foreach(name libcudart.so libcudart_static.a libcuda.so libcudadevrt.a libculibos.a)
  file(WRITE "${toolkit}/lib64/${name}"
    "EXTERN(c2clMalloc)\nINPUT(libcuda2cl_whole.a -lOpenCL -lpthread -ldl -lm)\n${aliases}")
endforeach()
# The linker reports a library that one of ours needs, and that is not installed, by its name.
set(needs_cublas -lclblast)
set(needs_cublasLt -lclblast)
set(needs_cusolver -lclblast -llapacke)
foreach(name cublas cublasLt cufft curand cusolver cusparse nvrtc nvJitLink nvidia-ml)
  list(TRANSFORM needs_${name} REPLACE ".+" "AS_NEEDED(\\0)")
  list(JOIN needs_${name} " " needs)
  foreach(ending .so _static.a)
    file(WRITE "${toolkit}/lib64/lib${name}${ending}"
      "INPUT(libcuda2cl_libraries.a ${needs} libcudart.so -lstdc++)\n")
  endforeach()
endforeach()
file(CREATE_LINK ../../../libcuda2cl_libraries.a "${toolkit}/lib64/libcuda2cl_libraries.a" SYMBOLIC)
add_custom_command(TARGET runtime POST_BUILD
  COMMAND "${CMAKE_LINKER}" -r --whole-archive "$<TARGET_FILE:runtime>" -o runtime.o
  COMMAND "${CMAKE_AR}" rcs "${toolkit}/lib64/libcuda2cl_whole.a" runtime.o VERBATIM)

install(DIRECTORY "${toolkit}" DESTINATION lib/cuda2cl)
