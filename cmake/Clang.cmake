# Finds libclang.
set(LLVM_ROOT /usr/lib/llvm-22 CACHE PATH "Where libclang 22 is installed")
find_path(CLANG_INCLUDE_DIR clang-c/Index.h HINTS "${LLVM_ROOT}/include" REQUIRED)
find_library(CLANG_LIBRARY NAMES clang-22 clang HINTS "${LLVM_ROOT}/lib" REQUIRED)
set(CLANG_LIBRARIES "${CLANG_LIBRARY}")
