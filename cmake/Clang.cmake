# Finds libclang, and builds the queries that read Clang's own tree beside it.
set(LLVM_ROOT /usr/lib/llvm-22 CACHE PATH "Where libclang 22 is installed")
find_path(CLANG_INCLUDE_DIR clang-c/Index.h HINTS "${LLVM_ROOT}/include" REQUIRED)
find_path(LLVM_INCLUDE_DIR llvm/ADT/StringRef.h HINTS "${LLVM_ROOT}/include" REQUIRED)
find_library(CLANG_LIBRARY NAMES clang-22 clang HINTS "${LLVM_ROOT}/lib" REQUIRED)
find_library(LLVM_LIBRARY NAMES LLVM-22 LLVM HINTS "${LLVM_ROOT}/lib" REQUIRED)
# libclang exports no C++. These few archives load faster than libclang-cpp, which has all of Clang.
foreach(part AST Lex Basic)
  find_library(CLANG_${part}_LIBRARY clang${part} HINTS "${LLVM_ROOT}/lib" REQUIRED)
  list(APPEND clang_parts "${CLANG_${part}_LIBRARY}")
endforeach()

file(GLOB_RECURSE query_sources CONFIGURE_DEPENDS src/frontend/clang/*.cpp)
add_library(queries STATIC ${query_sources})
set_target_properties(queries PROPERTIES CXX_STANDARD 17 CXX_VISIBILITY_PRESET hidden)
target_include_directories(queries SYSTEM PRIVATE "${CLANG_INCLUDE_DIR}" "${LLVM_INCLUDE_DIR}")
# Clang's inline functions must be compiled as they were for its libraries. With ASan they would
# poison memory that those libraries use.
target_compile_options(queries PRIVATE -fno-rtti -fno-exceptions -fno-sanitize=all -O0 -g0)
target_compile_definitions(queries PRIVATE NDEBUG)
target_link_libraries(queries PUBLIC support ${clang_parts} "${CLANG_LIBRARY}" "${LLVM_LIBRARY}")
set(CLANG_LIBRARIES queries)
