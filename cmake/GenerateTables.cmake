# Compiles the project's data files into the program. Run with -DROOT=, -DOUTPUT= and -DFILES=.

# The assembler reads the files, which is much faster than compiling their bytes as C.
set(assembly "")
set(table "")
set(ids "")
set(index 0)
foreach(path IN LISTS FILES)
  file(SIZE "${ROOT}/${path}" size)
  file(MD5 "${ROOT}/${path}" digest)
  string(APPEND assembly
    "extern const char cuda2cl_embedded_${index}[]; // ${digest}\n"
    "__asm__(\".pushsection .rodata\\ncuda2cl_embedded_${index}: "
    ".incbin \\\"${ROOT}/${path}\\\"\\n.byte 0\\n.popsection\");\n")
  # A library's headers join the stand-ins for CUDA's, so that one search path finds them all.
  string(REGEX REPLACE "^libs/[^/]+/include/" "include/cuda2cl/cuda/" name "${path}")
  string(APPEND table "    {\"${name}\", cuda2cl_embedded_${index}, ${size}},\n")
  math(EXPR index "${index} + 1")

  if(path MATCHES "\\.rules$")
    file(READ "${ROOT}/${path}" text)
    string(REGEX MATCHALL "\ndiagnostic *\\| *C2CL[0-9]+ *\\| *[a-z0-9_]+" rows "${text}")
    foreach(row IN LISTS rows)
      string(REGEX MATCH "C2CL0*([0-9]+) *\\| *([a-z0-9_]+)" row "${row}")
      string(TOUPPER "${CMAKE_MATCH_2}" name)
      string(APPEND ids "    DIAG_${name} = ${CMAKE_MATCH_1},\n")
    endforeach()
  endif()
endforeach()

file(WRITE "${OUTPUT}/embedded_files.c"
  "#include \"support/embedded.h\"\n${assembly}"
  "const EmbeddedFile embedded_files[] = {\n${table}    {NULL, NULL, 0}};\n")
file(CONFIGURE OUTPUT "${OUTPUT}/diagnostic_ids.h" CONTENT
  "#pragma once\ntypedef enum {\n${ids}} DiagnosticId;\n")
